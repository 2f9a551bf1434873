#include "overlay/font.h"

#include "base/numbers.h"
#include "overlay/glyphs.h"

#include <cglm/cglm.h>

enum { ATLAS_COLUMNS = 16, BEND_STEPS = 8 };

typedef struct Point {
    float x, y;
} Point;

typedef struct Pen {
    AgImage cell;
    float thickness;
    float left, width;                 /* of the grid, in pixels */
    float baseline, x_height, capital; /* the first from the cell's top, the others above it */
} Pen;

void ag_font_resize(AgFont *font, int size) {
    if (size == font->size)
        return;
    font->size = size;
    font->width = (int)lroundf(0.84f * (float)size);
    font->height = (int)lroundf(1.8f * (float)size);
    ag_image_free(&font->atlas.image);
}

AgRect ag_font_cell(const AgFont *font, int glyph) {
    return (AgRect){glyph % ATLAS_COLUMNS * font->width, glyph / ATLAS_COLUMNS * font->height,
                    font->width, font->height};
}

static Pen pen_for(const AgFont *font) {
    float size = (float)font->size, thickness = fmaxf(1, roundf(size / 9));
    float capital = size - thickness;
    float width = roundf(0.72f * (float)font->width) - thickness;
    return (Pen){
        .thickness = thickness,
        .left = floorf(((float)font->width - width - thickness) / 2) + thickness / 2,
        .width = width,
        .baseline = roundf(1.35f * size) - thickness / 2,
        .x_height = roundf(0.72f * capital),
        .capital = capital,
    };
}

int ag_font_rise(const AgFont *font) {
    Pen pen = pen_for(font);
    return (int)(pen.capital - pen.x_height);
}

static int hex_digit(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

/* Every line of the grid falls on whole pixels, which keeps small text crisp. */
static Point place(const Pen *pen, const char *digits) {
    float x = (float)hex_digit(digits[0]), y = (float)hex_digit(digits[1]);
    float rise = y <= AG_GRID_X_HEIGHT
                     ? pen->x_height * glm_percent(AG_GRID_BASELINE, AG_GRID_X_HEIGHT, y)
                     : glm_lerp(pen->x_height, pen->capital,
                                glm_percent(AG_GRID_X_HEIGHT, AG_GRID_CAPITAL, y));
    return (Point){pen->left + roundf(pen->width * x / AG_GRID_WIDTH),
                   pen->baseline - roundf(rise)};
}

static void draw_line(const Pen *pen, Point from, Point to, float thickness) {
    float reach = thickness / 2 + 0.5f, dx = to.x - from.x, dy = to.y - from.y;
    int left = ag_max((int)(fminf(from.x, to.x) - reach), 0);
    int right = ag_min((int)(fmaxf(from.x, to.x) + reach), pen->cell.width - 1);
    int bottom = ag_min((int)(fmaxf(from.y, to.y) + reach), pen->cell.height - 1);
    for (int y = ag_max((int)(fminf(from.y, to.y) - reach), 0); y <= bottom; y++) {
        uint8_t(*row)[4] = ag_image_row(&pen->cell, y);
        for (int x = left; x <= right; x++) {
            float px = (float)x + 0.5f - from.x, py = (float)y + 0.5f - from.y;
            float share = glm_clamp_zo((px * dx + py * dy) / fmaxf(dx * dx + dy * dy, 1e-9f));
            float coverage = glm_clamp_zo(reach - hypotf(px - share * dx, py - share * dy));
            row[x][0] = (uint8_t)ag_max(row[x][0], (int)lroundf(coverage * 255));
        }
    }
}

static Point between(Point a, Point b, float share) {
    return (Point){glm_lerp(a.x, b.x, share), glm_lerp(a.y, b.y, share)};
}

static void draw_bend(const Pen *pen, Point from, Point towards, Point to) {
    Point last = from;
    for (int step = 1; step <= BEND_STEPS; step++) {
        float share = (float)step / BEND_STEPS;
        Point next = between(between(from, towards, share), between(towards, to, share), share);
        draw_line(pen, last, next, pen->thickness);
        last = next;
    }
}

static void draw_glyph(const Pen *pen, const char *path) {
    for (Point at = {0}; *path; path += 3) {
        Point next = place(pen, path + 1);
        if (*path == ' ') {
            draw_line(pen, at, next, pen->thickness);
        } else if (*path == '~') {
            Point towards = next;
            path += 3;
            next = place(pen, path + 1);
            draw_bend(pen, at, towards, next);
        } else if (path[3] == '|' || path[3] == '\0') {
            draw_line(pen, next, next, 1.5f * pen->thickness);
        }
        at = next;
    }
}

AgStatus ag_font_draw(AgFont *font, AgError *error) {
    AgImage *atlas = &font->atlas.image;
    if (atlas->pixels)
        return AG_OK;
    AG_TRY(ag_image_create(atlas, ATLAS_COLUMNS * font->width,
                           ag_ceil_div(AG_GLYPH_COUNT, ATLAS_COLUMNS) * font->height,
                           AG_FORMAT_RGBA8, error));
    Pen pen = pen_for(font);
    for (int glyph = 0; glyph < AG_GLYPH_COUNT; glyph++) {
        pen.cell = ag_image_crop(atlas, ag_font_cell(font, glyph));
        draw_glyph(&pen, ag_glyph_path(glyph));
    }
    ag_texture_changed(&font->atlas);
    return AG_OK;
}
