#include "huger/cli/grader.h"

#include <errno.h>
#include <stdlib.h>

#include "huger/cli/file_list.h"
#include "huger/base/files.h"
#include "huger/base/memory.h"

void grader_open(Grader *grader) {
    Cli *cli = grader->cli;
    Buffer why = {0};
    request_read_input(&grader->request, cli, &grader->input);
    if (!request_settle(&grader->request, cli, &grader->terms, &why)) {
        cli_fail(cli, "%s", buffer_string(&why));
    }
    if (grader->report_options.format == REPORT_GRADESCOPE && grader->request.sizes == NULL &&
        grader->field == NULL) {
        cli_fail(cli, "a Gradescope report needs sizes (-n or --input), or a student could choose them");
    }
    cli_open_output(cli);
    grader->checker = checker_new();
    grader->watch = (Watch){cli, checker_replay(grader->checker)};
    grader->source = request_new_source(&grader->watch);
    grader->report_options.rubric = &cli->config.rubric;
    grader->report_options.visuals = &cli->config.visuals;
    grader->report_options.depth = cli_colour_depth(cli, false);
    grader->report_options.config = cli->config_path;
}

void grader_close(Grader *grader) {
    source_free(grader->source);
    checker_free(grader->checker);
    buffer_free(&grader->terms.sizes);
    buffer_free(&grader->input);
}

Verdict grader_judge_source(Grader *grader, Source *source, const ReplayOptions *options) {
    CheckOptions check = {*options, grader->cli->config.rubric, grader->cli->config.indent};
    check.replay.caps_runs = true;
    return checker_judge(grader->checker, source, &check);
}

static Verdict unopened(const Grader *grader) {
    Verdict verdict = {0};
    verdict_give_up(&verdict, memory_printf("cannot open it: %s", file_error_text(errno)));
    verdict_grade(&verdict, &grader->cli->config.rubric);
    return verdict;
}

static void complain_if_unchecked(Grader *grader, const char *path, const Verdict *verdict) {
    if (verdict->unchecked != NULL) {
        cli_complain(grader->cli, EXIT_TROUBLE, "%s: %s", path, verdict->unchecked->message);
    }
}

Verdict grader_judge_file(Grader *grader, const char *path) {
    const int fd = file_open_input(path);
    if (fd >= 0) {
        source_open(grader->source, fd);
    }
    const Verdict verdict =
        fd < 0 ? unopened(grader) : grader_judge_source(grader, grader->source, &grader->terms.options);
    file_close_input(fd);
    complain_if_unchecked(grader, path, &verdict);
    return verdict;
}

void grader_report(Grader *grader, const Entry *entry) {
    Cli *cli = grader->cli;
    cli->status = !entry->verdict->ok && cli->status == EXIT_FINE ? EXIT_FAULT : cli->status;
    grader->reported = true;
    if (grader->report != NULL) {
        report_add(grader->report, entry);
    }
    if (cli->output.is_terminal) {
        progress_clear(&cli->progress);
        sink_flush(&cli->output.sink);
    }
    sink_spill(&cli->output.sink);
}

static void check_file(Grader *grader, const char *path) {
    const int fd = grader->field != NULL ? file_open_input(path) : -1;
    if (fd >= 0) {
        source_open(grader->source, fd);
        records_check(grader, path);
        file_close_input(fd);
        return;
    }
    Verdict verdict = grader->field != NULL ? unopened(grader) : grader_judge_file(grader, path);
    if (grader->field != NULL) {
        complain_if_unchecked(grader, path, &verdict);
    }
    grader_report(grader, &(Entry){path, .verdict = &verdict});
    verdict_free(&verdict);
}

void grader_check_operands(Grader *grader) {
    enum { MANY_FILES = 20 };
    Cli *cli = grader->cli;
    FileList files = file_list_of(cli);
    const bool by_files = files.count >= MANY_FILES;
    grader->report_options.entries = (Count){grader->field == NULL, files.count};
    grader->report = grader->quiet || files.count == 0
                         ? NULL
                         : report_new(&grader->report_options, &cli->output.sink.buffer);
    grader->watch.replay = by_files ? NULL : grader->watch.replay;
    for (size_t i = 0; i < files.count && cli->output.sink.error == 0; i++) {
        check_file(grader, files.paths[i]);
        if (by_files) {
            progress_update(&cli->progress, i + 1, count_of(files.count), UNIT_FILES);
        }
    }
    if (grader->report != NULL) {
        report_close(grader->report);
    }
    file_list_free(&files);
}
