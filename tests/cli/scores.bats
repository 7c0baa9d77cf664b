#!/usr/bin/env bats
# A score that a teacher can defend, and feedback that is true.
load helpers
load grading

# python_class [KEYS]: sizes 1 to 4 of Hanoi, each given alone unless KEYS say otherwise.
python_class() {
    needs_namespaces
    echo "assignment: {puzzle: hanoi, sizes: [1, 2, 3, 4], language: python, seconds: 1, ${1:-feed: each}}" >a.yaml
    mkdir download
}

RIGHT_BODY='solve(n - 1, a, c, b); move(n, a, b); solve(n - 1, c, b, a)'
ONE_GAME='solve(int(input()), "A", "C", "B")'

# student NAME BODY MAIN [PRINT]
student() {
    cat >"download/$1.py" <<END
def move(n, a, b): print(${4:-f'Move disk {n\} from {a\} to {b\}'})
def solve(n, a, b, c):
    if n > 0: $2
$3
END
}

# told: each student's score and causes are those on standard input.
told() {
    expect 1 huger-grade -c a.yaml -o graded download
    diff - <(jq -r '"\(.id) \(.score) \([.causes[].mistake] | join("; "))"' graded/results.jsonl)
}

@test "scores: huger-check and huger-grade give one output the same score" {
    python_class 'feed: together'
    each='import sys
for line in sys.stdin: print("Starting at"); solve(SIZE, "A", "C", "B"); print("Done!")'
    student slip 'solve(n - 1, a, b, c); move(n, a, b); solve(n - 1, c, b, a)' "${each/SIZE/int(line)}"
    student fixed "$RIGHT_BODY" "${each/SIZE/2}"
    told <<'END'
fixed 25 the same moves for every size
slip 58.75 wrong pegs in a recursive call
END
    expect 1 huger-check -c a.yaml -f json graded/outputs/{fixed,slip}.txt
    json .score '25 58.75'
}

@test "scores: an aspect that is not required costs nothing, and the others share its points" {
    huger-gen 1 2 3 4 | huger-render | sed 's/\.$//' >output
    expect 0 huger-check -c "$ROOT/docs/assignments/huger.yaml" --ignore format output
    has out 'full marks: 100 of 100 points'
    expect 1 huger-check -c "$ROOT/docs/assignments/huger.yaml" output
    has out 'score: 92 of 100 points'
    printf 'Move disk 2 from A to B\nMove disk 1 from A to C\nMove disk 2 from B to C\n' >output
    expect 1 huger-check -p hanoi -n 2 --points goal=30,disks=10,format=60 -f json output
    json '.score, .max_score' '75 100'
    huger-gen -p hanoi --steps 1-3 3 >slice
    expect 0 huger-check --ignore goal -f json slice
    json .score 100
}

@test "scores: a program that plays one size, or never ends, loses only the points for runs" {
    python_class 'feed: together'
    student once "$RIGHT_BODY" "$ONE_GAME"
    student again "$RIGHT_BODY" "$ONE_GAME
while input('Run again? ') == 'y': $ONE_GAME"
    student insists "$RIGHT_BODY" "$ONE_GAME
while input('Run again? ') not in ('y', 'n'): pass"
    all='import sys
for line in sys.stdin: print("Starting at"); solve(int(line), "A", "C", "B"); print("Done!")'
    student thanks "$RIGHT_BODY" "$all
while True: print('Thanks' * 99)"
    expect 1 huger-grade -c a.yaml -o graded download
    equal "$(column id score | xargs)" 'again|80 insists|80 once|80 thanks|80'
    sed -i 's/feed: together/feed: each/' a.yaml
    student repeats "$RIGHT_BODY" "n = int(input())
while True: solve(n, 'A', 'C', 'B')"
    expect 1 huger-grade -c a.yaml --one download/repeats.py
    has out 'score: 80 of 100 points'
}

@test "scores: a cause is named only if it is true, and its results are not" {
    python_class
    student unchanged 'solve(n - 1, a, b, c); move(n, a, b); solve(n - 1, a, b, c)' "$ONE_GAME"
    student move-first 'move(n, a, b); solve(n - 1, a, c, b); solve(n - 1, c, b, a)' "$ONE_GAME"
    student even-sizes "$RIGHT_BODY" 'n = int(input()); solve(n, "A", *("CB" if n % 2 else "BC"))'
    student fixed-spare 'solve(n - 1, a, 2, 0); move(n, a, b); solve(n - 1, 2, b, 0)' 'solve(int(input()), 1, 3, 0)'
    student formula-6 'c = 6 - a - b; solve(n - 1, a, c, 0); move(n, a, b); solve(n - 1, c, b, 0)' 'solve(int(input()), 0, 2, 0)'
    student formula-3 'c = 3 - a - b; solve(n - 1, a, c, 0); move(n, a, b); solve(n - 1, c, b, 0)' 'solve(int(input()), 1, 3, 0)'
    student total "$RIGHT_BODY; print('Total moves:', 2 ** n - 1)" "$ONE_GAME"
    student joined-arrows "$RIGHT_BODY" 'solve(int(input()), 1, 3, 2)' 'a, "->", b, end=""'
    student joined-words "$RIGHT_BODY" "$ONE_GAME" 'a, "to", b, end=""'
    student never-called "$RIGHT_BODY" ''
    cp "$FIXTURES/programs/one-disk-too-many.py" download
    expect 1 huger-grade -c a.yaml -o graded download
    diff - <(jq -r '"\(.id): \([.causes[].mistake] | join("; "))"' graded/results.jsonl) <<'END'
even-sizes: the wrong peg for even sizes
fixed-spare: a fixed spare peg
formula-3: a wrong formula for the spare peg
formula-6: a wrong formula for the spare peg
joined-arrows: no line end after each move
joined-words: no line end after each move
move-first: statements out of order
never-called: no main
one-disk-too-many: solves n + 1
total: a total printed inside the recursion
unchanged: the same pegs in every call
END
    expect 1 grep -E 'are right\.|is right,|first call.s arguments' <(jq -r 'select(.id != "even-sizes") | .causes[].hint' graded/results.jsonl)
    expect 1 grep -E 'call|recursion' <(result even-sizes '.causes[].hint')
}

