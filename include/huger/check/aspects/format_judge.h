/* The `format` aspect: the input, line by line, beside the transcript of its own moves. */
#ifndef HUGER_CHECK_ASPECTS_FORMAT_JUDGE_H
#define HUGER_CHECK_ASPECTS_FORMAT_JUDGE_H

#include "huger/check/aspects/flaws.h"
#include "huger/check/verdict.h"
#include "huger/replay/run.h"
#include "huger/text/transcript.h"

/* A zeroed one is ready to open. */
typedef struct {
    const Template *template;
    const Names *names;
    Count indent;
    Run *run;                 /* NULL between runs */
    bool comparing;           /* the run is open, and further lines are of interest */
    Verdict *verdict;         /* that gathers every flaw; NULL where the first difference will do */
    size_t slots[FLAW_COUNT]; /* one more than each flaw's place there */
    Buffer kinds;             /* an EventKind for each line of `got`, the unfinished last one too */
    bool closed;
    bool lost_text;    /* the run before was stopped, so what led up to this one was not kept */
    bool owes_newline; /* the last line compared had none, which only the input's last may lack */
    bool owed_newline; /* and so did the run before */
    uint64_t matched_steps;
    Buffer wanted; /* neither is yet compared */
    Buffer got;
    Buffer marks; /* of `wanted` */
    uint64_t got_line;
    Transcriber transcriber; /* for steps that are written by another template */
    bool transcribes;
} FormatJudge;

/* For each input. */
void format_judge_open(FormatJudge *judge, const ReadOptions *options, Verdict *verdict);
/* These follow the calls of a Listener. */
void format_judge_begin(FormatJudge *judge, Run *run);
void format_judge_moves(FormatJudge *judge, const Batch *batch);
void format_judge_text(FormatJudge *judge, Span text, uint64_t line, EventKind kind);
void format_judge_close(FormatJudge *judge);
void format_judge_finish(FormatJudge *judge);
void format_judge_free(FormatJudge *judge);

#endif
