#include "huger/read/opening.h"

typedef struct {
    Span text;
    Buffer written;
    Buffer marks;
} Trial;

/* The total is whatever number the text has in its place. */
static bool is_written(Trial *trial, Telling *telling, Phrase phrase, size_t at) {
    const Span text = span_after(trial->text, at);
    trial->written.size = trial->marks.size = 0;
    template_write(telling, phrase, &trial->written, &trial->marks);
    const char *total =
        trial->marks.size == 0 ? NULL : memchr(trial->marks.data, FIELD_MOVES, trial->marks.size);
    if (total != NULL) {
        Span digits = span_after(text, (size_t)(total - trial->marks.data));
        while (span_starts(digits, " ")) {
            digits = span_after(digits, 1);
        }
        size_t size = 0;
        while (size < digits.size && is_digit(digits.data[size])) {
            size++;
        }
        span_to_number(span_head(digits, size), &telling->moves);
        trial->written.size = 0;
        template_write(telling, phrase, &trial->written, NULL);
    }
    return span_equal(buffer_span(&trial->written), span_head(text, trial->written.size));
}

static bool opens_with(Trial *trial, Telling telling, const Board *start, Opening *opening) {
    telling.board = start;
    telling.game = start->game;
    if (!is_written(trial, &telling, PHRASE_START, 0)) {
        return false;
    }
    opening->size = trial->written.size;
    opening->start = *start;
    opening->has_step = false;
    telling.step = 1;
    for (size_t i = 0; i < (size_t)start->game.pegs * start->game.pegs && !opening->has_step; i++) {
        Board after = *start;
        telling.board = &after;
        telling.move = (Move){.from = (uint8_t)(i / start->game.pegs), .to = (uint8_t)(i % start->game.pegs)};
        opening->has_step =
            board_move(&after, telling.move.from, telling.move.to, &telling.move.disk) == RULE_KEPT &&
            is_written(trial, &telling, PHRASE_MOVE, opening->size);
    }
    opening->moves.value = telling.moves;
    return true;
}

static bool tells(const Template *template, Field field) {
    return phrase_has(template->phrases[PHRASE_START], field) ||
           phrase_has(template->phrases[PHRASE_MOVE], field);
}

bool opening_find(Telling telling, Span text, Opening *opening) {
    const char *start = telling.template->phrases[PHRASE_START];
    Span first = span_of(*start != '\0' ? start : telling.template->phrases[PHRASE_MOVE]);
    const PhrasePiece lead = phrase_take(&first);
    if (text.size == 0 ||
        (lead.field == FIELD_NONE && !span_equal(lead.text, span_head(text, lead.text.size)))) {
        return false;
    }
    Trial trial = {.text = text};
    *opening =
        (Opening){.moves.known = tells(telling.template, FIELD_MOVES),
                  .tells_size = tells(telling.template, FIELD_N) || tells(telling.template, FIELD_STATE)};
    const uint8_t peg = board_tower_peg(telling.board);
    bool found = opens_with(&trial, telling, telling.board, opening);
    const bool start_tells = phrase_has(start, FIELD_N) || phrase_has(start, FIELD_STATE);
    Game game = telling.board->game;
    for (game.size = 1; game.size <= telling.names->most_size[game.puzzle] && opening->tells_size &&
                        peg != PEG_NONE && !(found && (opening->has_step || start_tells));
         game.size++) {
        const Board tower = board_tower(game, peg);
        found |= opens_with(&trial, telling, &tower, opening);
    }
    opening->tells_size &= opening->has_step || start_tells;
    opening->moves.known &= opening->has_step || phrase_has(start, FIELD_MOVES);
    buffer_free(&trial.written);
    buffer_free(&trial.marks);
    return found;
}
