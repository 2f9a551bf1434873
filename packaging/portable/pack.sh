#!/usr/bin/env bash
# pack.sh BUILD OUT: gathers the command, the suites, the benchmark and their libraries from a
# release build, and leaves OUT/afterglow-VERSION.tar.xz.
set -euo pipefail
here=$(dirname "$0") build=$1 out=$2
name=afterglow-$("$build/cli/afterglow" --version | awk '{ print $NF }')
stage=$out/$name
rm -rf "$stage"
mkdir -p "$stage"/{bin,lib,libexec,licenses,share/egl}

c_library='^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv)\.so.*)$'
# A driver may need its own, newer copies of these, so ours serve only where the machine has none.
shared_with_drivers='^lib(stdc\+\+|gcc_s|z|zstd|lzma|expat|ffi|bsd|md|drm|gbm|vulkan|EGL|GLdispatch|OpenGL|GLESv2|X.*|xcb.*|wayland.*)\.so'

credit() {
    local package
    # dpkg knows a file by one of its two names under a merged /usr.
    package=$(realpath "$1" | sed 's|^/usr||' | xargs -I{} dpkg-query -S '*{}' | cut -d: -f1 | tail -n 1)
    cp "/usr/share/doc/$package/copyright" "$stage/licenses/$package"
}

programs=("$build/cli/afterglow" "$build/tests/suites" "$build/bench/bench")
for program in "${programs[@]}"; do
    strip -o "$stage/libexec/${program##*/}" "$program"
    ln -s ../libexec/launch "$stage/bin/${program##*/}"
done

# Movit loads the last two while it runs.
libraries=$(pkg-config --variable=libdir egl)
ldd "${programs[@]}" | awk '$3 ~ /^\// { print $3 }' |
    sort -u - <(printf '%s\n' "$libraries"/lib{OpenGL.so.0,GLESv2.so.2}) | while read -r path; do
    library=${path##*/}
    [[ ! $library =~ $c_library ]] || continue
    folder=$stage/lib
    [[ ! $library =~ $shared_with_drivers ]] || folder=$stage/lib/fallback/$library
    install -D "$path" "$folder/$library"
    credit "$path"
done

photo=/usr/share/backgrounds/mate/nature/Garden.jpg
cp "$photo" "$stage/share/photo.jpg"
credit "$photo"
cp -r "$(pkg-config --variable=shaderdir movit)" "$stage/share/movit"
cp "$here/../../LICENSE" "$stage/licenses/afterglow"
cp "$here/check" "$stage"
cp "$here/launch" "$stage/libexec"
cp "$here/nvidia.json" "$stage/share/egl"
# The suites that the driver profiles run, less the two that need ffmpeg.
meson test -C "$build" --no-rebuild --list | sed -n 's|.* gpu-path/||p' |
    grep -Ev '^capture/(recorder|sequence)$' >"$stage/share/suites"

tar -C "$out" --owner=0 --group=0 --sort=name -cJf "$out/$name.tar.xz" "$name"
rm -r "$stage"
bytes=$(stat -c %s "$out/$name.tar.xz")
echo "$out/$name.tar.xz: $((bytes / 100000 / 10)).$((bytes / 100000 % 10)) MB"
((bytes < 40000000)) || { echo "That is past the limit of 40 MB" >&2 && exit 1; }
