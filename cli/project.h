/* A request with its files loaded: the picture that both render and view draw. */
#ifndef CLI_PROJECT_H
#define CLI_PROJECT_H

#include "depth.h"
#include "inputs.h"
#include "request.h"

#include <afterglow/shader_file.h>

/* The size of a shader's picture, unless one is asked for. */
enum { SHADER_WIDTH = 1920, SHADER_HEIGHT = 1080, MAX_VALUE_TEXT = 512 };

/* It stays in one place once it is loaded. */
typedef struct Project {
    const Request *request;
    AgAssets *assets;
    /* One for each stage, then the background. The first is a shader source, or else holds the
     * keys of a picture file and does not run. */
    AgEffect *effects;
    AgFootage *footage; /* NULL for a shader source */
    AgFootageInfo source;
    AgCamera camera; /* for the source's depth */
    Inputs inputs;
    AgPicture picture;
} Project;

/* It needs no renderer. `fps` is for sources with no rate of their own, unless the request has one.
 * Free the project even if this fails. */
AgStatus project_load(Project *project, const Request *request, double fps, AgError *error);
void project_free(Project *project);

/* Opens the source, and keeps what was open if that fails. */
AgStatus project_open_footage(Project *project, AgError *error);
/* Gives the picture a frame of the source, with all of its passes. */
AgStatus project_read(Project *project, int64_t frame, bool *ended, AgError *error);

/* Puts a colour under the picture; NULL takes it away. */
AgStatus project_set_background(Project *project, const char *color, AgError *error);
/* Passes on the status of a call that drew the picture, with its message if it is a failure. */
AgStatus copy_failure(const AgRenderer *renderer, AgStatus status, AgError *error);

/* A built-in by its name, or a shader file. */
AgStatus load_effect(AgAssets *assets, const char *name, AgEffect *effect, AgError *error);
int param_count(const AgEffectType *type);

#endif
