/* Hands each event to the part that judges it, and opens a run where one is due. */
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
    printed_free(&replay->next.state);
    printed_free(&replay->printed);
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

size_t replay_expected_runs(const Replay *replay) {
    return replay->options->size_count;
}

Fault *replay_missing_run(const Replay *replay) {
    Fault *fault = spec_missing_run(replay->options, replay->at.runs, replay->at.last_line);
    /* The missing run may be among the lines in which we lost the last one. */
    const Trust trust = {.reading = reader_reading(replay->reader),
                         .missed_line = replay->at.before.was_lost ? fault->line : 0};
    fault->basis.grounds = GROUND_ALL_LINES;
    fault->unproved = trust_unproved(&trust, &fault->basis, fault->line);
    return fault;
}

static void keep_as_opening_state(Replay *replay) {
    NextRun *next = &replay->next;
    /* They are exchanged, so that each keeps buffers of its own. */
    const PrintedState spare = next->state;
    next->state = replay->printed;
    replay->printed = spare;
    next->claims.has_start = printed_parse(reader_reading(replay->reader), &next->state, &next->claims.start);
}

/* Takes the state that has been gathered, if there is one. */
static void take_state(Replay *replay) {
    PrintedState *printed = &replay->printed;
    if (printed_is_empty(printed)) {
        return;
    }
    const Phase phase = replay->at.phase;
    if (phase == PHASE_IDLE || (phase != PHASE_OPENING && state_opens_another_run(replay, printed))) {
        const KeptLine *first = printed_first_line(printed);
        replay_open_run(replay, first->line, kept_text(first));
    }
    if (replay->at.phase == PHASE_OPENING && printed_is_empty(&replay->next.state)) {
        keep_as_opening_state(replay);
    } else {
        if (replay->at.phase == PHASE_OPENING) {
            replay_begin_run(replay, replay->next.line.line);
        }
        replay_judge_state(replay, printed);
    }
    state_clear(&printed->state);
}

static void take_cells(Replay *replay, const Event *event) {
    PrintedState *printed = &replay->printed;
    const Reading *reading = reader_reading(replay->reader);
    const ShownPegs *shown = &event->shown;
    if (shown->picture.data != NULL) {
        take_state(replay);
    }
    for (const Cell *cell = shown->cells; cell < shown->cells + shown->cell_count; cell++) {
        if (printed_has_peg(printed, cell->peg) && !shown->continues) {
            take_state(replay);
        }
        printed_add_cell(printed, reading, event, cell);
    }
    const bool is_complete = printed_peg_count(printed) >= reading->states.pegs && !reading->states.continued;
    if (printed->drawn || is_complete) {
        take_state(replay);
    }
}

/* Returns the index after the last of the event's moves that it has dealt with. */
static size_t play(Replay *replay, Event *event, const Batch *batch, size_t first) {
    Run *run = &replay->run;
    const bool is_stray = event->moves.stray != NULL;
    if (run->written.count == 0) {
        unread_judge_inspect_move(&replay->unread, run, replay->reader, batch, 0);
    }
    if (is_stray && !listing_admits_stray(run, event)) {
        return 1;
    }
    const uint64_t done = run->moves;
    boards_before_moves(&replay->states.shown, run);
    const size_t next = moves_play(&replay->mover, event, first);
    if (is_stray && done == 0) {
        run->trust.record.last_move_may_be_title = true;
    }
    state_judge_after_moves(&replay->states, run,
                            (PlayedMoves){.done = done,
                                          .count = next - first,
                                          .first_line = batch->line,
                                          .first_quote = batch_quote(batch, 0)});
    return next;
}

static void begin_run_at_move(Replay *replay, const Event *event, uint64_t line) {
    Claims *claims = &replay->next.claims;
    if (!claims->has_start || !span_to_number(event->moves.fields.step, &claims->first_step)) {
        claims->first_step = 0;
    }
    replay_begin_run(replay, line);
}

/* Takes the event's moves from `first` on, as far as they belong to one run. Returns as `play` does. */
static size_t take_moves_of_one_run(Replay *replay, Event *event, size_t first) {
    Whereabouts *at = &replay->at;
    Run *run = &replay->run;
    const Batch batch = batch_of_event(event, first);
    const bool is_in_play = at->phase == PHASE_PLAYING && !run_is_over(replay, batch.moves);
    if (!is_in_play && at->phase != PHASE_OPENING) {
        replay_open_run(replay, batch.line, batch_quote(&batch, 0));
    }
    if (at->phase == PHASE_OPENING) {
        begin_run_at_move(replay, event, batch.line);
    }
    const bool was_stopped = run->stopped;
    replay_pass_over_text(replay);
    at->shapes_played = MAX(at->shapes_played, event->moves.shape_number + 1);
    const size_t next =
        run->stopped ? moves_skim(run, event, first, &at->exhausted) : play(replay, event, &batch, first);
    if (run->stopped && !was_stopped) {
        unread_judge_inspect_move(&replay->unread, run, replay->reader, &batch, next - first - 1);
    }
    if (replay->shown_size.is_followed) {
        shown_size_take_moves(&replay->shown_size, run, batch.moves, next - first);
    }
    return next;
}

