#include "huger/cli/learning.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/replay/sample.h"

/* What huger-check would make of the config and the sample's sizes. Only positions, which the config does not
 * have, are taken from what was typed. */
static bool settle_learned(const Grader *grader, const Config *config, const Learned *learned, Terms *terms,
                           Buffer *why) {
    const Assignment *assignment = &config->assignment;
    const ReplayOptions *typed = &grader->terms.options;
    Buffer sizes = {0};
    for (size_t i = 0; i < learned->run_count; i++) {
        buffer_printf(&sizes, "%u ", learned->sizes[i]);
    }
    Request *request = memory_zeroed(1, sizeof *request);
    request->puzzle_given = true;
    request->puzzle = assignment->puzzle;
    request->sizes = buffer_string(&sizes);
    request->pegs = assigned(assignment, ASSIGNED_PEGS);
    request->allow = assigned(assignment, ASSIGNED_ALLOW);
    request->start =
        typed->start.kind == END_POSITION ? grader->request.start : assigned(assignment, ASSIGNED_START);
    request->goal =
        typed->goal.kind == END_POSITION ? grader->request.goal : assigned(assignment, ASSIGNED_GOAL);
    const bool is_settled = request_settle(request, config, terms, why);
    terms->options.read.patterns = NULL;
    free(request);
    buffer_free(&sizes);
    return is_settled;
}

static bool sample_passes(const Grader *grader, Span sample, Span config_text, const Learned *learned,
                          uint64_t *line, Buffer *why) {
    const Worker *worker = grader->workers;
    Config *config = memory_zeroed(1, sizeof *config);
    Terms terms = {0};
    Buffer reason = {0};
    config_default(config);
    if (config_parse(config_text, config, &(uint64_t){0}, &reason) &&
        settle_learned(grader, config, learned, &terms, &reason)) {
        CheckOptions options = {terms.options, config->rubric, .records = false};
        options.rubric.required |= 1U << ASPECT_FORMAT;
        source_open_memory(worker->source, sample);
        Verdict verdict = checker_judge(worker->checker, worker->source, &options);
        if (!verdict.ok) {
            *line = MAX(verdict.fault->line, 1);
            buffer_text(&reason, verdict.fault->message);
        }
        verdict_free(&verdict);
    }
    if (reason.size > 0) {
        buffer_printf(why, "the config that writes this sample would not pass it: %s",
                      buffer_string(&reason));
    }
    buffer_free(&reason);
    terms_free(&terms);
    free(config);
    return why->size == 0;
}

bool grader_learn(Grader *grader, const char *path) {
    Cli *cli = grader->cli;
    Buffer sample = {0};
    if (!file_read_small(path, MAX_SAMPLE_BYTES, &sample)) {
        if (errno == EFBIG) {
            cli_fail(cli, "%s: a sample may be %d MiB long at most", path, MAX_SAMPLE_BYTES >> 20);
        }
        cli_fail(cli, "%s: cannot open it: %s", path, file_error_text(errno));
    }
    Learned *learned = memory_zeroed(1, sizeof *learned);
    Buffer config = {0};
    Buffer why = {0};
    uint64_t line = 1;
    source_open_memory(grader->workers->source, buffer_span(&sample));
    bool is_learned = sample_learn(grader->workers->source, &grader->terms.options, learned, &line, &why);
    if (is_learned) {
        config_write_learned(&config, learned);
        is_learned = sample_passes(grader, buffer_span(&sample), buffer_span(&config), learned, &line, &why);
    }
    if (is_learned) {
        buffer_add(&cli->output.sink.buffer, buffer_span(&config));
    } else {
        cli_complain(cli, EXIT_TROUBLE, "%s:%" PRIu64 ": %s", path, line, buffer_string(&why));
    }
    buffer_free(&sample);
    buffer_free(&config);
    buffer_free(&why);
    free(learned);
    return is_learned;
}
