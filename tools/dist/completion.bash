# Bash completion for the huger tools. The options come from --help.

_huger_values() {
    case $1:$2 in
    *:-p | *:--puzzle) echo huger hanoi ;;
    *:--color) echo auto always never ;;
    *:--goal) echo any ;;
    *:--pegs) echo 3 4 5 6 7 8 ;;
    huger-gen:-a | huger-gen:--algorithm) echo recursive optimal ;;
    huger-render:-f | huger-render:--format) echo text trace ansi svg cast gif png html ;;
    huger-render:--at) echo end ;;
    huger-check:-f | huger-check:--format) echo text json csv tap gradescope html ;;
    huger-grade:-f | huger-grade:--format) echo text json gradescope html ;;
    *:--sandbox) echo bwrap user none ;;
    *:--scoring) echo aspects progress ;;
    *:--audience) echo teacher student ;;
    *:--allow) echo adjacent cyclic ;;
    huger-check:--judge) echo kattis testlib ;;
    *:--require | *:--ignore) echo runs rules disks states goal algorithm optimal format ;;
    esac
}

_huger() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices
    # Bash splits --option=value into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    choices=$(_huger_values "${1##*/}" "$option")
    if [[ -z $choices && $word == -* ]]; then
        choices=$("$1" --help | sed -n 's/^  \(-., \|    \)\(--[a-z-]*\).*/\2/p')
    fi
    local last=${word##*,}
    mapfile -t COMPREPLY < <(compgen -P "${word%"$last"}" -W "$choices" -- "$last")
}

complete -o default -F _huger huger-gen huger-render huger-check huger-grade
