#include "state_meaning.h"

#include "huger/base/memory.h"

#include <stdlib.h>

static bool parse_sample(const StateSamples *samples, size_t index, const Meaning *meaning,
                         const Names *names, State *state, Board *board) {
    const RawCells *cells = &samples->items[index].cells;
    state_clear(state);
    for (size_t peg = 0; peg < cells->count; peg++) {
        cells_store(cells->cells[peg].disks, &samples->syntax, meaning->zero == ZERO_IS_EMPTY,
                    &state->pegs[peg]);
    }
    return state_parse(state, meaning->puzzle, (uint8_t)cells->count, (Spelling){names, meaning->top_first},
                       board);
}

static uint8_t peg_of_smallest_disk(const Board *board) {
    return board_peg_of(board, (Disk)(game_largest_disk(board->game) + game_disk_count(board->game) - 1));
}

static void weigh(const StateSamples *samples, const Names *names, State *state, Meaning *meaning) {
    bool smallest_disk_moves = false;
    Board last = {.game.pegs = 0};
    for (size_t i = 0; i < samples->count; i++) {
        Board board;
        if (!parse_sample(samples, i, meaning, names, state, &board)) {
            continue;
        }
        if (i == 0) {
            meaning->first_is_legal = true;
            meaning->first_is_tower = board_tower_peg(&board) != PEG_NONE;
        }
        if (meaning->legal == 0) {
            meaning->disks = game_disk_count(board.game);
            meaning->source_cell = board_peg_of(&board, game_largest_disk(board.game));
        }
        /* The first move shows in the first state, or in the second where the first is the start. */
        const uint8_t smallest_at = peg_of_smallest_disk(&board);
        if (smallest_at != meaning->source_cell) {
            if (!smallest_disk_moves && i < 2) {
                meaning->target_cell = smallest_at;
            }
            smallest_disk_moves = true;
        }
        meaning->legal++;
        meaning->chained += board_leads_to(&last, &board);
        last = board;
    }
    /* States that never change are wrong whichever peg is which, so any other cell will do for the target. */
    if (!smallest_disk_moves && meaning->legal > 2) {
        meaning->target_cell = meaning->source_cell == 0 ? 1 : 0;
    }
}

/* Illegal moves can leave more states that are legal upside down, so the first state counts for much. */
static size_t support_of(const Meaning *meaning) {
    if (meaning->first_is_tower) {
        return 4 * meaning->legal;
    }
    return meaning->first_is_legal ? 3 * meaning->legal : meaning->legal;
}

Meaning meaning_find(const StateSamples *samples, bool has_banner, const NameStyle *naming) {
    /* Of two that do equally well, the earlier wins. */
    const Puzzle other_puzzle = naming->puzzle == PUZZLE_HUGER ? PUZZLE_HANOI : PUZZLE_HUGER;
    const Meaning from_bottom[] = {{.puzzle = naming->puzzle},
                                   {.puzzle = other_puzzle},
                                   {.puzzle = PUZZLE_HANOI, .zero = ZERO_IS_EMPTY},
                                   {.puzzle = PUZZLE_HANOI, .zero = ZERO_IS_A_DISK}};
    const size_t ways = has_banner ? LENGTH_OF(from_bottom) : 2 * LENGTH_OF(from_bottom);
    NameStyle *from_zero = NULL; /* it is large, and seldom needed */
    State state = {0};
    Meaning best = {.puzzle = naming->puzzle, .source_cell = MAX_PEGS, .target_cell = MAX_PEGS};
    for (size_t way = 0; way < ways && best.legal < samples->count; way++) {
        Meaning meaning = from_bottom[way % LENGTH_OF(from_bottom)];
        meaning.top_first = way >= LENGTH_OF(from_bottom);
        meaning.target_cell = MAX_PEGS;
        if (meaning.zero == ZERO_IS_A_DISK && from_zero == NULL) {
            from_zero = memory_copy(naming, sizeof *naming);
            naming_count_disks_from_zero(from_zero);
        }
        weigh(samples, meaning.zero == ZERO_IS_A_DISK ? &from_zero->names : &naming->names, &state, &meaning);
        if (support_of(&meaning) > support_of(&best)) {
            best = meaning;
        }
    }
    free(from_zero);
    state_free(&state);
    return best;
}
