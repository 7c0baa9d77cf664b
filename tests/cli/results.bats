#!/usr/bin/env bats
# The results folder, through a term.
# shellcheck disable=SC2016 # for the assignments' shells
load helpers
load grading

# A class of scripts, in which student3 has stored answers.
script_class() {
    needs_namespaces
    printf 'assignment: {puzzle: hanoi, sizes: 2, feed: each, run: sh "$1"}\n' >a.yaml
    mkdir download
    script 2 3 >download/student1_101_9001_a.txt
    echo 'echo "A -> B"' >download/student2_102_9002_a.txt
    script 2 >download/student3_103_9003_a.txt
}

script() {
    for size; do printf '[ $N != %s ] || echo "%s"\n' "$size" "$(huger-gen -p hanoi "$size")"; done
}

# Without the times that a zip holds.
state_of() {
    (cd "$1" && find . -type f ! -name '*.zip' ! -path './.huger-*' -print0 | sort -z | xargs -0 md5sum && unzip -p feedback.zip | md5sum)
}

faulty_disk() {
    cc -D_GNU_SOURCE -shared -fPIC -o faulty.so "$ROOT/tests/cli/faulty_disk.c"
    export ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0
}

@test "results: a held student waits for a decision, which is shown to them and can be taken back" {
    script_class
    expect 1 huger-grade -c a.yaml -o graded download
    has out '1 of 3 passed, 1 held for review'
    lacks graded/upload.csv 103
    equal "$(unzip -Z1 graded/feedback.zip | wc -l)" 2
    before=$(state_of graded)
    printf '\xef\xbb\xbfMy decisions\r\n\r\nScore;ID;Comment\r\n42,5;103;"Stored; <b>see me</b>"\r\n' >graded/decisions.csv
    expect_shell 0 'cd graded; huger-grade -c ../a.yaml -o .; grep -q 42.5 grades.csv'
    has out '1 of 3 passed, 1 decided'
    equal "$(column id score review | tail -n 1) $(result 103 '.score, .review')" '103|42.5| 42.5 null'
    has graded/upload.csv 'student3,103,,42.5'
    unzip -p graded/feedback.zip 'student3*' >returned
    has returned 'Stored; <b>see me</b>'
    has graded/feedback/103.html '42.5 of 100 points. Stored; &#60;b&#62;see me'
    rm graded/decisions.csv
    expect 1 huger-grade -c a.yaml -o graded
    equal "$(state_of graded)" "$before"
    for case in "104,50|2: no student has the id '104'" "103,fifty|2: the score 'fifty'" '103,101|from 0 to 100' '103,42,5|one score' \
        $'103,1\n103,2|3: an earlier line' '103,1,"oh|never closed'; do
        printf 'id,score,comment\n%s\n' "${case%|*}" >graded/decisions.csv
        expect 2 huger-grade -c a.yaml -o graded download
        has err "${case#*|}"
    done
}

@test "results: a regrade replaces its own rows, runs nobody else, and never blanks a grade" {
    script_class
    expect 1 huger-grade -c a.yaml -o graded download
    echo mine >graded/notes.txt
    mkdir late
    cp download/student1_101_9001_a.txt late/student2_LATE_102_9012_b.txt
    cp download/student1_101_9001_a.txt late/student4_LATE_104_9014_b.txt
    kept=$(stat -c %i graded/outputs/101.txt)
    expect 1 huger-grade -c a.yaml -o graded late
    has out '1 new, 1 replaced, 2 kept'
    equal "$(column id score | xargs) $(ls graded/sources/102) $(cat graded/notes.txt)" '101|100 102|100 103|0 104|100 b.txt mine'
    equal "$(stat -c %i graded/outputs/101.txt) $(unzip -Z1 graded/feedback.zip | wc -l)" "$kept 3"
    before=$(state_of graded)
    sed 's/run: sh/run: no-such-shell/' a.yaml >broken.yaml
    expect 2 huger-grade -c broken.yaml -o graded download
    sed 's/sizes: 2/sizes: 3/' a.yaml >other.yaml
    expect 2 huger-grade -c other.yaml -o graded late
    has err 'another title, language, puzzle, sizes or points'
    hand_in right plain/101.txt
    expect 2 huger-grade -c a.yaml -o graded plain
    has err 'another course site'
    equal "$(state_of graded)" "$before"
    cp download/student[13]* late
    expect 1 huger-grade -c other.yaml -o graded late
    sed -i 's/,0,100,/,99,100,/' graded/grades.csv
    expect 1 huger-grade -c other.yaml -o graded
    has graded/grades-*.csv ,99,100,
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
    mkdir busy
    expect 2 flock busy huger-grade -c a.yaml -o busy download
    has err 'another huger-grade'
}

