/* A page of feedback: the score, one fault at a time, how the points add up, and the source. */
#include <inttypes.h>
#include <stdlib.h>

#include "formats.h"
#include "html_parts.h"
#include "huger/base/embed.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/render/web/page.h"
#include "score_words.h"

EMBED(REPORT_STYLE, "lib/report/web/report.css");
EMBED(REPORT_SCRIPT, "lib/report/web/report.js");

static WholeRun recorded_run(const Verdict *verdict, const RunVerdict *run) {
    const RunRecording *recording = run->recording;
    return (WholeRun){
        {recording->start, recording->goal, verdict_steps_before(run) + recording->done,
         .last_step = count_of(verdict_steps_before(run) + run->moves), .names = verdict->names},
        {.solved = run->solved && recording->done + recording->moves.size / sizeof(Move) == run->moves},
        .moves = (const Move *)buffer_span(&recording->moves).data,
        .count = recording->moves.size / sizeof(Move)};
}

static void add_player(Report *report, const WholeRun *runs, size_t count, const char *ending) {
    Solver *solver = solver_new();
    page_add_player(report->out, &(Stage){.visuals = report->options->visuals, .solver = solver}, runs, count,
                    ending);
    solver_free(solver);
    report->has_player = true;
}

/* The moves end at the fault's own board, so the player can tell no other story. */
static void add_way_to(Report *report, const Verdict *verdict, const Fault *fault) {
    const RunVerdict *run = fault->has_board && fault->run > 0 ? &verdict->runs[fault->run - 1] : NULL;
    if (run == NULL || run->recording == NULL) {
        return;
    }
    const bool is_before = fault->has_move || fault->board_is_earlier;
    const uint64_t step = verdict_steps_before(run) + fault->step;
    WholeRun whole = recorded_run(verdict, run);
    Board reached = whole.take.start;
    const uint64_t wanted = step - is_before - whole.take.done;
    whole.count = wanted <= whole.count ? board_play(&reached, whole.moves, (size_t)wanted) : 0;
    if (whole.count != wanted || !board_equal(&reached, &fault->board)) {
        whole.take.start = fault->board;
        whole.take.done = step - is_before;
        whole.count = 0;
    }
    whole.ending = ending_of(fault, fault, false, verdict_steps_before(run));
    const char *which = fault->code == FAULT_WRONG_STATE && !is_before ? "The right board" : "The board";
    char *ending = step == 0
                       ? memory_printf("%s at the start", which)
                       : memory_printf("%s %s move %" PRIu64, which, is_before ? "before" : "after", step);
    add_player(report, &whole, 1, ending);
    free(ending);
}

static void add_whole_runs(Report *report, const Verdict *verdict) {
    WholeRun *runs = memory_zeroed(verdict->run_count + 1, sizeof *runs);
    size_t count = 0;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count; run++) {
        if (run->recording != NULL) {
            runs[count++] = recorded_run(verdict, run);
        }
    }
    if (count > 0) {
        buffer_text(report->out, "<h2>Your moves</h2>\n");
        add_player(report, runs, count, NULL);
    }
    free(runs);
}

static Span headline_of(const Fault *fault) {
    return span_of(fault_mistake(fault));
}

static void add_place(Buffer *out, const Verdict *verdict, const Cause *cause) {
    const Fault *fault = cause->fault;
    if (fault->run == 0) {
        return;
    }
    buffer_text(out, "<p class=\"where\">");
    add_fault_place(out, verdict, fault);
    if (fault->line > 0 && fault->code != FAULT_MISSING_RUN) {
        buffer_printf(out, ", on line %" PRIu64 " of the output", fault->line);
    }
    if (cause->count > 1) {
        buffer_printf(out,
                      fault->code == FAULT_WRONG_FORMAT ? ". It shows on %" PRIu64 " lines"
                                                        : ". It shows in %" PRIu64 " games",
                      cause->count);
    }
    buffer_text(out, ".</p>\n");
}

static void add_cause(Report *report, const Verdict *verdict, const Cause *cause) {
    Buffer *out = report->out;
    const Fault *fault = cause->fault;
    buffer_printf(out, "<article class=\"fault%s\">\n", fault_is_doubt(fault) ? " doubt" : "");
    page_add_element(out, "h3", "class=\"headline\"", headline_of(fault));
    add_place(out, verdict, cause);
    /* A flaw of format is its headline and its difference. */
    if (fault->code != FAULT_WRONG_FORMAT && strcmp(fault->message, headline_of(fault).data) != 0) {
        char *shown = unicode_excerpt(span_of(fault->message), SIZE_MAX);
        buffer_text(out, "<p class=\"what\">");
        unicode_add_xml(out, span_of(shown));
        buffer_text(out, ".</p>\n");
        free(shown);
    }
    if (fault->hint != NULL) {
        page_add_element(out, "p", "class=\"advice\"", span_of(fault->hint));
    }
    html_add_difference(out, fault);
    if (fault->execution != NULL) {
        html_add_execution(out, fault->execution);
    }
    add_way_to(report, verdict, fault);
    if (fault->code != FAULT_MISSING_RUN) {
        html_add_excerpt(out, verdict, fault);
    }
    if (fault->source_file != NULL) {
        buffer_printf(out, "<p><a href=\"#line\">Go to line %" PRIu64 " of ", fault->source_line);
        unicode_add_xml(out, span_of(fault->source_file));
        buffer_text(out, "</a></p>\n");
    }
    buffer_text(out, "</article>\n");
}

