#include "huger/check/aspects/format_judge.h"

#include "format_fault.h"
#include "huger/base/memory.h"
#include "line_pairing.h"

#include <stdlib.h>

/* Text that waits this long for anything to match it is wrong already. */
enum { MOST_WAITING_BYTES = 64 * 1024 };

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

/* True where the line starts with the words that end the transcript, and the game is not solved. */
static bool ends_too_early(const FormatJudge *judge, Span got) {
    Span ending = span_of(judge->template->phrases[PHRASE_END]);
    if (ending.size == 0 || run_is_solved(judge->run)) {
        return false;
    }
    PhrasePiece piece = phrase_take(&ending);
    const Span words = span_trim(span_cut(&piece.text, '\n'));
    return piece.field == FIELD_NONE && words.size > 0 && span_alike(span_head(got, words.size), words);
}

static Fault *difference(const FormatJudge *judge, Span wanted, Span got) {
    const Run *run = judge->run;
    const uint64_t step = MIN(judge->matched_steps, run->moves);
    Fault *fault = format_fault_new(wanted, got, step, judge->got_line, ends_too_early(judge, got));
    fault->run = judge->verdict != NULL ? judge->verdict->run_count + 1 : run->number;
    return fault;
}

/* Each kind of flaw is kept once, where it first shows, with its count. */
static void count_flaw(FormatJudge *judge, Span wanted, Span got, Flaw flaw) {
    Verdict *verdict = judge->verdict;
    if (judge->slots[flaw] == 0) {
        Fault *fault = difference(judge, wanted, got);
        flaw_explain(flaw, fault);
        verdict->flaws[verdict->flaw_count++] = (Cause){.fault = fault};
        judge->slots[flaw] = verdict->flaw_count;
    }
    verdict->flaws[judge->slots[flaw] - 1].count++;
}

/* The first difference is the run's fault. */
static void refuse(FormatJudge *judge, Span wanted, Span got, Flaws flaws) {
    const bool gathers_flaws = judge->verdict != NULL;
    if (judge->run->faults[ASPECT_FORMAT] == NULL) {
        Fault *fault = difference(judge, wanted, got);
        if (gathers_flaws && flaws != NO_FLAWS) {
            flaw_explain((Flaw)__builtin_ctz(flaws), fault);
        }
        run_file_fault(judge->run, fault, NO_GROUNDS);
    }
    judge->comparing = gathers_flaws;
    for (Flaw flaw = FLAW_PROMPT; gathers_flaws && flaw < FLAW_COUNT; flaw++) {
        if (flaws & flaw_bit(flaw)) {
            count_flaw(judge, wanted, got, flaw);
        }
    }
}

static uint8_t all_marks(Span marks) {
    uint8_t all = 0;
    for (size_t i = 0; i < marks.size; i++) {
        all |= (uint8_t)marks.data[i];
    }
    return all;
}

/* What a line that the template wrote would be read as. */
static EventKind kind_of_wanted(Span marks) {
    if (marks.size == 0) {
        return EVENT_END;
    }
    for (size_t i = 0; i < marks.size; i++) {
        if (mark_field(marks.data[i]) == FIELD_TO) {
            return EVENT_MOVES;
        }
    }
    const uint8_t all = all_marks(marks);
    if (all & MARK_IN_STATE) {
        return EVENT_CELLS;
    }
    if (all & MARK_IN_START) {
        return EVENT_BANNER;
    }
    return (all & MARK_IN_END) ? EVENT_DONE : EVENT_TEXT;
}

static Flaws flaws_of_missing_line(const FormatJudge *judge, EventKind kind) {
    if (kind == EVENT_DONE) {
        return flaw_bit(FLAW_NO_ENDING);
    }
    /* These are faults of other aspects, or follow from one. */
    const bool is_state_among_others = kind == EVENT_CELLS && judge->run->written.prints_states;
    const bool may_have_been_lost = kind == EVENT_BANNER && judge->lost_text;
    const bool has_no_moves = judge->run->reading->wording.form == FORM_NOTHING;
    return is_state_among_others || may_have_been_lost || has_no_moves ? NO_FLAWS
                                                                       : flaw_bit(FLAW_MISSING_LINE);
}

static Flaws flaws_of(const FormatJudge *judge, Pairing pairing, const NextLines *next, const char *marks) {
    if (pairing == LINE_MISSING) {
        return flaws_of_missing_line(judge, next->wanted_kind);
    }
    if (pairing == LINE_EXTRA) {
        return ends_too_early(judge, next->got) ? NO_FLAWS : flaw_bit(flaw_of_extra(next->got));
    }
    const Flaws flaws = flaws_between(line_without_newline(next->wanted), marks,
                                      line_without_newline(next->got), next->wanted_kind);
    /* What looks like a prompt is then the last line of the run before. */
    return judge->owed_newline ? flaws & ~flaw_bit(FLAW_PROMPT) : flaws;
}

