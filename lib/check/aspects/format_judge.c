#include "huger/check/aspects/format_judge.h"

#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"

/* Text that waits this long for anything to match it is wrong already. */
enum { MOST_WAITING_BYTES = 64 * 1024, SHOWN_BEFORE = 60, SHOWN_BYTES = 100 };

/* In the marks of wanted text, beside those of the template. */
enum { MARK_OPENS_STEP = 0x20, MARK_IN_START = 0x40, MARK_IN_END = 0x80 };

void format_judge_open(FormatJudge *judge, const ReadOptions *options, Verdict *verdict) {
    judge->verdict = verdict;
    memset(judge->slots, 0, sizeof judge->slots);
    judge->kinds.size = 0;
    judge->lost_text = false;
    judge->template = options->template;
    judge->names = options->names;
    judge->indent = options->template->indent;
    judge->owes_newline = false;
    judge->got.size = 0;
    judge->got_line = 1;
}

void format_judge_free(FormatJudge *judge) {
    buffer_free(&judge->wanted);
    buffer_free(&judge->got);
    buffer_free(&judge->kinds);
    buffer_free(&judge->marks);
    transcriber_free(&judge->transcriber);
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

/* The words that the template's end starts with. */
static bool ends_too_early(const FormatJudge *judge, Span got) {
    Span end = span_of(judge->template->phrases[PHRASE_END]);
    PhrasePiece piece = end.size > 0 ? phrase_take(&end) : (PhrasePiece){.field = FIELD_STATE};
    const Span words = span_trim(span_cut(&piece.text, '\n'));
    return piece.field == FIELD_NONE && words.size > 0 && span_alike(span_head(got, words.size), words) &&
           !run_is_solved(judge->run);
}

static Fault *difference(const FormatJudge *judge, Span wanted, Span got) {
    const Run *run = judge->run;
    const size_t shared = unicode_character_start(wanted, span_common_prefix(wanted, got));
    const size_t skipped = unicode_character_start(wanted, shared > SHOWN_BEFORE ? shared - SHOWN_BEFORE : 0);
    const uint64_t step = MIN(judge->matched_steps, run->moves);
    const bool done_early = ends_too_early(judge, got);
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
        run_file_fault(judge->run, fault, NO_GROUNDS);
    }
    judge->comparing = verdict != NULL;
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

static uint8_t all_marks(Span marks) {
    uint8_t all = 0;
    for (size_t i = 0; i < marks.size; i++) {
        all |= (uint8_t)marks.data[i];
    }
    return all;
}

static EventKind kind_of_wanted(Span marks) {
    const uint8_t all = all_marks(marks);
    bool has_move = false;
    for (size_t i = 0; i < marks.size; i++) {
        has_move |= mark_field(marks.data[i]) == FIELD_TO;
    }
    return marks.size == 0         ? EVENT_END
           : has_move              ? EVENT_MOVES
           : (all & MARK_IN_STATE) ? EVENT_CELLS
           : (all & MARK_IN_START) ? EVENT_BANNER
           : (all & MARK_IN_END)   ? EVENT_DONE
                                   : EVENT_TEXT;
}

typedef enum { PAIRED, EXTRA, MISSING, UNDECIDED } Alignment;

/* Lines pair up by what they were read as. `kinds` are those of the printed lines from this one on. */
static Alignment align(EventKind wanted, Span want, Span have, Span kinds, bool at_end) {
    const EventKind got = have.size == 0 ? EVENT_END : (EventKind)kinds.data[0];
    const bool is_blank = span_trim(have).size == 0;
    if (want.size > 0 && have.size > 0 && span_trim(want).size == 0 && wanted != EVENT_CELLS) {
        return is_blank ? PAIRED : MISSING;
    }
    /* A line that was not read as its kind is known by its words. */
    if ((got == wanted && !(got == EVENT_TEXT && is_blank)) ||
        (got == EVENT_TEXT && slips_are_slight(want, have))) {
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

static Slips slips_of(const FormatJudge *judge, Alignment alignment, Span want, Span marks, Span have) {
    const EventKind kind = kind_of_wanted(marks);
    if (alignment == PAIRED) {
        return slips_between(without_newline(want), marks.data, without_newline(have), kind) &
               ~((Slips)judge->owed_newline << SLIP_PROMPT);
    }
    if (alignment == EXTRA) {
        return ends_too_early(judge, have) ? 0 : 1U << slip_of_extra(have);
    }
    /* A state that is left out among others is a fault of its own. */
    return kind == EVENT_DONE ? 1U << SLIP_NO_ENDING
           : (kind == EVENT_CELLS && judge->run->written.prints_states) ||
                   (kind == EVENT_BANNER && judge->lost_text) ||
                   judge->run->reading->wording.form == FORM_NOTHING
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
    Span marks = buffer_span(&judge->marks);
    Span got = buffer_span(&judge->got);
    Span kinds = buffer_span(&judge->kinds);
    while (judge->comparing && (wanted.size > 0 || (all && got.size > 0))) {
        const Span want = first_line(wanted);
        const bool runs_on =
            without_newline(want).size == want.size && want.size > 0; /* into the next step */
        const Span have = runs_on && span_equal(want, span_head(got, want.size)) ? span_head(got, want.size)
                                                                                 : first_line(got);
        const bool whole = without_newline(have).size < have.size;
        const bool same = want.size > 0 && span_equal(whole ? want : without_newline(want), have);
        const Span own = span_head(marks, want.size);
        const Alignment alignment = !whole && !at_end && !(same && runs_on) ? UNDECIDED
                                    : same                                  ? PAIRED
                                           : align(kind_of_wanted(own), want, have, kinds, at_end);
        if (alignment == UNDECIDED) {
            break;
        }
        judge->matched_steps += alignment != EXTRA && (all_marks(own) & MARK_OPENS_STEP);
        if (!same) {
            refuse(judge, want, have, slips_of(judge, alignment, want, own, have));
        }
        if (alignment != EXTRA) {
            wanted = span_after(wanted, want.size);
            marks = span_after(marks, want.size);
        }
        if (alignment != MISSING) {
            got = span_after(got, have.size);
            kinds = span_after(kinds, whole || got.size == 0);
            judge->got_line += whole;
            judge->owes_newline = !whole && !runs_on;
        }
    }
    keep_only(&judge->wanted, wanted);
    keep_only(&judge->marks, marks);
    keep_only(&judge->got, span_head(got, judge->comparing ? SIZE_MAX : 0));
    keep_only(&judge->kinds, span_head(kinds, judge->comparing ? SIZE_MAX : 0));
}

static Telling telling_of(const FormatJudge *judge, const Board *board, uint64_t done) {
    const Run *run = judge->run;
    return (Telling){judge->template,
                     judge->names,
                     (size_t)judge->indent.value,
                     board,
                     board->game,
                     .step = MAX(run->first_step, 1) - 1 + done,
                     .moves = run->announced_moves};
}

static void want(FormatJudge *judge, const Telling *telling, Phrase phrase) {
    const size_t start = judge->marks.size;
    template_write(telling, phrase, &judge->wanted, &judge->marks);
    for (size_t i = start; i < judge->marks.size; i++) {
        judge->marks.data[i] = (char)(judge->marks.data[i] | (phrase == PHRASE_START ? MARK_IN_START
                                                              : phrase == PHRASE_END ? MARK_IN_END
                                                              : i == start           ? MARK_OPENS_STEP
                                                                                     : 0));
    }
}

/* Where the config leaves it open, the first state says. */
static void settle_indent(FormatJudge *judge, const Reading *reading) {
    Span got = buffer_span(&judge->got);
    for (size_t i = 0; i < judge->kinds.size && !judge->indent.known && !template_is_own(judge->template);
         i++) {
        const Span line = span_cut(&got, '\n');
        judge->indent =
            judge->kinds.data[i] == EVENT_CELLS ? count_of(span_starts(line, " ")) : judge->indent;
    }
    judge->indent = !judge->indent.known && reading->wording.follows_template
                        ? count_of(reading->wording.indent)
                        : judge->indent;
}

void format_judge_begin(FormatJudge *judge, Run *run) {
    judge->run = run;
    judge->comparing = true;
    judge->owed_newline = judge->owes_newline;
    judge->closed = judge->owes_newline = judge->transcribes = false;
    judge->matched_steps = judge->wanted.size = judge->marks.size = 0;
    settle_indent(judge, run->reading);
    const Telling telling = telling_of(judge, &run->start, 0);
    want(judge, &telling, PHRASE_START);
    compare(judge, false, false);
}

static bool is_as_wanted(FormatJudge *judge, const Batch *batch) {
    const Telling telling = telling_of(judge, batch->before, batch->done);
    if (batch->exact == NULL || judge->wanted.size + judge->got.size > 0) {
        return false;
    }
    if (batch->exact->template == telling.template && batch->exact->indent == telling.indent) {
        return true;
    }
    if (!judge->transcribes) {
        transcriber_start(&judge->transcriber, &telling);
    }
    judge->transcribes = true;
    transcriber_seek(&judge->transcriber, batch->before, telling.step + 1);
    transcriber_write_steps(&judge->transcriber, &judge->wanted, batch->moves, batch->count);
    const bool same = span_equal(buffer_span(&judge->wanted), batch->text);
    judge->wanted.size = 0;
    return same;
}

/* No listener is told an exact batch's text, so its lines get their kinds from what wrote them. */
static void take_exact_step(FormatJudge *judge, const Telling *telling, uint64_t line) {
    Buffer text = {0};
    Buffer marks = {0};
    template_write(telling, PHRASE_MOVE, &text, &marks);
    for (size_t at = 0; at < text.size; line++) {
        const Span part = first_line(span_after(buffer_span(&text), at));
        format_judge_text(judge, part, line, kind_of_wanted((Span){marks.data + at, part.size}));
        at += part.size;
    }
    buffer_free(&text);
    buffer_free(&marks);
}

void format_judge_moves(FormatJudge *judge, const Batch *batch) {
    if (judge->comparing && is_as_wanted(judge, batch)) {
        judge->matched_steps += batch->count;
        judge->got_line = batch->line + batch->count * batch->lines_per_move;
        return;
    }
    /* Where the first difference will do, and only its line's end is awaited, nothing more need be written.
     */
    const size_t shared = span_common_prefix(buffer_span(&judge->wanted), buffer_span(&judge->got));
    if (judge->verdict == NULL && batch->exact == NULL && shared < MIN(judge->wanted.size, judge->got.size)) {
        return;
    }
    Board board = *batch->before;
    Telling own = telling_of(judge, &board, batch->done);
    Telling theirs = batch->exact != NULL ? *batch->exact : own;
    theirs.board = &board;
    for (size_t i = 0; i < batch->count && judge->comparing; i++) {
        if (judge->wanted.size >= MOST_WAITING_BYTES) {
            compare(judge, true, false);
            judge->comparing = judge->run->faults[ASPECT_FORMAT] == NULL;
        }
        own.move = theirs.move = batch->moves[i];
        own.step++;
        theirs.step++;
        board_play(&board, &own.move, 1);
        want(judge, &own, PHRASE_MOVE);
        if (batch->exact != NULL) {
            take_exact_step(judge, &theirs, batch_line(batch, i));
        }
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
        Telling telling = telling_of(judge, &judge->run->board, judge->run->moves);
        telling.moves = telling.step;
        if (solved) {
            want(judge, &telling, PHRASE_END);
        }
        compare(judge, true, !solved);
    }
    judge->got.size = solved ? judge->got.size : 0;
    judge->closed = true;
}

/* Text after a run's end is held against the next run, or against this one where it is the last. */
void format_judge_finish(FormatJudge *judge) {
    const Run *run = judge->run;
    if (judge->comparing && !run->stopped && judge->owes_newline && (!run->is_last || judge->got.size > 0)) {
        Telling telling = telling_of(judge, &run->board, run->moves);
        Buffer text = {0};
        telling.moves = telling.step;
        template_write(&telling, PHRASE_END, &text, NULL);
        const size_t start = span_without_lines(buffer_span(&text), 1).size;
        const size_t end = text.size;
        char *wanted = memory_string(span_after(buffer_span(&text), start));
        text.size = MAX(end, 1) - 1;
        template_write(&telling, PHRASE_START, &text, NULL);
        refuse(judge, span_of(wanted), without_newline(first_line(span_after(buffer_span(&text), start))),
               1U << SLIP_NO_NEWLINE);
        free(wanted);
        buffer_free(&text);
    } else if (judge->comparing && !run->stopped && run->is_last) {
        compare(judge, true, true);
    }
    judge->lost_text = run->stopped || !run_is_solved(run);
    judge->run = NULL;
}
