#!/usr/bin/env bats
load helpers

LAYERS=(base board solve text read replay check draw report config cli)

symbols() {
    nm "$1" "$BUILD/obj/lib/$2"/*.o | awk 'NF > 1 { print $NF }' | sort -u
}

# A header belongs to the folder that has its source, or the sources named after it.
layer_of() {
    local source
    source=$(compgen -G "$ROOT/lib/*/$1.c") || fail "no source for $1.h" || return
    basename "$(dirname "$source")"
}

@test "layers: each folder includes only those before it" {
    equal "$(printf '%s\n' "${LAYERS[@]}" | sort | xargs)" "$(cd "$ROOT/lib" && echo *)"
    allowed=' '
    for layer in "${LAYERS[@]}"; do
        allowed+="$layer "
        cat "$BUILD/obj/lib/$layer"/*.d | grep -oP 'include/huger/\K\w+' | sort -u | while read -r header; do
            [[ $allowed == *" $(layer_of "$header") "* ]] || fail "lib/$layer includes $header.h"
        done
    done
    expect 1 grep -r 'include "\.\.' "$ROOT/lib" "$ROOT/tools"
}

@test "layers: the reader never makes a move" {
    expect 1 grep -rE 'board_(move|play)|solver_' "$ROOT/lib/read"
}

@test "layers: below the command line, only running out of memory prints or exits" {
    for layer in "${LAYERS[@]:1:9}"; do
        symbols --undefined-only "$layer" >used
        expect 1 grep -xE '_?exit|stderr|stdout|perror|(__)?f?printf(_chk)?|puts' used
    done
}
