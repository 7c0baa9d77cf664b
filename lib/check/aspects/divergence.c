#include "huger/check/aspects/divergence.h"

#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/text/transcript.h"

void divergence_free(Divergence *divergence) {
    if (divergence->cursor != NULL) {
        cursor_free(divergence->cursor);
        plan_free(&divergence->plan);
    }
    divergence->cursor = NULL;
}

/* False where the recursion cannot get from there to there. The last plan is kept, since answers often share
 * one. */
static bool prepare(Divergence *divergence, const Board *start, const Goal *goal) {
    const bool has_that_plan =
        divergence->cursor != NULL && divergence->plan.start.allowed == start->allowed &&
        board_equal(&divergence->plan.start, start) && goal_equal(&divergence->goal, goal);
    if (!has_that_plan) {
        divergence_free(divergence);
        divergence->goal = *goal;
        if (solver_plan(divergence->solver, ALGORITHM_RECURSIVE, start, goal, &divergence->plan)) {
            divergence->cursor = cursor_new(&divergence->plan);
        }
    }
    return divergence->cursor != NULL;
}

void divergence_begin(Divergence *divergence, Solver *solver, const Run *run) {
    const Board tower = board_tower(run->start.game, 0);
    divergence->skipped = run->first_step > 1 ? run->first_step - 1 : 0;
    divergence->solver = solver;
    divergence->ahead.count = 0;
    divergence->known = run->sized &&
                        prepare(divergence, divergence->skipped > 0 ? &tower : &run->start, &run->goal) &&
                        divergence->skipped <= plan_length(&divergence->plan);
    if (divergence->known) {
        cursor_seek(divergence->cursor, divergence->skipped);
        divergence->known = board_equal(cursor_board(divergence->cursor), &run->start);
    }
    divergence->following = divergence->known;
    divergence->followed = 0;
}

/* The call that makes the cursor's next move, and its caller. */
static void add_calls(Buffer *out, const Call *calls, size_t count, const Names *names) {
    buffer_text(out, ". It is made by ");
    transcript_describe_call(out, names, calls[count - 1]);
    if (count > 1) {
        buffer_text(out, ", called from ");
        transcript_describe_call(out, names, calls[count - 2]);
    }
}

/* Takes over a fault that has its place and move, and adds what the recursion does there. */
static void explain(Divergence *divergence, Run *run, Fault *fault, Grounds grounds) {
    const uint64_t done = divergence->skipped + fault->step - 1;
    if (done < plan_length(&divergence->plan)) {
        Buffer message = {0};
        cursor_seek(divergence->cursor, done);
        Call calls[MAX_CALL_DEPTH];
        const size_t depth = cursor_calls(divergence->cursor, calls);
        fault->expected = run_move_text(run, *cursor_next(divergence->cursor, 1).moves);
        buffer_printf(&message, "the algorithm's next move is %s", fault->expected);
        if (divergence->names_calls && depth > 0) {
            add_calls(&message, calls, depth, &run->reading->naming.names);
        }
        fault->message = buffer_take(&message);
    } else {
        fault->message = memory_printf(
            "this move is one too many, as the algorithm ends after %" PRIu64 " move%s", done, plural(done));
        fault->expected = memory_printf("no more moves");
    }
    divergence->following = false;
    run_file_fault(run, fault, grounds | run->grounds.goal);
}

static bool recursion_starts_with(Divergence *divergence, const Run *run, const Goal *goal, Move first) {
    if (solver_obstacle(ALGORITHM_RECURSIVE, &run->start, goal) != NULL ||
        !prepare(divergence, &run->start, goal)) {
        return false;
    }
    cursor_seek(divergence->cursor, 0);
    const uint8_t target = cursor_next(divergence->cursor, 1).moves->to;
    cursor_seek(divergence->cursor, 0);
    return target == first.to;
}

/* Under a goal of `any`, the first move tells which of the recursions this is. In a variant, only the nearest
 * goals count. */
static void choose_goal(Divergence *divergence, const Run *run, Move first) {
    Board goals[MAX_GOAL_POSITIONS];
    const size_t count = goal_positions(&run->goal, goals);
    const uint64_t length = plan_length(&divergence->plan);
    for (size_t i = 0; i < count; i++) {
        const Goal goal = goal_at(&goals[i]);
        const bool is_nearest = run->start.game.barred == 0 ||
                                solver_distance(divergence->solver, &run->start, &goal).value == length;
        if (is_nearest && recursion_starts_with(divergence, run, &goal, first)) {
            return;
        }
    }
}

