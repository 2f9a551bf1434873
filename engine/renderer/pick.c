/* From a pixel to its id, and from an id to its node. */
#include "renderer/renderer.h"
#include "scene/walk.h"

typedef struct Search {
    uint32_t id;
    const AgNode *found;
} Search;

static AgStatus stop_at_id(const AgVisit *visit, void *user) {
    Search *search = user;
    if (!visit->id_owner || visit->id_owner->id != search->id)
        return AG_OK;
    search->found = visit->id_owner;
    return AG_ERROR_CANCELLED;
}

const AgNode *ag_find_node(const AgScene *scene, uint32_t id) {
    Search search = {id};
    if (id)
        ag_scene_walk(scene, stop_at_id, &search, NULL);
    return search.found;
}

static AgStatus read_id(AgRenderer *renderer, const AgRenderTarget *target, int x, int y,
                        uint32_t *id) {
    int slot = ag_id_attachment(target);
    if (slot < 0)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                       "target \"%s\" has no ids to pick from; set its extra[0] to AG_FORMAT_ID",
                       ag_label(target->label));
    /* The pixels are those of the last draw, whatever the fields have said since. */
    AgTexture ids = ag_target_attachment(target, slot);
    AgTextureInfo info;
    AG_TRY(ag_describe_texture(renderer, &ids, &info));
    if (info.blank || x < 0 || y < 0 || x >= info.width || y >= info.height)
        return AG_OK;
    return ag_read(renderer, ids, x, y, &(AgImage){1, 1, AG_FORMAT_ID, id});
}

AgStatus ag_pick(AgRenderer *renderer, const AgScene *scene, const AgRenderTarget *target, int x,
                 int y, const AgNode **node) {
    uint32_t id = 0;
    target = ag_destination(renderer, target);
    ag_enter(renderer);
    AgStatus status = target ? read_id(renderer, target, x, y, &id) : AG_OK;
    *node = ag_find_node(scene, id);
    return ag_leave(renderer, status);
}
