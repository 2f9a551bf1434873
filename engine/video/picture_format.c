#include "video/picture_format.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "image/cicp.h"
#include "image/load.h"
#include "image/primaries.h"

#include <stdlib.h>
#include <string.h>

static AgStatus refuse(const AgMedia *media, const char *what, const char *key, AgError *error) {
    return AG_FAIL(error, AG_ERROR_UNSUPPORTED, "'%s' uses the %s %s, which is not read",
                   media->path, what, ag_field_text(media->picture, key));
}

static const AgJson *find_pixel_format(const AgMedia *media, const char *name) {
    const AgJson *format;
    for (int i = 0; (format = ag_item(ag_field(media->root, "pixel_formats"), i)); i++)
        if (ag_field_in(format, "name", name))
            break;
    return format;
}

static void name_planes(AgPictureFormat *format, bool jpeg) {
    const AgPlaneFormat *planes = &format->planes;
    char depth[16] = "", *name = format->pixel_format;
    size_t size = sizeof format->pixel_format;
    if (planes->bits > 8)
        snprintf(depth, sizeof depth, "%dle", planes->bits);
    int across = 4 >> planes->shift_x;
    if (planes->order == AG_PLANES_PACKED)
        snprintf(name, size, "%s", planes->bits > 8 ? "rgba64le" : "rgba");
    else if (planes->order == AG_PLANES_GREY)
        snprintf(name, size, "gray%s", depth);
    else if (planes->order == AG_PLANES_GBR)
        snprintf(name, size, "gbr%sp%s", planes->alpha ? "a" : "", depth);
    else
        snprintf(name, size, "yuv%s4%d%dp%s",
                 planes->alpha ? "a"
                 : jpeg        ? "j"
                               : "",
                 across, planes->shift_y ? 0 : across, depth);
}

/* Planar samples come as they are. ffmpeg repacks the others, which changes no value. */
static AgStatus choose_planes(AgPictureFormat *format, const AgMedia *media, AgError *error) {
    const char *name = ag_field_text(media->picture, "pix_fmt");
    const AgJson *stored = find_pixel_format(media, name), *flags = ag_field(stored, "flags");
    const char *codec = ag_field_text(media->picture, "codec_name");
    if (!stored)
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "'%s' holds %s video that this ffmpeg cannot decode, or is damaged",
                       media->path,
                       *codec ? codec : ag_field_text(media->picture, "codec_tag_string"));
    AgPlaneFormat *planes = &format->planes;
    int bits = (int)ag_field_number(ag_item(ag_field(stored, "components"), 0), "bit_depth");
    bool one_plane = ag_field_number(stored, "nb_components") < 3;
    format->transparent = ag_field_in(flags, "alpha", "1") || format->alpha_aside;
    planes->bits = ag_max(8, ag_min(bits, 16));
    planes->alpha = format->transparent;
    planes->shift_x = (int)ag_field_number(stored, "log2_chroma_w");
    planes->shift_y = (int)ag_field_number(stored, "log2_chroma_h");
    if (strncmp(name, "gbr", 3) == 0)
        planes->order = AG_PLANES_GBR;
    else if (ag_field_in(flags, "rgb", "1") || (one_plane && format->transparent) || bits < 8)
        planes->order = AG_PLANES_PACKED;
    else
        planes->order = one_plane ? AG_PLANES_GREY : AG_PLANES_YUV;
    if (planes->order == AG_PLANES_PACKED) {
        planes->alpha = true;
        planes->bits = bits > 8 && strncmp(name, "bayer", 5) != 0 ? 16 : 8;
    }
    name_planes(format, strncmp(name, "yuvj", 4) == 0);
    if (strncmp(name, "xyz", 3) == 0) {
        *planes = (AgPlaneFormat){planes->width, planes->height, AG_PLANES_PACKED, 16};
        snprintf(format->pixel_format, sizeof format->pixel_format, "xyz12le");
    }
    return find_pixel_format(media, format->pixel_format)
               ? AG_OK
               : refuse(media, "pixel format", "pix_fmt", error);
}

