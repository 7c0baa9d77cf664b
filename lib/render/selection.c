#include "huger/render/selection.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"

/* How many unwanted moves are worth passing over, in case another run follows them. */
enum { MOST_PASSED_OVER = 1 << 24 };

typedef enum { CLIP_WAITING, CLIP_SHOWING, CLIP_OVER } Stand;

typedef struct {
    Replay *replay;
    Selection excerpt;
    Show *show;
    Complaints complaints;

    Stand stand;
    bool cut; /* the run was not shown to its own end */
    bool complained;
    uint64_t before; /* the number of the move before the run's first */
    uint64_t skip;   /* of the run's moves, how many come before the part shown */
    uint64_t stop;   /* and how many up to its end */
    bool has_last;
    Move last;
    Names own_names;
    Divergence divergence; /* followed only where the show has use for it */
} Selector;

static bool can_go_on(const Selector *selector) {
    return selector->show->failure == NULL && selector->show->stage->sink->error == 0;
}

static void remark(Selector *selector, Trouble trouble, char *text) {
    selector->complaints.complain(selector->complaints.context, trouble, NULL, text);
    free(text);
}

/* A student's pictures keep the student's names, as messages do, unless the config chooses others. */
static const Names *names_to_draw(Selector *selector, const Run *run) {
    const Names *configured = selector->show->stage->names;
    if (run->reading->wording.form == FORM_TRACE) {
        return configured;
    }
    names_default(&selector->own_names);
    if (memcmp(&selector->own_names, configured, sizeof *configured) != 0) {
        return configured;
    }
    selector->own_names = run->reading->naming.names;
    names_make_printable(&selector->own_names);
    return &selector->own_names;
}

static void start_showing(Selector *selector, const Run *run, const Board *board, uint64_t done) {
    const bool still = selector->excerpt.still;
    const Count last_step = {run->stated_moves.known &&
                                 run->stated_moves.value <= UINT64_MAX - selector->before,
                             selector->before + run->stated_moves.value};
    const ShownPart take = {*board,
                            run->goal,
                            selector->before + done,
                            run->first_step > 0 || selector->excerpt.first.known || still,
                            last_step,
                            still,
                            still && selector->has_last,
                            selector->last,
                            names_to_draw(selector, run)};
    selector->stand = CLIP_SHOWING;
    if (can_go_on(selector)) {
        selector->show->begin(selector->show, &take);
    }
}

static bool is_relevant(const Selector *selector, const Run *run, const Fault *fault) {
    const bool leaves_moves_as_they_are = fault_is_doubt(fault) && !run_is_lost(run);
    const bool is_of_the_goal = fault_aspect(fault->code) == ASPECT_GOAL;
    const bool is_of_a_slice_end = is_of_the_goal && run->first_step > 0;
    const bool is_late = fault->step > selector->stop || is_of_the_goal || fault->code == FAULT_WRONG_COUNT;
    const bool is_past_the_part_shown = selector->cut && is_late;
    return !leaves_moves_as_they_are && !is_of_a_slice_end && !is_past_the_part_shown;
}

static Aspects relevant(const Selector *selector, const Run *run) {
    Aspects aspects = USUAL_ASPECTS;
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (run->faults[aspect] != NULL && !is_relevant(selector, run, run->faults[aspect])) {
            aspects &= ~(1U << aspect);
        }
    }
    return aspects;
}

static void complain_once(Selector *selector, const Run *run) {
    const Fault *fault = fault_earliest(run->faults, relevant(selector, run));
    if (fault != NULL && !selector->complained) {
        selector->complained = true;
        selector->complaints.complain(selector->complaints.context, TROUBLE_FAULT, fault, NULL);
    }
}

static void stop_showing(Selector *selector, const Run *run, const Board *board) {
    const Fault *fault = fault_earliest(run->faults, relevant(selector, run));
    const Fault *rules = selector->cut ? NULL : run->faults[ASPECT_RULES];
    const Fault *disks = run->faults[ASPECT_DISKS];
    const Fault *states = selector->cut ? NULL : run->faults[ASPECT_STATES];
    const bool broken = run->stopped && !selector->cut;
    Ending ending = ending_of(fault, rules, !broken && goal_reached(&run->goal, board), selector->before);
    ending.broken = broken;
    if (disks != NULL) {
        ending.misnamed_step = count_of(selector->before + disks->step);
        ending.misnamed_as = disks->move.disk;
    }
    if (states != NULL && states->code == FAULT_WRONG_COUNT && selector->skip == 0) {
        ending.stated_moves = count_of(states->stated_moves);
    }
    selector->stand = CLIP_OVER;
    if (can_go_on(selector)) {
        selector->show->end(selector->show, &ending);
    }
}

static void refuse_excerpt(Selector *selector, const Run *run, uint64_t step, const char *edge,
                           uint64_t edge_step) {
    selector->stand = CLIP_OVER;
    remark(selector, TROUBLE_REQUEST,
           memory_printf("run %" PRIu64 " has no step %" PRIu64 ": it %s at step %" PRIu64, run->number, step,
                         edge, edge_step));
}

