/* The glyphs, drawn at one size with their stems on whole pixels. */
#ifndef AG_OVERLAY_FONT_H
#define AG_OVERLAY_FONT_H

#include <afterglow/texture.h>

typedef struct AgFont {
    int size;          /* the height of capitals */
    int width, height; /* of a character's cell */
    AgTexture atlas;   /* coverage, in red */
} AgFont;

/* Sets the sizes at once. The atlas is stale until ag_font_draw, which does nothing if it is not.
 */
void ag_font_resize(AgFont *font, int size);
AgStatus ag_font_draw(AgFont *font, AgError *error);
/* How much taller a capital is than a small letter. */
int ag_font_rise(const AgFont *font);
/* A glyph's place in the atlas. */
AgRect ag_font_cell(const AgFont *font, int glyph);

#endif
