#!/usr/bin/env bash
# aarch64_sysroot.sh FOLDER PACKAGE...: unpacks Debian's arm64 packages, and all that they need, in
# FOLDER, once. apt keeps its lists there, so the system is left as it is.
set -euo pipefail
[[ ! -f $1/complete ]] || exit 0
mkdir -p "$1"/apt/{lists,archives}/partial
root=$(realpath "$1")
touch "$root/apt/status"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::State=$root/apt" -o "Dir::State::status=$root/apt/status" -o "Dir::Cache=$root/apt")
"${apt[@]}" update
"${apt[@]}" install -y --download-only --no-install-recommends "${@:2}"
for package in "$root"/apt/archives/*.deb; do
    dpkg-deb -x "$package" "$root"
done
find "$root" -lname '/*' | while read -r link; do
    ln -sfn "$root$(readlink "$link")" "$link"
done
rm -r "$root/apt"
touch "$root/complete"
