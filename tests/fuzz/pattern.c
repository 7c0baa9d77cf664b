/* The first line is a --pattern (or, after a "!", a --skip), and the rest is a transcript. */
#include "checking.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Span text = {(const char *)data, size};
    const Span first = span_cut(&text, '\n');
    const bool skips = span_starts(first, "!");
    if (span_count(first, '\0') > 0) {
        return 0; /* no argument can hold one */
    }
    Pattern pattern;
    Buffer why = {0};
    if (pattern_parse(span_after(first, skips), skips ? PATTERN_SKIP : PATTERN_MOVE, &pattern, &why)) {
        ReplayOptions options = usual_options();
        options.read.patterns = &pattern;
        options.read.pattern_count = 1;
        check_both_ways(text, options);
    } else {
        require(why.size > 0);
    }
    buffer_free(&why);
    return 0;
}
