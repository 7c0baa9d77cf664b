#include "huger/replay/fast/fast_transcript.h"

#include "huger/base/memory.h"

#include <stdlib.h>

/* After so many misses in a row it tries only now and then. Fitting repays itself only in a long run. */
enum { MOST_AT_ONCE = 64, MISSES_IN_A_ROW = 24, MISSES_PER_NAP = 1024, SHORTEST_FITTED_RUN = 200 };

static void adopt(FastTranscript *exact, const Run *run, Telling telling) {
    exact->telling = telling;
    exact->telling.game = run->board.game;
    exact->telling.board = &exact->board;
    exact->has_state = phrase_has(telling.template->phrases[PHRASE_MOVE], FIELD_STATE);
    exact->misses = 0;
    if (transcriber_start(&exact->transcriber, &exact->telling)) {
        memset(exact->places, 0, sizeof exact->places);
    }
    const bool is_padded = strstr(telling.template->phrases[PHRASE_PEG], "{disks:") != NULL ||
                           strstr(telling.template->own_pegs[0], "{disks:") != NULL;
    exact->saved_by_filling = 0;
    if (exact->has_state && !is_padded) {
        exact->saved_by_filling = exact->transcriber.joint.text.size + exact->transcriber.empty.text.size;
    }
    memset(exact->pegs, PEG_NONE, sizeof exact->pegs);
    for (uint8_t peg = 0; peg < run->board.game.pegs; peg++) {
        exact->pegs[(uint8_t)telling.names->pegs[peg].text[0]] = peg;
    }
}

void fast_transcript_begin(FastTranscript *exact, const Run *run, const ReadOptions *options,
                           uint64_t moves) {
    const Reading *reading = run->reading;
    exact->telling.template = NULL;
    exact->first_step = MAX(run->first_step, 1);
    exact->sample.size = exact->specimen_count = 0;
    exact->gathers = !options->general_only && reading->wording.form == FORM_WORDED &&
                     reading->states.syntax.kind != CELLS_NONE &&
                     solver_recursive_length(run->start.game) >= SHORTEST_FITTED_RUN;
    if (reading->wording.follows_template &&
        run->start.game.size <= options->names->most_size[run->start.game.puzzle]) {
        adopt(exact, run,
              (Telling){options->template, options->names, reading->wording.indent, .moves = moves});
    }
}

void fast_transcript_free(FastTranscript *exact) {
    transcriber_free(&exact->transcriber);
    buffer_free(&exact->text);
    buffer_free(&exact->marks);
    buffer_free(&exact->sample);
    free(exact->specimens);
    free(exact->fitted);
}

/* Each specimen has the size that the sample had before its move. A step may start a few lines above that. */
static void fit(FastTranscript *exact, const Run *run) {
    enum { MOST_LEADING_LINES = 4 };
    const Span sample = buffer_span(&exact->sample);
    Specimen specimens[FITTED_STEPS];
    exact->fitted = exact->fitted != NULL ? exact->fitted : memory_resize(NULL, sizeof *exact->fitted);
    for (size_t lines = 0; lines <= MOST_LEADING_LINES; lines++) {
        for (size_t i = 0; i < FITTED_STEPS; i++) {
            const Specimen *told = &exact->specimens[i + 1];
            specimens[i] = *told;
            specimens[i].text =
                span_after(span_without_lines(span_head(sample, told[1].text.size), lines),
                           span_without_lines(span_head(sample, told->text.size), lines).size);
        }
        *exact->fitted = ASSIGNED_TEMPLATE;
        if (template_fit(exact->fitted, PHRASE_MOVE, &run->reading->naming.names, specimens, FITTED_STEPS,
                         (Preference){.figure = FIELD_MOVES}) &&
            phrase_has(exact->fitted->phrases[PHRASE_MOVE], FIELD_STATE)) {
            exact->first_step = exact->specimens[FITTED_STEPS + 1].step + 1 - run->moves;
            adopt(exact, run, (Telling){exact->fitted, &run->reading->naming.names, .indent = 0});
            return;
        }
    }
}

/* A template has one move to a step, and no room for talk that must be verified. */
static bool may_be_part_of_step(const Event *event) {
    if (event->kind == EVENT_MOVES) {
        return event->moves.count == 1 && event->moves.stray == NULL;
    }
    return event->kind != EVENT_TEXT ||
           (event->note->talk.kind == TALK_NONE && !event->note->talk.may_hide_move);
}

