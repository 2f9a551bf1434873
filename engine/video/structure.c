#include "video/structure.h"

#include "base/numbers.h"
#include "system/input.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Walk {
    FILE *file;
    int64_t size, at; /* past the end, `at` is above `size` and everything reads as zero */
    int64_t frames;   /* that are whole, so far */
    int plays;
    long video_id;       /* of a transport stream's packets */
    int64_t samples_end; /* of an MP4's last box of samples that is whole */
} Walk;

static bool has_overrun(const Walk *walk) {
    return walk->at > walk->size;
}

static void skip(Walk *walk, uint64_t count) {
    bool fits = !has_overrun(walk) && count <= (uint64_t)(walk->size - walk->at);
    walk->at = fits ? walk->at + (int64_t)count : walk->size + 1;
}

static void take(Walk *walk, void *bytes, size_t count) {
    if (has_overrun(walk) || !ag_read_at(walk->file, walk->at, bytes, count)) {
        memset(bytes, 0, count);
        walk->at = walk->size + 1;
    }
    skip(walk, count);
}

static uint64_t take_big_endian(Walk *walk, int count) {
    uint8_t bytes[8];
    take(walk, bytes, (size_t)count);
    uint64_t number = 0;
    for (int i = 0; i < count; i++)
        number = number << 8 | bytes[i];
    return number;
}

static uint32_t take_little_endian(Walk *walk, int count) {
    return __builtin_bswap32((uint32_t)take_big_endian(walk, count)) >> (32 - 8 * count);
}

/* Each walk returns whether the file is whole. */

static void skip_gif_palette(Walk *walk, uint64_t flags) {
    skip(walk, flags & 0x80 ? 6U << (flags & 7) : 0);
}

static void read_gif_extension(Walk *walk) {
    Walk ahead = *walk;
    char start[15];
    take(&ahead, start, sizeof start);
    if (memcmp(start, "\xff\x0bNETSCAPE2.0\x03\x01", sizeof start) == 0) {
        int repeats = (int)take_little_endian(&ahead, 2);
        walk->plays = repeats ? repeats + 1 : 0;
    }
    skip(walk, 1);
}

static bool walk_gif(Walk *walk) {
    walk->plays = 1;
    skip(walk, 10);
    uint64_t flags = take_big_endian(walk, 1);
    skip(walk, 2);
    skip_gif_palette(walk, flags);
    for (;;) {
        uint64_t kind = take_big_endian(walk, 1);
        if (kind == ',') {
            skip(walk, 8);
            skip_gif_palette(walk, take_big_endian(walk, 1));
            skip(walk, 1);
        } else if (kind == '!') {
            read_gif_extension(walk);
        } else {
            return kind == ';';
        }
        for (uint64_t length; (length = take_big_endian(walk, 1));)
            skip(walk, length);
        walk->frames += kind == ',' && !has_overrun(walk);
    }
}

static bool is_chunk_name(const char name[4]) {
    for (int i = 0; i < 4; i++)
        if (name[i] < ' ' || name[i] > '~')
            return false;
    return true;
}

static bool walk_apng(Walk *walk) {
    bool in_frame = false;
    skip(walk, 8);
    for (;;) {
        uint64_t length = take_big_endian(walk, 4);
        char name[5] = "";
        take(walk, name, 4);
        if (!is_chunk_name(name))
            return false;
        if (strcmp(name, "acTL") == 0) {
            Walk ahead = *walk;
            walk->plays = (int)(take_big_endian(&ahead, 8) & 0xffff);
        }
        if (strcmp(name, "fcTL") == 0 || strcmp(name, "IEND") == 0) {
            walk->frames += in_frame;
            in_frame = true;
        }
        if (strcmp(name, "IEND") == 0)
            return true;
        skip(walk, length + 4);
    }
}

static bool walk_avi(Walk *walk) {
    for (int64_t end = 0; !has_overrun(walk);) {
        bool between_parts = walk->at >= end;
        char name[5] = "";
        take(walk, name, 4);
        uint32_t length = take_little_endian(walk, 4);
        if (between_parts) {
            /* A file that was written to a pipe does not know its size. */
            if (strcmp(name, "RIFF") != 0 || length == 0 || length == UINT32_MAX)
                return true;
            end = walk->at + length;
        }
        if (!is_chunk_name(name))
            return false;
        skip(walk, between_parts || strcmp(name, "LIST") == 0 ? 4 : length);
        walk->frames += length && !has_overrun(walk) && isdigit((unsigned char)name[0]) &&
                        ag_name_in(name + 2, "dc db");
        walk->at += walk->at < walk->size && walk->at % 2;
    }
    return false;
}

/* Some of H.264's tags hold its settings, and no frame. */
static bool walk_flv(Walk *walk) {
    enum { VIDEO = 9, AVC = 7, AVC_FRAME = 1 };
    skip(walk, 5);
    skip(walk, take_big_endian(walk, 4) - 5);
    while (walk->at < walk->size) {
        uint64_t kind = take_big_endian(walk, 1), length = take_big_endian(walk, 3);
        skip(walk, 7);
        Walk inside = *walk;
        skip(walk, length + 4);
        if (kind == 0 || has_overrun(walk))
            return false;
        uint64_t start = take_big_endian(&inside, 2);
        walk->frames += kind == VIDEO && ((start >> 8 & 15) != AVC || (start & 255) == AVC_FRAME);
    }
    return true;
}

/* A number of Matroska's, without the bit that marks its length. -1 if it is all ones, which means
 * unknown. */
