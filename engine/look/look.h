#ifndef AG_LOOK_LOOK_H
#define AG_LOOK_LOOK_H

#include "base/path.h"
#include "look/animation.h"

/* Extra facts about a parameter that came from a file or is animated. */
typedef struct AgSetting {
    char *key, *text;
    AgId texture;          /* the id of the texture that the file gave */
    AgAnimation animation; /* its type is AG_TYPE_NONE for a file */
    bool implied;          /* a transition's own ramp, which applies only if there is a duration */
} AgSetting;

/* Extra facts about an effect. `entries` runs parallel to `effects`. */
typedef struct AgEntry {
    char *file; /* the shader file that it came from, or NULL */
    int line;
    bool omitted;
    AG_LIST(AgSetting) settings;
} AgEntry;

/* The effects that came from one file. Only look_file.c fills this in. */
typedef struct AgLookFile {
    char path[AG_PATH_SIZE];
    int first, count;
    uint64_t stamp;       /* of the version that was last tried */
    uint64_t empty_stamp; /* of the version that was last checked for being empty */
    AgError failure;
    AG_LIST(char *) named; /* the files that it names, which are watched while it fails */
} AgLookFile;

struct AgLook {
    AgLookLoader loader;
    AG_LIST(AgEffect) effects;
    AG_LIST(AgEntry) entries;
    AG_LIST(AgLookFile) files;
    int leaving;         /* effects about to be replaced, which count toward no limit */
    AgLookFile *reading; /* NULL for text that is from no file */
    double duration;     /* as last given to ag_look_update */
};

/* Appends all of the text's effects, or on failure none. `file` may be NULL. */
AgStatus ag_look_read(AgLook *look, const char *text, AgLookFile *file, AgError *error);
/* Prefixes the error's message with the file and line. Returns `status`. */
AgStatus ag_look_blame(const AgLookFile *file, int line, AgStatus status, AgError *error);
/* Drops the effects from `count` on. */
void ag_look_truncate(AgLook *look, int count);
/* Replaces the `count` effects that begin at `first` with those from index `fresh` to the end. A
 * new effect takes the id of an old one of its type. */
void ag_look_replace(AgLook *look, int first, int count, int fresh);
void ag_look_forget_named(AgLookFile *file);
/* NULL if there is none. */
AgSetting *ag_find_setting(const AgEntry *entry, const char *key);

/* Converts a file's path into the one that is written in the text, such as a relative one. */
typedef AgStatus (*AgRenameFn)(const void *context, const char *path, bool must_exist,
                               char renamed[AG_PATH_SIZE], AgError *error);
AgStatus ag_look_write(const AgLook *look, AgRenameFn relocate, const void *context, char **text,
                       AgError *error);

#endif
