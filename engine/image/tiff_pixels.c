#include "image/tiff_pixels.h"

#include "base/numbers.h"
#include "image/ifd.h"
#include "image/pixels.h"
#include "image/primaries.h"
#include "image/samples.h"

#include <stdlib.h>
#include <string.h>

/* A tile may be larger than its picture, but not by this many pixels. */
enum { MAX_TILE_EXCESS = 1 << 24 };

typedef struct Layout {
    int photometric;
    AgSampleType type;
    int samples; /* of a pixel */
    int colors;  /* the first of those */
    int alpha;   /* which of them is alpha, or -1 */
    bool planar, tiled;
    uint32_t width, height;
    uint32_t block_width, block_height; /* of a tile or a strip */
} Layout;

AgStatus ag_tiff_failure(const AgTiffReader *reader) {
    const char *complaint = reader->stream.complaint;
    return reader->ran_out
               ? AG_CUT_SHORT(reader->decoding)
               : AG_DAMAGED(reader->decoding, *complaint ? complaint : "libtiff cannot decode it");
}

int ag_tiff_short(const AgTiffReader *reader, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(reader->tiff, tag, &value);
    return value;
}

/* Has libtiff's codecs turn the models that only they know into RGB or XYZ. */
static AgStatus choose_model(AgTiffReader *reader, Layout *layout) {
    AgDecoding *decoding = reader->decoding;
    AgColorTags *color = &decoding->color;
    layout->colors = 3;
    switch (layout->photometric) {
    case PHOTOMETRIC_LOGL:
    case PHOTOMETRIC_LOGLUV:
        TIFFSetField(reader->tiff, TIFFTAG_SGILOGDATAFMT, SGILOGDATAFMT_FLOAT);
        layout->colors = layout->photometric == PHOTOMETRIC_LOGL ? 1 : 3;
        if (layout->colors == 3)
            memcpy(color->chromaticities, ag_xyz_chromaticities, sizeof ag_xyz_chromaticities);
        return AG_OK;
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
        color->model = AG_MODEL_GREY;
        layout->colors = 1;
        return AG_OK;
    case PHOTOMETRIC_PALETTE:
        layout->colors = 1;
        return AG_OK;
    case PHOTOMETRIC_SEPARATED:
        color->model = AG_MODEL_CMYK;
        layout->colors = 4;
        return ag_tiff_short(reader, TIFFTAG_INKSET) == INKSET_CMYK
                   ? AG_OK
                   : AG_NOT_READ(decoding, "a TIFF of inks other than CMYK");
    case PHOTOMETRIC_CIELAB:
        color->model = AG_MODEL_LAB;
        float *white;
        if (TIFFGetField(reader->tiff, TIFFTAG_WHITEPOINT, &white) && white[1] > 0)
            memcpy(color->chromaticities, (double[]){white[0], white[1]}, sizeof(double[2]));
        return AG_OK;
    case PHOTOMETRIC_YCBCR:
        if (ag_tiff_short(reader, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG && !layout->planar &&
            TIFFSetField(reader->tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
            layout->photometric = PHOTOMETRIC_RGB;
        return AG_OK;
    case PHOTOMETRIC_RGB:
        return AG_OK;
    default:
        return AG_NOT_READ(decoding, "a TIFF of sensor data, or in a rare colour model");
    }
}

/* A channel that is called unspecified is no alpha: Photoshop saves selections so. But OpenCV
 * writes alpha with no word about it, which libtiff reports in the same way. */
static void find_alpha(const AgTiffReader *reader, Layout *layout) {
    uint16_t count = 0, *kinds = NULL;
    TIFFGetField(reader->tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    bool described = ag_find_ifd_entry(ag_first_ifd(reader->decoding->file), TIFFTAG_EXTRASAMPLES,
                                       &(AgIfdEntry){0});
    layout->alpha = !described && layout->samples == layout->colors + 1 ? layout->colors : -1;
    for (int i = 0; i < count && layout->alpha < 0; i++)
        if (kinds[i] != EXTRASAMPLE_UNSPECIFIED && layout->samples - count + i >= layout->colors) {
            layout->alpha = layout->samples - count + i;
            reader->decoding->premultiplied = kinds[i] == EXTRASAMPLE_ASSOCALPHA;
        }
}

static AgStatus read_sample_type(const AgTiffReader *reader, Layout *layout) {
    int kind = ag_tiff_short(reader, TIFFTAG_SAMPLEFORMAT);
    layout->type = (AgSampleType){kind == SAMPLEFORMAT_IEEEFP ? AG_SAMPLE_FLOAT
                                  : kind == SAMPLEFORMAT_INT  ? AG_SAMPLE_SIGNED
                                                              : AG_SAMPLE_UNSIGNED,
                                  ag_tiff_short(reader, TIFFTAG_BITSPERSAMPLE)};
    AgFormat format = ag_format_for_samples(layout->type);
    bool palette = layout->photometric == PHOTOMETRIC_PALETTE;
    bool needs_integers = palette || reader->decoding->color.model >= AG_MODEL_CMYK;
    if (kind >= SAMPLEFORMAT_COMPLEXINT || format == AG_FORMAT_NONE ||
        (needs_integers && format == AG_FORMAT_RGBA32F) || (palette && layout->type.bits > 16))
        return AG_NOT_READ(reader->decoding, "a TIFF with a rare type of number");
    return AG_OK;
}

/* Scientific programs and faxes leave this tag out, so it is guessed. */
static int read_photometric(const AgTiffReader *reader) {
    uint16_t photometric;
    if (TIFFGetField(reader->tiff, TIFFTAG_PHOTOMETRIC, &photometric))
        return photometric;
    return ag_tiff_short(reader, TIFFTAG_SAMPLESPERPIXEL) >= 3 ? PHOTOMETRIC_RGB
           : ag_tiff_short(reader, TIFFTAG_BITSPERSAMPLE) > 1  ? PHOTOMETRIC_MINISBLACK
                                                               : PHOTOMETRIC_MINISWHITE;
}

static AgStatus read_layout(AgTiffReader *reader, Layout *layout) {
    TIFF *tiff = reader->tiff;
    *layout =
        (Layout){.photometric = read_photometric(reader),
                 .samples = ag_tiff_short(reader, TIFFTAG_SAMPLESPERPIXEL),
                 .planar = ag_tiff_short(reader, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE,
                 .tiled = TIFFIsTiled(tiff)};
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &layout->width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &layout->height);
    layout->block_width = layout->width;
    if (layout->tiled)
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &layout->block_width);
    TIFFGetFieldDefaulted(tiff, layout->tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                          &layout->block_height);
    if (!layout->tiled && layout->block_height > layout->height)
        layout->block_height = layout->height;
    uint64_t block = (uint64_t)layout->block_width * layout->block_height;
    if (!block || block > (uint64_t)layout->width * layout->height + MAX_TILE_EXCESS)
        return AG_DAMAGED(reader->decoding, "its tiles have an impossible size");
    AG_TRY(choose_model(reader, layout));
    if (layout->samples < layout->colors)
        return AG_DAMAGED(reader->decoding, "it has too few channels for its colour model");
    find_alpha(reader, layout);
    return read_sample_type(reader, layout);
}

/* CMYK fills the image's four channels, so its alpha goes beside them. */
static void unpack_cmyk_alpha(const AgDecoding *decoding, AgSampleRun run, size_t x, size_t y) {
    uint16_t *alpha = decoding->color.alpha + y * (size_t)decoding->image.width + x;
    size_t count = run.count;
    run.count = 1;
    for (size_t i = 0; i < count; i++, run.first += run.step)
        ag_unpack_samples(alpha + i, AG_FORMAT_SRGBA16, 0, run);
}

static void unpack_block(const AgDecoding *decoding, const Layout *layout, AgRect block, int sample,
                         size_t row_size) {
    AgImage part = ag_image_crop(&decoding->image, block);
    AgSampleRun run = {layout->type, decoding->bytes, layout->planar ? 0 : (size_t)sample,
                       layout->planar ? 1 : (size_t)layout->samples, (size_t)block.width};
    /* In CIELab, a and b are signed although the file does not say so. */
    if (layout->photometric == PHOTOMETRIC_CIELAB && (sample == 1 || sample == 2))
        run.type.kind = AG_SAMPLE_CENTERED;
    bool alpha = sample == layout->alpha;
    for (int y = 0; y < block.height; y++, run.bytes += row_size)
        if (alpha && decoding->color.alpha)
            unpack_cmyk_alpha(decoding, run, (size_t)block.x, (size_t)block.y + (size_t)y);
        else
            ag_unpack_samples(ag_image_row(&part, y), part.format, alpha ? 3 : sample, run);
}

static AgStatus read_block(AgTiffReader *reader, const Layout *layout, uint32_t x, uint32_t y) {
    TIFF *tiff = reader->tiff;
    const AgImage *image = &reader->decoding->image;
    uint8_t *bytes = reader->decoding->bytes;
    AgRect block = {(int)x, (int)y, ag_min((int)layout->block_width, image->width - (int)x),
                    ag_min((int)layout->block_height, image->height - (int)y)};
    tmsize_t row_size = layout->tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff);
    for (int sample = 0; sample < layout->samples; sample++) {
        if (sample >= layout->colors && sample != layout->alpha)
            continue;
        if (sample == 0 || layout->planar) {
            uint16_t plane = (uint16_t)sample;
            tmsize_t size =
                layout->tiled
                    ? TIFFReadTile(tiff, bytes, x, y, 0, plane)
                    : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane), bytes, -1);
            if (size < row_size * block.height || reader->stream.complaint[0])
                return ag_tiff_failure(reader);
        }
        unpack_block(reader->decoding, layout, block, sample, (size_t)row_size);
    }
    return AG_OK;
}

