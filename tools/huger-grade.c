/* huger-grade: from a course site's download to its gradebook. */
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/cli/grading.h"
#include "huger/cli/request.h"
#include "huger/course/marking/mark_report.h"
#include "huger/course/marking/marking_pool.h"
#include "huger/course/marking/trial.h"
#include "huger/course/results/results.h"

enum { OPTION_ONE = OPTION_OWN, OPTION_AS, OPTION_SANDBOX, OPTION_ROSTER };

static const Option OPTIONS[] = {
    {OPTION_AS, "as", "ID", "grade one file, folder or zip as this student's"},
    {OPTION_ROSTER, "roster", "FILE", "fill in this export from Canvas or Moodle"},
    {OPTION_ONE, "one", NULL, "grade one submission, and print its feedback"},
    {'f', "format", "FORMAT", "with --one, write text, json, gradescope or html"},
    {'j', "jobs", "N", "grade N students at once"},
    {OPTION_SANDBOX, "sandbox", "KIND", "confine programs by bwrap (default), user or none"},
    {0},
};

/* The formats of one student's report. The first is the default. */
static const char *const FORMAT_NAMES[] = {"text", "json", "gradescope", "html", NULL};
static const ReportFormat FORMATS[] = {REPORT_TEXT, REPORT_JSON, REPORT_GRADESCOPE, REPORT_HTML};

static const Tool TOOL = {
    "huger-grade",
    "[SUBMISSIONS]",
    "Builds and runs each student's program in a sandbox, as the assignment file (-c)\n"
    "says. It writes their grades and feedback into the results folder (-o).\n"
    "SUBMISSIONS is the zip from your course site, or a folder with a file or folder\n"
    "for each student. Without it, the folder's decisions.csv is applied, and\n"
    "everyone is regraded if the assignment has changed.",
    OPTIONS,
    READING_OPTIONS,
    GRADING_OPTIONS,
    "  huger-grade -c huger.yaml -o graded --roster export.csv submissions.zip\n"
    "  huger-grade -c huger.yaml -o graded\n"
    "  huger-grade -c huger.yaml -o graded --as 101 huger.cpp\n"
    "  huger-grade -c huger.yaml --one huger.cpp\n",
    "The exit status is 0 if every student has full marks, 1 if someone lost points\n"
    "or is held for review, and 2 if someone could not be graded.",
};

typedef struct {
    /* As typed. */
    Cli cli;
    Request request;
    Grading grading;
    bool alone;
    const char *as;
    const char *format;
    size_t jobs;
    SandboxKind sandbox;
    const char *roster;
    const char *submissions; /* the operand, or NULL */
    Buffer lasting_options;  /* those that the next job on the folder needs too, as a shell takes them */

    /* What follows from that. */
    Terms terms;
    Buffer input;
    ReportOptions report;
    FileSet provided;
    char *solution;
    MarkingRules rules;

    /* The work. */
    MarkingPool *markers;
    DownloadClues clues;
    Download download;
    Results *results;
    size_t done;
    Buffer why; /* the job could not be done */
} GradeJob;

/* The command that it goes into may be run from any folder. */
static void add_whole_path(Buffer *out, const char *path) {
    char *real = realpath(path, NULL);
    buffer_add_shell_word(out, real != NULL ? real : path);
    free(real);
}

static void note_lasting_option(GradeJob *job, int id, const char *argument) {
    const Option *const *option = job->cli.options;
    while ((*option)->id != id) {
        option++;
    }
    buffer_printf(&job->lasting_options, " --%s", (*option)->name);
    if (id == OPTION_INPUT) {
        add_whole_path(&job->lasting_options, argument);
    } else if ((*option)->argument != NULL) {
        buffer_add_shell_word(&job->lasting_options, argument);
    }
}

static void take_option(GradeJob *job, int id, const char *argument) {
    Cli *cli = &job->cli;
    switch (id) {
    case OPTION_ONE:
        job->alone = true;
        break;
    case OPTION_AS:
        job->as = argument;
        break;
    case OPTION_ROSTER:
        job->roster = argument;
        break;
    case 'f':
        job->format = argument;
        job->report.format = FORMATS[cli_choice(cli, "--format", span_of(argument), FORMAT_NAMES)];
        break;
    case 'j':
        job->jobs = cli_jobs(cli, argument);
        break;
    case OPTION_SANDBOX:
        job->sandbox = (SandboxKind)cli_choice(cli, "--sandbox", span_of(argument), SANDBOX_NAMES);
        note_lasting_option(job, id, argument);
        break;
    default:
        if (!grading_take_option(&job->grading, cli, id, argument)) {
            request_take_option(&job->request, cli, id, argument);
        }
        note_lasting_option(job, id, argument);
    }
}

