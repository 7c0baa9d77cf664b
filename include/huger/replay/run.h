/* One game in an input, as far as it has been replayed. */
#ifndef HUGER_RUN_H
#define HUGER_RUN_H

#include "huger/base/buffer.h"
#include "huger/board/goal.h"
#include "huger/replay/batch.h"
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

/* What was written, right or wrong, for telling why. */
typedef struct {
    Move moves[REMEMBERED_MOVES]; /* the first ones, going on past a broken rule */
    uint64_t count;               /* of all moves seen */
    bool prints_states;
    uint32_t opening_filled; /* a bit for each peg that has a disk in the opening state */
    bool says_done;
    bool nests_counts; /* its counts of moves come as calls within calls would print them */
} Written;

/* What the parts of a run rest on. A judge takes from these what its fault depends on. */
typedef struct {
    Grounds board; /* as the moves so far have left it */
    Grounds start; /* which peg the game starts on */
    Grounds goal;  /* which pegs it must end on */
} RunGrounds;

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
    uint64_t moves; /* legal ones */
    Move last_move;
    KeptLine last_move_line; /* or the run's opening, while it has no move */
    Span picture;            /* while one is being judged, its rows. Any fault that comes of it shows them */
    Written written;

    Trust trust;
    RunGrounds grounds;
    Fault *faults[ASPECT_COUNT]; /* of each aspect, the first that is certain, or else the first */
    bool stopped;                /* a fault has ended the replay */
} Run;

/* Takes over a fault that rests on these grounds, and has Trust weigh it. One against the rules stops the
 * run. */
void run_file_fault(Run *run, Fault *fault, Grounds grounds);
/* Weighs the faults again, by all that has come to light since they were filed. */
void run_weigh_faults(Run *run);
/* True where a further fault in this aspect might be kept. */
bool run_minds(const Run *run, Aspect aspect);
/* True where a doubt leaves it open whether the board is the program's. */
bool run_is_lost(const Run *run);

/* A new fault for a line that nothing accounts for, with the --skip option that would settle it. */
Fault *run_unreadable_fault(const Run *run, uint64_t step, const KeptLine *where, char *message);
/* Files such a fault at the next step, for a line that could be a move. */
void run_file_missed_line(Run *run, const KeptLine *where, char *message);

bool run_is_solved(const Run *run);
/* Finds the board after so many of its moves. That is known for the first moves, and for the last two. */
bool run_board_at(const Run *run, uint64_t step, Board *board);
/* Frees what the run still owns. */
void run_clear(Run *run);

/* New strings, in the input's own names: "disk 1 from peg A to peg C" and "A: 3 2 | B: | C: 1". */
char *run_move_text(const Run *run, Move move);
char *run_board_text(const Run *run, const Board *board);
/* "every disk on peg C", "black on peg 1 and garnet on peg 2", or the position. */
char *run_goal_text(const Run *run, const Goal *goal);

#endif
