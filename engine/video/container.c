#include "video/container.h"

#include "base/numbers.h"
#include "base/path.h"
#include "image/encoder.h"
#include "image/writer.h"
#include "video/media.h"
#include "video/numbered.h"

#include <afterglow/footage.h>

#include <string.h>

static const AgCodec h264 = {"libx264",           .takes = AG_TAKES_420, .even_sides = true,
                             .interlacing = true, .quality = "-crf",     .worst = 51,
                             .best = 10};
static const AgCodec prores = {"prores_ks -profile:v 4444 -qscale:v 2", .takes = AG_TAKES_444,
                               .alpha = true, .interlacing = true};
static const AgCodec vp9 = {"libvpx-vp9 -b:v 0 -row-mt 1 -cpu-used 4",
                            .takes = AG_TAKES_420,
                            .alpha = true,
                            .quality = "-crf",
                            .worst = 63,
                            .best = 15};
/* Each frame has its own palette, because a shared one would keep every frame in memory. */
static const AgCodec gif = {
    "gif", "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1", .alpha = true};
static const AgCodec apng = {"apng", .alpha = true};
static const AgCodec webp = {.alpha = true};

/* clang-format off */
static const AgContainer containers[] = {
    {".mp4 .m4v", "mp4", &h264, .deep = true,
     .copied_sound = "aac mp3 ac3 eac3 alac flac", .lossy_sound = "aac",
     .copied_subtitles = "mov_text", .text_subtitles = "mov_text", .chapters = true},
    {".mkv", "matroska", &h264, .deep = true,
     .copied_sound = "aac mp2 mp3 ac3 eac3 dts truehd alac flac opus vorbis pcm_s16le pcm_s24le "
                     "pcm_s32le pcm_f32le",
     .lossy_sound = "aac", .lossless_sound = "flac",
     .copied_subtitles = "subrip ass webvtt dvd_subtitle dvb_subtitle hdmv_pgs_subtitle",
     .text_subtitles = "srt", .chapters = true},
    {".ts", "mpegts", &h264, .deep = true,
     .copied_sound = "aac mp2 mp3 ac3 eac3", .lossy_sound = "aac",
     .copied_subtitles = "dvb_subtitle", .tags = "title"},
    {".flv", "flv", &h264, .copied_sound = "aac", .lossy_sound = "aac"},
    {".avi", "avi", &h264, .lossy_sound = "aac", .lossless_sound = "pcm",
     .tags = "title artist album comment copyright date genre language timecode"},
    {".mov", "mov", &prores, .deep = true, .lossy_sound = "pcm_s16le", .lossless_sound = "pcm",
     .copied_subtitles = "mov_text", .text_subtitles = "mov_text", .chapters = true},
    {".webm", "webm", &vp9, .deep = true, .copied_sound = "opus vorbis", .lossy_sound = "opus",
     .copied_subtitles = "webvtt", .text_subtitles = "webvtt", .chapters = true},
    {".gif", "gif", &gif, .animation = true, .tags = ""},
    {".webp", "webp", &webp, .animation = true, .tags = ""},
    {".apng", "apng", &apng, .deep = true, .animation = true, .tags = ""},
};
/* clang-format on */

AgStatus ag_find_container(const AgContainer **container, const char *path, AgError *error) {
    for (*container = containers; *container < containers + AG_COUNT(containers); ++*container)
        if (ag_path_has_extension(path, (*container)->extensions))
            return AG_OK;
    ag_set_error(error, AG_ERROR_UNSUPPORTED, "cannot write '%s': the name must end in one of",
                 path);
    ag_append_image_extensions(error);
    ag_append_error(error, ", or for a video");
    for (int i = 0; i < AG_COUNT(containers); i++)
        ag_append_error(error, " %s", containers[i].extensions);
    return AG_ERROR_UNSUPPORTED;
}

bool ag_is_video_file(const char *path) {
    const AgContainer *container;
    return ag_find_container(&container, path, NULL) == AG_OK && !container->animation;
}

bool ag_holds_many_frames(const char *path) {
    const AgContainer *container;
    return ag_find_container(&container, path, NULL) == AG_OK || ag_is_numbered(path) ||
           strcmp(path, "-") == 0;
}

bool ag_is_image_file(const char *path) {
    return ag_is_image_path(path) ||
           ag_path_has_extension(path, ".gif .jfif .ppm .pgm .jp2 .jxl .dpx");
}

bool ag_container_is(const AgContainer *container, const char *muxers) {
    return ag_name_in(container->muxer, muxers);
}
