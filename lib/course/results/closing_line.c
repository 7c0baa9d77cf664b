#include "closing_line.h"

static void add_count(Buffer *out, size_t count, const char *what) {
    if (count > 0) {
        buffer_printf(out, ", %zu %s", count, what);
    }
}

static void add_counts(Buffer *out, const ClassView *class) {
    size_t passed = 0;
    size_t kinds[GRADE_MISSING + 1] = {0};
    for (size_t i = 0; i < class->count; i++) {
        passed += class->members[i].grade.passed;
        kinds[class->members[i].grade.kind]++;
    }
    buffer_printf(out, "%zu of %zu with full marks", passed, class->count);
    add_count(out, kinds[GRADE_HELD], "held for review");
    add_count(out, kinds[GRADE_DECIDED], "decided");
    add_count(out, kinds[GRADE_MISSING], "not graded");
}

static bool has_decided_points(const ClassView *class) {
    for (size_t i = 0; i < class->count; i++) {
        if (grade_is_changed(&class->members[i].grade)) {
            return true;
        }
    }
    return false;
}

static void add_what_was_done(Buffer *out, const ClassView *class, const Changes *changes) {
    if (changes->kind == JOB_DECISIONS) {
        return;
    }
    if (changes->kind == JOB_REGRADE) {
        buffer_printf(out, "; regraded everyone, as %s has changed", changes->changed_key);
        if (changes->old_max_score != class->max_score && has_decided_points(class)) {
            buffer_printf(out,
                          "; check decisions.csv, whose points were out of %.10g and now count out of %.10g",
                          changes->old_max_score, class->max_score);
        }
        return;
    }
    if (changes->kind == JOB_ONE_UPLOAD) {
        buffer_printf(out, "; read as the upload of %s", changes->whose);
    } else if (class->site == SITE_NONE) {
        buffer_text(out, "; read as a file or folder each");
    } else {
        buffer_printf(out, "; read as %s's download", SITE_NAMES[class->site]);
    }
    if (changes->added < class->count) {
        buffer_printf(out, ": %zu new, %zu replaced, %zu kept", changes->added, changes->replaced,
                      class->count - changes->added - changes->replaced);
    }
    if (changes->older.count > 0) {
        buffer_text(out, "; passed over an older upload from ");
        student_names_write(out, &changes->older);
        buffer_text(out, " (--as would grade it)");
    }
}

static const char *next_step_on_canvas(const ClassView *class) {
    if (class_is_anonymous(class)) {
        return ", and give Canvas feedback.zip; it imports no anonymous grades, so there is no upload.csv";
    }
    if (class->roster == NULL) {
        return ", and give Canvas feedback.zip; upload.csv needs --roster with the export of Canvas's "
               "gradebook";
    }
    return ", and give Canvas upload.csv and feedback.zip";
}

static void add_next_step_on_moodle(Buffer *out, const Roster *roster) {
    if (roster == NULL) {
        buffer_text(out,
                    "; upload.csv needs --roster with Moodle's grading worksheet, and so does feedback.zip");
        return;
    }
    if (!roster_has_groups(roster)) {
        buffer_text(out, ", and give Moodle upload.csv and then feedback.zip");
    } else if (roster->comment_column != SIZE_MAX) {
        buffer_text(out, ", and give Moodle upload.csv, whose comments have the groups' feedback");
    } else {
        buffer_text(out, ", and give Moodle upload.csv; the groups' feedback needs a worksheet with Feedback "
                         "comments");
    }
    buffer_text(out,
                "; for a regrade, tick Moodle's box that allows updating records modified more recently");
}

static void add_unlisted(Buffer *out, const ClassView *class) {
    StudentNames unlisted = {0};
    for (size_t i = 0; i < class->count; i++) {
        if (!class->sorted[i]->is_in_roster) {
            student_names_add(&unlisted, class->sorted[i]->grade.row);
        }
    }
    if (unlisted.count > 0) {
        buffer_text(out, "; not in the roster, so not uploaded: ");
        student_names_write(out, &unlisted);
    }
    student_names_free(&unlisted);
}

void write_closing_line(Buffer *out, const ClassView *class, const Changes *changes) {
    add_counts(out, class);
    add_what_was_done(out, class, changes);
    buffer_text(out, "; see index.html and grades.csv");
    if (class->site == SITE_CANVAS) {
        buffer_text(out, next_step_on_canvas(class));
    } else if (class->site == SITE_MOODLE) {
        add_next_step_on_moodle(out, class->roster);
    }
    if (changes->old_column != NULL) {
        buffer_printf(out, "; the roster has no column for this title, so upload.csv is still for '%s'",
                      changes->old_column);
    }
    if (class->roster != NULL) {
        add_unlisted(out, class);
    }
    if (changes->saved_grades != NULL) {
        buffer_printf(out, "; your changed grades.csv is now %s, and scores of your own go in decisions.csv",
                      changes->saved_grades);
    }
    buffer_char(out, '\n');
}