static void check_usage(GradeJob *job) {
    Cli *cli = &job->cli;
    const Assignment *assignment = &cli->config.assignment;
    const bool suits_one = cli->operand_count == 1 && job->roster == NULL && job->as == NULL;
    const bool suits_a_class = cli->operand_count <= 1 && cli->output_path != NULL && job->format == NULL;
    if (!(job->alone ? suits_one : suits_a_class)) {
        cli_fail(cli, "give -o DIR and one download, or --one and one submission; see --help");
    }
    if (job->as != NULL &&
        (job->submissions == NULL || *job->as == '\0' || !unicode_is_plain(span_of(job->as)))) {
        cli_fail(cli, "--as needs a student's id, and then their file, folder or archive");
    }
    const bool builds_or_tests = assigned(assignment, ASSIGNED_BUILD) != NULL || assignment->tests.count > 0;
    if (builds_or_tests && !assignment_runs_programs(assignment)) {
        cli_fail(cli, "%s: the assignment says how to build or test, but not how to run", cli->config_path);
    }
}

/* Within a submission, only a file that is named as a report is, and as no source is, may be replaced. */
static bool would_overwrite_the_work(const GradeJob *job, const char *output) {
    const Cli *cli = &job->cli;
    const char *patterns = assignment_patterns(&cli->config.assignment);
    const bool is_config = cli->config_path != NULL && file_is_same(output, cli->config_path);
    const bool is_handed_in = path_is_within(output, job->submissions) && access(output, F_OK) == 0;
    const bool is_a_report =
        patterns != NULL && path_matches(output, "*.html\n*.json\n*.txt") && !path_matches(output, patterns);
    return is_config || file_is_same(output, job->submissions) || (is_handed_in && !is_a_report);
}

static void guard_inputs(GradeJob *job) {
    Cli *cli = &job->cli;
    const char *output = cli->output_path;
    const char *input = job->submissions;
    if (output == NULL) {
        return;
    }
    if (job->alone) {
        if (would_overwrite_the_work(job, output)) {
            cli_fail(cli, "-o %s would overwrite what is being graded", output);
        }
        return;
    }
    if (input != NULL && (path_is_within(output, input) || path_is_within(input, output))) {
        cli_fail(cli, "-o %s overlaps the download %s; give a folder apart from it", output, input);
    }
    char *upload = memory_printf("%s/upload.csv", output);
    if (job->roster != NULL && file_is_same(upload, job->roster)) {
        cli_fail(cli, "--roster %s would be overwritten; give the site's own export", job->roster);
    }
    free(upload);
}

/* A new path for a key that names a file beside the config, or NULL. */
static char *beside_config(const Cli *cli, Assigned key) {
    const char *name = assigned(&cli->config.assignment, key);
    if (name == NULL) {
        return NULL;
    }
    const char *slash = strrchr(cli->config_path, '/');
    if (*name == '/' || slash == NULL) {
        return memory_printf("%s", name);
    }
    return memory_printf("%.*s/%s", (int)(slash - cli->config_path), cli->config_path, name);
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
    const uint64_t *lines = config->assignment.lines;
    config->rubric.test_count = config->assignment.tests.count;
    config->rubric.test_points = config->assignment.tests.points;
    job->rules = marking_rules_new(config, &job->provided, &job->terms.options);
    if (!rules_check_fields(&job->rules, &job->why)) {
        const uint64_t line = MAX(lines[ASSIGNED_INPUT], MAX(lines[ASSIGNED_ARGS], lines[ASSIGNED_CALL]));
        cli_fail(cli, "%s:%" PRIu64 ": %s", cli->config_path, line, buffer_string(&job->why));
    }
    job->solution = beside_config(cli, ASSIGNED_SOLUTION);
}

