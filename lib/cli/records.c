/* --jsonl: each line is a record that holds a transcript, and perhaps its own options. */
#include <inttypes.h>
#include <stdlib.h>

#include "huger/cli/grader.h"
#include "huger/base/memory.h"

typedef enum { KEY_N, KEY_PEGS, KEY_START, KEY_GOAL, KEY_COUNT } RecordKey;

static const char *const KEYS[KEY_COUNT] = {"n", "pegs", "start", "goal"};

typedef struct {
    Grader *grader;
    Source *text;
    Request request;
    Terms terms;
    Buffer values[KEY_COUNT];
    Buffer why;
} Records;

static bool add_scalar(Buffer *out, const json_t *value) {
    if (json_is_number(value)) {
        buffer_printf(out, "%.17g", json_number_value(value));
    } else if (json_is_string(value) && strlen(json_string_value(value)) == json_string_length(value)) {
        buffer_text(out, json_string_value(value));
    } else {
        return false;
    }
    return true;
}

/* As it would be typed: a list with commas, and a list of lists as a position. */
static bool add_option_text(Buffer *out, const json_t *value) {
    bool fine = json_is_array(value) || add_scalar(out, value);
    for (size_t i = 0; fine && i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        buffer_text(out, i == 0 ? "" : json_is_array(item) ? "/" : ",");
        fine = json_is_array(item) || add_scalar(out, item);
        for (size_t j = 0; fine && j < json_array_size(item); j++) {
            buffer_text(out, j == 0 ? "" : ",");
            fine = add_scalar(out, json_array_get(item, j));
        }
    }
    return fine;
}

static bool settle_options(Records *records, const json_t *record) {
    const Request *given = &records->grader->request;
    Request *request = &records->request;
    const char *const defaults[KEY_COUNT] = {given->sizes, given->pegs, given->start, given->goal};
    const char **const slots[KEY_COUNT] = {&request->sizes, &request->pegs, &request->start, &request->goal};
    for (size_t key = 0; key < KEY_COUNT; key++) {
        const json_t *value = json_object_get(record, KEYS[key]);
        const bool absent = value == NULL || json_is_null(value);
        records->values[key].size = 0;
        if (!absent && !add_option_text(&records->values[key], value)) {
            buffer_printf(&records->why, "the record's \"%s\" must be a number, a string or a list",
                          KEYS[key]);
            return false;
        }
        *slots[key] = absent ? defaults[key] : buffer_string(&records->values[key]);
    }
    request->input = request->sizes == given->sizes ? given->input : "the record's \"n\"";
    return request_settle(request, records->grader->cli, &records->terms, &records->why);
}

/* False, with the reason in `why`, for a bad record. The transcript may also be a JSON list of moves. */
static bool judge_record(Records *records, const json_t *record, Verdict *verdict) {
    const char *field = records->grader->field;
    const json_t *value = json_object_get(record, field);
    if (!json_is_string(value) && !json_is_array(value)) {
        buffer_printf(&records->why,
                      json_is_object(record) ? "the record has no text in \"%s\""
                                             : "the record is not a JSON object",
                      field);
        return false;
    }
    if (!settle_options(records, record)) {
        return false;
    }
    char *list = json_is_array(value) ? memory_checked(json_dumps(value, 0)) : NULL;
    source_open_memory(records->text, list != NULL
                                          ? span_of(list)
                                          : (Span){json_string_value(value), json_string_length(value)});
    *verdict = grader_judge_source(records->grader, records->text, &records->terms.options);
    free(list);
    return true;
}

static void report_refusal(Records *records, Entry entry) {
    Verdict verdict = {0};
    verdict_give_up(&verdict, buffer_take(&records->why));
    verdict_grade(&verdict, &records->grader->cli->config.rubric);
    entry.verdict = &verdict;
    grader_report(records->grader, &entry);
    verdict_free(&verdict);
}

static void check_record(Records *records, Entry entry, Span line) {
    json_error_t error;
    json_t *record = json_loadb(line.data, line.size, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
    Verdict verdict = {0};
    entry.id = json_object_get(record, "id");
    if (record == NULL) {
        buffer_printf(&records->why, "the record is not JSON: %s", error.text);
    }
    if (record != NULL && judge_record(records, record, &verdict)) {
        if (verdict.unchecked != NULL) {
            cli_complain(records->grader->cli, EXIT_TROUBLE, "%s:%" PRIu64 ": %s", entry.file, entry.record,
                         verdict.unchecked->message);
        }
        entry.verdict = &verdict;
        grader_report(records->grader, &entry);
    } else {
        report_refusal(records, entry);
    }
    verdict_free(&verdict);
    json_decref(record);
}

/* Keeps one byte more than a record may have, and passes over the rest of a longer one. False at the end of
 * the input, and where a line has no end in sight. */
static bool read_line(Source *source, Buffer *line, bool *endless) {
    line->size = 0;
    for (uint64_t size = 0; !(*endless = size > 16 * (uint64_t)MAX_RECORD_BYTES);) {
        const Span part = source_line(source, 0, SOURCE_WINDOW_BYTES / 2);
        buffer_add(line, span_head(part, MAX_RECORD_BYTES + 1 - line->size));
        source_consume(source, part.size);
        size += part.size;
        if (part.size == 0 || part.data[part.size - 1] == '\n') {
            break;
        }
    }
    return line->size > 0;
}

void records_check(Grader *grader, const char *path) {
    Records *records = memory_zeroed(1, sizeof *records);
    records->grader = grader;
    records->text = source_new((SourceHooks){0});
    records->request = grader->request;
    Buffer line = {0};
    bool endless = false;
    bool any = false;
    for (Entry entry = {path, .record = 1};
         !endless && grader->cli->output.sink.error == 0 && read_line(grader->source, &line, &endless);
         entry.record++) {
        const bool blank = span_trim(buffer_span(&line)).size == 0;
        any = any || !blank;
        if (line.size > MAX_RECORD_BYTES) {
            buffer_printf(&records->why, "the record is longer than 16 MiB%s",
                          endless ? ", and nothing after it is read" : "");
            report_refusal(records, entry);
        } else if (!blank) {
            check_record(records, entry, buffer_span(&line));
        }
    }
    if (source_error(grader->source) != 0) {
        cli_complain(grader->cli, EXIT_TROUBLE, "%s: cannot read it: %s", path,
                     strerror(source_error(grader->source)));
    } else if (!any) {
        cli_complain(grader->cli, EXIT_FAULT, "%s: there are no records", path);
    }
    for (size_t key = 0; key < KEY_COUNT; key++) {
        buffer_free(&records->values[key]);
    }
    buffer_free(&line);
    buffer_free(&records->why);
    buffer_free(&records->terms.sizes);
    source_free(records->text);
    free(records);
}
