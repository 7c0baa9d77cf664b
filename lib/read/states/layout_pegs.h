/* Finds where the pegs are in a layout that has its anchors: the place of each one's disks, and its label. */
#ifndef HUGER_READ_STATES_LAYOUT_PEGS_H
#define HUGER_READ_STATES_LAYOUT_PEGS_H

#include "huger/read/states/stacks.h"
#include "layout_anchors.h"

/* Some lines of a window, and one state among them that is known by a stack of disks. */
typedef struct {
    const Span *lines;
    size_t line_count;
    const Stack *stack;
    size_t first_line; /* of that state */
} KnownState;

/* False where the layout has no place for some peg, or leaves names unexplained. */
bool layout_find_pegs(const KnownState *known, LayoutDraft *draft);

#endif
