#!/usr/bin/env bash
# aarch64.sh [SUITE...]: cross-builds against build-aarch64/sysroot, and runs these suites, or the
# core ones, under qemu. Mesa is emulated too, which is slow.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD/build-aarch64/sysroot
cat >build-aarch64/cross.ini <<END
[binaries]
c = ['aarch64-linux-gnu-gcc', '--sysroot=$root']
cpp = ['aarch64-linux-gnu-g++', '--sysroot=$root']
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
pkgconfig = 'pkg-config'
exe_wrapper = ['qemu-aarch64', '-L', '$root']
[properties]
sys_root = '$root'
pkg_config_libdir = ['$root/usr/lib/aarch64-linux-gnu/pkgconfig', '$root/usr/share/pkgconfig']
[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
[[ -f build-aarch64/build.ninja ]] ||
    meson setup build-aarch64 --cross-file build-aarch64/cross.ini -Dtests=true -Dwerror=true -Doptimization=1 -Ddebug=false
ninja -C build-aarch64 tests/suites

# qemu otherwise scatters memory beyond the 4 GB over which llvmpipe's compiled code can reach its data.
export QEMU_RESERVED_VA=4G
# The suites that start the project's own programs are left out, as only qemu could run those.
core='^(base|scene|look|image)/|^system/(files|thread)$|^renderer/(readback|scene|targets|textures)$|^post/(chain|tiles|effects/bloom)$|^import/(cube|glsl)$'
mapfile -t suites < <(meson test -C build-aarch64 --no-rebuild --list | sed 's|.* / ||' | grep -E "$core")
(($#)) || set -- "${suites[@]}"
meson test -C build-aarch64 --no-rebuild --print-errorlogs --timeout-multiplier 5 "$@"
