#include "huger/read/look_ahead.h"

#include "huger/input/answer.h"
#include "huger/read/landmarks.h"
#include "huger/read/learner.h"
#include "huger/text/trace.h"
#include "huger/text/transcript.h"

enum { WINDOW_BYTES = 64 * 1024, OPENING_LINES = 40, PINNED_MOVES = 8 };

void settle_on_trace(const ReadOptions *options, Game claimed, Reading *reading) {
    if (reading->form != FORM_TRACE) {
        reading_reset(reading, options);
        names_default(&reading->names);
    }
    reading->form = FORM_TRACE;
    reading->puzzle = options->puzzle_fixed ? options->puzzle : claimed.puzzle;
    reading->named_pegs = reading->pegs = options->pegs > 0 ? options->pegs : claimed.pegs;
}

/* The assignment's own wording, and its end alone for students who vary the start. */
static bool read_as_assigned(Span opening, const ReadOptions *options, Reading *reading) {
    static const char *const TEXTS[] = {TRANSCRIPT_STEP "{step}" TRANSCRIPT_DISK "{disk}" TRANSCRIPT_FROM
                                                        "{from}" TRANSCRIPT_TO "{to}.",
                                        "disk {disk}" TRANSCRIPT_FROM "{from}" TRANSCRIPT_TO "{to}"};
    Pattern patterns[LENGTH_OF(TEXTS)];
    Buffer why = {0};
    for (size_t i = 0; i < LENGTH_OF(TEXTS); i++) {
        pattern_parse(span_of(TEXTS[i]), PATTERN_MOVE, &patterns[i], &why);
    }
    buffer_free(&why);
    return learner_read((Window){opening, false, patterns, LENGTH_OF(TEXTS), true}, options, reading).moves >
               0 &&
           reading->states.syntax.kind != CELLS_NONE && reading->opens_with_state;
}

static bool has_pinned_moves(const ReadOptions *options) {
    for (size_t i = 0; i < options->pattern_count; i++) {
        if (options->patterns[i].use == PATTERN_MOVE) {
            return true;
        }
    }
    return false;
}

/* Goes through the opening line by line, so that a program which is still running need not print more. */
static bool settle_at_once(Source *source, const ReadOptions *options, Reading *reading) {
    const bool pinned = has_pinned_moves(options) && options->pegs > 0;
    bool bannered = false;
    size_t size = 0;
    for (size_t i = 0; i < OPENING_LINES; i++) {
        const Span line = source_line(source, size, LINE_REACH);
        if (line.size == 0 || line.data[line.size - 1] != '\n' || answer_is_marked(line)) {
            return false;
        }
        size += line.size;
        const Span opening = span_head(source_peek(source, 0), size);
        if (landmark_header(line).size > 0) {
            reading->form = FORM_NOTHING;
            settle_on_trace(options, (Game){PUZZLE_HANOI, 0, .pegs = MIN_PEGS}, reading);
            return true;
        }
        if (pinned) {
            /* A second move shows whether states come between the moves. */
            const Findings found = learner_read(
                (Window){opening, false, options->patterns, options->pattern_count, true}, options, reading);
            if (reading->states.syntax.kind == CELLS_NONE && landmark_is_drawing(line)) {
                return false;
            }
            if (found.moves > PINNED_MOVES) {
                return false;
            }
            if (found.pegs_settled && found.moves >= (reading->opens_with_state ? 1 : 2)) {
                return true;
            }
        } else if (bannered && options->pattern_count == 0 && span_find(line, "from") != NULL) {
            reading->as_assigned = read_as_assigned(opening, options, reading);
            return reading->as_assigned;
        }
        bannered = bannered || landmark_banner(span_trim(line)).size > 0;
    }
    return false;
}

/* Up to a window's worth of `text` from `start`, in whole lines where lines are short. */
static Span window_at(Span text, size_t start) {
    const Span rest = span_after(text, start);
    const Span window = span_head(rest, WINDOW_BYTES);
    const char *newline =
        window.size == rest.size ? NULL : memrchr(span_end(window) - LINE_REACH, '\n', LINE_REACH);
    return newline == NULL ? window : span_between(window.data, newline + 1);
}

/* Slides the window over any amount of chatter that may be skipped. */
static void settle_by_window(Span text, bool in_list, const ReadOptions *options, Reading *reading) {
    Window window = {window_at(text, 0), in_list, options->patterns, options->pattern_count, false};
    for (;;) {
        const Findings found = learner_read(window, options, reading);
        const bool more = span_end(window.text) < span_end(text);
        size_t start = (size_t)(span_end(window.text) - text.data);
        if (!more || reading->form == FORM_STATES || reading->drawing.disk_count > 0 ||
            (found.moves > 0 && found.first_move_at < WINDOW_BYTES / 2)) {
            return;
        }
        if (found.moves > 0) {
            start = (size_t)(window.text.data - text.data) + found.first_move_at - LEAD_IN_BYTES;
        }
        window.text = window_at(text, start);
    }
}

static uint64_t count_solid_lines(Span text) {
    uint64_t count = 0;
    while (text.size > 0) {
        count += span_trim(span_cut(&text, '\n')).size > 0;
    }
    return count;
}

static bool pick(Source *source, Picked *picked, bool *is_list) {
    Buffer reply = {0};
    for (Span text; reply.size <= MAX_REPLY_BYTES && (text = source_peek(source, 1)).size > 0;
         source_consume(source, text.size)) {
        buffer_add(&reply, text);
    }
    const bool fits = reply.size <= MAX_REPLY_BYTES;
    const Span whole = span_head(buffer_span(&reply), fits ? SIZE_MAX : 0);
    const Answer answer = answer_pick(whole);
    const Span before = span_between(whole.data, answer.text.data);
    picked->lines_before = span_count(before, '\n');
    picked->lines_left_out = count_solid_lines(whole) - count_solid_lines(answer.text);
    picked->text.size = 0;
    buffer_add(&picked->text, answer.text);
    answer_erase_comments(picked->text.data, answer.is_list ? picked->text.size : 0);
    buffer_free(&reply);
    if (source_error(source) == 0) {
        source_open_memory(source, buffer_span(&picked->text));
    }
    *is_list = answer.is_list;
    return fits;
}

static Span opening_of(Source *source) {
    return span_head(source_peek(source, SOURCE_WINDOW_BYTES), SOURCE_WINDOW_BYTES);
}

bool settle(Source *source, const ReadOptions *options, Reading *reading, Picked *picked) {
    picked->lines_before = picked->lines_left_out = 0;
    const bool at_hand = source_is_at_hand(source) || !options->live;
    const bool headed = landmark_header(source_line(source, 0, LINE_REACH)).size > 0;
    if ((headed || !at_hand) && settle_at_once(source, options, reading)) {
        return true;
    }
    const bool marked = answer_is_marked(opening_of(source));
    bool is_list = false;
    const bool fits = !marked || pick(source, picked, &is_list);
    if (is_list || !(at_hand || marked) || !settle_at_once(source, options, reading)) {
        settle_by_window(opening_of(source), is_list, options, reading);
    }
    return fits;
}
