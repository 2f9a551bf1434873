/* The afterglow command's arguments: each line of the input is one word. */
#include "fuzz/fuzz.h"

#include "cli/request.h"

#include <stdlib.h>
#include <string.h>

static void require(bool condition) {
    if (!condition)
        abort();
}

/* Values go on to the built-ins, as they do in the command. */
static void apply_settings(const Request *request) {
    for (int i = 0; i < request->setting_count; i++) {
        const Setting *setting = &request->settings[i];
        require(setting->stage >= 0 && setting->stage < request->stage_count && *setting->key);
        const AgEffectType *type = ag_find_effect_type(request->stages[setting->stage], NULL);
        if (type) {
            AgEffect effect = ag_custom_effect(type);
            AgError error;
            ag_effect_parse(&effect, setting->key, setting->value, &error);
        }
    }
}

static void check_outputs(const Request *request) {
    require(request->command != RENDER || request->output_count > 0);
    for (int i = 0; i < request->output_count; i++) {
        const Output *output = &request->outputs[i];
        const AgView *view = &output->job.view;
        require(*output->job.path);
        require(output->span != SPAN_FRAMES || (output->first >= 0 && output->first < output->end));
        require(output->span != SPAN_TIME || output->time >= 0);
        require(!output->size || output->keeps_shape || (view->width > 0 && view->height > 0));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char **words = calloc(size + 2, sizeof *words);
    int count = 1;
    /* Each in its own allocation, so that a read past its end is seen. */
    for (size_t start = 0, end = 0; end <= size; end++)
        if (end == size || data[end] == '\n') {
            words[count++] = strndup((const char *)data + start, end - start);
            start = end + 1;
        }

    static Request request;
    AgError error = {0};
    AgStatus status = request_parse(&request, count, words, &error);
    if (status != AG_OK) {
        require(error.status == status && *error.message);
    } else if (request.command == RENDER || request.command == VIEW) {
        apply_settings(&request);
        check_outputs(&request);
    }
    request_free(&request);
    while (count > 0)
        free(words[--count]);
    free(words);
    return 0;
}
