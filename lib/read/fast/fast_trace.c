#include "huger/read/fast/fast_trace.h"

#include <endian.h>

/* " F T\n", with a digit from 0 to 7 for each peg, as five little-endian bytes. */
#define TAIL_MASK UINT64_C(0xfff8fff8ff)
#define TAIL_BITS UINT64_C(0x0a30203020)

enum { SHORT_LINE = PLAIN_LINE_BYTES - 1, LONG_LINE = PLAIN_LINE_BYTES };

void fast_trace_prepare(TraceTable *table) {
    for (Puzzle puzzle = PUZZLE_HUGER; puzzle < PUZZLE_COUNT; puzzle++) {
        for (Disk disk = DISK_FIRST; disk <= DISK_LAST; disk++) {
            const Name name = default_disk_name(puzzle, disk);
            table
                ->disks[puzzle][(uint8_t)name.text[0] | (name.size == 1 ? ' ' : (uint8_t)name.text[1]) << 8] =
                disk;
        }
    }
}

static inline void store(Move *move, Disk disk, uint64_t tail) {
    const uint32_t packed = htole32(disk | (uint32_t)(tail & 0x0700) | (uint32_t)(tail >> 8 & 0x070000));
    memcpy(move, &packed, sizeof packed);
}

size_t fast_trace_decode(const TraceTable *table, Puzzle puzzle, Span *text, Move *moves, size_t most) {
    const Disk *const disks = table->disks[puzzle];
    const char *at = text->data;
    /* As many lines as are sure to fit, so that the loop need not watch for the end. */
    most = MIN(text->size / LONG_LINE, most);
    size_t count = 0;
#pragma GCC unroll 4
    for (; count < most; count++) {
        uint64_t word = 0;
        memcpy(&word, at, sizeof word);
        word = le64toh(word);
        const Disk disk = disks[word & UINT16_MAX];
        if (disk == DISK_NONE) {
            break;
        }
        if (__builtin_expect((word >> 8 & TAIL_MASK) == TAIL_BITS, 1)) {
            store(&moves[count], disk, word >> 8);
            at += SHORT_LINE;
        } else if ((word >> 16 & TAIL_MASK) == TAIL_BITS) {
            store(&moves[count], disk, word >> 16);
            at += LONG_LINE;
        } else {
            break;
        }
    }
    *text = span_between(at, span_end(*text));
    return count;
}
