#include "support/mirror_frame.h"

#include <afterglow/chain.h>

static AgGeometry quad, copies;
static AgRenderTarget shadows, cube, room, glow;
static AgTexture volume, layers;

static void make_objects(void) {
    static const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1}, places[] = {0, 0, 0, 1, 1, 1};
    static uint8_t texels[] = {10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120};
    quad = ag_geometry(AG_TRIANGLE_STRIP, 4);
    ag_geometry_set_attribute(&quad, "position", 2, corners);
    copies = ag_geometry(AG_POINTS, 2);
    ag_geometry_set_attribute(&copies, "instance_position", 3, places);
    shadows = ag_color_target(16, 16, AG_FORMAT_NONE);
    shadows.depth = AG_DEPTH_TEXTURE;
    cube = ag_render_target(4, 4);
    cube.shape = AG_SHAPE_CUBE;
    room = ag_render_target(12, 8);
    room.stencil = true;
    glow = ag_color_target(12, 8, AG_FORMAT_R11G11B10F);
    glow.depth_from = room.id;
    volume = ag_texture_from_image((AgImage){3, 4, AG_FORMAT_R8, texels});
    layers = ag_texture_from_image(volume.image);
    volume.shape = AG_SHAPE_3D;
    layers.shape = AG_SHAPE_ARRAY;
    volume.layers = layers.layers = 2;
}

static AgMaterial sampling_everything(void) {
    AgMaterial material = ag_material((AgShader)AG_SHADER(
        "uniform samplerCube sky; uniform sampler3D volume; uniform sampler2DArray layers;"
        "uniform sampler2D face; in vec3 world_position; out vec4 result; void main() {"
        "vec3 at = world_position; result = texture(sky, at) + texture(face, at.xy) +"
        "vec4(texture(volume, at).r, texture(layers, at).r, ag_shadow(at, vec3(0, 0, 1)), 1); }"));
    AgTexture sky = ag_target_color(&cube);
    ag_material_set_texture(&material, "face", sky);
    sky.mipmaps = true;
    ag_material_set_texture(&material, "sky", sky);
    ag_material_set_texture(&material, "volume", volume);
    ag_material_set_texture(&material, "layers", layers);
    return material;
}

AgStatus draw_mirror_frame(const AgRenderTarget *target) {
    if (!quad.id)
        make_objects();
    AgMaterial material = ag_unlit_material(ag_hex(0x804020));
    material.polygon_offset[1] = 2;
    AgNode node = ag_node(&quad, &material);
    node.instances = &copies;
    AgScene scene = ag_scene(&node, 1);
    AgCamera camera = ag_perspective_camera(45, 1, 10), sun = ag_orthographic_camera(5, 1, 10);
    AG_TRY(ag_render(renderer, &scene, &sun, &shadows));
    for (AgRenderTarget face = cube; face.layer < 6; face.layer++) {
        AgCamera eye = ag_cube_camera((float[]){0, 0, 0.5f}, face.layer, 0.1f, 10);
        AG_TRY(ag_render(renderer, &scene, &eye, &face));
    }
    material.skip_color = true;
    material.stencil = (AgStencil){.reference = 3, .pass = AG_STENCIL_REPLACE};
    AG_TRY(ag_render(renderer, &scene, &camera, &room));

    material = sampling_everything();
    material.depth_test = false;
    scene.stencil = (AgStencil){AG_COMPARE_EQUAL, 3};
    scene.light.shadow_map = ag_target_depth(&shadows);
    scene.light.shadow_camera = &sun;
    AgCamera mirror = ag_mirror_camera(&camera, (float[]){0, 1, 0, 0.2f});
    AG_TRY(ag_render(renderer, &scene, &mirror, &glow));
    AgRenderTarget corner = *target;
    corner.viewport = (AgRect){1, 1, 9, 6};
    AgChain none = ag_chain(NULL, 0);
    return ag_render_chain(renderer, &none, ag_target_color(&glow), NULL, &corner);
}
