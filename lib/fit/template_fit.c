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
static bool pass(PhraseFit *fit, Cursors *cursors, Field field, int32_t width) {
    for (size_t i = 0; i < fit->count; i++) {
        value_of(fit, i, field, cursors->peg);
        template_pad(&fit->value, 0, width);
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
    bool varies;
} Padding;

static bool measure(PhraseFit *fit, const Cursors *cursors, Field field, bool on_the_right,
                    Padding *padding) {
    *padding = (Padding){.fewest = SIZE_MAX};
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
        padding->varies |= i > 0 && columns != padding->longest;
        padding->width = spaces >= padding->most ? columns + spaces : padding->width;
        padding->fewest = MIN(padding->fewest, spaces);
        padding->most = MAX(padding->most, spaces);
        padding->longest = MAX(padding->longest, columns);
    }
    return true;
}

/* Spaces that every value has are its padding too, but for one that parts it from a word. Where the values
 * are all of one length, only a number with more spaces than that before it is padded. */
static int32_t width_of(PhraseFit *fit, const Cursors *cursors, Field field, bool on_the_right) {
    Padding padding;
    if (!measure(fit, cursors, field, on_the_right, &padding) ||
        (padding.fewest == padding.most && (padding.varies || on_the_right || field > FIELD_DISK))) {
        return 0;
    }
    const Span after = span_after(rest_of(fit, cursors, 0), value_of(fit, 0, field, cursors->peg).size);
    const Span beyond = span_after(after, count_spaces(after));
    const bool is_tight = on_the_right
                              ? beyond.size == 0 || is_one_of(beyond.data[0], "\n])}")
                              : fit->out.size == 0 || is_one_of(fit->out.data[fit->out.size - 1], "\n[(#");
    const size_t usual = is_tight ? 0 : 1;
    const size_t wanted =
        on_the_right && fit->preferred.spaces.known ? (size_t)fit->preferred.spaces.value : usual;
    const size_t kept =
        padding.longest + padding.fewest > padding.width ? padding.fewest : MIN(padding.fewest, wanted);
    const size_t width = MIN(padding.width - kept, MAX_FIELD_WIDTH);
    return (!on_the_right && kept > 0) || padding.most == 0 ? 0
           : on_the_right                                   ? -(int32_t)width
                                                            : (int32_t)width;
}

static bool scan(PhraseFit *fit, Cursors cursors);

static bool try_field(PhraseFit *fit, const Cursors *cursors, Field field) {
    const size_t size = fit->out.size;
    const int32_t widths[] = {field == FIELD_STATE ? 0 : width_of(fit, cursors, field, false),
                              field == FIELD_STATE ? 0 : width_of(fit, cursors, field, true), 0};
    for (size_t i = 0; i < LENGTH_OF(widths); i++) {
        Cursors next = *cursors;
        if ((widths[i] == 0 && i + 1 < LENGTH_OF(widths)) || !pass(fit, &next, field, widths[i])) {
            continue;
        }
        if (field == FIELD_DISKS) {
            fit->widths[next.peg++] = widths[i];
            buffer_char(&fit->out, DISKS_MARK);
        } else {
            buffer_printf(&fit->out, widths[i] == 0 ? "{%s}" : "{%s:%d}", FIELD_NAMES[field], widths[i]);
        }
        if (scan(fit, next)) {
            return true;
        }
        fit->out.size = size;
    }
    return false;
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
    const Span after = span_after(rest_of(fit, cursors, 0), value_of(fit, 0, field, 0).size);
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
