/* Decides where runs begin and end, and hands each event to the part that judges it. */
#include "huger/replay/replay.h"

#include "boundaries.h"
#include "ending.h"
#include "fast_repeats.h"
#include "fast_transcript.h"
#include "huger/base/memory.h"
#include "huger/text/opening.h"
#include "remark_judge.h"
#include "run_spec.h"
#include "sizing.h"
#include "stated_totals.h"
#include "states.h"
#include "unread_judge.h"

#include <stdlib.h>

typedef enum {
    PHASE_IDLE,    /* there is no run */
    PHASE_OPENING, /* a banner or a state has promised one */
    PHASE_PLAYING,
    PHASE_CLOSED
} Phase;

/* What has been said of the run to come. */
typedef struct {
    KeptLine line;
    Claims claims;
    Count stated_moves;
    PrintedState state;
} NextRun;

/* How far the input has come. It starts zeroed. */
typedef struct {
    Phase phase;
    bool abandoned; /* by the listener */
    bool exhausted; /* by a limit */
    uint64_t runs;
    uint64_t last_line;
    uint8_t last_size;
    size_t wordings;   /* that moves have been played in */
    bool text_pending; /* text has stood since the last move of any run */
    bool lost;         /* the last run was */
    bool moves_proven; /* as in Run, by any run so far */
    bool states_proven;
    uint64_t last_text;    /* a hash of the last line of it */
    uint64_t introduction; /* and of the last before this run */
    bool introduced;       /* it did before this run's first */
} Whereabouts;

struct Replay {
    Solver *solver;
    Reader *reader;
    const ReplayOptions *options;
    Listener listener;
    Whereabouts at;
    NextRun next;
    PrintedState printed; /* being gathered */
    Run run;

    Sizing sizing;
    Mover mover;
    StateJudge states;
    Totals totals;
    RemarkJudge remarks;
    UnreadJudge unread;
    FastTranscript exact;
    FastRepeats *repeats; /* NULL until a run is long */
};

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

static bool sizes_remain(const Replay *replay) {
    return replay->at.runs < replay->options->size_count;
}

