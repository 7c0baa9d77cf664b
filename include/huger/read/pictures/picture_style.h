/* How an input draws its towers. */
#ifndef HUGER_READ_PICTURES_PICTURE_STYLE_H
#define HUGER_READ_PICTURES_PICTURE_STYLE_H

#include "huger/text/names.h"

/* The cells of one disk, or of a bare pole. */
typedef struct {
    uint64_t hash;
    uint32_t first;
    uint32_t last;
    size_t width; /* 0 for none */
} Outline;

typedef struct {
    size_t disk_count;        /* 0 where nothing is drawn */
    Outline disks[MAX_DISKS]; /* as in a tower, from the top */
    Outline pole;
    const char *paper; /* marks that stand for a blank */
    Puzzle puzzle;
    bool black_on_top;
    bool numeric;      /* the disks are numbers of one width */
    bool left_aligned; /* on their peg, and not centred */

    bool painted;      /* with codes that move the cursor, so that only a whole screen shows a picture */
    bool in_slots;     /* each row has a disk or a pole for each peg, in whatever columns */
    bool stacked;      /* the pegs stand one under another */
    bool is_cut_short; /* a larger game is drawn before this one ends */

    size_t pegs;
    size_t anchors[MAX_PEGS]; /* where each stands, as picture_anchor gives it */
    bool labelled;
    Name labels[MAX_PEGS];
    uint64_t label_rows[MAX_PEGS]; /* hashes: of the one row, or for stacked pegs of each */
    uint8_t peg_of[MAX_PEGS];      /* the peg of the game that each drawn one is: a permutation */

    bool unchecked; /* the pictures are not understood, and there are moves in words to go by */
} PictureStyle;

/* Where something stands, in half columns: its centre, or its left edge. */
static inline size_t picture_anchor(const PictureStyle *drawing, size_t start, size_t width) {
    return 2 * start + (drawing->left_aligned ? 1 : width);
}

/* Two anchors that are this close are one peg's. */
enum { ANCHOR_SLACK = 2 };

static inline size_t picture_distance(size_t a, size_t b) {
    return MAX(a, b) - MIN(a, b);
}

static inline bool picture_has_peg_at(const PictureStyle *drawing, size_t anchor) {
    for (size_t peg = 0; peg < drawing->pegs; peg++) {
        if (picture_distance(drawing->anchors[peg], anchor) <= ANCHOR_SLACK) {
            return true;
        }
    }
    return false;
}

static inline size_t picture_widest_disk(const PictureStyle *drawing) {
    return drawing->disks[drawing->disk_count - 1].width;
}

static inline bool picture_is_paper(const char *paper, uint32_t cell) {
    return cell == ' ' || (cell < 0x80 && is_one_of((char)cell, paper));
}

#endif
