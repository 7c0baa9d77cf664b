#include <sys/param.h>

#include "huger/input/glyphs.h"
#include "peg_places.h"

enum { LABEL_REACH = 3, MOST_LABEL_BLOTS = 3 };

static size_t distance(size_t a, size_t b) {
    return MAX(a, b) - MIN(a, b);
}

static size_t anchor_of(const Drawing *drawing, const Blot *blot) {
    return drawing_anchor(drawing, blot->start, blot->outline.width);
}

static bool has_peg_at(const Drawing *drawing, size_t anchor) {
    for (size_t peg = 0; peg < drawing->pegs; peg++) {
        if (distance(drawing->anchors[peg], anchor) <= 2) {
            return true;
        }
    }
    return false;
}

static void add_peg(Drawing *drawing, size_t anchor) {
    if (drawing->pegs < MAX_PEGS && !has_peg_at(drawing, anchor)) {
        size_t at = drawing->pegs++;
        for (; at > 0 && drawing->anchors[at - 1] > anchor; at--) {
            drawing->anchors[at] = drawing->anchors[at - 1];
        }
        drawing->anchors[at] = anchor;
    }
}

/* Sets the disks of a row that holds a picture and nothing else. */
static size_t sight_disks(Strip strip, const Drawing *drawing, Sighting disks[MAX_SIGHTINGS]) {
    size_t count = 0;
    size_t at = 0;
    bool clean = true;
    for (size_t i = 0, all = drawing_sight(drawing, strip, disks); i < all; i++) {
        for (; at < disks[i].start; at++) {
            clean &= !cell_is_solid(strip.cells[at]) || strip.cells[at] == '0' ||
                     2 * at + drawing->disks[drawing->disk_count - 1].width + 2 < drawing->anchors[0];
        }
        at += disks[i].width;
        const bool left_of_it =
            drawing->numeric &&
            drawing_anchor(drawing, disks[i].start, disks[i].width) + 2 < drawing->anchors[0];
        disks[count] = disks[i];
        count += disks[i].what != SHOWN_POLE && !left_of_it;
    }
    return clean && !(drawing->numeric && at < strip.width && cell_is_solid(strip.cells[strip.width - 1]) &&
                      strip.cells[strip.width - 1] != '0')
               ? count
               : 0;
}

/* A peg is wherever a disk stands in the bottom row of a picture, up to the end of the first game. */
static void add_pegs_of_disks(const Sheet *sheet, size_t row, Drawing *drawing) {
    const Drawing first = *drawing;
    size_t seen = 0;
    for (; row < sheet->count; row++) {
        Sighting disks[MAX_SIGHTINGS];
        const size_t count = sight_disks(sheet_strip(sheet, row), &first, disks);
        seen = count == 0 && seen > 1 ? 0 : seen + count;
        if (seen < drawing->disk_count) {
            continue;
        }
        const bool base = count > 1 && disks[0].what == disks[1].what;
        for (size_t i = 0; i < count && !base && seen == drawing->disk_count; i++) {
            add_peg(drawing, drawing_anchor(drawing, disks[i].start, disks[i].width));
        }
        if (count == 1 &&
            distance(drawing_anchor(drawing, disks->start, disks->width), first.anchors[0]) > 2) {
            return;
        }
        seen = 0;
    }
}

/* Bare poles add the pegs that no disk visits: those in step with the others, where a box is not. */
static void add_pegs_of_poles(const Blots *beside, Drawing *drawing) {
    const Blot *pole = drawing->pegs == 1 && beside->count > 0 ? &beside->items[beside->count / 2] : NULL;
    for (const Blot *blot = beside->items; blot < beside->items + beside->count; blot++) {
        pole = has_peg_at(drawing, anchor_of(drawing, blot)) ? blot : pole;
    }
    const bool all = drawing->pegs == 1;
    for (const Blot *blot = beside->items; pole != NULL && blot < beside->items + beside->count; blot++) {
        const size_t anchor = anchor_of(drawing, blot);
        const size_t *last = &drawing->anchors[drawing->pegs - 1];
        const bool in_step =
            all || (anchor > *last ? distance(anchor - *last, *last - last[-1]) <= 2
                                   : drawing->pegs == 2 && distance(2 * anchor, *last + last[-1]) <= 4);
        if (in_step && blot->outline.hash == pole->outline.hash) {
            add_peg(drawing, anchor);
        }
    }
    drawing->pole = pole != NULL ? pole->outline : drawing->pole;
}