static AgStatus read_blocks(AgTiffReader *reader, const Layout *layout) {
    AgDecoding *decoding = reader->decoding;
    tmsize_t size = layout->tiled ? TIFFTileSize(reader->tiff) : TIFFStripSize(reader->tiff);
    if (size <= 0)
        return ag_tiff_failure(reader);
    decoding->bytes = calloc(1, (size_t)size);
    bool alpha_aside = layout->colors == 4 && layout->alpha >= 0;
    if (alpha_aside)
        decoding->color.alpha = calloc(ag_pixel_count(&decoding->image), sizeof(uint16_t));
    if (!decoding->bytes || (alpha_aside && !decoding->color.alpha))
        return AG_OUT_OF_MEMORY(decoding->error);
    for (uint32_t y = 0; y < layout->height; y += layout->block_height)
        for (uint32_t x = 0; x < layout->width; x += layout->block_width)
            AG_TRY(read_block(reader, layout, x, y));
    return AG_OK;
}

/* libtiff undoes subsampled YCbCr only on its way to 8-bit RGBA. */
static AgStatus read_ycbcr(AgTiffReader *reader, const Layout *layout) {
    const AgImage *image = &reader->decoding->image;
    if (image->format != AG_FORMAT_SRGBA8 || layout->samples != 3)
        return AG_NOT_READ(reader->decoding, "a YCbCr TIFF with alpha or more than 8 bits");
    /* Asking for the file's own orientation leaves the rows as they are stored. */
    if (!TIFFReadRGBAImageOriented(reader->tiff, layout->width, layout->height, image->pixels,
                                   ag_tiff_short(reader, TIFFTAG_ORIENTATION), true) ||
        reader->stream.complaint[0])
        return ag_tiff_failure(reader);
    if (ag_machine_is_big_endian())
        ag_swap_bytes(image->pixels, 4 * ag_pixel_count(image), 4);
    return AG_OK;
}

