/* Decides where runs begin and end, and hands each event to the part that judges it. */
#include "huger/replay/replay.h"

#include "boundaries.h"
#include "huger/base/memory.h"
#include "huger/replay/replay_state.h"
#include "run_spec.h"

#include <stdlib.h>

Replay *replay_new(Solver *solver) {
    Replay *replay = memory_zeroed(1, sizeof *replay);
    replay->solver = solver;
    replay->reader = reader_new();
    return replay;
}

void replay_free(Replay *replay) {
    reader_free(replay->reader);
    sizing_free(&replay->sizing);
    unread_free(&replay->unread);
    states_free(&replay->next.state);
    states_free(&replay->printed);
    fast_transcript_free(&replay->exact);
    free(replay->repeats);
    free(replay);
}

void replay_abandon(Replay *replay) {
    replay->at.abandoned = true;
}

const Reader *replay_reader(const Replay *replay) {
    return replay->reader;
}

uint64_t replay_headway(const Replay *replay, Count *promised) {
    *promised = replay->run.stated_moves;
    return replay->run.moves;
}

Fault *replay_missing_run(const Replay *replay) {
    Fault *fault = spec_missing_run(replay->options, replay->at.runs, replay->at.last_line);
    fault->is_doubt = replay->at.lost;
    return fault;
}

static RunContext run_context(const Replay *replay) {
    const Whereabouts *at = &replay->at;
    return (RunContext){at->phase == PHASE_CLOSED, replay_sizes_remain(replay), at->introduced,
                        at->text_pending, replay->states.owed};
}

static bool is_over(const Replay *replay, const Move *next) {
    return replay->mover.may_split && run_is_over(&replay->run, run_context(replay), next);
}

static void take_state(Replay *replay) {
    PrintedState *printed = &replay->printed;
    NextRun *next = &replay->next;
    if (printed->state.printed == 0) {
        return;
    }
    if (replay->at.phase == PHASE_IDLE ||
        (replay->at.phase != PHASE_OPENING &&
         state_opens_another_run(&replay->run, run_context(replay), printed))) {
        const KeptLine *first = &printed->lines[__builtin_ctz(printed->state.printed)];
        replay_open_run(replay, first->line, kept_text(first));
    }
    if (replay->at.phase == PHASE_OPENING && next->state.state.printed == 0) {
        const PrintedState spare = next->state;
        next->state = *printed;
        *printed = spare;
        next->claims.has_start =
            states_parse(reader_reading(replay->reader), &next->state, &next->claims.start);
    } else {
        if (replay->at.phase == PHASE_OPENING) {
            replay_begin_run(replay, next->line.line);
        }
        replay_judge_state(replay, printed);
    }
    state_clear(&printed->state);
}

static void take_cells(Replay *replay, const Event *event) {
    PrintedState *printed = &replay->printed;
    const Reading *reading = reader_reading(replay->reader);
    for (const Cell *cell = event->shown.cells; cell < event->shown.cells + event->shown.cell_count; cell++) {
        if (((printed->state.printed >> cell->peg & 1) != 0 && !event->shown.continues) ||
            (event->shown.picture.data != NULL && cell == event->shown.cells)) {
            take_state(replay);
        }
        states_add_cell(printed, reading, event, cell);
    }
    if (printed->drawn || ((size_t)__builtin_popcount(printed->state.printed) >= reading->states.pegs &&
                           !reading->states.continued)) {
        take_state(replay);
    }
}

/* New words, and then the first move again: a prompt that comes again starts another game. */
static bool opens_a_recap(const Replay *replay, const Event *event) {
    const Whereabouts *at = &replay->at;
    const Move first = replay->run.written.moves[0];
    return reader_reading(replay->reader)->wording.form != FORM_TRACE && at->text_pending &&
           at->last_text != at->introduction && event->moves->from == first.from &&
           event->moves->to == first.to;
}

/* Once the goal is reached, moves in a new wording or under a heading can only be a second listing. */
static bool relist(Replay *replay, const Event *event) {
    Run *run = &replay->run;
    const bool may_start_a_run =
        replay_sizes_remain(replay) || (replay->at.phase == PHASE_CLOSED && replay->options->size_count == 0);
    const bool unworded = event->remark.kind == REMARK_MOVE;
    const bool again =
        event->age >= replay->at.wordings || replay->remarks.run.listing.open || opens_a_recap(replay, event);
    if (replay->at.phase < PHASE_PLAYING || run->moves == 0 || !(unworded || (again && !may_start_a_run)) ||
        !run_is_solved(run)) {
        return false;
    }
    reader_note_repeat(replay->reader, listing_take_moves(&replay->remarks.run.listing, run, event));
    replay_pass_text(replay, event->raw, event->line, EVENT_TEXT);
    return true;
}

