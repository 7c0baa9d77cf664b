/* Opens and frees a results folder, and reads the instructor's own files. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/course/download/recoding.h"
#include "migration.h"
#include "results_state.h"

enum { MAX_TABLE_BYTES = 64 << 20 };

/* Decisions may be written before the first job, and a job that was killed may have left its lock. */
static int is_foreign(const struct dirent *entry) {
    const char *name = entry->d_name;
    return *name != '.' && !path_is_litter(span_of(name)) && strcmp(name, "decisions.csv") != 0 &&
           strcmp(name, RECORD_FOLDER) != 0;
}

static bool is_new_folder(const char *folder) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_foreign, NULL);
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    free(entries);
    return count == 0;
}

static bool open_without_record(Results *results, Buffer *why) {
    const ResultsOptions *options = results->options;
    if (is_new_folder(options->folder)) {
        return true;
    }
    Buffer lines = {0};
    store_read(&results->store, "results.jsonl", &lines);
    if (lines.size == 0) {
        buffer_printf(why, "%s has files, and is no results folder; give -o a new or empty one",
                      options->folder);
    } else if (!is_format_1(buffer_span(&lines))) {
        buffer_printf(
            why,
            "%s has lost its " RECORD_NAME
            "; put that back, or grade the submissions into a new folder and copy decisions.csv there",
            options->folder);
    } else {
        migrate_format_1(buffer_span(&lines), &results->store, options, &results->record, why);
    }
    buffer_free(&lines);
    return why->size == 0;
}

bool results_open(const ResultsOptions *options, Results **opened, Buffer *why) {
    Results *results = *opened = memory_zeroed(1, sizeof *results);
    results->options = options;
    if (!store_open(&results->store, options->folder, why)) {
        return false;
    }
    Buffer text = {0};
    Buffer reason = {0};
    if (store_read(&results->store, RECORD_NAME, &text)) {
        const bool is_read = record_parse(buffer_span(&text), &results->record, &reason);
        if (is_read && results->record.settings.count == 0) {
            migrate_format_2(buffer_span(&text), &results->store, options, &results->record, why);
        }
    } else if (errno == ENOENT) {
        open_without_record(results, why);
    } else {
        buffer_text(&reason, strerror(errno));
    }
    if (reason.size > 0) {
        buffer_printf(why, "cannot read %s/" RECORD_NAME ": %s", options->folder, buffer_string(&reason));
    }
    buffer_free(&text);
    buffer_free(&reason);
    return why->size == 0;
}

bool results_are_of_other_settings(const Results *results) {
    return results->record.count > 0 &&
           settings_difference(results->options->settings, &results->record.settings) != NULL;
}

static bool is_work(const void *context, Span name) {
    enum { SAMPLED_STUDENTS = 20 };
    const Results *results = context;
    bool found = false;
    for (size_t i = 0; i < MIN(results->record.count, SAMPLED_STUDENTS) && !found; i++) {
        const char *page = results->record.rows[i].page;
        char *folder = store_student_path(&results->store, FILE_SOURCES, page);
        char *path = memory_printf("%s/%.*s", folder, (int)name.size, name.data);
        found = !span_starts(name, page) && access(path, F_OK) == 0;
        free(path);
        free(folder);
    }
    return found;
}

static bool is_student(const void *context, Span id) {
    return record_find(&((const Results *)context)->record, id) != NULL;
}

void results_give_clues(const Results *results, DownloadClues *clues) {
    clues->title = results->record.site_title != NULL ? results->record.site_title : "";
    clues->site = results->record.site;
    clues->is_student = is_student;
    clues->is_work = is_work;
    clues->context = results;
}

