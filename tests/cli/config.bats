#!/usr/bin/env bats
load helpers

@test "config: what is printed loads again" {
    for config in /dev/null "$FIXTURES"/released/config-1/*; do
        huger-gen -c "$config" --print-config >printed.yaml
        huger-check -c printed.yaml --print-config | cmp - printed.yaml
        has printed.yaml '# '
    done
}

@test "config: every released key keeps its value" {
    expect 0 huger-render -c "$FIXTURES/released/config-1/every-key.yaml" --print-config
    sed 's/  # .*//' out >values
    grep -v 'characters\|points' "$FIXTURES/released/config-1/every-key.yaml" | tr -d '"' | while IFS= read -r line; do
        tr -d '"' <values | grep -qxF -- "$line" || fail "lost: $line"
    done
    has values 'garnet: o'
    has values 'states: 17.5'
}

@test "config: a transcript rendered under it checks under it" {
    printf 'names: {pegs: [North pole, Équateur, 南], black: [big, mid, wee], garnet: lowercase}\n' >words.yaml
    for config in words.yaml "$FIXTURES/released/config-1/every-key.yaml"; do
        export HUGER_CONFIG=$config
        for puzzle in huger hanoi; do
            huger-gen -p $puzzle 1 3 >trace
            huger-render trace >transcript
            expect 0 huger-check -p $puzzle -n 1,3 --strict transcript
            has out "$config"
            huger-render -f trace transcript | cmp - trace
        done
    done
    has transcript ' Left:C B A'
}

@test "config: so does one under any mix of names" {
    pegs=('[0, 1, 2]' '[2, 1, 0]' '[C, A, B]' '[x, Middle, 3]' '[from, to, peg]' '[Tower 1, Tower 2, Tower 3]' '[α, β, γ]')
    disks=('black: lowercase, garnet: letters, hanoi: lowercase' 'black: numbers, garnet: letters, hanoi: letters'
        'black: [zq, yy, x], garnet: [r1, r2, r3], hanoi: [7, 70, 700]'
        'black: [Big one, Mid one, Wee one], garnet: [大, 中, 小], hanoi: [disk, Step, Done]')
    huger-gen 1 3 >huger.trace
    huger-gen -p hanoi 1 3 >hanoi.trace
    for peg in "${pegs[@]}"; do
        for disk in "${disks[@]}"; do
            echo "names: {pegs: $peg, $disk}" | tee c.yaml
            for puzzle in huger hanoi; do
                huger-render -c c.yaml $puzzle.trace >transcript
                expect 0 huger-check -c c.yaml -p $puzzle -n 1,3 --strict transcript
                huger-render -c c.yaml -f trace transcript | cmp - $puzzle.trace
            done
        done
    done
}

@test "config: the indent, once set, is the only one" {
    echo 'transcript: {indent: 1}' >c.yaml
    expect 0 huger-check -c c.yaml -n 3 --strict "$SAMPLES/huger-indented.txt"
    expect 1 huger-check -c c.yaml -n 3 --strict "$FIXTURES/golden/huger-3.txt"
}

@test "config: visuals change the picture" {
    expect_shell 0 "huger-gen 1 | huger-render -c '$FIXTURES/released/config-1/every-key.yaml' -f ansi --at 0"
    has out '    Lecture 3'
    has out '%a%'
    has out ____
    iconv -f ASCII -t ASCII out >/dev/null
}

@test "config: max_disks is inclusive, and a pair is two" {
    echo 'max_disks: 6' >c.yaml
    expect 0 huger-gen -c c.yaml 3
    expect 0 huger-gen -c c.yaml -p hanoi 6
    expect 2 huger-gen -c c.yaml 4
    has err max_disks
    expect_shell 1 'huger-gen 4 | huger-check -c c.yaml'
}

@test "config: the option, then the variable, then XDG, and never the working directory" {
    mkdir -p xdg/huger huger
    echo 'max_disks: 1' | tee config.yaml huger.yaml .huger.yaml >huger/config.yaml
    XDG_CONFIG_HOME=. HOME=$WORK expect 0 huger-gen --print-config
    has out 'max_disks: 64'
    XDG_CONFIG_DIRS=.:$WORK/none:$WORK expect 0 huger-gen --print-config
    has out 'max_disks: 1 '
    export XDG_CONFIG_DIRS=$WORK
    echo 'max_disks: 11' >xdg/huger/config.yaml
    echo 'max_disks: 12' >variable.yaml
    echo 'max_disks: 13' >option.yaml
    expect 0 huger-gen --print-config
    has out 'max_disks: 11'
    HUGER_CONFIG=variable.yaml expect 0 huger-gen --print-config
    has out 'max_disks: 12'
    HUGER_CONFIG=variable.yaml expect 0 huger-gen -c option.yaml --print-config
    has out 'max_disks: 13'
}

@test "config: as Windows and editors save it" {
    config=$FIXTURES/released/config-1/every-key.yaml
    huger-gen -c "$config" --print-config >clean
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$config"; } >notepad.yaml
    { printf '\xff\xfe' && iconv -t UTF-16LE "$config"; } >powershell.yaml
    { printf -- '---\n\n' && sed 's/ascii/ASCII/; s/true/True/; s/max_disks/Max_Disks/' "$config"; } >typed.yaml
    for saved in notepad powershell typed; do
        huger-gen -c $saved.yaml --print-config | cmp - clean
    done
}

@test "config: a mistake exits 2 with its file, line and cause" {
    while IFS='|' read -r text line why; do
        printf '%b\n' "$text" >c.yaml
        expect 2 huger-gen -c c.yaml 1
        has err "c.yaml:$line: "
        has err "$why"
        lacks err $'\e'
    done <<'END'
max_disk: 3|1|did you mean 'max_disks'
visuals:\n  charset: asci|2|did you mean 'ascii'
\nmax_disks: 65|2|1 to 64
max_disks: 3\nmax_disks: 4|2|twice
names:\n  black: [a, a]|2|two disks
names:\n  black: numbers|2|two disks
names: {pegs: [a, b]}|1|3 to 8
names: {pegs: [a, b, "\\e[2J"]}|1|control
visuals:\n  colors:\n    garnet: #73000a|3|quotes
visuals:\n\toffset: 2|2|tab
```yaml\nmax_disks: 3\n```|1|remove the ```
visuals: {title: "a\xc2\xa0b"}|1|a\u{a0}b
max_disks: 3\n---\nmax_disks: 4|3|second document
names: {black: &x letters, hanoi: *x}|1|aliases
# ok\n# caf\xe9\nmax_disks: 3|2|UTF-8
END
}