static void on_begin(void *context, Run *run) {
    Selector *selector = context;
    const Selection *excerpt = &selector->excerpt;
    const Game game = run->start.game;
    const Names *names = selector->show->stage->names;
    if (selector->show->follows_calls) {
        divergence_begin(&selector->divergence, selector->show->stage->solver, run);
    }
    selector->show->lineage = divergence_lineage(&selector->divergence, run);
    selector->stand = CLIP_WAITING;
    selector->cut = selector->has_last = false;
    selector->complained = excerpt->run != 0 && run->number != excerpt->run;
    selector->before = MAX(run->first_step, 1) - 1;
    selector->stop =
        excerpt->last.known ? excerpt->last.value - MIN(selector->before, excerpt->last.value) : UINT64_MAX;
    selector->skip = excerpt->still ? selector->stop
                     : excerpt->first.known
                         ? excerpt->first.value - 1 - MIN(selector->before, excerpt->first.value - 1)
                         : 0;
    if (selector->complained || !run->sized) {
        selector->stand = CLIP_OVER;
    } else if (game.size > names->most_size[game.puzzle] || game.pegs > names->most_pegs) {
        selector->stand = CLIP_OVER;
        remark(selector, TROUBLE_REQUEST,
               memory_printf("run %" PRIu64
                             " has more %s than the config has names for; add some under names",
                             run->number, game.pegs > names->most_pegs ? "pegs" : "disks"));
    } else if (excerpt->last.known && excerpt->last.value + excerpt->still <= selector->before &&
               excerpt->last.value < UINT64_MAX) {
        refuse_excerpt(selector, run, excerpt->last.value, "starts", selector->before + 1);
    } else if (selector->skip == 0) {
        start_showing(selector, run, &run->start, 0);
    }
    if (selector->stand == CLIP_SHOWING && selector->stop == 0) {
        selector->cut = true;
        stop_showing(selector, run, &run->start);
    }
}

static bool is_worth_reading_on(Selector *selector, const Run *run) {
    if (!selector->cut) {
        return true;
    }
    if (run->number == selector->excerpt.run || run->number == replay_expected_runs(selector->replay)) {
        return false;
    }
    const uint64_t length = run->stated_moves.known ? MAX(run->stated_moves.value, run->moves) : run->moves;
    if (length - selector->stop > MOST_PASSED_OVER) {
        remark(
            selector, TROUBLE_NONE,
            memory_printf("run %" PRIu64 " is long, so the rest of the input is left unread", run->number));
        return false;
    }
    return true;
}

static bool on_moves(void *context, Run *run, const Batch *batch) {
    Selector *selector = context;
    const size_t first = (size_t)MIN(selector->skip - MIN(batch->done, selector->skip), batch->count);
    const size_t end = (size_t)MIN(selector->stop - MIN(batch->done, selector->stop), batch->count);
    if (selector->divergence.following) {
        divergence_follow(&selector->divergence, run, batch);
        selector->show->lineage = divergence_lineage(&selector->divergence, run);
    }
    if (selector->stand == CLIP_WAITING && first > 0) {
        selector->has_last = true;
        selector->last = batch->moves[first - 1];
    }
    if (selector->stand == CLIP_WAITING &&
        (selector->excerpt.still ? run->moves >= selector->skip : run->moves > selector->skip)) {
        const Board board = batch_board(batch, first);
        start_showing(selector, run, &board, selector->skip);
    }
    if (selector->stand == CLIP_SHOWING && end > first && can_go_on(selector)) {
        selector->show->moves(selector->show, batch->moves + first, end - first);
    }
    if (selector->stand == CLIP_SHOWING && run->moves >= selector->stop) {
        const Board board = batch_board(batch, end);
        selector->cut = true;
        stop_showing(selector, run, &board);
    }
    return can_go_on(selector) && is_worth_reading_on(selector, run);
}

static void on_close(void *context, Run *run) {
    Selector *selector = context;
    const Selection *excerpt = &selector->excerpt;
    divergence_end(&selector->divergence, run);
    selector->show->lineage = divergence_lineage(&selector->divergence, run);
    if (selector->stand == CLIP_WAITING && !run->stopped && (excerpt->first.known || excerpt->last.known)) {
        refuse_excerpt(selector, run, excerpt->still ? excerpt->last.value : excerpt->first.value, "ends",
                       selector->before + run->moves);
    } else if (selector->stand == CLIP_WAITING) {
        run->stated_moves =
            run->stopped || run->stated_moves.known ? run->stated_moves : count_of(run->moves);
        start_showing(selector, run, &run->board, run->moves);
    }
    if (selector->stand == CLIP_SHOWING) {
        stop_showing(selector, run, &run->board);
    }
    complain_once(selector, run);
}

static void on_finish(void *context, Run *run) {
    Selector *selector = context;
    complain_once(selector, run);
    if (run->number == selector->excerpt.run || !can_go_on(selector)) {
        replay_abandon(selector->replay);
    }
}

void selection_show(Replay *replay, Source *source, const ReplayOptions *options, Selection excerpt,
                    Show *show, Complaints complaints) {
    Selector selector = {replay, excerpt, show, complaints, .stand = CLIP_OVER};
    const uint64_t runs =
        replay_input(replay, source, options,
                     (Listener){&selector, on_begin, on_moves, .close = on_close, .finish = on_finish});
    divergence_free(&selector.divergence);
    if (runs < excerpt.run) {
        remark(&selector, TROUBLE_REQUEST,
               memory_printf("there is no run %" PRIu64 ": the input has %" PRIu64, excerpt.run, runs));
    } else if (runs < replay_expected_runs(replay) && excerpt.run == 0 && !selector.cut &&
               can_go_on(&selector)) {
        Fault *missing = replay_missing_run(replay);
        complaints.complain(complaints.context, TROUBLE_FAULT, missing, NULL);
        fault_free(missing);
    }
}
