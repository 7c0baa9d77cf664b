/* The options for reading a trace, which huger-check and huger-render share. */
#ifndef HUGER_REQUEST_H
#define HUGER_REQUEST_H

#include "huger/cli/cli.h"
#include "huger/replay/replay.h"

extern const Option READING_OPTIONS[];

/* As typed; NULL for what was not. A JSONL record overrides some of them. */
typedef struct {
    bool puzzle_given;
    Puzzle puzzle;
    const char *sizes;
    const char *input;
    const char *pegs;
    const char *start;
    const char *goal;
    const char *allow;
    Pattern patterns[MAX_PATTERNS];
    size_t pattern_count;
    Count max_moves;

    /* From request_complete on. */
    const char *config_path;
    const char *case_sizes;         /* what `sizes` is while the assignment's cases are the runs */
    bool was_typed[CASE_KEY_COUNT]; /* and so outranks the cases too */
} Request;

typedef struct {
    ReplayOptions options;
    Buffer sizes; /* a byte each */
    Buffer cases; /* ReplayOptions */
} Terms;

void terms_free(Terms *terms);

/* Takes one of READING_OPTIONS. */
void request_take_option(Request *request, Cli *cli, int id, const char *argument);

/* Once `cli` is loaded: takes its puzzle and assignment, and reads --input's file into `text`, which then
 * stands for --sizes. Fails where it cannot. */
void request_complete(Request *request, Cli *cli, Buffer *text);

/* Turns a request into options that point into it. False, adding why, where it makes no sense. `terms` is
 * zeroed or used before, and the caller frees it. */
bool request_settle(const Request *request, const Config *config, Terms *terms, Buffer *why);

/* Parses a position given for --start or --goal. False, adding why, where it is illegal. */
bool request_parse_position(const char *option, const char *text, Puzzle puzzle, Board *board, Buffer *why);

/* The same for --allow. */
bool request_parse_allowance(const char *text, uint32_t pegs, Allowance *allowance, Buffer *why);

/* A source that flushes the output before it waits, and shows the replay's progress. */
typedef struct {
    Cli *cli;
    const Replay *replay; /* NULL for no progress */
} Watch;

Source *request_new_source(Watch *watch);

#endif
