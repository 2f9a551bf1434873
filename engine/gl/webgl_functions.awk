# Reads the sources that call GL, and then glad's header. It writes a function table with only the
# calls of OpenGL ES 3.0 that they make, since each one adds JavaScript to a page.
FILENAME !~ /glad\.h$/ {
    for (rest = $0; match(rest, /(api|original)(\.|->)[A-Z][A-Za-z0-9_]*/); rest = substr(rest, RSTART + RLENGTH)) {
        name = substr(rest, RSTART, RLENGTH)
        sub(/.*[.>]/, "", name)
        used[name]
    }
    next
}

/^static void glad_gl_load_/ { is_es = /GL_ES_VERSION_/ }

is_es && /^    context->/ {
    name = substr($1, length("context->") + 1)
    type = substr($3, 2, length($3) - 2)
    if (name in used && name !~ /^(MapBufferRange|UnmapBuffer|ClientWaitSync)$/) {
        printf "extern __typeof__(*(%s)0) gl%s;\n", type, name
        table = table "    ." name " = gl" name ",\n"
    }
}

END { printf "static const GladGLContext original = {\n%s};\n", table }
