#include "tower_trial.h"

#include "frame.h"

enum { PROMPTED_BYTE_EFFORT = 16, CAPTION_BYTE_EFFORT = 2 };

/* What the frames of a sample have shown so far. */
typedef struct {
    size_t frames;
    size_t whole;
    size_t foreign; /* with ink that is no disk, or with disks off the pegs */
    bool starts_well;
    bool is_finished;
    DrawnBoard last;
} Showing;

bool trials_may_have_prompt(Trials *trials, size_t row) {
    const Span piece = trials->sample.rows[row].piece;
    if (trials->sample.painted || level_after_prompt(piece, 0).data == NULL) {
        return false;
    }
    trials->effort += piece.size * PROMPTED_BYTE_EFFORT;
    return true;
}

static void take_new_board(const DrawnBoard *board, Showing *showing, Pictures *pictures) {
    const size_t smallest_at = drawn_board_peg_of(board, 1);
    if (pictures->target_peg == MAX_PEGS && smallest_at != pictures->source_peg) {
        pictures->target_peg = smallest_at;
    }
    pictures->frames++;
    showing->last = *board;
    showing->is_finished = drawn_board_looks_finished(board, &pictures->drawing, pictures->source_peg);
}

static void take_frame(Frame *frame, Showing *showing, Pictures *pictures) {
    const PictureStyle *drawing = &pictures->drawing;
    const FrameState state = frame_close(frame, drawing);
    const DrawnBoard *board = &frame->board;
    const bool may_be_half_painted = drawing->painted && state != FRAME_WHOLE;
    if (state == FRAME_EMPTY || may_be_half_painted) {
        return;
    }
    if (showing->frames == 0) {
        pictures->source_peg = drawn_board_peg_of(board, (uint8_t)drawing->disk_count);
        showing->starts_well =
            state == FRAME_WHOLE && board->heights[pictures->source_peg] + 1U >= drawing->disk_count;
    }
    showing->frames++;
    showing->whole += state == FRAME_WHOLE;
    showing->foreign +=
        drawn_board_peg_of(board, SHOWN_FOREIGN) < MAX_PEGS || (state == FRAME_BROKEN && frame->fliers > 0);
    if (state == FRAME_WHOLE && !drawn_boards_equal(board, &showing->last)) {
        take_new_board(board, showing, pictures);
    }
}

/* Only the first picture can have a prompt in front. */
static Level level_of_row(Trials *trials, size_t row, const PictureStyle *drawing, bool is_in_first_frame) {
    const SampleRow *sampled = &trials->sample.rows[row];
    const bool is_repeat = sampled->origin < row;
    Level level = is_repeat ? trials->levels[sampled->origin]
                            : level_of_strip(drawing, sample_rows_strip(&trials->sample, row));
    trials->levels[row] = level;
    if (level.kind == LEVEL_TEXT && is_in_first_frame && trials_may_have_prompt(trials, row)) {
        level = level_of_line(drawing, trials->screen, sampled->piece);
    }
    if (level.has_caption) {
        trials->effort += CAPTION_BYTE_EFFORT * sampled->piece.size;
    }
    return level;
}

static bool is_hopeless(const Trials *trials, const FoundTower *found, const Showing *showing, size_t row) {
    if (showing->frames > 0) {
        return !showing->starts_well;
    }
    /* A painted tower may be finished in any later look at the screen. */
    const size_t top = trials->sample.painted ? trials->searched_rows : found->top;
    return trials->effort > MOST_EFFORT || row > tower_reach(found->tower, top);
}

/* False where it gives up. */
static bool read_first_game(Trials *trials, const FoundTower *found, Showing *showing, Pictures *pictures) {
    const SampleRows *sample = &trials->sample;
    const PictureStyle *drawing = &pictures->drawing;
    const bool may_be_sound_start = trials->sound_start.end == NULL && !sample->painted;
    /* What stands above the tower may be the last frame of the game before. Stacked pegs need their label,
     * though. */
    const size_t first_row = trials->follows_a_game && !drawing->stacked ? found->top : 0;
    Frame frame = {0};
    for (size_t row = first_row; row < sample->count; row++) {
        if (is_hopeless(trials, found, showing, row)) {
            return false;
        }
        const char *here = sample->rows[row].piece.data;
        const Level level = level_of_row(trials, row, drawing, showing->frames == 0);
        if (frame_ends_before(&frame, drawing, level)) {
            take_frame(&frame, showing, pictures);
            if (showing->is_finished) {
                pictures->end = here;
                return true;
            }
            if (may_be_sound_start && showing->starts_well && showing->whole == showing->frames) {
                trials->sound_start = *pictures;
                trials->sound_start.end = here;
            }
            frame = (Frame){0};
        }
        frame_add(&frame, drawing, level);
        if (pictures->first == NULL && frame.disks > 0) {
            pictures->first = here;
        }
    }
    take_frame(&frame, showing, pictures);
    return true;
}

/* Numbers among commas and brackets are more often printed states. */
static bool may_be_states(const FoundTower *found) {
    const Tower *tower = found->tower;
    return tower->numeric && found->inking.paper[0] != '\0' && !tower->in_slots && tower->beside.count < 2;
}

/* The pegs in moves such as "I -> II" and "III -> II" may line up as a tower does. A caption has only one
 * row. */
static bool may_be_moves(const FoundTower *found) {
    for (size_t row = found->top; row < found->top + found->tower->rows; row++) {
        if (!strip_gives_direction(sample_rows_strip(found->sample, row))) {
            return false;
        }
    }
    return found->tower->rows > 1;
}

bool tower_try(Trials *trials, const FoundTower *found, Pictures *pictures) {
    const Tower *tower = found->tower;
    const PictureStyle *drawing = &pictures->drawing;
    *pictures = (Pictures){.source_peg = MAX_PEGS, .target_peg = MAX_PEGS};
    trials->effort += trials->sample.cells.size / sizeof(uint32_t);
    if (may_be_states(found) || may_be_moves(found) || !peg_places_find(found, &pictures->drawing)) {
        return false;
    }
    Showing showing = {0};
    if (!read_first_game(trials, found, &showing, pictures) || !showing.starts_well) {
        return false;
    }
    /* After a game, a tower on a later peg is only its last frame again. */
    if (trials->follows_a_game && pictures->source_peg != 0) {
        return false;
    }
    pictures->understood = 2 * showing.foreign < showing.frames;
    /* Any mark could be a tower of one disk, so that must move, and leave nothing unexplained. */
    if (tower->count == 1) {
        return pictures->frames > 1 && showing.foreign == 0;
    }
    const bool shows_other_pegs = tower->beside.count >= 2 || (drawing->stacked && drawing->labelled);
    return pictures->frames > 1 || shows_other_pegs;
}
