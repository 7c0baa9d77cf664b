#include "failure_messages.h"

#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/expression.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"

enum { QUOTED_LINES = 12, QUOTED_BYTES = 200 };

static const char FIRST_ERROR[] = "(^|: )(fatal )?error:|undefined reference|multiple definition";
static const char ERROR_PLACE[] = "^([^:]+):([0-9]+):([0-9]+:)? (fatal )?error:";
static const char SYNTAX_ERROR[] = "^(Syntax|Indentation|Tab)Error$";

/* How a runtime tells of what killed a program. */
typedef struct {
    const char *opening;
    const char *name;  /* from the opening on; its first group is the name */
    const char *place; /* a file of the student's, and a line */
    bool innermost_last;
} ExceptionForm;

static const ExceptionForm EXCEPTION_FORMS[] = {
    {"Exception in thread \"", "Exception in thread \"[^\"]*\" ([^: ]+):? ?(.*)",
     "^\tat [^/(]*\\(([^:.][^:]*):([0-9]+)\\)", false},
    {"Exception Group Traceback", "^  \\| ([A-Za-z_.]+)(: .*)?$", "^  \\|   File \"(.*)\", line ([0-9]+)",
     true},
    {"Traceback \\(most|^  File \".*\", line [0-9]+", "^([A-Za-z_][A-Za-z0-9_.<>]*)(: .*)?$",
     "^  File \"(/submission/.*|.*/huger-....../.*|[^/<].*)\", line ([0-9]+)", true},
    {"terminate called after throwing", "an instance of '(.*)'", "^()()$.", false},
    {"ERROR: AddressSanitizer", "AddressSanitizer: ([A-Za-z-]+)",
     " #[0-9]+ .* (/submission/[^:]*|[^/. :][^ :]*|\\./[^:]*):([0-9]+)", false},
};

typedef struct {
    Span name; /* empty where there was none */
    FoundLine place;
    Span quote;
} Exception;

/* Where one exception led to another, the last is the one that was not caught. */
static Exception exception_in(const Result *result) {
    Exception exception = {span_of(""), .place.line = span_of("")};
    const Span errors = buffer_span(&result->errors);
    /* A thread may die alone, but otherwise an exception that was printed and survived was caught. */
    const bool died = !result_is_success(result) || span_find(errors, "Exception in thread ") != NULL;
    for (const ExceptionForm *form = EXCEPTION_FORMS; died && errors.size > 0 && exception.name.size == 0 &&
                                                      form < EXCEPTION_FORMS + LENGTH_OF(EXCEPTION_FORMS);
         form++) {
        FoundLine found;
        for (Span rest = errors; expression_next(form->opening, &rest, &found);) {
            const Span report = rest = span_between(found.line.data, span_end(errors));
            if (!expression_next(form->name, &rest, &found)) {
                break;
            }
            exception = (Exception){found.groups[0], .place.line = span_of(""), .quote = report};
            Span frames = form->innermost_last ? span_between(report.data, rest.data) : report;
            for (FoundLine place; (form->innermost_last || exception.place.line.size == 0) &&
                                  expression_next(form->place, &frames, &place);) {
                exception.place = place;
            }
            if (!form->innermost_last) {
                break;
            }
            exception.quote.data =
                exception.place.line.size > 0 ? exception.place.line.data : found.line.data;
            exception.quote = span_between(exception.quote.data, rest.data);
        }
    }
    return exception;
}

bool program_ended_well(const Result *result) {
    return result->stop == STOP_EXITED && exception_in(result).name.size == 0;
}

