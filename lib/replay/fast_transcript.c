#include "fast_transcript.h"

/* From a move line's newline back to its pegs, where a peg's name is one byte. */
enum { TO_BEFORE_END = sizeof ".", FROM_BEFORE_END = TO_BEFORE_END + sizeof TRANSCRIPT_TO };

/* Without the digits of its step. */
enum {
    SHORTEST_LINE = sizeof TRANSCRIPT_STEP TRANSCRIPT_DISK "1" TRANSCRIPT_FROM "0" TRANSCRIPT_TO "2." - 1
};
enum { MOST_AT_ONCE = 64 };

static bool states_are_plain(const Run *run) {
    const StateStyle *style = &run->reading->states;
    bool plain = style->syntax.kind == CELLS_LABELLED && !style->continued && style->labelled &&
                 !style->one_line && !style->top_first && !style->zero_is_empty && style->noun.size == 0 &&
                 style->pegs == run->board.game.pegs;
    for (size_t peg = 0; plain && peg < style->pegs; peg++) {
        plain = style->labels[peg].size == 1 &&
                span_equal(name_span(&style->labels[peg]), name_span(&run->reading->names.pegs[peg]));
    }
    return plain;
}

/* Whether the reading will take every such line as the assignment means it. One line does not show that: two
 * fields may be alike by chance, and an earlier pattern or a --skip may claim a later line. */
static bool is_read_as_meant(const Reading *reading, const Event *event) {
    const Fields *fields = &event->fields;
    bool meant = event->pattern != NULL && fields->disk.size > 0 && fields->from.size > 0 &&
                 fields->from.data == span_end(fields->disk) + strlen(TRANSCRIPT_FROM) &&
                 fields->to.data == span_end(fields->from) + strlen(TRANSCRIPT_TO);
    for (const Pattern *rival = reading->patterns; meant && rival < event->pattern; rival++) {
        const Span initial = {rival->wording, 1};
        meant = rival->pieces[0].kind == PIECE_WORDING && !span_alike(initial, (Span){TRANSCRIPT_STEP, 1}) &&
                name_find(reading->names.pegs, reading->pegs, initial) < 0;
    }
    return meant;
}

static bool is_worded_exactly(FastTranscript *exact, const Run *run, const Event *event) {
    Span step = span_after(event->raw, strlen(TRANSCRIPT_STEP));
    step = span_cut(&step, ':');
    if (event->move_count != 1 || run->stopped || !states_are_plain(run) ||
        !span_to_number(step, &exact->next_step) || event->moves->from >= PEG_OF_DISK) {
        return false;
    }
    exact->next_step++;
    exact->step.size = 0;
    buffer_printf(&exact->step, TRANSCRIPT_STEP "%.*s: Move ", (int)step.size, step.data);
    transcript_describe_move(&exact->step, &run->reading->names, run->board.game.puzzle, *event->moves);
    buffer_text(&exact->step, ".\n");
    return span_equal(buffer_span(&exact->step), event->raw) && is_read_as_meant(run->reading, event);
}

void fast_transcript_observe(FastTranscript *exact, const Run *run, const Event *event) {
    if (event->kind == EVENT_CELLS) {
        for (exact->indent = 0;
             exact->indent < MIN(event->raw.size, MAX_INDENT) && event->raw.data[exact->indent] == ' ';) {
            exact->indent++;
        }
    } else {
        exact->armed = event->kind == EVENT_MOVES && is_worded_exactly(exact, run, event);
    }
}

/* Plays up to `most` steps as their move lines say, and then compares all their text at once. Returns how
 * many were right, and takes those off the text. */
static size_t take_steps(FastTranscript *exact, const uint8_t *pegs, Span *text, Move *moves, size_t most) {
    const Board before = exact->board;
    Buffer *expected = &exact->step;
    size_t starts[MOST_AT_ONCE + 1];
    size_t count = 0;
    for (expected->size = starts[0] = 0; count < most && expected->size < text->size;
         starts[++count] = expected->size) {
        const char *newline =
            span_after(*text, expected->size + SHORTEST_LINE + exact->transcriber.step_size).data;
        while (newline < span_end(*text) && *newline != '\n') {
            newline++;
        }
        if (newline == span_end(*text)) {
            break;
        }
        Move *move = &moves[count];
        *move = (Move){.from = pegs[(uint8_t)newline[-FROM_BEFORE_END]],
                       .to = pegs[(uint8_t)newline[-TO_BEFORE_END]]};
        if (board_move(&exact->board, move->from, move->to, &move->disk) != RULE_KEPT) {
            break;
        }
        transcriber_write_steps(&exact->transcriber, expected, move, 1);
    }
    if (!span_equal(buffer_span(expected), span_head(*text, expected->size))) {
        for (const size_t same = span_common_prefix(buffer_span(expected), *text); starts[count] > same;) {
            count--;
        }
        exact->board = before;
        board_play(&exact->board, moves, count);
    }
    if (count > 0) {
        exact->last_line =
            span_cut(&(Span){text->data + starts[count - 1], starts[count] - starts[count - 1]}, '\n');
    }
    *text = span_after(*text, starts[count]);
    return count;
}

Event *fast_transcript_take(FastTranscript *exact, Reader *reader, const Run *run, size_t most) {
    const Span text = reader_pending(reader);
    const Names *names = &run->reading->names;
    uint8_t pegs[UINT8_MAX + 1];
    memset(pegs, PEG_NONE, sizeof pegs);
    for (uint8_t peg = 0; peg < run->board.game.pegs; peg++) {
        pegs[(uint8_t)names->pegs[peg].text[0]] = peg;
    }
    Move moves[BATCH_MOVES];
    size_t count = 0;
    Span rest = text;
    exact->board = run->board;
    transcriber_start(&exact->transcriber, names, exact->indent, &run->board, exact->next_step);
    /* Each try is no longer than what has been right, so that little work is ever thrown away. */
    for (size_t tried = 0; count == tried && count < MIN(most, BATCH_MOVES);) {
        tried += MIN(MIN(count + 1, MOST_AT_ONCE), MIN(most, BATCH_MOVES) - count);
        count += take_steps(exact, pegs, &rest, moves + count, tried - count);
    }
    exact->next_step += count;
    exact->armed = count > 0;
    if (count == 0) {
        return NULL;
    }
    Event *event = reader_take(reader, text.size - rest.size, count * (1U + run->board.game.pegs));
    memcpy(event->moves, moves, count * sizeof *moves);
    event->move_count = count;
    return event;
}
