/* Gathers the rows of one picture. Nothing is filled in: what is wrong with a frame stays in it. */
#ifndef HUGER_READ_PICTURES_FRAME_H
#define HUGER_READ_PICTURES_FRAME_H

#include "huger/read/pictures/picture_style.h"

/* A zeroed one is empty. */
typedef struct {
    uint8_t heights[MAX_PEGS];
    uint8_t stacks[MAX_PEGS][MAX_DISKS + 1]; /* from the top */
} Stacks;

/* A zeroed one is empty. */
typedef struct {
    Stacks seen;
    size_t disks;
    size_t rows;
    size_t ground;              /* the last row with a disk */
    size_t last_rows[MAX_PEGS]; /* the same for each peg */
    uint64_t met;               /* a bit for each disk */
    bool spoiled;               /* by a disk that doubles, or ink that is no disk */
    uint8_t flier;              /* a disk with nothing under it */
    size_t fliers;
    bool has_labels;
    bool begun; /* for the caller */
    size_t peg; /* these three are for stacked pegs */
    bool in_block;
    bool block_has_disk;
} Frame;

typedef enum {
    FRAME_EMPTY,
    FRAME_WHOLE,    /* each disk once, on a peg, with no gap below */
    FRAME_AIRBORNE, /* the same but for one disk, which its stacks leave out */
    FRAME_BROKEN
} FrameState;

/* True where the level belongs to the next frame, or to none. */
bool frame_ends_before(const Frame *frame, const PictureStyle *drawing, Level level);
void frame_add(Frame *frame, const PictureStyle *drawing, Level level);
/* Call once, after the last level. */
FrameState frame_close(Frame *frame, const PictureStyle *drawing);
bool stacks_equal(const Stacks *a, const Stacks *b);
/* True where an airborne frame is `before` with one top disk lifted. */
bool frame_follows(const Frame *frame, const Stacks *before);
/* True where the disks look sorted out: Hanoi's in one tower, or Huger's in two, and none on `start_peg`. */
bool stacks_look_finished(const Stacks *stacks, const PictureStyle *drawing, size_t start_peg);

#endif
