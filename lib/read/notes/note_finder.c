#include "huger/read/notes/note_finder.h"

#include "board_talk.h"
#include "huger/base/unicode.h"
#include "huger/input/lines.h"

enum { LEAST_LETTERS_OF_INK = 3, LONGEST_BAR = 63 };

void note_split(Tokens *tokens, Span text, const Reading *reading) {
    Name names[MAX_PEGS];
    size_t count = 0;
    for (size_t peg = 0; peg < reading->naming.pegs; peg++) {
        if (!span_is_digits(name_span(&reading->naming.names.pegs[peg]))) {
            names[count++] = reading->naming.names.pegs[peg];
        }
    }
    tokens_split(tokens, text, (KnownNames){.names = names, .count = count});
    const Wording *wording = &reading->wording;
    for (const OwnWord *own = wording->own_words; own < wording->own_words + wording->own_word_count; own++) {
        for (Token *token = tokens->items; token < tokens->items + tokens->count; token++) {
            if (token->kind == TOKEN_WORD && span_alike(token->text, name_span(&own->word))) {
                token->senses |= own->senses;
            }
        }
    }
}

/* A bar is one mark, repeated or not. It may also be a letter that is repeated as no word would have it. */
static void find_ink(Span text, InkMarks *ink) {
    *ink = (InkMarks){0};
    size_t bars = 0;
    for (Span rest = text; rest.size > 0;) {
        const char *start = rest.data;
        const bool is_solid = glyph_is_solid(glyph_peek(rest));
        const int32_t code = unicode_take(&rest);
        const Span character = span_between(start, rest.data);
        size_t length = 1;
        while (span_equal(span_head(rest, character.size), character)) {
            rest = span_after(rest, character.size);
            length++;
        }
        const bool is_bar_of_letters = length >= LEAST_LETTERS_OF_INK && !is_digit(*start);
        if (code > ' ' && (!is_solid || is_bar_of_letters)) {
            ink->lengths[code % INK_KINDS] |= UINT64_C(1) << MIN(length, LONGEST_BAR);
            ink->has_bar |= length > 1;
            bars++;
        }
    }
    ink->is_wordless_row = bars > 1 && !has_substance(text) && span_count(text, ' ') > 0;
}

/* "Disks: 3" announces a size, though it starts as a prompt might. So only what surely asks is taken off
 * here. */
static Tokens after_questions(Tokens text) {
    for (;;) {
        const size_t length = line_prompt_length(text);
        if (length == 0 || length == text.count) {
            return text;
        }
        const Tokens prompt = tokens_between(text, 0, length);
        if (!token_is_mark(&prompt.items[length - 1], "?") && !(tokens_senses(prompt) & SENSE_PROMPT)) {
            return text;
        }
        text = tokens_between(text, length, text.count);
    }
}

/* A move needs two names that the line does not explain otherwise, or words that take a disk somewhere. */
static bool could_be_move(Tokens text, const Note *note) {
    const Senses senses = tokens_senses(text);
    if (line_prompt_length(text) == text.count || (senses & SENSE_OTHER)) {
        return false;
    }
    if ((senses & SENSE_TO) && (senses & (SENSE_MOVE | SENSE_DISK)) && !tokens_narrate(text)) {
        return true;
    }
    const size_t explained = note->count_count + (note->size > 0 ? 1 : 0);
    const bool is_two_names_in_one =
        text.count == 1 && text.items[0].is_short && text.items[0].text.size == 2;
    return note->names.short_names >= explained + 2 ||
           (is_two_names_in_one && text.items[0].kind == TOKEN_WORD);
}

static void find_loose_names(Span text, Tokens tokens, Note *note) {
    LooseNames *names = &note->names;
    names->short_names = 0;
    names->unknown_word_count = 0;
    names->is_lone_number = span_is_digits(text);
    const bool is_short_line = tokens.count <= MAX_UNKNOWN_WORDS;
    for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
        if (token->is_short) {
            names->short_names++;
        } else if (is_short_line && token->kind == TOKEN_WORD && token->senses == 0) {
            names->unknown_words[names->unknown_word_count++] = span_hash(0, token->text);
        }
    }
    names->could_be_move = could_be_move(tokens, note);
}

void note_describe(Span text, Tokens tokens, const Reading *reading, Note *note) {
    text = span_trim(text);
    if (text.size == 0) {
        return;
    }
    tokens = after_questions(tokens);
    note->kind = NOTE_WORDS;
    board_talk_find(tokens, reading, &note->board);
    note->size = announced_size(tokens, &note->board);
    find_loose_names(text, tokens, note);
    find_ink(text, &note->ink);
    /* The numbers of an escape code that was cut short say nothing of the board. */
    if (span_count(text, '\x1b') > 0) {
        note->board.is_aside = true;
    }
}
