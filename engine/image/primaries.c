#include "image/primaries.h"

#include <cglm/mat3.h>
#include <string.h>

const double ag_srgb_chromaticities[8] = {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};
const double ag_xyz_chromaticities[8] = {1.0 / 3, 1.0 / 3, 1, 0, 0, 1, 0, 0};

const double *ag_cicp_primaries(int code) {
    static const double bt470m[] = {0.31, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08};
    static const double film[] = {0.31, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049};
    static const double bt2020[] = {0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046};
    static const double cinema_p3[] = {0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06};
    static const double display_p3[] = {0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06};
    /* The primaries of SD and HD television differ so little that nobody converts between them. */
    const double *television = ag_srgb_chromaticities;
    const double *codes[] = {
        [1] = television, [4] = bt470m,      [5] = television, [6] = television,
        [7] = television, [8] = film,        [9] = bt2020,     [10] = ag_xyz_chromaticities,
        [11] = cinema_p3, [12] = display_p3, [22] = television};
    return code >= 0 && code <= 22 ? codes[code] : NULL;
}

/* From RGB to Bradford cone responses, scaled so that white is 1 in each. Converting through this
 * maps one white to the other. */
static void to_cones(const double chromaticities[8], mat3 result) {
    mat3 bradford = {
        {0.8951f, -0.7502f, 0.0389f}, {0.2664f, 1.7135f, -0.0685f}, {-0.1614f, 0.0367f, 1.0296f}};
    vec3 cones[4];
    for (int i = 0; i < 4; i++) {
        float x = (float)chromaticities[2 * i], y = (float)chromaticities[2 * i + 1];
        glm_mat3_mulv(bradford, (vec3){x, y, 1 - x - y}, cones[i]);
    }
    for (int i = 0; i < 3; i++)
        glm_vec3_div(cones[i + 1], cones[0], result[i]);
    mat3 inverse;
    vec3 amounts;
    glm_mat3_inv(result, inverse);
    glm_mat3_mulv(inverse, GLM_VEC3_ONE, amounts);
    for (int i = 0; i < 3; i++)
        glm_vec3_scale(result[i], amounts[i], result[i]);
}

static void adapt(const double chromaticities[8], mat3 matrix) {
    mat3 from, to;
    to_cones(chromaticities, from);
    to_cones(ag_srgb_chromaticities, to);
    glm_mat3_inv(to, to);
    glm_mat3_mul(to, from, matrix);
}

void ag_relative_xyz_to_srgb(const double white[2], float matrix[3][3]) {
    adapt((double[]){white[0], white[1], 1, 0, 0, 1, 0, 0}, matrix);
}

void ag_primaries_to_srgb(const double chromaticities[8], float matrix[3][3]) {
    bool xyz = chromaticities[2] > 0.999 && chromaticities[5] > 0.999;
    if (!xyz) {
        adapt(chromaticities, matrix);
        return;
    }
    const double *white = ag_srgb_chromaticities;
    ag_relative_xyz_to_srgb(white, matrix);
    glm_vec3_scale(matrix[0], (float)(white[1] / white[0]), matrix[0]);
    glm_vec3_scale(matrix[2], (float)(white[1] / (1 - white[0] - white[1])), matrix[2]);
}
