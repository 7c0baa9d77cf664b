#!/usr/bin/env bats
# The results folder on disk: how it is saved, and how those of earlier releases open.
# shellcheck disable=SC2016 # for the inner shells
load helpers
load grading

faulty_disk() {
    cc -D_GNU_SOURCE -shared -fPIC -o faulty.so "$ROOT/tests/cli/faulty_disk.c"
    export ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0
}

@test "results: -o overwrites nothing of the instructor's" {
    outputs_assignment
    hand_in right download/student1.txt
    mkdir mine && echo scores >mine/grades.csv
    for output in mine download download/graded . a.yaml; do expect 2 huger-grade -c a.yaml -o $output download; done
    for output in download/student1.txt a.yaml; do
        expect 2 huger-grade -c a.yaml --one -o $output download/student1.txt
        expect 2 huger-grade -c a.yaml --one -o $output download
    done
    expect 2 huger-grade -c a.yaml -o empty
    equal "$(cat mine/*) $(ls download) $(wc -l <download/student1.txt) $(shopt -s dotglob && echo *)" 'scores student1.txt 3 a.yaml download err mine out'
}

@test "results: the page for the lecture has no name, id or link" {
    outputs_assignment
    hand_in short download/student1_48151_9001_out.txt download/student2_48152_9002_out.txt
    echo 'Move disk student3 from A to B' >download/student3_48153_9003_out.txt
    expect 1 huger-grade -c a.yaml -o graded download
    has graded/lecture.html '<b>2</b>'
    expect 1 grep -E 'student[0-9]|4815|<a |<script' graded/lecture.html
}

@test "results: a folder of format 1 opens with its rows, and says what a regrade needs" {
    needs_namespaces
    assignment=$FIXTURES/released/config-2/huger.yaml
    for site in canvas moodle plain; do
        rm -rf graded && cp -r "$FIXTURES/released/results-1/$site" graded
        before=$(column student late status score mistake message | sort)
        expect 2 huger-grade -c "$FIXTURES/released/config-2/hanoi.yaml" -o graded
        has err 'give their newest submissions with the assignment as it was'
        diff -r "$FIXTURES/released/results-1/$site" graded
        expect 1 huger-grade -c "$assignment" -o graded
        equal "$(column student late status score mistake message | sort) $(cd graded && echo grades*)" "$before grades.csv"
        diff -r {"$FIXTURES/released/results-1/$site",graded}/feedback
    done
    rm -rf graded && cp -r "$FIXTURES/released/results-1/canvas" graded
    cp "$CLASS/right.cpp" student3_103_9003_huger.cpp
    printf '102,60,Nearly\n101~1,0\n' >graded/decisions.csv
    TITLE='Tower of Huger' canvas_roster 100 101 102 103
    expect 0 huger-grade -c "$ROOT/docs/assignments/huger.yaml" -o graded --roster roster.csv student3_103_9003_huger.cpp
    equal "$(uploaded)" '101|100 102|60 103|100'
    unzip -p graded/feedback.zip student2_LATE_102_9002_feedback.txt >returned
    has returned Nearly
    has returned MoveStackOfPairs
    lacks returned 53.12
    lacks graded/feedback/102.html 53.12
    expect 0 huger-grade -c "$FIXTURES/released/config-2/hanoi.yaml" --one "$FIXTURES/languages/hanoi.c"
}

@test "results: a folder of format 1 can be regraded once it has been given the work" {
    needs_namespaces
    cp -r "$FIXTURES/released/results-1/plain" graded
    cp "$FIXTURES/released/config-2/huger.yaml" a.yaml
    mkdir download && cp "$CLASS/right.cpp" download/student1.cpp && cp "$CLASS/right.cpp" download/student2.cpp
    expect 0 huger-grade -c a.yaml -o graded download
    expect 0 huger-grade -c a.yaml -o graded --points rules=7
    equal "$(column score | xargs)" '7 7'
}

