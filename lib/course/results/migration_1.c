#include <stdlib.h>

#include "huger/base/csv.h"
#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/course/download/html_text.h"
#include "migration.h"
#include "page_parts.h"

enum { GRADES_COLUMNS = 8, ID_COLUMN = 1, HEXADECIMAL = 16 };

/* The files of such a folder. results.jsonl, grades.csv and the class page list the students in one order. */
typedef struct {
    const Store *store;
    CsvTable grades;
    Span links; /* what is left of the class page */
    bool grades_are_edited;
} OldFolder;

/* Later formats say in each result whether it is held for review. */
bool is_format_1(Span results) {
    const Span first = json_value(results);
    return json_find(first, span_of("status")).data != NULL &&
           json_find(first, span_of("review")).data == NULL;
}

static Site site_of(const Store *store) {
    Buffer upload = {0};
    Site site = SITE_NONE;
    if (store_read(store, "upload.csv", &upload)) {
        site = span_starts(buffer_span(&upload), "Identifier") ? SITE_MOODLE : SITE_CANVAS;
    }
    buffer_free(&upload);
    return site;
}

/* The name of the next student's files, from the class page's link to them, as a new string. */
static char *take_page_name(OldFolder *old) {
    Span link = page_part(old->links, "href=\"feedback/", ".html\">");
    if (link.data == NULL) {
        return memory_string(span_of(""));
    }
    old->links = span_between(span_end(link), span_end(old->links));
    Buffer name = {0};
    while (link.size > 0) {
        if (*link.data == '%' && link.size >= strlen("%00")) {
            const char digits[] = {link.data[1], link.data[2], '\0'};
            buffer_char(&name, (char)strtol(digits, NULL, HEXADECIMAL));
            link = span_after(link, strlen("%00"));
        } else {
            buffer_char(&name, *link.data);
            link = span_after(link, 1);
        }
    }
    return buffer_take(&name);
}

/* Format 1 named files with whatever bytes a student's name had. */
static bool copy_to_new_name(const Store *store, const char *old_page, const char *page, Buffer *why) {
    static const StudentFile FILES[] = {FILE_FEEDBACK, FILE_OUTPUT};
    for (size_t i = 0; i < LENGTH_OF(FILES) && why->size == 0; i++) {
        Buffer bytes = {0};
        if (store_read_student(store, FILES[i], old_page, SIZE_MAX, &bytes)) {
            store_put_student(store, FILES[i], page, buffer_span(&bytes), why);
        }
        buffer_free(&bytes);
    }
    return why->size == 0;
}

static char *text_of_part(Span page, const char *opening, const char *closing) {
    Buffer text = {0};
    html_add_text(&text, page_part(page, opening, closing));
    return buffer_take(&text);
}

static char *report_in_page(const Store *store, const char *page) {
    Buffer html = {0};
    store_read_student(store, FILE_FEEDBACK, page, SIZE_MAX, &html);
    char *text = text_of_part(buffer_span(&html), "The full report</h2>\n", "</pre>");
    char *report = memory_printf("%s\n", text);
    free(text);
    buffer_free(&html);
    return report;
}

/* The message is only in grades.csv, whose scores the instructor may have changed. */
static char *take_message(OldFolder *old, size_t index, const char *id, Span result) {
    const CsvTable *grades = &old->grades;
    const CsvRow *cells = index + 1 < grades->count ? &grades->rows[index + 1] : NULL;
    if (cells == NULL || strcmp(csv_cell(cells, ID_COLUMN), id) != 0) {
        old->grades_are_edited = true;
        return json_text_at(result, "fault.message");
    }
    double score = 0;
    csv_number(csv_cell(cells, csv_column(grades->rows, "score")), &score);
    old->grades_are_edited |= score != json_number_at(result, "score");
    return memory_printf("%s", csv_cell(cells, csv_column(grades->rows, "message")));
}

