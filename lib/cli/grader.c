#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "file_list.h"
#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/cli/grader.h"

enum { MANY_FILES = 20 };

/* A file, or one record of it. */
typedef struct {
    Entry entry;
    Buffer record;
    Verdict verdict;
    bool is_bad; /* a record that is at fault, and not the job */
} CheckJob;

static CheckOptions check_options(const Grader *grader, const ReplayOptions *replay) {
    CheckOptions options = {*replay, grader->cli->config.rubric,
                            .records = grader->report_options.format == REPORT_HTML};
    options.replay.caps_runs = true;
    return options;
}

static Verdict refusal(const Grader *grader, char *why) {
    Verdict verdict = {0};
    verdict_give_up(&verdict, why);
    verdict_grade(&verdict, &grader->cli->config.rubric);
    return verdict;
}

/* Only the last answer in a reply counts, so a file of replies must not be read as one. */
static const char NEEDS_JSONL[] = "this is a file of JSON records; score them with --jsonl and the key of "
                                  "their replies, as in --jsonl answer";

static Verdict judge_file(const Grader *grader, const Worker *worker, const char *path) {
    const int fd = file_open_input(path);
    if (fd < 0) {
        return refusal(grader, memory_printf("cannot open it: %s", file_error_text(errno)));
    }
    source_open(worker->source, fd);
    const CheckOptions options = check_options(grader, &grader->terms.options);
    const Verdict verdict = records_seem_to_be_in(worker->source)
                                ? refusal(grader, memory_string(span_of(NEEDS_JSONL)))
                                : checker_judge(worker->checker, worker->source, &options);
    file_close_input(fd);
    return verdict;
}

static void judge_record(const Grader *grader, Worker *worker, CheckJob *job) {
    Buffer why = {0};
    RecordReader *records = &worker->records;
    job->is_bad = !record_open(records, buffer_span(&job->record), &grader->shape, &grader->request,
                               &grader->cli->config, &job->entry.id, &job->entry.group, &why);
    if (job->is_bad) {
        job->verdict = refusal(grader, buffer_take(&why));
        return;
    }
    buffer_free(&why);
    CheckOptions options = check_options(grader, &records->terms.options);
    options.replay.reply = (ReplyOptions){.is_record = true, .cut = records->cut};
    source_open_memory(worker->source, buffer_span(&records->text));
    job->verdict = checker_judge(worker->checker, worker->source, &options);
}

static void work(void *context, size_t index, void *item) {
    const Grader *grader = context;
    Worker *worker = &grader->workers[index];
    CheckJob *job = item;
    if (worker->checker == NULL) {
        worker->checker = checker_new();
        worker->source = source_new((SourceHooks){0});
    }
    if (job->entry.record > 0) {
        judge_record(grader, worker, job);
    } else if (job->verdict.unchecked == NULL) {
        job->verdict = judge_file(grader, worker, job->entry.file);
    }
}

static void complain_if_unchecked(Grader *grader, const Entry *entry) {
    const Fault *fault = entry->verdict->unchecked;
    if (fault != NULL && entry->record > 0) {
        cli_complain(grader->cli, EXIT_TROUBLE, "%s:%" PRIu64 ": %s", entry->file, entry->record,
                     fault->message);
    } else if (fault != NULL) {
        cli_complain(grader->cli, EXIT_TROUBLE, "%s: %s", entry->file, fault->message);
    }
}

static void finish(void *context, void *item) {
    Grader *grader = context;
    Cli *cli = grader->cli;
    CheckJob *job = item;
    job->entry.verdict = &job->verdict;
    if (!job->is_bad) {
        complain_if_unchecked(grader, &job->entry);
    }
    cli->status = !job->verdict.ok && cli->status == EXIT_FINE ? EXIT_FAULT : cli->status;
    grader->reported = true;
    if (grader->report != NULL) {
        report_add(grader->report, &job->entry);
    }
    if (cli->output.is_terminal) {
        progress_clear(&cli->progress);
        sink_flush(&cli->output.sink);
    }
    sink_spill(&cli->output.sink);
    if (grader->files.known && job->entry.record == 0) {
        progress_update(&cli->progress, ++grader->files_done, grader->files, UNIT_FILES);
    }
    verdict_free(&job->verdict);
    buffer_free(&job->record);
    free(job);
}

