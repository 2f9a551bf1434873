#ifndef AG_POST_EFFECT_H
#define AG_POST_EFFECT_H

#include <afterglow/effect.h>

/* A colour channel typed above this is refused: it was probably meant as a byte, from 0 to 255. */
#define AG_MAX_TYPED_CHANNEL 16

/* Checks that an effect can run. The user may have set any of its fields. */
AgStatus ag_effect_check(const AgEffect *effect, AgError *error);
/* Reads the text as the parameter's type. False if it is not one; the range is not checked. */
bool ag_parse_value(const AgParam *param, const char *text, AgValue *value);
/* How a value of this type is typed, for messages. */
const char *ag_value_form(AgType type);

#endif
