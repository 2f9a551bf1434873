/* Ramps and keys: VALUE[@TIME][:EASING], joined by two dots. */
#include "base/fail.h"
#include "base/numbers.h"
#include "base/text.h"
#include "look/animation.h"

#include <string.h>

enum { LINEAR, EASE, EASE_IN, EASE_OUT, STEP };
static const AgChoice easings[] = {{"linear", LINEAR},    {"ease", EASE},
                                   {"ease-in", EASE_IN},  {"ease-out", EASE_OUT},
                                   {"ease-in-out", EASE}, {"step", STEP}};

static double ease(int easing, double x) {
    switch (easing) {
    case EASE:
        return x * x * (3 - 2 * x);
    case EASE_IN:
        return x * x;
    case EASE_OUT:
        return x * (2 - x);
    case STEP:
        return 0;
    default:
        return x;
    }
}

static AgStatus parse_easing(AgKeyframe *key, const char *name, AgError *error) {
    for (int i = 0; i < AG_COUNT(easings); i++) {
        key->easing = easings[i].value;
        if (strcmp(name, easings[i].name) == 0)
            return AG_OK;
    }
    return AG_FAIL(
        error, AG_ERROR_INVALID,
        "there is no easing \"%.60s\"; they are linear, ease, ease-in, ease-out and step", name);
}

static bool parse_time(AgKeyframe *key, const char *text) {
    bool from_end = strncmp(text, "end", 3) == 0;
    key->share_of_duration = from_end;
    key->seconds = 0;
    text += from_end ? 3 : 0;
    if (from_end && *text != '-')
        return !*text;
    double number;
    if (!ag_parse_number(&text, &number) || (number < 0 && !from_end) || fabs(number) > 1e12)
        return false;
    if (strcmp(text, "%") == 0)
        key->share_of_duration += number / 100;
    else if (strcmp(text, "ms") == 0)
        key->seconds = number / 1000;
    else if (!*text || strcmp(text, "s") == 0)
        key->seconds = number;
    else
        return false;
    return true;
}

/* Ends the text at its first `separator`, and returns what followed, or NULL. */
static char *cut(char *text, const char *separator) {
    char *found = strstr(text, separator);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(separator);
}

static AgStatus parse_key(AgKeyframe *key, AgEffect *scratch, const AgParam *param, char *text,
                          AgError *error) {
    *key = (AgKeyframe){NAN, NAN};
    char *easing = cut(text, ":");
    char *time = cut(text, "@");
    if (easing)
        AG_TRY(parse_easing(key, ag_trim(easing), error));
    if (time && !parse_time(key, ag_trim(time)))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "\"%.60s\" is not a time such as 2s, 500ms, 50%%, end or end-1s", time);
    AG_TRY(ag_effect_parse(scratch, param->name, ag_trim(text), error));
    key->value = ag_effect_get(scratch, param->name);
    if (param->choices || param->type == AG_TYPE_BOOL || param->type == AG_TYPE_IDS)
        key->easing = STEP;
    return AG_OK;
}

/* The first key is at the start and the last at the end. Others are spaced evenly. */
static void fill_in_times(AgKeyframe *keys, int count) {
    if (isnan(keys[0].seconds))
        keys[0].seconds = keys[0].share_of_duration = 0;
    if (isnan(keys[count - 1].seconds))
        parse_time(&keys[count - 1], "end");
    for (int known = 0, next = 1; next < count; next++) {
        if (isnan(keys[next].seconds))
            continue;
        for (int i = known + 1; i < next; i++) {
            double x = (double)(i - known) / (next - known);
            keys[i].seconds = keys[known].seconds * (1 - x) + keys[next].seconds * x;
            keys[i].share_of_duration =
                keys[known].share_of_duration * (1 - x) + keys[next].share_of_duration * x;
        }
        known = next;
    }
}

AgStatus ag_keys_parse(AgAnimation *animation, const AgEffect *effect, const AgParam *param,
                       AgError *error) {
    if (strstr(animation->text, "..."))
        return AG_FAIL(error, AG_ERROR_INVALID, "keys are joined by two dots, as in 0..0.5");
    AgEffect scratch = *effect;
    for (char *text = animation->text, *rest; text; text = rest) {
        rest = cut(text, "..");
        if (animation->keys.count == AG_MAX_LOOK_KEYS)
            return AG_FAIL(error, AG_ERROR_LIMIT, "it is past the limit of %d keys",
                           AG_MAX_LOOK_KEYS);
        if (!animation->keys.count && strchr(text, ':'))
            return AG_FAIL(error, AG_ERROR_INVALID,
                           "an easing follows the key that it leads to, as in 0..8:ease");
        AgKeyframe key;
        AG_TRY(parse_key(&key, &scratch, param, text, error));
        if (!AG_PUSH(animation->keys, key))
            return AG_OUT_OF_MEMORY(error);
    }
    AgKeyframe *keys = animation->keys.items;
    fill_in_times(keys, animation->keys.count);
    animation->needs.time = true;
    for (int i = 0; i < animation->keys.count; i++) {
        animation->needs.duration |= keys[i].share_of_duration != 0;
        /* Otherwise their order depends on the duration. */
        if (i > 0 && keys[i].seconds <= keys[i - 1].seconds + 1e-9 &&
            keys[i].share_of_duration <= keys[i - 1].share_of_duration + 1e-9 &&
            keys[i].seconds + keys[i].share_of_duration <
                keys[i - 1].seconds + keys[i - 1].share_of_duration - 1e-9)
            return AG_FAIL(error, AG_ERROR_INVALID, "key %d is earlier than the one before it",
                           i + 1);
    }
    return AG_OK;
}

static double time_of(const AgKeyframe *key, double duration) {
    if (key->share_of_duration == 0)
        return key->seconds;
    return duration > 0 ? key->seconds + key->share_of_duration * duration : (double)INFINITY;
}

AgValue ag_keys_value(const AgAnimation *animation, const AgParam *param, const AgMoment *moment) {
    const AgKeyframe *key = animation->keys.items, *last = key + animation->keys.count - 1;
    /* A frame's time may fall a rounding error short of the key that it is on. */
    double now = moment->time + 1e-9;
    double start = time_of(key, moment->duration);
    for (; key < last && time_of(key + 1, moment->duration) <= now; key++)
        start = fmax(start, time_of(key + 1, moment->duration));
    if (key == last || !(moment->time > start))
        return key->value;
    double x =
        ease(key[1].easing, (moment->time - start) / (time_of(key + 1, moment->duration) - start));
    if (x == 0)
        return key->value;
    double from[AG_MAX_COMPONENTS] = {0}, to[AG_MAX_COMPONENTS] = {0};
    ag_value_components(&key[1].value, to);
    for (int i = ag_value_components(&key->value, from) - 1; i >= 0; i--)
        from[i] += (to[i] - from[i]) * x;
    return ag_value_from_components(param, from);
}
