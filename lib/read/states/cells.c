#include "huger/read/states/cells.h"

#include "disk_text.h"
#include "huger/input/glyphs.h"

/* A line that starts with a peg's label is that peg's, whatever rubbish follows. */
static bool read_plain_line(Span line, const StateStyle *style, Cell *cell) {
    if (style->syntax.kind != CELLS_LABELLED || style->one_line || style->noun.size > 0) {
        return false;
    }
    /* '1' + 9 is a colon, so a tenth disk may well be printed as one: 0:A1...I9J: */
    const size_t colons = span_count(line, ':');
    const bool is_one_cell = colons == 1 || (colons == 2 && span_count(span_trim(line), ' ') == 0);
    if (!is_one_cell) {
        return false;
    }
    Span rest = skip_blanks(line, false);
    const int peg = name_find(style->labels, style->pegs, span_trim(span_cut(&rest, ':')));
    *cell = (Cell){(size_t)peg, rest};
    return peg >= 0;
}

static bool has_usual_noun(const RawCell *cell, const StateStyle *style) {
    return span_alike(cell->noun, name_span(&style->noun));
}

/* Or -1. `index` is the cell's place in its state. */
static int peg_of_cell(const RawCell *cell, size_t index, const StateStyle *style) {
    if (!style->labelled) {
        return style->order[index];
    }
    /* "Step 1:" is not peg 1, though "Size? 0:A1" is peg 0. */
    if (!style->one_line && !has_usual_noun(cell, style)) {
        return -1;
    }
    return name_find(style->labels, style->pegs, cell->label);
}

/* With the marks that lead up to it. */
static const char *start_of_state(const RawCell *first, const StateStyle *style, Span line) {
    const char *start = first->start;
    if (style->syntax.kind != CELLS_FITTED) {
        if (!style->labelled) {
            start = first->disks.data;
        } else if (first->noun.size > 0 && has_usual_noun(first, style)) {
            start = first->noun.data;
        }
    }
    while (start > line.data && is_one_of(start[-1], " [({'\":|,;\t")) {
        start--;
    }
    return start;
}

static Span read_split_line(Span line, const Reading *reading, size_t next_cell, ShownPegs *shown) {
    const StateStyle *style = &reading->states;
    RawCells found;
    cells_split(line, &style->syntax, &reading->naming.names, &found);
    const size_t wanted = style->one_line ? style->pegs : 1;
    if (wanted == 0 || found.count < wanted) {
        return (Span){0};
    }
    const RawCell *raw = &found.cells[found.count - wanted];
    for (size_t i = 0; i < wanted; i++) {
        const int peg = peg_of_cell(&raw[i], style->one_line ? i : next_cell % style->pegs, style);
        if (peg < 0) {
            return (Span){0};
        }
        shown->cells[i] = (Cell){(size_t)peg, raw[i].disks};
    }
    shown->cell_count = wanted;
    return span_between(start_of_state(raw, style, line), raw[wanted - 1].end);
}

Span cells_read(Span line, const Reading *reading, CellCursor *cursor, ShownPegs *shown) {
    const StateStyle *style = &reading->states;
    shown->cell_count = 1;
    shown->continues = false;
    const bool is_plain = read_plain_line(line, style, shown->cells);
    const Span text = is_plain ? line : read_split_line(line, reading, cursor->next_cell, shown);
    if (text.data != NULL) {
        *cursor = (CellCursor){.next_cell = cursor->next_cell + shown->cell_count,
                               .may_continue = true,
                               .peg = shown->cells[0].peg};
        return text;
    }
    if (style->continued && cursor->may_continue && disk_text_is_whole_line(line, &reading->naming.names)) {
        shown->continues = true;
        shown->cells[0] = (Cell){cursor->peg, line};
        return line;
    }
    return (Span){0};
}

/* `rest` is what follows the run. */
static bool names_no_disk(Span run, Span rest, const CellSyntax *syntax, bool zero_is_empty) {
    if (disk_text_is_separator(run) || (zero_is_empty && span_is(run, "0"))) {
        return true;
    }
    if (syntax->kind == CELLS_FITTED && !layout_is_name(run, syntax->layout.lettered)) {
        return true;
    }
    /* "ring" is padding before a name, and by itself may be part of one. */
    return disk_text_is_padding(run) &&
           ((word_senses(run) & SENSE_EMPTY) || has_substance(span_head(rest, 2)));
}

size_t cells_store(Span disks, const CellSyntax *syntax, bool zero_is_empty, Buffer *peg) {
    size_t words = 0;
    const char *last_end = NULL; /* of the last run that was stored */
    for (Span run; glyphs_next_run(&disks, &run);) {
        const bool is_glued = words > 0 && run.data == last_end;
        if (!is_glued) {
            run = without_leading_zeros(run);
        }
        if (names_no_disk(run, disks, syntax, zero_is_empty)) {
            continue;
        }
        if (peg->size > 0 && !is_glued) {
            buffer_char(peg, ' ');
        }
        buffer_add(peg, run);
        words++;
        last_end = span_end(run);
    }
    return words;
}
