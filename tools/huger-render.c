/* huger-render: turns traces and transcripts into text, frames, pictures or pages, or plays them. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/cli/request.h"
#include "huger/render/selection.h"
#include "huger/report/report.h"

enum { OPTION_DELAY = OPTION_OWN, OPTION_STEPS, OPTION_AT, OPTION_RUN, OPTION_PLAY, OPTION_CALLS };

static const Option OPTIONS[] = {
    {'f', "format", "FORMAT", "as text, trace, ansi, svg, gif, png, html or cast"},
    {OPTION_CALLS, "calls", NULL, "show the recursive calls beside the board"},
    {OPTION_PLAY, "play", NULL, "open the terminal player, where ? lists the keys"},
    {OPTION_DELAY, "delay", "MS", "let each move take this many milliseconds"},
    {OPTION_STEPS, "steps", "A-B", "show only moves A to B (or A- to the end, or A)"},
    {OPTION_AT, "at", "K|end", "show only the board after move K"},
    {OPTION_RUN, "run", "K", "show only the Kth game of each file"},
    {0},
};

static const Tool TOOL = {
    "huger-render",
    "[FILE...]",
    "Shows a trace, or whatever a Huger or Hanoi program printed, as text, pictures\n"
    "or a player. With no FILE, it reads standard input.",
    OPTIONS,
    READING_OPTIONS,
    NULL,
    "  echo 1 | huger-gen | huger-render\n"
    "  huger-gen -p hanoi 5 | huger-render -f ansi\n"
    "  huger-gen 3 | huger-render --calls -o game.gif\n"
    "  huger-render --play output.txt\n",
    "The exit status is 0 if the moves are right, 1 if they have a fault, and 2 if\n"
    "the job could not be done.",
};

typedef enum {
    FORMAT_TEXT,
    FORMAT_TRACE,
    FORMAT_ANSI,
    FORMAT_SVG,
    FORMAT_CAST,
    FORMAT_GIF,
    FORMAT_PNG,
    FORMAT_HTML,
    FORMAT_COUNT
} Format;

static const char *const FORMAT_NAMES[] = {"text", "trace", "ansi", "svg", "cast",
                                           "gif",  "png",   "html", NULL};
static Show *(*const SHOWS[])(const Stage *) = {show_text, show_trace, show_ansi, show_svg,
                                                show_cast, show_gif,   show_png,  show_html};

typedef struct {
    Cli cli;
    Request request;
    Terms terms;
    Terms terms_of_traces; /* without the assignment's sizes, since a trace says which games it has */
    Selection excerpt;
    Format format;
    bool format_given;
    bool plays;
    bool calls;
    Count delay_ms;
    const char *path; /* being read */
} RenderJob;

static void take_option(RenderJob *job, int id, const char *argument) {
    Cli *cli = &job->cli;
    Selection *excerpt = &job->excerpt;
    if ((id == OPTION_STEPS && excerpt->still) || (id == OPTION_AT && excerpt->first.known)) {
        cli_fail(cli, "--at and --steps cannot be used together");
    }
    switch (id) {
    case 'f':
        job->format = (Format)cli_choice(cli, "--format", span_of(argument), FORMAT_NAMES);
        job->format_given = true;
        break;
    case OPTION_CALLS:
        job->calls = true;
        break;
    case OPTION_PLAY:
        job->plays = true;
        break;
    case OPTION_DELAY:
        job->delay_ms = count_of(cli_number(cli, "--delay", span_of(argument), 0, MAX_DELAY_MS));
        break;
    case OPTION_STEPS:
        cli_steps(cli, argument, &excerpt->first, &excerpt->last);
        break;
    case OPTION_AT:
        excerpt->still = true;
        excerpt->last =
            span_is(span_of(argument), "end")
                ? (Count){0}
                : count_of(cli_number(cli, "--at (a step, or 'end')", span_of(argument), 0, UINT64_MAX));
        break;
    case OPTION_RUN:
        excerpt->run = cli_number(cli, "--run", span_of(argument), 1, UINT64_MAX);
        break;
    default:
        request_take_option(&job->request, cli, id, argument);
    }
}

static void complain(void *context, Trouble trouble, const Fault *fault, const char *text) {
    RenderJob *job = context;
    if (fault == NULL) {
        cli_complain(&job->cli, trouble == TROUBLE_REQUEST ? EXIT_TROUBLE : EXIT_FINE, "%s: %s", job->path,
                     text);
        return;
    }
    Buffer message = {0};
    buffer_text(&message, fault_is_doubt(fault) ? "unsure: " : "");
    feedback_write_fault(&message, fault);
    cli_complain(&job->cli, EXIT_FAULT, "%s:%" PRIu64 ": %s", job->path, fault->line,
                 buffer_string(&message));
    buffer_free(&message);
}

