#include "huger/read/states/cells.h"

#include "huger/input/glyphs.h"

static bool is_separator(Span run) {
    static const char SEPARATORS[] = ",;|[](){}<>'\"-_.*`—–∅·";
    return !has_substance(run) && memmem(SEPARATORS, sizeof SEPARATORS - 1, run.data, run.size) != NULL;
}

/* "empty", or the "ring" of "ring 3". */
static bool is_padding(Span run) {
    return run.size > 2 && (word_senses(run) & (SENSE_EMPTY | SENSE_DISK));
}

static bool starts_a_name(const Names *names, Span word) {
    for (Puzzle puzzle = PUZZLE_HUGER; puzzle < PUZZLE_COUNT; puzzle++) {
        for (size_t disk = DISK_FIRST; disk <= DISK_LAST; disk++) {
            const Span name = name_span(&names->disks[puzzle][disk]);
            const bool telling = name.size > 2 || (uint8_t)name.data[0] >= 0x80;
            if (telling && (span_find(name, name_of(word).text) != NULL || span_starts(word, name.data))) {
                return true;
            }
        }
    }
    return false;
}

/* Huger's black disks run together in rising order: ABD. */
static bool holds_disks(Span text, const Names *names) {
    for (Span run; (run = glyphs_take_run(&text)).size > 0;) {
        bool rising = true;
        bool capitals = true;
        for (size_t i = 0; i < run.size; i++) {
            const char c = run.data[i];
            rising = rising && is_letter(c) && (i == 0 || to_lower(run.data[i - 1]) < to_lower(c));
            capitals = capitals && is_upper(c);
        }
        if (!is_digit(run.data[0]) && !rising && !capitals && !is_separator(run) &&
            !(has_substance(run) && (is_padding(run) || starts_a_name(names, run)))) {
            return false;
        }
    }
    return true;
}

/* The label is the last word before the last of any `colons` in the text, or else its last word. */
static void find_label(Span text, const char *colons, const Names *names, RawCell *cell) {
    Span words[2] = {span_head(text, 0), span_head(text, 0)};
    bool after_colon = false;
    bool after_mark = false;
    for (Span run; (run = glyphs_take_run(&text)).size > 0;) {
        const bool mark = !has_substance(run);
        for (size_t peg = 0; peg < MAX_PEGS && !mark; peg++) {
            const Span name = name_span(&names->pegs[peg]);
            const Span ahead = span_between(run.data, span_end(text));
            if (name.size > run.size && span_alike(span_head(ahead, name.size), name)) {
                run.size = name.size;
                text = span_after(ahead, name.size);
            }
        }
        if (!mark) {
            words[0] = after_mark ? span_head(run, 0) : words[1];
            words[1] = run;
        }
        after_mark = mark;
        if (mark ? is_one_of(run.data[0], colons) : !after_colon) {
            after_colon = mark;
            cell->noun = span_head(words[0], words[0].size > 0 && !is_digit(words[0].data[0]) ? SIZE_MAX : 0);
            cell->label = words[1];
        }
    }
}

static void add_cell(RawCells *found, RawCell cell) {
    if (found->count == MAX_LINE_CELLS) {
        memmove(found->cells, found->cells + 1, --found->count * sizeof cell);
    }
    found->cells[found->count++] = cell;
}

static void split_enclosed(Span line, const char *marks, const Names *names, RawCells *found) {
    const char *gap = line.data;
    const char *open = NULL;
    for (const char *at = line.data; at < span_end(line); at++) {
        if (*at == marks[1] && open != NULL) {
            RawCell cell = {.disks = span_between(open + 1, at), .start = open, .end = at + 1};
            if (holds_disks(cell.disks, names)) {
                find_label(span_between(gap, open), ":=|", names, &cell);
                cell.start = cell.label.size > 0 ? cell.label.data : open;
                add_cell(found, cell);
            }
            gap = at + 1;
            open = NULL;
        } else if (*at == marks[0]) {
            open = at;
        }
    }
}

/* Ends the open cell before the next one's label, and before its noun as in "Peg A: 3 2 1  Peg B:". */
static void close_cell(RawCells *found, RawCell open, const RawCell *next, const Names *names) {
    open.end = next->noun.size > 0 && span_alike(next->noun, open.noun) ? next->noun.data : next->label.data;
    open.disks = span_between(open.disks.data, open.end);
    if (holds_disks(open.disks, names)) {
        add_cell(found, open);
    } else {
        found->count = 0;
    }
}

