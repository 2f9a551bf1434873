#define _GNU_SOURCE /* memmem */
#include "image/foreign.h"

#include "base/numbers.h"
#include "system/input.h"

#include <ctype.h>
#include <string.h>

#define SIGNATURE(bytes) (bytes), sizeof(bytes) - 1

/* ffmpeg reads those marked `footage` correctly, so ag_footage_open still takes them. */
static const struct {
    const char *kind, *signature;
    size_t size;
    bool footage;
} kinds[] = {
    {"a JPEG XL image", SIGNATURE("\xff\x0a")},
    {"a JPEG XL image", SIGNATURE("\0\0\0\x0cJXL ")},
    {"a JPEG XR image", SIGNATURE("II\xbc")},
    {"a GIMP document", SIGNATURE("gimp xcf")},
    {"a Blender scene", SIGNATURE("BLENDER")},
    {"a PDF document", SIGNATURE("%PDF")},
    {"a PostScript document", SIGNATURE("%!PS")},
    {"a PostScript document", SIGNATURE("\xc5\xd0\xd3\xc6")},
    {"a DjVu document", SIGNATURE("AT&TFORM")},
    {"a ZIP archive", SIGNATURE("PK\3\4")},
    {"a gzip archive", SIGNATURE("\x1f\x8b")},
    {"a KTX texture", SIGNATURE("\xabKTX")},
    {"a macOS icon", SIGNATURE("icns")},
    {"a Cineon image", SIGNATURE("\x80\x2a\x5f\xd7")},
    {"a FITS image", SIGNATURE("SIMPLE  =")},
    {"a camera's raw file", SIGNATURE("FUJIFILM")},
    {"a camera's raw file", SIGNATURE("IIRO")},
    {"a camera's raw file", SIGNATURE("IIU\0")},
    {"a camera's raw file", SIGNATURE("\0\0\0\x18"
                                      "ftypcrx ")},
    {"a Git LFS pointer to a file that was never fetched", SIGNATURE("version https://git-lfs")},
    {"a JPEG 2000 image", SIGNATURE("\0\0\0\x0cjP  "), true},
    {"a JPEG 2000 image", SIGNATURE("\xff\x4f\xff\x51"), true},
    {"a DPX image", SIGNATURE("SDPX"), true},
    {"a DPX image", SIGNATURE("XPDS"), true},
    {"a QOI image", SIGNATURE("qoif"), true},
    {"an SGI image", SIGNATURE("\x01\xda"), true},
    {"a Sun raster image", SIGNATURE("\x59\xa6\x6a\x95"), true},
    {"an XPM image", SIGNATURE("/* XPM */"), true},
    {"a Y4M video", SIGNATURE("YUV4MPEG2"), true},
};

/* These kinds get here only in a build without their library. */
static const struct {
    const char *kind, *signature;
    size_t size, place;
} left_out[] = {
    {"a PNG", SIGNATURE("\x89PNG")},      {"a JPEG", SIGNATURE("\xff\xd8\xff")},
    {"a TIFF", SIGNATURE("II*\0")},       {"a TIFF", SIGNATURE("MM\0*")},
    {"a TIFF", SIGNATURE("II+\0")},       {"a TIFF", SIGNATURE("MM\0+")},
    {"a WebP", SIGNATURE("WEBP"), 8},     {"a GIF", SIGNATURE("GIF8")},
    {"an AVIF", SIGNATURE("ftypavi"), 4}, {"a HEIF", SIGNATURE("ftyphei"), 4},
    {"a HEIF", SIGNATURE("ftypmif"), 4},  {"an EXR", SIGNATURE("\x76\x2f\x31\x01")},
};

static bool is_text(const AgDecoding *decoding) {
    for (int i = 0; i < AG_HEAD_SIZE && i < decoding->size; i++)
        if (decoding->head[i] < ' ' && !isspace(decoding->head[i]))
            return false;
    return true;
}

static AgStatus refuse(AgDecoding *decoding, const char *kind, bool footage) {
    decoding->traits.foreign = footage;
    if (!footage)
        return AG_NOT_READ(decoding, kind);
    return AG_FAIL(decoding->error, AG_ERROR_UNSUPPORTED,
                   "'%s' is %s, which is read only as footage, through ffmpeg", decoding->path,
                   kind);
}

/* Extra channels are refused: one may be a selection, or alpha with the colours already blended
 * over white. */
static AgStatus refuse_psd(AgDecoding *decoding) {
    enum { CHANNELS = 13, BITS = 23, MODE = 25, GREY = 1, RGB = 3 };
    const uint8_t *head = decoding->head;
    bool plain = (head[MODE] == GREY || head[MODE] == RGB) && head[CHANNELS] == head[MODE] &&
                 (head[BITS] == 8 || head[BITS] == 16);
    return refuse(decoding,
                  plain ? "a Photoshop document"
                        : "a Photoshop document other than opaque RGB or grey of 8 or 16 bits",
                  plain);
}

static AgStatus refuse_dds(AgDecoding *decoding) {
    enum { COMPRESSION = 84 };
    char code[4] = {0};
    bool plain = ag_read_at(decoding->file, COMPRESSION, code, sizeof code) &&
                 (!code[0] || memcmp(code, "DXT", 3) == 0);
    return refuse(decoding,
                  plain ? "a DDS texture" : "a DDS texture with a compression other than DXT",
                  plain);
}

AgStatus ag_refuse_foreign_file(AgDecoding *decoding) {
    const uint8_t *head = decoding->head;
    for (int i = 0; i < AG_COUNT(left_out); i++)
        if (memcmp(head + left_out[i].place, left_out[i].signature, left_out[i].size) == 0) {
            decoding->traits.foreign = false;
            return AG_FAIL(decoding->error, AG_ERROR_UNSUPPORTED,
                           "'%s' is %s file, which this build of Afterglow does not read",
                           decoding->path, left_out[i].kind);
        }
    if (memcmp(head, "8BPS", 4) == 0)
        return refuse_psd(decoding);
    if (memcmp(head, "DDS ", 4) == 0)
        return refuse_dds(decoding);
    for (int i = 0; i < AG_COUNT(kinds); i++)
        if (memcmp(head, kinds[i].signature, kinds[i].size) == 0)
            return refuse(decoding, kinds[i].kind, kinds[i].footage);
    /* A video whose first box has 256 bytes begins as an icon does, but has no zero next. */
    if (memcmp(head, "\0\0\1\0", 4) == 0 && head[4] && !head[5])
        return refuse(decoding, "a Windows icon", false);
    if (head[0] == 'P' && head[1] >= '1' && head[1] <= '7' && isspace(head[2]))
        return refuse(decoding, "a Netpbm image", true);
    if (!is_text(decoding))
        return AG_FAIL(decoding->error, AG_ERROR_UNSUPPORTED,
                       "'%s' is not a PNG, JPEG, TIFF, EXR or other image that Afterglow reads",
                       decoding->path);
    char start[1024];
    size_t size = fread(start, 1, sizeof start, decoding->file);
    if (memmem(start, size, "<svg", 4))
        return refuse(decoding, "an SVG drawing", false);
    if (memcmp(head, "#define", 7) == 0 && memmem(start, size, "_bits[]", 7))
        return refuse(decoding, "an X bitmap", true);
    /* ffmpeg would draw the characters, or follow the file as a playlist. */
    decoding->traits.foreign = false;
    return AG_FAIL(decoding->error, AG_ERROR_UNSUPPORTED,
                   "'%s' is text, not a picture; a shader's name must end in .fs, .isf, .frag, "
                   ".glsl or .json",
                   decoding->path);
}
