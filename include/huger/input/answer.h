/* Picks the answer out of a language model's reply, before anything is read. In order: thinking goes; the
 * last <answer> is the text; and the last `moves = [...]` with a move in it, or else `move = [...]`, is the
 * answer. */
#ifndef HUGER_INPUT_ANSWER_H
#define HUGER_INPUT_ANSWER_H

#include "huger/base/span.h"

enum { MAX_REPLY_BYTES = 64 << 20 };

typedef struct {
    Span text; /* within the reply; of a list, what stands between its brackets, or for one move the brackets
                  too */
    bool is_list;
} Answer;

/* The whole reply where it has none of those. */
Answer answer_pick(Span reply);
/* True where the text has a tag, or the start of a list, so that the whole reply must be seen. */
bool answer_is_marked(Span text);
bool answer_has_tag(Span text);
/* Overwrites a list's comments with blanks. */
void answer_erase_comments(char *list, size_t size);

#endif
