/* A buffer that empties into a file descriptor and remembers the first write that failed. */
#ifndef HUGER_SINK_H
#define HUGER_SINK_H

#include "huger/base/buffer.h"

typedef struct {
    Buffer buffer; /* append here, then call sink_spill */
    int fd;
    int error; /* an errno value; once set, output is dropped */
    uint64_t written;
} Sink;

/* Both return false once a write has failed. sink_spill writes only when enough has gathered. */
bool sink_flush(Sink *sink);
bool sink_spill(Sink *sink);

#endif
