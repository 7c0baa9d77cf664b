#include "huger/read/look_ahead.h"

#include "huger/input/answer.h"
#include "huger/read/landmarks.h"
#include "huger/read/learner.h"
#include "huger/text/opening.h"
#include "huger/text/trace.h"

enum { WINDOW_BYTES = 64 * 1024, OPENING_LINES = 40, PINNED_MOVES = 8, TITLE_LINES = 8 };

void settle_on_trace(const ReadOptions *options, Game claimed, Reading *reading) {
    if (reading->wording.form != FORM_TRACE) {
        reading_reset(reading, options);
        names_default(&reading->naming.names);
    }
    reading->wording.form = FORM_TRACE;
    reading->naming.puzzle = options->puzzle_fixed ? options->puzzle : claimed.puzzle;
    reading->naming.named_pegs = reading->naming.pegs = options->pegs > 0 ? options->pegs : claimed.pegs;
}

/* The line of a template's move that names its target. False where that is no pattern. */
static bool pattern_of(const Template *template, Pattern *pattern) {
    Buffer text = {0};
    Buffer why = {0};
    bool has_target = false;
    for (Span rest = span_of(template->phrases[PHRASE_MOVE]); rest.size > 0;) {
        PhrasePiece piece = phrase_take(&rest);
        const char *newline = memchr(piece.text.data, '\n', piece.text.size);
        const bool is_break = newline != NULL || piece.field == FIELD_STATE;
        has_target |= piece.field == FIELD_TO;
        if (is_break && has_target) {
            pattern_add_wording(&text,
                                span_head(span_cut(&piece.text, '\n'), newline != NULL ? SIZE_MAX : 0));
            break;
        }
        if (is_break) {
            text.size = 0;
            piece.text = span_after(
                piece.text, newline == NULL
                                ? SIZE_MAX
                                : span_without_lines(piece.text, span_end(piece.text)[-1] != '\n').size);
        }
        if (piece.field == FIELD_NONE || is_break) {
            pattern_add_wording(&text, piece.text);
        } else {
            buffer_printf(&text, "{%s}", piece.field <= FIELD_TO ? FIELD_NAMES[piece.field] : "*");
        }
    }
    const bool parses = pattern_parse(span_trim(buffer_span(&text)), PATTERN_MOVE, pattern, &why);
    buffer_free(&text);
    buffer_free(&why);
    return parses;
}

/* The assignment's own wording, and its end alone for students who vary the start. */
static bool read_as_assigned(Span opening, const ReadOptions *options, Reading *reading) {
    Pattern patterns[2];
    Buffer why = {0};
    pattern_of(&ASSIGNED_TEMPLATE, &patterns[0]);
    pattern_parse(span_of("disk {disk} from peg {from} to peg {to}"), PATTERN_MOVE, &patterns[1], &why);
    buffer_free(&why);
    return learner_read((Window){opening, false, patterns, LENGTH_OF(patterns), true}, options, reading)
                   .moves > 0 &&
           reading->states.syntax.kind != CELLS_NONE && reading->states.opens_run;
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
            reading->wording.form = FORM_NOTHING;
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
            if (found.pegs_settled && found.moves >= (reading->states.opens_run ? 1 : 2)) {
                return true;
            }
        } else if (bannered && options->pattern_count == 0 && span_find(line, "from") != NULL) {
            if (!read_as_assigned(opening, options, reading)) {
                return false;
            }
            reading->wording.source = WORDING_ASSIGNED;
            return true;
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
        if (!more || reading->wording.form == FORM_STATES || reading->drawing.disk_count > 0 ||
            (found.moves > 0 && found.first_move_at < WINDOW_BYTES / 2)) {
            return;
        }
        if (found.moves > 0) {
            start = (size_t)(window.text.data - text.data) + found.first_move_at - LEAD_IN_BYTES;
        }
        window.text = window_at(text, start);
    }
}

static bool follows_in(Span text, const ReadOptions *options, Game game, size_t indent) {
    const int start = name_find(options->names->pegs, game.pegs, name_span(&options->start_peg));
    const Board tower = board_tower(game, (size_t)MAX(start, 0));
    bool follows = options->pattern_count == 0 && game.pegs <= options->names->most_pegs;
    for (size_t peg = 0; peg < options->peg_name_count; peg++) {
        follows &= span_equal(name_span(&options->peg_names[peg]), name_span(&options->names->pegs[peg]));
    }
    for (size_t line = 0; follows && line < TITLE_LINES; line++, span_cut(&text, '\n')) {
        WrittenOpening opening;
        if (opening_find((Telling){options->template, options->names, indent, &tower, .game = game}, text,
                         &opening) &&
            opening.has_step) {
            return true;
        }
    }
    return false;
}

