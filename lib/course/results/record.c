#include "record.h"

#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/choice.h"
#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/course/download/bundle.h"

enum { OLDEST_FORMAT_WITH_A_RECORD = 2, LONGEST_PAGE_NAME = 200, HEXADECIMAL = 16 };

static bool is_true_at(Span json, const char *path) {
    return json_is(json_find(json, span_of(path)), "t");
}

static int choice_at(Span json, const char *path, const char *const *choices) {
    char *word = json_text_at(json, path);
    const int choice = choice_find(span_of(word), choices);
    free(word);
    return choice;
}

/* JSON's numbers are too short for 64 bits, so those are strings of hexadecimal digits. */
static uint64_t hex_of(Span value) {
    return json_is(value, "\"") ? strtoull(value.data + 1, NULL, HEXADECIMAL) : 0;
}

static uint64_t hex_at(Span json, const char *path) {
    return hex_of(json_find(json, span_of(path)));
}

/* NULL where it is empty. */
static char *optional_text_at(Span json, const char *path) {
    char *text = json_text_at(json, path);
    if (*text == '\0') {
        free(text);
        return NULL;
    }
    return text;
}

bool check_result_take_json(CheckResult *result, char *json) {
    const Span text = span_of(json);
    const int status = choice_at(text, "status", STATUS_NAMES);
    result->json = json;
    result->status = (MarkStatus)MAX(status, 0);
    result->ok = is_true_at(text, "ok");
    result->score = json_number_at(text, "score");
    result->tests_passed = (uint32_t)json_number_at(text, "tests_passed");
    result->doubt = json_text_at(text, "review");
    result->mistake = optional_text_at(text, "causes.0.mistake");
    if (result->mistake == NULL) {
        char *code = json_text_at(text, "causes.0.code");
        result->mistake = memory_printf("%s", fault_words(code));
        free(code);
    }
    return status >= 0;
}

void check_result_free(CheckResult *result) {
    free(result->json);
    free(result->message);
    free(result->report);
    free(result->example);
    free(result->mistake);
    free(result->doubt);
    *result = (CheckResult){0};
}

bool upload_is_older(const UploadHistory *history, uint64_t order, uint64_t hash) {
    if (hash == history->hash) {
        return false;
    }
    if (order != 0 && order != history->order) {
        return order < history->order;
    }
    for (size_t i = 0; i < history->replaced_count; i++) {
        if (history->replaced[i] == hash) {
            return true;
        }
    }
    return false;
}

char *page_name_for(const char *id) {
    Buffer plain = {0};
    Buffer name = {0};
    bundle_add_plain_name(&plain, span_of(id));
    const Span text = buffer_span(&plain);
    for (size_t i = 0; i < unicode_character_start(text, MIN(text.size, LONGEST_PAGE_NAME)); i++) {
        const bool would_hide_it = i == 0 && text.data[i] == '.';
        if (would_hide_it || is_one_of(text.data[i], "/\\")) {
            buffer_printf(&name, "%%%02X", (uint8_t)text.data[i]);
        } else {
            buffer_char(&name, text.data[i]);
        }
    }
    if (text.size > LONGEST_PAGE_NAME) {
        buffer_printf(&name, "~%" PRIx64, span_hash(0, text));
    }
    buffer_free(&plain);
    return buffer_take(&name);
}

static UploadHistory parse_uploads(Span json) {
    UploadHistory uploads = {.hash = hex_at(json, "hash"), .order = hex_at(json, "order")};
    for (Span rest = json_find(json, span_of("replaced")), hash; json_next(&rest, &hash);) {
        uploads.replaced = memory_grow(uploads.replaced, uploads.replaced_count, sizeof *uploads.replaced);
        uploads.replaced[uploads.replaced_count++] = hex_of(hash);
    }
    return uploads;
}

static bool parse_row(Span line, StudentRow *row) {
    const Span result = json_find(line, span_of("result"));
    const Span decision = json_find(line, span_of("decision"));
    *row = (StudentRow){
        .id = json_text_at(line, "id"),
        .name = json_text_at(result, "student"),
        .page = json_text_at(line, "page"),
        .return_name = json_text_at(line, "return_name"),
        .late = is_true_at(result, "late"),
        .is_stray = is_true_at(line, "stray"),
        .result = {.message = json_text_at(line, "message"),
                   .report = json_text_at(line, "report"),
                   .example = json_text_at(line, "example")},
        .uploads = parse_uploads(json_find(line, span_of("uploads"))),
        .decision = {hex_at(decision, "hash"), is_true_at(decision, "outdated"),
                     is_true_at(decision, "ended_a_hold")},
    };
    const bool has_result = check_result_take_json(&row->result, memory_string(result));
    const bool is_a_safe_name = *row->page != '\0' && *row->page != '.' && strchr(row->page, '/') == NULL;
    return has_result && is_a_safe_name && *row->id != '\0';
}

static void parse_settings(Span json, Settings *settings) {
    Buffer key = {0};
    Buffer value = {0};
    for (Span key_json, value_json; json_next(&json, &key_json) && json_next(&json, &value_json);) {
        key.size = value.size = 0;
        json_add_unescaped(&key, key_json);
        json_add_unescaped(&value, value_json);
        settings_set(settings, buffer_string(&key), buffer_string(&value));
    }
    buffer_free(&key);
    buffer_free(&value);
}

