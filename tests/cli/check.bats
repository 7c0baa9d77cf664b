#!/usr/bin/env bats
load helpers

# Files with the same options are judged in one process.
@test "check: every sample gets its verdict" {
    cd "$FIXTURES"
    for table in {samples,forms,lines,answers,drawings,doubt,states,trust}/expected.tsv; do
        tail -n +2 "$table" | sed "s|^|${table%/*}/|"
    done | sort -t $'\t' -k2,2 -s >"$WORK/rows"
    equal "$(grep -cP '\t(right\tfail|wrong\tpass)\t' "$WORK/rows")" 0
    cut -f2 "$WORK/rows" | uniq | while read -r wanted; do
        mapfile -t files < <(wanted=$wanted awk -F '\t' '$2 == ENVIRON["wanted"] { print $1 }' "$WORK/rows")
        eval "OPTIONS=($wanted)"
        huger-check -f json "${OPTIONS[@]}" "${files[@]}" || (($? == 1))
    done >"$WORK/reports"
    jq -r '[.file, .verdict, (.fault | .code // "-", .run // "-", .step // "-")] | @tsv' "$WORK/reports" |
        diff <(cut -f1,4- "$WORK/rows") -
    (($(wc -l <"$WORK/reports") > 250))
}

matches_fault() {
    expect 1 huger-check -f json "${OPTIONS[@]}" "$CASE"
    json '.fault | .code, .run, .step, .line' "$*"
    expect 1 huger-check "${OPTIONS[@]}" "$CASE"
    grep -q "^$CASE:$4: .*\[$1\]" out
}

@test "check: every fault code has its run, step and line" {
    each_case "$FIXTURES/faults" matches_fault
}

gives_hint() {
    expect 1 huger-check -f json "${OPTIONS[@]}" "$CASE"
    jq -r .fault.hint out | tee -a hints >"$(basename "$CASE")"
    sed -i '/^A recursion with/d' hints # Those come from trying slips, and not from the table.
    has "$(basename "$CASE")" "$1"
}

@test "check: every hint has a fixture that fires it" {
    each_case "$FIXTURES/hints" gives_hint
    { huger-gen 1 | huger-render && yes | head -c 2000000; } | huger-check -n 1 | grep 'printing never stops' >>hints
    equal "$(sort -u hints | wc -l)" "$(($(grep -c '^    {ON' "$ROOT/lib/check/hints/hints.c") + 1))" # and one for a doubt
}

# The first part of right work has nothing wrong with it but its end.
blames_only_the_cut() {
    [[ "$1 $2" == 'right pass' && ${OPTIONS[*]} == *-n* ]] || return 0
    head -n $(($(wc -l <"$CASE") * 2 / 3)) "$CASE" >part
    huger-check -f json "${OPTIONS[@]}" part >out || (($? == 1))
    jq -r --arg file "$CASE" '.fault | select(.certain and .mistake) | "\(.mistake): \($file)"' out >>mistakes
}

@test "check: no hint blames the code of right work that is cut short" {
    for folder in forms lines; do
        each_case "$FIXTURES/$folder" blames_only_the_cut
    done
    (($(grep -c '^output cut off' mistakes) > 20))
    expect 1 grep -v -e '^output cut off' -e '^nothing printed' -e '^no moves recognised' -e '^a state is not printed' mistakes
}

@test "check: a passing run takes one line" {
    expect_shell 0 'huger-gen 1 2 3 | huger-render | huger-check -n 1,2,3 --strict'
    equal "$(wc -l <out)" 3
}

@test "check: the feedback matches the golden file" {
    cd "$SAMPLES"
    code=0
    huger-check -n 2 --strict huger-{fixed-peg-numbers,loose,stale-state,stops-early}.txt powershell-utf16.txt \
        >"$WORK/out" || code=$?
    equal $code 1
    diff "$WORK/out" "$FIXTURES/golden/feedback.txt"
}

