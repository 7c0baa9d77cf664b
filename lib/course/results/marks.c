/* Takes one student's mark into their row, and their files into the draft. */
#include <errno.h>
#include <stdlib.h>

#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/course/marking/mark_report.h"
#include "results_state.h"

static char *report_as(ReportFormat format, const Results *results, const Student *student,
                       const Mark *mark) {
    ReportOptions options = *results->options->report;
    options.format = format;
    Buffer report = {0};
    mark_report(&report, &options, student, mark);
    /* A buffer has room to spare, which a class's worth of them would add up. */
    char *exact = memory_string(buffer_span(&report));
    buffer_free(&report);
    return exact;
}

static CheckResult result_of(const Results *results, const Student *student, const Mark *mark) {
    const ResultsOptions *options = results->options;
    const Verdict *verdict = &mark->verdict;
    Buffer message = {0};
    Buffer example = {0};
    if (!verdict->ok) {
        feedback_write_fault(&message, verdict->causes->fault);
        write_example(&example, options->report->visuals, options->rules->check.replay.read.names,
                      verdict->causes->fault);
    } else if (verdict->note != NULL) {
        buffer_text(&message, verdict->note);
    }
    CheckResult result = {.message = buffer_take(&message),
                          .report = report_as(REPORT_TEXT, results, student, mark),
                          .example = buffer_take(&example)};
    char *json = report_as(REPORT_JSON, results, student, mark);
    json[strcspn(json, "\n")] = '\0';
    check_result_take_json(&result, json);
    return result;
}

static bool file_holds(const char *path, const Buffer *bytes) {
    Buffer stored = {0};
    const bool holds =
        file_read_small(path, bytes->size, &stored) && span_equal(buffer_span(&stored), buffer_span(bytes));
    buffer_free(&stored);
    return holds;
}

/* An earlier release kept no hash of an upload, so it is known by its output and by any sources. */
static bool gives_the_stored_files(const Store *store, const StudentRow *row, const Mark *mark) {
    char *output = store_student_path(store, FILE_OUTPUT, row->page);
    char *sources = store_student_path(store, FILE_SOURCES, row->page);
    bool is_same = mark->status == row->result.status && file_holds(output, &mark->output);
    const size_t count = store_has(store, FILE_SOURCES, row->page) ? mark->files.count : 0;
    for (size_t i = 0; i < count && is_same; i++) {
        char *path = memory_printf("%s/%s", sources, mark->files.files[i].path);
        is_same = file_holds(path, &mark->files.files[i].bytes);
        free(path);
    }
    free(output);
    free(sources);
    return is_same;
}

static void note_upload(Results *results, StudentRow *row, const Student *student, const Mark *mark) {
    UploadHistory *history = &row->uploads;
    const uint64_t hash = upload_hash(&student->upload);
    const bool is_first = row->result.json == NULL;
    const bool is_same = history->hash != 0 ? hash == history->hash
                                            : !is_first && gives_the_stored_files(&results->store, row, mark);
    if (!is_first && !is_same) {
        RowChange *change = &results->row_changes[row - results->record.rows];
        change->has_new_upload = true;
        change->old_upload_needed_review =
            result_needs_review(&row->result, &results->options->rules->check.rubric);
        history->replaced =
            memory_grow(history->replaced, history->replaced_count, sizeof *history->replaced);
        history->replaced[history->replaced_count++] = history->hash;
    }
    history->hash = hash;
    history->order = MAX(history->order, student->upload.order);
    results->changes.replaced += !is_first;
}

static bool store_upload(const Store *store, const StudentRow *row, const Student *student, Buffer *why) {
    Buffer zip = {0};
    if (upload_pack(&student->upload, &zip)) {
        store_put_student(store, FILE_UPLOAD, row->page, buffer_span(&zip), why);
    } else {
        buffer_printf(why, "cannot read back the files of %s (see TMPDIR): %s", student->name,
                      strerror(errno));
    }
    buffer_free(&zip);
    return why->size == 0;
}

static bool store_sources(const Store *store, const StudentRow *row, const FileSet *files, Buffer *why) {
    char *folder = student_file_name(FILE_SOURCES, row->page);
    bool is_stored = !store_has(store, FILE_SOURCES, row->page) || store_put_folder(store, folder, why);
    for (size_t i = 0; i < files->count && is_stored; i++) {
        char *name = memory_printf("%s/%s", folder, files->files[i].path);
        is_stored = store_put(store, name, buffer_span(&files->files[i].bytes), why);
        free(name);
    }
    free(folder);
    return is_stored;
}

static void fill_row(const Results *results, StudentRow *row, const Student *student, const Mark *mark) {
    free(row->name);
    free(row->return_name);
    check_result_free(&row->result);
    row->name = memory_printf("%s", student->name);
    row->return_name = memory_printf("%s", student->return_name != NULL ? student->return_name : "");
    row->late = student->late;
    row->result = result_of(results, student, mark);
}

bool results_add(Results *results, const Student *student, const Mark *mark, Buffer *why) {
    const Store *store = &results->store;
    StudentRow *row = record_find(&results->record, span_of(student->id));
    const bool is_regrade = results->changes.kind == JOB_REGRADE;
    const bool has_grade = row->result.json != NULL && row->result.status != STATUS_NOT_GRADED;
    if (mark->status == STATUS_NOT_GRADED && has_grade) {
        if (is_regrade) {
            buffer_text(why, "not everyone could be regraded, so the grades are left as they were");
        }
        return !is_regrade;
    }
    if (!is_regrade) {
        note_upload(results, row, student, mark);
        if (!student->is_unlucky && !store_upload(store, row, student, why)) {
            return false;
        }
    }
    results->row_changes[row - results->record.rows].was_graded = true;
    fill_row(results, row, student, mark);

    char *page = report_as(REPORT_HTML, results, student, mark);
    const bool is_stored =
        store_put_student(store, FILE_AUTOMATIC_PAGE, row->page, span_of(page), why) &&
        store_put_student(store, FILE_OUTPUT, row->page, buffer_span(&mark->output), why) &&
        store_sources(store, row, &mark->files, why);
    free(page);
    return is_stored;
}
