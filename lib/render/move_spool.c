#include "huger/render/move_spool.h"

#include <errno.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/memory.h"

enum { MOVE_BYTES = 2, MOST_IN_MEMORY = 256 * 1024 };

uint64_t move_spool_length(const MoveSpool *spool) {
    return spool->filed + spool->recent.size / MOVE_BYTES;
}

static void spill(MoveSpool *spool) {
    if (!spool->has_file) {
        spool->file = file_open_scratch();
        spool->has_file = spool->file >= 0;
    }
    if (!spool->has_file || !file_write_all(spool->file, buffer_span(&spool->recent))) {
        spool->error = errno;
    }
    spool->filed = move_spool_length(spool);
    spool->recent.size = 0;
}

void move_spool_add(MoveSpool *spool, const Move *moves, size_t count) {
    char *bytes = buffer_reserve(&spool->recent, count * MOVE_BYTES);
    for (size_t i = 0; i < count; i++) {
        bytes[MOVE_BYTES * i] = (char)moves[i].disk;
        bytes[MOVE_BYTES * i + 1] = (char)(moves[i].from * MAX_PEGS + moves[i].to);
    }
    spool->recent.size += count * MOVE_BYTES;
    if (spool->recent.size > MOST_IN_MEMORY) {
        spill(spool);
    }
}

size_t move_spool_read(MoveSpool *spool, uint64_t at, uint64_t end, Move moves[SPOOL_CHUNK_MOVES]) {
    uint8_t chunk[SPOOL_CHUNK_MOVES * MOVE_BYTES];
    const uint8_t *bytes = chunk;
    const size_t count =
        (size_t)MIN((at < spool->filed ? MIN(end, spool->filed) : end) - at, SPOOL_CHUNK_MOVES);
    if (count == 0 || spool->error != 0) {
        return 0;
    }
    if (at >= spool->filed) {
        bytes = (const uint8_t *)spool->recent.data + (at - spool->filed) * MOVE_BYTES;
    } else if (pread(spool->file, chunk, count * MOVE_BYTES, (off_t)(at * MOVE_BYTES)) !=
               (ssize_t)(count * MOVE_BYTES)) {
        spool->error = EIO;
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        moves[i] = (Move){bytes[MOVE_BYTES * i], bytes[MOVE_BYTES * i + 1] / MAX_PEGS,
                          bytes[MOVE_BYTES * i + 1] % MAX_PEGS, 0};
    }
    return count;
}

char *move_spool_failure(const MoveSpool *spool) {
    return spool->error == 0 ? NULL
                             : memory_printf("cannot keep the moves in a scratch file (see TMPDIR): %s",
                                             strerror(spool->error));
}

void move_spool_free(MoveSpool *spool) {
    if (spool->has_file) {
        close(spool->file);
    }
    buffer_free(&spool->recent);
    *spool = (MoveSpool){0};
}
