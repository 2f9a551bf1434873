/* Shadertoy's tabs as files: the Image tab, and any others that lie beside it. */
#include "base/fail.h"
#include "base/glsl.h"
#include "base/numbers.h"
#include "import/channels.h"
#include "import/json.h"
#include "import/shadertoy.h"
#include "system/input.h"

#include <ctype.h>
#include <string.h>

enum { TAB_COMMON = AG_TAB_COUNT, TAB_SOUND, TAB_KINDS, MAX_NAME = 256 };

/* The letters and digits of a file's name without its extension, in lower case. So "Buffer A.glsl",
 * "buffer-a.frag" and "BufferA.glsl" are alike. */
static void simplify(const char *path, char simple[MAX_NAME]) {
    int length = 0;
    const char *end = ag_path_extension(path);
    for (const char *c = ag_path_name(path); c < end && length < MAX_NAME - 1; c++)
        if (!strchr(" -_.", *c))
            simple[length++] = (char)tolower((unsigned char)*c);
    simple[length] = '\0';
}

static int tab_named(const char *simple) {
    static const char *const names[TAB_KINDS][2] = {
        {"buffera", "bufa"}, {"bufferb", "bufb"}, {"bufferc", "bufc"}, {"bufferd", "bufd"},
        {"cubea"},           {"image"},           {"common"},          {"sound"}};
    for (int tab = 0; tab < TAB_KINDS; tab++)
        if (strcmp(simple, names[tab][0]) == 0 ||
            (names[tab][1] && strcmp(simple, names[tab][1]) == 0))
            return tab;
    return AG_NONE;
}

typedef struct Search {
    const char *extension;
    char prefix[MAX_NAME]; /* what the tabs' names begin with: "waves" for waves-image.glsl */
    char names[TAB_KINDS][MAX_NAME];
} Search;

static int tab_of_file(const Search *search, const char *name) {
    char simple[MAX_NAME];
    simplify(name, simple);
    size_t length = strlen(search->prefix);
    return strncmp(simple, search->prefix, length) == 0 ? tab_named(simple + length) : AG_NONE;
}

/* Folders are listed in no order, so the first by the alphabet wins where two names are alike. */
static void consider(void *context, const char *name) {
    Search *search = context;
    int tab = *name != '.' && ag_path_has_extension(name, search->extension)
                  ? tab_of_file(search, name)
                  : AG_NONE;
    if (tab != AG_NONE && (!*search->names[tab] || strcmp(name, search->names[tab]) < 0))
        snprintf(search->names[tab], MAX_NAME, "%s", name);
}

static AgStatus find_tabs(AgDocument *document, Search *search, AgTabs *tabs, AgError *error) {
    simplify(document->path, search->prefix);
    size_t length = strlen(search->prefix);
    if (length >= 5 && strcmp(search->prefix + length - 5, "image") == 0)
        search->prefix[length - 5] = '\0';
    /* A folder that cannot be listed has no tabs to offer. */
    if (document->siblings)
        ag_list_folder(document->siblings->folder, consider, search, NULL);
    tabs->has_sound = *search->names[TAB_SOUND];
    for (int tab = 0; tab < TAB_SOUND; tab++)
        if (tab != AG_TAB_IMAGE && *search->names[tab])
            AG_TRY(ag_read_sibling(document->siblings, document->path, search->names[tab],
                                   tab == TAB_COMMON ? &tabs->common : &tabs->tabs[tab].code,
                                   error));
    return AG_OK;
}

