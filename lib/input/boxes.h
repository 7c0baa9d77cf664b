/* LaTeX's \boxed{...}, in which models are asked to put an answer. */
#ifndef HUGER_INPUT_BOXES_H
#define HUGER_INPUT_BOXES_H

#include "huger/base/buffer.h"

typedef struct {
    const char *first; /* of the boxes taken; NULL where none holds a move */
    const char *end;   /* of the last */
    bool is_open;      /* the text ends inside a box */
} Boxes;

bool boxes_are_in(Span text);
bool boxes_hold_a_move(Span text);
/* Adds the last box that holds a move as plain text, or all of them, a line each, where each holds just one.
 */
Boxes boxes_take(Span text, Buffer *out);

#endif
