#include "huger/read/notes/echo_finder.h"

#include "huger/read/notes/own_words.h"
#include "huger/read/parser.h"

enum { ECHO_SAMPLE_MOVES = 256, MOST_LINES_SURVEYED = 4 * ECHO_SAMPLE_MOVES, MAX_SHAPES = 64 };

/* How well a line tells a move. Each of these outweighs all that follow it. */
enum {
    MERIT_IS_MOVE = 1 << 5,
    MERIT_HAS_PATTERN = 1 << 4,
    MERIT_NAMES_SOURCE = 1 << 3,
    MERIT_NAMES_DISK = 1 << 2,
    MERIT_STARTS_LINE = 1 << 1,
    MERIT_HAS_WORDS = 1 << 0
};

/* The lines of one shape. */
typedef struct {
    uint64_t shape;
    uint32_t merit; /* of two lines that tell one move, the better is the move and the other is its echo */
    size_t lines;
    size_t echoes; /* how many of them were one */
} ShapeTally;

typedef struct {
    ShapeTally shapes[MAX_SHAPES];
    size_t shape_count;
    /* The latest lines that all tell one move. */
    Move move;
    uint64_t shapes_met; /* a bit for each of their shapes */
    ShapeTally *best;
} EchoSurvey;

/* A line that may tell a move. */
typedef struct {
    uint64_t shape;
    Move move;
    uint32_t merit;
} MoveLine;

static uint32_t merit_of_names(Move move) {
    return (move.from < PEG_NONE ? MERIT_NAMES_SOURCE : 0U) |
           (move.disk != DISK_NONE ? MERIT_NAMES_DISK : 0U);
}

static bool move_line_of(const Event *event, MoveLine *line) {
    if (event->kind == EVENT_TEXT) {
        const MoveTalk *talk = &event->note->talk;
        if (talk->kind != TALK_SUSPECT && talk->kind != TALK_TUPLE) {
            return false;
        }
        *line = (MoveLine){event->note->shape, talk->move, merit_of_names(talk->move)};
        return true;
    }
    if (event->kind != EVENT_MOVES) {
        return false;
    }
    const ToldMoves *told = &event->moves;
    *line = (MoveLine){told->shape, told->items[0], MERIT_IS_MOVE | merit_of_names(told->items[0])};
    if (told->pattern != NULL) {
        line->merit |= MERIT_HAS_PATTERN;
        line->merit |= told->pattern->letters > 0 ? MERIT_HAS_WORDS : 0U;
    }
    line->merit |= told->is_inside_other_text ? 0U : MERIT_STARTS_LINE;
    return true;
}

static bool may_be_one_move(Move a, Move b) {
    if (a.disk != DISK_NONE && b.disk != DISK_NONE && a.disk != b.disk) {
        return false;
    }
    const bool leaves_a_peg_unsaid = MAX(a.from, a.to) > PEG_NONE || MAX(b.from, b.to) > PEG_NONE;
    if (leaves_a_peg_unsaid) {
        return a.to == b.to || a.from == b.from;
    }
    return (a.from == b.from && a.to == b.to) || (a.from == b.to && a.to == b.from);
}

/* NULL where there is no room for another shape. */
static ShapeTally *tally_of(EchoSurvey *survey, MoveLine line) {
    for (size_t i = 0; i < survey->shape_count; i++) {
        if (survey->shapes[i].shape == line.shape) {
            return &survey->shapes[i];
        }
    }
    if (survey->shape_count == MAX_SHAPES) {
        return NULL;
    }
    survey->shapes[survey->shape_count] = (ShapeTally){.shape = line.shape, .merit = line.merit};
    return &survey->shapes[survey->shape_count++];
}

