/* Holds the end of a run against its goal. */
#ifndef HUGER_REPLAY_JUDGES_ENDING_H
#define HUGER_REPLAY_JUDGES_ENDING_H

#include "huger/replay/kept_line.h"

/* A complete run has finished the puzzle, if not where it should. */
bool ending_is_complete(const Run *run);

/* `where` is its last move, or its opening where it has none. */
void ending_judge(Run *run, Solver *solver, bool any_was_asked, const KeptLine *where);

#endif
