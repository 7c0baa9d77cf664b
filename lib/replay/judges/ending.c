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
    buffer_printf(&text, "the game stops unfinished after %" PRIu64 " move%s", run->moves,
                  plural(run->moves));
    if (remaining.known) {
        buffer_printf(&text, ", and needs at least %" PRIu64 " more", remaining.value);
    }
    return buffer_take(&text);
}

void ending_note_assumed_goal(Run *run) {
    const uint8_t tower = board_tower_peg(&run->board);
    if (run->goal.any && run_is_solved(run) && tower != PEG_NONE) {
        run->assumed[run->assumed_count++] = memory_printf("peg %s is the goal (the tower ends there)",
                                                           run->reading->naming.names.pegs[tower].text);
    }
}

static void refuse_silence(Run *run, const KeptLine *unread_game) {
    if (unread_game != NULL) {
        trust_note_missed_line(&run->trust, unread_game->line);
    }
    const KeptLine *where = unread_game != NULL ? unread_game : &run->last_move_line;
    /* No move was read, so nothing rests on their wording. */
    const Grounds grounds = GROUND_ALL_LINES | (run->grounds.board & (GROUND_LAYOUT | GROUND_SHOWN_SIZE));
    run_file_fault(run, fault_at(FAULT_NO_MOVES, 0, where, memory_printf("no moves were found")), grounds);
}

static void refuse_ending(Run *run, Solver *solver) {
    const Goal reached = goal_at(&run->board);
    char *expected = run_goal_text(run, &run->goal);
    char *got = run_goal_text(run, &reached);
    const bool is_complete = ending_is_complete(run);
    char *message = is_complete ? memory_printf("the game ends with %s, but the goal is %s", got, expected)
                                : unfinished_text(run, solver);
    Fault *fault = fault_at(is_complete ? FAULT_WRONG_GOAL : FAULT_UNFINISHED, run->moves,
                            &run->last_move_line, message);
    fault->expected = expected;
    fault->got = got;
    fault_show_board(fault, &run->board);

    Grounds grounds = run->grounds.board | GROUND_ALL_LINES;
    /* Scattered disks miss a tower in any order of the pegs. */
    const Goal any_tower = goal_any(&run->start);
    if (is_complete || !goal_reached(&any_tower, &run->goal.position)) {
        grounds |= run->grounds.goal;
    }
    run_file_fault(run, fault, grounds);
}

void ending_judge(Run *run, Solver *solver, const KeptLine *unread_game) {
    if (run->stopped || (run_is_solved(run) && run->sized)) {
        return;
    }
    if (run->moves == 0) {
        refuse_silence(run, unread_game);
    } else {
        refuse_ending(run, solver);
    }
}
