#include "huger/check/aspects/divergence.h"

#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/text/transcript.h"

enum { OUTER_CALLS_SHOWN = 2, INNER_CALLS_SHOWN = 3 };

void divergence_free(Divergence *divergence) {
    if (divergence->cursor != NULL) {
        cursor_free(divergence->cursor);
        plan_free(&divergence->plan);
    }
    divergence->cursor = NULL;
}

static bool prepare(Divergence *divergence, const Board *start, const Goal *goal) {
    if (divergence->cursor == NULL || divergence->plan.start.allowed != start->allowed ||
        !board_equal(&divergence->plan.start, start) || !goal_equal(&divergence->goal, goal)) {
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

static void add_calls(Buffer *out, const Cursor *cursor, const Names *names) {

    Call calls[MAX_CALL_DEPTH];
    const size_t count = cursor_calls(cursor, calls);
    for (size_t i = 0; i < count; i++) {
        if (i == OUTER_CALLS_SHOWN && count > OUTER_CALLS_SHOWN + INNER_CALLS_SHOWN + 1) {
            buffer_text(out, " > ...");
            i = count - INNER_CALLS_SHOWN;
        }
        buffer_text(out, i > 0 ? " > " : "");
        transcript_describe_call(out, names, calls[i]);
    }
}

/* Takes over a fault that has its place and move, and adds what the recursion does there. */
static void explain(Divergence *divergence, Run *run, Fault *fault, Grounds grounds) {
    const uint64_t done = divergence->skipped + fault->step - 1;
    if (done < plan_length(&divergence->plan)) {
        Buffer message = {0};
        cursor_seek(divergence->cursor, done);
        buffer_text(&message, "this leaves the algorithm, which is in ");
        add_calls(&message, divergence->cursor, &run->reading->naming.names);
        fault->expected = run_move_text(run, *cursor_next(divergence->cursor, 1).moves);
        buffer_printf(&message, " and moves %s", fault->expected);
        fault->message = buffer_take(&message);
    } else {
        fault->message =
            memory_printf("the algorithm has ended, after %" PRIu64 " move%s", done, plural(done));
        fault->expected = memory_printf("no more moves");
    }
    divergence->following = false;
    run_file_fault(run, fault, grounds | run->grounds.goal);
}

/* Under a goal of `any`, the first move tells which of the recursions this is. In a variant, only the nearest
 * goals count. */
static void choose_goal(Divergence *divergence, const Run *run, Move first) {
    Board goals[MAX_GOAL_POSITIONS];
    const size_t count = goal_positions(&run->goal, goals);
    const uint64_t length = plan_length(&divergence->plan);
    for (size_t i = 0; i < count; i++) {
        const Goal goal = goal_at(&goals[i]);
        const Count distance = run->start.game.barred == 0
                                   ? count_of(length)
                                   : solver_distance(divergence->solver, &run->start, &goal);
        if (distance.value == length && solver_obstacle(ALGORITHM_RECURSIVE, &run->start, &goal) == NULL &&
            prepare(divergence, &run->start, &goal)) {
            cursor_seek(divergence->cursor, 0);
            const bool fits = cursor_next(divergence->cursor, 1).moves->to == first.to;
            cursor_seek(divergence->cursor, 0);
            if (fits) {
                return;
            }
        }
    }
}

void divergence_follow(Divergence *divergence, Run *run, const Batch *batch) {
    if (divergence->following && batch->done == 0 && divergence->skipped == 0 && run->goal.any) {
        choose_goal(divergence, run, batch->moves[0]);
    }
    Stretch *ahead = &divergence->ahead;
    for (size_t at = 0; divergence->following && at < batch->count;) {
        if (ahead->count == 0) {
            *ahead = cursor_next(divergence->cursor, UINT64_MAX);
        }
        const size_t count = MIN(ahead->count, batch->count - at);
        if (count > 0 && memcmp(ahead->moves, batch->moves + at, count * sizeof(Move)) == 0) {
            ahead->moves += count;
            ahead->count -= count;
            at += count;
            divergence->followed += count;
            continue;
        }
        for (size_t i = 0; i < count && memcmp(&ahead->moves[i], &batch->moves[at], sizeof(Move)) == 0; i++) {
            at++;
        }
        divergence->followed = batch->done + at;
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
}

/* Frame-Stewart has ties, so any solution of its length counts as the algorithm. */
static void judge_length(const Divergence *divergence, Run *run) {
    const uint64_t length = plan_length(&divergence->plan) - divergence->skipped;
    if (run->moves > length || (run_is_solved(run) && run->moves != length)) {
        Fault *fault =
            fault_new(FAULT_NOT_ALGORITHM, run->moves, run->last_move_line.line, span_of(""),
                      memory_printf("the run has %" PRIu64 " moves, and Frame-Stewart takes %" PRIu64,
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