static AgStatus look_up_palette(const AgTiffReader *reader, const Layout *layout) {
    const AgImage *image = &reader->decoding->image;
    uint16_t *palette[3];
    if (!TIFFGetField(reader->tiff, TIFFTAG_COLORMAP, &palette[0], &palette[1], &palette[2]))
        return AG_DAMAGED(reader->decoding, "it has no palette");
    /* Some old programs wrote 8-bit entries. */
    int last = (1 << layout->type.bits) - 1, all = 0;
    for (int i = 0; i <= last; i++)
        all |= palette[0][i] | palette[1][i] | palette[2][i];
    float white = all > 255 ? 65535 : 255;
    for (size_t i = 0; i < 4 * ag_pixel_count(image); i += 4) {
        long index = lrintf(ag_get_sample(image, i) * (float)last);
        for (size_t c = 0; c < 3; c++)
            ag_set_sample(image, i + c, (float)palette[c][index] / white);
    }
    return AG_OK;
}

/* For files in which more means darker. */
static void invert(AgDecoding *decoding, const Layout *layout) {
    const AgImage *image = &decoding->image;
    const uint16_t *cmyk_alpha = decoding->color.alpha;
    for (size_t i = 0; i < ag_pixel_count(image); i++) {
        float alpha = !decoding->premultiplied ? 1
                      : cmyk_alpha             ? (float)cmyk_alpha[i] / 65535
                                               : ag_get_sample(image, 4 * i + 3);
        for (size_t c = 4 * i; c < 4 * i + (size_t)layout->colors; c++)
            ag_set_sample(image, c, 1 - (alpha > 0 ? ag_get_sample(image, c) / alpha : 0));
    }
    decoding->premultiplied = false;
}

AgStatus ag_read_tiff_pixels(AgTiffReader *reader) {
    AgDecoding *decoding = reader->decoding;
    Layout layout;
    AG_TRY(read_layout(reader, &layout));
    AG_TRY(
        ag_begin_image(decoding, layout.width, layout.height, ag_format_for_samples(layout.type)));
    /* Forget any complaints about tags that libtiff skipped. */
    reader->stream.complaint[0] = '\0';
    reader->ran_out = false;
    if (layout.photometric == PHOTOMETRIC_YCBCR)
        return read_ycbcr(reader, &layout);
    AG_TRY(read_blocks(reader, &layout));
    bool palette = layout.photometric == PHOTOMETRIC_PALETTE;
    if (palette)
        AG_TRY(look_up_palette(reader, &layout));
    if (layout.photometric == PHOTOMETRIC_MINISWHITE || layout.colors == 4)
        invert(decoding, &layout);
    ag_complete_pixels(&decoding->image, layout.colors == 1 && !palette,
                       layout.alpha < 0 && layout.colors < 4);
    return AG_OK;
}
