#!/usr/bin/env bats
load helpers

LAYERS=(base sandbox board solve text input parse learn read replay check draw report config cli course)

@test "layers: each folder includes only those before it" {
    equal "$(printf '%s\n' "${LAYERS[@]}" | sort | xargs)" "$(cd "$ROOT/lib" && echo *)"
    allowed=' '
    for layer in "${LAYERS[@]}"; do
        allowed+="$layer "
        grep -ohP '#include "huger/\K\w+' -r "$ROOT/lib/$layer" "$ROOT/include/huger/$layer" | sort -u | while read -r used; do
            [[ $allowed == *" $used "* ]] || fail "$layer includes $used"
        done
    done
    expect 1 grep -r 'include "\.\.' "$ROOT/lib" "$ROOT/tools"
}

@test "layers: the reader never makes a move" {
    expect 1 grep -rE 'board_(move|play)|solver_' "$ROOT"/lib/{input,parse,learn,read}
}

@test "layers: no files of the reader or the replay call each other in a circle" {
    (cd "$ROOT" && printf "$BUILD/obj/%s\n" lib/{input,parse,learn,read,replay}/*.c) | sed 's/c$/o/' | xargs nm -A |
        awk -F '[: ]+' '$(NF - 1) == "T" { home[$NF] = $1 } $(NF - 1) == "U" { calls[$1, $NF] }
            END { for (call in calls) { split(call, part, SUBSEP); if (part[2] in home) print part[1], home[part[2]] } }' >calls
    (($(wc -l <calls) > 50))
    expect 0 tsort calls
}

@test "layers: a type name has one meaning" {
    equal "$(grep -rohP '^(\}|typedef enum \{.*\}) \K\w+(?=;)' "$ROOT"/{lib,include,tools} | sort | uniq -d)" ''
}

@test "layers: below the command line, only running out of memory prints or exits" {
    for layer in "${LAYERS[@]:1}"; do
        [[ $layer != cli && $layer != course ]] || continue
        nm --undefined-only "$BUILD/obj/lib/$layer"/*.o | awk 'NF > 1 { print $NF }' >used
        expect 1 grep -xE '_?exit|stderr|stdout|perror|(__)?f?printf(_chk)?|puts' used
    done
}
