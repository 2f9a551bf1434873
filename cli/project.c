#include "project.h"

#include "fail.h"
#include "folder.h"

#include "background.glsl.h"

#include <stdio.h>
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

int stage_count(const Project *project) {
    return ag_look_count(project->look) - 1;
}

AgStatus add_stage(AgLook *look, const char *name, AgError *error) {
    if (is_lut_file(name))
        return WRONG_USAGE(error, "'%s' is a LUT: use -e lut file=%s", name, name);
    return is_look_file(name) ? ag_look_load(look, name, error) : ag_look_add(look, name, error);
}

static AgStatus add_source(AgLook *look, const char *name, AgError *error) {
    if (is_look_file(name))
        return WRONG_USAGE(error, "'%s' is a look: put it after -e, with a picture as the source",
                           name);
    if (ag_is_shader_file(name) && !is_folder(name))
        return ag_look_add(look, name, error);
    AgEffect keys = ag_custom_effect(&picture_file_keys);
    keys.enabled = false;
    return ag_look_add_effect(look, &keys, error);
}

/* `places` gets each stage's place in the look. */
static AgStatus add_stages(Project *project, int places[MAX_STAGES], AgError *error) {
    const Request *request = project->request;
    AgLook *look = project->look;
    for (int i = 0; i < request->stage_count; i++) {
        places[i] = ag_look_count(look);
        const char *name = request->stages[i];
        AgStatus status = (i ? add_stage : add_source)(look, name, error);
        if (status != AG_OK && (ag_is_shader_file(name) || (i && is_look_file(name))) &&
            is_plain_file(name))
            project->broken_file = name;
        AG_TRY(status);
    }
    AgEffect background = ag_custom_effect(&background_type);
    AG_TRY(ag_look_add_effect(look, &background, error));
    ag_look_omit(look, 0);
    ag_look_omit(look, stage_count(project));
    /* A misspelt key is told before a large file is read. */
    for (int i = 0; i < request->setting_count; i++) {
        const Setting *setting = &request->settings[i];
        if (is_look_file(request->stages[setting->stage]))
            return WRONG_USAGE(error,
                               "'%s' is a look, which takes no keys such as %s: edit the file",
                               request->stages[setting->stage], setting->key);
        if (!ag_find_param(ag_look_effect(look, places[setting->stage])->type, setting->key, error))
            return AG_ERROR_INVALID;
    }
    return project_set_background(project, request->common.background, error);
}

static AgStatus apply_settings(Project *project, const int places[MAX_STAGES], AgError *error) {
    const Request *request = project->request;
    for (int i = 0; i < request->setting_count; i++) {
        const Setting *setting = &request->settings[i];
        int place = places[setting->stage];
        bool is_last = request_value(request, setting->stage, setting->key) == setting->value;
        bool is_exr_layer = ag_look_effect(project->look, place)->type == &picture_file_keys &&
                            strcmp(setting->key, "layer") == 0;
        if (is_last && !is_exr_layer)
            AG_TRY(ag_look_set(project->look, place, setting->key, setting->value, error));
    }
    return AG_OK;
}

AgStatus open_footage(AgFootage **footage, const Request *request, const char *path,
                      AgError *error) {
    /* A window shows, and records, at a steady rate. */
    double rate = request->fps == 0 && request->command == VIEW ? AG_STEADY_RATE : request->fps;
    return ag_footage_open_with(footage, path, rate, AG_USE_COLOR,
                                request_value(request, 0, "layer"), error);
}

void project_set_source(Project *project, AgFootage *footage) {
    ag_footage_close(project->footage);
    project->footage = footage;
    project->source = footage ? ag_footage_info(footage)
                              : (AgFootageInfo){SHADER_WIDTH, SHADER_HEIGHT, .still = true};
    if (project->source.still)
        project->source.fps =
            project->request->fps > 0 ? project->request->fps : project->default_fps;
    AgPicture *picture = &project->picture;
    picture->image = picture->depth = picture->normals = picture->velocity = (AgTexture){0};
    picture->camera = project->source.has_depth ? &project->camera : NULL;
}

