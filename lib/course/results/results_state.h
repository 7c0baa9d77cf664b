/* What a job knows of its results folder. */
#ifndef HUGER_COURSE_RESULTS_RESULTS_STATE_H
#define HUGER_COURSE_RESULTS_RESULTS_STATE_H

#include "closing_line.h"
#include "huger/course/results/results.h"

struct Results {
    const ResultsOptions *options;
    Store store;
    Record record;
    Roster roster;          /* from results_prepare on */
    RowChange *row_changes; /* by row, from results_prepare on */
    const char *added_id;   /* that --as has named, where the folder had no such student */
    Changes changes;
};

/* Fills in a zeroed decision for each row from decisions.csv, as it is now. */
bool results_read_decisions(const Results *results, Decision *decisions, Buffer *why);

#endif
