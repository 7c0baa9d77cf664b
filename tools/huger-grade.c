/* huger-grade: from a course site's download to its gradebook. */
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/cli/grading.h"
#include "huger/cli/request.h"
#include "huger/course/marking/marking_pool.h"
#include "huger/course/marking/trial.h"
#include "huger/course/results/results.h"

enum { OPTION_ONE = OPTION_OWN, OPTION_SANDBOX, OPTION_ROSTER };

static const Option OPTIONS[] = {
    {OPTION_ONE, "one", NULL, "grade one student's file, folder or zip"},
    {'f', "format", "FORMAT", "with --one: text, json, gradescope or html"},
    {'j', "jobs", "N", "grade N students at once"},
    {OPTION_ROSTER, "roster", "FILE", "Moodle's worksheet or Canvas's gradebook, to fill in"},
    {OPTION_SANDBOX, "sandbox", "KIND", "bwrap, user or none"},
    {0},
};

static const Tool TOOL = {
    "huger-grade",
    "[DOWNLOAD|SUBMISSION]",
    "Builds and runs each student's program in a sandbox, as the assignment in the config\nsays, and writes "
    "the grades and feedback into the folder that -o names.\nWith no download, it writes that folder again, "
    "with its decisions.csv.",
    OPTIONS,
    READING_OPTIONS,
    GRADING_OPTIONS,
    "  huger-grade -c huger.yaml -o graded submissions.zip\n"
    "  huger-grade -c huger.yaml -o graded\n"
    "  huger-grade -c huger.yaml --one huger.cpp\n",
};

typedef struct {
    Cli cli;
    Request request;
    Grading grading;
    Terms terms;
    Buffer input;
    ReportOptions report;
    bool alone;
    const char *format;
    size_t jobs;
    SandboxKind sandbox;
    const char *roster;
    FileSet provided;
    char *solution;
    MarkingRules rules;
    Results *results;
    size_t students;
    size_t done;
    Buffer why; /* the job could not be done */
} GradeJob;

static void take_option(GradeJob *job, int id, const char *argument) {
    if (id == OPTION_ONE) {
        job->alone = true;
    } else if (id == 'f') {
        static const char *const NAMES[] = {"text", "json", "gradescope", "html", NULL};
        static const ReportFormat FORMATS[] = {REPORT_TEXT, REPORT_JSON, REPORT_GRADESCOPE, REPORT_HTML};
        job->report.format =
            FORMATS[cli_choice(&job->cli, "--format", span_of(job->format = argument), NAMES)];
    } else if (id == OPTION_ROSTER) {
        job->roster = argument;
    } else if (id == 'j') {
        job->jobs = cli_jobs(&job->cli, argument);
    } else if (id == OPTION_SANDBOX) {
        job->sandbox = (SandboxKind)cli_choice(&job->cli, "--sandbox", span_of(argument), SANDBOX_NAMES);
    } else if (!grading_take_option(&job->grading, &job->cli, id, argument)) {
        request_take_option(&job->request, &job->cli, id, argument);
    }
}

/* A new path for a key that names a file beside the config, or NULL. */
static char *beside_config(const Cli *cli, Assigned key) {
    const char *name = assigned(&cli->config.assignment, key);
    if (name == NULL) {
        return NULL;
    }
    const char *slash = *name != '/' ? strrchr(cli->config_path, '/') : NULL;
    return memory_printf("%.*s%s", slash == NULL ? 0 : (int)(slash + 1 - cli->config_path), cli->config_path,
                         name);
}

static void read_provided(GradeJob *job) {
    Cli *cli = &job->cli;
    char *folder = beside_config(cli, ASSIGNED_PROVIDED);
    if (folder == NULL) {
        return;
    }
    struct stat status;
    if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode)) {
        cli_fail(cli, "%s: provided: %s is not a folder", cli->config_path, folder);
    }
    if (!file_set_read(&job->provided, folder, MAX_FILE_SPACE)) {
        cli_fail(cli, "%s: provided: cannot read %s: %s", cli->config_path, folder, strerror(errno));
    }
    free(folder);
}

static void settle_rules(GradeJob *job) {
    Cli *cli = &job->cli;
    Config *config = &cli->config;
    const ReplayOptions *replay = &job->terms.options;
    config->rubric.test_count = config->assignment.tests.count;
    config->rubric.test_points = config->assignment.tests.points;
    job->rules =
        (MarkingRules){&config->assignment, &job->provided, {*replay, config->rubric, .records = true}, 0};
    job->rules.check.replay.caps_runs = true;
    Game next = {replay->read.puzzle, 0, .pegs = MIN_PEGS};
    for (size_t i = 0; i < replay->size_count; i++) {
        next.size = MAX(next.size, (uint8_t)(replay->sizes[i] + 1));
    }
    if (game_disk_count(next) <= config->max_disks && replay->start.kind != END_POSITION &&
        replay->goal.kind != END_POSITION) {
        job->rules.unlisted_size = next.size;
    }
    job->solution = beside_config(cli, ASSIGNED_SOLUTION);
}

