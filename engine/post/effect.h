#ifndef AG_POST_EFFECT_H
#define AG_POST_EFFECT_H

#include <afterglow/effect.h>

/* Brighter channels than this are bytes that were meant as fractions. */
#define AG_MAX_TYPED_CHANNEL 16

/* Whether an effect can run: its fields are plain data, which anybody may have set. */
AgStatus ag_effect_check(const AgEffect *effect, AgError *error);
/* Reads the text as the parameter's type. False if it is not one; the range is not checked. */
bool ag_parse_value(const AgParam *param, const char *text, AgValue *value);
/* How a value of this type is typed, for messages. */
const char *ag_value_form(AgType type);

#endif
