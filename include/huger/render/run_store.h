/* Whole runs, kept for the outputs that must see the end before they start. */
#ifndef HUGER_RENDER_RUN_STORE_H
#define HUGER_RENDER_RUN_STORE_H

#include "huger/render/move_spool.h"
#include "huger/render/show.h"

typedef struct {
    Take take;
    Ending ending;
    Lineage lineage;
    uint64_t at; /* on the tape */
    uint64_t count;
    Board *checkpoints; /* evenly spaced, the first at the start */
    size_t checkpoint_count;
    Names *own_names; /* NULL where the take shares those of the film before */
} Film;

/* The first member of a show that uses it. */
typedef struct {
    Show show;
    Tape tape;
    Film *films;
    size_t film_count;
    Board board;
} Shelf;

/* These three are a show's own calls. */
void shelf_begin(Show *show, const Take *take);
void shelf_moves(Show *show, const Move *moves, size_t count);
void shelf_end(Show *show, const Ending *ending);

/* The board after a film's first `count` moves, and the last of them (where there is one). */
Board shelf_seek(Shelf *shelf, const Film *film, uint64_t count, Move *last);
void shelf_free(Shelf *shelf);

#endif
