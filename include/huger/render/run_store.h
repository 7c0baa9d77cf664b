/* Whole runs, kept for the outputs that must see the end before they start. */
#ifndef HUGER_RENDER_RUN_STORE_H
#define HUGER_RENDER_RUN_STORE_H

#include "huger/render/move_spool.h"
#include "huger/render/show.h"

typedef struct {
    ShownPart take;
    Ending ending;
    Lineage lineage;
    uint64_t at; /* on the spool */
    uint64_t count;
    Board *checkpoints; /* evenly spaced, the first at the start */
    size_t checkpoint_count;
    Names *own_names; /* NULL where the take shares those of the run before */
} StoredRun;

/* The first member of a show that uses it. */
typedef struct {
    Show show;
    MoveSpool spool;
    StoredRun *runs;
    size_t run_count;
    Board board;
} RunStore;

/* These three are a show's own calls. */
void run_store_begin(Show *show, const ShownPart *take);
void run_store_moves(Show *show, const Move *moves, size_t count);
void run_store_end(Show *show, const Ending *ending);

/* The board after a run's first `count` moves, and the last of them (where there is one). */
Board run_store_seek(RunStore *store, const StoredRun *stored, uint64_t count, Move *last);
void run_store_free(RunStore *store);

#endif
