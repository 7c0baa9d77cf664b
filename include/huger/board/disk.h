/* The two puzzles and their disks. */
#ifndef HUGER_DISK_H
#define HUGER_DISK_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { PUZZLE_HUGER, PUZZLE_HANOI, PUZZLE_COUNT } Puzzle;
typedef enum { COLOUR_BLACK, COLOUR_GARNET } Colour;

enum { MAX_DISKS = 64, MIN_PEGS = 3, MAX_PEGS = 8 };

/* A bit for each pair of pegs, from and to. */
typedef uint64_t MoveSet;

static inline MoveSet move_bit(uint64_t from, uint64_t to) {
    return (MoveSet)1 << (from * MAX_PEGS + to);
}

typedef struct {
    Puzzle puzzle;
    uint8_t size; /* pairs for Huger, disks for Hanoi */
    uint8_t pegs;
    MoveSet barred; /* what a variant forbids; empty in the classic games */
} Game;

/* Ids rise as disks shrink, and do not depend on the game's size, so a name can be read before the size is
 * known. A Huger pair's two ids differ in the lowest bit alone. */
typedef uint8_t Disk;

enum {
    DISK_NONE = 0, /* on a board, the floor under a peg; in a move, no disk was named */
    DISK_FIRST = 2,
    DISK_LAST = DISK_FIRST + MAX_DISKS - 1,
    DISK_UNKNOWN /* a name that no disk has */
};

/* Number 1 is the smallest. */
static inline Disk hanoi_disk(uint32_t number) {
    return (Disk)(DISK_LAST + 1 - number);
}

/* Pair 1 is the largest. */
static inline Disk huger_disk(uint32_t pair, Colour colour) {
    return (Disk)(2 * pair + colour);
}

static inline Colour disk_colour(Disk disk) {
    return (disk & 1) != 0 ? COLOUR_GARNET : COLOUR_BLACK;
}

/* The other disk of a Huger pair. */
static inline Disk disk_twin(Disk disk) {
    return disk ^ 1;
}

/* The Hanoi number or the Huger pair: also the smallest size of game that has this disk. */
uint32_t disk_number(Puzzle puzzle, Disk disk);

/* 1 for the game's smallest disks, up to its size for the largest. */
uint32_t disk_girth(Game game, Disk disk);

/* The disk that has this one's name where sizes are counted from the other end. */
Disk disk_from_other_end(Game game, Disk disk);
/* Hanoi's disks have only the one. */
Disk disk_in_other_colour(Game game, Disk disk);

uint32_t puzzle_disks_per_size(Puzzle puzzle);
uint32_t game_disk_count(Game game);

/* The game's disks are this id and the ones after it. */
Disk game_largest_disk(Game game);
bool game_has_disk(Game game, Disk disk);
/* The same disks and pegs, whatever is barred. */
bool game_equal(Game a, Game b);
/* Every move from one of so many pegs to another. */
MoveSet moves_among(uint32_t pegs);

#endif
