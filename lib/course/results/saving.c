/* Ends a job: applies the decisions, writes every file that follows from the record, and saves them all. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "results_state.h"

static int by_name(const void *a, const void *b) {
    const StudentRow *x = (*(const Member *const *)a)->grade.row;
    const StudentRow *y = (*(const Member *const *)b)->grade.row;
    const int order = strcmp(x->name, y->name);
    return order != 0 ? order : strcmp(x->id, y->id);
}

static void add_roster_names(const Roster *roster, Member *members) {
    for (size_t line = 0; line < roster->table.count; line++) {
        if (roster->owners[line] != SIZE_MAX) {
            Buffer *names = &members[roster->owners[line]].roster_names;
            char *name = roster_name(roster, line);
            buffer_printf(names, "%s%s", names->size > 0 ? "; " : "", name);
            members[roster->owners[line]].is_in_roster = true;
            free(name);
        }
    }
}

static ClassView view_of(Results *results, const Decision *decisions) {
    const ResultsOptions *options = results->options;
    const Rubric *rubric = &options->rules->check.rubric;
    Record *record = &results->record;
    Member *members = memory_zeroed(record->count, sizeof *members);
    const Member **sorted = memory_zeroed(record->count, sizeof(const Member *));
    for (size_t i = 0; i < record->count; i++) {
        row_remember_decision(&record->rows[i], &decisions[i], &results->row_changes[i], rubric);
        members[i].grade = grade_of(&record->rows[i], &decisions[i], rubric);
        sorted[i] = &members[i];
    }
    qsort(sorted, record->count, sizeof(const Member *), by_name);
    add_roster_names(&results->roster, members);
    return (ClassView){.members = members,
                       .sorted = sorted,
                       .count = record->count,
                       .site = record->site,
                       .title = options->title,
                       .command = options->command,
                       .max_score = rubric_max_score(rubric),
                       .visuals = options->report->visuals,
                       .roster = record->roster != NULL ? &results->roster : NULL,
                       .store = &results->store};
}

static void view_free(ClassView *class) {
    for (size_t i = 0; i < class->count; i++) {
        grade_free(&class->members[i].grade);
        buffer_free(&class->members[i].roster_names);
    }
    free(class->members);
    free(class->sorted);
}

/* Most jobs change few pages, so the others stay where they are. */
static bool draft_student_pages(const ClassView *class, Buffer *why) {
    Buffer page = {0};
    Buffer present = {0};
    for (size_t i = 0; i < class->count && why->size == 0; i++) {
        const Grade *grade = &class->members[i].grade;
        page.size = present.size = 0;
        write_student_page(&page, class, grade);
        store_read_student(class->store, FILE_FEEDBACK, grade->row->page, page.size, &present);
        if (!span_equal(buffer_span(&page), buffer_span(&present))) {
            store_put_student(class->store, FILE_FEEDBACK, grade->row->page, buffer_span(&page), why);
        }
    }
    buffer_free(&page);
    buffer_free(&present);
    return why->size == 0;
}

static bool draft_class_files(const ClassView *class, Buffer *why) {
    static const struct {
        const char *name;
        void (*write)(Buffer *out, const ClassView *class);
    } FILES[] = {{"feedback.zip", write_feedback_zip},
                 {"upload.csv", write_upload},
                 {"index.html", write_class_page},
                 {"lecture.html", write_lecture_page},
                 {"results.jsonl", write_results}};
    Buffer bytes = {0};
    for (size_t i = 0; i < LENGTH_OF(FILES) && why->size == 0; i++) {
        bytes.size = 0;
        FILES[i].write(&bytes, class);
        if (bytes.size > 0) {
            store_put(class->store, FILES[i].name, buffer_span(&bytes), why);
        }
    }
    buffer_free(&bytes);
    return why->size == 0;
}

/* An instructor may have changed scores in grades.csv itself. */
static bool rescue_edited_grades(Results *results, Buffer *why) {
    const char *folder = results->options->folder;
    Buffer old = {0};
    const bool exists = store_read(&results->store, "grades.csv", &old);
    const uint64_t hash = span_hash(0, buffer_span(&old));
    if (exists && hash != results->record.grades_hash) {
        char *name = memory_printf("grades-%08" PRIx64 ".csv", hash & UINT32_MAX);
        results->changes.saved_grades = name;
        if (!folder_put(folder, span_of(name), buffer_span(&old), 0666)) {
            buffer_printf(why, "cannot write %s/%s: %s", folder, name, strerror(errno));
        }
    }
    buffer_free(&old);
    return why->size == 0;
}

static bool draft_grades_and_record(Results *results, const ClassView *class, Buffer *why) {
    Record *record = &results->record;
    Buffer grades = {0};
    Buffer text = {0};
    write_grades(&grades, class);
    record->grades_hash = span_hash(0, buffer_span(&grades));
    settings_free(&record->settings);
    record->settings = settings_copy(results->options->settings);
    record_write(&text, record);
    const bool is_drafted = store_put(&results->store, "grades.csv", buffer_span(&grades), why) &&
                            store_put(&results->store, RECORD_NAME, buffer_span(&text), why);
    buffer_free(&grades);
    buffer_free(&text);
    return is_drafted;
}

static bool is_all_well(const Results *results, const ClassView *class) {
    for (size_t i = 0; i < class->count; i++) {
        const Grade *grade = &class->members[i].grade;
        const bool must_pass = results->changes.kind == JOB_DECISIONS || results->row_changes[i].was_graded;
        if (!grade_is_final(grade) || (must_pass && !grade->passed)) {
            return false;
        }
    }
    return true;
}

bool results_save(Results *results, Buffer *summary, bool *all_well, Buffer *why) {
    const size_t count = results->record.count;
    Decision *decisions = memory_zeroed(count, sizeof *decisions);
    if (results_read_decisions(results, decisions, why)) {
        ClassView class = view_of(results, decisions);
        if (draft_student_pages(&class, why) && draft_class_files(&class, why) &&
            rescue_edited_grades(results, why) && draft_grades_and_record(results, &class, why) &&
            store_save(&results->store, site_takes_uploads(class.site), why)) {
            write_closing_line(summary, &class, &results->changes);
            *all_well = is_all_well(results, &class);
        }
        view_free(&class);
    }
    for (size_t i = 0; i < count; i++) {
        decision_free(&decisions[i]);
    }
    free(decisions);
    return why->size == 0;
}
