#include "renderer/upload.h"

#include "base/id.h"
#include "gl/context_state.h"
#include "renderer/renderer.h"

/* Rows are flipped and converted through a buffer of about this size, which stays in the cache. */
enum { STRIP_BYTES = 1 << 18 };

typedef struct ImageEntry {
    AgEntry entry;
    AgStoredTexture texture;
    AgFormat stored_format;
    AgGlExtent extent;
    AgImage image; /* compared, never read */
    uint64_t version;
} ImageEntry;

static void release_entry(AgGl *gl, AgEntry *entry) {
    ag_gl_delete(gl, &((ImageEntry *)entry)->texture.object);
}

static const AgEntryKind image_kind = {sizeof(ImageEntry), release_entry};

AgStatus ag_check_image_texture(const AgTexture *texture, AgError *error) {
    const AgImage *image = &texture->image;
    const char *label = ag_label(texture->label);
    if (image->width < 1 || image->height < 1 || !ag_format_size(image->format))
        return AG_FAIL(error, AG_ERROR_INVALID, "texture \"%s\" cannot be %dx%d in format %s",
                       label, image->width, image->height, ag_format_name(image->format));
    ptrdiff_t row = (ptrdiff_t)ag_format_size(image->format) * image->width;
    if (image->stride && image->stride < row && image->stride > -row)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "texture \"%s\": its stride of %td bytes is less than a row's %td", label,
                       image->stride, row);
    if (!ag_fits_in_memory(image->format) && image->pixels)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "texture \"%s\": pixels in memory cannot be %s; use RGBA32F", label,
                       ag_format_name(image->format));
    int layers = ag_layer_count(texture->shape, texture->layers);
    if (layers < 1 || image->height % layers != 0)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "texture \"%s\": an image %d high cannot hold %d layers, one below another",
                       label, image->height, layers);
    return AG_OK;
}

AgGlExtent ag_image_extent(const AgTexture *texture) {
    int layers = ag_layer_count(texture->shape, texture->layers);
    return (AgGlExtent){texture->shape, texture->image.width, texture->image.height / layers,
                        layers, 1};
}

/* Straight alpha would bleed when filtered, and 8 bits cannot hold it premultiplied. */
AgFormat ag_storage_format(AgFormat image_format, bool opaque) {
    if (image_format == AG_FORMAT_SRGBA16)
        return AG_FORMAT_RGBA32F;
    return image_format == AG_FORMAT_SRGBA8 && !opaque ? AG_FORMAT_RGBA16F : image_format;
}

static bool is_opaque(const AgImage *image) {
    if (image->format != AG_FORMAT_SRGBA8 || !image->pixels)
        return true;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = ag_image_row(image, y);
        uint8_t all = 255;
        for (int x = 0; x < image->width; x++)
            all &= row[x * 4 + 3];
        if (all != 255)
            return false;
    }
    return true;
}

/* `linear` has an entry for each code. */
static void premultiply_row(const AgImage *image, int y, const float *linear, bool as_stored,
                            float *out) {
    const uint8_t *bytes = ag_image_row(image, y);
    const uint16_t *words = ag_image_row(image, y);
    bool wide = image->format == AG_FORMAT_SRGBA16;
    for (int i = 0; i < image->width * 4; i += 4) {
        float alpha = out[i + 3] = wide ? (float)words[i + 3] / 65535 : (float)bytes[i + 3] / 255;
        for (int c = i; c < i + 3; c++)
            out[c] = linear[wide ? words[c] : bytes[c]] * (as_stored ? 1 : alpha);
    }
}

/* Rows on their way to the texture that is bound. */
typedef struct Transfer {
    const AgImage *image;
    AgGlExtent extent;
    AgGlFormat format;
    const float *linear; /* if they are converted */
    bool as_stored;
    unsigned char *rows;
    size_t row_bytes;
} Transfer;

static void send_strip(AgGl *gl, const Transfer *transfer, int layer, int first, int count) {
    const AgImage *image = transfer->image;
    AgGlExtent extent = transfer->extent;
    for (int i = 0; i < count; i++) {
        void *row = transfer->rows + transfer->row_bytes * (size_t)i;
        /* A cube's faces run from the top, by a convention that is older than GL. */
        int y = layer * extent.height +
                (extent.shape == AG_SHAPE_CUBE ? first + i : extent.height - 1 - first - i);
        if (!image->pixels)
            memset(row, 0, transfer->row_bytes);
        else if (transfer->linear)
            premultiply_row(image, y, transfer->linear, transfer->as_stored, row);
        else
            memcpy(row, ag_image_row(image, y), transfer->row_bytes);
    }
    AgGlFormat format = transfer->format;
    GLenum binding = ag_gl_binding(extent.shape);
    if (extent.shape == AG_SHAPE_ARRAY || extent.shape == AG_SHAPE_3D)
        gl->api.TexSubImage3D(binding, 0, 0, first, layer, extent.width, count, 1, format.layout,
                              format.type, transfer->rows);
    else
        gl->api.TexSubImage2D(
            extent.shape == AG_SHAPE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer
                                          : binding,
            0, 0, first, extent.width, count, format.layout, format.type, transfer->rows);
}

