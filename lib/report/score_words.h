/* A score in a student's words: what each game and each line of the rubric is called, and why it lost points.
 */
#ifndef HUGER_REPORT_SCORE_WORDS_H
#define HUGER_REPORT_SCORE_WORDS_H

#include "huger/check/verdict.h"

extern const char *const RUBRIC_LINES[ASPECT_COUNT];

/* "n = 3", or "game 2" where its size is not known. `index` is from 0, and may be that of a missing run. */
void add_game_name(Buffer *out, const Verdict *verdict, size_t index);
/* "For n = 3, at move 5", or nothing for a fault of no one game. */
void add_fault_place(Buffer *out, const Verdict *verdict, const Fault *fault);
/* "solved", "not solved" and so on. */
const char *game_standing(const Verdict *verdict, size_t index);

/* These add whole sentences, or nothing where no points were lost. */
void explain_game_credit(Buffer *out, const Verdict *verdict, size_t index);
void explain_lost_points(Buffer *out, const Verdict *verdict, Aspect aspect);

static inline bool verdict_has_full_marks(const Verdict *verdict) {
    return verdict->doubt == NULL && verdict->score >= verdict->max_score &&
           (verdict->ok || verdict->score > 0);
}

#endif
