#!/usr/bin/env bash
# libraries.sh PREFIX: gives Emscripten the few libraries that the engine needs in a page. Most are
# only headers, which come from the system's packages. json-c is built from Debian's source.
set -euo pipefail
source "$(dirname "$0")/../tools/cross/prefix.sh"

configure_json_c 4 HAVE_USELOCALE
emcc -Oz -flto -D_GNU_SOURCE -c ./*.c
emar rcs "$prefix/lib/libjson-c.a" ./*.o
describe json-c "-I$prefix/include/json-c" "-L$prefix/lib -ljson-c"
