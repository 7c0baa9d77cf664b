/* Picks the answer out of a language model's reply, before anything is read. docs/models.md has the rules. */
#ifndef HUGER_INPUT_ANSWER_H
#define HUGER_INPUT_ANSWER_H

#include "huger/base/buffer.h"

enum { MAX_REPLY_BYTES = 64 << 20 };

/* Where a reply ends, if it ends too soon. */
typedef enum { CUT_NOWHERE, CUT_IN_THINKING, CUT_IN_ANSWER } Cut;

typedef struct {
    const char *start; /* within the reply */
    bool is_list; /* then the text is what stands between its brackets, or for one move the brackets too */
    Cut cut;
} Answer;

/* Adds the answer's text to `out`, without comments or LaTeX: the whole reply, where nothing marks one. */
Answer answer_pick(Span reply, Buffer *out);
/* The turns of one game, each picked from alone. A zeroed one has none. */
typedef struct {
    Buffer all;
    Buffer lists;
    bool has_words; /* some turn that is no list may tell a move */
    Cut cut;        /* of the last */
} Turns;

void turns_add(Turns *turns, Span reply);
/* Adds them to `out` as one reply, and frees them. */
void turns_join(Turns *turns, Buffer *out);

/* True where the text has a tag, or the start of a list or a box, so that the whole reply must be seen. */
bool answer_is_marked(Span text);
bool answer_has_tag(Span text);

#endif
