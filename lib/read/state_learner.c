#include "state_learner.h"

#include "cells.h"
#include "huger/memory.h"
#include "landmarks.h"
#include "naming.h"
#include "tokens.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MAX_BLOCKS = 12 };

/* The cells of what may be one state. */
typedef struct {
    RawCells cells;
    bool labelled;
    bool one_line;
} Block;

typedef struct {
    Block blocks[MAX_BLOCKS];
    size_t count;
    size_t pegs; /* the number expected */
} Blocks;

typedef enum { ZERO_IS_NOTHING_SPECIAL, ZERO_IS_EMPTY, ZERO_IS_A_DISK } Zero;

/* One way to understand the blocks, and how well it does. */
typedef struct {
    Puzzle puzzle;
    bool top_first;
    Zero zero;
    size_t legal;
    bool first_legal;
    bool first_is_tower;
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

static void finish_block(Blocks *blocks, Block *block) {
    RawCells *cells = &block->cells;
    while (block->labelled && cells->count > blocks->pegs && is_heading(&cells->cells[0])) {
        drop_first(cells);
    }
    while (block->labelled && cells->count > blocks->pegs && is_heading(&cells->cells[cells->count - 1])) {
        cells->count--;
    }
    if (cells->count >= MIN_PEGS && cells->count <= MAX_PEGS && blocks->count < MAX_BLOCKS) {
        blocks->blocks[blocks->count++] = *block;
    }
    cells->count = 0;
}

static void add_one_line_block(Blocks *blocks, const RawCells *cells) {
    Block block = {*cells, .one_line = true};
    const RawCell *last = &cells->cells[cells->count - 1];
    block.labelled = labels_belong_together(last - 1, last, true);
    while (block.labelled && !labels_belong_together(&block.cells.cells[0], last, true)) {
        drop_first(&block.cells);
    }
    finish_block(blocks, &block);
}

static void add_line_cell(Blocks *blocks, Block *open, const RawCell *cell) {
    RawCells *cells = &open->cells;
    if (cells->count == 1) {
        open->labelled = labels_belong_together(&cells->cells[0], cell, false);
        if (!open->labelled && !span_alike(cells->cells[0].label, cell->label) && cell->label.size > 0) {
            cells->count = 0;
        }
    }
    bool fits = cells->count < (open->labelled ? MAX_PEGS + 2 : blocks->pegs);
    for (size_t i = 0; open->labelled && i < cells->count; i++) {
        fits = fits && labels_belong_together(&cells->cells[i], cell, false);
    }
    if (!fits) {
        finish_block(blocks, open);
    }
    cells->cells[cells->count++] = *cell;
}

static void gather(Span window, CellKind kind, const Names *names, Blocks *blocks) {
    Block open = {0};
    blocks->count = 0;
    while (window.size > 0 && blocks->count < MAX_BLOCKS) {
        Span line = span_cut(&window, '\n');
        const Span banner = landmark_banner(line);
        line = banner.size > 0 ? span_between(span_end(banner), span_end(line)) : line;
        RawCells cells;
        cells_split(line, kind, names, &cells);
        if (cells.count > 0 && cells.count < MIN_PEGS) {
            add_line_cell(blocks, &open, &cells.cells[cells.count - 1]);
        } else if (skip_blanks(line, false).size > 0 || open.cells.count >= MIN_PEGS) {
            finish_block(blocks, &open);
        }
        if (cells.count >= MIN_PEGS) {
            add_one_line_block(blocks, &cells);
        }
    }
    finish_block(blocks, &open);
}

static void weigh(const Blocks *blocks, const Names *names, State *state, Meaning *meaning) {
    for (size_t i = 0; i < blocks->count; i++) {
        const RawCells *cells = &blocks->blocks[i].cells;
        state_clear(state);
        for (size_t peg = 0; peg < cells->count; peg++) {
            cells_store((Cell){peg, cells->cells[peg].disks}, meaning->zero == ZERO_IS_EMPTY, state);
        }
        Board board;
        const bool legal = state_parse(state, meaning->puzzle, (uint8_t)cells->count,
                                       (Spelling){names, meaning->top_first}, &board);
        meaning->legal += legal;
        if (i == 0) {
            meaning->first_legal = legal;
            meaning->first_is_tower = legal && board_tower_peg(&board) != PEG_NONE;
        }
    }
}

/* Illegal moves can leave more states that are legal upside down, so the first state counts for much. */
static size_t support_of(Meaning meaning) {
    return meaning.legal * (meaning.first_is_tower ? 4 : meaning.first_legal ? 3 : 1);
}

static Meaning best_meaning(const Blocks *blocks, bool bannered, const Reading *reading) {
    Names *from_zero = NULL;
    State state = {0};
    Meaning best = {.puzzle = reading->puzzle};
    for (uint32_t way = 0; way < (bannered ? 4 : 8) && best.legal < blocks->count; way++) {
        /* The puzzle that is expected goes first, and so wins a tie. */
        const bool huger = way % 4 == (reading->puzzle == PUZZLE_HUGER ? 0 : 1);
        Meaning meaning = {huger ? PUZZLE_HUGER : PUZZLE_HANOI, way >= 4,
                           .zero = way % 4 < 2 ? ZERO_IS_NOTHING_SPECIAL : (Zero)(way % 4 - 1)};
        if (meaning.zero == ZERO_IS_A_DISK && from_zero == NULL) {
            from_zero = memory_copy(&reading->names, sizeof reading->names);
            naming_start_disks_at_zero(from_zero);
        }
        weigh(blocks, meaning.zero == ZERO_IS_A_DISK ? from_zero : &reading->names, &state, &meaning);
        best = support_of(meaning) > support_of(best) ? meaning : best;
    }
    free(from_zero);
    state_free(&state);
    return best;
}

static bool has_letters(const Block *block) {
    bool found = false;
    for (size_t i = 0; i < block->cells.count; i++) {
        for (Span disks = block->cells.cells[i].disks; disks.size > 0;) {
            found = found || glyph_peek(disks) == GLYPH_UPPER;
            glyph_take(&disks);
        }
    }
    return found;
}

/* {"disk": 1, "from": 0, "to": 2} has one value for each label, every time. */
static bool are_records(const Blocks *blocks) {
    for (const Block *block = blocks->blocks; block < blocks->blocks + blocks->count; block++) {
        for (size_t i = 0; i < block->cells.count; i++) {
            size_t values = 0;
            Span disks = block->cells.cells[i].disks;
            for (Token token; token_take(&disks, GRAIN_WORDS, &token);) {
                values += token.kind != TOKEN_MARK;
            }
            if (values != 1 || !block->one_line || is_short_name(block->cells.cells[i].label)) {
                return false;
            }
        }
    }
    return true;
}

static StateEvidence adopt(const Blocks *blocks, CellKind kind, Meaning meaning, const ReadOptions *options,
                           Reading *reading) {
    const Block *block = &blocks->blocks[0];
    const RawCell *cells = block->cells.cells;
    StateStyle *style = &reading->states;
    *style = (StateStyle){kind,
                          block->cells.count,
                          block->labelled,
                          .one_line = block->one_line,
                          .top_first = meaning.top_first,
                          .zero_is_empty = meaning.zero == ZERO_IS_EMPTY};
    StateEvidence evidence = {blocks->count, meaning.first_legal ? cells[0].start : NULL, 0};
    for (size_t i = style->pegs; i-- > 0;) {
        style->labels[i] = name_of(cells[i].label);
        evidence.first_filled = has_substance(cells[i].disks) ? i : evidence.first_filled;
    }
    style->noun = name_of(cells[1].noun);
    if (!options->puzzle_fixed) {
        reading->puzzle = meaning.legal > 0    ? meaning.puzzle
                          : has_letters(block) ? PUZZLE_HUGER
                                               : PUZZLE_HANOI;
    }
    reading->disks_from_zero = meaning.zero == ZERO_IS_A_DISK && naming_start_disks_at_zero(&reading->names);
    return evidence;
}

/* The lines under the first banner that start with the config's pegs, in order. */
static void gather_as_rendered(Span window, const Names *names, Blocks *blocks) {
    RawCells *cells = &blocks->blocks[0].cells;
    blocks->blocks[0] = (Block){.labelled = true};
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
    blocks->count = cells->count >= MIN_PEGS;
}

StateEvidence states_learn(Span window, bool bannered, const ReadOptions *options, Reading *reading) {
    static const CellKind KINDS[] = {CELLS_COLON, CELLS_SQUARE, CELLS_ROUND, CELLS_CURLY, CELLS_BARS};
    Blocks *blocks = memory_resize(NULL, sizeof *blocks);
    blocks->pegs = MAX(options->pegs, MIN_PEGS);
    StateEvidence evidence = {0};
    for (size_t i = 0; i < LENGTH_OF(KINDS) && evidence.states == 0; i++) {
        const CellKind kind = KINDS[i];
        gather(window, kind, &reading->names, blocks);
        if (blocks->count == 0 ||
            (kind == CELLS_COLON && (!blocks->blocks[0].labelled || are_records(blocks)))) {
            continue;
        }
        const Meaning meaning = best_meaning(blocks, bannered, reading);
        const Block *first = &blocks->blocks[0];
        const bool as_assigned =
            kind == CELLS_COLON &&
            (bannered || (has_letters(first) && !has_substance(first->cells.cells[1].disks)));
        /* The top row of a drawn tower is "1 | |", so bars need more than a good start. */
        const bool mostly_legal = blocks->count > 1 && 2 * meaning.legal > blocks->count;
        const bool starts_well = kind == CELLS_SQUARE && meaning.first_legal && meaning.legal > 1;
        if (as_assigned || mostly_legal || starts_well || (meaning.first_is_tower && kind != CELLS_BARS)) {
            evidence = adopt(blocks, kind, meaning, options, reading);
        }
    }
    /* A config's names can be any words, which nothing above would take for pegs and disks. */
    if (bannered && evidence.first == NULL) {
        gather_as_rendered(window, &reading->names, blocks);
        const Meaning meaning = best_meaning(blocks, bannered, reading);
        evidence = meaning.first_legal ? adopt(blocks, CELLS_COLON, meaning, options, reading) : evidence;
    }
    free(blocks);
    return evidence;
}

void states_erase(char *window, size_t size, const Reading *reading) {
    Span rest = {window, reading->states.kind == CELLS_NONE ? 0 : size};
    while (rest.size > 0) {
        const Span line = span_cut(&rest, '\n');
        RawCells raw;
        cells_split(line, reading->states.kind, &reading->names, &raw);
        Cell cells[MAX_PEGS];
        Span region;
        if (raw.count > 0 && cells_read(line, reading, 0, cells, &region) > 0) {
            const char *start = region.data;
            while (start > line.data && is_one_of(start[-1], " [({'\":|")) {
                start--;
            }
            const char *end = has_substance(span_between(span_end(region), span_end(line))) ? span_end(region)
                                                                                            : span_end(line);
            memset(window + (start - window), ' ', (size_t)(end - start));
        }
    }
}
