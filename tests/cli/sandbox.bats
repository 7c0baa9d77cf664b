#!/usr/bin/env bats
# shellcheck disable=SC2016 # for the assignments' shells
load helpers
load grading

# attempt SANDBOX SCRIPT: a student who prints the right answer only if the script succeeds.
attempt() {
    printf 'assignment: {puzzle: hanoi, sizes: 1, run: sh "$1", seconds: 2}\n' >a.yaml
    echo 'max_disks: 1' >>a.yaml
    printf '(%s) >/dev/null 2>&1 && echo "A -> C"\n' "$2" >try.sh
    huger-grade -c a.yaml --one --sandbox "$1" try.sh >out 2>err || true
    sed -n 's/.*: full marks: .*/passed/p; s/.*: score: .*/failed/p' out
    cat err >&2
}

@test "sandbox: a program cannot read an answer, write outside, reach a listener or see the environment" {
    needs_namespaces
    chmod 777 "$WORK"
    echo answer >stored
    python3 -c 'import socket, time
listener = socket.create_server(("127.0.0.1", 0)); print(listener.getsockname()[1], flush=True); time.sleep(60)' >port 3>&- &
    until [[ -s port ]]; do sleep 0.1; done
    for script in "cat $WORK/stored" "cat $WORK/a.yaml" "touch $WORK/written" "bash -c ': </dev/tcp/127.0.0.1/$(cat port)'"; do
        equal "$script $(attempt bwrap "$script")" "$script failed"
        [[ ! -e written ]]
        equal "$script $(attempt none "$script")" "$script passed"
        rm -f written
    done
    kill $!
    equal "$(SECRET=1 attempt bwrap 'test -n "$SECRET"') $(attempt bwrap 'touch /usr/written') $(attempt bwrap 'touch mine /tmp/mine')" 'failed failed passed'
}

@test "sandbox: no child outlives its turn, and processes, memory and files are limited" {
    needs_namespaces
    sandboxes=(bwrap)
    ((EUID != 0)) || sandboxes+=(user)
    for sandbox in "${sandboxes[@]}"; do
        equal "$(attempt "$sandbox" "setsid sleep 61.$$ & sleep 0.2")" passed
        expect 1 pgrep -f "^sleep 61.$$"
        equal "$(attempt "$sandbox" 'test "$(id -u)" = 0')" failed
        equal "$(attempt "$sandbox" 'for i in $(seq 100); do sleep 5 & done')" failed
        equal "$(attempt "$sandbox" 'python3 -c "bytearray(900 << 20)"') $(attempt "$sandbox" 'python3 -c "bytearray(100 << 20)"')" 'failed passed'
        equal "$(attempt "$sandbox" 'for i in 1 2 3; do head -c 100M /dev/zero >$i; done; sleep 1')" failed
        has out 'MiB of files'
    done
    attempt bwrap 'sleep 100'
    xargs <out | grep -q 'had not ended at its limit of 6 seconds'
}

