#include "level_memo.h"

#include "huger/base/memory.h"

#include <endian.h>

/* This runs for every row of every picture, so it takes eight bytes at a time. */
static size_t slot_of(Span line) {
    uint64_t hash = line.size;
    for (size_t at = 0; at < line.size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, line.data + at, sizeof word);
        const size_t bytes_past_end = sizeof word - MIN(line.size - at, sizeof word);
        hash = (hash ^ le64toh(word) << 8 * bytes_past_end) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 29;
    }
    return (hash >> 20) % MEMO_SLOTS;
}

Level level_memo_read(LevelMemo *memo, const PictureStyle *drawing, Screen *screen, Span line, Span *piece) {
    uint16_t *number = &memo->numbers[slot_of(line)];
    if (*number == 0) {
        memo->lines = memory_grow(memo->lines, memo->count, sizeof *memo->lines);
        memo->lines[memo->count].size = 0;
        *number = ++memo->count;
    }
    RememberedLine *remembered = &memo->lines[*number - 1];
    if (span_equal((Span){remembered->text, remembered->size}, line)) {
        *piece = line;
        return remembered->level;
    }
    *piece = screen_piece(line, false);
    Level level = {.kind = LEVEL_BLANK};
    if (!screen_is_jump(*piece, false)) {
        level = level_of_line(drawing, screen, *piece);
    }
    if (piece->size == line.size && line.size <= LONGEST_MEMO) {
        remembered->level = level;
        remembered->size = (uint8_t)line.size;
        memcpy(remembered->text, line.data, line.size);
    }
    return level;
}

void level_memo_clear(LevelMemo *memo) {
    memo->count = 0;
    memset(memo->numbers, 0, sizeof memo->numbers);
}
