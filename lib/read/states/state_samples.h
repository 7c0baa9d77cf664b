/* Gathers the first lines that may be printed states, in one syntax. */
#ifndef HUGER_READ_STATES_STATE_SAMPLES_H
#define HUGER_READ_STATES_STATE_SAMPLES_H

#include "huger/read/states/cells.h"
#include "huger/read/states/state_learner.h"

/* The cells of what may be one state. */
typedef struct {
    RawCells cells;
    bool labelled;
    bool one_line;
    bool follows_other_columns; /* as in a table of moves and states */
} StateSample;

typedef struct {
    CellSyntax syntax;
    size_t pegs; /* the number expected */

    StateSample items[MAX_SAMPLED_STATES];
    size_t count;
    bool continued;     /* disks stand on the lines under their label */
    bool has_leftovers; /* words follow the cells on some line */
} StateSamples;

/* By the samples' own `syntax` and `pegs`. */
void samples_gather(Span window, const Names *names, StateSamples *samples);
/* The lines under the first banner that start with the config's pegs, in order. */
void samples_gather_as_rendered(Span window, const Names *names, StateSamples *samples);

#endif
