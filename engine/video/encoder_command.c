#include "video/decoder.h"
#include "video/encoder.h"

#include "base/numbers.h"
#include "video/sound.h"

#include <inttypes.h>

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

/* Ticks per second, chosen so that both the usual rate and the source's own times are exact, unless
 * that takes too many. */
static int64_t time_scale(const AgVideoOptions *options) {
    enum { FEWEST = 10000, FINE = 90000, MOST = 1200000 };
    int64_t frames = llround(options->fps * 1001000),
            scale = frames / common_divisor(frames, 1001000);
    int64_t own = options->source.tick > 0 ? llround(fmax(1 / options->source.tick, 1)) : 1;
    int64_t both = scale / common_divisor(scale, own) * own;
    scale = both <= MOST ? both : scale;
    return scale * llround(ceil((both <= MOST ? FEWEST : FINE) / (double)scale));
}

/* Before 6.1, ffmpeg gives every frame the usual length, which shows in the last one. */
static void add_last_length(AgCommand *command, AgEncoder *encoder) {
    const AgVideoOptions *options = encoder->options;
    const AgVideoSource *source = &options->source;
    double length = source->end - source->last;
    encoder->cuts_last = encoder->ffmpeg_version < AG_FFMPEG_6_1 || encoder->container->animation;
    if (!encoder->cuts_last || length <= 0 || fabs(length * options->fps - 1) < 1e-3)
        return;
    double last = source->last - source->start + encoder->delay;
    if (ag_container_is(encoder->container, "gif"))
        ag_command_add(command, "-final_delay %ld", lround(fmax(2, fmin(100 * length, 65535))));
    else if (ag_container_is(encoder->container, "apng"))
        ag_command_add(command, "-final_delay %ld/1000", lround(1000 * fmin(length, 65535)));
    else if (encoder->ffmpeg_version >= AG_FFMPEG_5_1)
        ag_command_add(command,
                       "-bsf:v:0 setts=pts=PTS:dts=DTS:duration='if(gte(PTS*TB*1000000,%lld),"
                       "%lld/1000000/TB,DURATION)'",
                       llround(1e6 * last) - 600, llround(1e6 * length));
    else
        return;
    encoder->cuts_last = false;
}

static void add_timing(AgCommand *command, AgEncoder *encoder, const AgTracks *tracks) {
    const AgVideoOptions *options = encoder->options;
    bool avi = ag_container_is(encoder->container, "avi");
    /* AVI cannot time frames that are stored out of order, and MP4 then misstates its length. */
    if (avi || (options->source.uneven && ag_container_is(encoder->container, "mp4")))
        ag_command_add(command, "-bf:v:0 0");
    if (!encoder->timed)
        return;
    if (tracks->steady_rate) {
        ag_command_add(command, "-vsync cfr -r:v:0 %s", ag_rate_numeral(options->fps).text);
        encoder->cuts_last = true;
        return;
    }
    ag_command_keep_frames(command, encoder->ffmpeg_version);
    /* AVI has a slot for every tick, even where it is empty. Otherwise the tick must be the muxer's
     * own, or ffmpeg 5 confuses the two. */
    int64_t scale = ag_container_is(encoder->container, "avi flv matroska webm") ? 1000
                    : ag_container_is(encoder->container, "mpegts")              ? 90000
                                                                    : time_scale(options);
    if (avi && !options->source.uneven)
        ag_command_add(command, "-enc_time_base:v:0 1001000/%lld", llround(options->fps * 1001000));
    else
        ag_command_add(command, "-enc_time_base:v:0 1/%" PRId64, scale);
    add_last_length(command, encoder);
}

