/* Decides whose uploads a job grades, and gives each of those students a row. */
#include <stdlib.h>

#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "results_state.h"

enum { QUOTED_BYTES = 60 };

static void add_value(Buffer *out, const char *value) {
    if (*value == '\0') {
        buffer_text(out, "not set");
        return;
    }
    char *excerpt = unicode_excerpt(span_of(value), QUOTED_BYTES);
    buffer_printf(out, "'%s'", excerpt);
    free(excerpt);
}

/* Adds "assignment.sizes was '1 2' and is now '1 2 3'". */
static void add_difference(Buffer *out, const Results *results) {
    const Settings *now = results->options->settings;
    const char *key = settings_difference(now, &results->record.settings);
    buffer_printf(out, "%s was ", key);
    add_value(out, settings_get(&results->record.settings, key));
    buffer_text(out, " and is now ");
    add_value(out, settings_get(now, key));
}

bool results_may_take_uploads(const Results *results, Buffer *why) {
    if (!results_are_of_other_settings(results)) {
        return true;
    }
    buffer_printf(why, "%s was graded under another assignment: ", results->options->folder);
    add_difference(why, results);
    buffer_text(why, "; give -o a new folder, or first regrade this one by running the same command with no "
                     "submissions");
    return false;
}

static bool check_site(Results *results, const Download *download, Buffer *why) {
    Record *record = &results->record;
    const char *folder = results->options->folder;
    if (record->count > 0 && download->site != record->site) {
        buffer_printf(
            why,
            "%s has grades from another course site (%s, and now %s); name the files as before, say "
            "whose they are with --as, or give -o a new folder",
            folder, SITE_NAMES[record->site], SITE_NAMES[download->site]);
        return false;
    }
    const bool has_titles = record->site_title != NULL && download->title != NULL;
    if (has_titles && strcmp(record->site_title, download->title) != 0) {
        buffer_printf(why,
                      "%s has grades for Blackboard's files that start '%s', and these start '%s'; give -o a "
                      "new folder",
                      folder, record->site_title, download->title);
        return false;
    }
    record->site = download->site;
    if (record->site_title == NULL && download->title != NULL) {
        record->site_title = memory_printf("%s", download->title);
    }
    return true;
}

static void replace_text(char **text, const char *with) {
    free(*text);
    *text = memory_printf("%s", with);
}

static void add_row(Results *results, const Student *student) {
    *record_add(&results->record) = (StudentRow){.id = memory_printf("%s", student->id),
                                                 .name = memory_printf("%s", student->name),
                                                 .page = page_name_for(student->id)};
    results->changes.added++;
}

static bool read_failed(const char *path, Buffer *reason, Buffer *why) {
    buffer_printf(why, "cannot read %s: %s", path, buffer_string(reason));
    buffer_free(reason);
    return false;
}

bool results_take_download(Results *results, const char *path, const DownloadClues *clues, Download *download,
                           Buffer *why) {
    Buffer reason = {0};
    if (!download_read(path, clues, download, &reason)) {
        return read_failed(path, &reason, why);
    }
    if (!check_site(results, download, why)) {
        return false;
    }
    results->changes.kind = JOB_DOWNLOAD;
    size_t admitted = 0;
    for (size_t i = 0; i < download->count; i++) {
        Student *student = &download->students[i];
        const StudentRow *row = record_find(&results->record, span_of(student->id));
        if (row == NULL) {
            add_row(results, student);
        } else if (upload_is_older(&row->uploads, student->upload.order, upload_hash(&student->upload))) {
            student_names_add(&results->changes.older, row);
            student_free(student);
            continue;
        } else {
            replace_text(&student->id, row->id);
        }
        download->students[admitted++] = *student;
    }
    download->count = admitted;
    const StudentRow *twin = record_index(&results->record);
    if (twin != NULL) {
        buffer_printf(why,
                      "%s has two students whose id is %s, with its accents saved in two ways; rename one",
                      path, twin->id);
    }
    return twin == NULL;
}

/* An upload that does not come in a download does not say who the student is. */
static void take_identity(Student *student, const StudentRow *row) {
    replace_text(&student->id, row->id);
    replace_text(&student->name, row->name);
    if (*row->return_name != '\0') {
        replace_text(&student->return_name, row->return_name);
    }
    student->late |= row->late;
}

bool results_take_upload_as(Results *results, const char *id, const char *path, const DownloadClues *clues,
                            Download *download, Buffer *why) {
    Buffer reason = {0};
    if (!download_add_student(path, BUNDLE_UNOPENED, id, clues, download, &reason)) {
        return read_failed(path, &reason, why);
    }
    results->changes.kind = JOB_ONE_UPLOAD;
    const StudentRow *row = record_find(&results->record, span_of(id));
    if (row != NULL) {
        take_identity(download->students, row);
    } else {
        results->added_id = id;
        add_row(results, download->students);
        record_index(&results->record);
    }
    results->changes.whose = download->students->name;
    return true;
}

/* Someone who has no grade has none that could be stale, so they need no upload. */
static bool check_uploads_are_stored(const Results *results, Buffer *why) {
    const Record *record = &results->record;
    StudentNames lacking = {0};
    for (const StudentRow *row = record->rows; row < record->rows + record->count; row++) {
        if (row->result.status != STATUS_NOT_GRADED && !store_has(&results->store, FILE_UPLOAD, row->page)) {
            student_names_add(&lacking, row);
        }
    }
    if (lacking.count > 0) {
        buffer_printf(why, "%s needs a regrade, as ", results->options->folder);
        add_difference(why, results);
        buffer_text(why, ", but it does not have the work of ");
        student_names_write(why, &lacking);
        buffer_text(why, "; give their newest submissions with the assignment as it was and then run this "
                         "again, or give the download and a new folder");
    }
    student_names_free(&lacking);
    return why->size == 0;
}

bool results_take_stored_uploads(Results *results, const DownloadClues *clues, Download *download,
                                 Buffer *why) {
    const Record *record = &results->record;
    if (!check_uploads_are_stored(results, why)) {
        return false;
    }
    results->changes.kind = JOB_REGRADE;
    results->changes.old_max_score = json_number_at(span_of(record->rows->result.json), "max_score");
    const Span key = span_of(settings_difference(results->options->settings, &record->settings));
    /* The aspects share the points, so the first whose share has changed need not be the one that was edited.
     */
    const Span points = span_of("grading.points");
    results->changes.changed_key = memory_string(span_starts(key, points.data) ? points : key);
    for (const StudentRow *row = record->rows; row < record->rows + record->count && why->size == 0; row++) {
        if (!store_has(&results->store, FILE_UPLOAD, row->page)) {
            continue;
        }
        char *path = store_student_path(&results->store, FILE_UPLOAD, row->page);
        Buffer reason = {0};
        if (download_add_student(path, BUNDLE_CONTENTS, row->id, clues, download, &reason)) {
            take_identity(&download->students[download->count - 1], row);
        } else {
            read_failed(path, &reason, why);
        }
        free(path);
    }
    return why->size == 0;
}
