/* A GLFW program with its own glad and stb_image, which gains bloom and screenshots. */
#include "tunnel.h"

#include <afterglow/afterglow.h>

#include <GLFW/glfw3.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Options {
    int width, height;
    long frames;
    bool hidden;
    const char *screenshot, *poster;
} Options;

static AgEffect effects[2];
static bool wants_screenshot;

static void press(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    effects[0].enabled ^= action == GLFW_PRESS && key == GLFW_KEY_B;
    wants_screenshot |= action == GLFW_PRESS && key == GLFW_KEY_F12;
    if (key == GLFW_KEY_ESCAPE)
        glfwSetWindowShouldClose(window, true);
}

static void report(const char *path, const AgError *failure, void *user) {
    (void)user;
    fprintf(stderr, "%s%s\n", failure ? "" : "Saved ", failure ? failure->message : path);
}

/* All that a frame gains. */
static AgStatus show(AgRenderer *renderer, AgScreenshots *screenshots, const Tunnel *tunnel,
                     const char *save_as) {
    AgTexture frame =
        ag_host_texture(tunnel->color, tunnel->width, tunnel->height, AG_FORMAT_RGBA16F);
    AgRenderTarget window = ag_host_target(0, tunnel->width, tunnel->height, AG_FORMAT_RGBA8);
    AgPicture picture = ag_image_picture(frame);
    picture.opaque = true;
    picture.chain = ag_chain(effects, 2);
    AG_TRY(ag_render_picture(renderer, &picture, NULL, &window));
    if (wants_screenshot)
        AG_TRY(ag_screenshot(screenshots, &window, NULL));
    wants_screenshot = false;
    ag_screenshots_poll(screenshots);
    return save_as ? ag_screenshot(screenshots, &window, save_as) : AG_OK;
}

static AgStatus loop(GLFWwindow *window, Tunnel *tunnel, AgRenderer *renderer,
                     const Options *options) {
    AgScreenshots *screenshots;
    AG_TRY(ag_screenshots_create(renderer, report, NULL, &screenshots));
    AgStatus status = AG_OK;
    for (long frame = 1, last = false; !last && status == AG_OK; frame++) {
        int width, height;
        glfwPollEvents();
        glfwGetFramebufferSize(window, &width, &height);
        last = frame == options->frames || glfwWindowShouldClose(window);
        if (width == 0 || height == 0)
            continue;
        tunnel_draw(tunnel, width, height,
                    options->hidden ? (float)frame / 60 : (float)glfwGetTime());
        status = show(renderer, screenshots, tunnel, last ? options->screenshot : NULL);
        glfwSwapBuffers(window);
    }
    if (status == AG_OK)
        status = ag_screenshots_finish(screenshots);
    ag_screenshots_destroy(screenshots);
    return status;
}

static bool run(GLFWwindow *window, const Options *options) {
    Tunnel tunnel;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetKeyCallback(window, press);
    if (!tunnel_create(&tunnel, glfwGetProcAddress, options->poster))
        return false;

    AgRenderer *renderer;
    AgError error;
    effects[0] = ag_effect("bloom");
    effects[1] = ag_effect("tonemap");
    AgStatus status =
        ag_renderer_create(&renderer, &(AgRendererOptions){.loader = glfwGetProcAddress}, &error);
    if (status == AG_OK)
        status = loop(window, &tunnel, renderer, options);
    if (status != AG_OK)
        fprintf(stderr, "%s\n", renderer ? ag_renderer_error(renderer) : error.message);
    ag_renderer_destroy(renderer);
    return status == AG_OK;
}

static bool parse(Options *options, int argc, char **argv) {
    static const struct option known[] = {{"headless", 0, NULL, 'h'},
                                          {"size", 1, NULL, 's'},
                                          {"frames", 1, NULL, 'f'},
                                          {"screenshot", 1, NULL, 'o'},
                                          {0}};
    AgExport size = ag_export_to(NULL, 1280, 720);
    for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        options->hidden |= option == 'h';
        if (option == 'o')
            options->screenshot = optarg;
        if (option == '?' ||
            (option == 's' && ag_export_parse_size(&size, optarg, NULL) != AG_OK) ||
            (option == 'f' && (options->frames = strtol(optarg, NULL, 10)) < 1))
            return false;
    }
    options->width = size.view.width;
    options->height = size.view.height;
    options->frames = options->hidden && !options->frames ? 60 : options->frames;
    options->poster = argv[optind];
    return argc - optind < 2;
}

static void report_glfw(int code, const char *message) {
    fprintf(stderr, "GLFW error %d: %s\n", code, message);
}

int main(int argc, char **argv) {
    Options options = {0};
    if (!parse(&options, argc, argv)) {
        fputs("embed [--headless] [--size WxH] [--frames N] [--screenshot FILE] [IMAGE]\n"
              "GLFW needs a display even for --headless, which hides the window.\n",
              stderr);
        return 2;
    }
    AgError error;
    AgExport shot = ag_export_to(options.screenshot, 1, 1);
    if (shot.path && ag_export_check(&shot, &error) != AG_OK) {
        report(shot.path, &error, NULL);
        return 1;
    }
    glfwSetErrorCallback(report_glfw);
    if (!glfwInit())
        return 1;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); /* macOS has no other kind */
    glfwWindowHint(GLFW_VISIBLE, !options.hidden);
    GLFWwindow *window = glfwCreateWindow(options.width, options.height,
                                          "Embed (B: bloom, F12: screenshot)", NULL, NULL);
    bool done = window && run(window, &options);
    glfwTerminate();
    return !done;
}
