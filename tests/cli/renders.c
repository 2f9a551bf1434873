/* An EXR's own depth, normals and motion, and depth files as data. */
#include "image/makers.h"
#include "image/tools.h"

#include <afterglow/sequence.h>

#define FLAT "oiiotool --pattern constant:color="

/* With far=100, depth-linearize shows a hundredth of the distance. */
#define SHOW_DEPTH " -e depth-linearize near=0 far=100 -o out.exr"

static double shown_distance(void) {
    AgImage image = open_image("out.exr");
    return 100 * float_at(&image, 3, 3, 0);
}

TEST_EACH(z_is_the_depth_without_being_asked_for, 4) {
    static const char *const sources[] = {"a1.exr", "grey.png depth=a1.exr", "a%d.exr",
                                          "a1.exr depth=far.npy"};
    save_flat("grey.png", 8, 8, 0x808080ff);
    run_tool(FLAT
             "0.25,0,0,10 8x8 4 --chnames R,G,B,Z -d float -o a1.exr --mulc 1,1,1,2 -o a2.exr");
    if (run == 3)
        run_tool(PYTHON " -c 'import numpy; numpy.save(\"far\", numpy.full((4, 4), 20.0))'");
    run_tool("afterglow render %s" SHOW_DEPTH, sources[run]);
    ASSERT_NEAR(shown_distance(), run < 2 ? 10 : 20, 1e-3);
}

TEST(a_key_picks_the_layer_and_with_it_the_depth) {
    run_tool(
        FLAT
        "1,0,0,10,0,1,0,30 8x8 8 -d float --chnames A.Combined.R,A.Combined.G,A.Combined.B,"
        "A.Depth.Z,B.Combined.R,B.Combined.G,B.Combined.B,B.Depth.Z --compression dwaa -o a.exr;"
        "afterglow render a.exr layer=B -o b.png --bits 8; afterglow render a.exr "
        "layer=B" SHOW_DEPTH);
    AgImage color = open_image("b.png");
    assert_rgba_at(&color, 3, 3, 0x00ff00ff, 1);
    ASSERT_NEAR(shown_distance(), 30, 1e-3);
    COMPLAINS(2, "afterglow render a.exr layer=C -o c.png",
              "it has A.Combined, A.Depth, B.Combined");
    COMPLAINS(2, "afterglow render b.png layer=C -o c.png", "only an EXR has layers");
}

TEST(blenders_background_gets_no_fog) {
    run_tool(FLAT "0.25,0.25,0.25,1e10 8x8 4 --chnames R,G,B,Z --fill:color=0.25,0.25,0.25,900 4x8 "
                  "-d float -o a.exr; afterglow render a.exr -e fog sky=0 color=#ffffff -o b.exr");
    AgImage image = open_image("b.exr");
    ASSERT_NEAR(float_at(&image, 0, 3, 0), 1, 0.01);
    ASSERT_NEAR(float_at(&image, 7, 3, 0), 0.25, 1e-4);
}

TEST_EACH(a_depth_png_is_read_as_stored_whatever_its_gamma, 2) {
    save_flat("grey.png", 8, 8, 0x808080ff);
    make_png("d1.png", (Recipe){1, 1, 1, (uint8_t[]){64, 0}, .bits = 16, .gamma = 1});
    run_tool("afterglow render grey.png depth=%s range=0,100" SHOW_DEPTH,
             run ? "d%d.png" : "d1.png");
    ASSERT_NEAR(shown_distance(), 25, 0.01);
}

enum { WIDTH = 61, HEIGHT = 40, CHANNELS = 11 };

/* In the camera's space, at the default angle: a floor, a wall and a third plane at the side. Each
 * is a normal, and how far the plane is from the camera. */
static const double planes[3][4] = {{0, 0.8, 0.6, 3}, {0, -0.6, 0.8, 4}, {0.8, 0, 0.6, 2.6}};
static const double bump[3] = {-0.6, 0, 0.8};