void grader_open(Grader *grader) {
    Cli *cli = grader->cli;
    Buffer why = {0};
    request_complete(&grader->request, cli, &grader->input);
    if (!request_settle(&grader->request, &cli->config, &grader->terms, &why)) {
        cli_fail(cli, "%s", buffer_string(&why));
    }
    if (grader->report_options.format == REPORT_GRADESCOPE && grader->request.sizes == NULL &&
        grader->shape.text == NULL) {
        cli_fail(cli, "a Gradescope report needs sizes (-n or --input), or a student could choose them");
    }
    cli_open_output(cli);
    grader->workers = memory_zeroed(grader->jobs, sizeof *grader->workers);
    grader->workers->checker = checker_new();
    grader->watch = (Watch){cli, checker_replay(grader->workers->checker)};
    grader->workers->source = request_new_source(&grader->watch);
    grader->pool = pool_new(grader->jobs, (Tasks){grader, work, finish});
    grader->report_options.rubric = &cli->config.rubric;
    grader->report_options.visuals = &cli->config.visuals;
    grader->report_options.depth = cli_colour_depth(cli, false);
    grader->report_options.config = cli->config_path;
    grader->report_options.title = assigned(&cli->config.assignment, ASSIGNED_TITLE);
}

void grader_close(Grader *grader) {
    pool_free(grader->pool);
    for (Worker *worker = grader->workers; worker < grader->workers + grader->jobs; worker++) {
        if (worker->checker != NULL) {
            source_free(worker->source);
            checker_free(worker->checker);
            record_reader_free(&worker->records);
        }
    }
    free(grader->workers);
    terms_free(&grader->terms);
    buffer_free(&grader->input);
}

Verdict grader_judge_file(Grader *grader, const char *path) {
    const Verdict verdict = judge_file(grader, grader->workers, path);
    complain_if_unchecked(grader, &(Entry){path, .verdict = &verdict});
    return verdict;
}

static CheckJob *job_for(const char *path) {
    return memory_copy(&(CheckJob){.entry.file = path}, sizeof(CheckJob));
}

/* Whoever writes the records may be waiting for these answers. */
static bool answer_all(void *context) {
    Grader *grader = context;
    pool_drain(grader->pool);
    return sink_flush(&grader->cli->output.sink);
}

static void show_bytes(void *context, uint64_t done, uint64_t total) {
    const Grader *grader = context;
    if (total > 0) {
        progress_update(&grader->cli->progress, done, count_of(total), UNIT_BYTES);
    }
}

static void check_records(Grader *grader, const char *path) {
    const int fd = file_open_input(path);
    CheckJob *job = job_for(path);
    if (fd < 0) {
        job->verdict = refusal(grader, memory_printf("cannot open it: %s", file_error_text(errno)));
        pool_add(grader->pool, job, 0);
        return;
    }
    Source *source = source_new((SourceHooks){answer_all, show_bytes, grader, 0});
    source_open(source, fd);
    bool any = false;
    for (RecordSplitter splitter = {0};
         grader->cli->output.sink.error == 0 && records_next(&splitter, source, &job->record);
         job = job_for(path)) {
        any = true;
        job->entry.record = splitter.number;
        pool_add(grader->pool, job, job->record.size);
    }
    buffer_free(&job->record);
    free(job);
    pool_drain(grader->pool);
    if (source_error(source) != 0) {
        cli_complain(grader->cli, EXIT_TROUBLE, "%s: cannot read it: %s", path,
                     strerror(source_error(source)));
    } else if (!any) {
        cli_complain(grader->cli, EXIT_FAULT, "%s: there are no records", path);
    }
    source_free(source);
    file_close_input(fd);
}

void grader_check_operands(Grader *grader) {
    Cli *cli = grader->cli;
    FileList files = file_list_of(cli);
    const bool has_records = grader->shape.text != NULL;
    grader->files = (Count){files.count >= MANY_FILES && !has_records, files.count};
    grader->report_options.entries = (Count){!has_records, files.count};
    grader->report = grader->quiet || files.count == 0
                         ? NULL
                         : report_new(&grader->report_options, &cli->output.sink.buffer);
    grader->watch.replay = grader->files.known || has_records ? NULL : grader->watch.replay;
    for (size_t i = 0; i < files.count && cli->output.sink.error == 0; i++) {
        const bool is_stdin = strcmp(files.paths[i], "-") == 0;
        if (has_records) {
            check_records(grader, files.paths[i]);
        } else if (is_stdin) { /* which two threads must not share */
            pool_drain(grader->pool);
            CheckJob *job = job_for(files.paths[i]);
            work(grader, 0, job);
            finish(grader, job);
        } else {
            pool_add(grader->pool, job_for(files.paths[i]), 0);
        }
    }
    pool_drain(grader->pool);
    if (grader->report != NULL) {
        report_close(grader->report);
    }
    file_list_free(&files);
}
