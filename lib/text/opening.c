#include "huger/text/opening.h"

typedef struct {
    Span text;
    Buffer written;
    Buffer marks;
} Comparison;

/* The total is whatever number the text has in its place. */
static bool is_written(Comparison *comparison, Telling *telling, Phrase phrase, size_t at) {
    const Span text = span_after(comparison->text, at);
    comparison->written.size = comparison->marks.size = 0;
    template_write(telling, phrase, &comparison->written, &comparison->marks);
    const char *total = comparison->marks.size == 0
                            ? NULL
                            : memchr(comparison->marks.data, FIELD_MOVES, comparison->marks.size);
    if (total != NULL) {
        Span digits = span_after(text, (size_t)(total - comparison->marks.data));
        while (span_starts(digits, " ")) {
            digits = span_after(digits, 1);
        }
        size_t size = 0;
        while (size < digits.size && is_digit(digits.data[size])) {
            size++;
        }
        span_to_number(span_head(digits, size), &telling->moves);
        comparison->written.size = 0;
        template_write(telling, phrase, &comparison->written, NULL);
    }
    return span_equal(buffer_span(&comparison->written), span_head(text, comparison->written.size));
}

static bool opens_with(Comparison *comparison, Telling telling, const Board *start, WrittenOpening *opening) {
    telling.board = start;
    telling.game = start->game;
    if (!is_written(comparison, &telling, PHRASE_START, 0)) {
        return false;
    }
    opening->size = comparison->written.size;
    opening->start = *start;
    opening->has_step = false;
    telling.step = 1;
    for (size_t i = 0; i < (size_t)start->game.pegs * start->game.pegs && !opening->has_step; i++) {
        Board after = *start;
        telling.board = &after;
        telling.move = (Move){.from = (uint8_t)(i / start->game.pegs), .to = (uint8_t)(i % start->game.pegs)};
        opening->has_step =
            board_move(&after, telling.move.from, telling.move.to, &telling.move.disk) == RULE_KEPT &&
            is_written(comparison, &telling, PHRASE_MOVE, opening->size);
    }
    opening->moves.value = telling.moves;
    return true;
}

static bool tells(const Template *template, Field field) {
    return phrase_has(template->phrases[PHRASE_START], field) ||
           phrase_has(template->phrases[PHRASE_MOVE], field);
}

bool opening_find(Telling telling, Span text, WrittenOpening *opening) {
    const char *start = telling.template->phrases[PHRASE_START];
    Span first = span_of(*start != '\0' ? start : telling.template->phrases[PHRASE_MOVE]);
    const PhrasePiece lead = phrase_take(&first);
    if (text.size == 0 ||
        (lead.field == FIELD_NONE && !span_equal(lead.text, span_head(text, lead.text.size)))) {
        return false;
    }
    Comparison comparison = {.text = text};
    *opening = (WrittenOpening){.moves.known = tells(telling.template, FIELD_MOVES),
                                .tells_size =
                                    tells(telling.template, FIELD_N) || tells(telling.template, FIELD_STATE)};
    const uint8_t peg = board_tower_peg(telling.board);
    bool found = opens_with(&comparison, telling, telling.board, opening);
    const bool start_tells = phrase_has(start, FIELD_N) || phrase_has(start, FIELD_STATE);
    Game game = telling.board->game;
    for (game.size = 1; game.size <= telling.names->most_size[game.puzzle] && opening->tells_size &&
                        peg != PEG_NONE && !(found && (opening->has_step || start_tells));
         game.size++) {
        const Board tower = board_tower(game, peg);
        found |= opens_with(&comparison, telling, &tower, opening);
    }
    opening->tells_size &= opening->has_step || start_tells;
    opening->moves.known &= opening->has_step || phrase_has(start, FIELD_MOVES);
    buffer_free(&comparison.written);
    buffer_free(&comparison.marks);
    return found;
}
