#include "state_slips.h"

static Board slipped(Board board, Move last, StateSlip slip) {
    if (slip >= STATE_STALE) {
        const Disk disk = slip == STATE_NOT_POPPED ? board_top(&board, last.to) : board_pop(&board, last.to);
        if (slip != STATE_NOT_PUSHED) {
            board_push(&board, last.from, disk);
        }
    }
    for (size_t peg = 0; (slip == STATE_RENUMBERED || slip == STATE_RECOLOURED) && peg < board.game.pegs;
         peg++) {
        for (Disk *disk = board.stack[peg] + 1; disk <= board.stack[peg] + board.height[peg]; disk++) {
            *disk =
                (slip == STATE_RENUMBERED ? disk_from_other_end : disk_in_other_colour)(board.game, *disk);
        }
    }
    return board;
}

uint32_t state_slips_fitting(const Run *run, Move last, const State *printed) {
    uint32_t fitting = 0;
    for (StateSlip slip = STATE_TOP_FIRST; slip < (run->moves > 0 ? STATE_SLIP_COUNT : STATE_STALE); slip++) {
        const Board board = slipped(run->board, last, slip);
        Spelling spelling = reading_spelling(run->reading);
        spelling.top_first ^= slip == STATE_TOP_FIRST;
        fitting |= (uint32_t)(state_first_difference(printed, &board, spelling) == PEG_NONE) << slip;
    }
    /* What fits a right board too explains nothing. */
    return state_first_difference(printed, &run->board, reading_spelling(run->reading)) == PEG_NONE ? 0
                                                                                                    : fitting;
}
