/* huger-gen: writes solutions as traces. */
#include <inttypes.h>
#include <sys/param.h>
#include <unistd.h>

#include "huger/base/choice.h"
#include "huger/base/files.h"
#include "huger/cli/request.h"
#include "huger/cli/sizes.h"
#include "huger/cli/trace_writer.h"
#include "huger/text/position.h"

enum { OPTION_SCRAMBLE = OPTION_OWN, OPTION_STEPS, OPTION_COUNT };
enum { MOST_BAD_SIZES = 100 };

static const Option OPTIONS[] = {
    {'a', "algorithm", "NAME", "use the recursive solution, or an optimal one"},
    {OPTION_PEGS, "pegs", "K", "play Hanoi on K pegs, from 3 to 8"},
    {OPTION_START, "start", "P", "start from a position (A,1/B/2) or a Hanoi peg"},
    {OPTION_GOAL, "goal", "P|any", "end on this position or peg, or on any other"},
    {OPTION_ALLOW, "allow", "MOVES", "allow only adjacent, cyclic or listed moves"},
    {OPTION_SCRAMBLE, "scramble", "SEED", "start from a random position"},
    {OPTION_STEPS, "steps", "A-B", "write only moves A to B (or A- to the end, or A)"},
    {OPTION_COUNT, "count", NULL, "write only the number of moves"},
    {0},
};

static const Tool TOOL = {
    "huger-gen",
    "[N...]",
    "Writes a solution of the Tower of Huger (N pairs) or Hanoi (N disks) for each N,\nas a trace. With no "
    "N, it reads the sizes from standard input.",
    OPTIONS,
    NULL,
    NULL,
    "  huger-gen 3\n"
    "  huger-gen -a optimal --count 8\n"
    "  huger-gen -p hanoi --start 3/2,1/ --goal 2\n"
    "  huger-gen -p hanoi --allow adjacent 3\n"
    "  huger-gen -p hanoi --steps 9223372036854775808 64\n",
    "The exit status is 0 if all is well, and 2 if the job could not be done.",
};

typedef struct {
    End end;
    size_t peg;
} GivenEnd;

typedef struct {
    Cli cli;
    Solver *solver;
    const char *start_text;
    const char *goal_text;
    const char *allow_text;
    GivenEnd start;
    GivenEnd goal;
    Game game; /* its size is 0 unless a position gives it */
    bool algorithm_given;
    Algorithm algorithm;
    Count seed;
    Count first;
    Count last;
    bool counts;
    bool prompts;
} GenJob;

static void take_option(GenJob *job, int id, const char *argument) {
    static const char *const ALGORITHMS[] = {"recursive", "optimal", NULL};
    Cli *cli = &job->cli;
    switch (id) {
    case 'a':
        job->algorithm = (Algorithm)cli_choice(cli, "--algorithm", span_of(argument), ALGORITHMS);
        job->algorithm_given = true;
        break;
    case OPTION_PEGS:
        job->game.pegs = (uint8_t)cli_number(cli, "--pegs", span_of(argument), MIN_PEGS, MAX_PEGS);
        break;
    case OPTION_START:
        job->start_text = argument;
        break;
    case OPTION_GOAL:
        job->goal_text = argument;
        break;
    case OPTION_ALLOW:
        job->allow_text = argument;
        break;
    case OPTION_SCRAMBLE:
        job->seed = count_of(cli_number(cli, "--scramble", span_of(argument), 0, UINT64_MAX));
        break;
    case OPTION_STEPS:
        cli_steps(cli, argument, &job->first, &job->last);
        break;
    default:
        job->counts = true;
    }
}

static void take_position(GenJob *job, const char *option, const char *text, GivenEnd *given) {
    Buffer why = {0};
    if (text == NULL || !position_is_meant(span_of(text))) {
        return;
    }
    if (!request_parse_position(option, text, job->game.puzzle, &given->end.position, &why)) {
        cli_fail(&job->cli, "%s", buffer_string(&why));
    }
    const Game game = given->end.position.game;
    if ((job->game.pegs != 0 && job->game.pegs != game.pegs) ||
        (job->game.size != 0 && job->game.size != game.size)) {
        cli_fail(&job->cli, "--pegs, --start and --goal do not agree on the disks and pegs");
    }
    given->end.kind = END_POSITION;
    job->game = game;
}

