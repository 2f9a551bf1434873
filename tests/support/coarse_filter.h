/* Most GPUs round a sampling position to 1/256 of a texel, and llvmpipe filters floats exactly. */
#ifndef TESTS_SUPPORT_COARSE_FILTER_H
#define TESTS_SUPPORT_COARSE_FILTER_H

/* From here on, the fragment shaders that `renderer` compiles round as a GPU does. Desktop GL. */
void imitate_coarse_filter(void);

#endif
