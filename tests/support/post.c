#include "support/post.h"

#include <stdio.h>

AgEffect effect_of(const char *text) {
    char words[512];
    char *rest;
    snprintf(words, sizeof words, "%s", text);
    const AgEffectType *type = ag_find_effect_type(strtok_r(words, " ", &rest), &error);
    ck_assert_msg(type, "%s", error.message);
    AgEffect effect = ag_custom_effect(type);
    for (char *key; (key = strtok_r(NULL, "=", &rest));)
        ASSERT_OK(ag_effect_parse(&effect, key, strtok_r(NULL, " ", &rest), &error));
    return effect;
}

AgPicture picture_of(AgImage image, const AgEffect *effects, int count) {
    AgPicture picture = ag_image_picture(ag_texture_from_image(image));
    picture.chain = ag_chain(effects, count);
    return picture;
}

static void render_into(const AgPicture *picture, const AgView *view, const AgImage *image) {
    AgRenderTarget target = ag_color_target(image->width, image->height, image->format);
    if (image->format == AG_FORMAT_RGBA8)
        target.encoding = AG_ENCODING_SRGB;
    RENDERS(ag_render_picture(renderer, picture, view, &target));
    AgTexture stored = ag_target_color(&target);
    stored.encoding = AG_ENCODING_LINEAR;
    RENDERS(ag_read(renderer, stored, 0, 0, image));
    ag_release(renderer, target.id);
}

AgImage render_floats(const AgPicture *picture, const AgView *view) {
    AgRect rect = ag_view_rect(view);
    AgImage image = new_image(rect.width, rect.height, AG_FORMAT_RGBA32F);
    render_into(picture, view, &image);
    return image;
}

AgImage render_tiles(const AgPicture *picture, const AgView *view, int side) {
    AgImage image = new_image(view->width, view->height, AG_FORMAT_RGBA8);
    AgView tiled = *view;
    for (int y = 0; y < view->height; y += side) {
        for (int x = 0; x < view->width; x += side) {
            tiled.tile =
                (AgRect){x, y, ag_min(side, view->width - x), ag_min(side, view->height - y)};
            AgImage part = ag_image_crop(&image, tiled.tile);
            render_into(picture, &tiled, &part);
        }
    }
    image.format = AG_FORMAT_SRGBA8;
    return image;
}

AgStatus read_tile(AgRenderer *given, const AgTile *tile, void *image) {
    AgTexture stored = ag_target_color(tile->target);
    stored.encoding = AG_ENCODING_LINEAR;
    AgImage part = ag_image_crop(image, tile->place);
    return ag_read(given, stored, tile->part.x, tile->part.y, &part);
}

AgImage render_frame(const AgPicture *picture, const AgView *view, AgTiles tiles) {
    AgImage image = new_image(view->width, view->height, tiles.format);
    tiles.encoding = tiles.format == AG_FORMAT_RGBA8 ? AG_ENCODING_SRGB : AG_ENCODING_LINEAR;
    tiles.take = read_tile;
    tiles.user = &image;
    RENDERS(ag_render_tiles(renderer, picture, view, &tiles));
    image.format = tiles.format == AG_FORMAT_RGBA8 ? AG_FORMAT_SRGBA8 : tiles.format;
    return image;
}

AgImage render_bytes(const AgPicture *picture, const AgView *view) {
    return render_tiles(picture, view, ag_max(view->width, view->height));
}

AgImage apply(AgEffect effect, AgImage image) {
    AgPicture picture = picture_of(image, &effect, 1);
    AgView view = ag_view(image.width, image.height);
    return render_floats(&picture, &view);
}

AgImage flat_image(int width, int height, float r, float g, float b, float a) {
    AgImage image = new_image(width, height, AG_FORMAT_RGBA32F);
    for (int i = 0; i < width * height; i++)
        memcpy(floats_at(&image, i % width, i / width), (float[]){r, g, b, a}, 4 * sizeof(float));
    return image;
}

int pass_count(void) {
    return ag_chain_passes(renderer, NULL, NULL, 0);
}
