/* A fluid, simulated in float targets that take turns, and stirred by the mouse. It carries dye and
 * 100,000 particles, whose places live in a target too, so nothing returns from the GPU. */
#include <afterglow/afterglow.h>

#include "fluid_divergence.frag.h"
#include "fluid_dye.frag.h"
#include "fluid_move.frag.h"
#include "fluid_particles.frag.h"
#include "fluid_pressure.frag.h"
#include "fluid_project.frag.h"
#include "fluid_spark.frag.h"
#include "fluid_spark.vert.h"
#include "fluid_water.frag.h"

#include <math.h>

/* The tank is 16 by 9 whatever the window's size. Places in it run from 0 to 1, and velocities are
 * in cells a second. */
enum { COLUMNS = 256, ROWS = 144, DYE_SCALE = 3, PRESSURE_STEPS = 16, SPOONS = 4 };
enum { PARTICLE_COLUMNS = 400, PARTICLE_ROWS = 250 };

static AgPingPong velocity, pressure, dye, particles;
static AgRenderTarget divergence;
static AgGeometry sheet, crowd;
static float swirl = 9;
static bool show_dye = true, show_particles = true, stir = true;

/* Each spoon has a place and a velocity. The first is the mouse, and the rest move by themselves.
 */
static float spoons[SPOONS][4];
static const float colors[SPOONS][3] = {
    {1, 0.75f, 0.3f}, {1, 0.2f, 0.03f}, {0.02f, 0.5f, 1}, {0.75f, 0.04f, 0.5f}};

static void follow_mouse(AgWindow *window, void *user) {
    (void)user;
    const AgView *view = ag_window_view(window);
    AgPointer pointer = ag_window_pointer(window);
    float cell = fmaxf((float)view->width / COLUMNS, (float)view->height / ROWS);
    spoons[0][0] = 0.5f + (pointer.x - 0.5f * (float)view->width) / cell / COLUMNS;
    spoons[0][1] = 0.5f - (pointer.y - 0.5f * (float)view->height) / cell / ROWS;
    spoons[0][2] = pointer.drag[0] / cell / (float)view->delta;
    spoons[0][3] = -pointer.drag[1] / cell / (float)view->delta;
}

static void move_spoons(float time) {
    for (int i = 1; i < SPOONS; i++) {
        float across = 0.6f + 0.17f * (float)i, up = 1.5f - 0.23f * (float)i,
              phase = 2.1f * (float)i;
        spoons[i][0] = 0.5f + 0.36f * sinf(across * time + phase);
        spoons[i][1] = 0.5f + 0.32f * sinf(up * time + 2 * phase);
        spoons[i][2] = stir ? 0.36f * across * COLUMNS * cosf(across * time + phase) : 0;
        spoons[i][3] = stir ? 0.32f * up * ROWS * cosf(up * time + 2 * phase) : 0;
    }
}

/* Each shader declares whichever of these it needs. */
static AgMaterial stage(AgShader shader, const AgView *view) {
    AgMaterial material = ag_material(shader);
    ag_material_set_texture(&material, "velocity", ag_target_color(&velocity.read));
    ag_material_set_texture(&material, "pressure", ag_target_color(&pressure.read));
    ag_material_set_texture(&material, "divergence", ag_target_color(&divergence));
    ag_material_set_texture(&material, "dye", ag_target_color(&dye.read));
    AgTexture places = ag_target_color(&particles.read);
    places.filter = AG_FILTER_NEAREST;
    ag_material_set_texture(&material, "particles", places);
    ag_material_set(&material, "spoons", ag_array(AG_TYPE_VEC4, *spoons, SPOONS));
    ag_material_set(&material, "colors", ag_array(AG_TYPE_VEC3, *colors, SPOONS));
    ag_material_set(&material, "grid", ag_vec2(COLUMNS, ROWS));
    ag_material_set(&material, "seconds", ag_float(fminf((float)view->delta, 1.0f / 30)));
    ag_material_set(&material, "swirl", ag_float(swirl));
    return material;
}

