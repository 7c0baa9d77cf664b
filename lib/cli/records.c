#include <stdlib.h>

#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/cli/records.h"

const char *const RECORD_KEYS[] = {"id", "group", "n", "pegs", "start", "goal", "allow", NULL};

/* How far into an item of the array the text has come. */
typedef struct {
    size_t depth;
    bool quoted;
    bool escaped;
    bool begun;
} Nesting;

/* The size of the text up to the item's end, which is marked; all of it where that is further on. */
static size_t scan_item(Nesting *at, Span text, bool *ended) {
    for (size_t i = 0; i < text.size; i++) {
        const char c = text.data[i];
        if (at->quoted) {
            at->quoted = at->escaped || c != '"';
            at->escaped = !at->escaped && c == '\\';
        } else if (at->depth == 0 && (c == ',' || c == ']') && i + at->begun > 0) {
            *ended = true;
            return i;
        } else {
            at->quoted = c == '"';
            at->depth += (size_t)(c == '{' || c == '[') - ((c == '}' || c == ']') && at->depth > 0);
            *ended = at->depth == 0 && (c == '}' || c == ']');
        }
        if (*ended) {
            return i + 1;
        }
    }
    at->begun = true;
    return text.size;
}

static void pass_over(RecordSplitter *splitter, Source *source, const char *marks) {
    size_t passed = 0;
    for (Span text; passed++ < MAX_RECORD_BYTES && json_is(text = source_peek(source, 1), marks);
         source_consume(source, 1)) {
        splitter->number += !splitter->in_array && text.data[0] == '\n';
    }
}

bool records_next(RecordSplitter *splitter, Source *source, Buffer *record) {
    record->size = 0;
    if (splitter->endless) {
        return false;
    }
    pass_over(splitter, source, splitter->in_array ? " \t\n,[]" : " \t\n");
    if (!splitter->begun) {
        size_t at = 1;
        while (json_is(source_peek(source, 1), "[") && at < SOURCE_WINDOW_BYTES &&
               json_is(span_after(source_peek(source, at + 1), at), " \t\n")) {
            at++;
        }
        splitter->in_array = json_is(source_peek(source, 1), "[") &&
                             json_is(span_after(source_peek(source, at + 1), at), "{]");
        splitter->number = splitter->in_array ? 0 : splitter->number;
        pass_over(splitter, source, splitter->in_array ? " \t\n[]" : "");
    }
    splitter->begun = true;
    splitter->number++;
    Nesting nesting = {0};
    bool ended = false;
    for (uint64_t size = 0; !ended && !(splitter->endless = size > 16 * (uint64_t)MAX_RECORD_BYTES);) {
        Span part =
            splitter->in_array ? source_peek(source, 1) : source_line(source, 0, SOURCE_WINDOW_BYTES / 2);
        ended = part.size == 0 || (!splitter->in_array && part.data[part.size - 1] == '\n');
        part.size = splitter->in_array ? scan_item(&nesting, part, &ended) : part.size;
        buffer_add(record, span_head(part, MAX_RECORD_BYTES + 1 - record->size));
        source_consume(source, part.size);
        size += part.size;
    }
    return record->size > 0;
}

static bool add_scalar(Buffer *out, Span value) {
    const size_t start = out->size;
    json_add_unescaped(out, value);
    if (json_is(value, "-0123456789")) {
        const double number = strtod(buffer_string(out) + start, NULL);
        out->size = start;
        buffer_printf(out, "%.17g", number);
    }
    return json_is(value, "\"-0123456789") && span_count(span_after(buffer_span(out), start), '\0') == 0;
}

/* As it would be typed: a list with commas, and a list of lists with `outer` between them and `inner` within.
 */
static bool add_option_text(Buffer *out, Span value, const char *outer, const char *inner) {
    if (!json_is(value, "[")) {
        return add_scalar(out, value);
    }
    bool fine = true;
    size_t count = 0;
    for (Span item; fine && json_next(&value, &item); count++) {
        buffer_text(out, count == 0 ? "" : json_is(item, "[") ? outer : ",");
        fine = json_is(item, "[") || add_scalar(out, item);
        Span parts = json_is(item, "[") ? item : span_of("");
        for (Span part; fine && json_next(&parts, &part);) {
            fine = add_scalar(out, part);
            buffer_text(out, json_is(parts, ",") ? inner : "");
        }
    }
    return fine;
}

