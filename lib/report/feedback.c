/* One file's verdict, as a compiler would put it. Its length does not depend on the trace's. */
#include <inttypes.h>
#include <stdlib.h>

#include "fault_text.h"
#include "formats.h"
#include "huger/base/unicode.h"
#include "huger/text/transcript.h"

enum { RUNS_IN_DETAIL = 3, RUNS_LISTED = 40, FAILURES_LISTED = 20, PICTURE_ROWS = 16 };

/* A hint is given in the run where its cause first shows. */
static void write_new_hint(const Writer *writer, const Fault *fault) {
    const Verdict *verdict = writer->verdict;
    for (size_t i = 0; i < verdict->cause_count && !fault_is_doubt(fault); i++) {
        const Fault *first = verdict->causes[i].fault;
        if (first->run != fault->run && faults_share_mistake(first, fault)) {
            return;
        }
    }
    write_hint(writer, fault);
}

/* The recursion is known to waste moves, and only a transcript could have had the assignment's format. */
static Aspects worth_noting(const RunVerdict *run) {
    Aspects aspects = 1U << ASPECT_ALGORITHM;
    const bool is_its_waste =
        run->first_divergent_step.known && run->first_wasted_step.value < run->first_divergent_step.value;
    aspects |= run->follows_algorithm || is_its_waste ? 0 : 1U << ASPECT_OPTIMAL;
    return aspects | (run->bannered ? 1U << ASPECT_FORMAT : 0);
}

static void write_assumptions(Buffer *out, const RunVerdict *run) {
    for (size_t i = 0; i < run->assumed_count; i++) {
        buffer_text(out, i == 0 ? "assumed: " : "; ");
        unicode_add_visible(out, span_of(run->assumed[i]));
    }
}

static void write_failing_run(const Writer *writer, const RunVerdict *run, Aspects binding, bool in_detail) {
    const Fault *first = fault_earliest(run->faults, binding);
    if (!in_detail) {
        write_heading(writer, first, true);
        write_new_hint(writer, first);
        return;
    }
    write_in_detail(writer, first, 0);
    write_new_hint(writer, first);
    /* At the wrong size everything else is wrong too, which tells the student nothing. */
    Aspects left = first->code == FAULT_WRONG_SIZE
                       ? 0
                       : (binding | worth_noting(run)) & ~(1U << fault_aspect(first->code));
    for (const Fault *fault; (fault = fault_earliest(run->faults, left)) != NULL;
         left &= ~(1U << fault_aspect(fault->code))) {
        const bool required = aspects_have(binding, fault_aspect(fault->code));
        if (required || (fault->code != FAULT_WRONG_FORMAT && !fault_is_doubt(first))) {
            write_heading(writer, fault, required);
        }
        if (required && (fault->code == FAULT_WRONG_FORMAT || fault->code == FAULT_WRONG_STATE)) {
            write_difference(writer, fault);
        }
        if (fault_is_doubt(fault) || !faults_share_mistake(first, fault)) {
            write_new_hint(writer, fault);
        }
    }
    if (run->assumed_count > 0) {
        buffer_printf(writer->out, "%s: run %" PRIu64 " ", writer->label, first->run);
        write_assumptions(writer->out, run);
        buffer_char(writer->out, '\n');
    }
}

static void write_passing_run(const Writer *writer, const RunVerdict *run, size_t number) {
    Buffer *out = writer->out;
    write_lead(writer, 0, INK_SUCCESS, "ok");
    buffer_printf(out, "run %zu (%s, %u %s) %s %" PRIu64 " %smove%s", number, PUZZLE_NAMES[run->game.puzzle],
                  run->game.size, puzzle_unit(run->game.puzzle, run->game.size),
                  run->solved ? "solved in" : "makes", run->moves, run->solved ? "" : "legal ",
                  plural(run->moves));
    buffer_text(out, run->outcomes[ASPECT_ALGORITHM] == OUTCOME_PASS ? ", by the algorithm" : "");
    if (run->outcomes[ASPECT_OPTIMAL] == OUTCOME_PASS) {
        buffer_text(out, run->game.pegs > MIN_PEGS + 1 && !solver_knows_all(run->game) ? ", the fewest known"
                         : run->solved ? ", the fewest possible"
                                       : ", none wasted");
    }
    Aspects left = worth_noting(run) | USUAL_ASPECTS;
    for (const Fault *fault; (fault = fault_earliest(run->faults, left)) != NULL;
         left &= ~(1U << fault_aspect(fault->code))) {
        buffer_printf(out, "; %s at step %" PRIu64 ", line %" PRIu64, fault_name(fault->code), fault->step,
                      fault->line);
    }
    buffer_text(out, run->assumed_count > 0 ? "; " : "");
    write_assumptions(out, run);
    buffer_char(out, '\n');
}

