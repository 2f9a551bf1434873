/* The engine as flat calls on numbers and strings, for web/src/engine.ts, which declares each of
 * them. Every Afterglow object has its own instance of the module, so the state here is global.
 * A call that returns a status leaves its message in `web.error`. */
#ifndef WEB_BINDING_H
#define WEB_BINDING_H

#include <afterglow/afterglow.h>

#include <emscripten.h>

#define EXPORT EMSCRIPTEN_KEEPALIVE

enum { MAX_OWN_TYPES = 256, MAX_NAMED_TEXTURES = 64 };

typedef struct Web {
    AgRenderer *renderer;
    AgError error;
    AgLook *look;
    const AgEffectType *own_types[MAX_OWN_TYPES + 1];
    AgTexture named_textures[MAX_NAMED_TEXTURES];
    int named_count;

    /* The latest frame, which captures draw again. */
    AgPicture picture;
    AgCamera camera;
    AgView view;
    bool keys[AG_KEY_CODES];
} Web;

extern Web web;

/* Moves the message of a failure from the renderer to `web.error`. */
AgStatus with_message(AgStatus status);

/* files.c has these in the module with the importer, and no_files.c in the core. */
AgStatus open_files(void);
AgStatus load_effect_file(void *user, const char *path, AgEffect *effect, AgError *error);
AgStatus load_texture_file(AgEffect *effect, const char *key, const char *path, AgError *error);
void feed_shader_files(AgSamples sound, float mouse_x, float mouse_y, bool mouse_down);

#endif
