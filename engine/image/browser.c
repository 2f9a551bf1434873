/* In a page, the browser decodes and encodes images, and a saved one is also offered as a download.
 * A program that loads or saves any must be linked with -sASYNCIFY. */
#include "base/path.h"
#include "image/decoder.h"
#include "image/encoder.h"

#include <emscripten.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */

EM_ASYNC_JS(bool, ag_browser_decode, (const void *bytes, size_t size, bool is_color, int *sides), {
    const options = {premultiplyAlpha: "none", colorSpaceConversion: is_color ? "default" : "none"};
    const blob = new Blob([HEAPU8.subarray(bytes, bytes + size)]);
    Module.agBitmap = await createImageBitmap(blob, options).catch(() => null);
    if (Module.agBitmap)
        HEAP32.set([Module.agBitmap.width, Module.agBitmap.height], sides >> 2);
    return !!Module.agBitmap;
})

/* A 2D canvas would premultiply the pixels, and so lose their precision. */
EM_JS(bool, ag_browser_take_pixels, (void *pixels), {
    const {width, height} = Module.agBitmap;
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, Module.agBitmap);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, HEAPU8, pixels);
    const taken = gl.getError() === gl.NO_ERROR;
    gl.getExtension("WEBGL_lose_context").loseContext();
    Module.agBitmap = null;
    return taken;
})

EM_ASYNC_JS(size_t, ag_browser_encode,
            (const void *pixels, int width, int height, bool jpeg, double quality), {
    const copy = new Uint8ClampedArray(HEAPU8.subarray(pixels, pixels + width * height * 4));
    const canvas = new OffscreenCanvas(width, height);
    const bitmap = await createImageBitmap(new ImageData(copy, width), {premultiplyAlpha: "none"});
    canvas.getContext("bitmaprenderer").transferFromImageBitmap(bitmap);
    const type = jpeg ? "image/jpeg" : "image/png";
    const blob = await canvas.convertToBlob({type, quality}).catch(() => new Blob());
    Module.agEncoded = new Uint8Array(await blob.arrayBuffer());
    return blob.size;
})

EM_JS(void, ag_browser_download, (const char *name, void *copy), {
    HEAPU8.set(Module.agEncoded, copy);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([Module.agEncoded]));
    link.download = UTF8ToString(name);
    link.click();
    URL.revokeObjectURL(link.href);
    Module.agEncoded = null;
})

/* clang-format on */

enum { DEFAULT_QUALITY = 92 };

static bool recognizes(const uint8_t head[AG_HEAD_SIZE]) {
    return !memcmp(head, "\x89PNG", 4) || !memcmp(head, "\xff\xd8\xff", 3) ||
           !memcmp(head, "GIF8", 4) || !memcmp(head, "BM", 2) || !memcmp(head + 8, "WEBP", 4) ||
           !memcmp(head + 4, "ftypavi", 7);
}

static AgStatus decode(AgDecoding *decoding) {
    int sides[2] = {0};
    AG_TRY(ag_read_whole_file(decoding));
    if (!ag_browser_decode(decoding->bytes, (size_t)decoding->size, decoding->use == AG_USE_COLOR,
                           sides))
        return AG_DAMAGED(decoding, "the browser cannot decode it");
    AG_TRY(ag_begin_image(decoding, sides[0], sides[1], AG_FORMAT_SRGBA8));
    return ag_browser_take_pixels(decoding->image.pixels)
               ? AG_OK
               : AG_NOT_READ(decoding, "an image larger than this browser's textures");
}

const AgDecoder ag_browser_decoder = {"browser image", recognizes, decode};

static AgStatus write_picture(AgImageFile *file, const AgImage *image, AgError *error) {
    const char *path = file->output.path;
    int quality = file->options.quality ? file->options.quality : DEFAULT_QUALITY;
    size_t size = ag_browser_encode(image->pixels, image->width, image->height,
                                    !ag_path_has_extension(path, ".png"), quality / 100.0);
    if (!size)
        return AG_FAIL(error, AG_ERROR_LIMIT, "'%s' is too large for the browser to encode", path);
    void *bytes = malloc(size);
    if (!bytes)
        return AG_OUT_OF_MEMORY(error);
    ag_browser_download(ag_path_name(path), bytes);
    AgStatus status = ag_output_write(&file->output, bytes, size, error);
    free(bytes);
    return status;
}

static void release(AgImageFile *file) {
    (void)file;
}

const AgEncoder ag_browser_encoder = {
    .extensions = ".png .jpg .jpeg",
    .stored = {[AG_FORMAT_SRGBA8] = AG_FORMAT_SRGBA8,
               [AG_FORMAT_SRGBA16] = AG_FORMAT_SRGBA8,
               [AG_FORMAT_RGBA32F] = AG_FORMAT_SRGBA8},
    .holds = AG_HOLDS_ALPHA,
    .takes_whole_picture = true,
    .state_size = 1,
    .write = write_picture,
    .release = release,
};
