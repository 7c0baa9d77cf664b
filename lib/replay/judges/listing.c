#include "huger/replay/judges/listing.h"

#include "huger/base/memory.h"
#include "huger/replay/moves.h"

#include <inttypes.h>

enum { MOST_LISTINGS = 3 };

bool remark_number_fits(const Run *run, Remark remark, Disk disk, uint64_t step) {
    const Name number = name_in_series(NAMING_NUMBERS, (uint32_t)MIN(remark.number, UINT32_MAX));
    return !remark.has_number || remark.move.disk != DISK_NONE || remark.number == step ||
           names_find_disk(&run->reading->naming.names, run->board.game.puzzle, name_span(&number)) == disk;
}

static void refuse(Run *run, const KeptLine *where, bool certain, char *message) {
    Fault *fault = fault_unreadable(run, run->moves + 1, where, message);
    fault->is_doubt &= !certain;
    run_add_fault(run, fault);
}

/* A line that plainly tells a move is one. But at the end, it may sum up the game by its two pegs. */
static bool is_plain_move(const Run *run, Remark remark) {
    const bool sums_up = remark.move.from == board_tower_peg(&run->start) &&
                         remark.move.to == board_tower_peg(&run->board) && remark.move.disk == DISK_NONE;
    return remark.kind != REMARK_SUSPECT && remark.kind != REMARK_TUPLE && run->moves > 0 && !sums_up;
}

void listing_take(Listing *listing, Run *run, Remark remark, uint64_t line, Span quote) {
    if (!listing->open) {
        listing->open = true;
        listing->board = run->start;
        listing->count = listing->digest = 0;
        keep_line(&listing->first, line, quote);
    }
    Move move = remark.move;
    move.from = move.from > PEG_NONE ? board_peg_of(&listing->board, move.disk) : move.from;
    Disk disk = DISK_NONE;
    const Move *first = listing->count < REMEMBERED_MOVES ? &run->written.moves[listing->count] : &move;
    listing->count++;
    if (listing->finished == MOST_LISTINGS || move.from != first->from || move.to != first->to ||
        board_move(&listing->board, move.from, move.to, &disk) != RULE_KEPT ||
        (move.disk != DISK_NONE && move.disk != disk) ||
        !remark_number_fits(run, remark, disk, listing->count)) {
        KeptLine where;
        keep_line(&where, line, quote);
        refuse(run, &where, listing->count > 2 || is_plain_move(run, remark),
               listing->count == 1 ? memory_printf("this names a move after the last, in another wording")
                                   : memory_printf("the moves are listed again, but differ at move %" PRIu64,
                                                   listing->count));
        return;
    }
    listing->digest = listing_digest(listing->digest, move);
    if (listing->count == run->moves) {
        listing->open = false;
        listing->finished++;
        if (listing->digest != listing->run_digest) {
            refuse(run, &listing->first, true,
                   memory_printf("the moves are listed again from here, but differ"));
        }
    }
}

void listing_end(Listing *listing, Run *run) {
    if (listing->open && !run->stopped) {
        refuse(run, &listing->first, false,
               listing->count == 1 ? memory_printf("this names a move after the last, in another wording")
                                   : memory_printf("the moves are listed again from here, but only %" PRIu64
                                                   " of the %" PRIu64,
                                                   listing->count, run->moves));
    }
    listing->open = false;
}

size_t listing_take_moves(Listing *listing, Run *run, const Event *event) {
    const Batch batch = moves_from(event, 0);
    Span rest = batch.text;
    size_t i = 0;
    for (; i < batch.count && !run->stopped; i++) {
        Remark remark = event->remark;
        remark.move = batch.moves[i];
        listing_take(listing, run, remark, batch_line(&batch, i),
                     batch.lines_per_move == 1 && batch.count > 1 ? span_cut(&rest, '\n')
                                                                  : batch_quote(&batch, i));
    }
    return batch.count - i;
}

bool listing_admits_stray(Run *run, const Event *event) {
    Board board = run->board;
    Disk disk = DISK_NONE;
    if (board_move(&board, event->moves->from, event->moves->to, &disk) == RULE_KEPT &&
        remark_number_fits(run, event->remark, disk, run->moves + 1)) {
        return true;
    }
    KeptLine where;
    keep_line(&where, event->line, event->quote);
    moves_remember(&run->written, event->moves, 1);
    refuse(run, &where, is_plain_move(run, event->remark),
           memory_printf(UNLIKE_THE_OTHERS ", and it cannot be the next"));
    return false;
}
