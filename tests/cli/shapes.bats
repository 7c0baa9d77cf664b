#!/usr/bin/env bats
# Assignments with cases, an input of their own, arguments or a call.
# shellcheck disable=SC2016 # for the programs and the messages
load helpers
load grading

PROGRAMS=$FIXTURES/arguments

# A right program in each language, and one that ignores the pegs that it is given.
class_in_every_language() {
    needs_namespaces
    for file in "$PROGRAMS"/*; do
        mkdir -p "download/right-${file##*.}" "download/fixed-${file##*.}"
        cp "$file" "download/right-${file##*.}"
        sed 's|/\*READ\*/|from = "A"; to = "C";|; s|#READ|source, target = "AC"|' "$file" >"download/fixed-${file##*.}/${file##*/}"
    done
    sed -i 's|from = "A"; to = "C";|*from = 65; *to = 67;|' download/fixed-c/hanoi.c
}

# They solve the two cases with the usual pegs, and no other.
fixed_pegs_solve_half() {
    equal "$(column id score | grep right | xargs)" 'right-c|100 right-cpp|100 right-java|100 right-py|100'
    for language in c cpp java py; do
        equal "$(result fixed-$language '[.runs[].solved], .verdict, .review')" '[true,false,true,false] fail null'
    done
}

@test "shapes: arguments, in the language that each student chooses" {
    class_in_every_language
    mkdir download/both download/with-notes
    cp "$PROGRAMS"/hanoi.{c,py} download/both
    cp "$PROGRAMS/hanoi.c" download/with-notes && echo 'def unused(): pass' >download/with-notes/notes.py
    expect 1 huger-grade -c "$ROOT/docs/assignments/hanoi-arguments.yaml" -o graded download
    fixed_pegs_solve_half
    equal "$(result with-notes .score) $(result both '.review | test("2 entry points")')" '100 true'
    result right-c .toolchain | grep -q "$(gcc -dumpfullversion)"
    result right-java .toolchain | grep -q '^javac [0-9]'
}

@test "shapes: a program with arguments may wait for Enter at its end" {
    needs_namespaces
    { cat "$FIXTURES/arguments/hanoi.py" && echo 'input("Press Enter to exit")'; } >hanoi.py
    expect 0 huger-grade -c "$ROOT/docs/assignments/hanoi-arguments.yaml" --one hanoi.py
}

@test "shapes: an input in a layout of its own" {
    class_in_every_language
    sed 's/^  args: .*/  input: "{n}\\n{start} {goal}"/' "$ROOT/docs/assignments/hanoi-arguments.yaml" >a.yaml
    expect 1 huger-grade -c a.yaml -o graded download
    fixed_pegs_solve_half
}

@test "shapes: each field has its value, and a peg's name stays one word of text" {
    needs_namespaces
    cat >a.yaml <<'END'
names: {pegs: ["the left", "$(x) 'a", Third, Fourth]}
assignment:
  puzzle: hanoi
  language: python
  cases: [{n: 2}, {n: 3, pegs: 4, start: Third, goal: the left}]
  args: "--from {start} '{goal} !' {{n}}"
  input: "{N} {pegs} {spare} {1, 2}\n"
END
    sed -i 's/"$(x) /"a $(x) /' a.yaml
    mkdir download && echo 'import sys; print(sys.argv[1:], sys.stdin.read().strip())' >download/student1.py
    expect 1 huger-grade -c a.yaml -o graded download
    diff - graded/outputs/student1.txt <<'END'
['--from', 'the left', 'Third !', '{n}'] 2 3 a $(x) 'a {1, 2}
['--from', 'Third', 'the left !', '{n}'] 3 4 a $(x) 'a {1, 2}
END
    sed -i '/input:/d; s/args: .*/args: [-n, "{n} x"]/' a.yaml
    echo 'import sys; print(sys.argv[1:], repr(sys.stdin.read()))' >download/student1.py
    expect 1 huger-grade -c a.yaml -o second download
    equal "$(head -n 1 second/outputs/student1.txt)" "['-n', '2 x'] ''"
}