static void settle_format(RenderJob *job) {
    if (!job->format_given) {
        job->format = (Format)cli_format_by_ending(&job->cli, FORMAT_NAMES, FORMAT_TEXT);
    }
    if (job->calls && job->format <= FORMAT_TRACE && !job->plays) {
        if (job->format_given) {
            cli_fail(&job->cli, "--calls needs a picture; try -f ansi");
        }
        job->format = FORMAT_ANSI;
    }
    if (job->format == FORMAT_PNG && !job->plays) {
        job->excerpt = (Selection){job->excerpt.run, .last = job->excerpt.last, .still = true};
    }
}

static void settle_or_fail(RenderJob *job, Terms *terms) {
    Buffer why = {0};
    if (!request_settle(&job->request, &job->cli.config, terms, &why)) {
        cli_fail(&job->cli, "%s", buffer_string(&why));
    }
    terms->options.read.live = true;
}

/* `input` keeps the sizes that the request points to. */
static void settle_terms(RenderJob *job, Buffer *input) {
    Request *request = &job->request;
    const bool sizes_were_typed = request->sizes != NULL || request->input != NULL;
    request_complete(request, &job->cli, input);
    settle_or_fail(job, &job->terms);
    if (!sizes_were_typed) {
        request->sizes = NULL;
        settle_or_fail(job, &job->terms_of_traces);
        job->terms.options.for_traces = &job->terms_of_traces.options;
    }
}

static void show_progress(void *cli, uint64_t done, uint64_t total) {
    progress_update(&((Cli *)cli)->progress, done, count_of(total), UNIT_MOVES);
}

static Show *open_player(Cli *cli, const Stage *stage) {
    const int keys = stage->live ? open("/dev/tty", O_RDWR | O_CLOEXEC) : -1;
    if (keys < 0) {
        cli_fail(cli, "--play needs a terminal; without one, try -f ansi, -f svg or -f cast");
    }
    return show_player(stage, keys);
}

static void render_files(RenderJob *job, Replay *replay, Show *show) {
    Cli *cli = &job->cli;
    Watch watch = {cli, replay};
    Source *source = request_new_source(&watch);
    for (size_t i = 0;
         (i == 0 || i < cli->operand_count) && show->failure == NULL && cli->output.sink.error == 0; i++) {
        job->path = cli->operand_count > 0 ? cli->operands[i] : "-";
        const int fd = file_open_input(job->path);
        if (fd < 0) {
            cli_complain(cli, EXIT_TROUBLE, "%s: cannot open it: %s", job->path, file_error_text(errno));
            continue;
        }
        source_open(source, fd);
        selection_show(replay, source, &job->terms.options, job->excerpt, show, (Complaints){job, complain});
        if (source_error(source) != 0) {
            cli_complain(cli, EXIT_TROUBLE, "%s: %s: %s", job->path, source_failed_task(source),
                         strerror(source_error(source)));
        }
        file_close_input(fd);
    }
    source_free(source);
}

int main(int argc, char **argv) {
    RenderJob job = {0};
    Cli *cli = &job.cli;
    cli_init(cli, &TOOL, argc, argv);
    const char *argument = NULL;
    for (int id; (id = cli_next_option(cli, &argument)) != OPTIONS_END;) {
        take_option(&job, id, argument);
    }
    cli_load(cli);
    Config *config = &cli->config;
    config->visuals.delay_ms = job.delay_ms.known ? (uint32_t)job.delay_ms.value : config->visuals.delay_ms;
    cli_print_config_if_asked(cli);
    Buffer input = {0};
    settle_terms(&job, &input);
    settle_format(&job);
    cli_open_output(cli);
    if ((job.format == FORMAT_GIF || job.format == FORMAT_PNG) && !job.plays && cli->output.is_terminal) {
        cli_fail(cli, "a terminal cannot show this; add -o game.%s", FORMAT_NAMES[job.format]);
    }
    cli->progress.streams = !job.plays && job.format != FORMAT_GIF;
    Solver *solver = solver_new();
    Replay *replay = replay_new(solver);
    const Stage stage = {&cli->output.sink,
                         &config->names,
                         &config->visuals,
                         &config->transcript,
                         cli_colour_depth(cli, job.format == FORMAT_CAST && !job.plays),
                         cli_output_is_live(cli),
                         solver,
                         job.calls,
                         show_progress,
                         cli};
    Show *show = job.plays ? open_player(cli, &stage) : SHOWS[job.format](&stage);
    render_files(&job, replay, show);
    progress_clear(&cli->progress);
    char *failure = show_close(show);
    if (failure != NULL) {
        cli_complain(cli, EXIT_TROUBLE, "%s", failure);
    }
    free(failure);
    replay_free(replay);
    solver_free(solver);
    terms_free(&job.terms);
    terms_free(&job.terms_of_traces);
    buffer_free(&input);
    return cli_finish(cli, cli->status != EXIT_TROUBLE);
}
