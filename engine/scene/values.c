#include "scene/values.h"

#include "base/fail.h"
#include "base/numbers.h"

enum { MAX_ELEMENTS = 4096 };

AgType ag_glsl_type(AgType type) {
    if (type == AG_TYPE_COLOR)
        return AG_TYPE_VEC4;
    return type == AG_TYPE_LENGTH ? AG_TYPE_FLOAT : type;
}

int ag_float_count(AgType type) {
    static const int counts[] = {
        [AG_TYPE_FLOAT] = 1, [AG_TYPE_VEC2] = 2,  [AG_TYPE_VEC3] = 3,  [AG_TYPE_VEC4] = 4,
        [AG_TYPE_MAT3] = 9,  [AG_TYPE_MAT4] = 16, [AG_TYPE_COLOR] = 4, [AG_TYPE_LENGTH] = 2,
    };
    return (unsigned)type < AG_COUNT(counts) ? counts[type] : 0;
}

AgStatus ag_value_check(const AgValue *value, AgError *error) {
    int floats = ag_float_count(value->type);
    bool is_array = value->count > 0;
    if (is_array && (!floats || ag_glsl_type(value->type) != value->type || !value->array))
        return AG_FAIL(error, AG_ERROR_UNIFORM, "an array must hold floats, vectors or matrices");
    if (value->count > MAX_ELEMENTS)
        return AG_FAIL(error, AG_ERROR_LIMIT, "its array is past the limit of %d elements",
                       MAX_ELEMENTS);
    if (!ag_all_finite(is_array ? value->array : value->f, floats * ag_max(value->count, 1)))
        return AG_FAIL(error, AG_ERROR_NOT_FINITE, "its value is not finite");
    return AG_OK;
}

float ag_length_in(AgLength length, const AgView *view) {
    return length.pixels * view->pixel_ratio + length.fraction * (float)view->height;
}

const char *ag_type_name(AgType type) {
    static const char *const names[] = {
        [AG_TYPE_NONE] = "none",       [AG_TYPE_FLOAT] = "float", [AG_TYPE_VEC2] = "vec2",
        [AG_TYPE_VEC3] = "vec3",       [AG_TYPE_VEC4] = "vec4",   [AG_TYPE_INT] = "int",
        [AG_TYPE_UINT] = "uint",       [AG_TYPE_BOOL] = "bool",   [AG_TYPE_MAT3] = "mat3",
        [AG_TYPE_MAT4] = "mat4",       [AG_TYPE_COLOR] = "color", [AG_TYPE_LENGTH] = "length",
        [AG_TYPE_TEXTURE] = "texture", [AG_TYPE_IDS] = "ids",
    };
    return (unsigned)type < AG_COUNT(names) ? names[type] : "unknown";
}
