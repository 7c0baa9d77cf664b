#include "huger/read/states/state_learner.h"

#include "huger/base/memory.h"
#include "huger/input/glyphs.h"
#include "huger/read/landmarks.h"
#include "huger/read/names/naming.h"
#include "state_samples.h"

#include <stdlib.h>

enum { WEIGHED_BYTES = 6 * 1024 };

typedef enum { ZERO_IS_NOTHING_SPECIAL, ZERO_IS_EMPTY, ZERO_IS_A_DISK } Zero;

/* One way to understand the samples, and how well it does. */
typedef struct {
    Puzzle puzzle;
    bool top_first;
    Zero zero;
    size_t legal;
    size_t chained; /* of those, how many are one move from the one before */
    bool first_legal;
    bool first_is_tower;
    size_t source_cell;
    size_t target_cell;
    size_t disks;
} Meaning;

static void weigh(const StateSamples *samples, const Names *names, State *state, Meaning *meaning) {
    bool stirs = false;
    Board last = {.game.pegs = 0};
    for (size_t i = 0; i < samples->count; i++) {
        const RawCells *cells = &samples->items[i].cells;
        state_clear(state);
        for (size_t peg = 0; peg < cells->count; peg++) {
            cells_store(cells->cells[peg].disks, &samples->syntax, meaning->zero == ZERO_IS_EMPTY,
                        &state->pegs[peg]);
        }
        Board board;
        if (!state_parse(state, meaning->puzzle, (uint8_t)cells->count, (Spelling){names, meaning->top_first},
                         &board)) {
            continue;
        }
        meaning->chained += board_leads_to(&last, &board);
        last = board;
        meaning->first_legal |= i == 0;
        meaning->disks = meaning->legal == 0 ? game_disk_count(board.game) : meaning->disks;
        meaning->first_is_tower |= i == 0 && board_tower_peg(&board) != PEG_NONE;
        const uint8_t top =
            board_peg_of(&board, (Disk)(game_largest_disk(board.game) + game_disk_count(board.game) - 1));
        meaning->source_cell = meaning->legal++ == 0 ? board_peg_of(&board, game_largest_disk(board.game))
                                                     : meaning->source_cell;
        meaning->target_cell = meaning->target_cell == MAX_PEGS && top != meaning->source_cell && i < 2
                                   ? top
                                   : meaning->target_cell;
        stirs |= top != meaning->source_cell;
    }
    /* States that never change are wrong whichever peg is which. */
    if (!stirs && meaning->legal > 2) {
        meaning->target_cell = meaning->source_cell == 0;
    }
}

/* Illegal moves can leave more states that are legal upside down, so the first state counts for much. */
static size_t support_of(Meaning meaning) {
    return meaning.legal * (meaning.first_is_tower ? 4 : meaning.first_legal ? 3 : 1);
}

static Meaning best_meaning(const StateSamples *samples, bool bannered, const Reading *reading) {
    Names *from_zero = NULL;
    State state = {0};
    Meaning best = {reading->naming.puzzle, .source_cell = MAX_PEGS, .target_cell = MAX_PEGS};
    for (uint32_t way = 0; way < (bannered ? 4 : 8) && best.legal < samples->count; way++) {
        /* The puzzle that is expected goes first, and so wins a tie. */
        const bool huger = way % 4 == (reading->naming.puzzle == PUZZLE_HUGER ? 0 : 1);
        Meaning meaning = {huger ? PUZZLE_HUGER : PUZZLE_HANOI, way >= 4,
                           way % 4 < 2 ? ZERO_IS_NOTHING_SPECIAL : (Zero)(way % 4 - 1),
                           .target_cell = MAX_PEGS};
        if (meaning.zero == ZERO_IS_A_DISK && from_zero == NULL) {
            from_zero = memory_copy(&reading->naming.names, sizeof reading->naming.names);
            naming_start_disks_at_zero(from_zero);
        }
        weigh(samples, meaning.zero == ZERO_IS_A_DISK ? from_zero : &reading->naming.names, &state, &meaning);
        best = support_of(meaning) > support_of(best) ? meaning : best;
    }
    free(from_zero);
    state_free(&state);
    return best;
}

/* What the cells hold, right or wrong. */
typedef struct {
    size_t fewest; /* words in a cell */
    size_t most;
    bool letters;
    bool strokes; /* of a picture */
} Contents;

static Contents contents_of(const StateSamples *samples) {
    Contents contents = {.fewest = SIZE_MAX};
    Buffer peg = {0};
    for (const StateSample *sample = samples->items; sample < samples->items + samples->count; sample++) {
        for (const RawCell *cell = sample->cells.cells; cell < sample->cells.cells + sample->cells.count;
             cell++) {
            peg.size = 0;
            const size_t words = cells_store(cell->disks, &samples->syntax, false, &peg);
            contents.fewest = MIN(contents.fewest, words);
            contents.most = MAX(contents.most, words);
            contents.strokes |= words == 0 && span_count(cell->disks, '-') + span_count(cell->disks, '_') +
                                                      span_count(cell->disks, '*') >
                                                  2;
            for (size_t i = 0; i < peg.size; i++) {
                contents.letters |= is_upper(peg.data[i]);
            }
        }
    }
    buffer_free(&peg);
    return contents;
}

