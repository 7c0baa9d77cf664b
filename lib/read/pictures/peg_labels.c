#include "peg_labels.h"

#include "huger/input/glyphs.h"
#include "level.h"

/* How many rows from a picture its labels may stand, and how many runs of ink one label may be. */
enum { LABEL_REACH = 3, MOST_RUNS_OF_LABEL = 3 };

/* The last word of some runs of ink, without marks. */
static Name name_in(Strip strip, const InkRun *first, const InkRun *last) {
    Buffer text = {0};
    strip_add_text(&text, (Strip){strip.cells + first->start, ink_run_end(last) - first->start});
    Span word = span_of("");
    Span rest = buffer_span(&text);
    for (Span run; glyphs_next_run(&rest, &run);) {
        if (has_substance(run)) {
            word = run;
        }
    }
    const Name name = name_of(word);
    buffer_free(&text);
    return name;
}

/* Labels differ from each other, and are all numbers or all words. "Total moves: 4" is not three of them. */
static bool add_label(PictureStyle *drawing, size_t peg, Name name) {
    drawing->labels[peg] = name;
    const Span label = name_span(&name);
    return label.size > 0 && name_find(drawing->labels, peg, label) < 0 &&
           span_is_digits(label) == span_is_digits(name_span(&drawing->labels[0]));
}

static uint64_t hash_of(Strip strip) {
    return strip.width > 0 ? outline_of(strip, 0, strip.width).hash : 0;
}

static void keep_only_text(InkRuns *inks) {
    size_t kept = 0;
    for (const InkRun *ink = inks->items; ink < inks->items + inks->count; ink++) {
        if (ink->has_text || ink->number == 0 || ink->outline.first == 'I') {
            inks->items[kept++] = *ink;
        }
    }
    inks->count = kept;
}

/* A label of one word stands near its peg. Longer labels all start alike, as "Peg A" and "Peg B" do. */
static bool read_row_of_labels(Strip strip, Inking inking, PictureStyle *drawing) {
    InkRuns inks;
    ink_runs_find(strip, inking, &inks);
    keep_only_text(&inks);
    const size_t runs_each = inks.count / drawing->pegs;
    if (runs_each == 0 || runs_each > MOST_RUNS_OF_LABEL || inks.count % drawing->pegs != 0) {
        return false;
    }
    const size_t spacing = drawing->anchors[1] - drawing->anchors[0];
    for (size_t peg = 0; peg < drawing->pegs; peg++) {
        const InkRun *first = &inks.items[peg * runs_each];
        const InkRun *last = first + runs_each - 1;
        const bool is_near_peg =
            picture_distance(first->start + ink_run_end(last), drawing->anchors[peg]) <= spacing;
        const bool starts_alike = first->outline.hash == inks.items[0].outline.hash;
        const bool is_in_place = runs_each == 1 ? is_near_peg : starts_alike;
        if (!is_in_place || !add_label(drawing, peg, name_in(strip, first, last))) {
            return false;
        }
    }
    drawing->label_rows[0] = hash_of(strip);
    return !strip_gives_direction(strip);
}

static size_t count_rows_like(const SampleRows *sample, uint64_t hash) {
    size_t count = 0;
    for (size_t row = 0; row < sample->count; row++) {
        count += hash_of(sample_rows_strip(sample, row)) == hash;
    }
    return count;
}

/* A move in three words looks like labels, but it is not repeated with the next picture. */
static bool are_labels_in(const FoundTower *found, size_t row, PictureStyle *drawing) {
    const SampleRows *sample = found->sample;
    if (row >= sample->count || !read_row_of_labels(sample_rows_strip(sample, row), found->inking, drawing)) {
        return false;
    }
    const bool has_no_room_for_next_picture = sample->count < 2 * (found->top + found->tower->rows);
    return has_no_room_for_next_picture || count_rows_like(sample, drawing->label_rows[0]) > 1;
}

/* Bare poles may reach above the tower. */
static size_t top_of_picture(const FoundTower *found, PictureStyle *drawing) {
    size_t top = found->top;
    for (; top > 0; top--) {
        const Strip above = sample_rows_strip(found->sample, top - 1);
        if (level_of_strip(drawing, above).kind != LEVEL_PICTURE ||
            read_row_of_labels(above, found->inking, drawing)) {
            break;
        }
    }
    return top;
}

