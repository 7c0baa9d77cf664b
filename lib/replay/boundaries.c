#include "boundaries.h"

#include "huger/replay/judges/ending.h"

/* After a broken rule the board says nothing, so only the text around the moves, or their number, can end the
 * run. */
static bool stopped_run_is_over(const Replay *replay) {
    const Run *run = &replay->run;
    const uint64_t usual = solver_recursive_length(run->start.game);
    if (replay->at.was_introduced) {
        return replay->at.has_text_since_move && run->written.count > usual / 2;
    }
    return run->written.count == usual;
}

/* A run that ends on the wrong peg is over once a move leaves the empty start. */
static bool starts_afresh(const Replay *replay, const Move *next) {
    const Run *run = &replay->run;
    uint8_t start = board_tower_peg(&run->start);
    if (replay->options->cases != NULL) {
        start = (uint8_t)MAX(
            reading_find_peg(run->reading, name_span(&replay_next_game(replay)->read.start_peg)), 0);
    }
    return start != PEG_NONE && next->from == start && run->board.height[start] == 0 &&
           ending_is_complete(run);
}

bool run_is_over(const Replay *replay, const Move *next) {
    const Run *run = &replay->run;
    if (!replay->mover.may_split || run->written.count == 0) {
        return false;
    }
    if (run->stopped) {
        return stopped_run_is_over(replay);
    }
    return run_is_solved(run) || (next != NULL && starts_afresh(replay, next));
}

static bool may_have_ended(const Replay *replay) {
    const Run *run = &replay->run;
    if (replay->at.phase == PHASE_CLOSED) {
        return true;
    }
    if (run->claims.bannered) {
        return false;
    }
    if (run->stopped) {
        return run->written.says_done || (replay_sizes_remain(replay) && !run->reading->wording.closes_runs);
    }
    return run->written.says_done || (run->moves > 0 && run_is_solved(run));
}

static bool belongs_to_last_move(const Replay *replay, const PrintedState *printed) {
    const bool is_in_play = replay->at.phase == PHASE_PLAYING && !replay->run.stopped;
    const bool is_owed = is_in_play && replay->states.shown.state_is_owed && !printed->drawn;
    return is_owed || printed_shows(replay->run.reading, printed, &replay->run.board);
}

bool state_opens_another_run(const Replay *replay, const PrintedState *printed) {
    const Run *run = &replay->run;
    if (!run->reading->states.opens_run || !may_have_ended(replay) || belongs_to_last_move(replay, printed)) {
        return false;
    }
    Board shown;
    if (!printed_parse(run->reading, printed, &shown)) {
        return false;
    }
    /* With one disk and no words, a new start looks just like a move back. */
    const bool may_be_move_back =
        run->reading->wording.form == FORM_STATES && shown.game.size == 1 && run->start.game.size == 1;
    if (may_be_move_back && !replay_sizes_remain(replay)) {
        return false;
    }
    const bool may_start_anywhere = replay->options->cases != NULL && replay_sizes_remain(replay);
    const uint8_t tower = board_tower_peg(&shown);
    return may_start_anywhere || (tower != PEG_NONE && tower == board_tower_peg(&run->start));
}

/* New words, and then the first move again. A prompt that comes again starts another game instead. */
static bool opens_a_recap(const Replay *replay, Move move) {
    const Whereabouts *at = &replay->at;
    const Move first = replay->run.written.moves[0];
    const bool follows_new_words = at->has_text_since_move && at->last_text != at->introduction;
    return follows_new_words && move.from == first.from && move.to == first.to &&
           replay->run.reading->wording.form != FORM_TRACE;
}

bool moves_are_a_second_listing(const Replay *replay, const Event *event) {
    const Run *run = &replay->run;
    const ToldMoves *told = &event->moves;
    if (replay->at.phase < PHASE_PLAYING || run->moves == 0) {
        return false;
    }
    const bool may_start_a_run =
        replay_sizes_remain(replay) || (replay->at.phase == PHASE_CLOSED && replay->options->size_count == 0);
    const bool has_new_shape = told->shape_number >= replay->at.shapes_played;
    const bool is_set_apart =
        has_new_shape || replay->talk.run.listing.open || opens_a_recap(replay, told->items[0]);
    return (told->stray != NULL || (is_set_apart && !may_start_a_run)) && run_is_solved(run);
}
