#include "huger/replay/batch.h"

Batch batch_of_event(const Event *event, size_t first) {
    Batch batch = {.moves = event->moves.items,
                   .count = event->moves.count,
                   .line = event->line,
                   .lines_per_move = event->moves.lines_per_move,
                   .text = event->quote};
    if (first > 0) {
        batch.text = span_between(batch_quote(&batch, first).data, span_end(batch.text));
        batch.line = batch_line(&batch, first);
        batch.moves += first;
        batch.count -= first;
    }
    return batch;
}

uint64_t batch_line(const Batch *batch, size_t index) {
    return batch->line + index * batch->lines_per_move;
}

/* The last line is wanted for every batch, so it is looked for from the end. */
static Span from_last_line(Span text) {
    const char *newline = memrchr(text.data, '\n', text.size - 1);
    return newline == NULL ? text : span_between(newline + 1, span_end(text));
}

static Span from_move(const Batch *batch, size_t index) {
    if (index > 0 && index + 1 == batch->count && batch->lines_per_move == 1) {
        return from_last_line(batch->text);
    }
    Span rest = batch->text;
    for (size_t line = 0; line < index * batch->lines_per_move; line++) {
        span_cut(&rest, '\n');
    }
    return rest;
}

Span batch_quote(const Batch *batch, size_t index) {
    if (batch->lines_per_move == 0) {
        const size_t share = batch->text.size / batch->count;
        return span_head(span_after(batch->text, index * share), share);
    }
    if (batch->count == 1 && batch->exact == NULL) {
        return batch->text;
    }
    /* The other lines of an exact step are its state, which is no part of the move. */
    const size_t lines = batch->exact != NULL ? 1 : batch->lines_per_move;
    Span rest = from_move(batch, index);
    Span quote = span_head(rest, 0);
    for (size_t line = 0; line < lines; line++) {
        quote = span_between(quote.data, span_end(span_cut(&rest, '\n')));
    }
    return quote;
}

Board batch_board(const Batch *batch, size_t index) {
    Board board = *batch->before;
    board_play(&board, batch->moves, index);
    return board;
}
