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
    const ReplayOptions *options;
    Excerpt excerpt;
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
} Clip;

static bool can_go_on(const Clip *clip) {
    return clip->show->failure == NULL && clip->show->stage->sink->error == 0;
}

static void remark(Clip *clip, Trouble trouble, char *text) {
    clip->complaints.complain(clip->complaints.context, trouble, NULL, text);
    free(text);
}

/* A student's pictures keep the student's names, as messages do, unless the config chooses others. */
static const Names *names_to_draw(Clip *clip, const Run *run) {
    const Names *configured = clip->show->stage->names;
    if (run->reading->form == FORM_TRACE) {
        return configured;
    }
    names_default(&clip->own_names);
    if (memcmp(&clip->own_names, configured, sizeof *configured) != 0) {
        return configured;
    }
    clip->own_names = run->reading->names;
    names_make_printable(&clip->own_names);
    return &clip->own_names;
}

static void start_showing(Clip *clip, const Run *run, const Board *board, uint64_t done) {
    const bool still = clip->excerpt.still;
    const Count last_step = {run->stated_moves.known && run->stated_moves.value <= UINT64_MAX - clip->before,
                             clip->before + run->stated_moves.value};
    const Take take = {*board,
                       run->goal,
                       clip->before + done,
                       run->first_step > 0 || clip->excerpt.first.known || still,
                       last_step,
                       still,
                       still && clip->has_last,
                       clip->last,
                       names_to_draw(clip, run)};
    clip->stand = CLIP_SHOWING;
    if (can_go_on(clip)) {
        clip->show->begin(clip->show, &take);
    }
}

/* A slice need not reach the goal, and what lies past the part shown was not asked about. */
static Aspects relevant(const Clip *clip, const Run *run) {
    Aspects aspects = USUAL_ASPECTS;
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        const Fault *fault = run->faults[aspect];
        if (fault != NULL && ((clip->cut && (fault->step > clip->stop || aspect == ASPECT_GOAL ||
                                             fault->code == FAULT_WRONG_COUNT)) ||
                              (run->first_step > 0 && aspect == ASPECT_GOAL))) {
            aspects &= ~(1U << aspect);
        }
    }
    return aspects;
}

static void complain_once(Clip *clip, const Run *run) {
    const Fault *fault = fault_earliest(run->faults, relevant(clip, run));
    if (fault != NULL && !clip->complained) {
        clip->complained = true;
        clip->complaints.complain(clip->complaints.context, TROUBLE_FAULT, fault, NULL);
    }
}

static void stop_showing(Clip *clip, const Run *run, const Board *board) {
    const Fault *fault = fault_earliest(run->faults, relevant(clip, run));
    const Fault *rules = clip->cut ? NULL : run->faults[ASPECT_RULES];
    const Fault *disks = run->faults[ASPECT_DISKS];
    const Fault *states = clip->cut ? NULL : run->faults[ASPECT_STATES];
    const bool broken = run->stopped && !clip->cut;
    Ending ending = ending_of(fault, rules, !broken && goal_reached(&run->goal, board), clip->before);
    ending.broken = broken;
    if (disks != NULL) {
        ending.misnamed_step = count_of(clip->before + disks->step);
        ending.misnamed_as = disks->move.disk;
    }
    if (states != NULL && states->code == FAULT_WRONG_COUNT && clip->skip == 0) {
        ending.stated_moves = count_of(states->stated_moves);
    }
    clip->stand = CLIP_OVER;
    if (can_go_on(clip)) {
        clip->show->end(clip->show, &ending);
    }
}

static void refuse_excerpt(Clip *clip, const Run *run, uint64_t step, const char *edge, uint64_t edge_step) {
    clip->stand = CLIP_OVER;
    remark(clip, TROUBLE_REQUEST,
           memory_printf("run %" PRIu64 " has no step %" PRIu64 ": it %s at step %" PRIu64, run->number, step,
                         edge, edge_step));
}

static void on_begin(void *context, Run *run) {
    Clip *clip = context;
    const Excerpt *excerpt = &clip->excerpt;
    const Game game = run->start.game;
    const Names *names = clip->show->stage->names;
    if (clip->show->follows_calls) {
        divergence_begin(&clip->divergence, clip->show->stage->solver, run);
    }
    clip->show->lineage = divergence_lineage(&clip->divergence, run);
    clip->stand = CLIP_WAITING;
    clip->cut = clip->has_last = false;
    clip->complained = excerpt->run != 0 && run->number != excerpt->run;
    clip->before = MAX(run->first_step, 1) - 1;
    clip->stop =
        excerpt->last.known ? excerpt->last.value - MIN(clip->before, excerpt->last.value) : UINT64_MAX;
    clip->skip = excerpt->still ? clip->stop
                 : excerpt->first.known
                     ? excerpt->first.value - 1 - MIN(clip->before, excerpt->first.value - 1)
                     : 0;
    if (clip->complained || !run->sized) {
        clip->stand = CLIP_OVER;
    } else if (game.size > names->most_size[game.puzzle] || game.pegs > names->most_pegs) {
        clip->stand = CLIP_OVER;
        remark(clip, TROUBLE_REQUEST,
               memory_printf("the config names too few %s for run %" PRIu64,
                             game.pegs > names->most_pegs ? "pegs" : "disks", run->number));
    } else if (excerpt->last.known && excerpt->last.value + excerpt->still <= clip->before &&
               excerpt->last.value < UINT64_MAX) {
        refuse_excerpt(clip, run, excerpt->last.value, "starts", clip->before + 1);
    } else if (clip->skip == 0) {
        start_showing(clip, run, &run->start, 0);
    }
    if (clip->stand == CLIP_SHOWING && clip->stop == 0) {
        clip->cut = true;
        stop_showing(clip, run, &run->start);
    }
}

