/* Finds what a drawing calls its pegs. */
#ifndef HUGER_READ_PICTURES_PEG_LABELS_H
#define HUGER_READ_PICTURES_PEG_LABELS_H

#include "peg_places.h"

/* For pegs that stand side by side, whose labels are one row above or below them. There may be none. */
void peg_labels_find(const FoundTower *found, PictureStyle *drawing);

/* For pegs that stand one under another. Each has a label above it, or else a pole that keeps an empty one's
 * place, and this sets their number too. False where they have neither. */
bool peg_labels_find_stacked(const FoundTower *found, PictureStyle *drawing);

#endif
