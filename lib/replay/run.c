#include "huger/replay/run.h"

#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/read/pictures/screen.h"
#include "huger/read/reading_options.h"
#include "huger/text/transcript.h"

static void weigh(const Run *run, Fault *fault) {
    if (fault != NULL) {
        fault->unproved = trust_unproved(&run->trust, &fault->basis, fault->line);
    }
}

void run_file_fault(Run *run, Fault *fault, Grounds grounds) {
    const Aspect aspect = fault_aspect(fault->code);
    Fault *earlier = run->faults[aspect];
    fault->run = run->number;
    fault->basis.grounds = grounds;
    fault->basis.record = run->trust.record;
    weigh(run, fault);
    weigh(run, earlier);
    run->stopped |= aspect == ASPECT_RULES;
    if (earlier != NULL && (fault_is_doubt(fault) || !fault_is_doubt(earlier))) {
        fault_free(fault);
        return;
    }
    fault_free(earlier);
    run->faults[aspect] = fault;
    if (run->picture.data != NULL && fault->picture == NULL) {
        fault->picture = screen_picture(run->picture);
    }
}

void run_weigh_faults(Run *run) {
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        weigh(run, run->faults[aspect]);
    }
}

bool run_minds(const Run *run, Aspect aspect) {
    return run->faults[aspect] == NULL || fault_is_doubt(run->faults[aspect]);
}

bool run_is_lost(const Run *run) {
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        const Grounds unproved = run->faults[aspect] != NULL ? run->faults[aspect]->unproved : NO_GROUNDS;
        const bool is_of_the_moves = aspect == ASPECT_RULES || aspect == ASPECT_GOAL;
        if (is_of_the_moves ? unproved != NO_GROUNDS : (unproved & run->grounds.board) != NO_GROUNDS) {
            return true;
        }
    }
    return false;
}

Fault *run_unreadable_fault(const Run *run, uint64_t step, const KeptLine *where, char *message) {
    Fault *fault = fault_at(FAULT_UNREADABLE_LINE, step, where, message);
    if (run->reading->wording.form != FORM_TRACE) {
        fault->waiver = reading_skip_option(run->reading, kept_text(where));
    }
    return fault;
}

void run_file_missed_line(Run *run, const KeptLine *where, char *message) {
    trust_note_missed_line(&run->trust, where->line);
    run_file_fault(run, run_unreadable_fault(run, run->moves + 1, where, message), GROUND_UNREAD_TEXT);
}

bool run_is_solved(const Run *run) {
    return !run->stopped && goal_reached(&run->goal, &run->board);
}

bool run_board_at(const Run *run, uint64_t step, Board *board) {
    if (step == run->moves || step + 1 == run->moves) {
        *board = run->board;
        if (step < run->moves) {
            board_push(board, run->last_move.from, board_pop(board, run->last_move.to));
        }
        return true;
    }
    if (step > MIN(run->moves, REMEMBERED_MOVES)) {
        return false;
    }
    *board = run->start;
    board_play(board, run->written.moves, (size_t)step);
    return true;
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
    const Telling telling = {.template = &ASSIGNED_TEMPLATE,
                             .names = &run->reading->naming.names,
                             .board = board,
                             .game = board->game};
    Buffer text = {0};
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        buffer_printf(&text, "%s%s:", peg > 0 ? " | " : "", run->reading->naming.names.pegs[peg].text);
        template_write_disks(&telling, peg, &text);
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
