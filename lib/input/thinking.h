/* Parts what a model says from what it only thinks. */
#ifndef HUGER_INPUT_THINKING_H
#define HUGER_INPUT_THINKING_H

#include "huger/base/span.h"

typedef struct {
    Span text;
    bool ends_in_thinking;
} Spoken;

/* What follows the last thinking. Where nothing does, it is what stands before that. */
Spoken spoken_part(Span reply);
bool has_thinking_mark(Span text);

#endif
