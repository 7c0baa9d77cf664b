#include "huger/replay/judges/states.h"

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/read/pictures/screen.h"
#include "huger/read/states/cells.h"
#include "huger/replay/replay.h"
#include "state_slips.h"

#include <stdlib.h>

void states_free(PrintedState *printed) {
    state_free(&printed->state);
    buffer_free(&printed->picture);
}

void states_add_cell(PrintedState *printed, const Reading *reading, const Event *event, const Cell *cell) {
    Buffer *peg = &printed->state.pegs[cell->peg];
    if (!event->shown.continues) {
        peg->size = 0;
        keep_line(&printed->lines[cell->peg], event->line, event->quote);
    }
    printed->state.printed |= 1U << cell->peg;
    const Span kept = span_head(event->quote, KEPT_QUOTE_BYTES);
    const uintptr_t at = (uintptr_t)cell->disks.data - (uintptr_t)kept.data;
    printed->places[cell->peg] =
        (CellPlace){!event->shown.continues && at <= kept.size && at + cell->disks.size <= kept.size, at,
                    cell->disks.size};
    printed->drawn = event->shown.picture.data != NULL;
    printed->disks = event->shown.drawn;
    if (!printed->drawn) {
        cells_store(cell->disks, &reading->states.syntax, reading->states.zero_is_empty, peg);
        return;
    }
    buffer_add(peg, cell->disks);
    if (cell == event->shown.cells) {
        printed->picture.size = 0;
        buffer_add(&printed->picture, event->shown.picture);
    }
}

bool states_parse(const Reading *reading, const PrintedState *printed, Board *board) {
    const Puzzle other = reading->naming.puzzle == PUZZLE_HUGER ? PUZZLE_HANOI : PUZZLE_HUGER;
    return state_parse(&printed->state, reading->naming.puzzle, reading->naming.pegs,
                       reading_spelling(reading), board) ||
           (reading->naming.pegs == MIN_PEGS &&
            state_parse(&printed->state, other, MIN_PEGS, reading_spelling(reading), board));
}

bool states_show(const Reading *reading, const PrintedState *printed, const Board *board) {
    const uint32_t beyond = printed->state.printed >> board->game.pegs;
    return state_first_difference(&printed->state, board, reading_spelling(reading)) == PEG_NONE &&
           beyond == 0;
}

static char *printed_text(const Run *run, const PrintedState *printed) {
    Buffer text = {0};
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        if ((printed->state.printed >> peg & 1) != 0) {
            char *disks = unicode_excerpt(buffer_span(&printed->state.pegs[peg]), KEPT_QUOTE_BYTES);
            buffer_printf(&text, "%s%s:%s", text.size > 0 ? " | " : "",
                          run->reading->naming.names.pegs[peg].text, disks);
            free(disks);
        }
    }
    return buffer_take(&text);
}

/* Where states are the only witness, a doubt of them leaves the board unknown. */
static void add_fault(Run *run, Fault *fault) {
    fault->is_doubt = !run->states_proven;
    run->lost |= fault->is_doubt && run->reading->wording.form == FORM_STATES;
    run_add_fault(run, fault);
}

/* Only for a run's first wrong state, since it leaves the evidence that hints explain that fault by. */
static void refuse_state(const StateJudge *judge, Run *run, const PrintedState *printed, uint64_t step,
                         const char *why, char *expected) {
    const uint8_t peg = state_first_difference(&printed->state, &run->board, reading_spelling(run->reading));
    const KeptLine *where =
        &printed->lines[peg != PEG_NONE ? peg : 31 - __builtin_clz(printed->state.printed)];
    Fault *fault = fault_at(FAULT_WRONG_STATE, step, where, memory_printf("%s", why));
    fault->expected = expected;
    fault->got = printed_text(run, printed);
    fault_show_board(fault, &run->board);
    run->written.has_state = states_parse(run->reading, printed, &run->written.state);
    fault->board_is_earlier = step > run->moves;
    run->written.state_slips =
        step == run->moves ? state_slips_fitting(run, judge->last, &printed->state) : 0;
    run->written.drawn = printed->disks;
    add_fault(run, fault);
}

