/* Plays an input's runs by the rules, and finds the faults of the five usual aspects. */
#ifndef HUGER_REPLAY_H
#define HUGER_REPLAY_H

#include "huger/read/reader.h"
#include "huger/replay/run.h"
#include "huger/text/allowance.h"

enum { MAX_RUNS = 10000, LEAST_MAX_MOVES = 1000000, MAX_MOVES_FACTOR = 100 };

typedef enum { END_UNSET, END_PEG, END_POSITION, END_ANY } EndKind;

typedef enum { MOMENT_START, MOMENT_MOVES, MOMENT_END } Moment;

/* A start or goal that the user gave. A peg's name is in ReadOptions. */
typedef struct {
    EndKind kind;
    Board position;
} End;

/* For input that may be a language model's reply. */
typedef struct {
    bool is_judged; /* so that a reply which ends too soon is a fault */
    bool is_record; /* it is known to be one */
    Cut cut;        /* of a record whose answer has been picked already */
} ReplyOptions;

typedef struct ReplayOptions {
    ReadOptions read;
    ReplyOptions reply;
    const uint8_t *sizes; /* with any, nothing is taken on the input's word */
    size_t size_count;
    /* Where more than the size varies, the options for each run as if it were alone; otherwise NULL. The rest
     * here is then the first run's, but for the pegs, which are those of the run with the most. */
    const struct ReplayOptions *cases;
    /* The options that replace these if the input turns out to be a trace, or NULL. */
    const struct ReplayOptions *for_traces;
    End start;
    End goal;
    Allowance allowance;
    Count max_moves;
    uint32_t max_disks;
    uint32_t shows; /* a bit for each Moment at which the board is demanded */
    bool caps_runs;
} ReplayOptions;

/* The options for an input that holds only the expected run at this index. */
ReplayOptions replay_options_for_run(const ReplayOptions *options, size_t index);
/* Gives the options another's start, goal and allowed moves. */
void replay_options_take_ends(ReplayOptions *options, const ReplayOptions *other);

/* For each run: begin, any number of moves, close, finish. Any but `moves` may be NULL. */
typedef struct {
    void *context;
    void (*begin)(void *context, Run *run);
    /* Returning false ends the replay: the run is then closed with no fault for being short. */
    bool (*moves)(void *context, Run *run, const Batch *batch);
    /* All input that is not in an exact batch, in order, each piece after the moves that it holds. */
    void (*text)(void *context, Span text, uint64_t line, EventKind kind);
    /* No move follows. Comes as soon as the input shows that. */
    void (*close)(void *context, Run *run);
    /* No fault follows, and each is weighed for good. The listener may take faults and assumptions over,
     * leaving NULL. */
    void (*finish)(void *context, Run *run);
} Listener;

typedef struct Replay Replay;

/* One serves input after input. The solver must outlive it. */
Replay *replay_new(Solver *solver);
void replay_free(Replay *replay);

/* There is always at least one run, if only to say that no moves were found. Returns their number. */
uint64_t replay_input(Replay *replay, Source *source, const ReplayOptions *options, Listener listener);

/* For a listener: reads no further than the current event. */
void replay_abandon(Replay *replay);

/* For reporting how the input was read. */
const Reader *replay_reader(const Replay *replay);

/* The moves made in the current run, and how many its header promises. */
uint64_t replay_headway(const Replay *replay, Count *promised);

/* How many runs the options ask of the current or last input, or 0 where it may have any number. */
size_t replay_expected_runs(const Replay *replay);

/* After an input with too few runs: a new fault for the first one that is missing. The options that
 * were given for that input must still exist. */
Fault *replay_missing_run(const Replay *replay);

#endif