static void settle_report(GradeJob *job) {
    Cli *cli = &job->cli;
    ReportOptions *report = &job->report;
    report->rubric = &cli->config.rubric;
    report->visuals = &cli->config.visuals;
    report->entries = count_of(1);
    report->title = assigned(&cli->config.assignment, ASSIGNED_TITLE);
    if (job->alone) {
        if (job->format == NULL) {
            report->format = FORMATS[cli_format_by_ending(cli, FORMAT_NAMES, 0)];
        }
        cli_open_output(cli);
    }
    report->depth = job->alone ? cli_colour_depth(cli, false) : DEPTH_NONE;
    cli->progress.output = &cli->output;
}

static void settle_job(GradeJob *job) {
    Cli *cli = &job->cli;
    Config *config = &cli->config;
    job->submissions = cli->operand_count > 0 ? cli->operands[0] : NULL;
    if (!config->audience_given) {
        config->rubric.audience = AUDIENCE_STUDENT;
    }
    grading_settle(&job->grading, cli);
    cli_print_config_if_asked(cli);
    request_complete(&job->request, cli, &job->input);
    if (job->request.sizes == NULL) {
        cli_fail(cli, "give -c an assignment file with its sizes or cases; see huger-config(5)");
    }
    if (!request_settle(&job->request, config, &job->terms, &job->why)) {
        cli_fail(cli, "%s", buffer_string(&job->why));
    }
    check_usage(job);
    guard_inputs(job);
    read_provided(job);
    settle_rules(job);
    settle_report(job);
}

static void find_tools(GradeJob *job, const char *work) {
    Buffer notes = {0};
    trial_of_tools(work, &job->rules, marking_pool_first(job->markers), marking_pool_toolchain(job->markers),
                   &notes);
    for (Span rest = buffer_span(&notes); rest.size > 0;) {
        const Span note = span_cut(&rest, '\n');
        cli_complain(&job->cli, EXIT_FINE, "%.*s", (int)note.size, note.data);
    }
    buffer_free(&notes);
}

/* Students' copies of the assignment come without the solution. A solution proves only its own language. */
static bool try_toolchain(GradeJob *job, const char *work) {
    const Marker *marker = marking_pool_first(job->markers);
    const bool has_solution = job->solution != NULL && access(job->solution, F_OK) == 0;
    if (job->solution != NULL && !has_solution && !job->alone) {
        cli_complain(&job->cli, EXIT_FINE, "the solution %s is not there, so it is not tried", job->solution);
    }
    find_tools(job, work);
    const bool solution_is_enough = has_solution && assignment_language(job->rules.assignment) != NULL;
    return (solution_is_enough || trial_of_languages(work, &job->rules, marker, &job->why)) &&
           (!has_solution || trial_of_solution(job->solution, work, &job->rules, marker, &job->why));
}

/* Makes the scratch folder, tries the sandbox and the toolchain, and gathers the clues for reading uploads.
 */
static bool get_ready_to_grade(GradeJob *job) {
    const Assignment *assignment = job->rules.assignment;
    const char *work = marking_pool_open(job->markers, assignment_runs_programs(assignment), &job->why);
    if (work == NULL || !try_toolchain(job, work)) {
        return false;
    }
    job->clues = (DownloadClues){.work = work,
                                 .languages = assignment->languages,
                                 .patterns = assignment_patterns(assignment),
                                 .mentions = buffer_span(&job->rules.mentions)};
    if (job->results != NULL) {
        results_give_clues(job->results, &job->clues);
    }
    return true;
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
    progress_update(&cli->progress, ++job->done, count_of(job->download.count), UNIT_STUDENTS);
    return results_add(job->results, student, mark, &job->why);
}

static bool mark_download(GradeJob *job) {
    return marking_pool_mark(job->markers, &job->download, &job->rules, take_mark, job);
}

static bool grade_one(GradeJob *job) {
    if (!get_ready_to_grade(job)) {
        return false;
    }
    const char *path = job->submissions;
    Buffer reason = {0};
    if (!download_add_alone(path, &job->clues, &job->download, &reason)) {
        buffer_printf(&job->why, "cannot read %s: %s", path, buffer_string(&reason));
    }
    buffer_free(&reason);
    return job->why.size == 0 && mark_download(job);
}

