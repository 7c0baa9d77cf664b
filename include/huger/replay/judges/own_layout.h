/* Writes a peg's line as the program would have, had it been right. */
#ifndef HUGER_REPLAY_JUDGES_OWN_LAYOUT_H
#define HUGER_REPLAY_JUDGES_OWN_LAYOUT_H

#include "huger/replay/printed_state.h"

/* How right states have written a peg's disks. It starts zeroed. In "[3, 2]" the lead is "[", the joint ", "
 * and the trail "]". */
typedef struct {
    Name lead;
    Name joint;
    Name trail;
    Name empty;
    bool has_filled;
    bool has_joint;
    bool has_empty;
} OwnLayout;

/* Takes a state that is the run's board. */
void own_layout_learn(OwnLayout *layout, const Run *run, const PrintedState *printed);
/* Takes the way of the run's template, which its text has followed. */
void own_layout_assume(OwnLayout *layout, const Run *run);
/* A new string: the line of the first peg that has a bit in `wrong`, with the board's disks for each such peg
 * on it. NULL where too little is known. */
char *own_layout_write(const OwnLayout *layout, const Run *run, const PrintedState *printed, uint32_t wrong);

#endif
