#!/usr/bin/env bats
load helpers

@test "render: the assignment's sample, byte for byte" {
    echo 1 | huger-gen | huger-render | cmp - "$FIXTURES/golden/assignment-sample.txt"
    huger-gen 3 1 | huger-render | cmp - <(cat "$FIXTURES"/golden/{huger-3,assignment-sample}.txt)
}

@test "render: Huger's names run together, and Hanoi's do not" {
    equal "$(huger-gen 10 | huger-render | sed -n '2{p;q}')" 0:A1B2C3D4E5F6G7H8I9J10
    equal "$(huger-gen -p hanoi 3 | huger-render | sed -n 2p)" '0:3 2 1'
}

@test "render: a transcript turns back into its trace" {
    for options in '1 2 3 3' '-a optimal 10' '-p hanoi 1 12' '-p hanoi --pegs 5 7' '--scramble 5 4' '--steps 4-9 3'; do
        read -ra words <<<"$options"
        huger-gen "${words[@]}" >trace
        huger-render trace | huger-render -f trace | cmp - trace
    done
    huger-gen --goal 1,2/A,B/ >trace
    huger-render trace | huger-render -f trace --goal 1,2/A,B/ | cmp - trace
}

@test "render: any wording becomes a trace" {
    huger-render -f trace "$SAMPLES/polish.txt" | cmp - <(huger-gen -p hanoi 4)
    huger-render -f trace <"$SAMPLES/states-only.txt" | cmp - <(huger-gen -p hanoi 3)
}

@test "render: wrong moves are still wrong as a trace" {
    for name in same-peg names-wrong-disk count-is-wrong cut-mid-line keeps-going huger-fixed-peg-numbers; do
        expect 1 huger-render -f trace -o trace "$SAMPLES/$name.txt"
        expect 1 huger-check trace
    done
}

@test "render: a broken rule is shown, with no Done!" {
    expect 1 huger-render "$FIXTURES/faults/larger-on-smaller.txt"
    equal "$(tail -n 1 out)" 'Step 2: Move disk 2 from peg 0 to peg 1.'
    has err 'larger-on-smaller.txt:3: '
    expect_shell 1 'huger-gen 3 | head -n 9 | huger-render'
    lacks out 'Done!'
}

@test "render: --steps, --at and --run choose a part" {
    huger-gen 3 >trace
    expect 0 huger-render --steps 2-3 trace
    diff <(tail -n +2 out) <(sed -n 6,16p "$FIXTURES/golden/huger-3.txt")
    expect 0 huger-render --at 2 trace
    diff <(tail -n +2 out) <(sed -n 10,12p "$FIXTURES/golden/huger-3.txt")
    huger-gen 2 1 3 | huger-render --run 2 | cmp - "$FIXTURES/golden/assignment-sample.txt"
    expect 2 huger-render --at 41 trace
    has err 'ends at step 40'
}

@test "render: off a terminal, frames follow each other with no codes" {
    expect_shell 0 'huger-gen -p hanoi 5 | huger-render -f ansi --delay 60000'
    equal "$(grep -c 'Tower of Hanoi' out)" 33
    has out 'Move 31 of 31'
    has out Success
    lacks out $'\e'
}

@test "render: frames match the golden files" {
    huger-gen 1 | huger-render -f ansi | diff - "$FIXTURES/golden/frames.txt"
    expect 1 huger-render -f ansi --at end "$SAMPLES/prints-helper-peg.txt"
    diff out "$FIXTURES/golden/illegal-frame.txt"
}

@test "render: colour only where it is asked for, and 24-bit only where it is known" {
    huger-gen 1 >trace
    FORCE_COLOR=1 expect 0 huger-render -f ansi trace
    lacks out $'\e'
    expect 0 huger-render -f ansi --color always trace
    has out $'\e[48;5;'
    lacks out '8;2;'
    COLORTERM=truecolor expect 0 huger-render -f ansi --color always trace
    has out $'\e[48;2;160;28;44m'
}

@test "render: wide and accented names line up" {
    printf 'names: {hanoi: [猫, "e\xcc\x81"], pegs: [左, 中, 右]}\nvisuals: {charset: ascii}\n' >wide.yaml
    printf 'names: {hanoi: [XX, e], pegs: [LL, MM, RR]}\nvisuals: {charset: ascii}\n' >narrow.yaml
    huger-gen -p hanoi 2 >trace
    huger-render -c wide.yaml -f ansi trace | sed 's/猫/XX/g; s/\xcc\x81//g; s/左/LL/g; s/中/MM/g; s/右/RR/g' >wide
    huger-render -c narrow.yaml -f ansi trace | diff - wide
}

@test "render: an SVG is small, titled, looping and script-free" {
    huger-gen 3 | huger-render -f svg -o game.svg
    xmllint --noout game.svg
    (($(wc -c <game.svg) < 60000))
    has game.svg '<title>Tower of Huger, 3 pairs'
    has game.svg infinite
    lacks game.svg '<script'
    lacks game.svg href
    huger-gen 3 | huger-render --calls -f svg | cmp - "$ROOT/docs/huger.svg"
}

@test "render: an SVG still does not move, and a long game names --steps" {
    expect_shell 0 'huger-gen 3 | huger-render -f svg --at 7'
    has out 'Move 7 of 40'
    lacks out animation
    expect_shell 2 'huger-gen 30 | huger-render -f svg'
    has err --steps
    equal "$(wc -c <out)" 0
}

@test "render: names and visuals reach the SVG as text" {
    printf 'names: {pegs: ["a<b>c", "a&b", c]}\nvisuals: {title: "</title><script>", colors: {garnet: "#123456"}}\n' >c.yaml
    huger-gen 1 | huger-render -c c.yaml -f svg -o game.svg
    equal "$(xmllint --xpath 'count(//*[local-name()="text"][.="a<b>c" or .="a&b"])' game.svg)" 2
    lacks game.svg '<script'
    has game.svg '#123456'
}

@test "render: a cast is asciicast v2, written without waiting" {
    expect_shell 0 'huger-gen 1 | huger-render -f cast --delay 60000'
    json 'objects | .version, .width, .height' '2 80 24'
    json 'arrays | .[0] + 0, .[1]' '0 o 60 o 120 o 180 o'
    has out 'Success'
}

@test "render: the fast paths give the same bytes" {
    huger-gen 8 | huger-render >transcript
    huger-gen -p hanoi 14 >trace
    awk '!/^#/ { print NR - 1 ". Move " $1 " from " $2 " to " $3 }' trace >sentences
    for file in transcript trace sentences; do
        huger-render "$file" >fast
        HUGER_NO_FAST_PATHS=1 huger-render "$file" | cmp - fast
        dd if="$file" bs=509 status=none | huger-render | cmp - fast
    done
}

@test "render: a fault that quotes Latin-1 names is still UTF-8" {
    printf 'Move from %b to %b\n' 'Caf\xe9' 'Th\xe9' 'Caf\xe9' Lait 'Caf\xe9' 'Th\xe9' >moves
    for format in ansi cast svg; do
        expect 1 huger-render -p hanoi -n 2 -f $format moves
        has out 'Error at move 3'
        iconv -f UTF-8 -t UTF-16 out >/dev/null
    done
}
