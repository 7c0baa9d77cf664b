/* huger-check's three ways of working: files, records, and as a judge's checker. */
#ifndef HUGER_CLI_GRADER_H
#define HUGER_CLI_GRADER_H

#include "huger/base/pool.h"
#include "huger/cli/records.h"
#include "huger/report/report.h"

typedef enum { JUDGE_KATTIS, JUDGE_TESTLIB } Judge;
/* In the order of Judge, then NULL. */
extern const char *const JUDGE_NAMES[];

/* What one thread judges with. It is set up when first used. */
typedef struct {
    Checker *checker;
    Source *source;
    RecordReader records;
} Worker;

typedef struct {
    Cli *cli;
    Request request;
    Terms terms;
    ReportOptions report_options;
    bool quiet;
    RecordShape shape; /* it has no text without --jsonl */
    size_t jobs;
    bool reports_in_xml; /* for testlib */

    Buffer input; /* the sizes in --input */
    bool reported;
    uint64_t files_done;
    Count files; /* known where progress is shown in files */
    Watch watch;
    Worker *workers;
    Pool *pool;
    Report *report;
} Grader;

/* Call once `cli` is loaded, with the fields above the gap set. Fails for options that make no sense. */
void grader_open(Grader *grader);
void grader_close(Grader *grader);
/* Checks and reports every file that the operands stand for. */
void grader_check_operands(Grader *grader);
/* For a judge. A file that cannot be checked is complained of. */
Verdict grader_judge_file(Grader *grader, const char *path);

/* Before the options are read: where they name testlib, takes its manners, and takes out the arguments that
 * only it has. True where it asks for a report in XML. */
bool judge_take_testlib_arguments(Cli *cli);
/* Before grader_open: takes the sizes from the judge's INPUT. */
void judge_take_operands(Grader *grader, Judge judge);
/* Returns the judge's exit code. */
int judge_check(Grader *grader, Judge judge);

#endif
