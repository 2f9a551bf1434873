#define _GNU_SOURCE /* memmem */
#include "image/foreign.h"

#include "base/numbers.h"

#include <ctype.h>
#include <string.h>

#define SIGNATURE(bytes) (bytes), sizeof(bytes) - 1

/* ffmpeg reads those marked `footage` rightly, so ag_footage_open still takes them. */
static const struct {
    const char *kind, *signature;
    size_t size;
    bool footage;
} kinds[] = {
    {"a JPEG XL image", SIGNATURE("\xff\x0a")},
    {"a JPEG XL image", SIGNATURE("\0\0\0\x0cJXL ")},
    {"a JPEG XR image", SIGNATURE("II\xbc")},
    {"a Photoshop document", SIGNATURE("8BPS")},
    {"a GIMP document", SIGNATURE("gimp xcf")},
    {"a Blender scene", SIGNATURE("BLENDER")},
    {"a PDF document", SIGNATURE("%PDF")},
    {"a PostScript document", SIGNATURE("%!PS")},
    {"a PostScript document", SIGNATURE("\xc5\xd0\xd3\xc6")},
    {"a DjVu document", SIGNATURE("AT&TFORM")},
    {"a ZIP archive", SIGNATURE("PK\3\4")},
    {"a gzip archive", SIGNATURE("\x1f\x8b")},
    {"a KTX texture", SIGNATURE("\xabKTX")},
    {"a DDS texture", SIGNATURE("DDS ")},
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

AgStatus ag_refuse_foreign_file(AgDecoding *decoding) {
    const uint8_t *head = decoding->head;
    for (int i = 0; i < AG_COUNT(kinds); i++)
        if (memcmp(head, kinds[i].signature, kinds[i].size) == 0)
            return refuse(decoding, kinds[i].kind, kinds[i].footage);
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
    /* ffmpeg would draw the characters, or follow the file as a playlist. */
    decoding->traits.foreign = false;
    return AG_FAIL(decoding->error, AG_ERROR_UNSUPPORTED,
                   "'%s' is text, not a picture; a shader's name must end in .fs, .isf, .frag, "
                   ".glsl or .json",
                   decoding->path);
}
