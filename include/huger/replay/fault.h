/* What can be wrong with a run, as data. */
#ifndef HUGER_FAULT_H
#define HUGER_FAULT_H

#include "huger/read/shown_pegs.h"
#include "huger/replay/kept_line.h"
#include "huger/replay/trust.h"

typedef enum {
    ASPECT_RUNS,
    ASPECT_RULES,
    ASPECT_DISKS,
    ASPECT_STATES,
    ASPECT_GOAL,
    ASPECT_ALGORITHM,
    ASPECT_OPTIMAL,
    ASPECT_FORMAT,
    ASPECT_COUNT
} Aspect;

/* In the order of Aspect, then NULL. */
extern const char *const ASPECT_NAMES[];

/* A bit for each aspect. */
typedef uint32_t Aspects;

enum {
    USUAL_ASPECTS = (1 << ASPECT_ALGORITHM) - 1,
    ALL_ASPECTS = (1 << ASPECT_COUNT) - 1,
    ASPECTS_OF_MOVES = 1 << ASPECT_RULES | 1 << ASPECT_GOAL | 1 << ASPECT_ALGORITHM | 1 << ASPECT_OPTIMAL
};

static inline bool aspects_have(Aspects aspects, size_t aspect) {
    return (aspects >> aspect & 1) != 0;
}

/* In the order in which faults at one step rank. */
typedef enum {
    FAULT_EXTRA_RUN,
    FAULT_WRONG_SIZE,
    FAULT_MISSING_RUN,
    FAULT_NO_MOVES,
    FAULT_CUT_OFF,
    FAULT_AMBIGUOUS,
    FAULT_UNREADABLE_LINE,
    FAULT_OVER_LIMIT,
    FAULT_NO_SUCH_PEG,
    FAULT_SAME_PEG,
    FAULT_FORBIDDEN_MOVE,
    FAULT_EMPTY_PEG,
    FAULT_WRONG_DISK,
    FAULT_LARGER_ON_SMALLER,
    FAULT_WRONG_STATE,
    FAULT_MISSING_STATE,
    FAULT_WRONG_COUNT,
    FAULT_UNCHECKED_STATE,
    FAULT_UNFINISHED,
    FAULT_WRONG_GOAL,
    FAULT_NOT_ALGORITHM,
    FAULT_NOT_OPTIMAL,
    FAULT_WRONG_FORMAT,
    FAULT_PROGRAM_FAILED, /* only huger-grade can know of these three */
    FAULT_TESTS_FAILED,
    FAULT_NEEDS_REVIEW,
    FAULT_NOT_CHECKED /* the input could not be had at all */
} FaultCode;

/* Ways to get a state wrong. */
typedef enum {
    STATE_TOP_FIRST,
    STATE_RENUMBERED, /* from the other end */
    STATE_RECOLOURED,
    STATE_STALE, /* as before the move */
    STATE_NOT_POPPED,
    STATE_NOT_PUSHED,
    STATE_BUG_COUNT
} StateBug;

/* What a wrong state shows, for telling why it is wrong. */
typedef struct {
    bool is_position; /* a legal one, which is then in `board` */
    Board board;
    DrawnDisks drawn; /* where it is a picture */
    uint32_t bugs;    /* a bit for each StateBug that turns the right board into it */
} WrongState;

/* How a program was run when it failed. The strings are fit to print. */
typedef struct {
    char *command; /* or the statement that called the student's function */
    bool is_call;
    char *input; /* NULL where it had none */
    bool had_spare_enters;
    char *last_lines; /* of its output; NULL where it printed nothing */
} Execution;

/* Its strings are its own, and fit to print. All but `message` may be NULL. */
typedef struct {
    FaultCode code;
    Basis basis;
    Grounds unproved; /* those of its grounds that may be wrong */
    uint64_t run;     /* from 1; 0 where it is about no run */
    uint64_t step;
    uint64_t line; /* 0 where there is none */
    char *message;
    char *quote;
    char *picture;     /* the lines of the frame at fault, or what a compiler or a program said */
    char *source_file; /* where that points in the program */
    uint64_t source_line;
    Execution *execution; /* for a program that failed as it ran */
    char *expected;
    char *got;
    size_t column; /* for wrong-format: how many terminal columns `expected` and `got` share */
    char *hint;
    size_t teacher_bytes; /* at the hint's end, which name options */
    const char *mistake;  /* the hint in a few words; a constant */
    bool is_slip;         /* that cause is one small change to a right recursion */
    bool is_a_result;     /* of another fault in the run, so it is nothing more to fix */
    bool is_broken_off;   /* it says only that the output stops, or does not */
    char *waiver;         /* for unreadable-line: the option that would skip it */
    bool has_board;
    Board board;           /* before the move, where there is one */
    bool board_is_earlier; /* than the state at fault */
    bool has_move;
    Move move;             /* as written */
    uint64_t stated_moves; /* for wrong-count */
    WrongState shown;      /* for wrong-state */
} Fault;

/* A doubt rests on something that may be wrong, so it accuses nobody. */
static inline bool fault_is_doubt(const Fault *fault) {
    return fault->unproved != NO_GROUNDS;
}

/* False where either fault has no named mistake. */
static inline bool faults_share_mistake(const Fault *a, const Fault *b) {
    return a->mistake != NULL && b->mistake != NULL && strcmp(a->mistake, b->mistake) == 0;
}

/* Takes over `message`. An empty `quote` is none. */
Fault *fault_new(FaultCode code, uint64_t step, uint64_t line, Span quote, char *message);
Fault *fault_at(FaultCode code, uint64_t step, const KeptLine *where, char *message);
void fault_free(Fault *fault);
void fault_show_move(Fault *fault, const Board *before, Move move);
void fault_show_board(Fault *fault, const Board *board);

/* Names its cause, with a copy of `hint`, in place of any other. NULL for both leaves it with none. */
void fault_explain(Fault *fault, const char *mistake, const char *hint);
/* Rewrites its text for a student: no option, and a sign in place of each byte escape. */
void fault_make_plain(Fault *fault);
const char *fault_name(FaultCode code);
/* A code's name in plain words. Any other text comes back as it is. */
const char *fault_words(const char *name);
/* Its named cause, or else its code in plain words. */
const char *fault_mistake(const Fault *fault);
Aspect fault_aspect(FaultCode code);
bool fault_has_step(const Fault *fault);

/* Of a run's faults, one for each aspect, the first in any of `among`; or NULL. Doubts come after all others.
 */
Fault *fault_earliest(Fault *const faults[ASPECT_COUNT], Aspects among);
/* The same, but the first that has a named cause, if any has. */
Fault *fault_most_telling(Fault *const faults[ASPECT_COUNT], Aspects among);
/* The aspects whose fault is a doubt. */
Aspects faults_in_doubt(Fault *const faults[ASPECT_COUNT]);

#endif
