#!/usr/bin/env bats
# Who is who in a download, and what goes back to the course site.
load helpers
load grading

@test "downloads: names that only look like a site's never merge two students" {
    outputs_assignment
    hand_in right download/{student1,student2}/hw_3_2026_x.txt
    hand_in right flat/cs_146_001_student{1,2}.txt same/hw_3_2026_student{1,2}.txt dots/student.{one,two} bytes/$'M\xfc'.txt bytes/$'M\xe4'.txt
    for case in 'download:student1 student2' 'flat:cs_146_001_student1 cs_146_001_student2' 'same:hw_3_2026_student1 hw_3_2026_student2' \
        'dots:student.one student.two' 'bytes:M%E4 M%FC'; do
        rm -rf graded
        expect 0 huger-grade -c a.yaml -o graded "${case%:*}"
        has out 'read as a file or folder each'
        equal "$(column id | xargs)" "${case#*:}"
    done
    python3 -W ignore -c 'import zipfile
with zipfile.ZipFile("twice.zip", "w") as z: z.writestr("a.txt", "1"); z.writestr("a.txt", "2")
with zipfile.ZipFile("names.zip", "w") as z: z.writestr("é.txt", "1"); z.writestr("è.txt", "2")
data = open("names.zip", "rb").read()
open("names.zip", "wb").write(data.replace("é".encode(), b"\xff\xfe").replace("è".encode(), b"\xff\xfd"))'
    hand_in right mixed/student{1_101_9001,2_102_9002}_a.txt mixed/student3.txt
    for case in 'twice.zip:two files named a.txt' 'names.zip:cannot be decoded' 'mixed:student3.txt is not'; do
        expect 2 huger-grade -c a.yaml -o refused "${case%:*}"
        has err "${case#*:}"
        [[ ! -e refused ]]
    done
}

@test "downloads: Blackboard's receipts are no students, and its last attempt counts" {
    outputs_assignment
    hand_in right download/Lab_1_student{1,_2}_attempt_2026-03-02-10-00-00_out.txt
    hand_in short download/Lab_1_student1_attempt_2026-03-01-10-00-00_out.txt download/Lab_1_{student1,student_2,other}_attempt_2026-03-02-10-00-00.txt
    expect 1 huger-grade -c a.yaml -o graded download
    has out "read as Blackboard's"
    equal "$(column id status score | xargs)" 'other|no-source|0 student1|ran|100 student_2|ran|100'
    [[ ! -e graded/upload.csv ]]
    echo mine >graded/upload.csv
    expect 1 huger-grade -c a.yaml -o graded
    has graded/upload.csv mine
}

@test "downloads: Canvas's endings are taken off only where the build gains" {
    needs_namespaces
    printf 'assignment: {puzzle: hanoi, sizes: 2, language: c}\n' >a.yaml
    mkdir download && cd download
    sed '/^int main/,$d; s/^static //' "$FIXTURES/languages/hanoi.c" >../solver
    sed '/^static/,/^}/c #include "HEADER"' "$FIXTURES/languages/hanoi.c" >../driver
    declaration='void solve(int, char, char, char);'
    cp ../solver parts_101_9001_part-1.c
    sed "s/#include \"HEADER\"/$declaration/" ../driver >parts_101_9002_part-2.c
    for id in own_102 added_103 versions_104; do cp ../solver "${id}_${id#*_}1_solver-1.c"; done
    sed s/HEADER/lab-3.h/ ../driver >own_102_1022_lab-3.c
    sed s/HEADER/towers.h/ ../driver | tee added_103_1032_main-2.c >versions_104_1045_main-0a1b2c3d-0000-4000-8000-0123456789ab.c
    echo "$declaration" | tee own_102_1023_lab-3.h added_103_1033_towers-2.h >versions_104_1043_towers.h
    sed 's/n == 0/n == 1/' ../solver >versions_104_1040_solver-3.c
    echo 'int main(void) { return 0; }' >versions_104_1042_main.c
    cp "$FIXTURES/languages/hanoi.c" lab_2_105_1051_hanoi.c
    cd ..
    expect 0 huger-grade -c a.yaml -o graded download
    equal "$(cd graded/sources && echo */*)" '101/part-1.c 101/part-2.c 102/lab-3.c 102/lab-3.h 102/solver.c 103/main.c 103/solver.c 103/towers.h 104/main.c 104/solver.c 104/towers.h 105/hanoi.c'
    equal "$(column student id score | grep lab)" 'lab_2|105|100'
    before=$(cd graded/sources && echo */*)
    expect 0 huger-grade -c a.yaml -o graded --points rules=9
    equal "$(cd graded/sources && echo */*)" "$before"
}

