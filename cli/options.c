#define _XOPEN_SOURCE 700 /* strptime */
#include "options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LAST_FRAME = 1000000000, LONGEST_SECONDS = 1000000 };

/* These read from `*text` on, and move it past what they read. */

static bool read_whole(const char **text, int64_t least, int64_t most, int64_t *number) {
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    *number = strtoll(*text, &end, 10);
    *text = end;
    return *number >= least && *number <= most;
}

static bool read_number(const char **text, double *number) {
    if (!isdigit((unsigned char)**text) && **text != '.')
        return false;
    char *end;
    *number = strtod(*text, &end);
    bool read = end != *text;
    *text = end;
    return read;
}

static bool read_mark(const char **text, char mark) {
    bool found = **text == mark;
    *text += found;
    return found;
}

static bool parse_int(const char *text, int least, int most, int *number) {
    int64_t wide;
    bool valid = read_whole(&text, least, most, &wide) && !*text;
    *number = valid ? (int)wide : 0;
    return valid;
}

static bool parse_number(const char *text, double least, double most, double *number) {
    return read_number(&text, number) && !*text && *number >= least && *number <= most;
}

static bool parse_seconds(const char *text, double *seconds) {
    if (!read_number(&text, seconds))
        return false;
    if (strcmp(text, "ms") == 0)
        *seconds /= 1000;
    else if (*text && strcmp(text, "s") != 0)
        return false;
    return *seconds <= LONGEST_SECONDS;
}

#define SETTER(name)                                                  \
    static const char *name(__attribute__((unused)) Request *request, \
                            __attribute__((unused)) Output *output,   \
                            __attribute__((unused)) const char *text)

/* It is read once the dpi is known. */
SETTER(set_size) {
    output->size = text;
    return NULL;
}

static bool read_pixels(const char **text, char mark, int least, int *pixels) {
    int64_t number = 0;
    bool valid =
        (!mark || read_mark(text, mark)) && read_whole(text, least, AG_MAX_IMAGE_SIDE, &number);
    *pixels = valid ? (int)number : 0;
    return valid;
}

SETTER(set_crop) {
    Crop *crop = &output->crop;
    *crop = (Crop){text, .placed = strchr(text, '+')};
    AgRect *rect = &crop->rect;
    double width, height;
    bool valid;
    if (strchr(text, ':')) {
        valid = read_number(&text, &width) && read_mark(&text, ':') &&
                read_number(&text, &height) && width > height / 1e4 && height > width / 1e4;
        crop->shape = valid ? width / height : 0;
    } else {
        valid = read_pixels(&text, 0, 1, &rect->width) &&
                read_pixels(&text, 'x', 1, &rect->height) &&
                (!crop->placed ||
                 (read_pixels(&text, '+', 0, &rect->x) && read_pixels(&text, '+', 0, &rect->y)));
    }
    return valid && !*text ? NULL : "a shape such as 4:5, or pixels such as 800x600+40+0";
}

SETTER(set_dpi) {
    double dpi;
    if (!parse_number(text, 1, 65535, &dpi))
        return "a number from 1 to 65535";
    output->job.dpi = (float)dpi;
    return NULL;
}

SETTER(set_bits) {
    int *bits = &output->job.bits;
    return parse_int(text, 8, 16, bits) && *bits % 8 == 0 ? NULL : "8 or 16";
}

SETTER(set_quality) {
    return parse_int(text, 1, 100, &output->job.quality) ? NULL : "a whole number from 1 to 100";
}

SETTER(set_supersample) {
    bool valid = parse_int(text, 1, AG_MAX_SUPERSAMPLE, &output->job.supersample);
    return valid ? NULL : "a whole number from 1 to 8";
}

/* It is read as any effect's colour is. */
SETTER(set_background) {
    output->background = text;
    return NULL;
}

SETTER(set_tile) {
    bool valid = parse_int(text, 1, AG_MAX_IMAGE_SIDE, &output->job.tile);
    return valid ? NULL : "a number of pixels, such as 1024";
}

SETTER(set_dump) {
    output->dump = true;
    return NULL;
}

SETTER(set_strip) {
    output->job.strip = true;
    return NULL;
}

SETTER(set_frames) {
    output->span = SPAN_FRAMES;
    output->end = AG_UNTIL_THE_END;
    bool valid = read_whole(&text, 0, LAST_FRAME, &output->first);
    if (valid && !read_mark(&text, ':')) {
        output->end = output->first;
        output->first = 0;
    } else if (valid && *text) {
        valid = read_whole(&text, 0, LAST_FRAME, &output->end);
    }
    valid = valid && !*text && output->first < output->end;
    return valid ? NULL : "A:B with A below B, such as 0:300";
}

SETTER(set_time) {
    output->span = SPAN_TIME;
    return parse_seconds(text, &output->time) ? NULL : "seconds, from 0 to 1000000";
}

