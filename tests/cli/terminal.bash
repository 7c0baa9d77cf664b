# Drives a real terminal. The screen is kept in the file `screen`.

term() {
    tmux -u -f /dev/null -S "$WORK/tmux" "$@"
}

# open_terminal COMMAND [COLUMNS ROWS]: types it into a new shell.
open_terminal() {
    term new-session -d -x "${2:-80}" -y "${3:-24}" "env PS1='ready$ ' PATH='$PATH' HISTFILE=/dev/null bash --norc"
    see 'ready$'
    term send-keys -l "$1"
    press Enter
}

press() {
    term send-keys "$@"
}

eventually() {
    local try
    for ((try = 0; try < 600; try++)); do
        term capture-pane -p >screen
        if "$@" 2>/dev/null; then return; fi
        sleep 0.05
    done
    fail "never true: $*" "$(cat screen)"
}

see() {
    eventually has screen "$1"
}

cursor_and_screen_are() {
    [[ $(term display -p '#{cursor_flag} #{alternate_on}') == "$1" ]]
}

# The shell is back, with its cursor, its screen and the modes that the file `modes` recorded.
terminal_is_restored() {
    eventually cursor_and_screen_are '1 0'
    # shellcheck disable=SC2016 # for the other shell
    press 'stty -g | cmp - modes && echo modes-$((6 * 7))' Enter
    see modes-42
}
