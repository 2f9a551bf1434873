#include "image/exr_channels.h"

#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

/* A layer is known by its first channel. */
typedef const AgExrChannel *Layer;

typedef struct File {
    const AgExrChannel *channels, *end;
} File;

/* What renderers call their passes. */
static const char *const pass_names[] = {
    [AG_USE_COLOR] = "combined beauty rgba rgb color image",
    [AG_USE_DEPTH] = "depth z zdepth",
    [AG_USE_NORMALS] = "normal normals n",
    [AG_USE_MOTION] = "vector motion motionvector motionvectors velocity forward",
};

static bool share_layer(const AgExrChannel *a, const AgExrChannel *b) {
    return a->part == b->part && strcmp(a->layer, b->layer) == 0;
}

static const AgExrChannel *find_channel(File file, Layer layer, const char *names) {
    for (const AgExrChannel *channel = file.channels; channel < file.end; channel++)
        if (share_layer(channel, layer) && ag_name_in(channel->name, names))
            return channel;
    return NULL;
}

/* "Depth", of "ViewLayer.Depth". */
static const char *pass_of(Layer layer) {
    const char *dot = strrchr(layer->layer, '.');
    return dot ? dot + 1 : layer->layer;
}

static bool share_view_layer(Layer a, Layer b) {
    size_t length = (size_t)(pass_of(a) - a->layer);
    return pass_of(b) == b->layer + length && strncmp(a->layer, b->layer, length) == 0;
}

static bool is_in_view_layer(Layer layer, const char *name) {
    return strncmp(layer->layer, name, strlen(name)) == 0 && layer->layer[strlen(name)] == '.';
}

/* How much like the picture a channel's layer is. A whole name outranks a part of one. */
static int rank_as_picture(const AgExrChannel *channel, const char *wanted) {
    bool color = ag_name_in(channel->name, "R G B red green blue");
    int rank = channel->plain && (color || strcmp(channel->name, "Y") == 0) ? 4
               : ag_name_in(pass_of(channel), pass_names[AG_USE_COLOR])     ? 3
               : color                                                      ? 2
                                                                            : 1;
    if (!wanted)
        return rank;
    return strcmp(channel->layer, wanted) == 0                                          ? 5
           : is_in_view_layer(channel, wanted) || strcmp(pass_of(channel), wanted) == 0 ? rank
                                                                                        : 0;
}

static Layer find_picture(File file, const char *wanted) {
    Layer best = NULL;
    for (const AgExrChannel *channel = file.channels; channel < file.end; channel++)
        if (rank_as_picture(channel, wanted) > (best ? rank_as_picture(best, wanted) : 0))
            best = channel;
    return best;
}

static bool is_of_pass(File file, const AgExrChannel *channel, Layer picture, AgImageUse use) {
    if (ag_name_in(pass_of(channel), pass_names[use]))
        return !ag_name_in(channel->name, "A alpha");
    return use == AG_USE_DEPTH && strcmp(channel->name, "Z") == 0 &&
           (channel->plain || share_layer(channel, picture)) && !find_channel(file, channel, "X");
}

/* The pass that belongs to the picture. Another view layer's would not match it, but the output of
 * Blender's compositor has none of its own. */
static const AgExrChannel *find_pass(File file, Layer picture, AgImageUse use) {
    bool borrows = picture->plain || is_in_view_layer(picture, "Composite");
    const AgExrChannel *found = NULL;
    for (const AgExrChannel *channel = file.channels; channel < file.end; channel++) {
        if (!is_of_pass(file, channel, picture, use))
            continue;
        if (share_layer(channel, picture))
            return channel;
        bool own = share_view_layer(channel, picture);
        if (found ? own && !share_view_layer(found, picture) : own || borrows || channel->plain)
            found = channel;
    }
    return found;
}

static bool map_channels(AgExrChoice *choice, File file, Layer layer, const char *const names[4]) {
    for (int c = 0; c < 4; c++)
        choice->sources[c] = find_channel(file, layer, names[c]);
    return choice->sources[0] != NULL;
}

