#include "peg_places.h"

#include "peg_labels.h"

static void add_peg(PictureStyle *drawing, size_t anchor) {
    if (drawing->pegs == MAX_PEGS || picture_has_peg_at(drawing, anchor)) {
        return;
    }
    size_t at = drawing->pegs++;
    for (; at > 0 && drawing->anchors[at - 1] > anchor; at--) {
        drawing->anchors[at] = drawing->anchors[at - 1];
    }
    drawing->anchors[at] = anchor;
}

static size_t anchor_of_ink(const PictureStyle *drawing, const InkRun *ink) {
    return picture_anchor(drawing, ink->start, ink->outline.width);
}

static size_t anchor_of_sighting(const PictureStyle *drawing, Sighting sighting) {
    return picture_anchor(drawing, sighting.start, sighting.width);
}

/* A 0 may stand for a bare pole. */
static bool is_text(uint32_t cell) {
    return cell_is_solid(cell) && cell != '0';
}

/* True where text stands among the disks. It may stand in the margin on the left, and after disks that are no
 * numbers. */
static bool has_text_among(const PictureStyle *drawing, Strip strip, const Sightings *sightings) {
    size_t at = 0;
    for (const Sighting *sighting = sightings->items; sighting < sightings->items + sightings->count;
         sighting++) {
        for (; at < sighting->start; at++) {
            const bool is_in_margin =
                2 * at + picture_widest_disk(drawing) + ANCHOR_SLACK < drawing->anchors[0];
            if (is_text(strip.cells[at]) && !is_in_margin) {
                return true;
            }
        }
        at += sighting->width;
    }
    return drawing->numeric && at < strip.width && is_text(strip.cells[strip.width - 1]);
}

/* Finds none unless the row is one of a picture. */
static void find_disks(const PictureStyle *drawing, Strip strip, Sightings *disks) {
    sightings_find(drawing, strip, disks);
    const size_t all = has_text_among(drawing, strip, disks) ? 0 : disks->count;
    disks->count = 0;
    for (size_t i = 0; i < all; i++) {
        const Sighting sighting = disks->items[i];
        const bool numbers_the_row =
            drawing->numeric && anchor_of_sighting(drawing, sighting) + ANCHOR_SLACK < drawing->anchors[0];
        if (!numbers_the_row) {
            disks->items[disks->count++] = sighting;
        }
    }
}

/* A peg is wherever a disk stands in the bottom row of a picture. That is the row in which the last disk is
 * met. */
static void add_pegs_of_disks(const FoundTower *found, PictureStyle *drawing) {
    const PictureStyle of_tower = *drawing;
    size_t met = 0;
    for (size_t row = found->top; row < found->sample->count; row++) {
        Sightings disks;
        find_disks(&of_tower, sample_rows_strip(found->sample, row), &disks);
        /* A gap ends a picture, unless it lies under a disk in flight. */
        if (disks.count == 0 && met > 1) {
            met = 0;
        }
        met += disks.count;
        if (met < drawing->disk_count) {
            continue;
        }
        const bool are_bases = disks.count > 1 && disks.items[0].what == disks.items[1].what;
        if (met == drawing->disk_count && !are_bases) {
            for (size_t i = 0; i < disks.count; i++) {
                add_peg(drawing, anchor_of_sighting(drawing, disks.items[i]));
            }
        }
        /* The next game may stand elsewhere, so this stops once the tower has moved. */
        if (disks.count == 1 && !picture_has_peg_at(&of_tower, anchor_of_sighting(drawing, disks.items[0]))) {
            return;
        }
        met = 0;
    }
}

/* A pole is what stands on a peg that is known. Where only the tower's is, the middle run is the safest
 * guess, since the outer ones may be a box. NULL for none. */
static const InkRun *find_pole(const InkRuns *beside, const PictureStyle *drawing) {
    for (size_t i = beside->count; i-- > 0;) {
        if (picture_has_peg_at(drawing, anchor_of_ink(drawing, &beside->items[i]))) {
            return &beside->items[i];
        }
    }
    return drawing->pegs == 1 && beside->count > 0 ? &beside->items[beside->count / 2] : NULL;
}

/* True where a peg here would be evenly spaced with those so far, as the side of a box is not. */
static bool is_in_step(const PictureStyle *drawing, size_t anchor) {
    const size_t last = drawing->anchors[drawing->pegs - 1];
    const size_t before_last = drawing->anchors[drawing->pegs - 2];
    if (anchor > last) {
        return picture_distance(anchor - last, last - before_last) <= ANCHOR_SLACK;
    }
    return drawing->pegs == 2 && picture_distance(2 * anchor, last + before_last) <= 2 * (size_t)ANCHOR_SLACK;
}

/* Bare poles add the pegs that no disk visits. */
static void add_pegs_of_poles(const InkRuns *beside, PictureStyle *drawing) {
    const InkRun *pole = find_pole(beside, drawing);
    if (pole == NULL) {
        return;
    }
    drawing->pole = pole->outline;
    const bool has_no_spacing_yet = drawing->pegs == 1;
    for (const InkRun *ink = beside->items; ink < beside->items + beside->count; ink++) {
        const size_t anchor = anchor_of_ink(drawing, ink);
        if (ink->outline.hash == pole->outline.hash && (has_no_spacing_yet || is_in_step(drawing, anchor))) {
            add_peg(drawing, anchor);
        }
    }
}

bool peg_places_find(const FoundTower *found, PictureStyle *drawing) {
    const Tower *tower = found->tower;
    const InkRun *top = &tower->disks[tower->count - tower->rows];
    const bool painted = found->sample->painted;
    *drawing = (PictureStyle){.disk_count = tower->count,
                              .paper = found->inking.paper,
                              .puzzle = tower->paired ? PUZZLE_HUGER : PUZZLE_HANOI,
                              .black_on_top =
                                  tower->paired && top[0].number == NO_NUMBER && top[1].number != NO_NUMBER,
                              .numeric = tower->numeric,
                              .left_aligned = tower->left_aligned,
                              .painted = painted,
                              .in_slots = tower->in_slots && !painted};
    for (size_t i = 0; i < tower->count; i++) {
        drawing->disks[i] = tower->disks[i].outline;
    }
    add_peg(drawing, anchor_of_ink(drawing, top));
    if (!tower->in_slots) {
        add_pegs_of_disks(found, drawing);
    }
    add_pegs_of_poles(&tower->beside, drawing);
    if (drawing->pegs == 1) {
        return tower->beside.count == 0 && !painted && peg_labels_find_stacked(found, drawing);
    }
    /* A game that uses only two pegs has a third all the same, and must not seem to end on the last. */
    if (drawing->pegs == 2) {
        add_peg(drawing, 2 * drawing->anchors[1] - drawing->anchors[0]);
    }
    if (drawing->pegs < MIN_PEGS) {
        return false;
    }
    peg_labels_find(found, drawing);
    return true;
}
