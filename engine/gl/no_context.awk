# Reads glad's header, and writes a function table in which every function does nothing. One
# function cannot stand for all: calling it as another type is undefined, and traps in WebAssembly.
/^typedef .*\(GLAD_API_PTR \*PFNGL/ {
    split($0, part, /^typedef | ?\(GLAD_API_PTR \*|\)\(|\);$/)
    result[part[3]] = part[2]
    parameters[part[3]] = part[4]
}

/^    PFNGL[A-Z0-9_]* [A-Za-z0-9_]*;$/ {
    member = substr($2, 1, length($2) - 1)
    printf "static %s GLAD_API_PTR no_%s(%s) { %s }\n", result[$1], member, parameters[$1],
        result[$1] == "void" ? "" : "return 0;"
    table = table "    ." member " = no_" member ",\n"
}

END { printf "static const GladGLContext no_context = {\n%s};\n", table }
