/* Moves as a list in code, as in moves = [[1, 0, 2], [2, 0, 1]]. */
#ifndef HUGER_INPUT_MOVE_LISTS_H
#define HUGER_INPUT_MOVE_LISTS_H

#include "huger/base/span.h"

typedef struct {
    /* What stands between its brackets, or for one move the brackets too. It has no data where no list has a
     * move. */
    Span text;
    bool has_other_name; /* such as next_moves */
    bool is_extended;    /* code after it changes it */
    bool is_open;        /* the text ends inside a list, which may be a later one */
} MoveList;

/* The last list with a move in it. `moves` outranks `move`, and both outrank a longer name.
 * `is_marked` says that the model has marked this text as its answer. */
MoveList move_list_pick(Span text, bool is_marked);
/* True where the text has `moves = [` or the like, with or without a move. */
bool has_move_list(Span text);
/* True where the text starts with a bracket, and that list has a move. */
bool starts_list_with_move(Span text);
/* Writes blanks over the comments, and keeps the line ends. */
void move_list_erase_comments(char *list, size_t size);

#endif