static void close_run(Replay *replay, bool more_follows) {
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

static void judge_state(Replay *replay, const PrintedState *printed) {
    if (states_judge(&replay->states, &replay->mover, printed, printed == &replay->next.state)) {
        unread_pass(&replay->unread, &replay->run, NULL);
        reader_note_headway(replay->reader);
    }
}

static void begin_run(Replay *replay, uint64_t line) {
    Run *run = &replay->run;
    NextRun *next = &replay->next;
    run->number = ++replay->at.runs;
    run->reading = reader_reading(replay->reader);
    run->claims = next->claims;
    run->stated_moves = next->stated_moves;
    run->last_line = next->line.line;
    const bool marked = run->claims.bannered || run->claims.headed;
    run->lost = replay->at.lost && !marked;
    run->moves_proven = replay->at.moves_proven || run->reading->plainly_told || marked;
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
    replay->mover =
        (Mover){run,
                replay,
                announce,
                spec_move_limit(replay->options, run->start.game),
                sizes_remain(replay) && !run->claims.headed && !has_opening && !run->reading->closes_runs,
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
        judge_state(replay, &next->state);
    }
    next->claims = (Claims){0};
    next->stated_moves = (Count){0};
    state_clear(&next->state.state);
}

static void finish_run(Replay *replay, bool more_follows) {
    if (replay->at.phase == PHASE_OPENING) {
        begin_run(replay, replay->next.line.line);
    }
    if (replay->at.phase == PHASE_IDLE) {
        return;
    }
    close_run(replay, more_follows);
    if (!replay->at.abandoned) {
        totals_judge(&replay->totals, &replay->run, replay->solver, replay->options, more_follows);
        remark_judge_settle(&replay->remarks, &replay->run, more_follows);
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

/* Ends any run in progress; the next one opens on this line. */
static void open_run(Replay *replay, uint64_t line, Span quote) {
    finish_run(replay, true);
    keep_line(&replay->next.line, line, quote);
    replay->at.phase = PHASE_OPENING;
}

static RunContext run_context(const Replay *replay) {
    const Whereabouts *at = &replay->at;
    return (RunContext){at->phase == PHASE_CLOSED, sizes_remain(replay), at->introduced, at->text_pending,
                        replay->states.owed};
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
        open_run(replay, first->line, kept_text(first));
    }
    if (replay->at.phase == PHASE_OPENING && next->state.state.printed == 0) {
        const PrintedState spare = next->state;
        next->state = *printed;
        *printed = spare;
        next->claims.has_start =
            states_parse(reader_reading(replay->reader), &next->state, &next->claims.start);
    } else {
        if (replay->at.phase == PHASE_OPENING) {
            begin_run(replay, next->line.line);
        }
        judge_state(replay, printed);
    }
    state_clear(&printed->state);
}

static void take_cells(Replay *replay, const Event *event) {
    PrintedState *printed = &replay->printed;
    const Reading *reading = reader_reading(replay->reader);
    for (const Cell *cell = event->cells; cell < event->cells + event->cell_count; cell++) {
        if (((printed->state.printed >> cell->peg & 1) != 0 && !event->continues) ||
            (event->picture.data != NULL && cell == event->cells)) {
            take_state(replay);
        }
        states_add_cell(printed, reading, event, cell);
    }
    if (printed->drawn || ((size_t)__builtin_popcount(printed->state.printed) >= reading->states.pegs &&
                           !reading->states.continued)) {
        take_state(replay);
    }
}

static void pass_text(Replay *replay, Span text, uint64_t line, EventKind kind) {
    if (replay->listener.text != NULL) {
        replay->listener.text(replay->listener.context, text, line, kind);
    }
}

/* New words, and then the first move again: a prompt that comes again starts another game. */
static bool opens_a_recap(const Replay *replay, const Event *event) {
    const Whereabouts *at = &replay->at;
    const Move first = replay->run.written.moves[0];
    return at->text_pending && at->last_text != at->introduction && event->moves->from == first.from &&
           event->moves->to == first.to;
}

/* Once the goal is reached, moves in a new wording or under a heading can only be a second listing. */
static bool relist(Replay *replay, const Event *event) {
    Run *run = &replay->run;
    const bool may_start_a_run =
        sizes_remain(replay) || (replay->at.phase == PHASE_CLOSED && replay->options->size_count == 0);
    const bool unworded = event->remark.kind == REMARK_MOVE;
    const bool again =
        event->age >= replay->at.wordings || replay->remarks.run.listing.open || opens_a_recap(replay, event);
    if (replay->at.phase < PHASE_PLAYING || run->moves == 0 || !(unworded || (again && !may_start_a_run)) ||
        !run_is_solved(run)) {
        return false;
    }
    reader_note_repeat(replay->reader, listing_take_moves(&replay->remarks.run.listing, run, event));
    pass_text(replay, event->raw, event->line, EVENT_TEXT);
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
            open_run(replay, batch.line, batch_quote(&batch, 0));
        }
        if (at->phase == PHASE_OPENING) {
            Claims *claims = &replay->next.claims;
            claims->first_step = claims->has_start && span_to_number(event->fields.step, &claims->first_step)
                                     ? claims->first_step
                                     : 0;
            begin_run(replay, batch.line);
        }
        totals_pass_over(&replay->totals, &replay->run);
        unread_pass(&replay->unread, &replay->run, event);
        replay->run.written.says_done = at->text_pending = false;
        at->wordings = MAX(at->wordings, event->age + 1);
        next = play(replay, event, next);
        const char *end =
            next == event->move_count ? span_end(event->raw) : moves_from(event, next).text.data;
        pass_text(replay, span_between(text, end), batch.line, EVENT_MOVES);
        text = end;
    }
}

static void take_told(Replay *replay, Event *event) {
    Run *run = &replay->run;
    const uint64_t stopped_run = run->stopped ? run->number : 0;
    if (!relist(replay, event)) {
        take_moves(replay, event);
    }
    if (run->stopped && run->number != stopped_run && run->reading->form == FORM_WORDED &&
        !run->reading->as_assigned) {
        unread_doubt_move(&replay->unread, run, event);
    }
}