static AgStatus send_rows(AgRenderer *renderer, const AgTexture *texture, AgGlExtent extent,
                          AgFormat stored) {
    const AgImage *image = &texture->image;
    AgGlFormat format = ag_gl_format(stored);
    size_t row_bytes =
        (size_t)image->width * (stored == AG_FORMAT_RGBA16F ? sizeof(float[4]) : format.bytes);
    int strip = ag_min(extent.height, (int)(STRIP_BYTES / row_bytes) + 1);
    int codes = image->format == AG_FORMAT_SRGBA16 ? 65536 : 256;
    if (!AG_RESERVE(renderer->upload_rows,
                    (size_t)codes * sizeof(float) + row_bytes * (size_t)strip))
        return AG_OUT_OF_MEMORY(&renderer->error);
    float *linear = (void *)renderer->upload_rows.items;
    Transfer transfer = {.image = image,
                         .extent = extent,
                         .format = format,
                         .linear = stored != image->format ? linear : NULL,
                         .as_stored = texture->id & AG_ID_AS_BYTES,
                         .rows = (void *)(linear + codes),
                         .row_bytes = row_bytes};
    for (int code = 0; transfer.linear && code < codes; code++) {
        float value = (float)code / (float)(codes - 1);
        linear[code] = transfer.as_stored ? value : ag_srgb_to_linear(value);
    }
    for (int layer = 0; layer < extent.layers; layer++)
        for (int first = 0; first < extent.height; first += strip)
            send_strip(&renderer->gl, &transfer, layer, first,
                       ag_min(strip, extent.height - first));
    return AG_OK;
}

static bool same_extent(AgGlExtent a, AgGlExtent b) {
    return a.shape == b.shape && a.width == b.width && a.height == b.height && a.layers == b.layers;
}

/* A copy of the texture from before a change must not undo it. */
static bool is_current(const ImageEntry *entry, const AgTexture *texture) {
    const AgImage *image = &texture->image;
    if (!entry->texture.object.name || entry->extent.shape != texture->shape)
        return false;
    if (texture->version != entry->version)
        return texture->version < entry->version;
    return same_extent(entry->extent, ag_image_extent(texture)) &&
           entry->image.format == image->format && entry->image.pixels == image->pixels &&
           entry->image.stride == image->stride;
}

static AgStatus fill(AgRenderer *renderer, ImageEntry *entry, const AgTexture *texture) {
    AgGl *gl = &renderer->gl;
    const AgImage *image = &texture->image;
    AgGlExtent extent = ag_image_extent(texture);
    AG_TRY(ag_gl_check_extent(gl, extent, "texture", texture->label, &renderer->error));

    AgFormat stored = ag_storage_format(image->format, is_opaque(image));
    bool is_new = stored != entry->stored_format || !same_extent(entry->extent, extent);
    if (is_new) {
        ag_gl_forget_errors(gl);
        ag_gl_delete(gl, &entry->texture.object);
        entry->texture = (AgStoredTexture){ag_gl_texture(gl, ag_gl_format(stored), extent)};
        AG_TRY(ag_gl_check_storage(gl, "texture", texture->label, &renderer->error));
    }
    ag_gl_bind_unit(gl, 0, ag_gl_binding(extent.shape), entry->texture.object.name, 0);
    entry->texture.mipmaps_current = false;
    entry->stored_format = stored;
    entry->extent = extent;
    entry->image = *image;
    entry->version = texture->version;
    AG_TRY(send_rows(renderer, texture, extent, stored));
    return is_new ? ag_gl_check_storage(gl, "texture", texture->label, &renderer->error) : AG_OK;
}

AgStatus ag_upload(AgRenderer *renderer, const AgTexture *texture, AgStoredTexture **stored,
                   AgFormat *format) {
    AG_TRY(ag_check_image_texture(texture, &renderer->error));
    ImageEntry *entry = ag_cache_get(&renderer->objects, &renderer->gl, texture->id, &image_kind);
    if (!entry)
        return AG_OUT_OF_MEMORY(&renderer->error);
    AgStatus status = is_current(entry, texture) ? AG_OK : fill(renderer, entry, texture);
    if (status != AG_OK) {
        ag_cache_remove(&renderer->objects, &renderer->gl, texture->id);
        return status;
    }
    *stored = &entry->texture;
    *format = entry->stored_format;
    return AG_OK;
}
