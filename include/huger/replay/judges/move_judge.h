/* Says what is wrong with a move. */
#ifndef HUGER_REPLAY_JUDGES_MOVE_JUDGE_H
#define HUGER_REPLAY_JUDGES_MOVE_JUDGE_H

#include "huger/replay/run.h"

/* The next move of a run, before it is made. */
typedef struct {
    Move written; /* its pegs may be any of those in written_move.h */
    Move move;    /* with the pegs that those stand for on this board */
    Fields fields;
    uint64_t line;
    Span quote;
} Attempt;

/* Files the fault of a move that breaks this rule. */
void move_judge_refuse(Run *run, const Attempt *attempt, Rule rule);

/* Files a fault where it names a disk wrongly. Its source must hold a disk, and its target must be a peg. */
void move_judge_disks(Run *run, const Attempt *attempt);

#endif
