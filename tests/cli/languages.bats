#!/usr/bin/env bats
# shellcheck disable=SC2016 # for the assignments' shells
load helpers
load grading

# class_in LANGUAGE FILE: starts a class whose students are changed copies of that right program.
class_in() {
    needs_namespaces
    RIGHT=$FIXTURES/languages/$2
    printf 'assignment: {puzzle: hanoi, sizes: [1, 2, 3], language: %s, feed: each, seconds: %s}\n' "$1" "${3:-1}" >a.yaml
    student right
}

# student ID [MARK CODE]...: the right program, with more code at each mark.
student() {
    local file=download/$1/${RIGHT##*/} text
    mkdir -p "download/$1"
    text=$(<"$RIGHT")
    for ((i = 2; i < $#; i += 2)); do
        text=${text/"/*${*:i:1}*/"/"${*:i+1:1}"}
        text=${text/"  #${*:i:1}"/"; ${*:i+1:1}"}
    done
    printf '%s\n' "$text" >"$file"
}

# The cases that every language has.
add_common_students() {
    local name=${RIGHT##*/}
    student utf16
    { printf '\xff\xfe' && sed 's/$/\r/' "$RIGHT" | iconv -t UTF-16LE; } >"download/utf16/$name"
    student accents BEGUN "$1 café, Größe"
    student latin1
    iconv -f UTF-8 -t LATIN1 "download/accents/$name" >"download/latin1/$name"
    student marked
    sed -i '1s/^/\xef\xbb\xbf/' "download/marked/$name"
}

@test "languages: C" {
    class_in c hanoi.c
    add_common_students //
    student ide
    mkdir -p download/ide/cmake-build-debug/CMakeFiles/3.25/CompilerIdC
    echo 'int main(int argc, char *argv[]) { return argc; }' >download/ide/cmake-build-debug/CMakeFiles/3.25/CompilerIdC/CMakeCCompilerId.c
    touch download/ide/cmake-build-debug/{1..1100}.txt
    mkdir -p download/parts/{src,include,build}
    echo 'void solve(int n, char from, char to, char spare); /* int main() {} */' >download/parts/include/solve.h
    sed '/^int main/,$d; s/^static //' "$RIGHT" >download/parts/build/testa.c
    printf '#ifdef TEST\nint main(void) { return 0; }\n#endif\n' >>download/parts/build/testa.c
    sed '/^static/,/^}/c #include "solve.h"' "$RIGHT" >download/parts/src/game.c
    printf '#include <CUnit/Missing.h>\nint check(void) { return 1; }\n' >download/parts/test_solve.c
    echo 'int check(void); int main(void) { return check(); }' >download/parts/a_test_driver.c
    student macro && sed -i 's/^int main/#define MOST (10)\n&/' download/macro/hanoi.c
    cp download/parts/a_test_driver.c download/macro
    cp download/parts/build/testa.c 'download/parts/build/testa - Copy.c'
    mkdir download/named-test && cp "$RIGHT" download/named-test/test.c
    student enter MOVED 'puts("Press Enter"); while (getchar() != 10);' BEGUN ''
    student crash MOVED 'if (n == 2 && getenv("N")[0] == 50) abort();'
    student hang SOLVED 'while (n == 1);'
    student stored SOLVED 'if (n > 3) puts("Move disk 1 from C to A");'
    student slow SOLVED 'while (n > 3);'
    student two && sed "s/'C', 'B'/'B', 'C'/" "$RIGHT" >download/two/old.c
    student warnings BEGUN "$(seq -f 'int error_%g;' 400) n = missing;"
    grades_are <<'END'
crash|crash|64.44|
hang|timeout|80|
stored|ran|0|held
two|ran|45|held
warnings|compile-error|0|held
END
    equal "$(result crash '[.runs[].moves]') $(result hang '[.runs[].moves]')" '[1,2,7] [1,3,7]'
    equal "$(result two .review)" 'the program has 2 entry points, and nothing says which is meant: hanoi.c would get 100, old.c would get 45'
    has out '3 held for review'
    has graded/feedback/warnings.html ' undeclared'
}

@test "languages: C++, and with AddressSanitizer" {
    class_in cpp hanoi.cpp
    add_common_students //
    student enter BEGUN 'std::cout << "Press Enter to start\n"; std::cin.get();' SOLVED 'while (std::cin.get() != 10);'
    student loose BEGUN 'std::ios::sync_with_stdio(false);' SOLVED '*(volatile int *)0 = 1;'
    student throws SOLVED 'std::vector<int>().at(1);'
    grades_are <<'END'
loose|crash|80|
throws|crash|80|
END
    equal "$(result throws .fault.message)" 'the program crashed: std::out_of_range'
    rm -r download graded
    sed -i 's/}$/, build: g++ -g -fsanitize=address -o program "$@"}/' a.yaml
    student leaks BEGUN 'new int;'
    student overflows SOLVED 'return (new int[2])[2];'
    grades_are <<<'overflows|crash|80|'
    equal "$(result overflows .fault.message)" 'the program crashed: heap-buffer-overflow in hanoi.cpp, line 14'
}

@test "languages: Java" {
    class_in java Hanoi.java 10
    add_common_students //
    mkdir -p download/project/src/{main,test}/java/edu/game
    { echo 'package edu.game;' && cat "$RIGHT"; } >download/project/src/main/java/edu/game/Hanoi.java
    echo 'package edu.game; import org.junit.Test; class Checks { @Test void t() {} }' >download/project/src/test/java/edu/game/Checks.java
    echo 'package edu.game; class HanoiTest { public static void main(String[] a) {} }' >download/project/src/test/java/edu/game/HanoiTest.java
    student scanners SOLVED 'System.out.println("Press Enter"); new Scanner(System.in).nextLine();'
    mv download/scanners/Hanoi.java 'download/scanners/Hanoi (1).java'
    student helper BEGUN 'new Demo();'
    echo 'class Demo { public static void main(String[] a) {} }' >download/helper/Demo.java
    student enter MOVED 'System.out.println("Press Enter"); in.nextLine();'
    student throws SOLVED 'System.err.print("Disks: "); new java.util.Stack<Integer>().pop();'
    student stored SOLVED 'int[] known = {0, 1, 3, 7}; n = known[n];' MOVED 'if (n > 3) System.exit(0);'
    student broken SOLVED 'n = "three";'
    grades_are <<'END'
broken|compile-error|0|held
stored|ran|0|held
throws|crash|80|
END
    equal "$(result throws .fault.message)" 'the program crashed: java.util.EmptyStackException in Hanoi.java, line 17'
    expect 0 huger-grade -c "$ROOT/docs/assignments/hanoi-java.yaml" --one "$RIGHT"
    printf 'assignment: {puzzle: hanoi, sizes: [1, 2], sources: "*.java", build: javac "$@", run: java Hanoi, feed: each}\n' >a.yaml
    expect 0 huger-grade -c a.yaml --one download/accents
}

@test "languages: Python" {
    class_in python hanoi.py
    add_common_students '0 #'
    student modules
    printf 'from hanoi import solve\nsolve(int(input()), "A", "C", "B")\n' >download/modules/play.py
    printf 'import unittest, play\nunittest.main()\n' >download/modules/checks.py
    printf 'def unused(:\n' >download/modules/draft.py
    mkdir -p download/modules/venv/lib/site-packages && echo 'print(1)' >download/modules/venv/lib/site-packages/a.py
    student timed && printf 'from hanoi import solve\nsolve(2, "A", "C", "B")\n' >download/timed/timing.py
    mkdir -p download/package/game && cp "$RIGHT" download/package/game/solver.py
    printf 'from .solver import solve\nsolve(int(input()), "A", "C", "B")\n' >download/package/game/__main__.py
    student group SOLVED 'raise ExceptionGroup("both", [KeyError(1)])'
    student enter-moves MOVED 'input("Press Enter\n")'
    student enter-end SOLVED 'input("Press Enter\n")'
    student enter-first BEGUN 'input("Press Enter\n")'
    student throws SOLVED '[].pop()'
    student noisy SOLVED 'print("debug\n" * 400000, file=sys.stderr); 1 / 0'
    student syntax SOLVED 'print "done"'
    student exits SOLVED 'sys.exit("bye")'
    student stored SOLVED 'n < 4 or solve(1, "C", "A", "B")'
    student hang SOLVED 'n > 1 or any(iter(int, 1))'
    student module BEGUN 'import not_installed'
    grades_are <<'END'
group|crash|80|
hang|timeout|80|
module|crash|0|held
noisy|crash|80|
stored|ran|0|held
syntax|compile-error|0|held
throws|crash|80|
timed|ran|25|held
END
    equal "$(result throws .fault.message)" 'the program crashed: IndexError in hanoi.py, line 15'
    equal "$(result syntax .fault.message)" 'the program does not compile: SyntaxError in hanoi.py, line 15'
    student totals SOLVED 'print("Total moves:", 2 ** n - 1)'
    expect 0 huger-grade -c "$ROOT/docs/assignments/hanoi-python.yaml" --one download/totals
    expect 1 huger-grade -c "$ROOT/docs/assignments/hanoi-python.yaml" --one download/modules
    has out 'no closing line'
    printf 'assignment: {puzzle: hanoi, sizes: [1, 2], sources: "*.py", run: python3 "$1", feed: each}\n' >a.yaml
    expect 0 huger-grade -c a.yaml --one download/modules
    printf 'assignment: {puzzle: hanoi, sizes: [1, 2, 3], language: python}\n' >a.yaml
    student enter-end SOLVED 'input("Press Enter\n")' BEGUN 'pass'
    sed -i 's/^        n = int(line)/&; print("Tower of Hanoi with", n, "disks")/' download/enter-end/hanoi.py
    expect 0 huger-grade -c a.yaml --one download/enter-end
}

@test "languages: the toolchain is tried first, and nothing is written where it fails" {
    class_in c hanoi.c
    for case in 'build: no-such-cc "$@"|no-such-cc: not found' 'build: gcc -std=c5 "$@"|-std=c5' 'run: no-such-runner|no-such-runner: not found' \
        'solution: broken.c| undeclared' 'solution: short.c|does not get full marks'; do
        echo 'int main(void) { return missing; }' >broken.c
        sed 's/n == 0/n == 1/' "$RIGHT" >short.c
        sed "s/}\$/, ${case%|*}}/" a.yaml >b.yaml
        expect 2 huger-grade -c b.yaml -o graded download
        has err "${case#*|}"
        [[ ! -e graded ]]
    done
    sed 's/}$/, solution: absent.c}/' a.yaml >b.yaml
    expect 0 huger-grade -c b.yaml --one download/right
    equal "$(cat err)" ''
}

@test "languages: nobody is held for a size that the solution or max_disks rules out" {
    class_in c hanoi.c
    student stored SOLVED 'if (n > 3) puts("Move disk 1 from C to A");'
    expect 1 huger-grade -c a.yaml --one -f gradescope download/stored
    json '.score, (.output | test("held for review"))' '0 true'
    sed 's/}$/, solution: download\/stored}/' a.yaml >b.yaml
    expect 0 huger-grade -c b.yaml --one download/stored
    echo 'max_disks: 3' >>a.yaml
    expect 0 huger-grade -c a.yaml --one download/stored
}

@test "languages: the course's unit tests earn their points, whether or not the program builds" {
    class_in c hanoi.c
    sed 's/# provided:/provided:/' "$ROOT/docs/assignments/hanoi.yaml" >a.yaml
    mkdir support
    printf 'test:\n\tgcc -o tests toh_test_driver.c toh_disk.c && ./tests\n' >support/makefile
    cat >support/toh_test_driver.c <<'END'
#include <stdio.h>
int works(int test);
int main(int argc, char *argv[]) {
    for (int i = 0; i < 31; i++) printf("Running test t%d ...%s\n", i, works(i) ? "\033[32m OK\033[0m" : " FAIL");
}
END
    sed 's/const long asked = .*/long asked = 0; scanf("%ld", \&asked);/' "$ROOT/tests/bench/course_frames.c" >download/right/hanoi.c
    echo 'int works(int test) { return 1; }' >download/right/toh_disk.c
    for id in no-driver template crashes boasts; do
        mkdir download/$id
        echo 'int main(void) { <type> board; }' >download/$id/toh_main_driver.c
    done
    cp download/right/toh_disk.c download/no-driver
    echo '<type> works();' >download/template/toh_disk.c
    echo 'int works(int test) { return 10 / (10 - test); }' >download/crashes/toh_disk.c
    echo 'int puts(const char *); int works(int test) { return puts("Running test mine ... OK"); }' >download/boasts/toh_disk.c
    grades_are <<'END'
boasts|compile-error|0|held
crashes|compile-error|19.35|held
no-driver|compile-error|60|held
template|compile-error|0|held
END
    expect 1 huger-grade -c a.yaml --one -f gradescope download/crashes
    json '.tests[-1].output, ([.tests[].max_score] | add | round)' '10 of the 31 unit tests pass 100'
    huger-grade -c a.yaml --print-config >printed.yaml
    huger-grade -c printed.yaml --print-config | cmp - printed.yaml
    printf 'assignment:\n  tests:\n    passed: "(ok"\n' >bad.yaml
    expect 2 huger-grade -c bad.yaml --one download/right
    has err 'bad.yaml:3: passed: this is no POSIX'
}

@test "languages: a provided entry point wins" {
    class_in c hanoi.c
    mkdir support
    sed '/^static/,/^}/c void solve(int, char, char, char);' "$RIGHT" >support/driver.c
    sed -i 's/}$/, provided: support}/' a.yaml
    sed '/^int main/,$d; s/^static //' "$RIGHT" >download/right/hanoi.c
    echo 'int main(void) { return 0; }' >download/right/a.c
    expect 0 huger-grade -c a.yaml --one download/right
    echo 'int main(void) { solve(3, 65, 67, 66); }' >>download/right/hanoi.c
    expect 0 huger-grade -c a.yaml --one download/right
    printf 'int check(void) { return missing; }\nint main(void) { return check(); }\n' >download/right/test.c
    expect 0 huger-grade -c a.yaml --one download/right
}
