#!/usr/bin/env bats
# What a program says besides its moves must be so.
load helpers

# game N: the moves in sentences.
game() {
    huger-gen -p hanoi "$1" | awk '!/^#/ { printf "Move disk %d from %c to %c\n", $1, $2 + 65, $3 + 65 }'
}

# with_states FORMAT [frozen]: three disks, with a printf of each peg's name and disks after each move.
with_states() {
    game 3 | awk -v format="$1" -v frozen="${2:-}" 'BEGIN { on["A"] = " 3 2 1" } {
        print
        if (!frozen) { on[$7] = on[$7] " " $3; sub(/ .$/, "", on[$5]) }
        printf format "\n", "A", on["A"], "B", on["B"], "C", on["C"]
    }'
}

# ending STATUS N TEXT: the exit status of a right game that ends with this text.
ending() {
    { game "$2" && printf '%b\n' "$3"; } >moves
    expect "$1" huger-check -p hanoi -n "$2" moves
}

@test "claims: states that never change fail in any layout" {
    for format in '%s:%s | %s:%s | %s:%s' 'Tower %s contains%s\nTower %s contains%s\nTower %s contains%s' \
        '%s:%s <- top\n%s:%s <- top\n%s:%s <- top' '%s柱:%s\n%s柱:%s\n%s柱:%s' \
        'Source%.0s: [%s], Helper%.0s: [%s], Target%.0s: [%s]' '%.0s%s | %.0s%s | %.0s%s'; do
        with_states "$format" >moves
        expect 0 huger-check -p hanoi -n 3 moves
        with_states "$format" frozen >moves
        expect 1 huger-check -p hanoi -n 3 -f json moves
        json .fault.code wrong-state
        expect 0 huger-check -p hanoi -n 3 --ignore states moves
    done
}

@test "claims: a waived state excuses no other line" {
    with_states 'Tower %s contains%s\nTower %s contains%s\nTower %s contains%s' frozen >moves
    echo 'Disk 3 is on B' >>moves
    expect 1 huger-check -p hanoi -n 3 --ignore states moves
}

@test "claims: the disks that a closing line puts on a peg are there, however long the game" {
    for size in 3 12; do
        for text in 'Tower PEG: [3, 2, 1]' 'Peg PEG now holds disks 3, 2 and 1.' 'Disks 1 and 2 are on PEG.'; do
            ending 0 $size "${text/PEG/C}"
            ending 1 $size "${text/PEG/B}"
        done
    done
    ending 1 3 'A: []\nB: []\nC: []'
}

@test "claims: other numbers beside a peg are no state" {
    for text in 'Heights of A, B, C: 2 1 3.0' 'solve(C, B, A, 3, 1) returned' 'Initial A: 3 2 1' 'A: 5 3 1 (widths)' \
        'A will hold disks 1 and 2 next time' 'Peg A has 0 disks'; do
        ending 0 3 "$text"
    done
    { echo 'We want C: 3 2 1' && game 3; } >moves
    expect 0 huger-check -p hanoi -n 3 moves
}

@test "claims: a heading for a step after the last is a move too many" {
    for text in '### Step NUMBER: A to C' '**Step NUMBER: Move disk 1 from A to C**' '**NUMBER. A → C**'; do
        ending 0 3 "${text/NUMBER/7}"
        ending 1 3 "${text/NUMBER/8}"
    done
    ending 1 3 '[1, 2, 0]'
}

@test "claims: a final answer in indented JSON is the moves again" {
    # shellcheck disable=SC2016 # for jq
    for record in '{disk: $d, from: $f, to: $t}' '{source: $f, target: $t}' '[$f, $t]' \
        '[$d, ($f, $t | explode[0] - 65)]'; do
        game 3 | jq -Rn "[inputs / \" \" | (.[2] | tonumber) as \$d | .[4] as \$f | .[6] as \$t | $record]" >answer
        ending 0 3 "$(cat answer)"
        expect 0 huger-check -p hanoi -n 3 -f json moves
        json .skipped_lines "$(wc -l <answer)"
        for change in '.[:-1]' '. + .[-1:]' '.[2] = .[1]'; do
            ending 1 3 "$(jq "$change" answer)"
            HUGER_NO_FAST_PATHS=1 huger-check -p hanoi -n 3 moves | diff out -
        done
    done
}

@test "claims: totals as programs print them" {
    for text in 'Total moves: COUNT.0' 'Total number of disks moved: COUNT' '총 COUNT번 이동'; do
        ending 0 3 "${text/COUNT/7}"
        ending 1 3 "${text/COUNT/8}"
    done
    for text in 'Aika: 9.0' 'Total number of disks moved: 3' 'Llamadas recursivas: 15'; do
        ending 0 3 "$text"
    done
    printf '%s\n' -1 '1 2' '1 3' '2 3' >moves
    expect 1 huger-check -p hanoi -n 2 moves
}

@test "claims: a base case may leave out the word for a peg" {
    game 3 | sed '/disk 1/!s/[ABC]/rod &/g' >moves
    expect 0 huger-check -p hanoi -n 3 --require algorithm moves
}
