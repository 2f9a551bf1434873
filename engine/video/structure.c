#include "video/structure.h"

#include "base/numbers.h"
#include "system/input.h"
#include "video/walk.h"

#include <stdlib.h>

AgStatus ag_check_structure(AgStructure *structure, const AgMedia *media, AgError *error) {
    *structure = (AgStructure){.whole_frames = INT64_MAX};
    static const struct {
        const char *container;
        bool (*walk)(AgWalk *);
    } kinds[] = {{"gif", ag_walk_gif},
                 {"apng", ag_walk_apng},
                 {"avi", ag_walk_avi},
                 {"flv", ag_walk_flv},
                 {"matroska", ag_walk_matroska},
                 {"mov", ag_walk_boxes},
                 {"mpegts", ag_walk_transport_stream},
                 {"mxf", ag_walk_mxf},
                 {"ogg", ag_walk_ogg}};
    bool (*walk_file)(AgWalk *) = NULL;
    for (int i = 0; i < AG_COUNT(kinds); i++)
        if (ag_media_is(media, kinds[i].container))
            walk_file = kinds[i].walk;
    if (!walk_file)
        return AG_OK;
    AgWalk walk = {.video_id = strtol(ag_field_text(media->picture, "id"), NULL, 0)};
    AG_TRY(ag_open_input(&walk.file, &walk.size, media->path, error));
    structure->damaged = !walk_file(&walk);
    structure->plays = walk.plays;
    if (structure->damaged && walk_file != ag_walk_boxes)
        structure->whole_frames = walk.frames;
    fclose(walk.file);
    return AG_OK;
}

int64_t ag_whole_fragments_size(const char *path) {
    AgWalk walk = {0};
    if (ag_open_input(&walk.file, &walk.size, path, NULL) != AG_OK)
        return 0;
    ag_walk_boxes(&walk);
    fclose(walk.file);
    return walk.samples_end;
}
