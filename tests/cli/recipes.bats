#!/usr/bin/env bats
# shellcheck disable=SC2016 # for the assignment's shell
load helpers

@test "recipes: the autograder's zip grades, not as root, and always writes results" {
    ((EUID == 0)) || needs_namespaces
    mkdir -p support submission results
    echo 'int provided;' >support/extra.cpp
    sed 's/^  language: .*/&\n  run: test "$(id -u)" != 0 \&\& test -e extra.cpp \&\& .\/program\n  provided: support/' "$ROOT/docs/assignments/huger.yaml" >a.yaml
    expect 0 "$ROOT/docs/recipes/make-autograder" a.yaml "$BUILD/bin" autograder.zip
    unzip -q autograder.zip -d source
    [[ -x source/setup.sh ]]
    for case in right:100 crashes-at-the-end:90 does-not-compile:0; do
        cp "$FIXTURES/class/${case%:*}.cpp" submission/huger.cpp
        AUTOGRADER=$WORK expect 0 source/run_autograder
        equal "$(jq .score results/results.json)" "${case#*:}"
    done
    has results/results.json 'expected initializer'
    cp "$FIXTURES/class/crashes-at-the-end.cpp" submission/huger.cpp
    echo '{"assignment": {"total_points": "20.0"}}' >submission_metadata.json
    AUTOGRADER=$WORK expect 0 source/run_autograder
    equal "$(jq -c '[.score, ([.tests[].max_score] | add | round)]' results/results.json)" '[18,20]'
    echo 'rubbish: [' >source/assignment.yaml
    AUTOGRADER=$WORK expect 1 source/run_autograder
    has results/results.json 'not your fault'
}

@test "recipes: the autograder installs what the assignment's languages need" {
    for case in 'hanoi-java:default-jdk-headless' 'hanoi-function:python3' 'hanoi:gcc libc6-dev' \
        'hanoi-arguments:gcc libc6-dev g++ default-jdk-headless python3'; do
        expect 0 "$ROOT/docs/recipes/make-autograder" "$ROOT/docs/assignments/${case%:*}.yaml" "$BUILD/bin" autograder.zip
        equal "$(unzip -p autograder.zip setup.sh | sed -n 's/.*install -y //p')" "jq make ${case#*:}"
    done
}

@test "recipes: Kattis's validator folder" {
    cp -r "$ROOT/docs/recipes/kattis" validator
    cp "$BUILD/bin/huger-check" validator
    echo 1 >input
    expect 0 validator/build
    expect_shell 42 'huger-gen 1 | huger-render | validator/run input /dev/null ./'
    expect_shell 43 'huger-gen 1 | huger-render | sed "s/Done!/& /" | validator/run input /dev/null ./'
    has judgemessage.txt '\x20'
    lacks teammessage.txt '\x20'
    has teammessage.txt 'a space at the end'
}

@test "recipes: one game checked as slices, which must join up" {
    expect 0 "$ROOT/docs/recipes/check-in-slices" 12 7
    equal "$(cat out)" true
    # A worker that does the wrong slice, legally.
    mkdir wrong
    # shellcheck disable=SC2016 # for the script written
    printf '#!/bin/bash\nexec %q "${@/#2-2/3-3}"\n' "$BUILD/bin/huger-gen" >wrong/huger-gen
    chmod +x wrong/huger-gen
    PATH=$WORK/wrong:$PATH expect 1 "$ROOT/docs/recipes/check-in-slices" 2 11
}
