#include "huger/replay/judges/move_judge.h"

#include "huger/base/memory.h"
#include "huger/base/unicode.h"

#include <stdlib.h>

static const char *disk_name(const Run *run, Disk disk) {
    return run->reading->naming.names.disks[run->board.game.puzzle][disk].text;
}

static const char *peg_name(const Run *run, size_t peg) {
    return run->reading->naming.names.pegs[peg].text;
}

/* A known name is shown as the reading spells it, since the fast paths keep no spelling. */
static Span written_disk(const Run *run, const Attempt *attempt) {
    const Disk disk = attempt->move.disk;
    return disk == DISK_UNKNOWN || disk == DISK_NONE ? attempt->fields.disk : span_of(disk_name(run, disk));
}

static bool is_number_or_letter(Span name) {
    const Span digits = span_starts(name, "-") ? span_after(name, 1) : name;
    return name.size == 1 || span_is_digits(digits);
}

static void refuse(Run *run, const Attempt *attempt, FaultCode code, char *message, char *expected) {
    Fault *fault = fault_new(code, run->moves + 1, attempt->line, attempt->quote, message);
    fault_show_move(fault, &run->board, attempt->move);
    fault->expected = expected;
    const bool has_known_names = code != FAULT_NO_SUCH_PEG && attempt->move.disk != DISK_UNKNOWN;
    fault->got = has_known_names ? run_move_text(run, attempt->move)
                                 : unicode_excerpt(span_trim(attempt->quote), KEPT_QUOTE_BYTES);

    Grounds grounds = run->grounds.board;
    if (run->moves == 0) {
        grounds |= run->grounds.start;
    }
    /* Under another guess at the names, this one might be a peg. */
    if (code == FAULT_NO_SUCH_PEG && run->reading->naming.peg_order == PEGS_IN_LIKELY_ORDER) {
        grounds |= GROUND_PEG_ORDER;
    }
    const bool source_follows_from_disk = attempt->written.from >= PEG_OF_DISK;
    if (code == FAULT_WRONG_DISK || source_follows_from_disk) {
        grounds |= GROUND_DISK_FIELD;
        fault->basis.disk_is_labelled =
            run->reading->wording.labels_disk && is_number_or_letter(written_disk(run, attempt));
    }
    run_file_fault(run, fault, grounds);
}

static char *no_such_peg_text(const Run *run, const Attempt *attempt) {
    const bool is_source = attempt->move.from >= run->board.game.pegs;
    const uint8_t peg = is_source ? attempt->move.from : attempt->move.to;
    const Span field = is_source ? attempt->fields.from : attempt->fields.to;
    const bool names_only_the_disk = is_source && field.size == 0 && peg >= PEG_NONE;
    Span name = peg < MAX_PEGS ? span_of(peg_name(run, peg)) : field;
    if (names_only_the_disk) {
        name = written_disk(run, attempt);
    }
    char *shown = unicode_excerpt(name, MAX_NAME_BYTES);
    char *text = memory_printf(names_only_the_disk ? "no peg holds a disk %s" : "there is no peg %s", shown);
    free(shown);
    return text;
}

static char *all_pegs_text(const Run *run) {
    Buffer text = {0};
    for (size_t peg = 0; peg < run->board.game.pegs; peg++) {
        buffer_printf(&text, "%s%s", peg == 0 ? "one of the pegs " : ", ", peg_name(run, peg));
    }
    return buffer_take(&text);
}

static char *allowed_moves_text(const Run *run, uint8_t from) {
    Buffer text = {0};
    for (size_t to = 0; to < run->board.game.pegs; to++) {
        if ((run->board.allowed & move_bit(from, to)) == 0) {
            continue;
        }
        if (text.size == 0) {
            buffer_printf(&text, "from peg %s, a move to peg %s", peg_name(run, from), peg_name(run, to));
        } else {
            buffer_printf(&text, " or %s", peg_name(run, to));
        }
    }
    if (text.size == 0) {
        buffer_text(&text, "a move from another peg");
    }
    return buffer_take(&text);
}