AgStatus project_read(Project *project, int64_t frame, bool *ended, AgError *error) {
    AG_TRY(ag_footage_read(project->footage, frame, &project->picture.image, ended, error));
    depth_update(&project->camera, ag_look_effect(project->look, 0), &project->picture);
    return ag_picture_set_passes(&project->picture, project->footage, error);
}

static AgStatus open_source(Project *project, AgError *error) {
    const Request *request = project->request;
    const char *path = request->stages[0];
    AgFootage *footage = NULL;
    if (!(is_folder(path) ? request->command == RENDER : ag_is_shader_file(path)))
        AG_TRY(open_footage(&footage, request, path, error));
    project_set_source(project, footage);
    return AG_OK;
}

/* It never depends on which frames are asked for, so that the parts of a job match the whole. */
static AgStatus find_duration(Project *project, AgError *error) {
    Inputs *inputs = &project->inputs;
    project->duration = project->request->duration;
    if (project->duration > 0)
        return AG_OK;
    if (!project->source.still) {
        project->duration = project->source.seconds;
        /* A browser's recording does not state its length. */
        return project->duration > 0 || !ag_look_needs(project->look).time
                   ? AG_OK
                   : ag_footage_time(project->footage, AG_MAX_FRAMES, &project->duration, error);
    }
    if (inputs->sound_path) {
        AG_TRY(inputs_open_sound(inputs, inputs->sound_path, error));
        project->duration = ag_sound_seconds(inputs->sound);
    }
    return AG_OK;
}

static bool shaders_have_sound(const Project *project) {
    return project->request->listen || project->inputs.sound_path;
}

/* A shader that is the source plays the video and the music that lie beside it. */
static AgStatus play_own_footage(Project *project, AgError *error) {
    const AgEffect *source = ag_look_effect(project->look, 0);
    for (int i = 0; i < param_count(source->type); i++) {
        const char *key = source->type->params[i].name;
        const char *path = ag_input_footage(source->type, key);
        bool is_sound = ag_input_kind(source->type, key) == AG_INPUT_SOUND;
        if (path && !source->values[i].texture.id && !(is_sound && shaders_have_sound(project)))
            AG_TRY(ag_look_set(project->look, 0, key, path, error));
    }
    return AG_OK;
}

