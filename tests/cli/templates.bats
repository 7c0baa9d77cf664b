#!/usr/bin/env bats
# A course's own transcript.
load helpers

COURSE=$ROOT/docs/assignments/hanoi-python.yaml

# lists N [BUG]: what a Python program prints. The bug is "pop", for one that forgets to.
lists() {
    python3 -c '
import sys
n = int(sys.argv[1])
pegs, step = {"A": list(range(n, 0, -1)), "B": [], "C": []}, 0
def show(): print(" ".join(f"{name}={str(disks):<16}" for name, disks in pegs.items()) + "|")
def solve(n, a, b, c):
    global step
    if n:
        solve(n - 1, a, c, b)
        step += 1
        pegs[b].append(n if sys.argv[2:] else pegs[a].pop())
        print(f"{step:3}. ring {n}: {a} => {b}")
        show()
        solve(n - 1, c, b, a)
print(f"{n} rings {{demo}}"); show(); solve(n, "A", "C", "B"); print("It took", step)' "$@"
}

@test "templates: every field, as the manual gives it" {
    cat >a.yaml <<'END'
names: {pegs: [L, M, R]}
transcript:
  start: "{{{n}}} in {moves}\n{state}\n"
  move: "{step:2}|{disk}|{from:-2}|{to}\n{state}\n"
  end: "{moves} of {n}\n"
  peg: "{peg}<{disks:-5}>"
  disk: "d{disk}"
  between_pegs: " "
  between_disks: "+"
  empty: "-"
  top_first: true
END
    printf '%s\n' '{2} in 3' 'L<d1+d2> M<-    > R<-    >' ' 1|1|L |M' 'L<d2   > M<d1   > R<-    >' ' 2|2|L |R' \
        'L<-    > M<d1   > R<d2   >' ' 3|1|M |R' 'L<-    > M<-    > R<d1+d2>' '3 of 2' >wanted
    huger-gen -p hanoi 2 | huger-render -c a.yaml | diff wanted -
    printf 'A -> B\nA -> C\nB -> C\n' | huger-render -c a.yaml | diff wanted -
    expect 0 huger-check -c a.yaml -p hanoi -n 2 --strict wanted
    expect 0 huger-check -c a.yaml --strict wanted
    huger-gen -c a.yaml --print-config >printed
    huger-gen -p hanoi 2 | huger-render -c printed | diff wanted -
    huger-gen 1 2 3 | huger-render -c a.yaml >pairs
    expect 0 huger-check -c a.yaml -n 1,2,3 --strict pairs
}

@test "templates: a bad one is a config error with its line" {
    for bad in 'move: "{form} {to}"' 'move: "{from} {to"' 'move: "Move {disk}\n"' 'start: "{disk}"' 'peg: "{peg}"' 'end: "{step:x}"' 'empty: "}"'; do
        printf 'max_disks: 9\ntranscript:\n  %s\n' "$bad" >a.yaml
        expect 2 huger-gen -c a.yaml 1
        has err "a.yaml:3: ${bad%%:*}: "
    done
}

@test "templates: slips of format are named in a course's own" {
    huger-gen -c "$COURSE" 3 | huger-render -c "$COURSE" -n 3 >right
    expect 0 huger-check -c "$COURSE" -n 3 right
    while IFS='|' read -r edit mistake; do
        sed "$edit" right >slipped
        expect 1 huger-check -c "$COURSE" -n 3 -f json slipped
        json '[.verdict, .causes[].mistake] | join("; ")' "fail; $mistake"
    done <<'END'
s/disk/Disk/|letter case
/^Move/s/$/./|other punctuation
s/disk/ring/|other wording
3s/$/ /|a space at the end
y/ABC/123/|other peg names
$d|no closing line
$s/Total moves/Moves/|a changed last line
1i Enter n:|a prompt
1s/^/Enter n: /|a prompt
2G|a blank line
END
}

@test "templates: --learn writes the sample, and its like for another size" {
    lists 4 | sed 's/=\[\([^]]*\)\]\( *\)/=[\1]/g' >sample
    expect 0 huger-check --learn sample -o learned.yaml
    for size in 1 4 11; do
        lists $size | sed 's/=\[\([^]]*\)\]\( *\)/=[\1]/g' | cmp - <(huger-gen -c learned.yaml $size | huger-render -c learned.yaml)
    done
    expect 0 huger-check --learn "$FIXTURES/golden/huger-3.txt" -o learned.yaml
    huger-gen -c learned.yaml 5 | huger-render -c learned.yaml | sed 's/^ //' | cmp - <(huger-gen 5 | huger-render)
}

# learned_from START MOVE END [PEGS]: learns from the sample for 3 disks that those phrases write.
learned_from() {
    printf 'names: {pegs: [%s]}\ntranscript: {start: "%s", move: "%s", end: "%s"}\n' "${4:-A, B, C}" "$1" "$2" "$3" >wanted.yaml
    echo 'assignment: {puzzle: hanoi}' >>wanted.yaml
    huger-gen -p hanoi 3 | huger-render -c wanted.yaml -n 3 >sample
    expect 0 huger-check --learn sample -o learned.yaml
}

writes_what_was_wanted() {
    huger-gen -p hanoi 7 | huger-render -c wanted.yaml -n 7 >wanted
    huger-gen -c learned.yaml 7 | huger-render -c learned.yaml -n 7 | cmp - wanted
    expect 0 huger-check -c learned.yaml -n 7 --require format wanted
    lacks learned.yaml guess
}

