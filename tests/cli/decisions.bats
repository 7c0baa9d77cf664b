#!/usr/bin/env bats
# Who is held for review, and what decisions.csv does.
load helpers
load grading

decide() {
    printf '%s\n' id,score,adjust,comment "$@" >graded/decisions.csv
}

@test "decisions: a held student waits for one, which is shown to them and can be taken back" {
    script_class
    expect 1 huger-grade -c a.yaml -o graded --roster roster.csv download
    has out '1 of 3 with full marks, 1 held for review'
    equal "$(uploaded) $(unzip -Z1 graded/feedback.zip | wc -l)" '101|100 102|16.67 2'
    before=$(state_of graded)
    printf '\xef\xbb\xbfMy decisions\r\n\r\nScore;ID;Comment\r\n42,5;103;"Stored; <b>see me</b>"\r\n' >graded/decisions.csv
    expect_shell 1 'cd graded; huger-grade -c ../a.yaml -o .'
    has out '1 of 3 with full marks, 1 decided'
    equal "$(column id score review | tail -n 1) $(result 103 '.score, .review')" '103|42.5| 42.5 null'
    equal "$(uploaded)" '101|100 102|16.67 103|42.5'
    unzip -p graded/feedback.zip 'student3*' >returned
    has returned 'Stored; <b>see me</b>'
    equal "$(grep -o '[0-9.]* of 100' returned)" '42.5 of 100'
    has graded/feedback/103.html 'Stored; &#60;b&#62;see me'
    rm graded/decisions.csv
    expect 1 huger-grade -c a.yaml -o graded
    equal "$(state_of graded)" "$before"
}

# student1 earns 100, student2 33.33, and student3 nothing.
small_class() {
    outputs_assignment
    hand_in right download/student1_101_9001_out.txt
    hand_in short download/student2_102_9002_out.txt
    echo 'I could not do it' >download/student3_103_9003_out.txt
    canvas_roster 100 101 102 103
    expect 1 huger-grade -c a.yaml -o graded --roster roster.csv download
}

@test "decisions: each kind of row has its effect, however the file was typed" {
    small_class
    while IFS='>' read -r rows scores; do
        # shellcheck disable=SC2059 # the rows have escapes
        printf "$rows" >graded/decisions.csv
        expect 1 huger-grade -c a.yaml -o graded
        equal "$(uploaded)" "$scores"
    done <<'END'
id,score,adjust,comment\n103,20,,Stored\n>101|100 102|33.33 103|20
id,score,adjust,comment\n103,,,\n>101|100 102|33.33 103|0
id,score,adjust,comment\n103,,,Nice try\n>101|100 102|33.33 103|0
id,score,adjust,comment\n101,,-10,Late\n102,,-50,\n103,,5\n>101|90 102|0 103|5
id,score,adjust,comment\n101,,+10,\n102,50,-10,\n103,40,5,\n>101|110 102|40 103|45
id\n103\n>101|100 102|33.33 103|0
Adjust;Student;ID\r\n-2,5;student1;101\r\n\xe2\x88\x923;student2;102\r\n>101|97.5 102|30.33
103,20,Stored, as it seems\n101,,-10,Late\n102\n>101|90 102|33.33 103|20
id,score,comment\n103,20,-5 for style\n>101|100 102|33.33 103|20
END
}

@test "decisions: a row that could be misread is refused, with its line" {
    small_class
    for case in "104,50|2: no student has the id '104'" "103,fifty|2: the score 'fifty'" '103,101|from 0 to 100' '103,42,5|one score' \
        '103,42,5,,Why|one score' '103,,-2,5,Late|one score' "103,20,Stored|the adjustment 'Stored'" \
        $'103,1\n103,2|3: an earlier line' '103,1,,"oh|never closed'; do
        decide "${case%|*}"
        expect 2 huger-grade -c a.yaml -o graded download
        has err "${case#*|}"
    done
    for heading in id,grade id,score,ajust; do
        printf '%s\n103,20,\n' $heading >graded/decisions.csv
        expect 2 huger-grade -c a.yaml -o graded
        has err "there is no column '${heading##*,}'"
    done
}

