/* Decides where runs begin and end, and hands each event to the part that judges it. */
#include <stdlib.h>
#include <sys/param.h>

#include "huger/memory.h"
#include "replay_state.h"

enum { MOST_SKIMMED_MOVES = 1 << 27 };

Replay *replay_new(Solver *solver) {
    Replay *replay = memory_zeroed(1, sizeof *replay);
    replay->solver = solver;
    replay->reader = reader_new();
    return replay;
}

void replay_free(Replay *replay) {
    reader_free(replay->reader);
    sizing_free(&replay->sizing);
    state_free(&replay->opening.state);
    state_free(&replay->printed.state);
    buffer_free(&replay->exact.step);
    free(replay);
}

void replay_abandon(Replay *replay) {
    replay->abandoned = true;
}

const Reader *replay_reader(const Replay *replay) {
    return replay->reader;
}

uint64_t replay_headway(const Replay *replay, Count *promised) {
    *promised = replay->run.stated_moves;
    return replay->run.moves;
}

static void notify(Replay *replay, void (*callback)(void *, Run *)) {
    if (callback != NULL) {
        callback(replay->listener.context, &replay->run);
    }
}

static bool sizes_remain(const Replay *replay) {
    return replay->runs < replay->options->size_count;
}

static void close_run(Replay *replay, bool more_follows) {
    Run *run = &replay->run;
    if (replay->phase != PHASE_PLAYING) {
        return;
    }
    if (!replay->abandoned) {
        if (!run->stopped) {
            states_expect_moves(replay, 0);
        }
        if (run->moves > 0 || run_is_solved(run)) {
            totals_judge(replay, more_follows);
        }
        ending_judge(replay);
    }
    replay->phase = PHASE_CLOSED;
    notify(replay, replay->listener.close);
}

static void begin_run(Replay *replay, uint64_t line) {
    Run *run = &replay->run;
    run->number = ++replay->runs;
    run->reading = reader_reading(replay->reader);
    run->claims = replay->claims;
    run->stated_moves = replay->stated_moves;
    run->last_line = replay->opening_line.line;
    spec_settle(replay, line);
    if (replay->options->caps_runs && run->number > MAX_RUNS) {
        run_add_fault(run, fault_at(FAULT_OVER_LIMIT, 0, &replay->opening_line,
                                    memory_printf("there are more than %d runs", MAX_RUNS)));
        replay->exhausted = true;
    }
    const bool has_opening = replay->opening.state.printed != 0;
    const uint64_t usual = solver_recursive_length(run->start.game);
    replay->at = (Progress){.move_limit = spec_move_limit(replay->options, run->start.game),
                            .skim_limit = LEAST_MAX_MOVES + 2 * MIN(usual, MOST_SKIMMED_MOVES / 2),
                            .usual_moves = usual,
                            .may_split = sizes_remain(replay) && !run->claims.headed && !has_opening,
                            .introduced = replay->text_pending};
    replay->last_size = run->sized ? run->start.game.size : 0;
    replay->counts_first = replay->totals.count > 0;
    replay->totals.leading = replay->totals.count;
    replay->exact.armed = false;
    replay->phase = PHASE_PLAYING;
    notify(replay, replay->listener.begin);
    if (has_opening) {
        for (size_t peg = 0; peg < MAX_PEGS; peg++) {
            run->written.opening_filled |= (uint32_t)(replay->opening.state.pegs[peg].size > 0) << peg;
        }
        states_judge(replay, &replay->opening);
    }
    replay->claims = (Claims){0};
    replay->stated_moves = (Count){0};
    state_clear(&replay->opening.state);
}

static void finish_run(Replay *replay, bool more_follows) {
    if (replay->phase == PHASE_OPENING) {
        begin_run(replay, replay->opening_line.line);
    }
    if (replay->phase == PHASE_IDLE) {
        return;
    }
    close_run(replay, more_follows);
    if (!replay->abandoned) {
        totals_judge(replay, more_follows);
    }
    replay->run.is_last = !more_follows;
    notify(replay, replay->listener.finish);
    run_clear(&replay->run);
    replay->phase = PHASE_IDLE;
}

/* Ends any run in progress; the next one opens on this line. */
static void open_run(Replay *replay, uint64_t line, Span quote) {
    finish_run(replay, true);
    keep_line(&replay->opening_line, line, quote);
    replay->phase = PHASE_OPENING;
}

/* Where nothing marks the start of the next listed run. `next` is the move to come, or NULL. */
static bool is_over(const Replay *replay, const Move *next) {
    const Run *run = &replay->run;
    const Progress *at = &replay->at;
    if (!at->may_split || run->written.count == 0) {
        return false;
    }
    if (run->stopped) {
        return at->introduced ? replay->text_pending && run->written.count > at->usual_moves / 2
                              : run->written.count == at->usual_moves;
    }
    return run_is_solved(run) || (next != NULL && next->from == board_tower_peg(&run->start) &&
                                  run->board.height[next->from % MAX_PEGS] == 0 && ending_is_complete(run));
}

