/* Moves in a row, with the text that told them. Moves travel in batches so that the cost of a call is shared.
 */
#ifndef HUGER_REPLAY_BATCH_H
#define HUGER_REPLAY_BATCH_H

#include "huger/read/event.h"

/* Once a batch has been played, its moves are legal and each names the disk that it moved. */
typedef struct {
    const Board *before; /* NULL until it has been played */
    const Move *moves;
    size_t count;
    uint64_t done; /* the run's moves before these */
    uint64_t line;
    size_t lines_per_move; /* where that is 0, each move has an equal share of `text` */
    Span text;             /* starts with the first move's line */
    const Telling *exact;  /* unless NULL, the text is whole steps as this writes them, from after its step */
} Batch;

/* The moves of an EVENT_MOVES from `first` on, not yet played. */
Batch batch_of_event(const Event *event, size_t first);

uint64_t batch_line(const Batch *batch, size_t index);
Span batch_quote(const Batch *batch, size_t index);
/* The board before move `index`. */
Board batch_board(const Batch *batch, size_t index);

#endif