/* False if it names a shader file that is not one of the buffers. */
static bool set_source(AgDocument *document, const Search *search, int own_tab, const char *value,
                       AgTabChannel *channel) {
    if (strncmp(value, "file://", 7) == 0)
        value += 7;
    const AgChannelWord *word = ag_find_channel_word(value);
    char simple[MAX_NAME];
    simplify(value, simple);
    channel->given = true;
    channel->tab = strcmp(value, "self") == 0 ? own_tab
                   : ag_is_shader_file(value) ? tab_of_file(search, value)
                   : word && word->buffer     ? tab_named(simple)
                                              : AG_NONE;
    channel->reads_tab = channel->tab != AG_NONE;
    if (channel->reads_tab || ag_is_shader_file(value))
        return channel->reads_tab && channel->tab < AG_TAB_IMAGE && *search->names[channel->tab];
    channel->input.kind = word                      ? word->kind
                          : ag_is_sound_file(value) ? AG_INPUT_SOUND
                                                    : AG_INPUT_PLAIN;
    channel->input.file = word ? NULL : ag_own_text(document, "%s", value);
    return true;
}

static void set_sampling(const char *value, AgTabChannel *channel) {
    AgChannel *sampling = &channel->sampling;
    if (sampling->for_images_only && channel->given && !channel->input.file)
        *sampling = (AgChannel){0};
    if (strcmp(value, "Nearest") == 0 || strcmp(value, "Linear") == 0) {
        sampling->filter = *value == 'N' ? AG_FILTER_NEAREST : AG_FILTER_LINEAR;
        sampling->mipmaps = false;
    } else if (strstr(value, "MipMap")) {
        sampling->mipmaps = true;
    } else if (strcmp(value, "Repeat") == 0) {
        sampling->wrap = AG_WRAP_REPEAT;
    } else if (strcmp(value, "Clamp") == 0 || strcmp(value, "Mirror") == 0) {
        sampling->wrap = *value == 'C' ? AG_WRAP_CLAMP : AG_WRAP_MIRROR;
    }
}

/* Reads lines such as `#iChannel0 "file://wood.jpg"` and `#iChannel0::WrapMode "Clamp"`, which the
 * Shader Toy extension for Visual Studio Code made usual. */
static AgStatus read_directives(AgDocument *document, const Search *search, int index, AgTab *tab,
                                AgError *error) {
    AgLexer lexer = {tab->code.source};
    for (AgToken token; (token = ag_next_token(&lexer)).kind != AG_TOKEN_END;) {
        const char *line = token.start;
        if (strncmp(line, "#iChannel", 9) != 0 || line[9] < '0' || line[9] > '3')
            continue;
        AgTabChannel *channel = &tab->channels[line[9] - '0'];
        const char *quote = line + strcspn(line, "\"'\r\n");
        size_t length = *quote == '"' || *quote == '\'' ? strcspn(quote + 1, "\"'\r\n") : 0;
        char value[AG_PATH_SIZE];
        snprintf(value, sizeof value, "%.*s", (int)length, length ? quote + 1 : "");
        lexer.cursor = quote + length;
        if (length && line[10] == ':')
            set_sampling(value, channel);
        else if (!length || !set_source(document, search, index, value, channel))
            return AG_FAIL(error, AG_ERROR_MALFORMED,
                           "%s:%d: %.10s takes, in quotes, an image, a sound, keyboard, or one of "
                           "the tabs Buffer A to D that are beside the Image tab",
                           tab->code.file, ag_line_at(tab->code.source, line), line);
    }
    return AG_OK;
}

AgStatus ag_read_shadertoy_code(AgDocument *document, const char *text, AgError *error) {
    AgTabs tabs = {0};
    tabs.tabs[AG_TAB_IMAGE].code = (AgShader){text, document->path, 1};
    Search search = {ag_path_extension(document->path)};
    AG_TRY(find_tabs(document, &search, &tabs, error));
    for (int index = 0; index < AG_TAB_COUNT; index++) {
        AgTab *tab = &tabs.tabs[index];
        /* As on the site, images repeat and have mipmaps, while video and buffers do neither. */
        for (int i = 0; i < AG_SHADERTOY_CHANNELS; i++)
            tab->channels[i].sampling =
                (AgChannel){.wrap = AG_WRAP_REPEAT, .mipmaps = true, .for_images_only = true};
        if (tab->code.source)
            AG_TRY(read_directives(document, &search, index, tab, error));
    }
    return ag_add_tabs(document, &tabs, error);
}
