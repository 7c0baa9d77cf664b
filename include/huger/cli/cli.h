/* What the tools share: options, help, messages, the config and the output. */
#ifndef HUGER_CLI_H
#define HUGER_CLI_H

#include <getopt.h>

#include "huger/cli/output.h"
#include "huger/cli/progress.h"
#include "huger/config/config.h"

typedef enum { EXIT_FINE, EXIT_FAULT, EXIT_TROUBLE } Status;

/* Ids for options with no letter. Each tool's own start at OPTION_OWN. */
enum {
    OPTION_VERSION = 256,
    OPTION_PRINT_CONFIG,
    OPTION_COLOR,
    OPTION_PROGRESS,
    OPTION_NO_PROGRESS,
    OPTION_INPUT,
    OPTION_PEGS, /* These four are in the order of CaseKey. */
    OPTION_START,
    OPTION_GOAL,
    OPTION_ALLOW,
    OPTION_PATTERN,
    OPTION_SKIP,
    OPTION_MAX_MOVES,
    OPTION_REQUIRE,
    OPTION_IGNORE,
    OPTION_STRICT,
    OPTION_POINTS,
    OPTION_SCORING,
    OPTION_AUDIENCE,
    OPTION_OWN,
    OPTIONS_END = -1,
    MAX_OPTIONS = 48
};

/* Lists of them end in a zeroed one. */
typedef struct {
    int id; /* its letter, where it has one */
    const char *name;
    const char *argument; /* NULL for none */
    const char *help;
} Option;

typedef struct {
    const char *name;
    const char *operands;
    const char *summary;
    const Option *options;
    const Option *reading_options; /* NULL for a tool that reads no traces */
    const Option *grading_options;
    const char *examples;
    const char *exit_statuses; /* in sentences */
} Tool;

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct {
    const Tool *tool;
    int argc;
    char **argv;
    const Option *options[MAX_OPTIONS + 1];
    struct option long_options[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 2];
    int trouble_code; /* what the job's failure exits with */
    const char *complaint_prefix;
    Status status; /* the worst so far */

    const char *config_option;
    const char *output_path;
    bool prints_config;
    bool puzzle_given;
    Puzzle puzzle;
    ColorChoice color;

    /* From cli_load on. */
    char **operands;
    size_t operand_count;
    char *config_path; /* NULL where none is used */
    Config config;

    Output output;
    Progress progress;
} Cli;

void cli_init(Cli *cli, const Tool *tool, int argc, char **argv);

/* The next of the tool's own or reading options, or OPTIONS_END. It deals with the shared ones itself. */
int cli_next_option(Cli *cli, const char **argument);

/* After the options: finds the operands and loads the config. */
void cli_load(Cli *cli);
/* An option's value where it was typed, or else the assignment's, or NULL. */
const char *cli_assigned(const Cli *cli, const char *typed, Assigned key);
/* Once options have changed the config: prints it and exits, where that was asked for. */
void cli_print_config_if_asked(Cli *cli);
/* After the last check of usage. */
void cli_open_output(Cli *cli);

/* Both make the message fit to print. The first raises the status, and the second exits. */
void cli_complain(Cli *cli, Status status, const char *format, ...) __attribute__((format(printf, 3, 4)));
void cli_fail(Cli *cli, const char *format, ...) __attribute__((format(printf, 2, 3), noreturn));

/* Each fails, naming the option, for a bad value. */
int cli_choice(Cli *cli, const char *option, Span value, const char *const *choices);
uint64_t cli_number(Cli *cli, const char *option, Span value, uint64_t least, uint64_t most);
/* The value of -j; with none, every core that the program may use. */
size_t cli_jobs(Cli *cli, const char *value);
/* A-B, A- or A. `last` is unknown for A-. */
void cli_steps(Cli *cli, const char *value, Count *first, Count *last);

/* `recorded` output, such as a cast, is in colour even though it goes to no terminal. */
ColourDepth cli_colour_depth(const Cli *cli, bool recorded);
/* The place among `formats`, which end in NULL, of the one that the -o name ends in; or `otherwise`. */
int cli_format_by_ending(const Cli *cli, const char *const *formats, int otherwise);
/* True where the output is a terminal that can be redrawn. */
bool cli_output_is_live(const Cli *cli);

/* Ends the output, and returns the exit code. Without `keep`, a file that -o would replace is left alone. */
int cli_finish(Cli *cli, bool keep);

#endif
