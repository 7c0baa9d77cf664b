#!/usr/bin/env bats
load helpers

DRAWINGS=$FIXTURES/drawings

@test "drawings: a counter that reaches 123 is no stack of disks" {
    cc -o frames "$ROOT/tests/bench/course_frames.c"
    expect_shell 0 './frames 9 | huger-check -p hanoi -n 9'
}

@test "drawings: our own frames, of both puzzles, with colour and without" {
    for game in 'huger 1,2,3' 'hanoi 1,2,3,3,2,10'; do
        for colour in never always; do
            huger-gen -p "${game% *}" "${game#* }" | huger-render -f ansi --color $colour >frames
            expect 0 huger-check -p "${game% *}" -n "${game#* }" --require algorithm frames
            grep -v Move frames >pictures
            expect 0 huger-check -p "${game% *}" -n "${game#* }" --require algorithm pictures
        done
    done
}

@test "drawings: curses, on several terminals" {
    cc -o hanoi "$BATS_TEST_DIRNAME/curses_hanoi.c" -lncurses
    for terminal in xterm-256color vt100 linux screen; do
        TERM=$terminal ./hanoi >screen </dev/null
        expect 0 huger-check -p hanoi -n 4 --require algorithm screen
        TERM=$terminal ./hanoi middle >screen </dev/null
        expect 1 huger-check -p hanoi -n 4 screen
        has out '[wrong-goal]'
    done
}

@test "drawings: sentences and pictures must agree" {
    printf '%s\n' 'A C' 'A B' 'C B' 'A C' 'B A' 'B C' 'A C' | sed 's/\(.\) \(.\)/Move from \1 to \2/' >told
    # Each sentence is printed one frame early, and the last frame after them all.
    awk 'NR == FNR { told[NR] = $0; next } FNR % 4 == 1 { print told[++frame] } 1' told "$DRAWINGS/matrix.txt" >early
    expect 0 huger-check -p hanoi -n 3 early
    has out 'drawings and --pattern'
    awk 'NR == FNR { told[NR] = $0; next } FNR % 4 == 1 { print told[frame++] } { print FNR == 7 ? "3 1 0" : $0 }' \
        told "$DRAWINGS/matrix.txt" >apart
    expect 1 huger-check -p hanoi -n 3 -f json apart
    json '.fault | .code, .step' 'wrong-state 1'
}

@test "drawings: right sentences do not excuse a picture that never changes" {
    for sizes in 2 3 2,3,4 1,2,3,4; do
        for size in ${sizes//,/ }; do
            huger-gen -p hanoi "$size" | huger-render -f ansi --color never >frames
            start=$(sed '/Move 0/,$d' frames | grep -v Tower)
            echo "$start"
            grep -o 'disk .* from .*' frames | uniq | while read -r move; do printf 'Move %s\n%s\n' "$move" "$start"; done
        done >still
        expect 1 huger-check -p hanoi -n $sizes still
        has out 'step 2: the picture is not the board'
        has out 'the picture shows the start'
    done
}

@test "drawings: a fault shows the frame beside the board" {
    expect 1 huger-check -p hanoi -n 3 "$FIXTURES/hints/disk-vanishes.txt"
    grep -q 'your picture: .* the board before it:' out
    grep -q '#####    |      #  .*▒3▒' out
}

@test "drawings: the last frame alone proves nothing, with no size given either" {
    expect 1 huger-check "$DRAWINGS/leonding-last-only.txt"
}

@test "drawings: they turn into traces" {
    for name in leonding flight stacked; do
        huger-render -f trace "$DRAWINGS/$name.txt" | cmp - <(huger-gen -p hanoi 3)
    done
}

@test "drawings: a screen past the limit, and endless frames with no move, are refused" {
    { cat "$DRAWINGS/painted.txt" && printf '\e[2;900H#'; } >wide
    expect 1 huger-check wide
    has out '[over-limit]'
    expect_shell 1 "yes \"\$(head -n 4 '$DRAWINGS/digits.txt')\" | huger-check"
    has out '[over-limit]'
}
