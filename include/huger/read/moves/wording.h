/* How an input words its moves. */
#ifndef HUGER_READ_MOVES_WORDING_H
#define HUGER_READ_MOVES_WORDING_H

#include "huger/input/vocabulary.h"
#include "huger/read/moves/pattern.h"
#include "huger/text/names.h"

enum { MAX_OWN_WORDS = 4, MAX_ECHOES = 4 };

typedef enum {
    FORM_NOTHING, /* no moves were found */
    FORM_TRACE,
    FORM_WORDED,
    FORM_STATES, /* states alone, from which the moves follow */
    FORM_AMBIGUOUS
} Form;

typedef enum {
    WORDING_LEARNED,
    WORDING_GIVEN,   /* by --pattern, or by the convention for a list of bare tuples */
    WORDING_ASSIGNED /* the input opens as the assignment's transcript does, or as the config's */
} WordingSource;

/* A word that only this input's moves give a meaning. */
typedef struct {
    Name word;
    Senses senses;
} OwnWord;

typedef struct {
    Form form;
    WordingSource source;
    Pattern patterns[MAX_PATTERNS]; /* the user's --skip first */
    size_t pattern_count;
    OwnWord own_words[MAX_OWN_WORDS];
    size_t own_word_count;
    uint64_t echoes[MAX_ECHOES]; /* the shapes of lines that say again the move beside them */
    size_t echo_count;

    bool has_precedent;  /* it was learned from another output, and proved itself there */
    bool says_direction; /* every pattern has an arrow, or a known word such as "to" */
    bool labels_disk;    /* every {disk} stands after a known word for a disk */
    bool helper_assumed; /* of three pegs on a line, the first two were taken for source and target */
    bool names_supports; /* as in a planner's moves, a field names what the disk leaves or lands on */
    bool may_match_talk; /* a pattern's match inside a heading or a summary is not a move */
    bool in_list;        /* the text is the inside of a reply's last `moves = [...]` */
    bool closes_runs;    /* each run ends with a line that says Done, so that nothing else ends one */

    bool opens_as_template; /* the input opens just as the options' template would, with this indent */
    bool follows_template;  /* and so its text is compared with the template, before it is read */
    size_t indent;
} Wording;

#endif
