/* Moves kept for later, two bytes each: in memory at first, then in a scratch file. */
#ifndef HUGER_RENDER_MOVE_SPOOL_H
#define HUGER_RENDER_MOVE_SPOOL_H

#include "huger/base/buffer.h"
#include "huger/board/board.h"

enum { SPOOL_CHUNK_MOVES = 4096 };

/* A zeroed one is empty. */
typedef struct {
    Buffer recent;
    bool has_file;
    int file;
    uint64_t filed; /* moves */
    int error;      /* an errno value; once set, moves are lost */
} MoveSpool;

void move_spool_add(MoveSpool *spool, const Move *moves, size_t count);
uint64_t move_spool_length(const MoveSpool *spool);
/* Reads up to SPOOL_CHUNK_MOVES of the moves from `at` up to `end`. Returns their number: 0 on an error. */
size_t move_spool_read(MoveSpool *spool, uint64_t at, uint64_t end, Move moves[SPOOL_CHUNK_MOVES]);
/* A new string that explains the error, or NULL where there has been none. */
char *move_spool_failure(const MoveSpool *spool);
/* Leaves it empty. */
void move_spool_free(MoveSpool *spool);

#endif
