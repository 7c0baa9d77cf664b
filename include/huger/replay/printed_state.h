/* One state or picture as it was printed, gathered from the events that hold its pegs. */
#ifndef HUGER_REPLAY_PRINTED_STATE_H
#define HUGER_REPLAY_PRINTED_STATE_H

#include "huger/replay/run.h"

/* Where a peg's disks stand in its kept line. */
typedef struct {
    bool known;
    size_t at;
    size_t size;
} CellPlace;

/* A zeroed one is empty. */
typedef struct {
    State state;
    KeptLine lines[MAX_PEGS];
    CellPlace places[MAX_PEGS];
    bool drawn; /* it is a picture, and these are its rows and its disks */
    Buffer picture;
    DrawnDisks disks;
} PrintedState;

void printed_free(PrintedState *printed);
/* Adds one of an event's cells. */
void printed_add_cell(PrintedState *printed, const Reading *reading, const Event *event, const Cell *cell);

static inline bool printed_has_peg(const PrintedState *printed, size_t peg) {
    return (printed->state.printed >> peg & 1) != 0;
}

static inline size_t printed_peg_count(const PrintedState *printed) {
    return (size_t)__builtin_popcount(printed->state.printed);
}

static inline bool printed_is_empty(const PrintedState *printed) {
    return printed->state.printed == 0;
}

/* The line of its first peg. It must have one. */
static inline const KeptLine *printed_first_line(const PrintedState *printed) {
    return &printed->lines[__builtin_ctz(printed->state.printed)];
}

/* Finds a legal position that is printed so, of any size and of either puzzle. */
bool printed_parse(const Reading *reading, const PrintedState *printed, Board *board);
/* True where it names each of the game's disks once, in any order, with blanks between the names. */
bool printed_holds_each_disk_once(const Reading *reading, const PrintedState *printed, Game game);
/* True where each peg that it has is as on the board. */
bool printed_shows(const Reading *reading, const PrintedState *printed, const Board *board);
/* Finds the one move that turns the run's board into it. That move may be illegal. */
bool printed_implies_move(const Run *run, const PrintedState *printed, Move *move);

/* A new string, such as "A: 3 2 | B: | C: 1". */
char *printed_text(const Run *run, const PrintedState *printed);

#endif
