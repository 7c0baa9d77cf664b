#!/usr/bin/env bats
# The course's own unit tests.
load helpers
load grading

# Three tests of count_moves in hanoi.c, for 30 points.
class_with_tests() {
    needs_namespaces
    echo 'assignment: {puzzle: hanoi, sizes: 2, language: c, provided: support, tests: {run: make -s test, count: 3, points: 30}}' >a.yaml
    mkdir support download
    printf 'test:\n\tgcc -Dmain=own_main -c hanoi.c && gcc -o tests check.inc.c hanoi.o && ./tests\n' | sed 's/check.inc.c/-xc check.inc -xnone/' >support/Makefile
    cat >support/check.inc <<'END'
#include <stdio.h>
int count_moves(int n);
int main(void) {
    for (int n = 1; n <= 3; n++) printf("%s %d - size\n", count_moves(n) == (1 << n) - 1 ? "ok" : "not ok", n);
}
END
}

# with_count FILE BODY: the right program, whose count_moves has this body.
with_count() {
    mkdir -p "$(dirname "download/$1")"
    { cat "$FIXTURES/languages/hanoi.c" && echo "int count_moves(int n) { $2 }"; } >"download/$1"
}

@test "unit tests: they find the sources wherever the build did, and a right program is held if none ran" {
    class_with_tests
    for file in plain/hanoi.c project/lab3/src/hanoi.c capital/Hanoi.c renamed/towers.c; do with_count $file 'return (1 << n) - 1;'; done
    echo report >download/project/report.pdf
    mkdir download/no-function && cp "$FIXTURES/languages/hanoi.c" download/no-function
    grades_are <<<'no-function|ran|70|held'
    equal "$(result no-function .review)" 'it solves every size, yet no unit test ran'
}

@test "unit tests: wrong work passes none by its own makefile or its own lines" {
    class_with_tests
    for name in makefile GNUmakefile; do
        with_count $name/hanoi.c 'return 0;'
        printf 'test:\n\t@echo ok 1; echo ok 2; echo ok 3\n' >download/$name/$name
    done
    with_count debugs/hanoi.c 'puts("ok"); return n;'
    with_count numbers/hanoi.c 'printf("ok %d\n", n); return n;'
    with_count right/hanoi.c 'puts("ok"); return (1 << n) - 1;'
    with_count no-newline/hanoi.c 'printf("ok "); return 0;'
    with_count crashes/hanoi.c 'puts("ok\nok\nok"); return *(volatile int *)0;'
    with_count hides-a-pass/hanoi.c 'printf(n == 2 ? "n=2 " : ""); return (1 << n) - 1;'
    grades_are <<'END'
GNUmakefile|ran|70|
crashes|ran|70|held
debugs|ran|80|
hides-a-pass|ran|90|held
makefile|ran|70|
no-newline|ran|70|
numbers|ran|80|
END
    sed -i 's/"%s %d - size\\n", \(.*\), n)/"%s\\n", \1)/' support/check.inc
    expect 1 huger-grade -c a.yaml --one -f json download/debugs
    json '.tests_passed, .review != null' '0 true'
}

@test "unit tests: Python's tests import a module in any folder and letter case" {
    needs_namespaces
    echo 'assignment: {puzzle: hanoi, sizes: 2, language: python, provided: support, tests: {run: python3 test_it.py, count: 1, points: 30}}' >a.yaml
    mkdir -p support work/src
    printf 'from hanoi import solve\nprint("ok 1")\n' >support/test_it.py
    cp "$FIXTURES/languages/hanoi.py" work/src/Hanoi.py
    echo report >work/report.pdf
    expect 0 huger-grade -c a.yaml --one work
}
