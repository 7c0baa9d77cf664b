#include "huger/replay/printed_state.h"

#include "huger/base/unicode.h"
#include "huger/read/states/cells.h"

#include <stdlib.h>

void printed_free(PrintedState *printed) {
    state_free(&printed->state);
    buffer_free(&printed->picture);
}

/* The cell is in other memory where its line had to be folded, and then its place is not known. */
static CellPlace place_of(Span disks, Span line) {
    const Span kept = span_head(line, KEPT_QUOTE_BYTES);
    const uintptr_t at = (uintptr_t)disks.data - (uintptr_t)kept.data;
    return (CellPlace){
        .known = at <= kept.size && at + disks.size <= kept.size, .at = at, .size = disks.size};
}

void printed_add_cell(PrintedState *printed, const Reading *reading, const Event *event, const Cell *cell) {
    const ShownPegs *shown = &event->shown;
    Buffer *disks = &printed->state.pegs[cell->peg];
    if (shown->continues) {
        printed->places[cell->peg].known = false;
    } else {
        disks->size = 0;
        keep_line(&printed->lines[cell->peg], event->line, event->quote);
        printed->places[cell->peg] = place_of(cell->disks, event->quote);
    }
    printed->state.printed |= 1U << cell->peg;
    printed->drawn = shown->picture.data != NULL;
    printed->disks = shown->drawn;
    if (!printed->drawn) {
        cells_store(cell->disks, &reading->states.syntax, reading->states.zero_is_empty, disks);
        return;
    }
    buffer_add(disks, cell->disks);
    if (cell == shown->cells) {
        printed->picture.size = 0;
        buffer_add(&printed->picture, shown->picture);
    }
}

bool printed_parse(const Reading *reading, const PrintedState *printed, Board *board) {
    const NameStyle *naming = &reading->naming;
    if (state_parse(&printed->state, naming->puzzle, naming->pegs, reading_spelling(reading), board)) {
        return true;
    }
    const Puzzle other = naming->puzzle == PUZZLE_HUGER ? PUZZLE_HANOI : PUZZLE_HUGER;
    return naming->pegs == MIN_PEGS &&
           state_parse(&printed->state, other, MIN_PEGS, reading_spelling(reading), board);
}

bool printed_holds_each_disk_once(const Reading *reading, const PrintedState *printed, Game game) {
    bool is_named[DISK_UNKNOWN + 1] = {false};
    size_t count = 0;
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        Span rest = buffer_span(&printed->state.pegs[peg]);
        for (Span name; span_next_field(&rest, " ", &name); count++) {
            const Disk disk = names_find_disk(&reading->naming.names, game.puzzle, name);
            if (!game_has_disk(game, disk) || is_named[disk]) {
                return false;
            }
            is_named[disk] = true;
        }
    }
    return count == game_disk_count(game);
}

bool printed_shows(const Reading *reading, const PrintedState *printed, const Board *board) {
    const bool has_further_pegs = printed->state.printed >> board->game.pegs != 0;
    return !has_further_pegs &&
           state_first_difference(&printed->state, board, reading_spelling(reading)) == PEG_NONE;
}

bool printed_implies_move(const Run *run, const PrintedState *printed, Move *move) {
    Board board = run->board;
    for (uint8_t from = 0; from < board.game.pegs; from++) {
        if (board.height[from] == 0 ||
            state_shows_peg(&printed->state, from, &board, reading_spelling(run->reading))) {
            continue;
        }
        for (uint8_t to = 0; to < board.game.pegs; to++) {
            board_push(&board, to, board_pop(&board, from));
            if (printed_has_peg(printed, to) && printed_shows(run->reading, printed, &board)) {
                *move = (Move){.disk = DISK_NONE, .from = from, .to = to};
                return true;
            }
            board_push(&board, from, board_pop(&board, to));
        }
    }
    return false;
}

char *printed_text(const Run *run, const PrintedState *printed) {
    Buffer text = {0};
    for (size_t peg = 0; peg < MAX_PEGS; peg++) {
        if (printed_has_peg(printed, peg)) {
            char *disks = unicode_excerpt(buffer_span(&printed->state.pegs[peg]), KEPT_QUOTE_BYTES);
            buffer_printf(&text, "%s%s:%s", text.size > 0 ? " | " : "",
                          run->reading->naming.names.pegs[peg].text, disks);
            free(disks);
        }
    }
    return buffer_take(&text);
}
