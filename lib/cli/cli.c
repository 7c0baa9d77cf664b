#include "huger/cli/cli.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "huger/base/choice.h"
#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/base/system.h"
#include "huger/base/unicode.h"

enum { LONGEST_MESSAGE = 2000 };

static void say(Cli *cli, const char *format, va_list arguments) {
    char text[LONGEST_MESSAGE];
    vsnprintf(text, sizeof text, format, arguments);
    Buffer line = {0};
    buffer_printf(&line, "%s%s: ", cli->complaint_prefix, cli->tool->name);
    unicode_add_visible(&line, span_of(text));
    buffer_char(&line, '\n');
    progress_clear(&cli->progress);
    sink_flush(&cli->output.sink);
    file_write_all(STDERR_FILENO, buffer_span(&line));
    buffer_free(&line);
}

void cli_complain(Cli *cli, Status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(cli, format, arguments);
    va_end(arguments);
    cli->status = status > cli->status ? status : cli->status;
}

void cli_fail(Cli *cli, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(cli, format, arguments);
    va_end(arguments);
    output_close(&cli->output, false);
    _exit(cli->trouble_code);
}

int cli_choice(Cli *cli, const char *option, Span value, const char *const *choices) {
    const int choice = choice_find(span_trim(value), choices);
    if (choice < 0) {
        Buffer why = {0};
        choice_explain(&why, "value", span_trim(value), choices);
        cli_fail(cli, "%s: %s", option, buffer_string(&why));
    }
    return choice;
}

uint64_t cli_number(Cli *cli, const char *option, Span value, uint64_t least, uint64_t most) {
    uint64_t number = 0;
    value = span_trim(value);
    const bool fits = span_to_number(value, &number);
    if (!fits || number < least || number > most) {
        cli_fail(cli, "%s: '%s' %s; it must be a whole number from %" PRIu64 " to %" PRIu64, option,
                 unicode_excerpt(value, 40),
                 fits                    ? "is out of range"
                 : span_is_digits(value) ? "does not fit in 64 bits"
                                         : "is not a number",
                 least, most);
    }
    return number;
}

size_t cli_jobs(Cli *cli, const char *value) {
    enum { MOST_JOBS = 256 };
    return value != NULL ? (size_t)cli_number(cli, "--jobs", span_of(value), 1, MOST_JOBS)
                         : MIN(system_cores(), MOST_JOBS);
}

void cli_steps(Cli *cli, const char *value, Count *first, Count *last) {
    Span rest = span_of(value);
    *last = *first = count_of(cli_number(cli, "--steps", span_cut(&rest, '-'), 1, UINT64_MAX));
    if (strchr(value, '-') != NULL) {
        *last = span_trim(rest).size == 0
                    ? (Count){0}
                    : count_of(cli_number(cli, "--steps", rest, first->value, UINT64_MAX));
    }
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value != NULL && *value != '\0';
}

static bool is_set_to(const char *variable, const char *wanted) {
    const char *value = getenv(variable);
    return value != NULL && strcmp(value, wanted) == 0;
}

int cli_format_by_ending(const Cli *cli, const char *const *formats, int otherwise) {
    const char *dot = cli->output_path != NULL ? strrchr(cli->output_path, '.') : NULL;
    for (int format = 0; dot != NULL && formats[format] != NULL; format++) {
        if (span_is(span_of(dot + 1), formats[format])) {
            return format;
        }
    }
    return otherwise;
}

bool cli_output_is_live(const Cli *cli) {
    return isatty(cli->output.sink.fd) && !is_set_to("TERM", "dumb");
}

ColourDepth cli_colour_depth(const Cli *cli, bool recorded) {
    if (cli->color == COLOR_NEVER ||
        (cli->color == COLOR_AUTO && (is_set("NO_COLOR") || !(recorded || cli_output_is_live(cli))))) {
        return DEPTH_NONE;
    }
    return !recorded && (is_set_to("COLORTERM", "truecolor") || is_set_to("COLORTERM", "24bit")) ? DEPTH_TRUE
                                                                                                 : DEPTH_256;
}

