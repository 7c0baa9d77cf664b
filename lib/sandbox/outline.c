/* What outlines have in common, and those of C and Python. */
#include "outline.h"

#include "code_tokens.h"

void source_outline_free(SourceOutline *outline) {
    buffer_free(&outline->main);
    buffer_free(&outline->name);
    buffer_free(&outline->uses);
    buffer_free(&outline->defines);
    buffer_free(&outline->offers);
    buffer_free(&outline->due_name);
}

bool outlines_clash(const SourceOutline *a, const SourceOutline *b) {
    for (Span rest = buffer_span(&a->defines), word; span_next_field(&rest, " ", &word);) {
        if (has_word(buffer_span(&b->defines), word)) {
            return true;
        }
    }
    return false;
}

size_t outline_answers(const SourceOutline *outline, Span statement) {
    size_t count = 0;
    for (Span token; (token = code_next_token(&statement, SYNTAX_OF_C)).size > 0;) {
        count += is_name_token(token) && has_word(buffer_span(&outline->offers), token);
    }
    return count;
}

static void add_word(Buffer *words, Span word) {
    buffer_char(words, ' ');
    buffer_add(words, word);
}

/* Where a walk through a C or C++ file stands. */
typedef struct {
    size_t hidden;   /* how many conditions deep it is in one that is taken for false, as #ifdef TEST is */
    size_t depth;    /* of braces */
    Span name;       /* the last one outside any braces, with its class */
    Span function;   /* that name, once its bracket has come */
    bool is_private; /* the declaration is static or inline */
} CWalk;

static void take_directive(Span *text, CWalk *walk, SourceOutline *outline) {
    Span rest = *text;
    const Span directive = code_next_token(&rest, SYNTAX_OF_C);
    const Span first = code_next_token(&rest, SYNTAX_OF_C);
    if (walk->hidden > 0) {
        const bool ends_hidden_part =
            is_token(directive, "endif") || (walk->hidden == 1 && span_starts(directive, "el"));
        walk->hidden += span_starts(directive, "if");
        walk->hidden -= ends_hidden_part;
    } else if (is_token(directive, "include") && span_starts(first, "\"")) {
        buffer_add(&outline->uses, first);
    } else if (is_token(directive, "ifdef") ||
               (is_token(directive, "if") && (is_token(first, "0") || is_token(first, "defined")))) {
        walk->hidden = 1;
    }
    for (bool goes_on = true; goes_on && text->size > 0;) {
        const Span line = span_trim(span_cut(text, '\n'));
        goes_on = line.size > 0 && span_end(line)[-1] == '\\';
    }
}

/* A brace has opened the body of a function, a class or a namespace. */
static void take_definition(const CWalk *walk, SourceOutline *outline) {
    if (is_token(walk->function, "main")) {
        outline->starts = true;
        return;
    }
    add_word(&outline->offers, walk->function.size > 0 ? walk->function : walk->name);
    if (walk->function.size > 0 && !walk->is_private) {
        add_word(&outline->defines, walk->function);
    }
}

static void take_outer_token(Span token, Span last, CWalk *walk, SourceOutline *outline) {
    if (is_one_of(*token.data, ";{")) {
        if (is_token(token, "{")) {
            take_definition(walk, outline);
        }
        walk->function.size = 0;
        walk->is_private = false;
    } else if (walk->function.size == 0 && is_token(token, "(")) {
        walk->function = walk->name;
    } else if (walk->function.size == 0) {
        const bool continues_name = walk->name.size > 0 && (is_token(token, ":") || is_token(last, ":"));
        walk->name = continues_name ? span_between(walk->name.data, span_end(token)) : token;
        walk->is_private |= is_token(token, "static") || is_token(token, "inline");
    }
}

void outline_c(Span file_name, Span text, SourceOutline *outline) {
    buffer_add(&outline->name, file_name);
    CWalk walk = {0};
    for (Span token, last = span_of(""); (token = code_next_token(&text, SYNTAX_OF_C)).size > 0;
         last = token) {
        if (is_token(token, "#")) {
            take_directive(&text, &walk, outline);
        } else if (walk.hidden == 0) {
            if (walk.depth == 0) {
                take_outer_token(token, last, &walk, outline);
            }
            walk.depth = depth_after(token, walk.depth, "{", "}");
        }
    }
}

/* It does something where a statement at the margin, other than a definition, calls or opens a block. */
void outline_python(Span file_name, Span text, SourceOutline *outline) {
    const char *const start = text.data;
    buffer_add(&outline->name, span_cut(&file_name, '.'));
    size_t depth = 0;
    bool may_act = false;
    bool imports = false;
    for (Span token, last = span_of(""); (token = code_next_token(&text, SYNTAX_OF_PYTHON)).size > 0;
         last = token) {
        const bool starts_line =
            last.size == 0 || span_count(span_between(span_end(last), token.data), '\n') > 0;
        if (depth == 0 && starts_line) {
            const bool is_at_margin = token.data == start || token.data[-1] == '\n';
            const bool defines = is_token(token, "def") || is_token(token, "class") || is_token(token, "@");
            imports = is_token(token, "import") || is_token(token, "from");
            may_act = is_at_margin && !imports && !defines;
        }
        if (imports) {
            add_word(&outline->uses, token);
        } else if ((is_token(last, "def") || is_token(last, "class")) && !is_token(token, "main")) {
            add_word(&outline->defines, token);
            add_word(&outline->offers, token);
        }
        outline->starts |= may_act && depth == 0 && is_one_of(*token.data, "(:");
        depth = depth_after(token, depth, "([{", ")]}");
    }
}
