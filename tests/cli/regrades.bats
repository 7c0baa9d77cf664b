#!/usr/bin/env bats
# New uploads and a changed assignment, in a folder that has grades.
# shellcheck disable=SC2016 # for the assignments' shells
load helpers
load grading

@test "regrades: a new upload replaces its own row, runs nobody else, and never blanks a grade" {
    script_class
    mkdir tools && printf '#!/bin/sh\nexec sh "$@"\n' >tools/shell && chmod +x tools/shell
    sed -i "s|run: sh|run: $PWD/tools/shell|" a.yaml
    expect 1 huger-grade -c a.yaml --sandbox none -o graded download
    mkdir late
    cp download/student1_101_9001_a.txt late/student2_LATE_102_9012_b.txt
    cp download/student1_101_9001_a.txt late/student4_LATE_104_9014_b.txt
    kept=$(stat -c %i graded/outputs/101.txt)
    expect 1 huger-grade -c a.yaml --sandbox none -o graded late
    has out '1 new, 1 replaced, 2 kept'
    equal "$(column id score | xargs) $(ls graded/sources/102)" '101|100 102|100 103|0 104|100 b.txt'
    equal "$(stat -c %i graded/outputs/101.txt) $(unzip -Z1 graded/feedback.zip | wc -l)" "$kept 3"

    before=$(state_of graded)
    rm -r tools
    expect 2 huger-grade -c a.yaml --sandbox none -o graded late
    has err 'is not graded'
    expect 2 huger-grade -c a.yaml --sandbox none -o graded -n 3
    has err 'left as they were'
    hand_in right plain/101.txt
    expect 2 huger-grade -c a.yaml --sandbox none -o graded plain
    has err 'another course site'
    equal "$(state_of graded)" "$before"
    sed -i 's/,0,100,/,99,100,/' graded/grades.csv
    expect 1 huger-grade -c a.yaml -o graded
    has graded/grades-*.csv ,99,100,
}

@test "regrades: a changed title or rubric needs no download, and keeps the newest uploads and the roster" {
    script_class
    expect 1 huger-grade -c a.yaml -o graded --roster roster.csv download
    cp download/student1_101_9001_a.txt student2_LATE_102_9012_b.txt
    expect 1 huger-grade -c a.yaml -o graded student2_LATE_102_9012_b.txt
    rm -r download student2_* roster.csv
    echo 103,,3 >graded/decisions.csv
    sed -i 's/{/{title: Lab 4, /; $a grading: {points: {goal: 30}}' a.yaml
    expect 1 huger-grade -c a.yaml -o graded
    has out 'regraded everyone, as assignment.title has changed'
    equal "$(column id late score max_score | xargs)" '101|false|30|30 102|true|30|30 103|false|3|30'
    equal "$(uploaded)" '101|100 102|100 103|10'
    has out "still for 'Tower of Hanoi'"
    has out 'were out of 100 and now count out of 30'
    has graded/feedback/102.html '<h1>Lab 4'
    unzip -Z1 graded/feedback.zip | grep -qx student2_LATE_102_9012_feedback.txt
    expect 1 huger-grade -c a.yaml -o graded
    lacks out regraded
}

@test "regrades: the stored upload is what was handed in, so a mended assignment finds the program" {
    needs_namespaces
    echo 'assignment: {puzzle: hanoi, sizes: 2, language: java}' >a.yaml
    mkdir download
    cp "$FIXTURES/languages/hanoi.py" download/student1_101_9001_hanoi-2.py
    (cd "$FIXTURES/languages" && zip -q "$WORK/download/student2_102_9002_work.zip" hanoi.py)
    sed 's/>/\&gt;/g; 1i <pre>' "$FIXTURES/languages/hanoi.py" >download/student3_103_text.html
    echo '<a href="x">x</a>' >download/student4_104_link.html
    expect 1 huger-grade -c a.yaml -o graded download
    has out '4 held for review'
    unzip -p graded/record.d/uploads/102.zip student2_102_9002_work.zip | cmp - download/student2_102_9002_work.zip
    sed -i s/java/python/ a.yaml
    expect 1 huger-grade -c a.yaml -o graded
    expect 1 huger-grade -c a.yaml -o fresh download
    equal "$(column score | xargs)" '100 100 100 0'
    diff -r -x '*.zip' graded fresh
}

