/* Holds printed states against the board. */
#include <stdlib.h>

#include "huger/memory.h"
#include "huger/transcript.h"
#include "huger/unicode.h"
#include "replay_state.h"

static Spelling spelling_of(const Replay *replay) {
    return reading_spelling(reader_reading(replay->reader));
}

bool states_parse(const Replay *replay, const PrintedState *printed, Board *board) {
    const Reading *reading = reader_reading(replay->reader);
    const Puzzle other = reading->puzzle == PUZZLE_HUGER ? PUZZLE_HANOI : PUZZLE_HUGER;
    return state_parse(&printed->state, reading->puzzle, reading->pegs, spelling_of(replay), board) ||
           (reading->pegs == MIN_PEGS &&
            state_parse(&printed->state, other, MIN_PEGS, spelling_of(replay), board));
}

bool states_show(const Replay *replay, const PrintedState *printed, const Board *board) {
    const uint32_t beyond = printed->state.printed >> board->game.pegs;
    return state_first_difference(&printed->state, board, spelling_of(replay)) == PEG_NONE && beyond == 0;
}

static char *printed_text(const Replay *replay, const PrintedState *printed) {
    Buffer text = {0};
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        if ((printed->state.printed >> peg & 1) != 0) {
            char *disks = unicode_excerpt(buffer_span(&printed->state.pegs[peg]), KEPT_QUOTE_BYTES);
            buffer_printf(&text, "%s%s:%s", text.size > 0 ? " | " : "",
                          replay->run.reading->names.pegs[peg].text, disks);
            free(disks);
        }
    }
    return buffer_take(&text);
}

static const KeptLine *first_wrong_line(const Replay *replay, const PrintedState *printed) {
    const uint8_t peg = state_first_difference(&printed->state, &replay->run.board, spelling_of(replay));
    return &printed->lines[peg != PEG_NONE ? peg : 31 - __builtin_clz(printed->state.printed)];
}

static void refuse_state(Replay *replay, const PrintedState *printed, uint64_t step, const char *why,
                         char *expected) {
    Run *run = &replay->run;
    Fault *fault =
        fault_at(FAULT_WRONG_STATE, step, first_wrong_line(replay, printed), memory_printf("%s", why));
    fault->expected = expected;
    fault->got = printed_text(replay, printed);
    fault_show_board(fault, &run->board);
    run->written.has_state = states_parse(replay, printed, &run->written.state);
    run_add_fault(run, fault);
}

/* Also finds an illegal move, so that it is refused by the rule that it breaks. */
static bool find_implied_move(const Replay *replay, const PrintedState *printed, Move *move) {
    Board board = replay->run.board;
    for (uint8_t from = 0; from < board.game.pegs; from++) {
        if (board.height[from] == 0 || state_shows_peg(&printed->state, from, &board, spelling_of(replay))) {
            continue;
        }
        for (uint8_t to = 0; to < board.game.pegs; to++) {
            board_push(&board, to, board_pop(&board, from));
            if ((printed->state.printed >> to & 1) != 0 && states_show(replay, printed, &board)) {
                *move = (Move){DISK_NONE, from, to, 0};
                return true;
            }
            board_push(&board, from, board_pop(&board, to));
        }
    }
    return false;
}

static void follow_states(Replay *replay, const PrintedState *printed) {
    Run *run = &replay->run;
    Move move;
    if (find_implied_move(replay, printed, &move)) {
        replay->at.last_move = printed->lines[move.to];
        moves_play_implied(replay, move, &replay->at.last_move);
        reader_note_headway(replay->reader);
        return;
    }
    char *board = run_board_text(run, &run->board);
    refuse_state(replay, printed, run->moves + 1, "no single move leads to this state",
                 memory_printf("one move on from %s", board));
    free(board);
    run->stopped = true;
}

static void judge_whole(Replay *replay, const PrintedState *printed) {
    Run *run = &replay->run;
    for (size_t peg = 0; peg < run->board.game.pegs && run->faults[ASPECT_STATES] == NULL; peg++) {
        if ((printed->state.printed >> peg & 1) == 0) {
            const KeptLine *first = &printed->lines[__builtin_ctz(printed->state.printed)];
            Fault *fault =
                fault_at(FAULT_MISSING_STATE, run->moves, first,
                         memory_printf("this state leaves out peg %s", run->reading->names.pegs[peg].text));
            fault->expected = run_board_text(run, &run->board);
            fault->got = printed_text(replay, printed);
            run_add_fault(run, fault);
        }
    }
}

/* A program that shows only the start and the end owes nothing in between. */
static void judge_omission(Replay *replay) {
    Run *run = &replay->run;
    const Progress *at = &replay->at;
    const bool as_assigned =
        run->written.prints_states && (run->claims.bannered || run->board.game.puzzle == PUZZLE_HUGER);
    if (at->first_stateless_step > 0 && (at->states_between || as_assigned) &&
        run->faults[ASPECT_STATES] == NULL) {
        Fault *fault = fault_at(FAULT_MISSING_STATE, at->first_stateless_step, &at->first_stateless,
                                memory_printf("no state is printed after this move"));
        fault->expected = memory_printf("a line for each peg");
        run_add_fault(run, fault);
    }
}

void states_judge(Replay *replay, const PrintedState *printed) {
    Run *run = &replay->run;
    if (run->stopped) {
        return;
    }
    run->written.prints_states = true;
    replay->at.state_owed = false;
    replay->at.state_since_move = true;
    judge_omission(replay);
    if (states_show(replay, printed, &run->board)) {
        judge_whole(replay, printed);
    } else if (run->reading->form == FORM_STATES &&
               (printed != &replay->opening || find_implied_move(replay, printed, &(Move){0}))) {
        /* A program that prints after each move never shows the start. */
        follow_states(replay, printed);
    } else if (run->faults[ASPECT_STATES] == NULL) {
        refuse_state(replay, printed, run->moves,
                     run->moves == 0 ? "the opening state is not the start"
                                     : "the state printed is not the one that the moves reach",
                     run_board_text(run, &run->board));
    }
}

void states_expect_moves(Replay *replay, size_t count) {
    Progress *at = &replay->at;
    const uint64_t moves = replay->run.moves;
    if (at->first_stateless_step == 0 && (at->state_owed || count > 1)) {
        at->first_stateless_step = at->state_owed ? moves : moves + 1;
        at->first_stateless = at->last_move;
    }
    at->states_between = at->states_between || (count > 0 && moves > 0 && at->state_since_move);
    at->state_owed = count > 0;
    at->state_since_move = false;
    judge_omission(replay);
}
