#include "video/timecode.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* Drop-frame timecode skips this many numbers at the start of nine minutes in ten. */
static long dropped_numbers(double fps) {
    return lround(fps) % 30 == 0 && fps < round(fps) ? lround(fps) / 15 : 0;
}

AgTimecode ag_timecode_after(const char *start, double fps, double seconds, double new_fps) {
    long parts[4];
    bool dropping = false;
    for (int i = 0; i < 4; i++) {
        char *end;
        parts[i] = strtol(start, &end, 10);
        if (end == start || parts[i] < 0 || parts[i] > 999 || (i < 3 && !*end))
            return (AgTimecode){""};
        dropping |= i == 2 && *end != ':';
        start = end + (i < 3);
    }
    long rate = lround(fmax(fps, 1)), dropped = dropping ? dropped_numbers(fps) : 0;
    long minutes = 60 * parts[0] + parts[1];
    long frame = (60 * minutes + parts[2]) * rate + parts[3] - dropped * (minutes - minutes / 10) +
                 lround(seconds * fps);

    long in_ten_minutes = 600 * rate - 9 * dropped, rest = frame % in_ten_minutes;
    long number =
        frame + dropped * (frame / in_ten_minutes * 9 +
                           (rest > dropped ? (rest - dropped) / (60 * rate - dropped) : 0));
    long second = number / rate;
    AgTimecode timecode;
    snprintf(timecode.text, sizeof timecode.text, "%02ld:%02ld:%02ld%c%02ld", second / 3600 % 24,
             second / 60 % 60, second % 60, dropped && dropped_numbers(new_fps) ? ';' : ':',
             number % rate * lround(new_fps) / rate);
    return timecode;
}