static size_t play(Replay *replay, Event *event, size_t first) {
    Run *run = &replay->run;
    const uint64_t done = run->moves;
    if (run->stopped) {
        return moves_skim(run, event, first, &replay->at.exhausted);
    }
    if (event->remark.kind == REMARK_MOVE && !listing_admits_stray(run, event)) {
        return 1;
    }
    const size_t next = moves_play(&replay->mover, event, first);
    /* What came before the first move in the usual wording may have been a heading. */
    if (done == 0 && event->remark.kind == REMARK_MOVE) {
        run->moves_proven = false;
    }
    states_follow_moves(&replay->states, &replay->mover, done, next - first);
    return next;
}

/* A batch may hold the end of one run and the start of the next, so its text goes on piece by piece. */
static void take_moves(Replay *replay, Event *event) {
    Whereabouts *at = &replay->at;
    const char *text = event->raw.data;
    for (size_t next = 0; next < event->move_count && !at->abandoned && !at->exhausted;) {
        const Batch batch = moves_from(event, next);
        if (at->phase == PHASE_IDLE || at->phase == PHASE_CLOSED ||
            (at->phase == PHASE_PLAYING && is_over(replay, batch.moves))) {
            replay_open_run(replay, batch.line, batch_quote(&batch, 0));
        }
        if (at->phase == PHASE_OPENING) {
            Claims *claims = &replay->next.claims;
            claims->first_step = claims->has_start && span_to_number(event->fields.step, &claims->first_step)
                                     ? claims->first_step
                                     : 0;
            replay_begin_run(replay, batch.line);
        }
        totals_pass_over(&replay->totals, &replay->run);
        unread_pass(&replay->unread, &replay->run, event);
        replay->run.written.says_done = at->text_pending = false;
        at->wordings = MAX(at->wordings, event->age + 1);
        next = play(replay, event, next);
        const char *end =
            next == event->move_count ? span_end(event->raw) : moves_from(event, next).text.data;
        replay_pass_text(replay, span_between(text, end), batch.line, EVENT_MOVES);
        text = end;
    }
}

static void take_told(Replay *replay, Event *event) {
    Run *run = &replay->run;
    const uint64_t stopped_run = run->stopped ? run->number : 0;
    if (!relist(replay, event)) {
        take_moves(replay, event);
    }
    if (run->stopped && run->number != stopped_run && run->reading->wording.form == FORM_WORDED &&
        run->reading->wording.source != WORDING_ASSIGNED) {
        unread_doubt_move(&replay->unread, run, event);
    }
}

static void take_trouble(Replay *replay, const Event *event, FaultCode code, const char *why) {
    const Phase phase = replay->at.phase;
    if (phase == PHASE_IDLE ||
        (replay_sizes_remain(replay) &&
         (phase == PHASE_CLOSED || (phase == PHASE_PLAYING && is_over(replay, NULL))))) {
        replay_open_run(replay, event->line, event->quote);
    }
    if (replay->at.phase == PHASE_OPENING) {
        replay_begin_run(replay, event->line);
    }
    Run *run = &replay->run;
    if (!run->stopped && replay->at.phase == PHASE_PLAYING) {
        states_follow_moves(&replay->states, &replay->mover, run->moves, 0);
    }
    KeptLine where;
    keep_line(&where, event->line, event->quote);
    const uint64_t step = event->kind == EVENT_HEADER ? 0 : run->moves + 1;
    char *message = memory_printf("%s", why);
    /* Only the input's end makes it certain that a move broke off. */
    const bool is_cut = reader_notes(replay->reader)->ends_mid_line;
    const bool is_unread = code == FAULT_UNREADABLE_LINE && event->kind != EVENT_HEADER &&
                           (event->kind == EVENT_TEXT || !is_cut);
    Fault *fault =
        is_unread ? fault_unreadable(run, step, &where, message) : fault_at(code, step, &where, message);
    fault->is_doubt |= code == FAULT_AMBIGUOUS;
    run_add_fault(run, fault);
}

static void take_text(Replay *replay, const Event *event) {
    Run *run = replay->at.phase >= PHASE_PLAYING ? &replay->run : NULL;
    unread_take(&replay->unread, reader_reading(replay->reader), run, event);
    if (event->remark.kind != REMARK_NONE && (run == NULL || !run->stopped)) {
        const bool listing = replay->remarks.run.listing.open;
        if (!remark_judge_take(&replay->remarks, run, event)) {
            take_trouble(replay, event, FAULT_UNREADABLE_LINE, UNLIKE_THE_OTHERS);
        } else if (listing && replay->remarks.run.listing.open && event->remark.kind <= REMARK_TUPLE) {
            reader_note_headway(replay->reader);
        }
    }
    if (event->total.stated) {
        totals_add(&replay->totals, event->total, event->line, event->quote);
    }
    if (event->quote.size > 0 && span_trim(event->raw).size > 0) {
        replay->at.last_text = span_hash(1, span_trim(event->raw));
    }
    replay->at.text_pending |= span_trim(event->raw).size > 0;
}