# function_class LANGUAGE FILE: in `own-main`, the whole program is handed in under another name.
function_class() {
    needs_namespaces
    sed "s/language: python/language: $1/" "$ROOT/docs/assignments/hanoi-function.yaml" >a.yaml
    ENDING=${2##*.}
    mkdir -p download/{own-main,misnamed,no-base-case}
    cp "$PROGRAMS/$2" "download/own-main/my work (1).$ENDING"
    sed 's/hanoi(/towers(/' "$PROGRAMS/$2" >"download/misnamed/$2"
    sed 's/n == 0/n == -9999999/; s/n > 0/True/' "$PROGRAMS/$2" >"download/no-base-case/$2"
}

function_grades_are() {
    grades_are
    equal "$(result misnamed '.causes[0].mistake')" 'the function is missing'
    result misnamed '.causes[0].hint' | grep -qF 'hanoi(1, "A", "C", "B")'
    expect 1 grep -r '\.huger-' graded/grades.csv
}

@test "shapes: a function in C" {
    function_class c hanoi.c
    mkdir -p download/parts/src
    sed '/^int main/,$d; s/^static //; s/printf(.*/say(n, from, to);/; 2a #include "say.h"' "$PROGRAMS/hanoi.c" >download/parts/src/solver.c
    echo 'void say(int, const char *, const char *);' >download/parts/say.h
    printf '#include <stdio.h>\nvoid say(int n, const char *a, const char *b) { printf("%%s -> %%s\\n", a, b); }\nint main(void) { puts("A -> B"); }\n' >download/parts/say.c
    printf '#include "src/solver.c"\nint main(void) { hanoi(3, "A", "B", "C"); }\n' >download/parts/test.c
    function_grades_are <<'END'
misnamed|compile-error|0|held
no-base-case|crash|0|held
END
}

@test "shapes: a function in C++" {
    function_class cpp hanoi.cpp
    function_grades_are <<'END'
misnamed|compile-error|0|held
no-base-case|crash|0|held
END
    cat >list.cpp <<'END'
#include <string>
#define int long long
struct Game {
    std::string solve(int n, char a, char b, char c) { return n ? solve(n - 1, a, c, b) + a + " to " + b + "\n" + solve(n - 1, c, b, a) : ""; }
};
signed main() { return 1; }
END
    sed -i "s/^  call: .*/  call: cout << Game().solve({n}, '{start}', '{goal}', '{spare}');/" a.yaml
    expect 0 huger-grade -c a.yaml --one list.cpp
}

@test "shapes: a function in Java" {
    function_class java Towers.java
    mkdir -p download/packaged/src/game
    sed '1i package game;
        s/^public class Towers {/class Helper { int size() { return 1; } }\n& static java.io.PrintStream out = System.out; static { out.println("A to B"); }/
        s/System.out.println("Disk/out.println("Disk/' "$PROGRAMS/Towers.java" >download/packaged/src/game/Towers.java
    function_grades_are <<'END'
misnamed|compile-error|0|held
no-base-case|crash|0|held
END
    result no-base-case .fault.message | grep -x 'the program crashed: java.lang.StackOverflowError in Towers.java, line [56]'
    echo 'assignment: {puzzle: hanoi, sizes: [1, 2], language: java, call: "Towers.hanoi({n}, \"1\", \"3\", \"2\");"}' >a.yaml
    expect 0 huger-grade -c a.yaml --one download/packaged
}

@test "shapes: a function in Python" {
    function_class python hanoi.py
    definition=$(sed '/^size/,$d' "$PROGRAMS/hanoi.py")
    add() { mkdir "download/$1" && printf '%s\n' "${@:2}" >"download/$1/lab.py"; }
    add test-call "$definition" 'print("Testing")' 'hanoi(30, "A", "C", "B")'
    add asks 'n = int(input("Disks? "))' "$definition" 'def main():' '    hanoi(n, "A", "C", "B")' 'while True:' '    main()'
    add guarded "$definition" 'if __name__ == "__main__":' '    hanoi(3, "A", "C", "B")' 'sys.exit(0)'
    add sets-up 'from __future__ import annotations' 'import sys' 'words = {}' 'words["to"] = "to"' 'say = sys.stdout.write' \
        'def hanoi(n: Size, a, b, c):' '    if n:' '        hanoi(n - 1, a, c, b); say(f"{a} {words[str().join(words)]} {b}\n"); hanoi(n - 1, c, b, a)'
    add helper 'from tools import say' "${definition/print(/say(}"
    printf 'say = print\nprint("A -> B")\n' >download/helper/tools.py
    add syntax 'def hanoi(n, a, b, c):' '    print "no"'
    function_grades_are <<'END'
misnamed|crash|0|held
no-base-case|crash|0|held
syntax|compile-error|0|held
END
    equal "$(result no-base-case .fault.message)" 'the program crashed: RecursionError in hanoi.py, line 6'
    equal "$(result syntax .fault.message)" 'the program does not compile: SyntaxError in lab.py, line 2'
    echo 'def solve(n, a="A", b="C", c="B"): return solve(n - 1, a, c, b) + [(a, b)] + solve(n - 1, c, b, a) if n else []' >list.py
    echo 'assignment: {puzzle: hanoi, sizes: [1, 2, 3], language: python, call: "print(solve({n}))"}' >a.yaml
    expect 0 huger-grade -c a.yaml --one list.py
}

@test "shapes: a bad case, field or call is told with its line, and nobody is graded" {
    mkdir download && touch download/student1.py
    while IFS='|' read -r lines message; do
        printf 'names: {pegs: [L, M, R]}\nassignment:\n  puzzle: hanoi\n  language: python\n%b\n' "$lines" >a.yaml
        expect 2 huger-grade -c a.yaml -o graded download
        has err "$message"
        [[ ! -e graded ]]
    done <<'END'
  cases:\n    - {n: 1}\n    - {goal: M}|a.yaml:7: cases: each case needs its size
  cases:\n    - {n: 1}\n    - {n: 2, gaol: M}|a.yaml:7: unknown key 'gaol'; did you mean 'goal'?
  cases:\n    - {n: 1}\n    - {n: 2, start: B}|a.yaml:7: cases: 'B' is none of the pegs L, M, R
  cases:\n    - {n: 2, start: R}|a.yaml:6: cases: the start and the goal are both peg R
  cases:\n    - {n: 2, pegs: 4}|a.yaml:6: cases: there are 4 pegs, and names.pegs names only 3
  cases:\n    - {n: 2, allow: sideways}|a.yaml:6: cases: --allow
  cases:\n    - {n: 0}|a.yaml:6: n: expected a whole number
  cases: [1, 2]|a.yaml:5: cases: expected a list
  sizes: 2\n  cases: [{n: 2}]|a.yaml:6: cases: they stand in place of `sizes`
  sizes: 2\n  input: "{size}"|a.yaml:6: input: unknown field 'size'
  sizes: 2\n  args: {n}|a.yaml:6: args: a text that starts with a field needs quotes
  sizes: 2\n  args: -n "{n}|a.yaml:6: args: a quote is never closed
  sizes: 2\n  goal: X\n  args: "{goal}"|a.yaml:7: 'X' is none of the pegs
  sizes: 2\n  call: hanoi({n}, "{strat}")|a.yaml:6: call: unknown field 'strat'; did you mean 'start'?
  sizes: 2\n  call: hanoi({n}, {start}, {goal})|a.yaml:6: call: the peg L would be read as a variable
  sizes: 2\n  call: hanoi({n} "{start}")|a.yaml:6: call: a comma is missing
  sizes: 2\n  call: print(hanoi({n})|a.yaml:6: call: a ')' is missing
  sizes: 2\n  call: hanoi({n}, "A)|a.yaml:6: call: a quote is never closed
  sizes: 2\n  call: hanoi|a.yaml:6: call: it calls nothing
  sizes: 2\n  pattern: "{form} to {to}"|a.yaml:6: pattern:
END
    for case in 'call: f()|just one' 'run: ./a|lists several'; do
        printf 'assignment:\n  language: [c, java]\n  %s\n' "${case%|*}" >a.yaml
        expect 2 huger-grade -c a.yaml --print-config
        has err a.yaml:3:
        has err "${case#*|}"
    done
}

@test "shapes: huger-check expects the cases as its runs" {
    cat >a.yaml <<'END'
names: {pegs: letters}
assignment:
  puzzle: hanoi
  cases: [{n: 2}, {n: 3, start: B, goal: A}, {n: 3, pegs: 4}, {n: 2, allow: adjacent}]
END
    games() {
        huger-gen -p hanoi 2
        huger-gen -p hanoi "$@" 3
        huger-gen -p hanoi --pegs 4 3
        huger-gen -p hanoi --allow adjacent 2
    }
    echo 'names: {pegs: letters}' >states.yaml
    printf 'names: {pegs: letters}\ntranscript: {start: "", move: "{from} -> {to}\\n", end: ""}\n' >moves.yaml
    for wording in states moves; do
        games --start 1 --goal 0 | huger-render -c $wording.yaml >right
        expect 0 huger-check -c a.yaml -f json right
        json '[.runs[].moves]' '[3,7,5,8]'
        games --start 1 --goal 2 | huger-render -c $wording.yaml >wrong
        expect 1 huger-check -c a.yaml -f json wrong
        json '.verdict, .fault.run' 'fail 2'
    done
    huger-gen -p hanoi 5 | expect 0 huger-check -c a.yaml -n 5
    huger-grade -c a.yaml --print-config >printed.yaml
    huger-grade -c printed.yaml --print-config | cmp - printed.yaml
}

@test "shapes: pattern and skip are keys, and --print-config shows what a language gives" {
    printf 'assignment: {puzzle: hanoi, sizes: 2, pattern: "{to}<{from}", skip: [e.g., Try], language: [c, python]}\n' >a.yaml
    printf 'e.g. C<A\nB<A\nC<A\nC<B\n' >output
    expect 0 huger-check -c a.yaml output
    expect 1 huger-check -c a.yaml --pattern '{from}<{to}' output
    expect 0 huger-grade -c a.yaml --print-config
    grep -q '^  # build: .*gcc -std=gnu11' out
    grep -q '^  # sources: \["\*.py"\]' out
    cp out printed.yaml
    huger-grade -c printed.yaml --print-config | cmp - printed.yaml
}

@test "shapes: a program has one reading, which its largest size gives" {
    needs_namespaces
    mkdir download && cp "$FIXTURES"/programs/* download
    echo 'assignment: {puzzle: hanoi, sizes: [1, 2, 3, 4, 5], feed: each, goal: any, language: [c, java, python]}' >a.yaml
    expect 1 huger-grade -c a.yaml -o graded download
    equal "$(result one-move-role-letters .score) $(result prompt-eats-first-move .score)" '100 100'
    equal "$(result letter-art-banner '.ok or .review != null')" true
    for id in title-is-a-move menu-first second-question python2-print conio-header NoMain; do
        equal "$id $(result $id '.score, .review != null')" "$id 0 true"
    done
}

@test "shapes: on the unlisted size, only running out of time with all right so far is excused" {
    needs_namespaces
    echo 'assignment: {puzzle: hanoi, sizes: [1, 2], language: c, feed: each, seconds: 1}' >a.yaml
    mkdir download
    add() { sed "s|/\*READ\*/|$2|; s|%8s %8s %8s.*|%8s\", size);|" "$PROGRAMS/hanoi.c" >"download/$1.c"; }
    add asks-aloud 'while (atoi(size) > 2) puts("Again:"), scanf("%8s", size);'
    add asks-quietly 'while (atoi(size) > 2) scanf("%8s", size);'
    add wrong-then-slow 'if (atoi(size) > 2) for (puts("Move disk 1 from A to C\\nMove disk 2 from A to C");;);'
    add slow 'while (atoi(size) > 2);'
    add right-then-slow 'if (atoi(size) > 2) for (puts("Move disk 1 from A to C");;);'
    grades_are <<'END'
asks-aloud|ran|0|held
asks-quietly|ran|0|held
wrong-then-slow|ran|0|held
END
    result asks-quietly .review | grep -q 'asks again when it is given size 3'
}

@test "shapes: --one gives the class's score for a file with a site's name" {
    needs_namespaces
    echo 'assignment: {puzzle: hanoi, sizes: 2, language: python, sources: hanoi.py, run: python3 hanoi.py}' >a.yaml
    mkdir entry
    sed 's/>/\&gt;/g; 1i <pre>' "$FIXTURES/languages/hanoi.py" >entry/student1_101_text.html
    for name in student1_LATE_101_9001_hanoi-2.py 'Student One_12_assignsubmission_file_hanoi.py' Lab_student1_attempt_2026-03-02-10-00-00_hanoi.py; do
        cp "$FIXTURES/languages/hanoi.py" "$name"
        expect 0 huger-grade -c a.yaml --one "$name"
    done
    echo 'assignment: {puzzle: hanoi, sizes: 2, language: python}' >a.yaml
    expect 0 huger-grade -c a.yaml --one entry/student1_101_text.html
}