@test "check: no report grows with the trace" {
    huger-gen 9 | huger-render | sed 's/^1:.*/1:Z/; s/disk ./disk Q/; s/\.$//' >wrong
    expect 1 huger-check -n 9 --strict wrong
    (($(wc -l <out) < 80))
}

@test "check: a divergence names the call and its move" {
    huger-gen 3 | sed '7s/.*/3 1 0/' | head -n 7 >trace
    expect 1 huger-check --strict --ignore format,goal,states trace
    has out 'It is made by MoveStackOfPairs(1, 1, 0, 2), called from MoveStackOfPairs(2, 0, 1, 2)'
    has out 'next move is disk 3 from peg 1 to peg 2'
}

@test "check: a format fault shows invisible characters" {
    sed '5s/ Move/\tMove/' "$FIXTURES/golden/assignment-sample.txt" >tabbed
    expect 1 huger-check -n 1 --strict tabbed
    has out 'column 8'
    has out 'Step 1:\tMove'
}

@test "check: the JSON has the interface's example values" {
    expect 1 huger-check -n 2 -f json "$SAMPLES/huger-fixed-peg-numbers.txt"
    json '.ok, .score, .max_score, (.fault | .code, .run, .step, .line)' 'false 45 100 empty-peg 1 6 25'
    json '.runs[0] | .puzzle, .n, .moves, .start, .final, .assumed' 'huger 2 5 A,1,B,2// /B,2/1,A []'
    json '.runs[0] | .optimal_moves, .remaining, .first_wasted_step, .first_divergent_step' '8 5 5 6'
    json '.runs[0].aspects | .runs, .rules, .disks, length' 'pass fail unknown 8'
}

@test "check: a count above 2^53 is a string, and an unknown one is null" {
    expect_shell 0 'huger-gen -p hanoi --steps 1-3 64 | huger-check --ignore goal -f json'
    json '.runs[0] | .optimal_moves, .remaining | tojson' '"18446744073709551615" "18446744073709551612"'
    huger-gen -p hanoi --pegs 4 --steps 2-3 13 >slice
    expect 0 huger-check --ignore goal -f json slice
    json '.runs[0] | .optimal_moves, .remaining' 'null null'
    expect 2 huger-check --ignore goal --require optimal slice
}

@test "check: on four pegs, any solution of the right length is the algorithm" {
    printf '#huger-trace 1 puzzle=hanoi n=3 pegs=4\n1 0 %s\n2 0 %s\n3 0 3\n2 %s 3\n1 %s 3\n' 1 2 2 1 2 1 1 2 >both
    expect 0 huger-check --require algorithm,optimal both
    huger-gen -p hanoi 3 | sed 's/ 2$/ 3/; s/^\(. \)2/\13/' >long
    expect 1 huger-check -p hanoi -n 3 --pegs 4 --require algorithm long
    has out '[not-algorithm]'
}

@test "check: an aspect earns the share of the runs that pass it" {
    { huger-gen 1 2 3 && huger-gen 4 | sed 's/ moves=129//; 100,$d'; } >trace
    expect 1 huger-check -n 1,2,3,4 --scoring aspects -f json trace
    json '.score, .max_score' '95 100'
    expect 1 huger-check -n 1,2,3,4 --scoring aspects --points rules=10,goal=40 -f json trace
    json '.score, .max_score' '40 50'
    echo 'grading: {scoring: aspects, points: {goal: 8}}' >c.yaml
    expect 1 huger-check -n 1,2,3,4 -c c.yaml -f json trace
    json '.score, .max_score, .config' '6 8 c.yaml'
}

@test "check: one slip hides nothing else, and later runs are judged" {
    cat "$FIXTURES"/faults/{same-peg,wrong-disk,unfinished}.txt >three
    expect 1 huger-check -p hanoi -n 2,2,2 -f json three
    json '.runs[].aspects | [.rules, .disks, .goal]' \
        '["fail","unknown","unknown"] ["pass","fail","pass"] ["pass","pass","fail"]'
}

