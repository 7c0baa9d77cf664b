#include "unit_tests.h"

#include <stdlib.h>

#include "failure_messages.h"
#include "huger/base/expression.h"
#include "huger/base/memory.h"
#include "huger/input/plain.h"

Result unit_tests_run(const UnitTests *tests, const Sandbox *sandbox, Command command) {
    /* Some libraries report on standard error, and a crash must not lose the tests before it. */
    char *script = memory_printf("exec 2>&1\n%s", tests->run);
    command.script = script;
    command.unbuffered = true;
    const Result result = sandbox_run(sandbox, &command);
    free(script);
    return result;
}

static void add_uncoloured(Buffer *out, Span text) {
    for (size_t size; text.size > 0; text = span_after(text, size)) {
        size = *text.data == '\x1b' ? plain_escape_size(text) : 1;
        buffer_add(out, span_head(text, !is_one_of(*text.data, "\x1b\r")));
    }
}

void unit_tests_count(const UnitTests *tests, const Result *result, Mark *mark) {
    Verdict *verdict = &mark->verdict;
    if (result->stop == STOP_NOT_RUN) {
        mark_give_up(mark, "the unit tests could not be run", buffer_span(&result->errors));
        return;
    }
    Buffer text = {0};
    Buffer others = {0};
    add_uncoloured(&text, buffer_span(&result->output));
    uint32_t passed = 0;
    Span rest = buffer_span(&text);
    const char *seen = rest.data;
    for (FoundLine found; passed <= tests->count && expression_next(tests->passed, &rest, &found);
         seen = rest.data) {
        buffer_add(&others, span_between(seen, found.line.data));
        passed++;
    }
    buffer_add(&others, span_between(seen, span_end(rest)));
    verdict->tests_passed = passed <= tests->count ? passed : 0;
    if (passed > tests->count) {
        verdict_hold(
            verdict,
            memory_printf("more lines say that a test passed than the %u tests that there are", tests->count),
            "too many tests pass");
    } else if (passed < tests->count) {
        verdict->failed_tests = fault_new(
            FAULT_TESTS_FAILED, 0, 0, span_of(""),
            memory_printf("%u of the %u unit tests pass%s", passed, tests->count,
                          result->stop > STOP_SIGNALLED ? " before they pass a limit on time or space" : ""));
        verdict->failed_tests->mistake = "unit tests fail";
        verdict->failed_tests->picture = failure_quote(span_trim(buffer_span(&others)));
    }
    buffer_free(&text);
    buffer_free(&others);
}
