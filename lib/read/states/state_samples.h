/* Gathers the first lines that may be printed states, in one syntax. */
#ifndef HUGER_READ_STATES_STATE_SAMPLES_H
#define HUGER_READ_STATES_STATE_SAMPLES_H

#include "huger/read/states/cells.h"

enum { MAX_SAMPLES = 12 };

/* The cells of what may be one state. */
typedef struct {
    RawCells cells;
    bool labelled;
    bool one_line;
    bool after_words; /* other columns stand before them */
} StateSample;

typedef struct {
    CellSyntax syntax;
    StateSample items[MAX_SAMPLES];
    size_t count;
    size_t pegs; /* the number expected */
    bool continued;
    bool has_leftovers;
} StateSamples;

/* By the samples' own `syntax` and `pegs`. With `continued`, disks may stand on the lines under their label.
 */
void samples_gather(Span window, const Names *names, bool continued, StateSamples *samples);
/* The lines under the first banner that start with the config's pegs, in order. */
void samples_gather_as_rendered(Span window, const Names *names, StateSamples *samples);

#endif
