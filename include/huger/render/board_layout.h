/* Where pegs and disks stand, and how a disk travels: in columns for a terminal, in pixels for the rest. */
#ifndef HUGER_RENDER_BOARD_LAYOUT_H
#define HUGER_RENDER_BOARD_LAYOUT_H

#include "huger/board/board.h"

/* A disk reaches `half` to each side of its peg. */
typedef struct {
    Game game;
    size_t least_half;
    size_t most_half;
    size_t pitch;
} BoardLayout;

typedef struct {
    double across;
    double level; /* 1 is on the base */
} Spot;

static inline size_t layout_centre(const BoardLayout *layout, size_t peg) {
    return peg * layout->pitch + layout->pitch / 2;
}

size_t layout_half(const BoardLayout *layout, Disk disk);
/* The level at which disks cross. */
static inline size_t layout_sky(Game game) {
    return game_disk_count(game) + 2U;
}

/* The shares of a journey at which the disk has gone up, and across. */
#define RISEN 0.3
#define CROSSED 0.7
/* Where the disk of `move`, which `after` has made, is when `share` of its journey is over. */
Spot layout_flight(const BoardLayout *layout, const Board *after, Move move, double share);

#endif
