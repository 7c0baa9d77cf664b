#include "huger/replay/judges/ending.h"

#include "huger/base/memory.h"

#include <inttypes.h>

bool ending_is_complete(const Run *run) {
    const Goal anywhere = goal_any(&run->start);
    return goal_reached(&anywhere, &run->board);
}

static char *unfinished_text(const Run *run, Solver *solver) {
    const Count remaining = solver_distance(solver, &run->board, &run->goal);
    Buffer text = {0};
    buffer_printf(&text, "the run ends unfinished after %" PRIu64 " move%s", run->moves, plural(run->moves));
    if (remaining.known) {
        buffer_printf(&text, ", at least %" PRIu64 " from the goal", remaining.value);
    }
    return buffer_take(&text);
}

void ending_judge(Run *run, Solver *solver, bool any_was_asked, const KeptLine *where) {
    const uint8_t tower = board_tower_peg(&run->board);
    const bool goal_assumed = run->goal.any && !any_was_asked;
    if (goal_assumed && run_is_solved(run) && tower != PEG_NONE) {
        run->assumed[run->assumed_count++] =
            memory_printf("peg %s, where it ends, is meant", run->reading->naming.names.pegs[tower].text);
    }
    if (run->stopped || (run_is_solved(run) && run->sized)) {
        return;
    }
    if (run->moves == 0) {
        run_add_fault(run, fault_at(FAULT_NO_MOVES, 0, where, memory_printf("no moves were found")));
        return;
    }
    const Goal reached = goal_at(&run->board);
    const bool complete = ending_is_complete(run);
    char *expected = run_goal_text(run, &run->goal);
    char *got = run_goal_text(run, &reached);
    Fault *fault =
        fault_at(complete ? FAULT_WRONG_GOAL : FAULT_UNFINISHED, run->moves, where,
                 complete ? memory_printf("the run ends with %s, and the goal is %s", got, expected)
                          : unfinished_text(run, solver));
    fault->expected = expected;
    fault->got = got;
    fault_show_board(fault, &run->board);
    run_add_fault(run, fault);
}
