#include "project.h"

#include "fail.h"

#include "background.glsl.h"

#include <stdlib.h>
#include <string.h>

static const AgParam background_params[] = {{"background", AG_TYPE_COLOR}, {0}};
static const AgEffectType background_type = {"background", .params = background_params,
                                             .shader = &background_glsl};

int param_count(const AgEffectType *type) {
    int count = 0;
    while (type->params && type->params[count].name)
        count++;
    return count;
}

AgStatus load_effect(AgAssets *assets, const char *name, AgEffect *effect, AgError *error) {
    /* No built-in has a dot or a slash in its name. */
    if (strpbrk(name, "./") && ag_is_shader_file(name))
        return ag_assets_load_effect(assets, name, effect, error);
    const AgEffectType *type = ag_find_effect_type(name, error);
    if (type) {
        *effect = ag_custom_effect(type);
        return AG_OK;
    }
    if (has_extension(name, ".cube"))
        return WRONG_USAGE(error, "'%s' is a LUT: use -e lut file=%s", name, name);
    if (strpbrk(name, "./"))
        return WRONG_USAGE(error, "'%s' is not a shader file: .fs, .isf, .frag, .glsl or .json",
                           name);
    return AG_ERROR_INVALID;
}

static AgStatus load_stages(Project *project, AgError *error) {
    const Request *request = project->request;
    for (int i = 0; i < request->stage_count; i++) {
        if (i > 0 || ag_is_shader_file(request->stages[0])) {
            AG_TRY(load_effect(project->assets, request->stages[i], &project->effects[i], error));
        } else {
            project->effects[0] = ag_custom_effect(&picture_file_keys);
            project->effects[0].enabled = false;
        }
    }
    project->effects[request->stage_count] = ag_custom_effect(&background_type);
    /* A misspelt key is told before a large file is read. */
    for (int i = 0; i < request->setting_count; i++) {
        const Setting *setting = &request->settings[i];
        if (!ag_find_param(project->effects[setting->stage].type, setting->key, error))
            return AG_ERROR_INVALID;
    }
    return project_set_background(project, request->common.background, error);
}

AgStatus project_open_footage(Project *project, AgError *error) {
    const Request *request = project->request;
    /* A window shows, and records, at a steady rate. */
    double rate = request->fps == 0 && request->command == VIEW ? AG_STEADY_RATE : request->fps;
    AgFootage *footage;
    AG_TRY(ag_footage_open_with(&footage, request->stages[0], rate, AG_USE_COLOR,
                                request_value(request, 0, "layer"), error));
    ag_footage_close(project->footage);
    project->footage = footage;
    return AG_OK;
}

AgStatus project_read(Project *project, int64_t frame, bool *ended, AgError *error) {
    AG_TRY(ag_footage_read(project->footage, frame, &project->picture.image, ended, error));
    depth_update(&project->camera, &project->effects[0], &project->picture);
    return ag_picture_set_passes(&project->picture, project->footage, error);
}

static AgStatus open_source(Project *project, double fps, AgError *error) {
    const Request *request = project->request;
    project->source = (AgFootageInfo){SHADER_WIDTH, SHADER_HEIGHT, .still = true};
    if (!ag_is_shader_file(request->stages[0])) {
        AG_TRY(project_open_footage(project, error));
        project->source = ag_footage_info(project->footage);
    }
    if (project->source.still)
        project->source.fps = request->fps > 0 ? request->fps : fps;
    return AG_OK;
}

/* A filter given as the source would draw on nothing, unless a file stands in for the picture. */
static AgStatus check_shader_source(Project *project, AgError *error) {
    const AgEffect *source = &project->effects[0];
    if (ag_shader_role(source->type) <= AG_SHADER_GENERATOR)
        return AG_OK;
    for (int i = 0; i < param_count(source->type); i++) {
        const char *key = source->type->params[i].name;
        const AgImage *image = &source->values[i].texture.image;
        if (ag_input_kind(source->type, key) != AG_INPUT_PICTURE)
            continue;
        if (!image->pixels)
            return WRONG_USAGE(error,
                               "'%s' needs a picture: put it after -e, with the picture as the "
                               "source, or give it %s=FILE",
                               project->request->stages[0], key);
    }
    return AG_OK;
}

/* The library's own message would tell a programmer what to set. */
static AgStatus check_depth(const Project *project, AgError *error) {
    bool has_depth = project->picture.depth.id || project->source.has_depth;
    for (int i = 1; i < project->request->stage_count && !has_depth; i++)
        if (project->effects[i].enabled && project->effects[i].type->uses_depth)
            return WRONG_USAGE(error,
                               "effect \"%s\": it needs depth, and the source has none; put "
                               "depth=FILE after an image or a video",
                               project->effects[i].type->name);
    return AG_OK;
}

static AgStatus update(AgRenderer *renderer, const AgView *view, void *user) {
    Project *project = user;
    AgError error;
    AgStatus status = inputs_update(&project->inputs, project->assets, view, &error);
    if (status == AG_OK && project->footage)
        depth_update(&project->camera, &project->effects[0], &project->picture);
    if (status == AG_OK)
        status = check_depth(project, &error);
    return status == AG_OK ? AG_OK : ag_fail(renderer, status, "%s", error.message);
}

AgStatus project_load(Project *project, const Request *request, double fps, AgError *error) {
    *project = (Project){.request = request};
    project->effects = calloc((size_t)request->stage_count + 1, sizeof *project->effects);
    if (!project->effects)
        return OUT_OF_MEMORY(error);
    AG_TRY(ag_assets_create(&project->assets, error));
    if (request->dated)
        ag_assets_set_date(project->assets, (double)request->date);
    AG_TRY(load_stages(project, error));
    AG_TRY(open_source(project, fps, error));
    AG_TRY(inputs_load(&project->inputs, request, project->assets, project->effects, error));
    AG_TRY(check_shader_source(project, error));

    AgPicture *picture = &project->picture;
    *picture = (AgPicture){.fit = request->fit, .update = update, .user = project};
    if (project->source.has_depth)
        picture->camera = &project->camera;
    picture->chain = ag_chain(project->effects, request->stage_count + 1);
    picture->chain.fuse = !request->no_fuse;
    picture->chain.timed = request->timings;
    picture->chain.check_finite = request->check;
    return AG_OK;
}

void project_free(Project *project) {
    inputs_free(&project->inputs);
    ag_footage_close(project->footage);
    ag_assets_destroy(project->assets, NULL);
    free(project->effects);
}

AgStatus project_set_background(Project *project, const char *color, AgError *error) {
    AgEffect *background = &project->effects[project->request->stage_count];
    background->enabled = color != NULL;
    if (color && ag_effect_parse(background, "background", color, NULL) != AG_OK)
        return WRONG_USAGE(error, "--background takes a colour such as #ffffff, not '%s'", color);
    return AG_OK;
}

AgStatus copy_failure(const AgRenderer *renderer, AgStatus status, AgError *error) {
    return status == AG_OK ? AG_OK : FAIL(error, status, "%s", ag_renderer_error(renderer));
}
