/* A frame is the levels of one picture, gathered. Nothing is filled in: what is wrong with a frame stays in
 * it. */
#ifndef HUGER_READ_PICTURES_FRAME_H
#define HUGER_READ_PICTURES_FRAME_H

#include "level.h"

/* The disks on each drawn peg. A zeroed one is empty. */
typedef struct {
    uint8_t heights[MAX_PEGS];
    uint8_t disks[MAX_PEGS][MAX_DISKS + 1]; /* from the top */
} DrawnBoard;

/* A zeroed one is empty. */
typedef struct {
    DrawnBoard board;
    size_t disks;
    uint64_t disks_met; /* a bit for each */
    bool is_spoiled;    /* by a disk that comes twice, or by ink that is no disk */
    size_t fliers;      /* disks with nothing under them */
    uint8_t flier;      /* the one, where there is only one */
    bool has_labels;

    /* These are for pegs that stand side by side. */
    size_t rows;
    size_t ground;                /* the last row with a disk */
    size_t lowest_rows[MAX_PEGS]; /* the same for each peg */

    /* These are for stacked pegs, each of which is a block of rows. */
    size_t peg;
    bool in_block;
    bool block_has_disk;
} Frame;

typedef enum {
    FRAME_EMPTY,
    FRAME_WHOLE,    /* each disk once, on a peg, with no gap below */
    FRAME_AIRBORNE, /* the same but for one disk, which its board leaves out */
    FRAME_BROKEN
} FrameState;

/* True where the level belongs to the next frame, or to none. */
bool frame_ends_before(const Frame *frame, const PictureStyle *drawing, Level level);
void frame_add(Frame *frame, const PictureStyle *drawing, Level level);
/* Call once, after the last level. */
FrameState frame_close(Frame *frame, const PictureStyle *drawing);
/* True where an airborne frame is `before` with one top disk lifted. */
bool frame_follows(const Frame *frame, const DrawnBoard *before);

bool drawn_boards_equal(const DrawnBoard *a, const DrawnBoard *b);
/* MAX_PEGS where it is on none. */
size_t drawn_board_peg_of(const DrawnBoard *board, uint8_t disk);
/* True where the disks look sorted out: Hanoi's in one tower, or Huger's in two, and none on `start_peg`. */
bool drawn_board_looks_finished(const DrawnBoard *board, const PictureStyle *drawing, size_t start_peg);

#endif
