/* Shader files, LUTs and images, which the page puts in Emscripten's file system in memory. */
#include "binding.h"

#include "image/decoder.h"

#include <string.h>
#include <time.h>

static AgAssets *assets;

AgStatus open_files(void) {
    AG_TRY(ag_assets_create(&assets, &web.error));
    ag_assets_set_date(assets, (double)time(NULL));
    return AG_OK;
}

AgStatus load_effect_file(void *user, const char *path, AgEffect *effect, AgError *error) {
    (void)user;
    return ag_assets_loader(assets).load_effect(assets, path, effect, error);
}

AgStatus load_texture_file(AgEffect *effect, const char *key, const char *path, AgError *error) {
    return ag_assets_loader(assets).load_texture(assets, effect, key, path, error);
}

void feed_shader_files(AgSamples sound, float mouse_x, float mouse_y, bool mouse_down) {
    ag_assets_set_sound(assets, sound);
    ag_assets_set_keys(assets, web.keys);
    for (int i = 0; i < ag_look_count(web.look); i++)
        ag_effect_set_mouse(ag_look_effect(web.look, i), mouse_x, mouse_y, mouse_down);
}

EXPORT const char *web_effect_notes(int index) {
    static char notes[1024];
    ag_shader_notes(ag_look_effect(web.look, index), notes, sizeof notes);
    return notes;
}

/* The page decodes an image when it is added, and stores this header and then its pixels. */
typedef struct DecodedHeader {
    char signature[4];
    int32_t width, height;
} DecodedHeader;

static AgStatus read_decoded(AgDecoding *decoding) {
    DecodedHeader header;
    if (fread(&header, sizeof header, 1, decoding->file) != 1)
        return AG_CUT_SHORT(decoding);
    AG_TRY(ag_begin_image(decoding, header.width, header.height, AG_FORMAT_SRGBA8));
    size_t count = (size_t)header.width * (size_t)header.height;
    return fread(decoding->image.pixels, 4, count, decoding->file) == count
               ? AG_OK
               : AG_CUT_SHORT(decoding);
}

/* This takes the place of the engine's table, whose browser decoder would suspend the module. */
const AgDecoder *ag_find_decoder(const uint8_t head[AG_HEAD_SIZE]) {
    static const AgDecoder decoded = {"browser image", .decode = read_decoded};
    return memcmp(head, "RGBA", 4) == 0 ? &decoded : NULL;
}
