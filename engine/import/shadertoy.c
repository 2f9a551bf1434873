/* Shadertoy's tabs as passes, and their channels as parameters. */
#include "import/shadertoy.h"

#include "base/numbers.h"

#include "fragment.glsl.h"
#include "legacy.glsl.h"
#include "shadertoy.glsl.h"
#include "shadertoy_buffer.frag.h"
#include "shadertoy_cube.frag.h"
#include "shadertoy_image.frag.h"

#include <string.h>

static const char *const channel_names[] = {"iChannel0", "iChannel1", "iChannel2", "iChannel3"};
static const char *const tab_names[] = {"A", "B", "C", "D", "Cube", "Image"};

static bool same_input(const AgFileInput *a, const AgFileInput *b) {
    return a->kind == b->kind && a->shape == b->shape && a->mirrored == b->mirrored &&
           strcmp(a->file ? a->file : "", b->file ? b->file : "") == 0;
}

/* In an export, passes share a channel's parameter where they put the same thing on it. */
static AgStatus find_param(AgDocument *document, const AgTabs *tabs, int tab, AgChannel *channel,
                           AgFileInput input, AgError *error) {
    const char *name = channel->name;
    channel->param = ag_param_index(document, name);
    if (tabs->exported && channel->param != AG_NONE &&
        same_input(&document->inputs[channel->param], &input))
        return AG_OK;
    if (channel->param != AG_NONE || (!tabs->exported && tab != AG_TAB_IMAGE))
        name = ag_own_text(document, "%s_%s", name, tab_names[tab]);
    AgParam param = {name, AG_TYPE_TEXTURE, .meaning = ""};
    if (input.file)
        param.meaning = ag_own_text(document, "in place of %s", input.file);
    else if (channel->buffer != AG_NONE)
        param.meaning =
            ag_own_text(document, "in place of buffer %s", document->buffers[channel->buffer].name);
    else if (input.shape != AG_SHAPE_2D)
        param.meaning = "a cube map or a volume";
    channel->param = document->param_count;
    return ag_add_param(document, param, input, error);
}

/* Files of tabs do not say what is on their channels. Most authors put Buffer A on channel 0, B on
 * channel 1 and so on. With no buffers, channel 0 has the picture. */
static AgTabChannel guess(const AgDocument *document, const AgTabs *tabs, int number,
                          AgTabChannel channel, AgShape shape) {
    channel.tab = shape == AG_SHAPE_CUBE ? AG_TAB_CUBE : AG_TAB_BUFFER_A + number;
    channel.reads_tab = tabs->tabs[channel.tab].code.source;
    if (number == 0 && shape == AG_SHAPE_2D && !document->buffer_count)
        channel.input.kind = AG_INPUT_PICTURE;
    else if (channel.reads_tab)
        channel.input.is_guess = true;
    else
        channel.input.has_no_default = true;
    return channel;
}

static AgStatus add_channel(AgDocument *document, const AgTabs *tabs, int tab, int number,
                            AgShape shape, AgFilePass *pass, AgError *error) {
    AgTabChannel source = tabs->tabs[tab].channels[number];
    if (!tabs->exported) {
        source = source.given ? source : guess(document, tabs, number, source, shape);
        source.input.shape = shape;
    } else if (!source.given) {
        source.input.shape = shape;
    }
    AgChannel channel = source.sampling;
    channel.name = channel_names[number];
    channel.param = AG_NONE;
    channel.buffer = source.reads_tab ? ag_buffer_index(document, tab_names[source.tab]) : AG_NONE;
    /* A buffer with no tab is zeros, as is an empty channel. */
    if (!tabs->exported || channel.buffer == AG_NONE)
        AG_TRY(find_param(document, tabs, tab, &channel, source.input, error));
    ag_add_channel(document, pass, channel);
    return AG_OK;
}

static AgStatus add_tab(AgDocument *document, const AgTabs *tabs, int tab, AgError *error) {
    int target = ag_buffer_index(document, tab_names[tab]);
    AgFilePass *pass = &document->passes[target == AG_NONE ? document->buffer_count : target];
    pass->target = target;
    const AgPiece pieces[] = {
        {legacy_glsl},
        {fragment_glsl},
        {shadertoy_glsl},
        {tabs->common, AG_AUTHOR_USER},
        {tabs->tabs[tab].code, AG_AUTHOR_USER},
        {tab == AG_TAB_IMAGE  ? shadertoy_image_frag
         : tab == AG_TAB_CUBE ? shadertoy_cube_frag
                              : shadertoy_buffer_frag},
    };
    AgTranslation code;
    AG_TRY(ag_add_shader(document, pass, pieces, AG_COUNT(pieces), false, &code, error));
    document->uses_date |= ag_used_uniform(&code, "iDate") != NULL;
    if (ag_used_uniform(&code, "iMouse") && ag_param_index(document, "iMouse") == AG_NONE) {
        AgParam mouse = {"iMouse", AG_TYPE_VEC4, .meaning = "the pointer, then its last click"};
        AG_TRY(ag_add_param(document, mouse, (AgFileInput){AG_INPUT_MOUSE}, error));
    }
    for (int i = 0; i < AG_SHADERTOY_CHANNELS; i++) {
        const AgDeclared *sampler = ag_used_uniform(&code, channel_names[i]);
        /* Some read only a channel's size. */
        if (sampler ||
            (tabs->tabs[tab].channels[i].given && ag_used_uniform(&code, "iChannelResolution")))
            AG_TRY(add_channel(document, tabs, tab, i, sampler ? sampler->shape : AG_SHAPE_2D, pass,
                               error));
    }
    /* A buffer keeps what it held where a pixel is discarded. */
    if (tab < AG_TAB_CUBE && ag_count_mentions(code.glsl, "ag_discarded = true"))
        ag_add_channel(document, pass,
                       (AgChannel){"ag_last_frame", AG_NONE, target, AG_FILTER_NEAREST});
    return AG_OK;
}

AgStatus ag_add_tabs(AgDocument *document, const AgTabs *tabs, AgError *error) {
    document->dialect = AG_DIALECT_SHADERTOY;
    document->opaque = true;
    if (tabs->has_sound)
        ag_add_note(document, "its sound pass is skipped");
    for (int tab = 0; tab < AG_TAB_CUBE; tab++)
        if (tabs->tabs[tab].code.source)
            document->buffers[document->buffer_count++] =
                (AgBuffer){tab_names[tab], .is_float = true};
    if (tabs->tabs[AG_TAB_CUBE].code.source)
        document->buffers[document->buffer_count++] =
            (AgBuffer){tab_names[AG_TAB_CUBE], .is_cube = true};
    document->pass_count = document->buffer_count + 1;
    /* The image first, so that its channels get the plain names. */
    for (int tab = AG_TAB_IMAGE; tab >= 0; tab--)
        if (tabs->tabs[tab].code.source)
            AG_TRY(add_tab(document, tabs, tab, error));
    return AG_OK;
}
