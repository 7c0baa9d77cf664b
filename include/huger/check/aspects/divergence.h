/* The `algorithm` aspect: follows the recursion beside the moves, and says where they part. */
#ifndef HUGER_CHECK_ASPECTS_DIVERGENCE_H
#define HUGER_CHECK_ASPECTS_DIVERGENCE_H

#include "huger/replay/run.h"
#include "huger/solve/cursor.h"

/* How a run stands to the recursion, for showing its calls. */
typedef struct {
    bool known;
    Board start; /* the recursion's ends */
    Goal goal;
    uint64_t departure; /* the first step that is not its own, counted as shown; 0 for none */
} Lineage;

/* A zeroed one is ready. It keeps its plan for the next run between the same ends. */
typedef struct {
    Solver *solver;
    bool known; /* the recursion joins this run's ends */
    bool following;
    Plan plan;
    Goal goal;
    Cursor *cursor;   /* NULL where there is no plan */
    uint64_t skipped; /* the plan's moves before a slice */
    Stretch ahead;
    uint64_t followed; /* moves, from the run's start */
    bool names_calls;  /* in a fault's message; its owner sets this */
} Divergence;

void divergence_begin(Divergence *divergence, Solver *solver, const Run *run);
void divergence_follow(Divergence *divergence, Run *run, const Batch *batch);
void divergence_end(Divergence *divergence, Run *run);
/* How much of the recursion the run followed, from 0 to 1. */
double divergence_share(const Divergence *divergence);
Lineage divergence_lineage(const Divergence *divergence, const Run *run);
void divergence_free(Divergence *divergence);

#endif
