/* How one input is read: its names, its wording of moves, its states and its pictures. A reading is learned
 * from the text alone, before any move of that text is replayed. A trace header, or a transcript after a
 * trace, starts a new one. */
#ifndef HUGER_READ_READING_H
#define HUGER_READ_READING_H

#include "huger/read/moves/wording.h"
#include "huger/read/names/name_style.h"
#include "huger/read/pictures/picture_style.h"
#include "huger/read/states/state_style.h"
#include "huger/text/state.h"
#include "huger/text/template.h"

typedef struct {
    NameStyle naming;
    Wording wording;
    StateStyle states;
    PictureStyle drawing; /* of the first game */
} Reading;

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
    bool starts_at_position; /* so that the first move need not leave the first peg */
    /* A record's problem has a position. Its disks then have their usual names, and unless its pegs are given
     * too, they are numbered from 0 or 1, or lettered from A. */
    bool is_posed_by_position;
    const Template *template;
    const Pattern *patterns;
    size_t pattern_count;
    /* A learned reading that has proved itself on a longer output of the same program, or NULL. Its wording
     * and its pegs serve here too, since a short output may show too little to learn from. */
    const Reading *precedent;
    uint64_t lines_before; /* where the input is a later part of one */
    bool live;             /* a program may still be printing, and is not to be waited for */
    bool general_only;     /* switches the fast paths off */
} ReadOptions;

/* True where NFKC would change one of a config's names. */
bool names_need_their_forms(const Names *names);
/* The reading of an input with no moves in it. */
void reading_reset(Reading *reading, const ReadOptions *options);
/* The reading of a trace, before its header has said which game it is. */
void reading_reset_for_trace(Reading *reading, const ReadOptions *options);
/* Makes it the reading of a trace whose header claims this game. The options outrank the header. */
void reading_take_header(Reading *reading, const ReadOptions *options, Game claimed);

static inline Spelling reading_spelling(const Reading *reading) {
    return (Spelling){&reading->naming.names, reading->states.top_first};
}

/* The peg that a user means by this name, or -1. */
static inline int reading_find_peg(const Reading *reading, Span name) {
    return name_find_loosely(reading->naming.names.pegs, reading->naming.pegs, name);
}

#endif
