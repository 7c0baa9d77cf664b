/* Matches one pattern at one place. */
#ifndef HUGER_READ_MOVES_PATTERN_ATTEMPT_H
#define HUGER_READ_MOVES_PATTERN_ATTEMPT_H

#include "huger/read/moves/matcher.h"

typedef struct {
    const Reading *reading;
    Latitude latitude;
    size_t *budget; /* steps left; wildcards could otherwise take polynomial time */
    Match match;    /* the caller sets its pattern */

    /* How far it got. */
    const char *farthest;
    bool met_name;            /* it reached a peg or a disk */
    bool ran_out;             /* the line ended before the pattern did */
    bool ran_out_after_field; /* the same, once a field had been read */
    bool has_overlong_name;
    bool later_wildcard_failed; /* it has tried every length, so a longer one before it cannot help */
} PatternAttempt;

/* `text` starts at the place to try. */
bool attempt_match(PatternAttempt *attempt, Span text);

#endif
