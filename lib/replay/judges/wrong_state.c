#include "wrong_state.h"

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/read/pictures/screen.h"

#include <stdlib.h>

static const char NOT_REACHED[] = "the board that is printed is not the one that the moves lead to";

static void rename_disks(Board *board, Disk (*renamed)(Game, Disk)) {
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        for (size_t level = 1; level <= board->height[peg]; level++) {
            board->stack[peg][level] = renamed(board->game, board->stack[peg][level]);
        }
    }
}

/* True where a program with this bug would print the run's board so. */
static bool bug_fits(const Run *run, StateBug bug, const State *printed) {
    const Move last = run->last_move;
    Board board = run->board;
    Spelling spelling = reading_spelling(run->reading);
    if (bug == STATE_TOP_FIRST) {
        spelling.top_first = !spelling.top_first;
    } else if (bug == STATE_RENUMBERED) {
        rename_disks(&board, disk_from_other_end);
    } else if (bug == STATE_RECOLOURED) {
        rename_disks(&board, disk_in_other_colour);
    } else if (run->moves == 0) {
        return false;
    } else if (bug == STATE_STALE) {
        board_push(&board, last.from, board_pop(&board, last.to));
    } else if (bug == STATE_NOT_POPPED) {
        board_push(&board, last.from, board_top(&board, last.to));
    } else {
        board_pop(&board, last.to);
    }
    return state_first_difference(printed, &board, spelling) == PEG_NONE;
}

static uint32_t bugs_fitting(const Run *run, const State *printed) {
    /* What fits a right board too explains nothing. */
    if (state_first_difference(printed, &run->board, reading_spelling(run->reading)) == PEG_NONE) {
        return 0;
    }
    uint32_t fitting = 0;
    for (StateBug bug = STATE_TOP_FIRST; bug < STATE_BUG_COUNT; bug++) {
        if (bug_fits(run, bug, printed)) {
            fitting |= 1U << bug;
        }
    }
    return fitting;
}

/* The line of the first peg that differs. Where none does, the state has a peg too many, and that is its
 * last. */
static const KeptLine *line_at_fault(const Run *run, const PrintedState *printed) {
    size_t peg = state_first_difference(&printed->state, &run->board, reading_spelling(run->reading));
    while (peg == PEG_NONE || !printed_has_peg(printed, peg)) {
        peg--;
    }
    return &printed->lines[peg];
}

static Fault *fault_of(const Run *run, const PrintedState *printed, uint64_t step, const char *why) {
    Fault *fault = fault_at(FAULT_WRONG_STATE, step, line_at_fault(run, printed), memory_printf("%s", why));
    fault_show_board(fault, &run->board);
    fault->expected = run_board_text(run, &run->board);
    fault->got = printed_text(run, printed);
    fault->shown.is_position = printed_parse(run->reading, printed, &fault->shown.board);
    fault->shown.drawn = printed->disks;
    if (step == run->moves) {
        fault->shown.bugs = bugs_fitting(run, &printed->state);
    }
    if (printed->drawn) {
        fault->picture = screen_picture(buffer_span(&printed->picture));
    }
    return fault;
}

static uint32_t wrong_pegs(const Run *run, const PrintedState *printed) {
    uint32_t wrong = 0;
    for (size_t peg = 0; peg < run->board.game.pegs; peg++) {
        if (printed_has_peg(printed, peg) &&
            !state_shows_peg(&printed->state, peg, &run->board, reading_spelling(run->reading))) {
            wrong |= 1U << peg;
        }
    }
    return wrong;
}

Fault *wrong_state_fault(const Run *run, const PrintedState *printed, const OwnLayout *layout) {
    Fault *fault =
        fault_of(run, printed, run->moves,
                 run->moves == 0 ? "the first board is not the game's starting position" : NOT_REACHED);
    const uint32_t wrong = wrong_pegs(run, printed);
    char *right_line = wrong != 0 ? own_layout_write(layout, run, printed, wrong) : NULL;
    if (right_line != NULL) {
        free(fault->expected);
        free(fault->got);
        fault->expected = right_line;
        fault->got = unicode_excerpt(span_trim(kept_text(line_at_fault(run, printed))), KEPT_QUOTE_BYTES);
    }
    return fault;
}

Fault *wrong_picture_fault(const Run *run, const PrintedState *printed) {
    return fault_of(run, printed, run->moves,
                    printed->drawn ? "the picture is not the board that the moves lead to" : NOT_REACHED);
}

Fault *unreachable_state_fault(const Run *run, const PrintedState *printed) {
    Fault *fault = fault_of(run, printed, run->moves + 1, "no single move leads to this board");
    char *board = fault->expected;
    fault->expected = memory_printf("one move on from %s", board);
    free(board);
    fault->board_is_earlier = true;
    return fault;
}
