#include "huger/solve/solver.h"

#include "huger/base/memory.h"
#include "huger/base/span.h"
#include "recursions.h"
#include "shortest_hanoi.h"
#include "shortest_huger.h"

#include <stdlib.h>

enum { REMEMBERED = 1024 };

typedef struct {
    PairState ends[2][MAX_DISKS / 2];
    uint8_t pairs;
} Question;

/* A class's transcripts pass through the same positions, so Huger distances are worth remembering. */
struct Solver {
    WalkTable *walks;
    struct {
        Question question;
        uint64_t distance;
    } remembered[REMEMBERED];
};

Solver *solver_new(void) {
    return memory_zeroed(1, sizeof(Solver));
}

void solver_free(Solver *solver) {
    if (solver != NULL) {
        free(solver->walks);
    }
    free(solver);
}

static const WalkTable *walks_of(Solver *solver) {
    if (solver->walks == NULL) {
        solver->walks = memory_zeroed(1, sizeof *solver->walks);
        walk_table_fill(solver->walks);
    }
    return solver->walks;
}

static uint64_t remembered_distance(Solver *solver, const Board *start, const Board *goal) {
    Question question = {.pairs = start->game.size};
    pair_states(start, question.ends[0]);
    pair_states(goal, question.ends[1]);
    const size_t slot =
        (size_t)(span_hash(0, (Span){(const char *)&question, sizeof question}) >> 32) % REMEMBERED;
    if (memcmp(&solver->remembered[slot].question, &question, sizeof question) != 0) {
        solver->remembered[slot].question = question;
        solver->remembered[slot].distance = huger_distance(walks_of(solver), start, goal, NULL);
    }
    return solver->remembered[slot].distance;
}

static uint64_t distance_between(Solver *solver, const Board *start, const Board *goal) {
    if (board_equal(start, goal)) {
        return 0;
    }
    if (start->game.puzzle == PUZZLE_HUGER) {
        return remembered_distance(solver, start, goal);
    }
    return start->game.pegs == MIN_PEGS ? hanoi_distance(start, goal)
                                        : frame_stewart_length(start->game.size, start->game.pegs);
}

static uint64_t nearest_goal(Solver *solver, const Board *start, const Goal *goal, Board *nearest) {
    Board positions[MAX_GOAL_POSITIONS];
    const size_t count = goal_positions(goal, positions);
    uint64_t least = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t distance = distance_between(solver, start, &positions[i]);
        if (i == 0 || distance < least) {
            least = distance;
            *nearest = positions[i];
        }
    }
    return least;
}

/* The first position of the goal that the recursion can reach from this start. */
static bool recursive_goal(const Board *start, const Goal *goal, Board *found) {
    const uint8_t peg = board_tower_peg(start);
    if (peg == PEG_NONE) {
        return false;
    }
    const Board tower = board_tower(start->game, peg);
    const Goal finished = goal_any(start);
    Board positions[MAX_GOAL_POSITIONS];
    const size_t count = board_equal(start, &tower) ? goal_positions(goal, positions) : 0;
    for (size_t i = 0; i < count; i++) {
        const bool stays = start->game.puzzle == PUZZLE_HANOI && board_equal(start, &positions[i]);
        if (stays || (goal_reached(&finished, &positions[i]) && positions[i].height[peg] == 0)) {
            *found = positions[i];
            return true;
        }
    }
    return false;
}

bool solver_knows(Algorithm algorithm, const Board *start, const Goal *goal) {
    Board end;
    if (algorithm == ALGORITHM_OPTIMAL && (start->game.pegs == MIN_PEGS || goal_reached(goal, start))) {
        return true;
    }
    return recursive_goal(start, goal, &end);
}

static NodeId plan_recursion(Plan *plan, const Board *end) {
    const Game game = plan->start.game;
    const uint8_t from = board_tower_peg(&plan->start);
    const uint8_t to = board_peg_of(end, game_largest_disk(game));
    NodeId call = 0;
    if (game.puzzle == PUZZLE_HUGER) {
        call = solve_huger(plan, game.size, from, to, third_peg(from, to));
    } else if (game.pegs == MIN_PEGS) {
        call = solve_tower(plan, game.size, from, to);
    } else {
        call = frame_stewart(plan, game.size, from, to);
    }
    return plan_add(plan, (Call){.kind = CALL_SEQUENCE}, &call, 1);
}

bool solver_plan(Solver *solver, Algorithm algorithm, const Board *start, const Goal *goal, Plan *plan) {
    if (!solver_knows(algorithm, start, goal)) {
        return false;
    }
    *plan = (Plan){.start = *start};
    Board end = *start;
    if (goal_reached(goal, start)) {
        plan->root = plan_add(plan, (Call){.kind = CALL_SEQUENCE}, NULL, 0);
    } else if (algorithm == ALGORITHM_RECURSIVE || start->game.pegs > MIN_PEGS) {
        recursive_goal(start, goal, &end);
        plan->root = plan_recursion(plan, &end);
    } else {
        nearest_goal(solver, start, goal, &end);
        plan->root = start->game.puzzle == PUZZLE_HUGER ? huger_shortest(plan, walks_of(solver), &end)
                                                        : hanoi_shortest(plan, &end);
    }
    return true;
}

Count solver_distance(Solver *solver, const Board *board, const Goal *goal) {
    Board nearest;
    if (goal_reached(goal, board)) {
        return count_of(0);
    }
    if (!solver_knows(ALGORITHM_OPTIMAL, board, goal)) {
        return (Count){0};
    }
    return count_of(nearest_goal(solver, board, goal, &nearest));
}

uint64_t solver_recursive_length(Game game) {
    if (game.puzzle == PUZZLE_HANOI) {
        return game.pegs == MIN_PEGS ? UINT64_MAX >> (MAX_DISKS - game.size)
                                     : frame_stewart_length(game.size, game.pegs);
    }
    uint64_t length = 5;
    for (uint32_t n = 1; n < game.size; n++) {
        length *= 3;
    }
    return length - game.size - 2;
}
