/* Judges an input on all eight aspects. */
#ifndef HUGER_CHECKER_H
#define HUGER_CHECKER_H

#include "huger/check/verdict.h"
#include "huger/replay/replay.h"

typedef struct {
    ReplayOptions replay;
    Rubric rubric;
    bool records; /* the moves and the text, for a page */
} CheckOptions;

/* Keeps plans and buffers from one input to the next, but nothing that could change a verdict. */
typedef struct Checker Checker;

Checker *checker_new(void);
void checker_free(Checker *checker);

/* For showing progress. */
const Replay *checker_replay(const Checker *checker);

/* The verdict is graded, and the caller frees it. */
Verdict checker_judge(Checker *checker, Source *source, const CheckOptions *options);

/* The same for a text for each size, each judged alone. Lines are counted through all, which must end theirs.
 */
Verdict checker_judge_parts(Checker *checker, Source *source, const Span *parts, const CheckOptions *options);

#endif
