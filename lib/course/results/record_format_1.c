#include "record_format_1.h"

#include <stdio.h>
#include <stdlib.h>

#include "huger/base/csv.h"
#include "huger/base/files.h"
#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/course/download/bundle.h"
#include "huger/course/download/html_text.h"
#include "huger/course/download/layout.h"

enum { COLUMNS = 8 }; /* of grades.csv */

static Buffer read_in(const char *folder, const char *name) {
    char *path = memory_printf("%s/%s", folder, name);
    Buffer bytes = {0};
    file_read_small(path, SIZE_MAX, &bytes);
    free(path);
    return bytes;
}

/* Takes the text between two marks off `rest`. */
static Span take_between(Span *rest, const char *opening, const char *closing) {
    const char *start = span_find(*rest, opening);
    *rest = span_between(start != NULL ? start + strlen(opening) : span_end(*rest), span_end(*rest));
    const char *end = span_find(*rest, closing);
    return span_between(rest->data, end != NULL ? end : rest->data);
}

/* The class page links to each student's, in the order of the results. */
static char *take_page_name(Span *index, const char *copy) {
    Buffer old = {0};
    for (Span link = take_between(index, "href=\"feedback/", ".html\">"); link.size > 0;
         link = span_after(link, *link.data == '%' ? 3 : 1)) {
        const char digits[] = {link.data[1], link.data[2], '\0'};
        buffer_char(&old, (char)(*link.data == '%' ? strtol(digits, NULL, 16) : *link.data));
    }
    Buffer name = {0};
    bundle_add_plain_name(&name, buffer_span(&old));
    static const char *const FORMS[] = {"%s/feedback/%s.html", "%s/outputs/%s.txt"};
    for (size_t i = 0; i < LENGTH_OF(FORMS) && name.size != old.size; i++) {
        char *from = memory_printf(FORMS[i], copy, buffer_string(&old));
        char *to = memory_printf(FORMS[i], copy, buffer_string(&name));
        rename(from, to);
        free(from);
        free(to);
    }
    buffer_free(&old);
    return buffer_take(&name);
}

static char *report_in(const char *copy, const char *page) {
    char *name = memory_printf("feedback/%s.html", page);
    Buffer html = read_in(copy, name);
    Span rest = buffer_span(&html);
    Buffer text = {0};
    html_add_text(&text, take_between(&rest, "The full report</h2>\n", "</pre>"));
    buffer_char(&text, '\n');
    buffer_free(&html);
    free(name);
    return buffer_take(&text);
}

/* What kind of file each Canvas upload was is lost, so it is answered with text. */
static void find_return_names(const char *folder, Record *record) {
    char *path = memory_printf("%s/feedback.zip", folder);
    Buffer why = {0};
    Bundle *bundle = bundle_open(path, BUNDLE_CONTENTS, &why);
    for (Span name; bundle != NULL && bundle_next(bundle, &name, &why);) {
        record->site = span_find(name, "_assignsubmission_") != NULL ? SITE_MOODLE : SITE_CANVAS;
        Handin handin = {0};
        StudentRow *row =
            layout_parse(record->site, name, &handin) ? record_find(record, record->count, handin.id) : NULL;
        if (row != NULL) {
            free(row->return_name);
            row->return_name =
                memory_printf("%.*s%s", (int)handin.return_address.size, handin.return_address.data,
                              record->site == SITE_CANVAS ? "feedback.txt" : "file/feedback.html");
        }
    }
    if (bundle != NULL) {
        bundle_close(bundle);
    }
    buffer_free(&why);
    free(path);
}

bool record_from_format_1(const char *folder, const char *copy, Record *record) {
    Buffer results = read_in(folder, "results.jsonl");
    Buffer index = read_in(folder, "index.html");
    Buffer grades = read_in(folder, "grades.csv");
    Buffer upload = read_in(folder, "upload.csv");
    CsvTable table = csv_parse(buffer_span(&grades));
    record->site = upload.size == 0                                  ? SITE_NONE
                   : span_starts(buffer_span(&upload), "Identifier") ? SITE_MOODLE
                                                                     : SITE_CANVAS;
    bool fine = results.size > 0;
    bool is_edited = false;
    Span links = buffer_span(&index);
    for (Span rest = buffer_span(&results); fine && span_trim(rest).size > 0;) {
        const Span result = json_value(span_cut(&rest, '\n'));
        StudentRow old = {json_text_at(result, "id"), .page = take_page_name(&links, copy),
                          .result = memory_string(result)};
        const CsvRow *cells = record->count + 1 < table.count ? &table.rows[record->count + 1] : NULL;
        const bool is_theirs = cells != NULL && strcmp(csv_cell(cells, 1), old.id) == 0;
        double score = 0;
        csv_number(is_theirs ? csv_cell(cells, csv_column(table.rows, "score")) : "", &score);
        is_edited |= !is_theirs || score != json_number_at(result, "score");
        old.message = is_theirs ? memory_printf("%s", csv_cell(cells, csv_column(table.rows, "message")))
                                : json_text_at(result, "fault.message");
        if (*old.page == '\0' || strstr(old.id, "\ufffd") != NULL) {
            const bool lacks_page = *old.page == '\0';
            char **unknown = lacks_page ? &old.page : &old.id;
            free(*unknown);
            *unknown = memory_printf("%s", lacks_page ? old.id : old.page);
        }
        old.report = report_in(copy, old.page);
        old.is_stray = record->site != SITE_NONE && strcmp(old.page, old.id) != 0;
        Buffer line = {0};
        StudentRow stored = old;
        stored.id = old.is_stray ? old.page : old.id; /* a stray file's name may be somebody's id */
        row_write(&line, &stored);
        fine = result.size > 0 && row_take(record_add(record), buffer_span(&line));
        char *const strings[] = {old.id, old.page, old.result, old.message, old.report, line.data};
        for (size_t i = 0; i < LENGTH_OF(strings); i++) {
            free(strings[i]);
        }
    }
    record->grades_hash = is_edited || table.count != record->count + 1 || table.rows->count != COLUMNS
                              ? 0
                              : span_hash(0, buffer_span(&grades));
    record_sort(record);
    if (fine && record->site != SITE_NONE) {
        find_return_names(folder, record);
    }
    csv_free(&table);
    buffer_free(&results);
    buffer_free(&index);
    buffer_free(&grades);
    buffer_free(&upload);
    return fine;
}

bool format_1_is_of(const char *folder, const Record *record, const char *title, const CheckOptions *check) {
    Buffer index = read_in(folder, "index.html");
    Buffer escaped = {0};
    unicode_add_xml(&escaped, span_of(title));
    Span rest = buffer_span(&index);
    bool same = index.size == 0 || span_equal(take_between(&rest, "<h1>", "</h1>"), buffer_span(&escaped));
    for (const StudentRow *row = record->rows; same && row < record->rows + record->count; row++) {
        const Span result = span_of(row->result != NULL ? row->result : "");
        same = result.size == 0 || json_number_at(result, "max_score") == rubric_max_score(&check->rubric);
        size_t count = 0;
        for (Span runs = json_find(result, span_of("runs")), run; same && row->ok && json_next(&runs, &run);
             count++) {
            char *puzzle = json_text_at(run, "puzzle");
            same = count < check->replay.size_count &&
                   json_number_at(run, "n") == check->replay.sizes[count] &&
                   strcmp(puzzle, PUZZLE_NAMES[check->replay.read.puzzle]) == 0;
            free(puzzle);
        }
        same &= !row->ok || count == check->replay.size_count;
    }
    buffer_free(&index);
    buffer_free(&escaped);
    return same;
}