static bool is_worth_reading_on(Clip *clip, const Run *run) {
    if (!clip->cut) {
        return true;
    }
    if (run->number == clip->excerpt.run || run->number == clip->options->size_count) {
        return false;
    }
    const uint64_t length = run->stated_moves.known ? MAX(run->stated_moves.value, run->moves) : run->moves;
    if (length - clip->stop > MOST_PASSED_OVER) {
        remark(
            clip, TROUBLE_NONE,
            memory_printf("run %" PRIu64 " is long, so the rest of the input is left unread", run->number));
        return false;
    }
    return true;
}

static bool on_moves(void *context, Run *run, const Batch *batch) {
    Clip *clip = context;
    const size_t first = (size_t)MIN(clip->skip - MIN(batch->done, clip->skip), batch->count);
    const size_t end = (size_t)MIN(clip->stop - MIN(batch->done, clip->stop), batch->count);
    if (clip->divergence.following) {
        divergence_follow(&clip->divergence, run, batch);
        clip->show->lineage = divergence_lineage(&clip->divergence, run);
    }
    if (clip->stand == CLIP_WAITING && first > 0) {
        clip->has_last = true;
        clip->last = batch->moves[first - 1];
    }
    if (clip->stand == CLIP_WAITING &&
        (clip->excerpt.still ? run->moves >= clip->skip : run->moves > clip->skip)) {
        const Board board = batch_board(batch, first);
        start_showing(clip, run, &board, clip->skip);
    }
    if (clip->stand == CLIP_SHOWING && end > first && can_go_on(clip)) {
        clip->show->moves(clip->show, batch->moves + first, end - first);
    }
    if (clip->stand == CLIP_SHOWING && run->moves >= clip->stop) {
        const Board board = batch_board(batch, end);
        clip->cut = true;
        stop_showing(clip, run, &board);
    }
    return can_go_on(clip) && is_worth_reading_on(clip, run);
}

static void on_close(void *context, Run *run) {
    Clip *clip = context;
    const Excerpt *excerpt = &clip->excerpt;
    divergence_end(&clip->divergence, run);
    clip->show->lineage = divergence_lineage(&clip->divergence, run);
    if (clip->stand == CLIP_WAITING && !run->stopped && (excerpt->first.known || excerpt->last.known)) {
        refuse_excerpt(clip, run, excerpt->still ? excerpt->last.value : excerpt->first.value, "ends",
                       clip->before + run->moves);
    } else if (clip->stand == CLIP_WAITING) {
        run->stated_moves =
            run->stopped || run->stated_moves.known ? run->stated_moves : count_of(run->moves);
        start_showing(clip, run, &run->board, run->moves);
    }
    if (clip->stand == CLIP_SHOWING) {
        stop_showing(clip, run, &run->board);
    }
    complain_once(clip, run);
}

static void on_finish(void *context, Run *run) {
    Clip *clip = context;
    complain_once(clip, run);
    if (run->number == clip->excerpt.run || !can_go_on(clip)) {
        replay_abandon(clip->replay);
    }
}

void clip_input(Replay *replay, Source *source, const ReplayOptions *options, Excerpt excerpt, Show *show,
                Complaints complaints) {
    Clip clip = {replay, options, excerpt, show, complaints, .stand = CLIP_OVER};
    const uint64_t runs =
        replay_input(replay, source, options,
                     (Listener){&clip, on_begin, on_moves, .close = on_close, .finish = on_finish});
    divergence_free(&clip.divergence);
    if (runs < excerpt.run) {
        remark(&clip, TROUBLE_REQUEST,
               memory_printf("there is no run %" PRIu64 ": the input has %" PRIu64, excerpt.run, runs));
    } else if (runs < options->size_count && excerpt.run == 0 && !clip.cut && can_go_on(&clip)) {
        Fault *missing = replay_missing_run(replay);
        complaints.complain(complaints.context, TROUBLE_FAULT, missing, NULL);
        fault_free(missing);
    }
}
