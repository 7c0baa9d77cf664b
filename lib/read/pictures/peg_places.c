#include <sys/param.h>

#include "huger/input/glyphs.h"
#include "peg_places.h"

enum { LABEL_REACH = 3, MOST_LABEL_BLOTS = 3 };

static size_t distance(size_t a, size_t b) {
    return MAX(a, b) - MIN(a, b);
}

static size_t anchor_of(const PictureStyle *drawing, const InkRun *ink) {
    return picture_anchor(drawing, ink->start, ink->outline.width);
}

static bool has_peg_at(const PictureStyle *drawing, size_t anchor) {
    for (size_t peg = 0; peg < drawing->pegs; peg++) {
        if (distance(drawing->anchors[peg], anchor) <= 2) {
            return true;
        }
    }
    return false;
}

static void add_peg(PictureStyle *drawing, size_t anchor) {
    if (drawing->pegs < MAX_PEGS && !has_peg_at(drawing, anchor)) {
        size_t at = drawing->pegs++;
        for (; at > 0 && drawing->anchors[at - 1] > anchor; at--) {
            drawing->anchors[at] = drawing->anchors[at - 1];
        }
        drawing->anchors[at] = anchor;
    }
}

/* Sets the disks of a row that holds a picture and nothing else. */
static size_t sight_disks(Strip strip, const PictureStyle *drawing, Sighting disks[MAX_SIGHTINGS]) {
    size_t count = 0;
    size_t at = 0;
    bool clean = true;
    for (size_t i = 0, all = picture_sight(drawing, strip, disks); i < all; i++) {
        for (; at < disks[i].start; at++) {
            clean &= !cell_is_solid(strip.cells[at]) || strip.cells[at] == '0' ||
                     2 * at + drawing->disks[drawing->disk_count - 1].width + 2 < drawing->anchors[0];
        }
        at += disks[i].width;
        const bool left_of_it =
            drawing->numeric &&
            picture_anchor(drawing, disks[i].start, disks[i].width) + 2 < drawing->anchors[0];
        disks[count] = disks[i];
        count += disks[i].what != SHOWN_POLE && !left_of_it;
    }
    return clean && !(drawing->numeric && at < strip.width && cell_is_solid(strip.cells[strip.width - 1]) &&
                      strip.cells[strip.width - 1] != '0')
               ? count
               : 0;
}

/* A peg is wherever a disk stands in the bottom row of a picture, up to the end of the first game. */
static void add_pegs_of_disks(const SampleRows *sample, size_t row, PictureStyle *drawing) {
    const PictureStyle first = *drawing;
    size_t seen = 0;
    for (; row < sample->count; row++) {
        Sighting disks[MAX_SIGHTINGS];
        const size_t count = sight_disks(sample_rows_strip(sample, row), &first, disks);
        seen = count == 0 && seen > 1 ? 0 : seen + count;
        if (seen < drawing->disk_count) {
            continue;
        }
        const bool base = count > 1 && disks[0].what == disks[1].what;
        for (size_t i = 0; i < count && !base && seen == drawing->disk_count; i++) {
            add_peg(drawing, picture_anchor(drawing, disks[i].start, disks[i].width));
        }
        if (count == 1 &&
            distance(picture_anchor(drawing, disks->start, disks->width), first.anchors[0]) > 2) {
            return;
        }
        seen = 0;
    }
}

