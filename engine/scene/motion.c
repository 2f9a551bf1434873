#include "scene/motion.h"

#include "base/fail.h"
#include "scene/walk.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

typedef struct Recording {
    AgPoses *poses;
    AgError *error;
} Recording;

static AgStatus record_pose(const AgVisit *visit, void *user) {
    Recording *recording = user;
    AgPose pose = {visit->key};
    memcpy(pose.world, visit->world, sizeof pose.world);
    return AG_PUSH(recording->poses->list, pose) ? AG_OK : AG_OUT_OF_MEMORY(recording->error);
}

AgStatus ag_poses_record(AgPoses *poses, const AgScene *scene, AgError *error) {
    poses->list.count = 0;
    AgStatus status = ag_scene_walk(scene, record_pose, &(Recording){poses, error}, error);
    if (status != AG_OK)
        poses->list.count = 0;
    return status;
}

static size_t bytes_of(const AgPoses *poses) {
    return (size_t)poses->list.count * sizeof(AgPose);
}

bool ag_poses_equal(const AgPoses *a, const AgPoses *b) {
    return a->list.count == b->list.count &&
           (a->list.count == 0 || memcmp(a->list.items, b->list.items, bytes_of(a)) == 0);
}

AgStatus ag_poses_copy(AgPoses *to, const AgPoses *from, AgError *error) {
    if (from->list.count > to->list.count &&
        !AG_RESERVE(to->list, from->list.count - to->list.count))
        return AG_OUT_OF_MEMORY(error);
    if (from->list.count > 0)
        memmove(to->list.items, from->list.items, bytes_of(from));
    to->list.count = from->list.count;
    return AG_OK;
}

void ag_poses_free(AgPoses *poses) {
    free(poses->list.items);
    *poses = (AgPoses){0};
}

/* The table has two numbers for each bucket: a pose that has the bucket's key, and the first such
 * pose that is still unmatched. After those comes, for each pose, the next with the same key. */
enum { NONE = -1 };

AgStatus ag_pose_matcher_start(AgPoseMatcher *matcher, const AgPoses *poses, AgError *error) {
    static const AgPoses none;
    matcher->poses = poses ? poses : &none;
    int count = matcher->poses->list.count;
    matcher->cursor = matcher->table.count = 0;
    matcher->buckets = 2 * count;
    return AG_RESERVE(matcher->table, 2 * matcher->buckets + count) ? AG_OK
                                                                    : AG_OUT_OF_MEMORY(error);
}

static int *find_bucket(const AgPoseMatcher *matcher, uint64_t key) {
    for (size_t i = key % (size_t)matcher->buckets;; i = (i + 1) % (size_t)matcher->buckets) {
        int *bucket = &matcher->table.items[2 * i];
        if (bucket[0] == NONE || matcher->poses->list.items[bucket[0]].key == key)
            return bucket;
    }
}

static int *next_with_key(const AgPoseMatcher *matcher, int pose) {
    return &matcher->table.items[2 * matcher->buckets + pose];
}

static void build_table(AgPoseMatcher *matcher) {
    while (matcher->table.count < 2 * matcher->buckets)
        matcher->table.items[matcher->table.count++] = NONE;
    for (int pose = matcher->poses->list.count - 1; pose >= matcher->cursor; pose--) {
        int *bucket = find_bucket(matcher, matcher->poses->list.items[pose].key);
        *next_with_key(matcher, pose) = bucket[1];
        bucket[0] = bucket[1] = pose;
    }
}

const float *ag_pose_match(AgPoseMatcher *matcher, uint64_t key) {
    const AgPose *poses = matcher->poses->list.items;
    if (matcher->cursor == matcher->poses->list.count)
        return NULL;
    if (matcher->table.count == 0) {
        if (poses[matcher->cursor].key == key)
            return poses[matcher->cursor++].world;
        build_table(matcher);
    }
    int *bucket = find_bucket(matcher, key);
    int pose = bucket[1];
    if (pose == NONE)
        return NULL;
    bucket[1] = *next_with_key(matcher, pose);
    return poses[pose].world;
}

void ag_pose_matcher_free(AgPoseMatcher *matcher) {
    free(matcher->table.items);
}

AgMatrix ag_motion_between(const float world[16], const float previous_world[16]) {
    /* A mesh scaled flat has no inverse. Any axis across its plane gives it one. */
    mat4 solid;
    memcpy(solid, world, sizeof solid);
    for (int i = 0; i < 3; i++)
        if (glm_vec3_norm2(solid[i]) == 0)
            glm_vec3_cross(solid[(i + 1) % 3], solid[(i + 2) % 3], solid[i]);
    AgMatrix to_local;
    if (!ag_matrix_invert(ag_matrix_from((const float *)solid), &to_local))
        return ag_matrix_from((const float *)GLM_MAT4_IDENTITY);
    return ag_matrix_product(ag_matrix_from(previous_world), to_local);
}
