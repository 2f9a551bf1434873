/* A look is a chain of effects written as text, whose values may change over time:
 *     bloom threshold=0.8
 *     exposure stops=0@0s..1@2s
 * Parse one, give ag_look_chain to a picture, and call ag_look_update before each frame.
 * docs/looks.md has the grammar, and look_file.h loads, saves and reloads look files.
 *
 * A look owns its effects. Use it from one thread at a time. A call that fails changes nothing.
 * Nothing here uses GL or files. */
#ifndef AFTERGLOW_LOOK_H
#define AFTERGLOW_LOOK_H

#include "chain.h"
#include "samples.h"

AG_API_BEGIN

/* A look also has at most AG_MAX_EFFECTS effects. */
enum {
    AG_LOOK_VERSION = 1,
    AG_MAX_LOOK_BYTES = 1 << 20,
    AG_MAX_LOOK_SETTINGS = 128, /* on a line */
    AG_MAX_LOOK_KEYS = 4096,    /* in a value */
    AG_MAX_FORMULA_BYTES = 1024,
};

typedef struct AgLook AgLook;

/* Tells a look how to find the effects and files that it names. With all zeros, it can use only
 * built-in effects. ag_assets_loader returns a loader that reads files. Whatever a loader loads
 * must outlive the look. */
typedef struct AgLookLoader {
    /* Your own effect types, ending with NULL. They are borrowed, and searched before the built-in
     * ones. */
    const AgEffectType *const *types;
    /* Loads an effect from a file. It is called for an unknown name that has a dot or a slash. */
    AgStatus (*load_effect)(void *user, const char *path, AgEffect *effect, AgError *error);
    /* Sets a texture parameter from a file. */
    AgStatus (*load_texture)(void *user, AgEffect *effect, const char *key, const char *path,
                             AgError *error);
    /* Returns the file that a type was loaded from, or NULL. ag_look_add_effect calls it. */
    const char *(*file_of)(const AgEffectType *type);
    void *user;
} AgLookLoader;

/* Creates a look with no effects. */
AgStatus ag_look_create(AgLook **look, AgLookLoader loader, AgError *error);
void ag_look_destroy(AgLook *look);

/* Replaces the look's effects with those in `text`. A new effect takes the id, and so the history,
 * of an old one of the same type. An error message begins with the number of the line at fault. */
AgStatus ag_look_parse(AgLook *look, const char *text, AgError *error);
/* Writes the look as text, which you must free(). It lists only values that differ from their
 * defaults, and an effect that is switched off becomes a comment. */
AgStatus ag_look_to_text(const AgLook *look, char **text, AgError *error);

/* Is called first with a NULL key and the effect's name or file, and then once for each setting. */
typedef AgStatus (*AgWordFn)(void *user, const char *key, const char *text, AgError *error);
/* Passes one effect's name and settings to `take`, unquoted. Use it to write them in another
 * syntax, such as a command line. */
AgStatus ag_look_describe(const AgLook *look, int index, AgWordFn take, void *user, AgError *error);

/* Appends an effect with its default values, by its name or its file. */
AgStatus ag_look_add(AgLook *look, const char *name, AgError *error);
/* Appends a copy of an effect that you made. When the look is saved, a texture parameter is written
 * as the texture's label, so that should be its path. */
AgStatus ag_look_add_effect(AgLook *look, const AgEffect *effect, AgError *error);
/* Leaves an effect out of the look's text. It still runs. Use this for an effect that your program
 * always adds, and that should not be saved. */
void ag_look_omit(AgLook *look, int index);

/* Sets a parameter from unquoted text: a value, a file, a ramp, keyframes or a formula. */
AgStatus ag_look_set(AgLook *look, int index, const char *key, const char *text, AgError *error);
/* Returns the text of an animated parameter, or the file of a texture parameter. For any other it
 * returns NULL: use ag_effect_get. */
const char *ag_look_get(const AgLook *look, int index, const char *key);

/* Returns how many effects the look has. */
int ag_look_count(const AgLook *look);
/* Returns an effect, or NULL if the index is out of range. You may change its `enabled`, and any
 * value that is not animated. The pointer is valid until effects are added or replaced. */
AgEffect *ag_look_effect(AgLook *look, int index);
/* Returns the effects as a chain, which is valid until effects are added or replaced. */
AgChain ag_look_chain(const AgLook *look);

/* Everything that an animated value can depend on. */
typedef struct AgMoment {
    double time; /* in seconds */
    int64_t frame;
    double duration; /* in seconds; ramps end here, and with 0 they never advance */
    AgLoudness loudness;
} AgMoment;

/* Sets every animated value for this moment, clamped to its parameter's range. Call it before
 * drawing each frame. It allocates nothing. */
void ag_look_update(AgLook *look, AgMoment moment);

/* Which fields of AgMoment a look's values use, so that you can skip measuring the others. */
typedef struct AgLookNeeds {
    bool time, duration, loudness;
} AgLookNeeds;

AgLookNeeds ag_look_needs(const AgLook *look);

AG_API_END

#endif
