/* Matches one pattern at one place. */
#ifndef HUGER_READ_MOVES_PATTERN_ATTEMPT_H
#define HUGER_READ_MOVES_PATTERN_ATTEMPT_H

#include "huger/read/moves/matcher.h"

typedef struct {
    const Reading *reading;
    Latitude latitude;
    size_t *budget; /* steps left; wildcards could otherwise take polynomial time */
    Match match;    /* the caller sets its pattern */
    const char *farthest;
    bool cut_short; /* the line ended after a field */
    bool ran_out;   /* it ended before the pattern did */
    bool overlong;
    bool met_name; /* it got as far as a peg or disk */
    bool searched; /* a wildcard has tried every length, so a longer one before it cannot help */
} Attempt;

/* `text` starts at the place to try. */
bool attempt_match(Attempt *attempt, Span text);

#endif