static void take_trouble(Replay *replay, const Event *event, FaultCode code, const char *why) {
    const Phase phase = replay->at.phase;
    if (phase == PHASE_IDLE || (sizes_remain(replay) && (phase == PHASE_CLOSED || (phase == PHASE_PLAYING &&
                                                                                   is_over(replay, NULL))))) {
        open_run(replay, event->line, event->quote);
    }
    if (replay->at.phase == PHASE_OPENING) {
        begin_run(replay, event->line);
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
    open_run(replay, event->line, event->quote);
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
    begin_run(replay, event->line);
}

static void take_done(Replay *replay) {
    if (replay->at.phase == PHASE_OPENING && replay->next.claims.has_start) {
        begin_run(replay, replay->next.line.line);
    }
    replay->run.written.says_done = replay->at.phase == PHASE_PLAYING;
    if (replay->at.phase == PHASE_PLAYING &&
        (replay->run.stopped || run_is_solved(&replay->run) || sizes_remain(replay))) {
        close_run(replay, true);
    }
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
        pass_text(replay, event->raw, event->line, kind);
    }
    if (kind == EVENT_HEADER) {
        take_header(replay, event);
    } else if (kind == EVENT_BANNER) {
        open_run(replay, event->line, event->quote);
        replay->next.claims.bannered = true;
    } else if (kind == EVENT_MOVES) {
        take_told(replay, event);
    } else if (kind == EVENT_CELLS) {
        take_cells(replay, event);
    } else if (kind == EVENT_DONE) {
        take_done(replay);
    } else if (kind == EVENT_TRACE_END) {
        close_run(replay, false);
    } else if (kind == EVENT_TEXT) {
        take_text(replay, event);
    } else if (kind >= EVENT_UNREADABLE) {
        take_trouble(replay, event, TROUBLES[kind - EVENT_UNREADABLE], event->why);
    }
    if (may_open && kind != EVENT_MOVES) {
        pass_text(replay, event->raw, event->line, kind);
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
    if (plays_on(replay) && run->moves > SHORT_RUN && run->reading->form == FORM_TRACE) {
        replay->repeats = replay->repeats != NULL ? replay->repeats : fast_repeats_new(run->board.game);
        event = fast_repeats_take(replay->repeats, replay->reader, &run->board,
                                  (size_t)MIN(replay->mover.limit - run->moves, BATCH_MOVES));
    }
    return event != NULL ? event : reader_next(replay->reader);
}

/* A program that is still printing is not waited for, where the general reader would do as well. */
static size_t wanted_bytes(const Replay *replay) {
    const ReadOptions *read = &replay->options->read;
    return read->live && !template_is_own(read->template) ? 0 : 2 * MAX_STEP_BYTES;
}

static bool take_exact_steps(Replay *replay) {
    Run *run = &replay->run;
    FastTranscript *exact = &replay->exact;
    if (replay->at.phase != PHASE_PLAYING || exact->telling.template == NULL || run->stopped ||
        replay->printed.state.printed != 0 ||
        (exact->has_state && (replay->states.owed || replay->states.first_stateless_step > 0)) ||
        replay->remarks.run.listing.open ||
        ((replay->mover.may_split || replay->at.text_pending) && run->moves > 0 && run_is_solved(run))) {
        return false;
    }
    const Event *event = fast_transcript_take(exact, replay->reader, wanted_bytes(replay), run,
                                              (size_t)MIN(replay->mover.limit - run->moves, BATCH_MOVES));
    if (event != NULL) {
        totals_pass_over(&replay->totals, run);
        unread_pass(&replay->unread, run, NULL);
        run->written.says_done = replay->at.text_pending = false;
        replay->at.wordings = MAX(replay->at.wordings, 1);
        moves_play_exact(&replay->mover, event, &exact->telling, exact->last_line);
        states_take_exact(&replay->states, &replay->mover, exact->has_state ? event->move_count : 0);
        replay->at.last_line = event->line + MAX(event->move_count * event->lines_per_move, 1) - 1;
    }
    return event != NULL;
}

static void take_exact_text(Replay *replay, EventKind kind, Span text) {
    const Event *event = reader_take(replay->reader, kind, text.size, span_count(text, '\n'));
    replay->at.last_line = event->line + MAX(span_count(text, '\n'), 1) - 1;
    pass_text(replay, event->raw, event->line, kind);
}

static bool take_exact_end(Replay *replay) {
    Run *run = &replay->run;
    const Template *template = replay->options->read.template;
    if (replay->at.phase != PHASE_PLAYING || !run_is_solved(run) ||
        replay->exact.telling.template != template || replay->printed.state.printed != 0) {
        return false;
    }
    Telling telling = replay->exact.telling;
    Buffer *end = &replay->exact.text;
    telling.board = &run->board;
    telling.step = telling.moves = run->moves;
    end->size = 0;
    template_write(&telling, PHRASE_END, end, NULL);
    const Span text = span_head(reader_ahead(replay->reader, wanted_bytes(replay)), end->size);
    if (end->size == 0 || !span_equal(text, buffer_span(end))) {
        return false;
    }
    take_exact_text(replay, EVENT_DONE, text);
    if (phrase_has(template->phrases[PHRASE_END], FIELD_STATE)) {
        states_take_shown(&replay->states, run);
    }
    take_done(replay);
    return true;
}

/* A start that is no text at all is known only by the first step, where a run is due. */
static bool take_exact_start(Replay *replay) {
    const ReplayOptions *options = replay->options;
    const Reading *reading = reader_reading(replay->reader);
    const Template *template = options->read.template;
    const Phase phase = replay->at.phase;
    const bool has_start = *template->phrases[PHRASE_START] != '\0';
    const bool is_over =
        phase == PHASE_CLOSED ||
        (phase == PHASE_PLAYING && (run_is_solved(&replay->run) || (replay->run.stopped && has_start)));
    if (replay->printed.state.printed != 0 ||
        !(phase == PHASE_IDLE ||
          (is_over && (has_start || sizes_remain(replay) || options->size_count == 0)))) {
        return false;
    }
    const Game game = {reading->puzzle,
                       MIN(sizes_remain(replay) ? options->sizes[replay->at.runs] : 1,
                           options->read.names->most_size[reading->puzzle]),
                       .pegs = reading->pegs};
    const Board tower =
        board_tower(game, (size_t)MAX(reading_find_peg(reading, name_span(&options->read.start_peg)), 0));
    const Span text = reader_ahead(replay->reader, wanted_bytes(replay));
    WrittenOpening opening;
    if (!opening_find((Telling){template, options->read.names, reading->indent, &tower, .game = game}, text,
                      &opening) ||
        !(opening.has_step || (has_start && template_is_own(template)))) {
        return false;
    }
    /* The general reader says better what is wrong with the assignment's own opening. */
    if (!template_is_own(template) &&
        (options->start.kind == END_POSITION || options->goal.kind == END_POSITION ||
         (sizes_remain(replay) && opening.start.game.size != options->sizes[replay->at.runs]))) {
        return false;
    }
    const uint64_t line = reader_line(replay->reader);
    const Span quote = span_cut(&(Span){text.data, text.size}, '\n');
    open_run(replay, line, quote);
    replay->next.claims =
        (Claims){has_start, .has_start = opening.tells_size, opening.start, .first_step = 1};
    if (opening.moves.known) {
        totals_add(&replay->totals, (Total){.value = opening.moves.value}, line, quote);
    }
    take_exact_text(replay, EVENT_BANNER, span_head(text, opening.size));
    begin_run(replay, line);
    replay->run.states_proven = true;
    if (phrase_has(template->phrases[PHRASE_START], FIELD_STATE)) {
        replay->mover.may_split &= template_is_own(template);
        states_take_start(&replay->states, &replay->run, &opening.start, &replay->next.line);
    }
    return true;
}

static bool take_exactly(Replay *replay) {
    const bool follows = reader_reading(replay->reader)->follows_template;
    return (follows && take_exact_end(replay)) || take_exact_steps(replay) ||
           (follows && take_exact_start(replay));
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
        if (!take_exactly(replay)) {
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
        open_run(replay, 1 + options->read.lines_before, span_of(""));
    }
    finish_run(replay, false);
    return at->runs;
}
