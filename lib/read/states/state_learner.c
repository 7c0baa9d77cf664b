/* The window is sampled in each known syntax, until one surely gives states. Unless that explains them all,
 * layouts are then fitted to the text itself, and the best fit wins. */
#include "huger/read/states/state_learner.h"

#include "huger/base/memory.h"
#include "huger/input/glyphs.h"
#include "huger/read/landmarks.h"
#include "layout_fit.h"
#include "state_meaning.h"

#include <stdlib.h>

enum { WEIGHED_BYTES = 6 * 1024, WEIGHED_LAST_LINES = 2 * MAX_PEGS, FEW_STATES = 5 };
/* A tuple that tells a move has at most this many values. */
enum { MOST_FIELDS_OF_MOVE = 3 };

typedef struct {
    Span window;
    const NameStyle *naming;
    bool has_banner;
    StateSamples samples; /* in the syntax that is being tried */
    States best;
} StateSearch;

/* What the cells hold, right or wrong. */
typedef struct {
    size_t fewest_words; /* in a cell */
    size_t most_words;
    bool has_capitals; /* as Huger's black disks are */
    bool has_strokes;  /* of a picture */
} Contents;

static void add_contents(Contents *contents, Span disks, const CellSyntax *syntax, Buffer *scratch) {
    scratch->size = 0;
    const size_t words = cells_store(disks, syntax, false, scratch);
    contents->fewest_words = MIN(contents->fewest_words, words);
    contents->most_words = MAX(contents->most_words, words);
    const size_t strokes = span_count(disks, '-') + span_count(disks, '_') + span_count(disks, '*');
    contents->has_strokes |= words == 0 && strokes > 2;
    for (size_t i = 0; i < scratch->size; i++) {
        contents->has_capitals |= is_upper(scratch->data[i]);
    }
}

static Contents contents_of(const StateSamples *samples) {
    Contents contents = {.fewest_words = SIZE_MAX};
    Buffer scratch = {0};
    for (const StateSample *sample = samples->items; sample < samples->items + samples->count; sample++) {
        for (size_t i = 0; i < sample->cells.count; i++) {
            add_contents(&contents, sample->cells.cells[i].disks, &samples->syntax, &scratch);
        }
    }
    buffer_free(&scratch);
    return contents;
}

/* Records and tuples have as many values in every cell, where pegs fill and empty. */
static bool fill_and_empty(Contents contents) {
    return contents.fewest_words < contents.most_words;
}

static bool are_in_square_brackets(const StateSamples *samples) {
    return samples->syntax.marks[0] == '[';
}

/* The first cell's label and noun may have run into a title, so the second's are the ones to go by. */
static const RawCell *typical_cell(const StateSamples *samples) {
    return &samples->items[0].cells.cells[1];
}

static bool is_labelled_as_peg(const RawCell *cell, size_t sample_count) {
    const Senses senses = word_senses(cell->label);
    const bool is_word_for_peg = (senses & (SENSES_OF_ROLE | SENSE_PLACE)) && !(senses & SENSES_OF_DIRECTION);
    const bool noun_means_something_else =
        cell->noun.size > 0 && (word_senses(cell->noun) & ~(Senses)SENSE_PEG);
    return (is_short_name(cell->label) || (is_word_for_peg && sample_count > 1)) &&
           !noun_means_something_else;
}

static bool labelled_cells_look_like_states(const StateSamples *samples, Contents contents) {
    const bool are_several = samples->count > 1;
    if (contents.has_strokes || !is_labelled_as_peg(typical_cell(samples), samples->count)) {
        return false;
    }
    if (fill_and_empty(contents)) {
        return are_several || contents.fewest_words == 0;
    }
    /* A buggy program may print every peg as empty, or every peg as full. */
    if (contents.most_words == 0) {
        return is_short_name(typical_cell(samples)->label) &&
               (are_several || are_in_square_brackets(samples));
    }
    return are_several && contents.most_words > MOST_FIELDS_OF_MOVE;
}

/* This is for samples that are seldom legal. They may still be states, which are then wrong. */
static bool look_like_states(const StateSamples *samples, Contents contents) {
    const StateSample *first = samples->items;
    if (first->labelled) {
        return labelled_cells_look_like_states(samples, contents);
    }
    if (samples->syntax.kind == CELLS_COLUMNS) {
        const bool hold_stacks =
            !contents.has_capitals && fill_and_empty(contents) && contents.most_words > 1;
        return first->follows_other_columns && hold_stacks && samples->count > 2;
    }
    const bool are_too_long_for_moves = contents.fewest_words > MOST_FIELDS_OF_MOVE && samples->count > 1;
    return are_in_square_brackets(samples) && (contents.fewest_words == 0 || are_too_long_for_moves);
}

