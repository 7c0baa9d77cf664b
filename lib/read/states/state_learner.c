#include "huger/read/states/state_learner.h"

#include "huger/base/memory.h"
#include "huger/input/glyphs.h"
#include "huger/read/landmarks.h"
#include "huger/read/naming.h"
#include "huger/read/states/cells.h"

#include <stdlib.h>

enum { MAX_SAMPLES = 12, WEIGHED_BYTES = 6 * 1024 };

/* The cells of what may be one state. */
typedef struct {
    RawCells cells;
    bool labelled;
    bool one_line;
    bool after_words; /* other columns stand before them */
} StateSample;

typedef struct {
    CellSyntax syntax;
    StateSample items[MAX_SAMPLES];
    size_t count;
    size_t pegs; /* the number expected */
    bool continued;
    bool has_leftovers;
} StateSamples;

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

static bool labels_belong_together(const RawCell *a, const RawCell *b, bool one_line) {
    return a->label.size > 0 && b->label.size > 0 && !span_alike(a->label, b->label) &&
           span_is_digits(a->label) == span_is_digits(b->label) &&
           is_short_name(a->label) == is_short_name(b->label) && (one_line || span_alike(a->noun, b->noun));
}

static void drop_first(RawCells *cells) {
    memmove(cells->cells, cells->cells + 1, --cells->count * sizeof *cells->cells);
}

/* A heading such as "Start:" looks like an empty peg. */
static bool is_heading(const RawCell *cell) {
    return !is_short_name(cell->label) && !has_substance(cell->disks);
}

static void finish_sample(StateSamples *samples, StateSample *sample) {
    RawCells *cells = &sample->cells;
    while (cells->count > samples->pegs &&
           (sample->labelled ? is_heading(cells->cells) : sample->after_words)) {
        drop_first(cells);
    }
    while (sample->labelled && cells->count > samples->pegs && is_heading(&cells->cells[cells->count - 1])) {
        cells->count--;
    }
    if (cells->count >= MIN_PEGS && cells->count <= MAX_PEGS && samples->count < MAX_SAMPLES) {
        samples->items[samples->count++] = *sample;
    }
    cells->count = 0;
}

static void add_one_line(StateSamples *samples, const RawCells *cells, Span line) {
    StateSample sample = {*cells, .one_line = true};
    const RawCell *last = &cells->cells[cells->count - 1];
    const char mark = samples->syntax.marks[0];
    sample.labelled = labels_belong_together(last - 1, last, true);
    sample.after_words = samples->syntax.kind == CELLS_COLUMNS &&
                         (!is_one_of(mark, "|/") || span_count(line, mark) >= cells->count ||
                          (cells->count > samples->pegs && line.data[0] == '|'));
    while (sample.labelled && !labels_belong_together(&sample.cells.cells[0], last, true)) {
        drop_first(&sample.cells);
    }
    finish_sample(samples, &sample);
}

static void add_line_cell(StateSamples *samples, StateSample *open, const RawCell *cell) {
    RawCells *cells = &open->cells;
    if (cells->count == 1) {
        open->labelled = labels_belong_together(&cells->cells[0], cell, false);
        cells->count =
            open->labelled || span_alike(cells->cells[0].label, cell->label) || cell->label.size == 0;
    }
    bool fits = cells->count < (open->labelled ? MAX_PEGS + 2 : samples->pegs);
    for (size_t i = 0; open->labelled && i < cells->count; i++) {
        fits = fits && labels_belong_together(&cells->cells[i], cell, false);
    }
    if (!fits) {
        finish_sample(samples, open);
    }
    cells->cells[cells->count++] = *cell;
}

static bool stand_under_labels(const StateSamples *samples) {
    const RawCells *cells = &samples->items->cells;
    bool filled = false;
    for (const RawCell *cell = cells->cells; cell < cells->cells + cells->count; cell++) {
        if (has_substance(span_cut(&(Span){cell->disks.data, cell->disks.size}, '\n'))) {
            return false;
        }
        filled |= has_substance(cell->disks);
    }
    return filled;
}

/* A heading in the shape of a state is unlike those that follow. */
static void keep_the_usual(StateSamples *samples) {
    const StateSample usual = samples->items[samples->count / 2];
    size_t kept = 0;
    for (const StateSample *sample = samples->items; sample < samples->items + samples->count; sample++) {
        bool alike = sample->labelled == usual.labelled && sample->one_line == usual.one_line;
        for (size_t i = 0; alike && usual.labelled && i < sample->cells.count; i++) {
            size_t known = 0;
            while (known < usual.cells.count &&
                   !span_alike(sample->cells.cells[i].label, usual.cells.cells[known].label)) {
                known++;
            }
            alike = known < usual.cells.count;
        }
        samples->items[kept] = *sample;
        kept += alike;
    }
    samples->count = kept;
}

