#ifndef TOOLS_GALLERY_PAGE_H
#define TOOLS_GALLERY_PAGE_H

#include <stdbool.h>
#include <stdio.h>

enum { MAX_SETTINGS = 4 };

/* How an effect is shown. One that has no entry is shown with its defaults, on the scene. The scene
 * is for effects that need depth, ids, motion, jagged edges or light above white. */
typedef struct Example {
    const char *effect;
    struct {
        const char *key, *text;
    } settings[MAX_SETTINGS];
    enum { BEFORE_TONEMAP, AFTER_TONEMAP, ALONE, ON_PHOTO } place;
    bool aliased;
    int zoom; /* for what works on single pixels: each is shown this many times as wide */
    const char *note;
    bool flies; /* the camera moves forward */
} Example;

Example example_of(const char *effect);
void write_page(FILE *file);

#endif
