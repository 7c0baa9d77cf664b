/* --judge: the arguments, messages and exit codes of Kattis validators and testlib checkers. */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/cli/grader.h"

enum { KATTIS_ACCEPTED = 42, KATTIS_REJECTED = 43 };
enum { TESTLIB_OK, TESTLIB_WRONG_ANSWER, TESTLIB_PRESENTATION_ERROR, TESTLIB_FAIL };

const char *const JUDGE_NAMES[] = {"kattis", "testlib", NULL};

int judge_trouble_code(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        const Span word = span_of(argv[i]);
        if (span_is(word, "--judge=testlib") ||
            (span_is(word, "--judge") && i + 1 < argc && span_is(span_of(argv[i + 1]), "testlib"))) {
            return TESTLIB_FAIL;
        }
    }
    return EXIT_TROUBLE;
}

void judge_take_operands(Grader *grader, Judge judge) {
    Cli *cli = grader->cli;
    if (cli->operand_count < 3) {
        cli_fail(cli, judge == JUDGE_KATTIS
                          ? "--judge kattis takes INPUT ANSWER FEEDBACK_DIR, and the output on stdin"
                          : "--judge testlib takes INPUT OUTPUT ANSWER [REPORT]");
    }
    if (grader->shape.text != NULL) {
        cli_fail(cli, "--judge and --jsonl cannot be used together");
    }
    if (grader->request.sizes == NULL && grader->request.input == NULL) {
        grader->request.input = cli->operands[0];
    }
}

static void write_file(Cli *cli, char *path, Span text) {
    const int error = output_write_file(path, text);
    if (error != 0) {
        cli_fail(cli, "cannot write %s: %s", path, file_error_text(error));
    }
    free(path);
}

static int answer_kattis(Grader *grader, const Verdict *verdict, Buffer *text) {
    ReportOptions plain = grader->report_options;
    plain.depth = DEPTH_NONE;
    feedback_write(text, &plain, &(Entry){"output", .verdict = verdict});
    write_file(grader->cli, memory_printf("%s/judgemessage.txt", grader->cli->operands[2]),
               buffer_span(text));
    write_file(grader->cli, memory_printf("%s/teammessage.txt", grader->cli->operands[2]), buffer_span(text));
    return verdict->ok ? KATTIS_ACCEPTED : KATTIS_REJECTED;
}

/* A presentation error is right work in the wrong format, so any other fault outranks it. */
static const Fault *fault_of_substance(const Verdict *verdict, const Rubric *rubric) {
    Verdict regraded = *verdict;
    verdict_grade(&regraded, &(Rubric){.required = rubric->required & ~(1U << ASPECT_FORMAT)});
    return regraded.fault;
}

static int answer_testlib(Grader *grader, const Verdict *verdict, Buffer *text) {
    Cli *cli = grader->cli;
    const Fault *substance = fault_of_substance(verdict, &cli->config.rubric);
    if (verdict->ok) {
        buffer_printf(text, "ok %zu run%s", verdict->run_count, plural(verdict->run_count));
    } else {
        buffer_text(text, substance != NULL ? "wrong answer " : "wrong output format ");
        feedback_write_fault(text, substance != NULL ? substance : verdict->fault);
    }
    buffer_char(text, '\n');
    if (cli->operand_count > 3) {
        write_file(cli, memory_printf("%s", cli->operands[3]), buffer_span(text));
    }
    file_write_all(STDERR_FILENO, buffer_span(text));
    return verdict->ok ? TESTLIB_OK : substance != NULL ? TESTLIB_WRONG_ANSWER : TESTLIB_PRESENTATION_ERROR;
}

int judge_check(Grader *grader, Judge judge) {
    Verdict verdict = grader_judge_file(grader, judge == JUDGE_KATTIS ? "-" : grader->cli->operands[1]);
    Buffer text = {0};
    const int code = verdict.unchecked != NULL
                         ? grader->cli->trouble_code
                         : (judge == JUDGE_KATTIS ? answer_kattis : answer_testlib)(grader, &verdict, &text);
    buffer_free(&text);
    verdict_free(&verdict);
    return code;
}
