/* The orthogonal Procrustes problem: the best turn is the orthogonal factor of the mean outer
 * product of the two sets of normals. */
#include "image/normals.h"

#include "base/numbers.h"
#include "image/pixels.h"

#include <cglm/cglm.h>

enum { SAMPLES_ACROSS = 128, NEWTON_STEPS = 40 };
/* Mean cosines between the two sets: the least that is accepted, and a gain too small to matter. */
static const float least_fit = 0.8f, slight_gain = 0.01f;

typedef struct Surface {
    const AgImage *distances;
    float pixel_size; /* at distance 1 */
    int step;
} Surface;

static void point_at(const Surface *surface, int x, int y, vec3 point) {
    const AgImage *image = surface->distances;
    float distance = ((const float *)ag_image_row(image, y))[x];
    point[0] = ((float)x + 0.5f - (float)image->width / 2) * surface->pixel_size * distance;
    point[1] = ((float)image->height / 2 - (float)y - 0.5f) * surface->pixel_size * distance;
    point[2] = -distance;
}

/* False at an edge, and on the background. */
static bool tangent_at(const Surface *surface, int x, int y, int dx, int dy, vec3 tangent) {
    vec3 before, here, after;
    point_at(surface, x - dx, y - dy, before);
    point_at(surface, x, y, here);
    point_at(surface, x + dx, y + dy, after);
    glm_vec3_sub(after, before, tangent);
    float bend = fabsf(before[2] + after[2] - 2 * here[2]);
    return isfinite(bend) && here[2] < 0 && bend < 0.1f * glm_vec3_norm(tangent);
}

static void correlate(const AgImage *normals, const Surface *surface, mat3 mean) {
    int step = surface->step, count = 0;
    glm_mat3_zero(mean);
    for (int y = step; y < normals->height - step; y += step)
        for (int x = step; x < normals->width - step; x += step) {
            const float *given = (const float *)ag_image_row(normals, y) + 4 * x;
            vec3 right, up, derived;
            if (given[3] == 0 || !tangent_at(surface, x, y, step, 0, right) ||
                !tangent_at(surface, x, y, 0, -step, up))
                continue;
            glm_vec3_normalize(right);
            glm_vec3_normalize(up);
            glm_vec3_crossn(right, up, derived);
            for (int i = 0; i < 3; i++)
                glm_vec3_muladds(derived, given[i], mean[i]);
            count++;
        }
    glm_mat3_scale(mean, 1 / (float)ag_max(count, 1));
}

static void cofactors(mat3 matrix, mat3 result) {
    for (int i = 0; i < 3; i++)
        glm_vec3_cross(matrix[(i + 1) % 3], matrix[(i + 2) % 3], result[i]);
}

static void orthogonal_factor(mat3 mean, mat3 turn) {
    /* A scene of only two planes leaves one axis undetermined, and the cofactors supply it. With
     * one plane, the small identity term supplies the other two. */
    mat3 other;
    cofactors(mean, other);
    glm_mat3_copy(mean, turn);
    for (int i = 0; i < 3; i++) {
        glm_vec3_muladds(other[i], 0.1f, turn[i]);
        turn[i][i] += 1e-3f;
    }
    for (int step = 0; step < NEWTON_STEPS; step++) {
        cofactors(turn, other);
        float determinant = glm_vec3_dot(turn[0], other[0]);
        for (int i = 0; i < 3; i++)
            glm_vec3_muladds(other[i], 1 / determinant, turn[i]);
        glm_mat3_scale(turn, 0.5f);
    }
}

bool ag_turn_normals_to_camera(const AgImage *normals, const AgImage *distances, float fov) {
    Surface surface = {distances, 2 * tanf(glm_rad(fov) / 2) / (float)distances->height,
                       ag_max(ag_min(normals->width, normals->height) / SAMPLES_ACROSS, 1)};
    mat3 mean, turn;
    correlate(normals, &surface, mean);
    orthogonal_factor(mean, turn);
    float fit = 0;
    for (int i = 0; i < 3; i++)
        fit += glm_vec3_dot(turn[i], mean[i]);
    if (!(fit >= least_fit))
        return false;
    if (fit - glm_mat3_trace(mean) < slight_gain)
        return true;
    float *normal = normals->pixels;
    for (size_t i = 0; i < ag_pixel_count(normals); i++, normal += 4)
        glm_mat3_mulv(turn, (vec3){normal[0], normal[1], normal[2]}, normal);
    return true;
}
