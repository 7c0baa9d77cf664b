#include "state_samples.h"

#include "disk_text.h"
#include "huger/input/glyphs.h"
#include "huger/read/landmarks.h"

/* A state of several lines may have one heading above it and one below, which look like pegs at first. */
enum { MOST_LINES_OF_STATE = MAX_PEGS + 2 };

/* True for different labels of one sort. */
static bool labels_go_together(const RawCell *a, const RawCell *b) {
    if (a->label.size == 0 || b->label.size == 0 || span_alike(a->label, b->label)) {
        return false;
    }
    return span_is_digits(a->label) == span_is_digits(b->label) &&
           is_short_name(a->label) == is_short_name(b->label);
}

/* On lines of their own, "Peg 1:" and "Step 2:" are told apart only by their nouns. */
static bool lines_go_together(const RawCell *a, const RawCell *b) {
    return labels_go_together(a, b) && span_alike(a->noun, b->noun);
}

static void drop_first(RawCells *cells) {
    cells->count--;
    memmove(cells->cells, cells->cells + 1, cells->count * sizeof *cells->cells);
}

/* A heading such as "Start:" looks like an empty peg. */
static bool may_be_heading(const RawCell *cell) {
    return !is_short_name(cell->label) && !has_substance(cell->disks);
}

static void drop_cells_that_are_no_pegs(StateSample *sample, size_t pegs) {
    RawCells *cells = &sample->cells;
    if (!sample->labelled) {
        while (cells->count > pegs && sample->follows_other_columns) {
            drop_first(cells);
        }
        return;
    }
    while (cells->count > pegs && may_be_heading(&cells->cells[0])) {
        drop_first(cells);
    }
    while (cells->count > pegs && may_be_heading(&cells->cells[cells->count - 1])) {
        cells->count--;
    }
}

/* Keeps the sample if it has cells enough for a board, and leaves it empty. */
static void finish_sample(StateSamples *samples, StateSample *sample) {
    drop_cells_that_are_no_pegs(sample, samples->pegs);
    const size_t pegs = sample->cells.count;
    if (pegs >= MIN_PEGS && pegs <= MAX_PEGS && samples->count < MAX_SAMPLED_STATES) {
        samples->items[samples->count++] = *sample;
    }
    sample->cells.count = 0;
}

static bool may_follow_other_columns(const StateSamples *samples, size_t cell_count, Span line) {
    const char mark = samples->syntax.marks[0];
    if (samples->syntax.kind != CELLS_COLUMNS) {
        return false;
    }
    /* Commas and tabs make a table. Bars and slashes may only stand between the pegs, however many those are.
     */
    if (!is_one_of(mark, "|/")) {
        return true;
    }
    const bool has_spare_marks = span_count(line, mark) >= cell_count;
    const bool is_framed_table = cell_count > samples->pegs && line.data[0] == '|';
    return has_spare_marks || is_framed_table;
}

static void add_state_of_one_line(StateSamples *samples, const RawCells *cells, Span line) {
    const RawCell *last = &cells->cells[cells->count - 1];
    StateSample sample = {.cells = *cells,
                          .labelled = labels_go_together(last - 1, last),
                          .one_line = true,
                          .follows_other_columns = may_follow_other_columns(samples, cells->count, line)};
    while (sample.labelled && !labels_go_together(&sample.cells.cells[0], last)) {
        drop_first(&sample.cells);
    }
    finish_sample(samples, &sample);
}

static bool belongs_to(const StateSample *open, const RawCell *cell, size_t pegs) {
    const RawCells *cells = &open->cells;
    if (!open->labelled) {
        return cells->count < pegs;
    }
    for (size_t i = 0; i < cells->count; i++) {
        if (!lines_go_together(&cells->cells[i], cell)) {
            return false;
        }
    }
    return cells->count < MOST_LINES_OF_STATE;
}

/* `open` is the state of several lines that is being gathered. Its second line shows whether it has labels.
 */
