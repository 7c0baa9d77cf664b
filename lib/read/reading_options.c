#include "huger/read/reading_options.h"

#include "huger/base/unicode.h"
#include "huger/input/plain.h"
#include "huger/input/tokens.h"

#include <stdlib.h>

enum { SKIPPED_TOKENS = 24 };

static void add_quoted(Buffer *out, Span text) {
    buffer_char(out, '\'');
    const char *end = span_end(text);
    while (text.size > 0) {
        const Span part = span_cut(&text, '\'');
        unicode_add_visible(out, part);
        if (span_end(part) < end) {
            buffer_text(out, "'\\''");
        }
    }
    buffer_char(out, '\'');
}

static bool needs_quotes(Span list) {
    for (size_t i = 0; i < list.size; i++) {
        if (!is_letter(list.data[i]) && !is_digit(list.data[i]) && list.data[i] != ',') {
            return true;
        }
    }
    return false;
}

static void add_pegs(Buffer *out, const NameStyle *naming) {
    Buffer list = {0};
    for (size_t peg = 0; peg < naming->pegs; peg++) {
        buffer_printf(&list, "%s%s", peg > 0 ? "," : "", naming->names.pegs[peg].text);
    }
    buffer_text(out, "--pegs ");
    if (needs_quotes(buffer_span(&list))) {
        add_quoted(out, buffer_span(&list));
    } else {
        buffer_add(out, buffer_span(&list));
    }
    buffer_free(&list);
}

void reading_describe(Buffer *out, const Reading *reading) {
    const Wording *wording = &reading->wording;
    if (wording->form == FORM_TRACE || wording->form == FORM_NOTHING) {
        buffer_text(out, wording->form == FORM_TRACE ? "a trace" : "text with no moves");
        return;
    }
    const bool is_drawn = reading->drawing.disk_count > 0 && !reading->drawing.unchecked;
    if (wording->form == FORM_STATES) {
        buffer_text(out, is_drawn ? "drawings alone, " : "states alone, ");
    } else if (is_drawn) {
        buffer_text(out, "drawings and ");
    }
    if (wording->in_list) {
        buffer_text(out, "the last moves = [...] list, ");
    }
    for (size_t i = 0; i < wording->pattern_count; i++) {
        buffer_text(out, wording->patterns[i].use == PATTERN_MOVE ? "--pattern " : "--skip ");
        add_quoted(out, span_of(wording->patterns[i].text));
        buffer_char(out, ' ');
    }
    add_pegs(out, &reading->naming);
}

/* The pattern goes as far as the line's second peg, and has fields for the pegs and the numbers. */
static void add_pattern_of(Buffer *pattern, Tokens line, const NameStyle *naming) {
    size_t pegs_met = 0;
    for (size_t i = 0; i < MIN(line.count, SKIPPED_TOKENS) && pegs_met < 2; i++) {
        const Token *token = &line.items[i];
        if (i > 0 && token->spaced) {
            buffer_char(pattern, ' ');
        }
        if (token->kind == TOKEN_WORD && name_find(naming->names.pegs, naming->pegs, token->text) >= 0) {
            buffer_text(pattern, PATTERN_FIELDS[pegs_met == 0 ? PIECE_FROM : PIECE_TO]);
            pegs_met++;
        } else if (token->kind == TOKEN_NUMBER && token->text.data[0] != '-') {
            buffer_text(pattern, PATTERN_FIELDS[PIECE_STEP]);
        } else {
            pattern_add_wording(pattern, token->text);
        }
    }
}

char *reading_skip_option(const Reading *reading, Span line) {
    const NameStyle *naming = &reading->naming;
    Plain plain = {0};
    Tokens tokens = {0};
    tokens_split(&tokens, plain_fold(&plain, span_cut(&line, '\n'), naming->keeps_forms),
                 (KnownNames){.names = naming->names.pegs, .count = naming->pegs});
    Buffer pattern = {0};
    add_pattern_of(&pattern, tokens, naming);
    Buffer option = {0};
    buffer_text(&option, "--skip ");
    add_quoted(&option, buffer_span(&pattern));
    buffer_free(&pattern);
    free(tokens.items);
    plain_free(&plain);
    return buffer_take(&option);
}
