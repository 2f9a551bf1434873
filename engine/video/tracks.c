#include "video/tracks.h"

#include "base/fail.h"
#include "base/numbers.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* In seconds. Sound that starts less than this before the picture is encoder priming, and is not
 * kept. */
static const double run_up = 0.1;
/* Sound that is out by less than this is in step. */
static const double in_step = 0.01;

static const char text_subtitles[] = "subrip srt ass ssa mov_text webvtt text";

/* One of ffmpeg's inputs. */
typedef struct Input {
    const AgMedia *media;
    int number;
    bool whole;
    double zero; /* the time on its clock at which the output starts */
} Input;

typedef struct Plan {
    AgTracks *tracks;
    const AgContainer *container;
    int inputs, streams, sounds, subtitles; /* so far */
} Plan;

void ag_note_lost(AgTracks *tracks, const char *format, ...) {
    char item[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item, sizeof item, format, arguments);
    va_end(arguments);
    ag_text_printf(&tracks->lost, "%s%s", tracks->lost.length ? ", " : "", item);
}

static Input add_input(Plan *plan, const AgMedia *media, double zero, double length, bool whole) {
    AgCommand *inputs = &plan->tracks->inputs;
    if (zero > 0)
        ag_command_add(inputs, whole ? "-itsoffset -%s" : "-ss %s", ag_time_numeral(zero).text);
    if (length > 0)
        ag_command_add(inputs, "-t %s", ag_time_numeral(length).text);
    ag_command_input(inputs, media->path);
    plan->tracks->ffmpeg_version = media->ffmpeg_version;
    ag_media_keep_clock(media, &plan->tracks->clocks, ++plan->inputs);
    return (Input){media, plan->inputs, whole, zero};
}

/* QuickTime has one spelling for each of these languages, and ffmpeg drops the other. */
static const char *quicktime_language(const char *language) {
    static const char *const spellings[][2] = {
        {"fre", "fra"}, {"deu", "ger"}, {"nld", "dut"}, {"swe", "sve"}, {"ell", "gre"},
        {"isl", "ice"}, {"zho", "chi"}, {"cze", "ces"}, {"rum", "ron"}, {"slo", "slk"}};
    for (int i = 0; i < AG_COUNT(spellings); i++)
        if (ag_name_in(language, spellings[i][0]))
            return spellings[i][1];
    return language;
}

static void map_stream(Plan *plan, const Input *input, const AgJson *stream) {
    AgCommand *outputs = &plan->tracks->outputs;
    ag_command_add(outputs, "-map %d:%d", input->number, (int)ag_field_number(stream, "index"));
    plan->tracks->carries_streams = true;
    /* These say how to use a stream, so they stay when all other tags are stripped. */
    static const char *const kept_tags[] = {"language", "filename", "mimetype"};
    char option[32];
    snprintf(option, sizeof option, "-metadata:s:%d", ++plan->streams);
    for (int i = 0; i < AG_COUNT(kept_tags); i++) {
        const char *value = ag_tag(stream, kept_tags[i]);
        if (*value)
            ag_command_tag(outputs, option, kept_tags[i],
                           ag_container_is(plan->container, "mov") ? quicktime_language(value)
                                                                   : value);
    }
}

typedef struct GapSearch {
    double tick;
    int seen;
    int64_t stamp, step;
    bool found;
} GapSearch;

static bool find_gap(void *context, const AgPacket *packet) {
    GapSearch *search = context;
    if (!packet->timed)
        return true;
    int64_t step = packet->stamp - search->stamp;
    search->found =
        ++search->seen > 2 && fabs((double)(step - search->step)) * search->tick > in_step;
    search->stamp = packet->stamp;
    search->step = step;
    return !search->found;
}

/* Only Matroska's players can be relied on to follow the times of sound. For the others, silence
 * has to be put in, and so the sound encoded again. */
static AgStatus can_copy_sound(const Plan *plan, const Input *input, const AgJson *stream,
                               bool *can, AgError *error) {
    const AgContainer *container = plan->container;
    *can = input->whole && container->copied_sound &&
           ag_field_in(stream, "codec_name", container->copied_sound);
    if (!*can || ag_container_is(container, "matroska webm"))
        return AG_OK;
    GapSearch search = {ag_field_number(stream, "time_base")};
    search.found = ag_media_start_of(input->media, stream) > input->zero + run_up / 2;
    if (!search.found)
        AG_TRY(ag_media_packets(input->media->path, stream, find_gap, &search, error));
    *can = !search.found;
    return AG_OK;
}

/* 0 for a lossy codec. */
static int lossless_bits(const AgJson *stream) {
    if (strncmp(ag_field_text(stream, "codec_name"), "pcm_", 4) != 0 &&
        !ag_field_in(stream, "codec_name",
                     "flac alac truehd mlp wavpack tta ape s302m wmalossless") &&
        !strstr(ag_field_text(stream, "profile"), "DTS-HD MA"))
        return 0;
    double bits = ag_field_number(stream, "bits_per_raw_sample");
    return ag_max(16, (int)(bits > 0 ? bits : ag_field_number(stream, "bits_per_sample")));
}

