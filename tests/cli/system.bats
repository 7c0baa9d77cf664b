#!/usr/bin/env bats
load helpers

@test "system: a full disk exits 2" {
    huger-gen 3 >trace
    for command in 'huger-gen 30' 'huger-render trace' 'huger-render -f svg trace' 'huger-check trace' 'huger-gen --help'; do
        expect_shell 2 "$command >/dev/full"
        has err 'No space left'
        equal "$(wc -l <err)" 1
    done
}

@test "system: a failed write keeps the old file" {
    mkdir folder
    echo old >folder/file
    expect_shell 2 'ulimit -f 8; huger-gen -o folder/file 9'
    equal "$(cat folder/file) $(ls -A folder)" 'old file'
}

@test "system: a closed pipe ends a tool quietly" {
    expect_shell 0 'huger-gen 30 | huger-render | head -n 1'
    equal "$(cat out err)" 'Starting at'
    expect_shell 0 "trap '' PIPE; huger-gen 30 | huger-render -f ansi | head -n 1"
    equal "$(wc -c <err)" 0
}

@test "system: a signal during -o keeps the old file and leaves no other" {
    mkdir folder
    echo old >folder/file
    mkfifo sizes
    for signal in TERM HUP; do
        env --default-signal huger-gen -o folder/file <sizes 3>&- &
        exec 7>sizes
        echo 3 >&7
        until [[ -n $(find folder -name '.huger-*' -size +0) ]]; do sleep 0.02; done
        kill -$signal $!
        code=0
        wait $! || code=$?
        exec 7>&-
        equal "$(kill -l $code) $(cat folder/file) $(ls -A folder)" "$signal old file"
    done
}

@test "system: a signal that comes twice leaves no draft" {
    mkdir folder
    for _ in {1..40}; do
        expect 124 timeout 0.02 huger-gen -p hanoi 40 -o folder/t
    done
    equal "$(ls -A folder)" ''
}

@test "system: a TMPDIR that does not exist is named as the cause" {
    for tool in huger-check huger-render; do
        expect_shell 2 "huger-gen -p hanoi 18 | awk '!/#/ { print \$2 \" -> \" \$3 }' | TMPDIR=missing $tool"
        has err 'scratch file (see TMPDIR): No such file'
    done
}

@test "system: UTF-16 keeps characters beyond the basic plane, wherever a read ends" {
    for order in LE BE; do
        { printf '\xef\xbb\xbf' && yes 'x😀' | head -n 9000 && echo 'Move disk 1 from 🍎 to 🍌'; } | iconv -t UTF-16$order >saved
        expect 0 huger-check -p hanoi -n 1 --pegs 🍎,🍐,🍌 saved
        expect 1 huger-check -p hanoi -n 1 --pegs 🍎,🍌,🍐 saved
    done
}

@test "system: -o is written on exit 1, may be the input, and keeps links and modes" {
    expect 1 huger-check -o report "$SAMPLES/same-peg.txt"
    has report '[same-peg]'
    huger-gen -o game 3
    chmod 640 game
    ln -s game link
    huger-render -o link game
    cmp game "$FIXTURES/golden/huger-3.txt"
    equal "$(stat -c %a game) $(readlink link)" '640 game'
    expect 2 huger-render -o game missing
    cmp game "$FIXTURES/golden/huger-3.txt"
}

@test "system: a folder where a file was expected" {
    mkdir folder
    for command in 'huger-render folder' 'huger-gen -c folder 1' 'huger-gen -o folder 1' \
        'huger-check --input folder' 'huger-check <folder' 'huger-gen <folder'; do
        expect_shell 2 "$command"
        has err 'directory'
    done
}

@test "system: a FIFO with nobody at its other end does not hang" {
    mkdir class
    mkfifo fifo class/fifo
    for command in 'huger-check fifo' 'huger-gen -c fifo 1' 'huger-gen -o fifo 1'; do
        expect_shell 2 "$command"
        has err fifo
    done
    [[ -p fifo ]]
    huger-gen -o class/trace 1
    expect 0 huger-check class
    expect_shell 0 'huger-gen -o fifo 3 & huger-check fifo'
}

@test "system: a mistyped option or value suggests the nearest" {
    while IFS='|' read -r command nearest; do
        expect_shell 2 "$command </dev/null"
        has err "did you mean '$nearest'"
    done <<'END'
huger-check --stirct|--strict
huger-check -f jsno|json
huger-check --require optimla|optimal
huger-check --points gaol=3|goal
huger-check --pattern '{form} {to}'|{from}
huger-check --judge katis|kattis
huger-gen -p hanio|hanoi
huger-gen --goal ayn 3|any
huger-render --color alway|always
END
}
