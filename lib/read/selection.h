/* Decides which of a window's wordings are moves. */
#ifndef HUGER_SELECTION_H
#define HUGER_SELECTION_H

#include "huger/reading.h"
#include "wording.h"

typedef struct {
    size_t move_rows;
    uint32_t merit; /* for comparing ways to cut one window */
    bool tidy;      /* no word varies without a role */
    bool cued;
    bool narrates;
    bool pegs_vary; /* a few names take turns as source and as target */
} Selection;

/* Sets the reading's form, its patterns, and the peg names met so far. The wordings' groups may be refitted.
 */
Selection selection_make(Wording *wordings, size_t count, Reading *reading);

#endif
