/* Matches one pattern at one place. */
#ifndef HUGER_ATTEMPT_H
#define HUGER_ATTEMPT_H

#include "huger/reader.h"

typedef enum {
    NAMES_KNOWN,  /* a field must be one of the reading's names */
    NAMES_WORDS,  /* or any word */
    NAMES_PHRASES /* or, for a peg, several words */
} Latitude;

typedef struct {
    const Reading *reading;
    const Pattern *pattern;
    Latitude latitude;
    size_t *budget; /* steps left; wildcards could otherwise take polynomial time */

    /* Of a match. */
    Fields fields;
    Move move;
    const char *end;

    /* Of the try that got furthest, where there was none. */
    size_t wording_matched;
    bool passed_peg;
    bool passed_field;
    bool ran_out; /* the line ended first */
    bool overlong;
} Attempt;

/* `text` starts at the place to try. */
bool attempt_match(Attempt *attempt, Span text);

#endif
