/* What the files that make up a Replay share. */
#ifndef HUGER_REPLAY_REPLAY_STATE_H
#define HUGER_REPLAY_REPLAY_STATE_H

#include "huger/replay/fast/fast_repeats.h"
#include "huger/replay/fast/fast_transcript.h"
#include "huger/replay/judges/count_judge.h"
#include "huger/replay/judges/shown_size.h"
#include "huger/replay/judges/state_judge.h"
#include "huger/replay/judges/talk_judge.h"
#include "huger/replay/judges/unread/unread_judge.h"
#include "huger/replay/replay.h"
#include "huger/replay/sizing.h"

typedef enum {
    PHASE_IDLE,    /* there is no run */
    PHASE_OPENING, /* a banner or a state has promised one */
    PHASE_PLAYING,
    PHASE_CLOSED /* its moves are over, but text may still belong to it */
} Phase;

/* What has been said of the run to come. */
typedef struct {
    KeptLine line;
    Claims claims;
    Count stated_moves;
    PrintedState state;
} NextRun;

/* What a run leaves for the one after it. */
typedef struct {
    uint8_t size; /* or 0 */
    TrackRecord record;
    bool was_lost;
    bool stopped_in_doubt; /* so that we cannot be sure where it ends and the next begins */
} RunBefore;

/* How far the input has come. It starts zeroed. */
typedef struct {
    Phase phase;
    bool abandoned; /* by the listener */
    bool exhausted; /* by a limit */
    uint64_t runs;
    uint64_t last_line;
    RunBefore before;
    size_t shapes_played; /* of lines, that moves have been played from */

    bool has_text_since_move;
    uint64_t last_text;    /* a hash of the last line of text */
    bool was_introduced;   /* text stood before this run's first move */
    uint64_t introduction; /* a hash of its last line */
} Whereabouts;

struct Replay {
    Solver *solver;
    Reader *reader;
    const ReplayOptions *options;
    ReplayOptions options_of_case; /* what that points to while a run has a case of its own */
    Listener listener;
    Whereabouts at;
    NextRun next;
    PrintedState printed; /* being gathered */
    Run run;

    Sizing sizing;
    Mover mover;
    StateJudge states;
    ShownSize shown_size;
    CountJudge counts;
    TalkJudge talk;
    UnreadJudge unread;
    FastTranscript exact;
    FastRepeats *repeats; /* NULL until a run is long */
};

static inline bool replay_sizes_remain(const Replay *replay) {
    return replay->at.runs < replay->options->size_count;
}

/* The options that say where the next run starts and ends. */
static inline const ReplayOptions *replay_next_game(const Replay *replay) {
    const ReplayOptions *options = replay->options;
    return options->cases != NULL && replay_sizes_remain(replay) ? &options->cases[replay->at.runs] : options;
}

/* A run's life, in run_phases.c: it is opened, begun, closed and finished. Opening one finishes any in
 * progress. */
void replay_open_run(Replay *replay, uint64_t line, Span quote);
void replay_begin_run(Replay *replay, uint64_t line);
void replay_take_done(Replay *replay);
void replay_take_trace_end(Replay *replay);
void replay_finish_run(Replay *replay, bool more_follows);

/* Call before each of the run's batches of moves: the text since the last one then no longer ends the run. */
void replay_pass_over_text(Replay *replay);
void replay_judge_state(Replay *replay, const PrintedState *printed);
/* Hands text to the listener. */
void replay_pass_text(Replay *replay, Span text, uint64_t line, EventKind kind);

/* Takes a start, some steps or an end, where the text is just what a template writes. In fast/exact_text.c.
 */
bool replay_take_exactly(Replay *replay);

#endif
