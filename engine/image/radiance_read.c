/* stb_image decodes the pixels, but knows only the commonest header. So the header is read here,
 * and stb_image is given a plain one. */
#include "image/primaries.h"
#include "image/stb.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* stb_image counts a picture's bytes in an int. */
enum { LINE_SIZE = 4096, MAX_PIXELS = INT32_MAX / 16 };

/* Reads `count` numbers after `key`. False if the line is of another key. */
static bool read_numbers(const char *line, const char *key, double *numbers, int count) {
    if (strncmp(line, key, strlen(key)) != 0)
        return false;
    line += strlen(key);
    for (int i = 0; i < count; i++) {
        line += strspn(line, " \t");
        if (!ag_parse_number(&line, &numbers[i]))
            return false;
    }
    return true;
}

/* EXPOSURE is left applied, as the picture was meant to be seen. */
static AgStatus read_header(AgDecoding *decoding) {
    double *xy = decoding->color.chromaticities, numbers[8];
    bool xyz = false;
    decoding->pixel_aspect = 1;
    for (char line[LINE_SIZE]; fgets(line, sizeof line, decoding->file);) {
        if (line[strspn(line, "\r")] == '\n') {
            if (xyz)
                memcpy(xy, ag_xyz_chromaticities, sizeof ag_xyz_chromaticities);
            return AG_OK;
        }
        xyz |= strncmp(line, "FORMAT=32-bit_rle_xyze", 22) == 0;
        if (read_numbers(line, "PIXASPECT=", numbers, 1) && numbers[0] > 0)
            decoding->pixel_aspect /= numbers[0];
        /* White comes last here. Some programs write a line of zeros. */
        if (read_numbers(line, "PRIMARIES=", numbers, 8) && numbers[7] > 0)
            for (int i = 0; i < 8; i++)
                xy[(i + 2) % 8] = numbers[i];
    }
    return AG_CUT_SHORT(decoding);
}

/* A line such as "-Y 480 +X 640" gives the direction and count of rows, and then of columns. */
static AgStatus read_size(AgDecoding *decoding, double *width, double *height) {
    static const char *const axes[8][2] = {{"-Y", "+X"}, {"-Y", "-X"}, {"+Y", "-X"}, {"+Y", "+X"},
                                           {"+X", "-Y"}, {"-X", "-Y"}, {"-X", "+Y"}, {"+X", "+Y"}};
    char line[LINE_SIZE];
    if (!fgets(line, sizeof line, decoding->file) || !strchr(line, '\n'))
        return AG_CUT_SHORT(decoding);
    for (int i = 0; i < 8; i++) {
        const char *second = strstr(line, axes[i][1]);
        if (second && read_numbers(line, axes[i][0], height, 1) &&
            read_numbers(second, axes[i][1], width, 1)) {
            decoding->orientation = i + 1;
            decoding->pixel_aspect = pow(decoding->pixel_aspect, i < 4 ? 1 : -1);
            return AG_OK;
        }
    }
    return AG_DAMAGED(decoding, "it does not give its size");
}

static AgStatus decode_radiance(AgDecoding *decoding) {
    double across = 0, down = 0;
    AG_TRY(read_header(decoding));
    AG_TRY(read_size(decoding, &across, &down));
    int64_t width = llround(across), height = llround(down);
    AG_TRY(ag_check_source_size(decoding->path, width, height, decoding->error));
    if (width * height > MAX_PIXELS)
        return AG_FAIL(decoding->error, AG_ERROR_LIMIT,
                       "'%s' is past the limit of %d megapixels for a Radiance picture",
                       decoding->path, MAX_PIXELS / 1000000);
    bool has_runs = ungetc(getc(decoding->file), decoding->file) == 2;
    char header[128];
    snprintf(header, sizeof header,
             "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %" PRId64 " +X %" PRId64 "\n", height,
             width);
    decoding->premultiplied = true;
    /* At best, a run of 127 pixels takes eight bytes. */
    AgStatus status = decoding->size < width * height / 16
                          ? AG_CUT_SHORT(decoding)
                          : ag_decode_with_stb(decoding, header, strlen(header), AG_FORMAT_RGBA32F);
    if (status == AG_ERROR_MALFORMED && !has_runs)
        ag_append_error(decoding->error, ", or has the runs of before 1991, which are not read");
    return status;
}

static bool is_radiance(const uint8_t head[AG_HEAD_SIZE]) {
    return memcmp(head, "#?RADIANCE", 10) == 0 || memcmp(head, "#?RGBE", 6) == 0;
}

const AgDecoder ag_radiance_decoder = {"Radiance", is_radiance, decode_radiance};
