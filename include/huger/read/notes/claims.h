/* What a line that is neither move nor state may say of the game, whatever its wording. */
#ifndef HUGER_READ_NOTES_CLAIMS_H
#define HUGER_READ_NOTES_CLAIMS_H

#include "huger/input/tokens.h"
#include "huger/read/reading.h"

enum { MAX_FIGURES = MAX_DISKS + 2 };

typedef struct {
    uint64_t value;
    uint8_t peg; /* the last that is named before it, or PEG_NONE */
} Figure;

typedef struct {
    uint64_t shape;         /* equal for lines that start alike and name as many pegs */
    uint64_t ending;        /* the same for their last word or mark; 0 for one that any line may have */
    uint8_t pegs[MAX_PEGS]; /* as they are named, once each */
    size_t peg_count;
    Figure figures[MAX_FIGURES]; /* its first whole numbers, other than pegs' names */
    size_t figure_count;
    size_t names;    /* numbers and short names of any kind */
    size_t stack;    /* the height of the tallest that it has, or 0 */
    int64_t largest; /* disk of that */
    bool is_aside;   /* it tells of a call, a time, a question or what might be */
    bool is_of_now;  /* and not of a plan or an earlier step */
    bool counts_moves;
    uint64_t size; /* of a game that it announces, or 0 */
    uint8_t tower; /* the one peg that it puts all the disks on, or PEG_NONE */
} Claim;

void claim_find(Tokens text, const Reading *reading, Claim *claim);

#endif