/* The config's settings, with what options and the provided files add to them. */
static Settings settings_in_force(const GradeJob *job) {
    Settings settings = settings_of(&job->cli.config, &job->terms.options);
    settings_set(&settings, "assignment.pegs", job->request.pegs);
    settings_set(&settings, "assignment.start", job->request.start);
    settings_set(&settings, "assignment.goal", job->request.goal);
    settings_set(&settings, "assignment.allow", job->request.allow);
    if (job->provided.count > 0) {
        char *files = memory_printf("files with the hash %" PRIx64, file_set_hash(&job->provided));
        settings_set(&settings, "assignment.provided", files);
        free(files);
    }
    return settings;
}

static char *command_for_next_job(const GradeJob *job) {
    const Cli *cli = &job->cli;
    Buffer command = {0};
    buffer_text(&command, TOOL.name);
    if (cli->config_path != NULL) {
        buffer_text(&command, " -c");
        add_whole_path(&command, cli->config_path);
    }
    const bool is_assigned = assigned(&cli->config.assignment, ASSIGNED_PUZZLE) != NULL &&
                             cli->config.assignment.puzzle == cli->puzzle;
    if (cli->puzzle_given && !is_assigned) {
        buffer_printf(&command, " -p %s", PUZZLE_NAMES[cli->puzzle]);
    }
    buffer_add(&command, buffer_span(&job->lasting_options));
    return buffer_take(&command);
}

/* Fills the job's download with whom to grade. That is nobody where only the decisions are to be applied. */
static bool choose_students(GradeJob *job) {
    Results *results = job->results;
    if (job->submissions == NULL) {
        return !results_are_of_other_settings(results) ||
               (get_ready_to_grade(job) &&
                results_take_stored_uploads(results, &job->clues, &job->download, &job->why));
    }
    if (!results_may_take_uploads(results, &job->why) || !get_ready_to_grade(job)) {
        return false;
    }
    if (job->as != NULL) {
        return results_take_upload_as(results, job->as, job->submissions, &job->clues, &job->download,
                                      &job->why);
    }
    return results_take_download(results, job->submissions, &job->clues, &job->download, &job->why);
}

static bool grade_class(GradeJob *job) {
    Cli *cli = &job->cli;
    Settings settings = settings_in_force(job);
    char *command = command_for_next_job(job);
    const ResultsOptions options = {
        .folder = cli->output_path,
        .title = assignment_title(&cli->config.assignment, job->terms.options.read.puzzle),
        .settings = &settings,
        .roster = job->roster,
        .command = command,
        .rules = &job->rules,
        .report = &job->report};
    bool all_well = false;
    const bool is_done = results_open(&options, &job->results, &job->why) && choose_students(job) &&
                         results_prepare(job->results, &job->why) && mark_download(job) &&
                         results_save(job->results, &cli->output.sink.buffer, &all_well, &job->why);
    cli->status = MAX(cli->status, all_well ? EXIT_FINE : EXIT_FAULT);
    results_free(job->results);
    settings_free(&settings);
    free(command);
    return is_done;
}

static MarkingPool *new_markers(const GradeJob *job) {
    const Cli *cli = &job->cli;
    /* The first three are hidden because a program could have our own solver print its answer. */
    char *self = realpath("/proc/self/exe", NULL);
    char *solver = memory_printf("%.*shuger-gen", self != NULL ? (int)(path_base_name(self) - self) : 0,
                                 self != NULL ? self : "");
    const char *const hidden[] = {"/usr/bin/huger-gen",
                                  "/usr/local/bin/huger-gen",
                                  solver,
                                  job->submissions != NULL ? job->submissions : "",
                                  cli->config_path != NULL ? cli->config_path : "",
                                  job->solution != NULL ? job->solution : "",
                                  job->alone ? "" : cli->output_path,
                                  NULL};
    MarkingPool *markers = marking_pool_new(job->sandbox, job->alone ? 1 : job->jobs, hidden);
    free(self);
    free(solver);
    return markers;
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

    job.markers = new_markers(&job);
    const bool is_done = job.alone ? grade_one(&job) : grade_class(&job);
    download_free(&job.download);
    const int stopper = marking_pool_close(job.markers);
    if (job.why.size > 0 && stopper == 0) {
        cli_complain(cli, EXIT_TROUBLE, "%s", buffer_string(&job.why));
    }
    marking_rules_free(&job.rules);
    file_set_free(&job.provided);
    free(job.solution);
    const int code = cli_finish(cli, is_done);
    if (stopper != 0) {
        signal(stopper, SIG_DFL);
        raise(stopper);
    }
    return code;
}