void move_judge_refuse(Run *run, const Attempt *attempt, Rule rule) {
    const Move move = attempt->move;
    if (rule == RULE_NO_SUCH_PEG) {
        refuse(run, attempt, FAULT_NO_SUCH_PEG, no_such_peg_text(run, attempt), all_pegs_text(run));
        return;
    }
    const char *from = peg_name(run, move.from);
    const char *to = peg_name(run, move.to);
    if (rule == RULE_SAME_PEG) {
        refuse(run, attempt, FAULT_SAME_PEG, memory_printf("the move starts and ends on peg %s", to),
               memory_printf("a move to another peg"));
    } else if (rule == RULE_FORBIDDEN) {
        refuse(run, attempt, FAULT_FORBIDDEN_MOVE,
               memory_printf("no disk may go straight from peg %s to peg %s", from, to),
               allowed_moves_text(run, move.from));
    } else if (rule == RULE_EMPTY_PEG) {
        refuse(run, attempt, FAULT_EMPTY_PEG, memory_printf("peg %s is empty, so no disk can leave it", from),
               memory_printf("a move from a peg that holds a disk"));
    } else {
        const char *larger = disk_name(run, board_top(&run->board, move.from));
        const char *smaller = disk_name(run, board_top(&run->board, move.to));
        refuse(run, attempt, FAULT_LARGER_ON_SMALLER,
               memory_printf("disk %s cannot go on the smaller disk %s on peg %s", larger, smaller, to),
               memory_printf("an empty peg, or a disk no smaller than %s", larger));
    }
}

static void judge_moved_disk(Run *run, const Attempt *attempt) {
    const Move move = attempt->move;
    const Disk top = board_top(&run->board, move.from);
    if (move.disk == DISK_NONE || move.disk == top) {
        return;
    }
    char *named = unicode_excerpt(written_disk(run, attempt), MAX_NAME_BYTES);
    refuse(run, attempt, FAULT_WRONG_DISK,
           memory_printf("the top of peg %s is disk %s, not disk %s", peg_name(run, move.from),
                         disk_name(run, top), named),
           run_move_text(run, (Move){.disk = top, .from = move.from, .to = move.to}));
    free(named);
}

/* What the disk rests on at one end of its move. */
typedef struct {
    const char *verb;
    uint8_t peg;
    Disk disk;       /* DISK_NONE for the bare peg */
    uint8_t written; /* a peg, or PEG_OF_DISK plus a disk */
} Support;

static char *support_text(const Run *run, Disk disk, uint8_t peg) {
    return disk != DISK_NONE ? memory_printf("disk %s", disk_name(run, disk))
                             : memory_printf("the bare peg %s", peg_name(run, peg));
}

static void judge_support(Run *run, const Attempt *attempt, Support support) {
    const Disk named = support.written >= PEG_OF_DISK ? (Disk)(support.written - PEG_OF_DISK) : DISK_NONE;
    if (named == support.disk) {
        return;
    }
    char *right = support_text(run, support.disk, support.peg);
    char *wrong = support_text(run, named, support.written);
    refuse(run, attempt, FAULT_WRONG_DISK,
           memory_printf("the disk %s %s, not on %s", support.verb, right, wrong), NULL);
    free(right);
    free(wrong);
}

/* A planner names the disk that a move lifts from or lands on, and that must be the very one. */
static void judge_supports(Run *run, const Attempt *attempt) {
    const Board *board = &run->board;
    const Move move = attempt->move;
    const Move written = attempt->written;
    const bool always_named = run->reading->wording.names_supports;
    if (always_named || (written.from >= PEG_OF_DISK && attempt->fields.from.size > 0)) {
        const Disk beneath = board->stack[move.from][board->height[move.from] - 1];
        judge_support(run, attempt, (Support){"lies on", move.from, beneath, written.from});
    }
    if (always_named || written.to >= PEG_OF_DISK) {
        judge_support(run, attempt, (Support){"lands on", move.to, board_top(board, move.to), written.to});
    }
}

/* Once a field has named a wrong disk, its being right later may be chance, so the first fault is the only
 * one. */
void move_judge_disks(Run *run, const Attempt *attempt) {
    if (run->faults[ASPECT_DISKS] == NULL) {
        judge_moved_disk(run, attempt);
    }
    if (run->faults[ASPECT_DISKS] == NULL) {
        judge_supports(run, attempt);
    }
    const Fault *fault = run->faults[ASPECT_DISKS];
    run->trust.has_unexplained_field = fault != NULL && (fault->unproved & GROUND_DISK_FIELD);
}