@test "templates: --learn finds zero padding, and a start that shows no state" {
    learned_from '' '#{step:02} disk {disk}: {from} -> {to}\n' 'Total: {moves:04}\n'
    equal "$(sed -n '1p; $p' sample | paste -sd ' ')" '#01 disk 1: A -> C Total: 0007'
    writes_what_was_wanted
    equal "$(sed -n '10p; 100p' wanted | cut -d' ' -f1 | xargs)" '#10 #100'
    for move in '{state}\n\n' 'After move {step}:\n{state}\n' '{from} -> {to}\n{state}\n'; do
        learned_from '' "$move" ''
        writes_what_was_wanted
    done
}

@test "templates: --learn says where it guesses, and what else an assignment needs" {
    learned_from 'Moving {n} disks from 1 to 3\n' '{from} -> {to}\n' 'All on peg 3\n' '1, 2, 3'
    grep -q '^  start: .*# a guess: {n} was 3, which may be the peg' learned.yaml
    grep -q '^  end: .*# a guess: 3 is taken for the peg' learned.yaml
    learned_from 'Lab 7\n' '{from} -> {to}\n' ''
    grep -q '^  start: .*# a guess: {moves} was 7, which may be a fixed number' learned.yaml
    learned_from 'How many disks? {n}\n' '{from} -> {to}\n' ''
    grep -q '^  start: .*# a guess: .* was typed in' learned.yaml
    learned_from '' '{from} -> {to}\n' '' 'Oak, Elm, Ash'
    grep -q '^  pegs: .*# a guess' learned.yaml
    sed 's/# \([a-z]*: \)/\1/' learned.yaml >a.yaml
    expect 0 huger-grade -c a.yaml --print-config
    for key in title sizes require language feed; do grep -q "^  $key: " out; done
}

@test "templates: a trace is shown under a config that names its goal peg" {
    printf 'A -> B\nA -> C\nB -> C\nA -> B\nC -> A\nC -> B\nA -> B\n' >sample
    expect 0 huger-check --learn sample -o learned.yaml
    huger-gen -c learned.yaml 3 | huger-render -c learned.yaml | cmp - sample
}

@test "templates: --learn prints no config that its own sample would fail" {
    printf 'names: {pegs: letters}\ntranscript: {start: "Game\\n{state}\\n"}\n' >wanted.yaml
    { huger-gen -p hanoi --goal 1 2 && huger-gen -p hanoi 3; } | huger-render -c wanted.yaml >sample
    expect 2 huger-check --learn sample
    has err 'would not pass it'
    equal "$(cat out)" ''
}

@test "templates: --learn names the first line that it cannot explain" {
    huger-gen -c "$COURSE" 3 | huger-render -c "$COURSE" -n 3 >right
    sed '5s/Move/Now move/' right >sample
    expect 2 huger-check --learn sample
    has err 'sample:5: '
    equal "$(cat out)" ''
    sed 3d right >sample
    expect 2 huger-check --learn sample
    has err 'a sample must be right'
}

@test "templates: a wrong state is shown in the program's own layout" {
    lists 3 pop >buggy
    expect 1 huger-check -p hanoi -n 3 -f json buggy
    json '.fault.code, .fault.line' 'wrong-state 4'
    equal "$(jq -r .fault.expected out | tr -s ' ')" "$(lists 3 | sed -n 4p | tr -s ' ')"
    equal "$(jq -r .fault.got out)" "$(sed -n 4p buggy)"
    expect 1 huger-check -p hanoi -n 3 -f json "$FIXTURES/states/wrong-arrows-no-pop.txt"
    json '.fault.expected' 'A -> 3 -> 2'
}

@test "templates: a long run is read alike by a fitted template and line by line" {
    lists 10 | sed 's/=\[\([^]]*\)\]\( *\)/=[\1]/g' >right
    for edit in '' '900s/\[/[9, /' '901y/ABC/BCA/' '1200d' '1501s/ring ./ring 7/'; do
        sed "$edit" right >long
        huger-check -p hanoi -n 10 long >out || ! cmp -s long right
        HUGER_NO_FAST_PATHS=1 huger-check -p hanoi -n 10 long | diff out -
        cmp -s long right || has out error
    done
}

@test "templates: states may come before their move, ahead of it or behind it" {
    lists 3 | sed '1d; $d' >right
    sed '$d' right >before
    awk 'NR > 1 && NR % 2 == 0 { move = $0; next } { print } move { print move }' right >ahead
    awk 'NR % 2 { last = $0 } NR % 2 == 0 { print; print last } END { print last }' right >behind
    expect 0 huger-check -p hanoi -n 3 before ahead behind
    for file in before ahead behind; do
        expect_shell 1 "sed '0,/B=\[2, 1/s//B=[1, 2/' $file | huger-check -p hanoi -n 3"
    done
    expect_shell 1 "sed '\$d' behind | huger-check -p hanoi -n 3"
}

@test "templates: shows demands the board at each moment that it lists" {
    lists 3 | sed '1d; $d' >plain
    { cat plain && tail -n 1 plain; } >all
    sed 1d all >no-start
    sed -n '1p; /=>/p; $p' plain >ends
    grep '=>' plain >none
    while read -r moments verdicts; do
        echo "assignment: {puzzle: hanoi, sizes: 3, shows: [$moments]}" >a.yaml
        huger-check -c a.yaml -f json all plain no-start ends none >out || true
        json 'if .ok then "ok" elif .verdict == "fail" and .fault.code == "missing-state" then .fault.step else .fault end' "$verdicts"
    done <<'END'
start,moves,end ok 7 0 1 0
start ok ok 0 ok 0
moves ok ok ok 1 1
end ok ok ok ok 7
END
    expect 0 huger-check -c "$ROOT/docs/assignments/hanoi.yaml" -n 3 "$FIXTURES/drawings/leonding.txt"
}
