#include "huger/text/position.h"

#include "huger/base/unicode.h"
#include "huger/text/names.h"

#include <stdlib.h>

void position_write(Buffer *out, const Board *board) {
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        buffer_text(out, peg > 0 ? "/" : "");
        for (size_t level = 1; level <= board->height[peg]; level++) {
            const Name name = default_disk_name(board->game.puzzle, board->stack[peg][level]);
            buffer_text(out, level > 1 ? "," : "");
            buffer_add(out, name_span(&name));
        }
    }
}

char *position_text(const Board *board) {
    Buffer out = {0};
    position_write(&out, board);
    return buffer_take(&out);
}

bool position_is_meant(Span text) {
    return span_count(text, '/') + span_count(text, ',') > 0;
}

Puzzle position_puzzle(Span text) {
    for (size_t i = 0; i < text.size; i++) {
        if (is_letter(text.data[i])) {
            return PUZZLE_HUGER;
        }
    }
    return PUZZLE_HANOI;
}

static bool place(Board *board, size_t peg, Span word, Buffer *why) {
    const Puzzle puzzle = board->game.puzzle;
    const Disk disk = default_disk_named(puzzle, word);
    const Name name = default_disk_name(puzzle, disk);
    if (disk == DISK_UNKNOWN) {
        char *shown = unicode_excerpt(word, 20);
        buffer_printf(why, "'%s' is not a disk (they are %s, with commas between them)", shown,
                      puzzle == PUZZLE_HUGER ? "A to AF and 1 to 32" : "1 to 64");
        free(shown);
        return false;
    }
    if (board_peg_of(board, disk) != PEG_NONE) {
        buffer_printf(why, "disk %s is there twice", name.text);
        return false;
    }
    if (!board_bears(board, peg, disk)) {
        const Name below = default_disk_name(puzzle, board_top(board, peg));
        buffer_printf(why, "disk %s lies on the smaller disk %s (each peg is listed from the bottom up)",
                      name.text, below.text);
        return false;
    }
    board_push(board, peg, disk);
    board->game.size = (uint8_t)MAX(board->game.size, disk_number(puzzle, disk));
    return true;
}

static bool is_complete(const Board *board, Buffer *why) {
    if (board->game.size == 0) {
        buffer_text(why, "it has no disks");
        return false;
    }
    for (Disk disk = game_largest_disk(board->game); game_has_disk(board->game, disk); disk++) {
        if (board_peg_of(board, disk) == PEG_NONE) {
            const Name name = default_disk_name(board->game.puzzle, disk);
            buffer_printf(why, "disk %s is missing", name.text);
            return false;
        }
    }
    return true;
}

bool position_parse(Span text, Puzzle puzzle, Board *board, Buffer *why) {
    const size_t pegs = span_count(text, '/') + 1;
    if (pegs < MIN_PEGS || pegs > (puzzle == PUZZLE_HUGER ? MIN_PEGS : MAX_PEGS)) {
        buffer_printf(why, "it lists %zu peg%s, and %s", pegs, plural(pegs),
                      puzzle == PUZZLE_HUGER ? "Huger has 3, as in A,1,B,2//"
                                             : "Hanoi has 3 to 8, as in 3/2,1/");
        return false;
    }
    *board = board_empty((Game){puzzle, 0, .pegs = (uint8_t)pegs});
    for (size_t peg = 0; peg < pegs; peg++) {
        Span disks = span_cut(&text, '/');
        for (Span word; span_next_field(&disks, ", \t\r\n", &word);) {
            if (!place(board, peg, word, why)) {
                return false;
            }
        }
    }
    return is_complete(board, why);
}