/* How many of the moves are the recursion's next ones. It passes those. */
static size_t follow_moves(Divergence *divergence, const Move *moves, size_t count) {
    Stretch *ahead = &divergence->ahead;
    size_t done = 0;
    while (done < count) {
        if (ahead->count == 0) {
            *ahead = cursor_next(divergence->cursor, UINT64_MAX);
        }
        const size_t step = MIN(ahead->count, count - done);
        if (step == 0) {
            break;
        }
        if (memcmp(ahead->moves, moves + done, step * sizeof(Move)) != 0) {
            for (const Move *right = ahead->moves; memcmp(right, moves + done, sizeof(Move)) == 0; right++) {
                done++;
            }
            break;
        }
        ahead->moves += step;
        ahead->count -= step;
        done += step;
    }
    return done;
}

void divergence_follow(Divergence *divergence, Run *run, const Batch *batch) {
    if (!divergence->following) {
        return;
    }
    if (batch->done == 0 && divergence->skipped == 0 && run->goal.any) {
        choose_goal(divergence, run, batch->moves[0]);
    }
    const size_t at = follow_moves(divergence, batch->moves, batch->count);
    divergence->followed = batch->done + at;
    if (at == batch->count) {
        return;
    }
    /* With more pegs, only the length is judged. */
    if (run->start.game.pegs > MIN_PEGS) {
        divergence->following = false;
        return;
    }
    const Board before = batch_board(batch, at);
    Fault *fault = fault_new(FAULT_NOT_ALGORITHM, batch->done + at + 1, batch_line(batch, at),
                             batch_quote(batch, at), NULL);
    fault_show_move(fault, &before, batch->moves[at]);
    fault->got = run_move_text(run, batch->moves[at]);
    explain(divergence, run, fault, run->grounds.board);
}

/* Frame-Stewart has ties, so any solution of its length counts as the algorithm. */
static void judge_length(const Divergence *divergence, Run *run) {
    const uint64_t length = plan_length(&divergence->plan) - divergence->skipped;
    if (run->moves > length || (run_is_solved(run) && run->moves != length)) {
        Fault *fault = fault_new(FAULT_NOT_ALGORITHM, run->moves, run->last_move_line.line, span_of(""),
                                 memory_printf("the game has %" PRIu64
                                               " moves, but the algorithm (Frame-Stewart) takes %" PRIu64,
                                               run->moves, length));
        fault->expected = memory_printf("%" PRIu64 " moves", length);
        fault->got = memory_printf("%" PRIu64 " moves", run->moves);
        run_file_fault(run, fault, run->grounds.board | run->grounds.goal);
    }
}

void divergence_end(Divergence *divergence, Run *run) {
    const Fault *illegal = run->faults[ASPECT_RULES];
    if (divergence->known && run->start.game.pegs > MIN_PEGS) {
        judge_length(divergence, run);
    } else if (divergence->following && illegal != NULL && illegal->has_move) {
        Fault *fault = fault_new(FAULT_NOT_ALGORITHM, illegal->step, illegal->line,
                                 span_of(illegal->quote != NULL ? illegal->quote : ""), NULL);
        fault_show_move(fault, &illegal->board, illegal->move);
        fault->got = memory_printf("%s", illegal->got);
        fault->basis = illegal->basis;
        explain(divergence, run, fault, illegal->basis.grounds);
    }
    divergence->following = false;
}

double divergence_share(const Divergence *divergence) {
    return divergence->followed == 0 ? 0
                                     : (double)divergence->followed /
                                           (double)(plan_length(&divergence->plan) - divergence->skipped);
}

Lineage divergence_lineage(const Divergence *divergence, const Run *run) {
    if (!divergence->known) {
        return (Lineage){.known = false};
    }
    const bool departs = divergence->followed < run->moves || run->faults[ASPECT_ALGORITHM] != NULL;
    return (Lineage){true, divergence->plan.start, divergence->goal,
                     departs ? divergence->skipped + divergence->followed + 1 : 0};
}
