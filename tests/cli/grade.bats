#!/usr/bin/env bats
# shellcheck disable=SC2016 # for the assignments' shells
load helpers
load grading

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
    sed -i 's/^grading:/&\n  hold_zeros: false/' a.yaml
    TITLE='Tower of Huger' canvas_roster 100 7 8 9 {101..123}
    expect 1 huger-grade -c a.yaml -o graded --roster roster.csv canvas.zip
    column student late status score | grep -E 'crash|compile|ever|hangs|right|学生|zipped|essay|prompt' | diff - <(
        cat <<'END'
crashesattheend|false|crash|90
crashesearly|false|crash|22.5
doesnotcompile|false|compile-error|0
essay|false|no-source|0
hangsattheend|false|timeout|90
printsforever|false|too-much-output|90
prompt|false|ran|92
right|false|ran|100
zipped|false|ran|100
学生|true|ran|100
END
    )
    equal "$(column review | sort -u)" ''
    has graded/upload.csv ',7,A,100'
    equal "$(wc -l <graded/upload.csv) $(wc -l <graded/results.jsonl)" '28 26'
    python3 -m zipfile -e graded/feedback.zip returned
    has returned/学生_LATE_7_8002_feedback.txt '100 of 100'
    has returned/doesnotcompile_105_9105_feedback.txt 'expected initializer'
    has graded/feedback/105.html 'expected initializer'
    huger-gen 1 2 3 4 | huger-render | cmp - graded/outputs/7.txt
    browse <<'END'
visit("graded/index.html")
shows(".mistakes", "a crash")
assert run("document.querySelectorAll('article .board').length") > 1
assert run("[...document.querySelectorAll('article h3 b')].reduce((sum, b) => sum + Number(b.textContent), 0)") == 23
click("th:nth-child(3) button")
scores = lambda: run("[...document.querySelectorAll('td:nth-child(3)')].map(cell => Number(cell.textContent))")
assert scores() == sorted(scores()) and len(scores()) == 26
shows("tbody", "Number 7, Student")
click("tbody tr:last-child a")
shows("main", "100 of 100 points")
ask("/back")
assert scores() == sorted(scores())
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
        equal "$(column student id status score | paste -sd ' ')" "'=Two|13|ran|92 Participant|14|ran|0 Student One|12|ran|100 Three|15|no-source|0"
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

@test "grade: an exit code costs nothing, standard error is named, and a missing compiler is not the student's fault" {
    huger_assignment
    sed 's/return 0;/return 3;/' "$CLASS/right.cpp" >three.cpp
    expect 0 huger-grade -c a.yaml --one three.cpp
    has out 'exit code was 3'
    printf '#include <iostream>\nint main() { std::cerr << "A -> C"; }\n' >errors.cpp
    expect 1 huger-grade -c a.yaml --one errors.cpp
    has out 'The moves go to standard error'
    mkdir download && mv three.cpp download
    sed -i '/language:/c\  run: ./program' a.yaml
    sed -i 's/g++/no-such-compiler/' a.yaml
    expect 2 huger-grade -c a.yaml -o graded download
    equal "$(column id status score | grep three)" 'three|not-graded|'
}

@test "grade: no worker changes the folder that a relative -o starts from" {
    needs_namespaces
    mkdir -p support/deep download/student{1..8}
    huger-gen -p hanoi 2 >support/deep/answer
    touch download/student{1..8}/main.sh
    printf 'assignment: {puzzle: hanoi, sizes: [2], sources: "*.sh", provided: support, run: cat deep/answer}\nmax_disks: 2\n' >a.yaml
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
