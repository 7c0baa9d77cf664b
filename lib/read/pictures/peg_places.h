/* Where a tower's pegs stand, and what they are called. */
#ifndef HUGER_READ_PICTURES_PEG_PLACES_H
#define HUGER_READ_PICTURES_PEG_PLACES_H

#include "sample_rows.h"
#include "tower_finder.h"

/* The drawing of a tower whose top is in this row of the sheet. False where it cannot have three pegs. */
bool layout_find(const Sheet *sheet, size_t row, const Tower *tower, Inking inking, Drawing *drawing);

#endif
