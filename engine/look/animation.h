/* An animated parameter: either keyframes, or a formula for each component. */
#ifndef AG_LOOK_ANIMATION_H
#define AG_LOOK_ANIMATION_H

#include "base/list.h"

#include <afterglow/look.h>

enum { AG_MAX_COMPONENTS = 16 };

typedef struct AgKeyframe {
    /* Its time is `seconds` plus this share of the duration. Both are NaN if no time was written,
     * until the keyframes are spaced out. */
    double seconds, share_of_duration;
    int easing; /* of the way from the keyframe before to this one */
    AgValue value;
} AgKeyframe;

typedef struct AgAnimation {
    AgType type;
    AgLookNeeds needs;
    AG_LIST(AgKeyframe) keys;
    char *text; /* a copy, cut into pieces */
    const char *formulas[AG_MAX_COMPONENTS];
    int formula_count;
    bool percent; /* a length's formula counts percent, not pixels */
} AgAnimation;

/* Whether the text is meant as keys or a formula. */
bool ag_is_animation(const char *text);
/* `effect` is for checking values, and is not changed. Free the result even if this fails. */
AgStatus ag_animation_parse(AgAnimation *animation, const AgEffect *effect, const AgParam *param,
                            const char *text, AgError *error);
void ag_animation_free(AgAnimation *animation);
void ag_animation_apply(const AgAnimation *animation, AgEffect *effect, const char *key,
                        const AgMoment *moment);

/* The two kinds. Each reads `animation->text`. */

AgStatus ag_keys_parse(AgAnimation *animation, const AgEffect *effect, const AgParam *param,
                       AgError *error);
AgValue ag_keys_value(const AgAnimation *animation, const AgParam *param, const AgMoment *moment);
AgStatus ag_formulas_parse(AgAnimation *animation, const AgParam *param, AgError *error);
AgValue ag_formulas_value(const AgAnimation *animation, const AgParam *param,
                          const AgMoment *moment);

/* Splits a value into the numbers that are interpolated, and returns their count. They are the
 * numbers that people type: sRGB for a colour, and pixels and percent for a length. */
int ag_value_components(const AgValue *value, double components[AG_MAX_COMPONENTS]);
/* The reverse, which gives the nearest value in the parameter's range. */
AgValue ag_value_from_components(const AgParam *param, const double components[AG_MAX_COMPONENTS]);
/* Steps over spaces at the start, and cuts them from the end. */
char *ag_trim(char *text);

#endif
