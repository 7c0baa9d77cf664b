/* Whether a text starts just as a template would write a run. */
#ifndef HUGER_TEXT_OPENING_H
#define HUGER_TEXT_OPENING_H

#include "huger/text/template.h"

typedef struct {
    size_t size; /* of the start phrase */
    Board start;
    Count moves; /* where the text tells the total before the end */
    bool tells_size;
    bool has_step; /* a legal first move follows, just as the template has it */
} WrittenOpening;

/* `telling` has the start that is expected. A tower of any other size will do too, if the text tells it. */
bool opening_find(Telling telling, Span text, WrittenOpening *opening);

#endif
