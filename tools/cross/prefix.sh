# Sourced by the scripts that gather libraries for a cross build, with their folder as $1. It starts
# that folder with the libraries that are only headers, from the system's packages.
mkdir -p "$1"/{include,lib/pkgconfig}
prefix=$(realpath "$1")
cp -r /usr/include/{cglm,json-c,stb,uthash.h,xxhash.h} "$prefix/include"
debian_source=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../debian_source.sh")

# describe NAME CFLAGS [LIBS]: tells pkg-config of a library that has the system's version.
describe() {
    printf 'includedir=%s\nName: %s\nDescription: %s\nVersion: %s\nCflags: -I${includedir} %s\nLibs: %s\n' \
        "$prefix/include" "$1" "$1" "$(pkg-config --modversion "$1")" "$2" "${3:-}" >"$prefix/lib/pkgconfig/$1.pc"
}
describe cglm ''
describe stb "-I$prefix/include/stb"
describe libxxhash -DXXH_INLINE_ALL

# configure_json_c POINTER_SIZE [MACRO...]: readies json-c's source, and enters its folder.
configure_json_c() {
    "$debian_source" "$prefix/source" json-c
    cd "$prefix/source/json-c"
    printf '#define %s 1\n' STDC_HEADERS HAVE_{STDARG,STDINT,STDLIB,STRING,STRINGS,LIMITS,LOCALE,UNISTD,FCNTL}_H \
        HAVE_{SNPRINTF,VSNPRINTF,VASPRINTF,STRDUP,STRNCASECMP,STRCASECMP,STRTOLL,STRTOULL} \
        HAVE_DECL_{INFINITY,ISINF,ISNAN,NAN} "${@:2}" >config.h
    printf '#define SIZEOF_%s %s\n' INT 4 LONG 4 LONG_LONG 8 SIZE_T "$1" SSIZE_T "$1" INT64_T 8 >>config.h
    cp /usr/include/json-c/{json,json_config}.h .
}
