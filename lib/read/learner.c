#include "huger/read/learner.h"

#include "huger/base/memory.h"
#include "huger/read/moves/wording_learner.h"
#include "huger/read/names/name_learner.h"
#include "huger/read/notes/echo_finder.h"
#include "peg_binding.h"
#include "window_text.h"

#include <stdlib.h>

enum { MOST_MATCHER_STEPS = 1 << 18 };

/* What the learners have found so far, beside the reading itself. */
typedef struct {
    Window window;
    const ReadOptions *options;
    Pictures pictures;
    WindowText text;
    States states;
    WordingFindings wording;
    UsedNames used;
} Lesson;

/* Printed states such as "321 | - | -" can pass for the picture of a smaller game. */
static bool are_printed_states(const Pictures *pictures, Span text, const NameStyle *naming) {
    /* The digits of colour codes would pass for states in their turn. */
    if (span_count(text, '\x1b') > 0) {
        return false;
    }
    const States states = states_learn(text, naming);
    if (states.disks <= pictures->drawing.disk_count) {
        return false;
    }
    const bool start_together =
        states.count > 2 && states.first != NULL &&
        span_count(span_between(pictures->first, MAX(states.first, pictures->first)), '\n') == 0;
    return start_together || states.chained > 1;
}

static Pictures learn_pictures(const Window *window, const NameStyle *naming) {
    if (window->in_list || window->has_no_pictures) {
        return (Pictures){0};
    }
    const Pictures pictures = pictures_learn(window->text);
    if (pictures.frames == 0 || are_printed_states(&pictures, window->text, naming)) {
        return (Pictures){0};
    }
    return pictures;
}

/* Pictures stand in for printed states where there are none, since they too show the pegs and their labels.
 */
static States states_of_pictures(const Pictures *pictures) {
    const PictureStyle *drawing = &pictures->drawing;
    States states = {.style = {.pegs = drawing->pegs, .labelled = drawing->labelled},
                     .puzzle = drawing->puzzle,
                     .count = MIN(pictures->frames, MAX_SAMPLED_STATES),
                     .source_cell = pictures->source_peg,
                     .target_cell = pictures->target_peg};
    memcpy(states.style.labels, drawing->labels, sizeof drawing->labels);
    for (uint8_t peg = 0; peg < MAX_PEGS; peg++) {
        states.style.order[peg] = peg;
    }
    return states;
}

/* By its heading, which leaves no room for states: | Step | Disk | From | To | */
static bool has_table_of_bare_moves(Span text) {
    enum { MOST_BARS = 5 };
    while (text.size > 0) {
        const Span line = span_cut(&text, '\n');
        const size_t bars = span_count(line, '|');
        if (bars > 1) {
            return bars <= MOST_BARS && span_find(line, "from") != NULL && span_find(line, "to") != NULL;
        }
    }
    return false;
}

static States learn_states(const Lesson *lesson, const NameStyle *naming) {
    /* From a tower, the rows of such a table soon stop looking like states. From other positions they may
     * not. */
    const bool may_mislead =
        lesson->options->starts_at_position && has_table_of_bare_moves(lesson->text.abridged);
    if (lesson->window.in_list || may_mislead) {
        return states_none();
    }
    const States printed = states_learn(lesson->text.abridged, naming);
    if (printed.count >= 2 || lesson->pictures.frames == 0) {
        return printed;
    }
    States drawn = states_of_pictures(&lesson->pictures);
    drawn.first = lesson->text.abridged.data;
    drawn.has_banner = printed.has_banner;
    return drawn;
}

/* States show the puzzle and its disks better than moves can, and the wording is learned with those names. */
static void take_disks_from_states(const Lesson *lesson, NameStyle *naming) {
    if (!lesson->options->puzzle_fixed && lesson->states.puzzle != PUZZLE_COUNT) {
        naming->puzzle = lesson->states.puzzle;
    }
    if (lesson->states.disks_from_zero) {
        naming_count_disks_from_zero(naming);
    }
}