bool record_parse(Span text, Record *record, Buffer *why) {
    const Span header = json_value(span_cut(&text, '\n'));
    const double format = json_number_at(header, "format");
    const int site = choice_at(header, "site", SITE_NAMES);
    if (format < OLDEST_FORMAT_WITH_A_RECORD || format > RECORD_FORMAT || site < 0) {
        buffer_text(why, "line 1 is damaged, or from a later huger-grade");
        return false;
    }
    *record = (Record){.site = (Site)site,
                       .site_title = optional_text_at(header, "site_title"),
                       .roster = optional_text_at(header, "roster"),
                       .roster_title = optional_text_at(header, "roster_title"),
                       .grades_hash = hex_at(header, "grades_hash")};
    parse_settings(json_find(header, span_of("settings")), &record->settings);
    while (span_trim(text).size > 0) {
        if (!parse_row(json_value(span_cut(&text, '\n')), record_add(record))) {
            buffer_printf(why, "line %zu is damaged", record->count + 1);
            return false;
        }
    }
    if ((double)record->count != json_number_at(header, "students")) {
        buffer_text(why, "it has lost some lines");
        return false;
    }
    record_index(record);
    return true;
}

static void write_text(Buffer *out, const char *key, const char *text) {
    buffer_printf(out, "\"%s\":", key);
    json_add_string(out, span_of(text != NULL ? text : ""));
    buffer_char(out, ',');
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void write_header(Buffer *out, const Record *record) {
    buffer_printf(out, "{\"format\":%d,\"students\":%zu,\"grades_hash\":\"%" PRIx64 "\",", RECORD_FORMAT,
                  record->count, record->grades_hash);
    write_text(out, "site", SITE_NAMES[record->site]);
    write_text(out, "site_title", record->site_title);
    write_text(out, "roster_title", record->roster_title);
    write_text(out, "roster", record->roster);
    buffer_text(out, "\"settings\":{");
    for (size_t i = 0; i < record->settings.count; i++) {
        write_text(out, record->settings.items[i].key, record->settings.items[i].value);
    }
    out->size--; /* the last comma */
    buffer_text(out, "}}\n");
}

static void write_row(Buffer *out, const StudentRow *row) {
    buffer_char(out, '{');
    write_text(out, "id", row->id);
    write_text(out, "page", row->page);
    write_text(out, "return_name", row->return_name);
    write_text(out, "message", row->result.message);
    write_text(out, "report", row->result.report);
    write_text(out, "example", row->result.example);
    buffer_printf(out, "\"stray\":%s,", truth(row->is_stray));

    const UploadHistory *uploads = &row->uploads;
    buffer_printf(out, "\"uploads\":{\"hash\":\"%" PRIx64 "\",\"order\":\"%" PRIx64 "\",\"replaced\":[",
                  uploads->hash, uploads->order);
    for (size_t i = 0; i < uploads->replaced_count; i++) {
        buffer_printf(out, "%s\"%" PRIx64 "\"", i > 0 ? "," : "", uploads->replaced[i]);
    }
    buffer_printf(out, "]},\"decision\":{\"hash\":\"%" PRIx64 "\",\"outdated\":%s,\"ended_a_hold\":%s},",
                  row->decision.hash, truth(row->decision.is_outdated), truth(row->decision.ended_a_hold));
    buffer_printf(out, "\"result\":%s}\n", row->result.json);
}

void record_write(Buffer *out, const Record *record) {
    write_header(out, record);
    for (size_t i = 0; i < record->key_count; i++) {
        write_row(out, &record->rows[record->keys[i].row]);
    }
}

StudentRow *record_add(Record *record) {
    record->rows = memory_grow(record->rows, record->count, sizeof *record->rows);
    record->rows[record->count] = (StudentRow){0};
    return &record->rows[record->count++];
}

static int by_key(const void *a, const void *b) {
    return strcmp(((const RowKey *)a)->id, ((const RowKey *)b)->id);
}

const StudentRow *record_index(Record *record) {
    if (record->count == 0) {
        return NULL;
    }
    record->keys = memory_resize(record->keys, record->count * sizeof *record->keys);
    for (size_t row = record->key_count; row < record->count; row++) {
        record->keys[row] = (RowKey){unicode_composed(span_of(record->rows[row].id)), row};
    }
    record->key_count = record->count;
    qsort(record->keys, record->key_count, sizeof *record->keys, by_key);
    for (size_t i = 1; i < record->key_count; i++) {
        if (by_key(&record->keys[i - 1], &record->keys[i]) == 0) {
            return &record->rows[record->keys[i].row];
        }
    }
    return NULL;
}

StudentRow *record_find(const Record *record, Span id) {
    if (record->key_count == 0) {
        return NULL;
    }
    const RowKey wanted = {.id = unicode_composed(id)};
    const RowKey *key = bsearch(&wanted, record->keys, record->key_count, sizeof wanted, by_key);
    free(wanted.id);
    return key != NULL ? &record->rows[key->row] : NULL;
}

void record_free(Record *record) {
    for (StudentRow *row = record->rows; row < record->rows + record->count; row++) {
        free(row->id);
        free(row->name);
        free(row->page);
        free(row->return_name);
        free(row->uploads.replaced);
        check_result_free(&row->result);
    }
    for (size_t i = 0; i < record->key_count; i++) {
        free(record->keys[i].id);
    }
    free(record->rows);
    free(record->keys);
    free(record->site_title);
    free(record->roster);
    free(record->roster_title);
    settings_free(&record->settings);
    *record = (Record){0};
}
