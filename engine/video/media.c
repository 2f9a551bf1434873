#include "video/media.h"

#include "base/fail.h"
#include "system/input.h"

#include <json.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static AgStatus read_report(AgMedia *media, AgCommand *command, AgError *error) {
    const char *name = media->path ? media->path : "a video";
    AgProcess ffprobe;
    AG_TRY(ag_command_start(command, &ffprobe, AG_PIPE_READ_BYTES, name, error));
    AgText report = {0};
    char piece[16384];
    for (size_t count; (count = ag_process_read(&ffprobe, piece, sizeof piece));)
        ag_text_append(&report, piece, count);
    AgExit exit;
    ag_process_finish(&ffprobe, &exit);
    if (report.chars && !report.failed)
        media->root = json_tokener_parse(report.chars);
    free(report.chars);
    if (report.failed)
        return AG_OUT_OF_MEMORY(error);
    return exit.failed || !media->root ? ag_ffmpeg_failure("read", name, &exit, error) : AG_OK;
}

static bool is_one_frame(const AgJson *stream) {
    return ag_field_in(stream, "nb_frames", "1");
}

static void choose_streams(AgMedia *media) {
    AgJson *stream;
    for (int i = 0; (stream = ag_media_stream(media, i)); i++) {
        if (!media->sound && ag_field_in(stream, "codec_type", "audio"))
            media->sound = stream;
        /* An animation may come after a still that stands for it. */
        if (ag_field_in(stream, "codec_type", "video") && !ag_is_cover_art(stream) &&
            (!media->picture || (is_one_frame(media->picture) && !is_one_frame(stream))))
            media->picture = stream;
    }
}

AgStatus ag_media_open(AgMedia *media, const char *path, AgError *error) {
    *media = (AgMedia){.path = path};
    if (path && ag_file_is_pipe(path))
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "'%s' is a pipe; video and sound must come from a file", path);
    AgCommand command = ag_command("ffprobe");
    ag_command_add(&command, "-of json=compact=1 -show_versions");
    if (path) {
        ag_command_add(&command, "-show_format -show_streams -show_chapters -show_pixel_formats");
        ag_command_input(&command, path);
    }
    AG_TRY(read_report(media, &command, error));
    media->format = ag_field(media->root, "format");
    AgJson *library;
    for (int i = 0; (library = ag_item(ag_field(media->root, "library_versions"), i)); i++)
        if (ag_field_in(library, "name", "libavformat"))
            media->ffmpeg_version =
                (int)(100 * ag_field_number(library, "major") + ag_field_number(library, "minor"));
    media->has_libopus =
        strstr(ag_field_text(ag_field(media->root, "program_version"), "configuration"),
               "-enable-libopus");
    choose_streams(media);
    return AG_OK;
}

AgStatus ag_media_open_sound(AgMedia *media, const char *path, AgError *error) {
    AG_TRY(ag_media_open(media, path, error));
    return media->sound ? AG_OK : AG_FAIL(error, AG_ERROR_UNSUPPORTED, "'%s' holds no sound", path);
}

AgStatus ag_media_open_frame(AgMedia *frame, const AgMedia *media, AgError *error) {
    *frame = (AgMedia){.path = media->path};
    AgCommand command = ag_command("ffprobe");
    ag_command_add(&command,
                   "-of json=compact=1 -select_streams %d -read_intervals %%+#3 -show_frames",
                   (int)ag_field_number(media->picture, "index"));
    ag_command_input(&command, media->path);
    AG_TRY(read_report(frame, &command, error));
    frame->picture = ag_item(ag_field(frame->root, "frames"), 0);
    return AG_OK;
}

void ag_media_close(AgMedia *media) {
    json_object_put(media->root);
    *media = (AgMedia){0};
}

AgJson *ag_media_stream(const AgMedia *media, int index) {
    return ag_item(ag_field(media->root, "streams"), index);
}

bool ag_media_is(const AgMedia *media, const char *containers) {
    const char *names = ag_field_text(media->format, "format_name");
    char first[64];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(names, ","), names);
    return ag_name_in(first, containers);
}

double ag_media_start_of(const AgMedia *media, const AgJson *stream) {
    if (!ag_field(stream, "start_time"))
        return 0;
    return ag_field_number(stream, "start_time") - ag_field_number(media->format, "start_time");
}

