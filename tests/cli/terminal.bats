#!/usr/bin/env bats
load helpers
load terminal

@test "frames: redrawn in place, ending in success" {
    open_terminal 'huger-gen -p hanoi 5 | huger-render -f ansi --delay 5'
    see 'Success: solved in 31 moves'
    equal "$(term capture-pane -p -S - | grep -c 'Tower of Hanoi')" 1
    term capture-pane -e -p >coloured
    has coloured '48;5;'
}

@test "frames: NO_COLOR still tells garnet from black" {
    open_terminal 'huger-gen 2 | NO_COLOR=1 huger-render -f ansi --at 0'
    see '[███A███]'
    see '(░░░1░░░)'
}

@test "frames: a disk travels over the pegs" {
    open_terminal 'huger-gen -p hanoi 1 | huger-render -f ansi --color never --delay 20'
    see Success
    term pipe-pane "cat >$WORK/drawn"
    press 'clear; huger-gen -p hanoi 1 | huger-render -f ansi --color never --delay 1500; echo over-$?' Enter
    see over-0
    (($(grep -a '▸' drawn | sort -u | wc -l) > 3))
}

@test "frames: Ctrl-C leaves the terminal as it was" {
    open_terminal 'stty -g >modes; huger-gen 9 | huger-render -f ansi'
    see 'Move 1 of'
    press C-c
    terminal_is_restored
}

@test "player: steps, jumps and seeks in a pipe" {
    open_terminal 'stty -g >modes; huger-gen 3 | huger-render --play --delay 60000'
    see 'Move 0 of 40'
    press Space && see Paused
    press Right Right Right Left && see 'Move 2 of 40: disk C from peg 0 to peg 1'
    press End && see 'Success'
    press Home && see 'Move 0 of 40'
    press 5 && see 'Move 20 of 40'
    press g 3 7 Enter && see 'Move 37 of 40'
    press + + && see '15000 ms a move'
    press -- - && see '30000 ms a move'
    press '?' && see 'seek by tenths'
    press x f && see 'The first wasted move'
    press q
    terminal_is_restored
}

@test "player: a whole Huger game by hand, with refusals, undo and hints" {
    echo mine >game.trace
    open_terminal 'stty -g >modes; huger-gen 2 | huger-render --play --delay 60000'
    see 'Move 0 of 11'
    press Right Right Right t && see 'Your turn'
    press 2 && see 'Peg 2 is empty'
    press 0 && see 'Disk 1 from peg 0 to which peg?'
    press 1 && see 'Disk 1 cannot go on the smaller disk 2'
    press 1 0 && see 'Move 1: disk 2 from peg 1 to peg 0'
    press u && see 'Your turn'
    for ((made = 1; made <= 5; made++)); do
        press h && see Hint:
        read -r from to < <(sed -n 's/.*Hint: .* from peg \(.\) to peg \(.\).*/\1 \2/p' screen)
        press "$from" "$to" && see "Move $made:"
    done
    see 'Solved in 5 moves. From where you began, the shortest way takes 5.'
    press s && see 'Saved as game-2.trace'
    press t && see 'Move 3 of 11'
    press q
    terminal_is_restored
    equal "$(cat game.trace)" mine
    expect 0 huger-check --require optimal game-2.trace
}

@test "player: a whole game of cyclic Hanoi by hand, on lettered pegs" {
    echo 'names: {pegs: letters}' >letters.yaml
    open_terminal 'huger-gen -p hanoi --allow cyclic 2 | huger-render -c letters.yaml --play --delay 1'
    see Success
    press t a c && see 'No disk may go straight from peg A to peg C'
    press a b b c c a a b b c a b c a b c a b b c && see 'Solved in 10 moves. From where you began, the shortest way takes 7.'
    press s && see 'Saved as game.trace'
    expect 0 huger-check -p hanoi -n 2 --allow cyclic game.trace
}

@test "player: plays to the end, and changes run" {
    open_terminal 'huger-gen 1 2 | huger-render --play --delay 10'
    see 'Move 2 of 2'
    press n && see 'run 2 of 2'
    see '2 pairs'
    press p && see 'run 1 of 2'
}

@test "player: f goes to the fault, which is marked" {
    open_terminal "huger-render --play --delay 60000 $SAMPLES/huger-fixed-peg-numbers.txt; echo exit-\$?"
    see 'Move 0'
    press f && see 'Error at move 6: peg 0 is empty'
    equal "$(grep -c ✗ screen)" 2
    press q && see exit-1
}

@test "player: f finds a fault in a later run" {
    { huger-gen 2 && huger-gen 3 | head -n 9; } >trace
    open_terminal 'huger-render --play --delay 60000 trace'
    see 'run 1 of 2'
    press f && see 'run 2 of 2'
    has screen 'Move 8'
}

@test "player: a game too long to hold names --steps" {
    skip_if_threads_are_sanitized '100 million moves take a minute there'
    open_terminal 'huger-gen 32 | huger-render --play; echo exit-$?' 120 24
    see exit-2
    has screen 'choose some with --steps'
}

@test "player: seeks in sixteen million moves" {
    open_terminal 'huger-gen -p hanoi 24 | huger-render --play --delay 60000'
    see 'Move 0 of 16777215'
    press g 8 3 8 8 6 0 8 Enter && see 'Move 8388608 of 16777215: disk 24 from peg 0 to peg 2'
    press End && see Success
}

@test "player: follows a resize, and never wraps" {
    open_terminal 'huger-gen 6 | huger-render --play --delay 60000' 100 30
    see '━━━'
    term resize-window -x 30 -y 12
    see '2 │'
    term capture-pane -p -J >joined
    equal "$(wc -l <joined)" 12
    has screen 'Move 0 of 1207'
}

@test "player: Ctrl-Z gives the terminal back, fg takes it again, and Ctrl-C ends" {
    skip_if_threads_are_sanitized 'it runs handlers with every signal blocked'
    open_terminal 'stty -g >modes; huger-gen 3 | huger-render --play --delay 60000'
    see 'Move 0 of 40'
    press C-z
    see Stopped
    terminal_is_restored
    press 'clear; fg' Enter
    see 'Move 0 of 40'
    press End && see Success
    press C-c
    terminal_is_restored
}

@test "player: with no terminal it says so" {
    expect_shell 2 'huger-gen 1 | huger-render --play'
    has err 'needs a terminal'
}

@test "progress: long work shows it at a terminal, unless told not to" {
    open_terminal 'timeout 2.5 huger-gen --no-progress -p hanoi 60 >/dev/null; echo over-$?; huger-gen -p hanoi 60 >/dev/null'
    term pipe-pane "cat >$WORK/drawn"
    see ' left'
    sed '/over-124/q' drawn >quiet
    lacks quiet ' left'
    expect 0 huger-gen --progress 3
    has err '100%'
    expect 0 huger-gen 3
    equal "$(wc -c <err)" 0
}