/* With many pegs, a short answer such as "B E" looks like no move until its names are known to be pegs. */
static WordingFindings learn_with_usual_pegs(WordingEvidence evidence, uint32_t pegs, Wording *wording) {
    static const struct {
        Naming naming;
        uint32_t first;
    } SERIES[] = {{NAMING_LETTERS, 1}, {NAMING_NUMBERS, 0}, {NAMING_NUMBERS, 1}};
    WordingFindings findings = {0};
    Name names[MAX_PEGS];
    evidence.given_pegs = (KnownNames){.names = names, .count = pegs};
    for (size_t i = 0; i < LENGTH_OF(SERIES) && wording->form == FORM_NOTHING; i++) {
        for (uint32_t peg = 0; peg < pegs; peg++) {
            names[peg] = name_in_series(SERIES[i].naming, SERIES[i].first + peg);
        }
        findings = wording_learn(&evidence, wording);
    }
    return findings;
}

static WordingFindings learn_wording(const Lesson *lesson, const Names *names, Wording *wording) {
    const ReadOptions *options = lesson->options;
    const StateStyle *style = &lesson->states.style;
    WordingEvidence evidence = {.window = &lesson->window,
                                .text = lesson->text.abridged,
                                .states = &lesson->states,
                                .frames = lesson->pictures.frames,
                                .is_painted = lesson->pictures.drawing.painted,
                                .given_pegs = {.names = options->peg_names, .count = options->peg_name_count},
                                .names = names};
    if (options->peg_name_count == 0 && style->labelled) {
        evidence.given_pegs = (KnownNames){.names = style->labels, .count = style->pegs};
    }
    WordingFindings findings = wording_learn(&evidence, wording);
    if (wording->form == FORM_NOTHING && options->is_posed_by_position && evidence.given_pegs.count == 0) {
        findings = learn_with_usual_pegs(evidence, options->pegs, wording);
    }
    return findings;
}

/* Patterns that were learned from chance lines can be slow to match. So a search by learned patterns starts
 * near their first row, and stops in time. `text` is the lesson's, whole or abridged. */
static Scope scope_of_moves(const Lesson *lesson, Span text) {
    const char *first_row = lesson->wording.first_row;
    if (first_row == NULL) {
        return (Scope){text, SIZE_MAX};
    }
    const char *start = lesson->text.abridged.data;
    if (first_row - start > LEAD_IN_BYTES) {
        const char *newline = memchr(first_row - LEAD_IN_BYTES, '\n', LEAD_IN_BYTES);
        start = newline != NULL ? newline + 1 : first_row - LEAD_IN_BYTES;
    }
    return (Scope){span_after(text, (size_t)(start - lesson->text.abridged.data)), MOST_MATCHER_STEPS};
}

static void learn_names(Lesson *lesson, Reading *reading) {
    NameStyle *naming = &reading->naming;
    naming->named_pegs = (uint8_t)lesson->wording.peg_count;
    memcpy(naming->names.pegs, lesson->wording.pegs, lesson->wording.peg_count * sizeof(Name));
    if (reading->wording.form == FORM_WORDED || reading->wording.form == FORM_AMBIGUOUS) {
        names_collect(scope_of_moves(lesson, lesson->text.whole), lesson->options, reading, &lesson->used);
    }
    names_learn(&lesson->used, &lesson->states, lesson->options, naming);
}

static void take_pegs_of(const NameStyle *other, NameStyle *naming) {
    memcpy(naming->names.pegs, other->names.pegs, sizeof naming->names.pegs);
    naming->named_pegs = other->named_pegs;
    naming->peg_order = other->peg_order;
}

/* False, leaving the reading as it was, where there is no precedent or its wording finds no move here. */
static bool follow_precedent(Lesson *lesson, Reading *reading) {
    const Reading *precedent = lesson->options->precedent;
    if (precedent == NULL || lesson->window.in_list) {
        return false;
    }
    Reading *tried = memory_copy(reading, sizeof *reading);
    tried->wording = precedent->wording;
    tried->wording.has_precedent = true;
    const bool has_its_pegs =
        precedent->naming.pegs == tried->naming.pegs && lesson->options->peg_name_count == 0;
    if (has_its_pegs) {
        take_pegs_of(&precedent->naming, &tried->naming);
    }
    names_collect(scope_of_moves(lesson, lesson->text.whole), lesson->options, tried, &lesson->used);
    const bool fits = lesson->used.moves > 0;
    if (fits) {
        names_learn(&lesson->used, &lesson->states, lesson->options, &tried->naming);
        if (has_its_pegs) {
            take_pegs_of(&precedent->naming, &tried->naming);
        }
        *reading = *tried;
    } else {
        lesson->used = (UsedNames){0};
    }
    free(tried);
    return fits;
}