static void add_specimen(FastTranscript *exact, const Run *run, const ToldMoves *told) {
    if (exact->specimens == NULL) {
        exact->specimens = memory_zeroed(FITTED_STEPS + 2, sizeof *exact->specimens);
    }
    /* The program may number its steps from anywhere, but must then count them up. */
    uint64_t step = run->moves;
    if (exact->specimen_count == 0) {
        span_to_number(told->fields.step, &step);
    } else {
        step = exact->specimens[0].step + exact->specimen_count;
    }
    exact->specimens[exact->specimen_count++] = (Specimen){
        .text.size = exact->sample.size, .board = run->board, .move = told->items[0], .step = step};
}

void fast_transcript_observe(FastTranscript *exact, const Run *run, const Event *event, bool is_plain) {
    const bool has_room = exact->sample.size < (size_t)FITTED_STEPS * MAX_STEP_BYTES;
    if (!is_plain || !has_room || !may_be_part_of_step(event)) {
        exact->gathers = false;
        return;
    }
    if (event->kind == EVENT_MOVES) {
        add_specimen(exact, run, &event->moves);
    }
    buffer_add(&exact->sample, event->raw);
    if (exact->specimen_count == FITTED_STEPS + 2) {
        exact->gathers = false;
        fit(exact, run);
    }
}

static size_t count_filled(const Board *board) {
    size_t filled = 0;
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        filled += board->height[peg] > 0;
    }
    return filled;
}

/* Plays the move that a step at this offset seems to tell. Where its pegs stand depends on the length of the
 * disk's name, so each length is tried. Returns the places that fit, or NULL. */
static inline const PegPlaces *guess_step(const FastTranscript *exact, Span text, size_t at, Board *board,
                                          Move *move) {
    const Name *names = exact->telling.names->disks[board->game.puzzle];
    const size_t digits = exact->transcriber.slots[MAX_PEGS].text.size;
    for (size_t length = 1; length <= GUESSED_NAME_BYTES; length++) {
        const PegPlaces *places = &exact->places[length - 1];
        if (places->digits != digits || at + MAX(places->from, places->to) >= text.size) {
            continue;
        }
        const uint8_t from = exact->pegs[(uint8_t)text.data[at + places->from]];
        const uint8_t to = exact->pegs[(uint8_t)text.data[at + places->to]];
        Disk disk = DISK_NONE;
        if (from != PEG_NONE && names[board_top(board, from)].size == length &&
            board_move(board, from, to, &disk) == RULE_KEPT) {
            *move = (Move){.disk = disk, .from = from, .to = to};
            return places;
        }
    }
    return NULL;
}

/* Plays up to `most` steps as they seem to say. Returns how many. */
static size_t guess(FastTranscript *exact, Span text, Move *restrict moves, size_t most) {
    Board board = exact->board;
    size_t filled = count_filled(&board);
    size_t count = 0;
    for (size_t at = 0; count < most; count++) {
        Move move;
        const PegPlaces *places = guess_step(exact, text, at, &board, &move);
        if (places == NULL) {
            break;
        }
        moves[count] = move;
        filled += board.height[move.to] == 1;
        filled -= board.height[move.from] == 0;
        at += places->size - filled * exact->saved_by_filling;
    }
    exact->board = board;
    return count;
}

static void pass_steps(FastTranscript *exact, Span *text, size_t last_start, size_t size) {
    exact->last_line = span_cut(&(Span){text->data + last_start, size - last_start}, '\n');
    *text = span_after(*text, size);
}

/* Takes the guessed steps off the text if all of their text is right, and else none. Returns how many. */
static size_t take_guessed(FastTranscript *exact, Span *text, Move *moves, size_t most) {
    const Board before = exact->board;
    const size_t count = guess(exact, *text, moves, most);
    if (count == 0) {
        return 0;
    }
    exact->text.size = 0;
    transcriber_write_steps(&exact->transcriber, &exact->text, moves, count - 1);
    const size_t last_start = exact->text.size;
    transcriber_write_steps(&exact->transcriber, &exact->text, moves + count - 1, 1);
    if (!span_equal(buffer_span(&exact->text), span_head(*text, exact->text.size))) {
        exact->board = before;
        return 0;
    }
    pass_steps(exact, text, last_start, exact->text.size);
    return count;
}

