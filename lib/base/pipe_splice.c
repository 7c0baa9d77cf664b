#include "huger/base/pipe_splice.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/uio.h>

#include "huger/base/memory.h"
#include "huger/base/system.h"

enum { STORE_BYTES = 1 << 20, MOST_PIECES = 64 };

struct Lender {
    Sink *sink;
    char *store; /* mapped, since malloc would hand freed bytes out again while the pipe still shows them */
    size_t stored;
    struct iovec pieces[MOST_PIECES];
    size_t count;
    bool refused;
};

Lender *lender_new(Sink *sink) {
    Lender *lender = memory_zeroed(1, sizeof *lender);
    void *store = mmap(NULL, STORE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    lender->sink = sink;
    lender->store = memory_checked(store == MAP_FAILED ? NULL : store);
    return lender;
}

void lender_free(Lender *lender) {
    lender_flush(lender);
    munmap(lender->store, STORE_BYTES);
    free(lender);
}

Span lender_keep(Lender *lender, Span text) {
    if (text.size > STORE_BYTES - lender->stored) {
        return (Span){0};
    }
    const Span kept = {memcpy(lender->store + lender->stored, text.data, text.size), text.size};
    lender->stored += text.size;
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

void lender_flush(Lender *lender) {
    struct iovec *piece = lender->pieces;
    const struct iovec *const end = piece + lender->count;
    while (piece < end && !lender->refused) {
        const size_t sent = system_lend(lender->sink->fd, piece, (size_t)(end - piece));
        lender->refused = sent == 0;
        lender->sink->written += sent;
        piece = pass_over(piece, sent);
    }
    /* Whatever the reason for a refusal, a plain write does the job or reports it. */
    for (; piece < end; piece++) {
        buffer_add(&lender->sink->buffer, (Span){piece->iov_base, piece->iov_len});
    }
    lender->count = 0;
}

void lender_send(Lender *lender, Span kept) {
    /* Behind buffered text it must queue up too, until the sink spills. */
    if (lender->refused || lender->sink->buffer.size > 0) {
        buffer_add(&lender->sink->buffer, kept);
        return;
    }
    lender->pieces[lender->count++] = (struct iovec){(void *)kept.data, kept.size};
    if (lender->count == MOST_PIECES) {
        lender_flush(lender);
    }
}