/* The last word of some blots, without marks. */
static Name name_in(Strip strip, const Blot *first, const Blot *last) {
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

static bool add_label(Drawing *drawing, size_t peg, Name name) {
    drawing->labels[peg] = name;
    return name.size > 0 && name_find(drawing->labels, peg, name_span(&name)) < 0;
}

/* Labels are like groups of blots, each nearer to its own peg than to any other. */
static bool read_labels(Strip strip, Inking inking, Drawing *drawing) {
    Blots blots;
    blots_find(strip, inking, &blots);
    size_t count = 0;
    for (size_t i = 0; i < blots.count; i++) {
        blots.items[count] = blots.items[i];
        count +=
            blots.items[i].has_solids || blots.items[i].number == 0 || blots.items[i].outline.first == 'I';
    }
    const size_t each = count / drawing->pegs;
    const size_t pitch = drawing->anchors[1] - drawing->anchors[0];
    bool fine = each > 0 && each <= MOST_LABEL_BLOTS && count % drawing->pegs == 0;
    for (size_t peg = 0; fine && peg < drawing->pegs; peg++) {
        const Blot *first = &blots.items[peg * each];
        const Blot *last = first + each - 1;
        const size_t centre = first->start + last->start + last->outline.width;
        fine = add_label(drawing, peg, name_in(strip, first, last)) &&
               (each == 1 ? distance(centre, drawing->anchors[peg]) <= pitch
                          : first->outline.hash == blots.items->outline.hash);
    }
    drawing->label_rows[0] = fine ? outline_of(strip, 0, strip.width).hash : 0;
    return fine && !strip_points(strip);
}

static void find_labels(const Sheet *sheet, size_t top, size_t end, Inking inking, Drawing *drawing) {
    while (top > 0 && drawing_level(drawing, sheet_strip(sheet, top - 1)).kind == LEVEL_PICTURE &&
           !read_labels(sheet_strip(sheet, top - 1), inking, drawing)) {
        top--;
    }
    for (size_t i = 0; i < 2 * (size_t)LABEL_REACH && !drawing->labelled; i++) {
        const size_t row = i < LABEL_REACH ? end + i : top + LABEL_REACH - 1 - i;
        drawing->labelled = row < sheet->count && read_labels(sheet_strip(sheet, row), inking, drawing);
        /* A move in three words is not repeated with the next picture. */
        size_t repeats = 0;
        for (size_t other = 0; drawing->labelled && other < sheet->count; other++) {
            const Strip strip = sheet_strip(sheet, other);
            repeats += strip.width > 0 && outline_of(strip, 0, strip.width).hash == drawing->label_rows[0];
        }
        drawing->labelled &= repeats > 1 || sheet->count < 2 * end;
    }
}

/* Stacked pegs have a label above each, or else a pole that keeps an empty one's place. */
static bool lay_out_stacked(const Sheet *sheet, size_t top, Inking inking, Drawing *drawing) {
    drawing->stacked = true;
    size_t labels = 0;
    size_t row = top;
    Blots blots = {.count = 0};
    for (; row > 0 && top - row < MAX_DISKS && (blots.count == 0 || !blots.items->has_solids); row--) {
        blots_find(sheet_strip(sheet, row - 1), inking, &blots);
    }
    for (bool ended = false;
         row < sheet->count && row < top + (size_t)MAX_PEGS * (drawing->disk_count + LABEL_REACH); row++) {
        const Strip strip = sheet_strip(sheet, row);
        Sighting sightings[MAX_SIGHTINGS];
        blots_find(strip, inking, &blots);
        const Blot *last = &blots.items[MAX(blots.count, 1) - 1];
        if (blots.count == 1 && drawing_sight(drawing, strip, sightings) > 0 &&
            sightings->width == last->outline.width) {
            continue;
        }
        if (blots.count == 1 && !last->has_solids && last->outline.width <= 2 && !last->is_word &&
            has_peg_at(drawing, anchor_of(drawing, last))) {
            drawing->pole = drawing->pole.width == 0 ? last->outline : drawing->pole;
        } else if (!ended && blots.count > 0 &&
                   (blots.count > 1 || last->is_word || last->outline.width <= MIN_PEGS) &&
                   name_in(strip, blots.items, last).size > 0) {
            ended = (labels == 0 && row > top) || labels == MAX_PEGS || blots.count > MOST_LABEL_BLOTS ||
                    strip_points(strip) || !add_label(drawing, labels, name_in(strip, blots.items, last)) ||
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

bool layout_find(const Sheet *sheet, size_t row, const Tower *tower, Inking inking, Drawing *drawing) {
    const Blot *top = &tower->disks[tower->count - tower->rows];
    *drawing = (Drawing){tower->count,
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
        add_pegs_of_disks(sheet, row, drawing);
    }
    add_pegs_of_poles(&tower->beside, drawing);
    if (drawing->pegs == 1) {
        return tower->beside.count == 0 && !drawing->painted && lay_out_stacked(sheet, row, inking, drawing);
    }
    if (drawing->pegs == 2) { /* so that a game on two pegs never ends on the last */
        add_peg(drawing, 2 * drawing->anchors[1] - drawing->anchors[0]);
    }
    if (drawing->pegs < MIN_PEGS) {
        return false;
    }
    find_labels(sheet, row, row + tower->rows, inking, drawing);
    return true;
}
