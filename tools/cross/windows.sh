#!/usr/bin/env bash
# windows.sh [SUITE...]: cross-builds for Windows into build-windows/, and runs the suites under wine.
set -euo pipefail
cd "$(dirname "$0")/../.."
prefix=$PWD/build-windows/libraries
[[ -f $prefix/complete ]] || tools/cross/windows_libraries.sh "$prefix"
[[ -f $prefix/bin/ffprobe.exe ]] || tools/cross/windows_ffmpeg.sh "$prefix"

cat >"$prefix/cross.ini" <<END
[binaries]
c = '$prefix/bin/mingw-ucrt-gcc'
cpp = 'x86_64-w64-mingw32-g++-posix'
ar = 'x86_64-w64-mingw32-ar'
strip = 'x86_64-w64-mingw32-strip'
windres = 'x86_64-w64-mingw32-windres'
objdump = 'x86_64-w64-mingw32-objdump'
pkgconfig = 'pkg-config'
exe_wrapper = 'wine'
[properties]
pkg_config_libdir = '$prefix/lib/pkgconfig'
[built-in options]
c_args = ['-isystem', '$prefix/include']
c_link_args = ['-L$prefix/lib', '-static-libgcc']
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
END

export WINEPREFIX=$PWD/build-windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export WINEPATH="$prefix/bin" LC_ALL=C.UTF-8
[[ -f build-windows/build.ninja ]] ||
    meson setup build-windows --cross-file "$prefix/cross.ini" -Dtests=true -Dwerror=true -Doptimization=1 -Ddebug=false
ninja -C build-windows
trap 'wineserver -k; rm -rf build-windows/tests/windows/scratch-*' EXIT
# A test that started wine's services or its desktop would wait for them to close its output. So a
# minimised program holds them open.
wine start /min clock
meson test -C build-windows --no-rebuild --print-errorlogs "$@"
