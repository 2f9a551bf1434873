#!/usr/bin/env bash
# libraries.sh PREFIX: gives Emscripten the few libraries that the engine needs in a page. Most are
# only headers, which come from the system's packages. json-c is built from Debian's source.
set -euo pipefail
mkdir -p "$1"/{include,lib/pkgconfig}
prefix=$(realpath "$1")
"$(dirname "$0")/../tools/debian_source.sh" "$prefix/source" json-c
cp -r /usr/include/{cglm,json-c,stb,uthash.h,xxhash.h} "$prefix/include"

cd "$prefix/source/json-c"
printf '#define %s 1\n' STDC_HEADERS HAVE_{STDARG,STDINT,STDLIB,STRING,STRINGS,LIMITS,LOCALE,UNISTD,FCNTL}_H \
    HAVE_{SNPRINTF,VSNPRINTF,VASPRINTF,STRDUP,STRNCASECMP,STRCASECMP,STRTOLL,STRTOULL,USELOCALE} \
    HAVE_DECL_{INFINITY,ISINF,ISNAN,NAN} >config.h
printf '#define SIZEOF_%s %s\n' INT 4 LONG 4 LONG_LONG 8 SIZE_T 4 SSIZE_T 4 INT64_T 8 >>config.h
cp /usr/include/json-c/{json,json_config}.h .
emcc -Oz -flto -D_GNU_SOURCE -c ./*.c
emar rcs "$prefix/lib/libjson-c.a" ./*.o

# NAME CFLAGS [LIBS]
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: -I%s %s\nLibs: %s\n' "$1" "$1" \
        "$(pkg-config --modversion "$1")" "$prefix/include" "$2" "${3:-}" >"$prefix/lib/pkgconfig/$1.pc"
}
describe cglm ''
describe stb "-I$prefix/include/stb"
describe libxxhash -DXXH_INLINE_ALL
describe json-c "-I$prefix/include/json-c" "-L$prefix/lib -ljson-c"
