#include "huger/read/states/cell_splitter.h"

#include "disk_text.h"
#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"

/* Only the last cells of a line matter, so the first makes room. */
static void add_cell(RawCells *found, RawCell cell) {
    if (found->count == MAX_LINE_CELLS) {
        found->count--;
        memmove(found->cells, found->cells + 1, found->count * sizeof cell);
    }
    found->cells[found->count++] = cell;
}

/* A config's name for a peg may be several runs long. Where `run` starts one, it grows to be all of it. */
static void extend_to_peg_name(Span *run, Span *rest, const Names *names) {
    const Span ahead = span_between(run->data, span_end(*rest));
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        const Span name = name_span(&names->pegs[peg]);
        if (name.size > run->size && span_alike(span_head(ahead, name.size), name)) {
            run->size = name.size;
            *rest = span_after(ahead, name.size);
        }
    }
}

/* The label is the last word before the last of any `colons` in the text, or else its last word. The noun is
 * the word just before that. */
static void find_label(Span text, const char *colons, const Names *names, RawCell *cell) {
    const Span none = span_head(text, 0);
    Span noun = none;
    Span word = none;
    bool has_met_colon = false;
    bool is_after_mark = false;
    for (Span run; glyphs_next_run(&text, &run);) {
        const bool is_mark = !has_substance(run);
        if (!is_mark) {
            extend_to_peg_name(&run, &text, names);
            const bool has_noun = !is_after_mark && word.size > 0 && !is_digit(word.data[0]);
            noun = has_noun ? word : span_head(run, 0);
            word = run;
        }
        const bool is_colon = is_mark && is_one_of(run.data[0], colons);
        if (is_colon || (!is_mark && !has_met_colon)) {
            cell->noun = noun;
            cell->label = word;
        }
        has_met_colon |= is_colon;
        is_after_mark = is_mark;
    }
}

/* As in "[3, 2] [] [1]", with or without a label before each. */
static void split_enclosed(Span line, const char *marks, const Names *names, RawCells *found) {
    const char *last_end = line.data;
    const char *opening = NULL;
    for (const char *at = line.data; at < span_end(line); at++) {
        if (*at == marks[1] && opening != NULL) {
            RawCell cell = {.disks = span_between(opening + 1, at), .end = at + 1};
            if (disk_text_is_plausible(cell.disks, names)) {
                find_label(span_between(last_end, opening), ":=|", names, &cell);
                cell.start = cell.label.size > 0 ? cell.label.data : opening;
                add_cell(found, cell);
            }
            last_end = at + 1;
            opening = NULL;
        } else if (*at == marks[0]) {
            opening = at;
        }
    }
}

/* A cell that holds anything but disks shows that those before it were no state either. */
static void close_cell(RawCells *found, RawCell cell, const char *end, const Names *names) {
    cell.end = end;
    cell.disks = span_between(cell.disks.data, end);
    if (disk_text_is_plausible(cell.disks, names)) {
        add_cell(found, cell);
    } else {
        found->count = 0;
    }
}

static char mark_after_labels(Span line) {
    if (span_count(line, ':') > 0) {
        return ':';
    }
    return span_count(line, '=') > 0 ? '=' : '|';
}

/* In "0:A1 B 1:", the B that looks like a noun is the last disk of the cell before. In "p0: 3 p1:", p is a
 * noun. */
static bool noun_is_last_disk(const RawCell *cell, const RawCell *before, const Names *names) {
    const Span noun = cell->noun;
    if (span_end(noun) == cell->label.data) {
        const bool starts_afresh = noun.data == before->disks.data || is_one_of(noun.data[-1], "'\"");
        const bool is_stem_of_label =
            starts_afresh || !is_upper(cell->label.data[-1]) || span_alike(noun, before->noun);
        if (is_stem_of_label) {
            return false;
        }
    }
    return disk_text_is_plausible(noun, names);
}

/* "Rod A 3 2 1" needs no colon. */
static void split_after_noun(Span line, const Names *names, RawCells *found) {
    RawCell cell = {.disks = line};
    cell.noun = glyphs_take_run(&cell.disks);
    cell.label = glyphs_take_run(&cell.disks);
    cell.start = cell.label.data;
    if (is_short_name(cell.label) && (word_senses(cell.noun) & SENSE_PEG)) {
        close_cell(found, cell, span_end(line), names);
    }
}

/* As in "A: 3 2  B:  C: 1". Each cell ends where the next one's label, or its noun, starts. */
static void split_labelled(Span line, const Names *names, RawCells *found) {
    const char mark = mark_after_labels(line);
    RawCell open = {0};
    const char *unsearched = line.data;
    for (const char *at = line.data; at < span_end(line); at++) {
        if (*at != mark) {
            continue;
        }
        RawCell next = {.disks = span_between(at + 1, span_end(line))};
        find_label(span_between(unsearched, at), "=", names, &next);
        if (next.label.size == 0) {
            /* Marks with no word among them are gone through just once, so that a line of them is not slow.
             */
            if (!has_substance(span_between(unsearched, at))) {
                unsearched = at;
            }
            continue;
        }
        next.start = next.label.data;
        if (open.start != NULL) {
            if (noun_is_last_disk(&next, &open, names)) {
                next.noun.size = 0;
            }
            const bool repeats_noun = next.noun.size > 0 && span_alike(next.noun, open.noun);
            close_cell(found, open, repeats_noun ? next.noun.data : next.label.data, names);
        }
        open = next;
        unsearched = at + 1;
    }
    if (open.start != NULL) {
        close_cell(found, open, span_end(line), names);
    } else {
        split_after_noun(line, names, found);
    }
}

static bool has_only_long_words(Span text) {
    Span rest = text;
    for (Span run; glyphs_next_run(&rest, &run);) {
        if (has_substance(run) && is_short_name(run)) {
            return false;
        }
    }
    return has_substance(text);
}