static void refuse_printed(const StateJudge *judge, Run *run, const PrintedState *printed) {
    refuse_state(judge, run, printed, run->moves,
                 run->moves == 0 ? "the opening state is not the start"
                                 : "the state printed is not the one that the moves reach",
                 run_board_text(run, &run->board));
    Fault *fault = run->faults[ASPECT_STATES];
    uint32_t wrong = 0;
    for (size_t peg = 0; peg < run->board.game.pegs; peg++) {
        wrong |= state_shows_peg(&printed->state, peg, &run->board, reading_spelling(run->reading))
                     ? 0
                     : printed->state.printed & 1U << peg;
    }
    char *line = wrong != 0 && fault->code == FAULT_WRONG_STATE
                     ? own_layout_write(&judge->layout, run, printed->lines, printed->places, wrong)
                     : NULL;
    if (line != NULL) {
        free(fault->expected);
        free(fault->got);
        fault->expected = line;
        fault->got =
            unicode_excerpt(span_trim(kept_text(&printed->lines[__builtin_ctz(wrong)])), KEPT_QUOTE_BYTES);
    }
}

/* Also finds an illegal move, so that it is refused by the rule that it breaks. */
static bool find_implied_move(const Run *run, const PrintedState *printed, Move *move) {
    Board board = run->board;
    for (uint8_t from = 0; from < board.game.pegs; from++) {
        if (board.height[from] == 0 ||
            state_shows_peg(&printed->state, from, &board, reading_spelling(run->reading))) {
            continue;
        }
        for (uint8_t to = 0; to < board.game.pegs; to++) {
            board_push(&board, to, board_pop(&board, from));
            if ((printed->state.printed >> to & 1) != 0 && states_show(run->reading, printed, &board)) {
                *move = (Move){DISK_NONE, from, to, 0};
                return true;
            }
            board_push(&board, from, board_pop(&board, to));
        }
    }
    return false;
}

static void judge_whole(Run *run, const PrintedState *printed) {
    for (size_t peg = 0; peg < run->board.game.pegs && run_minds(run, ASPECT_STATES); peg++) {
        if ((printed->state.printed >> peg & 1) == 0) {
            const KeptLine *first = &printed->lines[__builtin_ctz(printed->state.printed)];
            Fault *fault = fault_at(
                FAULT_MISSING_STATE, run->moves, first,
                memory_printf("this state leaves out peg %s", run->reading->naming.names.pegs[peg].text));
            fault->expected = run_board_text(run, &run->board);
            fault->got = printed_text(run, printed);
            add_fault(run, fault);
        }
    }
}

static bool is_as_assigned(const Run *run) {
    return phrase_has(run->template->phrases[PHRASE_MOVE], FIELD_STATE) &&
           (run->claims.bannered || run->board.game.puzzle == PUZZLE_HUGER);
}

/* A program that shows only the start and the end owes nothing in between. */
static void judge_omission(const StateJudge *judge, Run *run) {
    if (judge->first_stateless_step == 0) {
        return;
    }
    const bool as_assigned = run->written.prints_states && is_as_assigned(run);
    /* One that shows the board before each move owes none after the last. */
    if (judge->first_stateless_step == run->moves && judge->start_shown && run_is_solved(run) &&
        !as_assigned) {
        return;
    }
    if ((judge->between || as_assigned) && run_minds(run, ASPECT_STATES)) {
        Fault *fault = fault_at(FAULT_MISSING_STATE, judge->first_stateless_step, &judge->first_stateless,
                                memory_printf("no state is printed after this move"));
        fault->expected = memory_printf("a line for each peg");
        run_add_fault(run, fault);
    }
}

static void note_shown(StateJudge *judge, uint64_t step) {
    judge->start_shown |= step == 0;
    judge->steps_shown += step == judge->steps_shown + 1;
    judge->times_shown = 1 + (step == judge->last_shown ? judge->times_shown : 0);
    judge->last_shown = step;
}

static Board board_before(const StateJudge *judge, const Run *run) {
    Board before = run->board;
    if (run->moves > 0) {
        board_push(&before, judge->last.from, board_pop(&before, judge->last.to));
    }
    return before;
}

/* States that all come a move late are no fault, once the finished game has been shown too. */
static void follow_lag(StateJudge *judge, Run *run, const PrintedState *printed) {
    const Board before = board_before(judge, run);
    const bool is_final = run_is_solved(run) && states_show(run->reading, printed, &run->board);
    if (judge->lags && is_final && judge->steps_shown + 1 >= run->moves) {
        fault_free(run->faults[ASPECT_STATES]);
        run->faults[ASPECT_STATES] = NULL;
    }
    judge->lags =
        (judge->lags || (run->moves == 1 && run->faults[ASPECT_STATES] == NULL && !is_as_assigned(run))) &&
        states_show(run->reading, printed, &before);
    if (judge->lags) {
        note_shown(judge, run->moves - 1);
    }
}

