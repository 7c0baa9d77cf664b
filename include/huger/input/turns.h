/* A game that a model plays in several replies. The answer is picked from each alone, and the moves are
 * joined.
 */
#ifndef HUGER_INPUT_TURNS_H
#define HUGER_INPUT_TURNS_H

#include "huger/input/answer.h"

/* A zeroed one has no turns. */
typedef struct {
    Buffer all;
    Buffer lists;
    bool has_list;
    bool has_words; /* some turn that is no list may tell a move */
    Cut cut;
} Turns;

void turns_add(Turns *turns, Span reply);
/* Adds them to `out` as one reply, and frees them. */
void turns_join(Turns *turns, Buffer *out);

#endif
