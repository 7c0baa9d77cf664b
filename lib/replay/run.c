#include "huger/replay/run.h"

#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/text/transcript.h"

uint64_t batch_line(const Batch *batch, size_t index) {
    return batch->line + index * batch->lines_per_move;
}

Span batch_quote(const Batch *batch, size_t index) {
    Span rest = batch->text;
    if (batch->lines_per_move == 0) {
        return span_head(span_after(rest, index * (rest.size / batch->count)), rest.size / batch->count);
    }
    for (size_t line = 0; line < index * batch->lines_per_move; line++) {
        span_cut(&rest, '\n');
    }
    if (batch->count == 1 && !batch->exact) {
        return rest;
    }
    Span quote = span_cut(&rest, '\n');
    for (size_t line = 1; !batch->exact && line < batch->lines_per_move; line++) {
        quote = span_between(quote.data, span_end(span_cut(&rest, '\n')));
    }
    return quote;
}

Board batch_board(const Batch *batch, size_t index) {
    Board board = *batch->before;
    board_play(&board, batch->moves, index);
    return board;
}

void run_add_fault(Run *run, Fault *fault) {
    const Aspect aspect = fault_aspect(fault->code);
    fault->is_doubt |= run->lost && aspect != ASPECT_FORMAT;
    run->lost |= fault->is_doubt && aspect == ASPECT_RULES;
    run->stopped |= aspect == ASPECT_RULES;
    if (run->faults[aspect] != NULL && (fault->is_doubt || !run->faults[aspect]->is_doubt)) {
        fault_free(fault);
        return;
    }
    fault_free(run->faults[aspect]);
    fault->run = run->number;
    run->faults[aspect] = fault;
}

bool run_minds(const Run *run, Aspect aspect) {
    return run->faults[aspect] == NULL || (run->faults[aspect]->code == FAULT_UNCHECKED_STATE && !run->lost);
}

bool run_is_solved(const Run *run) {
    return !run->stopped && goal_reached(&run->goal, &run->board);
}

void run_clear(Run *run) {
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        fault_free(run->faults[aspect]);
    }
    for (size_t i = 0; i < run->assumed_count; i++) {
        free(run->assumed[i]);
    }
    *run = (Run){0};
}

char *run_move_text(const Run *run, Move move) {
    Buffer text = {0};
    transcript_describe_move(&text, &run->reading->naming.names, run->start.game.puzzle, move);
    return buffer_take(&text);
}

char *run_board_text(const Run *run, const Board *board) {
    Buffer text = {0};
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        buffer_printf(&text, "%s%s:", peg > 0 ? " | " : "", run->reading->naming.names.pegs[peg].text);
        template_write_disks(
            &(Telling){&ASSIGNED_TEMPLATE, &run->reading->naming.names, 0, board, .game = board->game}, peg,
            &text);
    }
    return buffer_take(&text);
}

char *run_goal_text(const Run *run, const Goal *goal) {
    const Board *position = &goal->position;
    const Name *pegs = run->reading->naming.names.pegs;
    const bool huger = position->game.puzzle == PUZZLE_HUGER;
    if (goal->any) {
        return memory_printf("%s", huger ? "the two colours apart" : "a whole tower on another peg");
    }
    if (!huger && board_tower_peg(position) != PEG_NONE) {
        return memory_printf("every disk on peg %s", pegs[board_tower_peg(position)].text);
    }
    const Goal apart = goal_any(position);
    if (huger && goal_reached(&apart, position)) {
        return memory_printf("black on peg %s and garnet on peg %s",
                             pegs[board_peg_of(position, huger_disk(1, COLOUR_BLACK))].text,
                             pegs[board_peg_of(position, huger_disk(1, COLOUR_GARNET))].text);
    }
    return run_board_text(run, position);
}
