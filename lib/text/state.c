#include "huger/text/state.h"

enum { PARSE_BUDGET = 4096 };

void state_clear(State *state) {
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        state->pegs[peg].size = 0;
    }
    state->printed = 0;
}

void state_free(State *state) {
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        buffer_free(&state->pegs[peg]);
    }
}

static bool is_spacing(char c) {
    return (uint8_t)c < 0x80 && !is_digit(c) && !is_letter(c);
}

/* The byte that is `index` places from the text's bottom end. */
static char byte_at(Span text, size_t index, bool top_first) {
    return text.data[top_first ? text.size - 1 - index : index];
}

/* Takes a disk's name, and any space after it, off the bottom end of a peg's text. A blank or a mark inside
 * the name matches any such, or none. */
static bool take_name(Span *text, Puzzle puzzle, Disk disk, Spelling spelling) {
    const bool top_first = spelling.top_first;
    const Span name = name_span(&spelling.names->disks[puzzle][disk]);
    /* A config may tell the two disks of a pair apart by letter case alone. */
    const bool case_counts = span_alike(name, name_span(&spelling.names->disks[puzzle][disk_twin(disk)]));
    size_t used = 0;
    for (size_t i = 0; i < name.size; i++) {
        const char wanted = byte_at(name, i, top_first);
        const bool has_more = used < text->size;
        if (is_spacing(wanted)) {
            if (has_more && is_spacing(byte_at(*text, used, top_first))) {
                used++;
            }
            continue;
        }
        if (!has_more) {
            return false;
        }
        const char got = byte_at(*text, used++, top_first);
        const bool matches = got == wanted || (!case_counts && to_lower(got) == to_lower(wanted));
        if (!matches) {
            return false;
        }
    }
    if (used < text->size && byte_at(*text, used, top_first) == ' ') {
        used++;
    }
    *text = top_first ? span_head(*text, text->size - used) : span_after(*text, used);
    return true;
}

bool state_shows_peg(const State *state, size_t peg, const Board *board, Spelling spelling) {
    Span text = buffer_span(&state->pegs[peg]);
    for (size_t level = 1; level <= board->height[peg]; level++) {
        if (!take_name(&text, board->game.puzzle, board->stack[peg][level], spelling)) {
            return false;
        }
    }
    return text.size == 0;
}

uint8_t state_first_difference(const State *state, const Board *board, Spelling spelling) {
    for (uint8_t peg = 0; peg < MAX_PEGS; peg++) {
        if ((state->printed >> peg & 1) != 0 && !state_shows_peg(state, peg, board, spelling)) {
            return peg;
        }
    }
    return PEG_NONE;
}

typedef struct {
    Board board;
    Span rest[MAX_PEGS];
    Spelling spelling;
    uint32_t budget;
} Parse;

static bool place_from(Parse *parse, uint32_t placed);

static bool place_on_some_peg(Parse *parse, uint32_t placed, Disk disk) {
    for (size_t peg = 0; peg < parse->board.game.pegs && parse->budget > 0; peg++) {
        const Span before = parse->rest[peg];
        if (take_name(&parse->rest[peg], parse->board.game.puzzle, disk, parse->spelling)) {
            parse->budget--;
            board_push(&parse->board, peg, disk);
            if (place_from(parse, placed + 1)) {
                return true;
            }
            board_pop(&parse->board, peg);
            parse->rest[peg] = before;
        }
    }
    return false;
}

/* From the largest disk down, each must be the next one named on some peg. */
static bool place_from(Parse *parse, uint32_t placed) {
    const Game game = parse->board.game;
    if (placed == game_disk_count(game)) {
        size_t left = 0;
        for (size_t peg = 0; peg < MAX_PEGS; peg++) {
            left += parse->rest[peg].size;
        }
        return left == 0;
    }
    const Disk disk = (Disk)(game_largest_disk(game) + placed);
    if (game.puzzle == PUZZLE_HANOI) {
        return place_on_some_peg(parse, placed, disk);
    }
    if (placed % 2 == 0) {
        return place_on_some_peg(parse, placed, disk) || place_on_some_peg(parse, placed, disk_twin(disk));
    }
    return place_on_some_peg(parse, placed,
                             board_peg_of(&parse->board, disk) == PEG_NONE ? disk : disk_twin(disk));
}

static size_t solid_size(Span text) {
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++) {
        size += !is_spacing(text.data[i]);
    }
    return size;
}

bool state_parse(const State *state, Puzzle puzzle, uint8_t pegs, Spelling spelling, Board *board) {
    Parse parse = {.spelling = spelling, .budget = PARSE_BUDGET};
    size_t printed = 0;
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        parse.rest[peg] = buffer_span(&state->pegs[peg]);
        printed += solid_size(parse.rest[peg]);
    }
    /* Wherever the disks lie, their names add up to a length that only one size has. */
    Game game = {puzzle, 0, .pegs = pegs};
    const Name *names = spelling.names->disks[puzzle];
    for (size_t named = 0; named < printed && game.size < spelling.names->most_size[puzzle];) {
        game.size++;
        const Disk disk =
            puzzle == PUZZLE_HANOI ? hanoi_disk(game.size) : huger_disk(game.size, COLOUR_BLACK);
        named += solid_size(name_span(&names[disk]));
        named += puzzle == PUZZLE_HUGER ? solid_size(name_span(&names[disk_twin(disk)])) : 0;
    }
    parse.board = board_empty(game);
    if (game.size == 0 || !place_from(&parse, 0)) {
        return false;
    }
    *board = parse.board;
    return true;
}