static AgStatus advance(AgRenderer *renderer, AgShader shader, const AgView *view,
                        AgPingPong *pair) {
    AgMaterial material = stage(shader, view);
    AG_TRY(ag_render_pass(renderer, &material, NULL, &pair->write));
    ag_ping_pong_swap(pair);
    return AG_OK;
}

/* Stam's stable fluids: the flow carries itself, and pressure then keeps it from piling up. */
static AgStatus update(AgRenderer *renderer, const AgView *view, void *user) {
    (void)user;
    move_spoons((float)view->time);
    AG_TRY(advance(renderer, fluid_move_frag, view, &velocity));
    AgMaterial measure = stage(fluid_divergence_frag, view);
    AG_TRY(ag_render_pass(renderer, &measure, NULL, &divergence));
    for (int i = 0; i < PRESSURE_STEPS; i++)
        AG_TRY(advance(renderer, fluid_pressure_frag, view, &pressure));
    AG_TRY(advance(renderer, fluid_project_frag, view, &velocity));
    AG_TRY(advance(renderer, fluid_dye_frag, view, &dye));
    return advance(renderer, fluid_particles_frag, view, &particles);
}

/* It only reads the simulation, so an export may call it for each tile, at any size. */
static AgStatus draw(AgRenderer *renderer, const AgView *view, const AgRenderTarget *target,
                     void *user) {
    (void)user;
    AgMaterial water = stage(fluid_water_frag, view), spark = stage(fluid_spark_frag, view);
    spark.vertex = fluid_spark_vert;
    spark.blend = AG_BLEND_ADD;
    water.depth_test = spark.depth_test = false;

    AgNode nodes[] = {ag_node(&sheet, &water), ag_node(&sheet, &spark)};
    nodes[0].scale[0] = COLUMNS;
    nodes[0].scale[1] = ROWS;
    nodes[0].visible = show_dye;
    nodes[1].instances = &crowd;
    nodes[1].visible = show_particles;
    AgScene scene = ag_scene(nodes, 2);
    AgCamera camera = ag_orthographic_camera(ROWS, 1, 9);
    camera.aspect = (float)COLUMNS / ROWS;
    camera.fit = AG_FIT_COVER;
    return ag_render_view(renderer, &scene, &camera, view, target);
}

int main(int argc, char **argv) {
    if (ag_plane_geometry(&sheet, 1, 1, NULL) != AG_OK)
        return 1;
    crowd = ag_geometry(AG_POINTS, PARTICLE_COLUMNS * PARTICLE_ROWS);
    velocity = ag_ping_pong(COLUMNS, ROWS, AG_FORMAT_RG16F);
    pressure = ag_ping_pong(COLUMNS, ROWS, AG_FORMAT_R16F);
    divergence = ag_color_target(COLUMNS, ROWS, AG_FORMAT_R16F);
    dye = ag_ping_pong(DYE_SCALE * COLUMNS, DYE_SCALE * ROWS, AG_FORMAT_RGBA16F);
    particles = ag_ping_pong(PARTICLE_COLUMNS, PARTICLE_ROWS, AG_FORMAT_RGBA32F);

    AgEffect effects[] = {ag_effect("bloom"), ag_effect("tonemap")};
    AgPicture picture = ag_drawn_picture(draw, NULL);
    picture.update = update;
    picture.chain = ag_chain(effects, 2);

    AgKey keys[] = {
        ag_toggle_key("D", "dye", &show_dye),
        ag_toggle_key("P", "particles", &show_particles),
        ag_toggle_key("S", "stir by itself; or drag", &stir),
        ag_value_keys("Down", "Up", "swirl", &swirl, 0, 30),
    };
    AgWindowOptions options = ag_window_options("Fluid");
    options.keys = keys;
    options.key_count = sizeof keys / sizeof *keys;
    options.input = follow_mouse;
    int status = ag_window_main(options, &picture, argc, argv);
    ag_geometry_free(&sheet);
    return status;
}
