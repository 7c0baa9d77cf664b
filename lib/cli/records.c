#include <stdlib.h>

#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/cli/records.h"
#include "record_reply.h"

const char *const RECORD_KEYS[] = {"id", "group", "finish", "n", "pegs", "start", "goal", "allow", NULL};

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

static bool add_scalars(Buffer *out, Span list, const char *separator) {
    size_t count = 0;
    for (Span item; json_next(&list, &item); count++) {
        buffer_text(out, count > 0 ? separator : "");
        if (!add_scalar(out, item)) {
            return false;
        }
    }
    return true;
}

/* As it would be typed: a list with commas, and a list of lists with `outer` between them and `inner` within.
 */
static bool add_option_text(Buffer *out, Span value, const char *outer, const char *inner) {
    if (!json_is(value, "[")) {
        return add_scalar(out, value);
    }
    size_t count = 0;
    for (Span item; json_next(&value, &item); count++) {
        const bool is_list = json_is(item, "[");
        if (count > 0) {
            buffer_text(out, is_list ? outer : ",");
        }
        if (!(is_list ? add_scalars(out, item, inner) : add_scalar(out, item))) {
            return false;
        }
    }
    return true;
}

static const char *path_of(const RecordShape *shape, RecordKey key) {
    return shape->paths[key] != NULL ? shape->paths[key] : RECORD_KEYS[key];
}

enum { RECORD_REPLY = RECORD_KEY_COUNT };

/* A record's values by their keys, and then its reply. One that is missing has no data. */
typedef struct {
    Span values[RECORD_REPLY + 1];
} RecordValues;

static RecordValues find_values(Span object, const RecordShape *shape) {
    const char *paths[RECORD_REPLY + 1] = {[RECORD_REPLY] = shape->text};
    for (RecordKey key = RECORD_ID; key < RECORD_KEY_COUNT; key++) {
        paths[key] = path_of(shape, key);
    }
    RecordValues found;
    json_find_all(object, paths, found.values, LENGTH_OF(paths));
    return found;
}

static bool has_named_fields(const RecordValues *found, const RecordShape *shape, Buffer *why) {
    for (RecordKey key = RECORD_ID; key < RECORD_KEY_COUNT; key++) {
        const Span value = found->values[key];
        if (shape->paths[key] != NULL && (key == RECORD_N ? json_is_absent(value) : value.data == NULL)) {
            buffer_printf(why, "the record has no \"%s\"", shape->paths[key]);
            return false;
        }
    }
    return true;
}

static bool take_options(RecordReader *records, const RecordValues *found, const RecordShape *shape,
                         const Request *given, Buffer *why) {
    if (records->request == NULL) {
        records->request = memory_copy(given, sizeof *given);
    }
    Request *request = records->request;
    const char *const defaults[] = {given->sizes, given->pegs, given->start, given->goal, given->allow};
    const char **const slots[] = {&request->sizes, &request->pegs, &request->start, &request->goal,
                                  &request->allow};
    for (RecordKey key = RECORD_N; key < RECORD_KEY_COUNT; key++) {
        *slots[key - RECORD_N] = defaults[key - RECORD_N];
        if (json_is_absent(found->values[key])) {
            continue;
        }
        Buffer *text = &records->values[key];
        const bool is_allow = key == RECORD_ALLOW;
        text->size = 0;
        if (!add_option_text(text, found->values[key], is_allow ? "," : "/", is_allow ? "-" : ",")) {
            buffer_printf(why, "the record's \"%s\" must be a number, a string or a list",
                          path_of(shape, key));
            return false;
        }
        *slots[key - RECORD_N] = buffer_string(text);
    }
    request->input = request->sizes == given->sizes ? given->input : "the record's \"n\"";
    return true;
}

/* With a size given, nothing is taken on the reply's word: not its header, and not its opening state. */
static bool fix_the_size(ReplayOptions *options, Buffer *why) {
    if (options->size_count > 0) {
        return true;
    }
    const End *end = options->start.kind == END_POSITION ? &options->start : &options->goal;
    if (end->kind != END_POSITION) {
        buffer_text(why, "the record gives no size; use -n, or --field n=PATH");
        return false;
    }
    options->sizes = &end->position.game.size;
    options->size_count = 1;
    return true;
}

/* Nor may the reply say what the pegs are called, where the problem does. */
static void fix_the_pegs(ReplayOptions *options, const Config *config) {
    ReadOptions *read = &options->read;
    if (read->peg_name_count == 0 && config->names_pegs && read->pegs <= config->names.most_pegs) {
        read->peg_name_count = read->pegs;
        memcpy(read->peg_names, config->names.pegs, read->pegs * sizeof(Name));
    }
    read->is_posed_by_position = options->start.kind == END_POSITION || options->goal.kind == END_POSITION;
}

/* It has no data, and adds why, unless the record is one whole object. */
static Span object_in(Span record, Buffer *why) {
    if (record.size > MAX_RECORD_BYTES) {
        buffer_text(why, "the record is longer than 16 MiB");
        return (Span){0};
    }
    const Span value = json_value(record);
    if (value.data == NULL || span_trim(record).size != value.size) {
        buffer_text(why, "the record is not JSON");
    } else if (!json_is(value, "{")) {
        buffer_text(why, "the record is not a JSON object");
    }
    return why->size == 0 ? value : (Span){0};
}

bool record_open(RecordReader *records, Span record, const RecordShape *shape, const Request *given,
                 const Config *config, Span *id, Span *group, Buffer *why) {
    const Span object = object_in(record, why);
    const RecordValues found = find_values(object, shape);
    *id = found.values[RECORD_ID];
    if (shape->paths[RECORD_GROUP] != NULL) {
        *group = found.values[RECORD_GROUP].data != NULL ? found.values[RECORD_GROUP] : span_of("null");
    }
    if (object.data == NULL) {
        return false;
    }
    records->text.size = 0;
    const char *trouble = record_take_reply(found.values[RECORD_REPLY], &records->text, &records->cut);
    if (trouble != NULL) {
        buffer_printf(why, "the record %s in \"%s\"", trouble, shape->text);
        return false;
    }
    if (finish_is_out_of_length(found.values[RECORD_FINISH])) {
        records->text.size = 0;
        records->cut = CUT_BY_LENGTH;
    }
    ReplayOptions *options = &records->terms.options;
    if (!has_named_fields(&found, shape, why) || !take_options(records, &found, shape, given, why) ||
        !request_settle(records->request, config, &records->terms, why) || !fix_the_size(options, why)) {
        return false;
    }
    fix_the_pegs(options, config);
    return true;
}

void record_reader_free(RecordReader *records) {
    for (size_t key = 0; key < RECORD_KEY_COUNT; key++) {
        buffer_free(&records->values[key]);
    }
    buffer_free(&records->text);
    terms_free(&records->terms);
    free(records->request);
}
