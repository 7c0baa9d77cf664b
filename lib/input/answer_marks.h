/* The part of a reply that the model itself marks as its answer: by <answer> tags, or by the words "final
 * answer". */
#ifndef HUGER_INPUT_ANSWER_MARKS_H
#define HUGER_INPUT_ANSWER_MARKS_H

#include "huger/base/span.h"

/* The last marked part that holds a move, or else the whole text. */
Span marked_answer(Span text);
bool has_answer_tag(Span text);
/* True where the words "final answer" have moves after them. */
bool has_final_answer(Span text);

#endif
