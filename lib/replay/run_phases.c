/* Opens, begins, closes and finishes runs, and tells the listener. */
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/replay/judges/ending.h"
#include "huger/replay/replay_state.h"
#include "run_spec.h"

static void notify(Replay *replay, void (*callback)(void *, Run *)) {
    if (callback != NULL) {
        callback(replay->listener.context, &replay->run);
    }
}

static void announce(void *context, const Batch *batch) {
    Replay *replay = context;
    remark_judge_follow(&replay->remarks, &replay->run, batch);
    replay->at.abandoned |= !replay->listener.moves(replay->listener.context, &replay->run, batch);
}

bool replay_sizes_remain(const Replay *replay) {
    return replay->at.runs < replay->options->size_count;
}

void replay_close_run(Replay *replay, bool more_follows) {
    Run *run = &replay->run;
    if (replay->at.phase != PHASE_PLAYING) {
        return;
    }
    if (!replay->at.abandoned) {
        if (!run->stopped) {
            states_follow_moves(&replay->states, &replay->mover, run->moves, 0);
        }
        if (run->moves > 0 || run_is_solved(run)) {
            totals_judge(&replay->totals, run, replay->solver, replay->options, more_follows);
        }
        ending_judge(run, replay->solver, replay->options->goal.kind == END_ANY, &replay->mover.last_move);
        states_close(run);
        remark_judge_settle(&replay->remarks, run, true);
    }
    replay->at.phase = PHASE_CLOSED;
    notify(replay, replay->listener.close);
}

void replay_judge_state(Replay *replay, const PrintedState *printed) {
    if (states_judge(&replay->states, &replay->mover, printed, printed == &replay->next.state)) {
        unread_pass(&replay->unread, &replay->run, NULL);
        reader_note_headway(replay->reader);
    }
}

void replay_begin_run(Replay *replay, uint64_t line) {
    Run *run = &replay->run;
    NextRun *next = &replay->next;
    run->number = ++replay->at.runs;
    run->reading = reader_reading(replay->reader);
    run->claims = next->claims;
    run->stated_moves = next->stated_moves;
    run->last_line = next->line.line;
    const bool marked = run->claims.bannered || run->claims.headed;
    run->lost = replay->at.lost && !marked;
    run->moves_proven = replay->at.moves_proven || run->reading->wording.source != WORDING_LEARNED ||
                        run->reading->wording.says_direction || marked;
    run->states_proven = replay->at.states_proven || marked;
    const bool measured = replay->sizing.count > 0;
    spec_settle(run, (RunSources){replay->options, &next->line, measured,
                                  measured ? sizing_at(&replay->sizing, line) : replay->at.last_size});
    if (replay->options->caps_runs && run->number > MAX_RUNS) {
        run_add_fault(run, fault_at(FAULT_OVER_LIMIT, 0, &next->line,
                                    memory_printf("there are more than %d runs", MAX_RUNS)));
        replay->at.exhausted = true;
    }
    const bool has_opening = next->state.state.printed != 0;
    replay->mover = (Mover){run,
                            replay,
                            announce,
                            spec_move_limit(replay->options, run->start.game),
                            replay_sizes_remain(replay) && !run->claims.headed && !has_opening &&
                                !run->reading->wording.closes_runs,
                            .last_move = next->line};
    replay->states = (StateJudge){.unshown = next->line};
    replay->remarks.run = (RunRemarks){0};
    unread_begin(&replay->unread, run);
    totals_begin(&replay->totals, !run->claims.headed);
    run->template = replay->options->read.template;
    run->announced_moves = replay->totals.leading > 0
                               ? replay->totals.items[replay->totals.leading - 1].total.value
                               : solver_recursive_length(run->start.game);
    fast_transcript_begin(&replay->exact, run, &replay->options->read, run->announced_moves);
    free(replay->repeats);
    replay->repeats = NULL;
    replay->at.introduced = replay->at.text_pending;
    replay->at.introduction = replay->at.text_pending ? replay->at.last_text : 0;
    replay->at.last_size = run->sized ? run->start.game.size : 0;
    replay->at.phase = PHASE_PLAYING;
    notify(replay, replay->listener.begin);
    if (has_opening) {
        for (size_t peg = 0; peg < MAX_PEGS; peg++) {
            run->written.opening_filled |= (uint32_t)(next->state.state.pegs[peg].size > 0) << peg;
        }
        replay_judge_state(replay, &next->state);
    }
    next->claims = (Claims){0};
    next->stated_moves = (Count){0};
    state_clear(&next->state.state);
}

/* What could not be read after the last move may be the rest of the game. */
static void doubt_an_unread_ending(const Run *run) {
    const Fault *unread = run->faults[ASPECT_RULES];
    Fault *ending = run->faults[ASPECT_GOAL];
    if (unread != NULL && unread->is_doubt && ending != NULL && ending->code == FAULT_UNFINISHED &&
        unread->line >= ending->line) {
        fault_doubted(ending);
    }
}

void replay_finish_run(Replay *replay, bool more_follows) {
    if (replay->at.phase == PHASE_OPENING) {
        replay_begin_run(replay, replay->next.line.line);
    }
    if (replay->at.phase == PHASE_IDLE) {
        return;
    }
    replay_close_run(replay, more_follows);
    if (!replay->at.abandoned) {
        totals_judge(&replay->totals, &replay->run, replay->solver, replay->options, more_follows);
        remark_judge_settle(&replay->remarks, &replay->run, more_follows);
        doubt_an_unread_ending(&replay->run);
        unread_finish(&replay->unread, &replay->run, more_follows);
        states_demand(&replay->states, &replay->mover, replay->options->shows,
                      replay->unread.may_have_boards);
    }
    replay->run.is_last = !more_follows;
    replay->at.lost = replay->run.lost;
    replay->at.moves_proven = replay->run.moves_proven;
    replay->at.states_proven = replay->run.states_proven;
    notify(replay, replay->listener.finish);
    run_clear(&replay->run);
    replay->at.phase = PHASE_IDLE;
}

void replay_open_run(Replay *replay, uint64_t line, Span quote) {
    replay_finish_run(replay, true);
    keep_line(&replay->next.line, line, quote);
    replay->at.phase = PHASE_OPENING;
}

void replay_pass_text(Replay *replay, Span text, uint64_t line, EventKind kind) {
    if (replay->listener.text != NULL) {
        replay->listener.text(replay->listener.context, text, line, kind);
    }
}

void replay_take_done(Replay *replay) {
    if (replay->at.phase == PHASE_OPENING && replay->next.claims.has_start) {
        replay_begin_run(replay, replay->next.line.line);
    }
    replay->run.written.says_done = replay->at.phase == PHASE_PLAYING;
    if (replay->at.phase == PHASE_PLAYING &&
        (replay->run.stopped || run_is_solved(&replay->run) || replay_sizes_remain(replay))) {
        replay_close_run(replay, true);
    }
}
