/* Checks text in memory, as huger-check would a file. */
#ifndef HUGER_JUDGING_H
#define HUGER_JUDGING_H

#include "huger/check/checker.h"

typedef struct {
    Game game; /* a size of 0 leaves everything to be guessed */
    Aspects also_required;
    Aspects waived;
    const char *const *peg_names; /* one for each peg, or NULL */
    bool general_only;
    size_t read_size;
} Asked;

Verdict judge(Span text, Asked asked);

/* "ok", or the fault's code and step, as a new string. */
char *judge_briefly(Span text, Asked asked);

/* A trace of these moves from the game's usual start. */
void write_plain_trace(Buffer *out, Game game, const Move *moves, size_t count);

#endif
