#include "image/makers.h"

#include <png.h>
#include <stdio.h>

#include <jpeglib.h>

static void add_png_tags(png_structp png, png_infop info, Recipe recipe) {
    if (recipe.palette) {
        png_color colors[256];
        png_byte alphas[256];
        for (int i = 0; i < 256; i++) {
            alphas[i] = (png_byte)(255 - i);
            colors[i] = (png_color){(png_byte)i, alphas[i], 7};
        }
        png_set_PLTE(png, info, colors, 1 << recipe.bits);
        png_set_tRNS(png, info, alphas, 1 << recipe.bits, NULL);
    }
    if (recipe.profile.size)
        png_set_iCCP(png, info, "profile", 0, recipe.profile.bytes, (unsigned)recipe.profile.size);
    if (recipe.exif.size)
        png_set_eXIf_1(png, info, (unsigned)recipe.exif.size, (png_bytep)recipe.exif.bytes);
    if (recipe.srgb)
        png_set_sRGB_gAMA_and_cHRM(png, info, 0);
    if (recipe.gamma > 0)
        png_set_gAMA(png, info, recipe.gamma);
    const double *xy = recipe.chromaticities;
    if (xy)
        png_set_cHRM(png, info, xy[0], xy[1], xy[2], xy[3], xy[4], xy[5], xy[6], xy[7]);
}

void make_png(const char *path, Recipe recipe) {
    static const int types[] = {0, PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGBA};
    recipe.bits = recipe.bits ? recipe.bits : 8;
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, (unsigned)recipe.width, (unsigned)recipe.height, recipe.bits,
                 recipe.palette ? PNG_COLOR_TYPE_PALETTE : types[recipe.channels],
                 recipe.progressive, 0, 0);
    add_png_tags(png, info, recipe);
    png_write_info(png, info);
    if (recipe.cicp)
        png_write_chunk(png, (const png_byte *)"cICP", recipe.cicp, 4);
    png_set_packing(png);
    int row_size = recipe.width * recipe.channels * (recipe.bits == 16 ? 2 : 1);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
        for (int y = 0; y < recipe.height; y++)
            png_write_row(png, recipe.samples + y * row_size);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

void make_jpeg(const char *path, Recipe recipe) {
    FILE *file = fopen(path, "wb");
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct info = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&info);
    jpeg_stdio_dest(&info, file);
    info.image_width = (unsigned)recipe.width;
    info.image_height = (unsigned)recipe.height;
    info.input_components = recipe.channels;
    info.in_color_space = recipe.channels == 1   ? JCS_GRAYSCALE
                          : recipe.channels == 3 ? JCS_RGB
                                                 : JCS_CMYK;
    jpeg_set_defaults(&info);
    if (recipe.channels == 4 && recipe.progressive)
        jpeg_set_colorspace(&info, JCS_YCCK);
    jpeg_set_quality(&info, 100, TRUE);
    info.comp_info[0].h_samp_factor = info.comp_info[0].v_samp_factor = 1;
    info.comp_info[3].h_samp_factor = info.comp_info[3].v_samp_factor = 1;
    if (recipe.progressive)
        jpeg_simple_progression(&info);
    jpeg_start_compress(&info, TRUE);
    if (recipe.exif.size) {
        uint8_t marker[256] = "Exif";
        memcpy(marker + 6, recipe.exif.bytes, recipe.exif.size);
        jpeg_write_marker(&info, JPEG_APP0 + 1, (const JOCTET *)"XMP comes first", 15);
        jpeg_write_marker(&info, JPEG_APP0 + 1, marker, 6 + (unsigned)recipe.exif.size);
    }
    if (recipe.profile.size)
        jpeg_write_icc_profile(&info, recipe.profile.bytes, (unsigned)recipe.profile.size);
    for (int y = 0; y < recipe.height; y++) {
        JSAMPROW row = (JSAMPROW)recipe.samples + y * recipe.width * recipe.channels;
        jpeg_write_scanlines(&info, &row, 1);
    }
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    fclose(file);
}
