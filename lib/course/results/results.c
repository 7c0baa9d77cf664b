#include "huger/course/results/results.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "closing_line.h"
#include "decisions.h"
#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/course/download/recoding.h"
#include "record_format_1.h"
#include "staging.h"

enum { LONGEST_FILE_NAME = 200, MAX_TABLE_BYTES = 64 << 20 };

static const char *const OUR_NAMES[] = {
    "record.jsonl", "results.jsonl", "grades.csv", "upload.csv", "feedback.zip", "index.html", "lecture.html",
    "feedback",     "outputs",       "sources",    NULL};

struct Results {
    const ResultsOptions *options;
    Staging staging;
    Record record;
    Roster roster;
    Changes changes;
    bool is_other_assignment;
    bool has_failure;
};

void mark_report(Buffer *out, const ReportOptions *options, const Student *student, const Mark *mark) {
    const Fault *doubt = mark->verdict.doubt;
    Buffer members = {0};
    buffer_text(&members, "\"student\":");
    json_add_string(&members, span_of(student->name));
    buffer_text(&members, ",\"id\":");
    json_add_string(&members, span_of(student->id));
    buffer_printf(&members, ",\"late\":%s,\"status\":\"%s\",\"tests_passed\":%u,\"review\":",
                  student->late ? "true" : "false", STATUS_NAMES[mark->status], mark->verdict.tests_passed);
    if (doubt != NULL) {
        char *reason = doubt->line > 0
                           ? memory_printf("output line %" PRIu64 ": %s", doubt->line, doubt->message)
                           : memory_string(span_of(doubt->message));
        json_add_string(&members, span_of(reason));
        free(reason);
    }
    buffer_text(&members, doubt != NULL ? "," : "null,");
    Report *report = report_new(options, out);
    report_add(report, &(Entry){student->name, .verdict = &mark->verdict, .members = buffer_string(&members),
                                .sources = {mark->files.files, mark->source_count}});
    report_close(report);
    buffer_free(&members);
}

static bool is_instructors(void *context, const char *path, int parent, const char *name,
                           const struct stat *status) {
    (void)context, (void)parent, (void)name, (void)status;
    return path_is_litter(span_of(path)) || strcmp(path, "decisions.csv") == 0;
}

bool results_open(const ResultsOptions *options, Results **opened, Buffer *why) {
    Results *results = *opened = memory_zeroed(1, sizeof *results);
    results->options = options;
    if (!staging_open(&results->staging, options->folder, OUR_NAMES, why)) {
        return false;
    }
    const char *folder = results->staging.folder;
    char *path = memory_printf("%s/record.jsonl", options->folder);
    char *old_path = memory_printf("%s/results.jsonl", folder);
    Buffer text = {0};
    Buffer reason = {0};
    if (file_read_small(path, SIZE_MAX, &text) ? !record_parse(buffer_span(&text), &results->record, &reason)
                                               : errno != ENOENT) {
        buffer_printf(why, "cannot read %s: %s", path,
                      reason.size > 0 ? buffer_string(&reason) : strerror(errno));
    } else if (text.size > 0 || folder_walk(folder, is_instructors, NULL)) {
        staging_begin(&results->staging, why);
    } else if (access(old_path, F_OK) != 0 ||
               (staging_begin(&results->staging, why) &&
                !record_from_format_1(folder, results->staging.next, &results->record))) {
        buffer_printf(why, "%s has files, and is no results folder; give -o a new or empty one",
                      options->folder);
    }
    buffer_free(&text);
    buffer_free(&reason);
    free(path);
    free(old_path);
    return why->size == 0;
}

static bool is_work(const void *context, Span name) {
    enum { SAMPLED_STUDENTS = 20 };
    const Results *results = context;
    bool found = false;
    for (size_t i = 0; i < MIN(results->record.count, SAMPLED_STUDENTS) && !found; i++) {
        const char *page = results->record.rows[i].page;
        char *path =
            memory_printf("%s/sources/%s/%.*s", results->staging.folder, page, (int)name.size, name.data);
        found = !span_starts(name, page) && access(path, F_OK) == 0;
        free(path);
    }
    return found;
}

