/* A position, as a value that may be copied, and the one rule that changes it. */
#ifndef HUGER_BOARD_H
#define HUGER_BOARD_H

#include "huger/board/disk.h"

#include <stddef.h>

enum { PEG_NONE = MAX_PEGS };

typedef struct {
    Disk disk;
    uint8_t from;
    uint8_t to;
    uint8_t unused; /* always 0, so that moves compare as bytes */
} Move;

typedef struct {
    Game game;
    MoveSet allowed; /* follows from the game, so that one test clears both ends of a move */
    uint8_t shift;   /* two disks are the same size when their ids agree after this shift */
    uint8_t height[MAX_PEGS];
    Disk stack[MAX_PEGS][MAX_DISKS + 8]; /* [peg][0] is the floor, and [peg][height] the top */
} Board;

typedef enum {
    RULE_KEPT,
    RULE_NO_SUCH_PEG,
    RULE_SAME_PEG,
    RULE_FORBIDDEN,
    RULE_EMPTY_PEG,
    RULE_LARGER_ON_SMALLER
} Rule;

static inline Disk board_top(const Board *board, size_t peg) {
    return board->stack[peg][board->height[peg]];
}

/* The only judge of a move. A legal one is made, and `moved` is its disk; otherwise nothing changes. */
static inline Rule board_move(Board *board, size_t from, size_t to, Disk *moved) {
    if (__builtin_expect((from | to) >= MAX_PEGS || (board->allowed & move_bit(from, to)) == 0, 0)) {
        return from >= board->game.pegs || to >= board->game.pegs ? RULE_NO_SUCH_PEG
               : from == to                                       ? RULE_SAME_PEG
                                                                  : RULE_FORBIDDEN;
    }
    const size_t from_height = board->height[from];
    const size_t to_height = board->height[to];
    const Disk disk = board->stack[from][from_height];
    if (disk == DISK_NONE) {
        return RULE_EMPTY_PEG;
    }
    /* With a shift of 0 or 1, setting that bit compares sizes as shifting would. */
    if ((disk | board->shift) < board->stack[to][to_height]) {
        return RULE_LARGER_ON_SMALLER;
    }
    board->stack[to][to_height + 1] = disk;
    board->height[from] = (uint8_t)(from_height - 1);
    board->height[to] = (uint8_t)(to_height + 1);
    *moved = disk;
    return RULE_KEPT;
}

/* Makes moves until one is illegal, and returns how many it made. */
size_t board_play(Board *board, const Move *moves, size_t count);

Board board_empty(Game game);

/* The same position, with just these moves barred. */
Board board_barring(const Board *board, MoveSet barred);

/* Every disk on one peg; in each Huger pair, black lies under garnet. */
Board board_tower(Game game, size_t peg);

/* Huger's two colours, each on a peg of its own. */
Board board_sorted(Game game, size_t black_peg, size_t garnet_peg);

/* A legal position that depends on the game and the seed alone. */
Board board_scrambled(Game game, uint64_t seed);

/* For building positions: neither asks the rules. */
void board_push(Board *board, size_t peg, Disk disk);
Disk board_pop(Board *board, size_t peg);

/* True where `disk` is no larger than the peg's top. */
bool board_bears(const Board *board, size_t peg, Disk disk);

bool board_equal(const Board *a, const Board *b);

/* True where one legal move lies between them. */
bool board_leads_to(const Board *before, const Board *after);

/* The peg that holds every disk, or PEG_NONE. */
uint8_t board_tower_peg(const Board *board);

/* The peg that holds this disk, or PEG_NONE. */
uint8_t board_peg_of(const Board *board, Disk disk);

/* On a board of three pegs, the one that is neither of these. */
static inline uint8_t third_peg(size_t a, size_t b) {
    return (uint8_t)(3 - a - b);
}

#endif
