#!/usr/bin/env bats
# shellcheck disable=SC2030,SC2031 # each test sets its own COMP_WORDS
load helpers

@test "manual: --help, the man page and the completion have the same options" {
    # shellcheck source=tools/dist/completion.bash
    source "$ROOT/tools/dist/completion.bash"
    for tool in huger-gen huger-render huger-check huger-grade; do
        $tool --help | grep -oP '^  (-., |    )\K--[a-z-]+' | sort >help
        COMP_WORDS=("$tool" --) COMP_CWORD=1
        _huger $tool
        printf '%s\n' "${COMPREPLY[@]}" | sort | diff - help
        # Shared options are described once, on the page that the others point to.
        grep -A1 -h '^\.T[PQ]$' "$ROOT/docs/man/$tool.1" | grep -v '^\.T[PQ]$' | cat - <(grep '^\.Shared ' "$ROOT/docs/man/$tool.1") |
            sed 's/\\-/-/g' | grep -oP -- '--[a-z][a-z-]*' | sort -u | diff - help
    done
}

@test "manual: each completed value is one that the tool takes" {
    # shellcheck source=tools/dist/completion.bash
    source "$ROOT/tools/dist/completion.bash"
    for option in gen:-a gen:-p gen:--color render:-f check:-f grade:-f grade:--sandbox check:--judge check:--require; do
        COMP_WORDS=("huger-${option%:*}" "${option#*:}" '') COMP_CWORD=2
        _huger "${COMP_WORDS[0]}"
        expect 2 "${COMP_WORDS[@]:0:2}" '??????????????????'
        equal "$(sed 's/.*: //; s/.* are //; s/)$//; s/,//g; s/ \(or\|and\) / /' err)" "${COMPREPLY[*]}"
    done
}

@test "manual: the man pages format without warnings" {
    for page in "$ROOT"/docs/man/*; do
        expect 0 groff -t -man -ww -Tutf8 "$page"
        equal "$(cat err)" ''
    done
}

@test "manual: every config key and fault code is described" {
    huger-gen --print-config | grep -oP '^[ #]*\K[a-z_]+(?=:)' | sort -u >keys
    (($(wc -l <keys) > 40))
    grep -E '^\.(B|BR|SS) ' "$ROOT/docs/man/huger-config.5" >described
    for key in $(<keys); do
        grep -qw "$key" described || fail "no entry for $key"
    done
    for fault in $(tail -n +2 "$FIXTURES/faults/expected.tsv" | cut -f3); do
        has "$ROOT/docs/man/huger-check.1" "${fault//-/\\-}"
    done
}

@test "manual: --version and --help go to stdout" {
    for tool in huger-gen huger-render huger-check huger-grade; do
        expect 0 $tool --version
        equal "$(cat out)" "$tool $(grep -m 1 -oP '^## \K.*' "$ROOT/CHANGELOG.md")"
        expect 0 $tool --help
        has out Examples:
        [[ $tool != huger-grade ]] || lacks out trace
    done
}

# The files that the examples in --help and the man pages speak of.
set_the_scene() {
    needs_namespaces
    cp "$ROOT/tests/bench/iostream_huger.cpp" huger.cpp
    cp "$ROOT/docs/assignments/huger.yaml" .
    cp huger.cpp student1_101_9001_huger.cpp
    zip -q submissions.zip student*.cpp
    printf 'Student,ID,Section,Tower of Huger\nPoints Possible,,,20\nstudent1,101\n' >export.csv
    echo 1 2 3 >sizes.txt
    huger-gen 1 2 3 | huger-render -o output.txt
    mkdir outputs
    cp output.txt outputs
    # shellcheck disable=SC2016
    printf '#!/bin/sh\nhuger-gen -p hanoi "$1" | huger-render\n' >hanoi
    chmod +x hanoi
    head -n 1 "$ROOT/docs/examples/answers.jsonl" >answers.jsonl
}

@test "manual: the examples in --help and the man pages run" {
    set_the_scene
    {
        for tool in huger-gen huger-render huger-check huger-grade; do $tool --help | grep '^  [^ -]'; done
        sed -n 's/\\-/-/g; s/\\(aq/'\''/g; s/^\$ //p' "$ROOT"/docs/man/*
    } | grep -v -- --play >commands
    (($(wc -l <commands) > 15))
    while read -r command; do
        expect 0 bash -o pipefail -c "$command" </dev/null
    done <commands
}

# In a console block, "$ " starts a command, and the lines up to the next are all that it prints.
# Each page starts with nothing but the docs folder, as its reader does.
@test "manual: the commands in the README and docs print what is shown" {
    needs_namespaces
    # A Python under someone's home would add a line to say that the sandbox uses another.
    PATH=$(dirname "$(type -P huger-gen)"):/usr/bin:/bin
    for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
        cd "$(mktemp -d -p "$WORK")"
        cp -r "$ROOT/docs" .
        awk '/^```/ { on = $0 == "```console"; next } on' "$page" | tee -a "$WORK/all-shown" >shown
        sed -n 's/^\$ //p' shown | while read -r command; do
            echo "\$ $command"
            bash -c "$command" </dev/null 2>&1 || (($? == 1))
        done | diff shown -
    done
    (($(grep -c '^\$ ' "$WORK/all-shown") > 30))
}

@test "manual: the Python example prints what its comments say" {
    awk '/^```/ { on = $0 == "```python"; next } on' "$ROOT/docs/models.md" >example.py
    cp "$ROOT/docs/recipes/huger_reward.py" .
    expect 0 python3 example.py
    sed -n 's/^print.*# //p' example.py | diff - out
}

headings_of() {
    sed -n 's/^#\+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -d ",.'"
}

@test "manual: links in the docs lead to a file, and to a heading in it" {
    for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do
        { grep -oP '\]\(\K(?!http)[^)]+' "$page" || true; } | while IFS='#' read -r file heading; do
            target=$(dirname "$page")/${file:-$(basename "$page")}
            [[ -e $target ]] || fail "$page: $file"
            [[ -z $heading ]] || grep -qx "$heading" <(headings_of "$target") || fail "$page: $file#$heading"
        done
    done
}
