#!/usr/bin/env bash
# debian_source.sh FOLDER PACKAGE...: unpacks the source of each of the system's packages as
# FOLDER/PACKAGE, for cross builds. apt keeps its lists in FOLDER, so the system is left as it is.
set -euo pipefail
mkdir -p "$1/apt/lists/partial"
cd "$1"
apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)")
for package in "${@:2}"; do
    [[ ! -d $package ]] || continue
    if [[ ! -f apt/updated ]]; then
        # shellcheck disable=SC2016
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
            "Origin: $(sed -n 's/^Vendor: //p' /etc/dpkg/origins/default)" | sort -u >apt/sources.list
        "${apt[@]}" update && touch apt/updated
    fi
    unpacking=$(mktemp -d -p .)
    (cd "$unpacking" && "${apt[@]}" source "$package" >/dev/null)
    mv "$unpacking"/*/ "$package"
    rm -r "$unpacking"
done
