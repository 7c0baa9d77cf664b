# For the tests of huger-grade.

# shellcheck disable=SC2034 # for the tests
CLASS=$FIXTURES/class

huger_assignment() {
    needs_namespaces
    sed 's/^  language: .*/&\n  seconds: 1/' "$ROOT/docs/assignments/huger.yaml" >a.yaml
}

# column NAME...: those of graded/grades.csv, as a spreadsheet reads them.
column() {
    python3 -c 'import csv, sys
for row in csv.DictReader(open("graded/grades.csv", encoding="utf-8-sig")): print(*(row[name] for name in sys.argv[1:]), sep="|")' "$@"
}

# result ID FILTER: of that student's line in graded/results.jsonl.
result() {
    jq -rc --arg id "$1" "select(.id == \$id) | $2" graded/results.jsonl | paste -sd ' '
}

# with_small_disk FOLDER SIZE CODE COMMAND...: expects that code while the folder has only that much room.
with_small_disk() {
    local own=(unshare --mount)
    ((EUID == 0)) || own=(unshare --map-current-user --keep-caps --mount)
    "${own[@]}" true || lacking 'no file system can be mounted here'
    # shellcheck disable=SC2016 # for the inner shell
    expect "$3" "${own[@]}" sh -c 'mount -t tmpfs -o "size=$1" small "$0" && shift && exec setpriv --inh-caps=-all --ambient-caps=-all "$@"' "$1" "$2" "${@:4}"
}

# Students hand in the output for two disks.
outputs_assignment() {
    echo 'assignment: {puzzle: hanoi, sizes: 2}' >a.yaml
}

# hand_in right|short FILE...: an output that earns 100 or 33.33 under outputs_assignment.
hand_in() {
    for file in "${@:2}"; do
        mkdir -p "$(dirname "$file")"
        printf 'A -> B\nA -> C\n' >"$file"
        [[ $1 == short ]] || echo 'B -> C' >>"$file"
    done
}

# canvas_roster POINTS ID...: writes roster.csv, for an assignment with the title in $TITLE or else Hanoi's.
canvas_roster() {
    printf 'Student,ID,Section,%s (12)\nPoints Possible,,,%s\n' "${TITLE:-Tower of Hanoi}" "$1" >roster.csv
    for id in "${@:2}"; do echo "\"Number $id, Student\",$id,A," >>roster.csv; done
}

# The ids and scores in a graded/upload.csv that was made from canvas_roster.
uploaded() {
    tail -n +3 graded/upload.csv | awk -F, '{print $3 "|" $5}' | xargs
}

# script SIZE...: a shell script that solves just these sizes.
script() {
    # shellcheck disable=SC2016 # for that script
    for size; do printf '[ $N != %s ] || echo "%s"\n' "$size" "$(huger-gen -p hanoi "$size")"; done
}

# A class of scripts, in which student1 is right, student2 stops early and student3 has stored answers.
script_class() {
    needs_namespaces
    # shellcheck disable=SC2016 # for the assignment's shell
    printf 'assignment: {puzzle: hanoi, sizes: 2, feed: each, run: sh "$1"}\n' >a.yaml
    mkdir download
    script 2 3 >download/student1_101_9001_a.txt
    echo 'echo "A -> B"' >download/student2_102_9002_a.txt
    script 2 >download/student3_103_9003_a.txt
    canvas_roster 100 101 102 103 104
}

# state_of FOLDER: a hash of each file, without the times that a zip holds.
state_of() {
    (cd "$1" && find . -type f | sort | while IFS= read -r file; do
        if [[ $file == *.zip ]]; then echo "$(unzip -p "$file" 2>&1 | md5sum) $file"; else md5sum "$file"; fi
    done)
}

# grades_are: grades the folder `download`. Those on standard input have that status, score and hold, and everyone
# else has full marks with no review.
grades_are() {
    expect 1 huger-grade -c a.yaml -o graded download
    equal "$(column id | wc -l)" "$(find download -mindepth 1 -maxdepth 1 | wc -l)"
    diff - <(column id status score review | sed 's/|[^|][^|]*$/|held/' | grep -v '|ran|100|$')
}
