/* The grammar. */
#include "request.h"

#include "fail.h"
#include "options.h"

#include <stdlib.h>
#include <string.h>

static const char *const command_names[] = {
    [RENDER] = "render", [VIEW] = "view", [EFFECTS] = "effects",
    [INFO] = "info",     [HELP] = "help", [VERSION] = "--version",
};

typedef struct Parser {
    Request *request;
    char *const *next, *const *end;
    AgError *error;
} Parser;

static bool is(const char *word, const char *text) {
    return strcmp(word, text) == 0;
}

static bool draws(const Request *request) {
    return request->command == RENDER || request->command == VIEW;
}

static bool asks_for_help(const char *word) {
    return is(word, "--help") || is(word, "-h");
}

/* By what precedes any equals sign. */
static const Option *find_option(const char *word) {
    size_t length = strcspn(word, "=");
    for (const Option *option = options; option->name; option++)
        if (strlen(option->name) == length && strncmp(option->name, word, length) == 0)
            return option;
    return NULL;
}

/* A value may begin with a dash, as a file's name may, but is never one of our own options. */
static AgStatus take_value(Parser *parser, const char *name, const char *what, const char **value) {
    const char *word = parser->next < parser->end ? *parser->next : "";
    if (!*word || is(word, "-e") || is(word, "-o") || find_option(word))
        return WRONG_USAGE(parser->error, "%s needs a value: %s %s", name, name, what);
    *value = *parser->next++;
    return AG_OK;
}

static AgStatus add_source(Parser *parser, const char *word) {
    Request *request = parser->request;
    if (request->stages[0] || (!draws(request) && request->command != EFFECTS))
        return WRONG_USAGE(parser->error, "'%s' is one word too many", word);
    request->stages[0] = word;
    return AG_OK;
}

static AgStatus add_effect(Parser *parser) {
    Request *request = parser->request;
    if (request->stage_count == MAX_STAGES)
        return WRONG_USAGE(parser->error, "a chain takes at most %d effects", MAX_STAGES - 1);
    return take_value(parser, "-e", "EFFECT", &request->stages[request->stage_count++]);
}

static AgStatus add_output(Parser *parser) {
    Request *request = parser->request;
    if (request->output_count == MAX_OUTPUTS)
        return WRONG_USAGE(parser->error, "a run takes at most %d outputs", MAX_OUTPUTS);
    Output *output = &request->outputs[request->output_count++];
    *output = request->common;
    AG_TRY(take_value(parser, "-o", "OUT", &output->job.path));
    for (const Output *other = request->outputs; other < output; other++)
        if (is(other->job.path, output->job.path))
            return WRONG_USAGE(parser->error, "'%s' is given as an output twice", other->job.path);
    return AG_OK;
}

static AgStatus add_setting(Parser *parser, const char *word) {
    Request *request = parser->request;
    size_t length = strcspn(word, "=");
    if (!word[length] || length == 0 || length >= MAX_KEY)
        return WRONG_USAGE(parser->error,
                           "'%s' is not KEY=VALUE: an effect needs -e before it, an output needs "
                           "-o, a name with spaces needs quotes, and many images need their "
                           "folder as the source, or a pattern such as in_%%04d.png",
                           word);
    Setting *setting = &request->settings[request->setting_count++];
    *setting = (Setting){.stage = request->stage_count - 1, .value = word + length + 1};
    memcpy(setting->key, word, length);
    return AG_OK;
}

static AgStatus refuse_option(Parser *parser, const char *word) {
    Command command = parser->request->command;
    ag_set_error(parser->error, AG_ERROR_INVALID, "%s has no option '%s'; it has%s%s",
                 command_names[command], word, draws(parser->request) ? " -e," : "",
                 command == RENDER ? " -o," : "");
    for (const Option *option = options; option->name; option++)
        if (takes_option(command, option))
            ag_append_error(parser->error, " %s,", option->name);
    ag_append_error(parser->error, " --help");
    return AG_ERROR_INVALID;
}

