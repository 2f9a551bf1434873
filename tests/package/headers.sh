#!/usr/bin/env bash
# headers.sh INCLUDE_FOLDER: each public header compiles alone, as C11 and as C++11.
set -euo pipefail
strict=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I "$1")
# Another compiler, such as MSVC, sees none of gcc's extensions.
! "${CC:-cc}" -E -U__GNUC__ "$1/afterglow/afterglow.h" |
    awk '/^# [0-9]/ { ours = /\/afterglow\/[a-z_]+\.h"/; next } ours' | grep -E '\b__|#pragma' || exit 1
for header in "$1"/afterglow/*.h; do
    name=${header##*/}
    program="#include <afterglow/$name>
int main(void) { return 0; }"
    "${CC:-cc}" "${strict[@]}" -std=c11 -x c - <<<"$program"
    "${CXX:-c++}" "${strict[@]}" -std=c++11 -x c++ - <<<"$program"
    if [[ $name != afterglow.h && $name != api.h ]] && ! grep -qF "\"$name\"" "$1/afterglow/afterglow.h"; then
        echo "afterglow.h does not include $name" >&2
        exit 1
    fi
done
