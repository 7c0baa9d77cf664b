/* For the targets that read transcripts: judges and reports some text, on the fast paths and off them. */
#ifndef HUGER_CHECKING_H
#define HUGER_CHECKING_H

#include "fuzz.h"
#include "huger/base/unicode.h"
#include "huger/check/checker.h"
#include "huger/report/report.h"

static inline void require_printable(Span text) {
    while (text.size > 0) {
        require(unicode_is_plain(span_cut(&text, '\n')));
    }
}

static inline void write_reports(Buffer *out, Source *source, Span text, const CheckOptions *options) {
    static Checker *checker;
    static Visuals visuals;
    checker = checker != NULL ? checker : checker_new();
    visuals_default(&visuals);
    source_open_memory(source, text);
    Verdict verdict = checker_judge(checker, source, options);
    for (size_t i = 0; verdict.ok && i < verdict.run_count; i++) {
        require(verdict.runs[i].solved);
    }
    for (ReportFormat format = options->records ? REPORT_HTML : REPORT_TEXT;
         format <= (options->records ? REPORT_HTML : REPORT_GRADESCOPE); format++) {
        const ReportOptions how = {format, &options->rubric, &visuals, .entries = count_of(1)};
        Report *report = report_new(&how, out);
        report_add(report, &(Entry){"-", .verdict = &verdict});
        report_close(report);
    }
    verdict_free(&verdict);
}

static inline void check_both_ways(Span text, ReplayOptions replay) {
    static Source *whole;
    static Source *trickle;
    whole = whole != NULL ? whole : source_new((SourceHooks){0});
    trickle = trickle != NULL ? trickle : source_new((SourceHooks){.read_size = 61});
    CheckOptions options = {.replay = replay, .rubric.required = USUAL_ASPECTS};
    Buffer fast = {0};
    Buffer general = {0};
    write_reports(&fast, whole, text, &options);
    options.replay.read.general_only = true;
    write_reports(&general, trickle, text, &options);
    require_printable(buffer_span(&fast));
    require(span_equal(buffer_span(&fast), buffer_span(&general)));
    options.records = text.size % 7 == 0; /* a page takes as long as all the rest */
    if (options.records) {
        write_reports(&general, whole, text, &options);
    }
    buffer_free(&fast);
    buffer_free(&general);
}

static inline ReplayOptions usual_options(void) {
    static Names names;
    if (names.most_pegs == 0) {
        names_default(&names);
    }
    return (ReplayOptions){
        .read = {.names = &names, .template = &ASSIGNED_TEMPLATE}, .max_disks = MAX_DISKS, .caps_runs = true};
}

#endif
