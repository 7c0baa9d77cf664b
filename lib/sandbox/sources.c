#include "huger/sandbox/sources.h"

#include <stdlib.h>

#include "huger/base/expression.h"
#include "huger/base/files.h"
#include "huger/base/folders.h"
#include "huger/base/memory.h"

enum { MOST_READ_BYTES = 4 << 20 };

static const char TEST_NAME[] =
    "(^|[^A-Za-z])(unit)?(test|TEST)(s|S|er|ing)?([^a-z]|$)|Test(s|er)?([^a-z]|$)";
static const char TEST_LIBRARY[] =
    "^ *(import|from|# *include).*(unittest|pytest|junit|gtest|catch|doctest\\.h|CUnit)";
static const char READS_SIZE[] =
    "scanf|cin *>>|\\(cin|stdin([^ ]| [^=])|getchar|input *\\(|System\\.in|readln|argv\\[1|args\\[0";

typedef struct {
    Sources sources;
    const SourceRules *rules;
    const char *folder;
    SourceFile headers; /* all as one */
} SourceSearch;

static void read_outline(SourceFile *file, const char *folder, const Language *language) {
    char *path = memory_printf("%s/%s", folder, file->path);
    Buffer bytes = {0};
    file_read_small(path, MOST_READ_BYTES, &bytes);
    const Span text = buffer_span(&bytes);
    language->outline(span_of(path_base_name(path)), text, &file->outline);
    file->hash = span_hash(0, text);
    const bool is_marked =
        expression_is_in(TEST_NAME, span_of(file->path)) || expression_is_in(TEST_LIBRARY, text);
    file->may_be_test =
        (is_marked || span_find(text, "assert") != NULL) && !expression_is_in(READS_SIZE, text);
    file->is_test = file->may_be_test && is_marked;
    buffer_free(&bytes);
    free(path);
}

static bool is_wanted(const char *path, const char *patterns) {
    if (patterns == NULL) {
        return true;
    }
    const bool is_made_by_a_tool = language_of(path) != NULL && path_is_generated(span_of(path));
    return path_matches(path, patterns) && !is_made_by_a_tool;
}

static bool note_source(void *context, const char *path, int parent, const char *name,
                        const struct stat *status) {
    (void)parent;
    SourceSearch *search = context;
    Sources *sources = &search->sources;
    const FileSet *provided = search->rules->provided;
    if (!S_ISREG(status->st_mode) || span_starts(span_of(name), DRIVER_PREFIX)) {
        return true;
    }
    if (path_matches(name, HEADER_PATTERNS)) {
        search->headers.path = (char *)path;
        read_outline(&search->headers, search->folder, &LANGUAGES[LANGUAGE_C]);
    }
    bool is_provided = false;
    bool has_provided_name = false;
    for (size_t i = 0; provided != NULL && i < provided->count; i++) {
        is_provided |= strcmp(provided->files[i].path, path) == 0;
        has_provided_name |= strcmp(path_base_name(provided->files[i].path), name) == 0;
    }
    const bool is_copy_of_provided = sources->is_declared && has_provided_name && !is_provided;
    if (!is_copy_of_provided && is_wanted(path, search->rules->patterns)) {
        sources->files = memory_grow(sources->files, sources->count, sizeof *sources->files);
        sources->files[sources->count++] =
            (SourceFile){memory_printf("./%s", path), .is_provided = is_provided};
    }
    return true;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const SourceFile *)a)->path, ((const SourceFile *)b)->path);
}

/* Each of these gives a file a merit as the entry. */
typedef size_t (*Merit)(const SourceFile *file);

static size_t if_it_starts(const SourceFile *file) {
    return file->outline.starts;
}

static size_t by_its_answers(const SourceFile *file) {
    return file->answers;
}

static size_t if_no_test(const SourceFile *file) {
    return !file->is_test;
}

static size_t if_unused(const SourceFile *file) {
    return !file->is_used;
}

static size_t if_provided(const SourceFile *file) {
    return file->is_provided;
}

static size_t if_without_asserts(const SourceFile *file) {
    return !file->may_be_test;
}

/* Keeps the candidates of the highest merit, and returns that. */
static size_t prefer(Sources *sources, Merit merit) {
    size_t best = 0;
    for (size_t i = 0; i < sources->count; i++) {
        if (sources->files[i].is_entry) {
            best = MAX(best, merit(&sources->files[i]));
        }
    }
    sources->entry_count = 0;
    for (size_t i = 0; i < sources->count; i++) {
        SourceFile *file = &sources->files[i];
        file->is_entry = file->is_entry && merit(file) == best;
        sources->entry_count += file->is_entry;
    }
    return best;
}

