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

/* A number that goes on as a decimal, a power or a time of day is a figure. */
static void take_number(Span text, Token *token) {
    const size_t sign = text.data[0] == '-' ? 1 : 0;
    size_t size = sign + number_size(span_after(text, sign), ",'_ ");
    token->kind = TOKEN_NUMBER;
    for (size_t more = digits_at(text, size + 1); more > 0; more = digits_at(text, size + 1)) {
        const bool is_clock = text.data[size] == ':' && more == 2 && size > 1;
        if (!is_clock && !is_one_of(text.data[size], ".^")) {
            break;
        }
        token->kind = TOKEN_FIGURE;
        size += 1 + more;
    }
    token->text = span_head(text, size);
}

/* Of "{n}" or "%d", which a program prints where it forgot to fill them in; or 0. */
static size_t placeholder_size(Span text) {
    if (!is_one_of(text.data[0], "{%")) {
        return 0;
    }
    size_t end = 1;
    while (end < text.size && is_letter(text.data[end])) {
        end++;
    }
    if (text.data[0] == '%') {
        return end == 2 && !is_upper(text.data[1]) ? end : 0;
    }
    return end > 1 && end < text.size && text.data[end] == '}' ? end + 1 : 0;
}

static bool is_among(Span mark, const char *marks) {
    return memmem(marks, strlen(marks), mark.data, mark.size) != NULL;
}

/* Korean gives both forms of a particle where a name decides between them: 을(를), (으)로. */
static size_t particle_size(Span text) {
    const Span bracketed = span_head(text, strlen("(를)"));
    const bool is_closed = text.data[0] == '(' && span_end(bracketed)[-1] == ')';
    return is_closed && is_among(bracketed, "(를) (을) (으) (이) (가) (은) (는)") ? bracketed.size : 0;
}

/* SENSE_TO where the mark points right, and SENSE_FROM where it points left. */
static Senses heads_of(Span mark) {
    const bool is_ascii = mark.size == 1;
    const bool points_right = is_ascii ? mark.data[0] == '>' : is_among(mark, "→⟶⇒⟹↦⇨⇾➔➜➝➞➡➤►▶»↔⟷⇄");
    const bool points_left = is_ascii ? mark.data[0] == '<' : is_among(mark, "←⟵⇐⟸↤⇦⬅◄◀«↔⟷⇄");
    return (points_right ? SENSE_TO : 0U) | (points_left ? SENSE_FROM : 0U);
}

static bool is_shaft(Span mark) {
    return mark.size == 1 ? is_one_of(mark.data[0], "-=~") : is_among(mark, "─—–━");
}

