/* Text that is just what a template writes is compared, and not read. */
#include "huger/replay/replay_state.h"
#include "huger/text/opening.h"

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
    replay_pass_text(replay, event->raw, event->line, kind);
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
    replay_take_done(replay);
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
          (is_over && (has_start || replay_sizes_remain(replay) || options->size_count == 0)))) {
        return false;
    }
    const Game game = {reading->naming.puzzle,
                       MIN(replay_sizes_remain(replay) ? options->sizes[replay->at.runs] : 1,
                           options->read.names->most_size[reading->naming.puzzle]),
                       .pegs = reading->naming.pegs};
    const Board tower =
        board_tower(game, (size_t)MAX(reading_find_peg(reading, name_span(&options->read.start_peg)), 0));
    const Span text = reader_ahead(replay->reader, wanted_bytes(replay));
    WrittenOpening opening;
    if (!opening_find((Telling){template, options->read.names, reading->wording.indent, &tower, .game = game},
                      text, &opening) ||
        !(opening.has_step || (has_start && template_is_own(template)))) {
        return false;
    }
    /* The general reader says better what is wrong with the assignment's own opening. */
    if (!template_is_own(template) &&
        (options->start.kind == END_POSITION || options->goal.kind == END_POSITION ||
         (replay_sizes_remain(replay) && opening.start.game.size != options->sizes[replay->at.runs]))) {
        return false;
    }
    const uint64_t line = reader_line(replay->reader);
    const Span quote = span_cut(&(Span){text.data, text.size}, '\n');
    replay_open_run(replay, line, quote);
    replay->next.claims =
        (Claims){has_start, .has_start = opening.tells_size, opening.start, .first_step = 1};
    if (opening.moves.known) {
        totals_add(&replay->totals, (Total){.value = opening.moves.value}, line, quote);
    }
    take_exact_text(replay, EVENT_BANNER, span_head(text, opening.size));
    replay_begin_run(replay, line);
    replay->run.states_proven = true;
    if (phrase_has(template->phrases[PHRASE_START], FIELD_STATE)) {
        replay->mover.may_split &= template_is_own(template);
        states_take_start(&replay->states, &replay->run, &opening.start, &replay->next.line);
    }
    return true;
}

bool replay_take_exactly(Replay *replay) {
    const bool follows = reader_reading(replay->reader)->wording.follows_template;
    return (follows && take_exact_end(replay)) || take_exact_steps(replay) ||
           (follows && take_exact_start(replay));
}
