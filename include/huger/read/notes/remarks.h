/* The one test that every piece of text must pass which is neither a move nor a state. */
#ifndef HUGER_READ_NOTES_REMARKS_H
#define HUGER_READ_NOTES_REMARKS_H

#include "huger/input/tokens.h"
#include "huger/read/event.h"

/* Where the text stands. */
typedef struct {
    const Reading *reading;
    bool heading;    /* its line is marked as one */
    bool after_move; /* on the same line */
    bool in_list;    /* it is one clause of several */
    int *tuple_base; /* the number that bare tuples give the first peg; negative until one is met */
} Setting;

/* Splits the text, and gives the reading's own words their senses. */
void remarks_split(Tokens *tokens, Span text, const Reading *reading);

/* False where the text tells several moves, and so must be cut into clauses; `remark` then holds what is said
 * of it if it cannot be. */
bool remark_find(Tokens text, Setting setting, Remark *remark);

#endif
