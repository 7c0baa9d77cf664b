/* How an input draws its towers, and what one row of a picture holds. */
#ifndef HUGER_READ_PICTURES_PICTURE_STYLE_H
#define HUGER_READ_PICTURES_PICTURE_STYLE_H

#include "huger/read/pictures/screen.h"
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
    bool painted;
    bool stalls; /* a larger game is drawn before this one ends */
    bool numeric;
    bool left_aligned;
    bool in_slots; /* each row has a disk or a pole for each peg, in whatever columns */
    bool stacked;  /* the pegs stand one under another */
    size_t pegs;
    size_t anchors[MAX_PEGS]; /* see picture_anchor */
    bool labelled;
    Name labels[MAX_PEGS];
    uint64_t label_rows[MAX_PEGS]; /* hashes: of the one row, or for stacked pegs of each */
    uint8_t peg_of[MAX_PEGS];      /* the peg of the game that each drawn one is: a permutation */
    bool unchecked; /* the pictures are not understood, and there are moves in words to go by */
} PictureStyle;

/* In a row, a disk is its place in a tower, from 1 at the top. */
enum { SHOWN_NOTHING = 0, SHOWN_POLE = MAX_DISKS + 1, SHOWN_FOREIGN, MAX_SIGHTINGS = 32 };

typedef struct {
    uint8_t what;
    size_t start;
    size_t width;
} Sighting;

typedef enum { LEVEL_BLANK, LEVEL_PICTURE, LEVEL_MARKS, LEVEL_TEXT } LevelKind;

typedef struct {
    uint8_t kind; /* a LevelKind */
    uint8_t on[MAX_PEGS];
    uint8_t loose;  /* a disk that is on no peg */
    uint8_t label;  /* 0, or 1 more than its place in `label_rows` */
    bool has_words; /* beside the picture, that may tell a move */
} Level;

Outline outline_of(Strip strip, size_t start, size_t width);
bool cell_is_solid(uint32_t cell);

static inline bool picture_is_paper(const char *paper, uint32_t cell) {
    return cell == ' ' || (cell < 0x80 && is_one_of((char)cell, paper));
}

/* Where something stands, in half columns: its centre, or its left edge. */
size_t picture_anchor(const PictureStyle *drawing, size_t start, size_t width);
/* The disks and poles in a row, from the left. It needs no pegs. */
size_t picture_sight(const PictureStyle *drawing, Strip strip, Sighting sightings[MAX_SIGHTINGS]);
Level picture_level(const PictureStyle *drawing, Strip strip);
/* The same for a piece of text that is not painted, which a prompt may have run into. */
Level picture_read_line(const PictureStyle *drawing, Screen *screen, Span piece);
/* Way number `way` to take a prompt off the piece; no data once there is no other. */
Span picture_after_prompt(Span piece, size_t way);
/* True where the row has an arrow, or a word such as "to". */
bool strip_points(Strip strip);

#endif
