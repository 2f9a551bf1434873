#include "video/walk.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

bool ag_walk_avi(AgWalk *walk) {
    for (int64_t end = 0; !ag_has_overrun(walk);) {
        bool between_parts = walk->at >= end;
        char name[5] = "";
        ag_take_bytes(walk, name, 4);
        uint32_t length = ag_take_little_endian(walk, 4);
        if (between_parts) {
            /* A file that was written to a pipe does not know its size. */
            if (strcmp(name, "RIFF") != 0 || length == 0 || length == UINT32_MAX)
                return true;
            end = walk->at + length;
        }
        if (!ag_is_chunk_name(name))
            return false;
        ag_skip_bytes(walk, between_parts || strcmp(name, "LIST") == 0 ? 4 : length);
        walk->frames += length && !ag_has_overrun(walk) && isdigit((unsigned char)name[0]) &&
                        ag_name_in(name + 2, "dc db");
        walk->at += walk->at < walk->size && walk->at % 2;
    }
    return false;
}

/* Some of H.264's tags hold its settings, and no frame. */
bool ag_walk_flv(AgWalk *walk) {
    enum { VIDEO = 9, AVC = 7, AVC_FRAME = 1 };
    ag_skip_bytes(walk, 5);
    ag_skip_bytes(walk, ag_take_big_endian(walk, 4) - 5);
    while (walk->at < walk->size) {
        uint64_t kind = ag_take_big_endian(walk, 1), length = ag_take_big_endian(walk, 3);
        ag_skip_bytes(walk, 7);
        AgWalk inside = *walk;
        ag_skip_bytes(walk, length + 4);
        if (kind == 0 || ag_has_overrun(walk))
            return false;
        uint64_t start = ag_take_big_endian(&inside, 2);
        walk->frames += kind == VIDEO && ((start >> 8 & 15) != AVC || (start & 255) == AVC_FRAME);
    }
    return true;
}

/* A number of Matroska's, without the bit that marks its length. -1 if it is all ones, which means
 * unknown. */
static int64_t take_ebml(AgWalk *walk, int longest) {
    uint64_t first = ag_take_big_endian(walk, 1);
    int more = first ? __builtin_clz((unsigned)first) - 24 : longest;
    if (more >= longest) {
        walk->at = walk->size + 1;
        return 0;
    }
    uint64_t all = (UINT64_C(1) << 7 * (more + 1)) - 1;
    uint64_t number = (first << 8 * more | ag_take_big_endian(walk, more)) & all;
    return number == all ? -1 : (int64_t)number;
}

bool ag_walk_matroska(AgWalk *walk) {
    enum { SEGMENT = 0x8538067, TRACKS = 0x654ae6b, CLUSTER = 0xf43b675 };
    enum { TRACK = 0x2e, NUMBER = 0x57, TYPE = 0x03, GROUP = 0x20, BLOCK = 0x21, SIMPLE = 0x23 };
    int64_t end = walk->size, track = 0, video_track = 0;
    while (walk->at < end && !ag_has_overrun(walk)) {
        int64_t id = take_ebml(walk, 4), length = take_ebml(walk, 8);
        if (id == SEGMENT && length >= 0)
            end = walk->at + length;
        if (id == SEGMENT || id == TRACKS || id == TRACK || id == CLUSTER || id == GROUP)
            continue;
        AgWalk inside = *walk;
        ag_skip_bytes(walk, (uint64_t)length);
        if (id == NUMBER && length <= 8 && !ag_has_overrun(walk))
            track = (int64_t)ag_take_big_endian(&inside, (int)length);
        if (id == TYPE && !video_track && ag_take_big_endian(&inside, 1) == 1)
            video_track = track;
        if ((id == BLOCK || id == SIMPLE) && !ag_has_overrun(walk))
            walk->frames += take_ebml(&inside, 8) == video_track;
    }
    return !ag_has_overrun(walk);
}

