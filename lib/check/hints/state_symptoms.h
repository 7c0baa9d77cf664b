/* The tests behind the hints that look at states and pictures. Each needs `evidence->run`. */
#ifndef HUGER_CHECK_HINTS_STATE_SYMPTOMS_H
#define HUGER_CHECK_HINTS_STATE_SYMPTOMS_H

#include "huger/check/hints/hints.h"

bool keeps_old_disks(const Evidence *evidence);
bool forgets_to_pop(const Evidence *evidence);
bool forgets_to_push(const Evidence *evidence);
bool prints_state_too_early(const Evidence *evidence);
bool prints_top_first(const Evidence *evidence);
bool prints_no_more_states(const Evidence *evidence);

/* These two may show in the moves as well. */
bool swaps_colours(const Evidence *evidence);
bool counts_from_other_end(const Evidence *evidence);

bool draws_towers(const Evidence *evidence);
bool loses_a_disk(const Evidence *evidence);
bool doubles_a_disk(const Evidence *evidence);
bool draws_only_the_start(const Evidence *evidence);
bool draws_only_the_end(const Evidence *evidence);
bool draws_the_start_after_moves(const Evidence *evidence);
bool skips_frames(const Evidence *evidence);

#endif
