#!/usr/bin/env bats
# Each ground of a fault, once where it has proved itself and once where it has not.
load helpers

# judged 'VERDICT CODE GROUNDS' OPTIONS LINE...
judged() {
    local wanted=$1 options
    eval "options=($2)"
    printf '%s\n' "${@:3}" >moves
    expect 1 huger-check -p hanoi -f json "${options[@]}" moves
    json '.verdict, .fault.code, .fault.rests_on' "$wanted"
}

@test "trust: a wording proves itself by its direction, or by two legal moves" {
    judged 'unsure empty-peg ["wording"]' '-n 2' 'A B' 'C A' 'B C'
    judged 'fail empty-peg []' '-n 2' 'A -> B' 'C -> A' 'B -> C'
    judged 'fail empty-peg []' '-n 2' 'A B' 'A C' 'A C'
    judged 'fail empty-peg []' "-n 2 --pattern '{from} {to}'" 'A B' 'C A' 'B C'
}

@test "trust: moves after a fault may prove its wording" {
    judged 'fail not-algorithm []' '-n 2 --require algorithm' 'A C' 'A B' 'C A' 'B C' 'A C'
}

@test "trust: a field is the disk after a word for one, or once it has been right twice" {
    judged 'unsure wrong-disk ["wording","disk-field"]' '-n 2' '2: A -> B' '1: A -> C' '2: B -> C'
    judged 'fail wrong-disk []' '-n 2' 'disk 2: A -> B' 'disk 1: A -> C' 'disk 2: B -> C'
    judged 'fail wrong-disk []' '-n 2' '1: A -> B' '2: A -> C' '2: B -> C'
}

@test "trust: a layout proves itself by a whole frame, or by two before" {
    local first='A -> B' second='A -> C' third='B -> C'
    judged 'unsure wrong-state ["layout"]' '-n 2' "$first" '[2] [] []' "$second" '[] [1] [2]' "$third" '[] [] [2, 1]'
    judged 'fail wrong-state []' '-n 2' "$first" '[2] [] [1]' "$second" '[] [1] [2]' "$third" '[] [] [2, 1]'
    judged 'fail wrong-state []' '-n 2' "$first" '[2] [1] []' "$second" '[] [1] [2]' "$third" '[] [] [2]'
}

@test "trust: a size that is shown proves itself by a whole game" {
    judged 'fail wrong-size []' '-n 3' '[2, 1] [] []' '[2] [1] []' '[] [1] [2]' '[] [] [2, 1]'
    judged 'unsure wrong-size ["shown-size"]' '-n 3' '[2, 1] [] []' '[2] [1] []' '[] [1] [2]'
}

@test "trust: a count proves itself by standing alone, in words about the moves" {
    local moves=('A -> B' 'A -> C' 'B -> C')
    judged 'fail wrong-count []' '-n 2' "${moves[@]}" 'Total moves: 4'
    judged 'unsure wrong-count ["count"]' '-n 2' "${moves[@]}" 'Total moves: 4' 'Total moves: 5'
    judged 'fail wrong-count []' '-n 2' "${moves[@]}" 'The puzzle was solved in 4 moves.'
    for line in 'Other ways take 5 moves' 'Moves of the smallest disk: 2' 'Total moves for all tests: 11' \
        'Total moves: None' 'Total moves: {count}' 'Total moves: 3.5'; do
        judged 'unsure wrong-count ["count"]' '-n 2' "${moves[@]}" "$line"
    done
    judged 'unsure wrong-count ["count"]' '-n 2' "${moves[@]}" 'Moves: 3' 'Total cost: 4'
    judged 'fail wrong-count []' '-n 2' 4 '1 2' '1 3' '2 3'
    judged 'unsure wrong-count ["count"]' '-n 2' '1 2' '1 3' '2 3' 12
}

@test "trust: numbers for pegs prove their order only where one numbering fits" {
    judged 'unsure wrong-goal ["peg-order"]' '--start /1/' '2 -> 1'
    judged 'fail wrong-goal []' '--start /1/' '1 -> 0'
    judged 'fail wrong-goal []' '--start /1/ --pegs 1,2,3' '2 -> 1'
}

@test "trust: a line that could be a move makes every later fault a doubt, and no earlier one" {
    printf '%s\n' 'Disk 1 from A to B' 'Or was it from A to C?' 'Disk 2 from C to A' 'Disk 1 from B to C' >moves
    expect 1 huger-check -p hanoi -n 2 -f json moves
    json .verdict unsure
    expect 1 huger-check -p hanoi -n 3 "$FIXTURES/trust/two-wordings-with-pictures.txt"
    has out 'hint: Line 15 may be a move'
    judged 'fail empty-peg []' '-n 2' 'Disk 1 from A to B' 'Disk 2 from C to A' 'Or was it from A to C?' 'Disk 1 from B to C'
}

@test "trust: a wording whose lines hold a row of disks is not trusted" {
    judged 'unsure unchecked-state ["unread-text"]' '-n 3' \
        'A -> C was 3 2 1' 'A -> B was 3 2 1' 'C -> B was 3 2 1' 'A -> C was 3 2 1' 'B -> A was 3 2 1' 'B -> C was 3 2 1' 'A -> C was 3 2 1'
    judged 'unsure empty-peg ["wording"]' '-n 3' 'A -> C was 3 2 1' 'B -> A was 3 2 1' 'C -> B was 3 2 1'
}

@test "trust: the grounds in the docs are those in the code" {
    sed -n '/GROUND_NAMES\[\] =/,/;/p' "$ROOT/lib/replay/trust.c" | grep -oP '"\K[a-z-]+(?=")' >coded
    # shellcheck disable=SC2016 # Markdown's quotes
    sed -n '/^## When a fault/,/^## What/s/^| `\([a-z-]*\)` |.*/\1/p' "$ROOT/docs/reading.md" | diff coded -
    (($(wc -l <coded) > 5))
}