/* A table's heading fills the pegs' columns. It has no numbers there, or else only words in the columns
 * before. */
static bool is_table_heading(Span other_columns, const RawCells *found) {
    bool has_number = false;
    for (size_t i = found->count - MIN(found->count, MIN_PEGS); i < found->count; i++) {
        const Span cell = span_trim(found->cells[i].disks);
        if (!has_substance(cell)) {
            return false;
        }
        has_number |= is_digit(cell.data[cell.size - 1]);
    }
    return !has_number || has_only_long_words(other_columns);
}

/* A column that is no disks, or that has a label, starts the state afresh. */
static void add_columns(Span text, char mark, const Names *names, RawCells *found) {
    for (size_t columns = span_count(text, mark) + 1; columns > 0; columns--) {
        Span disks = span_cut(&text, mark);
        const char *colon = memrchr(disks.data, ':', disks.size);
        if (colon != NULL) {
            disks = span_between(colon + 1, span_end(disks));
            found->count = 0;
        }
        if (disk_text_is_plausible(disks, names)) {
            add_cell(found, (RawCell){.disks = disks, .start = disks.data, .end = span_end(disks)});
        } else {
            found->count = 0;
        }
    }
}

/* As in "3 2 | | 1". */
static void split_columns(Span line, char mark, const Names *names, RawCells *found) {
    /* Where tabs stand between three pegs, one at either end shows an empty peg. */
    const bool ends_may_be_pegs = mark == '\t' && span_count(line, mark) == MIN_PEGS - 1;
    if (!ends_may_be_pegs) {
        line = span_trim(line);
    }
    const size_t marks = span_count(line, mark);
    const bool starts_with_bar = marks > 0 && line.data[0] == '|';
    /* "| 3 2 1" is one peg, lying on its side. */
    const bool is_lone_peg = starts_with_bar && marks == 1;
    if (!is_lone_peg && (marks < MIN_PEGS - 1 || !has_substance(line))) {
        return;
    }
    Span columns = line;
    const bool is_framed = starts_with_bar && marks > MIN_PEGS && line.data[line.size - 1] == '|';
    if (is_framed) {
        columns.size--;
    }
    if (is_lone_peg || (is_framed && mark == '|')) {
        columns = span_after(columns, 1);
    }
    add_columns(columns, mark, names, found);
    if (found->count < MIN(marks, MIN_PEGS)) {
        found->count = 0;
        return;
    }
    const char *first = found->cells[0].start;
    const bool has_other_columns = first > line.data && first[-1] == mark;
    if (marks > 1 &&
        is_table_heading(span_between(line.data, has_other_columns ? first : line.data), found)) {
        found->count = 0;
    }
}

/* Zeros fill a peg, and single digits may run together. */
static bool is_height_of(Span disks, uint64_t height) {
    size_t names = 0;
    size_t digits = 0;
    for (Span run; glyphs_next_run(&disks, &run);) {
        if (span_is_digits(run) && !span_is(run, "0")) {
            names++;
            digits += run.size - span_count(run, '0');
        }
    }
    return height == names || (names == 1 && height == digits);
}

static RawCell fitted_cell(const StateLayout *layout, size_t peg, size_t line, const LaidOut *found) {
    const size_t last_place = layout_anchor_count(layout, line);
    const size_t place = layout->places[peg];
    const Span none = span_head(found->places[0], 0);
    RawCell cell = {.noun = none,
                    .label = none,
                    .disks = found->places[place],
                    .start = found->start,
                    .end = span_end(found->places[last_place])};
    if (layout->labels[peg] != NO_ANCHOR) {
        cell.label = found->anchors[layout->labels[peg] - layout->line_starts[line]];
    }
    const size_t height_place = place + (size_t)layout->height_offset;
    uint64_t height = 0;
    const bool states_height = height_place != place && height_place <= last_place &&
                               span_to_number(span_trim(found->places[height_place]), &height);
    /* A height that is not its peg's is taken for one more disk, so that the state is wrong. */
    if (states_height && !is_height_of(cell.disks, height)) {
        cell.disks = span_between(found->places[MIN(place, height_place)].data,
                                  span_end(found->places[MAX(place, height_place)]));
    }
    return cell;
}

static void split_fitted(Span text, const StateLayout *layout, RawCells *found) {
    LaidOut laid_out;
    if (layout->lines == 1) {
        if (layout_match(layout, 0, text, &laid_out)) {
            for (size_t peg = 0; peg < layout->pegs; peg++) {
                add_cell(found, fitted_cell(layout, peg, 0, &laid_out));
            }
        }
        return;
    }
    /* A line that is like several pegs' lines belongs to the peg whose place holds the most of its names. */
    size_t most_names = 0;
    for (size_t peg = 0; peg < layout->lines; peg++) {
        if (!layout_match(layout, peg, text, &laid_out)) {
            continue;
        }
        const size_t names = laid_out.names[layout->places[peg]];
        if (found->count == 0 || names > most_names) {
            found->cells[0] = fitted_cell(layout, peg, peg, &laid_out);
            found->count = 1;
            most_names = names;
        }
    }
}

void cells_split(Span line, const CellSyntax *syntax, const Names *names, RawCells *found) {
    found->count = 0;
    if (syntax->kind == CELLS_LABELLED) {
        split_labelled(line, names, found);
    } else if (syntax->kind == CELLS_ENCLOSED) {
        split_enclosed(line, syntax->marks, names, found);
    } else if (syntax->kind == CELLS_COLUMNS) {
        split_columns(line, syntax->marks[0], names, found);
    } else if (syntax->kind == CELLS_FITTED) {
        split_fitted(line, &syntax->layout, found);
    }
}
