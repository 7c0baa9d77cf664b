#include <stdlib.h>
#include <unistd.h>

#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "migration.h"
#include "page_parts.h"

/* Takes the last field off "Lab 3; python; hanoi; ...", as a new string. A dash stands for an empty one. The
 * fields are taken from the end because the title, which is first, may hold the separator. */
static char *take_last_field(Span *rest) {
    size_t start = rest->size;
    while (start > 0 && !span_starts(span_after(*rest, start - 1), "; ")) {
        start--;
    }
    const Span field = span_after(*rest, start > 0 ? start + 1 : 0);
    *rest = span_head(*rest, start > 0 ? start - 1 : 0);
    return memory_string(span_is(field, "-") ? span_of("") : field);
}

static void take_setting(Span *rest, const char *key, const char *prefix, Settings *settings) {
    char *field = take_last_field(rest);
    settings_set(settings, key, span_after(span_of(field), strlen(prefix)).data);
    free(field);
}

/* "31 tests 60" */
static void take_tests(Span *rest, Settings *settings) {
    char *field = take_last_field(rest);
    const char *last_blank = strrchr(field, ' ');
    settings_set(settings, "assignment.tests.points", last_blank != NULL ? last_blank + 1 : "");
    field[strcspn(field, " ")] = '\0';
    settings_set(settings, "assignment.tests.count", field);
    free(field);
}

/* Each is "rules 20", or "no format 0" where it was not required. */
static void take_aspects(Span *rest, Settings *settings) {
    Aspects required = 0;
    for (size_t aspect = ASPECT_COUNT; aspect-- > 0;) {
        char *field = take_last_field(rest);
        char *key = memory_printf("grading.points.%s", ASPECT_NAMES[aspect]);
        const char *last_blank = strrchr(field, ' ');
        settings_set(settings, key, last_blank != NULL ? last_blank + 1 : "");
        if (!span_starts(span_of(field), "no ")) {
            required |= 1U << aspect;
        }
        free(key);
        free(field);
    }
    settings_set_required(settings, required);
}

static void take_settings(Span description, Settings *settings) {
    take_setting(&description, "grading.scoring", "", settings);
    take_tests(&description, settings);
    take_aspects(&description, settings);
    take_setting(&description, "assignment.allow", "", settings);
    take_setting(&description, "assignment.goal", "", settings);
    take_setting(&description, "assignment.start", "", settings);
    take_setting(&description, "assignment.pegs", "", settings);
    take_setting(&description, "assignment.sizes", "sizes ", settings);
    take_setting(&description, "assignment.puzzle", "", settings);
    take_setting(&description, "assignment.language", "", settings);
    char *title = memory_string(description);
    settings_set(settings, "assignment.title", title);
    free(title);
}

/* Format 2 wrote the decision into the page itself, below a link to the class's grades. */
static bool keep_automatic_page(const Store *store, const StudentRow *row, Buffer *why) {
    Buffer page = {0};
    if (store_read_student(store, FILE_FEEDBACK, row->page, SIZE_MAX, &page)) {
        page_replace_part(&page, "<nav>", "</nav>\n", "");
        page_replace_part(&page, "<!--decision-->", "<!--/decision-->", "");
        store_put_student(store, FILE_AUTOMATIC_PAGE, row->page, buffer_span(&page), why);
    }
    buffer_free(&page);
    return why->size == 0;
}

static bool pack_sources(const Store *store, const StudentRow *row, Packer *zip) {
    char *folder = store_student_path(store, FILE_SOURCES, row->page);
    FileSet files = {0};
    const bool is_whole = file_set_read(&files, folder, SIZE_MAX);
    for (size_t i = 0; i < files.count; i++) {
        packer_add(zip, files.files[i].path, buffer_span(&files.files[i].bytes));
    }
    file_set_free(&files);
    free(folder);
    return is_whole;
}

/* The file's own name is lost, so it gets one that the assignment's first pattern matches. */
static bool pack_output(const Store *store, const StudentRow *row, const char *patterns, Packer *zip) {
    Span rest = span_of(patterns != NULL ? patterns : "output.txt");
    char *name = memory_string(span_cut(&rest, '\n'));
    for (char *wildcard; (wildcard = strpbrk(name, "*?")) != NULL;) {
        *wildcard = 'x';
    }
    Buffer output = {0};
    const bool is_whole = (patterns == NULL || path_matches(name, patterns)) &&
                          store_read_student(store, FILE_OUTPUT, row->page, SIZE_MAX, &output);
    packer_add(zip, name, buffer_span(&output));
    buffer_free(&output);
    free(name);
    return is_whole;
}

/* What was built stands in for what was handed in, and so does the output where that is what students hand
 * in. A student who had no source and has no files handed in nothing that could be graded. */
static bool rebuild_upload(const Store *store, const ResultsOptions *options, const StudentRow *row,
                           Buffer *why) {
    const Assignment *assignment = options->rules->assignment;
    const bool hands_in_output = !assignment_runs_programs(assignment);
    char *all_sources = store_path(store, "sources");
    const bool keeps_sources = access(all_sources, F_OK) == 0;
    free(all_sources);

    Buffer bytes = {0};
    Packer *zip = packer_new(&bytes, ".zip");
    bool is_rebuilt = false;
    if (store_has(store, FILE_SOURCES, row->page)) {
        is_rebuilt = pack_sources(store, row, zip);
    } else if (row->result.status == STATUS_NO_SOURCE) {
        is_rebuilt = keeps_sources;
    } else if (hands_in_output && row->result.status == STATUS_RAN) {
        is_rebuilt = pack_output(store, row, assigned(assignment, ASSIGNED_SOURCES), zip);
    }
    packer_close(zip);
    if (is_rebuilt) {
        store_put_student(store, FILE_UPLOAD, row->page, buffer_span(&bytes), why);
    }
    buffer_free(&bytes);
    return why->size == 0;
}

bool migrate_student(const Store *store, const ResultsOptions *options, StudentRow *row, Buffer *why) {
    /* The name of their feedback for Canvas has the number of an attachment of their last upload. */
    Handin handin = {0};
    if (site_name_parse(SITE_CANVAS, span_of(row->return_name), &handin)) {
        row->uploads.order = handin.attachment;
    }
    return keep_automatic_page(store, row, why) && rebuild_upload(store, options, row, why);
}

bool migrate_format_2(Span text, const Store *store, const ResultsOptions *options, Record *record,
                      Buffer *why) {
    char *description = json_text_at(json_value(text), "assignment");
    record->settings = settings_copy(options->settings);
    take_settings(span_of(description), &record->settings);
    free(description);
    for (size_t i = 0; i < record->count && why->size == 0; i++) {
        migrate_student(store, options, &record->rows[i], why);
    }
    return why->size == 0;
}