static void take_moves(Replay *replay, Event *event) {
    if (moves_are_a_second_listing(replay, event)) {
        reader_mark_repeat(replay->reader,
                           listing_take_moves(&replay->talk.run.listing, &replay->run, event));
        replay_pass_text(replay, event->raw, event->line, EVENT_TEXT);
        return;
    }
    /* An event may hold the end of one run and the start of the next, so its text goes on piece by piece. */
    const char *text = event->raw.data;
    size_t next = 0;
    while (next < event->moves.count && !replay->at.abandoned && !replay->at.exhausted) {
        const uint64_t line = event->line + next * event->moves.lines_per_move;
        next = take_moves_of_one_run(replay, event, next);
        const char *end =
            next == event->moves.count ? span_end(event->raw) : batch_of_event(event, next).text.data;
        replay_pass_text(replay, span_between(text, end), line, EVENT_MOVES);
        text = end;
    }
}

/* For a line that ends the replay of a run. It belongs to the next run where one is due and this one is over.
 */
static Run *run_to_stop(Replay *replay, const Event *event) {
    const Phase phase = replay->at.phase;
    const bool is_over = phase == PHASE_CLOSED || (phase == PHASE_PLAYING && run_is_over(replay, NULL));
    if (phase == PHASE_IDLE || (is_over && replay_sizes_remain(replay))) {
        replay_open_run(replay, event->line, event->quote);
    }
    if (replay->at.phase == PHASE_OPENING) {
        replay_begin_run(replay, event->line);
    }
    if (replay->at.phase == PHASE_PLAYING) {
        state_judge_end_moves(&replay->states, &replay->run);
    }
    return &replay->run;
}

static void stop_run(Replay *replay, const Event *event, FaultCode code, const char *why, Grounds grounds) {
    Run *run = run_to_stop(replay, event);
    const uint64_t step = event->kind == EVENT_HEADER ? 0 : run->moves + 1;
    run_file_fault(run,
                   fault_new(code, step, event->line, span_head(event->quote, KEPT_QUOTE_BYTES),
                             memory_printf("%s", why)),
                   grounds);
}

static void stop_at_missed_line(Replay *replay, const Event *event, const char *why) {
    Run *run = run_to_stop(replay, event);
    KeptLine where;
    keep_line(&where, event->line, event->quote);
    run_file_missed_line(run, &where, memory_printf("%s", why));
}

static void take_unreadable(Replay *replay, const Event *event) {
    /* Only the input's end shows that a move broke off, and is not worded in some way of its own. */
    if (reader_tally(replay->reader)->ends_mid_line) {
        stop_run(replay, event, FAULT_UNREADABLE_LINE, event->why, GROUND_WORDING | GROUND_EARLIER_LINES);
    } else {
        stop_at_missed_line(replay, event, event->why);
    }
}

static void take_talk(Replay *replay, Run *run, const Event *event) {
    const Listing *listing = &replay->talk.run.listing;
    const uint64_t listed = listing->count;
    if (!talk_judge_take(&replay->talk, run, event)) {
        stop_at_missed_line(replay, event, UNLIKE_THE_OTHERS);
    } else if (listing->count > listed) {
        reader_mark_headway(replay->reader);
    }
}

static void take_text(Replay *replay, const Event *event) {
    Run *run = replay->at.phase >= PHASE_PLAYING ? &replay->run : NULL;
    unread_judge_take(&replay->unread, reader_reading(replay->reader), run, event);
    if (run == NULL || !run->stopped) {
        take_talk(replay, run, event);
    }
    count_judge_take(&replay->counts, event);
    const Span text = span_trim(event->raw);
    if (text.size > 0) {
        replay->at.has_text_since_move = true;
        if (event->note->kind != NOTE_PICTURE) {
            replay->at.last_text = span_hash(1, text);
        }
    }
}

static void take_header(Replay *replay, const Event *event) {
    NextRun *next = &replay->next;
    replay_open_run(replay, event->line, event->quote);
    const TraceHeader *header = event->header.parsed;
    if (header == NULL) {
        next->claims.headed = true;
        stop_run(replay, event, FAULT_UNREADABLE_LINE, event->header.why_not, NO_GROUNDS);
        return;
    }
    next->claims = (Claims){.headed = true,
                            .has_start = true,
                            .start = header->start,
                            .goal = header->goal,
                            .first_step = header->first_step};
    next->stated_moves = header->moves;
    if (header->moves.known) {
        count_judge_take_given(&replay->counts, header->moves.value, event->line, event->quote);
    }
    replay_begin_run(replay, event->line);
}

