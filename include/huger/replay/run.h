/* One game in an input, as far as it has been replayed. */
#ifndef HUGER_RUN_H
#define HUGER_RUN_H

#include "huger/base/buffer.h"
#include "huger/board/goal.h"
#include "huger/read/event.h"
#include "huger/read/reading.h"
#include "huger/replay/fault.h"
#include "huger/solve/solver.h"

enum { REMEMBERED_MOVES = 160, MAX_ASSUMPTIONS = 16 };

/* What an input says of its own run, in a header or an opening state. */
typedef struct {
    bool bannered;
    bool headed;
    bool has_start;
    Board start;
    Board goal;          /* only a header has one */
    uint64_t first_step; /* 0 where none is given */
} Claims;

/* Ways to get a state wrong. */
typedef enum {
    STATE_TOP_FIRST,
    STATE_RENUMBERED, /* from the other end */
    STATE_RECOLOURED,
    STATE_STALE, /* as before the move */
    STATE_NOT_POPPED,
    STATE_NOT_PUSHED,
    STATE_SLIP_COUNT
} StateSlip;

/* What was written, right or wrong, for telling why. */
typedef struct {
    Move moves[REMEMBERED_MOVES]; /* the first ones, going on past a broken rule */
    uint64_t count;               /* of all moves seen */
    bool has_state;
    Board state;          /* the first wrong state, where it is a legal position */
    DrawnDisks drawn;     /* in that state, where it is a picture */
    uint32_t state_slips; /* a bit for each that turns the board into that state */
    bool prints_states;
    uint32_t opening_filled; /* a bit for each peg that has a disk in the opening state */
    bool says_done;
} Written;

typedef struct {
    uint64_t number; /* from 1 */
    const Reading *reading;
    Claims claims;
    bool sized; /* false where nothing gave a size, so that the boards mean nothing */
    bool extra;
    bool is_last; /* known once it is finished */
    Board start;
    Goal goal;
    uint64_t first_step;      /* 0 unless it is a slice */
    Count stated_moves;       /* by a header */
    uint64_t announced_moves; /* by the text before them, or else those of the usual solution */
    const Template *template; /* the config's */
    char *assumed[MAX_ASSUMPTIONS];
    size_t assumed_count;

    Board board;
    uint64_t moves;              /* legal ones */
    uint64_t last_line;          /* of its last move, or of its opening */
    bool stopped;                /* a fault has ended the replay */
    bool lost;                   /* a doubt has left the board unknown, so every later fault is one too */
    bool moves_proven;           /* the way that moves are read was given, or has been right */
    bool states_proven;          /* the same for states and pictures */
    Fault *faults[ASPECT_COUNT]; /* the first of each */
    Written written;
} Run;

/* Legal moves in a row. Each names the disk that it moved. */
typedef struct {
    const Board *before;
    const Move *moves;
    size_t count;
    uint64_t done; /* the run's moves before these */
    uint64_t line;
    size_t lines_per_move; /* where that is 0, each move has an equal share of `text` */
    Span text;             /* starts with the first move's line */
    const Telling *exact;  /* unless NULL, the text is whole steps as this writes them, from after its step */
} Batch;

uint64_t batch_line(const Batch *batch, size_t index);
Span batch_quote(const Batch *batch, size_t index);
/* The board before move `index`. */
Board batch_board(const Batch *batch, size_t index);

/* Keeps the fault, unless its aspect has one that is as certain. One against the rules stops the run. */
void run_add_fault(Run *run, Fault *fault);
/* True where a fault in this aspect would still be news. */
bool run_minds(const Run *run, Aspect aspect);
bool run_is_solved(const Run *run);
/* Frees what the run still owns. */
void run_clear(Run *run);

/* New strings, in the input's own names: "disk 1 from peg A to peg C" and "A: 3 2 | B: | C: 1". */
char *run_move_text(const Run *run, Move move);
char *run_board_text(const Run *run, const Board *board);
/* "every disk on peg C", "black on peg 1 and garnet on peg 2", or the position. */
char *run_goal_text(const Run *run, const Goal *goal);

#endif
