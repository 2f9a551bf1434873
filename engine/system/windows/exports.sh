#!/bin/sh
# exports.sh LIBRARY HEADER_FOLDER: prints a DLL's .def file, with the functions of its headers.
set -e
echo EXPORTS
for header in "$2"/*.h; do
    case $1:${header##*/} in
    afterglow:window.h) ;;
    afterglow:* | afterglow-sdl:window.h) sed -nE 's/^([A-Za-z][^=;]*[ *])?(ag_[a-z0-9_]+)\(.*/\2/p' "$header" ;;
    esac
done