@test "downloads: a text entry is read as text, and Canvas gets feedback that opens under the upload's name" {
    outputs_assignment
    echo 'assignment: {puzzle: hanoi, sizes: 2, require: optimal, sources: "*.txt"}' >a.yaml
    hand_in right download/student1_101_9001_out.txt out.txt
    zip -q download/student2_102_9002_work.zip out.txt
    tar -czf download/student3_103_9003_work.tar.gz out.txt
    echo '<html><head><title>1 to 3</title></head><h1>A to C</h1><p>A -&gt; B<br>A&nbsp;-&#62; C</p><p>B &rarr; C</p>' >download/student4_104_text.html
    expect 0 huger-grade -c a.yaml -o graded download
    unzip -q graded/feedback.zip -d returned
    equal "$(cd returned && echo *)" 'student1_101_9001_feedback.txt student2_102_9002_feedback.zip student3_103_9003_feedback.tgz'
    has returned/student1* '100 of 100'
    lacks returned/student1* '<html'
    unzip -p returned/student2* feedback.html | cmp - graded/feedback/102.html
    tar -xzOf returned/student3* feedback.html | cmp - graded/feedback/103.html
}

@test "downloads: Canvas's roster is filled in and scaled, and an anonymous class has no upload" {
    outputs_assignment
    hand_in right download/one_101_9001_out.txt download/gone_109_9009_out.txt download/excused_104_9004_out.txt
    hand_in short download/two_102_9002_out.txt
    cat >roster.csv <<'END'
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Tower of Hanoi (12),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,30.00,(read only)
"One, Student",101,s1,l1,A,5,,90
"Two, Student",102,s2,l2,A,4,7,80
"Excused, Student",104,s4,l4,A,3,EX,70
"Three, Student",103,s3,l3,A,3,,70
END
    expect 1 huger-grade -c a.yaml -o graded download
    has out 'upload.csv needs --roster'
    [[ ! -e graded/upload.csv ]]
    expect 1 huger-grade -c a.yaml -o graded --roster roster.csv
    has out 'not in the roster, so not uploaded: gone'
    mv roster.csv moved.csv
    echo 104,,,Get well soon >graded/decisions.csv
    expect 1 huger-grade -c a.yaml -o graded download
    mv moved.csv roster.csv
    diff - graded/upload.csv <<'END'
Student,ID,SIS User ID,SIS Login ID,Section,Tower of Hanoi (12)
Points Possible,,,,,30.00
"One, Student",101,s1,l1,A,30
"Two, Student",102,s2,l2,A,10
END
    has graded/index.html '<li>Three, Student'
    sed -i 's/Tower of Hanoi/Lab 3/' roster.csv
    expect 2 huger-grade -c a.yaml -o graded --roster roster.csv
    has err "no column for 'Tower of Hanoi'"
    hand_in right anonymous/anon_aB3dE_9001_out.txt anonymous/LATE_anon_12345_9002_out.txt
    rm -r graded
    expect 0 huger-grade -c a.yaml -o graded anonymous
    has out 'no anonymous grades'
    equal "$(column id late | xargs) $(cd graded && echo *.csv *.zip)" '12345|true aB3dE|false grades.csv feedback.zip'
}