static void split_labelled(Span line, const Names *names, RawCells *found) {
    const char mark = (char)(span_count(line, ':') > 0 ? ':' : span_count(line, '=') > 0 ? '=' : '|');
    RawCell open = {0};
    const char *gap = line.data;
    const char *unsearched = gap; /* so that marks with no word among them are gone through just once */
    for (const char *at = line.data; at < span_end(line); at++) {
        RawCell next = {.disks = span_between(at + 1, span_end(line))};
        if (*at == mark) {
            find_label(span_between(unsearched, at), "=", names, &next);
            unsearched = has_substance(span_between(unsearched, at)) ? unsearched : at;
        }
        if (next.label.size == 0) {
            continue;
        }
        /* In "0:A1 B 1:", B is a disk and no noun; in "p1:", p is one. */
        const bool glued = span_end(next.noun) == next.label.data &&
                           (next.noun.data == gap || is_one_of(next.noun.data[-1], "'\"") ||
                            !is_upper(next.label.data[-1]) || span_alike(next.noun, open.noun));
        next.noun.size = !glued && open.start != NULL && holds_disks(next.noun, names) ? 0 : next.noun.size;
        next.start = next.label.data;
        if (open.start != NULL) {
            close_cell(found, open, &next, names);
        }
        open = next;
        unsearched = gap = at + 1;
    }
    if (open.start == NULL) { /* "Rod A" needs no colon */
        open.disks = line;
        open.noun = glyphs_take_run(&open.disks);
        open.label = glyphs_take_run(&open.disks);
        open.start =
            is_short_name(open.label) && (word_senses(open.noun) & SENSE_PEG) ? open.label.data : NULL;
    }
    if (open.start != NULL) {
        close_cell(found, open, &(RawCell){.label = {span_end(line), 0}}, names);
    }
}

/* A table's heading fills every column, and with words. */
static bool is_heading(Span before, const RawCells *found) {
    bool numbered = false;
    for (size_t i = found->count - MIN(found->count, MIN_PEGS); i < found->count; i++) {
        const Span cell = span_trim(found->cells[i].disks);
        if (!has_substance(cell)) {
            return false;
        }
        numbered |= is_digit(cell.data[cell.size - 1]);
    }
    bool worded = has_substance(before);
    for (Span run; (run = glyphs_take_run(&before)).size > 0;) {
        worded &= !has_substance(run) || !is_short_name(run);
    }
    return !numbered || worded;
}

static void split_columns(Span line, char mark, const Names *names, RawCells *found) {
    line = mark == '\t' && span_count(line, mark) == MIN_PEGS - 1 ? line : span_trim(line);
    const size_t marks = span_count(line, mark);
    const bool barred = marks > 0 && line.data[0] == '|';
    if (!(barred && marks == 1) && (marks < MIN_PEGS - 1 || !has_substance(line))) {
        return;
    }
    /* A lone bar is a peg's base, and bars at both ends are a table's frame. */
    line.size -= barred && marks > MIN_PEGS && line.data[line.size - 1] == '|';
    Span rest = span_after(line, barred && (marks == 1 || marks > span_count(line, mark)));
    for (size_t fields = span_count(rest, mark) + 1; fields > 0; fields--) {
        Span disks = span_cut(&rest, mark);
        const char *colon = memrchr(disks.data, ':', disks.size);
        disks = colon == NULL ? disks : span_between(colon + 1, span_end(disks));
        found->count = colon == NULL && holds_disks(disks, names) ? found->count : 0;
        if (holds_disks(disks, names)) {
            add_cell(found, (RawCell){.disks = disks, .start = disks.data, .end = span_end(disks)});
        }
    }
    const char *first = found->count > 0 ? found->cells[0].start : line.data;
    const Span before = span_between(line.data, first > line.data && first[-1] == mark ? first : line.data);
    found->count =
        found->count < MIN(marks, MIN_PEGS) || (marks > 1 && is_heading(before, found)) ? 0 : found->count;
}

/* Zeros fill a peg, and single digits may run together. */
static bool is_height_of(Span disks, uint64_t height) {
    size_t names = 0;
    size_t digits = 0;
    for (Span run; (run = glyphs_take_run(&disks)).size > 0;) {
        names += span_is_digits(run) && !span_is(run, "0");
        digits += span_is_digits(run) ? run.size - span_count(run, '0') : 0;
    }
    return height == names || (names == 1 && height == digits);
}

/* A height that is not its peg's is taken for one more disk, so that the state is wrong. */
static RawCell fitted_cell(const StateLayout *layout, size_t peg, size_t line, const LaidOut *found) {
    const size_t count = (size_t)(layout->line_starts[line + 1] - layout->line_starts[line]);
    const size_t place = layout->places[peg];
    const size_t height = place + (size_t)layout->height_offset;
    RawCell cell = {span_head(found->places[0], 0), span_head(found->places[0], 0), found->places[place],
                    found->start, span_end(found->places[count])};
    cell.label = layout->labels[peg] == NO_ANCHOR
                     ? cell.label
                     : found->anchors[layout->labels[peg] - layout->line_starts[line]];
    uint64_t stated = 0;
    if (height != place && height <= count && span_to_number(span_trim(found->places[height]), &stated) &&
        !is_height_of(cell.disks, stated)) {
        cell.disks =
            span_between(found->places[MIN(place, height)].data, span_end(found->places[MAX(place, height)]));
    }
    return cell;
}

