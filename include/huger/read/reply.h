/* A model's reply may mark its answer among much other text. Only that answer is then read. */
#ifndef HUGER_READ_REPLY_H
#define HUGER_READ_REPLY_H

#include "huger/input/answer.h"
#include "huger/input/source.h"

/* What was picked out of a reply. */
typedef struct {
    Buffer text;
    bool is_list;
    bool is_too_long; /* so that the text is empty */
    uint64_t lines_before;
    uint64_t lines_left_out; /* not counting blank ones */
    Cut cut;
} Picked;

/* Consumes the source, and opens it again on the picked text. */
void reply_pick_answer(Source *source, Picked *picked);

#endif
