/* Most moves are plainly legal, and are played in one tight loop. Any other is played carefully, alone. */
#include "huger/replay/moves.h"

#include "huger/base/memory.h"
#include "huger/replay/judges/move_judge.h"
#include "huger/replay/replay.h"

#include <inttypes.h>

/* The run's board is already the one after the batch. */
static void announce(Mover *mover, Batch *batch, Span last_quote) {
    Run *run = mover->run;
    batch->done = run->moves;
    run->moves += batch->count;
    run->last_move = batch->moves[batch->count - 1];
    keep_line(&run->last_move_line, batch_line(batch, batch->count - 1), last_quote);
    run->trust.record.legal_moves += batch->count;
    run->trust.record.last_move_may_be_title = false;
    mover->announce(mover->context, batch);
}

void moves_remember(Written *written, const Move *moves, size_t count) {
    for (size_t i = 0; i < count && written->count + i < REMEMBERED_MOVES; i++) {
        written->moves[written->count + i] = moves[i];
    }
    written->count += count;
}

static uint8_t peg_meant(const Board *board, uint8_t peg) {
    return peg >= PEG_OF_DISK ? board_peg_of(board, (Disk)(peg - PEG_OF_DISK)) : peg;
}

static Move move_meant(const Board *board, Move written) {
    const uint8_t pegs = board->game.pegs;
    Move move = {
        .disk = written.disk, .from = peg_meant(board, written.from), .to = peg_meant(board, written.to)};
    if (written.to == PEG_TO_THE_LEFT) {
        move.to = (uint8_t)((move.from + pegs - 1) % pegs);
    } else if (written.to == PEG_TO_THE_RIGHT) {
        move.to = (uint8_t)((move.from + 1) % pegs);
    }
    return move;
}

static void play_carefully(Mover *mover, Attempt attempt) {
    Run *run = mover->run;
    attempt.move = move_meant(&run->board, attempt.written);
    moves_remember(&run->written, &attempt.move, 1);
    if (run->moves == mover->limit) {
        char *message = memory_printf("the game goes on past %" PRIu64 " moves (--max-moves)", run->moves);
        run_file_fault(run, fault_new(FAULT_OVER_LIMIT, run->moves + 1, attempt.line, attempt.quote, message),
                       NO_GROUNDS);
        return;
    }
    Board after = run->board;
    Move made = attempt.move;
    const Rule rule = board_move(&after, made.from, made.to, &made.disk);
    if (rule == RULE_KEPT || rule == RULE_LARGER_ON_SMALLER) {
        move_judge_disks(run, &attempt);
    }
    if (rule != RULE_KEPT) {
        move_judge_refuse(run, &attempt, rule);
        return;
    }
    if (made.disk == attempt.written.disk) {
        run->trust.record.right_disks++;
    }
    const Board before = run->board;
    run->board = after;
    Batch batch = {.before = &before,
                   .moves = &made,
                   .count = 1,
                   .line = attempt.line,
                   .lines_per_move = 1,
                   .text = attempt.quote};
    announce(mover, &batch, attempt.quote);
}

void moves_play_implied(Mover *mover, Move move, const KeptLine *where) {
    play_carefully(mover, (Attempt){.written = move, .line = where->line, .quote = kept_text(where)});
}

/* The heights are compared first, since that is cheap and nearly always enough. */
static inline bool may_end_run(const Board *board, const Goal *goal, uint8_t target) {
    const uint8_t height = board->height[target];
    return height == board->game.size ||
           (height == goal->position.height[target] && goal_reached(goal, board));
}

/* Plays until a move needs a closer look, and fills in the disks that were not named. Returns how many it
 * played. */
static inline __attribute__((always_inline)) size_t play_plain(Run *run, Move *moves, size_t count,
                                                               bool may_split) {
    Board board = run->board;
    const bool watches_disks = run->faults[ASPECT_DISKS] == NULL;
    Move *move = moves;
    while (move < moves + count) {
        const uint8_t to = move->to;
        Disk disk = DISK_NONE;
        if (board_move(&board, move->from, to, &disk) != RULE_KEPT) {
            break;
        }
        if (__builtin_expect(disk != move->disk, 0)) {
            if (move->disk != DISK_NONE && watches_disks) {
                board_push(&board, move->from, board_pop(&board, to));
                break;
            }
            move->disk = disk;
        }
        move++;
        if (may_split && may_end_run(&board, &run->goal, to)) {
            break;
        }
    }
    run->board = board;
    return (size_t)(move - moves);
}

/* Out of line, so that the loop has the registers to itself. */
static __attribute__((noinline)) size_t play_unsplit(Run *run, Move *moves, size_t count) {
    return play_plain(run, moves, count, false);
}

/* Returns how many of the moves it played, which is none where the first needs care. */
static size_t play_quickly(Mover *mover, const Event *event, Move *moves, size_t count) {
    Run *run = mover->run;
    if (event->moves.after != NULL) {
        run->board = *event->moves.after;
        return count;
    }
    /* Only careful play counts the right disks, so it plays those that prove the field. */
    const bool proves_disk_field = moves->disk != DISK_NONE &&
                                   run->trust.record.right_disks < TIMES_TO_PROVE &&
                                   run->faults[ASPECT_DISKS] == NULL;
    if (proves_disk_field || run->reading->wording.names_supports) {
        return 0;
    }
    return mover->may_split ? play_plain(run, moves, count, true) : play_unsplit(run, moves, count);
}

size_t moves_play(Mover *mover, Event *event, size_t first) {
    Run *run = mover->run;
    Move *moves = event->moves.items + first;
    const size_t count = (size_t)MIN(event->moves.count - first, mover->limit - run->moves);
    const Board before = run->board;
    /* They are remembered as written, before play fills in their disks. */
    const uint64_t written_before = run->written.count;
    moves_remember(&run->written, moves, count);
    const size_t played = play_quickly(mover, event, moves, count);
    run->written.count = written_before + played;

    Batch batch = batch_of_event(event, first);
    if (played == 0) {
        play_carefully(mover, (Attempt){.written = *moves,
                                        .fields = event->moves.fields,
                                        .line = batch.line,
                                        .quote = batch_quote(&batch, 0)});
        return first + 1;
    }
    const Span last_quote = batch_quote(&batch, played - 1);
    batch.before = &before;
    batch.count = played;
    batch.text = span_between(batch.text.data, span_end(last_quote));
    announce(mover, &batch, last_quote);
    return first + played;
}

void moves_play_exact(Mover *mover, const Event *event, const Telling *telling, Span last_line) {
    Run *run = mover->run;
    const Board before = run->board;
    Batch batch = batch_of_event(event, 0);
    batch.before = &before;
    batch.exact = telling;
    moves_remember(&run->written, batch.moves, batch.count);
    run->board = *telling->board;
    announce(mover, &batch, last_line);
}

size_t moves_skim(Run *run, const Event *event, size_t first, bool *exhausted) {
    enum { MOST_SKIMMED_MOVES = 1 << 27 };
    Written *written = &run->written;
    const uint64_t usual = solver_recursive_length(run->start.game);
    size_t count = event->moves.count - first;
    /* The next run may start where the usual solution would end, so the caller gets a look there. */
    if (written->count < usual) {
        count = (size_t)MIN(count, usual - written->count);
    }
    moves_remember(written, event->moves.items + first, count);
    const uint64_t skimmed = written->count - run->moves;
    *exhausted |= skimmed > LEAST_MAX_MOVES + 2 * MIN(usual, MOST_SKIMMED_MOVES / 2);
    return first + count;
}
