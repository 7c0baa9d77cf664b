#include "huger/cli/trace_writer.h"

#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/pipe_splice.h"
#include "huger/solve/cursor.h"
#include "huger/text/trace.h"

/* A shorter run is written before remembering its text would pay. */
enum { LEAST_REUSING_MOVES = 4096 };

/* The text of each block, and of each single move, that has been written before. */
typedef struct {
    Sink *sink;
    Puzzle puzzle;
    PipeSplice *splice;
    Buffer scratch;
    Span blocks[MAX_BLOCKS];
    Span moves[DISK_LAST + 1][MAX_PEGS][MAX_PEGS];
} Texts;

static Texts *texts_new(Sink *sink, Puzzle puzzle) {
    Texts *texts = memory_zeroed(1, sizeof *texts);
    texts->sink = sink;
    texts->puzzle = puzzle;
    texts->splice = pipe_splice_new(sink);
    return texts;
}

static void texts_free(Texts *texts) {
    if (texts != NULL) {
        pipe_splice_free(texts->splice);
        buffer_free(&texts->scratch);
        free(texts);
    }
}

static void write_stretch(Texts *texts, Stretch stretch) {
    const Move first = *stretch.moves;
    Span *text = stretch.block != NO_BLOCK ? &texts->blocks[stretch.block]
                 : stretch.count == 1      ? &texts->moves[first.disk][first.from][first.to]
                                           : NULL;
    if (text != NULL && text->size == 0) {
        texts->scratch.size = 0;
        trace_write_moves(&texts->scratch, texts->puzzle, stretch.moves, stretch.count);
        *text = pipe_splice_keep(texts->splice, buffer_span(&texts->scratch));
    }
    if (text != NULL && text->size > 0) {
        pipe_splice_send(texts->splice, *text);
    } else {
        pipe_splice_flush(texts->splice);
        trace_write_moves(&texts->sink->buffer, texts->puzzle, stretch.moves, stretch.count);
    }
}

void trace_writer_write(Sink *sink, const Plan *plan, uint64_t done, uint64_t count, bool slice,
                        Progress *progress) {
    Cursor *cursor = cursor_new(plan);
    TraceHeader header = {.goal = plan->start, .moves = count_of(count), .first_step = slice ? done + 1 : 0};
    plan_apply(plan, plan->root, &header.goal);
    cursor_seek(cursor, done);
    header.start = *cursor_board(cursor);
    trace_write_header(&sink->buffer, &header);

    const Puzzle puzzle = plan->start.game.puzzle;
    Texts *texts = count >= LEAST_REUSING_MOVES ? texts_new(sink, puzzle) : NULL;
    uint64_t reported = sink->written;
    for (uint64_t left = count; left > 0 && sink_spill(sink);) {
        const Stretch stretch = cursor_next(cursor, left);
        if (texts != NULL) {
            write_stretch(texts, stretch);
        } else {
            trace_write_moves(&sink->buffer, puzzle, stretch.moves, stretch.count);
        }
        left -= stretch.count;
        if (sink->written != reported || left == 0) {
            reported = sink->written;
            progress_update(progress, count - left, count_of(count), UNIT_MOVES);
        }
    }
    texts_free(texts);
    buffer_text(&sink->buffer, TRACE_END "\n");
    cursor_free(cursor);
}
