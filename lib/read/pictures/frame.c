#include "huger/read/pictures/frame.h"

static bool has_ink(Level level) {
    static const uint8_t BARE[MAX_PEGS];
    return level.kind == LEVEL_PICTURE &&
           (level.loose != SHOWN_NOTHING || memcmp(level.on, BARE, sizeof BARE) != 0);
}

static bool ends_block(const Frame *frame, Level level) {
    return frame->in_block && (level.kind != LEVEL_PICTURE || (frame->block_has_disk && !has_ink(level)));
}

bool frame_ends_before(const Frame *frame, const PictureStyle *drawing, Level level) {
    if (drawing->stacked) {
        const bool last_peg = frame->peg + 1 == drawing->pegs;
        return drawing->labelled
                   ? frame->has_labels && (level.label == 1 || (last_peg && level.kind == LEVEL_TEXT))
                   : last_peg && ends_block(frame, level);
    }
    /* Blank rows may lie under a disk in flight. */
    return (frame->disks > 0 || frame->spoiled) &&
           (frame->disks >= drawing->disk_count || level.kind > LEVEL_PICTURE ||
            (level.kind == LEVEL_BLANK && frame->disks != 1));
}

/* Takes the disk off a peg where it is alone there, with a gap below. */
static void mind_the_gap(Frame *frame, size_t peg) {
    uint8_t *height = &frame->seen.heights[peg];
    frame->fliers += *height;
    if (*height == 1 && frame->fliers == 1) {
        frame->flier = frame->seen.stacks[peg][--*height];
    }
}

static void add_disk(Frame *frame, size_t peg, uint8_t disk) {
    const uint64_t bit = disk == SHOWN_FOREIGN ? 0 : UINT64_C(1) << (disk - 1);
    frame->spoiled |= bit == 0 || (frame->met & bit) != 0;
    frame->met |= bit;
    frame->disks += bit != 0;
    if (peg == MAX_PEGS) {
        frame->flier = disk;
        frame->fliers++;
    } else if (frame->seen.heights[peg] <= MAX_DISKS) {
        frame->seen.stacks[peg][frame->seen.heights[peg]++] = disk;
    }
}

static void add_stacked(Frame *frame, const PictureStyle *drawing, Level level) {
    if (level.label > 0) {
        frame->peg = level.label - 1U;
        frame->has_labels = true;
    } else if (!drawing->labelled && ends_block(frame, level)) {
        frame->peg++;
    }
    frame->in_block = level.kind == LEVEL_PICTURE;
    frame->block_has_disk = has_ink(level);
    if (has_ink(level) && level.label == 0) {
        add_disk(frame, frame->peg % drawing->pegs,
                 level.loose != SHOWN_NOTHING ? SHOWN_FOREIGN : level.on[0]);
    }
}

void frame_add(Frame *frame, const PictureStyle *drawing, Level level) {
    if (drawing->stacked) {
        add_stacked(frame, drawing, level);
        return;
    }
    /* "1 2 3" could be disks too, but labels come once between two frames. */
    if (level.label > 0 && !frame->has_labels && frame->disks == 0) {
        frame->has_labels = true;
        return;
    }
    frame->rows++;
    if (!has_ink(level)) {
        return;
    }
    for (size_t peg = 0; peg < drawing->pegs; peg++) {
        if (level.on[peg] != SHOWN_NOTHING) {
            if (frame->last_rows[peg] + 1 < frame->rows) {
                mind_the_gap(frame, peg);
            }
            add_disk(frame, peg, level.on[peg]);
            frame->ground = frame->last_rows[peg] = frame->rows;
        }
    }
    if (level.loose != SHOWN_NOTHING) {
        add_disk(frame, MAX_PEGS, level.loose);
    }
}

FrameState frame_close(Frame *frame, const PictureStyle *drawing) {
    for (size_t peg = 0; peg < drawing->pegs && !drawing->stacked; peg++) {
        if (frame->last_rows[peg] < frame->ground) {
            mind_the_gap(frame, peg);
        }
    }
    if (frame->disks == 0 && !frame->spoiled) {
        return FRAME_EMPTY;
    }
    return frame->spoiled || frame->disks != drawing->disk_count || frame->fliers > 1 ? FRAME_BROKEN
           : frame->fliers == 1                                                       ? FRAME_AIRBORNE
                                                                                      : FRAME_WHOLE;
}

static bool are_equal_without(const Stacks *a, const Stacks *b, uint8_t top_of_b) {
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        const size_t lifted = b->heights[peg] > 0 && b->stacks[peg][0] == top_of_b;
        if (a->heights[peg] + lifted != b->heights[peg] ||
            memcmp(a->stacks[peg], b->stacks[peg] + lifted, a->heights[peg]) != 0) {
            return false;
        }
    }
    return true;
}

bool stacks_equal(const Stacks *a, const Stacks *b) {
    return are_equal_without(a, b, SHOWN_NOTHING);
}

bool frame_follows(const Frame *frame, const Stacks *before) {
    return are_equal_without(&frame->seen, before, frame->flier);
}

bool stacks_look_finished(const Stacks *stacks, const PictureStyle *drawing, size_t start_peg) {
    const size_t towers = puzzle_disks_per_size(drawing->puzzle);
    size_t finished = 0;
    for (size_t peg = 0; peg < drawing->pegs; peg++) {
        const size_t height = stacks->heights[peg];
        bool sorted = peg != start_peg && height * towers == drawing->disk_count;
        for (size_t i = 1; sorted && i < height; i++) {
            sorted = stacks->stacks[peg][i] == stacks->stacks[peg][i - 1] + towers;
        }
        finished += sorted;
    }
    return finished == towers;
}
