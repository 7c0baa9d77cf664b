#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/render/buffered_show.h"
#include "huger/render/run_store.h"

typedef struct {
    RunStore store;
    const BufferedFormat *format;
} BufferedShow;

static void begin(Show *show, const ShownPart *take) {
    const BufferedFormat *format = ((BufferedShow *)show)->format;
    run_store_begin(show, take);
    if (((RunStore *)show)->run_count > format->most_runs) {
        show->failure = memory_printf("%s holds %zu runs at most; choose one with --run", format->name,
                                      format->most_runs);
    }
}

static void keep_moves(Show *show, const Move *moves, size_t count) {
    const BufferedFormat *format = ((BufferedShow *)show)->format;
    if (move_spool_length(&((RunStore *)show)->spool) + count > format->most_moves) {
        show->failure =
            memory_printf("%s holds %zu moves at most; choose some with --steps A-B, or a still with --at K",
                          format->name, format->most_moves);
    } else {
        run_store_moves(show, moves, count);
    }
}

static void finish(Show *show) {
    RunStore *store = (RunStore *)show;
    const size_t length = show->failure == NULL ? (size_t)move_spool_length(&store->spool) : 0;
    Move *moves = memory_zeroed(length + SPOOL_CHUNK_MOVES, sizeof *moves);
    for (size_t at = 0, read; (read = move_spool_read(&store->spool, at, length, moves + at)) > 0;) {
        at += read;
    }
    WholeRun *runs = memory_zeroed(store->run_count + 1, sizeof *runs);
    show->failure = show->failure != NULL ? show->failure : move_spool_failure(&store->spool);
    for (size_t i = 0; i < store->run_count && show->failure == NULL; i++) {
        const StoredRun *stored = &store->runs[i];
        runs[i] = (WholeRun){stored->take, stored->ending, stored->lineage, moves + stored->at,
                             (size_t)stored->count};
    }
    if (show->failure == NULL && store->run_count > 0) {
        show->failure = ((BufferedShow *)show)->format->write(show->stage, runs, store->run_count);
    }
    free(runs);
    free(moves);
    run_store_free(store);
}

Show *show_buffered(const Stage *stage, const BufferedFormat *format) {
    BufferedShow *runs = memory_zeroed(1, sizeof *runs);
    runs->store.show = (Show){begin,  keep_moves,     run_store_end,
                              finish, .stage = stage, .follows_calls = stage->calls || format->has_calls};
    runs->format = format;
    return &runs->store.show;
}