bool ag_walk_boxes(AgWalk *walk) {
    while (walk->at + 8 <= walk->size) {
        int64_t start = walk->at;
        uint64_t length = ag_take_big_endian(walk, 4);
        char name[5] = "";
        ag_take_bytes(walk, name, 4);
        if (length == 1)
            length = ag_take_big_endian(walk, 8);
        if (length < 8)
            break;
        walk->at = start;
        ag_skip_bytes(walk, length);
        /* Phones append data of their own, which is no box. */
        if (ag_has_overrun(walk))
            return !ag_name_in(name, "mdat moof");
        if (strcmp(name, "mdat") == 0)
            walk->samples_end = walk->at;
    }
    return true;
}

enum { TS_SYNC = 0x47, TS_SMALLEST = 188, TS_LARGEST = 204, TS_BATCH = 256 };

/* A transport stream may start anywhere. Its packets have 188 bytes, or 192 on a camcorder, or 204
 * with their error correction. Returns 0 if none are found. */
static int find_packets(AgWalk *walk) {
    uint8_t head[5 * TS_LARGEST];
    AgWalk ahead = *walk;
    ag_take_bytes(&ahead, head, sizeof head);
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

/* Any whole packet may be the last. A frame is whole once the next has begun. */
bool ag_walk_transport_stream(AgWalk *walk) {
    int size = find_packets(walk);
    int64_t begun = 0;
    for (int64_t left; size && (left = (walk->size - walk->at) / size) > 0;) {
        uint8_t batch[TS_BATCH * TS_LARGEST];
        size_t length = (size_t)(size * (left < TS_BATCH ? left : TS_BATCH));
        ag_take_bytes(walk, batch, length);
        for (const uint8_t *packet = batch; packet < batch + length; packet += size) {
            if (packet[0] != TS_SYNC)
                return false;
            if (packet[1] & 0x40 && ((packet[1] & 0x1f) << 8 | packet[2]) == walk->video_id)
                walk->frames = begun++;
        }
    }
    /* A cut just after the end of a frame shows only in the torn packet that follows. */
    int64_t rest = walk->size - walk->at;
    return !size || rest >= TS_SMALLEST || ag_take_big_endian(walk, 1) != TS_SYNC;
}

/* SMPTE 377: keys of 16 bytes, each with a length and a value. */
bool ag_walk_mxf(AgWalk *walk) {
    static const char label[] = "\x06\x0e\x2b\x34", essence[] = "\x0d\x01\x03\x01";
    while (walk->at < walk->size) {
        bool first = walk->at == 0;
        uint8_t key[16];
        ag_take_bytes(walk, key, sizeof key);
        /* A file may begin with a run-in of any other bytes. */
        if (memcmp(key, label, 4) != 0)
            return first;
        uint64_t length = ag_take_big_endian(walk, 1);
        if (length > 0x88)
            return false;
        ag_skip_bytes(walk, length < 0x80 ? length : ag_take_big_endian(walk, (int)length - 0x80));
        bool picture = key[12] == 0x05 || key[12] == 0x15 || key[12] == 0x18;
        walk->frames += memcmp(key + 8, essence, 4) == 0 && picture && !ag_has_overrun(walk);
    }
    return !ag_has_overrun(walk);
}

/* RFC 3533: a page lists the lengths of its segments, and one below 255 ends a packet. */
bool ag_walk_ogg(AgWalk *walk) {
    enum { MOST_HEADERS = 3 };
    int64_t video = -1, packets = 0;
    while (walk->at < walk->size) {
        char head[14], codec[7];
        ag_take_bytes(walk, head, sizeof head);
        int64_t stream = ag_take_little_endian(walk, 4);
        ag_skip_bytes(walk, 8);
        uint64_t length = 0, ends = 0;
        for (uint64_t segments = ag_take_big_endian(walk, 1); segments; segments--) {
            uint64_t segment = ag_take_big_endian(walk, 1);
            length += segment;
            ends += segment < 255;
        }
        AgWalk inside = *walk;
        ag_skip_bytes(walk, length);
        if (memcmp(head, "OggS", 4) != 0 || ag_has_overrun(walk))
            return false;
        ag_take_bytes(&inside, codec, sizeof codec);
        if (video < 0 && (memcmp(codec, "\x80theora", 7) == 0 || memcmp(codec, "OVP80", 5) == 0))
            video = stream;
        packets += stream == video ? (int64_t)ends : 0;
        walk->frames = packets > MOST_HEADERS ? packets - MOST_HEADERS : 0;
    }
    return true;
}
