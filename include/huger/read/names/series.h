/* Names that have an order of their own: numbers, letters, and left, middle and right. */
#ifndef HUGER_READ_NAMES_SERIES_H
#define HUGER_READ_NAMES_SERIES_H

#include "huger/text/names.h"

typedef enum { SERIES_NONE, SERIES_NUMBERS, SERIES_LETTERS, SERIES_SIDES } NameSeries;

enum { PLACE_OF_X = 'x' - 'a', LETTER_COUNT = 26 };

/* Where a name stands. Letters and sides count from 0. */
typedef struct {
    NameSeries series;
    uint32_t place;
    Span stem; /* the "peg" of peg1 */
} Rank;

Rank series_rank(Span name);

/* True where the rank is one of `count` that follow each other from `first`. */
bool series_is_within(Rank rank, Rank first, uint32_t count);

/* True for names of one series, close enough together to share a board: A and C, 1 and 3, left and right. */
bool series_are_neighbours(Span a, Span b);

/* True near the start of a series, or its end for X, Y and Z, where programs take their pegs' names from. */
bool series_is_usual(Span name);

/* Puts names of one series in its order. False, changing nothing, for any others. */
bool series_sort(Name *names, size_t count);

#endif
