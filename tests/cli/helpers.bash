# Each test runs in an empty folder of its own, with the build's programs first on PATH and no config.
# These helpers fail by returning, which bats always notices; `!` and `&&` lists it does not.

ROOT=$(realpath "$BATS_TEST_DIRNAME/../..")
BUILD=${HUGER_BUILD:-$ROOT/build}
# shellcheck disable=SC2034 # for the tests
FIXTURES=$ROOT/fixtures SAMPLES=$ROOT/fixtures/samples

setup() {
    WORK=$(mktemp -d)
    cd "$WORK" || return
    export PATH=$BUILD/bin:$PATH XDG_CONFIG_HOME=$WORK/xdg XDG_CONFIG_DIRS=$WORK/etc LC_ALL=C.UTF-8 PARALLEL_HOME=$WORK
    # A sanitizer's report must never pass for exit 1.
    export LSAN_OPTIONS=suppressions=$ROOT/tests/cli/leaks.supp:print_suppressions=0
    export TSAN_OPTIONS=suppressions=$ROOT/tests/cli/races.supp:exitcode=99
    export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
    unset HUGER_CONFIG HUGER_NO_FAST_PATHS NO_COLOR COLORTERM MAKEFLAGS MAKELEVEL TMUX
}

teardown() {
    [[ ! -S $WORK/tmux ]] || tmux -S "$WORK/tmux" kill-server || true
    rm -rf "$WORK"
}

fail() {
    printf '%s\n' "$@" >&2
    return 1
}

# expect CODE COMMAND...: leaves what it printed in the files out and err.
expect() {
    local wanted=$1 code=0
    shift
    timeout 300 "$@" >out 2>err || code=$?
    ((code == wanted)) || fail "exit $code, not $wanted: $*" "$(head -c 2000 out err)"
}

# The same for a shell command. A pipeline has its last program's code.
expect_shell() {
    expect "$1" bash -c "$2"
}

has() {
    grep -qaF -- "$2" "$1" || fail "no '$2' in $1:" "$(head -c 3000 "$1")"
}

lacks() {
    [[ -f $1 ]] || fail "no file $1" || return
    if grep -qaF -- "$2" "$1"; then fail "'$2' is in $1:" "$(head -c 3000 "$1")"; fi
}

equal() {
    [[ $1 == "$2" ]] || fail "got:      $1" "expected: $2"
}

# json FILTER EXPECTED: of the file out, with several results joined by spaces.
json() {
    equal "$(jq -rc "$1" out | paste -sd ' ')" "$2"
}

# each_case FOLDER FUNCTION: calls it for each row of expected.tsv, with the file in $CASE, its options in
# the array OPTIONS, and the other columns as arguments.
each_case() {
    local row count=0
    while IFS=$'\037' read -ra row; do
        # shellcheck disable=SC2034 # for the function
        CASE=$1/${row[0]}
        eval "OPTIONS=(${row[1]})"
        "$2" "${row[@]:2}" </dev/null
        count=$((count + 1))
    done < <(tail -n +2 "$1/expected.tsv" | tr '\t' '\037')
    ((count > 0))
}

# lacking REASON: where a machine cannot have what a test needs. CI must have it all.
lacking() {
    [[ ${CI:-} != true ]] || fail "$1" || return
    skip "$1"
}

needs_namespaces() {
    bwrap --unshare-pid --unshare-net --ro-bind / / --proc /proc true 2>refusal || lacking "no sandbox can start: $(cat refusal)"
    rm refusal
}

# Runs the Python on standard input against a real browser; see browser.py.
browse() {
    chromedriver --version >/dev/null 2>&1 && ! grep -qs /snap/ "$(type -P chromedriver)" ||
        lacking 'there is no Chromium with its driver, other than a snap' || return
    HOME=$WORK timeout 200 python3 "$ROOT/tests/cli/browser.py"
}

skip_if_sanitized() {
    [[ -z ${HUGER_SANITIZED:-} ]] || skip "$1"
}

skip_if_threads_are_sanitized() {
    [[ ${HUGER_SANITIZED:-} != threads ]] || skip "$1"
}