@test "check: only a complete replay exits 0" {
    expect 1 huger-check --ignore rules,goal,disks,states,runs "$FIXTURES/faults/same-peg.txt"
    huger-gen 2 | huger-render >whole
    for ((size = 0; size < $(wc -c <whole) - 7; size += 11)); do
        expect_shell 1 "head -c $size whole | huger-check -q -n 2"
        equal "$(wc -c <out)" 0
    done
}

@test "check: --input reads the student's input file" {
    printf '1\r\n2 3\r\n' >sizes
    expect 0 huger-check --input sizes --strict "$SAMPLES/huger-exact.txt"
    echo 1 two >sizes
    expect 2 huger-check --input sizes "$SAMPLES/huger-exact.txt"
    has err "'two' is not a size"
}

@test "check: fast and general paths agree wherever a transcript stops" {
    mkdir stops
    for lines in {1..165}; do
        head -n "$lines" "$FIXTURES/golden/huger-3.txt" >"stops/$lines"
    done
    HUGER_NO_FAST_PATHS=1 expect 1 huger-check -n 3,4 --strict -f json stops
    mv out general
    expect 1 huger-check -n 3,4 --strict -f json stops
    diff out general
}

@test "check: --skip and --pattern hold to the end of an exact transcript" {
    local swapped='Step {step}: Move disk {to} from peg {from} to peg {disk}.'
    huger-gen --puzzle hanoi 2 | huger-render >exact
    expect 0 huger-check --puzzle hanoi -n 2 exact
    expect 1 huger-check --puzzle hanoi -n 2 --pattern "$swapped" exact

    huger-gen 3 | huger-render >exact
    expect 0 huger-check -n 3 --skip DEBUG exact
    for skip in 'Step 15:' 'step {step}: Move disk A' '{*} disk A' '0:A1B2C3' '2:1'; do
        HUGER_NO_FAST_PATHS=1 huger-check -n 3 --skip "$skip" -f json exact >general || (($? == 1))
        huger-check -n 3 --skip "$skip" -f json exact | diff general -
    done
    expect 1 huger-check -n 3 --skip 'Step 15:' exact
}

@test "check: a run on other pegs gets the same hint when strict" {
    huger-gen 1 2 | huger-render | sed 's/peg 1/peg x/g; s/peg 2/peg 1/g; s/peg x/peg 2/g; /^[0-2]:/d' >swapped
    expect 1 huger-check -n 1,2 --require algorithm -f json swapped
    json '.runs[].faults[].mistake // empty' 'colours swapped colours swapped'
}

@test "check: the report never replaces what it is about" {
    cp "$FIXTURES/golden/huger-3.txt" work.txt
    expect 2 huger-check -o ./work.txt work.txt
    cmp work.txt "$FIXTURES/golden/huger-3.txt"
}

@test "check: endless chatter earns nothing" {
    expect_shell 1 'yes | huger-check -n 1 -f json'
    json .score 0
}

@test "check: each slip of format is named, once, with its count" {
    huger-gen 2 | huger-render >right
    while IFS='|' read -r edit cause; do
        sed -z "$edit" right >slipped
        expect 1 huger-check -n 2 --strict -f json slipped
        json '.causes[] | .mistake, .count' "$cause"
    done <<'END'
s/Step [0-9]*/Step 0/g|a wrong step number 11
s/Move/move/g|letter case 11
s/Move/Take/g|other wording 11
s/Done!/Finished./|a changed last line 1
s/Starting at\n//|a missing line 1
s/^/How many?\n/|a prompt 1
s/: Move/, Move/g|other punctuation 11
s/: Move/:  Move/g|other spacing 11
s/\nStep/\n  Step/g|spaces at the start 11
END
}
