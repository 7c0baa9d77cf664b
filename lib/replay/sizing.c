#include "huger/replay/sizing.h"

#include <stdlib.h>

#include "huger/base/memory.h"
#include "run_spec.h"

typedef struct {
    uint64_t moves;
    int64_t off_start; /* disks that have left the start peg and not come back */
    int64_t drawn;
    uint32_t named;
} DiskCount;

static void count_moves(DiskCount *tally, const Event *event, Puzzle puzzle, int start_peg) {
    DiskCount sum = *tally;
    Disk least = DISK_UNKNOWN;
    Disk most = DISK_NONE;
    for (const Move *move = event->moves; move < event->moves + event->move_count; move++) {
        sum.off_start += (move->from == start_peg) - (move->to == start_peg);
        sum.drawn = MAX(sum.drawn, sum.off_start);
        least = move->disk == DISK_NONE ? least : MIN(least, move->disk);
        most = move->disk == DISK_UNKNOWN ? most : MAX(most, move->disk);
    }
    if (least <= most) {
        sum.named = MAX(sum.named, disk_number(puzzle, puzzle == PUZZLE_HANOI ? least : most));
    }
    sum.moves += event->move_count;
    *tally = sum;
}

static uint8_t size_for(int64_t disks, Puzzle puzzle) {
    const int64_t per_size = puzzle_disks_per_size(puzzle);
    return (uint8_t)((MAX(MIN(disks, MAX_DISKS), 1) + per_size - 1) / per_size);
}

/* Endless input must stop here too. A name alone does not raise the limit, as any line can name disk 64. */
static bool is_endless(const DiskCount *tally, const Reading *reading, const ReplayOptions *options) {
    const Game game = {reading->naming.puzzle,
                       size_for(MAX(tally->drawn, MIN(tally->named, 16)), reading->naming.puzzle),
                       .pegs = MIN_PEGS};
    return tally->moves > LEAST_MAX_MOVES && tally->moves > spec_move_limit(options, game);
}

static bool is_needed(const Reading *reading, const ReplayOptions *options) {
    return options->size_count == 0 && options->start.kind != END_POSITION &&
           options->goal.kind != END_POSITION &&
           (reading->wording.form == FORM_WORDED || reading->wording.form == FORM_STATES) &&
           !reading->states.opens_run;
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
    size_t oldest = 0;
    size_t listing_age = 0;
    for (const Event *event; (event = reader_next(reader))->kind != EVENT_END && sizing->count <= MAX_RUNS;) {
        if (event->kind == EVENT_BANNER || event->kind == EVENT_DONE || event->kind == EVENT_HEADER) {
            tally = (DiskCount){0};
        }
        if (event->kind != EVENT_MOVES) {
            continue;
        }
        if (tally.moves == 0) {
            sizing->parts = memory_grow(sizing->parts, sizing->count, sizeof *sizing->parts);
            sizing->parts[sizing->count++].line = event->line;
            listing_age = 0;
        }
        /* Moves in a new wording may be a second listing, until one in an older wording follows. */
        listing_age = event->age < listing_age ? 0 : listing_age;
        if (listing_age == 0 && event->age > oldest && tally.moves > 2 && tally.off_start == tally.drawn &&
            event->moves->from == start_peg) {
            listing_age = event->age;
        }
        oldest = MAX(oldest, event->age);
        count_moves(&tally, event, reading->naming.puzzle, start_peg);
        const bool endless = is_endless(&tally, reading, options);
        /* More disks than any game has were never there: the moves are wrong, and names are the better guide.
         */
        const uint8_t drawn = size_for(tally.drawn > MAX_DISKS ? 2 : tally.drawn, reading->naming.puzzle);
        uint8_t *size = &sizing->parts[sizing->count - 1].size;
        *size = endless ? drawn : (uint8_t)MAX(listing_age > 0 ? *size : drawn, tally.named);
        if (endless || tally.drawn > MAX_DISKS) {
            break;
        }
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