@test "scores: causes stay true where the format is required too" {
    python_class 'feed: each, require: format'
    printf '%s\n' 'names: {pegs: letters}' 'transcript: {start: "", move: "Move disk {disk} from {from} to {to}\n", end: "Total: {moves} moves\n"}' >>a.yaml
    main='n = int(input()); solve(n, "A", "C", "B"); print("Total:", 2 ** n - 1, "moves")'
    student total "$RIGHT_BODY; print('Total:', 2 ** n - 1, 'moves')" "$ONE_GAME"
    student joined "$RIGHT_BODY" "$main" 'f"Move disk {n} from {a} to {b}", end=""'
    student endless "$RIGHT_BODY" "$main
while True: print('done')"
    student even-crash "$RIGHT_BODY" 'n = int(input()); 1 / (n % 2); print("Move disk 1 from A to C")'
    expect 1 huger-grade -c a.yaml -o graded download
    diff - <(jq -r '"\(.id): \([.causes[].mistake] | join("; "))"' graded/results.jsonl) <<'END'
endless: too much output
even-crash: an uncaught exception
joined: no line end after each move
total: a total printed inside the recursion
END
}

@test "scores: a Java student is told of a missing main, and never of cin" {
    needs_namespaces
    echo 'assignment: {puzzle: hanoi, sizes: [1, 2], language: java}' >a.yaml
    expect 1 huger-grade -c a.yaml --one "$FIXTURES/programs/NoMain.java"
    has out 'public static void main'
    echo 'void play(void) {}' >no-main.c
    echo 'assignment: {puzzle: hanoi, sizes: [1, 2], language: c}' >a.yaml
    expect 1 huger-grade -c a.yaml --one -f json no-main.c
    json .fault.mistake 'no main'
    expect 1 huger-check -n 1,2 "$FIXTURES/hints/one-size-read.txt"
    lacks out cin
}

@test "scores: a crash and a hang land at their fault, and each lost point has its sentence" {
    python_class 'args: "{n} --to C"'
    main='import sys; solve(int(sys.argv[1]), "A", "C", "B")'
    student crash "solve(n - 1, a, c, b); move(n, a, b); 1 / (3 - n); solve(n - 1, c, b, a)" "$main"
    student hang "solve(n - 1, a, c, b); move(n, a, b); exec('while n == 3: pass'); solve(n - 1, c, b, a)" "$main"
    student unnamed "$RIGHT_BODY; n == 4 and move(1, 'A', 'A')" "$main"
    student astray "solve(n - 1, a, c, b); move(n, a, b); n < 4 and solve(n - 1, c, b, a); n == 4 and move(1, 'A', 'B')" "$main"
    expect 1 huger-grade -c a.yaml -o graded download
    equal "$(column id mistake | grep astray)" 'astray|a move from an empty peg'
    expect 1 huger-grade -c a.yaml --one download/hang.py
    has out 'command:    | python3 hang.py 3 --to C'
    browse <<'END'
for name, limit in ("crash", "ZeroDivisionError in crash.py, line 3"), ("hang", "its limit of 1 second"):
    visit(f"graded/feedback/{name}.html")
    shows(".where", "For n = 3, after move 4")
    shows(".what", limit)
    shows(".command", f"python3 {name}.py 3 --to C")
    assert text(".last").strip().endswith("Move disk 1 from C to B\nMove disk 3 from A to C")
    shows(".caption", "The board after move 4")
    assert run("$('.board').ariaLabel") == "Peg A: empty. Peg B: 2, 1. Peg C: 3."
    assert [game.split(".")[0] for game in text(".games").split("\n")] == [
        "n = 1: solved", "n = 2: solved", "n = 3: not solved", "n = 4: not solved"]
    assert not run("$('.score .bad')") and "passed" not in text(".score")
    for row in run("[...document.querySelectorAll('.points tbody tr')].map(row => row.innerText)"):
        assert row.endswith("/20") and "not solved for n = 3 and n = 4." in row, row
END
}

@test "scores: each mistake on the lecture page has a large example, with no word of a student's own" {
    huger_assignment
    mkdir download
    cp "$CLASS"/{does-not-compile,first-size-only,no-full-stop,prompt,swapped-arguments,top-first,trailing-space}.cpp download
    sed 's/"Done!"/"Done! By Secretname"/' "$CLASS/right.cpp" >download/signed.cpp
    expect 1 huger-grade -c a.yaml -o graded download
    lacks graded/lecture.html Secretname
    browse <<'END'
screen(1920, 1080)
visit("graded/lecture.html")
sizes = run("[...document.querySelectorAll('article')].map(card => card.querySelector('.example dd, .moment')).map(part => parseFloat(getComputedStyle(part).fontSize))")
assert len(sizes) == 8 and min(sizes) >= 36, sizes
END
}
