#include "code_tokens.h"

#include "huger/sandbox/language.h"

/* The size of a string or a comment that the text starts with. One that is never closed ends with the text,
 * or with its line if it opens with a single quote mark. */
static size_t enclosed_size(Span text, const char *opening, const char *closing) {
    const bool is_string = *opening != '/';
    const bool keeps_to_its_line = strlen(opening) == 1;
    size_t size = strlen(opening);
    while (size < text.size && !span_starts(span_after(text, size), closing)) {
        if (keeps_to_its_line && text.data[size] == '\n') {
            return size;
        }
        size += is_string && text.data[size] == '\\' ? 2 : 1;
    }
    return size + strlen(closing);
}

/* Of the blank or the comment that the text starts with, or 0. */
static size_t gap_size(Span text, CodeSyntax syntax) {
    if (is_one_of(*text.data, " \t\r\n\f")) {
        return 1;
    }
    if (span_starts(text, syntax == SYNTAX_OF_PYTHON ? "#" : "//")) {
        return span_cut(&text, '\n').size;
    }
    return syntax == SYNTAX_OF_C && span_starts(text, "/*") ? enclosed_size(text, "/*", "*/") : 0;
}

static size_t token_size(Span text) {
    static const char *const QUOTES[] = {"\"\"\"", "'''", "\"", "'"};
    for (size_t i = 0; i < LENGTH_OF(QUOTES); i++) {
        if (span_starts(text, QUOTES[i])) {
            return enclosed_size(text, QUOTES[i], QUOTES[i]);
        }
    }
    size_t size = 0;
    while (size < text.size && is_name_byte(text.data[size])) {
        size++;
    }
    return MAX(size, 1);
}

Span code_next_token(Span *rest, CodeSyntax syntax) {
    for (size_t gap; rest->size > 0 && (gap = gap_size(*rest, syntax)) > 0;) {
        *rest = span_after(*rest, gap);
    }
    const Span token = span_head(*rest, token_size(*rest));
    *rest = span_after(*rest, token.size);
    return token;
}

bool has_word(Span text, Span word) {
    for (Span rest = text; word.size > 0 && rest.size > 0;) {
        const char *at = memmem(rest.data, rest.size, word.data, word.size);
        if (at == NULL) {
            return false;
        }
        const bool starts_a_name = at == text.data || !is_name_byte(at[-1]);
        const bool ends_a_name = at + word.size == span_end(text) || !is_name_byte(at[word.size]);
        if (starts_a_name && ends_a_name) {
            return true;
        }
        rest = span_between(at + 1, span_end(text));
    }
    return false;
}

static bool is_open_string(Span token) {
    return is_one_of(*token.data, "\"'") && (token.size == 1 || span_end(token)[-1] != *token.data);
}

static CodeSyntax syntax_of(const Language *language) {
    return language == &LANGUAGES[LANGUAGE_PYTHON] ? SYNTAX_OF_PYTHON : SYNTAX_OF_C;
}

/* A number or a string. */
static bool is_value(Span token) {
    return token.size > 0 && (is_digit(*token.data) || is_one_of(*token.data, "\"'"));
}

bool statement_has_name(Span text, const Language *language, Span name) {
    const CodeSyntax syntax = syntax_of(language);
    for (Span token, last = span_of(""); (token = code_next_token(&text, syntax)).size > 0; last = token) {
        const bool is_a_member = is_token(last, ".") || is_token(last, ":");
        if (is_name_token(token) && span_equal(token, name) && !is_a_member) {
            return true;
        }
    }
    return false;
}

bool statement_check(Span text, const Language *language, Buffer *why) {
    static const char OPENING[] = "([{";
    static const char CLOSING[] = ")]}";
    const CodeSyntax syntax = syntax_of(language);
    Buffer due = {0}; /* the brackets that must still come, with the next one last */
    bool calls = false;
    for (Span token, last = span_of(""); why->size == 0 && (token = code_next_token(&text, syntax)).size > 0;
         last = token) {
        const char sign = *token.data;
        calls |= sign == '(' && (is_name_token(last) || is_token(last, ">"));
        if (is_open_string(token)) {
            buffer_text(why, "a quote is never closed");
        } else if (is_value(token) && is_value(last) && is_digit(*token.data) != is_digit(*last.data)) {
            buffer_text(why, "a comma is missing between two values");
        } else if (is_one_of(sign, OPENING)) {
            buffer_char(&due, CLOSING[strchr(OPENING, sign) - OPENING]);
        } else if (is_one_of(sign, CLOSING) && due.size > 0 && due.data[due.size - 1] == sign) {
            due.size--;
        } else if (is_one_of(sign, CLOSING)) {
            buffer_printf(why, "a '%c' closes nothing", sign);
        }
    }
    if (why->size == 0 && due.size > 0) {
        buffer_printf(why, "a '%c' is missing", due.data[due.size - 1]);
    } else if (why->size == 0 && !calls) {
        buffer_text(why, "it calls nothing; write a statement such as hanoi({n})");
    }
    buffer_free(&due);
    return why->size == 0;
}