@test "decisions: a score and the end of a hold are for one upload, and an adjustment carries over" {
    small_class
    decide 101,,-10,Late 102,50,, 103,,,
    expect 1 huger-grade -c a.yaml -o graded
    expect 1 huger-grade -c a.yaml -o graded download
    equal "$(uploaded)" '101|90 102|50 103|0'
    hand_in right again/student{1_101_9011,2_102_9012,3_103_9013}_out.txt
    expect 1 huger-grade -c a.yaml -o graded again
    equal "$(uploaded) $(column score | xargs)" '101|90 90 100 100'
    equal "$(column review | grep -c 'uploaded again since your decision')" 2

    # A spreadsheet that writes the rows in its own way has not changed them.
    printf 'ID;Score;Adjust;Comment\r\n103;;;\r\n102;50,00;;\r\n101;;-10;Late\r\n' >graded/decisions.csv
    expect 1 huger-grade -c a.yaml -o graded -n 2 --require optimal
    has out '2 held for review'
    decide '102,50,,It still stands'
    expect 1 huger-grade -c a.yaml -o graded
    equal "$(uploaded)" '101|100 102|50 103|100'

    # This one is written before anyone could have seen the third upload.
    decide 101,60
    hand_in short third/student1_101_9021_out.txt
    expect 1 huger-grade -c a.yaml -o graded third
    equal "$(uploaded)" '102|100 103|100'
}

@test "decisions: a comment from Excel reaches Moodle intact, and a score stops at its maximum" {
    outputs_assignment
    hand_in right 'download/Student One_1_assignsubmission_file/out.txt' 'download/Student Two_2_assignsubmission_file/out.txt'
    printf 'Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\nParticipant 1,Student One,-,,10,\nParticipant 2,Student Two,-,,10,\n' >roster.csv
    mkdir graded
    decide $'1,,-5,-5 as it\x92s late \x96 sorry' "2,,20,Isn't 1 < 2?"
    expect 1 huger-grade -c a.yaml -o graded --roster roster.csv download
    diff - <(tail -n +2 graded/upload.csv | cut -d, -f4,6) <<'END'
9.5,-5 as it’s late – sorry
10,"Isn't 1 &#60; 2?"
END
    unzip -p graded/feedback.zip 'Student One*' | grep -q "it’s late"
    equal "$(column score | xargs)" '95 120'
}

@test "decisions: no zero goes out unseen, whatever caused it" {
    needs_namespaces
    echo 'assignment: {puzzle: hanoi, sizes: 2, language: python, seconds: 2}' >a.yaml
    mkdir download
    right=$FIXTURES/languages/hanoi.py
    cp "$right" download/right_101_9001_hanoi.py
    cp "$right" download/text_102_9002_hanoi.py.txt
    jq -Rs '{cells: [{cell_type: "code", source: .}]}' "$right" >download/notebook_103_9003_hanoi.ipynb
    sed '1i print "Towers"' "$right" >download/python_104_9004_hanoi.py
    sed '1i pegs = int(input("How many pegs? "))' "$right" >download/question_105_9005_hanoi.py
    sed '1i import msvcrt' "$right" >download/module_106_9006_hanoi.py
    canvas_roster 100 {101..106}
    expect 1 huger-grade -c a.yaml -o graded --roster roster.csv download
    equal "$(uploaded) $(unzip -Z1 graded/feedback.zip | wc -l) $(column review | grep -c 'earns nothing')" '101|100 1 5'
    has graded/feedback/102.html 'Held for review'
    expect 1 huger-grade -c a.yaml --one download/module_106_9006_hanoi.py
    has out 'score: 0 of 100'
    echo 'grading: {hold_zeros: false}' >>a.yaml
    expect 1 huger-grade -c a.yaml -o graded
    equal "$(uploaded)" '101|100 102|0 103|0 104|0 105|0 106|0'

    echo 'assignment: {puzzle: hanoi, sizes: 2, language: python, run: python3 towers.py}' >a.yaml
    decide 101,,-10,Late 102,,,
    expect 1 huger-grade -c a.yaml -o graded
    has out '5 held for review, 1 decided'
    equal "$(uploaded) $(column review | grep -c 'older than this hold')" '102|0 1'
}

@test "decisions: points for unit tests do not hide a zero for the output" {
    needs_namespaces
    echo 'assignment: {puzzle: hanoi, sizes: 2, language: c, tests: {run: "echo ok; false", count: 3, points: 50}}' >a.yaml
    mkdir download
    sed '1i #include <conio.h>' "$FIXTURES/languages/hanoi.c" >download/student1.c
    sed 's/\bscanf(/scanf_s(/' "$FIXTURES/languages/hanoi.c" >download/student2.c
    cp "$FIXTURES/languages/hanoi.c" download/student3.c
    expect 1 huger-grade -c a.yaml -o graded download
    equal "$(jq -c '[.score, .review != null]' graded/results.jsonl | xargs)" '[16.67,true] [16.67,true] [66.67,false]'
}
