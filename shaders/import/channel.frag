// Rearranges an image as Shadertoy has it on a channel: upside down, or with only its red.
uniform sampler2D image;
uniform bool upside_down, red_only;
uniform vec4 ag_tile;
out vec4 result;

void main() {
    ivec2 texel = ivec2(ag_tile.xy + gl_FragCoord.xy);
    if (upside_down)
        texel.y = textureSize(image, 0).y - 1 - texel.y;
    result = texelFetch(image, texel, 0);
    if (red_only)
        result.gb = vec2(0.0);
}
