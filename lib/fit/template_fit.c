/* Walks through all the texts side by side. Where each has its own value of a field, that field is tried;
 * otherwise they must all have the same byte. */
#include "huger/fit/template_fit.h"

#include "huger/base/unicode.h"
#include "huger/fit/state_phrases.h"
#include "huger/input/vocabulary.h"

#include <stdlib.h>

enum { LONGEST_JOINT = 16, LONGEST_EMPTY = 32, MOST_EFFORT = 1 << 18 };

typedef struct {
    Template *template;
    Phrase phrase;
    const Names *names;
    const Specimen *specimens;
    size_t count;
    Preference preferred;
    bool learns_disks; /* in the template's present style, but for what an empty peg has */
    bool knows_empty;
    int32_t widths[MAX_PEGS];
    Buffer out; /* the phrase so far, with DISKS_MARK for each peg's disks */
    Buffer value;
    size_t effort;
} PhraseFit;

typedef struct {
    uint32_t at[MAX_SPECIMENS];
    size_t peg; /* whose disks come next */
} Cursors;

static Span rest_of(const PhraseFit *fit, const Cursors *cursors, size_t i) {
    return span_after(fit->specimens[i].text, cursors->at[i]);
}

static Span value_of(PhraseFit *fit, size_t i, Field field, size_t peg) {
    const Specimen *specimen = &fit->specimens[i];
    const Telling telling = {fit->template,    fit->names,           0,
                             &specimen->board, specimen->board.game, specimen->move,
                             specimen->step,   specimen->moves};
    fit->value.size = 0;
    fit->effort++;
    template_write_field(&telling, field, peg, &fit->value);
    return buffer_span(&fit->value);
}

static size_t count_spaces(Span text) {
    size_t count = 0;
    while (count < text.size && text.data[count] == ' ') {
        count++;
    }
    return count;
}

/* Passes a field in every text, if they all have it. */
static bool pass(PhraseFit *fit, Cursors *cursors, Field field, Padding padding) {
    for (size_t i = 0; i < fit->count; i++) {
        value_of(fit, i, field, cursors->peg);
        template_pad(&fit->value, 0, padding);
        if (!span_equal(buffer_span(&fit->value), span_head(rest_of(fit, cursors, i), fit->value.size))) {
            return false;
        }
        cursors->at[i] += (uint32_t)fit->value.size;
    }
    return true;
}

/* The spaces on one side of a field's values. */
typedef struct {
    size_t fewest;
    size_t most;
    size_t width;   /* of a value that has the most, with them */
    size_t longest; /* value */
    bool varies;    /* the values' lengths do */
} Spacing;

/* False where a text does not have its value there. */
static bool measure(PhraseFit *fit, const Cursors *cursors, Field field, bool on_the_right,
                    Spacing *spacing) {
    *spacing = (Spacing){.fewest = SIZE_MAX};
    for (size_t i = 0; i < fit->count; i++) {
        const Span rest = rest_of(fit, cursors, i);
        const Span value = value_of(fit, i, field, cursors->peg);
        const size_t before =
            on_the_right ? 0 : count_spaces(rest) - MIN(count_spaces(value), count_spaces(rest));
        if (!span_equal(value, span_head(span_after(rest, before), value.size))) {
            return false;
        }
        const size_t spaces = on_the_right ? count_spaces(span_after(rest, value.size)) : before;
        const size_t columns = unicode_width(value);
        spacing->varies |= i > 0 && columns != spacing->longest;
        if (spaces >= spacing->most) {
            spacing->width = columns + spaces;
            spacing->most = spaces;
        }
        spacing->fewest = MIN(spacing->fewest, spaces);
        spacing->longest = MAX(spacing->longest, columns);
    }
    return true;
}

/* How many spaces would stand beside a value that fills its field: none at a bracket or a line's edge. */
static size_t spaces_beside_full_field(PhraseFit *fit, const Cursors *cursors, Field field,
                                       bool on_the_right) {
    if (!on_the_right) {
        return fit->out.size == 0 || is_one_of(fit->out.data[fit->out.size - 1], "\n[(#") ? 0 : 1;
    }
    if (fit->preferred.spaces.known) {
        return (size_t)fit->preferred.spaces.value;
    }
    const Span after = span_after(rest_of(fit, cursors, 0), value_of(fit, 0, field, cursors->peg).size);
    const Span beyond = span_after(after, count_spaces(after));
    return beyond.size == 0 || is_one_of(beyond.data[0], "\n])}") ? 0 : 1;
}

