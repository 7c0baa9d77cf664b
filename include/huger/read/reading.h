/* How one input is read. It is decided from the input's first part, before the replay and blind to it. */
#ifndef HUGER_READ_READING_H
#define HUGER_READ_READING_H

#include "huger/input/vocabulary.h"
#include "huger/read/moves/pattern.h"
#include "huger/read/pictures/picture_style.h"
#include "huger/read/states/layout.h"
#include "huger/text/state.h"
#include "huger/text/template.h"

enum { MAX_OWN_WORDS = 4, MAX_ECHOES = 4 };

/* What the user has said about the input. Its names and patterns are plain text. */
typedef struct {
    const Names *names;
    Puzzle puzzle;
    bool puzzle_fixed;
    uint8_t pegs; /* 0 where the input may decide */
    Name peg_names[MAX_PEGS];
    size_t peg_name_count;
    Name start_peg; /* empty unless an end was given as a peg */
    Name goal_peg;
    const Template *template;
    const Pattern *patterns;
    size_t pattern_count;
    uint64_t lines_before; /* where the input is a later part of one */
    bool live;             /* a program may still be printing, and is not to be waited for */
    bool general_only;     /* switches the fast paths off */
} ReadOptions;

typedef enum {
    FORM_NOTHING, /* no moves were found */
    FORM_TRACE,
    FORM_WORDED,
    FORM_STATES, /* states alone, from which the moves follow */
    FORM_AMBIGUOUS
} Form;

/* A cell is one peg's part of a printed state. */
typedef enum { CELLS_NONE, CELLS_LABELLED, CELLS_ENCLOSED, CELLS_COLUMNS, CELLS_FITTED } CellKind;

typedef struct {
    CellKind kind;
    char marks[3]; /* the two that enclose a cell, or the one between columns */
    StateLayout layout;
} CellSyntax;

typedef struct {
    CellSyntax syntax;
    size_t pegs;
    bool labelled;
    Name labels[MAX_PEGS];   /* by peg */
    uint8_t order[MAX_PEGS]; /* the peg of each cell, where they have no labels */
    Name noun;               /* the word before each label, as in "Peg A:" */
    bool one_line;
    bool continued; /* a peg's disks may stand on the lines under its label */
    bool top_first;
    bool zero_is_empty;
} StateStyle;

/* A word that only this input's moves give a meaning. */
typedef struct {
    Name word;
    Senses senses;
} OwnWord;

typedef struct {
    Form form;
    Puzzle puzzle;
    Names names;      /* as this input spells them */
    bool keeps_forms; /* the config has names that NFKC would change, so text is not folded */
    uint8_t pegs;
    uint8_t named_pegs; /* at least `pegs`: names past those are known to be no peg of the game */
    bool pegs_ordered;  /* if not, peg 0 is the first move's source and the rest have no meaning */
    bool pegs_by_role;
    bool turns;                     /* a move's target is "left" or "right" of its source, round the board */
    Pattern patterns[MAX_PATTERNS]; /* the user's --skip first */
    size_t pattern_count;
    OwnWord own_words[MAX_OWN_WORDS];
    size_t own_word_count;
    bool sifts;                  /* moves are plainly told, so a match in a heading or a summary is none */
    uint64_t echoes[MAX_ECHOES]; /* wordings that say again the move beside them */
    size_t echo_count;
    StateStyle states;
    PictureStyle drawing;          /* of the first game */
    uint8_t drawn_order[MAX_PEGS]; /* the peg that each drawn one is: a permutation */
    bool drawing_unchecked;        /* it is not understood, and there are moves in words to go by */
    bool as_assigned;              /* in the assignment's own wording */
    bool plainly_told;             /* the wording was given, or has words for direction that are known */
    bool follows_template;         /* it opens just as the options' would, with `indent` */
    size_t indent;
    bool opens_with_state;
    bool closes_runs;    /* with a line that says Done, so that nothing else ends one */
    bool names_supports; /* a peg's name says that the disk leaves, or lands on, the bare peg */
    bool last_list;      /* only the last `moves = [...]` counts */
    bool disks_from_zero;
    bool disks_in_words;
    bool disks_by_first_move; /* their names have no order, so the first one moved is the smallest */
    bool helper_assumed;      /* of three pegs on a line, the first two were taken for source and target */
    bool states_unchecked;    /* states are printed, but nothing says which peg is which */
} Reading;

/* True where NFKC would change one of a config's names. */
bool names_need_their_forms(const Names *names);
/* The reading of an input with no moves in it. */
void reading_reset(Reading *reading, const ReadOptions *options);

static inline Spelling reading_spelling(const Reading *reading) {
    return (Spelling){&reading->names, reading->states.top_first};
}

/* The peg that a user means by this name, or -1. `Peg B` finds the peg that the reading calls `B`. */
int reading_find_peg(const Reading *reading, Span name);

/* Adds a phrase with the options that would pin this reading. */
void reading_describe(Buffer *out, const Reading *reading);

/* A new string, as typed in a shell: the --skip option for this line and the others of its wording. */
char *reading_skip_option(const Reading *reading, Span line);

#endif