static bool take_options(RecordReader *records, Span record, const RecordShape *shape, const Request *given,
                         Buffer *why) {
    Request *request = records->request =
        records->request != NULL ? records->request : memory_copy(given, sizeof *given);
    const char *const defaults[] = {NULL,         NULL,        given->sizes, given->pegs,
                                    given->start, given->goal, given->allow};
    const char **const slots[] = {
        NULL, NULL, &request->sizes, &request->pegs, &request->start, &request->goal, &request->allow};
    for (size_t key = 0; key < RECORD_KEY_COUNT; key++) {
        const char *path = shape->paths[key] != NULL ? shape->paths[key] : RECORD_KEYS[key];
        const Span value = json_find(record, span_of(path));
        /* pandas writes a missing number as NaN. */
        const bool absent = value.data == NULL || span_is(value, "null") || span_is(value, "NaN");
        if (shape->paths[key] != NULL && (key == RECORD_N ? absent : value.data == NULL)) {
            buffer_printf(why, "the record has no \"%s\"", path);
            return false;
        }
        records->values[key].size = 0;
        if (key >= RECORD_N && !absent &&
            !add_option_text(&records->values[key], value, key == RECORD_ALLOW ? "," : "/",
                             key == RECORD_ALLOW ? "-" : ",")) {
            buffer_printf(why, "the record's \"%s\" must be a number, a string or a list", path);
            return false;
        }
        if (key >= RECORD_N) {
            *slots[key] = absent ? defaults[key] : buffer_string(&records->values[key]);
        }
    }
    request->input = request->sizes == given->sizes ? given->input : "the record's \"n\"";
    return true;
}

/* Single letters or digits are the names in one move. */
static bool is_game_in_turns(Span text) {
    bool has_more = false;
    if (!json_is(text, "[")) {
        return false;
    }
    for (Span item; json_next(&text, &item);) {
        if (!json_is(item, "\"")) {
            return false;
        }
        has_more |= item.size > strlen("\"A\"");
    }
    return has_more;
}

static void take_turns(RecordReader *records, Span list) {
    Turns turns = {0};
    Buffer reply = {0};
    for (Span item; json_next(&list, &item); reply.size = 0) {
        json_add_unescaped(&reply, item);
        turns_add(&turns, buffer_span(&reply));
    }
    records->cut = turns.cut;
    turns_join(&turns, &records->text);
    buffer_free(&reply);
}

static void take_text(RecordReader *records, Span text) {
    records->text.size = 0;
    records->cut = CUT_NOWHERE;
    if (is_game_in_turns(text)) {
        take_turns(records, text);
        return;
    }
    /* A list of moves is read as one that a model wrote. */
    buffer_text(&records->text,
                json_is(text, "[") && json_is(json_find(text, span_of("0")), "[") ? "moves = " : "");
    json_add_unescaped(&records->text, text);
}

bool record_open(RecordReader *records, Span record, const RecordShape *shape, const Request *given,
                 const Config *config, Span *id, Span *group, Buffer *why) {
    const Span value = record.size > MAX_RECORD_BYTES ? (Span){0} : json_value(record);
    const bool whole = value.data != NULL && span_trim(record).size == value.size;
    const Span object = whole && json_is(value, "{") ? value : (Span){0};
    const Span text = json_find(object, span_of(shape->text));
    *id = json_find(
        object, span_of(shape->paths[RECORD_ID] != NULL ? shape->paths[RECORD_ID] : RECORD_KEYS[RECORD_ID]));
    if (shape->paths[RECORD_GROUP] != NULL) {
        const Span found = json_find(object, span_of(shape->paths[RECORD_GROUP]));
        *group = found.data != NULL ? found : span_of("null");
    }
    if (!json_is(text, "\"[")) {
        buffer_printf(why,
                      record.size > MAX_RECORD_BYTES ? "the record is longer than 16 MiB"
                      : !whole                       ? "the record is not JSON"
                      : object.data == NULL          ? "the record is not a JSON object"
                                                     : "the record has no text in \"%s\"",
                      shape->text);
        return false;
    }
    take_text(records, text);
    return take_options(records, object, shape, given, why) &&
           request_settle(records->request, config, &records->terms, why);
}

void record_reader_free(RecordReader *records) {
    for (size_t key = 0; key < RECORD_KEY_COUNT; key++) {
        buffer_free(&records->values[key]);
    }
    buffer_free(&records->text);
    terms_free(&records->terms);
    free(records->request);
}
