#include "renderer/upload.h"

#include "base/id.h"
#include "gl/formats.h"
#include "renderer/renderer.h"

/* Rows are flipped and converted through a buffer of about this size, which stays in the cache. */
enum { STRIP_BYTES = 1 << 18 };

typedef struct ImageEntry {
    AgEntry entry;
    AgStoredTexture texture;
    AgFormat stored_format;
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
    if (image->format == AG_FORMAT_RGBA16F && image->pixels)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "texture \"%s\": pixels in memory cannot be RGBA16F; use RGBA32F", label);
    return AG_OK;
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

static AgStatus send_rows(AgRenderer *renderer, const AgTexture *texture, AgFormat stored) {
    const AgImage *image = &texture->image;
    bool as_stored = texture->id & AG_ID_AS_BYTES;
    AgGlFormat format = ag_gl_format(stored);
    bool converts = stored != image->format;
    size_t row_bytes =
        (size_t)image->width * (format.layout == GL_RGBA && format.type == GL_FLOAT ? 16 : 4);
    int strip = ag_min(image->height, (int)(STRIP_BYTES / row_bytes) + 1);
    int codes = image->format == AG_FORMAT_SRGBA16 ? 65536 : 256;
    if (!AG_RESERVE(renderer->upload_rows,
                    (size_t)codes * sizeof(float) + row_bytes * (size_t)strip))
        return AG_OUT_OF_MEMORY(&renderer->error);
    float *linear = (void *)renderer->upload_rows.items;
    unsigned char *rows = (void *)(linear + codes);
    for (int code = 0; converts && code < codes; code++) {
        float value = (float)code / (float)(codes - 1);
        linear[code] = as_stored ? value : ag_srgb_to_linear(value);
    }

    for (int bottom = 0; bottom < image->height; bottom += strip) {
        int count = ag_min(strip, image->height - bottom);
        for (int i = 0; i < count; i++) {
            void *row = rows + row_bytes * (size_t)i;
            int y = image->height - 1 - bottom - i;
            if (!image->pixels)
                memset(row, 0, row_bytes);
            else if (converts)
                premultiply_row(image, y, linear, as_stored, row);
            else
                memcpy(row, ag_image_row(image, y), row_bytes);
        }
        renderer->gl.api.TexSubImage2D(GL_TEXTURE_2D, 0, 0, bottom, image->width, count,
                                       format.layout, format.type, rows);
    }
    return AG_OK;
}

static bool same_size(const AgImage *a, const AgImage *b) {
    return a->width == b->width && a->height == b->height;
}

/* A copy of the texture from before a change must not undo it. */
static bool is_current(const ImageEntry *entry, const AgTexture *texture) {
    const AgImage *image = &texture->image;
    if (!entry->texture.object.name || texture->version != entry->version)
        return entry->texture.object.name && texture->version < entry->version;
    return same_size(&entry->image, image) && entry->image.format == image->format &&
           entry->image.pixels == image->pixels && entry->image.stride == image->stride;
}

static AgStatus fill(AgRenderer *renderer, ImageEntry *entry, const AgTexture *texture) {
    AgGl *gl = &renderer->gl;
    const AgImage *image = &texture->image;
    if (image->width > gl->driver.max_size || image->height > gl->driver.max_size)
        return AG_FAIL(&renderer->error, AG_ERROR_LIMIT,
                       "texture \"%s\" is %dx%d, past the driver's limit of %d a side",
                       ag_label(texture->label), image->width, image->height, gl->driver.max_size);

    AgFormat stored = ag_storage_format(image->format, is_opaque(image));
    ag_gl_forget_errors(gl);
    if (stored != entry->stored_format || !same_size(&entry->image, image)) {
        ag_gl_delete(gl, &entry->texture.object);
        entry->texture.object =
            ag_gl_texture(gl, ag_gl_format(stored), image->width, image->height);
        AG_TRY(ag_gl_check_storage(gl, "texture", texture->label, &renderer->error));
    }
    ag_gl_bind_unit(gl, 0, GL_TEXTURE_2D, entry->texture.object.name, 0);
    entry->texture.mipmaps_current = false;
    entry->stored_format = stored;
    entry->image = *image;
    entry->version = texture->version;
    AG_TRY(send_rows(renderer, texture, stored));
    return ag_gl_check_storage(gl, "texture", texture->label, &renderer->error);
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
