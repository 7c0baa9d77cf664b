#include "code_tokens.h"
#include "huger/base/memory.h"
#include "outline.h"

enum { DEEPEST_CLASS = 8 };

/* Where a walk through a Java file stands. */
typedef struct {
    Span rest;
    Span token;
    Span last;
    Span before_last;
    size_t depth;                /* of the braces that were open before the token */
    Span classes[DEEPEST_CLASS]; /* the last that was declared at each depth */
    bool is_public;              /* the declaration says so */
    Buffer package;              /* with a dot at its end, unless it is empty */
} JavaWalk;

static bool names_a_class(const JavaWalk *walk) {
    const Span last = walk->last;
    const bool follows_keyword = is_token(last, "class") || is_token(last, "enum") ||
                                 is_token(last, "interface") || is_token(last, "record");
    return follows_keyword && is_name_token(walk->token) && !is_token(walk->before_last, ".");
}

/* True at the bracket after the name of a method that is being declared, which has its type before it. */
static bool opens_a_method(const JavaWalk *walk) {
    const Span type = walk->before_last;
    const bool is_a_type = (is_name_token(type) && !is_token(type, "new") && !is_token(type, "record")) ||
                           is_token(type, ">") || is_token(type, "]");
    return walk->depth <= 1 && is_token(walk->token, "(") && is_name_token(walk->last) && is_a_type;
}

/* False at the end. */
static bool advance(JavaWalk *walk) {
    if (walk->token.size > 0) {
        walk->depth = depth_after(walk->token, walk->depth, "{", "}");
        walk->is_public =
            is_token(walk->token, "public") || (walk->is_public && !is_one_of(*walk->token.data, "{};"));
    }
    walk->before_last = walk->last;
    walk->last = walk->token;
    walk->token = code_next_token(&walk->rest, SYNTAX_OF_C);
    if (is_token(walk->token, "package")) {
        for (Span part;
             (part = code_next_token(&walk->rest, SYNTAX_OF_C)).size > 0 && !is_token(part, ";");) {
            buffer_add(&walk->package, part);
        }
        buffer_char(&walk->package, '.');
    }
    if (names_a_class(walk) && walk->depth < DEEPEST_CLASS) {
        walk->classes[walk->depth] = walk->token;
    }
    return walk->token.size > 0;
}

static Span stem_of(Span file_name) {
    return span_cut(&file_name, '.');
}

static void take_main(JavaWalk *walk, SourceOutline *outline) {
    outline->starts = true;
    buffer_add(&outline->name, walk->classes[0]);
    buffer_add(&outline->main, buffer_span(&walk->package));
    for (size_t i = 0; i < walk->depth; i++) {
        buffer_text(&outline->main, i > 0 ? "$" : "");
        buffer_add(&outline->main, walk->classes[i]);
    }
}

/* From Java 25, a file may have methods outside any class. Its class is then named after the file, so the
 * file needs a name that a class can have, and that none inside it has. */
static void name_after_file(Span stem, SourceOutline *outline) {
    Span rest = stem;
    const bool is_one_name = is_name_token(code_next_token(&rest, SYNTAX_OF_C)) && rest.size == 0;
    outline->due_name.size = outline->main.size = outline->name.size = 0;
    if (!is_one_name || has_word(buffer_span(&outline->defines), stem)) {
        buffer_text(&outline->due_name, "StudentProgram");
    }
    buffer_add(&outline->main, stem);
    buffer_add(&outline->name, stem);
}

void outline_java(Span file_name, Span text, SourceOutline *outline) {
    JavaWalk walk = {.rest = text};
    bool has_outer_method = false;
    while (advance(&walk)) {
        const Span token = walk.token;
        if (is_name_token(token)) {
            buffer_printf(&outline->uses, " %.*s", (int)token.size, token.data);
        }
        if (names_a_class(&walk) && walk.depth == 0) {
            buffer_printf(&outline->defines, " %.*s", (int)token.size, token.data);
            buffer_printf(&outline->offers, " %.*s", (int)token.size, token.data);
            if (walk.is_public) {
                buffer_add(&outline->due_name, token);
            }
        }
        if (opens_a_method(&walk)) {
            buffer_printf(&outline->offers, " %.*s", (int)walk.last.size, walk.last.data);
            has_outer_method |= walk.depth == 0;
        }
        if (!outline->starts && is_token(walk.last, "void") && is_token(token, "main") &&
            walk.depth <= DEEPEST_CLASS) {
            take_main(&walk, outline);
        }
    }
    if (has_outer_method) {
        name_after_file(stem_of(file_name), outline);
    } else if (!outline->starts) {
        buffer_add(&outline->main, stem_of(file_name));
    }
    buffer_free(&walk.package);
}

JavaClass java_class_for(Span file_name, Span text, Span statement) {
    JavaWalk walk = {.rest = text};
    JavaClass found = {.end = text.size};
    Span name = stem_of(file_name);
    size_t best = 0;
    size_t merit = 0; /* of the class that is open: how many of its names the statement has, and one more */
    while (advance(&walk) && !found.is_implicit) {
        if (names_a_class(&walk) && walk.depth == 0) {
            merit = 1 + has_word(statement, walk.token);
        } else if (opens_a_method(&walk)) {
            merit += has_word(statement, walk.last);
            found.is_implicit = walk.depth == 0;
        } else if (is_token(walk.token, "}") && walk.depth == 1 && merit > best) {
            best = merit;
            name = walk.classes[0];
            found.end = (size_t)(walk.token.data - text.data);
        }
    }
    if (found.is_implicit) {
        name = stem_of(file_name);
        found.end = text.size;
    }
    found.name = memory_printf("%s%.*s", buffer_string(&walk.package), (int)name.size, name.data);
    buffer_free(&walk.package);
    return found;
}
