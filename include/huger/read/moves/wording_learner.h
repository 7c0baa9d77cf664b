/* Decides how a window tells its moves: by patterns that were given, by patterns that it learns, or only
 * through states. */
#ifndef HUGER_READ_MOVES_WORDING_LEARNER_H
#define HUGER_READ_MOVES_WORDING_LEARNER_H

#include "huger/input/tokens.h"
#include "huger/read/learner.h"
#include "huger/read/states/state_learner.h"

typedef struct {
    const Window *window;
    Span text; /* the window's, as plain text with no states or pictures in it */
    const States *states;
    size_t frames; /* of pictures */
    bool is_painted;
    KnownNames given_pegs;
    const Names *names;
} WordingEvidence;

/* What came to light on the way. */
typedef struct {
    const char *first_row; /* of a learned pattern; NULL where none was looked for */
    Name pegs[MAX_PEGS];   /* that the rows of learned patterns name */
    size_t peg_count;
    bool has_only_tuples;
} WordingFindings;

/* Starts a zeroed wording with the patterns of the lines that the user skips. */
void wording_begin(const Window *window, Wording *wording);

/* Adds the form and the patterns of moves. */
WordingFindings wording_learn(const WordingEvidence *evidence, Wording *wording);

#endif
