// Precedes every imported fragment shader. Its position is in the whole picture, even in a tile.
uniform vec4 ag_tile;
out vec4 ag_result;

vec4 ag_color;
bool ag_discarded;
vec4 ag_frag_coord = gl_FragCoord + vec4(ag_tile.xy, 0.0, 0.0);

vec4 ag_final_color() { return ag_discarded ? vec4(0.0) : ag_color; }
vec4 ag_opaque(vec4 color) { return vec4(color.rgb, 1.0); }

#define gl_FragCoord ag_frag_coord
#define gl_FragColor ag_color
