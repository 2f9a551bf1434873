#include "scene/walk.h"

#include "support/test.h"

static const AgGeometry geometry;
static const AgMaterial material;
static int visits;
static uint32_t order;
static float last_world[16];

static AgStatus record(const AgVisit *visit, void *user) {
    (void)user;
    const AgNode *node = visit->node;
    visits++;
    order = order * 10 + node->id;
    memcpy(last_world, visit->world, sizeof last_world);
    return node->id == 9 ? AG_ERROR_BUSY : AG_OK;
}

static AgStatus walk(const AgNode *nodes, int count) {
    AgScene scene = ag_scene(nodes, count);
    return ag_scene_walk(&scene, record, NULL, &error);
}

TEST(children_are_scaled_then_turned_then_moved_by_their_parent) {
    AgNode child = ag_node(&geometry, &material), parent = ag_group(&child, 1);
    child.position[0] = 1;
    parent.scale[0] = 2;
    parent.position[2] = 7;
    ag_node_rotate(&parent, 90, 0, 0, 3);
    ASSERT_OK(walk(&parent, 1));
    const float expected[16] = {0, 2, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 2, 7, 1};
    for (int i = 0; i < 16; i++)
        ASSERT_NEAR(last_world[i], expected[i], 1e-6);
}

TEST(visible_nodes_come_in_order_until_a_visit_fails) {
    AgNode nodes[7];
    const uint32_t ids[] = {1, 2, 3, 9, 4, 5, 6};
    for (int i = 0; i < AG_COUNT(nodes); i++) {
        nodes[i] = ag_node(&geometry, &material);
        nodes[i].id = ids[i];
        nodes[i].children = &nodes[5 + i % 2];
        nodes[i].child_count = i < 2;
    }
    nodes[1].visible = false;
    ck_assert_int_eq(walk(nodes, 5), AG_ERROR_BUSY);
    ck_assert_uint_eq(order, 1539);
}

TEST(faulty_nodes_are_named) {
    AgNode children[] = {ag_group(NULL, 0), ag_node(&geometry, NULL)};
    AgNode root = ag_group(children, 2);
    children[1].label = "wheel";
    ASSERT_FAILS(walk(&root, 1), AG_ERROR_INVALID, "\"wheel\" (nodes[0].children[1]) has geometry");
    children[1] = ag_group(&root, 1);
    root.label = "cart";
    ASSERT_FAILS(walk(&root, 1), AG_ERROR_INVALID, "\"cart\" (nodes[0]) is its own descendant");
    children[0].child_count = 1;
    ASSERT_FAILS(walk(&root, 1), AG_ERROR_INVALID, "child_count");
    children[0].child_count = 0;
    children[1] = ag_node(NULL, NULL);
    children[0].rotation[1] = NAN;
    ASSERT_FAILS(walk(&root, 1), AG_ERROR_NOT_FINITE, "children[0]");
}

TEST(depth_is_limited_exactly) {
    AgNode chain[AG_MAX_NODE_DEPTH + 1];
    for (int i = 0; i < AG_MAX_NODE_DEPTH; i++)
        chain[i] = ag_group(&chain[i + 1], 1);
    chain[AG_MAX_NODE_DEPTH] = ag_node(&geometry, &material);
    ASSERT_OK(walk(chain + 1, 1));
    ck_assert_int_eq(visits, 1);
    ASSERT_FAILS(walk(chain, 1), AG_ERROR_LIMIT, "256 levels");
}

TEST(shared_children_count_each_time_towards_the_limit) {
    enum { COUNT = 2001 };
    static AgNode leaves[COUNT], groups[COUNT];
    for (int i = 0; i < COUNT; i++) {
        leaves[i] = ag_node(&geometry, &material);
        groups[i] = ag_group(leaves, COUNT);
    }
    ASSERT_FAILS(walk(groups, COUNT), AG_ERROR_LIMIT, "4000000 nodes");
    ck_assert_int_eq(visits, 0);
}
