#include "known_formats.h"

#include "huger/read/learner.h"
#include "huger/text/opening.h"

enum { TITLE_LINES = 8 };

static Span after_last_newline(Span text) {
    const char *newline = memrchr(text.data, '\n', text.size);
    return newline == NULL ? text : span_between(newline + 1, span_end(text));
}

/* Adds the line of a template's move that names the target, as the text of a pattern. A state ends a line. */
static void add_line_of_target(Buffer *out, Span phrase) {
    bool has_target = false;
    while (phrase.size > 0) {
        PhrasePiece piece = phrase_take(&phrase);
        const bool is_state = piece.field == FIELD_STATE;
        const bool ends_line = is_state || span_count(piece.text, '\n') > 0;
        has_target |= piece.field == FIELD_TO;
        if (ends_line && has_target) {
            if (!is_state) {
                pattern_add_wording(out, span_cut(&piece.text, '\n'));
            }
            return;
        }
        if (ends_line) {
            out->size = 0;
            if (!is_state) {
                pattern_add_wording(out, after_last_newline(piece.text));
            }
        } else if (piece.field == FIELD_NONE) {
            pattern_add_wording(out, piece.text);
        } else {
            buffer_printf(out, "{%s}", piece.field <= FIELD_TO ? FIELD_NAMES[piece.field] : "*");
        }
    }
}

/* False where the template's move makes no pattern, as when it is only a state. */
static bool pattern_of_template(const Template *template, Pattern *pattern) {
    Buffer text = {0};
    add_line_of_target(&text, span_of(template->phrases[PHRASE_MOVE]));
    const bool is_pattern = pattern_of_moves(span_trim(buffer_span(&text)), pattern);
    buffer_free(&text);
    return is_pattern;
}

bool read_as_assigned(Span opening, const ReadOptions *options, Reading *reading) {
    /* The second pattern is the end of the first, for students who vary its start. */
    Pattern patterns[2];
    pattern_of_template(&ASSIGNED_TEMPLATE, &patterns[0]);
    pattern_of_moves(span_of("disk {disk} from peg {from} to peg {to}"), &patterns[1]);
    const Window window = {
        .text = opening, .patterns = patterns, .pattern_count = LENGTH_OF(patterns), .has_no_pictures = true};
    const Findings found = learner_read(window, options, reading);
    reading->wording.source = WORDING_ASSIGNED;
    return found.moves > 0 && reading->states.syntax.kind != CELLS_NONE && reading->states.opens_run;
}

static bool are_configured_pegs(const Name *names, size_t count, const ReadOptions *options) {
    for (size_t peg = 0; peg < count; peg++) {
        if (!span_equal(name_span(&names[peg]), name_span(&options->names->pegs[peg]))) {
            return false;
        }
    }
    return true;
}

/* True where the template's opening and first move stand at the start of the text, or under a short title. */
static bool opens_with_indent(Span text, const ReadOptions *options, Game game, size_t indent) {
    const int start = name_find(options->names->pegs, game.pegs, name_span(&options->start_peg));
    const Board tower = board_tower(game, (size_t)MAX(start, 0));
    const Telling telling = {options->template, options->names, indent, &tower, .game = game};
    for (size_t line = 0; line < TITLE_LINES; line++) {
        WrittenOpening opening;
        if (opening_find(telling, text, &opening) && opening.has_step) {
            return true;
        }
        span_cut(&text, '\n');
    }
    return false;
}

/* Sets the indent with which the text opens as the template does. Unless the config fixes it, it is 0 or 1.
 */
static bool opens_as_template(Span text, const ReadOptions *options, Game game, size_t *indent) {
    const bool options_fit = options->pattern_count == 0 && game.pegs <= options->names->most_pegs &&
                             are_configured_pegs(options->peg_names, options->peg_name_count, options);
    if (!options_fit) {
        return false;
    }
    const Count given = options->template->indent;
    const size_t last = given.known ? (size_t)given.value : (size_t)given.value + 1;
    for (size_t tried = (size_t)given.value; tried <= last; tried++) {
        if (opens_with_indent(text, options, game, tried)) {
            *indent = tried;
            return true;
        }
    }
    return false;
}

void note_whether_exactly_as_assigned(Span text, const ReadOptions *options, Reading *reading) {
    const NameStyle *naming = &reading->naming;
    const Game game = {naming->puzzle, 1, .pegs = naming->pegs};
    const bool has_the_names = naming->disk_order != DISKS_FROM_ZERO &&
                               are_configured_pegs(naming->names.pegs, naming->pegs, options);
    if (has_the_names && !template_is_own(options->template)) {
        Wording *wording = &reading->wording;
        wording->opens_as_template = opens_as_template(text, options, game, &wording->indent);
        wording->follows_template = wording->opens_as_template && !options->general_only;
    }
}

/* Finds the puzzle, of those that the options allow, whose transcript the text opens as. */
static bool find_game_of_opening(Span text, const ReadOptions *options, Game *game, size_t *indent) {
    *game = (Game){options->puzzle_fixed ? options->puzzle : PUZZLE_HANOI, 1,
                   .pegs = MAX(options->pegs, MIN_PEGS)};
    if (opens_as_template(text, options, *game, indent)) {
        return true;
    }
    game->puzzle = PUZZLE_HUGER;
    return !options->puzzle_fixed && game->pegs == MIN_PEGS &&
           opens_as_template(text, options, *game, indent);
}

/* The template settles the names and the wording. Only how its states read is left to the learner. */
static void read_as_template(Window window, const ReadOptions *options, Game game, size_t indent,
                             Reading *reading) {
    ReadOptions settled = *options;
    settled.puzzle = game.puzzle;
    settled.puzzle_fixed = true;
    settled.pegs = game.pegs;
    settled.peg_name_count = game.pegs;
    memcpy(settled.peg_names, options->names->pegs, sizeof settled.peg_names);
    window.has_no_pictures = true;
    learner_read(window, &settled, reading);

    reading->naming = (NameStyle){.puzzle = game.puzzle,
                                  .names = *options->names,
                                  .keeps_forms = reading->naming.keeps_forms,
                                  .pegs = game.pegs,
                                  .named_pegs = game.pegs};
    Wording *wording = &reading->wording;
    const bool has_only_states = wording->form == FORM_STATES && window.pattern_count == 0;
    wording->form = has_only_states ? FORM_STATES : FORM_WORDED;
    wording->source = WORDING_ASSIGNED;
    wording->opens_as_template = true;
    wording->follows_template = true;
    wording->indent = indent;
    reading->states.unchecked = false;
}

bool read_by_template(Span window, const ReadOptions *options, Reading *reading) {
    Pattern pattern;
    const bool has_pattern = pattern_of_template(options->template, &pattern);
    const Window with_pattern = {.text = window, .patterns = &pattern, .pattern_count = has_pattern ? 1 : 0};
    Game game;
    size_t indent = 0;
    if (find_game_of_opening(window, options, &game, &indent)) {
        read_as_template(with_pattern, options, game, indent, reading);
        return true;
    }
    if (!has_pattern) {
        return false;
    }
    const size_t learned_moves = learner_read((Window){.text = window}, options, reading).moves;
    const size_t moves = learner_read(with_pattern, options, reading).moves;
    return moves > 0 && moves >= learned_moves;
}
