#!/usr/bin/env bash
# bare_root.sh ARCHIVE [--quick]: runs the portable archive's check in a root that holds only a
# shell, its tools and Mesa, copied from the installed Debian packages.
set -euo pipefail
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
mkdir -p "$root"/{dev,etc,tmp,usr/{bin,sbin,lib,lib64},work}
ln -s usr/{bin,sbin,lib,lib64} "$root"

apt-cache depends --recurse --installed --important dash coreutils grep sed libc-bin libegl-mesa0 \
    libgl1-mesa-dri | grep '^[a-z]' | xargs dpkg-query -W -f '${db:Status-Status} ${binary:Package}\n' 2>/dev/null |
    sed -n 's/^installed //p' >"$root/work/packages" || true
xargs dpkg-query -L <"$root/work/packages" | sed -E 's,^/(bin|sbin|lib|lib64)/,/usr&,' |
    grep -E '^/(etc/ld\.so|usr/(bin|sbin|lib|lib64|share/(glvnd|drirc\.d))/)' | sort -u |
    tar -c --no-recursion --ignore-failed-read --warning=none -C / -P -T - --transform 's,^/,,S' |
    tar -x -C "$root"
tar -xf "$1" -C "$root/work"
touch "$root/dev/null"

# shellcheck disable=SC2016
unshare --map-root-user --root "$root" --wd /work /usr/bin/env -i PATH=/usr/bin:/usr/sbin \
    sh -c 'ldconfig && exec ./afterglow-*/check "$@"' check "${@:2}"
