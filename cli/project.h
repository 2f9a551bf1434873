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
    Inputs inputs;
    /* Its first effect is a shader source, or else holds the keys of a picture file and does not
     * run. Its last is the background. A saved look has neither. */
    AgLook *look;
    AgFootage *footage; /* NULL for a shader source */
    AgFootageInfo source;
    double default_fps;
    double duration; /* where ramps end; 0 if nothing says */
    AgCamera camera; /* for the source's depth */
    AgPicture picture;
    const char *broken_file; /* the shader or the look that is there, but failed to load */
} Project;

/* It needs no renderer, and leaves a folder to the caller. `fps` is for sources with no rate of
 * their own, unless the request has one. Free the project even if this fails. */
AgStatus project_load(Project *project, const Request *request, double fps, AgError *error);
void project_free(Project *project);

/* Opens a file as the request's source. Any thread may call it. */
AgStatus open_footage(AgFootage **footage, const Request *request, const char *path,
                      AgError *error);
/* Takes over the footage, which may be NULL, and closes the one before. */
void project_set_source(Project *project, AgFootage *footage);
/* Gives the picture a frame of the source, with all of its passes. */
AgStatus project_read(Project *project, int64_t frame, bool *ended, AgError *error);

/* The source and the effects, without the background. */
int stage_count(const Project *project);
/* Whether any shader reads the sound, or the keyboard. */
bool project_reads(const Project *project, AgInputKind kind);
/* The file whose sound goes with the picture: the one that was given, or the source. Or NULL. */
const char *project_soundtrack(const Project *project);
/* Puts a colour under the picture; NULL takes it away. */
AgStatus project_set_background(Project *project, const char *color, AgError *error);
/* Passes on the status of a call that drew the picture, with its message if it is a failure. */
AgStatus copy_failure(const AgRenderer *renderer, AgStatus status, AgError *error);

/* Appends a built-in by its name, a shader file, or the effects of a look file. */
AgStatus add_stage(AgLook *look, const char *name, AgError *error);
int param_count(const AgEffectType *type);

#endif
