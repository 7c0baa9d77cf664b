#include "huger/replay/judges/late_states.h"

static bool shows_step(const Run *run, const PrintedState *printed, uint64_t step) {
    Board board;
    const bool has_all_pegs = printed_peg_count(printed) == run->board.game.pegs;
    return has_all_pegs && run_board_at(run, step, &board) && printed_shows(run->reading, printed, &board);
}

bool late_states_begin(LateStates *late, const Run *run, const PrintedState *printed, Fault *fault) {
    const bool is_after_game = run->moves > 1 && run_is_solved(run);
    if ((run->moves != 1 && !is_after_game) || run->faults[ASPECT_STATES] != NULL) {
        return false;
    }
    /* A list after the game may leave out the start. */
    const uint64_t latest_first_step = is_after_game ? 1 : 0;
    for (uint64_t step = 0; step <= latest_first_step; step++) {
        if (shows_step(run, printed, step)) {
            *late = (LateStates){.held = fault, .step = step, .began_after_game = is_after_game};
            return true;
        }
    }
    return false;
}

bool late_states_continue(LateStates *late, Run *run, const PrintedState *printed) {
    if (late->held == NULL) {
        return false;
    }
    if (shows_step(run, printed, late->step + 1)) {
        late->step++;
    } else if (!shows_step(run, printed, late->step)) {
        late_states_end(late, run);
        return false;
    }
    if (late->step == run->moves && run_is_solved(run)) {
        fault_free(late->held);
        late->held = NULL;
        late->began_after_game = false;
    }
    return true;
}

void late_states_end(LateStates *late, Run *run) {
    if (late->held != NULL) {
        run_file_fault(run, late->held, late_states_grounds(late, run));
        late->held = NULL;
    }
}

Grounds late_states_grounds(const LateStates *late, const Run *run) {
    const bool lists_game_again = late->began_after_game && late->step > 0;
    return lists_game_again ? GROUND_UNREAD_TEXT : run->grounds.board | GROUND_LAYOUT;
}
