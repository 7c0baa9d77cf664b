/* The config's `assignment` section. */
#ifndef HUGER_CONFIG_ASSIGNMENT_H
#define HUGER_CONFIG_ASSIGNMENT_H

#include "huger/replay/fault.h"
#include "huger/sandbox/language.h"

/* Its keys. Those before ASSIGNED_TITLE are for every tool, and the rest are huger-grade's. */
typedef enum {
    ASSIGNED_PUZZLE,
    ASSIGNED_SIZES,
    ASSIGNED_CASES,
    ASSIGNED_PEGS,
    ASSIGNED_START,
    ASSIGNED_GOAL,
    ASSIGNED_ALLOW,
    ASSIGNED_PATTERN,
    ASSIGNED_SKIP,
    ASSIGNED_REQUIRE,
    ASSIGNED_IGNORE,
    ASSIGNED_SHOWS,
    ASSIGNED_TITLE,
    ASSIGNED_LANGUAGE,
    ASSIGNED_SOURCES,
    ASSIGNED_PROVIDED,
    ASSIGNED_SOLUTION,
    ASSIGNED_BUILD,
    ASSIGNED_RUN,
    ASSIGNED_INPUT,
    ASSIGNED_ARGS,
    ASSIGNED_CALL,
    ASSIGNED_FEED,
    ASSIGNED_SECONDS,
    ASSIGNED_MEMORY,
    ASSIGNED_TESTS,
    ASSIGNED_COUNT
} Assigned;

enum {
    MAX_ASSIGNED_BYTES = 2047,
    MAX_CASES = 64,
    MAX_CASE_BYTES = 255,
    MAX_SECONDS = 3600,
    MAX_MEMORY_MB = 1 << 20,
    MAX_UNIT_TESTS = 10000
};

/* What a case may set besides its size. They are in the order of the assignment's keys from ASSIGNED_PEGS on.
 */
typedef enum { CASE_PEGS, CASE_START, CASE_GOAL, CASE_ALLOW, CASE_KEY_COUNT } CaseKey;

/* One game that the program must play. */
typedef struct {
    uint32_t size;
    char values[CASE_KEY_COUNT]
               [MAX_CASE_BYTES + 1]; /* as the options are typed; empty where it does not say */
    uint64_t line;
} AssignedCase;

/* The line of a test that passed, in the Test Anything Protocol. */
#define TAP_PASSED "^ok( |$)"

/* The course's own. */
typedef struct {
    char run[MAX_ASSIGNED_BYTES + 1];
    char passed[MAX_ASSIGNED_BYTES + 1];
    uint32_t count; /* 0 where there are none */
    double points;
} UnitTests;

typedef struct {
    /* As options are typed, so a list has commas. Those of `sources`, `pattern` and `skip` have newlines. */
    char values[ASSIGNED_COUNT][MAX_ASSIGNED_BYTES + 1];
    uint64_t lines[ASSIGNED_COUNT]; /* where each key is given; 0 where it is not */
    Puzzle puzzle;
    AssignedCase cases[MAX_CASES];
    size_t case_count;
    Aspects required;
    Aspects ignored;
    uint32_t shows;  /* a bit for each Moment */
    bool feeds_each; /* the program is run once for each size or case */
    uint32_t seconds;
    uint32_t memory_mb;
    Languages languages;
    char patterns[MAX_ASSIGNED_BYTES + 1]; /* for the sources in any of those, a line each */
    UnitTests tests;
} Assignment;

/* NULL where the config does not say. */
static inline const char *assigned(const Assignment *assignment, Assigned key) {
    return assignment->lines[key] > 0 ? assignment->values[key] : NULL;
}

/* The same for `sources`, `build` and `run`, which the language gives where the config does not. The language
 * may be NULL. */
const char *assigned_or_usual(const Assignment *assignment, const Language *language, Assigned key);
/* The patterns that any student's sources match, or NULL for any file. */
const char *assignment_patterns(const Assignment *assignment);
/* NULL unless it has just one. */
const Language *assignment_language(const Assignment *assignment);
/* Otherwise students hand in the output. */
bool assignment_runs_programs(const Assignment *assignment);
/* Whether its `input`, `args` or `call` has a peg's name in it. */
bool assignment_tells_pegs(const Assignment *assignment);
/* The title, or else the puzzle's name. */
const char *assignment_title(const Assignment *assignment, Puzzle puzzle);

#endif