@test "downloads: Moodle's upload needs its worksheet, in any language, and a group's grade goes to its members" {
    outputs_assignment
    hand_in right 'download/Red team_1_assignsubmission_file/out.txt'
    hand_in short 'download/Blue team_2_assignsubmission_file/out.txt'
    expect 1 huger-grade -c a.yaml -o graded download
    has out 'needs --roster'
    [[ ! -e graded/upload.csv && ! -e graded/feedback.zip ]]
    cat >groups.csv <<'END'
Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 1,Student One,Submitted,Blue team,,12.00,-,
Participant 2,Student Two,Submitted,Red team,,12.00,-,"Well, done"
Participant 3,Student Three,Submitted,Red team,,12.00,-,
Participant 5,Student Five,No submission,Redt eam,,12.00,-,
Participant 4,Student Four,No submission,Red.team,,12.00,-,
END
    expect 1 huger-grade -c a.yaml -o graded --roster groups.csv
    equal "$(cut -d, -f1,5 graded/upload.csv | paste -sd ' ')" 'Identifier,Grade Participant 1,4 Participant 2,12 Participant 3,12'
    has out "tick Moodle's box"
    [[ ! -e graded/feedback.zip ]]
    equal "$(grep -c 'Blue team,.*the game stops unfinished' graded/upload.csv) $(grep -c 'Red team,.*100 of 100' graded/upload.csv)" '1 2'
    has graded/upload.csv '"Well, done Feedback on'
    cp graded/upload.csv exported.csv
    expect 1 huger-grade -c a.yaml -o graded --roster exported.csv
    cmp exported.csv graded/upload.csv
    sed '1c ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert,Feedback
        s/Participant /Teilnehmer\/in/; s/,/;/g; s/12.00/7,50/' groups.csv | sed '1s/,/;/g' | iconv -t LATIN1 >german.csv
    expect 1 huger-grade -c a.yaml -o graded --roster german.csv
    has graded/upload.csv 'Teilnehmer/in1,Student One,Submitted,Blue team,"2,5","7,50",-,"Feedback on'
    cut -d, -f1-3,5-7 groups.csv >people.csv
    expect 2 huger-grade -c a.yaml -o graded --roster people.csv
    has err 'nobody who handed in'
    hand_in short 'single/Student Two_2_assignsubmission_file_out.txt' blind/Participant_2_assignsubmission_file_out.txt
    for download in single blind; do
        expect 1 huger-grade -c a.yaml -o $download.graded --roster people.csv $download
        equal "$(tail -n +2 $download.graded/upload.csv)" 'Participant 2,Student Two,Submitted,4,12.00,-'
    done
    equal "$(unzip -Z1 single.graded/feedback.zip)" 'Student Two_2_assignsubmission_file/feedback.html'
}

@test "downloads: for a regrade, one student's own folder or archive is that student's" {
    needs_namespaces
    printf 'assignment: {puzzle: hanoi, sizes: 2, language: python}\n' >a.yaml
    mkdir -p class/student1 late/student{2,3} canvas repo
    tee {class/student1,late/student{2,3},repo}/hanoi.py canvas/one_101_9001_hanoi.py <"$FIXTURES/languages/hanoi.py" >/dev/null
    (cd late && zip -qr ../student3.zip student3)
    for download in class late/student2 student3.zip class/student1; do expect 0 huger-grade -c a.yaml -o graded $download; done
    equal "$(column id | xargs)" 'student1 student2 student3'
    rm -r graded
    zip -qr two_LATE_102_9002_repo.zip repo
    cp two_LATE_102_9002_repo.zip canvas/three_103_9003_repo.zip
    echo damaged | tee canvas/three_103_9004_report.pdf >canvas/three_103_9005_screens.zip
    sed 's/>/\&gt;/g; 1i <pre>' repo/hanoi.py >canvas/four_104_text.html
    for download in canvas two_LATE_102_9002_repo.zip; do expect 0 huger-grade -c a.yaml -o graded $download; done
    equal "$(column id | sort | xargs) $(cd graded/sources/103 && echo *)" '101 102 103 104 hanoi.py report.pdf'
}

@test "downloads: Blackboard's students stay apart one at a time, and another title is refused" {
    outputs_assignment
    for name in 'HW 3_one_student' 'HW 3_two_student' 'HW 4_one_student'; do
        hand_in right "$name/${name}_attempt_2026-03-02-10-00-00_out.txt"
        expect "$([[ $name == *3* ]] && echo 0 || echo 2)" huger-grade -c a.yaml -o graded "$name"
    done
    equal "$(column id | xargs)" 'one_student two_student'
}