/* Spaces that every value has are its padding too, but for one that parts it from a word. Where the values
 * are all of one length, only a number with more spaces than that before it is padded. */
static Padding padding_of_spaces(PhraseFit *fit, const Cursors *cursors, Field field, bool on_the_right) {
    Spacing spacing;
    if (field == FIELD_STATE || !measure(fit, cursors, field, on_the_right, &spacing) || spacing.most == 0) {
        return (Padding){0};
    }
    const bool may_be_unfilled_number = !spacing.varies && !on_the_right && field <= FIELD_DISK;
    if (spacing.fewest == spacing.most && !may_be_unfilled_number) {
        return (Padding){0};
    }
    const bool is_overfilled = spacing.longest + spacing.fewest > spacing.width;
    const size_t kept =
        is_overfilled ? spacing.fewest
                      : MIN(spacing.fewest, spaces_beside_full_field(fit, cursors, field, on_the_right));
    const int32_t width = (int32_t)MIN(spacing.width - kept, MAX_FIELD_WIDTH);
    if (on_the_right) {
        return (Padding){.width = -width};
    }
    /* The scan passes the kept spaces as text first, and then asks again. */
    return (Padding){.width = kept > 0 ? 0 : width};
}

/* A number that some text starts with a zero is as wide as the digits there. */
static Padding padding_of_zeros(const PhraseFit *fit, const Cursors *cursors, Field field) {
    const bool is_number =
        field == FIELD_STEP || field == FIELD_DISK || field == FIELD_N || field == FIELD_MOVES;
    for (size_t i = 0; i < fit->count && is_number; i++) {
        const Span rest = rest_of(fit, cursors, i);
        size_t digits = 0;
        while (digits < MIN(rest.size, MAX_FIELD_WIDTH) && is_digit(rest.data[digits])) {
            digits++;
        }
        if (digits > 1 && *rest.data == '0') {
            return (Padding){(int32_t)digits, .with_zeros = true};
        }
    }
    return (Padding){0};
}

static bool scan(PhraseFit *fit, Cursors cursors);

static bool try_padded_field(PhraseFit *fit, Cursors cursors, Field field, Padding padding) {
    const size_t size = fit->out.size;
    if (!pass(fit, &cursors, field, padding)) {
        return false;
    }
    if (field == FIELD_DISKS) {
        fit->widths[cursors.peg++] = padding.width;
        buffer_char(&fit->out, DISKS_MARK);
    } else if (padding.width == 0) {
        buffer_printf(&fit->out, "{%s}", FIELD_NAMES[field]);
    } else {
        buffer_printf(&fit->out, "{%s:%s%d}", FIELD_NAMES[field], padding.with_zeros ? "0" : "",
                      padding.width);
    }
    const bool fits = scan(fit, cursors);
    if (!fits) {
        fit->out.size = size;
    }
    return fits;
}

static bool try_field(PhraseFit *fit, const Cursors *cursors, Field field) {
    const Padding paddings[] = {padding_of_zeros(fit, cursors, field),
                                padding_of_spaces(fit, cursors, field, false),
                                padding_of_spaces(fit, cursors, field, true)};
    for (size_t i = 0; i < LENGTH_OF(paddings); i++) {
        if (paddings[i].width != 0 && try_padded_field(fit, *cursors, field, paddings[i])) {
            return true;
        }
    }
    return try_padded_field(fit, *cursors, field, (Padding){0});
}

