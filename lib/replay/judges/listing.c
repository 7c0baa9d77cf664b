#include "huger/replay/judges/listing.h"

#include "huger/base/memory.h"
#include "huger/replay/moves.h"

#include <inttypes.h>

enum { MOST_LISTINGS = 3 };

static const char AFTER_THE_LAST[] = "this names a move after the last, in another wording";

bool talk_number_fits(const Run *run, const MoveTalk *talk, Disk disk, uint64_t step) {
    if (!talk->has_number || talk->move.disk != DISK_NONE) {
        return true;
    }
    return talk->number == step || naming_disk_numbered(&run->reading->naming, talk->number) == disk;
}

/* A line that gives a move with its direction is one. But a title may look so, and so may a line at the end
 * that sums up the game by its two pegs. */
static bool is_plainly_a_move(const Run *run, const MoveTalk *talk) {
    const Move move = talk->move;
    const bool sums_up = move.from == board_tower_peg(&run->start) &&
                         move.to == board_tower_peg(&run->board) && move.disk == DISK_NONE;
    return talk->kind == TALK_MOVE && talk->gives_direction && run->moves > 0 && !sums_up;
}

/* For a line that we did read as a move, though it fits nowhere. */
static void refuse_move(Run *run, const KeptLine *where, char *message) {
    run_file_fault(run, run_unreadable_fault(run, run->moves + 1, where, message), run->grounds.board);
}

/* Makes the move on the listing's board, if it is the run's own at that step. */
static bool follow_run(Listing *listing, const Run *run, const MoveTalk *talk) {
    Move move = talk->move;
    if (move.from > PEG_NONE) {
        move.from = board_peg_of(&listing->board, move.disk);
    }
    if (listing->count < REMEMBERED_MOVES) {
        const Move played = run->written.moves[listing->count];
        if (move.from != played.from || move.to != played.to) {
            return false;
        }
    }
    Disk disk = DISK_NONE;
    if (board_move(&listing->board, move.from, move.to, &disk) != RULE_KEPT) {
        return false;
    }
    listing->digest = listing_digest(listing->digest, move);
    return (move.disk == DISK_NONE || move.disk == disk) &&
           talk_number_fits(run, talk, disk, listing->count + 1);
}

static void refuse_difference(const Listing *listing, Run *run, const MoveTalk *talk, const KeptLine *where) {
    char *message =
        listing->count == 0
            ? memory_printf("%s", AFTER_THE_LAST)
            : memory_printf("the moves are listed again, but differ at move %" PRIu64, listing->count + 1);
    if (listing->count >= TIMES_TO_PROVE || is_plainly_a_move(run, talk)) {
        refuse_move(run, where, message);
    } else {
        run_file_missed_line(run, where, message);
    }
}

void listing_take(Listing *listing, Run *run, const MoveTalk *talk, uint64_t line, Span quote) {
    if (!listing->open) {
        listing->open = true;
        listing->board = run->start;
        listing->count = 0;
        listing->digest = 0;
        keep_line(&listing->first, line, quote);
    }
    if (listing->finished == MOST_LISTINGS || !follow_run(listing, run, talk)) {
        KeptLine where;
        keep_line(&where, line, quote);
        refuse_difference(listing, run, talk, &where);
        return;
    }
    listing->count++;
    if (listing->count == run->moves) {
        listing->open = false;
        listing->finished++;
        if (listing->digest != listing->run_digest) {
            refuse_move(run, &listing->first,
                        memory_printf("the moves are listed again from here, but differ"));
        }
    }
}

void listing_end(Listing *listing, Run *run) {
    if (listing->open && !run->stopped) {
        char *message =
            listing->count == 1
                ? memory_printf("%s", AFTER_THE_LAST)
                : memory_printf("the moves are listed again from here, but only %" PRIu64 " of the %" PRIu64,
                                listing->count, run->moves);
        run_file_missed_line(run, &listing->first, message);
    }
    listing->open = false;
}

size_t listing_take_moves(Listing *listing, Run *run, const Event *event) {
    const Batch batch = batch_of_event(event, 0);
    const MoveTalk in_a_pattern = {.kind = TALK_MOVE, .gives_direction = true};
    MoveTalk talk = event->moves.stray != NULL ? *event->moves.stray : in_a_pattern;
    /* batch_quote would count the lines from the start for each move. */
    const bool has_a_line_each = batch.lines_per_move == 1 && batch.count > 1;
    Span rest = batch.text;
    size_t taken = 0;
    for (; taken < batch.count && !run->stopped; taken++) {
        talk.move = batch.moves[taken];
        const Span quote = has_a_line_each ? span_cut(&rest, '\n') : batch_quote(&batch, taken);
        listing_take(listing, run, &talk, batch_line(&batch, taken), quote);
    }
    return batch.count - taken;
}

bool listing_admits_stray(Run *run, const Event *event) {
    const MoveTalk *talk = event->moves.stray;
    Board board = run->board;
    Disk disk = DISK_NONE;
    if (board_move(&board, talk->move.from, talk->move.to, &disk) == RULE_KEPT &&
        talk_number_fits(run, talk, disk, run->moves + 1)) {
        return true;
    }
    KeptLine where;
    keep_line(&where, event->line, event->quote);
    moves_remember(&run->written, &talk->move, 1);
    char *message = memory_printf(UNLIKE_THE_OTHERS ", and it cannot be the next");
    if (is_plainly_a_move(run, talk)) {
        refuse_move(run, &where, message);
    } else {
        run_file_missed_line(run, &where, message);
    }
    return false;
}
