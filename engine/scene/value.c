#include <afterglow/value.h>

#include <string.h>

AgValue ag_float(float x) {
    return (AgValue){.type = AG_TYPE_FLOAT, .f = {x}};
}

AgValue ag_vec2(float x, float y) {
    return (AgValue){.type = AG_TYPE_VEC2, .f = {x, y}};
}

AgValue ag_vec3(float x, float y, float z) {
    return (AgValue){.type = AG_TYPE_VEC3, .f = {x, y, z}};
}

AgValue ag_vec4(float x, float y, float z, float w) {
    return (AgValue){.type = AG_TYPE_VEC4, .f = {x, y, z, w}};
}

AgValue ag_int(int32_t x) {
    return (AgValue){.type = AG_TYPE_INT, .i = x};
}

AgValue ag_uint(uint32_t x) {
    return (AgValue){.type = AG_TYPE_UINT, .u = x};
}

AgValue ag_bool(bool x) {
    return (AgValue){.type = AG_TYPE_BOOL, .i = x};
}

AgValue ag_mat3(const float columns[9]) {
    AgValue value = {.type = AG_TYPE_MAT3};
    memcpy(value.f, columns, 9 * sizeof(float));
    return value;
}

AgValue ag_mat4(const float columns[16]) {
    AgValue value = {.type = AG_TYPE_MAT4};
    memcpy(value.f, columns, 16 * sizeof(float));
    return value;
}

AgValue ag_color(AgColor color) {
    return (AgValue){.type = AG_TYPE_COLOR, .color = color};
}

AgValue ag_pixels(float pixels) {
    return (AgValue){.type = AG_TYPE_LENGTH, .length = {.pixels = pixels}};
}

AgValue ag_percent(float percent_of_height) {
    return (AgValue){.type = AG_TYPE_LENGTH, .length = {.fraction = percent_of_height / 100}};
}

AgValue ag_sampler(AgTexture texture) {
    return (AgValue){.type = AG_TYPE_TEXTURE, .texture = texture};
}

AgValue ag_ids(const uint32_t *ids, int count) {
    AgValue value = {.type = AG_TYPE_IDS, .count = count > AG_MAX_IDS ? count : 0};
    for (int i = 0; i < count && i < AG_MAX_IDS; i++)
        value.ids.list[i] = ids[i];
    return value;
}

AgValue ag_array(AgType type, const float *elements, int count) {
    return (AgValue){.type = type, .count = count, .array = elements};
}
