#include "video/timed_pipe.h"

#include <afterglow/footage.h>

#include <math.h>
#include <string.h>

enum {
    EBML = 0x1a45dfa3,
    DOC_TYPE = 0x4282,
    SEGMENT = 0x18538067,
    INFO = 0x1549a966,
    TIMESTAMP_SCALE = 0x2ad7b1,
    TRACKS = 0x1654ae6b,
    TRACK_ENTRY = 0xae,
    TRACK_NUMBER = 0xd7,
    TRACK_TYPE = 0x83,
    LANGUAGE = 0x22b59c,
    CODEC_ID = 0x86,
    DEFAULT_DURATION = 0x23e383,
    VIDEO = 0xe0,
    PIXEL_WIDTH = 0xb0,
    PIXEL_HEIGHT = 0xba,
    UNCOMPRESSED_FOURCC = 0x2eb524,
    AUDIO = 0xe1,
    SAMPLING_FREQUENCY = 0xb5,
    CHANNELS = 0x9f,
    BIT_DEPTH = 0x6264,
    CLUSTER = 0x1f43b675,
    TIMESTAMP = 0xe7,
    BLOCK_GROUP = 0xa0,
    BLOCK_DURATION = 0x9b,
    BLOCK = 0xa1,
};

/* Every size and every number takes eight bytes. */
typedef struct Header {
    uint8_t bytes[512];
    size_t size;
} Header;

static const uint64_t size_marker = UINT64_C(1) << 56;

static void put(Header *header, uint64_t number, int count) {
    while (count--)
        header->bytes[header->size++] = (uint8_t)(number >> 8 * count);
}

/* Leaves the size unknown. Returns where the contents start. */
static size_t open_element(Header *header, uint32_t id) {
    put(header, id, 4 - __builtin_clz(id) / 8);
    put(header, 2 * size_marker - 1, 8);
    return header->size;
}

/* `more` bytes of it will follow the header. */
static void close_element(Header *header, size_t start, size_t more) {
    size_t end = header->size;
    header->size = start - 8;
    put(header, size_marker | (end - start + more), 8);
    header->size = end;
}

static void put_number(Header *header, uint32_t id, uint64_t number) {
    size_t start = open_element(header, id);
    put(header, number, 8);
    close_element(header, start, 0);
}

static void put_bytes(Header *header, uint32_t id, const char *bytes, size_t size) {
    size_t start = open_element(header, id);
    memcpy(header->bytes + start, bytes, size);
    header->size += size;
    close_element(header, start, 0);
}

static uint64_t nanoseconds(double seconds) {
    return (uint64_t)llround(seconds * 1e9);
}

/* AgPipeTrack's values are also Matroska's track types. */
static size_t open_track(Header *header, AgPipeTrack track, const char *codec) {
    size_t start = open_element(header, TRACK_ENTRY);
    put_number(header, TRACK_NUMBER, track);
    put_number(header, TRACK_TYPE, track);
    put_bytes(header, LANGUAGE, "und", 3);
    put_bytes(header, CODEC_ID, codec, strlen(codec));
    return start;
}

static void put_sound_track(Header *header) {
    size_t track = open_track(header, AG_SOUND_TRACK, "A_PCM/FLOAT/IEEE");
    size_t audio = open_element(header, AUDIO);
    uint64_t rate;
    memcpy(&rate, &(double){AG_SOUND_RATE}, sizeof rate);
    put_number(header, SAMPLING_FREQUENCY, rate);
    put_number(header, CHANNELS, 2);
    put_number(header, BIT_DEPTH, 32);
    close_element(header, audio, 0);
    close_element(header, track, 0);
}

bool ag_timed_pipe_begin(const AgProcess *ffmpeg, int width, int height, const char *fourcc,
                         double fps, bool with_sound) {
    Header header = {0};
    size_t ebml = open_element(&header, EBML);
    put_bytes(&header, DOC_TYPE, "matroska", 8);
    close_element(&header, ebml, 0);
    open_element(&header, SEGMENT);
    size_t info = open_element(&header, INFO);
    put_number(&header, TIMESTAMP_SCALE, 1);
    close_element(&header, info, 0);

    size_t tracks = open_element(&header, TRACKS);
    size_t track = open_track(&header, AG_PICTURE_TRACK, "V_UNCOMPRESSED");
    put_number(&header, DEFAULT_DURATION, nanoseconds(1 / fps));
    size_t video = open_element(&header, VIDEO);
    put_number(&header, PIXEL_WIDTH, (uint64_t)width);
    put_number(&header, PIXEL_HEIGHT, (uint64_t)height);
    put_bytes(&header, UNCOMPRESSED_FOURCC, fourcc, 4);
    close_element(&header, video, 0);
    close_element(&header, track, 0);
    if (with_sound)
        put_sound_track(&header);
    close_element(&header, tracks, 0);
    return ag_process_write(ffmpeg, header.bytes, header.size);
}

bool ag_timed_pipe_send(const AgProcess *ffmpeg, AgPipeTrack track, double start, double end,
                        const void *bytes, size_t size) {
    Header header = {0};
    size_t cluster = open_element(&header, CLUSTER);
    put_number(&header, TIMESTAMP, nanoseconds(start));
    size_t group = open_element(&header, BLOCK_GROUP);
    put_number(&header, BLOCK_DURATION, nanoseconds(end) - nanoseconds(start));
    size_t block = open_element(&header, BLOCK);
    put(&header, 0x80 | track, 1);
    put(&header, 0, 3); /* its time within the cluster, and its flags */
    close_element(&header, block, size);
    close_element(&header, group, size);
    close_element(&header, cluster, size);
    return ag_process_write(ffmpeg, header.bytes, header.size) &&
           ag_process_write(ffmpeg, bytes, size);
}
