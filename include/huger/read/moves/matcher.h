/* Finds the next move in plain text, by the patterns of a reading. */
#ifndef HUGER_READ_MOVES_MATCHER_H
#define HUGER_READ_MOVES_MATCHER_H

#include "huger/read/reading.h"
#include "huger/read/written_move.h"

/* What a field may hold. */
typedef enum {
    NAMES_KNOWN,  /* one of the reading's names */
    NAMES_WORDS,  /* or any word */
    NAMES_PHRASES /* or, for a peg, several words */
} Latitude;

typedef struct {
    Span line;             /* where a move may start; without the newline */
    const char *reach;     /* how far a move may run: past the line only for a pattern that spans lines */
    bool may_be_title;     /* a near miss here is more likely a title or a caption than a mistaken move */
    bool ends_input;       /* with no newline */
    Latitude latitude;     /* it is NAMES_KNOWN, except while the learner collects the names */
    size_t *allowance;     /* steps that are left for this search and later ones; NULL for no such bound */
    const char **farthest; /* unless NULL, is raised to the last place at which any pattern was tried */
} Search;

typedef enum {
    FOUND_NOTHING,
    FOUND_MOVE,
    FOUND_SKIP,
    FOUND_BROKEN, /* something starts like a move and does not end like one */
    FOUND_OVERLONG
} Found;

typedef struct {
    Span text;
    Fields fields;
    Move move;
    const Pattern *pattern;
} Match;

/* The leftmost find. `match` is set for FOUND_MOVE and FOUND_SKIP. */
Found matcher_find(const Reading *reading, Search search, Match *match);

/* The same within one whole line that stands among moves. */
Found matcher_find_in(const Reading *reading, Span line, Match *match);

#endif
