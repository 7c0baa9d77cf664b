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
        'Source%.0s: [%s], Helper%.0s: [%s], Target%.0s: [%s]' '%.0s%s | %.0s%s | %.0s%s' \
        '%s (bottom to top):%s\n%s (bottom to top):%s\n%s (bottom to top):%s' '%.0s%s\t%.0s%s\t%.0s%s'; do
        with_states "$format" >moves
        expect 0 huger-check -p hanoi -n 3 moves
        with_states "$format" frozen >moves
        expect 1 huger-check -p hanoi -n 3 -f json moves
        json .fault.code wrong-state
        expect 0 huger-check -p hanoi -n 3 --ignore states moves
    done
}

@test "claims: so they do among numbered pegs" {
    local format='Tower %s contains%s\nTower %s contains%s\nTower %s contains%s'
    with_states "$format" | tr ABC 123 >moves
    expect 0 huger-check -p hanoi -n 3 moves
    with_states "$format" frozen | tr ABC 123 >moves
    expect 1 huger-check -p hanoi -n 3 moves
}

@test "claims: states with their disks run together are no picture" {
    with_states '%.0s%s | %.0s%s | %.0s%s' | sed -E '/Move/!{s/ //g; s/^\|/-|/; s/\|\|/|-|/; s/\|$/|-/; s/\|/ | /g}' >moves
    sed -i '1i 321 | - | -' moves
    expect 0 huger-check -p hanoi -n 3 moves
    sed -i '$s/321/32/' moves
    expect 1 huger-check -p hanoi -n 3 moves
}

@test "claims: a waived state excuses no other line" {
    with_states 'Tower %s contains%s\nTower %s contains%s\nTower %s contains%s' frozen >moves
    echo 'Disk 3 is on B' >>moves
    expect 1 huger-check -p hanoi -n 3 --ignore states moves
}

@test "claims: a closing line cannot put the tower on another peg, however long the game" {
    for size in 3 12; do
        disks=$(seq -s ', ' $size -1 1)
        for text in "Tower PEG: [$disks]" "Peg PEG now holds disks $disks." "Disks $disks are on PEG."; do
            ending 0 $size "${text/PEG/C}"
            ending 1 $size "${text/PEG/B}"
        done
    done
    ending 1 3 'A: []\nB: []\nC: []'
}

@test "claims: plans, recollections and other numbers beside a peg are no state" {
    for text in 'solve(C, B, A, 3, 1) returned' 'Initial: A=[3, 2, 1]' 'B: 5 3 1 (widths)' \
        'After step 3, B holds disks 1 and 2.' 'Peg A has 0 disks' 'Disks are 1, 2, 3 and the pegs are A, B, C.'; do
        ending 0 3 "$text"
    done
    for edit in '1i We want B: 3 2 1' '4a Subgoal C: [2, 1]' '3a Peg B holds disks 1 and 2, peg A holds disk 3.' \
        "a hanoi(1, ([1], 'A'), ([], 'B'), ([3, 2], 'C'))"; do
        game 3 | sed "$edit" >moves
        expect 0 huger-check -p hanoi -n 3 moves
    done
}

@test "claims: a heading for a step after the last is a move too many" {
    for text in '### Step NUMBER: A to C' '**Step NUMBER: Move disk 1 from A to C**' '**NUMBER. A → C**'; do
        ending 0 3 "${text/NUMBER/7}"
        ending 1 3 "${text/NUMBER/8}"
    done
    ending 0 3 '### Step 8: Verify the transfer from A to C'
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

@test "claims: an indented summary of the run is no move" {
    ending 0 3 "$(jq -n '{disks: 3, source: "A", target: "C", moves: 7}')"
}

@test "claims: totals as programs print them" {
    for text in 'Total moves: COUNT.0' 'Total number of disks moved: COUNT' '3 disks: COUNT' 'All done,\nCOUNT' 'COUNT;'; do
        ending 0 3 "${text/COUNT/7}"
        ending 1 3 "${text/COUNT/8}"
    done
    for text in 'Kesto: 9.0' 'Total: 0.0' 'Moves/s: 70000.0' '[\n  0,\n  0,\n  4\n]' 'Total number of disks moved: 3' 'Llamadas recursivas: 15'; do
        ending 0 3 "$text"
    done
    printf '%s\n' -1 '1 2' '1 3' '2 3' >moves
    expect 1 huger-check -p hanoi -n 2 moves
}