/* For the next step, whose number it is given. */
static void note_places(FastTranscript *exact, Move move, uint64_t step) {
    const size_t length = exact->telling.names->disks[exact->board.game.puzzle][move.disk].size;
    const size_t digits = exact->transcriber.slots[MAX_PEGS].text.size;
    if (length > GUESSED_NAME_BYTES ||
        (step == exact->first_step + 1 && exact->places[length - 1].digits == digits)) {
        return;
    }
    Telling telling = exact->telling;
    telling.move = move;
    telling.step = step;
    exact->text.size = exact->marks.size = 0;
    template_write(&telling, PHRASE_MOVE, &exact->text, &exact->marks);
    const char *from = memchr(exact->marks.data, FIELD_FROM, exact->marks.size);
    const char *to = memchr(exact->marks.data, FIELD_TO, exact->marks.size);
    if (from != NULL && to != NULL) {
        exact->places[length - 1] =
            (PegPlaces){digits, (size_t)(from - exact->marks.data), (size_t)(to - exact->marks.data),
                        exact->text.size + count_filled(&exact->board) * exact->saved_by_filling};
    }
}

/* Takes one step by writing each legal move in turn. */
static bool take_tried(FastTranscript *exact, Span *text, Move *move, uint64_t step) {
    const size_t pegs = exact->board.game.pegs;
    const Board before = exact->board;
    for (size_t i = 0; i < pegs * pegs; i++) {
        *move = (Move){.from = (uint8_t)(i / pegs), .to = (uint8_t)(i % pegs)};
        if (board_move(&exact->board, move->from, move->to, &move->disk) != RULE_KEPT) {
            continue;
        }
        exact->text.size = 0;
        transcriber_seek(&exact->transcriber, &before, step);
        transcriber_write_steps(&exact->transcriber, &exact->text, move, 1);
        if (span_equal(buffer_span(&exact->text), span_head(*text, exact->text.size))) {
            exact->lines_per_step = span_count(buffer_span(&exact->text), '\n');
            pass_steps(exact, text, 0, exact->text.size);
            note_places(exact, *move, step + 1);
            return true;
        }
        exact->board = before;
    }
    return false;
}

/* True where every step has as many lines, as the moves of one batch must. */
static bool has_even_steps(const Template *template) {
    bool even = true;
    for (Phrase phrase = PHRASE_DISK; phrase < PHRASE_COUNT; phrase++) {
        even &= phrase == PHRASE_BETWEEN_PEGS || strchr(template->phrases[phrase], '\n') == NULL;
    }
    return even;
}

/* Each try is no longer than what has been right so far, so that little work is ever thrown away. */
static size_t take_streak(FastTranscript *exact, Span *text, Move *moves, size_t most) {
    size_t count = 0;
    while (count < most) {
        const size_t tried = MIN(MIN(count + 2, MOST_AT_ONCE), most - count);
        const size_t taken = take_guessed(exact, text, moves + count, tried);
        if (taken == 0) {
            break;
        }
        count += taken;
    }
    return count;
}

Event *fast_transcript_take(FastTranscript *exact, Reader *reader, size_t wanted, const Run *run,
                            size_t most) {
    if (exact->telling.template == NULL) {
        return NULL;
    }
    const bool is_napping = exact->misses % MISSES_PER_NAP >= MISSES_IN_A_ROW;
    exact->misses++;
    if (is_napping) {
        return NULL;
    }
    const Span text = reader_ahead(reader, wanted);
    const uint64_t step = exact->first_step + run->moves;
    Move moves[BATCH_MOVES];
    size_t count = 0;
    Span rest = text;
    most = MIN(most, has_even_steps(exact->telling.template) ? BATCH_MOVES : 1);
    exact->board = run->board;
    while (count < most && rest.size > 0 && take_tried(exact, &rest, &moves[count], step + count)) {
        count++;
        count += take_streak(exact, &rest, moves + count, most - count);
    }
    if (count == 0) {
        return NULL;
    }
    exact->misses = 0;
    exact->specimen_count = 0;
    exact->sample.size = 0;
    exact->telling.step = step - 1;
    return reader_take_moves(reader, text.size - rest.size, moves, count, exact->lines_per_step);
}
