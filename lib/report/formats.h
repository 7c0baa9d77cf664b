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

typedef struct SizeTally SizeTally;

struct Report {
    const ReportOptions *options;
    Buffer *out;
    uint64_t entries; /* so far */
    uint64_t passed;
    uint64_t unsure;
    double score;
    MistakeGroup *groups;
    size_t group_count;
    SizeTally **sizes;
    size_t size_count;
    void *size_index; /* of those, for tsearch */
    bool has_tests;
    bool has_player;
    Buffer feedback;
};

/* What to call an entry, fit to print. The caller frees it. */
char *entry_label(const Entry *entry);

void sizes_add(Report *report, const Entry *entry);
/* Writes a table for each group, where the report has several entries, and frees the tallies. */
void sizes_end(Report *report);
void text_add(Report *report, const Entry *entry);
void text_end(Report *report);
void json_add(Report *report, const Entry *entry);
void csv_begin(Report *report);
void csv_add(Report *report, const Entry *entry);
void tap_begin(Report *report);
void tap_add(Report *report, const Entry *entry);
void tap_end(Report *report);
void html_begin(Report *report);
void html_add(Report *report, const Entry *entry);
void html_end(Report *report);
void gradescope_begin(Report *report);
void gradescope_add(Report *report, const Entry *entry);
void gradescope_end(Report *report);

#endif
