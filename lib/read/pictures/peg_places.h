/* Makes a drawing from a tower, by finding where the other pegs stand. */
#ifndef HUGER_READ_PICTURES_PEG_PLACES_H
#define HUGER_READ_PICTURES_PEG_PLACES_H

#include "sample_rows.h"
#include "tower_finder.h"

/* A tower, and where it was found. */
typedef struct {
    const SampleRows *sample;
    size_t top; /* its first row */
    const Tower *tower;
    Inking inking;
} FoundTower;

/* False where the drawing cannot have three pegs. */
bool peg_places_find(const FoundTower *found, PictureStyle *drawing);

#endif
