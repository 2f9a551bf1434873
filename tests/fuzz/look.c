/* Any text gives a message, or a look that is valid at any moment and is written so that it reads
 * back the same. */
#include "fuzz/fuzz.h"

#include "post/effect.h"

#include <afterglow/look.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void require(bool condition) {
    if (!condition)
        abort();
}

/* Every file is this, which has each type of parameter and is a transition. */
static const AgChoice choices[] = {{"a b", -1}, {"(c..d)", 7}, {0}};
static const AgParam params[] = {
    {"progress", AG_TYPE_FLOAT, "0", 0, 1},
    {"endImage", AG_TYPE_TEXTURE},
    {"f", AG_TYPE_FLOAT},
    {"v", AG_TYPE_VEC3},
    {"i", AG_TYPE_INT},
    {"u", AG_TYPE_UINT},
    {"b", AG_TYPE_BOOL},
    {"n", AG_TYPE_IDS},
    {"m", AG_TYPE_MAT3},
    {"c", AG_TYPE_COLOR},
    {"l", AG_TYPE_LENGTH},
    {"o", AG_TYPE_INT, "a b", .choices = choices},
    {0},
};
static const AgEffectType file_type = {"file", .params = params};

static AgStatus load_effect(void *user, const char *path, AgEffect *effect, AgError *error) {
    (void)user, (void)path, (void)error;
    *effect = ag_custom_effect(&file_type);
    return AG_OK;
}

static AgStatus load_texture(void *user, AgEffect *effect, const char *key, const char *path,
                             AgError *error) {
    (void)user, (void)path;
    return ag_effect_set(effect, key, ag_sampler(ag_texture(1, 1, AG_FORMAT_RGBA8)), error);
}

static void exercise(AgLook *look) {
    static const AgMoment moments[] = {
        {0}, {0.7, 21, 2, {1, 0.5f}}, {-1e9, 0, 1e-9}, {1e300, 1, 1}};
    for (size_t i = 0; i < sizeof moments / sizeof *moments; i++) {
        ag_look_update(look, moments[i]);
        for (int j = 0; j < ag_look_count(look); j++)
            require(ag_effect_check(ag_look_effect(look, j), NULL) == AG_OK);
    }
    int count = ag_look_count(look);
    AgLookNeeds needs = ag_look_needs(look);
    char *text;
    AgError error;
    AgStatus status = ag_look_to_text(look, &text, &error);
    if (status == AG_ERROR_LIMIT)
        return;
    require(status == AG_OK && ag_look_parse(look, text, &error) == AG_OK);
    AgLookNeeds again = ag_look_needs(look);
    require(ag_look_count(look) == count && memcmp(&needs, &again, sizeof needs) == 0);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    AgLook *look = NULL;
    AgError error = {0};
    require(text &&
            ag_look_create(&look, (AgLookLoader){NULL, load_effect, load_texture}, NULL) == AG_OK);
    if (ag_look_parse(look, text, &error) == AG_OK)
        exercise(look);
    else
        require(*error.message && ag_look_count(look) == 0);
    ag_look_destroy(look);
    free(text);
    return 0;
}