/* Records and tuples have as many values in every cell, where pegs fill and empty. */
static bool has_the_shape_of_states(const StateSamples *samples, Contents contents) {
    const StateSample *first = samples->items;
    const RawCell *cell = &first->cells.cells[1];
    const bool uneven = contents.fewest < contents.most;
    if (first->labelled) {
        const Senses senses = word_senses(cell->label);
        const bool peg_like =
            is_short_name(cell->label) || (samples->count > 1 && (senses & (SENSES_OF_ROLE | SENSE_PLACE)) &&
                                           !(senses & SENSES_OF_DIRECTION));
        return !contents.strokes && peg_like &&
               (cell->noun.size == 0 || !(word_senses(cell->noun) & ~(Senses)SENSE_PEG)) &&
               (uneven ? samples->count > 1 || contents.fewest == 0
                       : (samples->count > 1 || (contents.most == 0 && samples->syntax.marks[0] == '[')) &&
                             (contents.most == 0 ? is_short_name(cell->label) : contents.most > 3));
    }
    if (samples->syntax.kind == CELLS_COLUMNS) {
        return first->after_words && !contents.letters && uneven && contents.most > 1 && samples->count > 2;
    }
    return samples->syntax.marks[0] == '[' &&
           (contents.fewest == 0 || (contents.fewest > 3 && samples->count > 1));
}

static bool are_surely_states(const StateSamples *samples, Meaning meaning, Contents contents,
                              bool bannered) {
    const StateSample *first = samples->items;
    const CellKind kind = samples->syntax.kind;
    const bool records =
        contents.fewest == 1 && contents.most == 1 && !is_short_name(first->cells.cells[0].label);
    if (records || (kind == CELLS_LABELLED && !first->labelled)) {
        return false;
    }
    const bool as_assigned =
        kind == CELLS_LABELLED &&
        (bannered || (contents.letters && meaning.legal > 0 && !has_substance(first->cells.cells[1].disks)));
    /* The top row of a drawn tower is "1 | |", so columns need more than a good start. */
    const bool mostly_legal = samples->count > 1 && 2 * meaning.legal > samples->count;
    const bool starts_well = samples->syntax.marks[0] == '[' && meaning.first_legal && meaning.legal > 1;
    return as_assigned || mostly_legal || starts_well || (meaning.first_is_tower && kind != CELLS_COLUMNS);
}

/* Between equals, words left over after the cells count against a syntax, and labels for it. */
static size_t fit_of(const StateSamples *samples, Meaning meaning) {
    const size_t merit = meaning.legal + 2 * meaning.chained + (meaning.first_is_tower ? meaning.disks : 0);
    return merit == 0 ? 0 : 4 * merit + (samples->has_leftovers ? 0U : 2U) + samples->items->labelled;
}

static States adopt(const StateSamples *samples, Meaning meaning, Contents contents) {
    const StateSample *first = samples->items;
    const RawCell *cells = first->cells.cells;
    States states = {{samples->syntax, first->cells.count, first->labelled, .noun = name_of(cells[1].noun),
                      .one_line = first->one_line, .continued = samples->continued,
                      .top_first = meaning.top_first, .zero_is_empty = meaning.zero == ZERO_IS_EMPTY},
                     meaning.legal > 0  ? meaning.puzzle
                     : contents.letters ? PUZZLE_HUGER
                                        : PUZZLE_COUNT,
                     meaning.zero == ZERO_IS_A_DISK,
                     samples->count,
                     meaning.first_legal ? cells[0].start : NULL,
                     meaning.source_cell,
                     meaning.target_cell,
                     meaning.disks,
                     meaning.chained,
                     fit_of(samples, meaning)};
    for (uint8_t i = 0; i < states.style.pegs; i++) {
        states.style.labels[i] = name_of(cells[i].label);
        states.style.order[i] = i;
    }
    return states;
}

/* A fitted layout must do better than any that is known, and show a move, or else a tower for certain. They
 * are weighed on the window's two ends. */