static void survey_line(EchoSurvey *survey, MoveLine line) {
    ShapeTally *tally = tally_of(survey, line);
    if (tally == NULL) {
        return;
    }
    tally->lines++;
    const uint64_t shape_bit = UINT64_C(1) << (tally - survey->shapes);
    const bool is_next_move = survey->shapes_met == 0 || (survey->shapes_met & shape_bit) ||
                              !may_be_one_move(survey->move, line.move);
    if (is_next_move) {
        survey->shapes_met = 0;
        survey->best = tally;
    } else if (tally->merit > survey->best->merit) {
        survey->best->echoes++;
        survey->best = tally;
    } else if (tally->lines > 1 || survey->best->lines == 1) {
        /* A shape that first comes late is no echo. It may be the first move of a second listing. */
        tally->echoes++;
    }
    if (survey->best == tally) {
        survey->move = line.move;
    }
    survey->shapes_met |= shape_bit;
}

/* Returns how many moves a pattern matched. */
static size_t survey_window(EchoSurvey *survey, Scope scope, const Reading *reading) {
    Span window = scope.text;
    Parser parser = {.allowance = &scope.steps, .wants_only_moves = true};
    size_t matches = 0;
    size_t lines = 0;
    size_t passed_bytes = 0;
    while (window.size > 0 && scope.steps > 0) {
        if (passed_bytes >= MOST_PASSED_BYTES || matches >= ECHO_SAMPLE_MOVES ||
            lines >= MOST_LINES_SURVEYED) {
            break;
        }
        Span ahead = span_head(window, MOST_PASSED_BYTES / 2);
        parser_read(&parser, reading,
                    (Part){.text = span_cut(&ahead, '\n'), .reach = span_end(window), .ends_line = true});
        for (size_t i = 0; i < parser.count; i++) {
            const Event *event = parser_event(&parser, i);
            MoveLine line;
            if (move_line_of(event, &line)) {
                survey_line(survey, line);
                matches += (line.merit & MERIT_HAS_PATTERN) ? 1 : 0;
                lines++;
            }
            if (lines > 0 && event->kind == EVENT_TEXT) {
                passed_bytes += span_trim(event->raw).size;
            }
            window = span_after(window, event->raw.size);
        }
    }
    parser_free(&parser);
    return matches;
}

typedef struct {
    size_t matches; /* of a pattern, that were taken for moves */
    uint64_t echoes[MAX_ECHOES];
    size_t echo_count;
} Echoes;

static Echoes find_echoes(Scope scope, const Reading *reading) {
    EchoSurvey survey = {0};
    Echoes found = {.matches = survey_window(&survey, scope, reading)};
    for (const ShapeTally *tally = survey.shapes; tally < survey.shapes + survey.shape_count; tally++) {
        const bool mostly_echoes = 2 * tally->echoes > tally->lines;
        /* Two like moves in a row are usual in Huger, so there a rare shape is no echo. */
        const bool is_too_rare =
            reading->naming.puzzle == PUZZLE_HUGER && 3 * tally->lines < found.matches + 2;
        if (mostly_echoes && !is_too_rare && found.echo_count < MAX_ECHOES) {
            found.echoes[found.echo_count++] = tally->shape;
        }
    }
    return found;
}

void echoes_learn(Scope scope, size_t expected_moves, Reading *reading) {
    Wording *wording = &reading->wording;
    for (size_t i = 0; i < wording->pattern_count && wording->own_word_count == 0; i++) {
        if (wording->patterns[i].use == PATTERN_MOVE) {
            wording->own_word_count = own_words_find(&wording->patterns[i], wording->own_words);
        }
    }
    wording->may_match_talk = true;
    Echoes found = find_echoes(scope, reading);
    /* Where nearly every move looks like a heading or a summary, that is just how this input words its moves.
     */
    if (4 * found.matches < MIN(expected_moves, ECHO_SAMPLE_MOVES)) {
        wording->may_match_talk = false;
        found = find_echoes(scope, reading);
    }
    wording->echo_count = found.echo_count;
    memcpy(wording->echoes, found.echoes, sizeof found.echoes);
}
