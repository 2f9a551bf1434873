in vec3 world_normal;
in vec4 tint;
uniform vec3 ag_light_direction, ag_light_color, ag_ambient_color;
uniform vec4 color;
out vec4 result;

#ifdef AG_SHADOWS
in vec3 world_position;
#endif
#ifdef AG_LIT_IMAGE
in vec2 uv;
uniform sampler2D image;
#endif

void main() {
    vec3 normal = world_normal / max(length(world_normal), 1e-20);
    normal = gl_FrontFacing ? normal : -normal;
    float light = max(dot(normal, ag_light_direction), 0.0);
#ifdef AG_SHADOWS
    light *= ag_shadow(world_position, normal);
#endif
    result = color * tint * vec4(ag_ambient_color + ag_light_color * light, 1.0);
#ifdef AG_LIT_IMAGE
    vec4 texel = texture(image, uv);
    result *= texel;
    // A hole in the image must not hide anything, nor cast a shadow.
    if (texel.a == 0.0)
        discard;
#endif
}
