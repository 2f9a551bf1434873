/* JSON as people write it by hand. Every getter accepts NULL, and values of the wrong type. */
#ifndef AG_IMPORT_JSON_H
#define AG_IMPORT_JSON_H

#include <afterglow/error.h>

#include <stdbool.h>

#include <json.h>

typedef json_object AgJson;

/* Reads the value at `*cursor`, within the file `text`, and moves past it. json_object_put frees
 * it.
 */
AgStatus ag_json_parse(AgJson **json, const char *text, const char **cursor, const char *path,
                       AgError *error);

AgJson *ag_json_get(AgJson *object, const char *key);
/* 0 and NULL for what is not an array. */
int ag_json_count(AgJson *array);
AgJson *ag_json_at(AgJson *array, int index);
/* Of a string, a number or a bool; otherwise empty. */
const char *ag_json_text(AgJson *value);
bool ag_json_is(AgJson *object, const char *key, const char *text);
/* A number that a float can hold, a bool, or either as a string; otherwise `fallback`. */
double ag_json_number(AgJson *value, double fallback);

#endif
