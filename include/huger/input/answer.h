/* Picks the answer out of a language model's reply, before anything is read. docs/models.md has the rules. */
#ifndef HUGER_INPUT_ANSWER_H
#define HUGER_INPUT_ANSWER_H

#include "huger/base/buffer.h"

enum { MAX_REPLY_BYTES = 64 << 20 };

/* Why the moves that can be read may not be all that the model meant to give. */
typedef enum {
    CUT_NOWHERE,
    CUT_BY_CODE, /* code goes on to change the list */
    CUT_IN_THINKING,
    CUT_IN_ANSWER,
    CUT_BY_LENGTH /* the harness says that the length ran out */
} Cut;

typedef struct {
    const char *start; /* within the reply */
    bool is_list;   /* then the text is what stands between its brackets, or for one move the brackets too */
    bool is_picked; /* it is a list or boxes, and not running text */
    Cut cut;
} Answer;

/* Adds the answer's text to `out`, without comments or LaTeX: the whole reply, where nothing marks one. */
Answer answer_pick(Span reply, Buffer *out);

/* True where the text has a tag, a final answer, or the start of a list or a box, so that the whole reply
 * must be seen. */
bool answer_is_marked(Span text);
bool answer_has_tag(Span text);

#endif