static int64_t take_ebml(Walk *walk, int longest) {
    uint64_t first = take_big_endian(walk, 1);
    int more = first ? __builtin_clz((unsigned)first) - 24 : longest;
    if (more >= longest) {
        walk->at = walk->size + 1;
        return 0;
    }
    uint64_t all = (UINT64_C(1) << 7 * (more + 1)) - 1;
    uint64_t number = (first << 8 * more | take_big_endian(walk, more)) & all;
    return number == all ? -1 : (int64_t)number;
}

static bool walk_matroska(Walk *walk) {
    enum { SEGMENT = 0x8538067, TRACKS = 0x654ae6b, CLUSTER = 0xf43b675 };
    enum { TRACK = 0x2e, NUMBER = 0x57, TYPE = 0x03, GROUP = 0x20, BLOCK = 0x21, SIMPLE = 0x23 };
    int64_t end = walk->size, track = 0, video_track = 0;
    while (walk->at < end && !has_overrun(walk)) {
        int64_t id = take_ebml(walk, 4), length = take_ebml(walk, 8);
        if (id == SEGMENT && length >= 0)
            end = walk->at + length;
        if (id == SEGMENT || id == TRACKS || id == TRACK || id == CLUSTER || id == GROUP)
            continue;
        Walk inside = *walk;
        skip(walk, (uint64_t)length);
        if (id == NUMBER && length <= 8 && !has_overrun(walk))
            track = (int64_t)take_big_endian(&inside, (int)length);
        if (id == TYPE && !video_track && take_big_endian(&inside, 1) == 1)
            video_track = track;
        if ((id == BLOCK || id == SIMPLE) && !has_overrun(walk))
            walk->frames += take_ebml(&inside, 8) == video_track;
    }
    return !has_overrun(walk);
}

static bool walk_boxes(Walk *walk) {
    while (walk->at + 8 <= walk->size) {
        int64_t start = walk->at;
        uint64_t length = take_big_endian(walk, 4);
        char name[5] = "";
        take(walk, name, 4);
        if (length == 1)
            length = take_big_endian(walk, 8);
        if (length < 8)
            break;
        walk->at = start;
        skip(walk, length);
        /* Phones append data of their own, which is no box. */
        if (has_overrun(walk))
            return !ag_name_in(name, "mdat moof");
        if (strcmp(name, "mdat") == 0)
            walk->samples_end = walk->at;
    }
    return true;
}

enum { TS_SYNC = 0x47, TS_SMALLEST = 188, TS_LARGEST = 204, TS_BATCH = 256 };

/* A transport stream may start anywhere. Its packets have 188 bytes, or 192 on a camcorder, or 204
 * with their error correction. Returns 0 if none are found. */
static int find_packets(Walk *walk) {
    uint8_t head[5 * TS_LARGEST];
    Walk ahead = *walk;
    take(&ahead, head, sizeof head);
    for (int start = 0; start < TS_LARGEST; start++)
        for (int size = TS_SMALLEST; size <= TS_LARGEST; size += 4) {
            int count = 0;
            while (count < 4 && head[start + count * size] == TS_SYNC)
                count++;
            walk->at = start;
            if (count == 4)
                return size;
        }
    return 0;
}

/* Any packet may be the last, so only a hole shows. A frame is whole once the next has begun. */
static bool walk_transport_stream(Walk *walk) {
    int size = find_packets(walk);
    int64_t begun = 0;
    for (int64_t left; size && (left = (walk->size - walk->at) / size) > 0;) {
        uint8_t batch[TS_BATCH * TS_LARGEST];
        size_t length = (size_t)(size * (left < TS_BATCH ? left : TS_BATCH));
        take(walk, batch, length);
        for (const uint8_t *packet = batch; packet < batch + length; packet += size) {
            if (packet[0] != TS_SYNC)
                return false;
            if (packet[1] & 0x40 && ((packet[1] & 0x1f) << 8 | packet[2]) == walk->video_id)
                walk->frames = begun++;
        }
    }
    return true;
}

AgStatus ag_check_structure(AgStructure *structure, const AgMedia *media, AgError *error) {
    *structure = (AgStructure){.whole_frames = INT64_MAX};
    static const struct {
        const char *container;
        bool (*walk)(Walk *);
    } kinds[] = {{"gif", walk_gif},
                 {"apng", walk_apng},
                 {"avi", walk_avi},
                 {"flv", walk_flv},
                 {"matroska", walk_matroska},
                 {"mov", walk_boxes},
                 {"mpegts", walk_transport_stream}};
    bool (*walk_file)(Walk *) = NULL;
    for (int i = 0; i < AG_COUNT(kinds); i++)
        if (ag_media_is(media, kinds[i].container))
            walk_file = kinds[i].walk;
    if (!walk_file)
        return AG_OK;
    Walk walk = {.video_id = strtol(ag_field_text(media->picture, "id"), NULL, 0)};
    AG_TRY(ag_open_input(&walk.file, &walk.size, media->path, error));
    structure->damaged = !walk_file(&walk);
    structure->plays = walk.plays;
    if (structure->damaged && walk_file != walk_boxes)
        structure->whole_frames = walk.frames;
    fclose(walk.file);
    return AG_OK;
}

int64_t ag_whole_fragments_size(const char *path) {
    Walk walk = {0};
    if (ag_open_input(&walk.file, &walk.size, path, NULL) != AG_OK)
        return 0;
    walk_boxes(&walk);
    fclose(walk.file);
    return walk.samples_end;
}
