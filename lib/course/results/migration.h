/* Opens the folders of earlier releases. Each call fills the record and the store's draft as today's format
 * has them, and returns false, adding why, where it cannot. A setting that the old folder does not show is
 * taken to be as it is now. */
#ifndef HUGER_COURSE_RESULTS_MIGRATION_H
#define HUGER_COURSE_RESULTS_MIGRATION_H

#include "huger/course/results/results.h"
#include "record.h"
#include "store.h"

/* Format 1 had no record, so one is pieced together from results.jsonl and the other files. */
bool is_format_1(Span results);
bool migrate_format_1(Span results, const Store *store, const ResultsOptions *options, Record *record,
                      Buffer *why);

/* Format 2's record, which has been parsed from `text`, has one line of text in place of the settings. */
bool migrate_format_2(Span text, const Store *store, const ResultsOptions *options, Record *record,
                      Buffer *why);

/* For both: makes the student's automatic page and, as far as the folder allows, their upload. */
bool migrate_student(const Store *store, const ResultsOptions *options, StudentRow *row, Buffer *why);

#endif
