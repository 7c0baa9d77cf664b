/* Finds a drawn tower: blots on consecutive rows, in line, that grow by a constant step in width or number.
 */
#ifndef HUGER_READ_PICTURES_TOWER_FINDER_H
#define HUGER_READ_PICTURES_TOWER_FINDER_H

#include "huger/read/pictures/picture_style.h"

enum { MAX_BLOTS = 24 };

/* A run of ink. */
typedef struct {
    Outline outline;
    size_t start;
    int64_t number; /* the one inside it, or -1 */
    bool is_word;
    bool has_solids;
} Blot;

typedef struct {
    Blot items[MAX_BLOTS];
    size_t count;
} Blots;

/* How a row is cut into blots. */
typedef struct {
    const char *paper;
    bool spaced; /* one blank between like marks is part of a disk, as in * * * */
} Inking;

typedef struct {
    Blot disks[MAX_DISKS]; /* from the top, with the smallest first even where it has left already */
    size_t count;
    size_t rows;
    bool numeric;
    bool left_aligned;
    bool paired;
    Blots beside;  /* in its top row: poles and the like */
    bool in_slots; /* they are all alike, and all that the row holds */
} Tower;

/* True for an upright line, which is a pole and never the smallest disk. */
bool blot_is_stroke(const Blot *blot);
void blots_find(Strip strip, Inking inking, Blots *blots);
/* True where a whole tower, or one that has just lost its top disk, starts in the first of these rows. */
bool tower_find(const Blots *const *rows, size_t count, Tower *tower);

#endif
