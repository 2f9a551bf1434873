// What a mesh's fragment does before its material's own main().
#if defined(AG_CLIP_PLANE) && defined(GL_ES)
in float ag_clearance;
#endif
#ifdef AG_LOG_DEPTH
uniform vec3 ag_log_depth; // depth is y * log2(1 + x * distance) + z
#endif

void ag_begin_fragment() {
    // The layers come first, since derivatives are undefined after a discard.
#ifdef AG_WRITES_LAYERS
    ag_write_layers();
#endif
#if defined(AG_CLIP_PLANE) && defined(GL_ES)
    if (ag_clearance < 0.0)
        discard;
#endif
#ifdef AG_LOG_DEPTH
    gl_FragDepth = ag_log_depth.y * log2(1.0 + ag_log_depth.x / gl_FragCoord.w) + ag_log_depth.z;
#endif
}
