#include "huger/base/json.h"
#include "huger/cli/records.h"
#include "huger/input/answer.h"

/* A record that goes on for this long is taken to have no end. */
static const uint64_t ENDLESS_BYTES = 16 * (uint64_t)MAX_RECORD_BYTES;

/* How far into an item of the array the text has come. */
typedef struct {
    size_t depth;
    bool quoted;
    bool escaped;
    bool begun;
} Nesting;

/* The size of the text up to the item's end, which is marked; all of it where that is further on. */
static size_t scan_item(Nesting *at, Span text, bool *ended) {
    for (size_t i = 0; i < text.size; i++, at->begun = true) {
        const char c = text.data[i];
        if (at->quoted) {
            at->quoted = at->escaped || c != '"';
            at->escaped = !at->escaped && c == '\\';
        } else if (at->depth == 0 && at->begun && (c == ',' || c == ']')) {
            *ended = true;
            return i;
        } else if (c == '{' || c == '[') {
            at->depth++;
        } else if (c == '}' || c == ']') {
            if (at->depth <= 1) {
                *ended = true;
                return i + 1;
            }
            at->depth--;
        } else {
            at->quoted = c == '"';
        }
    }
    return text.size;
}

static void pass_over(RecordSplitter *splitter, Source *source, const char *marks) {
    for (size_t passed = 0; passed < MAX_RECORD_BYTES; passed++) {
        const Span text = source_peek(source, 1);
        if (!json_is(text, marks)) {
            return;
        }
        splitter->number += !splitter->in_array && text.data[0] == '\n';
        source_consume(source, 1);
    }
}

/* The text from the first sign at or after `at` that is none of the marks. It waits for no more than that
 * sign. */
static Span peek_past(Source *source, size_t at, const char *marks) {
    while (at < SOURCE_WINDOW_BYTES && json_is(span_after(source_peek(source, at + 1), at), marks)) {
        at++;
    }
    return span_after(source_peek(source, at + 1), at);
}

static bool starts_array_of_records(Source *source) {
    return json_is(source_peek(source, 1), "[") && json_is(peek_past(source, 1, " \t\n"), "{]");
}

static Span next_part(const RecordSplitter *splitter, Source *source, Nesting *nesting, bool *ended) {
    if (!splitter->in_array) {
        const Span line = source_line(source, 0, SOURCE_WINDOW_BYTES / 2);
        *ended = line.size == 0 || span_end(line)[-1] == '\n';
        return line;
    }
    const Span text = source_peek(source, 1);
    *ended = text.size == 0;
    return span_head(text, scan_item(nesting, text, ended));
}

bool records_next(RecordSplitter *splitter, Source *source, Buffer *record) {
    record->size = 0;
    if (splitter->endless) {
        return false;
    }
    pass_over(splitter, source, splitter->in_array ? " \t\n,[]" : " \t\n");
    if (!splitter->begun && starts_array_of_records(source)) {
        splitter->in_array = true;
        splitter->number = 0;
        pass_over(splitter, source, " \t\n[]");
    }
    splitter->begun = true;
    splitter->number++;
    Nesting nesting = {0};
    uint64_t size = 0;
    for (bool ended = false; !ended && !splitter->endless;) {
        const Span part = next_part(splitter, source, &nesting, &ended);
        buffer_add(record, span_head(part, MAX_RECORD_BYTES + 1 - record->size));
        source_consume(source, part.size);
        size += part.size;
        splitter->endless = !ended && size > ENDLESS_BYTES;
    }
    return record->size > 0;
}

bool records_seem_to_be_in(Source *source) {
    if (!json_is(peek_past(source, 0, " \t\n["), "{")) {
        return false;
    }
    const Span text = source_peek(source, SOURCE_WINDOW_BYTES);
    const Span first = json_value(peek_past(source, 0, " \t\n["));
    if (first.data == NULL || !answer_is_marked(text)) {
        return false;
    }
    return json_is(peek_past(source, (size_t)(span_end(first) - text.data), " \t\n,"), "{");
}
