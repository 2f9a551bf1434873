/* Descriptions of a host's GL objects. */
#include <afterglow/host.h>

static AgEncoding usual_encoding(AgFormat format) {
    return format == AG_FORMAT_RGBA8 || format == AG_FORMAT_RGB10A2 ? AG_ENCODING_DISPLAY
                                                                    : AG_ENCODING_LINEAR;
}

AgRenderTarget ag_host_target(uint32_t framebuffer, int width, int height, AgFormat format) {
    AgRenderTarget target = ag_color_target(width, height, format);
    target.label = "host's framebuffer";
    target.encoding = usual_encoding(format);
    target.hosted = true;
    target.host_framebuffer = framebuffer;
    return target;
}

AgTexture ag_host_texture(uint32_t name, int width, int height, AgFormat format) {
    AgTexture texture = ag_texture(width, height, format);
    texture.label = "host's colour";
    texture.kind = AG_TEXTURE_COLOR;
    texture.encoding = usual_encoding(format);
    texture.hosted = true;
    texture.host_texture = name;
    return texture;
}

AgTexture ag_host_depth(uint32_t name, int width, int height) {
    AgTexture texture = ag_host_texture(name, width, height, AG_FORMAT_R32F);
    texture.label = "host's depth";
    texture.kind = AG_TEXTURE_DEPTH;
    texture.filter = AG_FILTER_NEAREST;
    return texture;
}
