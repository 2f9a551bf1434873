#!/usr/bin/env bash
# Compiles and links the libraries, the demos and the command for macOS, in build-macos/. zig has
# the system's C library. Of the other libraries there are only the headers, so nothing can be run.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/cross/prefix.sh build-macos/libraries
# Debian's meson does not know zig's linker.
tools=$prefix/tools
[[ -x $tools/bin/meson ]] || micromamba create -qy -p "$tools" -c conda-forge zig=0.15 'meson>=1.6'

"$debian_source" "$prefix/source" libsdl2
describe sdl2 "-I$prefix/source/libsdl2/include"
cp -rL /usr/include/{isa-l{,.h},j{error,morecfg,peglib}.h,lcms2.h,libexif,png{,conf,libconf}.h,webp,z{conf,lib}.h} \
    /usr/include/"$(cc -print-multiarch)"/{{jconfig,tiff{,conf,io,vers}}.h,libheif} "$prefix/include"
describe json-c "-I$prefix/include/json-c"
for name in lcms2 libexif libheif libisal libjpeg libpng libtiff-4 libwebp{,demux,mux} zlib; do
    describe "$name" ''
done

cat >"$prefix/cross.ini" <<END
[binaries]
c = ['$tools/bin/zig', 'cc', '-target', 'aarch64-macos']
cpp = ['$tools/bin/zig', 'c++', '-target', 'aarch64-macos']
ar = ['$tools/bin/zig', 'ar']
ranlib = ['$tools/bin/zig', 'ranlib']
strip = 'llvm-strip'
pkg-config = 'pkg-config'
[properties]
pkg_config_libdir = '$prefix/lib/pkgconfig'
[built-in options]
# Meson's werror option would pass the linker a flag that it lacks.
c_args = ['-Werror', '-isystem', '$prefix/include']
c_link_args = ['-Wl,-undefined,dynamic_lookup']
[host_machine]
system = 'darwin'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
export ZIG_GLOBAL_CACHE_DIR=$prefix/cache ZIG_LOCAL_CACHE_DIR=$prefix/cache
[[ -f build-macos/build.ninja ]] ||
    "$tools/bin/meson" setup build-macos --cross-file "$prefix/cross.ini" -Dbuildtype=plain -Db_lundef=false
ninja -C build-macos

# The linker was told to leave missing names for later, so the engine's own are checked here.
for program in cli/afterglow{,-view}; do
    names=$(llvm-nm "build-macos/$program")
    ! grep ' U _ag_' <<<"$names" || exit 1
done
echo "It compiles for macOS. It has not been run."
