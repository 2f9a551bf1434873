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

    # Keys are lost until the window has the focus, so each is sent until it has had its effect.
    mkdir viewer && cd viewer
    timeout 60 wine "$windows/cli/afterglow.exe" view '..\é.png' --size 321x203 &
    local viewer=$!
    press() { xdotool search --onlyvisible --class afterglow windowfocus key "$1" || true; sleep 0.5; }
    until compgen -G '*.png' >/dev/null; do kill -0 "$viewer" && press F12 || return 1; done
    while kill -0 "$viewer" 2>/dev/null; do press Escape; done
    wait "$viewer"
    assert_same_pixels "$(compgen -G '*.png' | head -1)" ../linux.png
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

video() {
    local stages=(-e vignette -e grain)
    ffmpeg -v error -f lavfi -i testsrc2=s=98x62:r=30:d=1 -f lavfi -i sine=d=1 'é & a.mov'
    "$linux/cli/afterglow" render 'é & a.mov' "${stages[@]}" --frames 20:21 -o linux.png
    wine "$windows/cli/afterglow.exe" render 'é & a.mov' "${stages[@]}" --frames 20:21 -o windows.png
    assert_same_pixels windows.png linux.png
    wine "$windows/cli/afterglow.exe" render 'é & a.mov' "${stages[@]}" -o '写真 ^b.mp4'
    diff <(printf 'h264,30\naac,45\n') \
        <(ffprobe -v error -count_packets -show_entries stream=codec_name,nb_read_packets -of csv=p=0 '写真 ^b.mp4')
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
