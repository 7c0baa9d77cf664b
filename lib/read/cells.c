#include "cells.h"

#include "tokens.h"
#include "words.h"

static const char SEPARATORS[] = ",;|[](){}<>'\"-_.";
static const char LABEL_MARKS[] = ":=|";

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
static bool could_be_disks(const Token *token, const Names *names) {
    if (token->kind != TOKEN_WORD) {
        return token->kind == TOKEN_NUMBER || token_is_mark(token, SEPARATORS);
    }
    bool rising = true;
    bool capitals = true;
    for (size_t i = 0; i < token->text.size; i++) {
        const char c = token->text.data[i];
        rising = rising && is_letter(c) && (i == 0 || to_lower(token->text.data[i - 1]) < to_lower(c));
        capitals = capitals && is_upper(c);
    }
    return rising || capitals || word_is(token->text, WORD_EMPTY) || starts_a_name(names, token->text);
}

static bool holds_disks(Span text, const Names *names) {
    for (Token token; token_take(&text, GRAIN_WORDS, &token);) {
        if (!could_be_disks(&token, names)) {
            return false;
        }
    }
    return true;
}

/* The label is the last word before the text's last colon, or else its last word. */
static void find_label(Span text, const Names *names, RawCell *cell) {
    Span words[2] = {span_head(text, 0), span_head(text, 0)};
    bool after_colon = false;
    bool after_mark = false;
    for (Token token; token_take(&text, GRAIN_WORDS, &token);) {
        for (size_t peg = 0; peg < MAX_PEGS && token.kind != TOKEN_MARK; peg++) {
            const Span name = name_span(&names->pegs[peg]);
            const Span ahead = span_between(token.text.data, span_end(text));
            if (name.size > token.text.size && span_alike(span_head(ahead, name.size), name)) {
                token.text.size = name.size;
                text = span_after(ahead, name.size);
            }
        }
        if (token.kind != TOKEN_MARK) {
            words[0] = after_mark ? span_head(token.text, 0) : words[1];
            words[1] = token.text;
        }
        after_mark = token.kind == TOKEN_MARK;
        if (token_is_mark(&token, LABEL_MARKS) || (!after_colon && token.kind != TOKEN_MARK)) {
            after_colon = token.kind == TOKEN_MARK;
            cell->noun = words[0].size > 0 && !is_digit(words[0].data[0]) ? words[0] : span_head(words[0], 0);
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

static void split_at_brackets(Span line, const char *brackets, const Names *names, RawCells *found) {
    const char *gap = line.data;
    const char *open = NULL;
    for (const char *at = line.data; at < span_end(line); at++) {
        if (*at == brackets[0] && (at == line.data || at[-1] != '\x1b')) {
            open = at;
        } else if (*at == brackets[1] && open != NULL) {
            RawCell cell = {.disks = span_between(open + 1, at), .start = open, .end = at + 1};
            if (holds_disks(cell.disks, names)) {
                find_label(span_between(gap, open), names, &cell);
                cell.start = cell.label.size > 0 ? cell.label.data : open;
                add_cell(found, cell);
            }
            gap = at + 1;
            open = NULL;
        }
    }
}

/* Ends the open cell, which may have run into the next one's noun, as in "Peg A: 3 2 1  Peg B:". */
static void close_cell(RawCells *found, RawCell *open, RawCell *next, const Names *names) {
    if (!span_alike(next->noun, open->noun) || holds_disks(next->noun, names)) {
        next->noun.size = 0;
    }
    open->end = next->noun.size > 0 ? next->noun.data : next->label.data;
    open->disks = span_between(open->disks.data, open->end);
    if (holds_disks(open->disks, names)) {
        add_cell(found, *open);
    } else {
        found->count = 0;
    }
}

static void split_at_colons(Span line, const Names *names, RawCells *found) {
    const char *marks = span_count(line, ':') > 0 ? ":" : span_count(line, '=') > 0 ? "=" : "|";
    RawCell open = {0};
    const char *gap = line.data;
    for (const char *at = line.data; at < span_end(line); at++) {
        RawCell next = {.disks = span_between(at + 1, span_end(line))};
        if (*at != *marks) {
            continue;
        }
        find_label(span_between(gap, at), names, &next);
        if (next.label.size == 0) {
            continue;
        }
        next.start = next.label.data;
        if (open.start != NULL) {
            const Span noun = next.noun;
            close_cell(found, &open, &next, names);
            next.noun = holds_disks(noun, names) ? next.noun : noun;
        }
        open = next;
        gap = at + 1;
    }
    if (open.start != NULL) {
        close_cell(found, &open, &(RawCell){.label = {span_end(line), 0}}, names);
    }
}

static void split_at_bars(Span line, const Names *names, RawCells *found) {
    const char bar = span_count(line, '|') > 0 ? '|' : '/';
    const char *colon = memrchr(line.data, ':', line.size);
    line = span_trim(colon == NULL ? line : span_between(colon + 1, span_end(line)));
    const size_t bars = span_count(line, bar);
    if (bars == 1 && line.data[0] == '|') {
        line = span_after(line, 1); /* a line for each peg, with the bar as its base */
    } else if (bars < MIN_PEGS - 1 || bars >= MAX_PEGS) {
        return;
    }
    for (size_t cells = span_count(line, bar) + 1; cells > 0; cells--) {
        const Span disks = span_cut(&line, bar);
        if (!holds_disks(disks, names)) {
            found->count = 0;
            return;
        }
        add_cell(found, (RawCell){.disks = disks, .start = disks.data, .end = span_end(disks)});
    }
}

void cells_split(Span line, CellKind kind, const Names *names, RawCells *found) {
    static const char *const BRACKETS[] = {[CELLS_SQUARE] = "[]", [CELLS_ROUND] = "()", [CELLS_CURLY] = "{}"};
    found->count = 0;
    if (kind == CELLS_COLON) {
        split_at_colons(line, names, found);
    } else if (kind == CELLS_BARS) {
        split_at_bars(line, names, found);
    } else if (kind != CELLS_NONE) {
        split_at_brackets(line, BRACKETS[kind], names, found);
    }
}

/* A line that starts with a peg's label is that peg's, whatever rubbish follows. */
static size_t read_plain_line(Span line, const StateStyle *style, Cell *cell) {
    Span rest = skip_blanks(line, false);
    /* '1' + 9 is a colon, so a tenth disk may well be printed as one: 0:A1...I9J: */
    const size_t colons = span_count(line, ':');
    const bool one_cell = colons == 1 || (colons == 2 && span_count(span_trim(line), ' ') == 0);
    if (style->kind != CELLS_COLON || style->one_line || style->noun.size > 0 || !one_cell) {
        return 0;
    }
    const int peg = name_find(style->labels, style->pegs, span_trim(span_cut(&rest, ':')));
    *cell = (Cell){(size_t)peg, rest};
    return peg >= 0;
}

/* "Step 1:" is not peg 1, though "Size? 0:A1" is peg 0. */
static bool has_the_noun(const RawCell *cell, const StateStyle *style) {
    return style->one_line || span_alike(cell->noun, name_span(&style->noun));
}

size_t cells_read(Span line, const Reading *reading, size_t next_peg, Cell cells[MAX_PEGS], Span *region) {
    const StateStyle *style = &reading->states;
    *region = line;
    if (read_plain_line(line, style, cells) > 0) {
        return 1;
    }
    RawCells found;
    cells_split(line, style->kind, &reading->names, &found);
    const size_t wanted = style->one_line ? style->pegs : 1;
    if (wanted == 0 || found.count < wanted) {
        return 0;
    }
    const RawCell *raw = &found.cells[found.count - wanted];
    for (size_t i = 0; i < wanted; i++) {
        const int peg = style->labelled ? name_find(style->labels, style->pegs, raw[i].label)
                                        : (int)(style->one_line ? i : next_peg % style->pegs);
        if (peg < 0 || (style->labelled && !has_the_noun(&raw[i], style))) {
            return 0;
        }
        cells[i] = (Cell){(size_t)peg, raw[i].disks};
    }
    *region = span_between(style->labelled ? raw[0].start : raw[0].disks.data - (style->kind != CELLS_BARS),
                           raw[wanted - 1].end);
    return wanted;
}

void cells_store(Cell cell, bool zero_is_empty, State *state) {
    Buffer *out = &state->pegs[cell.peg];
    out->size = 0;
    state->printed |= 1U << cell.peg;
    bool apart = false;
    for (Token token; token_take(&cell.disks, GRAIN_WORDS, &token);) {
        const Span text =
            token.spaced || apart || out->size == 0 ? without_leading_zeros(token.text) : token.text;
        if (token_is_mark(&token, SEPARATORS) || (zero_is_empty && span_is(text, "0")) ||
            (text.size > 2 && word_is(text, WORD_EMPTY))) {
            apart = true;
            continue;
        }
        buffer_text(out, out->size > 0 && (apart || token.spaced) ? " " : "");
        buffer_add(out, text);
        apart = false;
    }
}
