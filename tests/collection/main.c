/* collection [--gles] SHEETS PATH...
 * Runs other people's shader files, given singly or by folder, for a few frames. It prints a line
 * for each that fails, is flat, changes nothing or is a transition that misses its ends. It writes
 * contact sheets as SHEETS-1.png and so on. */
#include "base/list.h"
#include "base/path.h"
#include "collection/inputs.h"
#include "system/input.h"

#include <afterglow/afterglow.h>

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 160, HEIGHT = 90, COLUMNS = 12, ROWS = 10, CAPTION = 12, FRAMES = 5 };
enum { CELL_WIDTH = WIDTH + 2, CELL_HEIGHT = HEIGHT + CAPTION };
static const double start_time = 2.5;

typedef struct Survey {
    AG_LIST(char *) paths;
    const char *folder;
    AgRenderer *renderer;
    AgOverlay *overlay;
    AgTexture picture, other_picture;
    AgSamples sound;
    AgRenderTarget target, caption;
    AgImage sheet;
    int flat, failed, sources;
} Survey;

static AgError error;

static void must(AgStatus status) {
    if (status == AG_OK)
        return;
    fprintf(stderr, "collection: %s\n", error.message);
    exit(2);
}

static void must_render(const Survey *survey, AgStatus status) {
    snprintf(error.message, sizeof error.message, "%s", ag_renderer_error(survey->renderer));
    must(status);
}

