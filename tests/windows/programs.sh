#!/usr/bin/env bash
# programs.sh PART SOURCE_FOLDER BUILD_FOLDER: runs the Windows programs under wine, and compares
# what they make with what those in build-dev/ do.
set -euo pipefail
source=$2 windows=$3 linux=$2/build-dev
export WINEPATH="$WINEPATH;$windows/engine;$windows/engine/window"
cd "$(mktemp -d -p "$windows/tests/windows" scratch-XXXXXX)"

assert_same_pixels() {
    compare -metric AE "$1" "$2" null: 2>differences ||
        { echo "$1 and $2 differ: $(<differences)" >&2 && return 1; }
}

exports() {
    diff <("${CC:-cc}" -E -P "$source/engine/include/afterglow/afterglow.h" | grep -oP '\bag_\w+(?=\()' | sort -u) \
        <(x86_64-w64-mingw32-objdump -p "$windows"/engine/{,window/}libafterglow*.dll |
            sed -nE '/Name Pointer\] Table/,/^$/s/^\s+\[ *[0-9]+\] //p' | sort)
}

dlls() {
    local options=(--headless --size 321x203 --frames 3 --screenshot)
    wine "$windows/tests/windows/first-with-dlls.exe" "${options[@]}" windows.png
    "$linux/demos/first" "${options[@]}" linux.png
    assert_same_pixels windows.png linux.png
}

# A window's first frame is at time 0.
window() {
    local options=(--size 321x203 --frames 1 --screenshot)
    wine "$windows/demos/first.exe" "${options[@]}" 'é.png'
    "$linux/demos/first" "${options[@]}" linux.png
    assert_same_pixels 'é.png' linux.png
    wine "$windows/cli/afterglow.exe" view 'é.png' -e bloom --frames 2
}

cli() {
    local stages=(-e bloom -e vignette -e grain)
    mkdir 'Größe 写真'
    convert -size 97x61 -seed 1 plasma: -depth 8 'Größe 写真/a b.png'
    "$linux/cli/afterglow" render 'Größe 写真/a b.png' "${stages[@]}" -o linux.png
    wine "$windows/cli/afterglow.exe" render 'Größe 写真\' "${stages[@]}" -o 'fertig é\{name}.png'
    assert_same_pixels 'fertig é/a b.png' linux.png
    wine "$windows/cli/afterglow.exe" render 'Größe 写真\a b.png' "${stages[@]}" -o -.png | cat >piped.png
    assert_same_pixels piped.png linux.png

    convert linux.png linux.heic
    ! wine "$windows/cli/afterglow.exe" render linux.heic -o no.png 2>refusals || return 1
    ! wine "$windows/cli/afterglow.exe" render linux.png -o no.exr 2>>refusals || return 1
    grep 'a HEIF file, which this build' refusals && grep 'no .exr encoder' refusals
}

gallery() {
    local picture status=0
    mkdir -p {linux,windows}/images/effects
    "$linux/tools/gallery" linux
    wine "$windows/tools/gallery.exe" windows
    for picture in linux/images/effects/*.jpg; do
        assert_same_pixels "$picture" "windows/${picture#linux/}" || status=1
    done
    cmp {linux,windows}/effects.md && return "$status"
}

"$1"
