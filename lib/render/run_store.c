#include "huger/render/run_store.h"

#include <stdlib.h>

#include "huger/base/memory.h"

/* About a millisecond's replay. */
enum { CHECKPOINT_MOVES = 1 << 18 };

static void add_checkpoint(StoredRun *stored, const Board *board) {
    stored->checkpoints = memory_grow(stored->checkpoints, stored->checkpoint_count, sizeof *board);
    stored->checkpoints[stored->checkpoint_count++] = *board;
}

void run_store_begin(Show *show, const ShownPart *take) {
    RunStore *store = (RunStore *)show;
    store->runs = memory_grow(store->runs, store->run_count, sizeof *store->runs);
    StoredRun *stored = &store->runs[store->run_count++];
    *stored = (StoredRun){*take, .at = move_spool_length(&store->spool)};
    if (store->run_count > 1 && memcmp(stored[-1].take.names, take->names, sizeof *take->names) == 0) {
        stored->take.names = stored[-1].take.names;
    } else {
        stored->take.names = stored->own_names = memory_copy(take->names, sizeof *take->names);
    }
    store->board = take->start;
    add_checkpoint(stored, &store->board);
}

void run_store_moves(Show *show, const Move *moves, size_t count) {
    RunStore *store = (RunStore *)show;
    StoredRun *stored = &store->runs[store->run_count - 1];
    move_spool_add(&store->spool, moves, count);
    for (size_t at = 0; at < count;) {
        const size_t played =
            board_play(&store->board, moves + at,
                       (size_t)MIN(count - at, CHECKPOINT_MOVES - stored->count % CHECKPOINT_MOVES));
        at += played;
        stored->count += played;
        if (stored->count % CHECKPOINT_MOVES == 0) {
            add_checkpoint(stored, &store->board);
        }
    }
    show->failure = move_spool_failure(&store->spool);
}

void run_store_end(Show *show, const Ending *ending) {
    RunStore *store = (RunStore *)show;
    StoredRun *stored = &store->runs[store->run_count - 1];
    stored->ending = *ending;
    stored->lineage = show->lineage;
    if (!stored->take.still && !ending->broken &&
        (!stored->take.last_step.known || stored->take.last_step.value < stored->take.done + stored->count)) {
        stored->take.last_step = count_of(stored->take.done + stored->count);
    }
}

Board run_store_seek(RunStore *store, const StoredRun *stored, uint64_t count, Move *last) {
    const uint64_t checkpoint = count == 0 ? 0 : (count - 1) / CHECKPOINT_MOVES;
    Board board = stored->checkpoints[checkpoint];
    Move moves[SPOOL_CHUNK_MOVES];
    uint64_t at = stored->at + checkpoint * CHECKPOINT_MOVES;
    for (size_t read; (read = move_spool_read(&store->spool, at, stored->at + count, moves)) > 0;
         at += read) {
        board_play(&board, moves, read);
        *last = moves[read - 1];
    }
    return board;
}

void run_store_free(RunStore *store) {
    for (size_t i = 0; i < store->run_count; i++) {
        free(store->runs[i].checkpoints);
        free(store->runs[i].own_names);
    }
    free(store->runs);
    move_spool_free(&store->spool);
}
