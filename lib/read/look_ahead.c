#include "huger/read/look_ahead.h"

#include "huger/read/landmarks.h"
#include "huger/read/learner.h"
#include "huger/text/trace.h"
#include "known_formats.h"

enum { WINDOW_BYTES = 64 * 1024, OPENING_LINES = 40, MOST_OPENING_MOVES = 8 };

typedef enum { OPENING_DECIDES, OPENING_GOES_ON, OPENING_IS_NOT_ENOUGH } OpeningOutcome;

/* True where the user has given both the wording and the number of pegs. */
static bool is_pinned(const ReadOptions *options) {
    for (size_t i = 0; i < options->pattern_count; i++) {
        if (options->patterns[i].use == PATTERN_MOVE) {
            return options->pegs > 0;
        }
    }
    return false;
}

static OpeningOutcome read_pinned_opening(Span opening, Span last_line, const ReadOptions *options,
                                          Reading *reading) {
    const Window window = {.text = opening,
                           .patterns = options->patterns,
                           .pattern_count = options->pattern_count,
                           .has_no_pictures = true};
    const Findings found = learner_read(window, options, reading);
    const bool may_be_picture = reading->states.syntax.kind == CELLS_NONE && landmark_is_drawing(last_line);
    if (may_be_picture || found.moves > MOST_OPENING_MOVES) {
        return OPENING_IS_NOT_ENOUGH;
    }
    /* Without an opening state, it takes a second move to show whether states come between the moves. */
    const size_t moves_needed = reading->states.opens_run ? 1 : 2;
    return found.pegs_settled && found.moves >= moves_needed ? OPENING_DECIDES : OPENING_GOES_ON;
}

/* A trace, the assignment's transcript and a pinned wording are each known by their first lines. This takes
 * those one at a time, so that a program which is still running need not print more. */
static bool read_from_opening(Source *source, const ReadOptions *options, bool may_be_reply,
                              Reading *reading) {
    bool has_banner = false;
    size_t size = 0;
    for (size_t i = 0; i < OPENING_LINES; i++) {
        const Span line = source_line(source, size, LINE_REACH);
        const bool is_whole = line.size > 0 && line.data[line.size - 1] == '\n';
        if (!is_whole || (may_be_reply && answer_is_marked(line))) {
            return false;
        }
        size += line.size;
        const Span opening = span_head(source_peek(source, 0), size);
        if (landmark_header(line).size > 0) {
            reading_reset_for_trace(reading, options);
            return true;
        }
        if (is_pinned(options)) {
            const OpeningOutcome outcome = read_pinned_opening(opening, line, options, reading);
            if (outcome != OPENING_GOES_ON) {
                return outcome == OPENING_DECIDES;
            }
        } else if (has_banner && options->pattern_count == 0 && landmark_may_be_assigned_move(line)) {
            if (!read_as_assigned(opening, options, reading)) {
                return false;
            }
            note_whether_exactly_as_assigned(source_peek(source, 0), options, reading);
            return true;
        }
        has_banner = has_banner || landmark_banner(span_trim(line)).size > 0;
    }
    return false;
}

/* Up to a window's worth of `text` from `start`, in whole lines where lines are short. */
static Span window_at(Span text, size_t start) {
    const Span rest = span_after(text, start);
    if (rest.size <= WINDOW_BYTES) {
        return rest;
    }
    const Span window = span_head(rest, WINDOW_BYTES);
    const char *newline = memrchr(span_end(window) - LINE_REACH, '\n', LINE_REACH);
    return newline == NULL ? window : span_between(window.data, newline + 1);
}

/* Slides a window over any chatter, until the first move is well inside it. */
static void read_from_window(Span text, bool in_list, const ReadOptions *options, Reading *reading) {
    Window window = {
        .in_list = in_list, .patterns = options->patterns, .pattern_count = options->pattern_count};
    for (size_t start = 0;;) {
        window.text = window_at(text, start);
        const Findings found = learner_read(window, options, reading);
        const bool is_last = span_end(window.text) == span_end(text);
        const bool shows_boards = reading->wording.form == FORM_STATES || reading->drawing.disk_count > 0;
        const bool moves_start_early = found.moves > 0 && found.first_move_at < WINDOW_BYTES / 2;
        if (is_last || shows_boards || moves_start_early) {
            return;
        }
        start += found.moves > 0 ? found.first_move_at - LEAD_IN_BYTES : window.text.size;
    }
}

/* As much of the input as is ever looked at. It waits for that, or for the end. */
static Span text_ahead(Source *source) {
    return span_head(source_peek(source, SOURCE_WINDOW_BYTES), SOURCE_WINDOW_BYTES);
}

void look_ahead(Source *source, const ReadOptions *options, Reading *reading, Picked *picked) {
    *picked = (Picked){.text = picked->text, .cut = CUT_NOWHERE};
    const bool has_own_template = template_is_own(options->template) && options->pattern_count == 0;
    const bool must_not_wait = options->live && !source_is_at_hand(source) && !has_own_template;
    const bool starts_as_trace = landmark_header(source_line(source, 0, LINE_REACH)).size > 0;
    if ((starts_as_trace || must_not_wait) && read_from_opening(source, options, true, reading)) {
        return;
    }
    const bool is_reply = answer_is_marked(text_ahead(source));
    if (is_reply) {
        reply_pick_answer(source, picked);
    }
    if (picked->is_list) {
        read_from_window(text_ahead(source), true, options, reading);
        return;
    }
    const Span first_window = window_at(text_ahead(source), 0);
    const bool opening_was_tried = must_not_wait && !is_reply;
    bool is_read = false;
    if (has_own_template && span_find(first_window, TRACE_MARK) == NULL) {
        is_read = read_by_template(first_window, options, reading);
    } else if (!opening_was_tried) {
        is_read = read_from_opening(source, options, false, reading);
    }
    if (!is_read) {
        read_from_window(text_ahead(source), false, options, reading);
    }
}
