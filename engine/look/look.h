#ifndef AG_LOOK_LOOK_H
#define AG_LOOK_LOOK_H

#include "base/path.h"
#include "look/animation.h"

/* What a parameter's value alone does not tell: its file, or how it moves. */
typedef struct AgSetting {
    char *key, *text;
    AgId texture;          /* that the file gave */
    AgAnimation animation; /* its type is AG_TYPE_NONE for a file */
    bool implied;          /* a transition's own ramp, which applies only if there is a duration */
} AgSetting;

/* The same for an effect. */
typedef struct AgEntry {
    char *file; /* NULL for a type that has a name */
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
    int leaving;         /* effects that are about to be replaced, and so count toward no limit */
    AgLookFile *reading; /* NULL for text that is from no file */
    double duration;     /* of the last moment */
};

/* Appends the text's effects, or none. `file` may be NULL. */
AgStatus ag_look_read(AgLook *look, const char *text, AgLookFile *file, AgError *error);
/* Puts where a line is in front of the error's message. */
AgStatus ag_look_blame(const AgLookFile *file, int line, AgStatus status, AgError *error);
/* Drops the effects from `count` on. */
void ag_look_truncate(AgLook *look, int count);
/* Moves the effects from `fresh` on into the place of the `count` that begin at `first`. */
void ag_look_replace(AgLook *look, int first, int count, int fresh);
void ag_look_forget_named(AgLookFile *file);
/* NULL if there is none. */
AgSetting *ag_find_setting(const AgEntry *entry, const char *key);

/* Gives the path by which the text will name a file. */
typedef AgStatus (*AgRenameFn)(const void *context, const char *path, bool must_exist,
                               char renamed[AG_PATH_SIZE], AgError *error);
AgStatus ag_look_write(const AgLook *look, AgRenameFn rename, const void *context, char **text,
                       AgError *error);

#endif
