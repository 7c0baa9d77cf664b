/* The judgement of one input, as data for the reports. It owns all that it points to. */
#ifndef HUGER_VERDICT_H
#define HUGER_VERDICT_H

#include "huger/check/recording.h"
#include "huger/check/rubric.h"
#include "huger/replay/run.h"

#define BEST_UNSOLVED_PROGRESS 0.9999

typedef enum { OUTCOME_PASS, OUTCOME_FAIL, OUTCOME_UNKNOWN } Outcome;

/* "pass", "fail" or "unknown". */
const char *outcome_name(Outcome outcome);

enum { MAX_FLAWS = 20, MAX_CAUSES = 32, MAX_KEPT_SIZES = 16 };

/* One thing to fix, however often it shows. */
typedef struct {
    const Fault *fault; /* where it first does */
    uint64_t count;     /* of lines for a flaw of format, and else of runs */
    uint64_t last_run;
} Cause;

/* How a run's points are worked out. */
typedef enum {
    CREDIT_NONE,        /* it is a run too many, or the program waits for a person to look at it */
    CREDIT_BY_ASPECT,   /* it earns each aspect that it passes */
    CREDIT_FIXED_MOVES, /* the program makes the same moves for every size */
    CREDIT_BY_PROGRESS, /* it is not solved, and earns by how far it got */
    CREDIT_FOR_SLIP     /* it is not solved, but one slip explains that */
} Credit;

typedef struct {
    Game game;
    bool sized;
    bool extra;
    bool solved;
    bool stopped;
    bool never_ends; /* it reaches the goal, and then prints without end */
    bool nests_counts;
    bool bannered;
    bool headed;
    bool is_sampled;        /* its moves are among those that a cause for all runs must fit */
    bool follows_algorithm; /* as far as it goes */
    uint64_t moves;
    uint64_t first_step; /* 0 unless it is a slice */
    char *start;         /* positions */
    char *final;
    char *goal; /* or "any" */
    char *assumed[MAX_ASSUMPTIONS];
    size_t assumed_count;
    Outcome outcomes[ASPECT_COUNT];
    Fault *faults[ASPECT_COUNT];
    Count optimal_moves;
    Count remaining;
    double progress; /* 1 only where it is solved */
    Count first_wasted_step;
    Count first_divergent_step;
    RunRecording *recording; /* NULL unless it was asked for */

    /* Set by verdict_grade. */
    Credit credit;
    double shares[ASPECT_COUNT]; /* from 0 to 1, of the points that the run has to give in each */
} RunVerdict;

typedef struct {
    RunVerdict *runs; /* those that are there */
    size_t run_count;
    size_t expected_runs;
    uint8_t sizes[MAX_KEPT_SIZES]; /* of the first of those; 0 where none was asked for */
    bool of_program;               /* it is named after the source, and its lines are the output's */
    bool unproven;                 /* the hold is of every run, so none earns anything */
    bool ignores_size;             /* its moves are the same for every size */
    bool has_one_slip;             /* a named slip explains every run that is not solved */
    uint32_t tests_passed;
    Fault *missing; /* for the first listed run that is not there */
    char *note;     /* on the program, that costs it nothing */
    Fault *failure; /* of the program itself */
    Fault *failed_tests;
    Fault *hold;            /* why a person must look at the program */
    Fault *unchecked;       /* why the input could not be judged at all */
    Cause flaws[MAX_FLAWS]; /* of format, where that is required; it owns their faults */
    size_t flaw_count;
    char *reading; /* how it was read, as reading_describe says it */
    uint64_t skipped_lines;
    TextRecording printed;
    Names *names; /* as the input spells them; NULL where there is no board to draw */
    bool learned; /* it is neither a trace nor in the assignment's wording */

    /* Set by verdict_grade. */
    bool ok;
    const Fault *fault;       /* the earliest certain one that counts, or else the doubt, or NULL */
    const Fault *doubt;       /* the first that counts, or NULL */
    Cause causes[MAX_CAUSES]; /* what to fix first comes first */
    size_t cause_count;
    Outcome outcomes[ASPECT_COUNT];
    double earned[ASPECT_COUNT];
    double earned_by_tests;
    double progress; /* the mean over the expected runs */
    double reward;   /* at least a half for a pass, and less for any other verdict on one run */
    double score;
    double max_score;
} Verdict;

/* The aspects whose faults fail this run. A stopped replay always does, as nothing vouches for the rest. */
static inline Aspects verdict_binding(const RunVerdict *run, Aspects required) {
    const Aspect stopper = run->faults[ASPECT_RULES] != NULL ? ASPECT_RULES : ASPECT_STATES;
    return run->stopped ? required | 1U << stopper : required;
}

/* How many moves of the whole game come before a run that is a slice of it. */
static inline uint64_t verdict_steps_before(const RunVerdict *run) {
    return run->first_step > 0 ? run->first_step - 1 : 0;
}

static inline bool verdict_is_unsure(const Verdict *verdict) {
    return verdict->fault != NULL && fault_is_doubt(verdict->fault);
}

/* "pass", "fail" or "unsure". */
const char *verdict_name(const Verdict *verdict);

/* Takes over `why`. */
void verdict_give_up(Verdict *verdict, char *why);
/* For a program that failed: fails `runs` in every run. Takes over `why` and `hint`. Call before grading. */
void verdict_fail_program(Verdict *verdict, char *why, const char *mistake, char *hint);
/* Holds it for review, unless it is held already. Takes over `why`. Call before grading. */
void verdict_hold(Verdict *verdict, char *why, const char *mistake);
/* Names the cause of every fault with this code, in place of any other. Call before grading. */
void verdict_explain(Verdict *verdict, FaultCode code, const char *mistake, const char *hint);
/* Rewrites its faults for a student. */
void verdict_make_plain(Verdict *verdict);
void verdict_grade(Verdict *verdict, const Rubric *rubric);
void verdict_free(Verdict *verdict);

#endif