@test "regrades: new submissions are refused under any changed setting that can change a score" {
    needs_namespaces
    mkdir support other && echo 1 >support/data && echo 2 >other/data
    hand_in right download/student1.txt
    usual='puzzle: hanoi, sizes: 2, run: cat "$1", provided: support, sources: "*.txt"'
    echo "assignment: {$usual}" >a.yaml
    expect 1 huger-grade -c a.yaml -o graded download
    before=$(state_of graded)
    while IFS='|' read -r key edit options; do
        sed "$edit" a.yaml >changed.yaml
        # shellcheck disable=SC2086 # a list of options
        expect 2 huger-grade -c changed.yaml -o graded $options download
        has err "$key was"
        has err 'a new folder'
        has err 'with no submissions'
    done <<'END'
assignment.title|s/{/{title: Lab 4, /
assignment.puzzle|s/hanoi/huger/
assignment.sizes|s/sizes: 2/sizes: 3/
assignment.sizes||-n 2,3
assignment.pegs|s/{/{pegs: 4, /
assignment.start|s/{/{start: B, /
assignment.goal||--goal B
assignment.allow|s/{/{allow: cyclic, /
assignment.require||--strict
assignment.ignore|s/{/{ignore: disks, /
assignment.shows|s/{/{shows: end, /
assignment.language|s/{/{language: python, /
assignment.sources|s/\*.txt/*.out/
assignment.provided|s/support/other/
assignment.build|s/{/{build: "true", /
assignment.run|s/cat/tac/
assignment.feed|s/{/{feed: each, /
assignment.seconds|s/{/{seconds: 3, /
assignment.memory_mb|s/{/{memory_mb: 99, /
assignment.tests.run|s/{/{tests: {run: "true", count: 1, points: 5}, /
assignment.pattern||--pattern {from}:{to}
assignment.skip||--skip note
--max-moves||--max-moves 9
max_disks|$a max_disks: 2
grading.scoring|$a grading: {scoring: aspects}
grading.points.runs|$a grading: {points: {rules: 5}}
names.pegs|$a names: {pegs: [L, M, R]}
transcript.start|$a transcript: {start: ""}
transcript.indent|$a transcript: {indent: 2}
END
    equal "$(state_of graded)" "$before"
    mv support moved
    printf '# The same.\nvisuals: {offset: 3}\ngrading: {hold_zeros: false}\nassignment: {seconds: 10, %s}\n' "${usual/support/moved}" >same.yaml
    expect 1 huger-grade -c same.yaml -o graded download
}

@test "regrades: an older upload never replaces a newer one, unless --as says so" {
    outputs_assignment
    while IFS='|' read -r id first second; do
        rm -rf graded first second
        hand_in short "first/$first"
        hand_in right "second/$second"
        expect 1 huger-grade -c a.yaml -o graded first
        expect 0 huger-grade -c a.yaml -o graded second
        expect 0 huger-grade -c a.yaml -o graded first
        grep -q "passed over an older upload from student1" out
        equal "$(column id score)" "$id|100"
        expect 1 huger-grade -c a.yaml -o graded --as "$id" "first/$first"
        expect 0 huger-grade -c a.yaml -o graded second
        equal "$(column id score)" "$id|33.33"
    done <<'END'
101|student1_101_9001_out.txt|student1_LATE_101_9010_out.txt
12|student1_12_assignsubmission_file/out.txt|student1_12_assignsubmission_file/out.txt
student1|Lab_student1_attempt_2026-03-01-10-00-00_out.txt|Lab_student1_attempt_2026-03-02-09-00-00_out.txt
student1|student1.txt|student1.txt
END
}

@test "regrades: a site's numbers tell which upload is newer, whatever the folder has seen" {
    outputs_assignment
    hand_in right second/student1_101_9010_out.txt
    hand_in short first/student1_101_9001_out.txt third/student1_101_9020_out.txt
    for download in second first; do expect 0 huger-grade -c a.yaml -o graded $download; done
    equal "$(column score)" 100
    expect 1 huger-grade -c a.yaml -o graded third
    equal "$(column score)" 33.33
}

@test "regrades: --as takes a file, folder or archive of any name, but no id that the roster lacks" {
    outputs_assignment
    hand_in short download/student{1_LATE_101_9001,2_102_9002,3_103_9003}_out.txt
    hand_in right 'my answer.txt' folder/out.txt
    zip -qr mailed.zip folder
    canvas_roster 10 101 102 103 104
    expect 1 huger-grade -c a.yaml -o graded --roster roster.csv download
    for pair in '101:my answer.txt' 102:folder 103:mailed.zip 104:folder; do
        expect 0 huger-grade -c a.yaml -o graded --as "${pair%:*}" "${pair#*:}"
    done
    equal "$(uploaded) $(column student late | grep student1)" '101|10 102|10 103|10 104|10 student1|true'
    unzip -p graded/feedback.zip student2_102_9002_feedback.txt | grep -q '100 of 100'
    for id in 105 student1; do
        expect 2 huger-grade -c a.yaml -o graded --as $id folder
        has err "no student has the id '$id'"
    done
    expect 2 huger-grade -c a.yaml -o graded --as 101
    expect 0 huger-grade -c a.yaml -o plain --as ../../escape folder
    equal "$(ls plain/feedback)" '%2E.%2F..%2Fescape.html'
}

@test "regrades: a new title moves the scores to its own column of the roster" {
    hand_in right download/student1_101_9001_out.txt
    printf 'Student,ID,Section,Lab 2 (11),Lab 3 (12)\nPoints Possible,,,50,20\nstudent1,101\n' >roster.csv
    echo 'assignment: {puzzle: hanoi, sizes: 2, title: Lab 2}' >a.yaml
    expect 0 huger-grade -c a.yaml -o graded --roster roster.csv download
    sed -i 's/Lab 2/Lab 3/' a.yaml
    expect 0 huger-grade -c a.yaml -o graded
    equal "$(cut -d, -f4 graded/upload.csv | xargs)" 'Lab 3 (12) 20 20'
}

@test "regrades: an upload that an earlier release graded is known again once it has been replaced" {
    cp -r "$FIXTURES/released/results-2/moodle" graded
    cp "$FIXTURES/released/results-2/outputs.yaml" a.yaml
    rm graded/decisions.csv
    hand_in short 'first/Student Two_13_assignsubmission_file/out.txt'
    hand_in right mailed.txt
    expect 0 huger-grade -c a.yaml -o graded --as 13 mailed.txt
    has out 'the upload of Student Two'
    expect 0 huger-grade -c a.yaml -o graded first
    has out 'passed over an older upload from Student Two'
    equal "$(column score | xargs)" '100 100'
}