/* A line that is like several pegs' is the one's whose place holds the most of its names. */
static void split_fitted(Span text, const StateLayout *layout, RawCells *found) {
    LaidOut laid_out;
    size_t most = 0;
    for (size_t line = 0; line < layout->lines; line++) {
        if (!layout_match(layout, line, text, &laid_out) ||
            (found->count > 0 && laid_out.names[layout->places[line]] <= most)) {
            continue;
        }
        most = laid_out.names[layout->places[line]];
        found->count = 0;
        for (size_t peg = line; peg < (layout->lines > 1 ? line + 1 : layout->pegs); peg++) {
            add_cell(found, fitted_cell(layout, peg, line, &laid_out));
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

bool cells_continue(Span line, const Names *names) {
    Span rest = line;
    for (Span run; (run = glyphs_take_run(&rest)).size > 0;) {
        if (run.size > 1 && is_letter(run.data[0]) && !is_padding(run)) {
            return false;
        }
    }
    return has_substance(line) && holds_disks(line, names);
}

/* A line that starts with a peg's label is that peg's, whatever rubbish follows. */
static bool read_plain_line(Span line, const StateStyle *style, Cell *cell) {
    Span rest = skip_blanks(line, false);
    /* '1' + 9 is a colon, so a tenth disk may well be printed as one: 0:A1...I9J: */
    const size_t colons = span_count(line, ':');
    const bool one_cell = colons == 1 || (colons == 2 && span_count(span_trim(line), ' ') == 0);
    if (style->syntax.kind != CELLS_LABELLED || style->one_line || style->noun.size > 0 || !one_cell) {
        return false;
    }
    const int peg = name_find(style->labels, style->pegs, span_trim(span_cut(&rest, ':')));
    *cell = (Cell){(size_t)peg, rest};
    return peg >= 0;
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
        const int peg = style->labelled ? name_find(style->labels, style->pegs, raw[i].label)
                                        : style->order[style->one_line ? i : next_cell % style->pegs];
        /* "Step 1:" is not peg 1, though "Size? 0:A1" is peg 0. */
        if (peg < 0 ||
            (style->labelled && !style->one_line && !span_alike(raw[i].noun, name_span(&style->noun)))) {
            return (Span){0};
        }
        shown->cells[i] = (Cell){(size_t)peg, raw[i].disks};
    }
    shown->cell_count = wanted;
    const char *start = style->syntax.kind == CELLS_FITTED ? raw->start
                        : !style->labelled                 ? raw->disks.data
                        : span_alike(raw->noun, name_span(&style->noun)) && raw->noun.size > 0
                            ? raw->noun.data
                            : raw->start;
    while (start > line.data && is_one_of(start[-1], " [({'\":|,;\t")) {
        start--;
    }
    return span_between(start, raw[wanted - 1].end);
}

Span cells_read(Span line, const Reading *reading, CellCursor *cursor, ShownPegs *shown) {
    const StateStyle *style = &reading->states;
    shown->cell_count = 1;
    Span region = read_plain_line(line, style, shown->cells)
                      ? line
                      : read_split_line(line, reading, cursor->next_cell, shown);
    shown->continues = region.data == NULL && style->continued && cursor->open &&
                       cells_continue(line, &reading->naming.names);
    if (shown->continues) {
        shown->cells[0] = (Cell){cursor->peg, line};
        return line;
    }
    if (region.data != NULL) {
        *cursor = (CellCursor){cursor->next_cell + shown->cell_count, true, shown->cells[0].peg};
    }
    return region;
}

size_t cells_store(Span disks, const CellSyntax *syntax, bool zero_is_empty, Buffer *peg) {
    size_t words = 0;
    bool apart = true;
    for (Span run; disks.size > 0;) {
        const char *at = disks.data;
        run = glyphs_take_run(&disks);
        apart |= run.data != at;
        run = apart ? without_leading_zeros(run) : run;
        if (run.size == 0 || is_separator(run) ||
            (syntax->kind == CELLS_FITTED && !layout_is_name(run, syntax->layout.lettered)) ||
            (zero_is_empty && span_is(run, "0")) ||
            (is_padding(run) && ((word_senses(run) & SENSE_EMPTY) || has_substance(span_head(disks, 2))))) {
            apart = true;
            continue;
        }
        buffer_text(peg, peg->size > 0 && apart ? " " : "");
        buffer_add(peg, run);
        words++;
        apart = false;
    }
    return words;
}
