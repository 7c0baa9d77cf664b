#include "huger/solve/solver.h"

#include "huger/base/memory.h"
#include "huger/base/span.h"
#include "recursions.h"
#include "search.h"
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

static bool is_plain_hanoi(Game game) {
    return game.puzzle == PUZZLE_HANOI && game.pegs == MIN_PEGS;
}

/* Between towers, Frame and Stewart's way is the shortest, and saves the search. */
static bool needs_search(const Board *start, const Board *goal) {
    return search_covers(start->game) && (start->game.barred != 0 || board_tower_peg(start) == PEG_NONE ||
                                          board_tower_peg(goal) == PEG_NONE);
}

static Count distance_between(Solver *solver, const Board *start, const Board *goal) {
    if (board_equal(start, goal)) {
        return count_of(0);
    }
    return is_plain_hanoi(start->game)          ? hanoi_distance(start, goal)
           : start->game.puzzle == PUZZLE_HUGER ? count_of(remembered_distance(solver, start, goal))
           : needs_search(start, goal)          ? search_distance(start, goal)
                                       : count_of(frame_stewart_length(start->game.size, start->game.pegs));
}

static Count nearest_goal(Solver *solver, const Board *start, const Goal *goal, Board *nearest) {
    Board positions[MAX_GOAL_POSITIONS];
    const size_t count = goal_positions(goal, positions);
    Count least = {0};
    for (size_t i = 0; i < count; i++) {
        const Count distance = distance_between(solver, start, &positions[i]);
        if (distance.known && (!least.known || distance.value < least.value)) {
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

const char *solver_obstacle(Algorithm algorithm, const Board *start, const Goal *goal) {
    const Game game = start->game;
    Board end;
    if (algorithm == ALGORITHM_OPTIMAL && search_covers(game)) {
        return game.barred == 0 || nearest_goal(NULL, start, goal, &end).known
                   ? NULL
                   : "with these moves, no way to the goal is found";
    }
    if (game.barred != 0 && !is_plain_hanoi(game)) {
        return "with some moves forbidden, solutions are known only for Hanoi: on three pegs, or by search "
               "among at most 2^23 positions";
    }
    if (game.barred != 0 && !hanoi_pegs_are_joined(game)) {
        return "with these moves, not every peg can be reached from every other";
    }
    if (game.barred != 0 && !nearest_goal(NULL, start, goal, &end).known) {
        return "the solution has more than 18446744073709551615 moves";
    }
    if ((algorithm == ALGORITHM_OPTIMAL && (game.pegs == MIN_PEGS || goal_reached(goal, start))) ||
        recursive_goal(start, goal, &end)) {
        return NULL;
    }
    return game.pegs > MIN_PEGS ? "on more than three pegs, a solution is known only from one whole tower to "
                                  "another, or by search among at most 2^24 positions"
                                : "the recursion runs only from a tower to a finished position";
}

static NodeId plan_recursion(Plan *plan, const Board *end) {
    const Game game = plan->start.game;
    const uint8_t from = board_tower_peg(&plan->start);
    const uint8_t to = board_peg_of(end, game_largest_disk(game));
    const NodeId call = game.puzzle == PUZZLE_HUGER
                            ? solve_huger(plan, game.size, from, to, third_peg(from, to))
                            : frame_stewart(plan, game.size, from, to);
    return plan_add(plan, (Call){.kind = CALL_SEQUENCE}, &call, 1);
}

bool solver_plan(Solver *solver, Algorithm algorithm, const Board *start, const Goal *goal, Plan *plan) {
    if (solver_obstacle(algorithm, start, goal) != NULL) {
        return false;
    }
    *plan = (Plan){.start = *start};
    Board end = *start;
    if (goal_reached(goal, start)) {
        plan->root = plan_add(plan, (Call){.kind = CALL_SEQUENCE}, NULL, 0);
    } else if (algorithm == ALGORITHM_OPTIMAL && search_covers(start->game) &&
               nearest_goal(solver, start, goal, &end).known && needs_search(start, &end)) {
        plan->root = search_shortest(plan, &end);
    } else if (!is_plain_hanoi(start->game) &&
               (algorithm == ALGORITHM_RECURSIVE || start->game.pegs > MIN_PEGS)) {
        recursive_goal(start, goal, &end);
        plan->root = plan_recursion(plan, &end);
    } else {
        nearest_goal(solver, start, goal, &end);
        plan->root = start->game.puzzle == PUZZLE_HUGER ? huger_shortest(plan, walks_of(solver), &end)
                                                        : hanoi_shortest(plan, &end);
    }
    return true;
}

bool solver_knows_all(Game game) {
    return game.pegs == MIN_PEGS || search_covers(game);
}

Count solver_distance(Solver *solver, const Board *board, const Goal *goal) {
    Board nearest;
    const Game game = board->game;
    const bool is_solvable = search_covers(game) ? true
                             : game.barred != 0  ? is_plain_hanoi(game) && hanoi_pegs_are_joined(game)
                                                 : solver_obstacle(ALGORITHM_OPTIMAL, board, goal) == NULL;
    return goal_reached(goal, board) && (is_solvable || game.barred == 0) ? count_of(0)
           : is_solvable ? nearest_goal(solver, board, goal, &nearest)
                         : (Count){0};
}

/* Where no solution is known, the length of the longest variant on three pegs stands in. */
static uint64_t variant_length(Game game) {
    const Board start = board_tower(game, 0);
    const Goal goal = goal_default(game);
    const Count shortest = solver_distance(NULL, &start, &goal);
    uint64_t bound = 1;
    for (uint32_t disk = 0; disk < game_disk_count(game); disk++) {
        bound = bound > UINT64_MAX / MIN_PEGS ? UINT64_MAX : bound * MIN_PEGS;
    }
    return shortest.known ? shortest.value : bound;
}

uint64_t solver_recursive_length(Game game) {
    if (game.barred != 0) {
        return variant_length(game);
    }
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