static void add_line_of_state(StateSamples *samples, StateSample *open, const RawCell *cell) {
    RawCells *cells = &open->cells;
    if (cells->count == 1) {
        open->labelled = lines_go_together(&cells->cells[0], cell);
        const bool has_no_label_of_its_own =
            cell->label.size == 0 || span_alike(cells->cells[0].label, cell->label);
        if (!open->labelled && !has_no_label_of_its_own) {
            cells->count = 0;
        }
    }
    if (!belongs_to(open, cell, samples->pegs)) {
        finish_sample(samples, open);
    }
    cells->cells[cells->count++] = *cell;
}

static bool has_label(const StateSample *sample, Span label) {
    for (size_t i = 0; i < sample->cells.count; i++) {
        if (span_alike(sample->cells.cells[i].label, label)) {
            return true;
        }
    }
    return false;
}

static bool is_like(const StateSample *sample, const StateSample *usual) {
    if (sample->labelled != usual->labelled || sample->one_line != usual->one_line) {
        return false;
    }
    for (size_t i = 0; usual->labelled && i < sample->cells.count; i++) {
        if (!has_label(usual, sample->cells.cells[i].label)) {
            return false;
        }
    }
    return true;
}

/* A heading in the shape of a state is unlike those that follow. */
static void keep_the_usual(StateSamples *samples) {
    if (samples->count == 0) {
        return;
    }
    const StateSample usual = samples->items[samples->count / 2];
    size_t kept = 0;
    for (size_t i = 0; i < samples->count; i++) {
        if (is_like(&samples->items[i], &usual)) {
            samples->items[kept++] = samples->items[i];
        }
    }
    samples->count = kept;
}

static Span without_banner(Span line) {
    const Span banner = landmark_banner(line);
    return banner.size > 0 ? span_between(span_end(banner), span_end(line)) : line;
}

static void gather(Span window, const Names *names, bool may_continue, StateSamples *samples) {
    StateSample open = {0};
    samples->count = 0;
    samples->continued = false;
    samples->has_leftovers = false;
    while (window.size > 0 && samples->count < MAX_SAMPLED_STATES) {
        const Span line = without_banner(span_cut(&window, '\n'));
        RawCells cells;
        cells_split(line, &samples->syntax, names, &cells);
        if (cells.count > 0) {
            samples->has_leftovers |=
                has_substance(span_between(cells.cells[cells.count - 1].end, span_end(line)));
        }
        if (cells.count >= MIN_PEGS) {
            finish_sample(samples, &open);
            add_state_of_one_line(samples, &cells, line);
        } else if (cells.count > 0) {
            add_line_of_state(samples, &open, &cells.cells[cells.count - 1]);
        } else if (may_continue && open.cells.count > 0 && disk_text_is_whole_line(line, names)) {
            Span *disks = &open.cells.cells[open.cells.count - 1].disks;
            *disks = span_between(disks->data, span_end(line));
            samples->continued = true;
        } else if (skip_blanks(line, false).size > 0 || open.cells.count >= MIN_PEGS) {
            /* A blank line may stand between two pegs, so it ends only a state that could be whole. */
            finish_sample(samples, &open);
        }
    }
    finish_sample(samples, &open);
    keep_the_usual(samples);
}

static bool has_disks_only_under_labels(const StateSample *sample) {
    bool has_disks = false;
    for (size_t i = 0; i < sample->cells.count; i++) {
        Span under = sample->cells.cells[i].disks;
        const Span beside = span_cut(&under, '\n');
        if (has_substance(beside)) {
            return false;
        }
        has_disks |= has_substance(under);
    }
    return has_disks && !sample->one_line;
}

void samples_gather(Span window, const Names *names, StateSamples *samples) {
    gather(window, names, samples->syntax.kind == CELLS_LABELLED, samples);
    /* Disks stand under their labels only where they never stand beside them. */
    if (samples->continued && (samples->count == 0 || !has_disks_only_under_labels(samples->items))) {
        gather(window, names, false, samples);
    }
}

void samples_gather_as_rendered(Span window, const Names *names, StateSamples *samples) {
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
    samples->count = cells->count >= MIN_PEGS ? 1 : 0;
}
