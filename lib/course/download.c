#include <errno.h>
#include <stdlib.h>

#include "huger/base/folders.h"
#include "huger/base/memory.h"
#include "huger/course/bundle.h"
#include "huger/course/download.h"

/* What the names in a download show. */
typedef struct {
    size_t votes[SITE_COUNT];
    Buffer top; /* the folder, with its slash, that holds everything; empty for none */
    bool begun;
} NameSurvey;

static bool survey_names(const char *path, NameSurvey *survey, Buffer *why) {
    Bundle *bundle = bundle_open(path, true, why);
    for (Span name; bundle != NULL && bundle_next(bundle, &name, why); survey->begun = true) {
        Handin handin;
        if (name.data[name.size - 1] != '/') {
            survey->votes[handin_parse(name, SITE_MOODLE, &handin)   ? SITE_MOODLE
                          : handin_parse(name, SITE_CANVAS, &handin) ? SITE_CANVAS
                                                                     : SITE_NONE]++;
        }
        const Span top = span_head(name, span_cut(&(Span){name.data, name.size}, '/').size + 1);
        if (!survey->begun && top.data[top.size - 1] == '/') {
            buffer_add(&survey->top, top);
        }
        survey->top.size = span_equal(top, buffer_span(&survey->top)) ? top.size : 0;
    }
    if (bundle != NULL) {
        bundle_close(bundle);
    }
    return why->size == 0;
}

static char *string_of(Span text) {
    return memory_printf("%.*s", (int)text.size, text.data);
}

static Student *student_for(Download *download, const Handin *handin, const char *work) {
    for (Student *student = download->students + download->count;
         download->count > 0 && student-- > download->students;) {
        if (student->site == handin->site && span_equal(span_of(student->id), handin->id)) {
            return student;
        }
    }
    download->students = memory_grow(download->students, download->count, sizeof *download->students);
    Student *student = &download->students[download->count++];
    *student = (Student){string_of(handin->student), string_of(handin->id), handin->site,
                         .folder = memory_printf("%s/%zu", work, download->count),
                         .drops_generated = download->drops_generated};
    mkdir(student->folder, S_IRWXU);
    return student;
}

/* Canvas names a second upload of huger.cpp huger-1.cpp. Returns the name, or NULL where a later upload has
 * it. */
static const char *name_upload(Student *student, const Handin *handin) {
    const Span file = handin->file;
    const char *dot = memchr(file.data, '.', file.size);
    const char *end = dot != NULL ? dot : span_end(file);
    const char *dash = memrchr(file.data, '-', (size_t)(end - file.data));
    const bool repeated =
        dash != NULL && dash > file.data && end - dash <= 3 && span_is_digits(span_between(dash + 1, end));
    char *name = memory_printf("%.*s%.*s", (int)((repeated ? dash : end) - file.data), file.data,
                               (int)(span_end(file) - end), end);
    for (Upload *upload = student->uploads;
         student->upload_count > 0 && upload < student->uploads + student->upload_count; upload++) {
        if (strcmp(upload->name, name) == 0) {
            const bool later = handin->attachment > upload->attachment;
            upload->attachment = later ? handin->attachment : upload->attachment;
            free(name);
            return later ? upload->name : NULL;
        }
    }
    student->uploads = memory_grow(student->uploads, student->upload_count, sizeof *student->uploads);
    student->uploads[student->upload_count++] = (Upload){name, handin->attachment};
    return name;
}

static void take_file(Student *student, const Handin *handin, Bundle *bundle, Buffer *bytes) {
    student->late |= handin->late;
    bool is_latest = handin->return_address.size > 0;
    for (size_t i = 0; i < student->upload_count; i++) {
        is_latest &= handin->attachment >= student->uploads[i].attachment;
    }
    if (is_latest) {
        free(student->return_address);
        student->return_address = string_of(handin->return_address);
    }
    if (student->refusal != NULL || handin->file.size == 0 ||
        handin->file.data[handin->file.size - 1] == '/') {
        return;
    }
    const char *renamed = handin->site == SITE_CANVAS ? name_upload(student, handin) : "";
    Buffer why = {0};
    if (renamed != NULL && bundle_read(bundle, MAX_SUBMISSION_BYTES - student->bytes, bytes, &why)) {
        student_add_file(student, *renamed != '\0' ? span_of(renamed) : handin->file, buffer_span(bytes));
    } else if (renamed != NULL) {
        student->refusal = memory_printf("a file cannot be read: %s", buffer_string(&why));
    }
    buffer_free(&why);
}

static int by_name(const void *a, const void *b) {
    const Student *x = a;
    const Student *y = b;
    const int order = strcmp(x->name, y->name);
    return order != 0 ? order : strcmp(x->id, y->id);
}

bool download_read(const char *path, bool alone, bool drops_generated, const char *work, Download *download,
                   Buffer *why) {
    NameSurvey survey = {0};
    *download = (Download){SITE_NONE, drops_generated, .count = 0};
    Bundle *bundle = alone || survey_names(path, &survey, why) ? bundle_open(path, !alone, why) : NULL;
    for (Site site = SITE_CANVAS; site < SITE_COUNT; site++) {
        download->site = survey.votes[site] > survey.votes[download->site] ? site : download->site;
    }
    /* A zip of a folder has the folder in it; a folder's only subfolder is a student's. */
    struct stat status;
    const size_t top = stat(path, &status) == 0 && !S_ISDIR(status.st_mode) ? survey.top.size : 0;
    Handin handin = {.student = span_of(path), .id = span_of(path)};
    if (alone && bundle != NULL) {
        student_for(download, &handin, work);
    }
    Buffer bytes = {0};
    for (Span name; bundle != NULL && download->count <= MAX_STUDENTS && bundle_next(bundle, &name, why);) {
        handin.file = name;
        const bool is_sites =
            !alone && download->site != SITE_NONE && handin_parse(name, download->site, &handin);
        const bool is_anyones =
            name.size > top && (download->site == SITE_NONE || name.data[name.size - 1] != '/');
        if (alone || is_sites || (is_anyones && handin_parse(span_after(name, top), SITE_NONE, &handin))) {
            take_file(student_for(download, &handin, work), &handin, bundle, &bytes);
        }
    }
    if (bundle != NULL) {
        bundle_close(bundle);
    }
    if (why->size == 0 && (download->count == 0 || download->count > MAX_STUDENTS)) {
        buffer_printf(why, download->count == 0 ? "it has no files" : "it has more than %d students",
                      MAX_STUDENTS);
    } else if (download->count > 0) {
        qsort(download->students, download->count, sizeof *download->students, by_name);
    }
    buffer_free(&bytes);
    buffer_free(&survey.top);
    return why->size == 0;
}

void download_free(Download *download) {
    for (size_t i = 0; i < download->count; i++) {
        Student *student = &download->students[i];
        for (size_t k = 0; k < student->upload_count; k++) {
            free(student->uploads[k].name);
        }
        free(student->uploads);
        free(student->name);
        free(student->id);
        free(student->return_address);
        free(student->folder);
        free(student->refusal);
    }
    free(download->students);
}
