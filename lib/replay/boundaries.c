#include "boundaries.h"
#include "huger/replay/judges/ending.h"

bool run_is_over(const Run *run, RunContext around, const Move *next) {
    if (run->written.count == 0) {
        return false;
    }
    if (run->stopped) {
        const uint64_t usual = solver_recursive_length(run->start.game);
        return around.introduced ? around.text_pending && run->written.count > usual / 2
                                 : run->written.count == usual;
    }
    return run_is_solved(run) || (next != NULL && next->from == board_tower_peg(&run->start) &&
                                  run->board.height[next->from % MAX_PEGS] == 0 && ending_is_complete(run));
}

bool state_opens_another_run(const Run *run, RunContext around, const PrintedState *printed) {
    const bool over = around.closed || run->written.says_done || (run->moves > 0 && run_is_solved(run)) ||
                      (run->stopped && around.sizes_remain && !run->reading->wording.closes_runs);
    if (!over || !run->reading->states.opens_run ||
        (around.state_owed && !printed->drawn && !run->stopped && !around.closed) ||
        states_show(run->reading, printed, &run->board)) {
        return false;
    }
    Board board;
    return states_parse(run->reading, printed, &board) &&
           board_tower_peg(&board) == board_tower_peg(&run->start) && board_tower_peg(&board) != PEG_NONE &&
           (!run->claims.bannered || around.closed) &&
           !(run->reading->wording.form == FORM_STATES && board.game.size == 1 && run->start.game.size == 1 &&
             !around.sizes_remain);
}
