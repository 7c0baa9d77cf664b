#include "failure_messages.h"

#include <inttypes.h>
#include <stdlib.h>

#include "exceptions.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"

enum { QUOTED_LINES = 12, QUOTED_BYTES = 200 };

static const char FIRST_ERROR[] = "(^|: )(fatal )?error:|undefined reference|multiple definition";
static const char ERROR_PLACE[] = "^([^:]+):([0-9]+):([0-9]+:)? (fatal )?error:";
static const char NO_MAIN[] = "undefined reference to .main.$";
static const char SYNTAX_ERROR[] = "^(Syntax|Indentation|Tab)Error$";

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
    Span before = span_between(said.data, error.line.data);
    if (before.size > 2 && span_end(before)[-2] == ':') {
        before = span_without_lines(span_head(before, before.size - 1), 1);
    }
    return quote_from(span_after(said, before.size));
}

/* The file as the student knows it. */
static void point_at(Fault *fault, const FoundLine *place, const char *folder) {
    Span file = place->groups[0];
    const char *const leads[] = {"/submission", folder, "/", "./"};
    for (size_t i = 0; i < LENGTH_OF(leads); i++) {
        if (span_starts(file, leads[i])) {
            file = span_after(file, strlen(leads[i]));
        }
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

void failure_of_call(Mark *mark, const MarkingRules *rules, bool has_the_name) {
    Fault *failure = mark->verdict.failure;
    /* A program that failed as it ran is shown its call anyway. */
    if (failure == NULL || (has_the_name && mark->status != STATUS_COMPILE_ERROR)) {
        return;
    }
    Buffer call = {0};
    Buffer hint = {0};
    rules_fill_in(rules, 0, span_trim(span_of(assigned(rules->assignment, ASSIGNED_CALL))), &call);
    if (has_the_name) {
        buffer_printf(&hint,
                      "%s If the error is about the call that tests your code, give your function the "
                      "parameters that the call needs, and make sure that it can be called just so.",
                      failure->hint);
    } else {
        buffer_text(&hint,
                    "None of your files defines what the test calls. Spell the name just as it is there.");
    }
    buffer_text(&hint, " The call is: ");
    unicode_add_visible(&hint, buffer_span(&call));
    fault_explain(failure, has_the_name ? failure->mistake : "the function is missing", buffer_string(&hint));
    buffer_free(&call);
    buffer_free(&hint);
}

void failure_of_missing_main(Mark *mark, const Language *language) {
    Verdict *verdict = &mark->verdict;
    if (verdict->failure == NULL) {
        verdict_explain(verdict, FAULT_NO_MOVES, "no main", language->how_to_start);
    } else if (verdict->failure->picture != NULL &&
               expression_is_in(NO_MAIN, span_of(verdict->failure->picture))) {
        fault_explain(verdict->failure, "no main", language->how_to_start);
    }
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
        memory_printf(
            "Fix the compiler's first error, and compile again. The later errors often follow from it."));
    Span rest = buffer_span(&said);
    mark->verdict.failure->picture = failure_quote(rest);
    FoundLine place;
    if (expression_next(ERROR_PLACE, &rest, &place) && span_find(place.groups[0], DRIVER_PREFIX) == NULL) {
        point_at(mark->verdict.failure, &place, command->folder);
    }
    buffer_free(&said);
}

static const char MEMORY_ADVICE[] = "Look for a loop or a recursion that keeps adding to something.";
static const char LOOP_ADVICE[] =
    "Look for a loop or a recursion that never ends. If the program reads in a loop, "
    "it must stop when the input ends.";

static const char *exception_advice(Span name) {
    static const struct {
        const char *names;
        const char *advice;
    } ADVICE[] = {{SYNTAX_ERROR, "Python cannot read this line. Look at it and at the one before it."},
                  {"Recursion|StackOverflow|stack-overflow",
                   "The calls went too deep. Look for a recursion that never reaches its base case."},
                  {"EOFError|NoSuchElement", "The program may have asked for more input than it was given. "
                                             "Read only what the assignment says, and "
                                             "stop when the input ends."},
                  {"Index|out_of_range|EmptyStack|overflow",
                   "Look for an index that is out of range, or a disk that is taken from an empty peg."},
                  {"Memory|bad_alloc", MEMORY_ADVICE}};
    for (size_t i = 0; i < LENGTH_OF(ADVICE); i++) {
        if (expression_is_in(ADVICE[i].names, name)) {
            return ADVICE[i].advice;
        }
    }
    return "Run the program in the same way yourself, and see what it does just before the error.";
}

static void fail_by_exception(Mark *mark, const Exception *exception, const Command *command) {
    /* A syntax error in a text that the program evaluates is a crash. */
    const bool is_syntax =
        expression_is_in(SYNTAX_ERROR, exception->name) && span_find(exception->quote, "File \"<") == NULL;
    mark->status = is_syntax ? STATUS_COMPILE_ERROR : STATUS_CRASH;
    verdict_fail_program(&mark->verdict, NULL, is_syntax ? "does not compile" : "an uncaught exception",
                         memory_printf("%s", exception_advice(exception->name)));
    Fault *fault = mark->verdict.failure;
    Buffer message = {0};
    buffer_text(&message, is_syntax ? "the program does not compile: " : "the program crashed: ");
    unicode_add_visible(&message, span_head(exception->name, QUOTED_BYTES));
    if (exception->place.line.size > 0) {
        point_at(fault, &exception->place, command->folder);
        buffer_printf(&message, " in %s, line %" PRIu64, fault->source_file, fault->source_line);
    }
    fault->message = buffer_take(&message);
    fault->picture = quote_from(exception->quote);
}

/* Why a program was stopped. */
typedef struct {
    MarkStatus status;
    const char *mistake;
    char *message;
    const char *advice;
} Stoppage;

static Stoppage crash(const char *what, const char *advice) {
    return (Stoppage){STATUS_CRASH, "a crash", memory_printf("the program crashed: %s", what), advice};
}

static Stoppage crash_by_signal(int number) {
    switch (number) {
    case SIGSEGV:
    case SIGBUS:
        return crash(
            "a segmentation fault",
            "A segmentation fault means that it used memory which is not its own. Look for a recursion "
            "that never ends, an index that is out of range, a null pointer, or a disk that is taken "
            "from an empty peg.");
    case SIGABRT:
        return crash("it aborted",
                     "That happens when an assertion fails, or when it damages its own memory.");
    case SIGFPE:
        return crash("an arithmetic error", "Look for a division by zero.");
    case SIGILL:
    case SIGTRAP:
        return crash("an illegal instruction",
                     "Look for a function that should return a value and does not.");
    default:
        return crash("it was killed", "It may have used too much time or memory.");
    }
}

static Stoppage stoppage_of(const Result *result, const Command *command) {
    switch (result->stop) {
    case STOP_MEMORY:
        return (Stoppage){
            STATUS_CRASH, "a crash",
            memory_printf("the program crashed: it used more than its limit of %u MiB of memory",
                          command->memory_mb),
            MEMORY_ADVICE};
    case STOP_CPU:
        return (Stoppage){
            STATUS_TIMEOUT, "out of time",
            memory_printf("the program ran out of time: it was still computing at its limit of %u second%s",
                          command->seconds, plural(command->seconds)),
            LOOP_ADVICE};
    case STOP_CLOCK:
        return (Stoppage){
            STATUS_TIMEOUT, "out of time",
            memory_printf("the program ran out of time: it had not ended at its limit of %u seconds",
                          CLOCK_FACTOR * command->seconds),
            "It spent that time waiting. Do not let it sleep for long, and end it when the input ends."};
    case STOP_OUTPUT:
        return (Stoppage){
            STATUS_TOO_MUCH_OUTPUT, "too much output",
            memory_printf("the program printed more than its limit of %zu MiB", command->most_output >> 20),
            LOOP_ADVICE};
    case STOP_SPACE:
        return (Stoppage){
            STATUS_TOO_MUCH_OUTPUT, "too much output",
            memory_printf("the program wrote more than its limit of %d MiB of files", MAX_FILE_SPACE >> 20),
            LOOP_ADVICE};
    default:
        return crash_by_signal(result->code);
    }
}

void failure_of_run(Mark *mark, const Result *result, const Command *command) {
    if (result->stop == STOP_NOT_RUN) {
        mark_give_up(mark, "the program could not be run", buffer_span(&result->errors));
        return;
    }
    const Exception exception = exception_in(result);
    if (result->stop <= STOP_SIGNALLED && exception.name.size > 0) {
        fail_by_exception(mark, &exception, command);
        return;
    }
    const Stoppage stoppage = stoppage_of(result, command);
    mark->status = stoppage.status;
    verdict_fail_program(&mark->verdict, stoppage.message, stoppage.mistake,
                         memory_printf("%s", stoppage.advice));
    if (result->stop == STOP_SIGNALLED) {
        mark->verdict.failure->picture = failure_quote(buffer_span(&result->errors));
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
