/* Tries the ways in which the numbers of a line might show the game. */
#ifndef HUGER_REPLAY_JUDGES_UNREAD_BOARD_VIEWS_H
#define HUGER_REPLAY_JUDGES_UNREAD_BOARD_VIEWS_H

#include "huger/replay/run.h"

typedef enum {
    VIEW_BOTTOM_FIRST = 1 << 0, /* the disks of each peg that it names */
    VIEW_TOP_FIRST = 1 << 1,
    VIEW_HEIGHTS = 1 << 2, /* how many disks each peg holds */
    VIEW_TOPS = 1 << 3,    /* the top disk of each */
    VIEW_MOVES_MADE = 1 << 4,
    VIEW_NEXT_STEP = 1 << 5,
    VIEW_MOVES_LEFT = 1 << 6
} View;

/* Any number of those. */
typedef uint32_t Views;

/* Those under which the line is true of the run as it stands. */
Views views_that_fit(const Run *run, const BoardTalk *line);

/* How many of its numbers could be disks of this game. */
size_t count_small_figures(const Run *run, const BoardTalk *line);

/* True where it has a row of numbers that is too like this game's disks to be chance. */
bool shows_a_stack(const Run *run, const BoardTalk *line);

#endif