/* An arrow is any shaft with a head. Any other mark is a token by itself. */
static void take_mark(Span text, Token *token) {
    enum { LONGEST_ARROW = 32 };
    Span rest = text;
    glyph_take(&rest);
    token->text = span_between(text.data, rest.data);

    Senses heads = 0;
    const char *end = text.data;
    for (rest = text; rest.size > 0 && end - text.data < LONGEST_ARROW && glyph_take(&rest) == GLYPH_MARK;) {
        const Span mark = span_between(end, rest.data);
        const Senses head = heads_of(mark);
        const bool is_past_the_point = (heads & SENSE_TO) && head != SENSE_TO;
        if (is_past_the_point || (head == 0 && !is_shaft(mark))) {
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

/* A word is any capitals, and then small letters of one script. Programs forget their blanks, so
 * "fromAtoBMove" is five words. */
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
    const Span small_letters = span_after(token->text, capitals);
    if (token->senses != 0 || capitals == 0 || small_letters.size < 2) {
        return;
    }
    if (word_senses(small_letters) & (SENSE_FROM | SENSE_TO)) {
        token->text.size = capitals; /* "Ato" */
    } else if (capitals > 1) {
        token->text.size = capitals - 1; /* "BMove" */
    } else {
        return;
    }
    token->senses = word_senses(token->text);
}

/* The size of the longest known name that the text starts with, or 0. Unless names may be glued, one must
 * take up at least the token, and end where a word does. */
static size_t longest_name_at(Span text, KnownNames known, size_t token_size, bool may_be_glued) {
    size_t longest = 0;
    for (const Name *name = known.names; name < known.names + known.count; name++) {
        if (name->size <= longest || !span_equal(span_head(text, name->size), name_span(name))) {
            continue;
        }
        const bool ends_a_later_word =
            name->size > token_size && !glyph_is_solid(glyph_peek(span_after(text, name->size)));
        if (may_be_glued || name->size == token_size || ends_a_later_word) {
            longest = name->size;
        }
    }
    return longest;
}

/* Makes the token a known name that starts where it does, or cuts it short before one. */
static void fit_name(Span text, KnownNames known, Token *token) {
    const bool may_be_glued = known.glued || is_unspaced_script(token->text);
    const size_t places = may_be_glued ? token->text.size : 1;
    for (size_t at = 0; at < places; at++) {
        const size_t size = longest_name_at(span_after(text, at), known, token->text.size, may_be_glued);
        if (size == 0) {
            continue;
        }
        const bool is_the_name = at == 0;
        token->text = span_head(text, is_the_name ? size : at);
        token->kind = span_is_digits(token->text) ? TOKEN_NUMBER : TOKEN_WORD;
        token->senses = is_the_name ? 0 : word_senses(token->text);
        token->is_short = is_the_name;
        return;
    }
}

/* The dash in "1-3" or "A -2" joins two names. `last` is the token before it on its line, or NULL. */
static bool starts_negative_number(Span text, const Token *last, bool spaced) {
    const size_t digits = digits_at(text, 1);
    if (text.data[0] != '-' || digits == 0) {
        return false;
    }
    /* At the start of a line it is a bullet, unless the number is all that there is. */
    if (last == NULL) {
        return 1 + digits == text.size;
    }
    return token_is_mark(last, ":=,([") || (spaced && !last->is_short && last->kind != TOKEN_FIGURE);
}

static void take_token(Span text, const Token *last, Token *token) {
    if (is_digit(text.data[0]) || starts_negative_number(text, last, token->spaced)) {
        take_number(text, token);
    } else if (glyph_peek(text) != GLYPH_MARK) {
        take_word(text, token);
    } else if (placeholder_size(text) > 0) {
        token->kind = TOKEN_FIGURE;
        token->text = span_head(text, placeholder_size(text));
    } else if (particle_size(text) > 0) {
        token->text = span_head(text, particle_size(text));
    } else {
        take_mark(text, token);
    }
}

void tokens_split(Tokens *tokens, Span text, KnownNames known) {
    if (tokens->items == NULL) {
        tokens->items = memory_grow(NULL, 0, sizeof *tokens->items);
    }
    for (tokens->count = 0;;) {
        const Span on_this_line = skip_blanks(text, false);
        const Span rest = skip_blanks(on_this_line, true);
        if (rest.size == 0) {
            return;
        }
        Token token = {.spaced = rest.data != text.data, .starts_line = rest.data != on_this_line.data};
        const bool follows_another = tokens->count > 0 && !token.starts_line;
        take_token(rest, follows_another ? &tokens->items[tokens->count - 1] : NULL, &token);
        if (known.count > 0 && token_is_solid(&token)) {
            fit_name(rest, known, &token);
        }
        token.is_short |=
            token.kind == TOKEN_NUMBER || (token.kind == TOKEN_WORD && is_short_name(token.text));
        /* The T of T1 is wording. */
        const bool is_stem = token.kind == TOKEN_WORD && token.text.size == 1 && digits_at(rest, 1) > 0;
        if (is_stem && !known.glued) {
            token.is_short = false;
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

/* The token at this place is a word for disks in the plural. */
static bool counts_several_disks(Tokens tokens, size_t at) {
    const Token *word = &tokens.items[at];
    const Token *before = at > 0 ? word - 1 : word;
    /* Some languages have one word for the plural and for counting: "3个盘" is three, but "第3个盘" is the
     * third. */
    const bool is_ordinal = at > 1 && (before[-1].senses & SENSE_STEP) && is_unspaced_script(word->text);
    /* In other languages, the same form may also follow a disk's name. */
    const bool is_surely_plural = before->kind == TOKEN_NUMBER || (uint8_t)word->text.data[0] < 0x80;
    return is_surely_plural && !is_ordinal && !span_is(before->text, "1");
}

bool tokens_narrate(Tokens tokens) {
    for (size_t i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        /* "Goal" may be a peg's name. */
        if ((token->senses & SENSE_NARRATION) && !(token->senses & SENSE_TARGET)) {
            return true;
        }
        if ((token->senses & SENSE_DISKS) && counts_several_disks(tokens, i)) {
            return true;
        }
        const bool may_follow_tower = i > 0 && ((token->senses & SENSE_FROM) || span_is(token->text, "of"));
        if (may_follow_tower && (token[-1].senses & SENSE_PEG) && word_is_tower(token[-1].text)) {
            return true;
        }
    }
    return false;
}
