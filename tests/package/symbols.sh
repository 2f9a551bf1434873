#!/usr/bin/env bash
# symbols.sh INCLUDE_FOLDER CORE.so SDL.so CORE.a SDL.a: what the libraries offer to a linker.
set -euo pipefail
names() { nm --defined-only --extern-only "$@" | awk 'NF == 3 { print $3 }' | sort -u; }
status=0
expect_none() {
    [[ -z $2 ]] || { printf '%s:\n%s\n' "$1" "$2" >&2 && status=1; }
}

declared=$("${CC:-cc}" -E -P "$1/afterglow/afterglow.h" | grep -oE '\bag_\w+\(' | tr -d '(' | sort -u)
# Names that begin with an underscore are the linker's and the sanitizers'.
exported=$(names --dynamic "$2" "$3" | grep -v '^_')
expect_none "Exported but not declared" "$(comm -13 <(echo "$declared") <(echo "$exported"))"
expect_none "Declared but not exported" "$(comm -23 <(echo "$declared") <(echo "$exported"))"
# DW.ref names are the C++ compiler's, for exceptions, and no program can spell them.
expect_none "Could clash with a host's names" "$(names "$4" "$5" | grep -vE '^(ag_|_|DW\.ref\.)')"
expect_none "The core uses SDL" "$(nm --dynamic "$2" | grep SDL_; readelf -d "$2" | grep -i 'NEEDED.*sdl')"
for library in "$2" "$3"; do
    readelf -d "$library" | grep -E 'SONAME.*\.so\.[0-9]' >/dev/null ||
        expect_none "No versioned soname" "$library"
done
exit "$status"
