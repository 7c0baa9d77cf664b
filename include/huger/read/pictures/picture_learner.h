/* Finds out how a window draws its towers, if it does. It learns the disks from a tower near the start. */
#ifndef HUGER_READ_PICTURES_PICTURE_LEARNER_H
#define HUGER_READ_PICTURES_PICTURE_LEARNER_H

#include "huger/read/pictures/picture_style.h"

typedef struct {
    PictureStyle drawing; /* it has no disks where the window has no drawing */
    const char *first;    /* the row of the first frame's top disk */
    const char *end;      /* of the first game, where it looks finished or is cut short; or NULL */
    size_t frames;        /* that are whole, and differ from the one before */
    bool understood;      /* most frames have nothing on their pegs but disks */
    size_t source_peg;    /* of the first move; MAX_PEGS where the frames do not show it */
    size_t target_peg;
    size_t effort; /* that the window has taken so far */
} Pictures;

Pictures pictures_learn(Span window);

/* The same for text that follows a finished game, whose last frame it may repeat. All of a window's searches
 * share one bound on their `effort`, which starts at 0. */
Pictures pictures_learn_next(Span window, size_t effort);

/* In a copy of the window, overwrites every game's pictures with blanks, and codes that end a line with
 * newlines. */
void pictures_erase(Span window, Pictures pictures, char *copy);

#endif