static void add_path(void *context, const char *name) {
    Survey *survey = context;
    char path[AG_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s%s", survey->folder, *survey->folder ? "/" : "", name);
    if (ag_is_shader_file(path) && !AG_PUSH(survey->paths, strdup(path)))
        abort();
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void give_inputs(const Survey *survey, AgEffect *effect) {
    for (const AgParam *param = effect->type->params; param->name; param++) {
        bool leaves_it = strstr(param->meaning, "unless this is set") ||
                         strstr(param->meaning, "in place of") ||
                         strstr(param->meaning, "cube map");
        if (param->type == AG_TYPE_TEXTURE && !leaves_it &&
            ag_input_kind(effect->type, param->name) == AG_INPUT_PLAIN)
            ag_effect_set(effect, param->name, ag_sampler(survey->other_picture), NULL);
    }
    if (ag_shader_role(effect->type) == AG_SHADER_TRANSITION)
        ag_effect_set(effect, "progress", ag_float(0.4f), NULL);
}

/* Moves inputs from their defaults, for shaders that show nothing until they are played. */
static void play_inputs(AgEffect *effect) {
    for (const AgParam *param = effect->type->params; param->name; param++) {
        AgValue value = ag_effect_get(effect, param->name);
        float middle = param->min * 0.4f + param->max * 0.6f;
        if (param->type == AG_TYPE_FLOAT)
            value.f[0] = param->min < param->max ? (value.f[0] + middle) / 2 : value.f[0] + 0.3f;
        else if (param->type == AG_TYPE_VEC2 && value.f[0] == 0)
            value = param->min < param->max ? ag_vec2(middle, middle) : ag_vec2(90, 50);
        else if (param->type == AG_TYPE_BOOL && (param - effect->type->params) % 3 == 0)
            value.i = true;
        ag_effect_set(effect, param->name, value, NULL);
    }
    ag_effect_set_mouse(effect, 0.6f, 0.4f, true);
}

/* Many shaders set themselves up at time 0, and many are dull then: so it is drawn, then left. */
static AgStatus draw(Survey *survey, const AgEffect *effect, const AgImage *cell) {
    AgView view = ag_view(WIDTH, HEIGHT);
    AgChain chain = ag_chain(effect, 1);
    ag_chain_state_reset(survey->renderer, NULL);
    for (int frame = 0; frame < FRAMES; frame++) {
        paint_picture(&survey->picture, frame);
        AG_TRY(ag_render_chain(survey->renderer, &chain, survey->picture, &view, &survey->target));
        ag_view_advance(&view, 0.1);
        view.time = start_time + 0.1 * frame;
    }
    return ag_read(survey->renderer, ag_target_color(&survey->target), 0, 0, cell);
}

/* Against the same pixel of another image, or with none against the first pixel. */
static bool matches(const AgImage *cell, const AgImage *other) {
    for (int y = 0; y < HEIGHT; y++) {
        const uint8_t *row = ag_image_row(cell, y);
        const uint8_t *wanted = other ? ag_image_row(other, y) : cell->pixels;
        for (int i = 0; i < WIDTH * 4; i++)
            if (abs(row[i] - wanted[other ? i : i % 4]) > 2)
                return false;
    }
    return true;
}

/* NULL for a picture that shows the shader at work. */
static const char *dullness(const Survey *survey, const AgImage *cell) {
    if (matches(cell, NULL))
        return "flat";
    return matches(cell, &survey->picture.image) ? "unchanged" : NULL;
}

/* Leaves the cell as the effect draws it. */
static AgStatus check_ends(Survey *survey, AgEffect effect, const char *path, const AgImage *cell) {
    AgEffect end = effect;
    for (int progress = 0; progress < 2; progress++) {
        ag_effect_set(&end, "progress", ag_float((float)progress), NULL);
        AG_TRY(draw(survey, &end, cell));
        if (!matches(cell, progress ? &survey->other_picture.image : &survey->picture.image))
            printf("does not %s on its picture\t%s\n", progress ? "end" : "begin", path);
    }
    return draw(survey, &effect, cell);
}

/* Returns a message if it fails. */
static const char *run(Survey *survey, AgAssets *assets, const char *path, const AgImage *cell) {
    AgEffect effect;
    if (ag_assets_load_effect(assets, path, &effect, &error) != AG_OK)
        return error.message;
    give_inputs(survey, &effect);
    if (draw(survey, &effect, cell) != AG_OK)
        return ag_renderer_error(survey->renderer);
    char notes[2048];
    ag_shader_notes(&effect, notes, sizeof notes);
    if (*notes)
        printf("note\t%s\t%s", path, notes);
    survey->sources += ag_shader_role(effect.type) == AG_SHADER_GENERATOR;
    if (ag_shader_role(effect.type) == AG_SHADER_TRANSITION &&
        check_ends(survey, effect, path, cell) != AG_OK)
        return ag_renderer_error(survey->renderer);
    const char *at_first = dullness(survey, cell);
    if (!at_first)
        return NULL;
    play_inputs(&effect);
    if (draw(survey, &effect, cell) != AG_OK)
        return ag_renderer_error(survey->renderer);
    const char *still = dullness(survey, cell);
    const uint8_t *rgba = cell->pixels;
    survey->flat += matches(cell, NULL);
    if (still)
        printf("%s\t%s\t#%02x%02x%02x%02x\n", still, path, rgba[0], rgba[1], rgba[2], rgba[3]);
    else
        printf("%s until played\t%s\n", at_first, path);
    return NULL;
}

static void put_over_chequers(const AgImage *cell) {
    for (int y = 0; y < HEIGHT; y++) {
        uint8_t *pixel = ag_image_row(cell, y);
        for (int x = 0; x < WIDTH; x++, pixel += 4) {
            int behind = (x / 6 + y / 6) % 2 ? 70 : 90;
            for (int i = 0; i < 3; i++)
                pixel[i] = (uint8_t)(behind + (pixel[i] - behind) * pixel[3] / 255);
            pixel[3] = 255;
        }
    }
}

static void examine(Survey *survey, const char *path, const AgImage *cell) {
    AgAssets *assets;
    must(ag_assets_create(&assets, &error));
    ag_assets_set_sound(assets, survey->sound);
    const char *fault = run(survey, assets, path, cell);
    if (fault) {
        survey->failed++;
        printf("failed\t%s\t%s\n", path, fault);
    } else {
        put_over_chequers(cell);
    }
    fflush(stdout);
    ag_assets_destroy(assets, survey->renderer);
}

static void write_caption(Survey *survey, const char *text, const AgImage *place) {
    ag_overlay_begin(survey->overlay, WIDTH, CAPTION, 0.7f);
    ag_overlay_box(survey->overlay, (AgRect){0, 0, WIDTH, CAPTION}, ag_hex(0x303030));
    ag_overlay_text(survey->overlay, 1, 0, ag_hex(0xffffff), text);
    must_render(survey, ag_overlay_draw(survey->overlay, NULL, &survey->caption));
    must_render(survey, ag_read(survey->renderer, ag_target_color(&survey->caption), 0, 0, place));
}

static void fill_sheet(Survey *survey, int first, const char *file) {
    must(ag_image_create(&survey->sheet, COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT, AG_FORMAT_SRGBA8,
                         &error));
    for (int i = 0; i < COLUMNS * ROWS && first + i < survey->paths.count; i++) {
        const char *path = survey->paths.items[first + i];
        int x = i % COLUMNS * CELL_WIDTH;
        int y = i / COLUMNS * CELL_HEIGHT;
        AgImage cell = ag_image_crop(&survey->sheet, (AgRect){x, y, WIDTH, HEIGHT});
        AgImage caption = ag_image_crop(&survey->sheet, (AgRect){x, y + HEIGHT, WIDTH, CAPTION});
        examine(survey, path, &cell);
        write_caption(survey, ag_path_name(path), &caption);
    }
    must(ag_image_save(&survey->sheet, file, &error));
    ag_image_free(&survey->sheet);
}

static AgTexture new_picture(void) {
    AgImage image;
    must(ag_image_create(&image, WIDTH, HEIGHT, AG_FORMAT_SRGBA8, &error));
    return ag_texture_from_image(image);
}

int main(int argc, char **argv) {
    bool gles = argc > 1 && strcmp(argv[1], "--gles") == 0;
    if (argc < 3 + gles) {
        fputs("usage: collection [--gles] SHEETS FOLDER-OR-FILE...\n", stderr);
        return 2;
    }
    static Survey survey;
    for (int i = 2 + gles; i < argc; i++) {
        survey.folder = ag_is_shader_file(argv[i]) ? "" : argv[i];
        if (*survey.folder)
            must(ag_list_folder(argv[i], add_path, &survey, &error));
        else
            add_path(&survey, argv[i]);
    }
    if (survey.paths.count)
        qsort(survey.paths.items, (size_t)survey.paths.count, sizeof(char *), compare_paths);

    must(ag_renderer_create(&survey.renderer, &(AgRendererOptions){.gles = gles}, &error));
    must_render(&survey, ag_overlay_create(survey.renderer, &survey.overlay));
    survey.picture = new_picture();
    survey.other_picture = new_picture();
    paint_other_picture(&survey.other_picture);
    survey.sound = make_sound(start_time - 0.5);
    survey.target = ag_color_target(WIDTH, HEIGHT, AG_FORMAT_RGBA8);
    survey.target.encoding = AG_ENCODING_SRGB;
    survey.caption = ag_color_target(WIDTH, CAPTION, AG_FORMAT_SRGBA8);

    for (int sheet = 0; sheet * COLUMNS * ROWS < survey.paths.count; sheet++) {
        char file[AG_PATH_SIZE];
        snprintf(file, sizeof file, "%s-%d.png", argv[1 + gles], sheet + 1);
        fill_sheet(&survey, sheet * COLUMNS * ROWS, file);
    }
    printf("%d of %d rendered, %d of them as sources and %d flat\n",
           survey.paths.count - survey.failed, survey.paths.count, survey.sources, survey.flat);
    ag_overlay_destroy(survey.overlay);
    ag_renderer_destroy(survey.renderer);
    return survey.failed > 0;
}
