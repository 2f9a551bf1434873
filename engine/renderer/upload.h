/* Textures from pixels in memory. On the GPU, rows run upwards and colour is premultiplied. */
#ifndef AG_RENDERER_UPLOAD_H
#define AG_RENDERER_UPLOAD_H

#include "renderer/storage.h"

AgStatus ag_check_image_texture(const AgTexture *texture, AgError *error);
/* That of an image that has been checked. */
AgGlExtent ag_image_extent(const AgTexture *texture);
/* What an image of this format may be stored as, at its most demanding. */
AgFormat ag_storage_format(AgFormat image_format, bool opaque);
/* Finds the texture's storage, uploading its pixels if they have changed. */
AgStatus ag_upload(AgRenderer *renderer, const AgTexture *texture, AgStoredTexture **stored,
                   AgFormat *format);

#endif
