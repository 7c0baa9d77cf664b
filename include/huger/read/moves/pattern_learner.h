/* Learns the patterns of a window's moves. It finds the pegs first, and then each wording that uses them. */
#ifndef HUGER_READ_MOVES_PATTERN_LEARNER_H
#define HUGER_READ_MOVES_PATTERN_LEARNER_H

#include "huger/input/tokens.h"
#include "huger/read/reading.h"

typedef struct {
    Pattern items[MAX_PATTERNS]; /* the longest first */
    size_t count;
    const char *first;   /* where the earliest of their rows starts */
    Name pegs[MAX_PEGS]; /* those met so far */
    size_t peg_count;
    size_t rows;   /* of the main wording; 0 where there is none */
    bool narrates; /* it tells of calls or towers, as much as of moves */
    bool sure;     /* its pegs take turns, or a word says which is which */
    bool ambiguous;
    bool helper_assumed;
} Patterns;

/* `window` is plain text with no states in it. `given` holds peg names that the user or the states supply. */
void patterns_learn(Span window, KnownNames given, const Names *names, Patterns *patterns);

#endif
