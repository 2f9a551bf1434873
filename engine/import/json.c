#include "import/json.h"

#include "base/fail.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <strings.h>

/* json-c accepts trailing commas, comments and raw control characters, in any locale. */
AgStatus ag_json_parse(AgJson **json, const char *text, const char **cursor, const char *path,
                       AgError *error) {
    json_tokener *tokener = json_tokener_new();
    if (!tokener)
        return AG_OUT_OF_MEMORY(error);
    size_t length = strlen(*cursor);
    *json = json_tokener_parse_ex(tokener, *cursor, (int)length + 1);
    enum json_tokener_error cause = json_tokener_get_error(tokener);
    size_t used = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    *cursor += used < length ? used : length;
    if (*json)
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_MALFORMED, "%s:%d: its JSON is malformed: %s", path,
                   ag_line_at(text, *cursor), json_tokener_error_desc(cause));
}

AgJson *ag_json_get(AgJson *object, const char *key) {
    return json_object_object_get(object, key);
}

int ag_json_count(AgJson *array) {
    return json_object_is_type(array, json_type_array) ? (int)json_object_array_length(array) : 0;
}

AgJson *ag_json_at(AgJson *array, int index) {
    return index < ag_json_count(array) ? json_object_array_get_idx(array, (size_t)index) : NULL;
}

const char *ag_json_text(AgJson *value) {
    if (json_object_is_type(value, json_type_array) || json_object_is_type(value, json_type_object))
        return "";
    const char *text = json_object_get_string(value);
    return text ? text : "";
}

bool ag_json_is(AgJson *object, const char *key, const char *text) {
    return strcasecmp(ag_json_text(ag_json_get(object, key)), text) == 0;
}

double ag_json_number(AgJson *value, double fallback) {
    const char *text = ag_json_text(value);
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "yes") == 0)
        return 1;
    if (strcasecmp(text, "false") == 0 || strcasecmp(text, "no") == 0)
        return 0;
    double number;
    return ag_parse_number(&text, &number) && fabs(number) <= FLT_MAX ? number : fallback;
}