/* Bare poles add the pegs that no disk visits: those in step with the others, where a box is not. */
static void add_pegs_of_poles(const InkRuns *beside, PictureStyle *drawing) {
    const InkRun *pole = drawing->pegs == 1 && beside->count > 0 ? &beside->items[beside->count / 2] : NULL;
    for (const InkRun *ink = beside->items; ink < beside->items + beside->count; ink++) {
        pole = has_peg_at(drawing, anchor_of(drawing, ink)) ? ink : pole;
    }
    const bool all = drawing->pegs == 1;
    for (const InkRun *ink = beside->items; pole != NULL && ink < beside->items + beside->count; ink++) {
        const size_t anchor = anchor_of(drawing, ink);
        const size_t *last = &drawing->anchors[drawing->pegs - 1];
        const bool in_step =
            all || (anchor > *last ? distance(anchor - *last, *last - last[-1]) <= 2
                                   : drawing->pegs == 2 && distance(2 * anchor, *last + last[-1]) <= 4);
        if (in_step && ink->outline.hash == pole->outline.hash) {
            add_peg(drawing, anchor);
        }
    }
    drawing->pole = pole != NULL ? pole->outline : drawing->pole;
}

/* The last word of some runs of ink, without marks. */
static Name name_in(Strip strip, const InkRun *first, const InkRun *last) {
    Buffer text = {0};
    strip_add_text(&text,
                   (Strip){strip.cells + first->start, last->start + last->outline.width - first->start});
    Span word = span_of("");
    Span rest = buffer_span(&text);
    for (Span run; (run = glyphs_take_run(&rest)).size > 0;) {
        word = has_substance(run) ? run : word;
    }
    const Name name = name_of(word);
    buffer_free(&text);
    return name;
}

static bool add_label(PictureStyle *drawing, size_t peg, Name name) {
    drawing->labels[peg] = name;
    return name.size > 0 && name_find(drawing->labels, peg, name_span(&name)) < 0;
}

/* Labels are like groups of ink, each nearer to its own peg than to any other. */
static bool read_labels(Strip strip, Inking inking, PictureStyle *drawing) {
    InkRuns inks;
    ink_runs_find(strip, inking, &inks);
    size_t count = 0;
    for (size_t i = 0; i < inks.count; i++) {
        inks.items[count] = inks.items[i];
        count += inks.items[i].has_solids || inks.items[i].number == 0 || inks.items[i].outline.first == 'I';
    }
    const size_t each = count / drawing->pegs;
    const size_t pitch = drawing->anchors[1] - drawing->anchors[0];
    bool fine = each > 0 && each <= MOST_LABEL_BLOTS && count % drawing->pegs == 0;
    for (size_t peg = 0; fine && peg < drawing->pegs; peg++) {
        const InkRun *first = &inks.items[peg * each];
        const InkRun *last = first + each - 1;
        const size_t centre = first->start + last->start + last->outline.width;
        fine = add_label(drawing, peg, name_in(strip, first, last)) &&
               (each == 1 ? distance(centre, drawing->anchors[peg]) <= pitch
                          : first->outline.hash == inks.items->outline.hash);
    }
    drawing->label_rows[0] = fine ? outline_of(strip, 0, strip.width).hash : 0;
    return fine && !strip_points(strip);
}

static void find_labels(const SampleRows *sample, size_t top, size_t end, Inking inking,
                        PictureStyle *drawing) {
    while (top > 0 && picture_level(drawing, sample_rows_strip(sample, top - 1)).kind == LEVEL_PICTURE &&
           !read_labels(sample_rows_strip(sample, top - 1), inking, drawing)) {
        top--;
    }
    for (size_t i = 0; i < 2 * (size_t)LABEL_REACH && !drawing->labelled; i++) {
        const size_t row = i < LABEL_REACH ? end + i : top + LABEL_REACH - 1 - i;
        drawing->labelled =
            row < sample->count && read_labels(sample_rows_strip(sample, row), inking, drawing);
        /* A move in three words is not repeated with the next picture. */
        size_t repeats = 0;
        for (size_t other = 0; drawing->labelled && other < sample->count; other++) {
            const Strip strip = sample_rows_strip(sample, other);
            repeats += strip.width > 0 && outline_of(strip, 0, strip.width).hash == drawing->label_rows[0];
        }
        drawing->labelled &= repeats > 1 || sample->count < 2 * end;
    }
}

