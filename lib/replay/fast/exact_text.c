/* Text that is just what a template writes is compared, and not read. */
#include "huger/replay/replay_state.h"
#include "huger/text/opening.h"

/* A program that is still printing is not waited for, where the general reader would do as well. */
static size_t wanted_bytes(const Replay *replay) {
    const ReadOptions *read = &replay->options->read;
    return read->live && !template_is_own(read->template) ? 0 : 2 * MAX_STEP_BYTES;
}

/* True where the general path would play the next step on the run as it stands, and find nothing to say. */
static bool may_take_steps(const Replay *replay) {
    const Run *run = &replay->run;
    if (replay->exact.telling.template == NULL || replay->at.phase != PHASE_PLAYING || run->stopped) {
        return false;
    }
    /* The reader must see one step for itself, or it would not know a later line of another shape as new. */
    if (replay->at.shapes_played == 0 && !template_is_own(replay->options->read.template)) {
        return false;
    }
    const BoardsShown *shown = &replay->states.shown;
    const bool lacks_state =
        replay->exact.has_state && (shown->state_is_owed || shown->first_stateless_step > 0);
    if (lacks_state || !printed_is_empty(&replay->printed) || replay->talk.run.listing.open) {
        return false;
    }
    const bool goal_may_end_run = replay->mover.may_split || replay->at.has_text_since_move;
    return !(goal_may_end_run && run->moves > 0 && run_is_solved(run));
}

static bool take_exact_steps(Replay *replay) {
    Run *run = &replay->run;
    FastTranscript *exact = &replay->exact;
    if (!may_take_steps(replay)) {
        return false;
    }
    const size_t most = (size_t)MIN(replay->mover.limit - run->moves, BATCH_MOVES);
    const Event *event = fast_transcript_take(exact, replay->reader, wanted_bytes(replay), run, most);
    if (event == NULL) {
        return false;
    }
    replay_pass_over_text(replay);
    replay->at.shapes_played = MAX(replay->at.shapes_played, 1);
    moves_play_exact(&replay->mover, event, &exact->telling, exact->last_line);
    if (exact->has_state) {
        boards_take_exact_steps(&replay->states.shown, run, event->moves.count);
    }
    replay->at.last_line = event->line + MAX(event->moves.count * event->moves.lines_per_move, 1) - 1;
    return true;
}

static void take_exact_text(Replay *replay, EventKind kind, Span text) {
    const Event *event = reader_take_landmark(replay->reader, kind, text.size);
    replay->at.last_line = event->line + MAX(span_count(text, '\n'), 1) - 1;
    replay_pass_text(replay, event->raw, event->line, kind);
}

static bool take_exact_end(Replay *replay) {
    Run *run = &replay->run;
    const Template *template = replay->options->read.template;
    const bool end_is_due =
        replay->at.phase == PHASE_PLAYING && run_is_solved(run) && printed_is_empty(&replay->printed);
    if (!end_is_due || replay->exact.telling.template != template) {
        return false;
    }
    Telling telling = replay->exact.telling;
    Buffer *end = &replay->exact.text;
    telling.board = &run->board;
    telling.step = run->moves;
    telling.moves = run->moves;
    end->size = 0;
    template_write(&telling, PHRASE_END, end, NULL);
    const Span text = span_head(reader_ahead(replay->reader, wanted_bytes(replay)), end->size);
    if (end->size == 0 || !span_equal(text, buffer_span(end))) {
        return false;
    }
    take_exact_text(replay, EVENT_DONE, text);
    if (phrase_has(template->phrases[PHRASE_END], FIELD_STATE)) {
        state_judge_take_exact_board(&replay->states, run);
    }
    replay_take_done(replay);
    return true;
}

static bool has_start_phrase(const Template *template) {
    return *template->phrases[PHRASE_START] != '\0';
}

/* A start that is no text at all is known only by the first step, so it is looked for only where a run is
 * due. */
static bool start_may_come(const Replay *replay) {
    const Run *run = &replay->run;
    const Phase phase = replay->at.phase;
    if (phase == PHASE_OPENING || !printed_is_empty(&replay->printed)) {
        return false;
    }
    if (phase == PHASE_IDLE) {
        return true;
    }
    const bool is_over = phase == PHASE_CLOSED || run_is_solved(run);
    if (has_start_phrase(replay->options->read.template)) {
        return is_over || run->stopped;
    }
    return is_over && (replay_sizes_remain(replay) || replay->options->size_count == 0);
}

/* The general reader says better what is wrong with the assignment's own opening, so it gets any that may be.
 */
static bool is_usual_opening(const Replay *replay, const WrittenOpening *opening) {
    const ReplayOptions *options = replay->options;
    const bool has_other_size =
        replay_sizes_remain(replay) && opening->start.game.size != options->sizes[replay->at.runs];
    const ReplayOptions *game = replay_next_game(replay);
    const bool has_other_ends = game->start.kind == END_POSITION || game->goal.kind == END_POSITION;
    return opening->has_step && !has_other_size && !has_other_ends;
}

static bool find_opening(const Replay *replay, Span text, WrittenOpening *opening) {
    const ReadOptions *options = &replay_next_game(replay)->read;
    const Reading *reading = reader_reading(replay->reader);
    const Puzzle puzzle = reading->naming.puzzle;
    const uint8_t size = replay_sizes_remain(replay) ? replay->options->sizes[replay->at.runs] : 1;
    const uint8_t pegs = replay->options->cases != NULL ? options->pegs : reading->naming.pegs;
    const Game game = {.puzzle = puzzle, .size = MIN(size, options->names->most_size[puzzle]), .pegs = pegs};
    const Board tower =
        board_tower(game, (size_t)MAX(reading_find_peg(reading, name_span(&options->start_peg)), 0));
    const Telling telling = {.template = options->template,
                             .names = options->names,
                             .indent = reading->wording.indent,
                             .board = &tower,
                             .game = game};
    if (!opening_find(telling, text, opening)) {
        return false;
    }
    if (template_is_own(options->template)) {
        return opening->has_step || has_start_phrase(options->template);
    }
    return is_usual_opening(replay, opening);
}

static bool take_exact_start(Replay *replay) {
    const Template *template = replay->options->read.template;
    if (!start_may_come(replay)) {
        return false;
    }
    const Span text = reader_ahead(replay->reader, wanted_bytes(replay));
    WrittenOpening opening;
    if (!find_opening(replay, text, &opening)) {
        return false;
    }
    const uint64_t line = reader_line(replay->reader);
    Span lines = text;
    const Span quote = span_cut(&lines, '\n');
    replay_open_run(replay, line, quote);
    replay->next.claims = (Claims){.bannered = has_start_phrase(template),
                                   .has_start = opening.tells_size,
                                   .start = opening.start,
                                   .first_step = 1};
    if (opening.moves.known) {
        count_judge_take_given(&replay->counts, opening.moves.value, line, quote);
    }
    take_exact_text(replay, EVENT_BANNER, span_head(text, opening.size));
    replay_begin_run(replay, line);
    if (phrase_has(template->phrases[PHRASE_START], FIELD_STATE)) {
        replay->mover.may_split &= template_is_own(template);
        state_judge_take_exact_start(&replay->states, &replay->run, &opening.start);
    }
    return true;
}

bool replay_take_exactly(Replay *replay) {
    if (!reader_reading(replay->reader)->wording.follows_template) {
        return take_exact_steps(replay);
    }
    return take_exact_end(replay) || take_exact_steps(replay) || take_exact_start(replay);
}
