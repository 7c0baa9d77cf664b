#include "fast_transcript.h"

#include "huger/base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* After so many misses in a row it tries only now and then. Fitting repays itself only in a long run. */
enum { MOST_AT_ONCE = 64, MISSES_IN_A_ROW = 24, MISSES_PER_NAP = 1024, SHORTEST_FITTED_RUN = 200 };

static void adopt(FastTranscript *exact, const Run *run, Telling telling) {
    exact->telling = telling;
    exact->telling.game = run->board.game;
    exact->telling.board = &exact->board;
    exact->has_state = phrase_has(telling.template->phrases[PHRASE_MOVE], FIELD_STATE);
    exact->misses = 0;
    memset(exact->places, 0, sizeof exact->places);
    memset(exact->pegs, PEG_NONE, sizeof exact->pegs);
    for (uint8_t peg = 0; peg < run->board.game.pegs; peg++) {
        exact->pegs[(uint8_t)telling.names->pegs[peg].text[0]] = peg;
    }
    transcriber_start(&exact->transcriber, &exact->telling);
}

void fast_transcript_begin(FastTranscript *exact, const Run *run, const ReadOptions *options,
                           uint64_t moves) {
    const Reading *reading = run->reading;
    exact->telling.template = NULL;
    exact->first_step = MAX(run->first_step, 1);
    exact->sample.size = exact->specimen_count = 0;
    exact->gathers = !options->general_only && reading->form == FORM_WORDED &&
                     reading->states.syntax.kind != CELLS_NONE &&
                     solver_recursive_length(run->start.game) >= SHORTEST_FITTED_RUN;
    if (reading->follows_template &&
        run->start.game.size <= options->names->most_size[run->start.game.puzzle]) {
        adopt(exact, run, (Telling){options->template, options->names, reading->indent, .moves = moves});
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
        if (template_fit(exact->fitted, PHRASE_MOVE, &run->reading->names, specimens, FITTED_STEPS,
                         (Preference){.figure = FIELD_MOVES}) &&
            phrase_has(exact->fitted->phrases[PHRASE_MOVE], FIELD_STATE)) {
            exact->first_step = exact->specimens[FITTED_STEPS + 1].step + 1 - run->moves;
            adopt(exact, run, (Telling){exact->fitted, &run->reading->names, .indent = 0});
            return;
        }
    }
}

void fast_transcript_observe(FastTranscript *exact, const Run *run, const Event *event, bool is_plain) {
    exact->gathers &= is_plain && event->remark.kind == REMARK_NONE && event->move_count <= 1 &&
                      exact->sample.size < (size_t)FITTED_STEPS * MAX_STEP_BYTES;
    if (!exact->gathers) {
        return;
    }
    if (event->kind == EVENT_MOVES) {
        uint64_t step = run->moves;
        span_to_number(event->fields.step, &step);
        exact->specimens = exact->specimens != NULL
                               ? exact->specimens
                               : memory_zeroed(FITTED_STEPS + 2, sizeof *exact->specimens);
        const Specimen *first = exact->specimens;
        step = exact->specimen_count == 0 ? step : first->step + exact->specimen_count;
        exact->specimens[exact->specimen_count++] =
            (Specimen){{NULL, exact->sample.size}, false, run->board, *event->moves, step, 0};
    }
    buffer_add(&exact->sample, event->raw);
    if (exact->specimen_count == FITTED_STEPS + 2) {
        exact->gathers = false;
        fit(exact, run);
    }
}

static inline bool guess(FastTranscript *exact, Span text, Move *move) {
    const Name *names = exact->telling.names->disks[exact->board.game.puzzle];
    const size_t digits = exact->transcriber.slots[MAX_PEGS].text.size;
    for (size_t i = 0; i < GUESSED_NAME_BYTES; i++) {
        const PegPlaces *places = &exact->places[i];
        if (places->digits == digits && MAX(places->from, places->to) < text.size) {
            *move = (Move){.from = exact->pegs[(uint8_t)text.data[places->from]],
                           .to = exact->pegs[(uint8_t)text.data[places->to]]};
            if (move->from != PEG_NONE && names[board_top(&exact->board, move->from)].size == i + 1) {
                return board_move(&exact->board, move->from, move->to, &move->disk) == RULE_KEPT;
            }
        }
    }
    return false;
}

