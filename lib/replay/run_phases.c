/* Opens, begins, closes and finishes runs, and tells the judges and the listener. */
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

void replay_pass_text(Replay *replay, Span text, uint64_t line, EventKind kind) {
    if (replay->listener.text != NULL) {
        replay->listener.text(replay->listener.context, text, line, kind);
    }
}

static void announce(void *context, const Batch *batch) {
    Replay *replay = context;
    talk_judge_follow(&replay->talk, &replay->run, batch);
    if (!replay->listener.moves(replay->listener.context, &replay->run, batch)) {
        replay->at.abandoned = true;
    }
}

void replay_pass_over_text(Replay *replay) {
    count_judge_pass_over(&replay->counts, &replay->run);
    unread_judge_pass_over(&replay->unread, &replay->run);
    replay->run.written.says_done = false;
    replay->at.has_text_since_move = false;
}

static void judge_state_alone(Replay *replay, const PrintedState *printed) {
    Run *run = &replay->run;
    const bool is_opening = printed == &replay->next.state;
    if (!is_opening) {
        shown_size_take_state(&replay->shown_size, run, printed);
    }
    Move move;
    if (run->stopped || !state_judge_take_alone(&replay->states, run, printed, is_opening, &move)) {
        return;
    }
    replay_pass_over_text(replay);
    moves_play_implied(&replay->mover, move, &printed->lines[move.to]);
    reader_mark_headway(replay->reader);
}

void replay_judge_state(Replay *replay, const PrintedState *printed) {
    Run *run = &replay->run;
    if (printed->drawn) {
        run->picture = buffer_span(&printed->picture);
    }
    if (run->reading->wording.form == FORM_STATES) {
        judge_state_alone(replay, printed);
    } else if (!run->stopped) {
        state_judge_take(&replay->states, run, printed);
    }
    run->picture = (Span){0};
}

static Trust first_trust(const Replay *replay, const Run *run) {
    const RunBefore *before = &replay->at.before;
    Trust trust = {.reading = run->reading,
                   .is_marked = run->claims.bannered || run->claims.headed,
                   .record = before->record};
    if (before->stopped_in_doubt && !trust.is_marked) {
        trust_note_missed_line(&trust, run->last_move_line.line);
    }
    return trust;
}

static void take_next_case(Replay *replay) {
    const ReplayOptions *game = replay_next_game(replay);
    if (game != replay->options) {
        replay->options_of_case = *replay->options;
        replay_options_take_ends(&replay->options_of_case, game);
        replay->options_of_case.read.pegs = game->read.pegs;
        replay->options = &replay->options_of_case;
    }
}

static void settle_run(Replay *replay, uint64_t line) {
    Run *run = &replay->run;
    const NextRun *next = &replay->next;
    take_next_case(replay);
    run->number = ++replay->at.runs;
    run->reading = reader_reading(replay->reader);
    run->template = replay->options->read.template;
    run->claims = next->claims;
    run->stated_moves = next->stated_moves;
    run->last_move_line = next->line;
    run->trust = first_trust(replay, run);
    const bool measured = replay->sizing.count > 0;
    spec_settle(run, (RunSources){.options = replay->options,
                                  .opening = &next->line,
                                  .measured = measured,
                                  .guessed_size =
                                      measured ? sizing_at(&replay->sizing, line) : replay->at.before.size});
    if (replay->options->caps_runs && run->number > MAX_RUNS) {
        char *message = memory_printf("there are more than %d runs", MAX_RUNS);
        run_file_fault(run, fault_at(FAULT_OVER_LIMIT, 0, &next->line, message), NO_GROUNDS);
        replay->at.exhausted = true;
    }
}

static void begin_judges(Replay *replay) {
    Run *run = &replay->run;
    const bool runs_are_marked =
        run->claims.headed || !printed_is_empty(&replay->next.state) || run->reading->wording.closes_runs;
    replay->mover = (Mover){.run = run,
                            .context = replay,
                            .announce = announce,
                            .limit = spec_move_limit(replay->options, run->start.game),
                            .may_split = replay_sizes_remain(replay) && !runs_are_marked};
    state_judge_begin(&replay->states, run);
    shown_size_begin(&replay->shown_size, run);
    talk_judge_begin(&replay->talk, run);
    unread_judge_begin(&replay->unread, run, replay->at.before.size);
    count_judge_begin(&replay->counts, run);
    const Count announced = count_judge_announced(&replay->counts);
    run->announced_moves = announced.known ? announced.value : solver_recursive_length(run->start.game);
    fast_transcript_begin(&replay->exact, run, &replay->options->read, run->announced_moves);
    free(replay->repeats);
    replay->repeats = NULL;
}

static void judge_opening_state(Replay *replay) {
    const PrintedState *opening = &replay->next.state;
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        if (opening->state.pegs[peg].size > 0) {
            replay->run.written.opening_filled |= 1U << peg;
        }
    }
    replay_judge_state(replay, opening);
}

void replay_begin_run(Replay *replay, uint64_t line) {
    Whereabouts *at = &replay->at;
    NextRun *next = &replay->next;
    settle_run(replay, line);
    begin_judges(replay);
    at->was_introduced = at->has_text_since_move;
    at->introduction = at->has_text_since_move ? at->last_text : 0;
    at->phase = PHASE_PLAYING;
    notify(replay, replay->listener.begin);
    if (!printed_is_empty(&next->state)) {
        judge_opening_state(replay);
    }
    next->claims = (Claims){0};
    next->stated_moves = (Count){0};
    state_clear(&next->state.state);
}

