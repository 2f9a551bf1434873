#include "video/timecode.h"
#include "video/tracks.h"

#include "base/numbers.h"

#include <json.h>
#include <string.h>

/* These describe the old file, and not what it shows. */
static const char *const stale_tags[] = {"major_brand", "minor_version", "compatible_brands",
                                         "encoder",     "software",      "duration"};
/* What ffmpeg puts into the standard boxes of both MP4 and QuickTime files. */
static const char mov_tags[] = "title artist album date comment description genre copyright "
                               "location location-eng creation_time timecode";

static bool is_stale(const char *key) {
    for (int i = 0; i < AG_COUNT(stale_tags); i++)
        if (ag_name_in(key, stale_tags[i]))
            return true;
    return false;
}

static bool holds_tag(const AgContainer *container, const char *key) {
    return !container->tags || ag_name_in(key, container->tags);
}

static void plan_file_tags(AgTracks *tracks, const AgContainer *container, const AgMedia *media) {
    ag_command_add(&tracks->outputs, "-map_metadata 1");
    for (int i = 0; i < AG_COUNT(stale_tags); i++)
        ag_command_tag(&tracks->outputs, "-metadata", stale_tags[i], "");
    AgJson *tags = ag_field(media->format, "tags");
    if (!tags)
        return;
    json_object_iter tag;
    json_object_object_foreachC(tags, tag) {
        if (is_stale(tag.key) || ag_name_in(tag.key, "timecode"))
            continue;
        if (!holds_tag(container, tag.key))
            ag_note_lost(tracks, "%s", tag.key);
        tracks->free_tags |= !ag_name_in(tag.key, mov_tags);
    }
}

static void plan_timecode(AgTracks *tracks, const AgContainer *container,
                          const AgVideoSource *source, double fps) {
    const AgMedia *media = source->media;
    const char *start = ag_tag(media->picture, "timecode");
    if (!*start)
        start = ag_tag(media->format, "timecode");
    const AgJson *stream;
    for (int i = 0; !*start && (stream = ag_media_stream(media, i)); i++)
        start = ag_tag(stream, "timecode");
    AgTimecode timecode = ag_timecode_after(start, source->fps, source->start, fps);
    /* Before 5.1, an MP4 with a timecode gets a last frame of many seconds, unless ffmpeg itself
     * keeps the rate steady. */
    if (*start && media->ffmpeg_version < AG_FFMPEG_5_1 && ag_container_is(container, "mp4 mov")) {
        tracks->steady_rate = source->even && tracks->picture_delay == 0;
        timecode = tracks->steady_rate ? timecode : (AgTimecode){""};
    }
    ag_command_tag(&tracks->outputs, "-metadata", "timecode", timecode.text);
    if (*start && !(timecode.text[0] && holds_tag(container, "timecode")))
        ag_note_lost(tracks, "timecode");
}

void ag_plan_metadata(AgTracks *tracks, const AgContainer *container, const AgVideoSource *source,
                      double fps) {
    static const char *const picture_tags[] = {"title", "language"};
    const AgMedia *media = source->media;
    plan_file_tags(tracks, container, media);
    plan_timecode(tracks, container, source, fps);
    for (int i = 0; i < AG_COUNT(picture_tags); i++)
        if (*ag_tag(media->picture, picture_tags[i]))
            ag_command_tag(&tracks->outputs, "-metadata:s:v:0", picture_tags[i],
                           ag_tag(media->picture, picture_tags[i]));
    ag_command_add(&tracks->outputs, "-map_chapters %d", container->chapters ? 1 : -1);
    if (!container->chapters && ag_item(ag_field(media->root, "chapters"), 0))
        ag_note_lost(tracks, "chapters");
}
