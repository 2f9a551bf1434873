/* Whole exports, from drawing to the finished file. */
#include "bench/bench.h"

#include "base/numbers.h"

#include <afterglow/sequence.h>

#include <stdio.h>

enum { VIDEO_FRAMES = 60 };

typedef struct Export {
    AgRenderer *renderer;
    AgPicture picture;
    AgExport job;
} Export;

static Export export_photo(const Bench *bench, AgExport job) {
    job.view = ag_view(bench->width, bench->height);
    return (Export){bench->renderer, ag_image_picture(ag_texture_from_image(bench->photo)), job};
}

static void export_still(void *user) {
    const Export *export = user;
    MUST_RENDER(export->renderer, ag_export(export->renderer, &export->picture, &export->job));
}

static void time_formats(const Bench *bench) {
    static const struct {
        const char *name;
        AgExport job;
    } formats[] = {
        {"export PNG", {"export.png"}},
        {"export PNG, 16 bits", {"export.png", .bits = 16}},
        {"export PNG, supersampled twice", {"export.png", .supersample = 2}},
        {"export JPEG", {"export.jpg"}},
        {"export EXR", {"export.exr"}},
    };
    for (int i = 0; i < AG_COUNT(formats); i++) {
        Export export = export_photo(bench, formats[i].job);
        if (wanted(formats[i].name))
            row(formats[i].name, best_time(export_still, &export));
    }
}

static void time_poster(const Bench *bench, const char *name, AgPicture picture) {
    if (!wanted(name))
        return;
    AgEffect bloom = ag_effect("bloom");
    Export export = export_photo(bench, (AgExport){"poster.png"});
    export.picture = picture;
    export.picture.chain = ag_chain(&bloom, 1);
    double small = best_time(export_still, &export) / bench->width / bench->height;
    MUST(ag_export_parse_size(&export.job, "841x1189mm", &bench_error));
    double large = best_time(export_still, &export);
    row(name, large);
    note("9933x14043; %.2f times the time per pixel of this size",
         large / export.job.view.width / export.job.view.height / small);
    remove(export.job.path);
}

static void time_posters(const Bench *bench) {
    AgTexture photo = ag_texture_from_image(bench->photo);
    AgGeometry plane;
    MUST(ag_plane_geometry(&plane, 4, 2.25f, &bench_error));
    AgMaterial material = ag_image_material(photo);
    AgNode node = ag_node(&plane, &material);
    AgScene scene = ag_scene(&node, 1);
    AgCamera camera = ag_orthographic_camera(2, 1, 9);
    time_poster(bench, "A0 poster of a scene, with bloom", ag_scene_picture(&scene, &camera));
    /* Here only the poster has to resample. */
    time_poster(bench, "A0 poster of an enlarged image, with bloom", ag_image_picture(photo));
    ag_geometry_free(&plane);
}

static void export_video(void *user) {
    const Export *export = user;
    AgFrames frames = ag_frames(0, AG_UNTIL_THE_END, 0);
    MUST(ag_footage_open(&frames.footage, "pan.mp4", 0, &bench_error));
    MUST_RENDER(export->renderer,
                ag_export_frames(export->renderer, &export->picture, &export->job, &frames));
    ag_footage_close(frames.footage);
}

/* The photograph, sliding sideways. */
static void make_video(const Bench *bench) {
    AgExport job = ag_export_to("pan.mp4", bench->width, bench->height);
    AgRecorder *recorder;
    AgRenderTarget target = ag_color_target(bench->width, bench->height, AG_FORMAT_SRGBA8);
    MUST_RENDER(bench->renderer, ag_recorder_create(bench->renderer, &job, 30, &recorder));
    for (int frame = 0; frame < VIDEO_FRAMES; frame++) {
        AgImage wide =
            ag_image_crop(&bench->photo, (AgRect){bench->width * frame / VIDEO_FRAMES / 8, 0,
                                                  bench->width * 7 / 8 + 1, bench->height});
        AgTexture part = ag_texture_from_image(wide);
        MUST_RENDER(bench->renderer, ag_copy(bench->renderer, part, &target));
        MUST_RENDER(bench->renderer, ag_record(recorder, &target));
        ag_release(bench->renderer, part.id);
    }
    MUST_RENDER(bench->renderer, ag_recorder_finish(recorder));
}

static double time_gblur(const char *filters) {
    return command_time((const char *[]){"ffmpeg", "-nostdin", "-y", "-i", "pan.mp4", "-vf",
                                         filters, "-c:v", "libx264", "-crf", "18", "gblur.mp4",
                                         NULL}) /
           VIDEO_FRAMES;
}

static void time_video(const Bench *bench, const char *name) {
    make_video(bench);
    AgEffect blur = ag_effect("blur");
    MUST(ag_effect_parse(&blur, "sigma", "32", &bench_error));
    Export export = export_photo(bench, (AgExport){"blurred.mp4"});
    export.picture.chain = ag_chain(&blur, 1);
    /* H.264 has made the video's sides even, and gblur does not resize it either. */
    export.job.view = ag_view(bench->width + bench->width % 2, bench->height + bench->height % 2);
    row(name, best_time(export_video, &export) / VIDEO_FRAMES);
    note("a frame, H.264 in and out; gblur is not in linear light");
    if (!bench->peers)
        return;
    peer("ffmpeg gblur", time_gblur("gblur=sigma=32:steps=3"));
    peer("gblur in RGB", time_gblur("format=gbrp,gblur=sigma=32:steps=3,format=yuv420p"));
    peer("gblur in linear light",
         time_gblur("zscale=tin=iec61966-2-1:t=linear,format=gbrpf32le,gblur=sigma=32:steps=3,"
                    "zscale=tin=linear:t=iec61966-2-1:m=709:r=tv,format=yuv420p"));
}

BENCH(exports) {
    static const char video[] = "video through blur sigma=32";
    time_formats(bench);
    if (bench->height == 1080)
        time_posters(bench);
    if (wanted(video))
        time_video(bench, video);
}