/* By its name in the config, or else by its number. */
static void take_peg(GenJob *job, const char *option, const char *text, GivenEnd *given) {
    if (text == NULL || given->end.kind == END_POSITION) {
        return;
    }
    const Span word = span_trim(span_of(text));
    int named = name_find(job->cli.config.names.pegs, job->game.pegs, word);
    Span listed = span_of(job->cli.config.assignment.values[ASSIGNED_PEGS]);
    for (int i = 0, count = (int)span_count(listed, ',') + 1;
         count >= MIN_PEGS && i < MIN(count, job->game.pegs); i++) {
        named = span_alike(span_trim(span_cut(&listed, ',')), word) ? i : named;
    }
    uint64_t peg = (uint64_t)named;
    given->end.kind = given == &job->goal && span_is(word, "any") ? END_ANY : END_PEG;
    if (given->end.kind == END_PEG &&
        (job->game.puzzle == PUZZLE_HUGER ||
         (named < 0 && !(span_to_number(word, &peg) && peg < job->game.pegs)))) {
        const bool means_any =
            given == &job->goal && choice_nearest(word, (const char *const[]){"any", NULL}) != NULL;
        cli_fail(&job->cli,
                 job->game.puzzle == PUZZLE_HUGER
                     ? "%s: '%s' is not a position, such as /A,B/1,2 (only Hanoi takes a peg)%s"
                     : "%s: '%s' is neither a position nor one of the pegs, which count from 0%s",
                 option, text, means_any ? "; did you mean 'any'?" : "");
    }
    given->peg = (size_t)peg;
}

static void take_allowance(GenJob *job, const char *text) {
    Allowance allowance = {.kind = ALLOW_UNSET};
    Buffer why = {0};
    if (text != NULL && !request_parse_allowance(text, job->game.pegs, &allowance, &why)) {
        cli_fail(&job->cli, "%s", buffer_string(&why));
    }
    buffer_free(&why);
    job->game.barred = allowance_barred(allowance, job->game.pegs);
    job->algorithm = job->game.barred != 0 ? ALGORITHM_OPTIMAL : job->algorithm;
}

static void settle_game(GenJob *job) {
    job->game.puzzle = job->cli.puzzle;
    const char *pegs = cli_assigned(&job->cli, NULL, ASSIGNED_PEGS);
    if (job->game.pegs == 0 && pegs != NULL) {
        const Span names = span_of(pegs);
        job->game.pegs = (uint8_t)(span_count(names, ',') > 1 ? MIN(span_count(names, ',') + 1, MAX_PEGS)
                                                              : cli_number(&job->cli, "the assignment's pegs",
                                                                           names, MIN_PEGS, MAX_PEGS));
    }
    job->start_text =
        job->seed.known ? job->start_text : cli_assigned(&job->cli, job->start_text, ASSIGNED_START);
    job->goal_text = cli_assigned(&job->cli, job->goal_text, ASSIGNED_GOAL);
    if (job->game.puzzle == PUZZLE_HUGER && job->game.pegs > MIN_PEGS) {
        cli_fail(&job->cli, "--pegs: Huger has 3 pegs; did you mean -p hanoi?");
    }
    if (job->seed.known && job->start_text != NULL) {
        cli_fail(&job->cli, "--scramble and --start cannot be used together");
    }
    take_position(job, "--start", job->start_text, &job->start);
    take_position(job, "--goal", job->goal_text, &job->goal);
    job->game.pegs = job->game.pegs == 0 ? MIN_PEGS : job->game.pegs;
    take_peg(job, "--start", job->start_text, &job->start);
    take_peg(job, "--goal", job->goal_text, &job->goal);
    const bool custom = job->game.size > 0 || job->seed.known ||
                        (job->goal.end.kind == END_ANY && job->game.puzzle == PUZZLE_HUGER);
    job->algorithm = custom && !job->algorithm_given ? ALGORITHM_OPTIMAL : job->algorithm;
    take_allowance(job, cli_assigned(&job->cli, job->allow_text, ASSIGNED_ALLOW));
}

static bool make_plan(GenJob *job, Game game, Plan *plan) {
    const Board start = job->start.end.kind == END_POSITION
                            ? board_barring(&job->start.end.position, game.barred)
                        : job->seed.known ? board_scrambled(game, job->seed.value)
                                          : board_tower(game, job->start.peg);
    const Board end =
        job->goal.end.kind == END_PEG ? board_tower(game, job->goal.peg) : job->goal.end.position;
    const Goal goal = job->goal.end.kind == END_UNSET ? goal_default(game)
                      : job->goal.end.kind == END_ANY ? goal_any(&start)
                                                      : goal_at(&end);
    const char *obstacle = solver_obstacle(job->algorithm, &start, &goal);
    if (obstacle != NULL) {
        cli_complain(&job->cli, EXIT_TROUBLE, "%s%s", obstacle,
                     solver_obstacle(ALGORITHM_OPTIMAL, &start, &goal) == NULL ? "; try -a optimal" : "");
    }
    return solver_plan(job->solver, job->algorithm, &start, &goal, plan);
}

