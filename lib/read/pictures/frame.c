#include "frame.h"

static bool has_ink(Level level) {
    static const uint8_t BARE[MAX_PEGS];
    return level.kind == LEVEL_PICTURE &&
           (level.loose != SHOWN_NOTHING || memcmp(level.on, BARE, sizeof BARE) != 0);
}

/* A bare pole under a disk is the top of the next peg. */
static bool ends_block(const Frame *frame, Level level) {
    return frame->in_block && (level.kind != LEVEL_PICTURE || (frame->block_has_disk && !has_ink(level)));
}

static bool stacked_frame_ends_before(const Frame *frame, const PictureStyle *drawing, Level level) {
    const bool is_at_last_peg = frame->peg + 1 == drawing->pegs;
    if (!drawing->labelled) {
        return is_at_last_peg && ends_block(frame, level);
    }
    const bool is_first_label = level.label == 1;
    return frame->has_labels && (is_first_label || (is_at_last_peg && level.kind == LEVEL_TEXT));
}

bool frame_ends_before(const Frame *frame, const PictureStyle *drawing, Level level) {
    if (drawing->stacked) {
        return stacked_frame_ends_before(frame, drawing, level);
    }
    if (frame->disks == 0 && !frame->is_spoiled) {
        return false;
    }
    if (frame->disks >= drawing->disk_count) {
        return true;
    }
    /* Blank rows may lie under a disk in flight. */
    return level.kind == LEVEL_BLANK ? frame->disks != 1 : level.kind != LEVEL_PICTURE;
}

/* The disks that a peg has so far have a gap under them. If that is the only flier, it is taken off the peg.
 */
static void note_gap_under(Frame *frame, size_t peg) {
    const uint8_t height = frame->board.heights[peg];
    frame->fliers += height;
    if (height == 1 && frame->fliers == 1) {
        frame->flier = frame->board.disks[peg][0];
        frame->board.heights[peg] = 0;
    }
}

static void count_disk(Frame *frame, uint8_t disk) {
    if (disk == SHOWN_FOREIGN) {
        frame->is_spoiled = true;
        return;
    }
    const uint64_t bit = UINT64_C(1) << (disk - 1);
    frame->is_spoiled |= (frame->disks_met & bit) != 0;
    frame->disks_met |= bit;
    frame->disks++;
}

static void add_to_peg(Frame *frame, size_t peg, uint8_t disk) {
    DrawnBoard *board = &frame->board;
    count_disk(frame, disk);
    if (board->heights[peg] <= MAX_DISKS) {
        board->disks[peg][board->heights[peg]++] = disk;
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
        add_to_peg(frame, frame->peg % drawing->pegs,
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
        if (level.on[peg] == SHOWN_NOTHING) {
            continue;
        }
        if (frame->lowest_rows[peg] + 1 < frame->rows) {
            note_gap_under(frame, peg);
        }
        add_to_peg(frame, peg, level.on[peg]);
        frame->lowest_rows[peg] = frame->rows;
        frame->ground = frame->rows;
    }
    if (level.loose != SHOWN_NOTHING) {
        count_disk(frame, level.loose);
        frame->flier = level.loose;
        frame->fliers++;
    }
}

FrameState frame_close(Frame *frame, const PictureStyle *drawing) {
    for (size_t peg = 0; peg < drawing->pegs; peg++) {
        if (frame->lowest_rows[peg] < frame->ground) {
            note_gap_under(frame, peg);
        }
    }
    if (frame->disks == 0 && !frame->is_spoiled) {
        return FRAME_EMPTY;
    }
    if (frame->is_spoiled || frame->disks != drawing->disk_count || frame->fliers > 1) {
        return FRAME_BROKEN;
    }
    return frame->fliers == 1 ? FRAME_AIRBORNE : FRAME_WHOLE;
}

/* True where `a` is `b` without this disk, which must be on top of its peg. */
static bool is_board_without(const DrawnBoard *a, const DrawnBoard *b, uint8_t disk) {
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        const size_t lifted = b->heights[peg] > 0 && b->disks[peg][0] == disk ? 1 : 0;
        if (a->heights[peg] + lifted != b->heights[peg] ||
            memcmp(a->disks[peg], b->disks[peg] + lifted, a->heights[peg]) != 0) {
            return false;
        }
    }
    return true;
}

bool frame_follows(const Frame *frame, const DrawnBoard *before) {
    return is_board_without(&frame->board, before, frame->flier);
}

bool drawn_boards_equal(const DrawnBoard *a, const DrawnBoard *b) {
    return is_board_without(a, b, SHOWN_NOTHING);
}

size_t drawn_board_peg_of(const DrawnBoard *board, uint8_t disk) {
    size_t peg = 0;
    while (peg < MAX_PEGS && memchr(board->disks[peg], disk, board->heights[peg]) == NULL) {
        peg++;
    }
    return peg;
}

bool drawn_board_looks_finished(const DrawnBoard *board, const PictureStyle *drawing, size_t start_peg) {
    const size_t towers = puzzle_disks_per_size(drawing->puzzle);
    size_t finished = 0;
    for (size_t peg = 0; peg < drawing->pegs; peg++) {
        const size_t height = board->heights[peg];
        bool is_tower = peg != start_peg && height * towers == drawing->disk_count;
        for (size_t i = 1; is_tower && i < height; i++) {
            is_tower = board->disks[peg][i] == board->disks[peg][i - 1] + towers;
        }
        finished += is_tower;
    }
    return finished == towers;
}
