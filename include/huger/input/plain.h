/* Text as it is compared: in NFKC form, with a blank for each escape sequence and ASCII for every digit. */
#ifndef HUGER_PLAIN_H
#define HUGER_PLAIN_H

#include "huger/base/buffer.h"

/* A zeroed one is ready for use. */
typedef struct {
    Span raw;
    Span text;
    Buffer folded;
    Buffer origins; /* a uint32_t for each folded byte, and one for the end */
} Plain;

/* The result is `raw` itself where nothing changes, and lasts until the next call. Bytes that are not UTF-8
 * stay as they are. With `keeps_forms`, only escape sequences go. */
Span plain_fold(Plain *plain, Span raw, bool keeps_forms);

/* The place in the raw text that a place in the folded text came from. */
const char *plain_origin(const Plain *plain, const char *at);

/* The size of the escape sequence that `text` starts with. */
size_t plain_escape_size(Span text);

void plain_free(Plain *plain);

#endif
