/* SplitMix64: the same numbers for a seed on every machine, which rand() does not promise. */
#ifndef HUGER_RANDOM_H
#define HUGER_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state; /* start it at the seed */
} Random;

/* A number from 0 to bound - 1. */
uint32_t random_below(Random *random, uint32_t bound);

#endif