/* Sets the indent with which the text opens as the template would. */
static bool follows_template(Span text, const ReadOptions *options, Game game, size_t *indent) {
    const Count given = options->template->indent;
    *indent = (size_t)given.value;
    return follows_in(text, options, game, *indent) ||
           (!given.known && follows_in(text, options, game, ++*indent));
}

/* A course's own wording goes before any that could be learned, where it reads as much. */
static void settle_by_template(Span text, const ReadOptions *options, Reading *reading) {
    ReadOptions given = *options;
    size_t indent = 0;
    Game game = {options->puzzle_fixed ? options->puzzle : PUZZLE_HANOI, 1,
                 .pegs = MAX(options->pegs, MIN_PEGS)};
    bool follows = follows_template(text, options, game, &indent);
    if (!follows && !options->puzzle_fixed && game.pegs == MIN_PEGS) {
        game.puzzle = PUZZLE_HUGER;
        follows = follows_template(text, options, game, &indent);
    }
    if (follows) {
        given.puzzle = game.puzzle;
        given.puzzle_fixed = true;
        given.peg_name_count = given.pegs = game.pegs;
        memcpy(given.peg_names, options->names->pegs, sizeof given.peg_names);
    }
    Pattern pattern;
    const Window plain = {window_at(text, 0), .undrawn = follows};
    const Window worded = {plain.text, false, &pattern, pattern_of(options->template, &pattern), follows};
    const size_t learned = follows ? 0 : learner_read(plain, options, reading).moves;
    const size_t moves =
        follows || worded.pattern_count > 0 ? learner_read(worded, &given, reading).moves : 0;
    if (follows) {
        reading->naming.names = *options->names;
        reading->wording.form =
            reading->wording.form == FORM_STATES && worded.pattern_count == 0 ? FORM_STATES : FORM_WORDED;
        reading->naming.named_pegs = reading->naming.pegs = game.pegs;
        reading->wording.source = WORDING_ASSIGNED;
        reading->wording.follows_template = true;
        if (reading->naming.peg_order == PEGS_UNORDERED) {
            reading->naming.peg_order = PEGS_IN_ORDER;
        }
        reading->naming.disk_order = DISKS_AS_CONFIGURED;
        reading->states.unchecked = reading->naming.turns = false;
        reading->wording.indent = indent;
    } else if (moves == 0 || moves < learned) {
        settle_by_window(text, false, options, reading);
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
    picked->text.size = 0;
    const Answer answer = answer_pick(whole, &picked->text);
    const uint64_t lines = count_solid_lines(whole);
    picked->lines_before = span_count(span_between(whole.data, answer.start), '\n');
    picked->lines_left_out = lines - MIN(lines, count_solid_lines(buffer_span(&picked->text)));
    picked->cut = answer.cut;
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

/* The assignment's transcript is read by its template too, where it is just that. */
static void note_template(Source *source, const ReadOptions *options, Reading *reading) {
    const Game game = {reading->naming.puzzle, 1, .pegs = reading->naming.pegs};
    bool same = reading->wording.source == WORDING_ASSIGNED && !options->general_only &&
                reading->naming.disk_order != DISKS_FROM_ZERO && !template_is_own(options->template);
    for (size_t peg = 0; peg < game.pegs && same; peg++) {
        same = span_equal(name_span(&reading->naming.names.pegs[peg]), name_span(&options->names->pegs[peg]));
    }
    reading->wording.follows_template =
        same && follows_template(source_peek(source, 0), options, game, &reading->wording.indent);
}

bool settle(Source *source, const ReadOptions *options, Reading *reading, Picked *picked) {
    picked->lines_before = picked->lines_left_out = 0;
    picked->cut = CUT_NOWHERE;
    const bool is_own = template_is_own(options->template) && options->pattern_count == 0;
    const bool is_live = options->live && !source_is_at_hand(source) && !is_own;
    const bool headed = landmark_header(source_line(source, 0, LINE_REACH)).size > 0;
    bool fits = true;
    if (!(headed || is_live) || !settle_at_once(source, options, reading)) {
        const bool marked = answer_is_marked(opening_of(source));
        bool is_list = false;
        fits = !marked || pick(source, picked, &is_list);
        if (is_own && !is_list && span_find(window_at(opening_of(source), 0), TRACE_MARK) == NULL) {
            settle_by_template(opening_of(source), options, reading);
            return fits;
        }
        if (is_list || (is_live && !marked) || !settle_at_once(source, options, reading)) {
            settle_by_window(opening_of(source), is_list, options, reading);
        }
    }
    note_template(source, options, reading);
    return fits;
}