static bool are_surely_states(const StateSearch *search, const Meaning *meaning, Contents contents) {
    const StateSamples *samples = &search->samples;
    const StateSample *first = samples->items;
    const CellKind kind = samples->syntax.kind;
    /* "disk: 1, from: 2, to: 3" is a legal position too. */
    const bool are_records =
        contents.fewest_words == 1 && contents.most_words == 1 && !is_short_name(first->cells.cells[0].label);
    if (are_records || (kind == CELLS_LABELLED && !first->labelled)) {
        return false;
    }
    const bool opens_as_huger =
        contents.has_capitals && meaning->legal > 0 && !has_substance(typical_cell(samples)->disks);
    if (kind == CELLS_LABELLED && (search->has_banner || opens_as_huger)) {
        return true;
    }
    const bool are_mostly_legal = samples->count > 1 && 2 * meaning->legal > samples->count;
    const bool lists_start_well =
        are_in_square_brackets(samples) && meaning->first_is_legal && meaning->legal > 1;
    /* The top row of a drawn tower is "1 | |", so columns need more than a good start. */
    const bool start_as_tower = meaning->first_is_tower && kind != CELLS_COLUMNS;
    return are_mostly_legal || lists_start_well || start_as_tower;
}

/* Between equals, words left over after the cells count against a syntax, and labels count for it. */
static size_t fit_of(const StateSamples *samples, const Meaning *meaning) {
    const size_t merit =
        meaning->legal + 2 * meaning->chained + (meaning->first_is_tower ? meaning->disks : 0);
    if (merit == 0) {
        return 0;
    }
    return 4 * merit + (samples->has_leftovers ? 0U : 2U) + (samples->items->labelled ? 1U : 0U);
}

static States states_of(const StateSamples *samples, const Meaning *meaning, Contents contents) {
    const StateSample *first = samples->items;
    const RawCell *cells = first->cells.cells;
    States states = {.style = {.syntax = samples->syntax,
                               .pegs = first->cells.count,
                               .labelled = first->labelled,
                               .noun = name_of(typical_cell(samples)->noun),
                               .one_line = first->one_line,
                               .continued = samples->continued,
                               .top_first = meaning->top_first,
                               .zero_is_empty = meaning->zero == ZERO_IS_EMPTY},
                     .puzzle = meaning->puzzle,
                     .disks_from_zero = meaning->zero == ZERO_IS_A_DISK,
                     .count = samples->count,
                     .chained = meaning->chained,
                     .first = meaning->first_is_legal ? cells[0].start : NULL,
                     .disks = meaning->disks,
                     .source_cell = meaning->source_cell,
                     .target_cell = meaning->target_cell,
                     .fit = fit_of(samples, meaning)};
    if (meaning->legal == 0) {
        states.puzzle = contents.has_capitals ? PUZZLE_HUGER : PUZZLE_COUNT;
    }
    for (uint8_t i = 0; i < states.style.pegs; i++) {
        states.style.labels[i] = name_of(cells[i].label);
        states.style.order[i] = i;
    }
    return states;
}

static Meaning meaning_of_samples(const StateSearch *search) {
    return meaning_find(&search->samples, search->has_banner, search->naming);
}

/* True where one of them surely gives states. Otherwise the best is the first that looks like them, if any.
 */
static bool try_known_syntaxes(StateSearch *search) {
    static const struct {
        CellKind kind;
        char marks[3];
    } SYNTAXES[] = {{CELLS_LABELLED, ""},   {CELLS_ENCLOSED, "[]"}, {CELLS_ENCLOSED, "()"},
                    {CELLS_ENCLOSED, "{}"}, {CELLS_ENCLOSED, "''"}, {CELLS_ENCLOSED, "\"\""},
                    {CELLS_COLUMNS, "|"},   {CELLS_COLUMNS, "/"},   {CELLS_COLUMNS, ","},
                    {CELLS_COLUMNS, ";"},   {CELLS_COLUMNS, "\t"}};
    StateSamples *samples = &search->samples;
    const Span window = search->window;
    for (size_t i = 0; i < LENGTH_OF(SYNTAXES); i++) {
        const char *marks = SYNTAXES[i].marks;
        if (marks[0] != '\0' && memchr(window.data, marks[0], window.size) == NULL) {
            continue;
        }
        samples->syntax.kind = SYNTAXES[i].kind;
        memcpy(samples->syntax.marks, marks, sizeof samples->syntax.marks);
        samples_gather(window, &search->naming->names, samples);
        if (samples->count == 0) {
            continue;
        }
        const Meaning meaning = meaning_of_samples(search);
        const Contents contents = contents_of(samples);
        const bool is_sure = are_surely_states(search, &meaning, contents);
        if (is_sure || (search->best.count == 0 && look_like_states(samples, contents))) {
            search->best = states_of(samples, &meaning, contents);
        }
        if (is_sure) {
            return true;
        }
    }
    return false;
}

/* A config's names can be any words, which no known syntax would take for pegs and disks. */
static void try_as_rendered(StateSearch *search) {
    samples_gather_as_rendered(search->window, &search->naming->names, &search->samples);
    const Meaning meaning = meaning_of_samples(search);
    if (meaning.first_is_legal) {
        search->best = states_of(&search->samples, &meaning, contents_of(&search->samples));
    }
}