SETTER(set_duration) {
    bool valid = parse_seconds(text, &request->duration) && request->duration > 0;
    return valid ? NULL : "seconds, above 0 and up to 1000000, such as 10s";
}

SETTER(set_fps) {
    double frames = 0, seconds = 1;
    bool valid = read_number(&text, &frames) &&
                 (!read_mark(&text, '/') || read_number(&text, &seconds)) && !*text && seconds > 0;
    request->fps = valid ? frames / seconds : 0;
    valid = request->fps >= 0.01 && request->fps <= 1000;
    return valid ? NULL : "a rate from 0.01 to 1000, such as 60 or 30000/1001";
}

SETTER(set_fit) {
    request->fit = strcmp(text, "cover") == 0 ? AG_FIT_COVER : AG_FIT_CONTAIN;
    return request->fit == AG_FIT_COVER || strcmp(text, "contain") == 0 ? NULL : "contain or cover";
}

SETTER(set_seed) {
    int64_t seed;
    if (!read_whole(&text, 0, UINT32_MAX, &seed) || *text)
        return "a whole number from 0 to 4294967295";
    request->seed = (uint32_t)seed;
    return NULL;
}

SETTER(set_sound) {
    request->sound = text;
    return NULL;
}

SETTER(set_listen) {
    request->listen = text;
    return NULL;
}

SETTER(set_date) {
    request->dated = true;
    if (strcmp(text, "now") == 0) {
        request->date = time(NULL);
        return NULL;
    }
    struct tm local = {.tm_isdst = -1};
    const char *end = strptime(text, "%Y-%m-%d", &local);
    if (end && *end)
        end = strptime(end, "T%H:%M:%S", &local);
    int day = local.tm_mday;
    request->date = mktime(&local);
    bool valid = end && !*end && local.tm_mday == day;
    return valid ? NULL : "now, or a local time such as 2030-06-21T18:30:00";
}

SETTER(set_no_fuse) {
    request->no_fuse = true;
    return NULL;
}

SETTER(set_timings) {
    request->timings = true;
    return NULL;
}

SETTER(set_check) {
    request->check = true;
    return NULL;
}

SETTER(set_gles) {
    request->renderer.gles = true;
    return NULL;
}

SETTER(set_device) {
    request->renderer.choose_device = true;
    bool valid = parse_int(text, 0, INT32_MAX, &request->renderer.device);
    return valid ? NULL : "a number from 'afterglow info'";
}

enum { R = 1 << RENDER, V = 1 << VIEW, I = 1 << INFO };

/* clang-format off */
const Option options[] = {
    {"--size", "WxH", "pixels, 8x10in, 21x29.7cm; the longer side; or 50%", R | V, true, set_size},
    {"--crop", "PART", "of the source: a shape such as 4:5, or WxH+X+Y", R | V, true, set_crop},
    {"--frames", "A:B", "frames A to B-1, counted from 0", R | V, true, set_frames},
    {"--time", "S", "one frame, at S seconds", R | V, true, set_time},
    {"--background", "COLOR", "a colour under the picture, such as #ffffff", R | V, true,
     set_background},
    {"--dpi", "N", "for physical sizes (300), and stored in the file", R, true, set_dpi},
    {"--bits", "8|16", "the bit depth (the source's, or 8)", R, true, set_bits},
    {"--quality", "N", "of a JPEG, WebP, AVIF or video, from 1 to 100", R, true, set_quality},
    {"--supersample", "N", "draw N by N pixels for each one, and average them", R, true,
     set_supersample},
    {"--tile", "N", "the largest tile's side (chosen automatically)", R, true, set_tile},
    {"--strip", NULL, "write none of the source's metadata", R, true, set_strip},
    {"--dump", NULL, "also write each pass and layer, beside the output", R, true, set_dump},

    {"--fps", "N", "frames a second: frame k is at k/N seconds", R | V, false, set_fps},
    {"--duration", "S", "the length, and so where ramps end", R | V, false, set_duration},
    {"--fit", "contain|cover", "how the source meets another shape (contain)", R | V, false,
     set_fit},
    {"--seed", "N", "for grain and other randomness (0)", R | V, false, set_seed},
    {"--sound", "FILE", "what effects hear, and a video's soundtrack", R | V, false, set_sound},
    {"--listen", "INPUT", "hear a live input in view: default, or its name", V, false, set_listen},
    {"--date", "WHEN", "what shaders see: now, or 2030-06-21T18:30:00", R | V, false, set_date},
    {"--no-fuse", NULL, "one pass per effect, for comparison", R | V, false, set_no_fuse},
    {"--timings", NULL, "show each pass, its size and its time", R | V, false, set_timings},
    {"--check", NULL, "name the first pass that makes a NaN or an infinity", R | V, false,
     set_check},
    {"--gles", NULL, "use OpenGL ES", R | V | I, false, set_gles},
    {"--device", "N", "the device, by its number in afterglow info", R | I, false, set_device},
    {0},
};
/* clang-format on */
