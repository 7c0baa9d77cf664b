#include "walker.h"

#include <stdarg.h>
#include <stdio.h>

#include "huger/base/choice.h"
#include "huger/base/memory.h"

/* Marks, in `seen`, that the mapping has been entered. */
#define ENTERED (1U << 31)

bool walker_refuse(Walker *walker, const char *format, ...) {
    if (!walker->failed) {
        char text[512];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        buffer_printf(walker->why, "%s%s%s", walker->key, *walker->key != '\0' ? ": " : "", text);
        walker->line = walker->event.start_mark.line + 1;
    }
    walker->failed = true;
    return false;
}

uint64_t walker_line(const Walker *walker) {
    return walker->event.start_mark.line + 1;
}

bool walker_refuse_at(Walker *walker, uint64_t line, const char *why) {
    if (!walker->failed) {
        walker_refuse(walker, "%s", why);
        walker->line = line;
    }
    return false;
}

static bool refuse_syntax(Walker *walker) {
    const yaml_parser_t *parser = &walker->parser;
    const bool encoding = parser->error == YAML_READER_ERROR;
    const Span rest =
        span_after(walker->text, encoding ? parser->problem_offset : parser->problem_mark.index);
    const char *advice = encoding                   ? "; save the file as UTF-8"
                         : span_starts(rest, "\t")  ? "; indent with spaces, not tabs"
                         : span_starts(rest, "```") ? "; remove the ``` lines"
                                                    : "";
    const bool unclosed = !encoding && rest.size == 0 && parser->context != NULL;
    walker->key = "";
    walker_refuse(walker, "this is not YAML: %s%s",
                  parser->problem != NULL ? parser->problem : "it cannot be parsed", advice);
    walker->line = 1 + (encoding   ? span_count(span_head(walker->text, parser->problem_offset), '\n')
                        : unclosed ? parser->context_mark.line
                                   : parser->problem_mark.line);
    return false;
}

static bool advance(Walker *walker) {
    if (walker->failed) {
        return false;
    }
    yaml_event_delete(&walker->event);
    if (!yaml_parser_parse(&walker->parser, &walker->event)) {
        return refuse_syntax(walker);
    }
    return walker->event.type != YAML_ALIAS_EVENT ||
           walker_refuse(walker, "aliases (*name) are not allowed; write the value out");
}

static Span scalar_of(const Walker *walker) {
    return (Span){(const char *)walker->event.data.scalar.value, walker->event.data.scalar.length};
}

bool walker_is_empty(const Walker *walker) {
    return walker->event.type == YAML_SCALAR_EVENT &&
           walker->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (scalar_of(walker).size == 0 || span_is(scalar_of(walker), "~") ||
            span_is(scalar_of(walker), "null"));
}

bool walker_open(Walker *walker, Span text, Buffer *why) {
    *walker = (Walker){.text = text, .key = "", .why = why};
    memory_checked(yaml_parser_initialize(&walker->parser) ? walker : NULL);
    yaml_parser_set_input_string(&walker->parser, (const unsigned char *)text.data, text.size);
    const bool started = advance(walker);
    return started && advance(walker) && walker->event.type == YAML_DOCUMENT_START_EVENT && advance(walker);
}

bool walker_close(Walker *walker) {
    walker->key = "";
    while (walker->event.type != YAML_STREAM_END_EVENT && advance(walker)) {
        const yaml_event_type_t type = walker->event.type;
        if (type != YAML_DOCUMENT_START_EVENT && type != YAML_DOCUMENT_END_EVENT &&
            type != YAML_STREAM_END_EVENT && !walker_is_empty(walker)) {
            walker_refuse(walker, "a second document starts here, and a config is one");
        }
    }
    yaml_event_delete(&walker->event);
    yaml_parser_delete(&walker->parser);
    return !walker->failed;
}

static bool refuse_choice(Walker *walker, const char *what, const char *const *choices) {
    Buffer text = {0};
    choice_explain(&text, what, scalar_of(walker), choices);
    walker_refuse(walker, "%s", buffer_string(&text));
    buffer_free(&text);
    return false;
}

bool walker_next_key(Walker *walker, const char *const *keys, uint32_t *seen, int *key) {
    if (*seen == 0 && walker->event.type != YAML_MAPPING_START_EVENT) {
        const bool spaceless =
            walker->event.type == YAML_SCALAR_EVENT && span_count(scalar_of(walker), ':') > 0;
        return !walker_is_empty(walker) &&
               walker_refuse(walker, "expected keys with values, such as '%s: ...'%s", keys[0],
                             spaceless ? "; put a space after the colon" : "");
    }
    *seen |= ENTERED;
    walker->key = "";
    if (!advance(walker) || walker->event.type == YAML_MAPPING_END_EVENT) {
        return false;
    }
    if (walker->event.type != YAML_SCALAR_EVENT) {
        return walker_refuse(walker, "a key must be a word");
    }
    *key = choice_find(scalar_of(walker), keys);
    if (*key < 0) {
        return refuse_choice(walker, "key", keys);
    }
    walker->key = keys[*key];
    if ((*seen >> *key & 1) != 0) {
        return walker_refuse(walker, "this key is given twice");
    }
    *seen |= 1U << *key;
    return advance(walker);
}

bool walker_is_list(const Walker *walker) {
    return walker->event.type == YAML_SEQUENCE_START_EVENT;
}

bool walker_is_mapping(const Walker *walker) {
    return walker->event.type == YAML_MAPPING_START_EVENT;
}

bool walker_next_item(Walker *walker) {
    return advance(walker) && walker->event.type != YAML_SEQUENCE_END_EVENT;
}

bool walker_text(Walker *walker, Span *text) {
    *text = span_of("");
    if (walker->event.type != YAML_SCALAR_EVENT) {
        return walker_refuse(walker, "expected one value, not a list or keys");
    }
    if (walker_is_empty(walker) && scalar_of(walker).size <= 1) { /* "null" may be a name */
        return walker_refuse(
            walker, "the value is missing (a # starts a comment, so put one like \"#73000a\" in quotes)");
    }
    *text = scalar_of(walker);
    return true;
}

bool walker_number(Walker *walker, uint32_t least, uint32_t most, uint32_t *number) {
    Span text;
    uint64_t value = 0;
    if (!walker_text(walker, &text) || !span_to_number(text, &value) || value < least || value > most) {
        return walker_refuse(walker, "expected a whole number from %u to %u", least, most);
    }
    *number = (uint32_t)value;
    return true;
}

bool walker_choice(Walker *walker, const char *const *choices, int *choice) {
    Span text;
    return walker_text(walker, &text) &&
           ((*choice = choice_find(text, choices)) >= 0 || refuse_choice(walker, "value", choices));
}

bool walker_flag(Walker *walker, bool *flag) {
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int word = 0;
    const bool fine = walker_choice(walker, WORDS, &word);
    *flag = word % 2 == 1;
    return fine;
}
