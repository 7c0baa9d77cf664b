/* Finds a layout's anchors by lining up two states. What they have in common, in order, is the anchors. What
 * only one of them has is loose. */
#ifndef HUGER_READ_STATES_LAYOUT_ANCHORS_H
#define HUGER_READ_STATES_LAYOUT_ANCHORS_H

#include "huger/read/states/layout.h"

enum { MOST_RUNS = 160, HASH_OF_NEWLINE = 2 };

/* A state's lines as runs of glyphs, with HASH_OF_NEWLINE between them. */
typedef struct {
    uint32_t hashes[MOST_RUNS];
    Span texts[MOST_RUNS];
    size_t count;
} Runs;

/* A layout in the making. */
typedef struct {
    StateLayout layout;
    Span anchor_texts[MAX_ANCHORS];
    size_t merit; /* how much the two states have in common; 0 where they make no layout */
} LayoutDraft;

/* The draft's layout comes with its pegs, its lines and whether it is lettered. `joint` is what stands
 * between two disks. */
void layout_find_anchors(const Runs *first, const Runs *second, Span joint, LayoutDraft *draft);

#endif
