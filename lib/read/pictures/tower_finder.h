/* Finds a drawn tower: runs of ink, one under another, that grow by a constant step in width or in number. */
#ifndef HUGER_READ_PICTURES_TOWER_FINDER_H
#define HUGER_READ_PICTURES_TOWER_FINDER_H

#include "ink_runs.h"

typedef struct {
    InkRun disks[MAX_DISKS]; /* from the top, with the smallest first even where it has left already */
    size_t count;
    size_t rows;  /* one fewer than its disks, where the smallest has left */
    bool numeric; /* the disks grow in number, and are all as wide */
    bool paired;  /* each two are as wide, as in Huger */
    bool left_aligned;
    InkRuns beside; /* in its top row: poles and the like */
    bool in_slots;  /* those are all alike, and all that the row holds */
} Tower;

/* True where a whole tower, or one that has just lost its top disk, starts in the first of these rows. */
bool tower_find(const InkRuns *const *rows, size_t count, Tower *tower);

/* Adds a disk that stands elsewhere, if it is the next smaller than the tower's top. */
bool tower_add_smallest(Tower *tower, const InkRun *disk);

#endif
