#include "image/writer.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "image/encoder.h"
#include "image/pixels.h"

#include <stdlib.h>
#include <string.h>

enum { CONVERTED_PIXELS = 1 << 18, MAX_DPI = 65535 };

struct AgImageWriter {
    AgImageFile file;
    const AgEncoder *encoder;
    AgFormat offered;
    bool flatten;
    /* Rows converted to the stored format: a few at a time, or the whole picture if the encoder
     * needs it. */
    AgImage converted;
};

/* Whether or not this build has their encoders. */
static const char written_kinds[] = ".png .jpg .jpeg .tif .tiff .webp .avif .exr .npy";

bool ag_is_image_path(const char *path) {
    return ag_path_has_extension(path, written_kinds) ||
           ag_path_has_extension(path, ".bmp .tga .heic .heif .hif .hdr .pfm");
}

bool ag_is_piped_image_path(const char *path) {
    return path[0] == '-' && ag_path_extension(path) == path + 1 && ag_is_image_path(path);
}

AgStatus ag_image_traits(AgImageTraits *traits, const char *path, AgImage offered, AgError *error) {
    const AgEncoder *encoder = ag_find_encoder(path);
    if (!encoder && ag_path_has_extension(path, written_kinds))
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "cannot write '%s': this build of Afterglow has no %s encoder", path,
                       ag_path_extension(path));
    if (!encoder) {
        ag_set_error(error, AG_ERROR_UNSUPPORTED,
                     "cannot write '%s': an image's name must end in one of", path);
        ag_append_image_extensions(error);
        return AG_ERROR_UNSUPPORTED;
    }
    AgFormat format = offered.format;
    *traits = (AgImageTraits){ag_format_size(format) ? encoder->stored[format] : AG_FORMAT_NONE,
                              encoder->holds & AG_HOLDS_ALPHA};
    if (traits->stored == AG_FORMAT_NONE)
        return AG_FAIL(
            error, AG_ERROR_UNSUPPORTED, "'%s' cannot hold %s pixels%s", path,
            ag_format_name(format),
            format == AG_FORMAT_R32F || format == AG_FORMAT_ID ? ": use .exr, .npy or .tif" : "");
    if (encoder->max_side && ag_max(offered.width, offered.height) > encoder->max_side)
        return AG_FAIL(error, AG_ERROR_LIMIT,
                       "'%s' cannot be %dx%d: its format's limit is %d pixels a side", path,
                       offered.width, offered.height, encoder->max_side);
    if (encoder->seeks && ag_is_piped_image_path(path))
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "a %s file cannot go to standard output: use -.png or -.npy", path + 1);
    return AG_OK;
}

static AgStatus describe_file(AgImageFile *file, const char *path, AgImage offered,
                              const AgImageOptions *options, AgText *lost, AgError *error) {
    AgImageTraits traits;
    AG_TRY(ag_image_traits(&traits, path, offered, error));
    *file = (AgImageFile){.width = offered.width,
                          .height = offered.height,
                          .format = traits.stored,
                          .options = *options};
    return ag_fit_metadata(file, ag_find_encoder(path), lost, error);
}

AgStatus ag_name_lost_metadata(AgText *lost, const char *path, AgImage offered,
                               const AgImageOptions *options, AgError *error) {
    AgImageFile file = {0};
    AgStatus status = describe_file(&file, path, offered, options, lost, error);
    ag_clear_metadata(&file.metadata);
    return status;
}

AgStatus ag_check_image_options(const AgImageOptions *options, AgError *error) {
    if (options->dpi != 0 && !(options->dpi >= 1 && options->dpi <= MAX_DPI))
        return AG_FAIL(error, AG_ERROR_INVALID, "dpi must be from 1 to %d, not %g", MAX_DPI,
                       (double)options->dpi);
    if (options->quality < 0 || options->quality > 100)
        return AG_FAIL(error, AG_ERROR_INVALID, "quality must be from 1 to 100, not %d",
                       options->quality);
    return AG_OK;
}

static AgStatus begin(AgImageWriter *writer, const char *path, AgImage offered,
                      const AgImageOptions *options, AgError *error) {
    AgImageFile *file = &writer->file;
    AgText lost = {0};
    AgStatus status = describe_file(file, path, offered, options, &lost, error);
    free(lost.chars);
    AG_TRY(status);
    const AgEncoder *encoder = writer->encoder = ag_find_encoder(path);
    writer->offered = offered.format;
    writer->flatten = !(encoder->holds & AG_HOLDS_ALPHA) && !options->opaque;
    if (file->format != writer->offered || writer->flatten || encoder->takes_whole_picture)
        AG_TRY(ag_image_create(&writer->converted, file->width,
                               encoder->takes_whole_picture
                                   ? file->height
                                   : ag_min(file->height, CONVERTED_PIXELS / file->width),
                               file->format, error));
    file->state = calloc(1, encoder->state_size);
    if (!file->state)
        return AG_OUT_OF_MEMORY(error);
    AgOutputMode mode = options->new_name ? AG_OUTPUT_NEW_NAME : AG_OUTPUT_REPLACE;
    AG_TRY(ag_is_piped_image_path(path) ? ag_output_open_stdout(&file->output, error)
                                        : ag_output_open(&file->output, path, mode, error));
    return encoder->begin ? encoder->begin(file, error) : AG_OK;
}

