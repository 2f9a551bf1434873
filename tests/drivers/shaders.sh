#!/usr/bin/env bash
# shaders.sh CAPTURED SHADERS LANGUAGE...: Mesa accepts more than the standards do, so every program
# that it saw in the other tests, fused as it really was, goes through Khronos's compiler. Each
# shipped shader must have been among them in each language, which is gl or gles.
set -euo pipefail
shopt -s nullglob
cd "$1"
trap 'find . -type f -delete' EXIT

# One file for each different shader, named by its language.
find . -name '*.shader_test' -exec cat {} + | awk '
    function save(file) {
        if (stage && !seen[text]++) {
            file = (text ~ /^#version 300 es/ ? "gles-" : "gl-") ++count "." stage
            printf "%s", text >file
            close(file)
        }
        stage = text = ""
    }
    /^\[require\]$/ { save(); next }
    /^\[(vertex|fragment) shader\]$/ { save(); stage = substr($0, 2, 4); next }
    { text = text $0 "\n" }
    END { save() }'

sources=(gl*.vert gl*.frag)
((${#sources[@]})) || { echo "Nothing was captured: run this with the other tests" && exit 1; }
status=0
printf '%s\n' "${sources[@]}" | xargs -n 100 -P "$(getconf _NPROCESSORS_ONLN)" glslangValidator --quiet >log || {
    status=1
    grep -B1 ERROR log
    # The first that failed, since the files are about to go.
    cat -n "$(grep -B1 -m1 ERROR log | head -n 1)"
}

# A shader is known by the statements that no other has. Chains put a prefix on its names. The
# importer rewrites its own past recognition, so those are compiled above but not looked for.
squeeze() { sed -E 's/\bag[0-9]+_//g; s/^ +//'; }
statements() { squeeze <"$1" | grep -E '^.{15,}[;}]$' | sort -u; }
mapfile -t shipped < <(find "$2" -type f -not -name meson.build -not -path "$2/demos/*" \
    -not -path "$2/cli/*" -not -path "$2/import/*" -not -path "$2/web/*")
for shader in "${shipped[@]}"; do statements "$shader" || true; done | sort | uniq -u >unique
for language in "${@:3}"; do
    cat /dev/null "$language"-* | awk '!seen[$0]++' | squeeze >lines
    for shader in "${shipped[@]}"; do
        [[ $language != gles ]] || ! grep -q 'Desktop GL only' "$shader" || continue
        comm -12 unique <(statements "$shader") >marks
        [[ ! -s marks ]] || grep -qFf marks lines ||
            { echo "No test compiled $shader for $language" && status=1; }
    done
done
echo "${#sources[@]} shaders"
exit "$status"