static bool add_row(OldFolder *old, Span result, Record *record, Buffer *why) {
    char *id = json_text_at(result, "id");
    char *old_page = take_page_name(old);
    char *page = page_name_for(*old_page != '\0' ? old_page : id);
    if (*old_page != '\0' && strcmp(old_page, page) != 0) {
        copy_to_new_name(old->store, old_page, page, why);
    }
    /* A file that was not named as the site names them got a row, and its name may be somebody's id. JSON
     * lost the bytes of an id that were not UTF-8. In both cases the page's name is the student's own. */
    const bool is_stray = record->site != SITE_NONE && strcmp(page, id) != 0;
    const bool id_is_unfit = is_stray || strstr(id, "\ufffd") != NULL;
    char *message = take_message(old, record->count, id, result);
    StudentRow *row = record_add(record);
    *row = (StudentRow){
        .id = memory_printf("%s", id_is_unfit ? page : id),
        .name = json_text_at(result, "student"),
        .page = page,
        .return_name = memory_string(span_of("")),
        .late = json_is(json_find(result, span_of("late")), "t"),
        .is_stray = is_stray,
        .result = {.message = message,
                   .report = report_in_page(old->store, page),
                   .example = memory_string(span_of(""))},
    };
    if (!check_result_take_json(&row->result, memory_string(result)) || *row->id == '\0') {
        buffer_printf(why, "cannot read %s/results.jsonl: line %zu is damaged", old->store->folder,
                      record->count);
    }
    free(id);
    free(old_page);
    return why->size == 0;
}

/* What kind of file each Canvas upload was is lost, so it is answered with text. */
static void find_return_names(const Store *store, Record *record) {
    char *path = store_path(store, "feedback.zip");
    Buffer why = {0};
    Bundle *bundle = bundle_open(path, BUNDLE_CONTENTS, &why);
    if (bundle != NULL) {
        for (Span name; bundle_next(bundle, &name, &why);) {
            Handin handin = {0};
            StudentRow *row =
                site_name_parse(SITE_CANVAS, name, &handin) ? record_find(record, handin.id) : NULL;
            if (row != NULL) {
                free(row->return_name);
                row->return_name = memory_printf("%.*sfeedback.txt", (int)handin.return_address.size,
                                                 handin.return_address.data);
            }
        }
        bundle_close(bundle);
    }
    buffer_free(&why);
    free(path);
}

/* A student who passed has played the assignment's games. */
static void take_games(Span result, Settings *settings) {
    Buffer sizes = {0};
    for (Span runs = json_find(result, span_of("runs")), run; json_next(&runs, &run);) {
        buffer_printf(&sizes, "%s%g", sizes.size > 0 ? " " : "", json_number_at(run, "n"));
    }
    char *puzzle = json_text_at(result, "runs.0.puzzle");
    settings_set(settings, "assignment.sizes", buffer_string(&sizes));
    settings_set(settings, "assignment.puzzle", puzzle);
    free(puzzle);
    buffer_free(&sizes);
}

static void take_settings(Span class_page, const ResultsOptions *options, Record *record) {
    Settings *settings = &record->settings;
    *settings = settings_copy(options->settings);
    if (class_page.size > 0) {
        char *title = text_of_part(class_page, "<h1>", "</h1>");
        settings_set(settings, "assignment.title", title);
        free(title);
    }
    const double max_score = json_number_at(span_of(record->rows->result.json), "max_score");
    if (max_score != rubric_max_score(&options->rules->check.rubric)) {
        char *points = memory_printf("%.10g in all", max_score);
        settings_set(settings, "grading.points", points);
        free(points);
    }
    for (size_t i = 0; i < record->count; i++) {
        if (record->rows[i].result.ok) {
            take_games(span_of(record->rows[i].result.json), settings);
            break;
        }
    }
}

bool migrate_format_1(Span results, const Store *store, const ResultsOptions *options, Record *record,
                      Buffer *why) {
    Buffer class_page = {0};
    Buffer grades = {0};
    store_read(store, "index.html", &class_page);
    store_read(store, "grades.csv", &grades);
    OldFolder old = {store, csv_parse(buffer_span(&grades)), buffer_span(&class_page), false};
    record->site = site_of(store);
    while (span_trim(results).size > 0 && add_row(&old, json_value(span_cut(&results, '\n')), record, why)) {
    }
    record_index(record);
    const bool grades_are_ours = !old.grades_are_edited && old.grades.count == record->count + 1 &&
                                 old.grades.rows->count == GRADES_COLUMNS;
    record->grades_hash = grades_are_ours ? span_hash(0, buffer_span(&grades)) : 0;
    if (why->size == 0) {
        take_settings(buffer_span(&class_page), options, record);
    }
    if (record->site == SITE_CANVAS) {
        find_return_names(store, record);
    }
    for (size_t i = 0; i < record->count && why->size == 0; i++) {
        migrate_student(store, options, &record->rows[i], why);
    }
    csv_free(&old.grades);
    buffer_free(&class_page);
    buffer_free(&grades);
    return why->size == 0;
}
