/* Options, keys and the loop, with no display. */
#include <afterglow/afterglow.h>

#include "support/desktop.h"
#include "support/test.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static AgWindowOptions options;

static AgStatus parse(const char *line) {
    static char words[256];
    char *argv[32];
    int argc = 0;
    snprintf(words, sizeof words, "demo %s", line);
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " "))
        argv[argc++] = word;
    options = ag_window_options("test");
    return ag_window_parse(&options, argc, argv, &error);
}

TEST(options_are_read_in_both_spellings) {
    ASSERT_OK(parse("--size 31X17 --frames=9 --headless --screenshot a=b.png --device 0"));
    ck_assert(options.width == 31 && options.height == 17 && options.frames == 9);
    ck_assert(options.headless && options.renderer.choose_device && !options.renderer.gles);
    ck_assert_str_eq(options.screenshot_path, "a=b.png");
}

TEST(wrong_options_are_named) {
    const char *const wrong[][2] = {
        {"--sise 1x1", "unknown option '--sise'"}, {"--headless=no", "unknown option"},
        {"--size 100", "such as 1280x720"},        {"--size 0x5", "not '0x5'"},
        {"--size 5x5x5", "such as 1280x720"},      {"--frames -1", "from 1 up"},
        {"--frames 99999999999", "whole number"},  {"--frames", "needs a value"},
        {"--screenshot --gles", "needs a value"},
    };
    for (int i = 0; i < AG_COUNT(wrong); i++)
        ASSERT_FAILS(parse(wrong[i][0]), AG_ERROR_INVALID, wrong[i][1]);
}

static void count_press(AgWindow *window, void *count) {
    (void)window;
    ++*(int *)count;
}

TEST(keys_toggle_step_and_call) {
    bool lit = false;
    float ratio = 1, even = 0.9f;
    int presses = 0;
    AgKey keys[] = {ag_toggle_key("L", "light", &lit), ag_action_key("Space", "go", count_press),
                    ag_value_keys("Down", "Up", "ratio", &ratio, 0.1f, 10),
                    ag_value_keys("[", "]", "even", &even, 0, 1)};
    ASSERT_OK(parse("--headless"));
    options.keys = keys;
    options.key_count = AG_COUNT(keys);
    options.user = &presses;
    options.press = "l Space  space Down ] ] ] [";
    AgWindow *window;
    ASSERT_OK(ag_window_open(&window, &options, &error));
    ASSERT_OK(ag_window_close(window, &error));
    ck_assert(lit && presses == 2);
    ASSERT_NEAR(ratio, 0.8, 1e-6);
    ASSERT_NEAR(even, 0.95, 1e-6);

    options.press = "Q";
    ASSERT_FAILS(ag_window_open(&window, &options, &error), AG_ERROR_INVALID, "does nothing");
    options.screenshot_key = "l";
    ASSERT_FAILS(ag_window_open(&window, &options, &error), AG_ERROR_INVALID, "two uses");
    options.screenshot_key = "Banana";
    ASSERT_FAILS(ag_window_open(&window, &options, &error), AG_ERROR_INVALID, "'Banana'");
}

/* Each frame is as red as the time. */
static AgStatus run_own_loop(const char *arguments) {
    ASSERT_OK(parse(arguments));
    AgWindow *window;
    AG_TRY(ag_window_open(&window, &options, &error));
    rmdir("doomed");
    while (ag_window_begin(window)) {
        AgColor color = {(float)ag_window_view(window)->time, 0, 0, 1};
        ck_assert(ag_clear(ag_window_renderer(window), color, NULL) == AG_OK);
        ag_window_end(window);
    }
    return ag_window_close(window, &error);
}

TEST(the_last_frame_is_saved_and_time_goes_in_sixtieths) {
    ASSERT_OK(run_own_loop("--headless --size 7x5 --frames 31 --screenshot last.png"));
    ck_assert_int_eq(count_images("*", 7, 5), 1);
    ASSERT_NEAR(*(uint8_t *)open_image("last.png").pixels, 188, 1);
}

TEST(a_file_that_was_asked_for_and_not_saved_fails_the_run) {
    ck_assert_int_eq(mkdir("doomed", 0700), 0);
    ASSERT_FAILS(run_own_loop("--headless --size 7x5 --screenshot doomed/a.png"), AG_ERROR_FILE,
                 "doomed/a.png");
    ASSERT_FAILS(run_own_loop("--headless --size 7x5 --export a.png"), AG_ERROR_INVALID,
                 "ag_window_draw");
}

TEST(a_wrong_path_is_refused_before_the_run) {
    AgWindow *window;
    ASSERT_OK(parse("--headless --screenshot no/a.png"));
    ASSERT_FAILS(ag_window_open(&window, &options, &error), AG_ERROR_FILE, "no/a.png");
    ASSERT_OK(parse("--headless --export a.pgn"));
    ASSERT_FAILS(ag_window_open(&window, &options, &error), AG_ERROR_INVALID, ".png");
    ASSERT_OK(parse("--headless --record a.mp5"));
    ASSERT_FAILS(ag_window_open(&window, &options, &error), AG_ERROR_INVALID, ".mp4");
}

TEST(a_picture_that_fails_ends_the_run_with_its_message) {
    AgEffect effect = ag_effect("no-such-effect");
    AgPicture picture = {.chain = ag_chain(&effect, 1)};
    ASSERT_OK(parse("--headless --screenshot a.png"));
    AgWindow *window;
    ASSERT_OK(ag_window_open(&window, &options, &error));
    ag_window_run(window, &picture);
    ASSERT_FAILS(ag_window_close(window, &error), AG_ERROR_INVALID, "\"no-such-effect\"");
    ck_assert_int_eq(count_images("*", 0, 0), 0);
}

