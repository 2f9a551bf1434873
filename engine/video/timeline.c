#include "video/timeline.h"

#include "base/fail.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_REORDER = 32 }; /* how many packets a frame may be stored from its turn */

/* Matroska holds a frame's length in nanoseconds, from which 60000/1001 comes back inexact. */
static double exact_rate(double fps) {
    double television = round(fps * 1.001) / 1.001;
    return fabs(fps - television) < 1e-5 * fps ? television : fps;
}

/* ffprobe's base rate is one that every frame falls on. It is used unless it is the rate of
 * interlaced fields, or merely a fine grid under a phone's uneven frames. */
double ag_usual_rate(const AgJson *stream) {
    static const double usual[] = {24, 25, 30, 50, 60, 120, 240};
    double base = ag_field_number(stream, "r_frame_rate");
    double average = ag_field_number(stream, "avg_frame_rate");
    if (fabs(base / 2 - average) < 0.02 * average)
        return exact_rate(base / 2);
    if (average <= 0 || (base > 0 && base < fmax(61, 1.02 * average)))
        return exact_rate(base);
    for (int i = 0; i < AG_COUNT(usual); i++)
        if (usual[i] > 0.98 * average)
            return usual[i];
    return average;
}

/* A file that has ever been Matroska keeps times that were rounded to milliseconds. */
static double without_rounding(const AgTimeline *timeline, double time) {
    double on_grid = round(time * timeline->fps) / timeline->fps;
    double rounding = fmin(fmax(timeline->tick, 0.001), 0.25 / timeline->fps);
    return fabs(time - on_grid) < 0.999 * rounding ? on_grid : time;
}

static double time_of_stamp(const AgTimeline *timeline, double stamp, double shift) {
    double ticks = stamp - (double)timeline->frames.items[0].stamp;
    return without_rounding(timeline, ticks * timeline->tick + shift);
}

AgStatus ag_timeline_add(AgTimeline *timeline, int64_t stamp, AgError *error) {
    AgTimelineFrame frame = {stamp};
    int count = timeline->frames.count;
    double period = 1 / timeline->fps;
    if (count) {
        const AgTimelineFrame *before = &timeline->frames.items[count - 1];
        frame.shift = before->shift;
        frame.time = time_of_stamp(timeline, (double)stamp, frame.shift);
        if (frame.time < before->time - 2 * period) {
            frame.shift += before->time + period - frame.time;
            frame.time = before->time + period;
        } else if (frame.time <= before->time) {
            frame.time = before->time + fmin(period / 4, 0.002);
        }
    }
    timeline->uneven |= fabs(frame.time - count * period) >= period / 2;
    return AG_PUSH(timeline->frames, frame) ? AG_OK : AG_OUT_OF_MEMORY(error);
}

typedef struct Listing {
    int64_t first_stamp, wanted;
    AG_LIST(int64_t) stamps;
    AgPacket latest;
    bool untimed, out_of_memory;
} Listing;

static bool list_packet(void *context, const AgPacket *packet) {
    Listing *listing = context;
    listing->untimed = !packet->timed;
    if (packet->timed && !packet->hidden && packet->stamp >= listing->first_stamp) {
        listing->out_of_memory = !AG_PUSH(listing->stamps, packet->stamp);
        if (!listing->latest.timed || packet->stamp > listing->latest.stamp)
            listing->latest = *packet;
    }
    return !listing->untimed && !listing->out_of_memory && listing->stamps.count < listing->wanted;
}

static int by_value(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

/* An MP4 whose length is just its count of frames at its base rate need not be read through. */
static bool list_by_rate(Listing *listing, const AgTimeline *timeline, const AgMedia *media) {
    const AgJson *stream = media->picture;
    double step = 1 / timeline->fps / timeline->tick, count = ag_field_number(stream, "nb_frames");
    if (!ag_media_is(media, "mov") || fabs(step - round(step)) > 1e-6 || count < 1 ||
        ag_field_number(stream, "duration_ts") != count * round(step) ||
        fabs(ag_field_number(stream, "r_frame_rate") - timeline->fps) > 1e-6)
        return false;
    AgPacket packet = {.timed = true, .stamp = listing->first_stamp, .duration = llround(step)};
    while (listing->stamps.count < count && list_packet(listing, &packet))
        packet.stamp += packet.duration;
    return true;
}

static AgStatus take_listing(AgTimeline *timeline, Listing *listing, bool *agrees, AgError *error) {
    if (listing->out_of_memory)
        return AG_OUT_OF_MEMORY(error);
    int64_t *stamps = listing->stamps.items;
    bool all = listing->stamps.count < listing->wanted;
    int count = listing->stamps.count - (all ? 0 : MAX_REORDER);
    *agrees = stamps && !listing->untimed && count >= timeline->frames.count;
    if (*agrees)
        qsort(stamps, (size_t)listing->stamps.count, sizeof *stamps, by_value);
    for (int i = 0; *agrees && i < count; i++)
        *agrees = i < timeline->frames.count ? stamps[i] == timeline->frames.items[i].stamp
                                             : stamps[i] > stamps[i - 1];
    if (!*agrees)
        return AG_OK;
    while (timeline->frames.count < count)
        AG_TRY(ag_timeline_add(timeline, stamps[timeline->frames.count], error));
    timeline->listed_all = all;
    timeline->last_duration = all ? listing->latest.duration : 0;
    return AG_OK;
}

AgStatus ag_timeline_list(AgTimeline *timeline, const AgMedia *media, int64_t frame, bool *agrees,
                          AgError *error) {
    /* Going twice as far each time keeps the work of many jumps in proportion. */
    Listing listing = {timeline->frames.items[0].stamp,
                       frame < INT32_MAX ? 2 * frame + MAX_REORDER + 1 : INT64_MAX};
    AgStatus status =
        list_by_rate(&listing, timeline, media)
            ? AG_OK
            : ag_media_packets(media->path, media->picture, list_packet, &listing, error);
    if (status == AG_OK)
        status = take_listing(timeline, &listing, agrees, error);
    free(listing.stamps.items);
    return status;
}

/* From text such as 01:02:03.040000000. */
static double clock_seconds(const char *text) {
    double seconds = 0;
    for (double part; ag_parse_number(&text, &part); text += *text == ':')
        seconds = 60 * seconds + part;
    return seconds;
}

/* In ticks on the file's own clock; 0 if it gives none that can be trusted. */
static double stated_end(const AgTimeline *timeline, const AgMedia *media) {
    const AgJson *stream = media->picture;
    if (ag_media_is(media, "mov") && ag_media_seconds(media, stream) > 0)
        return ag_field_number(stream, "start_pts") + ag_field_number(stream, "duration_ts");
    return ag_media_is(media, "matroska")
               ? clock_seconds(ag_tag(stream, "DURATION")) / timeline->tick
               : 0;
}

double ag_timeline_end(const AgTimeline *timeline, const AgMedia *media) {
    const AgTimelineFrame *last = &timeline->frames.items[timeline->frames.count - 1];
    double period = 1 / timeline->fps;
    /* Some muxers round a stream's length down to the millisecond. */
    double ends[] = {stated_end(timeline, media),
                     (double)last->stamp + (double)timeline->last_duration};
    for (int i = 0; i < AG_COUNT(ends); i++) {
        double end = time_of_stamp(timeline, ends[i], last->shift);
        if (ends[i] > (double)last->stamp && end > last->time)
            return fabs(end - last->time - period) < 0.002 ? last->time + period : end;
    }
    return last->time +
           (timeline->frames.count > 1 ? fmin(last->time - last[-1].time, period) : period);
}
