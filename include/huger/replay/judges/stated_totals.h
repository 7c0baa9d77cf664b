/* Holds the totals that a program prints against the moves that it printed. */
#ifndef HUGER_REPLAY_JUDGES_STATED_TOTALS_H
#define HUGER_REPLAY_JUDGES_STATED_TOTALS_H

#include "huger/read/event.h"
#include "huger/replay/kept_line.h"
#include "huger/replay/replay.h"

enum { MAX_TOTALS = 8 };

typedef struct {
    Total total;
    KeptLine where;
} StatedTotal;

/* A zeroed one is empty. */
typedef struct {
    StatedTotal items[MAX_TOTALS];
    size_t count;
    size_t leading;    /* how many came before the run's first move */
    bool counts_first; /* the run had one before it began */
} Totals;

void totals_add(Totals *totals, Total total, uint64_t line, Span quote);

/* `unprompted` where no header gave its total. */
void totals_begin(Totals *totals, bool unprompted);

/* Call before further moves of the run: what stood between two moves was no total. */
void totals_pass_over(Totals *totals, Run *run);

/* Where `more_follows`, a number that does not fit this run may be kept for the next. */
void totals_judge(Totals *totals, Run *run, Solver *solver, const ReplayOptions *options, bool more_follows);

#endif