static void generate(GenJob *job, Game game) {
    Cli *cli = &job->cli;
    Plan plan;
    if (!make_plan(job, game, &plan)) {
        return;
    }
    const uint64_t length = plan_length(&plan);
    const uint64_t done = job->first.known ? job->first.value - 1 : 0;
    const uint64_t last = job->last.known ? job->last.value : length;
    if (job->first.known && (done >= length || last > length)) {
        cli_complain(cli, EXIT_TROUBLE,
                     "--steps is out of range: the solution for %u %s has %" PRIu64 " move%s", game.size,
                     puzzle_unit(game.puzzle, game.size), length, plural(length));
    } else if (job->counts) {
        buffer_printf(&cli->output.sink.buffer, "%" PRIu64 "\n", last - done);
    } else {
        trace_writer_write(&cli->output.sink, &plan, done, last - done, job->first.known, &cli->progress);
    }
    sink_spill(&cli->output.sink);
    plan_free(&plan);
}

/* An empty word stands for the size that the positions give. False for a bad size. */
static bool answer(GenJob *job, Span word) {
    Game game = job->game;
    Buffer why = {0};
    bool fine = word.data == NULL ? sizes_allow(&job->cli.config, game, &why)
                                  : sizes_parse(&job->cli.config, word, &game, &why);
    if (fine && job->game.size > 0 && game.size != job->game.size) {
        buffer_printf(&why, "the size %u is not that of the position given, which is %u", game.size,
                      job->game.size);
        fine = false;
    }
    if (fine) {
        generate(job, game);
    } else {
        cli_complain(&job->cli, EXIT_TROUBLE, "%s", buffer_string(&why));
    }
    buffer_free(&why);
    return fine;
}

static bool before_waiting(void *context) {
    GenJob *job = context;
    progress_clear(&job->cli.progress);
    const bool flushed = sink_flush(&job->cli.output.sink);
    if (job->prompts) {
        /* Into a pipe, the answer is drawn later than the next prompt would be, so one must do. */
        file_write_all(STDERR_FILENO, span_of(job->cli.output.is_pipe ? "Sizes, one a line (Ctrl-D ends):\n"
                                                                      : "Size (Ctrl-D ends): "));
        job->prompts = !job->cli.output.is_pipe;
    }
    return flushed;
}

static void answer_input(GenJob *job) {
    Cli *cli = &job->cli;
    Source *source = source_new((SourceHooks){before_waiting, .context = job});
    source_open(source, STDIN_FILENO);
    job->prompts = isatty(STDIN_FILENO);
    size_t bad = 0;
    for (Span word; cli->output.sink.error == 0 && (word = sizes_next_word(source)).size > 0;) {
        bad += !answer(job, word);
        if (bad == MOST_BAD_SIZES || word.size > MAX_NAME_BYTES) {
            cli_complain(cli, EXIT_TROUBLE, "this is no list of sizes, so the rest is left unread");
            break;
        }
    }
    if (source_error(source) != 0) {
        cli_complain(cli, EXIT_TROUBLE, "cannot read the sizes: %s", strerror(source_error(source)));
    }
    source_free(source);
}

int main(int argc, char **argv) {
    GenJob job = {0};
    Cli *cli = &job.cli;
    cli_init(cli, &TOOL, argc, argv);
    const char *argument = NULL;
    for (int id; (id = cli_next_option(cli, &argument)) != OPTIONS_END;) {
        take_option(&job, id, argument);
    }
    cli_load(cli);
    cli_print_config_if_asked(cli);
    settle_game(&job);

    cli_open_output(cli);
    cli->progress.streams = true;
    job.solver = solver_new();
    for (size_t i = 0; i < cli->operand_count && cli->output.sink.error == 0; i++) {
        Span rest = span_of(cli->operands[i]);
        if (span_is(rest, "-")) {
            answer_input(&job);
            continue;
        }
        do {
            answer(&job, span_trim(span_cut(&rest, ',')));
        } while (rest.size > 0);
    }
    if (cli->operand_count == 0 && job.game.size > 0) {
        answer(&job, (Span){0});
    } else if (cli->operand_count == 0) {
        answer_input(&job);
    }
    solver_free(job.solver);
    return cli_finish(cli, cli->status != EXIT_TROUBLE);
}