/* The place of a name in a list is its number in H.273. It is -1 if the name is not there. */
static int code_point(const char *name, const char *const *names, int count) {
    while (count-- && !(names[count] && ag_name_in(name, names[count])))
        ;
    return count;
}

static AgStatus choose_matrix(AgPictureFormat *format, const AgMedia *media, AgError *error) {
    static const char *const matrices[] = {[1] = "bt709", [4] = "fcc", "bt470bg", "smpte170m",
                                           "smpte240m",   "ycgco",     "bt2020nc"};
    AgPlaneFormat *planes = &format->planes;
    const AgJson *stream = media->picture;
    const char *name = ag_field_text(stream, "color_space");
    /* ffmpeg calls AV1's planes of RGB luma and chroma, unless they are tagged as sRGB too. */
    bool rgb =
        ag_name_in(name, "gbr") && ag_field_in(stream, "codec_name", "av1") && !planes->shift_x;
    /* Some encoders leave RGB's tag on video that they have converted. */
    if (ag_name_in(name, "gbr") && planes->order == AG_PLANES_YUV)
        name = "";
    if (!*name &&
        (format->transfer >= AG_TRANSFER_PQ || ag_field_in(stream, "color_primaries", "bt2020")))
        name = "bt2020nc";
    /* Players take untagged HD video to be BT.709, where ffmpeg would take it to be BT.601. */
    bool hd = planes->width >= 1280 || planes->height > 576 ||
              ag_field_in(stream, "color_primaries", "smpte432");
    if (planes->order != AG_PLANES_YUV || rgb) {
        planes->matrix.kind = AG_MATRIX_NONE;
        return AG_OK;
    }
    if (!*name)
        name = hd ? "bt709" : "smpte170m";
    int code = code_point(name, matrices, AG_COUNT(matrices));
    if (ag_cicp_matrix(&planes->matrix, &(AgDecoding){.path = media->path}, code, 0) != AG_OK)
        return refuse(media, "colour matrix", "color_space", error);
    return AG_OK;
}

static void choose_range_and_siting(AgPictureFormat *format, const AgJson *stream) {
    AgPlaneFormat *planes = &format->planes;
    bool jpeg = strncmp(format->pixel_format, "yuvj", 4) == 0;
    planes->full_range =
        planes->order == AG_PLANES_YUV
            ? jpeg || ag_field_in(stream, "color_range", "pc")
            : planes->order != AG_PLANES_GREY || !ag_field_in(stream, "color_range", "tv");
    const char *site = ag_field_text(stream, "chroma_location");
    if (!*site)
        site = jpeg || planes->shift_y > 1 ? "center" : "left";
    planes->site_x = ag_name_in(site, "center top bottom") ? 0.5f : 0;
    planes->site_y = ag_name_in(site, "top topleft")         ? 0
                     : ag_name_in(site, "bottom bottomleft") ? 1
                                                             : 0.5f;
}

/* For these codecs, what ffprobe says of the stream is a guess that varies with its version. */
static AgStatus choose_fields(AgPictureFormat *format, const AgMedia *media, AgError *error) {
    const AgJson *stream = media->picture;
    bool interlaced = ag_field_in(stream, "field_order", "tt tb bb bt");
    bool top = ag_field_in(stream, "field_order", "tt tb");
    AgMedia frame = {0};
    AgStatus status = AG_OK;
    if (ag_field_in(stream, "codec_name", "h264 mpeg2video vc1 dvvideo prores dnxhd") &&
        !ag_field_in(stream, "field_order", "progressive"))
        status = ag_media_open_frame(&frame, media, error);
    if (frame.picture) {
        interlaced = ag_field_in(frame.picture, "interlaced_frame", "1");
        top = ag_field_in(frame.picture, "top_field_first", "1");
    }
    ag_media_close(&frame);
    format->planes.interlaced = interlaced;
    format->fields = !interlaced ? AG_PROGRESSIVE
                     : top       ? AG_TOP_FIELD_FIRST
                                 : AG_BOTTOM_FIELD_FIRST;
    return status;
}

