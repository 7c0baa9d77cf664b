/* The fast path for long traces, which repeat themselves: between two moves of larger disks, the smallest
 * ones go through one of a few repeats. No larger disk bears on those moves, so what board_move made of a
 * repeat's lines holds wherever they come again with the small disks lying as they did. It never diagnoses.
 */
#ifndef HUGER_REPLAY_FAST_FAST_REPEATS_H
#define HUGER_REPLAY_FAST_FAST_REPEATS_H

#include "huger/read/reader.h"

typedef struct FastRepeats FastRepeats;

/* They serve one run, and are freed with free(). */
FastRepeats *fast_repeats_new(Game game);

/* Takes up to `most` right moves of a trace, which is at most BATCH_MOVES, as an event that says where they
 * lead; NULL where it takes none. */
Event *fast_repeats_take(FastRepeats *repeats, Reader *reader, const Board *board, size_t most);

#endif
