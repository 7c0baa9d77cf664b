/* What the replay's parts share. replay.c decides where runs begin and end; the others judge within one. */
#ifndef HUGER_REPLAY_REPLAY_STATE_H
#define HUGER_REPLAY_REPLAY_STATE_H

#include "exact_steps.h"
#include "huger/replay.h"
#include "huger/state.h"
#include "sizing.h"

enum { MAX_TOTALS = 8, KEPT_QUOTE_BYTES = 200 };

/* A line kept past its event. */
typedef struct {
    uint64_t line;
    char text[KEPT_QUOTE_BYTES];
    size_t size;
} KeptLine;

typedef struct {
    Total total;
    KeptLine where;
} StatedTotal;

typedef struct {
    StatedTotal items[MAX_TOTALS];
    size_t count;
    size_t leading; /* how many came before the run's first move */
} Totals;

typedef struct {
    State state;
    KeptLine lines[MAX_PEGS];
} PrintedState;

typedef enum {
    PHASE_IDLE,    /* there is no run */
    PHASE_OPENING, /* a banner or a state has promised one */
    PHASE_PLAYING,
    PHASE_CLOSED
} Phase;

/* What starts over with each run. */
typedef struct {
    uint64_t move_limit;
    uint64_t skim_limit;  /* moves to read after a stop, in search of the next run */
    uint64_t usual_moves; /* the recursion's */
    bool may_split;       /* nothing marks the next run's start, so reaching the goal does */
    bool introduced;      /* text stood before its first move */
    bool state_owed;      /* the last move has had no state yet */
    bool states_between;  /* a state has stood between two moves */
    bool state_since_move;
    uint64_t first_stateless_step; /* 0 for none */
    KeptLine first_stateless;
    KeptLine last_move;
} Progress;

struct Replay {
    Solver *solver;
    Reader *reader;
    const ReplayOptions *options;
    Listener listener;
    Sizing sizing;
    Phase phase;
    bool abandoned; /* by the listener */
    bool exhausted; /* by a limit */
    uint64_t runs;
    uint64_t last_line;
    uint8_t last_size;
    bool text_pending; /* text has stood since the last move of any run */
    Claims claims;     /* of the run to come */
    Count stated_moves;
    bool counts_first; /* the current run had a total before its first move */
    KeptLine opening_line;
    PrintedState opening;
    PrintedState printed; /* being gathered */
    Totals totals;
    Run run;
    Progress at;
    ExactSteps exact;
};

static inline void keep_line(KeptLine *kept, uint64_t line, Span text) {
    kept->line = line;
    kept->size = span_head(text, sizeof kept->text).size;
    memcpy(kept->text, text.data, kept->size);
}

static inline Fault *fault_at(FaultCode code, uint64_t step, const KeptLine *where, char *message) {
    return fault_new(code, step, where->line, (Span){where->text, where->size}, message);
}

/* run_spec.c: merges options, claims and guesses into the run's game, ends and assumptions. */
void spec_settle(Replay *replay, uint64_t line);
uint64_t spec_move_limit(const ReplayOptions *options, Game game);

/* moves.c: plays an event's moves from `first` on, and returns the index after the last one dealt with.
 * That is short of the end where the run may be over. */
size_t moves_play(Replay *replay, Event *event, size_t first);
void moves_play_exact(Replay *replay, Event *event);
/* Plays one move that two states in a row imply. */
void moves_play_implied(Replay *replay, Move move, const KeptLine *where);

/* states.c */
bool states_parse(const Replay *replay, const PrintedState *printed, Board *board);
bool states_show(const Replay *replay, const PrintedState *printed, const Board *board);
/* Holds a printed state against the board or, where there are only states, finds the move to it. */
void states_judge(Replay *replay, const PrintedState *printed);
/* Call before `count` moves are played, and with 0 when the run closes. */
void states_expect_moves(Replay *replay, size_t count);

/* ending.c: the `goal` aspect. A complete run has finished the puzzle, if not where it should. */
bool ending_is_complete(const Run *run);
void ending_judge(Replay *replay);

/* stated_totals.c */
void totals_add(Totals *totals, Total total, uint64_t line, Span quote);
/* Call before further moves of the run: what stood between two moves was no total. */
void totals_pass_over(Replay *replay);
/* Where `more_follows`, a number that does not fit this run may be kept for the next. */
void totals_judge(Replay *replay, bool more_follows);

#endif
