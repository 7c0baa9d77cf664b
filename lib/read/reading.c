#include "huger/read/reading.h"

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/input/plain.h"
#include "huger/input/tokens.h"

#include <stdlib.h>

enum { SKIPPED_TOKENS = 24 };

bool names_need_their_forms(const Names *names) {
    Plain plain = {0};
    bool changed = false;
    const Name *const lists[] = {names->pegs, names->disks[PUZZLE_HUGER], names->disks[PUZZLE_HANOI]};
    for (size_t list = 0; list < LENGTH_OF(lists); list++) {
        for (size_t i = 0; i < (list == 0 ? MAX_PEGS : DISK_UNKNOWN); i++) {
            const Span name = name_span(&lists[list][i]);
            changed |= name.size > 1 && !span_equal(plain_fold(&plain, name, false), name);
        }
    }
    plain_free(&plain);
    return changed;
}

void reading_reset(Reading *reading, const ReadOptions *options) {
    *reading = (Reading){.naming = {.puzzle = options->puzzle_fixed ? options->puzzle : PUZZLE_HANOI,
                                    .names = *options->names,
                                    .keeps_forms = names_need_their_forms(options->names),
                                    .pegs = options->pegs > 0 ? options->pegs : MIN_PEGS,
                                    .peg_order = PEGS_IN_ORDER}};
}

/* True where `whole` starts or ends with `part`, and a token starts or ends there too. */
static bool is_end_of(Span whole, Span part) {
    Tokens tokens = {0};
    tokens_split(&tokens, whole, (KnownNames){0});
    bool found = false;
    for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
        found |= span_alike(span_between(token->text.data, span_end(whole)), part) ||
                 span_alike(span_between(whole.data, span_end(token->text)), part);
    }
    free(tokens.items);
    return found;
}

int reading_find_peg(const Reading *reading, Span name) {
    int found = name_find(reading->naming.names.pegs, reading->naming.pegs, without_leading_zeros(name));
    if (found >= 0) {
        return found;
    }
    for (int peg = 0; peg < reading->naming.pegs; peg++) {
        const Span known = name_span(&reading->naming.names.pegs[peg]);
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
    for (size_t peg = 0; peg < reading->naming.pegs; peg++) {
        buffer_printf(&names, "%s%s", peg > 0 ? "," : "", reading->naming.names.pegs[peg].text);
    }
    for (size_t i = 0; i < names.size; i++) {
        plain = plain && (is_letter(names.data[i]) || is_digit(names.data[i]) || names.data[i] == ',');
    }
    buffer_text(out, "--pegs ");
    (plain ? buffer_add : add_quoted)(out, buffer_span(&names));
    buffer_free(&names);
}

void reading_describe(Buffer *out, const Reading *reading) {
    if (reading->wording.form == FORM_TRACE || reading->wording.form == FORM_NOTHING) {
        buffer_text(out, reading->wording.form == FORM_TRACE ? "a trace" : "text with no moves");
        return;
    }
    const bool drawn = reading->drawing.disk_count > 0 && !reading->drawing.unchecked;
    buffer_text(out, reading->wording.form == FORM_STATES ? (drawn ? "drawings alone, " : "states alone, ")
                     : drawn                              ? "drawings and "
                                                          : "");
    buffer_text(out, reading->wording.in_list ? "the last moves = [...] list, " : "");
    for (size_t i = 0; i < reading->wording.pattern_count; i++) {
        buffer_text(out, reading->wording.patterns[i].use == PATTERN_MOVE ? "--pattern " : "--skip ");
        add_quoted(out, span_of(reading->wording.patterns[i].text));
        buffer_char(out, ' ');
    }
    add_pegs(out, reading);
}

char *reading_skip_option(const Reading *reading, Span line) {
    Plain plain = {0};
    Tokens tokens = {0};
    Buffer pattern = {0};
    tokens_split(&tokens, plain_fold(&plain, span_cut(&line, '\n'), reading->naming.keeps_forms),
                 (KnownNames){reading->naming.names.pegs, reading->naming.pegs, false});
    size_t pegs = 0;
    for (size_t i = 0; i < MIN(tokens.count, SKIPPED_TOKENS) && pegs < 2; i++) {
        const Token *token = &tokens.items[i];
        const bool is_peg = token->kind == TOKEN_WORD &&
                            name_find(reading->naming.names.pegs, reading->naming.pegs, token->text) >= 0;
        buffer_text(&pattern, i > 0 && token->spaced ? " " : "");
        if (is_peg || (token->kind == TOKEN_NUMBER && token->text.data[0] != '-')) {
            buffer_text(&pattern, !is_peg ? "{step}" : pegs++ == 0 ? "{from}" : "{to}");
        } else {
            pattern_add_wording(&pattern, token->text);
        }
    }
    Buffer option = {0};
    buffer_text(&option, "--skip ");
    add_quoted(&option, buffer_span(&pattern));
    buffer_free(&pattern);
    free(tokens.items);
    plain_free(&plain);
    return buffer_take(&option);
}