static void map_layer(AgExrChoice *choice, File file, Layer layer, bool as_color) {
    static const char *const color[] = {"R red", "G green", "B blue", "A alpha"};
    map_channels(choice, file, layer, color);
    if (choice->sources[0] || choice->sources[1] || choice->sources[2] ||
        map_channels(choice, file, layer, (const char *[]){"X", "Y", "Z", as_color ? "" : "W"}) ||
        map_channels(choice, file, layer, (const char *[]){"U", "V", "", ""}))
        return;
    choice->grey = true;
    if (map_channels(choice, file, layer, (const char *[]){"Y", "", "", color[3]}))
        choice->chroma = find_channel(file, layer, "RY BY") != NULL;
    else
        *choice = (AgExrChoice){{layer}, .grey = true};
}

static AgStatus refuse_layer(const AgDecoding *decoding, File file) {
    ag_set_error(decoding->error, AG_ERROR_INVALID, "'%s' has no layer '%s'", decoding->path,
                 decoding->layer);
    const char *before = "; it has ";
    for (const AgExrChannel *channel = file.channels; channel < file.end; channel++)
        if (*channel->layer && (channel == file.channels || !share_layer(channel, channel - 1))) {
            ag_append_error(decoding->error, "%s%s", before, channel->layer);
            before = ", ";
        }
    return AG_ERROR_INVALID;
}

AgStatus ag_choose_exr_channels(AgExrChoice *choice, AgDecoding *decoding,
                                const AgExrChannel *channels, int count) {
    File file = {channels, channels + count};
    AgImageUse use = decoding->use;
    *choice = (AgExrChoice){0};
    if (count == 0)
        return AG_DAMAGED(decoding, "it has no channels");
    Layer picture = find_picture(file, decoding->layer);
    if (!picture)
        return refuse_layer(decoding, file);
    for (AgImageUse pass = AG_USE_DEPTH; pass <= AG_USE_MOTION; pass++)
        decoding->traits.passes |= find_pass(file, picture, pass) ? 1U << pass : 0;

    const AgExrChannel *pass = use >= AG_USE_DEPTH ? find_pass(file, picture, use) : NULL;
    if (pass && use == AG_USE_DEPTH) {
        *choice = (AgExrChoice){{pass}, .grey = true};
        return AG_OK;
    }
    /* A layer that is alone in its file, or named in full, may be the pass under any name. */
    bool named = decoding->layer && strcmp(decoding->layer, picture->layer) == 0;
    if (!pass && use >= AG_USE_DEPTH && !named && !picture->plain &&
        !share_layer(channels, file.end - 1))
        return AG_FAIL(decoding->error, AG_ERROR_INVALID, "'%s' has no layer of %s", decoding->path,
                       use == AG_USE_DEPTH     ? "depth"
                       : use == AG_USE_NORMALS ? "normals"
                                               : "motion");
    /* Blender's vectors point to where a pixel was. */
    if (use == AG_USE_MOTION && (pass || named))
        decoding->motion_sign = ag_name_in(pass_of(pass ? pass : picture), "vector") ? -1 : 1;
    map_layer(choice, file, pass ? pass : picture, use == AG_USE_COLOR || use == AG_USE_MASK);
    int unused = count - 2 * choice->chroma;
    for (int c = 0; c < 4; c++)
        unused -= choice->sources[c] != NULL;
    decoding->traits.layered = unused > 0;
    return AG_OK;
}

static const char *const text_names[][2] = {{"owner", "Copyright"}, {"comments", "Description"}};

const char *ag_text_key_of_exr_attribute(const char *name) {
    if (ag_name_in(name, "name type view version chunkCount dwaCompressionLevel maxSamplesPerPixel "
                         "pixelAspectRatio screenWindowWidth xDensity BlenderMultiChannel "
                         "colorInteropID wrapmodes") ||
        strpbrk(name, "/:"))
        return NULL;
    for (int i = 0; i < AG_COUNT(text_names); i++)
        if (strcmp(name, text_names[i][0]) == 0)
            return text_names[i][1];
    return name;
}

const char *ag_exr_attribute_of_text_key(const char *key) {
    for (int i = 0; i < AG_COUNT(text_names); i++)
        if (strcmp(key, text_names[i][1]) == 0)
            return text_names[i][0];
    return key;
}
