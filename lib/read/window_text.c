#include "window_text.h"

#include "huger/base/memory.h"
#include "huger/read/moves/matcher.h"
#include "huger/read/moves/repeats.h"
#include "huger/read/states/state_learner.h"

#include <stdlib.h>

/* Folding can make text much longer: one character becomes eighteen. */
enum { MOST_FOLDED_BYTES = 128 * 1024 };

static void erase_skipped_lines(char *text, size_t size, const Reading *reading) {
    for (Span rest = {text, size}; rest.size > 0;) {
        const Span line = span_cut(&rest, '\n');
        Match match;
        if (matcher_find_in(reading, line, &match) == FOUND_SKIP) {
            memset(text + (line.data - text), ' ', line.size);
        }
    }
}

void window_text_prepare(WindowText *text, Span window, const Pictures *pictures, const Reading *reading) {
    *text = (WindowText){0};
    if (pictures->frames > 0) {
        text->without_pictures = memory_copy(window.data, window.size);
        pictures_erase(window, *pictures, text->without_pictures);
        window.data = text->without_pictures;
    }
    const Span folded =
        span_head(plain_fold(&text->plain, window, reading->naming.keeps_forms), MOST_FOLDED_BYTES);
    text->whole_copy = memory_copy(folded.data, folded.size);
    text->whole = (Span){text->whole_copy, folded.size};
    if (reading->wording.pattern_count > 0) {
        erase_skipped_lines(text->whole_copy, folded.size, reading);
    }
    text->abridged_copy = memory_copy(text->whole_copy, folded.size);
    text->abridged = (Span){text->abridged_copy, folded.size};
    if (!reading->wording.in_list) {
        text->abridged = repeats_erase(text->abridged_copy, folded.size);
    }
}

void window_text_erase_states(WindowText *text, const Reading *reading) {
    states_erase(text->abridged_copy, text->abridged.size, reading);
    states_erase(text->whole_copy, text->whole.size, reading);
}

size_t window_text_origin(const WindowText *text, const char *at) {
    const char *folded_at = text->plain.text.data + (at - text->whole.data);
    return (size_t)(plain_origin(&text->plain, folded_at) - text->plain.raw.data);
}

void window_text_free(WindowText *text) {
    free(text->whole_copy);
    free(text->abridged_copy);
    free(text->without_pictures);
    plain_free(&text->plain);
}
