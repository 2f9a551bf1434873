#!/usr/bin/env bash
# windows_libraries.sh PREFIX: gathers the libraries for a mingw-w64 build. Those that conda-forge
# has come as DLLs, and the rest are built from Debian's sources, once. There is no OpenEXR or libheif.
set -euo pipefail
source "$(dirname "$0")/prefix.sh"
"$debian_source" "$prefix/source" giflib libexif libisal libsdl2
mkdir -p "$prefix/bin"

conda=$prefix/conda/Library
[[ -d $conda ]] || micromamba create -qy -p "$prefix/conda" --platform win-64 -c conda-forge \
    lcms2 libjpeg-turbo libpng libtiff libwebp-base zlib
cp -r "$conda"/include/* "$prefix/include"
cp "$conda"/bin/{Lerc,deflate,jpeg8,lcms2,liblzma,libpng16,libsharpyuv,libwebp{,demux,mux},tiff,zlib,zstd}.dll "$prefix/bin"
cp /usr/x86_64-w64-mingw32/lib/libwinpthread-1.dll "$prefix/bin"
for pair in lcms2:lcms2 libjpeg:jpeg8 libpng:libpng16 libtiff-4:tiff zlib:zlib \
    libwebp:libwebp libwebpdemux:libwebpdemux libwebpmux:libwebpmux; do
    describe "${pair%:*}" '' "$prefix/bin/${pair#*:}.dll"
done

# The DLLs are handed FILE pointers, so all must share their C library, the UCRT.
x86_64-w64-mingw32-gcc-posix -dumpspecs |
    sed 's/-lmsvcrt/-lucrt/g; /^\*cpp:/{n;s/^/-D_UCRT /}' >"$prefix/ucrt.specs"
printf '#!/bin/sh\nexec x86_64-w64-mingw32-gcc-posix -specs=%q "$@"\n' "$prefix/ucrt.specs" >"$prefix/bin/mingw-ucrt-gcc"
chmod +x "$prefix/bin/mingw-ucrt-gcc"

# build NAME CFLAGS SOURCE...
build() {
    [[ ! -f $prefix/lib/lib$1.a ]] || return 0
    echo "Building $1 for Windows"
    # shellcheck disable=SC2086
    printf '%s\n' "${@:3}" | xargs -P 4 -I {} "$prefix/bin/mingw-ucrt-gcc" -w $2 -c {} -o {}.o
    printf '%s.o\n' "${@:3}" | xargs x86_64-w64-mingw32-ar qcs "$prefix/lib/lib$1.a"
}

configure_json_c 8 HAVE_SETLOCALE
build json-c '-O1 -D_GNU_SOURCE' ./*.c
describe json-c "-I$prefix/include/json-c" "-L$prefix/lib -ljson-c"

cd "$prefix/source/giflib"
cp gif_lib.h "$prefix/include"
build gif -O1 {dgif_lib,gif_err,gifalloc,openbsd-reallocarray}.c

cd "$prefix/source/libexif"
cp -r /usr/include/libexif "$prefix/include"
cp /usr/include/libexif/_stdint.h libexif
echo '#define GETTEXT_PACKAGE "libexif"' >config.h
build exif '-O1 -I.' libexif/*.c libexif/{apple,canon,fuji,olympus,pentax}/*.c
describe libexif '' "-L$prefix/lib -lexif"

cd "$prefix/source/libisal"
cp -r /usr/include/isa-l{,.h} "$prefix/include"
make -s -j 4 -f Makefile.unx arch=mingw AS=nasm CC="$prefix/bin/mingw-ucrt-gcc" units='crc igzip' lib &>make.log
cp bin/isa-l.a "$prefix/lib/libisal.a"
describe libisal '' "-L$prefix/lib -lisal"

# Only its windows, events, sound and GL.
cd "$prefix/source/libsdl2"
{
    echo '#include "SDL_config_windows.h"'
    printf '#define SDL_%s_DISABLED 1\n' HAPTIC HIDAPI JOYSTICK POWER RENDER SENSOR
    printf '#undef SDL_%s\n' AUDIO_DRIVER_{DISK,DSOUND,WASAPI} VIDEO_{DRIVER_DUMMY,OPENGL_EGL,OPENGL_ES2,VULKAN} \
        VIDEO_RENDER_{D3D,D3D11,D3D12,OGL,OGL_ES2} JOYSTICK_{DINPUT,HIDAPI,RAWINPUT,VIRTUAL,WGI,XINPUT}
} >include/SDL_config.h
sed -i 's/define SDL_DYNAMIC_API 1/define SDL_DYNAMIC_API 0/' src/dynapi/SDL_dynapi.h
mkdir -p "$prefix/include/SDL2"
cp include/*.h "$prefix/include/SDL2"
build SDL2 '-Iinclude -DDECLSPEC= -DHAVE_LIBC -DSDL_DISABLE_IMMINTRIN_H' src/*.c src/thread/generic/SDL_syscond.c \
    src/audio/{dummy,winmm}/*.c \
    src/{atomic,audio,cpuinfo,events,file,libm,locale,render,stdlib,thread,timer,video,video/yuv2rgb}/*.c \
    src/{loadso,locale,thread,timer,video}/windows/*.c src/core/windows/SDL_windows.c
describe sdl2 "-I$prefix/include/SDL2 -DDECLSPEC=" \
    "-L$prefix/lib -lSDL2 -lgdi32 -limm32 -lole32 -loleaut32 -lshell32 -luuid -lversion -lwinmm"
touch "$prefix/complete"
