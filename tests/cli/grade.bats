#!/usr/bin/env bats
# shellcheck disable=SC2016 # for the assignments' shells
load helpers

CLASS=$FIXTURES/class

huger_assignment() {
    sed 's/^  run: .*/&\n  seconds: 1/' "$ROOT/docs/assignments/huger.yaml" >a.yaml
}

# column NAME...: those of graded/grades.csv, as a spreadsheet reads them.
column() {
    python3 -c 'import csv, sys
for row in csv.DictReader(open("graded/grades.csv", encoding="utf-8-sig")): print(*(row[name] for name in sys.argv[1:]), sep="|")' "$@"
}

@test "grade: a Canvas zip of the class gives its statuses, scores, upload and feedback" {
    huger_assignment
    mkdir -p download/__MACOSX
    id=100
    for source in "$CLASS"/*.cpp; do
        cp "$source" "download/$(basename "$source" .cpp | tr -d -)_$((++id))_9${id}_my_huger_2.CPP"
    done
    cp "$CLASS/one-move.cpp" download/学生_LATE_7_8001_huger.cc
    cp "$CLASS/right.cpp" download/学生_LATE_7_8002_huger-1.cc
    (cd "$CLASS" && zip -q "$WORK/download/zipped_8_8003_work.zip" right.cpp)
    echo words | tee download/essay_9_text.html >download/__MACOSX/._right_1_2_x.cpp
    python3 -m zipfile -c canvas.zip download/*
    expect 1 huger-grade -c a.yaml -o graded canvas.zip
    column student late status score | grep -E 'crash|compile|ever|hangs|right|学生|zipped|essay|prompt' | diff - <(
        cat <<'END'
crashesattheend|false|crash|90
crashesearly|false|crash|22.5
doesnotcompile|false|compile-error|0
essay|false|no-source|0
hangsattheend|false|timeout|90
printsforever|false|too-much-output|80
prompt|false|ran|92
right|false|ran|100
zipped|false|ran|100
学生|true|ran|100
END
    )
    equal "$(head -n 2 graded/upload.csv | paste -sd ' ')" 'Student,ID,Section,Tower of Huger Points Possible,,,100'
    has graded/upload.csv '学生,7,,100'
    equal "$(wc -l <graded/upload.csv) $(wc -l <graded/results.jsonl)" '28 26'
    python3 -m zipfile -e graded/feedback.zip returned
    cmp returned/学生_LATE_7_8002_feedback.html graded/feedback/7.html
    has returned/doesnotcompile_105_9105_feedback.html 'expected initializer'
    huger-gen 1 2 3 4 | huger-render | cmp - graded/outputs/7.txt
    browse <<'END'
visit("graded/index.html")
shows(".mistakes article", "a crash")
assert run("document.querySelectorAll('article .board').length") > 3
click("th:nth-child(3) button")
scores = run("[...document.querySelectorAll('td:nth-child(3)')].map(cell => Number(cell.textContent))")
assert scores == sorted(scores) and len(scores) == 26
shows("tbody", "学生")
click("#anonymous")
assert "学生" not in text("body")
click("tbody a")
shows("main", "100 of 100 points")
END
}

@test "grade: Moodle's three layouts, zipped or not" {
    huger_assignment
    mkdir -p 'download/Student One_12_assignsubmission_file/src' 'download/=Two_13_assignsubmission_file_' 'download/Three_15_assignsubmission_file'
    cp "$CLASS/right.cpp" 'download/Student One_12_assignsubmission_file/src/main.cpp'
    cp "$CLASS/no-done.cpp" 'download/=Two_13_assignsubmission_file_/$(touch x); -o.cpp'
    cp "$CLASS/one-move.cpp" download/Participant_14_assignsubmission_file_huger.cpp
    zip -qr moodle.zip download
    for download in moodle.zip download; do
        rm -rf graded
        expect 1 huger-grade -c a.yaml -o graded $download
        equal "$(column student id status score | paste -sd ' ')" "'=Two|13|ran|92 Participant|14|ran|8.59 Student One|12|ran|100 Three|15|no-source|0"
        has graded/upload.csv 'Identifier,Grade,Last modified (grade),Feedback comments'
        has graded/upload.csv 'Participant 12,100,-,'
        unzip -Z1 graded/feedback.zip | grep -qx 'Student One_12_assignsubmission_file/feedback.html'
    done
}

@test "grade: a hostile or huge archive fails its own student only" {
    printf 'assignment: {sizes: 1}\n' >a.yaml
    mkdir download
    huger-gen 1 >download/plain.txt
    python3 - <<'END'
import io, os, tarfile, zipfile
def zipped(entries):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries: archive.writestr(name, content)
    return data.getvalue()
right = open("download/plain.txt").read()
files = {"climbs": zipped([("../" * 9 + os.getcwd() + "/escaped", right)]), "bomb": zipped([("zeros", bytes(40 << 20))]),
         "many": zipped([(str(i), "") for i in range(1100)]), "damaged": b"PK\3\4 no more", "deep": zipped([("a", right)])}
for _ in range(4): files["deep"] = zipped([("inner.zip", files["deep"])])
for name, data in files.items(): open(f"download/{name}.zip", "wb").write(data)
with tarfile.open("download/link.tar", "w") as archive:
    link = tarfile.TarInfo("answer.txt"); link.type = tarfile.SYMTYPE; link.linkname = os.getcwd() + "/download/plain.txt"
    archive.addfile(link)
END
    expect 1 huger-grade -c a.yaml -o graded download
    equal "$(column id status | paste -sd ' ')" 'bomb|no-source climbs|ran damaged|no-source deep|no-source link|no-source many|no-source plain|ran'
    [[ ! -e escaped && ! -e graded/upload.csv ]]
}

# attempt SANDBOX SCRIPT: a student who prints the right answer only if the script succeeds.
attempt() {
    printf 'assignment: {puzzle: hanoi, sizes: 1, run: sh "$1", seconds: 2}\n' >a.yaml
    printf '(%s) >/dev/null 2>&1 && echo "A -> C"\n' "$2" >try.sh
    huger-grade -c a.yaml --one --sandbox "$1" try.sh >out 2>err || true
    grep -oE 'passed|failed' out | tail -n 1
}

@test "grade: a program cannot read an answer, write outside, reach a listener or see the environment" {
    chmod 777 "$WORK"
    echo answer >stored
    python3 -c 'import socket, time
listener = socket.create_server(("127.0.0.1", 0)); print(listener.getsockname()[1], flush=True); time.sleep(60)' >port 3>&- &
    until [[ -s port ]]; do sleep 0.1; done
    for script in "cat $WORK/stored" "cat $WORK/a.yaml" "touch $WORK/written" "bash -c ': </dev/tcp/127.0.0.1/$(cat port)'"; do
        equal "$script $(attempt bwrap "$script")" "$script failed"
        [[ ! -e written ]]
        equal "$script $(attempt none "$script")" "$script passed"
        rm -f written
    done
    kill $!
    equal "$(SECRET=1 attempt bwrap 'test -n "$SECRET"') $(attempt bwrap 'touch /usr/written') $(attempt bwrap 'touch mine /tmp/mine')" 'failed failed passed'
}

@test "grade: no child outlives its turn, and processes, memory and files are limited" {
    sandboxes=(bwrap)
    ((EUID != 0)) || sandboxes+=(user)
    for sandbox in "${sandboxes[@]}"; do
        equal "$(attempt "$sandbox" "setsid sleep 61.$$ & sleep 0.2")" passed
        expect 1 pgrep -f "^sleep 61.$$"
        equal "$(attempt "$sandbox" 'test "$(id -u)" = 0')" failed
        equal "$(attempt "$sandbox" 'for i in $(seq 100); do sleep 5 & done')" failed
        equal "$(attempt "$sandbox" 'python3 -c "bytearray(600 << 20)"') $(attempt "$sandbox" 'python3 -c "bytearray(100 << 20)"')" 'failed passed'
        equal "$(attempt "$sandbox" 'for i in 1 2 3; do head -c 100M /dev/zero >$i; done; sleep 1')" failed
        has out 'MiB of files'
    done
    attempt bwrap 'sleep 100'
    has out 'had not ended after 6 seconds'
}

@test "grade: an exit code costs nothing, lost output is named, and a missing compiler is not the student's fault" {
    huger_assignment
    sed 's/return 0;/return 3;/' "$CLASS/right.cpp" >three.cpp
    expect 0 huger-grade -c a.yaml --one three.cpp
    has out 'exit code was 3'
    sed 's/endl/"\\n"/g; s/while (cin >> n) {/while (scanf("%d", \&n) == 1) {/' "$CLASS/crashes-early.cpp" >buffered.cpp
    expect 1 huger-grade -c a.yaml --one -f json buffered.cpp
    json '.status, (.fault.hint | test("still in its buffer"))' 'crash true'
    sed -i 's/g++/no-such-compiler/' a.yaml
    expect 2 huger-grade -c a.yaml -o graded .
    equal "$(column id status score | grep three)" 'three|not-graded|'
}

@test "grade: an interrupted job leaves no gradebook, no process and no scratch folder" {
    printf 'assignment: {sizes: 1, run: "sleep 62.%s"}\n' $$ >a.yaml
    mkdir download scratch
    chmod 755 . scratch
    touch download/{1,2,3}.txt
    TMPDIR=$WORK/scratch huger-grade -c a.yaml -o graded download 3>&- &
    until pgrep -f "^sleep 62.$$" >/dev/null; do sleep 0.1; done
    kill -TERM $!
    wait $! || equal $? 143
    equal "$(find graded scratch -mindepth 1)" ''
    expect 1 pgrep -f "^sleep 62.$$"
}

@test "grade: no worker changes the folder that a relative -o starts from" {
    mkdir -p support/deep download/student{1..8}
    huger-gen -p hanoi 2 >support/deep/answer
    touch download/student{1..8}/main.sh
    printf 'assignment: {puzzle: hanoi, sizes: [2], sources: "*.sh", provided: support, run: cat deep/answer}\n' >a.yaml
    # libarchive enters the folders that it reads. Lingering there makes a rare clash a sure one.
    cc -shared -fPIC -o linger.so -x c - <<'EOF'
#include <sys/syscall.h>
#include <unistd.h>
int fchdir(int fd) { int result = syscall(SYS_fchdir, fd); usleep(15000); return result; }
EOF
    expect 0 env LD_PRELOAD="$PWD/linger.so" ASAN_OPTIONS="${ASAN_OPTIONS:-}:verify_asan_link_order=0" \
        huger-grade -j 4 -c a.yaml -o graded download
    equal "$(cat graded/outputs/* | grep -c '^#end')" 8
}

@test "grade: C with provided files and drawn output, a size at a time; and Python" {
    mkdir -p support download/{right,middle,cheats}
    sed 's/^static void solve(.*/void solve(int count, int from, int to, int spare);\nvoid step(int from, int to) { stacks[to][heights[to]++] = stacks[from][--heights[from]]; draw(); }\nstatic void unused(int count, int from, int to, int spare) {/
        s/const long asked = .*/long asked = 0; scanf("%ld", \&asked);/' "$ROOT/tests/bench/course_frames.c" >support/driver.c
    sed 's/# provided:/provided:/' "$ROOT/docs/assignments/hanoi.yaml" >a.yaml
    echo 'void step(int, int); void solve(int n, int a, int b, int c) { if (n) { solve(n - 1, a, c, b); step(a, b); solve(n - 1, c, b, a); } }' >download/right/solver.c
    sed 's/step(a, b);/if (n != 4) step(a, b); else return;/' download/right/solver.c >download/middle/solver.c
    echo 'void solve(int n, int a, int b, int c) {}' >download/cheats/solver.c
    echo 'int main(void) { return 0; }' | tee download/cheats/driver.c >download/right/test_solver.c
    # Its name only holds "test", and it needs the maths library.
    mv download/right/solver.c download/right/latest.c
    echo 'double pow(double, double); double moves(double n) { return pow(2, n) - 1; }' >>download/right/latest.c
    expect 1 huger-grade -c a.yaml -o graded download
    equal "$(column id score mistake | paste -sd ' ')" 'cheats|0|the picture never changes middle|80.83|output cut off right|100|'
    printf 'assignment: {puzzle: hanoi, sizes: [1, 2, 5], sources: "*.py", feed: each, run: python3 "$1" $N}\n' >python.yaml
    printf 'import sys\ndef go(n, a, b, c):\n  if n: go(n - 1, a, c, b); print(a, "->", b); go(n - 1, c, b, a)\ngo(int(sys.argv[1]), *"ACB")\n' >hanoi.py
    expect 0 huger-grade -c python.yaml --one hanoi.py
    sed 's/"->", b/&, file=sys.stderr/' hanoi.py >errors.py
    expect 1 huger-grade -c python.yaml --one errors.py
    has out 'wrote only to standard error'
}
