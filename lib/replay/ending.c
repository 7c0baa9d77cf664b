/* Holds the end of a run against its goal. */
#include <inttypes.h>

#include "huger/memory.h"
#include "replay_state.h"

bool ending_is_complete(const Run *run) {
    const Goal anywhere = goal_any(&run->start);
    return goal_reached(&anywhere, &run->board);
}

static char *unfinished_text(const Replay *replay) {
    const Run *run = &replay->run;
    const Count remaining = solver_distance(replay->solver, &run->board, &run->goal);
    Buffer text = {0};
    buffer_printf(&text, "the run ends unfinished after %" PRIu64 " move%s", run->moves, plural(run->moves));
    if (remaining.known) {
        buffer_printf(&text, ", at least %" PRIu64 " from the goal", remaining.value);
    }
    return buffer_take(&text);
}

void ending_judge(Replay *replay) {
    Run *run = &replay->run;
    const uint8_t tower = board_tower_peg(&run->board);
    const bool goal_assumed = run->goal.any && replay->options->goal.kind != END_ANY;
    if (goal_assumed && run_is_solved(run) && tower != PEG_NONE) {
        run->assumed[run->assumed_count++] =
            memory_printf("peg %s, where it ends, is meant", run->reading->names.pegs[tower].text);
    }
    if (run->stopped || (run_is_solved(run) && run->sized)) {
        return;
    }
    if (run->moves == 0) {
        run_add_fault(
            run, fault_at(FAULT_NO_MOVES, 0, &replay->opening_line, memory_printf("no moves were found")));
        return;
    }
    const Goal reached = goal_at(&run->board);
    const bool complete = ending_is_complete(run);
    char *expected = run_goal_text(run, &run->goal);
    char *got = run_goal_text(run, &reached);
    Fault *fault =
        fault_at(complete ? FAULT_WRONG_GOAL : FAULT_UNFINISHED, run->moves, &replay->at.last_move,
                 complete ? memory_printf("the run ends with %s, and the goal is %s", got, expected)
                          : unfinished_text(replay));
    fault->expected = expected;
    fault->got = got;
    fault_show_board(fault, &run->board);
    run_add_fault(run, fault);
}
