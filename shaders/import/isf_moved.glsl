// For an ISF fragment shader whose vertex shader may move the corners.
in vec2 isf_FragNormCoord;