/* Only a record is known to be a reply, so in a file, thinking that never ends is just text with no moves. */
static Cut cut_of_reply(const Replay *replay) {
    const ReplyOptions *reply = &replay->options->reply;
    const Cut cut = MAX(reader_tally(replay->reader)->cut, reply->cut);
    return !reply->is_judged || (cut == CUT_IN_THINKING && !reply->is_record) ? CUT_NOWHERE : cut;
}

static void refuse_cut(Run *run, Cut cut) {
    static const char *const MESSAGES[] = {
        [CUT_BY_CODE] = "code goes on to change this list of moves, so they are not all known",
        [CUT_IN_THINKING] = "the reply ends inside its thinking",
        [CUT_IN_ANSWER] = "the reply ends inside its answer",
        [CUT_BY_LENGTH] = "the reply was stopped because its length ran out"};
    const bool is_doubt = cut == CUT_BY_CODE;
    Fault *fault = fault_new(is_doubt ? FAULT_UNREADABLE_LINE : FAULT_CUT_OFF, run->moves,
                             run->last_move_line.line, span_of(""), memory_printf("%s", MESSAGES[cut]));
    run_file_fault(run, fault, is_doubt ? GROUND_UNREAD_TEXT : NO_GROUNDS);
}

/* What may come after the moves of a run that closes. */
typedef enum { THEN_ITS_OWN_TEXT, THEN_ANOTHER_RUN, THEN_NOTHING } Sequel;

static void judge_closing(Replay *replay, Sequel sequel) {
    Run *run = &replay->run;
    state_judge_end_moves(&replay->states, run);
    /* A count comes before the ending, since a last number may be a move that broke off. */
    if (sequel != THEN_ITS_OWN_TEXT && (run->moves > 0 || run_is_solved(run))) {
        count_judge_settle(&replay->counts, run, replay->solver, replay->options, sequel == THEN_ANOTHER_RUN);
    }
    if (replay->options->goal.kind != END_ANY) {
        ending_note_assumed_goal(run);
    }
    const bool is_cut_off = sequel == THEN_NOTHING && cut_of_reply(replay) != CUT_NOWHERE;
    if (!is_cut_off) {
        ending_judge(run, replay->solver,
                     run->moves == 0 ? unread_judge_possible_game(&replay->unread, run) : NULL);
    }
    talk_judge_settle(&replay->talk, run, true);
}

static void close_run(Replay *replay, Sequel sequel) {
    if (replay->at.phase != PHASE_PLAYING) {
        return;
    }
    if (!replay->at.abandoned) {
        judge_closing(replay, sequel);
    }
    run_weigh_faults(&replay->run);
    replay->at.phase = PHASE_CLOSED;
    notify(replay, replay->listener.close);
}

static void judge_last_text(Replay *replay, bool more_follows) {
    Run *run = &replay->run;
    count_judge_settle(&replay->counts, run, replay->solver, replay->options, more_follows);
    talk_judge_settle(&replay->talk, run, more_follows);
    unread_judge_finish(&replay->unread, run, more_follows);
    boards_demand(&replay->states.shown, run, replay->options->shows, replay->unread.may_have_boards);
    run_weigh_faults(run);
    if (!more_follows && cut_of_reply(replay) != CUT_NOWHERE) {
        refuse_cut(run, cut_of_reply(replay));
    }
}

void replay_finish_run(Replay *replay, bool more_follows) {
    Run *run = &replay->run;
    if (replay->at.phase == PHASE_OPENING) {
        replay_begin_run(replay, replay->next.line.line);
    }
    if (replay->at.phase == PHASE_IDLE) {
        return;
    }
    if (replay->at.abandoned) {
        fault_free(replay->states.late.held);
    } else {
        late_states_end(&replay->states.late, run);
    }
    close_run(replay, more_follows ? THEN_ANOTHER_RUN : THEN_NOTHING);
    if (!replay->at.abandoned) {
        judge_last_text(replay, more_follows);
    }
    run->is_last = !more_follows;
    const bool is_lost = run_is_lost(run);
    replay->at.before = (RunBefore){.size = run->sized ? run->start.game.size : 0,
                                    .record = run->trust.record,
                                    .was_lost = is_lost,
                                    .stopped_in_doubt = is_lost && run->stopped};
    notify(replay, replay->listener.finish);
    run_clear(run);
    replay->at.phase = PHASE_IDLE;
}

void replay_open_run(Replay *replay, uint64_t line, Span quote) {
    replay_finish_run(replay, true);
    keep_line(&replay->next.line, line, quote);
    replay->at.phase = PHASE_OPENING;
}

/* Some programs say Done after each call, so an unfinished run goes on unless another is due. */
void replay_take_done(Replay *replay) {
    Run *run = &replay->run;
    if (replay->at.phase == PHASE_OPENING && replay->next.claims.has_start) {
        replay_begin_run(replay, replay->next.line.line);
    }
    run->written.says_done = replay->at.phase == PHASE_PLAYING;
    if (run->written.says_done && (run->stopped || run_is_solved(run) || replay_sizes_remain(replay))) {
        close_run(replay, THEN_ITS_OWN_TEXT);
    }
}

void replay_take_trace_end(Replay *replay) {
    close_run(replay, THEN_NOTHING);
}