void ag_add_lossy_sound(AgCommand *command, const AgContainer *container, const AgMedia *media,
                        int number, int channels) {
    bool opus = strcmp(container->lossy_sound, "opus") == 0;
    /* ffmpeg calls its own encoder of Opus experimental. */
    ag_command_add(command, "-c:a:%d %s%s -b:a:%d %dk -strict:a:%d experimental", number,
                   opus && media->has_libopus ? "lib" : "", container->lossy_sound, number,
                   ag_max(opus ? 160 : 192, 64 * channels), number);
    /* The earlier default makes a steady tone waver. */
    if (media->ffmpeg_version < AG_FFMPEG_5_1 && strcmp(container->lossy_sound, "aac") == 0)
        ag_command_add(command, "-aac_coder:a:%d twoloop", number);
}

/* Opus knows only some layouts of surround sound, and ffmpeg's own encoder none. */
static const char *layout_filter(const Plan *plan, const AgMedia *media, int channels) {
    if (strcmp(plan->container->lossy_sound, "opus") != 0)
        return "";
    if (media->has_libopus)
        return ",aformat=channel_layouts=7.1|5.1|stereo|mono";
    if (channels > 2)
        ag_note_lost(plan->tracks, "surround sound (this ffmpeg lacks libopus)");
    return ",aformat=channel_layouts=stereo|mono";
}

static void encode_sound(const Plan *plan, const Input *input, const AgJson *stream) {
    const AgContainer *container = plan->container;
    AgCommand *outputs = &plan->tracks->outputs;
    int number = plan->sounds, bits = lossless_bits(stream);
    int channels = (int)ag_field_number(stream, "channels");
    bool floats = ag_field_in(stream, "sample_fmt", "flt fltp dbl dblp");
    if (!bits || !container->lossless_sound) {
        ag_add_lossy_sound(outputs, container, input->media, number, channels);
        if (bits > 16)
            ag_note_lost(plan->tracks, "%d-bit sound in track %d (it is compressed)", bits,
                         number + 1);
    } else if (strcmp(container->lossless_sound, "flac") == 0 && bits <= 24) {
        ag_command_add(outputs, "-c:a:%d flac", number);
    } else {
        ag_command_add(outputs, "-c:a:%d pcm_%s%dle", number, floats ? "f" : "s",
                       bits > 24   ? 32
                       : bits > 16 ? 24
                                   : 16);
    }
    /* A broadcast may change its channels midway, and ffmpeg would then pad from the start again.
     */
    ag_command_add(outputs, "-filter:a:%d aresample=async=1:min_hard_comp=0.01%s%s", number,
                   ag_media_is(input->media, "mpegts mpeg") ? "" : ":first_pts=0",
                   layout_filter(plan, input->media, channels));
}

static AgStatus plan_sound(Plan *plan, const Input *input, AgError *error) {
    const AgContainer *container = plan->container;
    if (input->media->sound && !container->lossy_sound) {
        ag_note_lost(plan->tracks, "sound");
        return AG_OK;
    }
    const AgJson *stream;
    for (int i = 0, count = 0; (stream = ag_media_stream(input->media, i)); i++) {
        if (!ag_field_in(stream, "codec_type", "audio"))
            continue;
        count++;
        bool readable = *ag_field_text(stream, "codec_name") &&
                        *ag_field_text(stream, "sample_fmt") &&
                        ag_field_number(stream, "channels") > 0;
        if (!readable || (plan->sounds && ag_container_is(container, "flv"))) {
            ag_note_lost(plan->tracks, "sound track %d%s", count,
                         readable ? "" : " (ffmpeg cannot decode it)");
            continue;
        }
        bool copy;
        AG_TRY(can_copy_sound(plan, input, stream, &copy, error));
        map_stream(plan, input, stream);
        if (copy)
            ag_command_add(&plan->tracks->outputs, "-c:a:%d copy", plan->sounds);
        else
            encode_sound(plan, input, stream);
        /* Older versions call FLAC in an MP4 experimental. */
        if (copy && ag_field_in(stream, "codec_name", "flac"))
            ag_command_add(&plan->tracks->outputs, "-strict experimental");
        plan->sounds++;
    }
    return AG_OK;
}

static void plan_subtitles(Plan *plan, const Input *input, const AgJson *stream, int count) {
    const AgContainer *container = plan->container;
    bool copy = container->copied_subtitles &&
                ag_field_in(stream, "codec_name", container->copied_subtitles);
    if (!copy &&
        !(container->text_subtitles && ag_field_in(stream, "codec_name", text_subtitles))) {
        ag_note_lost(plan->tracks, "subtitle track %d%s", count,
                     *ag_field_text(stream, "codec_name") ? "" : " (ffmpeg cannot decode it)");
        return;
    }
    map_stream(plan, input, stream);
    ag_command_add(&plan->tracks->outputs, "-c:s:%d %s", plan->subtitles++,
                   copy ? "copy" : container->text_subtitles);
}