static bool opens_another_run(const Replay *replay) {
    const Run *run = &replay->run;
    const PrintedState *printed = &replay->printed;
    Board board;
    const bool over = replay->phase == PHASE_CLOSED || replay->run.written.says_done ||
                      (run->moves > 0 && run_is_solved(run)) || (run->stopped && sizes_remain(replay));
    if (!over || !run->reading->opens_with_state ||
        (replay->at.state_owed && !run->stopped && replay->phase != PHASE_CLOSED) ||
        states_show(replay, printed, &run->board)) {
        return false;
    }
    return states_parse(replay, printed, &board) && board_tower_peg(&board) == board_tower_peg(&run->start) &&
           board_tower_peg(&board) != PEG_NONE && (!run->claims.bannered || replay->phase == PHASE_CLOSED) &&
           !(run->reading->form == FORM_STATES && board.game.size == 1 && run->start.game.size == 1 &&
             !sizes_remain(replay));
}

static void take_state(Replay *replay) {
    PrintedState *printed = &replay->printed;
    if (printed->state.printed == 0) {
        return;
    }
    if (replay->phase == PHASE_IDLE || (replay->phase != PHASE_OPENING && opens_another_run(replay))) {
        const KeptLine *first = &printed->lines[__builtin_ctz(printed->state.printed)];
        open_run(replay, first->line, (Span){first->text, first->size});
    }
    if (replay->phase == PHASE_OPENING && replay->opening.state.printed == 0) {
        const State spare = replay->opening.state;
        replay->opening = *printed;
        printed->state = spare;
        replay->claims.has_start = states_parse(replay, &replay->opening, &replay->claims.start);
    } else {
        if (replay->phase == PHASE_OPENING) {
            begin_run(replay, replay->opening_line.line);
        }
        states_judge(replay, printed);
    }
    state_clear(&printed->state);
}

static void take_cells(Replay *replay, const Event *event) {
    PrintedState *printed = &replay->printed;
    const size_t pegs = reader_reading(replay->reader)->states.pegs;
    for (const Cell *cell = event->cells; cell < event->cells + event->cell_count; cell++) {
        if ((printed->state.printed >> cell->peg & 1) != 0) {
            take_state(replay);
        }
        reader_store_cell(replay->reader, *cell, &printed->state);
        keep_line(&printed->lines[cell->peg], event->line, event->quote);
    }
    if ((size_t)__builtin_popcount(printed->state.printed) >= pegs) {
        take_state(replay);
    }
}

static void pass_text(Replay *replay, Span text, uint64_t line) {
    if (replay->listener.text != NULL) {
        replay->listener.text(replay->listener.context, text, line);
    }
}

static Span take_lines(Span *text, size_t count) {
    const char *start = text->data;
    for (; count > 0; count--) {
        span_cut(text, '\n');
    }
    return span_between(start, text->data);
}

/* A batch may hold the end of one run and the start of the next, so its text goes on piece by piece. */
static void take_moves(Replay *replay, Event *event) {
    Span text = event->raw;
    for (size_t next = 0; next < event->move_count && !replay->abandoned && !replay->exhausted;) {
        if (replay->phase == PHASE_IDLE || replay->phase == PHASE_CLOSED ||
            (replay->phase == PHASE_PLAYING && is_over(replay, &event->moves[next]))) {
            const Batch lines = {.count = event->move_count, .lines_per_move = 1, .text = event->quote};
            open_run(replay, event->line + next, batch_quote(&lines, next));
        }
        if (replay->phase == PHASE_OPENING) {
            if (replay->claims.has_start && !span_to_number(event->fields.step, &replay->claims.first_step)) {
                replay->claims.first_step = 0;
            }
            begin_run(replay, event->line + next);
        }
        totals_pass_over(replay);
        replay->run.written.says_done = replay->text_pending = false;
        const size_t first = next;
        next = moves_play(replay, event, first);
        pass_text(replay, next == event->move_count ? text : take_lines(&text, next - first),
                  event->line + first);
    }
}

static void take_trouble(Replay *replay, const Event *event, FaultCode code) {
    const bool belongs_to_next =
        sizes_remain(replay) &&
        (replay->phase == PHASE_CLOSED || (replay->phase == PHASE_PLAYING && is_over(replay, NULL)));
    if (replay->phase == PHASE_IDLE || belongs_to_next) {
        open_run(replay, event->line, event->quote);
    }
    if (replay->phase == PHASE_OPENING) {
        begin_run(replay, event->line);
    }
    Run *run = &replay->run;
    if (!run->stopped && replay->phase == PHASE_PLAYING) {
        states_expect_moves(replay, 0);
    }
    Fault *fault = fault_new(code, event->kind == EVENT_HEADER ? 0 : run->moves + 1, event->line,
                             event->quote, memory_printf("%s", event->why));
    run_add_fault(run, fault);
}

