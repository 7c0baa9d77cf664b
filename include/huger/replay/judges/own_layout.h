/* Writes a peg's line as the program would have, had it been right. */
#ifndef HUGER_REPLAY_JUDGES_OWN_LAYOUT_H
#define HUGER_REPLAY_JUDGES_OWN_LAYOUT_H

#include "huger/replay/kept_line.h"

/* Where a peg's disks stand in its kept line. */
typedef struct {
    bool known;
    size_t at;
    size_t size;
} CellPlace;

/* How right states have written a peg's disks. It starts zeroed. */
typedef struct {
    Name lead;
    Name joint;
    Name trail;
    Name empty;
    bool has_filled;
    bool has_joint;
    bool has_empty;
} OwnLayout;

/* Takes the lines of a state that is the run's board. */
void own_layout_learn(OwnLayout *layout, const Run *run, const KeptLine *lines, const CellPlace *places);
/* Takes the way of the run's template, which its text has followed. */
void own_layout_assume(OwnLayout *layout, const Run *run);
/* A new string: the line of the first peg that has a bit in `wrong`, with the board's disks for each such peg
 * on it. NULL where too little is known. */
char *own_layout_write(const OwnLayout *layout, const Run *run, const KeptLine *lines,
                       const CellPlace *places, uint32_t wrong);

#endif
