/* Where a tower's pegs stand, and what they are called. */
#ifndef HUGER_READ_PICTURES_PEG_PLACES_H
#define HUGER_READ_PICTURES_PEG_PLACES_H

#include "sample_rows.h"
#include "tower_finder.h"

/* The drawing of a tower whose top is in this row of the sample. False where it cannot have three pegs. */
bool peg_places_find(const SampleRows *sample, size_t row, const Tower *tower, Inking inking,
                     PictureStyle *drawing);

#endif