static bool is_student(const void *context, Span id) {
    const Record *record = &((const Results *)context)->record;
    return record->site == SITE_NONE && record_find(record, record->count, id) != NULL;
}

void results_give_clues(const Results *results, DownloadClues *clues) {
    clues->title = results->record.site_title != NULL ? results->record.site_title : "";
    clues->site = results->record.site;
    clues->is_student = is_student;
    clues->is_work = is_work;
    clues->context = results;
}

static void read_tables(Results *results, Buffer *why) {
    const ResultsOptions *options = results->options;
    char *path = memory_printf("%s/decisions.csv", options->folder);
    Buffer text = {0};
    Buffer reason = {0};
    if (!read_saved_text(path, MAX_TABLE_BYTES, &text) && errno != ENOENT) {
        buffer_printf(why, "cannot read %s: %s", path, strerror(errno));
    } else if (!decisions_parse(buffer_span(&text), rubric_max_score(&options->check->rubric),
                                &results->record, &reason)) {
        buffer_printf(why, "%s:%s", path, buffer_string(&reason));
    } else if (options->roster != NULL) {
        text.size = 0;
        if (!read_saved_text(options->roster, MAX_TABLE_BYTES, &text)) {
            buffer_printf(why, "cannot read %s: %s", options->roster, strerror(errno));
        } else if (!roster_parse(buffer_span(&text), &results->record, options->title, &results->roster,
                                 &reason)) {
            buffer_printf(why, "--roster %s: %s", options->roster, buffer_string(&reason));
        }
    }
    buffer_free(&text);
    buffer_free(&reason);
    free(path);
}

bool results_expect(Results *results, const Download *download, Buffer *why) {
    const ResultsOptions *options = results->options;
    Record *record = &results->record;
    const size_t before = record->count;
    results->is_other_assignment =
        before > 0 && (record->assignment != NULL ? strcmp(record->assignment, options->assignment) != 0
                                                  : !format_1_is_of(results->staging.folder, record,
                                                                    options->title, options->check));
    results->is_other_assignment |= download->title != NULL && record->site_title != NULL &&
                                    *record->site_title != '\0' &&
                                    strcmp(download->title, record->site_title) != 0;
    results->changes = (Changes){download->count, .kept = before};
    for (size_t i = 0; i < download->count; i++) {
        const Student *student = &download->students[i];
        if (record_find(record, before, span_of(student->id)) == NULL) {
            *record_add(record) = (StudentRow){memory_printf("%s", student->id),
                                               memory_printf("%s", student->name), .page = NULL};
        }
    }
    const size_t others = record->count - download->count;
    if (record->count == 0) {
        buffer_printf(why, "%s has no results yet; give a download", options->folder);
    } else if (others > 0 && results->is_other_assignment) {
        buffer_printf(
            why,
            "%s has grades under another title, language, puzzle, sizes or points; grade all %zu again, or "
            "give -o a new folder",
            options->folder, before);
    } else if (others > 0 && download->count > 0 && download->site != record->site) {
        buffer_printf(why,
                      "%s has grades from another course site (%s, and now %s); name the files as before, or "
                      "give -o a new folder",
                      options->folder, SITE_NAMES[record->site], SITE_NAMES[download->site]);
    } else {
        free(record->assignment);
        record->assignment = memory_printf("%s", options->assignment);
        record->site = download->count > 0 ? download->site : record->site;
        if (download->title != NULL) {
            free(record->site_title);
            record->site_title = memory_printf("%s", download->title);
        }
        record_sort(record);
        read_tables(results, why);
    }
    return why->size == 0;
}

