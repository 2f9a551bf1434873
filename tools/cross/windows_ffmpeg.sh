#!/usr/bin/env bash
# windows_ffmpeg.sh PREFIX: builds ffmpeg.exe and ffprobe.exe into PREFIX/bin from Debian's sources,
# for the video suites to run under wine. PREFIX must hold the libraries of windows_libraries.sh.
set -euo pipefail
source "$(dirname "$0")/prefix.sh"
"$debian_source" "$prefix/source" ffmpeg libvpx opus x264
host=x86_64-w64-mingw32
export CC=$prefix/bin/mingw-ucrt-gcc PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig CFLAGS='-w -O1 -D_FORTIFY_SOURCE=0'

# build NAME OPTION...
build() {
    echo "Building $1 for Windows"
    cd "$prefix/source/$1"
    ./configure --prefix="$prefix" "${@:2}" >configure.log || { tail configure.log && exit 1; }
    make -s -j "$(getconf _NPROCESSORS_ONLN)" install >/dev/null
}

build x264 --host=$host --cross-prefix=$host- --enable-static --disable-{cli,opencl}
build opus --host=$host --disable-{shared,doc,extra-programs,stack-protector,hardening}
CROSS=$host- build libvpx --target=x86_64-win64-gcc --enable-vp9-highbitdepth \
    --disable-{examples,tools,docs,unit-tests}
# With its assembly, this compiler's build of swscale gives wrong pixels.
build ffmpeg --target-os=mingw32 --arch=x86_64 --cross-prefix=$host- --cc="$CC" --pkg-config=pkg-config \
    --optflags=-O1 --extra-cflags="-I$prefix/include" --extra-ldflags="-L$prefix/lib" \
    --extra-libs="$prefix/bin/zlib.dll" --disable-{autodetect,debug,doc,network,hwaccels,asm} \
    --enable-{gpl,libopus,libvpx,libwebp,libx264,w32threads,zlib}
