#include "video/still.h"

#include "base/numbers.h"
#include "image/normals.h"

#include <stdio.h>

static const AgImageUse uses[] = {[AG_CONTENT_DEPTH] = AG_USE_DEPTH,
                                  [AG_CONTENT_NORMALS] = AG_USE_NORMALS,
                                  [AG_CONTENT_VELOCITY] = AG_USE_MOTION};

void ag_still_clear(AgStill *still) {
    ag_metadata_free(still->metadata);
    still->metadata = NULL;
    still->traits = (AgFileTraits){0};
    for (int i = 0; i < AG_COUNT(still->passes); i++)
        ag_image_free(&still->passes[i].image);
}

AgStatus ag_still_load(AgStill *still, AgImage *image, const char *path, AgError *error) {
    ag_still_clear(still);
    ag_image_free(image);
    snprintf(still->path, sizeof still->path, "%s", path);
    AgLoadOptions options = {still->options.use, still->options.layer, &still->metadata};
    return ag_load_image(image, path, &options, &still->traits, error);
}

bool ag_still_has(const AgStill *still, AgContent content) {
    return still->traits.passes & 1U << uses[content];
}

static AgStatus read_pass(AgStill *still, AgContent content, float fov, AgError *error) {
    AgTexture *pass = &still->passes[content];
    const AgTexture *depth = NULL;
    if (content == AG_CONTENT_NORMALS)
        AG_TRY(ag_still_pass(still, AG_CONTENT_DEPTH, fov, &depth, error));
    if (!pass->id) {
        *pass = ag_texture_from_image((AgImage){0});
        pass->label = ag_content_name(content);
    }
    ag_texture_changed(pass);
    AgImage *image = &pass->image;
    AG_TRY(ag_image_load_with(image, still->path,
                              &(AgLoadOptions){uses[content], still->options.layer}, error));
    /* Normals that are given up on are derived from depth. */
    if (depth && (depth->image.width != image->width || depth->image.height != image->height ||
                  !ag_turn_normals_to_camera(image, &depth->image, fov))) {
        ag_image_free(image);
        still->traits.passes &= ~(1U << AG_USE_NORMALS);
    }
    return AG_OK;
}

AgStatus ag_still_pass(AgStill *still, AgContent content, float fov, const AgTexture **pass,
                       AgError *error) {
    if (ag_still_has(still, content) && !still->passes[content].image.pixels)
        AG_TRY(read_pass(still, content, fov, error));
    *pass = ag_still_has(still, content) ? &still->passes[content] : NULL;
    return AG_OK;
}
