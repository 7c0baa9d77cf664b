/* Lines that come with most moves, and have numbers in them, must show the game in one way throughout: a
 * peg's disks, say, or how many moves have been made. */
#ifndef HUGER_REPLAY_JUDGES_UNREAD_SERIES_JUDGE_H
#define HUGER_REPLAY_JUDGES_UNREAD_SERIES_JUDGE_H

#include "huger/replay/run.h"

enum { MAX_SERIES = 8 };

/* Lines that open alike. */
typedef struct {
    uint64_t opening;
    bool counts_moves;
    uint64_t moves_followed; /* by such a line */
    uint64_t last_step;
    uint32_t views; /* that have fitted them all */
    uint64_t right_lines;
    KeptLine failed; /* the first that left no view */
    uint64_t failed_step;
} Series;

typedef struct {
    Series series[MAX_SERIES];
    size_t count;
} SeriesJudge;

/* Takes an EVENT_TEXT after the run's first move. `is_like_a_stack` says that it is like a line that listed
 * disks. */
void series_judge_take(SeriesJudge *judge, const Run *run, const Event *event, bool is_like_a_stack);
void series_judge_finish(const SeriesJudge *judge, Run *run, bool more_follows);

/* True where something that came after so many of the run's moves is a habit of the program's. */
static inline bool recurs_with_moves(const Run *run, uint64_t times) {
    return times > 1 && 2 * times + 1 >= run->moves;
}

#endif