static void take_header(Replay *replay, const Event *event) {
    open_run(replay, event->line, event->quote);
    const TraceHeader *header = event->header;
    if (header == NULL) {
        replay->claims.headed = true;
        take_trouble(replay, event, FAULT_UNREADABLE_LINE);
        return;
    }
    replay->claims =
        (Claims){.headed = true, .has_start = true, header->start, header->goal, header->first_step};
    replay->stated_moves = header->moves;
    if (header->moves.known) {
        totals_add(&replay->totals, (Total){.value = header->moves.value}, event->line, event->quote);
    }
    begin_run(replay, event->line);
    replay->counts_first = false;
}

static void take_done(Replay *replay) {
    replay->run.written.says_done = replay->phase == PHASE_PLAYING;
    if (replay->phase == PHASE_PLAYING &&
        (replay->run.stopped || run_is_solved(&replay->run) || sizes_remain(replay))) {
        close_run(replay, true);
    }
}

static void take_event(Replay *replay, Event *event) {
    const bool may_open = event->kind == EVENT_HEADER || event->kind == EVENT_BANNER ||
                          event->kind == EVENT_MOVES || event->kind >= EVENT_UNREADABLE;
    if (event->kind != EVENT_CELLS && event->kind != EVENT_CHATTER) {
        take_state(replay);
    }
    if (!may_open) {
        pass_text(replay, event->raw, event->line);
    }
    switch (event->kind) {
    case EVENT_HEADER:
        take_header(replay, event);
        break;
    case EVENT_BANNER:
        open_run(replay, event->line, event->quote);
        replay->claims.bannered = true;
        break;
    case EVENT_MOVES:
        take_moves(replay, event);
        break;
    case EVENT_CELLS:
        take_cells(replay, event);
        break;
    case EVENT_TOTAL:
        totals_add(&replay->totals, event->total, event->line, event->quote);
        replay->text_pending = true;
        break;
    case EVENT_DONE:
        take_done(replay);
        break;
    case EVENT_TRACE_END:
        close_run(replay, false);
        break;
    case EVENT_UNREADABLE:
        take_trouble(replay, event, FAULT_UNREADABLE_LINE);
        break;
    case EVENT_AMBIGUOUS:
        take_trouble(replay, event, FAULT_AMBIGUOUS);
        break;
    case EVENT_OVER_LIMIT:
        take_trouble(replay, event, FAULT_OVER_LIMIT);
        break;
    case EVENT_CHATTER:
    case EVENT_END:
        replay->text_pending = replay->text_pending || span_trim(event->raw).size > 0;
        break;
    }
    if (may_open && event->kind != EVENT_MOVES) {
        pass_text(replay, event->raw, event->line);
    }
}

static bool take_exact_steps(Replay *replay) {
    const Run *run = &replay->run;
    if (!replay->exact.armed || replay->phase != PHASE_PLAYING || run->stopped || replay->at.state_owed ||
        replay->at.may_split || replay->printed.state.printed != 0 || replay->at.first_stateless_step > 0) {
        return false;
    }
    Event *event = exact_steps_take(&replay->exact, replay->reader, run,
                                    (size_t)MIN(replay->at.move_limit - run->moves, BATCH_MOVES));
    if (event != NULL) {
        moves_play_exact(replay, event);
        replay->last_line = event->line + event->move_count * (1U + run->board.game.pegs) - 1;
    }
    return event != NULL;
}

uint64_t replay_input(Replay *replay, Source *source, const ReplayOptions *options, Listener listener) {
    replay->options = options;
    replay->listener = listener;
    replay->abandoned = replay->exhausted = replay->text_pending = replay->exact.armed = false;
    replay->runs = replay->last_size = 0;
    replay->last_line = 1;
    replay->totals.count = replay->totals.leading = 0;
    state_clear(&replay->printed.state);
    reader_start(replay->reader, source, &options->read);
    sizing_take(&replay->sizing, replay->reader, options);
    for (bool ended = false; !ended && !replay->abandoned && !replay->exhausted;) {
        if (!take_exact_steps(replay)) {
            Event *event = reader_next(replay->reader);
            ended = event->kind == EVENT_END;
            replay->last_line = ended ? replay->last_line : event->line + MAX(event->move_count, 1) - 1;
            take_event(replay, event);
            exact_steps_observe(&replay->exact, &replay->run, event);
        }
    }
    if (replay->runs == 0 && replay->phase == PHASE_IDLE) {
        open_run(replay, 1, span_of(""));
    }
    finish_run(replay, false);
    return replay->runs;
}
