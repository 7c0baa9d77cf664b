/* The results folder: the instructor's record of a class, which goes from one whole state to the next. */
#ifndef HUGER_COURSE_RESULTS_RESULTS_H
#define HUGER_COURSE_RESULTS_RESULTS_H

#include "huger/course/marking/marking.h"
#include "huger/report/report.h"

typedef struct Results Results;

/* All must outlive the results. */
typedef struct {
    const char *folder;
    const char *title;
    const char *assignment; /* all that scores depend on, as text */
    const char *roster;     /* a path, or NULL */
    const CheckOptions *check;
    const ReportOptions *report;
} ResultsOptions;

/* The calls come in this order. Each that fails adds why, and then only results_free may follow. */

/* The folder must be new, empty or a results folder. */
bool results_open(const ResultsOptions *options, Results **opened, Buffer *why);
/* Adds what earlier downloads tell. */
void results_give_clues(const Results *results, DownloadClues *clues);
/* Checks that the download, which may be empty, belongs here, and reads the decisions and the roster. */
bool results_expect(Results *results, const Download *download, Buffer *why);
/* One that is not graded does not replace a grade. */
bool results_add(Results *results, const Student *student, const Mark *mark, Buffer *why);
/* Adds the closing line to `summary`. Sets `all_well` unless someone waits for a grade or, of those just
 * graded (or of all, with no download), did not pass. */
bool results_commit(Results *results, Buffer *summary, bool *all_well, Buffer *why);
/* It may be NULL. */
void results_free(Results *results);

/* One student's report, in the options' format. */
void mark_report(Buffer *out, const ReportOptions *options, const Student *student, const Mark *mark);

#endif
