#!/usr/bin/env bats
# A grade does not depend on the machine. HUGER_TOOLCHAINS may list folders with other compilers, parted by colons;
# `make test-toolchains` fetches some.
load helpers
# shellcheck disable=SC2016 # for the inner scripts
load grading

# with_each_toolchain TOOL COMMAND...: runs it with each listed folder that has the tool first on PATH.
with_each_toolchain() {
    local folders folder found=0
    IFS=: read -ra folders <<<"${HUGER_TOOLCHAINS:-}"
    for folder in "${folders[@]}"; do
        [[ -x $folder/$1 ]] || continue
        PATH=$folder:$PATH "${@:2}"
        found=1
    done
    ((found)) || skip "HUGER_TOOLCHAINS has no other $1"
}

grade_old_c() {
    echo 'assignment: {puzzle: hanoi, sizes: [1, 2, 3], language: c, feed: each}' >a.yaml
    rm -rf graded
    expect 0 huger-grade -c a.yaml -o graded "$FIXTURES/old-c"
    equal "$(cat err)$(result implicit .toolchain)" "$(gcc --version | head -n 1)"
}

@test "toolchain: old-fashioned C builds with the system's gcc" {
    needs_namespaces
    grade_old_c
}

@test "toolchain: old-fashioned C builds with newer gccs" {
    needs_namespaces
    with_each_toolchain gcc grade_old_c
}

grade_compact_java() {
    mkdir -p download
    cat >download/student1.java <<'END'
record Move(int disk, char from, char to) {}

void hanoi(int n, char from, char to, char spare) {
    if (n == 0) return;
    hanoi(n - 1, from, spare, to);
    IO.println("Move disk " + n + " from " + from + " to " + to);
    hanoi(n - 1, spare, to, from);
}

void main() { hanoi(Integer.parseInt(IO.readln()), 'A', 'C', 'B'); }
END
    cp download/student1.java 'download/student-2 (1).java'
    { echo 'class Game {' && cat download/student1.java && echo '}'; } >download/student3.java
    for shape in 'feed: each' "call: \"hanoi({n}, 'A', 'C', 'B')\""; do
        [[ $shape == feed* ]] || rm download/student3.java
        echo "assignment: {puzzle: hanoi, sizes: [1, 2], language: java, $shape}" >a.yaml
        expect 0 huger-grade -c a.yaml -o "graded ${shape:0:4}" download
    done
}

@test "toolchain: a main at the top of a Java 25 file runs" {
    needs_namespaces
    with_each_toolchain javac grade_compact_java
}

@test "toolchain: the compiler is the one on the instructor's PATH, and the sandbox sees nothing beside it" {
    needs_namespaces
    echo 'assignment: {puzzle: hanoi, sizes: 2, language: c}' >a.yaml
    chmod a+rx . && mkdir bin lib && echo secret >bin/notes
    cat >bin/gcc <<END
#!/bin/sh
[ "\$1" != --version ] || exec echo "own gcc 99"
[ ! -e $PWD/bin/notes ] && exec /usr/bin/gcc -DOWN "\$@"
END
    chmod a+rx bin/gcc
    sed '1i #ifndef OWN\n#error another compiler\n#endif' "$FIXTURES/languages/hanoi.c" >hanoi.c
    expect 0 env PATH="$PWD/bin:$PATH" huger-grade -c a.yaml --one -f json hanoi.c
    json .toolchain 'own gcc 99'

    printf '#!%s/missing\n' "$PWD" >bin/gcc
    expect 0 env PATH="$PWD/bin:$PATH" huger-grade -c a.yaml --one -f json "$FIXTURES/languages/hanoi.c"
    has err "the sandbox cannot run $PWD/bin/gcc, which your PATH gives for gcc, so /usr/bin/gcc is used in its place"
    json .toolchain "$(/usr/bin/gcc --version | head -n 1)"
}

@test "toolchain: jobs that cannot see each other do not all pick one user" {
    ((EUID == 0)) || skip 'only root runs programs as other users'
    echo 'assignment: {puzzle: hanoi, sizes: 2, run: id -u}' >a.yaml
    mkdir download && touch download/student1.txt
    for job in 1 2 3 4; do expect 1 huger-grade -c a.yaml --sandbox user -o graded$job download; done
    (($(cat graded?/outputs/student1.txt | sort -u | wc -l) > 2))
}
