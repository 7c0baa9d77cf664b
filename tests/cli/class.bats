#!/usr/bin/env bats
load helpers

ASSIGNMENT=$ROOT/docs/assignments/huger.yaml

# output_of NAME SOURCE: what it prints for the assignment's sizes.
output_of() {
    g++ -std=c++11 -o "$1.bin" -x c++ "$2"
    { echo 1 2 3 4 | timeout 2 "./$1.bin" | head -c 2000000 >"$1"; } 2>/dev/null || true
}

@test "class: each program gets its own cause and no other, and the scores rank fairly" {
    while IFS=$'\t' read -r name cause; do
        output_of "$name" "$FIXTURES/class/$name.cpp"
        huger-check -c "$ASSIGNMENT" -f json "$name" >out || (($? == 1))
        json '[.causes[].mistake] | join("; ")' "$cause"
        cat out >>all
        huger-check -c "$ASSIGNMENT" "$name" >report || (($? == 1))
        (($(wc -l <report) <= 24))
        expect 1 grep -E -- '--[a-z]|\\x|optimal|wasted' report
    done <"$FIXTURES/class/causes.tsv"
    jq -s 'map({key: .file, value: .score}) | from_entries' all >out
    json '.right, .["one-move"] < 15' '100 true'
    json '[.["blank-line", "debug-lines", "no-done", "no-full-stop", "pegs-from-one", "prompt", "trailing-space"]] | min >= 80' true
    jq -s 'group_by(.progress >= 0.9999) | map(map(.score))' all >out
    json '(.[0] | max) < (.[1] | min)' true
}

@test "class: several slips at once each get their cause" {
    sed 's/"Starting at"/"Start:"/; s/" << disk << "/" << step << "/; s/pairs(n - 1, b, a, c); mv(c, b); mv(c, b)/pairs(n - 1, b, c, a); mv(c, b); mv(c, b)/
        s/<< "\." <</<< ". " <</' "$FIXTURES/class/right.cpp" >source
    output_of several source
    expect 1 huger-check -c "$ASSIGNMENT" -f json several
    json '[.causes[].mistake] | join("; ")' 'arguments exchanged; wrong thing printed as the disk; a changed first line; a space at the end'
    expect 1 huger-check -c "$ASSIGNMENT" -f gradescope several
    equal "$(jq -r '.. | strings' out | grep -c 'A recursion with')" 1
}

# hanoi BODY: the outputs for sizes 1 to 4 of a solver with this body.
hanoi() {
    python3 -c "
def move(a, b): print('Move from', a, 'to', b)
def solve(n, a, b, c):
    if n > 0: $1
for n in 1, 2, 3, 4: print('Next'); solve(n, 'A', 'C', 'B'); print('Done!')" >moves
    expect 1 huger-check -c "$ROOT/docs/assignments/hanoi.yaml" -f json moves
}

@test "class: a change to the pseudocode is named only where it explains the moves" {
    hanoi 'solve(n - 1, a, c, b); move(a, b); solve(n - 1, c, a, b)'
    has out 'The second recursive call moves its disks from the spare peg to the source peg.'
    hanoi 'solve(n - 1, a, c, b); move(a, b); move(a, b); solve(n - 1, c, b, a)'
    json '.causes[0].mistake' 'a statement too many'
    hanoi 'solve(n - 1, a, c, b); move(a, b if n != 3 else c); solve(n - 1, c, b, a)'
    lacks out 'A recursion with'
}

@test "class: the assignment acts as options in every tool, and typed ones outrank it" {
    printf 'assignment: {puzzle: hanoi, sizes: [2, 3], pegs: 4, start: 1, goal: 0, require: optimal, ignore: []}\n' >a.yaml
    huger-gen -c a.yaml 2 3 >trace
    cmp trace <(huger-gen -p hanoi --pegs 4 --start 1 --goal 0 2 3)
    expect 0 huger-check -c a.yaml trace
    expect 0 huger-render -c a.yaml trace
    expect 1 huger-check -c a.yaml --goal 3 trace
    expect 1 huger-check -c a.yaml -n 2 trace
    huger-gen -c "$ASSIGNMENT" --print-config >printed
    huger-gen -c printed --print-config | cmp - printed
    printf 'assignment:\n  require: [formt]\n' >bad.yaml
    expect 2 huger-check -c bad.yaml trace
    has err "bad.yaml:2: require: unknown value 'formt'"
}

@test "class: progress scoring gives a run that is not solved half its points times its progress" {
    huger-gen -p hanoi 3 | head -n 5 | tail -n 4 >four
    expect 1 huger-check -p hanoi -n 3 -f json four
    json .score 28.57
    expect 1 huger-check -p hanoi -n 3 --scoring aspects -f json four
    json .score 80
}
