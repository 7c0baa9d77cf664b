/* A level is one row of the output, as a row of a picture: what it shows on each peg. */
#ifndef HUGER_READ_PICTURES_LEVEL_H
#define HUGER_READ_PICTURES_LEVEL_H

#include "sighting.h"

typedef enum {
    LEVEL_BLANK,
    LEVEL_PICTURE, /* disks or poles */
    LEVEL_MARKS,   /* a floor, a rule or the pegs' labels */
    LEVEL_TEXT
} LevelKind;

typedef struct {
    uint8_t kind;         /* a LevelKind */
    uint8_t on[MAX_PEGS]; /* a disk, SHOWN_FOREIGN or SHOWN_NOTHING */
    uint8_t loose;        /* a disk that is on no peg */
    uint8_t label;        /* 0, or 1 more than its place in the drawing's `label_rows` */
    bool has_caption;     /* words beside the picture, that may tell a move */
} Level;

Level level_of_strip(const PictureStyle *drawing, Strip strip);

/* The same for a piece of text that is not painted, which a prompt may have run into. */
Level level_of_line(const PictureStyle *drawing, Screen *screen, Span piece);

/* The blanks after a prompt may be its own or the picture's, so there are several ways to take it off. */
enum { WAYS_AFTER_PROMPT = 3 };

/* What follows the piece's prompt, by way number `way`. It has no data where the piece has no prompt. */
Span level_after_prompt(Span piece, size_t way);

#endif
