#include "huger/trace_writer.h"

#include "huger/cursor.h"
#include "huger/trace.h"

void trace_writer_write(Sink *sink, const Plan *plan, uint64_t done, uint64_t count, bool slice,
                        Progress *progress) {
    const Puzzle puzzle = plan->start.game.puzzle;
    Cursor *cursor = cursor_new(plan);
    TraceHeader header = {.goal = plan->start, .moves = count_of(count), .first_step = slice ? done + 1 : 0};
    plan_apply(plan, plan->root, &header.goal);
    cursor_seek(cursor, done);
    header.start = *cursor_board(cursor);
    trace_write_header(&sink->buffer, &header);

    Buffer texts[MAX_BLOCKS] = {{0}};
    uint64_t reported = sink->written;
    for (uint64_t left = count; left > 0 && sink_spill(sink);) {
        const Stretch stretch = cursor_next(cursor, left);
        if (stretch.block == NO_BLOCK) {
            trace_write_moves(&sink->buffer, puzzle, stretch.moves, stretch.count);
        } else {
            if (texts[stretch.block].size == 0) {
                trace_write_moves(&texts[stretch.block], puzzle, stretch.moves, stretch.count);
            }
            buffer_add(&sink->buffer, buffer_span(&texts[stretch.block]));
        }
        left -= stretch.count;
        if (sink->written != reported || left == 0) {
            reported = sink->written;
            progress_update(progress, count - left, count_of(count), UNIT_MOVES);
        }
    }
    buffer_text(&sink->buffer, TRACE_END "\n");
    for (size_t block = 0; block < MAX_BLOCKS; block++) {
        buffer_free(&texts[block]);
    }
    cursor_free(cursor);
}
