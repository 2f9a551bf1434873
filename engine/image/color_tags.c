#include "image/color_tags.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "image/pixels.h"
#include "image/primaries.h"
#include "system/thread.h"

#define CMS_NO_REGISTER_KEYWORD 1
#include <lcms2.h>

#include <stdlib.h>

static bool has_other_primaries(const AgColorTags *tags) {
    for (int i = 0; i < 8 && tags->chromaticities[1] > 0; i++)
        if (fabs(tags->chromaticities[i] - ag_srgb_chromaticities[i]) > 0.002)
            return true;
    return false;
}

/* A gamma of 0 means the sRGB curve. */
static cmsHPROFILE make_profile(cmsContext context, const double *xy, double gamma) {
    static const double srgb[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    cmsToneCurve *curve =
        gamma > 0 ? cmsBuildGamma(context, gamma) : cmsBuildParametricToneCurve(context, 4, srgb);
    if (!curve)
        return NULL;
    cmsCIExyYTRIPLE primaries = {{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    cmsHPROFILE profile = cmsCreateRGBProfileTHR(context, &(cmsCIExyY){xy[0], xy[1], 1}, &primaries,
                                                 (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return profile;
}

static bool is_srgb_curve(const cmsToneCurve *curve) {
    for (int code = 0; curve && code <= 255; code += 5) {
        float light = cmsEvalToneCurveFloat(curve, (float)code / 255);
        if (fabsf(ag_linear_to_srgb(light) * 255 - (float)code) > 1)
            return false;
    }
    return curve != NULL;
}

/* The many sRGB profiles differ in their rounding, which would move some codes by one. */
static bool means_srgb(cmsHPROFILE profile, cmsHPROFILE srgb) {
    static const cmsTagSignature tags[3][2] = {{cmsSigRedColorantTag, cmsSigRedTRCTag},
                                               {cmsSigGreenColorantTag, cmsSigGreenTRCTag},
                                               {cmsSigBlueColorantTag, cmsSigBlueTRCTag}};
    if (cmsGetColorSpace(profile) == cmsSigGrayData)
        return is_srgb_curve(cmsReadTag(profile, cmsSigGrayTRCTag));
    for (int c = 0; c < 3; c++) {
        const cmsCIEXYZ *a = cmsReadTag(profile, tags[c][0]), *b = cmsReadTag(srgb, tags[c][0]);
        if (!a || !b || fabs(a->X - b->X) + fabs(a->Y - b->Y) + fabs(a->Z - b->Z) > 0.002 ||
            !is_srgb_curve(cmsReadTag(profile, tags[c][1])))
            return false;
    }
    return true;
}

/* Editors leave the old profile in a file that they convert to another model. */
static bool suits_model(cmsHPROFILE profile, AgColorModel model) {
    cmsColorSpaceSignature space = cmsGetColorSpace(profile);
    return model == AG_MODEL_CMYK
               ? space == cmsSigCmykData
               : space == cmsSigRgbData || (space == cmsSigGrayData && model == AG_MODEL_GREY);
}

typedef struct Conversion {
    const AgImage *image;
    cmsHTRANSFORM transform;
} Conversion;

/* lcms2 steps over the fourth channel of its output, so converting in place keeps alpha. */
static void convert_row(void *context, int y, int worker) {
    (void)worker;
    const Conversion *conversion = context;
    void *row = ag_image_row(conversion->image, y);
    cmsDoTransform(conversion->transform, row, row, (cmsUInt32Number)conversion->image->width);
}

static bool convert(const AgImage *image, cmsHPROFILE from, cmsHPROFILE to) {
    cmsUInt32Number out = image->format == AG_FORMAT_SRGBA8    ? TYPE_RGBA_8
                          : image->format == AG_FORMAT_SRGBA16 ? TYPE_RGBA_16
                                                               : TYPE_RGBA_FLT;
    cmsUInt32Number in = out, flags = cmsFLAGS_NOCACHE | cmsFLAGS_BLACKPOINTCOMPENSATION;
    if (cmsGetColorSpace(from) == cmsSigCmykData) {
        in = out == TYPE_RGBA_8 ? TYPE_CMYK_8_REV : TYPE_CMYK_16_REV;
        flags |= cmsFLAGS_HIGHRESPRECALC;
    }
    if (cmsGetColorSpace(from) == cmsSigGrayData)
        in = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(T_BYTES(out)) |
             FLOAT_SH(T_FLOAT(out));
    /* The optimiser's coarse tables are accurate enough only for 8-bit colour. */
    if (out != TYPE_RGBA_8 || T_CHANNELS(in) == 1)
        flags |= cmsFLAGS_NOOPTIMIZE;
    Conversion conversion = {image,
                             cmsCreateTransformTHR(cmsGetProfileContextID(from), from, in, to, out,
                                                   INTENT_RELATIVE_COLORIMETRIC, flags)};
    if (!conversion.transform)
        return false;
    ag_run_jobs((AgJobs){image->height, ag_worker_count(), &conversion, convert_row});
    cmsDeleteTransform(conversion.transform);
    return true;
}

static cmsHPROFILE open_profile(cmsContext context, const AgColorTags *tags) {
    if (tags->profile)
        return cmsOpenProfileFromMemTHR(context, tags->profile,
                                        (cmsUInt32Number)tags->profile_size);
    return make_profile(context,
                        has_other_primaries(tags) ? tags->chromaticities : ag_srgb_chromaticities,
                        tags->gamma);
}

/* Sets `converted` unless the tags change nothing. False if lcms2 cannot use them. */
static bool convert_by_profile(const AgImage *image, const AgColorTags *tags, bool *converted) {
    cmsContext context = cmsCreateContext(NULL, NULL); /* apart from the host's plug-ins */
    if (!context)
        return false;
    bool floats = image->format == AG_FORMAT_RGBA32F;
    cmsHPROFILE to = make_profile(context, ag_srgb_chromaticities, floats ? 1 : 0);
    cmsHPROFILE from = open_profile(context, tags);
    bool usable = from && to;
    if (usable && suits_model(from, tags->model) && (floats || !means_srgb(from, to)))
        usable = *converted = convert(image, from, to);
    cmsCloseProfile(from);
    cmsCloseProfile(to);
    cmsDeleteContext(context);
    return usable;
}

/* Float pixels are linear already, so a matrix is all that they need. */
static void convert_primaries(const AgImage *image, const double chromaticities[8]) {
    float matrix[3][3], *pixel = image->pixels;
    ag_primaries_to_srgb(chromaticities, matrix);
    for (size_t i = 0; i < ag_pixel_count(image); i++, pixel += 4) {
        float red = pixel[0], green = pixel[1], blue = pixel[2];
        for (int c = 0; c < 3; c++)
            pixel[c] = matrix[0][c] * red + matrix[1][c] * green + matrix[2][c] * blue;
    }
}

/* Not through lcms2, which knows Lab only with a white of D50. That is the default here too. */
static void convert_lab(const AgImage *image, const double white[2]) {
    float matrix[3][3], span = image->format == AG_FORMAT_SRGBA16 ? 65535.0f / 256 : 255;
    ag_relative_xyz_to_srgb(white[1] > 0 ? white : (double[]){0.3457, 0.3585}, matrix);
    for (size_t i = 0; i < 4 * ag_pixel_count(image); i += 4) {
        float y = (100 * ag_get_sample(image, i) + 16) / 116;
        float xyz[3] = {y + (span * ag_get_sample(image, i + 1) - 128) / 500, y,
                        y - (span * ag_get_sample(image, i + 2) - 128) / 200};
        for (int c = 0; c < 3; c++)
            xyz[c] =
                xyz[c] > 6.0f / 29 ? xyz[c] * xyz[c] * xyz[c] : (116 * xyz[c] - 16) * 27 / 24389;
        for (size_t c = 0; c < 3; c++)
            ag_set_sample(image, i + c,
                          ag_linear_to_srgb(matrix[0][c] * xyz[0] + matrix[1][c] * xyz[1] +
                                            matrix[2][c] * xyz[2]));
    }
}

typedef struct Lighting {
    const AgImage *image;
    const AgLight *light;
} Lighting;

static void light_row(void *context, int y, int worker) {
    (void)worker;
    const Lighting *lighting = context;
    AgImage row = ag_image_rows(lighting->image, y, 1);
    enum { RUN = 256 };
    float runs[3][RUN];
    for (int x = 0; x < row.width; x += RUN) {
        size_t count = (size_t)ag_min(RUN, row.width - x), first = 4 * (size_t)x;
        for (size_t i = 0; i < 3 * count; i++)
            runs[i % 3][i / 3] = ag_get_sample(&row, first + i + i / 3);
        ag_light_to_srgb(lighting->light, (float *[]){runs[0], runs[1], runs[2]}, (int)count);
        for (size_t i = 0; i < 3 * count; i++)
            ag_set_sample(&row, first + i + i / 3, runs[i % 3][i / 3]);
    }
}

/* As a video's frames are, so that HDR is tone mapped in the same way. */
static AgStatus convert_by_light(const AgImage *image, const AgColorTags *tags, AgError *error) {
    AgLight *light;
    AG_TRY(ag_light_create(&light, tags->transfer, tags->chromaticities, error));
    ag_run_jobs((AgJobs){image->height, ag_worker_count(), &(Lighting){image, light}, light_row});
    free(light);
    return AG_OK;
}

/* With no profile, each ink simply takes away its share of the light. */
static void finish_cmyk(const AgImage *image, const uint16_t *alpha, bool converted) {
    if (!converted)
        ag_premultiply(image);
    for (size_t i = 0; i < ag_pixel_count(image); i++)
        ag_set_sample(image, 4 * i + 3, alpha ? (float)alpha[i] / 65535 : 1);
}

bool ag_has_color_tags(const AgColorTags *tags) {
    return tags->profile || tags->gamma > 0 || tags->chromaticities[1] > 0;
}

AgStatus ag_apply_color_tags(const AgImage *image, const AgColorTags *tags, const char *path,
                             AgError *error) {
    if (tags->transfer != AG_TRANSFER_SRGB)
        return convert_by_light(image, tags, error);
    if (tags->model == AG_MODEL_LAB) {
        convert_lab(image, tags->chromaticities);
        return AG_OK;
    }
    bool converted = false, usable = true;
    if (image->format == AG_FORMAT_RGBA32F && !tags->profile) {
        if (has_other_primaries(tags))
            convert_primaries(image, tags->chromaticities);
    } else if (tags->profile || tags->gamma > 0 || has_other_primaries(tags)) {
        usable = convert_by_profile(image, tags, &converted);
    }
    if (!usable)
        return AG_FAIL(error, AG_ERROR_MALFORMED,
                       "the colour profile in '%s' cannot be used: mend or remove it", path);
    if (tags->model == AG_MODEL_CMYK)
        finish_cmyk(image, tags->alpha, converted);
    return AG_OK;
}