static void refuse_gap(Run *run, uint64_t step, const KeptLine *where) {
    run_add_fault(
        run, fault_at(FAULT_MISSING_STATE, step, where, memory_printf("no picture is drawn of this move")));
}

/* Pictures among moves in words must show each of them in turn, or else only the start and the end. */
static bool agrees_with_words(StateJudge *judge, Run *run, const PrintedState *printed) {
    const Board before = board_before(judge, run);
    uint64_t step = run->moves;
    Move move;
    if (judge->is_ahead) {
        judge->times_shown++;
        return states_show(run->reading, printed, &judge->ahead);
    }
    if (run->moves > judge->drawn_step && states_show(run->reading, printed, &before) &&
        (run->moves == judge->drawn_step + 2 || run->moves == 1)) {
        step--;
    } else if (!states_show(run->reading, printed, &run->board)) {
        judge->ahead = board_barring(&run->board, 0); /* the words will answer for a forbidden move */
        judge->is_ahead = judge->drawn_step == step++ && find_implied_move(run, printed, &move) &&
                          board_play(&judge->ahead, &move, 1) == 1;
        if (!judge->is_ahead) {
            return false;
        }
    }
    if (step > judge->drawn_step + 1 && (judge->drawn_step > 0 || !run_is_solved(run))) {
        refuse_gap(run, judge->drawn_step + 1, &printed->lines[__builtin_ctz(printed->state.printed)]);
    }
    judge->drawn_step = step;
    note_shown(judge, step);
    judge->last_picture = printed->lines[__builtin_ctz(printed->state.printed)];
    return true;
}

/* Call once moves have followed a picture, and with none when the run closes. */
static void follow_pictures(StateJudge *judge, Run *run, size_t count) {
    if (judge->is_ahead && !run->stopped && (count != 1 || !board_equal(&judge->ahead, &run->board))) {
        Fault *fault = fault_at(FAULT_WRONG_STATE, judge->drawn_step, &judge->last_picture,
                                memory_printf("this shows a move that the words do not tell"));
        fault->expected = run_board_text(run, &run->board);
        fault->got = run_board_text(run, &judge->ahead);
        fault_show_board(fault, &run->board);
        run_add_fault(run, fault);
    } else if (count == 0 && judge->drawn_step > 0 && judge->drawn_step < run->moves) {
        refuse_gap(run, judge->drawn_step + 1, &judge->last_picture);
    }
    judge->is_ahead = false;
}

static bool judge_state(StateJudge *judge, Mover *mover, const PrintedState *printed, bool opening) {
    Run *run = mover->run;
    const bool alone = run->reading->wording.form == FORM_STATES;
    if (run->stopped) {
        return false;
    }
    /* A whole position is no accident, but words that play another size outweigh it. */
    Board shown;
    run->states_proven = run->states_proven ||
                         (states_parse(run->reading, printed, &shown) &&
                          (alone ? (size_t)__builtin_popcount(printed->state.printed) >= run->board.game.pegs
                                 : shown.game.size == run->board.game.size));
    Move move;
    judge->leads |= !alone && !printed->drawn && run->moves == 0 && !is_as_assigned(run) &&
                    find_implied_move(run, printed, &move);
    if ((printed->drawn || judge->leads) && !alone) {
        if (!agrees_with_words(judge, run, printed) && run_minds(run, ASPECT_STATES)) {
            refuse_state(judge, run, printed, run->moves,
                         printed->drawn ? "the picture is not the position that the moves reach"
                                        : "the state printed is not the one that the moves reach",
                         run_board_text(run, &run->board));
        }
        return false;
    }
    run->written.prints_states = judge->since_move = true;
    judge->owed = false;
    judge_omission(judge, run);
    if (!alone && (judge->lags || run->moves == 1)) {
        follow_lag(judge, run, printed);
    }
    if (states_show(run->reading, printed, &run->board)) {
        judge_whole(run, printed);
        if (!printed->drawn && (size_t)__builtin_popcount(printed->state.printed) == run->board.game.pegs) {
            own_layout_learn(&judge->layout, run, printed->lines, printed->places);
        }
        note_shown(judge, run->moves);
    } else if (alone && find_implied_move(run, printed, &move)) {
        /* An opening state too, as a program that prints after each move never shows the start. */
        moves_play_implied(mover, move, &printed->lines[move.to]);
        note_shown(judge, run->moves);
        return true;
    } else if (alone && !opening) {
        if (run_minds(run, ASPECT_STATES)) {
            char *board = run_board_text(run, &run->board);
            refuse_state(judge, run, printed, run->moves + 1, "no single move leads to this state",
                         memory_printf("one move on from %s", board));
            free(board);
        }
        run->stopped = true;
    } else if (run_minds(run, ASPECT_STATES)) {
        refuse_printed(judge, run, printed);
    }
    return false;
}

