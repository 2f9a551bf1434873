/* Cube maps and volumes, as Shadertoy's files hold them. ag_image_free frees a result's image. */
#ifndef AG_IMPORT_SOLID_TEXTURES_H
#define AG_IMPORT_SOLID_TEXTURES_H

#include <afterglow/texture.h>

/* Reads sky.jpg and then sky_1.jpg to sky_5.jpg, or one image with the six faces in a row or a
 * column. `mirrored` turns the world upside down. Unless `folder` is empty, every file must be in
 * it. */
AgStatus ag_load_cube_map(AgTexture *texture, const char *path, const char *folder, bool mirrored,
                          AgError *error);
/* Reads a .bin file. */
AgStatus ag_load_volume(AgTexture *texture, const char *path, AgError *error);

#endif
