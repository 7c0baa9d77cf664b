#include "unit_tests.h"

#include <errno.h>
#include <stdlib.h>

#include "failure_messages.h"
#include "huger/base/expression.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/input/plain.h"
#include "test_folder.h"

Result unit_tests_run(const Project *project, const FileSet *files) {
    char *folder = memory_printf("%s.tests", project->folder);
    Result result = {.stop = STOP_NOT_RUN};
    if (test_folder_make(folder, project, files)) {
        /* Some libraries report on standard error, and a crash must not lose the tests before it. */
        char *script = memory_printf("exec 2>&1\n%s", project->rules->assignment->tests.run);
        Command command = command_with_build_limits(project, script, (char *[]){NULL});
        command.folder = folder;
        command.unbuffered = true;
        result = sandbox_run(&project->marker->sandbox, &command);
        free(script);
    } else {
        buffer_printf(&result.errors, "their files could not be laid out (see TMPDIR): %s", strerror(errno));
    }
    folder_remove(folder);
    free(folder);
    return result;
}

static void add_uncoloured(Buffer *out, Span text) {
    while (text.size > 0) {
        const size_t size = *text.data == '\x1b' ? plain_escape_size(text) : 1;
        if (!is_one_of(*text.data, "\x1b\r")) {
            buffer_char(out, *text.data);
        }
        text = span_after(text, size);
    }
}

/* What the tests' output says. */
typedef struct {
    uint64_t passed;
    uint64_t failed; /* as far as it is known: only TAP has a form for a failed test's line */
} TestTally;

static uint64_t count_lines(const char *expression, Span text) {
    uint64_t count = 0;
    for (FoundLine found; expression_next(expression, &text, &found);) {
        count++;
    }
    return count;
}

enum { SAID_OK = 1, SAID_NOT_OK = 2 };

static void note_result(uint8_t *said, Span test, uint8_t result) {
    uint64_t number = 0;
    if (span_to_number(test, &number) && number <= MAX_UNIT_TESTS) {
        said[number] |= result;
    }
}

/* Where TAP's lines have numbers, a line without one is the student's own. So is an "ok" for a test that
 * failed, or that has passed already. False where they have none. */
static bool tally_numbered_tests(Span text, TestTally *tally) {
    FoundLine found;
    uint8_t *said = memory_zeroed(MAX_UNIT_TESTS + 1, sizeof *said);
    /* What a student prints with no newline comes before the test's own words on its line. */
    for (Span rest = text; expression_next("(not ok) ([0-9]+)( |$)", &rest, &found);) {
        note_result(said, found.groups[1], SAID_NOT_OK);
    }
    for (Span rest = text; expression_next("^(ok) ([0-9]+)( |$)", &rest, &found);) {
        note_result(said, found.groups[1], SAID_OK);
    }
    for (size_t number = 0; number <= MAX_UNIT_TESTS; number++) {
        tally->passed += said[number] == SAID_OK;
        tally->failed += (said[number] & SAID_NOT_OK) != 0;
    }
    free(said);
    return tally->passed + tally->failed > 0;
}

static TestTally tally_tests(const UnitTests *tests, Span text) {
    const TestTally by_lines = {count_lines(tests->passed, text), count_lines("(^| )not ok( |$)", text)};
    TestTally by_numbers = {0};
    const bool counts_ok_lines = expression_is_in(tests->passed, span_of("ok 1 - a test"));
    /* Several suites in one output each number their tests from 1, so their lines add up as they are. */
    const bool has_several_suites =
        count_lines("^1\\.\\.[0-9]+", text) > 1 || count_lines("^(not )?ok 1( |$)", text) > 1;
    const bool lines_add_up = has_several_suites && by_lines.passed + by_lines.failed <= tests->count;
    return counts_ok_lines && !lines_add_up && tally_numbered_tests(text, &by_numbers) ? by_numbers
                                                                                       : by_lines;
}

/* The lines that do not say that a test passed. */
static char *quote_the_rest(const UnitTests *tests, Span text) {
    Buffer others = {0};
    const char *seen = text.data;
    for (FoundLine found; expression_next(tests->passed, &text, &found); seen = text.data) {
        buffer_add(&others, span_between(seen, found.line.data));
    }
    buffer_add(&others, span_between(seen, span_end(text)));
    char *quote = failure_quote(span_trim(buffer_span(&others)));
    buffer_free(&others);
    return quote;
}

/* A student's own output may break up the line of a test that passed. Then no line has any of these words. */
static const char SAYS_FAILURE[] = "not ok|FAIL|[Ff]ail|ERROR|[Ee]rror|[Aa]ssert|[Ee]xpected";

static void fail_tests(const UnitTests *tests, const Result *result, Span text, Verdict *verdict) {
    verdict->failed_tests = fault_new(
        FAULT_TESTS_FAILED, 0, 0, span_of(""),
        memory_printf("%u of the %u unit tests pass%s", verdict->tests_passed, tests->count,
                      result->stop > STOP_SIGNALLED ? " before they pass a limit on time or space" : ""));
    verdict->failed_tests->mistake = "unit tests fail";
    verdict->failed_tests->picture = quote_the_rest(tests, text);
}

void unit_tests_count(const UnitTests *tests, const Result *result, Mark *mark) {
    Verdict *verdict = &mark->verdict;
    if (result->stop == STOP_NOT_RUN) {
        mark_give_up(mark, "the unit tests could not be run", buffer_span(&result->errors));
        return;
    }
    Buffer text = {0};
    add_uncoloured(&text, buffer_span(&result->output));
    const TestTally tally = tally_tests(tests, buffer_span(&text));
    const bool has_succeeded = result_is_success(result);
    if (tally.passed + tally.failed > tests->count) {
        verdict_hold(verdict,
                     memory_printf("more lines tell of a test's result than the %u tests that there are",
                                   tests->count),
                     "too many tests pass");
    } else if (tally.passed == tests->count && !has_succeeded) {
        verdict_hold(verdict, memory_printf("every test seems to pass, yet the tests' command failed"),
                     "too many tests pass");
    } else {
        verdict->tests_passed = (uint32_t)tally.passed;
        if (tally.passed < tests->count) {
            fail_tests(tests, result, buffer_span(&text), verdict);
        }
    }
    const bool lacks_results = tally.passed > 0 && tally.passed + tally.failed < tests->count;
    if (lacks_results && has_succeeded && count_lines(SAYS_FAILURE, buffer_span(&text)) == 0) {
        verdict_hold(verdict,
                     memory_printf("only %u of the %u tests say that they pass, yet none says that it fails",
                                   verdict->tests_passed, tests->count),
                     "test results are missing");
    }
    if (tally.passed + tally.failed == 0 && verdict->progress == 1) {
        verdict_hold(verdict, memory_printf("it solves every size, yet no unit test ran"),
                     "no unit test ran");
    }
    buffer_free(&text);
}