static void judge_event(Replay *replay, Event *event) {
    switch (event->kind) {
    case EVENT_HEADER:
        take_header(replay, event);
        break;
    case EVENT_BANNER:
        replay_open_run(replay, event->line, event->quote);
        replay->next.claims.bannered = true;
        break;
    case EVENT_MOVES:
        take_moves(replay, event);
        break;
    case EVENT_CELLS:
        take_cells(replay, event);
        break;
    case EVENT_DONE:
        replay_take_done(replay);
        break;
    case EVENT_TRACE_END:
        replay_take_trace_end(replay);
        break;
    case EVENT_TEXT:
        take_text(replay, event);
        break;
    case EVENT_UNREADABLE:
        take_unreadable(replay, event);
        break;
    case EVENT_AMBIGUOUS:
        stop_run(replay, event, FAULT_AMBIGUOUS, event->why, GROUND_UNREAD_TEXT);
        break;
    case EVENT_OVER_LIMIT:
        stop_run(replay, event, FAULT_OVER_LIMIT, event->why, GROUND_EARLIER_LINES);
        break;
    case EVENT_END:
        break;
    }
}

/* The listener must get an event's text within the run that it belongs to. So text that may open a run is
 * handed on after it is judged, and text that may close one before. */
static void take_event(Replay *replay, Event *event) {
    const EventKind kind = event->kind;
    const bool may_be_within_state =
        kind == EVENT_CELLS || (kind == EVENT_TEXT && !note_has_talk_or_count(event->note));
    if (!may_be_within_state) {
        take_state(replay);
    }
    const bool may_open_run = kind == EVENT_HEADER || kind == EVENT_BANNER || kind >= EVENT_UNREADABLE;
    if (!may_open_run && kind != EVENT_MOVES) {
        replay_pass_text(replay, event->raw, event->line, kind);
    }
    judge_event(replay, event);
    if (may_open_run) {
        replay_pass_text(replay, event->raw, event->line, kind);
    }
}

/* Whether moves that come next are sure to be played on the run's board as it stands. */
static bool plays_on(const Replay *replay) {
    return replay->at.phase == PHASE_PLAYING && !replay->run.stopped && !replay->mover.may_split &&
           printed_is_empty(&replay->printed);
}

static Event *next_event(Replay *replay) {
    enum { SHORT_RUN = 1 << 11 }; /* too few moves to repay the learning of repeats */
    const Run *run = &replay->run;
    if (plays_on(replay) && run->moves > SHORT_RUN && run->reading->wording.form == FORM_TRACE) {
        if (replay->repeats == NULL) {
            replay->repeats = fast_repeats_new(run->board.game);
        }
        const size_t most = (size_t)MIN(replay->mover.limit - run->moves, BATCH_MOVES);
        Event *event = fast_repeats_take(replay->repeats, replay->reader, &run->board, most);
        if (event != NULL) {
            return event;
        }
    }
    return reader_next(replay->reader);
}

/* True where the run's text so far is only right moves, right states and words that say nothing. */
static bool run_is_plain(const Replay *replay) {
    const bool has_fault =
        replay->states.late.held != NULL || fault_earliest(replay->run.faults, USUAL_ASPECTS) != NULL;
    return replay->at.phase == PHASE_PLAYING && !has_fault && !unread_judge_is_watching(&replay->unread);
}

/* False at the end of the input. */
static bool take_next_event(Replay *replay) {
    Event *event = next_event(replay);
    if (event->kind == EVENT_MOVES) {
        replay->at.last_line = event->line + (event->moves.count - 1) * event->moves.lines_per_move;
    } else if (event->kind != EVENT_END) {
        replay->at.last_line = event->line;
    }
    take_event(replay, event);
    if (replay->exact.gathers) {
        fast_transcript_observe(&replay->exact, &replay->run, event, run_is_plain(replay));
    }
    return event->kind != EVENT_END;
}

uint64_t replay_input(Replay *replay, Source *source, const ReplayOptions *options, Listener listener) {
    Whereabouts *at = &replay->at;
    replay->listener = listener;
    *at = (Whereabouts){.last_line = 1};
    replay->exact.gathers = false;
    count_judge_open(&replay->counts);
    talk_judge_open(&replay->talk);
    replay->unread = (UnreadJudge){0};
    state_clear(&replay->printed.state);
    reader_start(replay->reader, source, &options->read);
    if (options->for_traces != NULL && reader_reading(replay->reader)->wording.form == FORM_TRACE) {
        options = options->for_traces;
        reader_change_trace_options(replay->reader, &options->read);
    }
    replay->options = options;
    sizing_take(&replay->sizing, replay->reader, options);
    bool has_more = true;
    while (has_more && !at->abandoned && !at->exhausted) {
        has_more = replay_take_exactly(replay) || take_next_event(replay);
    }
    if (at->runs == 0 && at->phase == PHASE_IDLE) {
        replay_open_run(replay, 1 + options->read.lines_before, span_of(""));
    }
    replay_finish_run(replay, false);
    return at->runs;
}