static void guard_inputs(GradeJob *job) {
    Cli *cli = &job->cli;
    const char *output = cli->output_path;
    const char *input = cli->operand_count > 0 ? cli->operands[0] : NULL;
    if (output == NULL) {
        return;
    }
    const char *patterns = assigned_or_usual(&cli->config.assignment, ASSIGNED_SOURCES);
    if (job->alone && (file_is_same(output, input) ||
                       (cli->config_path != NULL && file_is_same(output, cli->config_path)) ||
                       (path_is_within(output, input) && access(output, F_OK) == 0 &&
                        (patterns == NULL || !path_matches(output, "*.html\n*.json\n*.txt") ||
                         path_matches(output, patterns))))) {
        cli_fail(cli, "-o %s would overwrite what is being graded", output);
    }
    if (!job->alone && input != NULL && (path_is_within(output, input) || path_is_within(input, output))) {
        cli_fail(cli, "-o %s overlaps the download %s; give a folder apart from it", output, input);
    }
    char *upload = memory_printf("%s/upload.csv", output);
    if (job->roster != NULL && file_is_same(upload, job->roster)) {
        cli_fail(cli, "--roster %s would be overwritten; give the site's own export", job->roster);
    }
    free(upload);
}

static void settle_job(GradeJob *job) {
    Cli *cli = &job->cli;
    Config *config = &cli->config;
    config->rubric.of_programs = true;
    config->rubric.audience = config->audience_given ? config->rubric.audience : AUDIENCE_STUDENT;
    grading_settle(&job->grading, cli);
    cli_print_config_if_asked(cli);
    request_complete(&job->request, cli, &job->input);
    if (job->request.sizes == NULL) {
        cli_fail(cli, "give -c an assignment file with its sizes; see huger-config(5)");
    }
    if (!request_settle(&job->request, config, &job->terms, &job->why)) {
        cli_fail(cli, "%s", buffer_string(&job->why));
    }
    if (job->alone ? cli->operand_count != 1 || job->roster != NULL
                   : cli->operand_count > 1 || cli->output_path == NULL || job->format != NULL) {
        cli_fail(cli, "give -o DIR and one download, or --one and one submission; see --help");
    }
    if ((assigned(&config->assignment, ASSIGNED_BUILD) != NULL || config->assignment.tests.count > 0) &&
        assigned_or_usual(&config->assignment, ASSIGNED_RUN) == NULL) {
        cli_fail(cli, "%s: the assignment says how to build or test, but not how to run", cli->config_path);
    }
    guard_inputs(job);
    read_provided(job);
    settle_rules(job);
    if (job->alone) {
        job->report.format =
            job->format == NULL && cli_output_ends_in(cli, "html") ? REPORT_HTML : job->report.format;
        cli_open_output(cli);
    }
    cli->progress.output = &cli->output;
    job->report =
        (ReportOptions){job->report.format,     &config->rubric,
                        &config->visuals,       job->alone ? cli_colour_depth(cli, false) : DEPTH_NONE,
                        .entries = count_of(1), .title = assigned(&config->assignment, ASSIGNED_TITLE)};
}

static bool take_mark(void *context, const Student *student, const Mark *mark) {
    GradeJob *job = context;
    Cli *cli = &job->cli;
    if (mark->status == STATUS_NOT_GRADED) {
        cli_complain(cli, EXIT_TROUBLE, "%s is not graded: %s", student->name,
                     mark->verdict.unchecked->message);
    }
    if (job->alone) {
        cli->status = MAX(cli->status, mark->verdict.ok ? EXIT_FINE : EXIT_FAULT);
        mark_report(&cli->output.sink.buffer, &job->report, student, mark);
        return true;
    }
    progress_update(&cli->progress, ++job->done, count_of(job->students), UNIT_STUDENTS);
    return results_add(job->results, student, mark, &job->why);
}

static const char *title_of(const GradeJob *job) {
    const char *title = assigned(&job->cli.config.assignment, ASSIGNED_TITLE);
    return title != NULL                                    ? title
           : job->terms.options.read.puzzle == PUZZLE_HUGER ? "Tower of Huger"
                                                            : "Tower of Hanoi";
}

/* What makes two scores comparable. Commands and limits may be mended between two jobs. */
static char *describe_assignment(const GradeJob *job) {
    const Request *request = &job->request;
    const CheckOptions *check = &job->rules.check;
    const Language *language = job->cli.config.assignment.language;
    const char *const ends[] = {request->pegs, request->start, request->goal, request->allow};
    Buffer text = {0};
    buffer_printf(&text, "%s; %s; %s; sizes", title_of(job),
                  language != NULL ? LANGUAGE_NAMES[language - LANGUAGES] : "-",
                  PUZZLE_NAMES[check->replay.read.puzzle]);
    for (size_t i = 0; i < check->replay.size_count; i++) {
        buffer_printf(&text, " %u", check->replay.sizes[i]);
    }
    for (size_t i = 0; i < LENGTH_OF(ends); i++) {
        buffer_printf(&text, "; %s", ends[i] != NULL ? ends[i] : "-");
    }
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        buffer_printf(&text, "; %s%s %g", aspects_have(check->rubric.required, aspect) ? "" : "no ",
                      ASPECT_NAMES[aspect], rubric_points(&check->rubric, aspect));
    }
    buffer_printf(&text, "; %u tests %g; %s", check->rubric.test_count, check->rubric.test_points,
                  SCORING_NAMES[check->rubric.scoring]);
    return buffer_take(&text);
}

