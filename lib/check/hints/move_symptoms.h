/* The tests behind the hints that look at the moves as they were written. Each needs `evidence->run`. */
#ifndef HUGER_CHECK_HINTS_MOVE_SYMPTOMS_H
#define HUGER_CHECK_HINTS_MOVE_SYMPTOMS_H

#include "huger/check/hints/hints.h"

/* The line at fault has moves with no line end between them. */
bool joins_its_moves(const Evidence *evidence);
/* The classic recursion for a tower of so many disks on that peg. */
bool is_a_hanoi_solution(const Evidence *evidence, uint32_t disks, size_t from);
/* The classic recursion on n or 2n disks, in a game of pairs. */
bool uses_classic_recursion(const Evidence *evidence);
/* Moves that would solve the game, or are well on the shortest way to, if none were barred. */
bool solves_the_classic_game(const Evidence *evidence);
/* A whole solution for a size that is so much larger. */
bool solves_another_size(const Evidence *evidence, int more);
/* A right solution, but from a tower on another peg. */
bool starts_on_another_peg(const Evidence *evidence);

/* These look at the names of disks in legal moves. */
bool numbers_disks_from_other_end(const Evidence *evidence);
bool names_the_twin(const Evidence *evidence);
/* The disk's name is always the same, or is the step, a peg, the size of the call or the disk below. */
bool names_something_else(const Evidence *evidence);

/* Complete, but on other pegs. */
bool misses_the_goal(const Run *run);

#endif
