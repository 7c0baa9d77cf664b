/* Holds a summary, such as "Carry 2 disks from A to B", against the moves next to it. */
#ifndef HUGER_REPLAY_JUDGES_SUMMARIES_H
#define HUGER_REPLAY_JUDGES_SUMMARIES_H

#include "huger/replay/run.h"

/* It starts zeroed with each run. */
typedef struct {
    bool has_several_disks;              /* some summary has spoken of more than one */
    uint8_t came_from[DISK_UNKNOWN + 1]; /* the peg that each disk left last */
} Summaries;

/* True where the last moves did what it says. */
bool summary_fits_the_past(const Summaries *summaries, const Run *run, const MoveTalk *summary);

typedef enum { SUMMARY_UNDER_WAY, SUMMARY_DONE, SUMMARY_BROKEN } SummaryProgress;

/* How far the moves from `before` to `now` have done what it says. */
SummaryProgress summary_progress(const Summaries *summaries, const Run *run, const MoveTalk *summary,
                                 const Board *before, const Board *now);

/* True where it may speak of the whole game: from the start to this end, or to the run's goal. */
bool summary_names_the_ends(const Run *run, const MoveTalk *summary, const Board *end);
bool summary_names_the_task(const Run *run, const MoveTalk *summary);

#endif
