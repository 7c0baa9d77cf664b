/* Tries out a tower: makes a drawing from it, and reads the sample by that drawing as the reader would. */
#ifndef HUGER_READ_PICTURES_TOWER_TRIAL_H
#define HUGER_READ_PICTURES_TOWER_TRIAL_H

#include "huger/read/pictures/picture_learner.h"
#include "level.h"
#include "peg_places.h"

/* Effort is counted in cells that are looked at. The bound is far above what real drawings take. */
enum { MOST_EFFORT = 1 << 20 };

/* What the trials of one sample share. */
typedef struct {
    Screen *screen;
    SampleRows sample;
    size_t searched_rows; /* in which a tower may be found */
    bool follows_a_game;
    Level *levels; /* room for one for each row of the sample */
    size_t effort;
    /* The first drawing that starts well, as far as its frames are whole. It has no `end` until there is one.
     */
    Pictures sound_start;
} Trials;

/* True where the sample makes sense as that tower's pictures. It must open with the tower, or one move from
 * it. */
bool tower_try(Trials *trials, const FoundTower *found, Pictures *pictures);

/* True where a prompt may have run into the row. It counts the effort of looking past it. */
bool trials_may_have_prompt(Trials *trials, size_t row);

/* The last row that a tower's frame can take up, with the pegs stacked. */
static inline size_t tower_reach(const Tower *tower, size_t top) {
    enum { ROWS_AROUND_PEG = 4 };
    return top + MAX_PEGS * (tower->rows + ROWS_AROUND_PEG);
}

#endif
