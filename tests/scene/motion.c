#include "scene/motion.h"

#include "scene/walk.h"
#include "support/test.h"

static const AgGeometry geometry;
static const AgMaterial material;
static AgPoses poses;
static AgPoseMatcher matcher;
static int matched; /* a digit for each mesh: its earlier x, or 9 for none */

static AgNode mesh_at(float x, uint32_t id) {
    AgNode node = ag_node(&geometry, &material);
    node.position[0] = x;
    node.id = id;
    return node;
}

static AgStatus match(const AgVisit *visit, void *user) {
    (void)user;
    const float *world = ag_pose_match(&matcher, visit->key);
    matched = matched * 10 + (world ? (int)world[12] : 9);
    return AG_OK;
}

static int match_all(const AgScene *scene) {
    matched = 0;
    ASSERT_OK(ag_pose_matcher_start(&matcher, &poses, &error));
    ASSERT_OK(ag_scene_walk(scene, match, NULL, &error));
    return matched;
}

TEST(meshes_are_matched_by_id_then_by_order_and_else_by_place) {
    AgNode parts[] = {mesh_at(5, 0), mesh_at(6, 0)};
    AgNode nodes[] = {mesh_at(1, 0), mesh_at(2, 7), mesh_at(3, 7), mesh_at(4, 0),
                      ag_group(parts, 2)};
    nodes[4].id = 8;
    AgScene scene = ag_scene(nodes, AG_COUNT(nodes));
    ASSERT_OK(ag_poses_record(&poses, &scene, &error));
    ck_assert_int_eq(match_all(&scene), 123456);

    parts[0].visible = false;
    AgNode shuffled[] = {nodes[0], nodes[4], mesh_at(0, 0), nodes[3], nodes[1], nodes[1], nodes[1]};
    scene = ag_scene(shuffled, AG_COUNT(shuffled));
    ck_assert_int_eq(match_all(&scene), 1694239);
    ag_poses_free(&poses);
    ck_assert_int_eq(match_all(&scene), 9999999);
    ag_pose_matcher_free(&matcher);
}

TEST(a_copy_is_equal_until_something_moves) {
    AgNode node = mesh_at(1, 0);
    AgScene scene = ag_scene(&node, 1);
    AgPoses copy = {0};
    ASSERT_OK(ag_poses_record(&poses, &scene, &error));
    ck_assert(!ag_poses_equal(&copy, &poses));
    ASSERT_OK(ag_poses_copy(&copy, &poses, &error));
    ck_assert(ag_poses_equal(&copy, &poses));
    node.scale[1] = 2;
    ASSERT_OK(ag_poses_record(&poses, &scene, &error));
    ck_assert(!ag_poses_equal(&copy, &poses));
    ag_poses_free(&poses);
    ag_poses_free(&copy);
}
