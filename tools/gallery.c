/* Makes the effects' reference page from their tables, and its pictures by running them. */
#include "gallery_page.h"
#include "gallery_scene.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { WIDTH = 768, HEIGHT = 432, MAX_BYTES = 40000, FRAMES = 45, LUT_SIZE = 9, PATH_SIZE = 4096 };

/* From Debian's lomiri-wallpapers-16.04. */
static const char photo_path[] = "/usr/share/backgrounds/seeding_by_Clements_Engelhardt.jpg";

typedef struct Studio {
    const char *folder;
    char **names; /* of the effects whose pictures are wanted; if there are none, all are */
    AgRenderer *renderer;
    AgError error; /* of calls that take no renderer */
    Courtyard yard;
    AgTexture lut, photo;
    AgRenderTarget plain, ids; /* the tone-mapped scene, and what is where in it */
} Studio;

static AgStatus make_teal_and_orange(AgTexture *lut, AgError *error) {
    static const float warmth[3] = {0.24f, 0.01f, -0.2f};
    float entries[LUT_SIZE * LUT_SIZE * LUT_SIZE][3];
    for (int i = 0; i < LUT_SIZE * LUT_SIZE * LUT_SIZE; i++) {
        float *rgb = entries[i];
        for (int c = 0, rest = i; c < 3; c++, rest /= LUT_SIZE)
            rgb[c] = (float)(rest % LUT_SIZE) / (LUT_SIZE - 1);
        float grey = (rgb[0] + 2 * rgb[1] + rgb[2]) / 4;
        for (int c = 0; c < 3; c++)
            rgb[c] = (4 * rgb[c] + grey) / 5 + warmth[c] * (grey - 0.5f);
    }
    AgLutTable cube = ag_lut_table(LUT_SIZE, (const float *)entries);
    return ag_lut_create(lut, NULL, &cube, error);
}

/* Adds the example's effect, with whatever it needs that cannot be typed. */
static AgStatus add_example(Studio *studio, const Example *example, AgEffect *effects, int *count) {
    AgError *error = &studio->error;
    AgEffect effect = ag_effect(example->effect);
    for (int i = 0; i < MAX_SETTINGS && example->settings[i].key; i++)
        AG_TRY(
            ag_effect_parse(&effect, example->settings[i].key, example->settings[i].text, error));
    if (strcmp(example->effect, "lut") == 0)
        AG_TRY(ag_effect_set(&effect, "file", ag_sampler(studio->lut), error));
    if (strcmp(example->effect, "blend") == 0) {
        effects[*count] = ag_effect("grade");
        AG_TRY(ag_effect_set(&effects[(*count)++], "saturation", ag_float(0), error));
        AG_TRY(ag_effect_set(&effect, "layer", ag_sampler(ag_target_color(&studio->plain)), error));
        AG_TRY(ag_effect_set(&effect, "mask", ag_sampler(ag_target_attachment(&studio->ids, 1)),
                             error));
    }
    effects[(*count)++] = effect;
    return AG_OK;
}

static AgStatus draw(Studio *studio, const Example *example, const AgRenderTarget *target) {
    AgEffect effects[3];
    int count = 0;
    if (example->place == AFTER_TONEMAP)
        effects[count++] = ag_effect("tonemap");
    if (example->effect)
        AG_TRY(add_example(studio, example, effects, &count));
    if (example->place == BEFORE_TONEMAP)
        effects[count++] = ag_effect("tonemap");

    AgCamera camera = studio->yard.camera;
    AgPicture picture = ag_scene_picture(&studio->yard.scene, &camera);
    picture.samples = example->aliased ? 1 : 4;
    picture.hdr_resolve = !example->aliased;
    if (example->place == ON_PHOTO)
        picture = ag_image_picture(studio->photo);
    picture.chain = ag_chain(effects, count);
    AgView view = ag_view(target->width, target->height);
    bool replay;
    AG_TRY(ag_picture_keeps_history(studio->renderer, &picture, &view, &replay));
    for (view.frame = replay ? 0 : FRAMES - 1; view.frame < FRAMES; view.frame++) {
        view.time = (double)view.frame * view.delta;
        courtyard_set_time(&studio->yard, view.time);
        if (example->flies)
            camera.position[2] = studio->yard.camera.position[2] + (float)(FRAMES - 1 - view.frame);
        AG_TRY(ag_render_picture(studio->renderer, &picture, &view, target));
    }
    return AG_OK;
}

