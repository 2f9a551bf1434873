#include "scene/walk.h"

#include "base/fail.h"
#include "base/numbers.h"

#include <cglm/cglm.h>
#include <string.h>

/* One array of siblings, part way through. */
typedef struct Level {
    mat4 parent;
    const AgNode *nodes;
    int count, current;
    AgVisit inherited;
} Level;

typedef struct Walk {
    Level levels[AG_MAX_NODE_DEPTH];
    int depth;
    AgError *error;
} Walk;

static const AgNode *node_at(const Walk *walk, int depth) {
    return &walk->levels[depth].nodes[walk->levels[depth].current];
}

/* Names the node by its label and by its place, as most nodes have no label. */
static AgStatus fail_at(const Walk *walk, int depth, AgStatus status, const char *cause) {
    ag_set_error(walk->error, status, "node \"%s\" (nodes[%d]",
                 ag_label(node_at(walk, depth)->label), walk->levels[0].current);
    for (int i = 1; i <= ag_min(depth, 8); i++)
        ag_append_error(walk->error, ".children[%d]", walk->levels[i].current);
    ag_append_error(walk->error, "%s) %s", depth > 8 ? "..." : "", cause);
    return status;
}

/* A cycle always runs into a limit, so only then is it worth looking for one. */
static AgStatus fail_at_limit(const Walk *walk, int limit, const char *unit) {
    for (int late = 1; late <= walk->depth; late++)
        for (int early = 0; early < late; early++)
            if (node_at(walk, early) == node_at(walk, late))
                return fail_at(walk, early, AG_ERROR_INVALID,
                               "is its own descendant: the scene has a cycle");
    fail_at(walk, walk->depth, AG_ERROR_LIMIT, "takes the scene past the limit of");
    ag_append_error(walk->error, " %d %s", limit, unit);
    return AG_ERROR_LIMIT;
}

static void place(const AgNode *node, mat4 parent, mat4 world) {
    mat4 local;
    if (node->matrix) {
        memcpy(local, node->matrix, sizeof local);
        glm_mat4_mul(parent, local, world);
        return;
    }
    versor rotation;
    memcpy(rotation, node->rotation, sizeof rotation);
    glm_quat_normalize(rotation);
    glm_quat_mat4(rotation, local);
    for (int i = 0; i < 3; i++) {
        glm_vec4_scale(local[i], node->scale[i], local[i]);
        local[3][i] = node->position[i];
    }
    glm_mul(parent, local, world);
}

static AgStatus check_links(const Walk *walk, const AgNode *node) {
    if (node->mesh.geometry && !node->mesh.material)
        return fail_at(walk, walk->depth, AG_ERROR_INVALID, "has geometry but no material");
    if (node->child_count < 0 || (node->child_count > 0 && !node->children))
        return fail_at(walk, walk->depth, AG_ERROR_INVALID,
                       "has a child_count that does not match its children");
    if (node->child_count > 0 && walk->depth + 1 == AG_MAX_NODE_DEPTH)
        return fail_at_limit(walk, AG_MAX_NODE_DEPTH, "levels");
    return AG_OK;
}

static Level *descend(Walk *walk, const AgNode *nodes, int count) {
    Level *level = &walk->levels[++walk->depth];
    level->nodes = nodes;
    level->count = count;
    level->current = -1;
    level->inherited = (AgVisit){.layers = 1};
    return level;
}

/* NULL at the end of the scene. */
static const AgNode *next_node(Walk *walk) {
    for (; walk->depth >= 0; walk->depth--)
        if (++walk->levels[walk->depth].current < walk->levels[walk->depth].count)
            return node_at(walk, walk->depth);
    return NULL;
}

/* A walk of its own, so that a scene past a limit is refused before visits have used any memory. */
static AgStatus check_shape(Walk *walk, const AgScene *scene) {
    int seen = 0;
    descend(walk, scene->nodes, scene->node_count);
    for (const AgNode *node = next_node(walk); node; node = next_node(walk)) {
        if (++seen > AG_MAX_NODES)
            return fail_at_limit(walk, AG_MAX_NODES, "nodes");
        if (!node->visible)
            continue;
        AG_TRY(check_links(walk, node));
        if (node->child_count > 0)
            descend(walk, node->children, node->child_count);
    }
    return AG_OK;
}

static AgStatus enter(Walk *walk, const AgNode *node, AgVisitFn visit, void *user) {
    mat4 world;
    Level *level = &walk->levels[walk->depth];
    place(node, level->parent, world);
    const AgVisit *parent = &level->inherited;
    uint64_t key = ag_scramble(node->id ? (uint64_t)node->id << 32
                                        : parent->key + (uint64_t)level->current + 1);
    if (!ag_all_finite((const float *)world, 16) || !ag_all_finite(node->rotation, 4))
        return fail_at(walk, walk->depth, AG_ERROR_NOT_FINITE,
                       "has a position, rotation, scale or matrix that is not finite");
    AgVisit own = {node, (const float *)world, key, node->id ? node : parent->id_owner,
                   node->layers ? node->layers : parent->layers};
    if (node->child_count > 0) {
        Level *children = descend(walk, node->children, node->child_count);
        glm_mat4_copy(world, children->parent);
        children->inherited = own;
    }
    return node->mesh.geometry ? visit(&own, user) : AG_OK;
}

AgStatus ag_scene_walk(const AgScene *scene, AgVisitFn visit, void *user, AgError *error) {
    if (scene->node_count < 0 || (scene->node_count > 0 && !scene->nodes))
        return AG_FAIL(error, AG_ERROR_INVALID, "the scene's node_count does not match its nodes");
    Walk walk; /* too large to clear for every scene */
    walk.depth = -1;
    walk.error = error;
    AG_TRY(check_shape(&walk, scene));
    glm_mat4_identity(descend(&walk, scene->nodes, scene->node_count)->parent);
    for (const AgNode *node = next_node(&walk); node; node = next_node(&walk))
        if (node->visible)
            AG_TRY(enter(&walk, node, visit, user));
    return AG_OK;
}