/* Disks stand under their labels only where they never stand beside them. */
static void gather(Span window, const Names *names, bool continued, StateSamples *samples) {
    const Span all = window;
    StateSample open = {0};
    samples->count = 0;
    samples->continued = samples->has_leftovers = false;
    for (; window.size > 0 && samples->count < MAX_SAMPLES;) {
        Span line = span_cut(&window, '\n');
        const Span banner = landmark_banner(line);
        line = banner.size > 0 ? span_between(span_end(banner), span_end(line)) : line;
        RawCells cells;
        cells_split(line, &samples->syntax, names, &cells);
        samples->has_leftovers |=
            cells.count > 0 && has_substance(span_between(cells.cells[cells.count - 1].end, span_end(line)));
        if (cells.count > 0 && cells.count < MIN_PEGS) {
            add_line_cell(samples, &open, &cells.cells[cells.count - 1]);

        } else if (continued && open.cells.count > 0 && cells.count == 0 && cells_continue(line, names)) {
            Span *disks = &open.cells.cells[open.cells.count - 1].disks;
            *disks = span_between(disks->data, span_end(line));
            samples->continued = true;
        } else if (skip_blanks(line, false).size > 0 || open.cells.count >= MIN_PEGS) {
            finish_sample(samples, &open);
        }
        if (cells.count >= MIN_PEGS) {
            add_one_line(samples, &cells, line);
        }
    }
    finish_sample(samples, &open);
    if (samples->count > 0) {
        keep_the_usual(samples);
    }
    if (samples->continued &&
        (samples->count == 0 || samples->items->one_line || !stand_under_labels(samples))) {
        gather(all, names, false, samples);
    }
}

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
    Meaning best = {reading->puzzle, .source_cell = MAX_PEGS, .target_cell = MAX_PEGS};
    for (uint32_t way = 0; way < (bannered ? 4 : 8) && best.legal < samples->count; way++) {
        /* The puzzle that is expected goes first, and so wins a tie. */
        const bool huger = way % 4 == (reading->puzzle == PUZZLE_HUGER ? 0 : 1);
        Meaning meaning = {huger ? PUZZLE_HUGER : PUZZLE_HANOI, way >= 4,
                           way % 4 < 2 ? ZERO_IS_NOTHING_SPECIAL : (Zero)(way % 4 - 1),
                           .target_cell = MAX_PEGS};
        if (meaning.zero == ZERO_IS_A_DISK && from_zero == NULL) {
            from_zero = memory_copy(&reading->names, sizeof reading->names);
            naming_start_disks_at_zero(from_zero);
        }
        weigh(samples, meaning.zero == ZERO_IS_A_DISK ? from_zero : &reading->names, &state, &meaning);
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

/* The lines under the first banner that start with the config's pegs, in order. */
static void gather_as_rendered(Span window, const Names *names, StateSamples *samples) {
    RawCells *cells = &samples->items[0].cells;
    samples->items[0] = (StateSample){.labelled = true};
    samples->syntax = (CellSyntax){.kind = CELLS_LABELLED};
    samples->continued = false;
    for (bool found = false; window.size > 0 && !found;) {
        found = landmark_banner(span_cut(&window, '\n')).size > 0;
    }
    while (cells->count < names->most_pegs) {
        Span line = span_trim(span_cut(&window, '\n'));
        const Span label = span_cut(&line, ':');
        if (!span_alike(label, name_span(&names->pegs[cells->count]))) {
            break;
        }
        cells->cells[cells->count++] = (RawCell){.label = label, .disks = line, .start = label.data};
    }
    samples->count = cells->count >= MIN_PEGS;
}

/* A fitted layout must do better than any that is known, and show a move, or else a tower for certain. They
 * are weighed on the window's two ends. */
static States fit_states(Span window, bool bannered, const Reading *blank, States states,
                         StateSamples *samples) {
    enum { FEW_STATES = 5 };
    StateLayout layouts[MAX_LAYOUTS];
    const size_t count = layouts_fit(window, blank->pegs, layouts);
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
        gather(buffer_span(&ends), &blank->names, false, samples);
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
    gather(window, &blank->names, false, samples);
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
    samples->pegs = blank->pegs;
    States states = {.puzzle = PUZZLE_COUNT, .source_cell = MAX_PEGS};
    bool sure = false;
    for (size_t i = 0; i < LENGTH_OF(SYNTAXES) && !sure; i++) {
        samples->syntax.kind = SYNTAXES[i].kind;
        memcpy(samples->syntax.marks, SYNTAXES[i].marks, sizeof SYNTAXES[i].marks);
        const bool marked =
            i == 0 || (window.size > 0 && memchr(window.data, SYNTAXES[i].marks[0], window.size) != NULL);
        gather(span_head(window, marked ? SIZE_MAX : 0), &blank->names, i == 0, samples);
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
        gather_as_rendered(window, &blank->names, samples);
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
        cells_split(line, &reading->states.syntax, &reading->names, &raw);
        Event event;
        const Span region =
            raw.count > 0 || cursor.open ? cells_read(line, reading, &cursor, &event) : (Span){0};
        cursor.open = region.data != NULL && reading->states.continued;
        if (region.data != NULL) {
            const bool more = has_substance(span_between(span_end(region), span_end(line)));
            memset(window + (region.data - window), ' ',
                   more ? region.size : (size_t)(span_end(line) - region.data));
        }
    }
}