/* Empty bytes leave no file, unless it `may_be_empty`. */
static bool save(const Results *results, const char *name, const Buffer *bytes, bool may_be_empty,
                 Buffer *why) {
    char *path = memory_printf("%s/%s", results->staging.next, name);
    unlink(path);
    if (why->size == 0 && (bytes->size > 0 || may_be_empty) &&
        !folder_put(results->staging.next, span_of(name), buffer_span(bytes), 0666)) {
        buffer_printf(why, "cannot write %s/%s, so the folder is left as it was: %s",
                      results->options->folder, name, strerror(errno));
    }
    free(path);
    return why->size == 0;
}

static bool save_as(const Results *results, const char *form, const StudentRow *row, const Buffer *bytes,
                    Buffer *why) {
    char *name = memory_printf(form, row->page);
    save(results, name, bytes, true, why);
    free(name);
    return why->size == 0;
}

static char *report_as(ReportFormat format, const Results *results, const Student *student, const Mark *mark,
                       Buffer *out) {
    ReportOptions options = *results->options->report;
    options.format = format;
    options.class_page = "../index.html";
    mark_report(out, &options, student, mark);
    return (char *)buffer_string(out);
}

static void take_mark(const Results *results, StudentRow *row, const Student *student, const Mark *mark) {
    const Verdict *verdict = &mark->verdict;
    enum { PAGE, MESSAGE, REPORT, EXAMPLE, RESULT, LINE, TEXT_COUNT };
    Buffer texts[TEXT_COUNT] = {{0}};
    const Span id = span_of(student->id);
    buffer_add(&texts[PAGE], row->page != NULL
                                 ? span_of(row->page)
                                 : span_head(id, unicode_character_start(id, LONGEST_FILE_NAME)));
    if (row->page == NULL && id.size > LONGEST_FILE_NAME) {
        buffer_printf(&texts[PAGE], "~%" PRIx64, span_hash(0, id));
    }
    if (verdict->ok) {
        buffer_text(&texts[MESSAGE], verdict->note != NULL ? verdict->note : "");
    } else {
        feedback_write_fault(&texts[MESSAGE], verdict->causes->fault);
        write_example(&texts[EXAMPLE], results->options->report->visuals,
                      results->options->check->replay.read.names, verdict->causes->fault);
    }
    const StudentRow fresh = {student->id,
                              NULL,
                              (char *)buffer_string(&texts[PAGE]),
                              student->return_name,
                              (char *)buffer_string(&texts[MESSAGE]),
                              report_as(REPORT_TEXT, results, student, mark, &texts[REPORT]),
                              (char *)buffer_string(&texts[EXAMPLE]),
                              report_as(REPORT_JSON, results, student, mark, &texts[RESULT]),
                              .is_stray = false};
    row_write(&texts[LINE], &fresh);
    row_take(row, buffer_span(&texts[LINE]));
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        buffer_free(&texts[i]);
    }
}

bool results_add(Results *results, const Student *student, const Mark *mark, Buffer *why) {
    StudentRow *row = record_find(&results->record, results->record.count, span_of(student->id));
    if (mark->status == STATUS_NOT_GRADED && row->result != NULL && row->status != STATUS_NOT_GRADED) {
        buffer_text(why, results->is_other_assignment
                             ? "their grade is under another assignment, so the folder is left as it was"
                             : "");
        return why->size == 0;
    }
    results->changes.replaced += row->result != NULL;
    results->changes.kept -= row->result != NULL;
    results->changes.overruled += row->result != NULL && row->is_decided;
    take_mark(results, row, student, mark);
    results->has_failure |= !row_has_passed(row, mark->verdict.max_score);
    char *sources = memory_printf("%s/sources/%s", results->staging.next, row->page);
    folder_remove(sources);
    Buffer page = {0};
    report_as(REPORT_HTML, results, student, mark, &page);
    bool saved = save_as(results, "feedback/%s.html", row, &page, why) &&
                 save_as(results, "outputs/%s.txt", row, &mark->output, why);
    for (size_t i = 0; saved && i < mark->files.count; i++) {
        char *name = memory_printf("sources/%s/%s", row->page, mark->files.files[i].path);
        saved = save(results, name, &mark->files.files[i].bytes, true, why);
        free(name);
    }
    buffer_free(&page);
    free(sources);
    return saved;
}

