#include "huger/replay/sizing.h"

#include <stdlib.h>

#include "huger/base/memory.h"
#include "run_spec.h"

/* What the moves of one part say of its size. */
typedef struct {
    uint64_t moves;
    int64_t off_start;    /* disks that have left the start peg and not come back */
    int64_t drawn;        /* the most of those at any time */
    uint32_t named;       /* the highest number of a disk */
    size_t listing_shape; /* where the moves are being listed again, the number of their shape; or else 0 */
} DiskCount;

static void count_moves(DiskCount *tally, const ToldMoves *told, Puzzle puzzle, int start_peg) {
    DiskCount sum = *tally;
    Disk least = DISK_UNKNOWN;
    Disk most = DISK_NONE;
    for (const Move *move = told->items; move < told->items + told->count; move++) {
        sum.off_start += (move->from == start_peg) - (move->to == start_peg);
        sum.drawn = MAX(sum.drawn, sum.off_start);
        least = move->disk == DISK_NONE ? least : MIN(least, move->disk);
        most = move->disk == DISK_UNKNOWN ? most : MAX(most, move->disk);
    }
    if (least <= most) {
        sum.named = MAX(sum.named, disk_number(puzzle, puzzle == PUZZLE_HANOI ? least : most));
    }
    sum.moves += told->count;
    *tally = sum;
}

static uint8_t size_for(int64_t disks, Puzzle puzzle) {
    const int64_t per_size = puzzle_disks_per_size(puzzle);
    return (uint8_t)((MAX(MIN(disks, MAX_DISKS), 1) + per_size - 1) / per_size);
}

/* Endless input must stop here too. A name alone hardly raises the limit, as any line can name disk 64. */
static bool is_endless(const DiskCount *tally, Puzzle puzzle, const ReplayOptions *options) {
    enum { MOST_BELIEVED_NAME = 16 };
    const int64_t disks = MAX(tally->drawn, MIN(tally->named, MOST_BELIEVED_NAME));
    const Game game = {.puzzle = puzzle, .size = size_for(disks, puzzle), .pegs = MIN_PEGS};
    return tally->moves > LEAST_MAX_MOVES && tally->moves > spec_move_limit(options, game);
}

static bool is_needed(const Reading *reading, const ReplayOptions *options) {
    const bool options_give_size =
        options->size_count > 0 || options->start.kind == END_POSITION || options->goal.kind == END_POSITION;
    const bool has_moves = reading->wording.form == FORM_WORDED || reading->wording.form == FORM_STATES;
    return has_moves && !options_give_size && !reading->states.opens_run;
}

/* Moves in a new shape of line may be a second listing, until one in an older shape follows. */
static void follow_listing(DiskCount *tally, const ToldMoves *told, size_t newest_shape, int start_peg) {
    if (told->shape_number < tally->listing_shape) {
        tally->listing_shape = 0;
    }
    const bool may_be_finished = tally->moves > 2 && tally->off_start == tally->drawn;
    const bool starts_anew = told->shape_number > newest_shape && told->items[0].from == start_peg;
    if (tally->listing_shape == 0 && may_be_finished && starts_anew) {
        tally->listing_shape = told->shape_number;
    }
}

/* False where reading on would tell no more. */
static bool update_size(SizedPart *part, const DiskCount *tally, Puzzle puzzle,
                        const ReplayOptions *options) {
    /* More disks than any game has were never there: the moves are wrong, and names are the better guide. */
    const bool draws_too_many = tally->drawn > MAX_DISKS;
    const uint8_t drawn = size_for(draws_too_many ? 2 : tally->drawn, puzzle);
    if (is_endless(tally, puzzle, options)) {
        part->size = drawn;
        return false;
    }
    part->size = (uint8_t)MAX(tally->listing_shape > 0 ? part->size : drawn, tally->named);
    return !draws_too_many;
}

void sizing_take(Sizing *sizing, Reader *reader, const ReplayOptions *options) {
    const Reading *reading = reader_reading(reader);
    sizing_free(sizing);
    if (!is_needed(reading, options)) {
        return;
    }
    const int start_peg = MAX(reading_find_peg(reading, name_span(&options->read.start_peg)), 0);
    reader_keep(reader);
    DiskCount tally = {0};
    size_t newest_shape = 0;
    bool reads_on = true;
    while (reads_on && sizing->count <= MAX_RUNS) {
        const Event *event = reader_next(reader);
        reads_on = event->kind != EVENT_END;
        if (event->kind == EVENT_BANNER || event->kind == EVENT_DONE || event->kind == EVENT_HEADER) {
            tally = (DiskCount){0};
        }
        if (event->kind != EVENT_MOVES) {
            continue;
        }
        if (tally.moves == 0) {
            sizing->parts = memory_grow(sizing->parts, sizing->count, sizeof *sizing->parts);
            sizing->parts[sizing->count++] = (SizedPart){.line = event->line};
        }
        follow_listing(&tally, &event->moves, newest_shape, start_peg);
        newest_shape = MAX(newest_shape, event->moves.shape_number);
        count_moves(&tally, &event->moves, reading->naming.puzzle, start_peg);
        reads_on = update_size(&sizing->parts[sizing->count - 1], &tally, reading->naming.puzzle, options);
    }
    reader_rewind(reader);
}

uint8_t sizing_at(const Sizing *sizing, uint64_t line) {
    size_t part = sizing->count;
    while (part > 1 && sizing->parts[part - 1].line > line) {
        part--;
    }
    return part == 0 ? 0 : sizing->parts[part - 1].size;
}

void sizing_free(Sizing *sizing) {
    free(sizing->parts);
    *sizing = (Sizing){0};
}
