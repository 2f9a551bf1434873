/* What a sink takes over from the source, and what it has to say that it cannot hold. */
#include "capture/sink.h"

#include "base/fail.h"

#include <stdlib.h>

void ag_sink_tell_lost(const AgSink *sink, const char *what) {
    AgError notice;
    ag_set_error(&notice, AG_OK, "'%s' cannot hold the source's %s", sink->file.path, what);
    if (sink->notice)
        sink->notice(notice.message, sink->user);
}

static void deepen_video(AgSink *sink, const AgVideoSource *source) {
    const AgContainer *container;
    if (ag_find_container(&container, sink->file.path, NULL) != AG_OK)
        return;
    /* Few players take H.264 or VP9 of 10 bits, so only a video that had them already gets them. */
    if (container->deep && (source->media || container->codec->takes != AG_TAKES_420))
        sink->format = AG_FORMAT_SRGBA16;
    else
        ag_sink_tell_lost(sink, container->deep
                                    ? "bit depth: it has 8 bits, or 10 if you ask for 16"
                                    : "bit depth: it has 8 bits");
}

static void deepen_image(AgSink *sink, AgFormat format) {
    AgImageTraits traits;
    if (ag_image_traits(&traits, sink->file.path, (AgImage){sink->width, sink->height, format},
                        NULL) != AG_OK)
        return;
    ag_sink_store_as(sink, traits);
    if (traits.stored == AG_FORMAT_SRGBA8)
        ag_sink_tell_lost(sink, "bit depth: it has 8 bits");
}

void ag_sink_follow_footage(AgSink *sink, const AgExport *job, AgFormat format,
                            const AgVideoSource *source) {
    sink->video_options.source = *source;
    if (source->uneven && (sink->kind == AG_SINK_FRAMES || sink->kind == AG_SINK_RAW))
        ag_sink_tell_lost(sink, "uneven frame times: ask for a rate to make them even");
    if (job->bits || job->content != AG_CONTENT_COLOR || sink->kind == AG_SINK_RAW ||
        (format != AG_FORMAT_SRGBA16 && format != AG_FORMAT_RGBA32F))
        return;
    if (sink->kind == AG_SINK_VIDEO)
        deepen_video(sink, source);
    else
        deepen_image(sink, format);
}

static AgStatus name_lost(const AgSink *sink, const AgMetadata *metadata, AgText *lost,
                          AgError *error) {
    if (sink->kind == AG_SINK_VIDEO) {
        ag_name_metadata(lost, metadata);
        return AG_OK;
    }
    AgImageOptions options = sink->options;
    options.metadata = metadata;
    return ag_name_lost_metadata(
        lost, sink->file.path, (AgImage){sink->width, sink->height, sink->format}, &options, error);
}

AgStatus ag_sink_set_metadata(AgSink *sink, int64_t frame, const AgMetadata *metadata,
                              AgError *error) {
    AgMetadata *copy = ag_sink_metadata(sink, frame);
    ag_clear_metadata(copy);
    if (!metadata || sink->kind == AG_SINK_RAW)
        return AG_OK;
    if (sink->kind != AG_SINK_VIDEO)
        AG_TRY(ag_copy_metadata(copy, metadata, error));
    if (sink->told_of_metadata)
        return AG_OK;
    AgText lost = {0};
    AgStatus status = name_lost(sink, metadata, &lost, error);
    sink->told_of_metadata = status == AG_OK && lost.length && !lost.failed;
    if (sink->told_of_metadata)
        ag_sink_tell_lost(sink, lost.chars + sizeof ", " - 1);
    free(lost.chars);
    return status;
}
