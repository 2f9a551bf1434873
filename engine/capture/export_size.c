#include <afterglow/export.h>

#include "base/fail.h"
#include "base/numbers.h"
#include "base/text.h"
#include "image/writer.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_DPI = 300, PERCENT = 0 };

static const char digits[] = "0123456789.";

static const struct {
    const char *name;
    double per_inch; /* 0 for pixels */
} units[] = {{"%", 0}, {"", 0}, {"px", 0}, {"in", 1}, {"cm", 2.54}, {"mm", 25.4}};

/* Digits and a point only, so that 0x10 is not taken for hexadecimal. */
static bool read_side(const char **text, double *side) {
    char copy[32];
    size_t length = strspn(*text, digits);
    snprintf(copy, sizeof copy, "%.*s", (int)length, *text);
    const char *end = copy;
    *text += length;
    return length < sizeof copy && ag_parse_number(&end, side) && !*end;
}

/* One of the sides may be missing, as NaN. With no x between them, `width` is the longer side. */
typedef struct Size {
    double width, height;
    bool has_x;
    int unit; /* its row in the table */
} Size;

static bool read_size(const char *text, Size *size) {
    *size = (Size){NAN, NAN};
    if (*text != 'x' && *text != 'X' && !read_side(&text, &size->width))
        return false;
    size->has_x = *text == 'x' || *text == 'X';
    text += size->has_x;
    if (size->has_x && strspn(text, digits) && !read_side(&text, &size->height))
        return false;
    while (size->unit < AG_COUNT(units) && strcasecmp(text, units[size->unit].name) != 0)
        size->unit++;
    if (size->unit == AG_COUNT(units) || (isnan(size->width) && isnan(size->height)))
        return false;
    if (size->unit == PERCENT)
        return !size->has_x && size->width > 0;
    return units[size->unit].per_inch > 0 ||
           !(size->width > floor(size->width) || size->height > floor(size->height));
}

/* Completes a size that gives one side or a scale. */
static void keep_shape(Size *size, const AgView *shape) {
    double scale = size->unit == PERCENT ? size->width / 100
                   : !size->has_x        ? size->width / ag_max(shape->width, shape->height)
                   : isnan(size->width)  ? size->height / shape->height
                                         : size->width / shape->width;
    size->width = fmax(round(shape->width * scale), scale > 0);
    size->height = fmax(round(shape->height * scale), scale > 0);
}

AgStatus ag_export_parse_size(AgExport *job, const char *text, AgError *error) {
    Size size;
    bool has_shape = job->view.width > 0 && job->view.height > 0;
    if (!read_size(text, &size) || (!has_shape && isnan(size.width + size.height)))
        return AG_FAIL(
            error, AG_ERROR_INVALID,
            "'%s' is not a size such as 1920x1080, 8x10in, 21x29.7cm or 841x1189mm%s", text,
            has_shape ? ", a side such as 2048, 2048x or x1080, or a scale such as 50%" : "");
    AG_TRY(ag_check_image_options(&(AgImageOptions){.dpi = job->dpi}, error));
    float dpi = job->dpi;
    double per_inch = units[size.unit].per_inch;
    if (per_inch > 0) {
        dpi = dpi > 0 ? dpi : DEFAULT_DPI;
        size.width = round(size.width / per_inch * dpi);
        size.height = round(size.height / per_inch * dpi);
    }
    if (isnan(size.width + size.height))
        keep_shape(&size, &job->view);
    double width = size.width, height = size.height;
    bool empty = fmin(width, height) < 1;
    if (empty || fmax(width, height) > AG_MAX_IMAGE_SIDE)
        return AG_FAIL(error, empty ? AG_ERROR_INVALID : AG_ERROR_LIMIT,
                       "'%s' is %.0fx%.0f pixels: the limits are 1 and %d a side", text, width,
                       height, AG_MAX_IMAGE_SIDE);
    job->view.width = (int)width;
    job->view.height = (int)height;
    job->dpi = dpi;
    return AG_OK;
}
