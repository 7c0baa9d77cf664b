/* Reads the command line by a tool's tables of options, and writes its help. */
#include "huger/cli/cli.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/choice.h"
#include "huger/base/memory.h"

enum { HELP_COLUMN = 29 };

static const Option SHARED_OPTIONS[] = {
    {'p', "puzzle", "NAME", "play huger (the default) or hanoi"},
    {'c', "config", "FILE", "use this config or assignment file"},
    {OPTION_PRINT_CONFIG, "print-config", NULL, "print the settings in force as a config"},
    {'o', "output", "PATH", "write here in place of standard output"},
    {OPTION_COLOR, "color", "WHEN", "use colour always, never or on a terminal (auto)"},
    {OPTION_PROGRESS, "progress", NULL, "always show progress on standard error"},
    {OPTION_NO_PROGRESS, "no-progress", NULL, "never show progress"},
    {'h', "help", NULL, "show this help"},
    {OPTION_VERSION, "version", NULL, "show the version"},
    {0},
};

static void options_gather(Cli *cli) {
    const Option *const groups[] = {cli->tool->options, cli->tool->reading_options,
                                    cli->tool->grading_options, SHARED_OPTIONS};
    size_t count = 0;
    char *letter = cli->letters;
    *letter++ = ':';
    for (size_t group = 0; group < LENGTH_OF(groups); group++) {
        for (const Option *option = groups[group]; option != NULL && option->name != NULL; option++) {
            cli->options[count] = option;
            cli->long_options[count++] = (struct option){
                option->name, option->argument != NULL ? required_argument : no_argument, NULL, option->id};
            if (option->id <= UCHAR_MAX) {
                *letter++ = (char)option->id;
                *letter = option->argument != NULL ? ':' : '\0';
                letter += option->argument != NULL;
            }
        }
    }
}

void cli_init(Cli *cli, const Tool *tool, int argc, char **argv) {
    *cli = (Cli){tool,
                 argc,
                 argv,
                 .trouble_code = EXIT_TROUBLE,
                 .complaint_prefix = "",
                 .output.sink.fd = STDOUT_FILENO,
                 .progress.label = tool->name};
    options_gather(cli);
    /* A closed pipe should end a tool quietly even where its parent ignores SIGPIPE; a file size limit should
     * be a failed write like any other. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
}

static void write_group(Buffer *out, const char *heading, const Option *options) {
    for (const Option *option = options; option != NULL && option->name != NULL; option++) {
        buffer_text(out, option == options ? heading : "");
        const size_t start = out->size;
        buffer_printf(out, option->id <= UCHAR_MAX ? "  -%c, " : "      ", option->id);
        buffer_printf(out, "--%s %s", option->name, option->argument != NULL ? option->argument : "");
        buffer_printf(out, "%*s%s\n", HELP_COLUMN - (int)(out->size - start), "", option->help);
    }
}

static void write_help(Buffer *out, const Tool *tool) {
    buffer_printf(out, "Usage: %s [OPTIONS] %s\n\n%s\n", tool->name, tool->operands, tool->summary);
    write_group(out, "\nOptions:\n", tool->options);
    write_group(out, "\nWhich games to expect, and how to read them:\n", tool->reading_options);
    write_group(out, "\nWhat counts for the score:\n", tool->grading_options);
    write_group(out, "\nIn every tool:\n", SHARED_OPTIONS);
    buffer_printf(out, "\nExamples:\n%s\n%s\nSee %s(1) for more.\n", tool->examples, tool->exit_statuses,
                  tool->name);
}

static const Option *find_option(const Cli *cli, int id) {
    for (const Option *const *option = cli->options; *option != NULL; option++) {
        if ((*option)->id == id) {
            return *option;
        }
    }
    return NULL;
}

__attribute__((noreturn)) static void refuse(Cli *cli, bool lacks_argument) {
    const Option *known = optopt == 0 ? NULL : find_option(cli, optopt);
    if (known != NULL) {
        cli_fail(cli, lacks_argument ? "--%s needs a value: %s" : "--%s takes no value", known->name,
                 known->argument);
    }
    if (optopt != 0) {
        cli_fail(cli,
                 is_digit((char)optopt) ? "'-%c' is not an option, and no number here may be negative"
                                        : "unknown option '-%c'; see --help",
                 optopt);
    }
    const char *names[MAX_OPTIONS + 1] = {NULL};
    for (size_t i = 0; cli->options[i] != NULL; i++) {
        names[i] = cli->options[i]->name;
    }
    Span rest = span_after(span_of(cli->argv[optind - 1]), strlen("--"));
    const Span word = span_cut(&rest, '=');
    const char *nearest = choice_nearest(word, names);
    cli_fail(cli,
             nearest != NULL ? "unknown option '--%.*s'; did you mean '--%s'?"
                             : "unknown option '--%.*s'; see --help",
             (int)word.size, word.data, nearest);
}

int cli_next_option(Cli *cli, const char **argument) {
    static const char *const COLORS[] = {"auto", "always", "never", NULL};
    for (;;) {
        const int id = getopt_long(cli->argc, cli->argv, cli->letters, cli->long_options, NULL);
        *argument = optarg;
        switch (id) {
        case 'p':
            cli->puzzle = (Puzzle)cli_choice(cli, "--puzzle", span_of(optarg), PUZZLE_NAMES);
            cli->puzzle_given = true;
            break;
        case 'c':
            cli->config_option = optarg;
            break;
        case 'o':
            cli->output_path = optarg;
            break;
        case OPTION_PRINT_CONFIG:
            cli->prints_config = true;
            break;
        case OPTION_COLOR:
            cli->color = (ColorChoice)cli_choice(cli, "--color", span_of(optarg), COLORS);
            break;
        case OPTION_PROGRESS:
        case OPTION_NO_PROGRESS:
            cli->progress.choice = id == OPTION_PROGRESS ? PROGRESS_ALWAYS : PROGRESS_NEVER;
            break;
        case 'h':
            write_help(&cli->output.sink.buffer, cli->tool);
            _exit(cli_finish(cli, true));
        case OPTION_VERSION:
            buffer_printf(&cli->output.sink.buffer, "%s %s\n", cli->tool->name, HUGER_VERSION);
            _exit(cli_finish(cli, true));
        case ':':
        case '?':
            refuse(cli, id == ':');
        default:
            return id;
        }
    }
}
