#!/usr/bin/env bats
load helpers

LAYERS=(base sandbox board solve text input read fit replay check render report config course cli)

@test "layers: each folder includes only those before it" {
    equal "$(printf '%s\n' "${LAYERS[@]}" | sort | xargs)" "$(cd "$ROOT/lib" && echo *)"
    # shellcheck disable=SC2016 # Markdown's quotes
    equal "$(sed -n '/^## Layers/,/^## [^L]/s/^| `\([a-z]*\)` |.*/\1/p' "$ROOT/docs/architecture.md" | xargs)" "${LAYERS[*]}"
    allowed=' '
    for layer in "${LAYERS[@]}"; do
        allowed+="$layer "
        grep -ohP '#include "huger/\K\w+' -r "$ROOT/lib/$layer" "$ROOT/include/huger/$layer" | sort -u | while read -r used; do
            [[ $allowed == *" $used "* ]] || fail "$layer includes $used"
        done
    done
    expect 1 grep -r 'include "\.\.' "$ROOT/lib" "$ROOT/tools"
}

# The learner of states asks whether one is a move away from the last. Nothing else in the reader knows the rules.
@test "layers: the reader plays no move, and knows no goal" {
    cd "$ROOT"
    rules=$(grep -rlE '\bboard_(move|play|leads_to|bears|push|pop)\(' lib/{input,read} include/huger/{input,read})
    equal "$rules" lib/read/states/state_meaning.c
    find "$BUILD"/obj/lib/{input,read} -name '*.o' -exec nm --undefined-only {} + >"$WORK/used"
    grep -q ' board_leads_to$' "$WORK/used"
    cd "$WORK"
    expect 1 grep -E ' (goal|solver|plan|cursor)_' used
}

@test "layers: no files call each other in a circle" {
    (cd "$ROOT" && find lib -name '*.c' -printf "$BUILD/obj/%p\n") | sed 's/c$/o/' | xargs nm -A |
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
        [[ $layer != cli ]] || continue
        find "$BUILD/obj/lib/$layer" -name '*.o' -exec nm --undefined-only {} + | awk 'NF > 1 { print $NF }' >used
        [[ -s used ]]
        # A process that was forked must end somehow.
        [[ $layer != sandbox && $layer != course ]] || sed -i '/^_exit$/d' used
        expect 1 grep -xE '_?exit|stderr|stdout|perror|(__)?f?printf(_chk)?|puts' used
    done
}

@test "layers: each header opens with its job" {
    find "$ROOT"/{lib,include} -name '*.h' -exec head -qn 1 {} + >openings
    (($(wc -l <openings) > 100))
    expect 1 grep -v '^/\* [A-Za-z-]' openings
}
