/* Moves that were printed with no line end between them, as in "A to BA to CB to C". */
#ifndef HUGER_CHECK_HINTS_JOINED_MOVES_H
#define HUGER_CHECK_HINTS_JOINED_MOVES_H

#include "huger/base/span.h"

/* True where the text has the first three moves of Hanoi's recursion, and each runs straight into the next.
 * Such text is misread, so this does not rely on any wording or names that were learned from it. */
bool has_joined_moves(Span text);

#endif
