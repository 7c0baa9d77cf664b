/* The tests behind the hints that look at a run as a whole: which game it plays, and how it ends. */
#ifndef HUGER_CHECK_HINTS_RUN_SYMPTOMS_H
#define HUGER_CHECK_HINTS_RUN_SYMPTOMS_H

#include "huger/check/hints/hints.h"

/* These three serve for a missing run too. All the others need `evidence->run`. */
bool crashed(const Evidence *evidence);
bool lacks_second_run(const Evidence *evidence);
/* It is right as far as it goes. */
bool is_cut_off(const Evidence *evidence);

bool looks_like_hanoi(const Evidence *evidence);
bool looks_like_huger(const Evidence *evidence);
/* Its header names a start, a goal or allowed moves other than those that it is judged by. */
bool claims_other_ends(const Evidence *evidence);
bool is_a_slice(const Evidence *evidence);
/* It follows the last size, and has no moves or that size again. */
bool is_one_run_over(const Evidence *evidence);
bool is_one_size_less(const Evidence *evidence);
bool is_one_size_more(const Evidence *evidence);

bool ends_on_other_pegs(const Evidence *evidence);
bool passes_the_goal(const Evidence *evidence);
bool goes_on_for_ever(const Evidence *evidence);
/* It is solved, and its text does not end. */
bool prints_on_and_on(const Evidence *evidence);
bool prints_a_total_in_each_call(const Evidence *evidence);

/* These are for a run with no moves. */
bool never_solves(const Evidence *evidence);
bool prints_nothing(const Evidence *evidence);
bool has_text(const Evidence *evidence);

#endif
