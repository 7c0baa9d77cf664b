/* Holds the counts that a program prints before or after its moves against those moves. A count between two
 * moves is no total; where it comes with each move, the series judge follows it. */
#ifndef HUGER_REPLAY_JUDGES_COUNT_JUDGE_H
#define HUGER_REPLAY_JUDGES_COUNT_JUDGE_H

#include "huger/replay/replay.h"

enum { MAX_KEPT_COUNTS = 8 };

/* One count, and its line. A line may have several. */
typedef struct {
    StatedCount stated;
    uint64_t shape; /* of its line */
    KeptLine where;
} CountLine;

typedef struct {
    CountLine lines[MAX_KEPT_COUNTS];
    size_t line_count;
    size_t leading;                          /* how many of those came before the run's first move */
    bool counts_first;                       /* the run had one before it began */
    uint64_t midway_shapes[MAX_KEPT_COUNTS]; /* of counts that stood between two moves */
    size_t midway_count;
    uint64_t stacked_shape; /* of the last two counts that were alike and had no move between them */
} CountJudge;

/* Call for each input, and then for each run. */
void count_judge_open(CountJudge *judge);
void count_judge_begin(CountJudge *judge, const Run *run);

/* Takes the counts of an EVENT_TEXT. */
void count_judge_take(CountJudge *judge, const Event *event);
/* Takes a count that a header or a template has a field for. */
void count_judge_take_given(CountJudge *judge, uint64_t moves, uint64_t line, Span quote);

/* The last count before the run's first move. */
Count count_judge_announced(const CountJudge *judge);

/* Call before further moves of the run. The counts since the last move are then no totals. One that is a lone
 * number among bare moves may be a broken move, so it files a doubt for that. */
void count_judge_pass_over(CountJudge *judge, Run *run);

/* Where `more_follows`, a count that does not fit this run may be kept for the next. */
void count_judge_settle(CountJudge *judge, Run *run, Solver *solver, const ReplayOptions *options,
                        bool more_follows);

#endif
