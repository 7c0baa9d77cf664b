/* decisions.csv, in which the instructor sets, accepts or adjusts scores, and comments on them. */
#ifndef HUGER_COURSE_RESULTS_DECISIONS_H
#define HUGER_COURSE_RESULTS_DECISIONS_H

#include "record.h"

/* One student's row. A zeroed one stands for none. */
typedef struct {
    bool is_given;
    bool has_score;
    double score;
    bool has_adjust;
    double adjust;
    char *comment;
    uint64_t upload; /* the number of the student's upload that it is for; 0 where it does not say */
} Decision;

/* Fills in a zeroed decision for each of the record's rows, in their order. False, adding the line and why,
 * where a line is wrong. The caller frees them in either case. */
bool decisions_parse(Span text, const Record *record, double max_score, Decision *decisions, Buffer *why);
/* Of all that it says, however a spreadsheet wrote that. It is 0 only for none. */
uint64_t decision_hash(const Decision *decision);
void decision_free(Decision *decision);

#endif
