#include "outline.h"

enum { DEEPEST_CLASS = 8 };

static bool is_name_byte(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || (uint8_t)c >= 0x80;
}

bool has_word(Span text, Span word) {
    for (Span rest = text; word.size > 0 && rest.size > 0;) {
        const char *at = memmem(rest.data, rest.size, word.data, word.size);
        if (at == NULL) {
            break;
        }
        if ((at == text.data || !is_name_byte(at[-1])) &&
            (at + word.size == span_end(text) || !is_name_byte(at[word.size]))) {
            return true;
        }
        rest = span_between(at + 1, span_end(text));
    }
    return false;
}

void source_outline_free(SourceOutline *outline) {
    buffer_free(&outline->main);
    buffer_free(&outline->name);
    buffer_free(&outline->uses);
    buffer_free(&outline->defines);
    buffer_free(&outline->due_name);
}

bool outlines_clash(const SourceOutline *a, const SourceOutline *b) {
    bool shared = false;
    for (Span rest = buffer_span(&a->defines), word; !shared && span_next_field(&rest, " ", &word);) {
        shared = has_word(buffer_span(&b->defines), word);
    }
    return shared;
}

static void add_word(Buffer *words, Span word) {
    buffer_char(words, ' ');
    buffer_add(words, word);
}

/* The size of the comment or string that the text starts with, or 0. */
static size_t aside_size(Span text, const char *comment) {
    static const char *const PAIRS[][2] = {
        {"/*", "*/"}, {"\"\"\"", "\"\"\""}, {"'''", "'''"}, {"\"", "\""}, {"'", "'"}};
    if (span_starts(text, comment)) {
        return span_cut(&text, '\n').size;
    }
    for (size_t i = *comment == '#'; i < LENGTH_OF(PAIRS); i++) {
        const size_t mark = strlen(PAIRS[i][0]);
        size_t size = mark;
        if (!span_starts(text, PAIRS[i][0])) {
            continue;
        }
        while (size < text.size && !span_starts(span_after(text, size), PAIRS[i][1]) &&
               (mark > 1 || text.data[size] != '\n')) {
            size += i > 0 && text.data[size] == '\\' ? 2 : 1;
        }
        return size + mark;
    }
    return 0;
}

/* The next name, string or other character, past blanks and comments; empty at the end. */
static Span next_token(Span *rest, const char *comment) {
    while (rest->size > 0) {
        size_t size = aside_size(*rest, comment);
        const bool counts = size > 0 ? is_one_of(*rest->data, "\"'") : !is_one_of(*rest->data, " \t\r\n\f");
        if (size == 0) {
            while (++size < rest->size && is_name_byte(*rest->data) && is_name_byte(rest->data[size])) {
            }
        }
        const Span token = span_head(*rest, size);
        *rest = span_after(*rest, size);
        if (counts) {
            return token;
        }
    }
    return *rest;
}

static bool is_token(Span token, const char *text) {
    return span_equal(token, span_of(text));
}

static Span stem_of(Span file_name) {
    return span_cut(&file_name, '.');
}

/* `hidden` is how many conditions deep the text is in one that is taken for false, as #ifdef TEST is. */
static void follow_directive(Span rest, size_t *hidden, SourceOutline *outline) {
    const Span directive = next_token(&rest, "//");
    const Span first = next_token(&rest, "//");
    if (*hidden > 0) {
        *hidden += span_starts(directive, "if");
        *hidden -= is_token(directive, "endif") || (*hidden == 1 && span_starts(directive, "el"));
    } else if (is_token(directive, "include") && span_starts(first, "\"")) {
        buffer_add(&outline->uses, first);
    } else {
        *hidden = is_token(directive, "ifdef") ||
                  (is_token(directive, "if") && (is_token(first, "0") || is_token(first, "defined")));
    }
}

