// Keeps the light that stands out from its surroundings. Those of a bright sky are half as bright
// as it is even at the horizon, so a sky throws no upturned copy of itself.
vec4 effect(vec2 uv) {
    vec4 around = mix(wide(uv), wider(uv), wider_share);
    vec3 light = max(source_at(ag_pixel).rgb - 3.0 * around.rgb / max(around.a, 1e-3), 0.0);
    // A light fades as it nears the frame, so that its ghosts do not vanish at once when it leaves.
    vec2 margin = smoothstep(0.0, 0.05, min(uv, 1.0 - uv));
    return vec4(light * (margin.x * margin.y), 0.0);
}
