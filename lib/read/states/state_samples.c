#include "state_samples.h"

#include "huger/input/glyphs.h"
#include "huger/read/landmarks.h"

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
void samples_gather(Span window, const Names *names, bool continued, StateSamples *samples) {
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
        samples_gather(all, names, false, samples);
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
    samples->count = cells->count >= MIN_PEGS;
}