/* At the best quality that keeps the file small. */
static AgStatus save(Studio *studio, AgTexture shot, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/images/effects/%s.jpg", studio->folder, name);
    shot.filter = AG_FILTER_NEAREST;
    AgPicture picture = ag_image_picture(shot);
    AgExport job = ag_export_to(path, WIDTH, HEIGHT);
    struct stat file;
    job.quality = 88;
    do {
        AG_TRY(ag_export(studio->renderer, &picture, &job));
        job.quality -= 4;
    } while (stat(path, &file) == 0 && file.st_size >= MAX_BYTES);
    return AG_OK;
}

static AgStatus illustrate(Studio *studio, const char *name, Example example) {
    int zoom = example.zoom ? example.zoom : 1;
    AgRenderTarget target = ag_color_target(WIDTH / zoom, HEIGHT / zoom, AG_FORMAT_RGBA16F);
    AG_TRY(draw(studio, &example, &target));
    return save(studio, ag_target_color(&target), name);
}

static AgStatus make_pictures(Studio *studio) {
    AG_TRY(courtyard_create(&studio->yard, &studio->error));
    AG_TRY(ag_texture_load(&studio->photo, photo_path, &studio->error));
    AG_TRY(make_teal_and_orange(&studio->lut, &studio->error));
    AG_TRY(ag_renderer_create(&studio->renderer, NULL, &studio->error));
    studio->plain = ag_color_target(WIDTH, HEIGHT, AG_FORMAT_RGBA16F);
    studio->ids = ag_render_target(WIDTH, HEIGHT);
    studio->ids.extra[0] = AG_FORMAT_ID;
    AG_TRY(draw(studio, &(Example){.place = BEFORE_TONEMAP}, &studio->plain));
    AG_TRY(ag_render(studio->renderer, &studio->yard.scene, &studio->yard.camera, &studio->ids));

    for (char **name = studio->names; *name; name++)
        AG_TRY(illustrate(studio, *name, example_of(*name)));
    if (*studio->names)
        return AG_OK;
    AG_TRY(illustrate(studio, "none", (Example){.place = ALONE}));
    AG_TRY(illustrate(studio, "photograph", (Example){.place = ON_PHOTO}));
    for (const AgEffectType *const *type = ag_effect_types(); *type; type++)
        AG_TRY(illustrate(studio, (*type)->name, example_of((*type)->name)));
    return AG_OK;
}

static bool save_pictures(const char *folder, char **names) {
    static Studio studio;
    studio.folder = folder;
    studio.names = names;
    bool saved = make_pictures(&studio) == AG_OK;
    if (!saved)
        fprintf(stderr, "gallery: %s\n",
                studio.error.status ? studio.error.message : ag_renderer_error(studio.renderer));
    ag_renderer_destroy(studio.renderer);
    ag_image_free(&studio.lut.image);
    ag_image_free(&studio.photo.image);
    courtyard_free(&studio.yard);
    return saved;
}

static bool save_page(const char *folder) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/effects.md", folder);
    FILE *file = fopen(path, "w");
    if (file)
        write_page(file);
    if (file && fclose(file) == 0)
        return true;
    fprintf(stderr, "gallery: cannot write '%s': %s\n", path, strerror(errno));
    return false;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: gallery DOCS_FOLDER [EFFECT...]\n", stderr);
        return 2;
    }
    return save_pictures(argv[1], argv + 2) && save_page(argv[1]) ? EXIT_SUCCESS : EXIT_FAILURE;
}
