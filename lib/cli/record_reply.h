/* Finds the model's own words in what a record holds: a text, a list of moves, a list of turns, chat messages
 * or typed content blocks. */
#ifndef HUGER_CLI_RECORD_REPLY_H
#define HUGER_CLI_RECORD_REPLY_H

#include "huger/input/answer.h"

/* Adds the reply as one text. A null one is empty. `cut` is set for turns, whose answers are picked here.
 * Where the value is no reply, returns what it is, as words that follow "the record"; otherwise NULL. */
const char *record_take_reply(Span value, Buffer *text, Cut *cut);

/* True for a harness's finish reason that says that the length ran out. */
bool finish_is_out_of_length(Span value);

static inline bool json_is_absent(Span value) {
    /* pandas writes a missing value as NaN. */
    return value.data == NULL || span_is(value, "null") || span_is(value, "NaN");
}

#endif
