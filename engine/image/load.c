/* From a file to an image: decode, then colour, alpha, shape and orientation. */
#include "image/load.h"

#include "image/data.h"
#include "image/decoder.h"
#include "image/exif.h"
#include "image/foreign.h"
#include "image/orientation.h"
#include "image/pixel_aspect.h"
#include "image/pixels.h"
#include "system/input.h"

#include <stdlib.h>
#include <string.h>

static AgStatus decode(AgDecoding *decoding) {
    const char *path = decoding->path;
    if (!fread(decoding->head, 1, sizeof decoding->head, decoding->file))
        return AG_FAIL(decoding->error, AG_ERROR_MALFORMED, "'%s' is empty", path);
    rewind(decoding->file);
    const AgDecoder *decoder = ag_find_decoder(decoding->head);
    decoding->traits.foreign = !decoder;
    if (!decoder)
        return ag_refuse_foreign_file(decoding);
    if (!decoder->has_layers && (decoding->layer || decoding->use >= AG_USE_NORMALS))
        return AG_FAIL(decoding->error, AG_ERROR_INVALID,
                       "'%s' is a %s file: only an EXR has layers and passes", path, decoder->name);
    AG_TRY(decoder->decode(decoding));
    AG_TRY(ag_check_metadata(&decoding->metadata, decoding->error));
    return ag_read_exif(decoding);
}

/* Integers end with straight alpha, and float colour premultiplied. Curves need it straight. */
static AgStatus settle_color(AgDecoding *decoding) {
    const AgImage *image = &decoding->image;
    AgColorTags *tags = &decoding->color;
    if (decoding->use != AG_USE_COLOR) {
        free(tags->profile);
        *tags = (AgColorTags){.model = tags->model, .alpha = tags->alpha};
    }
    bool floats = image->format == AG_FORMAT_RGBA32F;
    if (decoding->premultiplied && (!floats || tags->profile)) {
        ag_unpremultiply(image);
        decoding->premultiplied = false;
    }
    AG_TRY(ag_apply_color_tags(image, tags, decoding->path, decoding->error));
    if (floats && !decoding->premultiplied && decoding->use != AG_USE_DATA)
        ag_premultiply(image);
    return AG_OK;
}

static AgStatus settle_shape(AgDecoding *decoding) {
    float *dpi = decoding->metadata.dpi;
    double aspect = decoding->pixel_aspect;
    if (ag_needs_squaring(aspect)) {
        bool blend = decoding->use == AG_USE_COLOR || decoding->use == AG_USE_MASK;
        AG_TRY(ag_square_pixels(&decoding->image, aspect, blend, decoding->path, decoding->error));
        dpi[0] = dpi[1] = dpi[aspect > 1];
    }
    if (decoding->orientation >= AG_FIRST_TURNED)
        ag_set_dpi(&decoding->metadata, dpi[1], dpi[0]);
    return ag_make_upright(&decoding->image, decoding->orientation, decoding->error);
}

static AgStatus make_image(AgDecoding *decoding, AgMetadata **metadata) {
    AG_TRY(decode(decoding));
    AG_TRY(settle_color(decoding));
    if (decoding->motion_sign)
        ag_motion_to_velocity(&decoding->image, decoding->motion_sign);
    AG_TRY(settle_shape(decoding));
    AG_TRY(ag_adapt_to_use(&decoding->image, decoding->use, decoding->error));
    if (!metadata)
        return AG_OK;
    *metadata = malloc(sizeof **metadata);
    if (!*metadata)
        return AG_OUT_OF_MEMORY(decoding->error);
    **metadata = decoding->metadata;
    decoding->metadata = (AgMetadata){0};
    return AG_OK;
}

/* All but the image. */
static void close_decoding(AgDecoding *decoding) {
    fclose(decoding->file);
    free(decoding->bytes);
    free(decoding->color.profile);
    free(decoding->color.alpha);
    ag_clear_metadata(&decoding->metadata);
}

AgStatus ag_load_image(AgImage *image, const char *path, const AgLoadOptions *options,
                       AgFileTraits *traits, AgError *error) {
    AgLoadOptions given = options ? *options : (AgLoadOptions){0};
    *image = (AgImage){0};
    *traits = (AgFileTraits){0};
    if (given.metadata)
        *given.metadata = NULL;
    if ((unsigned)given.use > AG_USE_MOTION || (!path && !given.bytes))
        return AG_FAIL(error, AG_ERROR_INVALID, "loading needs a path or bytes, and an AgImageUse");
    AgDecoding decoding = {.path = path ? path : "the image in memory",
                           .size = (int64_t)given.size,
                           .use = given.use,
                           .layer = given.layer && *given.layer ? given.layer : NULL,
                           .error = error};
    AG_TRY(given.bytes ? ag_open_memory(&decoding.file, given.bytes, given.size, error)
                       : ag_open_input(&decoding.file, &decoding.size, path, error));
    AgStatus status = make_image(&decoding, given.metadata);
    close_decoding(&decoding);
    *traits = decoding.traits;
    if (status == AG_OK)
        *image = decoding.image;
    else
        ag_image_free(&decoding.image);
    return status;
}

AgStatus ag_load_color_tags(AgColorTags *tags, const char *path, AgError *error) {
    AgDecoding decoding = {.path = path, .error = error};
    AG_TRY(ag_open_input(&decoding.file, &decoding.size, path, error));
    AgStatus status = decode(&decoding);
    *tags = decoding.color;
    decoding.color = (AgColorTags){.alpha = tags->alpha};
    tags->alpha = NULL;
    close_decoding(&decoding);
    ag_image_free(&decoding.image);
    return status;
}

AgStatus ag_image_load_with(AgImage *image, const char *path, const AgLoadOptions *options,
                            AgError *error) {
    return ag_load_image(image, path, options, &(AgFileTraits){0}, error);
}

AgStatus ag_image_load(AgImage *image, const char *path, AgError *error) {
    return ag_image_load_with(image, path, NULL, error);
}