/* The judge's buffers, as far as they are not yet compared. */
typedef struct {
    Span wanted;
    Span marks;
    Span got;
    Span kinds;
} Uncompared;

static void pass_got_line(FormatJudge *judge, Uncompared *rest, Span line, bool may_lack_newline) {
    const bool is_whole = line_has_newline(line);
    rest->got = span_after(rest->got, line.size);
    if (is_whole || rest->got.size == 0) {
        rest->kinds = span_after(rest->kinds, 1);
    }
    if (is_whole) {
        judge->got_line++;
    }
    judge->owes_newline = !is_whole && !may_lack_newline;
}

/* False where it must wait for more text. */
static bool compare_next_lines(FormatJudge *judge, Uncompared *rest, bool has_ended) {
    NextLines next = {.wanted = first_line(rest->wanted),
                      .got = first_line(rest->got),
                      .got_kinds = rest->kinds,
                      .has_ended = has_ended};
    const Span marks = span_head(rest->marks, next.wanted.size);
    /* A template may put several steps on one line. */
    const bool wants_part_of_line = next.wanted.size > 0 && !line_has_newline(next.wanted);
    const bool has_that_part =
        wants_part_of_line && span_equal(next.wanted, span_head(rest->got, next.wanted.size));
    if (has_that_part) {
        next.got.size = next.wanted.size;
    }
    const bool is_whole = line_has_newline(next.got);
    if (!is_whole && !has_ended && !has_that_part) {
        return false;
    }
    const bool are_same = next.wanted.size > 0 &&
                          span_equal(is_whole ? next.wanted : line_without_newline(next.wanted), next.got);
    Pairing pairing = LINES_PAIRED;
    if (!are_same) {
        next.wanted_kind = kind_of_wanted(marks);
        pairing = lines_pair(&next);
    }
    if (pairing == LINES_UNDECIDED) {
        return false;
    }
    if (pairing != LINE_EXTRA) {
        judge->matched_steps += (all_marks(marks) & MARK_OPENS_STEP) ? 1 : 0;
        rest->wanted = span_after(rest->wanted, next.wanted.size);
        rest->marks = span_after(rest->marks, next.wanted.size);
    }
    if (!are_same) {
        refuse(judge, next.wanted, next.got, flaws_of(judge, pairing, &next, marks.data));
    }
    if (pairing != LINE_MISSING) {
        pass_got_line(judge, rest, next.got, wants_part_of_line);
    }
    return true;
}

static void keep_only(Buffer *buffer, Span rest) {
    if (rest.size > 0) {
        memmove(buffer->data, rest.data, rest.size);
    }
    buffer->size = rest.size;
}

typedef enum {
    COMPARE_WHOLE_LINES, /* since more may be printed */
    COMPARE_ALL_WANTED,
    COMPARE_ALL /* even printed lines that nothing is wanted for */
} HowFar;

static void compare(FormatJudge *judge, HowFar how_far) {
    Uncompared rest = {buffer_span(&judge->wanted), buffer_span(&judge->marks), buffer_span(&judge->got),
                       buffer_span(&judge->kinds)};
    while (judge->comparing && (rest.wanted.size > 0 || (how_far == COMPARE_ALL && rest.got.size > 0))) {
        if (!compare_next_lines(judge, &rest, how_far != COMPARE_WHOLE_LINES)) {
            break;
        }
    }
    if (!judge->comparing) {
        rest.got.size = 0;
        rest.kinds.size = 0;
    }
    keep_only(&judge->wanted, rest.wanted);
    keep_only(&judge->marks, rest.marks);
    keep_only(&judge->got, rest.got);
    keep_only(&judge->kinds, rest.kinds);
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

static void add_mark(FormatJudge *judge, size_t start, size_t end, int mark) {
    for (size_t i = start; i < MIN(end, judge->marks.size); i++) {
        judge->marks.data[i] = (char)(judge->marks.data[i] | mark);
    }
}

static void want(FormatJudge *judge, const Telling *telling, Phrase phrase) {
    const size_t start = judge->marks.size;
    template_write(telling, phrase, &judge->wanted, &judge->marks);
    if (phrase == PHRASE_MOVE) {
        add_mark(judge, start, start + 1, MARK_OPENS_STEP);
    } else {
        add_mark(judge, start, judge->marks.size, phrase == PHRASE_START ? MARK_IN_START : MARK_IN_END);
    }
}

/* Where the config leaves the indent open, the first state says what it is. */
static Count indent_of_input(const FormatJudge *judge, const Reading *reading) {
    Span got = buffer_span(&judge->got);
    for (size_t i = 0; i < judge->kinds.size && !template_is_own(judge->template); i++) {
        const Span line = span_cut(&got, '\n');
        if (judge->kinds.data[i] == EVENT_CELLS) {
            return count_of(span_starts(line, " ") ? 1 : 0);
        }
    }
    return reading->wording.follows_template ? count_of(reading->wording.indent) : judge->indent;
}

void format_judge_begin(FormatJudge *judge, Run *run) {
    judge->run = run;
    judge->comparing = true;
    judge->owed_newline = judge->owes_newline;
    judge->owes_newline = false;
    judge->closed = false;
    judge->transcribes = false;
    judge->matched_steps = 0;
    judge->wanted.size = 0;
    judge->marks.size = 0;
    if (!judge->indent.known) {
        judge->indent = indent_of_input(judge, run->reading);
    }
    const Telling telling = telling_of(judge, &run->start, 0);
    want(judge, &telling, PHRASE_START);
    compare(judge, COMPARE_WHOLE_LINES);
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
            compare(judge, COMPARE_ALL_WANTED);
            judge->comparing = judge->run->faults[ASPECT_FORMAT] == NULL;
        }
        own.move = batch->moves[i];
        theirs.move = batch->moves[i];
        own.step++;
        theirs.step++;
        board_play(&board, &own.move, 1);
        want(judge, &own, PHRASE_MOVE);
        if (batch->exact != NULL) {
            take_exact_step(judge, &theirs, batch_line(batch, i));
        }
    }
}

