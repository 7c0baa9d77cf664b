#!/usr/bin/env bats
# What a new user tries first.
load helpers

ASSIGNMENT=$ROOT/docs/assignments/huger.yaml

@test "first steps: the ending of the output's name picks its format" {
    huger-gen 2 | huger-render -o game.txt
    expect 0 huger-render -o game.trace game.txt
    diff <(grep -v '^#' game.trace) <(huger-gen 2 | grep -v '^#')
    expect 0 huger-check -o report.json game.txt
    equal "$(jq .ok report.json)" true
    expect 0 huger-check -o report.CSV game.txt
    has report.CSV 'game.txt,true,100'
    expect 0 huger-check -f text -o text.json game.txt
    has text.json 'ok: run 1'
    echo 'assignment: {sizes: 2}' >a.yaml
    expect 0 huger-grade -c a.yaml --one -o one.json game.txt
    equal "$(jq .score one.json)" 100
}

@test "first steps: a trace is drawn as its own game under an assignment" {
    for above in '' '\n' '$ huger-gen 2\n' 'My game\r\n\r\n'; do
        { printf '%b' "$above" && huger-gen 2; } >trace
        expect 0 huger-render -c "$ASSIGNMENT" trace
        cmp out <(huger-gen 2 | huger-render)
        huger-render -c "$ASSIGNMENT" < <(cat trace) | cmp - out
    done
    expect_shell 1 'huger-gen 2 | huger-render -n 3'
}

@test "first steps: a trace of Hanoi that is checked as Huger says so first" {
    huger-gen -p hanoi 3 >trace
    for options in '-n 3' '-p huger' "-c $ASSIGNMENT"; do
        expect_shell 1 "huger-check $options trace"
        head -n 2 out | xargs | grep -q -- 'pass -p hanoi'
    done
}

@test "first steps: a passing report stays short" {
    huger-gen -a optimal 3 | tee one >two
    expect 0 huger-check one two
    lacks out MoveStackOfPairs
    lacks out progress
    equal "$(grep -c . out)" 3
    expect 1 huger-check --require algorithm one
    has out 'It is made by MoveStackOfPairs'
}
