/* huger-check's three ways of working: files, JSONL records, and as a judge's checker. */
#ifndef HUGER_GRADER_H
#define HUGER_GRADER_H

#include "huger/check/checker.h"
#include "huger/report/report.h"
#include "huger/cli/request.h"

enum { MAX_RECORD_BYTES = 16 << 20 };

typedef enum { JUDGE_KATTIS, JUDGE_TESTLIB } Judge;

/* In the order of Judge, then NULL. */
extern const char *const JUDGE_NAMES[];

typedef struct {
    Cli *cli;
    Request request;
    Terms terms;
    ReportOptions report_options;
    bool quiet;
    const char *field; /* for --jsonl; else NULL */

    Buffer input; /* the sizes in --input */
    bool reported;
    Watch watch;
    Checker *checker;
    Source *source;
    Report *report;
} Grader;

/* Call once `cli` is loaded, with `request` and the report's format set. Fails for options that make no
 * sense. */
void grader_open(Grader *grader);
void grader_close(Grader *grader);

/* Checks and reports every file that the operands stand for. */
void grader_check_operands(Grader *grader);

/* For the two other ways. A file that cannot be checked is complained of. */
Verdict grader_judge_file(Grader *grader, const char *path);
Verdict grader_judge_source(Grader *grader, Source *source, const ReplayOptions *options);
void grader_report(Grader *grader, const Entry *entry);

/* Reports each record of a JSONL file, which `grader->source` has open. */
void records_check(Grader *grader, const char *path);

/* The exit code for a failed job under the judge that the arguments name, so that usage errors get it too. */
int judge_trouble_code(int argc, char **argv);
/* Before grader_open: takes the sizes from the judge's INPUT. */
void judge_take_operands(Grader *grader, Judge judge);
/* Returns the judge's exit code. */
int judge_check(Grader *grader, Judge judge);

#endif
