/* --judge: the arguments, messages and exit codes of Kattis validators and testlib checkers. */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/cli/grader.h"

enum { KATTIS_ACCEPTED = 42, KATTIS_REJECTED = 43 };
enum { TESTLIB_OK, TESTLIB_WRONG_ANSWER, TESTLIB_PRESENTATION_ERROR, TESTLIB_FAIL };

const char *const JUDGE_NAMES[] = {"kattis", "testlib", NULL};

static bool names_testlib(const Cli *cli) {
    bool named = false;
    for (int i = 1; i < cli->argc; i++) {
        named |= strcmp(cli->argv[i], "--judge=testlib") == 0 ||
                 (strcmp(cli->argv[i - 1], "--judge") == 0 && span_is(span_of(cli->argv[i]), "testlib"));
    }
    return named;
}

bool judge_take_testlib_arguments(Cli *cli) {
    if (!names_testlib(cli)) {
        return false;
    }
    cli->trouble_code = TESTLIB_FAIL;
    cli->complaint_prefix = "FAIL ";
    bool xml = false;
    int kept = 1;
    for (int i = 1; i < cli->argc; i++) {
        const Span word = span_of(cli->argv[i]);
        if (span_is(word, "--testset") || span_is(word, "--group")) {
            i++;
        } else if (span_is(word, "-appes")) {
            xml = true;
        } else {
            cli->argv[kept++] = cli->argv[i];
        }
    }
    cli->argc = kept;
    return xml;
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

static int answer_kattis(Grader *grader, Verdict *verdict) {
    static const char *const FILES[] = {
        [AUDIENCE_TEACHER] = "judgemessage.txt", [AUDIENCE_STUDENT] = "teammessage.txt"};
    Rubric rubric = grader->cli->config.rubric;
    ReportOptions plain = grader->report_options;
    plain.depth = DEPTH_NONE;
    plain.rubric = &rubric;
    for (size_t i = 0; i < LENGTH_OF(FILES); i++) {
        Buffer text = {0};
        feedback_write(&text, &plain, &(Entry){"output", .verdict = verdict});
        write_file(grader->cli, memory_printf("%s/%s", grader->cli->operands[2], FILES[i]),
                   buffer_span(&text));
        buffer_free(&text);
        rubric.audience = AUDIENCE_STUDENT;
        verdict_make_plain(verdict);
    }
    return verdict->ok ? KATTIS_ACCEPTED : KATTIS_REJECTED;
}

/* A presentation error is work in the wrong format or in doubt, so any other fault outranks it. */
static const Fault *fault_of_substance(const Verdict *verdict, const Rubric *rubric) {
    Verdict regraded = *verdict;
    verdict_grade(&regraded, &(Rubric){.required = rubric->required & ~(1U << ASPECT_FORMAT)});
    return verdict_is_unsure(&regraded) ? NULL : regraded.fault;
}

/* Frees the message. */
static int tell_testlib(Grader *grader, int code, char *message) {
    static const char *const PREFIXES[] = {"ok ", "wrong answer ", "wrong output format "};
    static const char *const OUTCOMES[] = {"accepted", "wrong-answer", "presentation-error", "fail"};
    Buffer text = {0};
    if (code != TESTLIB_FAIL) {
        buffer_printf(&text, "%s%s\n", PREFIXES[code], message);
        file_write_all(STDERR_FILENO, buffer_span(&text));
        text.size = 0;
    }
    if (grader->reports_in_xml) {
        /* References keep it ASCII, which is true to the encoding that testlib declares. */
        buffer_printf(&text, "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"%s\">",
                      OUTCOMES[code]);
        for (Span rest = span_of(message); rest.size > 0;) {
            const int32_t c = unicode_take(&rest);
            buffer_printf(&text, c >= ' ' && c <= '~' && strchr("<>&", c) == NULL ? "%c" : "&#%d;",
                          c < ' ' ? '?' : c);
        }
    }
    buffer_printf(&text, "%s\n", grader->reports_in_xml ? "</result>" : message);
    if (grader->cli->operand_count > 3) {
        write_file(grader->cli, memory_printf("%s", grader->cli->operands[3]), buffer_span(&text));
    }
    buffer_free(&text);
    free(message);
    return code;
}

static int answer_testlib(Grader *grader, const Verdict *verdict) {
    if (verdict->ok) {
        return tell_testlib(grader, TESTLIB_OK,
                            memory_printf("%zu run%s", verdict->run_count, plural(verdict->run_count)));
    }
    const Fault *substance = fault_of_substance(verdict, &grader->cli->config.rubric);
    Buffer text = {0};
    buffer_text(&text, verdict_is_unsure(verdict) ? "unsure: " : "");
    feedback_write_fault(&text, substance != NULL ? substance : verdict->fault);
    return tell_testlib(grader,
                        verdict->unchecked != NULL ? TESTLIB_FAIL
                        : substance != NULL        ? TESTLIB_WRONG_ANSWER
                                                   : TESTLIB_PRESENTATION_ERROR,
                        buffer_take(&text));
}

int judge_check(Grader *grader, Judge judge) {
    const char *output = judge == JUDGE_KATTIS ? "-" : grader->cli->operands[1];
    if (strcmp(output, "-") != 0 && access(output, F_OK) != 0 && errno == ENOENT) {
        return tell_testlib(grader, TESTLIB_PRESENTATION_ERROR, memory_printf("there is no output file"));
    }
    Verdict verdict = grader_judge_file(grader, output);
    const int code = judge == JUDGE_TESTLIB      ? answer_testlib(grader, &verdict)
                     : verdict.unchecked != NULL ? EXIT_TROUBLE
                                                 : answer_kattis(grader, &verdict);
    verdict_free(&verdict);
    return code;
}