double ag_media_seconds(const AgMedia *media, const AgJson *stream) {
    /* An MP4 that was streamed says so with a length of all ones. */
    if (ag_field_number(stream, "duration_ts") == UINT32_MAX)
        return 0;
    return ag_field_number(ag_field(stream, "duration") ? stream : media->format, "duration");
}

void ag_media_keep_clock(const AgMedia *media, AgCommand *command, int input) {
    if (!ag_media_is(media, "mpegts mpeg"))
        return;
    const AgJson *stream;
    for (int i = 0; (stream = ag_media_stream(media, i)); i++)
        if (ag_field_number(stream, "width") > 0 || ag_field_number(stream, "channels") > 0)
            ag_command_add(command, "-map %d:%d", input, i);
    ag_command_add(command, "-c copy -t 0 -f null -");
}

AgJson *ag_field(const AgJson *section, const char *key) {
    return json_object_object_get(section, key);
}

AgJson *ag_item(const AgJson *list, int index) {
    return json_object_is_type(list, json_type_array)
               ? json_object_array_get_idx(list, (size_t)index)
               : NULL;
}

const char *ag_field_text(const AgJson *section, const char *key) {
    const char *text = json_object_get_string(ag_field(section, key));
    return text && !ag_name_in(text, "N/A unknown unspecified reserved") ? text : "";
}

double ag_field_number(const AgJson *section, const char *key) {
    const char *text = ag_field_text(section, key);
    double top, bottom = 1;
    if (!ag_parse_number(&text, &top))
        return 0;
    if (*text++ && !ag_parse_number(&text, &bottom))
        return 0;
    return bottom > 0 ? top / bottom : 0;
}

bool ag_field_in(const AgJson *section, const char *key, const char *values) {
    return ag_name_in(ag_field_text(section, key), values);
}

const char *ag_tag(const AgJson *section, const char *name) {
    AgJson *tags = ag_field(section, "tags");
    if (!tags)
        return "";
    json_object_iter tag;
    json_object_object_foreachC(tags, tag) {
        if (strcasecmp(tag.key, name) == 0)
            return json_object_get_string(tag.val);
    }
    return "";
}

AgJson *ag_side_data(const AgJson *stream, const char *key) {
    AgJson *data;
    for (int i = 0; (data = ag_item(ag_field(stream, "side_data_list"), i)); i++)
        if (ag_field(data, key))
            break;
    return data;
}

bool ag_is_cover_art(const AgJson *stream) {
    return ag_field_in(ag_field(stream, "disposition"), "attached_pic", "1");
}

/* From a line such as packet|pts=512|duration=N/A|... */
static bool read_integer(const char *line, const char *key, int64_t *number) {
    const char *at = strstr(line, key);
    if (!at)
        return false;
    char *end;
    long long value = strtoll(at + strlen(key), &end, 10);
    if (end == at + strlen(key))
        return false;
    *number = value;
    return true;
}

static bool parse_packet(const char *line, AgPacket *packet) {
    const char *flags = strstr(line, "|flags=");
    if (!flags)
        return false;
    flags += strlen("|flags=");
    *packet =
        (AgPacket){.position = -1, .key = flags[0] == 'K', .hidden = flags[0] && flags[1] == 'D'};
    packet->timed = read_integer(line, "|pts=", &packet->stamp);
    read_integer(line, "|duration=", &packet->duration);
    read_integer(line, "|pos=", &packet->position);
    return true;
}

AgStatus ag_media_packets(const char *path, const AgJson *stream,
                          bool (*visit)(void *context, const AgPacket *packet), void *context,
                          AgError *error) {
    AgCommand command = ag_command("ffprobe");
    ag_command_add(&command,
                   "-select_streams %d -of compact "
                   "-show_entries packet=pts,duration,pos,flags",
                   (int)ag_field_number(stream, "index"));
    ag_command_input(&command, path);
    AgProcess ffprobe;
    AG_TRY(ag_command_start(&command, &ffprobe, AG_PIPE_READ_LINES, path, error));
    for (char line[512]; ag_process_read_line(&ffprobe, line, sizeof line);) {
        AgPacket packet;
        if (parse_packet(line, &packet) && !visit(context, &packet)) {
            ag_process_kill(&ffprobe);
            return AG_OK;
        }
    }
    AgExit exit;
    ag_process_finish(&ffprobe, &exit);
    return exit.failed ? ag_ffmpeg_failure("read", path, &exit, error) : AG_OK;
}
