/* huger-grade: from a course site's download to its gradebook. */
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "huger/base/memory.h"
#include "huger/cli/grading.h"
#include "huger/cli/request.h"
#include "huger/course/gradebook.h"
#include "huger/course/marking_pool.h"
#include "huger/course/trial.h"

enum { OPTION_ONE = OPTION_OWN, OPTION_SANDBOX };

static const Option OPTIONS[] = {
    {OPTION_ONE, "one", NULL, "grade one student's file, folder or zip"},
    {'f', "format", "FORMAT", "with --one: text, json, gradescope or html"},
    {'j', "jobs", "N", "grade N students at once"},
    {OPTION_SANDBOX, "sandbox", "KIND", "bwrap, user or none"},
    {0},
};

static const Tool TOOL = {
    "huger-grade",
    "DOWNLOAD|SUBMISSION",
    "Builds and runs each student's program in a sandbox, as the assignment in the config\nsays, and writes "
    "the grades and feedback into the folder that -o names.",
    OPTIONS,
    READING_OPTIONS,
    GRADING_OPTIONS,
    "  huger-grade -c huger.yaml -o graded submissions.zip\n"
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
    Provided provided;
    char *solution;
    MarkingRules rules;
    Gradebook *book;
    size_t students;
    size_t done;
    size_t passed;
    size_t held;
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
    if (!provided_read(folder, &job->provided, &job->why)) {
        cli_fail(cli, "%s: provided: cannot read %s: %s", cli->config_path, folder, buffer_string(&job->why));
    }
    free(folder);
}

static void settle_rules(GradeJob *job) {
    Cli *cli = &job->cli;
    Config *config = &cli->config;
    const ReplayOptions *replay = &job->terms.options;
    config->rubric.test_count = config->assignment.tests.count;
    config->rubric.test_points = config->assignment.tests.points;
    job->rules = (MarkingRules){
        &config->assignment, &job->provided, {*replay, config->rubric, config->indent, true}, 0};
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

static void settle_job(GradeJob *job) {
    Cli *cli = &job->cli;
    Config *config = &cli->config;
    config->rubric.scoring = config->scoring_given ? config->rubric.scoring : SCORING_PROGRESS;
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
    if (cli->operand_count != 1 || (!job->alone && (cli->output_path == NULL || job->format != NULL))) {
        cli_fail(cli, "give -o DIR and one download, or --one and one submission; see --help");
    }
    if ((assigned(&config->assignment, ASSIGNED_BUILD) != NULL || config->assignment.tests.count > 0) &&
        assigned_or_usual(&config->assignment, ASSIGNED_RUN) == NULL) {
        cli_fail(cli, "%s: the assignment says how to build or test, but not how to run", cli->config_path);
    }
    read_provided(job);
    settle_rules(job);
    if (job->alone) {
        job->report.format =
            job->format == NULL && cli_output_ends_in(cli, "html") ? REPORT_HTML : job->report.format;
        cli_open_output(cli);
    }
    cli->progress.output = &cli->output;
    job->report =
        (ReportOptions){job->report.format, &config->rubric, &config->visuals,
                        job->alone ? cli_colour_depth(cli, false) : DEPTH_NONE, .entries = count_of(1)};
}

static bool take_mark(void *context, const Student *student, const Mark *mark) {
    GradeJob *job = context;
    Cli *cli = &job->cli;
    if (mark->status == STATUS_NOT_GRADED) {
        cli_complain(cli, EXIT_TROUBLE, "%s is not graded: %s", student->name,
                     mark->verdict.unchecked->message);
    }
    cli->status = !mark->verdict.ok && cli->status == EXIT_FINE ? EXIT_FAULT : cli->status;
    job->passed += mark->verdict.ok;
    job->held += mark->verdict.doubt != NULL;
    if (job->alone) {
        mark_report(&cli->output.sink.buffer, &job->report, student, mark);
        return true;
    }
    progress_update(&cli->progress, ++job->done, count_of(job->students), UNIT_STUDENTS);
    return gradebook_add(job->book, student, mark, &job->why);
}

static bool grade_all(GradeJob *job, MarkingPool *markers, Download *download) {
    Cli *cli = &job->cli;
    const Config *config = &cli->config;
    const char *title = assigned(&config->assignment, ASSIGNED_TITLE);
    job->students = download->count;
    if (job->alone) {
        return marking_pool_mark(markers, download, &job->rules, take_mark, job);
    }
    if (mkdir(cli->output_path, 0777) != 0 && errno != EEXIST) {
        buffer_printf(&job->why, "cannot make the folder %s: %s", cli->output_path, strerror(errno));
        return false;
    }
    job->book = gradebook_new(cli->output_path, download->site,
                              title != NULL                                    ? title
                              : job->terms.options.read.puzzle == PUZZLE_HUGER ? "Tower of Huger"
                                                                               : "Tower of Hanoi",
                              &job->report);
    progress_update(&cli->progress, 0, count_of(job->students), UNIT_STUDENTS);
    const bool whole = marking_pool_mark(markers, download, &job->rules, take_mark, job);
    if (!gradebook_close(job->book, whole, &job->why) || !whole) {
        return false;
    }
    buffer_printf(&cli->output.sink.buffer, "%zu of %zu passed", job->passed, job->students);
    buffer_printf(&cli->output.sink.buffer, job->held > 0 ? ", %zu held for review" : "", job->held);
    buffer_printf(&cli->output.sink.buffer, "; see index.html and grades.csv%s\n",
                  download->site == SITE_NONE     ? ""
                  : download->site == SITE_CANVAS ? ", and give Canvas upload.csv and feedback.zip"
                                                  : ", and give Moodle upload.csv and feedback.zip");
    return true;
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
                                  cli->operands[0],
                                  cli->config_path != NULL ? cli->config_path : "",
                                  job.solution != NULL ? job.solution : "",
                                  job.alone ? NULL : cli->output_path,
                                  NULL};
    MarkingPool *markers = marking_pool_new(job.sandbox, job.alone ? 1 : job.jobs, hidden);
    const char *folder = marking_pool_open(
        markers, assigned_or_usual(&cli->config.assignment, ASSIGNED_RUN) != NULL, &job.why);
    Download download = {0};
    Buffer why = {0};
    if (folder != NULL && try_toolchain(&job, folder, marking_pool_first(markers)) &&
        !download_read(cli->operands[0], job.alone, cli->config.assignment.language != NULL, folder,
                       &download, &why)) {
        buffer_printf(&job.why, "cannot read %s: %s", cli->operands[0], buffer_string(&why));
    }
    const bool whole = job.why.size == 0 && grade_all(&job, markers, &download);
    const int stopper = marking_pool_close(markers);
    if (job.why.size > 0 && stopper == 0) {
        cli_complain(cli, EXIT_TROUBLE, "%s", buffer_string(&job.why));
    }
    download_free(&download);
    provided_free(&job.provided);
    buffer_free(&why);
    free(job.solution);
    const int code = cli_finish(cli, whole);
    if (stopper != 0) {
        signal(stopper, SIG_DFL);
        raise(stopper);
    }
    return code;
}
