/* Plans and distances for both puzzles. docs/mathematics.md gives the methods. */
#ifndef HUGER_SOLVER_H
#define HUGER_SOLVER_H

#include "huger/board/goal.h"
#include "huger/solve/plan.h"

typedef enum { ALGORITHM_RECURSIVE, ALGORITHM_OPTIMAL } Algorithm;

/* Holds tables and recent answers; one serves any number of games. */
typedef struct Solver Solver;

Solver *solver_new(void);
void solver_free(Solver *solver);

/* Why no solution is known, or NULL. The recursion goes from a tower to a finished position. The shortest way
 * is known between any two positions on three pegs; on more, between towers, or by search. Moves may be
 * barred only in Hanoi, whose recursion on three pegs is the shortest way. */
const char *solver_obstacle(Algorithm algorithm, const Board *start, const Goal *goal);

/* False where there is an obstacle. Otherwise the caller frees the plan. */
bool solver_plan(Solver *solver, Algorithm algorithm, const Board *start, const Goal *goal, Plan *plan);

/* True where a game that has one distance has all of them. */
bool solver_knows_all(Game game);

/* The fewest moves to the goal (between large towers on five pegs or more, the fewest known). */
Count solver_distance(Solver *solver, const Board *board, const Goal *goal);

/* The length of the recursive solution between the game's default ends; for a variant that has none, a guess.
 */
uint64_t solver_recursive_length(Game game);

#endif
