#include "huger/board/board.h"

#include "huger/base/random.h"

#include <string.h>

size_t board_play(Board *board, const Move *moves, size_t count) {
    Disk moved = DISK_NONE;
    size_t made = 0;
    while (made < count && board_move(board, moves[made].from, moves[made].to, &moved) == RULE_KEPT) {
        made++;
    }
    return made;
}

Board board_empty(Game game) {
    return (Board){game, moves_among(game.pegs) & ~game.barred, .shift = game.puzzle == PUZZLE_HUGER};
}

Board board_barring(const Board *board, MoveSet barred) {
    Board copy = *board;
    copy.game.barred = barred;
    copy.allowed = moves_among(copy.game.pegs) & ~barred;
    return copy;
}

Board board_tower(Game game, size_t peg) {
    Board board = board_empty(game);
    for (Disk disk = game_largest_disk(game); game_has_disk(game, disk); disk++) {
        board_push(&board, peg, disk);
    }
    return board;
}

Board board_sorted(Game game, size_t black_peg, size_t garnet_peg) {
    Board board = board_empty(game);
    for (uint32_t pair = 1; pair <= game.size; pair++) {
        board_push(&board, black_peg, huger_disk(pair, COLOUR_BLACK));
        board_push(&board, garnet_peg, huger_disk(pair, COLOUR_GARNET));
    }
    return board;
}

Board board_scrambled(Game game, uint64_t seed) {
    Board board = board_empty(game);
    Random random = {seed};
    for (uint32_t i = 0; i < game.size; i++) {
        if (game.puzzle == PUZZLE_HANOI) {
            board_push(&board, random_below(&random, game.pegs), hanoi_disk(game.size - i));
            continue;
        }
        const Disk lower = huger_disk(i + 1, random_below(&random, 2) == 0 ? COLOUR_BLACK : COLOUR_GARNET);
        board_push(&board, random_below(&random, game.pegs), lower);
        board_push(&board, random_below(&random, game.pegs), disk_twin(lower));
    }
    return board;
}

void board_push(Board *board, size_t peg, Disk disk) {
    board->stack[peg][++board->height[peg]] = disk;
}

Disk board_pop(Board *board, size_t peg) {
    return board->stack[peg][board->height[peg]--];
}

bool board_bears(const Board *board, size_t peg, Disk disk) {
    return (disk | board->shift) >= board_top(board, peg);
}

bool board_equal(const Board *a, const Board *b) {
    if (!game_equal(a->game, b->game) || memcmp(a->height, b->height, sizeof a->height) != 0) {
        return false;
    }
    for (size_t peg = 0; peg < a->game.pegs; peg++) {
        if (memcmp(&a->stack[peg][1], &b->stack[peg][1], a->height[peg]) != 0) {
            return false;
        }
    }
    return true;
}

uint8_t board_tower_peg(const Board *board) {
    for (uint8_t peg = 0; peg < board->game.pegs; peg++) {
        if (board->height[peg] == game_disk_count(board->game)) {
            return peg;
        }
    }
    return PEG_NONE;
}

uint8_t board_peg_of(const Board *board, Disk disk) {
    for (uint8_t peg = 0; peg < board->game.pegs; peg++) {
        if (memchr(&board->stack[peg][1], disk, board->height[peg]) != NULL) {
            return peg;
        }
    }
    return PEG_NONE;
}

bool board_leads_to(const Board *before, const Board *after) {
    bool found = false;
    for (size_t i = 0; i < (size_t)before->game.pegs * before->game.pegs && !found; i++) {
        Board board = *before;
        Disk disk = DISK_NONE;
        found = board_move(&board, i / board.game.pegs, i % board.game.pegs, &disk) == RULE_KEPT &&
                board_equal(&board, after);
    }
    return found;
}