static int plane_at(int count, int x, int y, double *distance) {
    double size = 2 * tan(22.5 * acos(-1) / 180) / HEIGHT;
    double ray[3] = {(x + 0.5 - WIDTH / 2.0) * size, (HEIGHT / 2.0 - y - 0.5) * size, -1};
    int nearest = 0;
    *distance = INFINITY;
    for (int i = 0; i < count; i++) {
        const double *p = planes[i];
        double hit = -p[3] / (p[0] * ray[0] + p[1] * ray[1] + p[2] * ray[2]);
        if (hit > 0 && hit < *distance) {
            *distance = hit;
            nearest = i;
        }
    }
    return nearest;
}

/* As Blender saves it, with normals in the space that `turn` leads to from the camera's. One
 * pixel's normal is not that of its plane, as under a bump map. */
static void save_render(int count, const double turn[3][3]) {
    static float pixels[HEIGHT][WIDTH][CHANNELS];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double distance;
            const double *normal = planes[plane_at(count, x, y, &distance)];
            if (x == 40 && y == 0)
                normal = bump;
            float *pixel = pixels[y][x];
            pixel[3] = (float)distance;
            for (int i = 0; i < 3; i++)
                pixel[4 + i] = (float)(turn[i][0] * normal[0] + turn[i][1] * normal[1] +
                                       turn[i][2] * normal[2]);
            memcpy(pixel + 7, (float[]){-6.1f, 2, 9, 9}, sizeof(float[4]));
        }
    put_file("raw", pixels, sizeof pixels);
    run_tool("raw2tiff -w %d -l %d -b %d -d float -c none -M raw a.tif; oiiotool a.tif --chnames "
             "V.Combined.R,V.Combined.G,V.Combined.B,V.Depth.Z,V.Normal.X,V.Normal.Y,V.Normal.Z,"
             "V.Vector.X,V.Vector.Y,V.Vector.Z,V.Vector.W -o a.exr",
             WIDTH, HEIGHT, CHANNELS);
}

static void export_layers(void) {
    open_renderer();
    AgFrames frames = ag_frames(0, 1, 30);
    ASSERT_OK(ag_footage_open(&frames.footage, "a.exr", 0, &error));
    AgView view = ag_view(WIDTH, HEIGHT);
    AgExport jobs[] = {{"normals.npy", view, AG_CONTENT_NORMALS},
                       {"velocity.npy", view, AG_CONTENT_VELOCITY}};
    RENDERS(ag_export_frames_all(renderer, &(AgPicture){0}, jobs, 2, &frames));
    ag_footage_close(frames.footage);
}

TEST_EACH(normals_reach_the_cameras_space_from_any_other, 4) {
    static const double turns[][3][3] = {
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        {{0.6, -0.48, 0.64}, {0.8, 0.36, -0.48}, {0, 0.8, 0.6}}, /* a world with z up */
        {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}},                      /* left-handed */
    };
    int count = run == 3 ? 2 : 3;
    save_render(count, turns[run == 3 ? 1 : run]);
    export_layers();
    AgImage normals = open_image("normals.npy"), velocity = open_image("velocity.npy");
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
        int x = i / 3 % WIDTH, y = i / 3 / WIDTH, c = i % 3;
        double expected =
            x == 40 && y == 0 ? bump[c] : planes[plane_at(count, x, y, &(double){0})][c];
        ASSERT_NEAR(float_at(&normals, x, y, c), expected, 0.02);
        ASSERT_NEAR(float_at(&velocity, x, y, c), ((double[]){0.1, -0.05, 0})[c], 1e-4);
    }
}

TEST(normals_that_fit_no_camera_give_way_to_those_of_the_depth) {
    save_render(3, (const double[3][3]){{0, 0, 0}, {0, 0, 0}, {0, 0, 1}});
    export_layers();
    AgImage normals = open_image("normals.npy");
    for (int c = 0; c < 3; c++)
        ASSERT_NEAR(float_at(&normals, 40, 0, c), planes[1][c], 0.01);
}
