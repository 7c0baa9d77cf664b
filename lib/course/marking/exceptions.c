#include "exceptions.h"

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

static Exception no_exception(void) {
    return (Exception){span_of(""), .place.line = span_of("")};
}

/* The stack is listed after the name, from the innermost call outwards. */
static Exception read_innermost_first(const ExceptionForm *form, Span report) {
    Exception exception = no_exception();
    Span rest = report;
    FoundLine found;
    if (expression_next(form->name, &rest, &found)) {
        exception.name = found.groups[0];
        exception.quote = rest = report;
        if (expression_next(form->place, &rest, &found)) {
            exception.place = found;
        }
    }
    return exception;
}

/* The stack is listed before the name, and ends in the innermost call. Takes the report off `rest`. */
static Exception read_innermost_last(const ExceptionForm *form, Span *rest) {
    Exception exception = no_exception();
    const char *start = rest->data;
    FoundLine name;
    if (!expression_next(form->name, rest, &name)) {
        return exception;
    }
    exception.name = name.groups[0];
    Span stack = span_between(start, rest->data);
    for (FoundLine place; expression_next(form->place, &stack, &place);) {
        exception.place = place;
    }
    const Span first_line = exception.place.line.size > 0 ? exception.place.line : name.line;
    exception.quote = span_between(first_line.data, rest->data);
    return exception;
}

/* Where one exception led to another, Python tells last of the one that was not caught. */
static Exception read_in_form(const ExceptionForm *form, Span errors) {
    Exception exception = no_exception();
    Span rest = errors;
    for (FoundLine opening; expression_next(form->opening, &rest, &opening);) {
        rest = span_between(opening.line.data, span_end(errors));
        if (!form->innermost_last) {
            return read_innermost_first(form, rest);
        }
        const Exception next = read_innermost_last(form, &rest);
        if (next.name.size == 0) {
            break;
        }
        exception = next;
    }
    return exception;
}

Exception exception_in(const Result *result) {
    const Span errors = buffer_span(&result->errors);
    /* A thread may die alone, but otherwise an exception that was printed and survived was caught. */
    const bool died = !result_is_success(result) || span_find(errors, "Exception in thread ") != NULL;
    if (!died || errors.size == 0) {
        return no_exception();
    }
    for (size_t i = 0; i < LENGTH_OF(EXCEPTION_FORMS); i++) {
        const Exception exception = read_in_form(&EXCEPTION_FORMS[i], errors);
        if (exception.name.size > 0) {
            return exception;
        }
    }
    return no_exception();
}
