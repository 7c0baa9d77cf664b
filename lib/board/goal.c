#include "huger/board/goal.h"

Goal goal_default(Game game) {
    const Board position =
        game.puzzle == PUZZLE_HUGER ? board_sorted(game, 1, 2) : board_tower(game, game.pegs - 1U);
    return goal_at(&position);
}

Goal goal_at(const Board *position) {
    return (Goal){.position = *position, .start_peg = PEG_NONE};
}

Goal goal_any(const Board *start) {
    return (Goal){.position = board_empty(start->game), .any = true, .start_peg = board_tower_peg(start)};
}

static bool colours_are_apart(const Board *board) {
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        if (board->height[peg] != 0 && board->height[peg] != board->game.size) {
            return false;
        }
        for (size_t level = 2; level <= board->height[peg]; level++) {
            if (disk_colour(board->stack[peg][level]) != disk_colour(board->stack[peg][1])) {
                return false;
            }
        }
    }
    return true;
}

bool goal_reached(const Goal *goal, const Board *board) {
    if (!goal->any) {
        return board_equal(&goal->position, board);
    }
    if (board->game.puzzle == PUZZLE_HUGER) {
        return colours_are_apart(board);
    }
    const uint8_t peg = board_tower_peg(board);
    return peg != PEG_NONE && peg != goal->start_peg;
}

bool goal_equal(const Goal *a, const Goal *b) {
    return a->any == b->any && a->start_peg == b->start_peg && board_equal(&a->position, &b->position);
}

size_t goal_positions(const Goal *goal, Board positions[MAX_GOAL_POSITIONS]) {
    const Game game = goal->position.game;
    size_t count = 0;
    if (!goal->any) {
        positions[count++] = goal->position;
    } else if (game.puzzle == PUZZLE_HUGER) {
        for (size_t black = 1; black <= 3; black++) {
            positions[count++] = board_sorted(game, black % 3, (black + 1) % 3);
            positions[count++] = board_sorted(game, black % 3, (black + 2) % 3);
        }
    } else {
        for (size_t peg = game.pegs; peg-- > 0;) {
            if (peg != goal->start_peg) {
                positions[count++] = board_tower(game, peg);
            }
        }
    }
    return count;
}
