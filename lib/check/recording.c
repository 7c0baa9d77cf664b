#include <stdlib.h>

#include "huger/check/recording.h"

enum { MOST_MOVES = 16 * 1024, MOST_TEXT_BYTES = 512 * 1024 };

static void drop(Buffer *buffer, size_t size) {
    buffer->size -= size;
    memmove(buffer->data, buffer->data + size, buffer->size);
}

void recording_add_moves(RunRecording *recording, const Batch *batch, bool settled) {
    const size_t count = recording->moves.size / sizeof(Move);
    if (batch->done != recording->done + count || (count > MOST_MOVES && settled)) {
        return;
    }
    if (count > MOST_MOVES) {
        recording->done += board_play(&recording->start, (const Move *)recording->moves.data, count / 2);
        drop(&recording->moves, count / 2 * sizeof(Move));
        drop(&recording->lines, count / 2 * sizeof(uint64_t));
    }
    buffer_add(&recording->moves, (Span){(const char *)batch->moves, batch->count * sizeof(Move)});
    for (size_t i = 0; i < batch->count; i++) {
        const uint64_t line = batch_line(batch, i);
        buffer_add(&recording->lines, (Span){(const char *)&line, sizeof line});
    }
}

void recording_add_text(TextRecording *recording, Span text, uint64_t line, bool settled) {
    Buffer *kept = &recording->text;
    if (kept->size > MOST_TEXT_BYTES && settled) {
        return;
    }
    if (kept->size > MOST_TEXT_BYTES) {
        recording->first_line += span_count(span_head(buffer_span(kept), kept->size / 2), '\n');
        drop(kept, kept->size / 2);
    }
    if (recording->first_line == 0) {
        recording->first_line = line;
    }
    buffer_add(kept, text);
}

void recording_free(RunRecording *recording) {
    if (recording != NULL) {
        buffer_free(&recording->moves);
        buffer_free(&recording->lines);
    }
    free(recording);
}
