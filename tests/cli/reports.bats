#!/usr/bin/env bats
load helpers

make_class() {
    mkdir -p class/late class/.git
    cp "$SAMPLES/powershell-utf16.txt" class/a.txt
    cp "$SAMPLES/huger-fixed-peg-numbers.txt" class/b.txt
    cp "$SAMPLES/huger-fixed-peg-numbers.txt" class/late/c.txt
    echo junk | tee class/.hidden >class/.git/index
}

@test "reports: a folder is its files, sorted, hidden ones aside" {
    make_class
    expect 1 huger-check -n 2 -f csv class
    diff - <(cut -d, -f1-16 out) <<'END'
file,ok,score,max_score,runs,rules,disks,states,goal,algorithm,optimal,format,code,run,step,line
class/a.txt,true,100,100,pass,pass,pass,pass,pass,pass,fail,pass,,,,
class/b.txt,false,45,100,pass,fail,unknown,unknown,unknown,fail,fail,unknown,empty-peg,1,6,25
class/late/c.txt,false,45,100,pass,fail,unknown,unknown,unknown,fail,fail,unknown,empty-peg,1,6,25
END
    expect 1 huger-check -n 2 class
    has out '1 of 3 passed'
    has out '2  a slip in the recursion'
    mkdir empty
    expect 2 huger-check empty
}

@test "reports: each file is judged alone" {
    for options in '' '-n 2 --strict' '-p hanoi -n 3'; do
        read -ra words <<<"$options"
        expect 1 huger-check -f json "${words[@]}" "$SAMPLES"/*.txt
        for file in "$SAMPLES"/*.txt; do
            huger-check -f json "${words[@]}" "$file" || (($? == 1))
        done | diff - out
    done
}

@test "reports: a file that will not open gets its row, and the rest go on" {
    expect 2 huger-check -f json missing "$SAMPLES/sentence.txt"
    json '.ok' 'false true'
    has err 'missing: cannot open it'
}

@test "reports: prove reads the TAP" {
    make_class
    cp class/b.txt 'class/d # TODO later'
    cp class/b.txt $'class/e\nok 9'
    expect 1 huger-check -n 2 -f tap -o class.tap class
    expect 1 prove -e cat class.tap
    has out 'Tests: 5 Failed: 4'
    lacks out 'Parse errors'
    huger-check -n 2 -f tap -o good.tap class/a.txt
    expect 0 prove -e cat good.tap
}

@test "reports: Gradescope gets one object whose tests add up" {
    expect 1 huger-check -n 2 --strict --points rules=50,goal=30,format=20 -f gradescope "$SAMPLES/huger-loose.txt"
    json '.score, .output_format, ([.tests[].score] | add), ([.tests[].max_score] | add)' '80 text 80 100'
    json '[.tests[] | .status, .visibility] | unique' '["failed","passed","visible"]'
    expect 2 huger-check -f gradescope "$SAMPLES/huger-loose.txt"
    has err 'needs sizes'
}

@test "reports: a Kattis validator exits 42 or 43" {
    echo 2 >input
    mkdir feedback
    expect 42 huger-check --judge kattis input answer feedback/ <"$SAMPLES/huger-loose.txt"
    expect 43 huger-check --judge kattis input answer feedback/ <"$SAMPLES/huger-stops-early.txt"
    has feedback/judgemessage.txt '[unfinished]'
    has feedback/teammessage.txt 'hint:'
    expect 2 huger-check --judge kattis missing answer feedback/ </dev/null
}

@test "reports: a testlib checker exits 0 to 3" {
    echo 2 >input
    expect 0 huger-check --judge testlib input "$SAMPLES/huger-loose.txt" answer
    expect 1 huger-check --judge testlib --strict input "$SAMPLES/huger-stale-state.txt" answer report
    equal "$(wc -l <err)" 1
    equal "$(cat err)" "wrong answer $(cat report)"
    expect 2 huger-check --testset tests --judge testlib --group 1 input missing answer report -appes
    equal "$(xmllint --xpath 'string(/result/@outcome)' report)" presentation-error
    echo 'Move disk 1 from peg 0 to peg é.' >odd
    expect 1 huger-check --judge testlib --pattern 'from peg {from} to peg {to}.' input odd answer report -APPES
    equal "wrong answer $(xmllint --xpath 'string(/result)' report)" "$(cat err)"
    expect 2 huger-check --judge testlib --strict input "$SAMPLES/huger-loose.txt" answer
    expect 3 huger-check --judge testlib missing "$SAMPLES/huger-loose.txt" answer
    expect 3 huger-check --nonsense --judge testlib
    grep -q '^FAIL ' err
}

@test "reports: JSONL gives a result for each record, bad ones too" {
    cat >answers <<'END'
{"id": "a", "n": 2, "answer": "So: moves = [[1,0,1],[2,0,2],[1,1,2]]"}
{"id": 7, "n": 2, "goal": "B", "pegs": "A,B,C", "answer": "A -> C\nA -> B\nC -> B"}
not json

{"id": "c", "n": 3, "answer": "moves = [[1,0,1],[2,0,2],[1,1,2]]"}
{"id": "d", "n": 2}
{"id": "e", "n": 99, "answer": ""}
{"id": "f", "n": 2, "answer": [[1, 0, 1], [2, 0, 2], [1, 1, 2]]}
END
    expect 1 huger-check -p hanoi --jsonl answer answers
    json '"\(.id):\(.ok)"' 'a:true 7:true null:false c:false d:false e:false f:true'
}

@test "reports: names and students' text stay text" {
    name=$'=cmd|\e[31m"\xff,\n.txt'
    printf 'Move disk 1 from A to C\nMove disk 2 from A to B\nMove disk 1 from C to \xff\e]0;x\a\xe2\x80\xae\n' >"$name"
    for format in text json csv tap gradescope; do
        expect 1 huger-check -p hanoi -n 3 -f $format -- "$name"
        iconv -f UTF-8 -t UTF-8 out >/dev/null
        lacks out $'\e'
        lacks out $'\a'
        lacks out $'\xe2\x80\xae'
    done
    expect 1 huger-check -p hanoi -n 3 -f csv -- "$name"
    equal "$(wc -l <out)" 2
    equal "$(tail -n 1 out | head -c 3)" "\"'="
}
