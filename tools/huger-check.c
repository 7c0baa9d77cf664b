/* huger-check: replays traces and transcripts, and grades them. */
#include "huger/base/files.h"
#include "huger/cli/grader.h"
#include "huger/cli/grading.h"
#include "huger/cli/learning.h"

enum { OPTION_JSONL = OPTION_OWN, OPTION_FIELD, OPTION_JUDGE, OPTION_LEARN };

static const Option OPTIONS[] = {

    {'f', "format", "FORMAT", "text, json, csv, tap, gradescope or html"},
    {'q', "quiet", NULL, "no report, only the exit code"},
    {'j', "jobs", "N", "check N files or records at once"},
    {OPTION_JSONL, "jsonl", "PATH", "check this key, or a.0.b, of each JSON record"},
    {OPTION_FIELD, "field", "KEY=PATH", "where records keep id, n, pegs, start, goal, finish..."},
    {OPTION_JUDGE, "judge", "NAME", "act as a kattis validator or testlib checker"},
    {OPTION_LEARN, "learn", "SAMPLE", "print the config that writes this right output"},
    {0},
};

static const Tool TOOL = {
    "huger-check",
    "[FILE|DIR...]",
    "Replays what a Huger or Hanoi program printed, in any wording, against the rules\nand the goal, and "
    "says what went wrong. With no FILE, reads standard input.",
    OPTIONS,
    READING_OPTIONS,
    GRADING_OPTIONS,
    "  huger-gen 3 | huger-check\n"
    "  ./hanoi 4 | huger-check -p hanoi -n 4\n"
    "  huger-check --input sizes.txt --strict -f csv submissions/\n",
};

typedef struct {
    Grading grading;
    bool format_given;
    bool judging;
    Judge judge;
    const char *sample;
} Choices;

static void parse_field(Cli *cli, const char *text, RecordShape *shape) {
    Span path = span_of(text);
    const int key = cli_choice(cli, "--field", span_cut(&path, '='), RECORD_KEYS);
    if (path.size == 0) {
        cli_fail(cli, "--field needs a path, as in %s=metadata.%s", RECORD_KEYS[key], RECORD_KEYS[key]);
    }
    shape->paths[key] = path.data;
}

static void take_option(Grader *grader, Choices *choices, int id, const char *argument) {
    Cli *cli = grader->cli;
    switch (id) {
    case 'f':
        grader->report_options.format =
            (ReportFormat)cli_choice(cli, "--format", span_of(argument), REPORT_NAMES);
        choices->format_given = true;
        break;
    case 'q':
        grader->quiet = true;
        break;
    case OPTION_JSONL:
        grader->shape.text = argument;
        break;
    case OPTION_FIELD:
        parse_field(cli, argument, &grader->shape);
        break;
    case 'j':
        grader->jobs = cli_jobs(cli, argument);
        break;
    case OPTION_JUDGE:
        choices->judge = (Judge)cli_choice(cli, "--judge", span_of(argument), JUDGE_NAMES);
        choices->judging = true;
        break;
    case OPTION_LEARN:
        choices->sample = argument;
        break;
    default:
        if (!grading_take_option(&choices->grading, cli, id, argument)) {
            request_take_option(&grader->request, cli, id, argument);
        }
    }
}

static void protect_operands(Cli *cli) {
    for (size_t i = 0; cli->output_path != NULL && i < cli->operand_count; i++) {
        if (file_is_same(cli->operands[i], cli->output_path)) {
            cli_fail(cli, "the report would replace %s, which is to be checked", cli->operands[i]);
        }
    }
}

static void learn(Grader *grader, const char *path) {
    Cli *cli = grader->cli;
    if (cli->operand_count > 0 || (cli->output_path != NULL && file_is_same(path, cli->output_path))) {
        cli_fail(cli, "--learn takes one sample, and writes the config elsewhere");
    }
    grader->reported = grader_learn(grader, path);
}

int main(int argc, char **argv) {
    Cli cli;
    Grader grader = {.cli = &cli};
    Choices choices = {0};
    cli_init(&cli, &TOOL, argc, argv);
    grader.jobs = cli_jobs(&cli, NULL);
    grader.reports_in_xml = judge_take_testlib_arguments(&cli);
    const char *argument = NULL;
    for (int id; (id = cli_next_option(&cli, &argument)) != OPTIONS_END;) {
        take_option(&grader, &choices, id, argument);
    }
    cli_load(&cli);
    grading_settle(&choices.grading, &cli);
    cli_print_config_if_asked(&cli);
    for (size_t key = 0; key < RECORD_KEY_COUNT; key++) {
        if (grader.shape.paths[key] != NULL && grader.shape.text == NULL) {
            cli_fail(&cli, "--field is for records, and needs --jsonl");
        }
    }
    if (!choices.format_given && cli_output_ends_in(&cli, "html")) {
        grader.report_options.format = REPORT_HTML;
    } else if (grader.shape.text != NULL && !choices.format_given) {
        grader.report_options.format = REPORT_JSON;
    }
    if (choices.judging) {
        judge_take_operands(&grader, choices.judge);
    }

    protect_operands(&cli);
    grader_open(&grader);
    const int judged = choices.judging ? judge_check(&grader, choices.judge) : 0;
    if (choices.sample != NULL) {
        learn(&grader, choices.sample);
    } else if (!choices.judging) {
        grader_check_operands(&grader);
    }
    grader_close(&grader);
    const int code = cli_finish(&cli, grader.reported || cli.status != EXIT_TROUBLE);
    return code == EXIT_FINE ? judged : code;
}
