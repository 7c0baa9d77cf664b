#!/usr/bin/env bats
load helpers

# colour_centre FILE COLOUR: in which third of the picture that exact colour lies, from 0.
colour_centre() {
    convert "$1" -fill black +opaque "$2" -fill white -opaque "$2" -trim -format '%w %X %W' info: |
        awk '{ print int(3 * ($2 + $1 / 2) / $3) }'
}

@test "pictures: a GIF loops, keeps the pace and the config's colours, and its disks travel" {
    printf 'visuals: {colors: {garnet: "#123456", background: "#fedcba"}, delay_ms: 500}\n' >c.yaml
    huger-gen 1 | huger-render -c c.yaml -o game.GIF
    has game.GIF NETSCAPE2.0
    equal $(($(identify -format '%T+' game.GIF)0)) $((60 + 2 * 50 + 250))
    convert game.GIF -coalesce frame-%02d.png
    equal "$(convert frame-00.png -format '%[hex:p{3,3}]' info: | head -c 6)" FEDCBA
    equal "$(for frame in frame-*.png; do colour_centre "$frame" '#123456'; done | uniq | xargs)" '0 1 2'
    huger-gen 3 | huger-render -f gif >three.gif
    (($(wc -c <three.gif) < 1048576 && $(identify three.gif | wc -l) > 200))
}

@test "pictures: a PNG is a smooth still of the end, or of --at" {
    huger-gen 2 >trace
    huger-render -o end.png trace
    huger-render --at 0 -o start.png trace
    equal "$(colour_centre start.png '#a01c2c') $(colour_centre end.png '#a01c2c') $(colour_centre end.png '#3a3a3a')" '0 2 1'
    (($(identify -format %k end.png) > 100))
}

@test "pictures: a program that does not animate shows an SVG's start" {
    huger-gen 2 | huger-render -o game.svg
    huger-gen 2 | huger-render --at 0 -o start.svg
    for name in game start; do rsvg-convert -o $name.png $name.svg; done
    compare -metric AE -fuzz 5% game.png start.png null:
}

@test "pictures: limits are named, and no binary goes to a terminal" {
    expect_shell 2 'huger-gen 30 | huger-render -o long.gif'
    has err --steps
    [[ ! -e long.gif ]]
    expect 2 script -qec 'huger-gen 1 | huger-render -f png' /dev/null
    has out 'add -o game.png'
    expect_shell 0 'huger-gen 4 | huger-render --progress -o game.gif'
    has err '129 of 129 moves'
}

@test "pictures: --calls marks the current call, and the one in which a trace left the algorithm" {
    expect_shell 0 'huger-gen -p hanoi 3 | huger-render --calls --at 3'
    equal "$(grep -o '. SolveTower.*' out | paste -sd ,)" '  SolveTower(3, 0, 2, 1),  SolveTower(2, 0, 1, 2),▸ SolveTower(1, 2, 1, 0)'
    for format in ansi svg cast; do
        expect 1 huger-render --calls -f $format "$FIXTURES/hints/fixed-pegs.txt"
        has out 'Move 6 left the recursion in'
        has out 'MoveStackOfPairs(1, 1, 0, 2)'
    done
}

@test "pictures: a cast is wide enough for its later runs" {
    expect_shell 0 'huger-gen 1 7 | huger-render -f cast'
    equal "$(head -n 1 out)" "$(huger-gen 7 | huger-render -f cast | head -n 1)"
    (($(head -n 1 out | jq .width) > 80))
}