/* A fitted layout must show a move, or else a tower for certain. */
static bool shows_states(const StateSamples *samples, const Meaning *meaning) {
    const bool shows_tower =
        meaning->first_is_tower && samples->count > 1 && (samples->items->labelled || meaning->legal > 1);
    return meaning->chained > 0 || shows_tower;
}

/* The numbers in moves look like stacks now and then, and any two of them like a stack of two. */
static bool may_be_chance(const StateSamples *samples, const Meaning *meaning) {
    if (meaning->disks > 2) {
        return 2 * meaning->legal < samples->count && !meaning->first_is_tower;
    }
    const bool is_short_game_from_tower = meaning->first_is_tower && samples->count <= FEW_STATES;
    return meaning->legal < samples->count && !is_short_game_from_tower;
}

static void add_ends_of(Buffer *out, Span window) {
    const size_t last_lines_at = span_without_lines(window, WEIGHED_LAST_LINES).size;
    buffer_add(out, span_head(window, WEIGHED_BYTES));
    /* The newline before the last lines is kept, to end the line that was cut. */
    buffer_add(out, span_after(window, MAX(WEIGHED_BYTES + 1, last_lines_at) - 1));
}

static void gather_by_layout(StateSearch *search, const StateLayout *layout, Span text) {
    search->samples.syntax = (CellSyntax){.kind = CELLS_FITTED, .layout = *layout};
    samples_gather(text, &search->naming->names, &search->samples);
}

/* There may be many, so they are weighed on the window's two ends only. */
static void try_fitted_layouts(StateSearch *search) {
    StateLayout layouts[MAX_LAYOUTS];
    const size_t count = layouts_fit(search->window, search->naming->pegs, layouts);
    if (count == 0) {
        return;
    }
    const StateSamples *samples = &search->samples;
    Buffer ends = {0};
    add_ends_of(&ends, search->window);
    const StateLayout *best = NULL;
    size_t best_fit = search->best.fit;
    size_t best_count = search->best.count;
    for (const StateLayout *layout = layouts; layout < layouts + count; layout++) {
        gather_by_layout(search, layout, buffer_span(&ends));
        const Meaning meaning = meaning_of_samples(search);
        const size_t fit = fit_of(samples, &meaning);
        const bool is_better = fit > best_fit || (fit == best_fit && samples->count > best_count);
        if (is_better && shows_states(samples, &meaning) && !may_be_chance(samples, &meaning)) {
            best = layout;
            best_fit = fit;
            best_count = samples->count;
        }
    }
    buffer_free(&ends);
    if (best != NULL) {
        gather_by_layout(search, best, search->window);
        const Meaning meaning = meaning_of_samples(search);
        search->best = states_of(samples, &meaning, contents_of(samples));
    }
}

static bool has_banner(Span window) {
    while (window.size > 0) {
        if (landmark_banner(span_cut(&window, '\n')).size > 0) {
            return true;
        }
    }
    return false;
}

States states_learn(Span window, const NameStyle *naming) {
    if (window.size == 0) {
        return states_none();
    }
    StateSearch *search = memory_resize(NULL, sizeof *search);
    search->window = window;
    search->naming = naming;
    search->has_banner = has_banner(window);
    search->samples.pegs = naming->pegs;
    search->best = states_none();

    const bool is_sure = try_known_syntaxes(search);
    if (search->has_banner && search->best.first == NULL) {
        try_as_rendered(search);
    }
    const States *best = &search->best;
    const bool make_a_game = best->count >= MIN_PEGS && best->chained + 1 >= best->count;
    const bool cannot_be_bettered =
        is_sure && best->style.syntax.kind == CELLS_LABELLED && (search->has_banner || make_a_game);
    if (!cannot_be_bettered) {
        try_fitted_layouts(search);
    }
    States states = search->best;
    states.has_banner = search->has_banner;
    free(search);
    return states;
}

void states_erase(char *window, size_t size, const Reading *reading) {
    if (reading->states.syntax.kind == CELLS_NONE) {
        return;
    }
    CellCursor cursor = {0};
    for (Span rest = {window, size}; rest.size > 0;) {
        const Span line = span_cut(&rest, '\n');
        RawCells raw;
        cells_split(line, &reading->states.syntax, &reading->naming.names, &raw);
        if (raw.count == 0 && !cursor.may_continue) {
            continue;
        }
        ShownPegs shown;
        const Span cells = cells_read(line, reading, &cursor, &shown);
        cursor.may_continue = cells.data != NULL && reading->states.continued;
        if (cells.data == NULL) {
            continue;
        }
        const bool has_more_to_say = has_substance(span_between(span_end(cells), span_end(line)));
        const char *end = has_more_to_say ? span_end(cells) : span_end(line);
        memset(window + (cells.data - window), ' ', (size_t)(end - cells.data));
    }
}
