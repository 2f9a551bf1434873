/* The engine works differently on software drivers. The gpu-path profile must get the other way. */
#include "support/post.h"

#include <stdlib.h>

TEST(the_gpu_path_profile_takes_the_path_of_hardware) {
    open_renderer();
    bool hardware = !ag_renderer_driver(renderer)->software;
    ck_assert(hardware || !getenv("TEST_GPU_PATH"));

    AgEffect blur = ag_effect("blur");
    ASSERT_OK(ag_effect_parse(&blur, "sigma", "16", &error));
    AgPicture picture = picture_of(noise_image(64, 48, AG_FORMAT_SRGBA8, 1, true), &blur, 1);
    AgRenderTarget target = ag_render_target(64, 48);
    RENDERS(ag_render_picture(renderer, &picture, NULL, &target));
    AgPassInfo passes[16];
    int count = ag_chain_passes(renderer, NULL, passes, AG_COUNT(passes));
    const AgPassInfo *reduced = &passes[count - 2];
    ck_assert_int_lt(reduced->width, 64);
    ck_assert_int_eq(reduced->format, hardware ? AG_FORMAT_RGBA16F : AG_FORMAT_RGBA32F);

    /* Hardware reads through a pixel buffer. */
    int buffers = ag_renderer_stats(renderer).buffers;
    read_bytes(&target);
    ck_assert_int_eq(ag_renderer_stats(renderer).buffers - buffers, hardware);
}