static void assert_next_frame(AgWindow *window, int frame) {
    ck_assert(ag_window_begin(window));
    ck_assert_int_eq(ag_window_view(window)->frame, frame);
    ASSERT_NEAR(ag_window_view(window)->time, frame / 60.0, 1e-9);
    ag_window_end(window);
}

TEST(the_clock_pauses_steps_and_restarts) {
    ASSERT_OK(parse("--headless --size 7x5"));
    AgWindow *window;
    ASSERT_OK(ag_window_open(&window, &options, &error));
    assert_next_frame(window, 0);
    assert_next_frame(window, 1);
    ag_window_pause(window, true);
    assert_next_frame(window, 1);
    ag_window_step(window);
    assert_next_frame(window, 2);
    assert_next_frame(window, 2);
    ag_window_restart(window);
    assert_next_frame(window, 0);
    assert_next_frame(window, 0);
    ck_assert(ag_window_paused(window));
    ag_window_pause(window, false);
    assert_next_frame(window, 1);
    ASSERT_OK(ag_window_close(window, &error));
}

TEST(every_frame_is_recorded) {
    ASSERT_OK(run_own_loop("--headless --size 7x5 --frames 31 --record %02d.png"));
    ck_assert_int_eq(count_images("*", 7, 5), 31);
    ASSERT_NEAR(*(uint8_t *)open_image("30.png").pixels, 188, 1);
    ck_assert_int_eq(mkdir("doomed", 0700), 0);
    ASSERT_FAILS(run_own_loop("--headless --size 7x5 --record doomed/%d.png"), AG_ERROR_FILE,
                 "doomed/");
}

TEST(even_steps_come_back_to_exactly_zero) {
    float value = 0;
    AgKey key = ag_value_keys("Down", "Up", "value", &value, -1, 1);
    ASSERT_OK(parse("--headless --size 7x5"));
    options.keys = &key;
    options.key_count = 1;
    options.press = "Up Up Up Down Down Down";
    AgWindow *window;
    ASSERT_OK(ag_window_open(&window, &options, &error));
    ASSERT_OK(ag_window_close(window, &error));
    ASSERT_NEAR(value, 0, 0);
}

static AgStatus fail_with_cause(AgRenderer *renderer, const AgView *view, void *user) {
    (void)user;
    return view->frame < 2 ? AG_OK : ag_fail(renderer, AG_ERROR_FILE, "no level %d", 7);
}

/* It gets over one failure on frame 0, whose message must not be taken for the later one's. */
static AgStatus fail_silently(AgRenderer *renderer, const AgView *view, void *user) {
    (void)user;
    if (view->frame == 0)
        ag_fail(renderer, AG_ERROR_FILE, "stale");
    return view->frame < 2 ? AG_OK : AG_ERROR_FILE;
}

static AgStatus draw_as_update(AgRenderer *renderer, const AgView *view,
                               const AgRenderTarget *target, void *update) {
    AG_TRY(ag_clear(renderer, ag_hex(0), target));
    return (*(AgUpdateFn *)update)(renderer, view, NULL);
}

static AgStatus loop_as_update(AgWindow *window, void *update) {
    while (ag_window_begin(window)) {
        AG_TRY((*(AgUpdateFn *)update)(ag_window_renderer(window), ag_window_view(window), NULL));
        ag_window_end(window);
    }
    return AG_OK;
}

/* Runs a main function that fails, and returns all that it printed. */
static const char *printed_by_main(const AgPicture *picture, AgUpdateFn *update) {
    static char printed[1024];
    options = ag_window_options("test");
    options.headless = true;
    options.width = options.height = 8;
    options.user = (void *)update;
    int saved = dup(STDERR_FILENO);
    FILE *file = fopen("printed", "w+");
    dup2(fileno(file), STDERR_FILENO);
    int exit_status = picture ? ag_window_main(options, picture, 0, NULL)
                              : ag_window_main_loop(options, loop_as_update, 0, NULL);
    dup2(saved, STDERR_FILENO);
    close(saved);
    ck_assert_int_eq(exit_status, 1);
    rewind(file);
    printed[fread(printed, 1, sizeof printed - 1, file)] = 0;
    fclose(file);
    return printed;
}

TEST_EACH(a_callback_that_fails_is_printed_once_with_its_cause_or_its_name, 6) {
    static const char *const names[] = {"`update`", "`draw`", "`loop`"};
    AgUpdateFn update = run < 3 ? fail_with_cause : fail_silently;
    const AgPicture pictures[] = {{.update = update},
                                  ag_drawn_picture(draw_as_update, (void *)&update)};
    const char *printed = printed_by_main(run % 3 < 2 ? &pictures[run % 3] : NULL, &update);
    const char *cause = run < 3 ? "no level 7" : names[run % 3];
    ASSERT_CONTAINS(printed, cause);
    ck_assert_ptr_null(strstr(strstr(printed, cause) + 1, cause));
}

TEST_EACH(an_export_gives_the_same_messages, 4) {
    AgUpdateFn update = run < 2 ? fail_with_cause : fail_silently;
    AgPicture picture =
        run % 2 ? ag_drawn_picture(draw_as_update, (void *)&update) : (AgPicture){.update = update};
    AgRenderer *renderer;
    ASSERT_OK(ag_renderer_create(&renderer, NULL, &error));
    AgExport job = ag_export_to("%d.png", 8, 8);
    AgFrames frames = ag_frames(0, 4, 30);
    ck_assert_int_eq(ag_export_frames(renderer, &picture, &job, &frames), AG_ERROR_FILE);
    ASSERT_CONTAINS(ag_renderer_error(renderer), run < 2    ? "no level 7"
                                                 : run == 2 ? "`update`"
                                                            : "`draw`");
    ag_renderer_destroy(renderer);
}
