#!/usr/bin/env bats
# The third verdict.
load helpers

DOUBT=$FIXTURES/doubt
STRAY=$DOUBT/wrong-stray-move-as-a-question.txt

@test "doubt: every report says unsure, and accuses nobody" {
    expect 1 huger-check -p hanoi -n 2 -f json "$STRAY"
    json '.ok, .verdict, .doubt.code, .doubt.line, .fault == .doubt, .aspects.rules' 'false unsure unreadable-line 2 true unknown'
    expect 1 huger-check -p hanoi -n 2 "$STRAY"
    has out ':2: unsure: '
    has out '2 | Move from C to A?'
    has out 'pass --skip'
    lacks out error
    lacks out fail
    expect 1 huger-check -p hanoi -n 2 --audience student "$STRAY"
    has out 'unsure: '
    lacks out --skip
    expect 1 huger-check -p hanoi -n 2 -f csv "$STRAY" "$DOUBT/prompt-on-same-line-lists-the-pegs.txt" "$DOUBT/wrong-goal-ends-on-the-helper-of-sad.txt"
    equal "$(sed 's/.*,//' out | xargs)" 'verdict unsure pass fail'
    for format in tap gradescope html; do
        expect 1 huger-check -p hanoi -n 2 -f $format "$STRAY"
        has out unsure
    done
    echo 2 >input
    expect 2 huger-check -p hanoi --judge testlib input "$STRAY" answer
    has err unsure
}

@test "doubt: a certain fault outranks a doubt, which is still told" {
    printf '%s\n' 'Move disk 2 from A to B' 'Move disk 2 from A to C' 'C A is the next move' 'Move disk 1 from B to C' >moves
    expect 1 huger-check -p hanoi -n 2 -f json moves
    json '.verdict, .fault.code, .doubt.line' 'fail wrong-disk 3'
}

@test "doubt: a picture that is not understood is one, which --ignore states waives" {
    for file in "$DOUBT"/wrong-picture-unread-*; do
        expect 1 huger-check -p hanoi -n 3 -f json "$file"
        expect 0 huger-check -p hanoi -n 3 --ignore states "$file"
    done
    expect 1 huger-check -p hanoi -n 3 -f json "$DOUBT/wrong-picture-unread-line-per-peg-frozen.txt"
    json '.verdict, .doubt.code' 'unsure unchecked-state'
}

@test "doubt: rules between the moves, and a title in big letters, are no picture" {
    printf '%s\n' ' _   _  ___  __' '| |_| || _ ||  |' '==========' >moves
    huger-gen -p hanoi 3 | awk '!/^#/ { print "Move from " $2 " to " $3 "\n----------" }' >>moves
    expect 0 huger-check -p hanoi -n 3 moves
}

@test "doubt: output with no game in it fails" {
    for text in '' 'Hello, world!' 'Enter the number of disks: ' 'Segmentation fault'; do
        echo "$text" >moves
        expect 1 huger-check -p hanoi -n 3 -f json moves
        json '.verdict, .fault.code' 'fail no-moves'
    done
}

@test "doubt: huger-grade holds a student whose score rests on one" {
    mkdir class
    cp "$STRAY" class/student1.txt
    cp "$DOUBT/prompt-on-same-line-lists-the-pegs.txt" class/student2.txt
    echo 'assignment: {puzzle: hanoi, sizes: [2], sources: "*.txt"}' >a.yaml
    expect 1 huger-grade -c a.yaml -o graded class
    equal "$(jq -r '.review' graded/results.jsonl | cut -c1-13 | xargs)" 'output line 2 null'
    has graded/index.html 'Move from C to A?'
}

@test "doubt: the exemptions in the docs are those in the code" {
    sed -n '/EXEMPTIONS\[\] =/,/;/p' "$ROOT/lib/read/notes/move_talk.c" | grep -oP '\{"\K[^"]+' >coded
    sed -n '/^| the line is | for example | how we know/,/^$/p' "$ROOT/docs/reading.md" | tail -n +3 | cut -d'|' -f2 | sed 's/^ //; s/ $//; /^$/d' | diff coded -
    (($(wc -l <coded) > 5))
}

same_from_a_pipe() {
    huger-check -f json "${OPTIONS[@]}" <"$CASE" >filed || (($? == 1))
    dd bs=7 status=none <"$CASE" | { huger-check -f json "${OPTIONS[@]}" || (($? == 1)); } | cmp - filed || fail "$CASE"
}

@test "doubt: the same bytes get the same report from a file and, in small reads, from a pipe" {
    for table in "$FIXTURES"/*/expected.tsv; do
        each_case "$(dirname "$table")" same_from_a_pipe
    done
}

@test "doubt: a last move that could not be read is no unfinished game" {
    expect_shell 1 "echo '(A -> B) -> (A -> C) -> (B -> C)' | huger-check -p hanoi -n 2 -f json"
    json .verdict unsure
}
