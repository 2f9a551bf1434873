#include "video/ffmpeg.h"

#include "base/fail.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LOG_LINES = 3 };

AgCommand ag_command(const char *program) {
    AgCommand command = {0};
    ag_command_add(&command, "%s -v error%s", program,
                   strcmp(program, "ffmpeg") == 0 ? " -nostdin" : "");
    return command;
}

void ag_command_add(AgCommand *command, const char *format, ...) {
    char words[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    char *rest;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        ag_text_append(&command->text, word, strlen(word) + 1);
}

void ag_command_tag(AgCommand *command, const char *option, const char *key, const char *value) {
    ag_command_add(command, "%s", option);
    ag_text_printf(&command->text, "%s=", key);
    ag_text_append(&command->text, value, strlen(value) + 1);
}

void ag_command_join(AgCommand *command, const AgCommand *more) {
    if (more->text.length)
        ag_text_append(&command->text, more->text.chars, (size_t)more->text.length);
    command->text.failed |= more->text.failed;
}

void ag_command_end_word(AgCommand *command) {
    ag_text_append(&command->text, "", 1);
}

void ag_command_file(AgCommand *command, const char *path) {
    ag_text_add(&command->text, "file:");
    ag_text_append(&command->text, path, strlen(path) + 1);
}

void ag_command_input(AgCommand *command, const char *path) {
    ag_command_add(command, "-protocol_whitelist file -i");
    ag_command_file(command, path);
}

AgStatus ag_command_start(AgCommand *command, AgProcess *process, AgPipe pipe, const char *path,
                          AgError *error) {
    const AgText *text = &command->text;
    const char **arguments = calloc((size_t)text->length + 1, sizeof *arguments);
    for (int i = 0, at = 0; arguments && at < text->length; i++) {
        arguments[i] = text->chars + at;
        at += (int)strlen(arguments[i]) + 1;
    }
    AgStatus status = text->failed || !arguments
                          ? AG_OUT_OF_MEMORY(error)
                          : ag_process_start(process, arguments, pipe, error);
    free(arguments);
    if (status == AG_ERROR_FILE)
        ag_append_error(error, "; '%s' needs the ffmpeg package", path);
    free(text->chars);
    *command = (AgCommand){0};
    return status;
}

AgNumeral ag_rate_numeral(double fps) {
    AgNumeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%lld/1001000", llround(fps * 1001000));
    return numeral;
}

AgNumeral ag_time_numeral(double seconds) {
    AgNumeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%lldus", llround(seconds * 1e6));
    return numeral;
}

/* Past a start such as "[mp4 @ 0x55ab940d3140] " or "file:a.mp4: ". */
static const char *without_origin(const char *line, const char *end) {
    const char *mark = *line == '['                     ? strstr(line, "] ")
                       : strncmp(line, "file:", 5) == 0 ? strstr(line, ": ")
                                                        : NULL;
    return mark && mark < end ? mark + 2 : line;
}

void ag_append_ffmpeg_log(AgError *error, const char *log) {
    for (int count = 0; *log && count < MAX_LOG_LINES;) {
        const char *end = log + strcspn(log, "\n"), *text = without_origin(log, end);
        if (*log != ' ') /* "Last message repeated" is indented */
            ag_append_error(error, "%s %.*s", count++ ? ";" : ":", (int)(end - text), text);
        log = end + (*end == '\n');
    }
}

AgStatus ag_ffmpeg_failure(const char *verb, const char *path, const AgExit *exit, AgError *error) {
    ag_set_error(error, AG_ERROR_FILE, "ffmpeg cannot %s '%s'", verb, path);
    ag_append_ffmpeg_log(error, exit->log[0] ? exit->log : "it ended early");
    return AG_ERROR_FILE;
}
