#!/usr/bin/env bats
load helpers

# refused CODE WORDS COMMAND: with 256 MiB to live in. Sanitizers map terabytes, so they go uncapped.
refused() {
    local cap='ulimit -v 262144'
    [[ -z ${HUGER_SANITIZED:-} ]] || cap=:
    expect_shell "$1" "$cap; $3"
    cat out err >both
    has both "$2"
}

# endless COMMAND: both readers, with sizes and without.
endless() {
    refused 1 '[over-limit]' "$1 | huger-check"
    refused 1 '[over-limit]' "$1 | huger-check -p hanoi -n 3"
    refused 1 '[over-limit]' "$1 | huger-render >/dev/null"
}

@test "limits: endless chatter" {
    endless 'yes still thinking'
    endless "yes ''"
    endless "{ huger-gen -p hanoi 3 | head -n 3; yes '# comment'; }"
}

@test "limits: one endless line" {
    endless "yes x | tr -d '\n'"
    endless "yes 'A->B B->A' | tr '\n' ' '"
}

@test "limits: endless legal moves" {
    endless "yes \$'Move disk 1 from A to B\nMove disk 1 from B to A'"
    endless "{ echo '#huger-trace 1 puzzle=hanoi n=3'; yes \$'1 0 1\n1 1 0'; }"
}

@test "limits: endless runs" {
    refused 1 '[over-limit]' 'yes 1 | huger-gen | huger-check'
    refused 1 '[extra-run]' 'yes 1 | huger-gen | huger-render | huger-check -n 1'
    refused 1 'more than 10000 runs' 'yes Starting at | huger-check -f json'
}

@test "limits: zeros" {
    endless 'cat /dev/zero'
    refused 2 'not a size' 'huger-gen </dev/zero'
    refused 2 '1 MiB' 'huger-gen -c /dev/zero 1'
    refused 2 '1 MiB' 'huger-check --input /dev/zero'
    refused 1 '16 MiB' 'huger-check --jsonl answer /dev/zero'
}

@test "limits: a number of a million digits" {
    head -c 1000000 /dev/zero | tr '\0' 7 >digits
    endless "{ echo '#huger-trace 1 puzzle=hanoi n=3'; cat digits; echo ' 0 1'; }"
    endless "{ echo 'Move disk 1 from A to C'; echo 'Move disk 2 from A to B'; printf 'Move disk '; cat digits; }"
    refused 2 'not a size' 'huger-gen <digits'
    refused 2 'whole number' "huger-gen -c <(printf 'max_disks: '; cat digits) 1"
}

@test "limits: YAML that is deep, or full of aliases" {
    { printf 'names: {pegs: ' && head -c 200000 /dev/zero | tr '\0' '['; } >deep.yaml
    refused 2 'deep.yaml:1: ' 'huger-gen -c deep.yaml 1'
    { echo 'names: {pegs: [&a x,' && yes '*a,' | head -n 100000 && echo ']}'; } >aliases.yaml
    refused 2 aliases 'huger-gen -c aliases.yaml 1'
}

@test "limits: a long line of moves is no fault" {
    huger-gen -p hanoi 18 | awk '!/^#/ { printf "(%s, %s), ", $2, $3 }' >line
    refused 0 'solved in 262143 moves' 'huger-check -p hanoi -n 18 line'
}
