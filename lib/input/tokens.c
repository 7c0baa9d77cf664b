#include "huger/input/tokens.h"

#include "huger/base/memory.h"

static size_t digits_at(Span text, size_t at) {
    size_t size = 0;
    while (at + size < text.size && is_digit(text.data[at + size])) {
        size++;
    }
    return size;
}

size_t number_size(Span text, const char *separators) {
    size_t size = digits_at(text, 0);
    const bool may_group = size > 0 && size <= 3 && text.data[0] != '0';
    while (may_group && digits_at(text, size + 1) == 3 && is_one_of(text.data[size], separators)) {
        size += 4;
    }
    return size;
}

static void take_number(Span text, Token *token) {
    const size_t sign = text.data[0] == '-';
    size_t size = sign + number_size(span_after(text, sign), ",'_ ");
    token->kind = TOKEN_NUMBER;
    for (size_t more; (more = digits_at(text, size + 1)) > 0; size += 1 + more) {
        const bool clock = text.data[size] == ':' && more == 2 && size > 1;
        if (!clock && !is_one_of(text.data[size], ".^")) {
            break;
        }
        token->kind = TOKEN_FIGURE;
    }
    token->text = span_head(text, size);
}

static size_t placeholder_size(Span text) {
    size_t size = 1;
    while (size < text.size && is_letter(text.data[size])) {
        size++;
    }
    const bool braced = text.data[0] == '{' && size > 1 && size < text.size && text.data[size] == '}';
    return braced ? size + 1 : text.data[0] == '%' && size == 2 && !is_upper(text.data[1]) ? size : 0;
}

static bool is_among(Span mark, const char *marks) {
    return memmem(marks, strlen(marks), mark.data, mark.size) != NULL;
}

/* Korean gives both forms of a particle where a name decides between them: 을(를), (으)로. */
static Span particle_at(Span text) {
    const Span bracketed = span_head(text, strlen("(를)"));
    const bool closed = text.data[0] == '(' && span_end(bracketed)[-1] == ')';
    return closed && is_among(bracketed, "(를) (을) (으) (이) (가) (은) (는)") ? bracketed
                                                                               : span_head(text, 0);
}

/* An arrow is any shaft with a head. */
static void take_mark(Span text, Token *token) {
    Senses heads = 0;
    const char *end = text.data;
    for (Span rest = text; rest.size > 0 && end - text.data < 32 && glyph_take(&rest) == GLYPH_MARK;) {
        const Span mark = span_between(end, rest.data);
        token->text = end == text.data ? mark : token->text;
        const bool wide = mark.size > 1;
        const Senses head = (wide ? is_among(mark, "→⟶⇒⟹↦⇨⇾➔➜➝➞➡➤►▶»↔⟷⇄") : *mark.data == '>') * SENSE_TO |
                            (wide ? is_among(mark, "←⟵⇐⟸↤⇦⬅◄◀«↔⟷⇄") : *mark.data == '<') * SENSE_FROM;
        const bool shaft = wide ? is_among(mark, "─—–━") : is_one_of(*mark.data, "-=~");
        if ((head == 0 && !shaft) || ((heads & SENSE_TO) && head != SENSE_TO)) {
            break;
        }
        heads |= head;
        end = span_end(mark);
    }
    if (heads != 0) {
        token->kind = TOKEN_ARROW;
        token->text = span_between(text.data, end);
        token->senses = heads == (SENSE_FROM | SENSE_TO) ? SENSE_BETWEEN : heads;
    }
}

/* Programs forget spaces and newlines: "fromAtoBMove" is five words. */
static void take_word(Span text, Token *token) {
    const Glyph script = glyph_in_any_case(glyph_peek(text));
    size_t capitals = 0;
    while (capitals < text.size && is_upper(text.data[capitals])) {
        capitals++;
    }
    size_t size = capitals;
    for (Span rest = span_after(text, size); rest.size > 0 && glyph_take(&rest) == script;) {
        size = text.size - rest.size;
    }
    token->kind = TOKEN_WORD;
    token->text = span_head(text, size);
    token->senses = word_senses(token->text);
    const Span small = span_after(token->text, capitals);
    if (token->senses == 0 && capitals > 0 && small.size >= 2) {
        const bool glued = (word_senses(small) & (SENSE_FROM | SENSE_TO)) != 0;
        token->text.size = glued ? capitals : capitals > 1 ? capitals - 1 : size;
        token->senses = token->text.size < size ? word_senses(token->text) : 0;
    }
}

