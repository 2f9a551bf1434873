#include "capture/passes.h"

#include "base/numbers.h"
#include "post/source.h"
#include "renderer/services.h"
#include "video/footage.h"

#include <string.h>

enum { DEFAULT_FOV = 45 }; /* of a picture with no camera */

/* Files are often saved deeper than they were made, so this goes by the numbers themselves. */
static AgDepthPrecision precision_of(const AgImage *image, bool is_float) {
    if (!is_float && image->format != AG_FORMAT_SRGBA16)
        return AG_PRECISION_OF_TEXTURE;
    size_t pixel_size = ag_format_size(image->format);
    for (int y = 0; y < image->height; y++) {
        const unsigned char *pixel = ag_image_row(image, y);
        for (int x = 0; x < image->width; x++, pixel += pixel_size) {
            uint32_t bits;
            memcpy(&bits, pixel, sizeof bits);
            /* A half float has 13 bits less of mantissa. An 8-bit code is widened by repeating. */
            if (is_float ? bits & 0x1fff : pixel[0] != pixel[1])
                return AG_PRECISION_OF_TEXTURE;
        }
    }
    return is_float ? AG_PRECISION_HALF_FLOAT : AG_PRECISION_8_BITS;
}

void ag_picture_set_distances(AgPicture *picture, AgTexture depth, float black, float white) {
    bool has_units =
        depth.image.format == AG_FORMAT_RGBA32F || depth.image.format == AG_FORMAT_R32F;
    if (depth.id != picture->depth.id || depth.version != picture->depth.version)
        picture->depth_precision =
            depth.image.pixels ? precision_of(&depth.image, has_units) : AG_PRECISION_OF_TEXTURE;
    picture->depth = depth;
    picture->depth_range[0] = has_units ? 0 : black;
    picture->depth_range[1] = has_units ? 1 : white;
}

static const AgContent contents[] = {AG_CONTENT_DEPTH, AG_CONTENT_NORMALS, AG_CONTENT_VELOCITY};

static void set_layer(AgPicture *picture, AgContent content, AgTexture texture) {
    if (content == AG_CONTENT_DEPTH)
        ag_picture_set_distances(picture, texture, 0, 1);
    else
        *(content == AG_CONTENT_NORMALS ? &picture->normals : &picture->velocity) = texture;
}

static bool has_its_own(const AgPicture *picture, const AgStill *still, AgContent content) {
    AgId id = ag_source_texture(picture, content)->id;
    return id && id != still->passes[content].id;
}

/* `wanted` has 1 << content for each. */
static AgStatus set_passes(AgPicture *picture, AgStill *still, unsigned wanted, AgError *error) {
    const AgCamera *camera = picture->camera;
    float fov = camera && camera->projection == AG_PERSPECTIVE ? camera->fov : DEFAULT_FOV;
    for (int i = 0; i < AG_COUNT(contents); i++) {
        if (has_its_own(picture, still, contents[i]))
            continue;
        const AgTexture *pass = NULL;
        if (wanted & 1U << contents[i])
            AG_TRY(ag_still_pass(still, contents[i], fov, &pass, error));
        if (pass || ag_source_texture(picture, contents[i])->id)
            set_layer(picture, contents[i], pass ? *pass : (AgTexture){0});
    }
    return AG_OK;
}

AgStatus ag_picture_set_passes(AgPicture *picture, AgFootage *footage, AgError *error) {
    return set_passes(picture, ag_footage_still(footage), ~0U, error);
}

AgStatus ag_set_needed_passes(AgRenderer *renderer, AgPicture *picture, const AgView *view,
                              AgFootage *footage, AgContent wanted) {
    AgStill *still = ag_footage_still(footage);
    if (!still->traits.passes || ag_is_drawn(picture))
        return AG_OK;
    /* Planning reads no pixel, so one texel stands for each pass. */
    float texel[4] = {1};
    AgTexture placeholder = ag_texture_from_image((AgImage){1, 1, AG_FORMAT_RGBA32F, texel});
    AgPicture trial = *picture;
    for (int i = 0; i < AG_COUNT(contents); i++)
        if (ag_still_has(still, contents[i]) && !has_its_own(picture, still, contents[i]))
            set_layer(&trial, contents[i], placeholder);
    unsigned needed;
    AgStatus status = ag_layers_read(renderer, &trial, view, &needed);
    ag_release(renderer, placeholder.id);
    AG_TRY(status);
    needed |= 1U << wanted;
    /* The others are derived from depth wherever the file has none. */
    if (needed >> AG_CONTENT_NORMALS)
        needed |= 1U << AG_CONTENT_DEPTH;
    return set_passes(picture, still, needed, ag_error_of(renderer));
}
