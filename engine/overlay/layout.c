/* Sets text in lines and columns, and puts panels round it. */
#include "base/numbers.h"
#include "overlay/glyphs.h"
#include "overlay/overlay.h"

#include <string.h>

enum { MAX_COLUMNS = 8, COLUMN_GAP = 2, TAB_WIDTH = 4, NO_LIMIT = 1 << 16 };

static const AgColor table_color = {0.72f, 0.76f, 0.85f, 1};
static const AgColor highlight_color = {1, 0.55f, 0.16f, 1};

/* Lengths here are in characters. */
typedef struct Block {
    const char *text;
    AgColor color;
    int max_width, max_height;
    bool is_table;
    int stops[MAX_COLUMNS];   /* where a table's columns start */
    int width, height, shown; /* as last set */
} Block;

static bool continues_character(const char *text) {
    return (*text & 0xc0) == 0x80 || ag_is_combining(text);
}

/* Up to the first of `ends`. */
static int length_until(const char *text, const char *ends) {
    int length = 0;
    for (; length < NO_LIMIT && !strchr(ends, *text); text++)
        length += !continues_character(text);
    return length;
}

static void find_stops(Block *block) {
    int widths[MAX_COLUMNS] = {0}, column = 0;
    for (const char *cell = block->text; *cell;) {
        const char *end = cell + strcspn(cell, "\t\n");
        /* A line's last cell may run on under the columns after it. */
        if (*end == '\t')
            widths[column] = ag_max(widths[column], length_until(cell, "\t"));
        column = *end == '\t' ? ag_min(column + 1, MAX_COLUMNS - 1) : 0;
        cell = *end ? end + 1 : end;
    }
    for (int i = 1; i < MAX_COLUMNS; i++)
        block->stops[i] = block->stops[i - 1] + widths[i - 1] + COLUMN_GAP;
}

typedef struct Cursor {
    int x, y, column;
} Cursor;

/* Prose breaks before a word that would fit on a line of its own, and otherwise at the edge. */
static bool must_wrap(const Block *block, const char *text, int x) {
    if (block->is_table || x == 0)
        return false;
    int word = text[-1] == ' ' ? length_until(text, " \t\r\n") : 1;
    return x + (word <= block->max_width ? word : 1) > block->max_width;
}

static int next_tab(const Block *block, Cursor *at) {
    if (!block->is_table)
        return at->x + TAB_WIDTH - at->x % TAB_WIDTH;
    at->column = ag_min(at->column + 1, MAX_COLUMNS - 1);
    return ag_max(at->x + 1, block->stops[at->column]);
}

static void draw_letter(AgOverlay *overlay, int x, int y, AgColor color, AgLetter letter) {
    ag_overlay_glyph(overlay, x, y, color, letter.glyph);
    if (letter.accent)
        ag_overlay_glyph(overlay, x, y - (letter.raised ? ag_font_rise(&overlay->font) : 0), color,
                         letter.accent);
}

/* Moves the cursor to where this byte shows, or past it if it does not. */
static bool find_place(const Block *block, const char *text, Cursor *at) {
    if (*text == '\r' || continues_character(text))
        return false;
    if (*text == '\t' || *text == ' ') {
        at->x = ag_min(*text == ' ' ? at->x + 1 : next_tab(block, at), NO_LIMIT);
        return false;
    }
    if (*text == '\n' || must_wrap(block, text, at->x))
        *at = (Cursor){0, at->y + 1, 0};
    return *text != '\n' && at->x < block->max_width && at->y < block->max_height;
}

/* Measures the block and, given an overlay, draws it with its top left corner at (left, top). */
static void set(Block *block, AgOverlay *overlay, int left, int top) {
    Cursor at = {0};
    block->width = block->height = block->shown = 0;
    for (const char *text = block->text; *text && at.y < block->max_height; text++) {
        if (!find_place(block, text, &at))
            continue;
        AgColor color = block->is_table && at.column == 0 ? highlight_color : block->color;
        if (overlay)
            draw_letter(overlay, left + at.x * overlay->font.width,
                        top + at.y * overlay->font.height, color, ag_letter_at(text));
        block->shown++;
        block->width = ag_max(block->width, ++at.x);
        block->height = at.y + 1;
    }
}

AgRect ag_overlay_text(AgOverlay *overlay, int x, int y, AgColor color, const char *text) {
    Block block = {text, color, NO_LIMIT, NO_LIMIT};
    set(&block, x < overlay->width && y < overlay->height ? overlay : NULL, x, y);
    return (AgRect){x, y, block.width * overlay->font.width, block.height * overlay->font.height};
}

static int pad_x(const AgFont *font) {
    return font->size;
}

static int pad_y(const AgFont *font) {
    return font->size * 2 / 3;
}

static AgPanelSize fit_block(void *content, const AgFont *font, int width, int height) {
    Block *block = content;
    block->max_width = (width - 2 * pad_x(font)) / font->width;
    block->max_height = (height - 2 * pad_y(font)) / font->height;
    set(block, NULL, 0, 0);
    return (AgPanelSize){block->width * font->width + 2 * pad_x(font),
                         block->height * font->height + 2 * pad_y(font), block->shown};
}

static AgRect add_panel(AgOverlay *overlay, AgCorner corner, Block block) {
    const AgFont *font = &overlay->font;
    AgRect rect = ag_overlay_place(overlay, corner, fit_block, &block);
    if (rect.width)
        set(&block, overlay, rect.x + pad_x(font), rect.y + pad_y(font));
    return rect;
}

AgRect ag_overlay_panel(AgOverlay *overlay, AgCorner corner, AgColor color, const char *text) {
    return add_panel(overlay, corner, (Block){.text = text, .color = color});
}

AgRect ag_overlay_table(AgOverlay *overlay, AgCorner corner, const char *text) {
    Block block = {.text = text, .color = table_color, .is_table = true};
    find_stops(&block);
    return add_panel(overlay, corner, block);
}
