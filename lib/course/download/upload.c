#include "huger/course/download/upload.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/course/download/bundle.h"

uint64_t upload_hash(const Upload *upload) {
    return (upload->contents + span_hash(upload->order, span_of(""))) | 1;
}

bool upload_add_file(Upload *upload, const char *folder, Span name, Span own_name, Span bytes) {
    char *copy = memory_printf("%s.upload-%zu", folder, upload->count);
    upload->files = memory_grow(upload->files, upload->count, sizeof *upload->files);
    upload->files[upload->count++] = (UploadedFile){memory_string(name), copy};
    upload->contents += span_hash(span_hash(0, own_name), bytes);
    return file_replace(copy, bytes, S_IRUSR | S_IWUSR);
}

bool upload_pack(const Upload *upload, Buffer *zip) {
    Packer *packer = packer_new(zip, ".zip");
    Buffer bytes = {0};
    int error = 0;
    for (size_t i = 0; i < upload->count && error == 0; i++) {
        bytes.size = 0;
        if (file_read_small(upload->files[i].copy, SIZE_MAX, &bytes)) {
            packer_add(packer, upload->files[i].name, buffer_span(&bytes));
        } else {
            error = errno;
        }
    }
    packer_close(packer);
    buffer_free(&bytes);
    errno = error;
    return error == 0;
}

void upload_free(Upload *upload) {
    for (size_t i = 0; i < upload->count; i++) {
        unlink(upload->files[i].copy);
        free(upload->files[i].copy);
        free(upload->files[i].name);
    }
    free(upload->files);
    *upload = (Upload){0};
}