/* The first peg to be empty says what stands for no disks. */
static bool try_disks(PhraseFit *fit, const Cursors *cursors) {
    size_t empty = fit->count;
    for (size_t i = fit->count; i-- > 0;) {
        const Span value = fit->specimens[i].board.height[cursors->peg] == 0
                               ? span_of("")
                               : value_of(fit, i, FIELD_DISKS, cursors->peg);
        const Span rest = rest_of(fit, cursors, i);
        empty = value.size == 0 ? i : empty;
        if (!span_equal(span_trim(value),
                        span_head(span_after(rest, count_spaces(rest)), span_trim(value).size))) {
            return false;
        }
    }
    if (fit->knows_empty || empty == fit->count) {
        return try_field(fit, cursors, FIELD_DISKS);
    }
    fit->knows_empty = true;
    const Span rest =
        span_cut(&(Span){rest_of(fit, cursors, empty).data, rest_of(fit, cursors, empty).size}, '\n');
    for (size_t size = 0; size <= MIN(rest.size, LONGEST_EMPTY); size++) {
        state_phrase_set(fit->template, PHRASE_EMPTY, span_head(rest, size), "", span_of(""));
        if (try_field(fit, cursors, FIELD_DISKS)) {
            return true;
        }
    }
    state_phrase_set(fit->template, PHRASE_EMPTY, span_of(""), "", span_of(""));
    fit->knows_empty = false;
    return false;
}

static Span word_at(Span text, bool last) {
    text = span_trim(text);
    size_t size = 0;
    while (size < text.size && is_letter(text.data[last ? text.size - 1 - size : size])) {
        size++;
    }
    return last ? span_after(text, text.size - size) : span_head(text, size);
}

static bool is_inside_state(const PhraseFit *fit, const Cursors *cursors) {
    return cursors->peg > 0 && cursors->peg < fit->specimens->board.game.pegs;
}

/* A size or a total does not vary, so it is known only by being a whole number that counts no pegs. */
static bool may_be_figure(PhraseFit *fit, const Cursors *cursors, Field field) {
    if (fit->specimens->moves == 0 || is_inside_state(fit, cursors)) {
        return false;
    }
    const Span before = span_head(fit->specimens->text, cursors->at[0]);
    const size_t zero_padded = (size_t)padding_of_zeros(fit, cursors, field).width;
    const size_t size = value_of(fit, 0, field, 0).size;
    const Span after = span_after(rest_of(fit, cursors, 0), MAX(size, zero_padded));
    const bool follows_digit = before.size > 0 && is_digit(span_end(before)[-1]);
    const bool precedes_digit = after.size > 0 && is_digit(after.data[0]);
    const Span plural = word_at(after, false);
    const Span singular = span_head(plural, MAX(plural.size, 1) - 1);
    const bool is_of_pegs = (word_senses(word_at(before, true)) | word_senses(singular)) & SENSE_PEG;
    return !follows_digit && !precedes_digit && !is_of_pegs;
}

static bool try_state(PhraseFit *fit, const Cursors *cursors) {
    const Board *board = &fit->specimens->board;
    if (!fit->learns_disks) {
        return state_phrases_are_known(fit->template) && try_field(fit, cursors, FIELD_STATE);
    }
    if (cursors->peg == board->game.pegs) {
        return false;
    }
    return (fit->phrase == PHRASE_MOVE || board->height[cursors->peg] > 0) && try_disks(fit, cursors);
}

static bool try_fields(PhraseFit *fit, const Cursors *cursors) {
    if (try_state(fit, cursors)) {
        return true;
    }
    const bool may_tell_move = fit->phrase == PHRASE_MOVE && !is_inside_state(fit, cursors);
    for (Field field = FIELD_STEP; may_tell_move && field <= FIELD_TO; field++) {
        if (try_field(fit, cursors, field)) {
            return true;
        }
    }
    const Field figures[] = {fit->preferred.figure, fit->preferred.figure == FIELD_N ? FIELD_MOVES : FIELD_N};
    for (size_t i = 0; i < LENGTH_OF(figures); i++) {
        if (may_be_figure(fit, cursors, figures[i]) && try_field(fit, cursors, figures[i])) {
            return true;
        }
    }
    return false;
}

