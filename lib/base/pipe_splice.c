#include "huger/base/pipe_splice.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/uio.h>

#include "huger/base/memory.h"
#include "huger/base/system.h"

enum { STORE_BYTES = 1 << 20, MOST_PIECES = 64 };

struct PipeSplice {
    Sink *sink;
    char *store; /* mapped, since malloc would hand freed bytes out again while the pipe still shows them */
    size_t stored;
    struct iovec pieces[MOST_PIECES];
    size_t count;
    bool refused;
};

PipeSplice *pipe_splice_new(Sink *sink) {
    PipeSplice *splice = memory_zeroed(1, sizeof *splice);
    void *store = mmap(NULL, STORE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    splice->sink = sink;
    splice->store = memory_checked(store == MAP_FAILED ? NULL : store);
    return splice;
}

void pipe_splice_free(PipeSplice *splice) {
    pipe_splice_flush(splice);
    munmap(splice->store, STORE_BYTES);
    free(splice);
}

Span pipe_splice_keep(PipeSplice *splice, Span text) {
    if (text.size > STORE_BYTES - splice->stored) {
        return (Span){0};
    }
    const Span kept = {memcpy(splice->store + splice->stored, text.data, text.size), text.size};
    splice->stored += text.size;
    return kept;
}

/* Takes `size` bytes off the front of the pieces, and returns the first with any left. */
static struct iovec *pass_over(struct iovec *piece, size_t size) {
    for (; size > 0 && size >= piece->iov_len; piece++) {
        size -= piece->iov_len;
    }
    if (size > 0) {
        *piece = (struct iovec){(char *)piece->iov_base + size, piece->iov_len - size};
    }
    return piece;
}

void pipe_splice_flush(PipeSplice *splice) {
    struct iovec *piece = splice->pieces;
    const struct iovec *const end = piece + splice->count;
    while (piece < end && !splice->refused) {
        const size_t sent = system_splice(splice->sink->fd, piece, (size_t)(end - piece));
        splice->refused = sent == 0;
        splice->sink->written += sent;
        piece = pass_over(piece, sent);
    }
    /* Whatever the reason for a refusal, a plain write does the job or reports it. */
    for (; piece < end; piece++) {
        buffer_add(&splice->sink->buffer, (Span){piece->iov_base, piece->iov_len});
    }
    splice->count = 0;
}

void pipe_splice_send(PipeSplice *splice, Span kept) {
    /* Behind buffered text it must queue up too, until the sink spills. */
    if (splice->refused || splice->sink->buffer.size > 0) {
        buffer_add(&splice->sink->buffer, kept);
        return;
    }
    splice->pieces[splice->count++] = (struct iovec){(void *)kept.data, kept.size};
    if (splice->count == MOST_PIECES) {
        pipe_splice_flush(splice);
    }
}
