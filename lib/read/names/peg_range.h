/* Finds the stretch of a series that an input's pegs are, such as A to C or 1 to 4. A short or faulty game
 * may leave some of them out, or name a peg that is none of them. */
#ifndef HUGER_READ_NAMES_PEG_RANGE_H
#define HUGER_READ_NAMES_PEG_RANGE_H

#include "huger/read/names/name_counts.h"
#include "huger/read/names/series.h"

typedef struct {
    Rank first;
    uint32_t pegs; /* 0 where no range fits */
} PegRange;

/* `pegs` is 0 where the names may decide it. `source` is the peg that the game starts on, or empty. */
PegRange peg_range_find(const NameCounts *counts, uint32_t pegs, Span source);

/* Names each of its pegs, as the input spells it where the input has it. */
void peg_range_name(PegRange range, const NameCounts *counts, Name names[MAX_PEGS]);

/* True for numbers that could count from 0 as well as from 1, since neither 0 nor the highest comes up. */
bool peg_range_has_two_numberings(PegRange range, const NameCounts *counts);

/* The pegs of a problem that does not name them: A, B, C..., or 0, 1, 2... They are 1, 2, 3... only where the
 * highest of those is named, and 0 is not. */
PegRange peg_range_usual(const NameCounts *counts, uint32_t pegs);
/* True where every name is in the range. */
bool peg_range_covers(PegRange range, const NameCounts *counts);

#endif