static States fit_states(Span window, bool bannered, const Reading *blank, States states,
                         StateSamples *samples) {
    enum { FEW_STATES = 5 };
    StateLayout layouts[MAX_LAYOUTS];
    const size_t count = layouts_fit(window, blank->naming.pegs, layouts);
    const StateLayout *best = NULL;
    Buffer ends = {0};
    buffer_add(&ends, span_head(window, count > 0 ? WEIGHED_BYTES : 0));
    buffer_add(&ends,
               span_after(window, count > 0 ? MAX(WEIGHED_BYTES + 1,
                                                  span_without_lines(window, 2 * (size_t)MAX_PEGS).size) -
                                                  1
                                            : SIZE_MAX));
    for (size_t i = 0; i < count; i++) {
        samples->syntax = (CellSyntax){CELLS_FITTED, .layout = layouts[i]};
        samples_gather(buffer_span(&ends), &blank->naming.names, false, samples);
        const Meaning meaning = best_meaning(samples, bannered, blank);
        const bool is_evident = meaning.chained > 0 || (meaning.first_is_tower && samples->count > 1 &&
                                                        (samples->items->labelled || meaning.legal > 1));
        /* The numbers in moves look like stacks now and then, and any two like a stack of two. */
        const bool is_chance =
            meaning.disks <= 2
                ? meaning.legal < samples->count && !(meaning.first_is_tower && samples->count <= FEW_STATES)
                : 2 * meaning.legal < samples->count && !meaning.first_is_tower;
        const size_t fit = fit_of(samples, meaning);
        if (is_evident && !is_chance &&
            (fit > states.fit || (fit == states.fit && samples->count > states.count))) {
            best = &layouts[i];
            states.fit = fit;
            states.count = samples->count;
        }
    }
    buffer_free(&ends);
    if (best == NULL) {
        return states;
    }
    samples->syntax = (CellSyntax){CELLS_FITTED, .layout = *best};
    samples_gather(window, &blank->naming.names, false, samples);
    return adopt(samples, best_meaning(samples, bannered, blank), contents_of(samples));
}

States states_learn(Span window, bool bannered, const Reading *blank) {
    static const struct {
        CellKind kind;
        char marks[3];
    } SYNTAXES[] = {{CELLS_LABELLED, ""},   {CELLS_ENCLOSED, "[]"}, {CELLS_ENCLOSED, "()"},
                    {CELLS_ENCLOSED, "{}"}, {CELLS_ENCLOSED, "''"}, {CELLS_ENCLOSED, "\"\""},
                    {CELLS_COLUMNS, "|"},   {CELLS_COLUMNS, "/"},   {CELLS_COLUMNS, ","},
                    {CELLS_COLUMNS, ";"},   {CELLS_COLUMNS, "\t"}};
    StateSamples *samples = memory_resize(NULL, sizeof *samples);
    samples->pegs = blank->naming.pegs;
    States states = {.puzzle = PUZZLE_COUNT, .source_cell = MAX_PEGS};
    bool sure = false;
    for (size_t i = 0; i < LENGTH_OF(SYNTAXES) && !sure; i++) {
        samples->syntax.kind = SYNTAXES[i].kind;
        memcpy(samples->syntax.marks, SYNTAXES[i].marks, sizeof SYNTAXES[i].marks);
        const bool marked =
            i == 0 || (window.size > 0 && memchr(window.data, SYNTAXES[i].marks[0], window.size) != NULL);
        samples_gather(span_head(window, marked ? SIZE_MAX : 0), &blank->naming.names, i == 0, samples);
        if (samples->count > 0) {
            const Meaning meaning = best_meaning(samples, bannered, blank);
            const Contents contents = contents_of(samples);
            sure = are_surely_states(samples, meaning, contents, bannered);
            states = sure || (states.count == 0 && has_the_shape_of_states(samples, contents))
                         ? adopt(samples, meaning, contents)
                         : states;
        }
    }
    /* A config's names can be any words, which nothing above would take for pegs and disks. */
    if (bannered && states.first == NULL) {
        samples_gather_as_rendered(window, &blank->naming.names, samples);
        const Meaning meaning = best_meaning(samples, bannered, blank);
        states = meaning.first_legal ? adopt(samples, meaning, contents_of(samples)) : states;
    }
    if (window.size > 0 && (!sure || states.style.syntax.kind != CELLS_LABELLED ||
                            (!bannered && (states.chained + 1 < states.count || states.count < MIN_PEGS)))) {
        states = fit_states(window, bannered, blank, states, samples);
    }
    free(samples);
    return states;
}

void states_erase(char *window, size_t size, const Reading *reading) {
    CellCursor cursor = {0};
    for (Span rest = {window, reading->states.syntax.kind == CELLS_NONE ? 0 : size}; rest.size > 0;) {
        const Span line = span_cut(&rest, '\n');
        RawCells raw;
        cells_split(line, &reading->states.syntax, &reading->naming.names, &raw);
        ShownPegs shown;
        const Span region =
            raw.count > 0 || cursor.open ? cells_read(line, reading, &cursor, &shown) : (Span){0};
        cursor.open = region.data != NULL && reading->states.continued;
        if (region.data != NULL) {
            const bool more = has_substance(span_between(span_end(region), span_end(line)));
            memset(window + (region.data - window), ' ',
                   more ? region.size : (size_t)(span_end(line) - region.data));
        }
    }
}