static void add_story(Report *report, const Verdict *verdict) {
    Buffer *out = report->out;
    buffer_printf(out, "<section class=\"story\">\n<h2>%s</h2>\n",
                  fault_is_doubt(verdict->causes->fault) || verdict->unchecked != NULL
                      ? "Why it is not settled"
                  : verdict->cause_count > 1 ? "Fix this first"
                                             : "The thing to fix");
    for (const Cause *cause = verdict->causes; cause < verdict->causes + verdict->cause_count; cause++) {
        add_cause(report, verdict, cause);
    }
    if (verdict->cause_count > 1) {
        buffer_text(out, "<div hidden><h2>All that was found</h2>\n<ol class=\"faults\">\n");
        for (size_t i = 0; i < verdict->cause_count; i++) {
            buffer_printf(out, "<li><button>%zu. ", i + 1);
            page_add_element(out, "span", "", headline_of(verdict->causes[i].fault));
            buffer_text(out, "</button>\n");
        }
        buffer_text(out, "</ol></div>\n");
    }
    buffer_text(out, verdict->cause_count == MAX_CAUSES || verdict->flaw_count == MAX_FLAWS
                         ? "<p class=\"remark\">There are more faults than are listed.</p>\n</section>\n"
                         : "</section>\n");
}

static bool has_title(const ReportOptions *options) {
    return options->title != NULL && *options->title != '\0';
}

void html_begin(Report *report) {
    const ReportOptions *options = report->options;
    page_begin(report->out, has_title(options) ? options->title : "Feedback", options->visuals);
    buffer_printf(report->out, "<style>\n%s</style>\n", REPORT_STYLE);
}

static void add_score(Buffer *out, const Verdict *verdict) {
    buffer_text(out, "<p class=\"score\">");
    if (verdict->unchecked != NULL) {
        buffer_text(out, "<b>Not graded</b>");
    } else if (verdict->doubt != NULL) {
        buffer_printf(out, "<b>%s</b>: at least %.10g of %.10g points",
                      verdict->of_program ? "Held for review" : "Unsure", verdict->score, verdict->max_score);
    } else if (verdict_has_full_marks(verdict)) {
        buffer_printf(out, "<b class=\"good\">Full marks</b>: %.10g of %.10g points", verdict->score,
                      verdict->max_score);
    } else {
        buffer_printf(out, "<b>%.10g of %.10g points</b>", verdict->score, verdict->max_score);
    }
    buffer_text(out, "</p>\n");
}

static void add_heading(Buffer *out, const ReportOptions *options, const Entry *entry) {
    const Verdict *verdict = entry->verdict;
    char *label = entry_label(entry);
    page_add_element(out, "h1", "",
                     span_of(has_title(options)        ? options->title
                             : strcmp(label, "-") == 0 ? "Feedback"
                                                       : label));
    add_score(out, verdict);
    if (has_title(options)) {
        page_add_element(out, "p", "class=\"whose\"", span_of(label));
    }
    free(label);
}

void html_add(Report *report, const Entry *entry) {
    Buffer *out = report->out;
    const Verdict *verdict = entry->verdict;
    add_heading(out, report->options, entry);
    if (verdict->ok) {
        add_whole_runs(report, verdict);
    } else {
        add_story(report, verdict);
    }
    if (verdict->note != NULL) {
        page_add_element(out, "p", "class=\"remark what\"", span_of(verdict->note));
    }
    if (verdict->unchecked == NULL) {
        html_add_points(out, verdict, report->options->rubric);
    }
    html_add_sources(out, &entry->sources, verdict->failure);
    html_add_output(out, verdict);
    if (report->options->rubric->audience == AUDIENCE_TEACHER) {
        ReportOptions plain = *report->options;
        plain.depth = DEPTH_NONE;
        Buffer text = {0};
        feedback_write(&text, &plain, entry);
        buffer_text(out, "<details><summary>The full report</summary>\n");
        page_add_element(out, "pre", "tabindex=\"0\"", buffer_span(&text));
        buffer_text(out, "</details>\n");
        buffer_free(&text);
    }
}

void html_end(Report *report) {
    buffer_printf(report->out, "<script>\n%s</script>\n", REPORT_SCRIPT);
    page_end(report->out, report->has_player);
}
