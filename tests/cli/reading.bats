#!/usr/bin/env bats
load helpers

reads_the_same_when_pinned() {
    [[ $2 == pass && ${OPTIONS[*]} == '-p hanoi -n '? ]] || return 0
    expect 0 huger-check -f json "${OPTIONS[@]}" "$CASE"
    local reading
    reading=$(jq -r '.read_as | sub("^[^-]*"; "")' out)
    [[ $reading == --p* ]] || fail "$CASE: no options in $(jq .read_as out)"
    eval "OPTIONS+=($reading)"
    expect 0 huger-check --goal any "${OPTIONS[@]}" "$CASE"
    echo "$reading" >>pinned
}

@test "reading: the options in the report pin the reading" {
    each_case "$SAMPLES" reads_the_same_when_pinned
    (($(grep -c '^--pattern' pinned) > 20))
}

@test "reading: a prompt in unknown words may run into the first of a few moves" {
    printf 'Anzahl: siirrä 1 1 2\nsiirrä 2 1 3\nsiirrä 1 2 3\n' >moves
    expect 0 huger-check -p hanoi -n 2 moves
}

@test "reading: what was assumed and skipped is printed" {
    expect 0 huger-check "$SAMPLES/role-letters.txt"
    has out 'assumed: hanoi with 3 disks'
    has out 'say which are the start and the goal'
    expect_shell 0 "tr SAD QWK <'$SAMPLES/role-letters.txt' | huger-check"
    has out 'no order'
    expect 0 huger-check -f json "$SAMPLES/debug-lines-between.txt"
    json '.skipped_lines > 0' true
}

# The ways that a text file gets saved.
resave() {
    case $1 in
    crlf) sed 's/$/\r/' ;;
    cr) tr '\n' '\r' ;;
    bom) printf '\xef\xbb\xbf' && cat ;;
    utf16) printf '\xff\xfe' && sed 's/$/\r/' | iconv -t UTF-16LE ;;
    utf16be) printf '\xfe\xff' && iconv -t UTF-16BE ;;
    unended) head -c -1 ;;
    spaced) sed 's/$/ \n/' ;;
    titled) printf 'Homework 1\n\nEnter a size: ' && cat ;;
    upper) tr '[:lower:]' '[:upper:]' ;;
    esac
}

@test "reading: a file gives the same verdict however it was saved" {
    for file in "$SAMPLES"/{huger-exact,huger-stale-state,sentence,same-peg,count-then-pairs,states-only}.txt \
        "$FIXTURES"/released/trace-1/huger.trace "$FIXTURES"/faults/empty-peg.txt; do
        filter='[.ok, .fault.code, .fault.step, (.runs | map(.final))]'
        clean=$(huger-check -f json "$file" | jq -c "$filter")
        for way in crlf cr bom utf16 utf16be unended spaced titled upper; do
            equal "$file $way $(resave $way <"$file" | huger-check -f json | jq -c "$filter")" "$file $way $clean"
        done
    done
}

@test "reading: encoding, line ends and the last newline do not count against format" {
    for way in crlf bom utf16 unended; do
        resave $way <"$SAMPLES/huger-exact.txt" >saved
        expect 0 huger-check -n 1,2,3 --strict saved
    done
}

@test "reading: the size is found beyond the window, in a pipe too" {
    huger-gen -p hanoi 16 | awk '!/^#/ { print "from " $2 " to " $3 }' >moves
    expect_shell 0 'cat moves | huger-check -f json'
    json '.runs[0] | .n, .moves' '16 65535'
}

@test "reading: moves that start with their disk are found after a window's worth of prose" {
    for bytes in 30000 60000 70000; do
        for end in '\n' ' '; do
            yes 'Let us go slowly and work it all out, as it is no easy job.' | head -c $bytes | tr '\n' "$end" >reply
            huger-gen -p hanoi 4 | awk 'NR == 1 { print "" } !/^#/ { print $1 " moves from " $2 " to " $3 }' >>reply
            expect 0 huger-check -p hanoi -n 4 reply
        done
    done
}

@test "reading: a solution read backwards is not tried" {
    huger-gen -p hanoi 3 | awk '!/^#/ { print $3, $2 }' >backwards
    expect 1 huger-check -p hanoi -n 3 backwards
    expect 0 huger-check -p hanoi -n 3 --pattern '{to} {from}' backwards
}

