#include "huger/read/reply.h"

static uint64_t count_solid_lines(Span text) {
    uint64_t count = 0;
    while (text.size > 0) {
        count += span_trim(span_cut(&text, '\n')).size > 0;
    }
    return count;
}

/* It stops soon after the limit. */
static void read_whole(Source *source, Buffer *reply) {
    while (reply->size <= MAX_REPLY_BYTES) {
        const Span text = source_peek(source, 1);
        if (text.size == 0) {
            return;
        }
        buffer_add(reply, text);
        source_consume(source, text.size);
    }
}

void reply_pick_answer(Source *source, Picked *picked) {
    Buffer reply = {0};
    read_whole(source, &reply);
    picked->is_too_long = reply.size > MAX_REPLY_BYTES;
    if (picked->is_too_long) {
        reply.size = 0;
    }
    const Span whole = buffer_span(&reply);
    picked->text.size = 0;
    const Answer answer = answer_pick(whole, &picked->text);
    const uint64_t lines = count_solid_lines(whole);
    picked->lines_before = span_count(span_between(whole.data, answer.start), '\n');
    picked->lines_left_out = lines - MIN(lines, count_solid_lines(buffer_span(&picked->text)));
    picked->cut = answer.cut;
    picked->is_list = answer.is_list;
    buffer_free(&reply);
    if (source_error(source) == 0) {
        source_open_memory(source, buffer_span(&picked->text));
    }
}
