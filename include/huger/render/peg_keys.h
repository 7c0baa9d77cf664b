/* The key that stands for each peg when the puzzle is played by hand. */
#ifndef HUGER_RENDER_PEG_KEYS_H
#define HUGER_RENDER_PEG_KEYS_H

#include "huger/text/names.h"

typedef struct {
    char keys[MAX_PEGS + 1]; /* in lower case, as a string */
} PegKeys;

/* The pegs' names, where each is one key that has no other job; otherwise 1, 2, 3... */
PegKeys peg_keys_of(const Names *names, size_t pegs);

#endif