@test "reading: eight pegs with words for names" {
    huger-gen -p hanoi --pegs 8 12 |
        awk 'BEGIN { split("ash birch cedar elm fir oak pine yew", p) } !/^#/ { print $1 ": " p[$2 + 1] " => " p[$3 + 1] }' >moves
    expect 0 huger-check -p hanoi -n 12 --pegs 8 --require optimal moves
    expect 1 huger-check -p hanoi -n 12 --pegs 7 moves
}

@test "reading: disks numbered from 0" {
    huger-gen -p hanoi 4 | awk '!/^#/ { print "disk " $1 - 1 " goes from " $2 + 1 " to " $3 + 1 }' >moves
    expect 0 huger-check -p hanoi -n 4 moves
    has out 'from 0'
}

@test "reading: a later trace version is refused by name" {
    expect_shell 1 "printf '#huger-trace 2 puzzle=hanoi n=1\n1 0 2\n' | huger-check"
    has out 'version 2'
}

@test "reading: traces of version 1 open, whole" {
    expect 0 huger-check -f json "$FIXTURES/released/trace-1"
    json '.runs[] | .final' 'A,2/1,B/ /4,3,2,1// /A/1 /A,B/1,2 //3,2,1 //2,1'
    for name in huger four-pegs custom-ends slice; do
        huger-render -f trace "$FIXTURES/released/trace-1/$name.trace" | cmp - "$FIXTURES/released/trace-1/$name.trace"
    done
}

@test "reading: inputs that the fuzzers found or started from" {
    for target in reader long_trace pattern position config template csv; do
        expect 0 "$BUILD/tests/replay-$target" "$FIXTURES/fuzz/$target"/*
    done
    expect 0 "$BUILD/tests/replay-reader" "$FIXTURES"/{samples,faults,hints,lines,drawings}/*.txt
}

@test "reading: a game of one move, bare or after a title and a prompt" {
    mkdir games
    count=0
    while IFS= read -r move; do
        count=$((count + 1))
        echo "$move" >games/$count
        printf 'Tower of Hanoi\nEnter the number of disks: %s\nTotal moves: 1\n' "$move" >games/$count-asked
    done <"$FIXTURES/one-disk-wordings.txt"
    expect 0 huger-check -p hanoi -n 1 games
}

@test "reading: prose does not solve the one-disk game" {
    mkdir prose
    split -l 1 - prose/ <<'END'
The program does not compile.
A solution could be to build all of the C libraries again with other flags
Written by Some Student <student@example.org>
Permission is granted to persons to whom the software is given
main.cpp:1:3: error: expected a declaration
Tower of Hanoi
Version 1.3.7
Segmentation fault (core dumped)
Please try again from the start
END
    expect 1 huger-check -p hanoi -n 1 -f json prose
    equal "$(jq .ok out | sort | uniq -c | xargs)" '9 false'
}

@test "reading: illegal moves do not turn the states upside down" {
    printf '%s\n' '[3, 2, 1] [] []' '[3, 2] [] [1]' '[3] [] [1, 2]' '[] [] [1, 2, 3]' >states
    expect 1 huger-check -p hanoi -n 3 -f json states
    json '.fault | .code, .step' 'larger-on-smaller 2'
}

@test "reading: disks named by words" {
    huger-gen -p hanoi 3 |
        awk 'BEGIN { split("small medium large", d) } !/^#/ { print "Move the " d[$1] " disk from " $2 " to " $3 }' >moves
    expect 0 huger-check -p hanoi -n 3 moves
    sed -i '5s/small/large/' moves
    expect 1 huger-check -p hanoi -n 3 -f json moves
    json '.fault | .code, .step' 'wrong-disk 5'
}

@test "reading: sentences with no newline between them" {
    for n in 1 2 3 6; do
        huger-gen -p hanoi $n | awk '!/^#/ { printf "Move disk %d from %c to %c", $1, $2 + 65, $3 + 65 }' >moves
        expect 0 huger-check -p hanoi -n $n moves
    done
}

# sentences FORMAT [PEG...]: Hanoi's three disks, with the disk, source and target for the format.
sentences() {
    huger-gen -p hanoi 3 |
        awk -v format="$1\n" -v names="${2:-A B C}" 'BEGIN { split(names, p) } !/^#/ { printf format, $1, p[$2 + 1], p[$3 + 1] }'
}

@test "reading: Roman numerals for pegs" {
    for names in 'I II III' 'i ii iii'; do
        sentences 'Move disk %s from %s to %s' "$names" >moves
        expect 0 huger-check -p hanoi -n 3 moves
        has out "--pegs ${names// /,};"
    done
}

@test "reading: a move in another wording is not skipped after the goal" {
    { sentences 'Move disk %s from %s to %s' && echo 'C -> A'; } >moves
    expect 1 huger-check -p hanoi -n 3 moves
    { sentences 'Move disk %s from %s to %s' && sentences '%.0s%s -> %s'; } >twice
    expect 0 huger-check -p hanoi -n 3 twice
    sed -i '10s/.*/A -> A/' twice
    expect 1 huger-check -p hanoi -n 3 twice
}