/* An instructor may have changed scores in grades.csv itself. */
static char *rescue_grades(const Results *results, Buffer *why) {
    char *path = memory_printf("%s/grades.csv", results->staging.folder);
    Buffer old = {0};
    char *name = NULL;
    if (file_read_small(path, SIZE_MAX, &old) &&
        span_hash(0, buffer_span(&old)) != results->record.grades_hash) {
        name = memory_printf("grades-%08" PRIx64 ".csv", span_hash(0, buffer_span(&old)) & UINT32_MAX);
        if (!folder_put(results->staging.folder, span_of(name), buffer_span(&old), 0666)) {
            buffer_printf(why, "cannot write %s/%s: %s", results->options->folder, name, strerror(errno));
        }
    }
    buffer_free(&old);
    free(path);
    return name;
}

static int by_name(const void *a, const void *b) {
    const StudentRow *x = *(const StudentRow *const *)a;
    const StudentRow *y = *(const StudentRow *const *)b;
    const int order = strcmp(x->name, y->name);
    return order != 0 ? order : strcmp(x->id, y->id);
}

bool results_commit(Results *results, Buffer *summary, bool *all_well, Buffer *why) {
    static const struct {
        const char *name;
        void (*write)(Buffer *out, const ClassView *class);
    } FILES[] = {{"feedback.zip", write_feedback_zip}, {"upload.csv", write_upload},
                 {"index.html", write_class_page},     {"lecture.html", write_lecture_page},
                 {"results.jsonl", write_results},     {"grades.csv", write_grades}};
    const ResultsOptions *options = results->options;
    Record *record = &results->record;
    const StudentRow **rows = memory_zeroed(record->count, sizeof(const StudentRow *));
    const ClassView class = {rows,
                             record->count,
                             record->site,
                             options->title,
                             rubric_max_score(&options->check->rubric),
                             options->report->visuals,
                             options->roster != NULL ? &results->roster : NULL,
                             results->staging.next};
    Buffer bytes = {0};
    *all_well = !results->has_failure;
    for (size_t i = 0; i < record->count; i++, bytes.size = 0) {
        const StudentRow *row = rows[i] = &record->rows[i];
        *all_well &=
            results->changes.downloaded > 0 ? row_has_grade(row) : row_has_passed(row, class.max_score);
        if (write_student_page(&bytes, &class, row)) {
            save_as(results, "feedback/%s.html", row, &bytes, why);
        }
    }
    qsort(rows, record->count, sizeof(const StudentRow *), by_name);
    for (size_t i = 0; i < LENGTH_OF(FILES); i++) {
        bytes.size = 0;
        FILES[i].write(&bytes, &class);
        save(results, FILES[i].name, &bytes, false, why);
    }
    char *rescued = why->size == 0 ? rescue_grades(results, why) : NULL;
    results->changes.saved_grades = rescued;
    record->grades_hash = span_hash(0, buffer_span(&bytes)); /* the last of the files */
    bytes.size = 0;
    record_write(&bytes, record);
    if (save(results, "record.jsonl", &bytes, false, why) && staging_commit(&results->staging, why)) {
        write_closing_line(summary, &class, &results->changes);
    }
    buffer_free(&bytes);
    free(rescued);
    free(rows);
    return why->size == 0;
}

void results_free(Results *results) {
    if (results != NULL) {
        staging_close(&results->staging);
        roster_free(&results->roster);
        record_free(&results->record);
    }
    free(results);
}
