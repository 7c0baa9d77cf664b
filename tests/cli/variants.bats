#!/usr/bin/env bats
load helpers

counts() {
    huger-gen -p hanoi --count "$@" | paste -sd ' '
}

@test "variants: the counts are 3^n - 1 and OEIS A005665, up to what 64 bits hold" {
    equal "$(counts --allow adjacent 1 2 3 4 5 40)" "2 8 26 80 242 $(python3 -c 'print(3 ** 40 - 1)')"
    equal "$(counts --allow cyclic --goal 1 1 2 3 4 5 6 7 8)" '1 5 15 43 119 327 895 2447'
    equal "$(counts --allow '0->1, 1->2; 2-0' -a recursive 1 2 3 4 5)" '2 7 21 59 163'
    equal "$(counts --allow adjacent --goal any 3) $(counts --allow 0-1,0-2,1-0,1-2,2-0,2-1 3)" '13 7'
    expect 2 huger-gen -p hanoi --allow adjacent --count 41
    has err 'more than 18446744073709551615 moves'
}

@test "variants: the header holds the list, and sizes set it aside" {
    huger-gen -p hanoi --allow adjacent -o game 3
    equal "$(head -n 1 game)" '#huger-trace 1 puzzle=hanoi n=3 moves=26 allow=0-1,1-0,1-2,2-1'
    expect 0 huger-check --require optimal,algorithm game
    expect 0 huger-check -p hanoi -n 3 --allow adjacent --require optimal,algorithm game
    expect 1 huger-check -p hanoi -n 3 --require optimal game
    has out 'allowed moves'
    expect 1 huger-check --allow cyclic -f json game
    json '.fault | .code, .step' 'forbidden-move 4'
    huger-render -f trace game | cmp - game
    huger-gen -p hanoi --allow cyclic --steps 1000000000-1000000100 30 | huger-check --require algorithm --ignore goal
}

@test "variants: every way of printing a forbidden move fails, and of printing the solution passes" {
    for allow in adjacent cyclic 0-1,1-0,1-2,2-0; do
        for format in trace text ansi; do
            huger-gen -p hanoi --allow $allow 7 | huger-render -f $format -o right
            expect 0 huger-check -p hanoi -n 7 --allow $allow --require optimal right
            huger-gen -p hanoi 8 | huger-render -f $format -o classic
            expect 1 huger-check -p hanoi -n 8 --allow $allow -f json classic
            json '.fault | .code, .step, .mistake' 'forbidden-move 2 the classic solution'
        done
    done
}

@test "variants: distances, progress and the first wasted move" {
    printf '%s\n' 'A -> B' 'B -> C' 'A -> B' 'C -> B' 'B -> C' >part
    expect 1 huger-check -p hanoi -n 2 --allow adjacent -f json part
    json '.runs[0] | .optimal_moves, .remaining, .first_wasted_step, .progress' '8 5 5 0.5'
    expect_shell 1 'huger-gen 2 | huger-check --allow cyclic -f json'
    json '.runs[0].remaining, .fault.code' 'null forbidden-move'
    expect_shell 0 "printf '%s\n' 'A -> B' 'B -> C' 'C -> D' | huger-check -p hanoi -n 1 --pegs 4 --allow adjacent"
    expect 2 huger-check -p hanoi -n 2 --allow 0-1,1-2 --require optimal part
}

@test "variants: every mix of --pegs, --allow, --start and --goal agrees with a search of the test's own" {
    expect 0 huger-gen -p hanoi --pegs 4 --allow adjacent --goal ///2,1 2
    equal "$(grep -vc '^#' out)" 10
    expect 0 python3 "$ROOT/tests/cli/ends.py"
}

@test "variants: in an assignment file and in records" {
    echo 'assignment: {puzzle: hanoi, sizes: 2, allow: [0-1, 1-2, 2-0], require: optimal}' >a.yaml
    huger-gen -c a.yaml 2 | huger-render -o game
    equal "$(grep -c ^Step game)" 7
    expect 0 huger-grade -c a.yaml --one game
    printf '{"n": 1, "allow": %s, "answer": "moves = [[1, 0, 2]]"}\n' '"adjacent"' '[[0, 2], [2, 1]]' null '"up"' >records
    expect 1 huger-check -p hanoi --jsonl answer records
    json .fault.code 'forbidden-move null null not-checked'
}

@test "variants: a bad list, or a game with no known solution, is named" {
    while IFS='|' read -r list cause; do
        for tool in 'huger-gen 1' huger-check huger-render; do
            expect_shell 2 "$tool -p hanoi --allow '$list' </dev/null"
            has err "$cause"
        done
    done <<'END'
|is not a move
A-B|counted from 0
0-1-2|'0-1-2' is not a move
0-1,1-3|the 3 pegs are 0 to 2
1-1|one peg
ajacent|did you mean 'adjacent'
END
    expect 2 huger-gen -p hanoi --allow 0-1,1-2 1
    has err 'not every peg can be reached'
    expect 2 huger-gen --allow cyclic 1
    expect 2 huger-gen -p hanoi --pegs 4 --allow cyclic 12
    has err 'at most 2^23 positions'
}

@test "variants: pictures show the allowed moves" {
    for format in ansi svg html; do
        huger-gen -p hanoi --allow 0-1,1-0,1-2,2-0 2 | huger-render -f $format -o picture
        has picture 'allowing 0-1,1-0,1-2,2-0'
    done
    arrows() { huger-gen -p hanoi "$@" 2 | huger-render -f svg --at 0 | grep -o '<path' | wc -l; }
    equal "$(arrows) $(arrows --allow cyclic) $(arrows --allow adjacent)" '0 9 12'
}
