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
    const Template *template; /* these two may be NULL */
    const Names *names;
} Asked;

Verdict judge(Span text, Asked asked);
/* The same for a text for each of these sizes, which replace the one asked. */
Verdict judge_parts(const Span *parts, const uint8_t *sizes, size_t count, Asked asked);

/* "ok", or the fault's code and step, as a new string. */
char *judge_briefly(Span text, Asked asked);

/* Verdicts on invented work, by whether it is right. */
typedef struct {
    size_t tried[2];
    size_t passed[2];
    size_t unsure[2];
} Outcomes;

/* Judges the text and counts its verdict. HUGER_SHOW_MISSES prints every one that is not the true one. */
void outcomes_add(Outcomes *outcomes, Buffer *text, Asked asked, bool right, uint64_t seed);
/* Nothing wrong passes, and at least this share of it fails. Of right work, 1 in 1,000 may fail and 1 in 100
 * be unsure. */
void outcomes_assert(const Outcomes *outcomes, size_t percent_of_wrong_failing);

/* A trace of these moves from the game's usual start. */
void write_plain_trace(Buffer *out, Game game, const Move *moves, size_t count);

#endif