static AgStatus set_option(Parser *parser, const char *word) {
    Request *request = parser->request;
    const Option *option = find_option(word);
    if (!option || !takes_option(request->command, option))
        return refuse_option(parser, word);
    const char *value = strchr(word, '=');
    if (value && !option->value)
        return WRONG_USAGE(parser->error, "%s takes no value", option->name);
    if (value)
        value++;
    else if (option->value)
        AG_TRY(take_value(parser, option->name, option->value, &value));

    Output *output =
        request->output_count ? &request->outputs[request->output_count - 1] : &request->common;
    Span span = output->span;
    const char *expected = option->set(request, output, value);
    if (expected)
        return WRONG_USAGE(parser->error, "%s takes %s, not '%s'", option->name, expected, value);
    bool inherited = output != &request->common && span == request->common.span;
    if (span != SPAN_WHOLE && span != output->span && !inherited)
        return WRONG_USAGE(parser->error, "--frames and --time both say what to draw: give one");
    return AG_OK;
}

static AgStatus parse_word(Parser *parser) {
    Request *request = parser->request;
    const char *word = *parser->next++;
    if (is(word, "--")) {
        if (parser->next == parser->end)
            return WRONG_USAGE(parser->error, "-- needs a file after it");
        return add_source(parser, *parser->next++);
    }
    if (is(word, "-"))
        return WRONG_USAGE(parser->error, "- is only for -o: a source must be a file");
    if (is(word, "-e") && draws(request))
        return add_effect(parser);
    if (is(word, "-o") && request->command == RENDER)
        return add_output(parser);
    /* No option has one dash and a dot, so -1.png is a file. */
    bool dashed_file = !request->stages[0] && word[0] == '-' && word[1] != '-' && strchr(word, '.');
    if (word[0] == '-' && !dashed_file)
        return set_option(parser, word);
    bool sets_effect = request->stage_count > 1 && strchr(word, '=');
    if (draws(request) && (request->stages[0] || sets_effect))
        return add_setting(parser, word);
    return add_source(parser, word);
}

static AgStatus parse_command(Parser *parser) {
    if (parser->next == parser->end)
        return WRONG_USAGE(parser->error, "no command given: render, view, effects or info");
    const char *word = *parser->next;
    if (asks_for_help(word))
        return AG_OK;
    parser->next++;
    for (Command command = RENDER; command <= VERSION; command++)
        if (is(word, command_names[command])) {
            parser->request->command = command;
            return AG_OK;
        }
    return WRONG_USAGE(parser->error,
                       "there is no command '%s'; the commands are render, view, effects and info",
                       word);
}

static AgStatus read_size(Output *output, AgError *error) {
    output->keeps_shape =
        output->size && ag_export_parse_size(&output->job, output->size, NULL) != AG_OK;
    AgExport trial = output->job;
    trial.view = ag_view(1, 1);
    return output->keeps_shape ? ag_export_parse_size(&trial, output->size, error) : AG_OK;
}

static AgStatus finish(Request *request, AgError *error) {
    if (draws(request) && !request->stages[0])
        return WRONG_USAGE(error, "%s needs a SOURCE: an image, a sequence, a video or a shader",
                           command_names[request->command]);
    if (request->command == RENDER && request->output_count == 0)
        return WRONG_USAGE(error, "render needs an output: -o OUT");
    if (request->sound && request->listen)
        return WRONG_USAGE(error, "--sound and --listen both say what to hear: give one");
    for (int i = 0; i < request->output_count; i++)
        AG_TRY(read_size(&request->outputs[i], error));
    return request->command == VIEW ? read_size(&request->common, error) : AG_OK;
}

AgStatus request_parse(Request *request, int argc, char *const *argv, AgError *error) {
    *request = (Request){argv, .stage_count = 1, .common.job = ag_export_to(NULL, 0, 0)};
    request->settings = calloc((size_t)argc + 1, sizeof *request->settings);
    if (!request->settings)
        return OUT_OF_MEMORY(error);
    Parser parser = {request, argv + (argc > 0), argv + argc, error};
    AG_TRY(parse_command(&parser));
    while (parser.next < parser.end && request->command != HELP) {
        if (asks_for_help(*parser.next))
            request->command = HELP;
        else
            AG_TRY(parse_word(&parser));
    }
    return request->command == HELP ? AG_OK : finish(request, error);
}

void request_free(Request *request) {
    free(request->settings);
    request->settings = NULL;
}

const char *request_value(const Request *request, int stage, const char *key) {
    for (int i = request->setting_count - 1; i >= 0; i--)
        if (request->settings[i].stage == stage && is(request->settings[i].key, key))
            return request->settings[i].value;
    return NULL;
}
