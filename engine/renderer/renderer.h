/* The renderer's insides, for this folder. Other parts of the engine use services.h. */
#ifndef AG_RENDERER_RENDERER_H
#define AG_RENDERER_RENDERER_H

#include "base/fail.h"
#include "base/numbers.h"
#include "gl/headless.h"
#include "renderer/cache.h"
#include "renderer/draw_list.h"
#include "renderer/host.h"
#include "renderer/samplers.h"
#include "renderer/services.h"
#include "renderer/storage.h"

#include <afterglow/readback.h>

struct AgRenderer {
    AgGl gl;
    AgHeadless headless;
    AgRendererOptions options;
    AgError error;
    int call_depth;
    int hold_depth; /* like call_depth, but 0 while a callback runs the user's code */
    uint64_t call_count;

    AgCache objects;  /* by id */
    AgCache programs; /* by a hash of their text */
    AgSamplers samplers;

    AgRenderTarget window;
    AgTargetStorage host_storage; /* of the host's framebuffer that is being drawn into */
    AgHostChecks host_checks;
    /* What a sampler with no texture reads: images for plain 2D ones, and for the rest a target of
     * each shape, then one with samples. */
    AgTexture zeros, zero_ids;
    AgRenderTarget zero_targets[AG_SHAPE_3D + 2];
    AgGeometry triangle, quad;
    AgDrawList draws;
    AgPoseMatcher pose_matcher;
    AG_LIST(unsigned char) upload_rows;
    AgReader *reader; /* behind ag_read */
    bool is_exporting;
    AgGlObject loop_query;
    AgOwnState own;
};

#endif