bool results_read_decisions(const Results *results, Decision *decisions, Buffer *why) {
    const ResultsOptions *options = results->options;
    const double max_score = rubric_max_score(&options->rules->check.rubric);
    char *path = memory_printf("%s/decisions.csv", options->folder);
    Buffer text = {0};
    Buffer reason = {0};
    if (!read_saved_text(path, MAX_TABLE_BYTES, &text) && errno != ENOENT) {
        buffer_printf(why, "cannot read %s: %s", path, strerror(errno));
    } else if (!decisions_parse(buffer_span(&text), &results->record, max_score, decisions, &reason)) {
        buffer_printf(why, "%s:%s", path, buffer_string(&reason));
    }
    buffer_free(&text);
    buffer_free(&reason);
    free(path);
    return why->size == 0;
}

static bool try_decisions(const Results *results, Buffer *why) {
    Decision *decisions = memory_zeroed(results->record.count, sizeof *decisions);
    const bool are_fine = results_read_decisions(results, decisions, why);
    for (size_t i = 0; i < results->record.count; i++) {
        decision_free(&decisions[i]);
    }
    free(decisions);
    return are_fine;
}

static bool remember_roster(Results *results, const char *path, Buffer *why) {
    Record *record = &results->record;
    Buffer text = {0};
    if (!read_saved_text(path, MAX_TABLE_BYTES, &text)) {
        buffer_printf(why, "cannot read %s: %s", path, strerror(errno));
        buffer_free(&text);
        return false;
    }
    free(record->roster);
    free(record->roster_title);
    record->roster = buffer_take(&text);
    record->roster_title = NULL;
    return true;
}

static bool roster_has_column_for(Results *results, const char *title, Buffer *reason) {
    const Record *record = &results->record;
    roster_free(&results->roster);
    reason->size = 0;
    return roster_parse(span_of(record->roster), record, title, &results->roster, reason);
}

/* Where the title has changed to one that the remembered roster lacks, its old column goes on serving. */
static bool read_roster(Results *results, Buffer *why) {
    const ResultsOptions *options = results->options;
    Record *record = &results->record;
    if (options->roster != NULL && !remember_roster(results, options->roster, why)) {
        return false;
    }
    if (record->roster == NULL) {
        return true;
    }
    Buffer reason = {0};
    if (roster_has_column_for(results, options->title, &reason)) {
        free(record->roster_title);
        record->roster_title = memory_printf("%s", options->title);
    } else if (record->roster_title != NULL &&
               roster_has_column_for(results, record->roster_title, &reason)) {
        results->changes.old_column = record->roster_title;
    } else {
        buffer_printf(why, "--roster %s: %s",
                      options->roster != NULL ? options->roster : "as it was last given",
                      buffer_string(&reason));
    }
    buffer_free(&reason);
    return why->size == 0;
}

/* A mistyped id would make up a student who could never be taken out again. */
static bool check_added_id(const Results *results, Buffer *why) {
    const Record *record = &results->record;
    const Roster *roster = &results->roster;
    if (results->added_id == NULL || !site_takes_uploads(record->site)) {
        return true;
    }
    bool is_sites = record->roster == NULL && span_is_digits(span_of(results->added_id));
    for (size_t line = 0; line < roster->table.count; line++) {
        is_sites |= roster->owners[line] == record->count - 1;
    }
    if (!is_sites) {
        buffer_printf(why, "--as: no student has the id '%s'; grades.csv lists the ids", results->added_id);
    }
    return is_sites;
}

bool results_prepare(Results *results, Buffer *why) {
    if (results->record.count == 0) {
        buffer_printf(why, "%s has no results yet; give a download", results->options->folder);
        return false;
    }
    results->row_changes = memory_zeroed(results->record.count, sizeof *results->row_changes);
    return read_roster(results, why) && check_added_id(results, why) && try_decisions(results, why);
}

void results_free(Results *results) {
    if (results == NULL) {
        return;
    }
    store_close(&results->store);
    roster_free(&results->roster);
    record_free(&results->record);
    student_names_free(&results->changes.older);
    free(results->changes.changed_key);
    free(results->changes.saved_grades);
    free(results->row_changes);
    free(results);
}
