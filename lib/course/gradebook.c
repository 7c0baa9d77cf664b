#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "class_page.h"
#include "huger/base/files.h"
#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/cli/output.h"
#include "huger/course/bundle.h"
#include "huger/course/gradebook.h"

enum { LONGEST_FILE_NAME = 200 };

struct Gradebook {
    const char *folder;
    Site site;
    const char *title;
    const ReportOptions *options;
    Buffer grades;
    Buffer upload;
    Buffer results;
    Buffer zipped;
    Zip *zip;
    size_t count;
    ClassPage class;
};

void mark_report(Buffer *out, const ReportOptions *options, const Student *student, const Mark *mark) {
    Buffer members = {0};
    buffer_text(&members, "\"student\":");
    json_add_string(&members, span_of(student->name));
    buffer_text(&members, ",\"id\":");
    json_add_string(&members, span_of(student->id));
    buffer_printf(&members, ",\"late\":%s,\"status\":\"%s\",", student->late ? "true" : "false",
                  STATUS_NAMES[mark->status]);
    buffer_printf(&members, "\"tests_passed\":%u,\"review\":", mark->verdict.tests_passed);
    if (mark->verdict.doubt != NULL) {
        json_add_string(&members, span_of(mark->verdict.doubt->message));
    }
    buffer_text(&members, mark->verdict.doubt != NULL ? "," : "null,");
    Report *report = report_new(options, out);
    report_add(report,
               &(Entry){student->name, .verdict = &mark->verdict, .members = buffer_string(&members)});
    report_close(report);
    buffer_free(&members);
}

Gradebook *gradebook_new(const char *folder, Site site, const char *title, const ReportOptions *options) {
    Gradebook *book = memory_zeroed(1, sizeof *book);
    *book = (Gradebook){folder, site, title, options, .count = 0};
    book->zip = zip_new(&book->zipped);
    buffer_text(&book->grades, "\xef\xbb\xbfstudent,id,late,status,score,max_score,mistake,message,review\n");
    if (site == SITE_CANVAS) {
        buffer_text(&book->upload, "Student,ID,Section,");
        csv_write_cell(&book->upload, title);
        buffer_printf(&book->upload, "\nPoints Possible,,,%.10g\n", rubric_max_score(options->rubric));
    } else {
        buffer_text(&book->upload, "Identifier,Grade,Last modified (grade),Feedback comments\n");
    }
    return book;
}

static bool save(const Gradebook *book, const char *subfolder, const char *name, Span bytes, Buffer *why) {
    char *folder = memory_printf("%s/%s", book->folder, subfolder);
    char *path = memory_printf("%s%s", folder, name);
    mkdir(folder, 0777);
    const int error = output_write_file(path, bytes);
    if (error != 0) {
        buffer_printf(why, "cannot write %s: %s", path, file_error_text(error));
    }
    free(folder);
    free(path);
    return error == 0;
}

static void add_rows(Gradebook *book, const Student *student, const Mark *mark) {
    const Verdict *verdict = &mark->verdict;
    const Fault *fault = verdict->ok ? NULL : verdict->causes->fault;
    char *score =
        mark->status == STATUS_NOT_GRADED ? memory_zeroed(1, 1) : memory_printf("%.10g", verdict->score);
    Buffer message = {0};
    if (fault != NULL) {
        feedback_write_fault(&message, fault);
    }
    buffer_text(&message, fault == NULL && verdict->note != NULL ? verdict->note : "");
    csv_write_cell(&book->grades, student->name);
    buffer_char(&book->grades, ',');
    csv_write_cell(&book->grades, student->id);
    buffer_printf(&book->grades, ",%s,%s,%s,%.10g,", student->late ? "true" : "false",
                  STATUS_NAMES[mark->status], score, verdict->max_score);
    csv_write_cell(&book->grades, fault != NULL ? mistake_of(fault) : "");
    buffer_char(&book->grades, ',');
    csv_write_cell(&book->grades, buffer_string(&message));
    buffer_char(&book->grades, ',');
    csv_write_cell(&book->grades, verdict->doubt != NULL ? verdict->doubt->message : "");
    buffer_char(&book->grades, '\n');
    if (student->site == SITE_CANVAS && mark->status != STATUS_NOT_GRADED && mark->verdict.doubt == NULL) {
        csv_write_cell(&book->upload, student->name);
        buffer_char(&book->upload, ',');
        csv_write_cell(&book->upload, student->id);
        buffer_printf(&book->upload, ",,%s\n", score);
    } else if (student->site == SITE_MOODLE && mark->status != STATUS_NOT_GRADED &&
               mark->verdict.doubt == NULL) {
        /* Moodle takes a comment for HTML, so it has none of the student's own text. */
        char *comment =
            memory_printf(fault == NULL ? "All is right." : "First to fix: %s. See the feedback file.",
                          fault == NULL ? "" : mistake_of(fault));
        buffer_printf(&book->upload, "Participant %s,%s,-,", student->id, score);
        csv_write_cell(&book->upload, comment);
        buffer_char(&book->upload, '\n');
        free(comment);
    }
    buffer_free(&message);
    free(score);
}

bool gradebook_add(Gradebook *book, const Student *student, const Mark *mark, Buffer *why) {
    ReportOptions options = *book->options;
    Buffer page = {0};
    options.format = REPORT_HTML;
    mark_report(&page, &options, student, mark);
    options.format = REPORT_JSON;
    mark_report(&book->results, &options, student, mark);
    add_rows(book, student, mark);
    if (student->return_address != NULL && mark->status != STATUS_NOT_GRADED && mark->verdict.doubt == NULL) {
        char *name = memory_printf("%s%sfeedback.html", student->return_address,
                                   student->site == SITE_MOODLE ? "file/" : "");
        zip_add(book->zip, name, buffer_span(&page));
        free(name);
    }
    /* A name that is cut short, or is not the site's, could be another student's too. */
    const size_t size = unicode_character_start(span_of(student->id), LONGEST_FILE_NAME);
    const bool is_unique = strlen(student->id) <= LONGEST_FILE_NAME && student->site == book->site;
    char *stem = memory_printf(is_unique ? "%.*s" : "%.*s~%zu", (int)size, student->id, ++book->count);
    char *page_name = memory_printf("%s.html", stem);
    char *output_name = memory_printf("%s.txt", stem);
    class_page_add(&book->class, options.visuals, student, mark, page_name);
    const bool saved = save(book, "feedback/", page_name, buffer_span(&page), why) &&
                       save(book, "outputs/", output_name, buffer_span(&mark->output), why);
    free(stem);
    free(page_name);
    free(output_name);
    buffer_free(&page);
    return saved;
}

bool gradebook_close(Gradebook *book, bool whole, Buffer *why) {
    Buffer index = {0};
    class_page_close(&book->class, book->options->visuals, book->title, &index);
    zip_close(book->zip);
    const struct {
        const char *name;
        Buffer *bytes;
        bool wanted;
    } files[] = {{"results.jsonl", &book->results, true},
                 {"index.html", &index, true},
                 {"feedback.zip", &book->zipped, book->site != SITE_NONE},
                 {"upload.csv", &book->upload, book->site != SITE_NONE},
                 {"grades.csv", &book->grades, true}};
    bool fine = true;
    for (size_t i = 0; i < LENGTH_OF(files); i++) {
        fine = fine && (!whole || !files[i].wanted ||
                        save(book, "", files[i].name, buffer_span(files[i].bytes), why));
        buffer_free(files[i].bytes);
    }
    free(book);
    return fine;
}
