/* The outputs of huger-render. Each is told of a run's beginning, its legal moves and its end. */
#ifndef HUGER_RENDER_SHOW_H
#define HUGER_RENDER_SHOW_H

#include "huger/base/sink.h"
#include "huger/board/goal.h"
#include "huger/check/aspects/divergence.h"
#include "huger/render/visuals.h"
#include "huger/replay/fault.h"
#include "huger/solve/solver.h"
#include "huger/text/template.h"

enum {
    MAX_PICTURE_MOVES = 2000,
    MAX_PICTURE_RUNS = 16,
    MAX_PAGE_MOVES = 1 << 22,
    MAX_PAGE_RUNS = 200,
    MAX_PLAYER_MOVES = 100000000,
    ENDING_MESSAGE_BYTES = 512
};

/* The part of a run that is shown. */
typedef struct {
    Board start;
    Goal goal;
    uint64_t done; /* the number of the move before the first */
    bool slice;
    Count last_step; /* of the run, where a header tells */
    bool still;      /* no moves follow */
    bool has_last;   /* a still knows the move that led to it */
    Move last;
    const Names *names; /* for pictures; they last until the run's end */
} ShownPart;

/* Steps here are numbered as they are shown, so that a slice's do not start at 1. */
typedef struct {
    bool solved;
    bool failed;
    char message[ENDING_MESSAGE_BYTES]; /* of the earliest fault */
    uint64_t fault_step;
    bool fault_is_of_move; /* so that its message describes the board before that step */
    bool broken;           /* the replay was stopped */
    bool illegal;          /* by this move, which comes after the last one */
    Move illegal_move;
    Count misnamed_step;
    Disk misnamed_as;
    Count stated_moves; /* where they are not the moves that were there */
} Ending;

typedef struct {
    Sink *sink;
    const Names *names;
    const Visuals *visuals;
    const Template *template;
    ColourDepth depth;
    bool live; /* the sink is a terminal that can be redrawn */
    Solver *solver;
    bool calls;                                                     /* beside the board */
    void (*progress)(void *context, uint64_t done, uint64_t total); /* in moves; may be NULL */
    void *context;
} Stage;

typedef struct Show Show;

struct Show {
    void (*begin)(Show *show, const ShownPart *take);
    void (*moves)(Show *show, const Move *moves, size_t count);
    void (*end)(Show *show, const Ending *ending);
    /* Writes what had to wait, unless there is a failure, and frees what the show holds. May be NULL. */
    void (*finish)(Show *show);
    const Stage *stage;
    bool follows_calls;
    Lineage lineage; /* of the current run, up to the moves last told */
    char *failure;   /* why it cannot go on; it is then told nothing more, and only finished */
};

/* What is wrong with a run, where it is shown to its end. `fault` is its earliest, or NULL. */
Ending ending_of(const Fault *fault, const Fault *rules, bool solved, uint64_t steps_before);

/* The stage must outlive the show. */
Show *show_text(const Stage *stage);
Show *show_trace(const Stage *stage);
Show *show_ansi(const Stage *stage);
Show *show_cast(const Stage *stage);
Show *show_svg(const Stage *stage);
Show *show_html(const Stage *stage);
/* These two need cairo and giflib. A PNG is of each run's end. */
Show *show_gif(const Stage *stage);
Show *show_png(const Stage *stage);
/* Plays when it is finished. `keys` is a terminal. */
Show *show_player(const Stage *stage, int keys);

/* Finishes and frees the show. Returns its failure, for the caller to free, or NULL. */
char *show_close(Show *show);

#endif