@test "sandbox: memory is what the processes use together, not what they reserve or share" {
    needs_namespaces
    for case in 'failed|for i in 1 2 3; do python3 -c "import time; a = bytearray(250 << 20); time.sleep(3)" & done; wait' \
        'passed|python3 -c "import mmap, time; a = mmap.mmap(-1, 8 << 30, mmap.MAP_PRIVATE); time.sleep(0.2)"' \
        'passed|python3 -c "import os, time; a = bytearray(250 << 20); os.fork(); os.fork(); time.sleep(0.5)"'; do
        equal "$(attempt bwrap "${case#*|}")|${case#*|}" "$case"
    done
}

@test "sandbox: nothing outlives an interrupted or killed job" {
    needs_namespaces
    printf 'assignment: {sizes: 1, run: "setsid sleep 62.%s & wait"}\n' $$ >a.yaml
    mkdir download scratch
    chmod 755 . scratch
    touch download/{1,2,3}.txt
    cases=(TERM:bwrap KILL:bwrap KILL:none)
    ((EUID != 0)) || cases+=(KILL:user)
    for case in "${cases[@]}"; do
        TMPDIR=$WORK/scratch huger-grade --sandbox "${case#*:}" -c a.yaml -o graded download 3>&- &
        until pgrep -f "^sleep 62.$$" >/dev/null; do sleep 0.1; done
        kill "-${case%:*}" $!
        wait $! || equal "$(kill -l $?)" "${case%:*}"
        for _ in {1..100}; do [[ -z $(ls scratch) ]] || sleep 0.1; done
        [[ ! -e graded/grades.csv ]]
        equal "$(ls scratch)" ''
        expect 1 pgrep -f "^sleep 62.$$"
    done
}

use_stand_in() {
    PATH=$WORK/bin:$PATH
}

# stand_in SCRIPT: a bwrap that runs the script before the real one.
stand_in() {
    mkdir -p bin
    chmod 755 . bin
    printf '#!/bin/sh\n%s\nexec %s "$@"\n' "$1" "$(type -P bwrap)" >bin/bwrap
    chmod 755 bin/bwrap
}

@test "sandbox: it starts with the options of bubblewrap 0.6.1, and shows nothing private of /etc" {
    needs_namespaces
    stand_in 'for word; do case $word in
    /usr/bin/env) break ;;
    --unshare-ipc | --unshare-pid | --unshare-net | --unshare-uts | --unshare-cgroup-try | --die-with-parent | --new-session) ;;
    --hostname | --bind | --proc | --dev | --remount-ro | --chdir | --dir | --ro-bind | --ro-bind-try | --symlink | --tmpfs) ;;
    --*) echo "bwrap: Unknown option $word" >&2; exit 1 ;;
    esac; done'
    use_stand_in
    equal "$(attempt bwrap 'test -z "$(ls /etc | grep -vx "alternatives\|ld.so.cache\|java.*"; find /etc -path "*/management*")"')" passed
}

@test "sandbox: where only root may make namespaces, root's job works and still runs nothing as root" {
    needs_namespaces
    ((EUID == 0)) || skip 'only root can try this'
    stand_in '[ "$(id -u)" = 0 ] || { echo "bwrap: setting up uid map: Permission denied" >&2; exit 1; }'
    use_stand_in
    equal "$(attempt bwrap 'test "$(id -u)" != 0 && touch mine /tmp/mine && grep -q "CapEff:.0*$" /proc/self/status')" passed
    equal "$(attempt bwrap "cat $WORK/a.yaml")" failed
    expect 0 huger-grade -c "$ROOT/docs/assignments/hanoi-java.yaml" --one "$FIXTURES/languages/Hanoi.java"
}

@test "sandbox: a refusal gives the cause and the command that mends it" {
    printf 'assignment: {sizes: 1, run: "true"}\n' >a.yaml
    cp "$BUILD/bin/huger-grade" .
    as_user=()
    ((EUID != 0)) || as_user=(setpriv --reuid 65534 --regid 65534 --clear-groups)
    for case in 'setting up uid map: Permission denied|bwrap-userns-restrict' 'No permissions to create new namespace|sudo huger-grade'; do
        stand_in "echo 'bwrap: ${case%|*}' >&2; exit 1"
        expect 2 "${as_user[@]}" env PATH="$WORK/bin:$PATH" ./huger-grade -c a.yaml --one a.yaml
        has err "${case#*|}"
    done
    expect 2 env PATH=/none ./huger-grade -c a.yaml --one a.yaml
    has err 'apt-get install bubblewrap'
}

@test "sandbox: a full TMPDIR fails nobody" {
    huger_assignment
    mkdir download small
    cp "$CLASS/right.cpp" download
    chmod 755 .
    sed '/language:/c\  run: ./program' a.yaml >spelled.yaml
    for size in 4k 12k 24k; do
        for assignment in a.yaml spelled.yaml; do
            rm -rf graded
            with_small_disk small $size 2 env TMPDIR="$WORK/small" huger-grade -c $assignment -o graded download
            has err TMPDIR
            [[ ! -e graded/grades.csv ]] || equal "$(column status score)" 'not-graded|'
        done
    done
}
