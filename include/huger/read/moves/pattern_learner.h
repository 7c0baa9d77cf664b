/* Learns the patterns of a window's moves. It finds the main wording first, and then each other wording that
 * uses the same pegs. */
#ifndef HUGER_READ_MOVES_PATTERN_LEARNER_H
#define HUGER_READ_MOVES_PATTERN_LEARNER_H

#include "huger/input/tokens.h"
#include "huger/read/reading.h"

typedef struct {
    Pattern items[MAX_PATTERNS]; /* the longest first */
    size_t count;
    const char *first_row; /* where the earliest of their rows starts */
    Name pegs[MAX_PEGS];   /* those that their rows name */
    size_t peg_count;

    /* The rest is about the main wording. */
    size_t rows;         /* 0 where there is none */
    bool narrates;       /* it tells of calls or towers, as much as of moves */
    bool has_clear_pegs; /* they take turns, or a word says which is which */
    bool is_ambiguous;
    bool helper_assumed; /* it names three pegs, and no word says which two make the move */
} Patterns;

/* `window` is plain text with no states in it. `given` holds peg names that the user or the states supply. */
void patterns_learn(Span window, KnownNames given, const Names *names, Patterns *patterns);

#endif