static AgStatus choose_light(AgPictureFormat *format, const AgMedia *media, AgError *error) {
    /* Any others are television's, which are taken for sRGB's. */
    static const char *const gamuts[] = {[4] = "bt470m", [8] = "film", "bt2020",
                                         "smpte428",     "smpte431",   "smpte432"};
    static const char *const transfers[] = {
        [AG_TRANSFER_SRGB] = ("bt709 bt470m bt470bg smpte170m smpte240m iec61966-2-1 iec61966-2-4 "
                              "bt1361e bt2020-10 bt2020-12"),
        [AG_TRANSFER_LINEAR] = "linear",
        [AG_TRANSFER_CINEMA] = "smpte428",
        [AG_TRANSFER_PQ] = "smpte2084",
        [AG_TRANSFER_HLG] = "arib-std-b67",
    };
    const AgJson *stream = media->picture;
    if (ag_field_in(ag_side_data(stream, "dv_profile"), "dv_profile", "5"))
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "'%s' is Dolby Vision of profile 5, which is not read", media->path);
    bool xyz = strncmp(format->pixel_format, "xyz", 3) == 0;
    const char *curve = xyz ? "smpte428" : ag_field_text(stream, "color_transfer");
    while (*curve && !ag_name_in(curve, transfers[format->transfer]))
        if (++format->transfer == AG_COUNT(transfers))
            return refuse(media, "transfer curve", "color_transfer", error);
    const char *primaries = xyz ? "smpte428" : ag_field_text(stream, "color_primaries");
    if (!*primaries && format->transfer >= AG_TRANSFER_PQ)
        primaries = "bt2020";
    format->chromaticities = ag_cicp_primaries(code_point(primaries, gamuts, AG_COUNT(gamuts)));
    if (!format->chromaticities && format->transfer != AG_TRANSFER_SRGB)
        format->chromaticities = ag_srgb_chromaticities;
    return AG_OK;
}

/* ffprobe prints the matrix in rows such as "00000000: 0 65536 0". A stored pixel (x, y) is shown
 * at x times the first row plus y times the second. */
static AgStatus choose_orientation(AgPictureFormat *format, const AgMedia *media, AgError *error) {
    const char *text =
        ag_field_text(ag_side_data(media->picture, "displaymatrix"), "displaymatrix");
    double rows[2][2] = {{1, 0}, {0, 1}};
    for (int i = 0; i < 2 && (text = strchr(text, ':')); i++) {
        char *end;
        rows[i][0] = (double)strtol(text + 1, &end, 10);
        rows[i][1] = (double)strtol(end, &end, 10);
        text = end;
    }
    double along = fabs(rows[0][0]), across = fabs(rows[0][1]);
    if (fmin(along, across) > 0.02 * fmax(along, across))
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "'%s' is to be shown at a slant, and only quarter turns are read",
                       media->path);
    static const int orientations[2][2][2] = {{{1, 4}, {2, 3}}, {{5, 6}, {8, 7}}};
    bool turned = across > along;
    format->orientation = orientations[turned][rows[0][turned] < 0][rows[1][!turned] < 0];
    return AG_OK;
}

AgStatus ag_picture_format(AgPictureFormat *format, const AgMedia *media, AgError *error) {
    const AgJson *stream = media->picture;
    int width = (int)ag_field_number(stream, "width"),
        height = (int)ag_field_number(stream, "height");
    *format = (AgPictureFormat){{width, height}};
    format->alpha_aside = ag_name_in(ag_tag(stream, "alpha_mode"), "1") &&
                          ag_field_in(stream, "codec_name", "vp8 vp9");
    AG_TRY(choose_planes(format, media, error));
    double stretch = ag_field_number(stream, "sample_aspect_ratio");
    /* Scaling leaves ratios such as 1280:1281 behind, and nobody wants 854x480 made 853x480. */
    if (stretch <= 0 || fabs(stretch - 1) < 0.01)
        stretch = 1;
    AG_TRY(ag_check_source_size(media->path, width, height, error));
    AG_TRY(ag_check_source_size(media->path, llround(width * stretch), height, error));
    format->width = (int)lround(width * stretch);
    choose_range_and_siting(format, stream);
    AG_TRY(choose_fields(format, media, error));
    AG_TRY(choose_light(format, media, error));
    AG_TRY(choose_matrix(format, media, error));
    return choose_orientation(format, media, error);
}
