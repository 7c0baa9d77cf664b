/* How one input is read. It is decided from the input's first part, before the replay and blind to it. */
#ifndef HUGER_READING_H
#define HUGER_READING_H

#include "huger/pattern.h"
#include "huger/state.h"

/* What the user has said about the input. */
typedef struct {
    const Names *names;
    Puzzle puzzle;
    bool puzzle_fixed;
    uint8_t pegs; /* 0 where the input may decide */
    Name peg_names[MAX_PEGS];
    size_t peg_name_count;
    Name start_peg; /* empty unless an end was given as a peg */
    Name goal_peg;
    const Pattern *patterns;
    size_t pattern_count;
    bool general_only; /* switches the fast paths off */
} ReadOptions;

typedef enum {
    FORM_NOTHING, /* no moves were found */
    FORM_TRACE,
    FORM_WORDED,
    FORM_STATES, /* states alone, from which the moves follow */
    FORM_AMBIGUOUS
} Form;

typedef enum { CELLS_NONE, CELLS_SQUARE, CELLS_ROUND, CELLS_CURLY, CELLS_COLON, CELLS_BARS } CellKind;

/* A cell is one peg's part of a printed state. */
typedef struct {
    CellKind kind;
    size_t pegs;
    bool labelled;
    Name labels[MAX_PEGS]; /* by peg */
    Name noun;             /* the word before each label, as in "Peg A:" */
    bool one_line;
    bool top_first;
    bool zero_is_empty;
} StateStyle;

typedef struct {
    Form form;
    Puzzle puzzle;
    Names names; /* as this input spells them */
    uint8_t pegs;
    uint8_t named_pegs; /* at least `pegs`: names past those are known to be no peg of the game */
    bool pegs_ordered;  /* if not, peg 0 is the first move's source and the rest have no meaning */
    Pattern patterns[MAX_PATTERNS];
    size_t pattern_count;
    StateStyle states;
    bool as_assigned; /* in the assignment's own wording */
    bool opens_with_state;
    bool last_list;      /* only the last `moves = [...]` counts */
    bool guards_chatter; /* a skipped line that reads like a move is a fault */
    bool disks_from_zero;
    bool disks_by_first_move; /* their names have no order, so the first one moved is the smallest */
    bool helper_assumed;      /* of three pegs on a line, the first two were taken for source and target */
    bool states_unchecked;    /* states are printed, but nothing says which peg is which */
} Reading;

static inline Spelling reading_spelling(const Reading *reading) {
    return (Spelling){&reading->names, reading->states.top_first};
}

/* The peg that a user means by this name, or -1. `Peg B` finds the peg that the reading calls `B`. */
int reading_find_peg(const Reading *reading, Span name);

/* Adds a phrase with the options that would pin this reading. */
void reading_describe(Buffer *out, const Reading *reading);

#endif
