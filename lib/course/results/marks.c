/* Takes one student's mark into their row, and their files into the draft. */
#include <errno.h>
#include <stdlib.h>

#include "examples.h"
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

/* An earlier release kept no hash of an upload. Such a one is known by what came of it: the files that were
 * built or, where there are none, the output. */
static uint64_t outcome_hash(const FileSet *built, const Buffer *output) {
    return built->count > 0 ? file_set_hash(built) : span_hash(0, buffer_span(output));
}

static uint64_t stored_outcome_hash(const Store *store, const StudentRow *row) {
    char *folder = store_student_path(store, FILE_SOURCES, row->page);
    FileSet built = {0};
    Buffer output = {0};
    file_set_read(&built, folder, SIZE_MAX);
    store_read_student(store, FILE_OUTPUT, row->page, SIZE_MAX, &output);
    const uint64_t hash = outcome_hash(&built, &output);
    file_set_free(&built);
    buffer_free(&output);
    free(folder);
    return hash;
}

static void note_upload(Results *results, StudentRow *row, const Student *student, const Mark *mark) {
    UploadHistory *history = &row->uploads;
    if (row->result.json != NULL) {
        uint64_t old = history->hash;
        uint64_t new = upload_hash(&student->upload);
        if (old == 0) {
            const bool has_sources = store_has(&results->store, FILE_SOURCES, row->page);
            old = stored_outcome_hash(&results->store, row);
            new = outcome_hash(has_sources ? &mark->files : &(FileSet){0}, &mark->output);
        }
        if (new != old) {
            results->row_changes[row - results->record.rows].has_new_upload = true;
            history->replaced = memory_grow(history->replaced, history->replaced_count, sizeof old);
            history->replaced[history->replaced_count++] = old;
        }
        results->changes.replaced++;
    }
    history->hash = upload_hash(&student->upload);
    history->order = MAX(history->order, student->upload.order);
}

/* Other older uploads are passed over before they are graded. */
static bool was_replaced_since_earlier_release(const StudentRow *row, const Student *student,
                                               const Mark *mark) {
    return upload_hash(&student->upload) != row->uploads.hash &&
           upload_is_older(&row->uploads, student->upload.order, outcome_hash(&mark->files, &mark->output));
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
    if (results->changes.kind == JOB_DOWNLOAD && was_replaced_since_earlier_release(row, student, mark)) {
        student_names_add(&results->changes.older, row);
        return true;
    }
    if (!is_regrade) {
        note_upload(results, row, student, mark);
        if (!student->is_unlucky && !store_upload(store, row, student, why)) {
            return false;
        }
    }
    RowChange *change = &results->row_changes[row - results->record.rows];
    const Rubric *rubric = &results->options->rules->check.rubric;
    change->was_graded = true;
    change->replaced_a_grade = has_grade;
    change->old_grade_needed_review = has_grade && result_needs_review(&row->result, rubric);
    fill_row(results, row, student, mark);

    char *page = report_as(REPORT_HTML, results, student, mark);
    const bool is_stored =
        store_put_student(store, FILE_AUTOMATIC_PAGE, row->page, span_of(page), why) &&
        store_put_student(store, FILE_OUTPUT, row->page, buffer_span(&mark->output), why) &&
        store_sources(store, row, &mark->files, why);
    free(page);
    return is_stored;
}
