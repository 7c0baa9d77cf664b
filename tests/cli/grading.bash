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
