/* A look is a chain as text, whose values may change over time; docs/looks.md has the grammar.
 * Nothing here touches GL or files: for those, see look_file.h. A look owns its effects, and
 * belongs to one thread at a time. A call that fails changes nothing. */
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

/* How a look finds what it names. With all zeros it has the built-in effects, and no files.
 * ag_assets_loader gives one that reads files. What it loads must outlive the look. */
typedef struct AgLookLoader {
    /* The program's own types, which come before the built-ins. Borrowed; NULL ends them. */
    const AgEffectType *const *types;
    /* Makes an effect from any other name that has a dot or a slash in it. */
    AgStatus (*load_effect)(void *user, const char *path, AgEffect *effect, AgError *error);
    /* Sets a texture parameter from a file. */
    AgStatus (*load_texture)(void *user, AgEffect *effect, const char *key, const char *path,
                             AgError *error);
    /* For ag_look_add_effect: the file that a type came from, or NULL. */
    const char *(*file_of)(const AgEffectType *type);
    void *user;
} AgLookLoader;

/* With no effects. */
AgStatus ag_look_create(AgLook **look, AgLookLoader loader, AgError *error);
void ag_look_destroy(AgLook *look);

/* Replaces all the effects. Each takes over the id of an old one of its type, and so its history. A
 * message begins with the line at fault. */
AgStatus ag_look_parse(AgLook *look, const char *text, AgError *error);
/* Text that gives the same picture, for free() to free. It has the values that differ from their
 * defaults, and an effect that is not enabled is a comment. */
AgStatus ag_look_to_text(const AgLook *look, char **text, AgError *error);

/* Receives an effect's name or file with a NULL key, and then each of its settings. */
typedef AgStatus (*AgWordFn)(void *user, const char *key, const char *text, AgError *error);
/* Gives what one effect's line would say, with no quotes. */
AgStatus ag_look_describe(const AgLook *look, int index, AgWordFn take, void *user, AgError *error);

/* Appends an effect with its defaults, by its name or its file. */
AgStatus ag_look_add(AgLook *look, const char *name, AgError *error);
/* Appends a copy of your own. A texture is written as its label, which should be its path. */
AgStatus ag_look_add_effect(AgLook *look, const AgEffect *effect, AgError *error);
/* Keeps an effect out of the look's text, as suits one that the program always adds. */
void ag_look_omit(AgLook *look, int index);

/* Sets a parameter from text with no quotes: a value, a file, a ramp, keys or a formula. */
AgStatus ag_look_set(AgLook *look, int index, const char *key, const char *text, AgError *error);
/* The text of a parameter that moves, or the file of a texture; otherwise NULL. */
const char *ag_look_get(const AgLook *look, int index, const char *key);

int ag_look_count(const AgLook *look);
/* These two last until effects are next added or replaced. You may change an effect's `enabled`,
 * and any value that does not move. An index that is out of range gives NULL. */
AgEffect *ag_look_effect(AgLook *look, int index);
AgChain ag_look_chain(const AgLook *look);

/* All that a moving value depends on. */
typedef struct AgMoment {
    double time; /* in seconds */
    int64_t frame;
    double duration; /* where a ramp ends; at 0, the end never comes */
    AgLoudness loudness;
} AgMoment;

/* Brings the moving values to this moment, within their ranges. Call it before drawing each frame.
 * It allocates nothing. */
void ag_look_update(AgLook *look, AgMoment moment);

/* Which parts of a moment the look's values use. */
typedef struct AgLookNeeds {
    bool time, duration, loudness;
} AgLookNeeds;

AgLookNeeds ag_look_needs(const AgLook *look);

AG_API_END

#endif