/* In the window; 0 where it has no move. */
static size_t first_move_at(const Lesson *lesson) {
    return lesson->used.moves > 0 ? window_text_origin(&lesson->text, lesson->used.first_move) : 0;
}

/* True where a legal state, and any picture, come before the first move. */
static bool shows_start(const Lesson *lesson) {
    const WindowText *text = &lesson->text;
    if (lesson->states.first == NULL) {
        return false;
    }
    if (lesson->used.moves == 0) {
        return true;
    }
    const bool state_comes_first =
        lesson->states.first - text->abridged.data < lesson->used.first_move - text->whole.data;
    if (lesson->pictures.frames == 0) {
        return state_comes_first;
    }
    return state_comes_first &&
           (size_t)(lesson->pictures.first - lesson->window.text.data) < first_move_at(lesson);
}

static void bind_pictures(const Lesson *lesson, Reading *reading) {
    PictureStyle *drawing = &reading->drawing;
    StateStyle *style = &reading->states;
    const bool tell_the_moves = reading->wording.form == FORM_STATES;
    const bool labels_have_no_order = reading->naming.peg_order == PEGS_UNORDERED || style->unchecked;
    if (tell_the_moves && drawing->labelled && labels_have_no_order) {
        names_take_as_drawn(drawing, &reading->naming);
        *style = states_of_pictures(&lesson->pictures).style;
        style->opens_run = true;
    }
    bind_drawing(style, drawing);
    drawing->unchecked = !tell_the_moves && (!lesson->pictures.understood || style->unchecked);
    style->unchecked = false;
    if (drawing->unchecked && style->syntax.kind == CELLS_NONE) {
        style->opens_run = false;
    }
}

/* Only once the pegs have their names can a cell or a drawn tower be tied to one. */
static void bind_pegs(const Lesson *lesson, Reading *reading) {
    reading->states = bind_states(&lesson->states, &lesson->used, &reading->naming);
    reading->states.opens_run = !reading->states.unchecked && shows_start(lesson);
    if (lesson->pictures.frames > 0) {
        bind_pictures(lesson, reading);
    }
}

/* Echoes are found by reading the window as the reader will, so they come last. */
static void learn_echoes(const Lesson *lesson, Reading *reading) {
    const Scope scope = scope_of_moves(lesson, lesson->text.abridged);
    const size_t lines = span_count(scope.text, '\n');
    const bool is_abridged = lines < span_count(scope_of_moves(lesson, lesson->text.whole).text, '\n');
    echoes_learn(scope, is_abridged ? MIN(lesson->used.moves, lines) : lesson->used.moves, reading);
}

Findings learner_read(Window window, const ReadOptions *options, Reading *reading) {
    Lesson *lesson = memory_zeroed(1, sizeof *lesson);
    lesson->window = window;
    lesson->options = options;
    reading_reset(reading, options);
    wording_begin(&window, &reading->wording);

    lesson->pictures = learn_pictures(&window, &reading->naming);
    reading->drawing = lesson->pictures.drawing;
    window_text_prepare(&lesson->text, window.text, &lesson->pictures, reading);

    lesson->states = learn_states(lesson, &reading->naming);
    reading->states = lesson->states.style;
    take_disks_from_states(lesson, &reading->naming);
    window_text_erase_states(&lesson->text, reading);

    const bool has_precedent = follow_precedent(lesson, reading);
    if (!has_precedent) {
        lesson->wording = learn_wording(lesson, &reading->naming.names, &reading->wording);
        learn_names(lesson, reading);
    }
    bind_pegs(lesson, reading);
    if (reading->wording.form == FORM_WORDED && !lesson->wording.has_only_tuples && !has_precedent) {
        learn_echoes(lesson, reading);
    }

    const Findings findings = {.moves = lesson->used.moves,
                               .first_move_at = first_move_at(lesson),
                               .pegs_settled = options->peg_name_count > 0 ||
                                               names_are_settled(&lesson->used, &reading->naming)};
    window_text_free(&lesson->text);
    free(lesson);
    return findings;
}
