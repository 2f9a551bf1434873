/* A picture's `crop`. Without one, these change nothing. */
#ifndef AG_POST_CROP_H
#define AG_POST_CROP_H

#include "post/graph.h"

/* The part of one of the source's textures that is used. It shares the pixels. */
AgTexture ag_plan_crop(AgPlan *plan, AgTexture texture);
/* The crop's width or height, as a share of the image's. */
float ag_crop_share(const AgPicture *picture, int axis);
/* Narrows the camera that drew the whole image to that part of it. */
void ag_crop_camera(AgCamera *camera, const AgPicture *picture);

#endif
