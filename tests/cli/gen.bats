#!/usr/bin/env bats
load helpers

@test "gen: one pair is the documented trace" {
    expect 0 huger-gen 1
    diff - out <<'END'
#huger-trace 1 puzzle=huger n=1 moves=2
1 0 2
A 0 1
#end
END
}

@test "gen: 2, 3 and 4 pairs take 11, 40 and 129 moves" {
    for pair in 2:11 3:40 4:129; do
        equal "$(huger-gen "${pair%:*}" | grep -vc '^#')" "${pair#*:}"
    done
}

@test "gen: cached blocks give the bytes of a plain recursion" {
    awk 'function f(n, a, c, b) { if (n) { f(n - 1, a, b, c); print n, a, c; f(n - 1, b, c, a) } }
         BEGIN { f(17, 0, 2, 1) }' >plain
    huger-gen -p hanoi 17 | grep -v '^#' | cmp - plain
}

@test "gen: sizes come from stdin, however they are typed" {
    printf '\xef\xbb\xbf1\r\n\r\n 2, 3\t4' | huger-gen --count >out
    equal "$(xargs <out)" '2 11 40 129'
}

@test "gen: each size is answered before the next is typed" {
    mkfifo sizes
    huger-gen <sizes | huger-render >answer 3>&- &
    exec 7>sizes
    echo 1 >&7
    # shellcheck disable=SC2016
    expect_shell 0 'for i in {1..600}; do grep -q Done answer && exit; sleep 0.05; done; exit 1' 7>&-
    exec 7>&-
    wait
    cmp answer "$FIXTURES/golden/assignment-sample.txt"
}

@test "gen: a bad size is named, and the rest still run" {
    expect_shell 2 'echo 1 x 0 33 -4 2.5 99999999999999999999 2 | huger-gen --count'
    equal "$(xargs <out)" '2 11'
    equal "$(grep -c 'is not a size' err)" 6
    has err "'33'"
}

@test "gen: counts do not wrap at full size" {
    equal "$(huger-gen -p hanoi --count 64)" 18446744073709551615
    equal "$(huger-gen --count 32)" $((5 * 3 ** 31 - 34))
    equal "$(huger-gen -p hanoi --pegs 4 --count 64)" 18433
}

@test "gen: move 2^63 of 64 disks carries the largest" {
    expect 0 huger-gen -p hanoi --steps 9223372036854775808 64
    equal "$(grep -v '^#' out)" '64 0 2'
    huger-gen -p hanoi --steps 18446744073709551614- 64 >last
    expect 0 huger-check -f json last
    json '.runs[0] | .moves, .remaining, .first_step' '2 0 18446744073709551614'
}

@test "gen: a slice is the same lines of the whole" {
    for options in '7' '-a optimal 9' '-p hanoi 11' '-p hanoi --pegs 4 40' '--scramble 9 10'; do
        read -ra words <<<"$options"
        huger-gen "${words[@]}" | grep -v '^#' >whole
        huger-gen --steps 700-1400 "${words[@]}" | grep -v '^#' | cmp - <(sed -n 700,1400p whole)
        huger-gen --steps 900- "${words[@]}" | grep -v '^#' | cmp - <(tail -n +900 whole)
    done
}

@test "gen: a slice far into 32 pairs renders and checks" {
    huger-gen --steps 1000000000000000-1000000000009999 32 >slice
    expect 0 huger-check --ignore goal --require algorithm slice
    expect 1 huger-check slice
    expect 0 huger-render slice
    has out 'Step 1000000000009999: '
    lacks out 'Done!'
    huger-render -f trace <out | cmp - slice
}

@test "gen: custom ends get a shortest solution" {
    huger-gen --start 1,A/B/2 --goal A,2/1,B/ >trace
    expect 0 huger-check --require optimal -f json trace
    json '.runs[0] | .start, .final' '1,A/B/2 A,2/1,B/'
    equal "$(huger-gen --goal any --count 1 2 3 4 | xargs)" '1 5 14 34'
    equal "$(huger-gen -p hanoi --start 2 --goal 1 2 | grep -v '^#' | xargs)" '1 2 0 2 2 1 1 0 1'
}

@test "gen: a seed gives the same start in every release" {
    expect 0 huger-gen --scramble 3 3
    has out ' start=1,A,2/B,C/3'
    expect 0 huger-gen --scramble 4 3
    lacks out ' start=1,A,2/B,C/3'
}

@test "gen: what cannot be done exits 2 and says why" {
    while IFS='|' read -r options why; do
        read -ra words <<<"$options"
        expect 2 huger-gen "${words[@]}" </dev/null
        has err "$why"
        equal "$(wc -l <err) $(wc -c <out)" '1 0'
    done <<'END'
--start B,A/1/2|smaller
--start A,A/1/|twice
--start 3,2,1//|-p hanoi
--steps 12 2|has 11 moves
--steps 0 2|out of range
--steps 5-3 2|out of range
--steps 18446744073709551616 2|64 bits
-p hanoi 65|1 to 64
--pegs 4 3|Huger has 3 pegs
-p hanoi --pegs 9 3|3 to 8
-p hanoi --pegs 4 --scramble 1 13|at most 2^24 positions
-a recursive --scramble 1 3|-a optimal
--start A,1// 2|not that of the position
END
}

@test "gen: a pipe gets the same bytes as a file, however late it is read" {
    for options in '10 9 10' '-a optimal 15 14' '-p hanoi 16 15 16' '-p hanoi --pegs 4 64' \
        '--scramble 3 16' '-p hanoi --steps 777-400001 30'; do
        read -ra words <<<"$options"
        huger-gen -o file "${words[@]}"
        huger-gen "${words[@]}" | cmp - file
        huger-gen "${words[@]}" | { sleep 0.2 && dd bs=999 status=none; } | cmp - file
    done
}
