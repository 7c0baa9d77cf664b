#include "huger/render/move_spool.h"

#include <errno.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/memory.h"

enum { MOVE_BYTES = 2, MOST_IN_MEMORY = 256 * 1024 };

uint64_t tape_length(const Tape *tape) {
    return tape->filed + tape->recent.size / MOVE_BYTES;
}

static void spill(Tape *tape) {
    if (!tape->has_file) {
        tape->file = file_open_scratch();
        tape->has_file = tape->file >= 0;
    }
    if (!tape->has_file || !file_write_all(tape->file, buffer_span(&tape->recent))) {
        tape->error = errno;
    }
    tape->filed = tape_length(tape);
    tape->recent.size = 0;
}

void tape_add(Tape *tape, const Move *moves, size_t count) {
    char *bytes = buffer_reserve(&tape->recent, count * MOVE_BYTES);
    for (size_t i = 0; i < count; i++) {
        bytes[MOVE_BYTES * i] = (char)moves[i].disk;
        bytes[MOVE_BYTES * i + 1] = (char)(moves[i].from * MAX_PEGS + moves[i].to);
    }
    tape->recent.size += count * MOVE_BYTES;
    if (tape->recent.size > MOST_IN_MEMORY) {
        spill(tape);
    }
}

size_t tape_read(Tape *tape, uint64_t at, uint64_t end, Move moves[TAPE_CHUNK_MOVES]) {
    uint8_t chunk[TAPE_CHUNK_MOVES * MOVE_BYTES];
    const uint8_t *bytes = chunk;
    const size_t count = (size_t)MIN((at < tape->filed ? MIN(end, tape->filed) : end) - at, TAPE_CHUNK_MOVES);
    if (count == 0 || tape->error != 0) {
        return 0;
    }
    if (at >= tape->filed) {
        bytes = (const uint8_t *)tape->recent.data + (at - tape->filed) * MOVE_BYTES;
    } else if (pread(tape->file, chunk, count * MOVE_BYTES, (off_t)(at * MOVE_BYTES)) !=
               (ssize_t)(count * MOVE_BYTES)) {
        tape->error = EIO;
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        moves[i] = (Move){bytes[MOVE_BYTES * i], bytes[MOVE_BYTES * i + 1] / MAX_PEGS,
                          bytes[MOVE_BYTES * i + 1] % MAX_PEGS, 0};
    }
    return count;
}

char *tape_failure(const Tape *tape) {
    return tape->error == 0 ? NULL
                            : memory_printf("cannot keep the moves in a scratch file (see TMPDIR): %s",
                                            strerror(tape->error));
}

void tape_free(Tape *tape) {
    if (tape->has_file) {
        close(tape->file);
    }
    buffer_free(&tape->recent);
    *tape = (Tape){0};
}
