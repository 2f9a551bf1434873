/* Saving and loading the photograph, beside stb. */
#include "bench/bench.h"

#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>
#include <stb_image_write.h>

#include <string.h>
#include <sys/stat.h>

typedef struct File {
    const char *path;
    const AgImage *image;
} File;

static void save(void *user) {
    const File *file = user;
    MUST(ag_image_save(file->image, file->path, &bench_error));
}

static void save_with_stb(void *user) {
    const File *file = user;
    const AgImage *image = file->image;
    if (!(strstr(file->path, ".png")
              ? stbi_write_png(file->path, image->width, image->height, 4, image->pixels, 0)
              : stbi_write_jpg(file->path, image->width, image->height, 4, image->pixels, 92)))
        die(file->path, "stb_image_write failed");
}

static void load(void *user) {
    AgImage image;
    MUST(ag_image_load(&image, ((const File *)user)->path, &bench_error));
    ag_image_free(&image);
}

static void load_with_stb(void *user) {
    int width, height, channels;
    void *pixels = stbi_load(((const File *)user)->path, &width, &height, &channels, 4);
    if (!pixels)
        die("stb_image", stbi_failure_reason());
    stbi_image_free(pixels);
}

static double megabytes(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0)
        die(path, "it is missing");
    return (double)info.st_size / 1e6;
}

static void time_format(const Bench *bench, const char *path, const char *saving,
                        const char *loading) {
    File file = {path, &bench->photo};
    if (wanted(saving)) {
        row(saving, best_time(save, &file));
        double ours = megabytes(path);
        note("%.2f MB", ours);
        if (bench->peers) {
            peer("stb_image_write", best_time(save_with_stb, &file));
            note("%.2f MB, against %.2f", ours, megabytes(path));
        }
    }
    if (wanted(loading)) {
        save(&file);
        row(loading, best_time(load, &file));
        if (bench->peers)
            peer("stb_image", best_time(load_with_stb, &file));
    }
}

BENCH(files) {
    time_format(bench, "photo.png", "save PNG", "load PNG");
    time_format(bench, "photo.jpg", "save JPEG", "load JPEG");
}
