/* huger-check: replays traces and transcripts, and grades them. */
#include "huger/base/files.h"
#include "huger/cli/grader.h"
#include "huger/cli/grading.h"
#include "huger/cli/learning.h"

enum { OPTION_JSONL = OPTION_OWN, OPTION_FIELD, OPTION_JUDGE, OPTION_LEARN };

static const Option OPTIONS[] = {
    {'f', "format", "FORMAT", "report as text, json, csv, tap, gradescope or html"},
    {'q', "quiet", NULL, "write no report, and only set the exit status"},
    {'j', "jobs", "N", "check N files or records at once"},
    {OPTION_JSONL, "jsonl", "PATH", "score the reply under this key of each JSON record"},
    {OPTION_FIELD, "field", "KEY=PATH", "say where records keep a key, as in n=meta.disks"},
    {OPTION_JUDGE, "judge", "NAME", "act as the checker of a kattis or testlib judge"},
    {OPTION_LEARN, "learn", "SAMPLE", "print a config for the format of a correct output"},
    {0},
};

static const Tool TOOL = {
    "huger-check",
    "[FILE|DIR...]",
    "Reads what a Huger or Hanoi program printed, in any wording, and plays its\n"
    "moves. It says whether they keep the rules and reach the goal, and if not, what\n"
    "went wrong. With no FILE, it reads standard input.",
    OPTIONS,
    READING_OPTIONS,
    GRADING_OPTIONS,
    "  huger-gen 3 | huger-check\n"
    "  ./hanoi 4 | huger-check -p hanoi -n 4\n"
    "  huger-check --input sizes.txt --strict -o grades.csv outputs/\n",
    "The exit status is 0 if everything passed, 1 if something failed or is unsure,\n"
    "and 2 if the job could not be done.",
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

static void check_record_options(Cli *cli, const RecordShape *shape) {
    for (size_t key = 0; key < RECORD_KEY_COUNT; key++) {
        if (shape->paths[key] != NULL && shape->text == NULL) {
            cli_fail(cli, "--field is for records, and needs --jsonl");
        }
    }
    if (shape->text != NULL && cli->operand_count == 0 && strstr(shape->text, ".jsonl") != NULL) {
        cli_fail(cli,
                 "--jsonl takes the key of the replies, and the file comes after it, as in --jsonl answer %s",
                 shape->text);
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
    check_record_options(&cli, &grader.shape);
    if (!choices.format_given) {
        const ReportFormat usual = grader.shape.text != NULL ? REPORT_JSON : REPORT_TEXT;
        grader.report_options.format = (ReportFormat)cli_format_by_ending(&cli, REPORT_NAMES, (int)usual);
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
