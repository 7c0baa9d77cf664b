#include "format_judge.h"

#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"

/* Text that waits this long for anything to match it is wrong already. */
enum { MOST_WAITING_BYTES = 64 * 1024, SHOWN_BEFORE = 60, SHOWN_BYTES = 100 };

void format_judge_open(FormatJudge *judge, const Names *names, Count indent, Verdict *verdict) {
    judge->verdict = verdict;
    memset(judge->slots, 0, sizeof judge->slots);
    judge->kinds.size = 0;
    judge->lost_text = false;
    judge->names = names;
    judge->indent = indent;
    judge->got.size = 0;
    judge->got_line = 1;
}

void format_judge_free(FormatJudge *judge) {
    buffer_free(&judge->wanted);
    buffer_free(&judge->got);
    buffer_free(&judge->kinds);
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

static Fault *difference(const FormatJudge *judge, Span wanted, Span got) {
    const Run *run = judge->run;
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
    fault->run = judge->verdict != NULL ? judge->verdict->run_count + 1 : run->number;
    return fault;
}

/* The first difference is the run's fault, and each kind of slip is kept once, with its count. */
static void refuse(FormatJudge *judge, Span wanted, Span got, Slips slips) {
    Verdict *verdict = judge->verdict;
    if (judge->run->faults[ASPECT_FORMAT] == NULL) {
        Fault *fault = difference(judge, wanted, got);
        if (slips != 0 && verdict != NULL) {
            slip_explain((Slip)__builtin_ctz(slips), fault);
        }
        run_add_fault(judge->run, fault);
    }
    judge->comparing = verdict != NULL;
    judge->last_slip_line = judge->got_line;
    for (; slips != 0 && verdict != NULL; slips &= slips - 1) {
        const Slip slip = (Slip)__builtin_ctz(slips);
        if (judge->slots[slip] == 0) {
            Fault *fault = difference(judge, wanted, got);
            slip_explain(slip, fault);
            verdict->slips[verdict->slip_count] = (Cause){.fault = fault};
            judge->slots[slip] = ++verdict->slip_count;
        }
        verdict->slips[judge->slots[slip] - 1].count++;
    }
}

static Span without_newline(Span line) {
    return span_head(line, line.size - (line.size > 0 && line.data[line.size - 1] == '\n'));
}

static EventKind kind_of_wanted(Span line) {
    return line.size == 0                          ? EVENT_END
           : span_starts(line, TRANSCRIPT_STEP)    ? EVENT_MOVES
           : span_is(line, TRANSCRIPT_DONE "\n")   ? EVENT_DONE
           : span_is(line, TRANSCRIPT_BANNER "\n") ? EVENT_BANNER
                                                   : EVENT_CELLS;
}

typedef enum { PAIRED, EXTRA, MISSING, UNDECIDED } Alignment;

/* Lines pair up by what they were read as. `kinds` are those of the printed lines from this one on. */
static Alignment align(EventKind wanted, Span have, Span kinds, bool at_end) {
    const EventKind got = have.size == 0 ? EVENT_END : (EventKind)kinds.data[0];
    if (got == wanted) {
        return PAIRED;
    }
    if (got != EVENT_TEXT) {
        return got == EVENT_CELLS && wanted != EVENT_BANNER ? EXTRA : wanted == EVENT_END ? EXTRA : MISSING;
    }
    if ((wanted != EVENT_BANNER && wanted != EVENT_DONE) || span_trim(have).size == 0) {
        return EXTRA;
    }
    /* Other words stand in a banner's place where the state comes next, and in Done!'s where none follows. */
    const EventKind next = kinds.size > 1 ? (EventKind)kinds.data[1] : EVENT_END;
    if (wanted == EVENT_DONE) {
        return memchr(kinds.data, EVENT_DONE, kinds.size) != NULL || slip_of_extra(have) == SLIP_PROMPT
                   ? EXTRA
               : at_end ? PAIRED
                        : UNDECIDED;
    }
    return next == EVENT_CELLS || next == EVENT_MOVES       ? PAIRED
           : kinds.size > 2 || at_end || next != EVENT_TEXT ? EXTRA
                                                            : UNDECIDED;
}

static Slips slips_of(const FormatJudge *judge, Alignment alignment, Span want, Span have) {
    const EventKind kind = kind_of_wanted(want);
    if (alignment == PAIRED) {
        return slips_between(without_newline(want), without_newline(have), kind);
    }
    if (alignment == EXTRA) {
        return span_starts(have, TRANSCRIPT_DONE) && !run_is_solved(judge->run) ? 0
                                                                                : 1U << slip_of_extra(have);
    }
    /* A state that is left out among others is a fault of its own. */
    return kind == EVENT_DONE ? 1U << SLIP_NO_ENDING
           : (kind == EVENT_CELLS && judge->run->written.prints_states) ||
                   (kind == EVENT_BANNER && judge->lost_text) || judge->run->reading->form == FORM_NOTHING
               ? 0
               : 1U << SLIP_MISSING_LINE;
}

static void keep_only(Buffer *buffer, Span rest) {
    if (rest.size > 0) {
        memmove(buffer->data, rest.data, rest.size);
    }
    buffer->size = rest.size;
}

/* Compares whole lines; `at_end`, a last line with no newline too; and with `all`, those that nothing is
 * wanted for. */
static void compare(FormatJudge *judge, bool at_end, bool all) {
    Span wanted = buffer_span(&judge->wanted);
    Span got = buffer_span(&judge->got);
    Span kinds = buffer_span(&judge->kinds);
    while (judge->comparing && (wanted.size > 0 || (all && got.size > 0))) {
        const Span want = first_line(wanted);
        const Span have = first_line(got);
        const bool whole = without_newline(have).size < have.size;
        const bool same = want.size > 0 && span_equal(whole ? want : without_newline(want), have);
        const Alignment alignment = !whole && !at_end ? UNDECIDED
                                    : same            ? PAIRED
                                                      : align(kind_of_wanted(want), have, kinds, at_end);
        if (alignment == UNDECIDED) {
            break;
        }
        if (!same) {
            refuse(judge, want, have, slips_of(judge, alignment, want, have));
        }
        if (alignment != EXTRA) {
            wanted = span_after(wanted, want.size);
            judge->matched_lines++;
        }
        if (alignment != MISSING) {
            got = span_after(got, have.size);
            kinds = span_after(kinds, 1);
            judge->got_line += whole;
            judge->owes_newline = !whole;
        }
    }
    keep_only(&judge->wanted, wanted);
    keep_only(&judge->got, span_head(got, judge->comparing ? SIZE_MAX : 0));
    keep_only(&judge->kinds, span_head(kinds, judge->comparing ? SIZE_MAX : 0));
}

static void start_transcriber(FormatJudge *judge, const Board *board, uint64_t done) {
    transcriber_start(&judge->transcriber, judge->names, (size_t)judge->indent.value, board,
                      MAX(judge->run->first_step, 1) + done);
}

void format_judge_begin(FormatJudge *judge, Run *run) {
    judge->run = run;
    judge->comparing = true;
    judge->closed = judge->owes_newline = false;
    judge->matched_lines = judge->wanted.size = judge->last_slip_line = 0;
    const Span got = buffer_span(&judge->got);
    const Span state = span_after(got, first_line(got).size);
    if (!judge->indent.known && run->claims.bannered && span_starts(got, TRANSCRIPT_BANNER "\n")) {
        judge->indent = count_of(span_starts(state, " "));
    }
    buffer_text(&judge->wanted, TRANSCRIPT_BANNER "\n");
    start_transcriber(judge, &run->start, 0);
    transcriber_write_state(&judge->transcriber, &judge->wanted);
    compare(judge, false, false);
}

void format_judge_moves(FormatJudge *judge, const Batch *batch) {
    if (judge->comparing && batch->exact && judge->last_slip_line + batch->lines_per_move < batch->line &&
        judge->wanted.size == 0) {
        judge->matched_lines += batch->count * batch->lines_per_move;
        judge->got_line = batch->line + batch->count * batch->lines_per_move;
    } else if (judge->comparing && judge->wanted.size < MOST_WAITING_BYTES) {
        start_transcriber(judge, batch->before, batch->done);
        transcriber_write_steps(&judge->transcriber, &judge->wanted, batch->moves, batch->count);
        Span rest = span_head(batch->text, batch->exact ? SIZE_MAX : 0);
        for (uint64_t line = batch->line; rest.size > 0; line++) {
            const Span text = first_line(rest);
            format_judge_text(judge, text, line, kind_of_wanted(text));
            rest = span_after(rest, text.size);
        }
    } else if (judge->run->faults[ASPECT_FORMAT] != NULL) {
        judge->comparing = false;
    }
}

void format_judge_text(FormatJudge *judge, Span text, uint64_t line, EventKind kind) {
    const bool within_run = judge->run != NULL && !judge->closed;
    if (within_run && (!judge->comparing || judge->run->stopped)) {
        return;
    }
    judge->got_line = judge->got.size == 0 && text.size > 0 ? line : judge->got_line;
    kind = kind == EVENT_BANNER || kind == EVENT_MOVES || kind == EVENT_CELLS || kind == EVENT_DONE
               ? kind
               : EVENT_TEXT;
    for (text = span_head(text, judge->got.size < MOST_WAITING_BYTES ? MOST_WAITING_BYTES : 0);
         text.size > 0;) {
        const Span part = first_line(text);
        if (judge->got.size == 0 || judge->got.data[judge->got.size - 1] == '\n') {
            judge->kinds.size = judge->got.size == 0 ? 0 : judge->kinds.size;
            buffer_char(&judge->kinds, (char)kind);
        } else if (kind != EVENT_TEXT && judge->kinds.data[judge->kinds.size - 1] == EVENT_TEXT) {
            judge->kinds.data[judge->kinds.size - 1] = (char)kind;
        }
        buffer_add(&judge->got, part);
        text = span_after(text, part.size);
    }
    if (within_run) {
        compare(judge, false, false);
    }
}

void format_judge_close(FormatJudge *judge) {
    const bool solved = run_is_solved(judge->run);
    if (judge->comparing && !judge->run->stopped) {
        buffer_text(&judge->wanted, solved ? TRANSCRIPT_DONE "\n" : "");
        compare(judge, true, !solved);
    }
    judge->got.size = solved ? judge->got.size : 0;
    judge->closed = true;
}

/* Text after a run's end is held against the next run, or against this one where it is the last. */
void format_judge_finish(FormatJudge *judge) {
    const Run *run = judge->run;
    if (judge->comparing && !run->stopped && judge->owes_newline && (!run->is_last || judge->got.size > 0)) {
        refuse(judge, span_of(TRANSCRIPT_DONE "\n"), span_of(TRANSCRIPT_DONE TRANSCRIPT_BANNER),
               1U << SLIP_NO_NEWLINE);
    } else if (judge->comparing && !run->stopped && run->is_last) {
        compare(judge, true, true);
    }
    judge->lost_text = run->stopped || !run_is_solved(run);
    judge->run = NULL;
}