static bool scan(PhraseFit *fit, Cursors cursors) {
    const size_t size = fit->out.size;
    const Board *board = &fit->specimens->board;
    while (fit->effort < MOST_EFFORT && fit->out.size < MAX_PHRASE_BYTES) {
        /* At the start or the end of a game, nothing shows where the empty pegs stand. */
        while (fit->learns_disks && fit->phrase != PHRASE_MOVE && cursors.peg < board->game.pegs &&
               board->height[cursors.peg] == 0 && (cursors.peg > 0 || board_tower_peg(board) != PEG_NONE)) {
            fit->widths[cursors.peg++] = 0;
        }
        bool ended = !fit->learns_disks || cursors.peg == board->game.pegs;
        bool alike = true;
        for (size_t i = 0; i < fit->count; i++) {
            const Span rest = rest_of(fit, &cursors, i);
            ended &= rest.size == 0 || fit->specimens[i].runs_on;
            alike &= rest.size > 0 && span_equal(span_head(rest, 1), span_head(rest_of(fit, &cursors, 0), 1));
        }
        if (ended || try_fields(fit, &cursors)) {
            return true;
        }
        if (!alike || (uint8_t)rest_of(fit, &cursors, 0).data[0] <= DISKS_MARK) {
            break;
        }
        phrase_add_text(&fit->out, span_head(rest_of(fit, &cursors, 0), 1));
        for (size_t i = 0; i < fit->count; i++) {
            cursors.at[i]++;
        }
    }
    fit->out.size = size;
    return false;
}

/* What parts two disks may end the one, start the other, or stand between them. */
static bool try_joint(PhraseFit *fit, Span joint) {
    for (size_t attached = 0; attached <= joint.size; attached++) {
        for (size_t trail = 0; trail <= attached; trail++) {
            const Span between = span_head(span_after(joint, trail), joint.size - attached);
            state_phrase_set(fit->template, PHRASE_DISK, span_after(joint, trail + between.size), "{disk}",
                             span_head(joint, trail));
            state_phrase_set(fit->template, PHRASE_BETWEEN_DISKS, between, "", span_of(""));
            if (scan(fit, (Cursors){.peg = 0})) {
                return true;
            }
        }
    }
    return false;
}

/* Tries whatever stands between the names of the two disks at an end of the fullest peg. */
static bool try_styles(PhraseFit *fit) {
    const Specimen *fullest = fit->specimens;
    size_t peg = 0;
    for (size_t i = 0; i < fit->count * MAX_PEGS; i++) {
        if (fit->specimens[i / MAX_PEGS].board.height[i % MAX_PEGS] > fullest->board.height[peg]) {
            fullest = &fit->specimens[i / MAX_PEGS];
            peg = i % MAX_PEGS;
        }
    }
    const Name *names = fit->names->disks[fullest->board.game.puzzle];
    for (size_t way = 0; way < 2 && fullest->board.height[peg] > 1; way++) {
        const Span first = name_span(&names[fullest->board.stack[peg][1 + way]]);
        const Span second = name_span(&names[fullest->board.stack[peg][2 - way]]);
        fit->template->top_first = way == 1;
        Span rest = fullest->text;
        for (const char *at; (at = memmem(rest.data, rest.size, first.data, first.size)) != NULL;) {
            rest = span_between(at + first.size, span_end(rest));
            const char *next =
                memmem(rest.data, MIN(rest.size, LONGEST_JOINT + second.size), second.data, second.size);
            if (next != NULL && try_joint(fit, span_between(rest.data, next))) {
                return true;
            }
        }
    }
    return false;
}

bool template_fit(Template *template, Phrase phrase, const Names *names, const Specimen *specimens,
                  size_t count, Preference preferred) {
    const Template before = *template;
    PhraseFit fit = {template,
                     phrase,
                     names,
                     specimens,
                     count,
                     preferred,
                     .learns_disks = !state_phrases_are_known(template)};
    bool fits = fit.learns_disks && try_styles(&fit) &&
                state_phrases_part(template, names, specimens->board.game.pegs, fit.widths, &fit.out);
    if (!fits) {
        *template = before;
        fit.learns_disks = false;
        fit.out.size = 0;
        fit.effort = 0;
        fits = scan(&fit, (Cursors){.peg = 0});
    }
    fits = fits && phrase_check(buffer_span(&fit.out), phrase, &fit.value) &&
           (phrase != PHRASE_MOVE || phrase_tells_moves(buffer_string(&fit.out)));
    if (fits) {
        state_phrase_set(template, phrase, span_of(""), buffer_string(&fit.out), span_of(""));
    }
    buffer_free(&fit.out);
    buffer_free(&fit.value);
    return fits;
}
