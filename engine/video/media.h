/* What ffprobe says of a video or sound file: its container, its streams and their packets. */
#ifndef AG_VIDEO_MEDIA_H
#define AG_VIDEO_MEDIA_H

#include "video/ffmpeg.h"

#include <stdint.h>

typedef struct json_object AgJson;

/* Versions of ffmpeg that behave differently, by the version of their libavformat. */
enum { AG_FFMPEG_5_1 = 5927, AG_FFMPEG_6_1 = 6016, AG_FFMPEG_7_1 = 6107 };

/* All zeros is closed. */
typedef struct AgMedia {
    const char *path; /* borrowed */
    int ffmpeg_version;
    bool has_libopus; /* ffmpeg was built with it */
    bool captioned;   /* one of the frames decoded so far had closed captions */
    AgJson *root;
    AgJson *format;  /* the container's own section */
    AgJson *picture; /* the stream that is the video, or NULL */
    AgJson *sound;   /* the first sound stream, or NULL */
} AgMedia;

/* With a NULL path, finds only the version. Close it even if this fails. */
AgStatus ag_media_open(AgMedia *media, const char *path, AgError *error);
/* The same, but fails if the file has no sound. */
AgStatus ag_media_open_sound(AgMedia *media, const char *path, AgError *error);
/* Decodes the first frame of a video. Its `picture` then describes that, or is NULL. */
AgStatus ag_media_open_frame(AgMedia *frame, const AgMedia *media, AgError *error);
void ag_media_close(AgMedia *media);

/* NULL past the last. */
AgJson *ag_media_stream(const AgMedia *media, int index);
/* Whether the container's first name, such as "mov" or "matroska", is in a list with spaces. */
bool ag_media_is(const AgMedia *media, const char *containers);
/* When a stream starts, in seconds on ffmpeg's clock, which starts with the earliest stream. */
double ag_media_start_of(const AgMedia *media, const AgJson *stream);
/* How long the file says that a stream lasts; 0 if it does not know. */
double ag_media_seconds(const AgMedia *media, const AgJson *stream);
/* In an MPEG stream, ffmpeg counts time from the first track that is in use, so picture and sound
 * that are read apart would drift. This adds an empty last output that uses all of that input's. */
void ag_media_keep_clock(const AgMedia *media, AgCommand *command, int input);

/* These take NULL for a section that is missing, and give NULL, "" or 0 for what is not known. */
AgJson *ag_field(const AgJson *section, const char *key);
AgJson *ag_item(const AgJson *list, int index);
const char *ag_field_text(const AgJson *section, const char *key);
/* Also reads ratios such as 30000/1001 and 16:9. */
double ag_field_number(const AgJson *section, const char *key);
/* Whether the value is in a list with spaces. */
bool ag_field_in(const AgJson *section, const char *key, const char *values);
/* From the tags of a container or a stream, by a name in any case. */
const char *ag_tag(const AgJson *section, const char *name);
/* The piece of a stream's side data that has this key. */
AgJson *ag_side_data(const AgJson *stream, const char *key);
bool ag_is_cover_art(const AgJson *stream);

/* Times are in ticks of the stream's time base. */
typedef struct AgPacket {
    bool timed; /* it has a `stamp` */
    int64_t stamp, duration;
    int64_t position; /* in the file, or -1 */
    bool key, hidden;
} AgPacket;

/* Visits a stream's packets in the file's order and without decoding them, until `visit` returns
 * false. A NULL stream is the first. */
AgStatus ag_media_packets(const char *path, const AgJson *stream,
                          bool (*visit)(void *context, const AgPacket *packet), void *context,
                          AgError *error);

#endif
