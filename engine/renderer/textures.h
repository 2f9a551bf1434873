/* Turning any AgTexture, an image or an attachment, into something to bind. */
#ifndef AG_RENDERER_TEXTURES_H
#define AG_RENDERER_TEXTURES_H

#include "gl/gl.h"

typedef struct AgSampled {
    GLenum binding;
    GLuint texture, sampler;
} AgSampled;

void ag_create_samplers(AgRenderer *renderer);
void ag_delete_samplers(AgRenderer *renderer);

/* GL_TEXTURE_2D or the like. */
static inline GLenum ag_texture_binding(const AgTexture *texture) {
    return texture->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
}

/* GL_SAMPLER_2D or the like: what a shader declares to read the texture. */
GLenum ag_sampler_type(const AgTexture *texture, AgFormat format);

/* Uploads, resolves and makes mipmaps as needed, so it disturbs bindings. NULL gives zeros. `type`
 * is that of the shader's sampler. */
AgStatus ag_prepare_texture(AgRenderer *renderer, const AgTexture *texture, GLenum type,
                            AgSampled *sampled);

#endif
