/* The YAML config that the tools share; huger-config(5) specifies it. */
#ifndef HUGER_CONFIG_H
#define HUGER_CONFIG_H

#include "huger/check/verdict.h"
#include "huger/render/visuals.h"
#include "huger/sandbox/language.h"

enum { MAX_CONFIG_BYTES = 1 << 20, MAX_POINTS = 1000000 };

typedef enum { LIST_PEGS, LIST_BLACK, LIST_GARNET, LIST_HANOI, LIST_COUNT } NameListKind;

typedef struct {
    Naming naming;
    size_t count; /* of a NAMING_LIST */
} NameList;

/* Those up to ASSIGNED_ALLOW stand for options, and are kept as those are typed. */
typedef enum {
    ASSIGNED_PUZZLE,
    ASSIGNED_SIZES,
    ASSIGNED_PEGS,
    ASSIGNED_START,
    ASSIGNED_GOAL,
    ASSIGNED_ALLOW,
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
    ASSIGNED_FEED,
    ASSIGNED_SECONDS,
    ASSIGNED_MEMORY,
    ASSIGNED_TESTS,
    ASSIGNED_COUNT
} Assigned;

enum { MAX_ASSIGNED_BYTES = 2047, MAX_SECONDS = 3600, MAX_MEMORY_MB = 1 << 20, MAX_UNIT_TESTS = 10000 };

/* The course's own. */
typedef struct {
    char run[MAX_ASSIGNED_BYTES + 1];
    char passed[MAX_ASSIGNED_BYTES + 1];
    uint32_t count; /* 0 where there are none */
    double points;
} UnitTests;

typedef struct {
    char values[ASSIGNED_COUNT][MAX_ASSIGNED_BYTES + 1]; /* lists with commas, but `sources` with newlines */
    uint32_t given;                                      /* a bit for each */
    Puzzle puzzle;
    Aspects required;
    Aspects ignored;
    uint32_t shows; /* a bit for each Moment */
    bool feeds_each;
    uint32_t seconds;
    uint32_t memory_mb;
    const Language *language; /* or NULL */
    UnitTests tests;
} Assignment;

/* NULL where the config does not say. */
static inline const char *assigned(const Assignment *assignment, Assigned key) {
    return (assignment->given >> key & 1) != 0 ? assignment->values[key] : NULL;
}

/* The same for `sources`, `build` and `run`, which the language gives where the config does not. */
const char *assigned_or_usual(const Assignment *assignment, Assigned key);
/* The title, or else the puzzle's name. */
const char *assignment_title(const Assignment *assignment, Puzzle puzzle);

typedef struct {
    uint32_t max_disks;
    Names names;
    NameList lists[LIST_COUNT]; /* how the names were given */
    Template transcript;
    Visuals visuals;
    Rubric rubric;
    bool audience_given;
    Assignment assignment;
} Config;

void config_default(Config *config);

/* Changes what the text sets. Otherwise adds why not, gives the line, and returns false. */
bool config_parse(Span text, Config *config, uint64_t *line, Buffer *why);

/* A commented file that parses back to the same config. */
void config_write(Buffer *out, const Config *config);

/* A short file with just the transcript, these names for its pegs and disks, and the game that it is of. */
void config_write_learned(Buffer *out, const Template *template, const Names *names, const Board *start,
                          const Board *end);

/* Points as people type them, such as 40 or 12.5. */
bool config_parse_points(Span text, double *points);

#endif
