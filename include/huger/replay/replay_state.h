/* What the files that make up a Replay share. */
#ifndef HUGER_REPLAY_REPLAY_STATE_H
#define HUGER_REPLAY_REPLAY_STATE_H

#include "huger/replay/fast/fast_repeats.h"
#include "huger/replay/fast/fast_transcript.h"
#include "huger/replay/judges/remark_judge.h"
#include "huger/replay/judges/stated_totals.h"
#include "huger/replay/judges/states.h"
#include "huger/replay/judges/unread_judge.h"
#include "huger/replay/replay.h"
#include "huger/replay/sizing.h"

typedef enum {
    PHASE_IDLE,    /* there is no run */
    PHASE_OPENING, /* a banner or a state has promised one */
    PHASE_PLAYING,
    PHASE_CLOSED
} Phase;

/* What has been said of the run to come. */
typedef struct {
    KeptLine line;
    Claims claims;
    Count stated_moves;
    PrintedState state;
} NextRun;

/* How far the input has come. It starts zeroed. */
typedef struct {
    Phase phase;
    bool abandoned; /* by the listener */
    bool exhausted; /* by a limit */
    uint64_t runs;
    uint64_t last_line;
    uint8_t last_size;
    size_t wordings;   /* that moves have been played in */
    bool text_pending; /* text has stood since the last move of any run */
    bool lost;         /* the last run was */
    bool moves_proven; /* as in Run, by any run so far */
    bool states_proven;
    uint64_t last_text;    /* a hash of the last line of it */
    uint64_t introduction; /* and of the last before this run */
    bool introduced;       /* it did before this run's first */
} Whereabouts;

struct Replay {
    Solver *solver;
    Reader *reader;
    const ReplayOptions *options;
    Listener listener;
    Whereabouts at;
    NextRun next;
    PrintedState printed; /* being gathered */
    Run run;

    Sizing sizing;
    Mover mover;
    StateJudge states;
    Totals totals;
    RemarkJudge remarks;
    UnreadJudge unread;
    FastTranscript exact;
    FastRepeats *repeats; /* NULL until a run is long */
};

/* A run's life, in run_phases.c. Opening one ends any in progress. */
void replay_open_run(Replay *replay, uint64_t line, Span quote);
void replay_begin_run(Replay *replay, uint64_t line);
void replay_take_done(Replay *replay);
void replay_close_run(Replay *replay, bool more_follows);
void replay_finish_run(Replay *replay, bool more_follows);
bool replay_sizes_remain(const Replay *replay);
void replay_judge_state(Replay *replay, const PrintedState *printed);
void replay_pass_text(Replay *replay, Span text, uint64_t line, EventKind kind);

/* Takes a start, some steps or an end, where the text is just what a template writes. */
bool replay_take_exactly(Replay *replay);

#endif
