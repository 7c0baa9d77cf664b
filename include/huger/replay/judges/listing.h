/* Moves in another wording: before the goal each must be the next, and after it they must be the run's own
 * again, whole and move for move. */
#ifndef HUGER_REPLAY_JUDGES_LISTING_H
#define HUGER_REPLAY_JUDGES_LISTING_H

#include "huger/replay/run.h"

#define UNLIKE_THE_OTHERS "this names a move, but is not worded like the others"

/* It starts zeroed with each run. Only a run's first moves are remembered, so the rest are compared by a
 * digest. */
typedef struct {
    uint64_t run_digest; /* of the moves that were played */
    size_t finished;     /* how many listings have been whole */

    /* The listing in progress. */
    bool open;
    KeptLine first;
    Board board;
    uint64_t count;
    uint64_t digest;
} Listing;

static inline uint64_t listing_digest(uint64_t digest, Move move) {
    return ((digest << 5 | digest >> 59) ^ ((uint64_t)move.from << 8 | move.to)) *
           UINT64_C(0x9e3779b97f4a7c15);
}

/* Takes the next move of a listing, or the first of a new one. */
void listing_take(Listing *listing, Run *run, const MoveTalk *talk, uint64_t line, Span quote);

/* Returns how many of the event's moves are left over, after one that differs. */
size_t listing_take_moves(Listing *listing, Run *run, const Event *event);
/* Call when no more of it can follow. */
void listing_end(Listing *listing, Run *run);

/* False where the talk has an unlabelled number that is neither this disk's nor this step's. */
bool talk_number_fits(const Run *run, const MoveTalk *talk, Disk disk, uint64_t step);

/* True where a lone move in a wording of its own can be the next. Otherwise files the fault. */
bool listing_admits_stray(Run *run, const Event *event);

#endif