static void take_header(Replay *replay, const Event *event) {
    replay_open_run(replay, event->line, event->quote);
    const TraceHeader *header = event->header;
    if (header == NULL) {
        replay->next.claims.headed = true;
        take_trouble(replay, event, FAULT_UNREADABLE_LINE, event->why);
        return;
    }
    replay->next.claims =
        (Claims){.headed = true, .has_start = true, header->start, header->goal, header->first_step};
    replay->next.stated_moves = header->moves;
    if (header->moves.known) {
        totals_add(&replay->totals, (Total){.value = header->moves.value}, event->line, event->quote);
    }
    replay_begin_run(replay, event->line);
}

static void take_event(Replay *replay, Event *event) {
    static const FaultCode TROUBLES[] = {FAULT_UNREADABLE_LINE, FAULT_AMBIGUOUS, FAULT_OVER_LIMIT};
    const EventKind kind = event->kind;
    const bool may_open =
        kind == EVENT_HEADER || kind == EVENT_BANNER || kind == EVENT_MOVES || kind >= EVENT_UNREADABLE;
    if (kind != EVENT_CELLS &&
        (kind != EVENT_TEXT || event->remark.kind != REMARK_NONE || event->total.stated)) {
        take_state(replay);
    }
    if (!may_open) {
        replay_pass_text(replay, event->raw, event->line, kind);
    }
    if (kind == EVENT_HEADER) {
        take_header(replay, event);
    } else if (kind == EVENT_BANNER) {
        replay_open_run(replay, event->line, event->quote);
        replay->next.claims.bannered = true;
    } else if (kind == EVENT_MOVES) {
        take_told(replay, event);
    } else if (kind == EVENT_CELLS) {
        take_cells(replay, event);
    } else if (kind == EVENT_DONE) {
        replay_take_done(replay);
    } else if (kind == EVENT_TRACE_END) {
        replay_close_run(replay, false);
    } else if (kind == EVENT_TEXT) {
        take_text(replay, event);
    } else if (kind >= EVENT_UNREADABLE) {
        take_trouble(replay, event, TROUBLES[kind - EVENT_UNREADABLE], event->why);
    }
    if (may_open && kind != EVENT_MOVES) {
        replay_pass_text(replay, event->raw, event->line, kind);
    }
}

/* Whether moves that come next are sure to be played on the run's board as it stands. */
static bool plays_on(const Replay *replay) {
    return replay->at.phase == PHASE_PLAYING && !replay->run.stopped && !replay->mover.may_split &&
           replay->printed.state.printed == 0;
}

static Event *next_event(Replay *replay) {
    enum { SHORT_RUN = 1 << 11 }; /* too few moves to repay the learning of repeats */
    const Run *run = &replay->run;
    Event *event = NULL;
    if (plays_on(replay) && run->moves > SHORT_RUN && run->reading->wording.form == FORM_TRACE) {
        replay->repeats = replay->repeats != NULL ? replay->repeats : fast_repeats_new(run->board.game);
        event = fast_repeats_take(replay->repeats, replay->reader, &run->board,
                                  (size_t)MIN(replay->mover.limit - run->moves, BATCH_MOVES));
    }
    return event != NULL ? event : reader_next(replay->reader);
}

uint64_t replay_input(Replay *replay, Source *source, const ReplayOptions *options, Listener listener) {
    Whereabouts *at = &replay->at;
    replay->options = options;
    replay->listener = listener;
    *at = (Whereabouts){.last_line = 1};
    replay->exact.gathers = replay->remarks.run.has_summaries = false;
    replay->totals.count = replay->totals.leading = replay->remarks.waiting_count = 0;
    unread_open(&replay->unread);
    state_clear(&replay->printed.state);
    reader_start(replay->reader, source, &options->read);
    sizing_take(&replay->sizing, replay->reader, options);
    for (bool ended = false; !ended && !at->abandoned && !at->exhausted;) {
        if (!replay_take_exactly(replay)) {
            Event *event = next_event(replay);
            ended = event->kind == EVENT_END;
            at->last_line =
                ended ? at->last_line : event->line + (MAX(event->move_count, 1) - 1) * event->lines_per_move;
            take_event(replay, event);
            fast_transcript_observe(&replay->exact, &replay->run, event,
                                    replay->exact.gathers && at->phase == PHASE_PLAYING &&
                                        replay->unread.series_count + replay->unread.drawn_gaps == 0 &&
                                        fault_earliest(replay->run.faults, USUAL_ASPECTS) == NULL);
        }
    }
    if (at->runs == 0 && at->phase == PHASE_IDLE) {
        replay_open_run(replay, 1 + options->read.lines_before, span_of(""));
    }
    replay_finish_run(replay, false);
    return at->runs;
}
