/* Latin letters beyond ASCII. Most are a plain letter with an accent drawn over it. */
#include "overlay/glyphs.h"

#include "base/numbers.h"

#include <string.h>

typedef struct Accent {
    int combining; /* the code point that adds it to the letter before, as macOS spells names */
    const char *path;
    const char *letters; /* each is two bytes of UTF-8 */
    const char *plain;   /* the same letters without it */
    bool fixed;          /* it does not rise over a tall letter */
} Accent;

static const Accent accents[] = {
    {0x300, "|2e 4c", "ÀÈÌÒÙàèìòù", "AEIOUaeiou"},
    {0x301, "|4e 2c", "ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź", "AEIOUYaeiouyCcLlNnRrSsZz"},
    {0x302, "|1c 3e 5c", "ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ", "AEIOUaeiouCcGgHhJjSsWwYy"},
    {0x303, "|0c~1e 2e~3e 3d~3c 4c~5c 6e", "ÃÑÕãñõĨĩŨũ", "ANOanoIiUu"},
    {0x304, "|1d 5d", "ĀāĒēĪīŌōŪū", "AaEeIiOoUu"},
    {0x306, "|1e~1c 3c~5c 5e", "ĂăĔĕĞğĬĭŎŏŬŭ", "AaEeGgIiOoUu"},
    {0x307, "|3d", "ĊċĖėĠġİŻż", "CcEeGgIZz"},
    {0x308, "|1d|5d", "ÄËÏÖÜäëïöüÿŸ", "AEIOUaeiouyY"},
    {0x30a, "|3c~1c 1d~1f 3f~5f 5d~5c 3c", "ÅåŮů", "AaUu"},
    {0x30b, "|3e 1c|6e 4c", "ŐőŰű", "OoUu"},
    {0x30c, "|1e 3c 5e", "ČčĎďĚěĽľŇňŘřŠšŤťŽž", "CcDdEeLlNnRrSsTtZz"},
    {0x326, "|41 20", "ȘșȚț", "SsTt", .fixed = true},
    {0x327, "|33 32~51 40 20", "ÇçĢģĶķĻļŅņŖŗŞşŢţ", "CcGgKkLlNnRrSsTt", .fixed = true},
    {0x328, "|53~31 40 60", "ĄąĘęĮįŲų", "AaEeIiUu", .fixed = true},
    {0x335, "|0c 6c", "đðħ", "ddh", .fixed = true},
    {0x336, "|08 38", "ĐÐ", "DD", .fixed = true},
    {0x337, "|06 4a", "Łł", "Ll", .fixed = true},
    {0x338, "|02 6c", "Øø", "Oo", .fixed = true},
};
_Static_assert(AG_COUNT(accents) == AG_ACCENT_COUNT, "each accent has a cell in the atlas");

/* Each is two bytes of UTF-8, and the dotless i comes first. */
static const char own_letters[] = "ıßÆæŒœÞþ";
static const char *const own_paths[AG_OWN_LETTER_COUNT] = {
    "|1a 3a 33|03 63",
    "|03 0b~0d 3d~5d 5b~59 39~69 66~63 33",
    "|03 2d 6d|3d 33 63|38 68|16 36",
    "|0a 2a~3a 38 35~33 53 63|37 17~07 05~03 13~33 35|37 67~6a 5a~3a 38",
    "|6d 2d~0d 09 07~03 23 63|3d 33|38 68",
    "|23~03 06 07~0a 2a~3a 38 35~33 23|37 67~6a 5a~3a 38|35~33 53 63",
    "|0d 03|0b 3b~6b 68~65 35 05",
    "|0d 00|08~1a 3a~6a 67 66~63 33~13 05",
};

const char *ag_glyph_path(int glyph) {
    if (glyph >= AG_FIRST_ACCENT)
        return accents[glyph - AG_FIRST_ACCENT].path;
    return glyph >= AG_FIRST_OWN_LETTER ? own_paths[glyph - AG_FIRST_OWN_LETTER]
                                        : ag_ascii_paths[glyph];
}

/* The code point of a character of two bytes; 0 for any other. */
static int two_byte_code(const char *text) {
    bool is_one = (text[0] & 0xe0) == 0xc0 && (text[1] & 0xc0) == 0x80;
    return is_one ? (text[0] & 0x1f) << 6 | (text[1] & 0x3f) : 0;
}

bool ag_is_combining(const char *text) {
    return two_byte_code(text) >= 0x300 && two_byte_code(text) < 0x370;
}

static int find_letter(const char *letters, const char *text) {
    for (const char *letter = letters; *letter; letter += 2)
        if (strncmp(letter, text, 2) == 0)
            return (int)(letter - letters) / 2;
    return -1;
}

static AgLetter with_accent(char plain, int accent) {
    bool is_above = !accents[accent].fixed;
    bool is_tall = plain < 'a' || strchr("bdfhklt", plain);
    return (AgLetter){plain == 'i' && is_above ? AG_FIRST_OWN_LETTER : plain - ' ',
                      AG_FIRST_ACCENT + accent, is_above && is_tall};
}

AgLetter ag_letter_at(const char *text) {
    if (*text > ' ' && *text <= '~') {
        for (int i = 0; ag_is_combining(text + 1) && i < AG_ACCENT_COUNT; i++)
            if (two_byte_code(text + 1) == accents[i].combining)
                return with_accent(*text, i);
        return (AgLetter){*text - ' '};
    }
    for (int i = 0; i < AG_ACCENT_COUNT; i++) {
        int place = find_letter(accents[i].letters, text);
        if (place >= 0)
            return with_accent(accents[i].plain[place], i);
    }
    int own = find_letter(own_letters, text);
    return (AgLetter){own >= 0 ? AG_FIRST_OWN_LETTER + own : AG_UNKNOWN_GLYPH};
}
