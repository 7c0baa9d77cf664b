/* Plays moves as they were written. */
#ifndef HUGER_REPLAY_MOVES_H
#define HUGER_REPLAY_MOVES_H

#include "huger/replay/run.h"

typedef struct {
    Run *run;
    void *context;
    void (*announce)(void *context, const Batch *batch); /* of legal moves, once they are made */
    uint64_t limit;
    bool may_split; /* nothing marks the next run's start, so reaching the goal does */
} Mover;

/* Plays an event's moves from `first` on, and returns the index after the last one dealt with. That is short
 * of the end where the run may be over. */
size_t moves_play(Mover *mover, Event *event, size_t first);

/* Takes moves that have been proved right already, and lead to the telling's board. */
void moves_play_exact(Mover *mover, const Event *event, const Telling *telling, Span last_line);

/* Plays one move that two states in a row imply. */
void moves_play_implied(Mover *mover, Move move, const KeptLine *where);

/* After a broken rule, moves are only counted, in search of the next run. Returns as moves_play does, and
 * sets `exhausted` once that search has gone too far. */
size_t moves_skim(Run *run, const Event *event, size_t first, bool *exhausted);

void moves_remember(Written *written, const Move *moves, size_t count);

#endif
