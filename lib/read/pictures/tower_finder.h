/* Finds a drawn tower: runs of ink on consecutive rows, in line, that grow by a constant step in width or
 * number.
 */
#ifndef HUGER_READ_PICTURES_TOWER_FINDER_H
#define HUGER_READ_PICTURES_TOWER_FINDER_H

#include "huger/read/pictures/picture_style.h"

enum { MAX_INK_RUNS = 24 };

/* A run of ink. */
typedef struct {
    Outline outline;
    size_t start;
    int64_t number; /* the one inside it, or -1 */
    bool is_word;
    bool has_solids;
} InkRun;

typedef struct {
    InkRun items[MAX_INK_RUNS];
    size_t count;
} InkRuns;

/* How a row is cut into runs of ink. */
typedef struct {
    const char *paper;
    bool spaced; /* one blank between like marks is part of a disk, as in * * * */
} Inking;

typedef struct {
    InkRun disks[MAX_DISKS]; /* from the top, with the smallest first even where it has left already */
    size_t count;
    size_t rows;
    bool numeric;
    bool left_aligned;
    bool paired;
    InkRuns beside; /* in its top row: poles and the like */
    bool in_slots;  /* they are all alike, and all that the row holds */
} Tower;

/* True for an upright line, which is a pole and never the smallest disk. */
bool ink_run_is_stroke(const InkRun *ink);
void ink_runs_find(Strip strip, Inking inking, InkRuns *inks);
/* True where a whole tower, or one that has just lost its top disk, starts in the first of these rows. */
bool tower_find(const InkRuns *const *rows, size_t count, Tower *tower);

#endif