static void keep_first_candidate(Sources *sources) {
    sources->entry_count = 0;
    for (size_t i = 0; i < sources->count; i++) {
        SourceFile *file = &sources->files[i];
        file->is_entry = file->is_entry && sources->entry_count == 0;
        sources->entry_count += file->is_entry;
    }
}

static bool candidates_differ(const Sources *sources) {
    const SourceFile *first = NULL;
    for (size_t i = 0; i < sources->count; i++) {
        const SourceFile *file = &sources->files[i];
        if (file->is_entry && first == NULL) {
            first = file;
        } else if (file->is_entry && file->hash != first->hash) {
            return true;
        }
    }
    return false;
}

static void find_uses(Sources *sources) {
    SourceFile *const end = sources->files + sources->count;
    for (SourceFile *file = sources->files; file < end; file++) {
        for (const SourceFile *user = sources->files; user < end && !file->is_used; user++) {
            file->is_used = user != file && !user->may_be_test &&
                            has_word(buffer_span(&user->outline.uses), buffer_span(&file->outline.name));
        }
    }
}

static void choose_entry(Sources *sources) {
    find_uses(sources);
    const bool any_qualifies = prefer(sources, sources->is_called ? by_its_answers : if_it_starts) > 0;
    prefer(sources, if_no_test);
    if (!sources->is_called) {
        if (sources->language->has_no_main) {
            prefer(sources, if_unused);
        }
        prefer(sources, if_provided);
        prefer(sources, if_unused);
        prefer(sources, if_without_asserts);
    }
    if (!any_qualifies || !candidates_differ(sources) || !sources->is_declared) {
        keep_first_candidate(sources);
    }
}

static void outline_files(SourceSearch *search) {
    Sources *sources = &search->sources;
    for (size_t i = 0; i < sources->count && sources->language == NULL; i++) {
        sources->language = language_of(sources->files[i].path);
    }
    for (SourceFile *file = sources->files; file < sources->files + sources->count; file++) {
        file->is_entry = true;
        if (sources->language != NULL && (sources->is_declared || language_of(file->path) != NULL)) {
            read_outline(file, search->folder, sources->language);
            file->is_used =
                has_word(buffer_span(&search->headers.outline.uses), buffer_span(&file->outline.name));
            file->answers =
                sources->is_called ? outline_answers(&file->outline, span_of(search->rules->call)) : 0;
        }
    }
}

Sources sources_find(const char *folder, const SourceRules *rules) {
    SourceSearch search = {.sources = {rules->language, .is_declared = rules->language != NULL,
                                       .is_called = rules->call != NULL},
                           .rules = rules,
                           .folder = folder};
    Sources *sources = &search.sources;
    folder_walk(folder, note_source, &search);
    if (sources->count > 0) {
        qsort(sources->files, sources->count, sizeof *sources->files, by_path);
        outline_files(&search);
        if (sources->language != NULL) {
            choose_entry(sources);
        } else {
            keep_first_candidate(sources);
        }
    }
    source_outline_free(&search.headers.outline);
    return *sources;
}

bool sources_have_a_program(const Sources *sources) {
    for (size_t i = 0; i < sources->count; i++) {
        if (sources->files[i].outline.starts && !sources->files[i].is_test) {
            return true;
        }
    }
    return false;
}

void sources_free(Sources *sources) {
    for (size_t i = 0; i < sources->count; i++) {
        SourceFile *file = &sources->files[i];
        free(file->path);
        source_outline_free(&file->outline);
    }
    free(sources->files);
}

/* Of two files that define the same, the one with the longer name is the backup. */
static bool is_backup(const Sources *sources, const SourceFile *file) {
    bool found = false;
    for (const SourceFile *other = sources->files; other < sources->files + sources->count && !found;
         other++) {
        found = !other->outline.starts && strlen(other->path) < strlen(file->path) &&
                outlines_clash(&file->outline, &other->outline);
    }
    return found;
}

bool sources_include(const Sources *sources, const SourceFile *entry, const SourceFile *file,
                     BuildChoice choice) {
    if (!sources->is_declared) {
        return true;
    }
    const bool links = sources->language->links;
    if (choice == BUILD_ENTRY || (links && file->is_used)) {
        return false;
    }
    const bool is_spare_program = file->outline.starts && !file->is_used;
    /* Where the program starts in a driver, the student's functions may well stand beside their own main. */
    const bool may_serve_driver = (sources->is_called || entry->is_provided) && !file->is_provided &&
                                  file->outline.defines.size > 0 && choice < BUILD_NO_OTHER_MAINS;
    if (is_spare_program && !may_serve_driver) {
        return !links && choice == BUILD_ALL;
    }
    return choice == BUILD_ALL || (file->outline.starts && file->is_used) ||
           !(file->is_test || is_backup(sources, file));
}
