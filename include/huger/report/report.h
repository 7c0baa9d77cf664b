/* Verdicts as people and graders read them. File names and quoted text stay text in every format. */
#ifndef HUGER_REPORT_H
#define HUGER_REPORT_H

#include "huger/base/file_set.h"
#include "huger/check/verdict.h"
#include "huger/render/visuals.h"

typedef enum {
    REPORT_TEXT,
    REPORT_JSON,
    REPORT_CSV,
    REPORT_TAP,
    REPORT_GRADESCOPE,
    REPORT_HTML
} ReportFormat;

/* In the order of ReportFormat, then NULL. */
extern const char *const REPORT_NAMES[];

typedef struct {
    ReportFormat format;
    const Rubric *rubric;
    const Visuals *visuals;
    ColourDepth depth;
    const char *config; /* the path of the one in use, or NULL */
    Count entries;      /* how many will be added */
    const char *title;  /* of a page; NULL or empty for each entry's name */
} ReportOptions;

/* A file, or one record of it. */
typedef struct {
    const char *file;
    uint64_t record; /* its line, or its place in an array; 0 for a whole file */
    Span id;         /* a record's, as JSON; it has no data where there is none */
    const Verdict *verdict;
    const char *members; /* further JSON members, each followed by a comma; may be NULL */
    Span group;          /* as `id` */
    FileSet sources;     /* of the program that printed it */
} Entry;

typedef struct Report Report;

/* The options and the buffer must outlive the report. */
Report *report_new(const ReportOptions *options, Buffer *out);
void report_add(Report *report, const Entry *entry);
/* Writes the ending, and frees the report. */
void report_close(Report *report);

/* One cell of a CSV file, which stays text in a spreadsheet. */
void csv_write_cell(Buffer *out, const char *text);

/* One entry's part of the text report. */
void feedback_write(Buffer *out, const ReportOptions *options, const Entry *entry);
/* "run 1, step 6: peg 0 is empty... [empty-peg]", with no newline. */
void feedback_write_fault(Buffer *out, const Fault *fault);

#endif
