#include "record.h"

#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/choice.h"
#include "huger/base/json.h"
#include "huger/base/memory.h"

enum { RECORD_FORMAT = 2 };

char *json_text_at(Span json, const char *path) {
    const Span value = json_find(json, span_of(path));
    Buffer text = {0};
    if (json_is(value, "\"")) {
        json_add_unescaped(&text, value);
    }
    char *exact = memory_string(buffer_span(&text));
    buffer_free(&text);
    return exact;
}

double json_number_at(Span json, const char *path) {
    const Span value = json_find(json, span_of(path));
    return value.size > 0 ? strtod(value.data, NULL) : 0;
}

static bool is_true_at(Span json, const char *path) {
    return json_is(json_find(json, span_of(path)), "t");
}

static int choice_at(Span json, const char *path, const char *const *choices) {
    char *word = json_text_at(json, path);
    const int choice = choice_find(span_of(word), choices);
    free(word);
    return choice;
}

static void row_free(StudentRow *row) {
    char *const strings[] = {row->id,     row->name,    row->page,   row->return_name, row->message,
                             row->report, row->example, row->result, row->mistake,     row->review};
    for (size_t i = 0; i < LENGTH_OF(strings); i++) {
        free(strings[i]);
    }
}

bool row_take(StudentRow *row, Span line) {
    const Span result = json_find(line, span_of("result"));
    const int status = choice_at(result, "status", STATUS_NAMES);
    char *mistake = json_text_at(result, "causes.0.mistake");
    if (*mistake == '\0') {
        free(mistake);
        mistake = json_text_at(result, "causes.0.code");
    }
    const StudentRow taken = {json_text_at(line, "id"),
                              json_text_at(result, "student"),
                              json_text_at(line, "page"),
                              json_text_at(line, "return_name"),
                              json_text_at(line, "message"),
                              json_text_at(line, "report"),
                              json_text_at(line, "example"),
                              memory_string(result),
                              is_true_at(line, "stray"),
                              (MarkStatus)MAX(status, 0),
                              is_true_at(result, "late"),
                              is_true_at(result, "ok"),
                              json_number_at(result, "score"),
                              mistake,
                              json_text_at(result, "review"),
                              row->is_decided,
                              row->decided_score,
                              row->comment};
    row_free(row);
    *row = taken;
    return *row->id != '\0' && *row->page != '\0' && *row->page != '.' && strchr(row->page, '/') == NULL &&
           status >= 0;
}

void row_write(Buffer *out, const StudentRow *row) {
    const char *const texts[][2] = {
        {"id", row->id},           {"page", row->page},     {"return_name", row->return_name},
        {"message", row->message}, {"report", row->report}, {"example", row->example}};
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        buffer_printf(out, "%c\"%s\":", i == 0 ? '{' : ',', texts[i][0]);
        json_add_string(out, span_of(texts[i][1] != NULL ? texts[i][1] : ""));
    }
    buffer_printf(out, ",\"stray\":%s,\"result\":%s}\n", row->is_stray ? "true" : "false", row->result);
}

bool record_parse(Span text, Record *record, Buffer *why) {
    const Span header = json_value(span_cut(&text, '\n'));
    const int site = choice_at(header, "site", SITE_NAMES);
    if (json_number_at(header, "format") != RECORD_FORMAT || site < 0) {
        buffer_text(why, "line 1 is damaged, or from a later huger-grade");
        return false;
    }
    char *hash = json_text_at(header, "grades_hash");
    *record = (Record){(Site)site, json_text_at(header, "site_title"), json_text_at(header, "assignment"),
                       strtoull(hash, NULL, 16), .count = 0};
    free(hash);
    while (span_trim(text).size > 0) {
        if (!row_take(record_add(record), json_value(span_cut(&text, '\n')))) {
            buffer_printf(why, "line %zu is damaged", record->count + 1);
            return false;
        }
    }
    if ((double)record->count != json_number_at(header, "students")) {
        buffer_text(why, "it has lost some lines");
        return false;
    }
    record_sort(record);
    return true;
}

void record_write(Buffer *out, const Record *record) {
    buffer_printf(out,
                  "{\"format\":%d,\"students\":%zu,\"site\":\"%s\",\"grades_hash\":\"%" PRIx64
                  "\",\"site_title\":",
                  RECORD_FORMAT, record->count, SITE_NAMES[record->site], record->grades_hash);
    json_add_string(out, span_of(record->site_title != NULL ? record->site_title : ""));
    buffer_text(out, ",\"assignment\":");
    json_add_string(out, span_of(record->assignment));
    buffer_text(out, "}\n");
    for (size_t i = 0; i < record->count; i++) {
        row_write(out, &record->rows[i]);
    }
}

StudentRow *record_add(Record *record) {
    record->rows = memory_grow(record->rows, record->count, sizeof *record->rows);
    record->rows[record->count] = (StudentRow){0};
    return &record->rows[record->count++];
}

static int by_id(const void *a, const void *b) {
    return strcmp(((const StudentRow *)a)->id, ((const StudentRow *)b)->id);
}

void record_sort(Record *record) {
    if (record->count > 0) {
        qsort(record->rows, record->count, sizeof *record->rows, by_id);
    }
}

StudentRow *record_find(const Record *record, size_t count, Span id) {
    const StudentRow key = {.id = memory_string(id)};
    StudentRow *row = count > 0 ? bsearch(&key, record->rows, count, sizeof key, by_id) : NULL;
    free(key.id);
    return row;
}

void record_free(Record *record) {
    for (size_t i = 0; i < record->count; i++) {
        row_free(&record->rows[i]);
        free(record->rows[i].comment);
    }
    free(record->rows);
    free(record->site_title);
    free(record->assignment);
}