@test "results: the page for the lecture has no name, id or link" {
    outputs_assignment
    hand_in short download/student1_48151_9001_out.txt download/student2_48152_9002_out.txt
    echo 'Move disk student3 from A to B' >download/student3_48153_9003_out.txt
    expect 1 huger-grade -c a.yaml -o graded download
    has graded/lecture.html '<b>2</b>'
    expect 1 grep -E 'student[0-9]|4815|<a |<script' graded/lecture.html
}

@test "results: a folder from the last release opens with its rows, as do its assignment files" {
    needs_namespaces
    assignment=$FIXTURES/released/config-2/huger.yaml
    for site in canvas moodle plain; do
        rm -rf graded && cp -r "$FIXTURES/released/results-1/$site" graded
        before=$(column student late status score mistake message | sort)
        expect 2 huger-grade -c "$FIXTURES/released/config-2/hanoi.yaml" -o graded
        expect 1 huger-grade -c "$assignment" -o graded
        equal "$(column student late status score mistake message | sort) $(cd graded && echo grades*)" "$before grades.csv"
        diff -r {"$FIXTURES/released/results-1/$site",graded}/feedback
    done
    rm -rf graded && cp -r "$FIXTURES/released/results-1/canvas" graded
    cp "$CLASS/right.cpp" student3_103_9003_huger.cpp
    echo 102,60,Nearly >graded/decisions.csv
    expect 0 huger-grade -c "$ROOT/docs/assignments/huger.yaml" -o graded student3_103_9003_huger.cpp
    equal "$(tail -n +3 graded/upload.csv | xargs)" 'student1,101,,100 student2,102,,60 student3,103,,100'
    unzip -p graded/feedback.zip student2_LATE_102_9002_feedback.txt >returned
    has returned Nearly
    has returned MoveStackOfPairs
    expect 0 huger-grade -c "$FIXTURES/released/config-2/hanoi.yaml" --one "$FIXTURES/languages/hanoi.c"
}

@test "results: killed or out of space at any change, the folder is the old one or the new" {
    outputs_assignment
    faulty_disk
    hand_in short download/student{1_101_9001,2_102_9002}_out.txt
    hand_in right late/student2_102_9003_out.txt
    expect 1 huger-grade -c a.yaml -o old download
    echo 101,5,Mine >old/decisions.csv
    cp -r old new
    expect 0 huger-grade -c a.yaml -o new late
    old=$(state_of old) new=$(state_of new)
    for fault in FAULT_KILLS=1 FULL=1 'FAULT_KILLS=1 NO_EXCHANGE=1'; do
        olds=0 news=0
        for at in {1..60}; do
            rm -rf graded && cp -r old graded
            # shellcheck disable=SC2086 # a list of variables
            env $fault FAULT_AT="$at" LD_PRELOAD="$PWD/faulty.so" huger-grade -c a.yaml -o graded late &>/dev/null || true
            # Where folders cannot be exchanged, the next job finishes the change.
            [[ ! -e graded/.huger-ready ]] || expect 1 huger-grade -c a.yaml -o graded
            case $(state_of graded) in
            "$old") olds=$((olds + 1)) ;;
            "$new") news=$((news + 1)) ;;
            *) [[ $fault == FULL=1 && $(column id score | xargs) == '101|5 102|33.33' ]] || fail "$fault at $at" ;;
            esac
        done
        ((olds > 10 && news > 10)) || fail "$fault: $olds old, $news new"
    done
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
    with_small_disk small 1m 0 sh -c 'cp -r old/. small; huger-grade -c a.yaml -o small late && ! ls -A small | grep huger'
}

@test "results: through random terms, each student has one row with the score that --one gives" {
    faulty_disk
    expect 0 python3 "$ROOT/tests/cli/terms.py" "$PWD/faulty.so"
}
