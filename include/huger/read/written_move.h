/* A move as a program wrote it, before it is held against a board. */
#ifndef HUGER_READ_WRITTEN_MOVE_H
#define HUGER_READ_WRITTEN_MOVE_H

#include "huger/base/span.h"
#include "huger/board/board.h"

/* In a move that was read, a peg may also be one of these. */
enum {
    PEG_UNSAID = PEG_NONE + 1,
    PEG_TO_THE_LEFT, /* of the source */
    PEG_TO_THE_RIGHT,
    PEG_OF_DISK = 128 /* plus a disk: the peg that holds it */
};

enum { MAX_FREE_FIELDS = 4 };

/* A move's fields as written; absent ones are empty. */
typedef struct {
    Span disk;
    Span from;
    Span to;
    Span step;
    Span free[MAX_FREE_FIELDS]; /* the first few that {*} took */
    size_t free_count;
} Fields;

#endif
