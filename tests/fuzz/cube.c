/* Any bytes give a LUT whose entries all lie within its texture, or a message. */
#include "fuzz/fuzz.h"
#include "import/lut_text.h"
#include "scene/lut.h"

#include <stdlib.h>
#include <string.h>

static void parse(const uint8_t *data, size_t size, const char *path) {
    char *text = calloc(size + 1, 1);
    if (!text)
        return;
    memcpy(text, data, size);
    AgTexture lut;
    AgError error = {0};
    AgLutLayout layout;
    if (ag_parse_lut(&lut, text, size, path, &error) != AG_OK) {
        if (!error.message[0] || lut.image.pixels)
            abort();
    } else if (!ag_lut_layout(&lut, &layout) ||
               layout.cube.first + layout.cube.size * layout.cube.size * layout.cube.size >
                   lut.image.width * lut.image.height) {
        abort();
    }
    ag_image_free(&lut.image);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    parse(data, size, "fuzz.cube");
    parse(data, size, "fuzz.3dl");
    return 0;
}