static char *quote_from(Span rest) {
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

char *failure_quote(Span said) {
    Span rest = said;
    FoundLine error;
    if (span_count(span_trim(said), '\n') < QUOTED_LINES || !expression_next(FIRST_ERROR, &rest, &error)) {
        return quote_from(said);
    }
    /* The line before may name the function. */
    const char *start = error.line.data;
    const bool has_lead = start - said.data > 2 && start[-2] == ':';
    for (start -= has_lead; start > said.data && start[-1] != '\n';) {
        start--;
    }
    return quote_from(span_between(start, span_end(said)));
}

/* The file as the student knows it. */
static void point_at(Fault *fault, const FoundLine *place, const char *folder) {
    Span file = place->groups[0];
    const char *const leads[] = {"/submission", folder, "/", "./"};
    for (size_t i = 0; i < LENGTH_OF(leads); i++) {
        file = span_after(file, span_starts(file, leads[i]) ? strlen(leads[i]) : 0);
    }
    fault->source_file = unicode_excerpt(file, QUOTED_BYTES);
    span_to_number(place->groups[1], &fault->source_line);
}

void mark_give_up(Mark *mark, const char *what, Span why) {
    char *shown = unicode_excerpt(span_trim(why), 2 * (size_t)QUOTED_BYTES);
    mark->status = STATUS_NOT_GRADED;
    verdict_give_up(&mark->verdict, memory_printf("%s: %s", what, shown));
    free(shown);
}

void mark_give_up_for_files(Mark *mark, const char *why) {
    mark_give_up(mark, "the files could not be laid out (see TMPDIR)", span_of(why));
}

void failure_of_missing_function(Mark *mark, const MarkingRules *rules) {
    if (mark->verdict.failure == NULL) {
        return;
    }
    Buffer call = {0};
    Buffer hint = {0};
    rules_fill_in(rules, 0, span_trim(span_of(assigned(rules->assignment, ASSIGNED_CALL))), &call);
    buffer_text(&hint, "Your code is tested with this statement: ");
    unicode_add_visible(&hint, buffer_span(&call));
    buffer_text(&hint, "  None of your files defines what it calls. Spell the name just as it is there.");
    fault_explain(mark->verdict.failure, "the function is missing", buffer_string(&hint));
    buffer_free(&call);
    buffer_free(&hint);
}

void failure_of_build(Mark *mark, const Result *result, const Command *command) {
    if (result->stop == STOP_NOT_RUN) {
        mark_give_up(mark, "the build could not be run", buffer_span(&result->errors));
        return;
    }
    Buffer said = {0};
    buffer_add(&said, buffer_span(&result->errors));
    buffer_add(&said, buffer_span(&result->output));
    mark->status = STATUS_COMPILE_ERROR;
    verdict_fail_program(
        &mark->verdict,
        result->stop <= STOP_SIGNALLED
            ? memory_printf("the program does not compile")
            : memory_printf("compiling it takes more than %u seconds or %u MiB, or writes too much",
                            command->seconds, command->memory_mb),
        "does not compile",
        memory_printf("Fix the compiler's first error, and compile again: later ones often follow from it."));
    Span rest = buffer_span(&said);
    mark->verdict.failure->picture = failure_quote(rest);
    FoundLine place;
    if (expression_next(ERROR_PLACE, &rest, &place) && span_find(place.groups[0], DRIVER_PREFIX) == NULL) {
        point_at(mark->verdict.failure, &place, command->folder);
    }
    buffer_free(&said);
}

static const char *exception_advice(Span name) {
    static const char *const ADVICE[][2] = {
        {SYNTAX_ERROR, "Python cannot read this line. Look at it and at the one before it."},
        {"Recursion|StackOverflow|stack-overflow", "Look for a recursion that never reaches its base case."},
        {"EOFError|NoSuchElement",
         "It may have read past the end of its input. End the program when the input ends."},
        {"Index|out_of_range|EmptyStack|overflow",
         "Look for an index out of range, or a disk taken from an empty peg."},
        {"Memory|bad_alloc", "Look for a loop or a recursion that keeps adding to something."},
        {"", "Run the program with the same input, and see what it does just before."}};
    size_t i = 0;
    while (*ADVICE[i][0] != '\0' && !expression_is_in(ADVICE[i][0], name)) {
        i++;
    }
    return ADVICE[i][1];
}

static void fail_by_exception(Mark *mark, const Exception *exception, const Command *command) {
    const bool is_syntax =
        expression_is_in(SYNTAX_ERROR, exception->name) && span_find(exception->quote, "File \"<") == NULL;
    mark->status = is_syntax ? STATUS_COMPILE_ERROR : STATUS_CRASH;
    verdict_fail_program(&mark->verdict, NULL, is_syntax ? "does not compile" : "an uncaught exception",
                         memory_printf("%s", exception_advice(exception->name)));
    Fault *fault = mark->verdict.failure;
    Buffer message = {0};
    buffer_text(&message, exception->place.line.size > 0 ? "" : "uncaught ");
    unicode_add_visible(&message, span_head(exception->name, QUOTED_BYTES));
    if (exception->place.line.size > 0) {
        point_at(fault, &exception->place, command->folder);
        buffer_printf(&message, " in %s, line %" PRIu64, fault->source_file, fault->source_line);
    }
    buffer_text(&message, is_syntax ? ": the program does not compile" : ": the program crashed");
    fault->message = buffer_take(&message);
    fault->picture = quote_from(exception->quote);
}

static const char *signal_advice(int number, const char **what) {
    switch (number) {
    case SIGSEGV:
    case SIGBUS:
        *what = "a segmentation fault";
        return "It used memory that is not its own. Look for a recursion that never ends, an index out of "
               "range, a null pointer, or a disk taken from an empty peg.";
    case SIGABRT:
        *what = "it aborted";
        return "An assertion failed, or it damaged its own memory.";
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

static char *describe_stop(const Result *result, const Command *command, const char **advice) {
    const char *what = NULL;
    *advice = "Look for a loop that never ends. End the program when the input ends.";
    switch (result->stop) {
    case STOP_MEMORY:
        *advice = exception_advice(span_of("Memory"));
        return memory_printf("the program crashed: it used more than %u MiB of memory", command->memory_mb);
    case STOP_CPU:
        return memory_printf("the program ran out of time: it computed for %u second%s", command->seconds,
                             plural(command->seconds));
    case STOP_CLOCK:
        *advice = "It was waiting. End the program when the input ends, and do not sleep for long.";
        return memory_printf("the program ran out of time: it had not ended after %u seconds",
                             CLOCK_FACTOR * command->seconds);
    case STOP_OUTPUT:
        return memory_printf("the program printed more than %zu MiB", command->most_output >> 20);
    case STOP_SPACE:
        return memory_printf("the program wrote more than %d MiB of files", MAX_FILE_SPACE >> 20);
    default:
        *advice = signal_advice(result->code, &what);
        return memory_printf("the program crashed: %s", what);
    }
}

void failure_of_run(Mark *mark, const Result *result, const Command *command) {
    const Stop stop = result->stop;
    const Exception exception = exception_in(result);
    if (stop == STOP_NOT_RUN) {
        mark_give_up(mark, "the program could not be run", buffer_span(&result->errors));
    } else if (stop <= STOP_SIGNALLED && exception.name.size > 0) {
        fail_by_exception(mark, &exception, command);
    } else {
        const char *advice = NULL;
        char *why = describe_stop(result, command, &advice);
        mark->status = stop <= STOP_MEMORY  ? STATUS_CRASH
                       : stop <= STOP_CLOCK ? STATUS_TIMEOUT
                                            : STATUS_TOO_MUCH_OUTPUT;
        verdict_fail_program(&mark->verdict, why,
                             stop <= STOP_MEMORY  ? "a crash"
                             : stop <= STOP_CLOCK ? "out of time"
                                                  : "too much output",
                             memory_printf("%s", advice));
        mark->verdict.failure->picture =
            stop == STOP_SIGNALLED ? failure_quote(buffer_span(&result->errors)) : NULL;
    }
}

char *failure_note(const Result *result) {
    const Span errors = span_trim(buffer_span(&result->errors));
    if (result->code == 0) {
        return NULL;
    }
    const char *newline = errors.size > 0 ? memrchr(errors.data, '\n', errors.size) : NULL;
    char *last = unicode_excerpt(span_between(newline != NULL ? newline + 1 : errors.data, span_end(errors)),
                                 QUOTED_BYTES);
    char *note = memory_printf("the program's exit code was %d, which costs nothing%s%s", result->code,
                               errors.size > 0 ? "; its last message was: " : "", last);
    free(last);
    return note;
}
