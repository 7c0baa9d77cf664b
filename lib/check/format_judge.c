#include "format_judge.h"

#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"

/* Text that waits this long for anything to match it is wrong already. */
enum { MOST_WAITING_BYTES = 64 * 1024, SHOWN_BEFORE = 60, SHOWN_BYTES = 100 };

void format_judge_open(FormatJudge *judge, const Names *names, Count indent) {
    judge->names = names;
    judge->indent = indent;
    judge->got.size = 0;
    judge->got_line = 1;
}

void format_judge_free(FormatJudge *judge) {
    buffer_free(&judge->wanted);
    buffer_free(&judge->got);
}

static Span first_line(Span text) {
    const char *newline = memchr(text.data, '\n', text.size);
    return newline == NULL ? text : span_between(text.data, newline + 1);
}

/* The part of a line around its first difference, with what is invisible there made visible. */
static char *show(Span line, size_t skipped, size_t shared) {
    if (line.size == 0) {
        return memory_printf("(nothing)");
    }
    const bool ended = line.data[line.size - 1] == '\n';
    Span text = span_after(span_head(line, line.size - ended), skipped);
    size_t blanks = 0;
    while (blanks < text.size && text.size - blanks > shared - skipped &&
           text.data[text.size - 1 - blanks] == ' ') {
        blanks++;
    }
    char *excerpt = unicode_excerpt(span_head(text, text.size - blanks), SHOWN_BYTES);
    Buffer out = {0};
    buffer_printf(&out, "%s%s", skipped > 0 ? "..." : "", excerpt);
    buffer_repeat(&out, "\\x20", text.size <= SHOWN_BYTES ? MIN(blanks, 4) : 0);
    buffer_text(&out, ended && shared + 1 == line.size ? "\\n" : "");
    free(excerpt);
    return buffer_take(&out);
}

static void refuse(FormatJudge *judge, Span wanted, Span got) {
    Run *run = judge->run;
    const size_t shared = unicode_character_start(wanted, span_common_prefix(wanted, got));
    const size_t skipped = unicode_character_start(wanted, shared > SHOWN_BEFORE ? shared - SHOWN_BEFORE : 0);
    const uint64_t step = MIN(judge->matched_lines / (1U + run->start.game.pegs), run->moves);
    const bool done_early = span_starts(got, TRANSCRIPT_DONE) && !run_is_solved(run);
    char *message = wanted.size == 0
                        ? memory_printf("the assignment's transcript has %s",
                                        done_early ? "this line only at the goal" : "no such line")
                    : got.size == 0 ? memory_printf("the assignment's transcript has another line here")
                                    : memory_printf("column %zu differs from the assignment's transcript",
                                                    unicode_width(span_head(wanted, shared)) + 1);
    Fault *fault = fault_new(FAULT_WRONG_FORMAT, step, judge->got_line, span_of(""), message);
    fault->expected = show(wanted, skipped, shared);
    fault->got = show(got, skipped, shared);
    fault->column =
        unicode_width(span_after(span_head(wanted, shared), skipped)) + (skipped > 0 ? strlen("...") : 0);
    run_add_fault(run, fault);
    judge->comparing = false;
    judge->got.size = 0;
}

static void keep_only(Buffer *buffer, Span rest) {
    if (rest.size > 0) {
        memmove(buffer->data, rest.data, rest.size);
    }
    buffer->size = rest.size;
}

/* Compares whole lines; `at_end`, a last line with no newline too. */
static void compare(FormatJudge *judge, bool at_end) {
    Span wanted = buffer_span(&judge->wanted);
    Span got = buffer_span(&judge->got);
    while (judge->comparing && wanted.size > 0) {
        const Span want = first_line(wanted);
        const Span have = first_line(got);
        const bool whole = have.size > 0 && have.data[have.size - 1] == '\n';
        if (!whole && !at_end) {
            break;
        }
        if (!span_equal(whole ? want : span_head(want, want.size - 1), have)) {
            refuse(judge, want, have);
            return;
        }
        wanted = span_after(wanted, want.size);
        got = span_after(got, have.size);
        judge->matched_lines++;
        judge->got_line += whole;
        judge->owes_newline = !whole;
    }
    keep_only(&judge->wanted, wanted);
    keep_only(&judge->got, got);
}

static void start_transcriber(FormatJudge *judge, const Board *board, uint64_t done) {
    transcriber_start(&judge->transcriber, judge->names, (size_t)judge->indent.value, board,
                      MAX(judge->run->first_step, 1) + done);
}

void format_judge_begin(FormatJudge *judge, Run *run) {
    judge->run = run;
    judge->comparing = true;
    judge->closed = judge->owes_newline = false;
    judge->matched_lines = judge->wanted.size = 0;
    const Span got = buffer_span(&judge->got);
    const Span state = span_after(got, first_line(got).size);
    if (!judge->indent.known && run->claims.bannered && span_starts(got, TRANSCRIPT_BANNER "\n")) {
        judge->indent = count_of(span_starts(state, " "));
    }
    buffer_text(&judge->wanted, TRANSCRIPT_BANNER "\n");
    start_transcriber(judge, &run->start, 0);
    transcriber_write_state(&judge->transcriber, &judge->wanted);
    compare(judge, false);
}

void format_judge_moves(FormatJudge *judge, const Batch *batch) {
    if (judge->comparing && batch->exact) {
        judge->matched_lines += batch->count * batch->lines_per_move;
        judge->got_line = batch->line + batch->count * batch->lines_per_move;
    } else if (judge->comparing && judge->wanted.size < MOST_WAITING_BYTES) {
        start_transcriber(judge, batch->before, batch->done);
        transcriber_write_steps(&judge->transcriber, &judge->wanted, batch->moves, batch->count);
    }
}

void format_judge_text(FormatJudge *judge, Span text, uint64_t line) {
    const bool within_run = judge->run != NULL && !judge->closed;
    if (within_run && (!judge->comparing || judge->run->stopped)) {
        return;
    }
    judge->got_line = judge->got.size == 0 && text.size > 0 ? line : judge->got_line;
    buffer_add(&judge->got, span_head(text, judge->got.size < MOST_WAITING_BYTES ? MOST_WAITING_BYTES : 0));
    if (within_run) {
        compare(judge, false);
    }
}

void format_judge_close(FormatJudge *judge) {
    const bool solved = run_is_solved(judge->run);
    if (judge->comparing && !judge->run->stopped) {
        buffer_text(&judge->wanted, solved ? TRANSCRIPT_DONE "\n" : "");
        compare(judge, true);
    }
    if (judge->comparing && !judge->run->stopped && !solved && judge->got.size > 0) {
        refuse(judge, span_of(""), first_line(buffer_span(&judge->got)));
    }
    judge->got.size = solved ? judge->got.size : 0;
    judge->closed = true;
}

/* Text after a run's end is held against the next run, or against this one where it is the last. */
void format_judge_finish(FormatJudge *judge) {
    const Run *run = judge->run;
    if (judge->comparing && !run->stopped && judge->owes_newline && (!run->is_last || judge->got.size > 0)) {
        refuse(judge, span_of(TRANSCRIPT_DONE "\n"), span_of(TRANSCRIPT_DONE TRANSCRIPT_BANNER));
    } else if (judge->comparing && !run->stopped && run->is_last && judge->got.size > 0) {
        refuse(judge, span_of(""), first_line(buffer_span(&judge->got)));
    }
    judge->run = NULL;
}
