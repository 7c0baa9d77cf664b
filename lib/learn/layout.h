/* Where a tower's pegs stand, and what they are called. */
#ifndef HUGER_LEARN_LAYOUT_H
#define HUGER_LEARN_LAYOUT_H

#include "sheet.h"
#include "tower.h"

/* The drawing of a tower whose top is in this row of the sheet. False where it cannot have three pegs. */
bool layout_find(const Sheet *sheet, size_t row, const Tower *tower, Inking inking, Drawing *drawing);

#endif
