#include "huger/base/sink.h"

#include "huger/base/files.h"

#include <errno.h>

/* Small enough to stay in the processor's cache, large enough to make system calls rare. */
enum { SPILL_BYTES = 128 * 1024 };

bool sink_flush(Sink *sink) {
    if (sink->error == 0 && !file_write_all(sink->fd, buffer_span(&sink->buffer))) {
        sink->error = errno;
    }
    sink->written += sink->buffer.size;
    sink->buffer.size = 0;
    return sink->error == 0;
}

bool sink_spill(Sink *sink) {
    return sink->buffer.size >= SPILL_BYTES ? sink_flush(sink) : sink->error == 0;
}
