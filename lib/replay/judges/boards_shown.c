#include "huger/replay/judges/boards_shown.h"

#include "huger/base/memory.h"
#include "huger/replay/replay.h"

bool states_are_assigned(const Run *run) {
    const bool follows_assignment = run->claims.bannered || run->board.game.puzzle == PUZZLE_HUGER;
    return follows_assignment && phrase_has(run->template->phrases[PHRASE_MOVE], FIELD_STATE);
}

static void judge_omission(const BoardsShown *shown, Run *run) {
    if (shown->first_stateless_step == 0 || !run_minds(run, ASPECT_STATES)) {
        return;
    }
    const bool is_assigned = run->written.prints_states && states_are_assigned(run);
    /* A program that shows only the start and the end owes nothing in between, and one that shows the board
     * before each move owes none after the last. */
    const bool lacks_only_the_last =
        shown->first_stateless_step == run->moves && shown->start_shown && run_is_solved(run);
    if (is_assigned || (shown->state_between_moves && !lacks_only_the_last)) {
        Fault *fault = fault_at(FAULT_MISSING_STATE, shown->first_stateless_step, &shown->first_stateless,
                                memory_printf("no board is printed after this move"));
        fault->expected = memory_printf("a line for each peg");
        run_file_fault(run, fault, run->grounds.board | GROUND_LAYOUT);
    }
}

void boards_take_state(BoardsShown *shown, Run *run) {
    run->written.prints_states = true;
    shown->state_since_move = true;
    shown->state_is_owed = false;
    judge_omission(shown, run);
}

void boards_note_step(BoardsShown *shown, uint64_t step) {
    shown->start_shown |= step == 0;
    if (step == shown->steps_shown + 1) {
        shown->steps_shown = step;
    }
    shown->times_shown = step == shown->last_shown ? shown->times_shown + 1 : 1;
    shown->last_shown = step;
}

void boards_take_exact_steps(BoardsShown *shown, Run *run, size_t count) {
    shown->state_between_moves |= run->moves > 1;
    if (shown->steps_shown + count == run->moves) {
        shown->steps_shown = run->moves;
    }
    boards_take_state(shown, run);
    boards_note_step(shown, run->moves);
}

void boards_before_moves(BoardsShown *shown, const Run *run) {
    if (shown->state_is_owed && shown->first_stateless_step == 0) {
        shown->first_stateless_step = run->moves;
        shown->first_stateless = run->last_move_line;
    }
}

void boards_after_moves(BoardsShown *shown, Run *run, PlayedMoves played) {
    const bool all_were_shown = played.done == shown->steps_shown && (played.done == 0 || shown->start_shown);
    if (all_were_shown) {
        keep_line(&shown->unshown, played.first_line, played.first_quote);
    }
    if (played.count > 1 && shown->first_stateless_step == 0) {
        shown->first_stateless_step = played.done + 1;
        keep_line(&shown->first_stateless, played.first_line, played.first_quote);
    }
    shown->state_between_moves |= played.done > 0 && shown->state_since_move;
    shown->state_is_owed = true;
    shown->state_since_move = false;
    judge_omission(shown, run);
}

void boards_end_moves(BoardsShown *shown, Run *run) {
    boards_before_moves(shown, run);
    shown->state_is_owed = false;
    shown->state_since_move = false;
    judge_omission(shown, run);
}

static bool lacks_board(const BoardsShown *shown, const Run *run, Moment moment, uint32_t moments) {
    if (moment == MOMENT_START) {
        return !shown->start_shown;
    }
    if (moment == MOMENT_MOVES) {
        return shown->steps_shown < run->moves;
    }
    /* A painted screen does not change when the same picture is drawn on it again. */
    const bool is_due_twice = (moments >> MOMENT_MOVES & 1) != 0 && !run->reading->drawing.painted;
    return run_is_solved(run) &&
           (shown->last_shown < run->moves || shown->times_shown < (is_due_twice ? 2 : 1));
}

static Fault *unshown_fault(const BoardsShown *shown, const Run *run, Moment moment) {
    const struct {
        uint64_t step;
        const char *when_not;
        const char *when;
    } lacks[] = {[MOMENT_START] = {0, "at the start", "before the first move"},
                 [MOMENT_MOVES] = {shown->steps_shown + 1, "after this move", "after every move"},
                 [MOMENT_END] = {run->moves, "once more at the end", "once more, after the last move's"}};
    const uint64_t step = lacks[moment].step;
    const KeptLine *where = step == run->moves ? &run->last_move_line : &shown->unshown;
    Fault *fault = fault_at(FAULT_MISSING_STATE, step, where,
                            memory_printf("the board is not shown %s", lacks[moment].when_not));
    fault->mistake = "the board is not shown";
    fault->hint = memory_printf("Print or draw the whole board %s.", lacks[moment].when);
    return fault;
}

void boards_demand(const BoardsShown *shown, Run *run, uint32_t moments, bool may_be_unread) {
    if (run->stopped || run->faults[ASPECT_STATES] != NULL) {
        return;
    }
    for (Moment moment = MOMENT_START; moment <= MOMENT_END; moment++) {
        if ((moments >> moment & 1) != 0 && lacks_board(shown, run, moment, moments)) {
            run_file_fault(run, unshown_fault(shown, run, moment),
                           may_be_unread ? GROUND_UNREAD_TEXT : GROUND_EARLIER_LINES);
            return;
        }
    }
}