static void write_runs(const Writer *writer) {
    size_t failures = 0;
    const Verdict *verdict = writer->verdict;
    size_t unlisted = 0;
    size_t unlisted_failures = 0;
    for (size_t i = 0; i < verdict->run_count; i++) {
        const RunVerdict *run = &verdict->runs[i];
        Aspects binding = verdict_binding(run, writer->options->rubric->required);
        const bool fails = fault_earliest(run->faults, binding) != NULL;
        const bool ends_replay = run->stopped && i + 1 == verdict->run_count;
        /* Flaws of format are told once each, after the runs. */
        const Fault *format = run->faults[ASPECT_FORMAT];
        binding &= format != NULL && format->mistake != NULL ? ~(1U << ASPECT_FORMAT) : ALL_ASPECTS;
        if (fails && fault_earliest(run->faults, binding) == NULL) {
            continue;
        }
        if (fails && (failures < FAILURES_LISTED || ends_replay)) {
            write_failing_run(writer, run, binding, failures++ < RUNS_IN_DETAIL);
        } else if (!fails && i < RUNS_LISTED) {
            write_passing_run(writer, run, i + 1);
        } else {
            unlisted++;
            unlisted_failures += fails;
        }
    }
    if (unlisted > 0) {
        buffer_printf(writer->out, "%s: %zu more run%s not listed: %zu ok, %zu failing\n", writer->label,
                      unlisted, plural(unlisted), unlisted - unlisted_failures, unlisted_failures);
    }
}

void feedback_write(Buffer *out, const ReportOptions *options, const Entry *entry) {
    const Verdict *verdict = entry->verdict;
    char *label = entry_label(entry);
    const Writer writer = {out, options, verdict, label, 0, PICTURE_ROWS};
    if (options->rubric->audience == AUDIENCE_STUDENT) {
        write_for_student(writer);
        free(label);
        return;
    }
    const Fault *const of_program[] = {verdict->failure, verdict->failed_tests, verdict->hold};
    for (size_t i = 0; i < LENGTH_OF(of_program); i++) {
        if (of_program[i] != NULL) {
            write_in_detail(&writer, of_program[i], 0);
            write_hint(&writer, of_program[i]);
        }
    }
    write_runs(&writer);
    for (const Cause *flaw = verdict->flaws; flaw < verdict->flaws + verdict->flaw_count; flaw++) {
        const bool is_shown = flaw > verdict->flaws && flaw[-1].fault->line == flaw->fault->line;
        if (is_shown) {
            write_lead(&writer, flaw->fault->line, INK_ERROR, "error");
            buffer_printf(out, "also %s, on %" PRIu64 " line%s [wrong-format]\n", flaw->fault->mistake,
                          flaw->count, plural(flaw->count));
        } else {
            write_in_detail(&writer, flaw->fault, flaw->count);
        }
        write_hint(&writer, flaw->fault);
    }
    if (verdict->unchecked != NULL) {
        write_heading(&writer, verdict->unchecked, true);
    } else if (verdict->missing != NULL && aspects_have(options->rubric->required, ASPECT_RUNS)) {
        write_in_detail(&writer, verdict->missing, 0);
        write_new_hint(&writer, verdict->missing);
    } else if (verdict->missing != NULL) {
        write_heading(&writer, verdict->missing, false);
    }
    if (verdict->unchecked == NULL && (verdict->learned || verdict->skipped_lines > 0)) {
        buffer_printf(out, "%s: read as %s; %" PRIu64 " line%s skipped\n", label, verdict->reading,
                      verdict->skipped_lines, plural(verdict->skipped_lines));
    }
    if (verdict->unchecked == NULL &&
        (!verdict->ok || options->rubric->has_points || verdict->note != NULL)) {
        write_score(&writer);
    }
    free(label);
}
