#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/course/bundle.h"
#include "huger/base/folders.h"
#include "huger/course/provided.h"
#include "huger/sandbox/sandbox.h"

bool provided_read(const char *folder, Provided *provided, Buffer *why) {
    Bundle *bundle = bundle_open(folder, false, why);
    for (Span name; bundle != NULL && why->size == 0 && bundle_next(bundle, &name, why);) {
        if (name.data[name.size - 1] != '/') {
            provided->files = memory_grow(provided->files, provided->count, sizeof *provided->files);
            ProvidedFile *file = &provided->files[provided->count++];
            *file = (ProvidedFile){0};
            buffer_add(&file->path, name);
            bundle_read(bundle, MAX_FILE_SPACE, &file->bytes, why);
        }
    }
    if (bundle != NULL) {
        bundle_close(bundle);
    }
    return why->size == 0;
}

bool provided_put(const Provided *provided, const char *folder) {
    bool written = true;
    for (size_t i = 0; written && i < provided->count; i++) {
        written =
            folder_put(folder, buffer_span(&provided->files[i].path), buffer_span(&provided->files[i].bytes));
    }
    return written;
}

void provided_free(Provided *provided) {
    for (size_t i = 0; i < provided->count; i++) {
        buffer_free(&provided->files[i].path);
        buffer_free(&provided->files[i].bytes);
    }
    free(provided->files);
}