void outline_c(Span file_name, Span text, SourceOutline *outline) {
    buffer_add(&outline->name, file_name);
    size_t hidden = 0;
    size_t depth = 0;
    Span name = {0};     /* with its class, of what may be a function at the top */
    Span function = {0}; /* that name, once its bracket has come */
    bool is_private = false;
    for (Span token, last = span_of(""); (token = next_token(&text, "//")).size > 0; last = token) {
        if (is_token(token, "#")) {
            follow_directive(text, &hidden, outline);
            for (Span line = span_of("\\"); text.size > 0 && line.size > 0 && span_end(line)[-1] == '\\';) {
                line = span_trim(span_cut(&text, '\n'));
            }
            continue;
        }
        if (hidden > 0) {
            continue;
        }
        if (depth == 0 && is_one_of(*token.data, ";{")) {
            const bool is_main = is_token(function, "main");
            outline->starts |= is_token(token, "{") && is_main;
            if (is_token(token, "{") && function.size > 0 && !is_main && !is_private) {
                add_word(&outline->defines, function);
            }
            function.size = 0;
            is_private = false;
        } else if (depth == 0 && function.size == 0) {
            is_private |= is_token(token, "static") || is_token(token, "inline");
            function = is_token(token, "(") ? name : function;
            name = name.size > 0 && (is_token(token, ":") || is_token(last, ":"))
                       ? span_between(name.data, span_end(token))
                       : token;
        }
        depth += is_token(token, "{");
        depth -= is_token(token, "}") && depth > 0;
    }
}

void outline_java(Span file_name, Span text, SourceOutline *outline) {
    Span classes[DEEPEST_CLASS] = {stem_of(file_name)};
    Buffer package = {0};
    bool is_public = false;
    size_t depth = 0;
    for (Span token, last = span_of(""); (token = next_token(&text, "//")).size > 0; last = token) {
        add_word(&outline->uses, span_head(token, is_name_byte(*token.data) ? token.size : 0));
        for (Span part; is_token(token, "package") && (part = next_token(&text, "//")).size > 0 &&
                        !is_token(part, ";");) {
            buffer_add(&package, part);
        }
        if (depth < DEEPEST_CLASS && (is_token(last, "class") || is_token(last, "enum") ||
                                      is_token(last, "interface") || is_token(last, "record"))) {
            classes[depth] = token;
            buffer_add(&outline->due_name, span_head(token, depth == 0 && is_public ? token.size : 0));
            add_word(&outline->defines, span_head(token, depth == 0 ? token.size : 0));
        }
        if (!outline->starts && is_token(last, "void") && is_token(token, "main") && depth <= DEEPEST_CLASS) {
            outline->starts = true;
            buffer_add(&outline->name, classes[0]);
            buffer_printf(&outline->main, "%s%s", buffer_string(&package), package.size > 0 ? "." : "");
            for (size_t i = 0; i < MAX(depth, 1); i++) {
                buffer_text(&outline->main, i > 0 ? "$" : "");
                buffer_add(&outline->main, classes[i]);
            }
        }
        is_public = is_token(token, "public") || (is_public && !is_one_of(*token.data, "{};"));
        depth += is_token(token, "{");
        depth -= is_token(token, "}") && depth > 0;
    }
    buffer_add(&outline->main, outline->starts ? span_of("") : stem_of(file_name));
    buffer_free(&package);
}

/* It does something where a statement at the margin, other than a definition, calls or opens a block. */
void outline_python(Span file_name, Span text, SourceOutline *outline) {
    const char *const start = text.data;
    buffer_add(&outline->name, stem_of(file_name));
    size_t depth = 0;
    bool acts = false;
    bool imports = false;
    for (Span token, last = span_of(""); (token = next_token(&text, "#")).size > 0; last = token) {
        if (depth == 0 &&
            (last.size == 0 || span_count(span_between(span_end(last), token.data), '\n') > 0)) {
            imports = is_token(token, "import") || is_token(token, "from");
            acts = (token.data == start || token.data[-1] == '\n') && !imports && !is_token(token, "def") &&
                   !is_token(token, "class") && !is_token(token, "@");
        }
        if (imports || ((is_token(last, "def") || is_token(last, "class")) && !is_token(token, "main"))) {
            add_word(imports ? &outline->uses : &outline->defines, token);
        }
        outline->starts |= acts && depth == 0 && is_one_of(*token.data, "(:");
        depth += is_one_of(*token.data, "([{");
        depth -= is_one_of(*token.data, ")]}") && depth > 0;
    }
}