static char *config_in(Span folder, const char *subfolder) {
    char *path = memory_printf("%.*s%s/huger/config.yaml", (int)folder.size, folder.data, subfolder);
    if (!span_starts(folder, "/") || access(path, F_OK) != 0) {
        free(path);
        return NULL;
    }
    return path;
}

/* Never the working directory: a grader runs inside the student's folder. */
static char *find_config(const Cli *cli) {
    if (cli->config_option != NULL || is_set("HUGER_CONFIG")) {
        return memory_printf("%s", cli->config_option != NULL ? cli->config_option : getenv("HUGER_CONFIG"));
    }
    const char *folder = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    char *path = folder != NULL && *folder == '/' ? config_in(span_of(folder), "")
                 : home != NULL                   ? config_in(span_of(home), "/.config")
                                                  : NULL;
    const char *folders = getenv("XDG_CONFIG_DIRS");
    for (Span rest = span_of(folders != NULL && *folders != '\0' ? folders : "/etc/xdg");
         path == NULL && rest.size > 0;) {
        path = config_in(span_cut(&rest, ':'), "");
    }
    return path;
}

static void read_config(Cli *cli) {
    const char *path = cli->config_path;
    Buffer text = {0};
    Buffer why = {0};
    uint64_t line = 0;
    if (!file_read_small(path, MAX_CONFIG_BYTES, &text)) {
        cli_fail(cli, "cannot read the config %s: %s", path,
                 errno == EFBIG ? "it is larger than 1 MiB" : file_error_text(errno));
    }
    if (!config_parse(buffer_span(&text), &cli->config, &line, &why)) {
        cli_fail(cli, "%s:%" PRIu64 ": %s", path, line, buffer_string(&why));
    }
    buffer_free(&text);
    buffer_free(&why);
}

void cli_load(Cli *cli) {
    cli->operands = cli->argv + optind;
    cli->operand_count = (size_t)(cli->argc - optind);
    config_default(&cli->config);
    cli->config_path = find_config(cli);
    if (cli->config_path != NULL) {
        read_config(cli);
    }
    if (!cli->puzzle_given && assigned(&cli->config.assignment, ASSIGNED_PUZZLE) != NULL) {
        cli->puzzle = cli->config.assignment.puzzle;
        cli->puzzle_given = true;
    }
}

const char *cli_assigned(const Cli *cli, const char *typed, Assigned key) {
    const char *value = assigned(&cli->config.assignment, key);
    /* Huger's ends are positions, but it does start on peg 0. */
    const bool is_usual =
        key == ASSIGNED_START && cli->puzzle == PUZZLE_HUGER && value != NULL && strcmp(value, "0") == 0;
    return typed != NULL || is_usual ? typed : value;
}

void cli_print_config_if_asked(Cli *cli) {
    if (cli->prints_config) {
        cli_open_output(cli);
        config_write(&cli->output.sink.buffer, &cli->config);
        _exit(cli_finish(cli, true));
    }
}

void cli_open_output(Cli *cli) {
    if (!output_open(&cli->output, cli->output_path)) {
        cli_fail(cli, "cannot write %s: %s", cli->output_path, file_error_text(errno));
    }
    cli->progress.output = &cli->output;
}

int cli_finish(Cli *cli, bool keep) {
    progress_end(&cli->progress);
    const int error = output_close(&cli->output, keep);
    if (error != 0) {
        cli_complain(cli, EXIT_TROUBLE, "cannot write %s: %s",
                     cli->output_path != NULL ? cli->output_path : "the output", strerror(error));
    }
    free(cli->config_path);
    return cli->status == EXIT_TROUBLE ? cli->trouble_code : (int)cli->status;
}
