/* Rough signs that a text holds a move. They serve to pick an answer, before any wording has been learned. */
#ifndef HUGER_INPUT_MOVE_SIGNS_H
#define HUGER_INPUT_MOVE_SIGNS_H

#include "huger/base/span.h"

enum { LEAST_NAMES_IN_MOVE = 2, MOST_NAMES_IN_MOVE = 3 };

/* Counts the names of disks and pegs. A formula for the number of moves has none, nor has a summary of
 * several moves. */
size_t count_move_names(Span text);
/* True where some line of the text has enough names. */
bool could_tell_a_move(Span text);
/* A stricter test, for one line: it goes from a name to a name, and does not speak of many moves or disks. */
bool line_tells_a_move(Span line);

#endif
