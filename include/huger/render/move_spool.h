/* Moves kept for later, two bytes each: in memory at first, then in a scratch file. */
#ifndef HUGER_RENDER_MOVE_SPOOL_H
#define HUGER_RENDER_MOVE_SPOOL_H

#include "huger/base/buffer.h"
#include "huger/board/board.h"

enum { TAPE_CHUNK_MOVES = 4096 };

/* A zeroed one is empty. */
typedef struct {
    Buffer recent;
    bool has_file;
    int file;
    uint64_t filed; /* moves */
    int error;      /* an errno value; once set, moves are lost */
} Tape;

void tape_add(Tape *tape, const Move *moves, size_t count);
uint64_t tape_length(const Tape *tape);
/* Reads up to TAPE_CHUNK_MOVES of the moves from `at` up to `end`. Returns their number: 0 on an error. */
size_t tape_read(Tape *tape, uint64_t at, uint64_t end, Move moves[TAPE_CHUNK_MOVES]);
/* A new string that explains the error, or NULL where there has been none. */
char *tape_failure(const Tape *tape);
/* Leaves it empty. */
void tape_free(Tape *tape);

#endif
