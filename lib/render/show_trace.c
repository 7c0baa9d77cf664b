/* The trace format. A run waits on a spool, as its header must count the moves. Wrong work stays wrong. */
#include <inttypes.h>

#include "huger/base/memory.h"
#include "huger/render/move_spool.h"
#include "huger/render/show.h"
#include "huger/text/trace.h"

typedef struct {
    Show show;
    ShownPart take;
    Board board;
    MoveSpool spool;
} TraceShow;

static void begin(Show *show, const ShownPart *take) {
    TraceShow *trace = (TraceShow *)show;
    trace->take = *take;
    trace->board = take->start;
}

static void keep_moves(Show *show, const Move *moves, size_t count) {
    TraceShow *trace = (TraceShow *)show;
    if (trace->take.goal.any) {
        board_play(&trace->board, moves, count);
    }
    move_spool_add(&trace->spool, moves, count);
    show->failure = move_spool_failure(&trace->spool);
}

static void write_header(const TraceShow *trace, const Ending *ending, Buffer *out) {
    const ShownPart *take = &trace->take;
    Board goals[MAX_GOAL_POSITIONS];
    goal_positions(&take->goal, goals);
    const TraceHeader header = {take->start, take->goal.any && ending->solved ? trace->board : goals[0],
                                ending->stated_moves.known
                                    ? ending->stated_moves
                                    : count_of(move_spool_length(&trace->spool) + ending->illegal),
                                take->slice ? take->done + 1 : 0};
    trace_write_header(out, &header);
}

static void write_illegal_move(Buffer *out, const Board *board, Move move) {
    const Disk disk =
        move.disk == DISK_NONE && move.from < board->game.pegs ? board_top(board, move.from) : move.disk;
    const Name name = default_disk_name(board->game.puzzle, disk);
    buffer_printf(out, "%s %c %c\n", name.text, move.from < MAX_PEGS ? '0' + move.from : '?',
                  move.to < MAX_PEGS ? '0' + move.to : '?');
}

static void end(Show *show, const Ending *ending) {
    TraceShow *trace = (TraceShow *)show;
    Sink *sink = show->stage->sink;
    write_header(trace, ending, &sink->buffer);
    Board board = trace->take.start;
    Move moves[SPOOL_CHUNK_MOVES];
    for (size_t at = 0, count;
         (count = move_spool_read(&trace->spool, at, move_spool_length(&trace->spool), moves)) > 0 &&
         sink_spill(sink);
         at += count) {
        board_play(&board, moves, ending->illegal ? count : 0);
        const uint64_t misnamed = ending->misnamed_step.value - trace->take.done - 1 - at;
        if (ending->misnamed_step.known && misnamed < count) {
            moves[misnamed].disk = ending->misnamed_as;
        }
        trace_write_moves(&sink->buffer, board.game.puzzle, moves, count);
    }
    if (ending->illegal) {
        write_illegal_move(&sink->buffer, &board, ending->illegal_move);
    } else if (ending->broken && ending->fault_step > trace->take.done) {
        buffer_text(&sink->buffer, "?\n");
    }
    if (ending->failed) {
        buffer_printf(&sink->buffer, "# error at move %" PRIu64 ": %s\n", ending->fault_step,
                      ending->message);
    }
    buffer_text(&sink->buffer, TRACE_END "\n");
    show->failure = move_spool_failure(&trace->spool);
    move_spool_free(&trace->spool);
}

static void finish(Show *show) {
    move_spool_free(&((TraceShow *)show)->spool);
}

Show *show_trace(const Stage *stage) {
    TraceShow *trace = memory_zeroed(1, sizeof *trace);
    trace->show = (Show){begin, keep_moves, end, finish, .stage = stage};
    return &trace->show;
}