AgStatus ag_image_writer_open(AgImageWriter **writer, const char *path, int width, int height,
                              AgFormat format, const AgImageOptions *options, AgError *error) {
    *writer = NULL;
    AgImageOptions chosen = options ? *options : (AgImageOptions){0};
    AG_TRY(ag_check_image_size(width, height, format, error));
    AG_TRY(ag_check_image_options(&chosen, error));
    AgImageWriter *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return AG_OUT_OF_MEMORY(error);
    AgStatus status = begin(fresh, path, (AgImage){width, height, format}, &chosen, error);
    if (status == AG_OK)
        *writer = fresh;
    else
        ag_image_writer_abandon(fresh);
    return status;
}

static AgStatus encode(AgImageWriter *writer, const AgImage *strip, AgError *error) {
    AG_TRY(writer->encoder->write(&writer->file, strip, error));
    writer->file.rows_written += strip->height;
    return AG_OK;
}

static AgStatus gather(AgImageWriter *writer, const AgImage *strip, AgError *error) {
    AgImageFile *file = &writer->file;
    AgImage to = ag_image_rows(&writer->converted, file->rows_written, strip->height);
    ag_convert_pixels(&to, strip);
    file->rows_written += strip->height;
    return file->rows_written < file->height
               ? AG_OK
               : writer->encoder->write(file, &writer->converted, error);
}

AgStatus ag_image_writer_write(AgImageWriter *writer, const AgImage *strip, AgError *error) {
    const AgImageFile *file = &writer->file;
    int rows_left = file->height - file->rows_written;
    if (!strip->pixels || strip->width != file->width || strip->format != writer->offered ||
        strip->height < 1 || strip->height > rows_left)
        return AG_FAIL(error, AG_ERROR_INVALID, "'%s' still takes %dx%d %s pixels, not %dx%d %s",
                       file->output.path, file->width, rows_left, ag_format_name(writer->offered),
                       strip->width, strip->height,
                       strip->pixels ? ag_format_name(strip->format) : "with no pixels");
    if (writer->encoder->takes_whole_picture)
        return gather(writer, strip, error);
    if (!writer->converted.pixels)
        return encode(writer, strip, error);
    for (int y = 0; y < strip->height; y += writer->converted.height) {
        AgImage from = ag_image_rows(strip, y, writer->converted.height);
        AgImage to = ag_image_rows(&writer->converted, 0, from.height);
        (writer->flatten ? ag_flatten_pixels : ag_convert_pixels)(&to, &from);
        AG_TRY(encode(writer, &to, error));
    }
    return AG_OK;
}

static AgStatus end(AgImageWriter *writer, AgError *error) {
    AgImageFile *file = &writer->file;
    if (file->rows_written != file->height)
        return AG_FAIL(error, AG_ERROR_INVALID, "'%s' got only %d of its %d rows",
                       file->output.path, file->rows_written, file->height);
    if (writer->encoder->end)
        AG_TRY(writer->encoder->end(file, error));
    AG_TRY(ag_output_commit(&file->output, error));
    if (file->options.new_name)
        memcpy(file->options.new_name, file->output.path, strlen(file->output.path) + 1);
    return AG_OK;
}

AgStatus ag_image_writer_finish(AgImageWriter *writer, AgError *error) {
    AgStatus status = end(writer, error);
    ag_image_writer_abandon(writer);
    return status;
}

void ag_image_writer_abandon(AgImageWriter *writer) {
    if (!writer)
        return;
    if (writer->file.state)
        writer->encoder->release(&writer->file);
    ag_output_abandon(&writer->file.output);
    ag_image_free(&writer->converted);
    ag_clear_metadata(&writer->file.metadata);
    free(writer->file.state);
    free(writer);
}

AgStatus ag_image_write(const AgImage *image, const char *path, const AgImageOptions *options,
                        AgError *error) {
    AgImageOptions chosen = options ? *options : (AgImageOptions){0};
    chosen.opaque = chosen.opaque || (image->pixels && ag_image_is_opaque(image));
    AgImageWriter *writer;
    AG_TRY(ag_image_writer_open(&writer, path, image->width, image->height, image->format, &chosen,
                                error));
    AgStatus status = ag_image_writer_write(writer, image, error);
    if (status == AG_OK)
        return ag_image_writer_finish(writer, error);
    ag_image_writer_abandon(writer);
    return status;
}

AgStatus ag_image_save(const AgImage *image, const char *path, AgError *error) {
    return ag_image_write(image, path, NULL, error);
}
