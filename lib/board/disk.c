#include "huger/board/disk.h"

uint32_t disk_number(Puzzle puzzle, Disk disk) {
    return puzzle == PUZZLE_HUGER ? disk / 2U : DISK_LAST + 1U - disk;
}

uint32_t disk_girth(Game game, Disk disk) {
    const uint32_t number = disk_number(game.puzzle, disk);
    return game.puzzle == PUZZLE_HUGER ? game.size + 1U - number : number;
}

Disk disk_from_other_end(Game game, Disk disk) {
    const uint32_t number = game.size + 1U - disk_number(game.puzzle, disk);
    return game.puzzle == PUZZLE_HANOI ? hanoi_disk(number) : huger_disk(number, disk_colour(disk));
}

Disk disk_in_other_colour(Game game, Disk disk) {
    return game.puzzle == PUZZLE_HUGER ? disk_twin(disk) : disk;
}

uint32_t puzzle_disks_per_size(Puzzle puzzle) {
    return puzzle == PUZZLE_HUGER ? 2 : 1;
}

uint32_t game_disk_count(Game game) {
    return game.size * puzzle_disks_per_size(game.puzzle);
}

Disk game_largest_disk(Game game) {
    return game.puzzle == PUZZLE_HUGER ? huger_disk(1, COLOUR_BLACK) : hanoi_disk(game.size);
}

bool game_has_disk(Game game, Disk disk) {
    return disk >= DISK_FIRST && disk <= DISK_LAST && disk_number(game.puzzle, disk) <= game.size;
}

bool game_equal(Game a, Game b) {
    return a.puzzle == b.puzzle && a.size == b.size && a.pegs == b.pegs;
}

MoveSet moves_among(uint32_t pegs) {
    const MoveSet each_row = UINT64_C(0x0101010101010101);
    const MoveSet to_itself = UINT64_C(0x8040201008040201);
    return pegs == 0 ? 0 : (each_row >> (MAX_PEGS - pegs) * MAX_PEGS) * ((1U << pegs) - 1) & ~to_itself;
}
