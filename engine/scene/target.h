/* What follows from the fields of a target. */
#ifndef AG_SCENE_TARGET_H
#define AG_SCENE_TARGET_H

#include <afterglow/error.h>
#include <afterglow/target.h>

AgFormat ag_attachment_format(const AgRenderTarget *target, int slot);
/* The first attachment that holds ids, or -1. */
int ag_id_attachment(const AgRenderTarget *target);
/* Whether the format holds data, such as ids, and not colour. Data is never averaged. */
bool ag_is_data(AgFormat format);
/* False for the formats that only the GPU stores. */
bool ag_fits_in_memory(AgFormat format);
bool ag_borrows_depth(const AgRenderTarget *target);

/* How many faces or layers there are at mip level 0. */
int ag_layer_count(AgShape shape, int layers);
/* The length of a side at a mip level. */
int ag_level_size(int size, int level);
AgStatus ag_check_viewport(const AgRenderTarget *target, AgError *error);
/* Whether it has a viewport, with no pixels in it. */
bool ag_viewport_is_empty(const AgRenderTarget *target);
/* Where draws go, from the bottom left of the target's level. */
AgRect ag_target_area(const AgRenderTarget *target);
/* Whether a draw covers the whole target: it is 2D, with one level and no viewport. */
bool ag_is_plain(const AgRenderTarget *target);

#endif