static void print_notes(const AgEffect *effect, bool is_layer) {
    char notes[4096];
    ag_shader_notes(effect, notes, sizeof notes);
    char *rest;
    bool has_notes = *notes;
    for (char *line = strtok_r(notes, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        fprintf(stderr, "afterglow: %s: %s\n", effect->type->name, line);
    if (has_notes && is_layer)
        fprintf(stderr,
                "afterglow: %s: as a layer it takes no keys, so set its defaults in the file\n",
                effect->type->name);
    for (int i = 0; i < param_count(effect->type); i++)
        if (effect->values[i].type == AG_TYPE_TEXTURE && effect->values[i].texture.effect)
            print_notes(effect->values[i].texture.effect, true);
}

/* A filter given as the source would draw on nothing, unless a file stands in for the picture. */
static AgStatus check_shader_source(Project *project, AgError *error) {
    const AgEffect *source = ag_look_effect(project->look, 0);
    if (ag_shader_role(source->type) <= AG_SHADER_GENERATOR)
        return AG_OK;
    for (int i = 0; i < param_count(source->type); i++) {
        const char *key = source->type->params[i].name;
        if (ag_input_kind(source->type, key) != AG_INPUT_PICTURE)
            continue;
        if (!source->values[i].texture.id)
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
    for (int i = 1; i < stage_count(project) && !has_depth; i++) {
        const AgEffect *effect = ag_look_effect(project->look, i);
        if (effect->enabled && effect->mix > 0 && effect->type->uses_depth)
            return WRONG_USAGE(error,
                               "effect \"%s\": it needs depth, and the source has none; put "
                               "depth=FILE after an image or a video",
                               effect->type->name);
    }
    return AG_OK;
}

bool project_reads(const Project *project, AgInputKind kind) {
    for (int i = 0; i < stage_count(project); i++)
        if (ag_effect_reads(ag_look_effect(project->look, i), kind))
            return true;
    return false;
}

const char *project_soundtrack(const Project *project) {
    if (project->inputs.sound_path)
        return project->inputs.sound_path;
    return project->source.has_sound ? project->request->stages[0] : NULL;
}

static bool formulas_have_sound(const Project *project) {
    return project->request->listen || project_soundtrack(project);
}

/* What is needed may change when a look is reloaded. */
static AgStatus listen(Project *project, double time, AgLoudness *loudness, AgError *error) {
    Inputs *inputs = &project->inputs;
    bool for_formulas = formulas_have_sound(project) && ag_look_needs(project->look).loudness;
    bool for_shaders = shaders_have_sound(project) && project_reads(project, AG_INPUT_SOUND);
    if ((for_formulas || for_shaders) && !project->request->listen)
        AG_TRY(inputs_listen(inputs, project_soundtrack(project), time, error));
    AgSamples heard = inputs_samples(inputs, time);
    if (for_shaders)
        ag_assets_set_sound(inputs->assets, heard);
    if (for_formulas)
        *loudness = ag_loudness(heard, time);
    return AG_OK;
}

static AgStatus advance(Project *project, AgRenderer *renderer, const AgView *view,
                        AgError *error) {
    AgMoment moment = {view->time, view->frame, project->duration};
    AG_TRY(inputs_play(&project->inputs, renderer, project->look, view, error));
    AG_TRY(listen(project, view->time, &moment.loudness, error));
    ag_look_update(project->look, moment);
    if (project->footage)
        depth_update(&project->camera, ag_look_effect(project->look, 0), &project->picture);
    return check_depth(project, error);
}

static AgStatus update(AgRenderer *renderer, const AgView *view, void *user) {
    AgError error;
    AgStatus status = advance(user, renderer, view, &error);
    return status == AG_OK ? AG_OK : ag_fail(renderer, status, "%s", error.message);
}

AgStatus project_load(Project *project, const Request *request, double fps, AgError *error) {
    *project = (Project){request, .default_fps = fps,
                         .picture = {.fit = request->fit, .update = update, .user = project}};
    AG_TRY(inputs_create(&project->inputs, request->sound, error));
    AG_TRY(ag_look_create(&project->look, inputs_loader(&project->inputs), error));
    if (request->dated)
        ag_assets_set_date(project->inputs.assets, (double)request->date);
    int places[MAX_STAGES];
    AG_TRY(add_stages(project, places, error));
    AG_TRY(open_source(project, error));
    AG_TRY(apply_settings(project, places, error));
    AG_TRY(play_own_footage(project, error));
    AG_TRY(check_shader_source(project, error));
    AG_TRY(find_duration(project, error));
    if (ag_look_needs(project->look).loudness && !formulas_have_sound(project))
        fputs("afterglow: a formula follows the sound, and there is none: give --sound FILE\n",
              stderr);
    if (project_reads(project, AG_INPUT_SOUND) && !shaders_have_sound(project))
        fputs("afterglow: a shader listens to the sound, and there is none: give --sound FILE\n",
              stderr);
    for (int i = 0; i < stage_count(project); i++)
        print_notes(ag_look_effect(project->look, i), false);

    AgChain *chain = &project->picture.chain;
    *chain = ag_look_chain(project->look);
    chain->fuse = !request->no_fuse;
    chain->timed = request->timings;
    chain->check_finite = request->check;
    return AG_OK;
}

void project_free(Project *project) {
    ag_look_destroy(project->look);
    inputs_free(&project->inputs);
    ag_footage_close(project->footage);
}

AgStatus project_set_background(Project *project, const char *color, AgError *error) {
    AgEffect *background = ag_look_effect(project->look, stage_count(project));
    background->enabled = color != NULL;
    if (color && ag_effect_parse(background, "background", color, NULL) != AG_OK)
        return WRONG_USAGE(error, "--background takes a colour such as #ffffff, not '%s'", color);
    return AG_OK;
}

AgStatus copy_failure(const AgRenderer *renderer, AgStatus status, AgError *error) {
    return status == AG_OK ? AG_OK : FAIL(error, status, "%s", ag_renderer_error(renderer));
}