static void add_picture(AgCommand *command, const AgEncoder *encoder) {
    const AgCodec *codec = encoder->container->codec;
    ag_command_add(command, "-map 0:v -c:v:0 %s", codec->encoder);
    if (codec->quality)
        ag_command_add(command, "%s %ld", codec->quality,
                       lround(codec->worst +
                              (codec->best - codec->worst) * encoder->options->quality / 100.0));
    if (codec->filters)
        ag_command_add(command, "-filter:v:0 %s", codec->filters);
    if (!encoder->planes.bytes)
        return;
    /* Some codecs take their tags from each frame, and others from the stream. */
    bool interlaced = encoder->planes.format.interlaced;
    bool top = encoder->options->source.fields == AG_TOP_FIELD_FIRST;
    ag_command_add(command,
                   "-filter:v:0 setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:"
                   "range=tv:field_mode=%s -colorspace:v:0 bt709 -color_primaries:v:0 bt709 "
                   "-color_trc:v:0 bt709 -color_range:v:0 tv",
                   !interlaced ? "prog"
                   : top       ? "tff"
                               : "bff");
    if (interlaced)
        ag_command_add(command, "-flags:v:0 +ildct+ilme");
}

static void add_muxer(AgCommand *command, const AgEncoder *encoder, const AgTracks *tracks) {
    const AgContainer *container = encoder->container;
    const AgVideoOptions *options = encoder->options;
    int plays = options->source.plays;
    ag_command_add(command, "-max_muxing_queue_size 65536 -f %s", container->muxer);
    if (ag_container_is(container, "gif"))
        ag_command_add(command, "-loop %d", plays == 1 ? -1 : ag_max(plays - 1, 0));
    if (ag_container_is(container, "apng"))
        ag_command_add(command, "-plays %d", plays);
    /* To make room for the sound's run-up, older versions delay all frames but the first few. */
    if ((tracks->carries_streams || encoder->sound) && encoder->ffmpeg_version < AG_FFMPEG_5_1 &&
        ag_container_is(container, "matroska webm"))
        ag_command_add(command, "-avoid_negative_ts disabled");
    if (options->live)
        ag_command_add(command, "-flush_packets 1%s",
                       ag_container_is(container, "matroska webm") ? " -cluster_time_limit 500"
                                                                   : "");
    if (options->live && ag_container_is(container, "mp4 mov"))
        ag_command_add(command, "-movflags +delay_moov+default_base_moof -frag_duration 500000");
    else if (ag_container_is(container, "mp4 mov"))
        ag_command_add(command, "-movflags %s%s",
                       ag_container_is(container, "mp4") ? "+faststart" : "0",
                       tracks->free_tags ? "+use_metadata_tags" : "");
}

AgCommand ag_encoder_command(AgEncoder *encoder, const AgTracks *tracks, const char *pixel_format,
                             const char *path) {
    const AgVideoOptions *options = encoder->options;
    const AgPlaneFormat *planes = &encoder->planes.format;
    AgCommand command = ag_command("ffmpeg");
    /* Only -xerror makes older versions fail when the disk has no room for the end of the file. But
     * it would also refuse sound with the slightest flaw, as many an MP3 has. */
    encoder->strict = !tracks->carries_streams || encoder->ffmpeg_version >= AG_FFMPEG_7_1;
    ag_command_add(&command, "-y%s", tracks->carries_streams ? "" : " -xerror");
    if (encoder->timed)
        ag_command_add(&command, "-itsoffset %s -f matroska", ag_time_numeral(encoder->delay).text);
    else
        ag_command_add(&command, "-f rawvideo -pix_fmt %s -s %dx%d -framerate %s", pixel_format,
                       planes->width ? planes->width : options->width,
                       planes->height ? planes->height : options->height,
                       ag_rate_numeral(options->fps).text);
    ag_command_add(&command, "-i pipe:0");
    ag_command_join(&command, &tracks->inputs);
    add_picture(&command, encoder);
    add_timing(&command, encoder, tracks);
    if (encoder->sound) {
        ag_command_add(&command, "-map 0:a");
        ag_add_lossy_sound(&command, encoder->container, ag_sound_media(encoder->sound), 0, 2);
    }
    ag_command_join(&command, &tracks->outputs);
    add_muxer(&command, encoder, tracks);
    ag_command_file(&command, path);
    ag_command_join(&command, &tracks->clocks);
    return command;
}
