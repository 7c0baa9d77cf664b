/* What each format does at a report's start, for each entry and at its end. */
#ifndef HUGER_REPORT_FORMATS_H
#define HUGER_REPORT_FORMATS_H

#include "huger/report/report.h"

typedef struct {
    const char *mistake;
    size_t count;
    Buffer names;
    size_t column; /* where the list of names has come to */
} MistakeGroup;

struct Report {
    const ReportOptions *options;
    Buffer *out;
    uint64_t entries; /* so far */
    uint64_t passed;
    double score;
    MistakeGroup *groups;
    size_t group_count;
    json_t *tests;
    Buffer feedback;
};

/* What to call an entry, fit to print. The caller frees it. */
char *entry_label(const Entry *entry);

/* Whole scores come out without a point. */
json_t *json_points(double points);
/* Adds a value on one line, and frees it. */
void json_write_line(Buffer *out, json_t *value);

void text_add(Report *report, const Entry *entry);
void text_end(Report *report);
void json_add(Report *report, const Entry *entry);
void csv_begin(Report *report);
void csv_add(Report *report, const Entry *entry);
void tap_begin(Report *report);
void tap_add(Report *report, const Entry *entry);
void tap_end(Report *report);
void gradescope_begin(Report *report);
void gradescope_add(Report *report, const Entry *entry);
void gradescope_end(Report *report);

#endif