@test "results: a folder of format 2 opens with its rows and decisions, and can be regraded" {
    needs_namespaces
    old=$FIXTURES/released/results-2
    for pair in moodle:outputs canvas:programs; do
        rm -rf graded && cp -r "$old/${pair%:*}" graded
        before=$(column student id late status score mistake message)
        expect 1 huger-grade -c "$old/${pair#*:}.yaml" -o graded
        lacks out regraded
        equal "$(column student id late status score mistake message) $(cd graded && echo grades*)" "$before grades.csv"
        expect 1 grep -r index.html graded/feedback
    done
    equal "$(result 104 '.review != null') $(grep -c 'The answers are stored' graded/feedback/103.html)" 'true 1'
    lacks graded/feedback/103.html 'not settled'

    # The first download has the decided upload again, and one that was replaced.
    mkdir download
    cp "$old/canvas/sources/103/hanoi.py" download/student3_103_9003_hanoi.py
    cp "$old/canvas/sources/105/hanoi.py" download/student2_102_9002_hanoi.py
    expect 1 huger-grade -c "$old/programs.yaml" -o graded --roster "$old/roster.csv" download
    equal "$(uploaded)" '101|20 102|20 103|4 105|12.67'

    for pair in moodle:outputs:'12|100 13|50' canvas:programs:'101|100 102|100 103|20 104|0 105|45'; do
        IFS=: read -r site assignment scores <<<"$pair"
        rm -rf graded && cp -r "$old/$site" graded
        expect 2 huger-grade -c "$old/$assignment.yaml" -o graded --require optimal download
        has err 'assignment.require was'
        expect 1 huger-grade -c "$old/$assignment.yaml" -o graded -n 2
        expect 1 huger-grade -c "$old/$assignment.yaml" -o graded -n 2 --points rules=100
        has out 'regraded everyone'
        equal "$(column id score | xargs)" "$scores"
    done
    for assignment in "$FIXTURES"/released/config-3/*; do expect 0 huger-grade -c "$assignment" --print-config; done
}

@test "results: a change that format 2 left half made is finished" {
    old=$FIXTURES/released/results-2
    mkdir graded && cp -r "$old/moodle" graded/.huger-ready && mv graded/.huger-ready/decisions.csv graded
    expect 1 huger-grade -c "$old/outputs.yaml" -o graded
    equal "$(column id score | xargs)" '12|100 13|50'
    equal "$(echo graded/outputs/*)" 'graded/outputs/12.txt graded/outputs/13.txt'
}

@test "results: a folder that has lost its record is not taken for format 1" {
    outputs_assignment
    hand_in right download/student{1_101_9001,2_102_9002}_out.txt
    expect 0 huger-grade -c a.yaml -o new download
    cp -r "$FIXTURES/released/results-2/moodle" old
    for folder in new old; do
        rm $folder/record.jsonl
        before=$(state_of $folder)
        expect 2 huger-grade -c a.yaml -o $folder
        has err 'has lost its record.jsonl'
        equal "$(state_of $folder)" "$before"
    done
}

# Makes the folder `old`, and `new`, which is that after the download `late`.
old_and_new() {
    outputs_assignment
    faulty_disk
    hand_in short download/student{1_101_9001,2_102_9002}_out.txt
    hand_in right late/student2_102_9003_out.txt
    canvas_roster 20 101 102
    expect 1 huger-grade -c a.yaml -o old --roster roster.csv download
    echo 101,5,,Mine >old/decisions.csv
    echo mine | tee old/notes.txt >old/feedback/notes.txt
    expect 1 huger-grade -c a.yaml -o old
    cp -r old new
    expect 0 huger-grade -c a.yaml -o new late
    has new/feedback/notes.txt mine
}

@test "results: killed or out of space at any change, the record decides, and nothing stale can be uploaded" {
    old_and_new
    declare -A states=([old]=$(state_of old) [new]=$(state_of new))
    for fault in FAULT_KILLS=1 FULL=1; do
        olds=0 news=0
        for at in {1..45}; do
            rm -rf graded && cp -r old graded
            (env $fault FAULT_AT="$at" LD_PRELOAD="$PWD/faulty.so" huger-grade -c a.yaml -o graded late || true) &>/dev/null
            if cmp -s {old,graded}/record.jsonl; then side=old olds=$((olds + 1)); else side=new news=$((news + 1)); fi
            if [[ -e graded/upload.csv || -e graded/feedback.zip ]]; then
                diff -r -x record.d -x feedback.zip $side graded
            fi
            expect 1 huger-grade -c a.yaml -o graded
            equal "$(state_of graded)" "${states[$side]}"
        done
        ((olds > 10 && news > 10)) || fail "$fault: $olds old, $news new"
    done
}

@test "results: at no moment does a second job get in, or a decision that is saved get lost" {
    old_and_new
    applied=0 stops=0
    for at in {1..45}; do
        rm -rf graded && cp -r old graded
        folder=$(stat -c %i graded)
        FAULT_STOPS=1 FAULT_AT=$at LD_PRELOAD=$PWD/faulty.so huger-grade -c a.yaml -o graded late &>/dev/null &
        while [[ $(ps -o state= -p $!) == [RSD] ]]; do sleep 0.01; done
        if [[ $(ps -o state= -p $!) == T ]]; then
            stops=$((stops + 1))
            expect 2 huger-grade -c a.yaml -o graded
            has err 'another huger-grade'
            echo 101,7 >saved.csv && mv saved.csv graded/decisions.csv
            kill -CONT $!
            wait $!
            equal "$(cat graded/decisions.csv) $(stat -c %i graded)" "101,7 $folder"
            if [[ $(column score | xargs) == '7 100' ]]; then applied=$((applied + 1)); fi
        else
            wait $!
        fi
    done
    ((applied > 5 && stops > 25 && stops < 45)) || fail "$applied applied in $stops stops"
}

@test "results: a real disk that fills up leaves the grades as they were" {
    outputs_assignment
    hand_in short download/student{1,2,3}.txt
    hand_in right late/student{1,2,3}.txt
    mkdir small
    expect 1 huger-grade -c a.yaml -o old download
    for spare in 4 24 48 72; do
        with_small_disk small "$(($(du -sk old | cut -f1) + spare))k" 2 sh -c \
            'cp -r old small/graded; huger-grade -c a.yaml -o small/graded late; code=$?; diff -r old small/graded && exit $code'
        has err 'No space left'
    done
    with_small_disk small "$((3 * $(du -sk old | cut -f1)))k" 0 sh -c 'cp -r old/. small; huger-grade -c a.yaml -o small late && ! ls small/record.d | grep draft'
}

@test "results: through random terms, each student's newest upload is scored under the current assignment" {
    faulty_disk
    expect 0 python3 "$ROOT/tests/cli/terms.py" "$PWD/faulty.so"
}
