/* The results folder: the instructor's record of a class. It keeps all that the grades depend on. */
#ifndef HUGER_COURSE_RESULTS_RESULTS_H
#define HUGER_COURSE_RESULTS_RESULTS_H

#include "huger/config/settings.h"
#include "huger/course/marking/marking.h"
#include "huger/report/report.h"

typedef struct Results Results;

/* All must outlive the results. */
typedef struct {
    const char *folder;
    const char *title;
    const Settings *settings;
    const char *roster;  /* a path, or NULL to go on with the one that the folder has */
    const char *command; /* that brings the folder up to date, as a shell takes it, but for its -o */
    const MarkingRules *rules;
    const ReportOptions *report;
} ResultsOptions;

/* A job makes these calls in this order. Each that fails adds why, and then only results_free may follow.
 * Nothing takes effect before results_save. */

/* The folder must be new, empty or a results folder. */
bool results_open(const ResultsOptions *options, Results **opened, Buffer *why);
/* Whether its grades were given under other settings. */
bool results_are_of_other_settings(const Results *results);
/* Adds what earlier downloads tell. */
void results_give_clues(const Results *results, DownloadClues *clues);

/* A job that grades anyone calls one of these three, to fill an empty download with whom to grade. No other
 * thread may be at work. The first two need results_may_take_uploads. */

/* Refuses new uploads while the settings are not the folder's. */
bool results_may_take_uploads(const Results *results, Buffer *why);
/* Those in the download, but for any whose upload there is older than the folder's. */
bool results_take_download(Results *results, const char *path, const DownloadClues *clues, Download *download,
                           Buffer *why);
/* One student, whose upload this is from now on, whatever its name or age. */
bool results_take_upload_as(Results *results, const char *id, const char *path, const DownloadClues *clues,
                            Download *download, Buffer *why);
/* Everyone, from the uploads that the folder has. */
bool results_take_stored_uploads(Results *results, const DownloadClues *clues, Download *download,
                                 Buffer *why);

/* Reads the roster, and tries decisions.csv, so that a fault in either is told before the grading. */
bool results_prepare(Results *results, Buffer *why);
/* One that is not graded does not replace a grade. */
bool results_add(Results *results, const Student *student, const Mark *mark, Buffer *why);
/* Reads decisions.csv, saves, and adds the closing line to `summary`. Sets `all_well` unless someone waits
 * for a grade or, of those just graded (or of all, with no new uploads), did not pass. */
bool results_save(Results *results, Buffer *summary, bool *all_well, Buffer *why);
/* It may be NULL. */
void results_free(Results *results);

#endif
