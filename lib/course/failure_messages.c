#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "failure_messages.h"

enum { QUOTED_LINES = 12, QUOTED_BYTES = 200, SMALLEST_STDIO_BUFFER = 1024, NOT_FOUND = 127 };

bool failure_is_ours(const Result *result) {
    const Span errors = buffer_span(&result->errors);
    return result->stop == STOP_NOT_RUN ||
           (result->stop == STOP_EXITED && result->code == NOT_FOUND && span_starts(errors, "sh: ") &&
            span_find(errors, "not found") != NULL);
}

/* From just before the first error, since warnings may come first. */
static char *quote(Span errors) {
    const char *error = span_find(errors, "error");
    for (size_t newlines = 0; error != NULL && error > errors.data && (newlines += error[-1] == '\n') < 2;) {
        error--;
    }
    Span rest = span_between(
        error != NULL && span_count(span_trim(errors), '\n') >= QUOTED_LINES ? error : errors.data,
        span_end(errors));
    Buffer text = {0};
    for (size_t i = 0; i < QUOTED_LINES && span_trim(rest).size > 0; i++) {
        Buffer line = {0};
        for (Span cells = span_cut(&rest, '\n'); cells.size > 0; buffer_char(&line, ' ')) {
            buffer_add(&line, span_cut(&cells, '\t'));
        }
        char *shown =
            unicode_excerpt(span_head(buffer_span(&line), line.size - (line.size > 0)), QUOTED_BYTES);
        buffer_printf(&text, "%s\n", shown);
        buffer_free(&line);
        free(shown);
    }
    return text.size > 0 ? buffer_take(&text) : NULL;
}

Fate failure_of_build(Verdict *verdict, const Result *result, const Command *command) {
    verdict_fail_program(
        verdict,
        result->stop <= STOP_SIGNALLED
            ? memory_printf("the program does not compile")
            : memory_printf("compiling it takes more than %u seconds, or writes too much", command->seconds),
        "does not compile",
        memory_printf("Fix the compiler's first error, and compile again: later ones often follow from it."));
    verdict->failure->picture = quote(buffer_span(&result->errors));
    return STATUS_COMPILE_ERROR;
}

static const char *crash_advice(const Result *result, const char **what) {
    const Span errors = buffer_span(&result->errors);
    if (span_find(errors, "bad_alloc") != NULL || span_find(errors, "MemoryError") != NULL) {
        *what = "it ran out of memory";
        return "Look for a loop or a recursion that keeps adding to something.";
    }
    switch (result->code) {
    case SIGSEGV:
    case SIGBUS:
        *what = "a segmentation fault";
        return "It used memory that is not its own. Look for a recursion that never ends, an index out of "
               "range, a null pointer, or a disk taken from an empty peg.";
    case SIGABRT:
        *what = "it aborted";
        return "An exception was not caught, or an assertion failed.";
    case SIGFPE:
        *what = "an arithmetic error";
        return "Look for a division by zero.";
    case SIGILL:
    case SIGTRAP:
        *what = "an illegal instruction";
        return "Look for a function that should return a value and does not.";
    default:
        *what = "it was killed";
        return "It may have used too much time or memory.";
    }
}

Fate failure_of_run(Verdict *verdict, const Result *result, const Command *command, size_t printed) {
    const Stop stop = result->stop;
    const Fate fate = stop == STOP_SIGNALLED ? STATUS_CRASH
                      : stop <= STOP_CLOCK   ? STATUS_TIMEOUT
                                             : STATUS_TOO_MUCH_OUTPUT;
    const char *what = NULL;
    const char *advice =
        stop == STOP_SIGNALLED ? crash_advice(result, &what)
        : stop == STOP_CLOCK
            ? "It was waiting. End the program when the input ends, and do not sleep for long."
            : "Look for a loop that never ends. End the program when the input ends.";
    char *why = stop == STOP_SIGNALLED ? memory_printf("the program crashed: %s", what)
                : stop == STOP_CPU ? memory_printf("the program ran out of time: it computed for %u second%s",
                                                   command->seconds, plural(command->seconds))
                : stop == STOP_CLOCK
                    ? memory_printf("the program ran out of time: it had not ended after %u seconds",
                                    CLOCK_FACTOR * command->seconds)
                : stop == STOP_OUTPUT
                    ? memory_printf("the program printed more than %zu MiB", command->most_output >> 20)
                    : memory_printf("the program wrote more than %d MiB of files", MAX_FILE_SPACE >> 20);
    const bool may_be_buffered = stop != STOP_OUTPUT && printed % SMALLEST_STDIO_BUFFER == 0;
    verdict_fail_program(verdict, why,
                         fate == STATUS_CRASH     ? "a crash"
                         : fate == STATUS_TIMEOUT ? "out of time"
                                                  : "too much output",
                         memory_printf("%s%s", advice,
                                       may_be_buffered
                                           ? " Any output that was still in its buffer was lost when it was "
                                             "killed; flush after each line to see how far it gets."
                                           : ""));
    verdict->failure->picture = stop == STOP_SIGNALLED ? quote(buffer_span(&result->errors)) : NULL;
    return fate;
}

char *failure_note(const Result *result) {
    const Span errors = span_trim(buffer_span(&result->errors));
    const char *newline = errors.size > 0 ? memrchr(errors.data, '\n', errors.size) : NULL;
    char *last = unicode_excerpt(span_between(newline != NULL ? newline + 1 : errors.data, span_end(errors)),
                                 QUOTED_BYTES);
    char *note = memory_printf("the program's exit code was %d, which costs nothing%s%s", result->code,
                               errors.size > 0 ? "; its last message was: " : "", last);
    free(last);
    return note;
}
