#include "capture/file.h"

#include "base/fail.h"
#include "image/writer.h"
#include "system/date.h"

#include <stdio.h>
#include <string.h>

AgStatus ag_name_file(AgCaptureFile *file, const char *path, const char *kind,
                      const char *extension, AgError *error) {
    file->is_new = !path;
    if (!path)
        snprintf(file->path, sizeof file->path, "%s-%s.%s", kind, ag_date_now().text, extension);
    else if (snprintf(file->path, sizeof file->path, "%s", path) >= AG_PATH_SIZE)
        return AG_FAIL(error, AG_ERROR_FILE, "%.60s...: the name is too long", path);
    return AG_OK;
}

AgStatus ag_name_capture(AgCaptureFile *file, const char *path, const char *kind, AgError *error) {
    AG_TRY(ag_name_file(file, path, kind, "png", error));
    /* A wrong extension is refused before anything is drawn. */
    return ag_image_traits(&(AgImageTraits){0}, file->path, (AgImage){.format = AG_FORMAT_SRGBA8},
                           error);
}

AgStatus ag_write_capture(AgCaptureFile *file, const AgImage *image, AgError *error) {
    char wanted[AG_PATH_SIZE];
    memcpy(wanted, file->path, sizeof wanted);
    AgImageOptions options = {.new_name = file->is_new ? file->path : NULL};
    return ag_image_write(image, wanted, &options, error);
}