/* Makes the token a known name that starts where it does, or cuts it short before one. */
static void fit_name(Span text, KnownNames known, Token *token) {
    const bool inside = known.glued || is_unspaced_script(token->text);
    for (size_t at = 0; at < (inside ? token->text.size : 1); at++) {
        size_t longest = 0;
        for (const Name *name = known.names; name < known.names + known.count; name++) {
            const Span after = span_after(text, at + name->size);
            if (name->size > longest &&
                (inside || (name->size >= token->text.size &&
                            (name->size == token->text.size || !glyph_is_solid(glyph_peek(after))))) &&
                span_equal(span_head(span_after(text, at), name->size), name_span(name))) {
                longest = name->size;
            }
        }
        if (longest > 0) {
            token->text = span_head(text, at > 0 ? at : longest);
            token->kind = span_is_digits(token->text) ? TOKEN_NUMBER : TOKEN_WORD;
            token->senses = at > 0 ? word_senses(token->text) : 0;
            token->is_short = at == 0;
            return;
        }
    }
}

void tokens_split(Tokens *tokens, Span text, KnownNames known) {
    tokens->items = tokens->items != NULL ? tokens->items : memory_grow(NULL, 0, sizeof *tokens->items);
    for (tokens->count = 0;;) {
        const Span on_this_line = skip_blanks(text, false);
        const Span rest = skip_blanks(on_this_line, true);
        if (rest.size == 0) {
            return;
        }
        Token token = {.spaced = rest.data != text.data, .starts_line = rest.data != on_this_line.data};
        const Token *last =
            tokens->count > 0 && !token.starts_line ? &tokens->items[tokens->count - 1] : NULL;
        const bool negative =
            rest.data[0] == '-' && digits_at(rest, 1) > 0 &&
            (last == NULL ? 1 + digits_at(rest, 1) == rest.size
                          : token_is_mark(last, ":=,([") ||
                                (token.spaced && !last->is_short && last->kind != TOKEN_FIGURE));
        if (is_digit(rest.data[0]) || negative) {
            take_number(rest, &token);
        } else if (glyph_peek(rest) != GLYPH_MARK) {
            take_word(rest, &token);
        } else if ((token.text = span_head(rest, placeholder_size(rest))).size > 0) {
            token.kind = TOKEN_FIGURE;
        } else if ((token.text = particle_at(rest)).size == 0) {
            take_mark(rest, &token);
        }
        if (known.count > 0 && token_is_solid(&token)) {
            fit_name(rest, known, &token);
        }
        token.is_short |=
            token.kind == TOKEN_NUMBER || (token.kind == TOKEN_WORD && is_short_name(token.text));
        if (token.text.size == 1 && token.kind == TOKEN_WORD && digits_at(rest, 1) > 0 && !known.glued) {
            token.is_short = false; /* the T of T1 is wording */
            token.senses = 0;
        }
        tokens->items = memory_grow(tokens->items, tokens->count, sizeof token);
        tokens->items[tokens->count++] = token;
        text = span_after(rest, token.text.size);
    }
}

uint64_t token_value(const Token *token) {
    uint64_t value = 0;
    for (const char *at = token->text.data; at < span_end(token->text); at++) {
        if (is_digit(*at) &&
            (__builtin_mul_overflow(value, 10, &value) || __builtin_add_overflow(value, *at - '0', &value))) {
            return UINT64_MAX;
        }
    }
    return value;
}

Senses tokens_senses(Tokens tokens) {
    Senses senses = 0;
    for (size_t i = 0; i < tokens.count; i++) {
        senses |= tokens.items[i].senses;
    }
    return senses;
}

size_t tokens_solid_count(Tokens tokens) {
    size_t count = 0;
    for (size_t i = 0; i < tokens.count; i++) {
        count += token_is_solid(&tokens.items[i]);
    }
    return count;
}

bool tokens_narrate(Tokens tokens) {
    for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
        const Token *last = token > tokens.items ? token - 1 : token;
        /* Some languages have one word for the plural and for counting: "3个盘", but "第3个盘" is the third.
         */
        const bool ordinal =
            last > tokens.items && (last[-1].senses & SENSE_STEP) && is_unspaced_script(token->text);
        const bool several = (token->senses & SENSE_DISKS) && !span_is(last->text, "1") && !ordinal &&
                             (last->kind == TOKEN_NUMBER || (uint8_t)token->text.data[0] < 0x80);
        const bool tower = (span_is(last->text, "tower") || span_is(last->text, "stack")) &&
                           ((token->senses & SENSE_FROM) || span_is(token->text, "of"));
        if (several || tower || ((token->senses & SENSE_NARRATION) && !(token->senses & SENSE_TARGET))) {
            return true;
        }
    }
    return false;
}