static void pass_steps(FastTranscript *exact, Span *text, size_t last_start, size_t size) {
    exact->last_line = span_cut(&(Span){text->data + last_start, size - last_start}, '\n');
    *text = span_after(*text, size);
}

/* Plays up to `most` steps as they seem to say, and then compares all their text at once. Returns how many
 * were right, and takes those off the text. */
static size_t take_guessed(FastTranscript *exact, Span *text, Move *moves, size_t most) {
    const Board before = exact->board;
    Buffer *expected = &exact->text;
    size_t starts[MOST_AT_ONCE + 1];
    size_t count = 0;
    for (expected->size = starts[0] = 0;
         count < most && guess(exact, span_after(*text, expected->size), &moves[count]);
         starts[++count] = expected->size) {
        transcriber_write_steps(&exact->transcriber, expected, &moves[count], 1);
    }
    if (!span_equal(buffer_span(expected), span_head(*text, expected->size))) {
        for (const size_t same = span_common_prefix(buffer_span(expected), *text); starts[count] > same;) {
            count--;
        }
        exact->board = before;
        board_play(&exact->board, moves, count);
    }
    if (count > 0) {
        pass_steps(exact, text, starts[count - 1], starts[count]);
    }
    return count;
}

static void note_places(FastTranscript *exact, Move move, uint64_t step) {
    const size_t length = exact->telling.names->disks[exact->board.game.puzzle][move.disk].size;
    Telling telling = exact->telling;
    telling.move = move;
    telling.step = step;
    exact->text.size = exact->marks.size = 0;
    template_write(&telling, PHRASE_MOVE, &exact->text, &exact->marks);
    const char *from = memchr(exact->marks.data, FIELD_FROM, exact->marks.size);
    const char *to = memchr(exact->marks.data, FIELD_TO, exact->marks.size);
    if (from != NULL && to != NULL && length <= GUESSED_NAME_BYTES) {
        exact->places[length - 1] =
            (PegPlaces){(size_t)snprintf(NULL, 0, "%" PRIu64, step), (size_t)(from - exact->marks.data),
                        (size_t)(to - exact->marks.data)};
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
            note_places(exact, *move, step);
            return true;
        }
        exact->board = before;
    }
    return false;
}

static bool has_even_steps(const Template *template) {
    bool even = true;
    for (Phrase phrase = PHRASE_DISK; phrase < PHRASE_COUNT; phrase++) {
        even &= phrase == PHRASE_BETWEEN_PEGS || strchr(template->phrases[phrase], '\n') == NULL;
    }
    return even;
}

Event *fast_transcript_take(FastTranscript *exact, Reader *reader, size_t wanted, const Run *run,
                            size_t most) {
    if (exact->telling.template == NULL || exact->misses++ % MISSES_PER_NAP >= MISSES_IN_A_ROW) {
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
        /* Each try is no longer than what has been right, so that little work is ever thrown away. */
        for (size_t tried = count; count == tried && count < most;) {
            tried += MIN(MIN(count + 1, MOST_AT_ONCE), most - count);
            count += take_guessed(exact, &rest, moves + count, tried - count);
        }
    }
    if (count == 0) {
        return NULL;
    }
    exact->misses = exact->specimen_count = exact->sample.size = 0;
    exact->telling.step = step - 1;
    Event *event = reader_take(reader, EVENT_MOVES, text.size - rest.size, count * exact->lines_per_step);
    memcpy(event->moves, moves, count * sizeof *moves);
    event->move_count = count;
    event->lines_per_move = exact->lines_per_step;
    return event;
}