/* Stacked pegs have a label above each, or else a pole that keeps an empty one's place. */
static bool lay_out_stacked(const SampleRows *sample, size_t top, Inking inking, PictureStyle *drawing) {
    drawing->stacked = true;
    size_t labels = 0;
    size_t row = top;
    InkRuns inks = {.count = 0};
    for (; row > 0 && top - row < MAX_DISKS && (inks.count == 0 || !inks.items->has_solids); row--) {
        ink_runs_find(sample_rows_strip(sample, row - 1), inking, &inks);
    }
    for (bool ended = false;
         row < sample->count && row < top + (size_t)MAX_PEGS * (drawing->disk_count + LABEL_REACH); row++) {
        const Strip strip = sample_rows_strip(sample, row);
        Sighting sightings[MAX_SIGHTINGS];
        ink_runs_find(strip, inking, &inks);
        const InkRun *last = &inks.items[MAX(inks.count, 1) - 1];
        if (inks.count == 1 && picture_sight(drawing, strip, sightings) > 0 &&
            sightings->width == last->outline.width) {
            continue;
        }
        if (inks.count == 1 && !last->has_solids && last->outline.width <= 2 && !last->is_word &&
            has_peg_at(drawing, anchor_of(drawing, last))) {
            drawing->pole = drawing->pole.width == 0 ? last->outline : drawing->pole;
        } else if (!ended && inks.count > 0 &&
                   (inks.count > 1 || last->is_word || last->outline.width <= MIN_PEGS) &&
                   name_in(strip, inks.items, last).size > 0) {
            ended = (labels == 0 && row > top) || labels == MAX_PEGS || inks.count > MOST_LABEL_BLOTS ||
                    strip_points(strip) || !add_label(drawing, labels, name_in(strip, inks.items, last)) ||
                    (labels >= MIN_PEGS &&
                     drawing->labels[labels].text[0] != drawing->labels[labels - 1].text[0] + 1);
            drawing->label_rows[labels % MAX_PEGS] =
                ended ? drawing->label_rows[labels % MAX_PEGS] : outline_of(strip, 0, strip.width).hash;
            labels += !ended;
        }
    }
    drawing->labelled = labels >= MIN_PEGS;
    drawing->pegs = drawing->labelled ? labels : MIN_PEGS;
    return drawing->pole.width > 0 || (drawing->labelled && !drawing->numeric);
}

bool peg_places_find(const SampleRows *sample, size_t row, const Tower *tower, Inking inking,
                     PictureStyle *drawing) {
    const InkRun *top = &tower->disks[tower->count - tower->rows];
    *drawing = (PictureStyle){tower->count,
                              .paper = inking.paper,
                              .puzzle = tower->paired ? PUZZLE_HUGER : PUZZLE_HANOI,
                              .black_on_top = tower->paired && top->number < 0 && top[1].number >= 0,
                              .painted = drawing->painted,
                              .numeric = tower->numeric,
                              .left_aligned = tower->left_aligned};
    for (size_t i = 0; i < tower->count; i++) {
        drawing->disks[i] = tower->disks[i].outline;
    }
    add_peg(drawing, anchor_of(drawing, top));
    if (tower->in_slots) {
        drawing->in_slots = !drawing->painted;
    } else {
        add_pegs_of_disks(sample, row, drawing);
    }
    add_pegs_of_poles(&tower->beside, drawing);
    if (drawing->pegs == 1) {
        return tower->beside.count == 0 && !drawing->painted && lay_out_stacked(sample, row, inking, drawing);
    }
    if (drawing->pegs == 2) { /* so that a game on two pegs never ends on the last */
        add_peg(drawing, 2 * drawing->anchors[1] - drawing->anchors[0]);
    }
    if (drawing->pegs < MIN_PEGS) {
        return false;
    }
    find_labels(sample, row, row + tower->rows, inking, drawing);
    return true;
}
