#!/usr/bin/env bash
# layers.sh SOURCE_FOLDER CORE.a SDL.a: each folder of engine/ uses only those after it in the table
# of docs/architecture.md, by its includes and by the symbols that it calls. The files of
# renderer/, gl/ and scene/ form no circles either.
set -euo pipefail
libraries=$(nm -A "$2" "$3")
cd "$1"
order=$(sed -n '/^| `engine\/` |/,/^$/p' docs/architecture.md | cut -d'|' -f2 | grep -oP '(?<=`)[a-z]+(?=`)')
faults=$(
    comm -3 <(sort <<<"$order") <(ls -d engine/*/ | cut -d/ -f2 | grep -vx include) |
        sed 's/$/ is a folder or in the table, but not both/'

    # Lines of: file, its folder, the folder that it uses, and what for.
    {
        grep -rHoP '#include "\K\w+/[\w/.]+' engine --include='*.[ch]' |
            sed -E 's|^(engine/(\w+)/.*):((\w+)/.*)|\1 \2 \4 \3|'
        # Meson names an object after its source's path, from engine/ or from engine/window/.
        sed -nE 's/^.*-sdl\.a:(\S+):\S*\s+(U) (\w+)$/\1 window \2 \3/p
                 s/^.*\.a:(([a-z]+)_\S+):\S*\s+([A-Z]) (ag_\w+)$/\1 \2 \3 \4/p' <<<"$libraries" |
            awk '$3 == "U" { used[$1 " " $2 " " $4] } $3 != "U" { definer[$4] = $2 }
                 END { for (use in used) { split(use, part); if (part[3] in definer) print part[1], part[2], definer[part[3]], part[3] } }'
    } | awk -v order="$(echo $order)" '
        BEGIN { for (i = split(order, names); i > 0; i--) rank[names[i]] = i }
        ($2 in rank) && ($3 in rank) && rank[$3] < rank[$2] { print $1 " uses " $4 ", from above it" }
        END { if (NR < 100) print "the sources and libraries could not be read" }'

    # Lines of: a file, and another that it calls or includes. tsort names those in any circle.
    {
        sed -nE 's/^.*\.a:((renderer|gl|scene)_\S+)\.o:\S*\s+([A-Z]) (ag_\w+)$/\1 \3 \4/p' <<<"$libraries" |
            awk '$2 == "U" { used[$1 " " $3] } $2 != "U" { definer[$3] = $1 }
                 END { for (use in used) { split(use, part); if (part[2] in definer) print part[1], definer[part[2]] }
                       if (NR < 100) print "unread" }'
        grep -HoP '#include "\K\w+/\S+(?=")' engine/{renderer,gl,scene}/*.h | sed 's|^engine/||; s|:| |'
    } | tsort 2>&1 >/dev/null || true

    # PATTERN MESSAGE FOLDER...
    forbid() { grep -rlP "$1" "${@:3}" --include='*.[ch]' | sed "s|\$| $2|" || true; }
    except() { ls -d engine/*/ | grep -vE "/($1)/"; }
    forbid '\b(_WIN32|__APPLE__|__linux__|__GLIBC__)\b|#include <(windows\.h|EGL/|mach)' 'knows its system' engine cli demos |
        grep -vE '^((engine|cli)/system/|engine/gl/[ewc]gl.c |engine/include/afterglow/api.h )' || true
    forbid '#include <SDL' 'knows SDL' $(except window)
    forbid '#include [<"](glad|EGL|GL)/|\bapi(\.|->)[A-Z]' 'calls GL' $(except 'gl|renderer')
    forbid '#include [<"](system/|pthread|threads|unistd)|\bfopen\(' 'uses files or threads' \
        engine/{scene,gl,renderer,post,look} | grep -v -E '^engine/gl/(headless|wgl|cgl).c ' || true
    forbid "#include \"($(echo $order | tr ' ' '|'))/" 'uses a private header' cli demos tools/gallery*
)
[[ -z $faults ]] || { echo "$faults" >&2 && exit 1; }
