/* Holds the end of a run against its goal. */
#ifndef HUGER_REPLAY_JUDGES_ENDING_H
#define HUGER_REPLAY_JUDGES_ENDING_H

#include "huger/replay/run.h"

/* A complete run has finished the puzzle, if not where it should. */
bool ending_is_complete(const Run *run);

/* Adds an assumption where the run is solved only because any peg will do. */
void ending_note_assumed_goal(Run *run);

/* `unread_game` is a line that may tell the game of a run with no moves, or NULL. */
void ending_judge(Run *run, Solver *solver, const KeptLine *unread_game);

#endif