/* ffmpeg reports an MP4's timecode and chapters as streams too. */
static bool is_listed_elsewhere(const AgMedia *media, const AgJson *stream) {
    return ag_field_in(stream, "codec_tag_string", "tmcd") ||
           (ag_field_in(stream, "codec_tag_string", "text") &&
            ag_field_in(stream, "codec_type", "data") &&
            ag_item(ag_field(media->root, "chapters"), 0));
}

static void plan_other_streams(Plan *plan, const Input *input, bool strip) {
    AgTracks *tracks = plan->tracks;
    const AgJson *stream;
    int subtitles = 0, covers = 0;
    for (int i = 0; (stream = ag_media_stream(input->media, i)); i++) {
        bool cover = ag_is_cover_art(stream), data = ag_field_in(stream, "codec_type", "data");
        if (stream == input->media->picture || ag_field_in(stream, "codec_type", "audio") ||
            is_listed_elsewhere(input->media, stream) || (strip && (cover || data)))
            continue;
        if (ag_field_in(stream, "codec_type", "subtitle")) {
            plan_subtitles(plan, input, stream, ++subtitles);
        } else if (ag_field_in(stream, "codec_type", "attachment") &&
                   ag_container_is(plan->container, "matroska")) {
            map_stream(plan, input, stream);
            ag_command_add(&tracks->outputs, "-c:t copy");
        } else if (cover && input->whole && ag_container_is(plan->container, "mp4") &&
                   ag_field_in(stream, "codec_name", "png mjpeg")) {
            map_stream(plan, input, stream);
            covers++;
            ag_command_add(&tracks->outputs, "-c:v:%d copy -disposition:v:%d attached_pic", covers,
                           covers);
        } else if (cover) {
            ag_note_lost(tracks, "cover art");
        } else {
            ag_note_lost(tracks, "%s stream %d", ag_field_text(stream, "codec_type"), i);
        }
    }
}

static AgStatus plan_source(Plan *plan, const AgVideoSource *source, bool with_sound, double fps,
                            bool strip, AgError *error) {
    AgTracks *tracks = plan->tracks;
    const AgMedia *media = source->media;
    bool whole = source->start == 0 && source->to_the_end;
    if (whole && with_sound && media->sound && source->lead > run_up &&
        plan->container->lossy_sound && !ag_container_is(plan->container, "avi"))
        tracks->picture_delay = source->lead;
    double length = source->to_the_end ? 0 : source->end - source->start;
    Input input =
        add_input(plan, media, source->lead + source->start - tracks->picture_delay, length, whole);
    /* This drops the subtitles that a seek finds before the start, and cuts the chapters. */
    if (!whole)
        ag_command_add(&tracks->outputs, "-ss 0");
    if (length > 0)
        ag_command_add(&tracks->outputs, "-t %s", ag_time_numeral(length).text);
    if (with_sound)
        AG_TRY(plan_sound(plan, &input, error));
    plan_other_streams(plan, &input, strip);
    if (!strip)
        ag_plan_metadata(tracks, plan->container, source, fps);
    return AG_OK;
}

static AgStatus plan_soundtrack(Plan *plan, AgMedia *media, const AgSoundtrack *soundtrack,
                                AgError *error) {
    AG_TRY(ag_media_open_sound(media, soundtrack->path, error));
    Input input =
        add_input(plan, media, ag_media_start_of(media, media->picture) + soundtrack->start,
                  soundtrack->length, soundtrack->start == 0 && soundtrack->length == 0);
    return plan_sound(plan, &input, error);
}

AgStatus ag_plan_tracks(AgTracks *tracks, const AgContainer *container, const AgVideoSource *source,
                        const AgSoundtrack *soundtrack, double fps, bool strip, AgError *error) {
    Plan plan = {tracks, container};
    bool has_source = source->media && source->media->root;
    if (has_source)
        AG_TRY(plan_source(&plan, source, !soundtrack->path, fps, strip, error));
    if (strip || !has_source)
        ag_command_add(&tracks->outputs, "-map_metadata%s -1 -map_chapters -1", strip ? "" : ":g");
    if (!soundtrack->path)
        return AG_OK;
    AgMedia media;
    AgStatus status = plan_soundtrack(&plan, &media, soundtrack, error);
    ag_media_close(&media);
    return status;
}

void ag_tracks_free(AgTracks *tracks) {
    free(tracks->inputs.text.chars);
    free(tracks->outputs.text.chars);
    free(tracks->clocks.text.chars);
    free(tracks->lost.chars);
    *tracks = (AgTracks){0};
}