@test "downloads: names that a course asks for are not taken for one Canvas student's" {
    outputs_assignment
    for prefix in Lab_3 lab_3 cs_146 Recursion_300 uebung_3 cs101_2026 hw3_2026; do
        rm -rf download graded
        hand_in right download/"$prefix"_2026123{4_student1,5_student2}.txt late/"$prefix"_20261236_student3.txt
        expect 0 huger-grade -c a.yaml -o graded download
        equal "$(column id | xargs)" "${prefix}_20261234_student1 ${prefix}_20261235_student2"
    done
    hand_in right mixed/{Lab_3_2026123{4,5,6},Hanoi_2_20261239}_student.txt
    expect 0 huger-grade -c a.yaml -o mixed.graded mixed
    has out '4 of 4 with full marks'
    hand_in right one/Lab_3_20261234_student1.txt
    expect 0 huger-grade -c a.yaml -o one.graded one
    has out 'read as a file or folder each'
}

@test "downloads: the members of a Canvas group may share their attachments" {
    outputs_assignment
    hand_in right download/redteam_{101,102}_9001_out.txt download/blueteam_103_9002_out.txt
    expect 0 huger-grade -c a.yaml -o graded download
    equal "$(column student id | xargs)" 'blueteam|103 redteam|101 redteam|102'
}

@test "downloads: a README or a starter file beside the students does not make them one" {
    needs_namespaces
    printf 'assignment: {puzzle: hanoi, sizes: 2, language: python}\n' >a.yaml
    mkdir -p class/student{1,2} late/student{3,4}
    tee class/student{1,2}/hanoi.py late/student{3,4}/hanoi.py <"$FIXTURES/languages/hanoi.py" >/dev/null
    echo words | tee class/{,student1/}README.md late/README.md class/student1/notes.txt
    zip -qr late.zip late
    for download in class class late late.zip; do expect 0 huger-grade -c a.yaml -o graded $download; done
    equal "$(column id | xargs)" 'student1 student2 student3 student4'
    cp class/student1/hanoi.py class
    expect 0 huger-grade -c a.yaml -o graded class
    has out '1 new, 2 replaced'
}

@test "downloads: Moodle's names may start with a dot, lack an id, or have their accents apart" {
    outputs_assignment
    composed=$'Stud\xc3\xa9nt Two' apart=$'Stude\xcc\x81nt Two'
    hand_in right 'download/. Student_1_assignsubmission_file/out.txt' "download/${apart}_2_assignsubmission_file/out.txt"
    echo junk >'download/._. Student_1_assignsubmission_file'
    printf 'Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 1,. Student,-,,10\nParticipant 2,%s,-,,10\n' "$composed" >roster.csv
    zip -qr download.zip download
    for download in download download.zip; do
        rm -rf graded
        expect 0 huger-grade -c a.yaml -o graded --roster roster.csv $download
        equal "$(cut -d, -f1,4 graded/upload.csv | paste -sd ' ')" 'Identifier,Grade Participant 1,10 Participant 2,10'
        unzip -Z1 graded/feedback.zip | grep -qx 'Student_1_assignsubmission_file/feedback.html'
    done
    hand_in right 'groups/Red_7_assignsubmission_file/out.txt'
    hand_in short 'groups/Default group_assignsubmission_file/out.txt'
    printf 'Identifier,Full name,Status,Group,Grade,Maximum Grade\nParticipant 1,One,-,Red,,3\nParticipant 7,Two,-,Default group,,3\n' >roster.csv
    expect 1 huger-grade -c a.yaml -o groups.graded --roster roster.csv groups
    equal "$(cut -d, -f1,5 groups.graded/upload.csv | paste -sd ' ')" 'Identifier,Grade Participant 1,3 Participant 7,1'
    has out 'needs a worksheet with Feedback comments'

    rm -r graded
    hand_in short "first/$apart.txt"
    hand_in right "second/$composed.txt"
    expect 1 huger-grade -c a.yaml -o graded first
    expect 0 huger-grade -c a.yaml -o graded second
    equal "$(column score)" 100
}
