#include "huger/check/aspects/waste.h"

#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/memory.h"

enum { MOST_HELD_BYTES = 512 * 1024 };

void waste_free(Waste *waste) {
    buffer_free(&waste->batches);
    buffer_free(&waste->moves);
    buffer_free(&waste->texts);
}

void waste_begin(Waste *waste, Solver *solver, const Run *run) {
    waste->solver = solver;
    waste->shortest = run->sized ? solver_distance(solver, &run->start, &run->goal) : (Count){0};
    waste->following = waste->shortest.known && solver_knows_all(run->start.game);
}

static bool is_on_course(const Waste *waste, const Run *run, const Board *board, uint64_t done) {
    const Count left = solver_distance(waste->solver, board, &run->goal);
    return left.known && done <= waste->shortest.value && left.value == waste->shortest.value - done;
}

/* The index of the batch's first wasted move, given that it has one. */
static size_t bisect(const Waste *waste, const Run *run, const Batch *batch) {
    size_t good = 0;
    for (size_t bad = batch->count; bad - good > 1;) {
        const size_t middle = good + (bad - good) / 2;
        const Board board = batch_board(batch, middle);
        if (is_on_course(waste, run, &board, batch->done + middle)) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    return good;
}

static char *better_move(const Waste *waste, const Run *run, const Board *before, uint64_t done) {
    for (uint8_t from = 0; from < before->game.pegs; from++) {
        for (uint8_t to = 0; to < before->game.pegs; to++) {
            Board after = *before;
            Move move = {.from = from, .to = to};
            if (board_move(&after, from, to, &move.disk) == RULE_KEPT &&
                is_on_course(waste, run, &after, done + 1)) {
                return run_move_text(run, move);
            }
        }
    }
    return NULL;
}

static void refuse(Waste *waste, Run *run, const Batch *batch, size_t index) {
    const Board before = batch_board(batch, index);
    const uint64_t shortest = waste->shortest.value;
    char *better = better_move(waste, run, &before, batch->done + index);
    Fault *fault = fault_new(
        FAULT_NOT_OPTIMAL, batch->done + index + 1, batch_line(batch, index), batch_quote(batch, index),
        better == NULL ? memory_printf("the goal was reached before this move")
                       : memory_printf("this is the first wasted move. A shortest solution has %" PRIu64
                                       " move%s, and here it moves %s",
                                       shortest, plural(shortest), better));
    fault->expected = better != NULL ? better : memory_printf("no more moves");
    fault->got = run_move_text(run, batch->moves[index]);
    fault_show_move(fault, &before, batch->moves[index]);
    run_file_fault(run, fault, run->grounds.board | run->grounds.goal);
    waste->following = false;
}

static void refuse_held(Waste *waste, Run *run) {
    const Batch *next = (const Batch *)waste->batches.data;
    const Batch all = {&waste->before, (const Move *)waste->moves.data, waste->moves.size / sizeof(Move),
                       .done = next->done};
    const uint64_t wasted = all.done + bisect(waste, run, &all);
    const char *text = waste->texts.data;
    for (; next->done + next->count <= wasted; next++) {
        text += next->text.size;
    }
    const Board before = batch_board(&all, (size_t)(next->done - all.done));
    Batch batch = *next;
    batch.before = &before;
    batch.moves = all.moves + (next->done - all.done);
    batch.text.data = text;
    refuse(waste, run, &batch, (size_t)(wasted - batch.done));
}

static void drop_held(Waste *waste) {
    waste->batches.size = 0;
    waste->moves.size = 0;
    waste->texts.size = 0;
}

static void test_held(Waste *waste, Run *run) {
    if (waste->batches.size > 0 && !is_on_course(waste, run, &run->board, run->moves)) {
        refuse_held(waste, run);
    }
    drop_held(waste);
}

void waste_follow(Waste *waste, Run *run, const Batch *batch) {
    if (!waste->following) {
        return;
    }
    /* The classic distance is cheap enough to work out for every batch of several moves. */
    const bool test_now =
        run->board.game.puzzle == PUZZLE_HANOI && run->board.game.pegs == MIN_PEGS && batch->count > 1;
    if (test_now && is_on_course(waste, run, &run->board, run->moves)) {
        drop_held(waste);
        return;
    }
    if (waste->batches.size == 0) {
        waste->before = *batch->before;
    }
    buffer_add(&waste->batches, (Span){(const char *)batch, sizeof *batch});
    buffer_add(&waste->moves, (Span){(const char *)batch->moves, batch->count * sizeof(Move)});
    buffer_add(&waste->texts, batch->text);
    if (waste->batches.size + waste->moves.size + waste->texts.size > MOST_HELD_BYTES) {
        test_held(waste, run);
    }
}

void waste_end(Waste *waste, Run *run) {
    test_held(waste, run);
    const uint64_t shortest = waste->shortest.value;
    if (waste->shortest.known && !solver_knows_all(run->start.game) && run->moves > shortest) {
        Fault *fault =
            fault_new(FAULT_NOT_OPTIMAL, run->moves, run->last_move_line.line, span_of(""),
                      memory_printf("the game has %" PRIu64 " moves, but %" PRIu64 " would be enough",
                                    run->moves, shortest));
        fault->expected = memory_printf("%" PRIu64 " moves", shortest);
        fault->got = memory_printf("%" PRIu64 " moves", run->moves);
        run_file_fault(run, fault, run->grounds.board | run->grounds.goal);
    }
    waste->following = false;
}
