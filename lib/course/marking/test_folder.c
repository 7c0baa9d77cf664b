#include "test_folder.h"

#include <stdlib.h>
#include <unistd.h>

#include "huger/base/folders.h"
#include "huger/base/memory.h"

static bool is_path_byte(char c) {
    return is_letter(c) || is_digit(c) || is_one_of(c, "_-./");
}

/* Takes the next word that could be a path off `rest`, without any dots and slashes that it starts with. */
static bool next_path(Span *rest, Span *path) {
    while (rest->size > 0 && (!is_path_byte(*rest->data) || is_one_of(*rest->data, "./"))) {
        *rest = span_after(*rest, 1);
    }
    size_t size = 0;
    while (size < rest->size && is_path_byte(rest->data[size])) {
        size++;
    }
    *path = span_head(*rest, size);
    *rest = span_after(*rest, size);
    return size > 0;
}

static Span last_part(Span path) {
    const char *slash = memrchr(path.data, '/', path.size);
    return slash != NULL ? span_between(slash + 1, span_end(path)) : path;
}

/* With its dot; empty where there is none. */
static Span ending_of_name(Span name) {
    const char *dot = memrchr(name.data, '.', name.size);
    return span_between(dot != NULL ? dot : span_end(name), span_end(name));
}

static Span without_ending(Span name) {
    return span_head(name, name.size - ending_of_name(name).size);
}

static bool has_file_named(const FileSet *files, Span name) {
    for (size_t i = 0; i < files->count; i++) {
        if (span_alike(span_of(path_base_name(files->files[i].path)), name)) {
            return true;
        }
    }
    return false;
}

/* The path under which the course's files speak of a file of this name, in any letter case, as a new string;
 * or NULL. Python imports a file without its ending, and a makefile may name only its object. */
static char *mentioned_path(Span mentions, Span name) {
    const Span stem = without_ending(name);
    const Span ending = ending_of_name(name);
    Span last = {0};
    for (Span path; next_path(&mentions, &path); last = path) {
        const Span part = last_part(path);
        const bool is_imported = span_is(last, "import") || span_is(last, "from");
        if (span_alike(part, name)) {
            return memory_string(path);
        }
        const bool is_its_object =
            span_is(ending_of_name(part), ".o") && span_alike(without_ending(part), stem);
        if (is_its_object || (is_imported && span_alike(path, stem))) {
            const Span base = is_its_object ? without_ending(part) : path;
            return memory_printf("%.*s%.*s", (int)base.size, base.data, (int)ending.size, ending.data);
        }
    }
    return NULL;
}

/* The one file with this ending that the course's files speak of and nobody has, as a new string; or NULL. */
static char *only_missing_path(const MarkingRules *rules, const FileSet *files, Span ending) {
    Span missing = {0};
    for (Span rest = buffer_span(&rules->mentions), path; next_path(&rest, &path);) {
        const Span name = last_part(path);
        if (!span_alike(ending_of_name(name), ending) || has_file_named(files, name) ||
            has_file_named(rules->provided, name)) {
            continue;
        }
        if (missing.size > 0 && !span_equal(missing, path)) {
            return NULL;
        }
        missing = path;
    }
    return missing.size > 0 ? memory_string(missing) : NULL;
}

static bool is_source(const Project *project, const char *path) {
    for (size_t i = 0; i < project->sources.count; i++) {
        const SourceFile *file = &project->sources.files[i];
        if (!file->is_provided && strcmp(file->path + strlen("./"), path) == 0) {
            return true;
        }
    }
    return false;
}

static size_t count_sources(const Project *project, const FileSet *files) {
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++) {
        count += is_source(project, files->files[i].path);
    }
    return count;
}

/* Where the tests will look for a source or a header, as a new string. A student's only source is the file
 * that the tests miss, whatever it is called. */
static char *expected_path(const Project *project, const FileSet *files, const HeldFile *file) {
    const Span name = span_of(path_base_name(file->path));
    char *path = mentioned_path(buffer_span(&project->rules->mentions), name);
    if (path == NULL && is_source(project, file->path) && count_sources(project, files) == 1) {
        path = only_missing_path(project->rules, files, ending_of_name(name));
    }
    return path != NULL ? path : memory_string(name);
}

/* A file that stands in the folder where it is expected is renamed, so that a wildcard finds it only once. */
static bool put_where_expected(const char *folder, const Project *project, const FileSet *files,
                               const HeldFile *file) {
    char *expected = expected_path(project, files, file);
    char *target = memory_printf("%s/%s", folder, expected);
    char *original = memory_printf("%s/%s", folder, file->path);
    bool is_put = true;
    if (access(target, F_OK) != 0) {
        is_put = folder_put(folder, span_of(expected), buffer_span(&file->bytes), S_IRWXU);
        if (strchr(expected, '/') == NULL && strchr(file->path, '/') == NULL) {
            unlink(original);
        }
    }
    free(expected);
    free(target);
    free(original);
    return is_put;
}

/* The provided files come last, so that they win, and so that make finds nothing of the student's newer. */
bool test_folder_make(const char *folder, const Project *project, const FileSet *files) {
    bool is_made = mkdir(folder, S_IRWXU) == 0 && file_set_put(files, folder, S_IRWXU);
    for (const HeldFile *file = files->files; is_made && file < files->files + files->count; file++) {
        if (is_source(project, file->path) || path_matches(file->path, HEADER_PATTERNS)) {
            is_made = put_where_expected(folder, project, files, file);
        }
    }
    return is_made && add_provided_files(folder, project->rules->provided) &&
           give_to_sandbox(folder, &project->marker->sandbox);
}
