/* The rows of pictures recur, so each is shown and read only once. */
#ifndef HUGER_READ_PICTURES_LEVEL_MEMO_H
#define HUGER_READ_PICTURES_LEVEL_MEMO_H

#include "level.h"

enum { MEMO_SLOTS = 4096, LONGEST_MEMO = 230 };

typedef struct {
    Level level;
    uint8_t size;
    char text[LONGEST_MEMO];
} RememberedLine;

/* A zeroed one is ready for use. The caller frees its lines. */
typedef struct {
    RememberedLine *lines;
    uint16_t count;
    uint16_t numbers[MEMO_SLOTS]; /* of lines, from 1; 0 where a slot has none */
} LevelMemo;

/* The level of the first piece of a line, which it sets `piece` to. The line must not be empty, and the 7
 * bytes after it must be readable, as they are in a source. */
Level level_memo_read(LevelMemo *memo, const PictureStyle *drawing, Screen *screen, Span line, Span *piece);

/* Call when the drawing changes. */
void level_memo_clear(LevelMemo *memo);

#endif