static bool read_download(GradeJob *job, const char *work, Download *download) {
    const Assignment *assignment = &job->cli.config.assignment;
    const char *path = job->cli.operands[0];
    Buffer mentions = {0};
    Buffer why = {0};
    buffer_printf(&mentions, "%s\n%s\n%s\n", assignment->values[ASSIGNED_SOURCES],
                  assignment->values[ASSIGNED_BUILD], assignment->values[ASSIGNED_RUN]);
    for (size_t i = 0; i < job->provided.count; i++) {
        buffer_add(&mentions, buffer_span(&job->provided.files[i].bytes));
    }
    DownloadClues clues = {job->alone, assignment->language, assigned_or_usual(assignment, ASSIGNED_SOURCES),
                           buffer_span(&mentions), .title = ""};
    if (!job->alone) {
        results_give_clues(job->results, &clues);
    }
    if (!download_read(path, &clues, work, download, &why)) {
        buffer_printf(&job->why, "cannot read %s: %s", path, buffer_string(&why));
    }
    job->students = download->count;
    buffer_free(&mentions);
    buffer_free(&why);
    return job->why.size == 0;
}

/* With no `work`, there is no download. */
static bool grade_class(GradeJob *job, MarkingPool *markers, const char *work, Download *download) {
    Cli *cli = &job->cli;
    char *assignment = describe_assignment(job);
    const ResultsOptions options = {cli->output_path, title_of(job),     assignment,
                                    job->roster,      &job->rules.check, &job->report};
    bool all_well = false;
    const bool whole = results_open(&options, &job->results, &job->why) &&
                       (work == NULL || read_download(job, work, download)) &&
                       results_expect(job->results, download, &job->why) &&
                       marking_pool_mark(markers, download, &job->rules, take_mark, job) &&
                       results_commit(job->results, &cli->output.sink.buffer, &all_well, &job->why);
    cli->status = MAX(cli->status, all_well ? EXIT_FINE : EXIT_FAULT);
    results_free(job->results);
    free(assignment);
    return whole;
}

/* Students' copies of the assignment come without the solution. */
static bool try_toolchain(GradeJob *job, const char *work, const Marker *marker) {
    if (job->solution != NULL && access(job->solution, F_OK) == 0) {
        return trial_of_solution(job->solution, work, &job->rules, marker, &job->why);
    }
    if (job->solution != NULL && !job->alone) {
        cli_complain(&job->cli, EXIT_FINE, "the solution %s is not there, so it is not tried", job->solution);
    }
    return trial_of_language(work, &job->rules, marker, &job->why);
}

int main(int argc, char **argv) {
    static GradeJob job;
    Cli *cli = &job.cli;
    setlocale(LC_CTYPE, "C.UTF-8"); /* for libarchive, which otherwise drops names that are not ASCII */
    cli_init(cli, &TOOL, argc, argv);
    job.jobs = cli_jobs(cli, NULL);
    const char *argument = NULL;
    for (int id; (id = cli_next_option(cli, &argument)) != OPTIONS_END;) {
        take_option(&job, id, argument);
    }
    cli_load(cli);
    settle_job(&job);

    /* A program could have our own solver print its answer. */
    const char *const hidden[] = {"/usr/bin/huger-gen",
                                  "/usr/local/bin/huger-gen",
                                  cli->operand_count > 0 ? cli->operands[0] : "",
                                  cli->config_path != NULL ? cli->config_path : "",
                                  job.solution != NULL ? job.solution : "",
                                  job.alone ? NULL : cli->output_path,
                                  NULL};
    MarkingPool *markers = marking_pool_new(job.sandbox, job.alone ? 1 : job.jobs, hidden);
    const bool runs = assigned_or_usual(&cli->config.assignment, ASSIGNED_RUN) != NULL;
    const char *work = cli->operand_count > 0 ? marking_pool_open(markers, runs, &job.why) : NULL;
    Download download = {0};
    const bool whole = job.why.size == 0 &&
                       (work == NULL || try_toolchain(&job, work, marking_pool_first(markers))) &&
                       (job.alone ? read_download(&job, work, &download) &&
                                        marking_pool_mark(markers, &download, &job.rules, take_mark, &job)
                                  : grade_class(&job, markers, work, &download));
    const int stopper = marking_pool_close(markers);
    if (job.why.size > 0 && stopper == 0) {
        cli_complain(cli, EXIT_TROUBLE, "%s", buffer_string(&job.why));
    }
    download_free(&download);
    file_set_free(&job.provided);
    free(job.solution);
    const int code = cli_finish(cli, whole);
    if (stopper != 0) {
        signal(stopper, SIG_DFL);
        raise(stopper);
    }
    return code;
}
