#include "huger/reading.h"

#include "huger/unicode.h"
#include "tokens.h"

/* True where `whole` starts or ends with `part`, and a token starts or ends there too. */
static bool is_end_of(Span whole, Span part) {
    Span rest = whole;
    for (Token token; token_take(&rest, GRAIN_CASE, &token);) {
        if (span_alike(span_between(token.text.data, span_end(whole)), part) ||
            span_alike(span_between(whole.data, rest.data), part)) {
            return true;
        }
    }
    return false;
}

int reading_find_peg(const Reading *reading, Span name) {
    int found = name_find(reading->names.pegs, reading->pegs, without_leading_zeros(name));
    if (found >= 0) {
        return found;
    }
    for (int peg = 0; peg < reading->pegs; peg++) {
        const Span known = name_span(&reading->names.pegs[peg]);
        if (is_end_of(name, known) || is_end_of(known, name)) {
            if (found >= 0) {
                return -1;
            }
            found = peg;
        }
    }
    return found;
}

/* Quoted so that it can be pasted into a shell. */
static void add_quoted(Buffer *out, Span text) {
    buffer_char(out, '\'');
    while (text.size > 0) {
        const char *end = span_end(text);
        const Span part = span_cut(&text, '\'');
        unicode_add_visible(out, part);
        buffer_text(out, span_end(part) < end ? "'\\''" : "");
    }
    buffer_char(out, '\'');
}

static void add_pegs(Buffer *out, const Reading *reading) {
    Buffer names = {0};
    bool plain = true;
    for (size_t peg = 0; peg < reading->pegs; peg++) {
        buffer_printf(&names, "%s%s", peg > 0 ? "," : "", reading->names.pegs[peg].text);
    }
    for (size_t i = 0; i < names.size; i++) {
        plain = plain && (is_letter(names.data[i]) || is_digit(names.data[i]) || names.data[i] == ',');
    }
    buffer_text(out, "--pegs ");
    (plain ? buffer_add : add_quoted)(out, buffer_span(&names));
    buffer_free(&names);
}

void reading_describe(Buffer *out, const Reading *reading) {
    if (reading->form == FORM_TRACE || reading->form == FORM_NOTHING) {
        buffer_text(out, reading->form == FORM_TRACE ? "a trace" : "text with no moves");
        return;
    }
    buffer_text(out, reading->form == FORM_STATES ? "states alone, " : "");
    buffer_text(out, reading->last_list ? "the last moves = [...] list, " : "");
    for (size_t i = 0; i < reading->pattern_count; i++) {
        buffer_text(out, reading->patterns[i].use == PATTERN_MOVE ? "--pattern " : "--skip ");
        add_quoted(out, span_of(reading->patterns[i].text));
        buffer_char(out, ' ');
    }
    add_pegs(out, reading);
}
