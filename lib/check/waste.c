#include "waste.h"

#include <inttypes.h>
#include <stdlib.h>

#include "huger/memory.h"

enum { HELD_QUOTE_BYTES = 200 };

void waste_free(Waste *waste) {
    buffer_free(&waste->quotes);
}

void waste_begin(Waste *waste, Solver *solver, const Run *run) {
    waste->solver = solver;
    waste->shortest = run->sized ? solver_distance(solver, &run->start, &run->goal) : (Count){0};
    waste->following = waste->shortest.known && run->start.game.pegs == MIN_PEGS;
    waste->count = waste->quotes.size = 0;
}

static bool is_on_course(const Waste *waste, const Run *run, const Board *board, uint64_t done) {
    return done <= waste->shortest.value &&
           solver_distance(waste->solver, board, &run->goal).value == waste->shortest.value - done;
}

/* The index of the batch's first wasted move, given that it has one. */
static size_t bisect(const Waste *waste, const Run *run, const Batch *batch) {
    size_t good = 0;
    for (size_t bad = batch->count; bad - good > 1;) {
        const size_t middle = good + (bad - good) / 2;
        const Board board = batch_board(batch, middle);
        *(is_on_course(waste, run, &board, batch->done + middle) ? &good : &bad) = middle;
    }
    return good;
}

static char *better_move(const Waste *waste, const Run *run, const Board *before, uint64_t done) {
    for (uint8_t from = 0; from < MIN_PEGS; from++) {
        for (uint8_t to = 0; to < MIN_PEGS; to++) {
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

static void refuse(Waste *waste, Run *run, const Batch *batch, size_t index, uint64_t line) {
    const Board before = batch_board(batch, index);
    const uint64_t shortest = waste->shortest.value;
    char *better = better_move(waste, run, &before, batch->done + index);
    Fault *fault =
        fault_new(FAULT_NOT_OPTIMAL, batch->done + index + 1, line, batch_quote(batch, index),
                  better == NULL ? memory_printf("the goal was reached before this move")
                                 : memory_printf("the first wasted move: a shortest solution (%" PRIu64
                                                 " move%s) moves %s",
                                                 shortest, plural(shortest), better));
    fault->expected = better != NULL ? better : memory_printf("no more moves");
    fault->got = run_move_text(run, batch->moves[index]);
    fault_show_move(fault, &before, batch->moves[index]);
    run_add_fault(run, fault);
    waste->following = false;
}

static void test_held(Waste *waste, Run *run, const Board *after) {
    const Batch held = {&waste->before, waste->moves,        waste->count,
                        waste->done,    .lines_per_move = 1, .text = buffer_span(&waste->quotes)};
    if (waste->following && held.count > 0 && !is_on_course(waste, run, after, held.done + held.count)) {
        const size_t index = bisect(waste, run, &held);
        refuse(waste, run, &held, index, waste->lines[index]);
    }
    waste->count = waste->quotes.size = 0;
}

static void hold(Waste *waste, const Batch *batch) {
    if (waste->count == 0) {
        waste->before = *batch->before;
        waste->done = batch->done;
    }
    const Span quote = span_head(batch_quote(batch, 0), HELD_QUOTE_BYTES);
    char *copy = buffer_reserve(&waste->quotes, quote.size + 1);
    for (size_t i = 0; i < quote.size; i++) {
        copy[i] = (char)(quote.data[i] == '\n' ? ' ' : quote.data[i]);
    }
    copy[quote.size] = '\n';
    waste->quotes.size += quote.size + 1;
    waste->lines[waste->count] = batch->line;
    waste->moves[waste->count++] = batch->moves[0];
}

void waste_follow(Waste *waste, Run *run, const Batch *batch) {
    if (batch->count > 1 || waste->count == HELD_MOVES) {
        test_held(waste, run, batch->before);
    }
    if (waste->following && batch->count == 1) {
        hold(waste, batch);
    } else if (waste->following && !is_on_course(waste, run, &run->board, run->moves)) {
        const size_t index = bisect(waste, run, batch);
        refuse(waste, run, batch, index, batch_line(batch, index));
    }
}

void waste_end(Waste *waste, Run *run) {
    test_held(waste, run, &run->board);
    const uint64_t shortest = waste->shortest.value;
    if (waste->shortest.known && run->start.game.pegs > MIN_PEGS && run->moves > shortest) {
        Fault *fault = fault_new(
            FAULT_NOT_OPTIMAL, run->moves, run->last_line, span_of(""),
            memory_printf("the run has %" PRIu64 " moves, where %" PRIu64 " would do", run->moves, shortest));
        fault->expected = memory_printf("%" PRIu64 " moves", shortest);
        fault->got = memory_printf("%" PRIu64 " moves", run->moves);
        run_add_fault(run, fault);
    }
    waste->following = false;
}
