/* Command lines for ffmpeg and ffprobe. */
#ifndef AG_VIDEO_FFMPEG_H
#define AG_VIDEO_FFMPEG_H

#include "base/text.h"
#include "system/process.h"

/* Arguments, each with its terminator. */
typedef struct AgCommand {
    AgText text;
} AgCommand;

/* `program` is "ffmpeg" or "ffprobe". */
AgCommand ag_command(const char *program);
/* Adds arguments that are separated by spaces. A file's name must never come through here. */
AG_PRINTF(2, 3) void ag_command_add(AgCommand *command, const char *format, ...);
/* Adds an option such as -metadata, with KEY=VALUE. The value may be any text. */
void ag_command_tag(AgCommand *command, const char *option, const char *key, const char *value);
/* Adds all of another command's arguments. */
void ag_command_join(AgCommand *command, const AgCommand *more);
/* Ends an argument that was added to the text in pieces. */
void ag_command_end_word(AgCommand *command);
/* Names that cannot be taken for an option or an address, nor lead to anything but files. */
void ag_command_input(AgCommand *command, const char *path);
void ag_command_file(AgCommand *command, const char *path);
/* Frees the command. `path` is the file that it is for. */
AgStatus ag_command_start(AgCommand *command, AgProcess *process, AgPipe pipe, const char *path,
                          AgError *error);

/* Numbers as ffmpeg reads them, whatever the locale. */
typedef struct AgNumeral {
    char text[48];
} AgNumeral;

/* Exact for the rates of film and television, such as 30000/1001. */
AgNumeral ag_rate_numeral(double fps);
AgNumeral ag_time_numeral(double seconds);

/* Adds the first lines of what ffmpeg said to a message. They are only ever shown, not acted on. */
void ag_append_ffmpeg_log(AgError *error, const char *log);
/* `verb` is "read" or "write". */
AgStatus ag_ffmpeg_failure(const char *verb, const char *path, const AgExit *exit, AgError *error);

#endif