/* A line may come in several parts. Its kind is that of the first which is more than text. */
static void add_got_part(FormatJudge *judge, Span part, EventKind kind) {
    Buffer *kinds = &judge->kinds;
    if (judge->got.size == 0) {
        kinds->size = 0;
    }
    if (judge->got.size == 0 || line_has_newline(buffer_span(&judge->got))) {
        buffer_char(kinds, (char)kind);
    } else if (kinds->data[kinds->size - 1] == EVENT_TEXT) {
        kinds->data[kinds->size - 1] = (char)kind;
    }
    buffer_add(&judge->got, part);
}

void format_judge_text(FormatJudge *judge, Span text, uint64_t line, EventKind kind) {
    const bool is_within_run = judge->run != NULL && !judge->closed;
    if (is_within_run && (!judge->comparing || judge->run->stopped)) {
        return;
    }
    if (judge->got.size == 0 && text.size > 0) {
        judge->got_line = line;
    }
    const bool is_in_transcripts =
        kind == EVENT_BANNER || kind == EVENT_MOVES || kind == EVENT_CELLS || kind == EVENT_DONE;
    const size_t room = judge->got.size < MOST_WAITING_BYTES ? MOST_WAITING_BYTES : 0;
    for (Span rest = span_head(text, room); rest.size > 0;) {
        const Span part = first_line(rest);
        add_got_part(judge, part, is_in_transcripts ? kind : EVENT_TEXT);
        rest = span_after(rest, part.size);
    }
    if (is_within_run) {
        compare(judge, COMPARE_WHOLE_LINES);
    }
}

static Telling telling_of_end(const FormatJudge *judge) {
    Telling telling = telling_of(judge, &judge->run->board, judge->run->moves);
    telling.moves = telling.step;
    return telling;
}

void format_judge_close(FormatJudge *judge) {
    const bool is_comparing = judge->comparing && !judge->run->stopped;
    if (!run_is_solved(judge->run)) {
        if (is_comparing) {
            compare(judge, COMPARE_ALL);
        }
        judge->got.size = 0;
    } else if (is_comparing) {
        const Telling telling = telling_of_end(judge);
        want(judge, &telling, PHRASE_END);
        compare(judge, COMPARE_ALL_WANTED);
    }
    judge->closed = true;
}

/* The run's last line lacks its newline, and more follows. It is shown running into the next run's first
 * line. */
static void refuse_missing_newline(FormatJudge *judge) {
    const Telling telling = telling_of_end(judge);
    Buffer text = {0};
    template_write(&telling, PHRASE_END, &text, NULL);
    const size_t last_line_at = span_without_lines(buffer_span(&text), 1).size;
    char *wanted = memory_string(span_after(buffer_span(&text), last_line_at));
    text.size = MAX(text.size, 1) - 1;
    template_write(&telling, PHRASE_START, &text, NULL);
    const Span got = line_without_newline(first_line(span_after(buffer_span(&text), last_line_at)));
    refuse(judge, span_of(wanted), got, flaw_bit(FLAW_NO_NEWLINE));
    free(wanted);
    buffer_free(&text);
}

/* Text after a run's end is held against the next run, or against this one where it is the last. */
void format_judge_finish(FormatJudge *judge) {
    const Run *run = judge->run;
    if (judge->comparing && !run->stopped) {
        const bool more_follows = !run->is_last || judge->got.size > 0;
        if (judge->owes_newline && more_follows) {
            refuse_missing_newline(judge);
        } else if (run->is_last) {
            compare(judge, COMPARE_ALL);
        }
    }
    judge->lost_text = !run_is_solved(run);
    judge->run = NULL;
}
