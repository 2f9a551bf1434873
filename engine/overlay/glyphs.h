#ifndef AG_OVERLAY_GLYPHS_H
#define AG_OVERLAY_GLYPHS_H

#include <stdbool.h>

/* Printable ASCII from the space on, the box that stands for an unknown character, Latin letters
 * with shapes of their own, and accents. */
enum {
    AG_UNKNOWN_GLYPH = 95,
    AG_FIRST_OWN_LETTER,
    AG_OWN_LETTER_COUNT = 8,
    AG_FIRST_ACCENT = AG_FIRST_OWN_LETTER + AG_OWN_LETTER_COUNT,
    AG_ACCENT_COUNT = 18,
    AG_GLYPH_COUNT = AG_FIRST_ACCENT + AG_ACCENT_COUNT,
};

/* The grid that glyphs are drawn on, with y upwards from the foot of a descender. */
enum { AG_GRID_WIDTH = 6, AG_GRID_BASELINE = 3, AG_GRID_X_HEIGHT = 10, AG_GRID_CAPITAL = 13 };

/* The path of the pen's centre. A point is two hexadecimal digits, x then y. After a space the pen
 * draws to it, after `~` it bends towards it on the way to the next, and after `|` it jumps there.
 * A jump that draws nothing leaves a dot. */
const char *ag_glyph_path(int glyph);
extern const char *const ag_ascii_paths[AG_FIRST_OWN_LETTER];

/* The glyphs that make up one character. */
typedef struct AgLetter {
    int glyph;
    int accent;  /* 0 for none */
    bool raised; /* the accent stands over a tall letter */
} AgLetter;

/* The character that UTF-8 text begins with, and any combining accent after it. */
AgLetter ag_letter_at(const char *text);
bool ag_is_combining(const char *text);

#endif