bool states_judge(StateJudge *judge, Mover *mover, const PrintedState *printed, bool opening) {
    Fault *before[ASPECT_COUNT];
    Fault *const *faults = mover->run->faults;
    memcpy(before, faults, sizeof before);
    const bool moved = judge_state(judge, mover, printed, opening);
    for (size_t aspect = 0; printed->drawn && aspect < ASPECT_COUNT; aspect++) {
        if (faults[aspect] != before[aspect]) {
            faults[aspect]->picture = screen_picture(buffer_span(&printed->picture));
        }
    }
    return moved;
}

void states_take_shown(StateJudge *judge, Run *run) {
    run->written.prints_states = judge->since_move = true;
    judge->owed = false;
    note_shown(judge, run->moves);
}

void states_take_start(StateJudge *judge, Run *run, const Board *tower, const KeptLine *where) {
    run->written.opening_filled = 1U << board_tower_peg(tower);
    own_layout_assume(&judge->layout, run);
    states_take_shown(judge, run);
    const Board shown = board_barring(tower, run->board.game.barred);
    if (!board_equal(&shown, &run->board)) {
        Fault *fault =
            fault_at(FAULT_WRONG_STATE, 0, where, memory_printf("the opening state is not the start"));
        fault->expected = run_board_text(run, &run->board);
        fault->got = run_board_text(run, tower);
        run_add_fault(run, fault);
    }
}

void states_take_exact(StateJudge *judge, const Mover *mover, size_t count) {
    const uint64_t moves = mover->run->moves;
    judge->last = mover->last;
    if (count > 0) {
        judge->between |= moves > 1;
        judge->steps_shown += judge->steps_shown + count == moves ? count - 1 : 0;
        states_take_shown(judge, mover->run);
    }
}

void states_demand(const StateJudge *judge, const Mover *mover, uint32_t moments, bool may_be_unread) {
    static const char *const MESSAGES[] = {"the board is not shown at the start",
                                           "the board is not shown after this move",
                                           "the board is not shown once more at the end"};
    Run *run = mover->run;
    /* A painted screen does not change when the same picture is drawn on it again. */
    const size_t at_the_end = (moments >> MOMENT_MOVES & 1) != 0 && !run->reading->drawing.painted ? 2 : 1;
    const bool lacks[] = {!judge->start_shown, judge->steps_shown < run->moves,
                          run_is_solved(run) &&
                              (judge->last_shown < run->moves || judge->times_shown < at_the_end)};
    const uint64_t steps[] = {0, judge->steps_shown + 1, run->moves};
    for (Moment moment = MOMENT_START; moment <= MOMENT_END && !run->stopped; moment++) {
        if ((moments >> moment & 1) != 0 && lacks[moment] && run->faults[ASPECT_STATES] == NULL) {
            Fault *fault = fault_at(FAULT_MISSING_STATE, steps[moment],
                                    steps[moment] == run->moves ? &mover->last_move : &judge->unshown,
                                    memory_printf("%s", MESSAGES[moment]));
            fault->is_doubt = may_be_unread;
            fault->mistake = "the board is not shown";
            fault->hint = memory_printf("Print or draw the whole board %s.",
                                        moment == MOMENT_START   ? "before the first move"
                                        : moment == MOMENT_MOVES ? "after every move"
                                                                 : "once more, after the last move's");
            run_add_fault(run, fault);
        }
    }
}

void states_close(Run *run) {
    Fault *size = run->faults[ASPECT_RUNS];
    if (size != NULL && size->code == FAULT_WRONG_SIZE && !run->states_proven && run->moves > 0 &&
        run_is_solved(run)) {
        size->is_doubt = true;
    }
}

void states_follow_moves(StateJudge *judge, const Mover *mover, uint64_t done, size_t count) {
    judge->last = mover->last;
    if (count > 0 && done == judge->steps_shown && (done == 0 || judge->start_shown)) {
        judge->unshown = mover->first_move;
    }
    follow_pictures(judge, mover->run, count);
    if (judge->first_stateless_step == 0 && (judge->owed || count > 1)) {
        judge->first_stateless_step = judge->owed ? done : done + 1;
        judge->first_stateless = judge->owed ? judge->last_move : mover->first_move;
    }
    judge->between |= count > 0 && done > 0 && judge->since_move;
    judge->owed = count > 0;
    judge->since_move = false;
    judge->last_move = mover->last_move;
    judge_omission(judge, mover->run);
}