@test "reading: rubbish in the disk's place is a wrong disk" {
    for rubbish in None undefined %%d '{n}' n; do
        sentences "Move disk $rubbish%.0s from %s to %s" >moves
        expect 1 huger-check -p hanoi -n 3 moves
        has out '[wrong-disk]'
    done
    huger-gen 10 | huger-render | sed 's/10\([ A-Z]\|$\)/:\1/' >tenth
    expect 1 huger-check -n 10 -f json tenth
    json '.fault | .code, .line' 'wrong-state 2'
    grep Move tenth >moves
    expect 1 huger-check -n 10 -f json moves
    json '.fault | .code, .step' 'wrong-disk 1'
}

@test "reading: towers drawn in numbers between the moves" {
    for gap in '|' 0; do
        huger-gen -p hanoi 3 | huger-render | awk -F: -v gap="$gap" '
            /^[0-2]:/ { for (i = split($2, disks, " "); i > 0; i--) at[$1, i] = disks[i] }
            /^2:/ {
                for (i = 3; i > 0; i--) print at[0, i] ? at[0, i] : gap, at[1, i] ? at[1, i] : gap, at[2, i] ? at[2, i] : gap
                print "0 1 2"
                split("", at)
            }
            /^Step/ { print $2 }' >drawn
        expect 0 huger-check -p hanoi -n 3 drawn
    done
}

@test "reading: a closing line's number is a total only where it counts" {
    for closing in '0 Lab 6' '0 Exit code 8' '0 Max stack depth: 6' '1 Siirrot yhteensä: 8'; do
        { sentences 'Move disk %s from %s to %s' && echo "${closing#* }"; } >moves
        expect "${closing%% *}" huger-check -p hanoi -n 3 moves
    done
}

# long_game N AWK: Hanoi, as the awk statement prints each move's step, disk, from and to.
long_game() {
    huger-gen -p hanoi "$1" |
        awk "!/^#/ { step++; disk = \$1; from = sprintf(\"%c\", \$2 + 65); to = sprintf(\"%c\", \$3 + 65); $2 }" >moves
    expect 0 huger-check -p hanoi -n "$1" --require algorithm moves
    expect 0 huger-check moves
    sed -i '$d' moves
    expect 1 huger-check -p hanoi -n "$1" moves
}

@test "reading: step numbers with thousands separators" {
    for mark in ',' . ' '; do
        long_game 12 'number = step < 1000 ? step : sprintf("%d'"$mark"'%03d", step / 1000, step % 1000)
            print "Step " number ": disk " disk " from " from " to " to'
    done
}

@test "reading: indentation that grows with depth" {
    for indent in '  ' '| ' '--'; do
        long_game 12 'for (i = disk; i < 12; i++) printf "%s", "'"$indent"'"; print "Move disk " disk " from " from " to " to'
    done
}

@test "reading: several moves to a line, with numbered pegs" {
    # shellcheck disable=SC2016 # for awk
    long_game 13 'printf "%d->%d%s", $2 + 1, $3 + 1, step % 8 ? " " : "\n"'
}

@test "reading: a largest disk that first moves late, in a wording of its own" {
    long_game 13 'print disk == 13 ? "At last the big one goes " from " => " to : "Move disk " disk " from " from " to " to'
}

@test "reading: the --skip that a report gives waives the line, and is counted" {
    sentences 'Move disk %s from %s to %s' | sed '3a checking if B -> A is safe' >moves
    expect 1 huger-check -p hanoi -n 3 -f json moves
    json '.fault | .code, .line' 'unreadable-line 4'
    eval "expect 0 huger-check -p hanoi -n 3 -f json $(jq -r .fault.hint out | grep -o -- '--skip.*') moves"
    json .skipped_lines 1
}

@test "reading: pegs given in full-width letters are the plain ones" {
    sentences 'Move disk %s from %s to %s' >moves
    expect 0 huger-check -p hanoi -n 3 --pegs Ａ,Ｂ,Ｃ --goal Ｃ moves
}