void peg_labels_find(const FoundTower *found, PictureStyle *drawing) {
    const size_t top = top_of_picture(found, drawing);
    const size_t end = found->top + found->tower->rows;
    for (size_t below = 0; below < LABEL_REACH && !drawing->labelled; below++) {
        drawing->labelled = are_labels_in(found, end + below, drawing);
    }
    for (size_t above = 1; above <= MIN(LABEL_REACH, top) && !drawing->labelled; above++) {
        drawing->labelled = are_labels_in(found, top - above, drawing);
    }
}

/* The nearest row above the tower that starts with text, which may be the first peg's label. */
static size_t row_of_first_label(const FoundTower *found) {
    size_t row = found->top;
    while (row > 0 && found->top - row < MAX_DISKS) {
        InkRuns inks;
        ink_runs_find(sample_rows_strip(found->sample, --row), found->inking, &inks);
        if (inks.count > 0 && inks.items[0].has_text) {
            break;
        }
    }
    return row;
}

static bool is_known_disk_or_pole(const PictureStyle *drawing, Strip strip, const InkRun *ink) {
    Sightings sightings;
    sightings_find(drawing, strip, &sightings);
    return sightings.count > 0 && sightings.items[0].width == ink->outline.width;
}

static bool could_be_pole(const PictureStyle *drawing, const InkRun *ink) {
    return !ink->has_text && !ink->is_word && ink->outline.width <= 2 &&
           picture_has_peg_at(drawing, picture_anchor(drawing, ink->start, ink->outline.width));
}

/* A wide run that is no word is a floor or a rule, even with a letter in it. */
static bool could_be_label(const InkRuns *inks) {
    return inks->count > 1 || inks->items[0].is_word || inks->items[0].outline.width <= MIN_PEGS;
}

/* False where the row is no further label, so that the labels have ended. After three, each must follow from
 * the one before, as D does from C. */
static bool add_stacked_label(PictureStyle *drawing, size_t peg, Strip strip, Name name) {
    if (peg == MAX_PEGS || strip_gives_direction(strip) || !add_label(drawing, peg, name)) {
        return false;
    }
    if (peg >= MIN_PEGS && name.text[0] != drawing->labels[peg - 1].text[0] + 1) {
        return false;
    }
    drawing->label_rows[peg] = hash_of(strip);
    return true;
}

bool peg_labels_find_stacked(const FoundTower *found, PictureStyle *drawing) {
    const size_t end =
        MIN(found->sample->count, found->top + (size_t)MAX_PEGS * (drawing->disk_count + LABEL_REACH));
    size_t labels = 0;
    bool labels_have_ended = false;
    for (size_t row = row_of_first_label(found); row < end; row++) {
        const Strip strip = sample_rows_strip(found->sample, row);
        InkRuns inks;
        ink_runs_find(strip, found->inking, &inks);
        if (inks.count == 0 || (inks.count == 1 && is_known_disk_or_pole(drawing, strip, inks.items))) {
            continue;
        }
        if (inks.count == 1 && could_be_pole(drawing, inks.items)) {
            if (drawing->pole.width == 0) {
                drawing->pole = inks.items[0].outline;
            }
            continue;
        }
        if (labels_have_ended || !could_be_label(&inks)) {
            continue;
        }
        const Name name = name_in(strip, inks.items, &inks.items[inks.count - 1]);
        if (name.size == 0) {
            continue;
        }
        const bool tower_has_no_label = labels == 0 && row > found->top;
        if (!tower_has_no_label && inks.count <= MOST_RUNS_OF_LABEL &&
            add_stacked_label(drawing, labels, strip, name)) {
            labels++;
        } else {
            labels_have_ended = true;
        }
    }
    drawing->stacked = true;
    drawing->labelled = labels >= MIN_PEGS;
    drawing->pegs = MAX(labels, MIN_PEGS);
    /* Numbers under labels, with no poles, are a printed state. */
    return drawing->pole.width > 0 || (drawing->labelled && !drawing->numeric);
}
