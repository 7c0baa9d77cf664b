#include "huger/replay/judges/picture_judge.h"

#include "huger/base/memory.h"

static void refuse_gap(const PictureJudge *judge, Run *run, const KeptLine *where) {
    Fault *fault = fault_at(FAULT_MISSING_STATE, judge->step + 1, where,
                            memory_printf("no picture is drawn of this move"));
    run_file_fault(run, fault, run->grounds.board | GROUND_LAYOUT);
}

static bool shows_board_before_move(const PictureJudge *judge, const Run *run, const PrintedState *printed) {
    const bool may_open_the_run = run->moves == 1 && judge->step == 0;
    if (!may_open_the_run && run->moves != judge->step + 2) {
        return false;
    }
    Board before;
    return run_board_at(run, run->moves - 1, &before) && printed_shows(run->reading, printed, &before);
}

static bool shows_next_move(PictureJudge *judge, const Run *run, const PrintedState *printed) {
    Move move;
    if (judge->step != run->moves || !printed_implies_move(run, printed, &move)) {
        return false;
    }
    judge->ahead = board_barring(&run->board, 0); /* The words will answer for a forbidden move. */
    return board_play(&judge->ahead, &move, 1) == 1;
}

bool picture_judge_take(PictureJudge *judge, Run *run, const PrintedState *printed) {
    if (judge->is_ahead) {
        return printed_shows(run->reading, printed, &judge->ahead);
    }
    uint64_t step = run->moves;
    if (shows_board_before_move(judge, run, printed)) {
        step--;
    } else if (!printed_shows(run->reading, printed, &run->board)) {
        judge->is_ahead = shows_next_move(judge, run, printed);
        if (!judge->is_ahead) {
            return false;
        }
        step++;
    }
    const bool shows_only_the_ends = judge->step == 0 && run_is_solved(run);
    if (step > judge->step + 1 && !shows_only_the_ends) {
        refuse_gap(judge, run, printed_first_line(printed));
    }
    judge->step = step;
    judge->line = *printed_first_line(printed);
    return true;
}

static void refuse_untold_move(const PictureJudge *judge, Run *run) {
    Fault *fault = fault_at(FAULT_WRONG_STATE, judge->step, &judge->line,
                            memory_printf("this picture shows a move that was not printed in words"));
    fault->expected = run_board_text(run, &run->board);
    fault->got = run_board_text(run, &judge->ahead);
    fault_show_board(fault, &run->board);
    run_file_fault(run, fault, run->grounds.board | GROUND_ALL_LINES | GROUND_LAYOUT);
}

void picture_judge_after_moves(PictureJudge *judge, Run *run, size_t count) {
    if (judge->is_ahead && !run->stopped && (count != 1 || !board_equal(&judge->ahead, &run->board))) {
        refuse_untold_move(judge, run);
    }
    judge->is_ahead = false;
}

void picture_judge_end_moves(PictureJudge *judge, Run *run) {
    if (judge->is_ahead) {
        refuse_untold_move(judge, run);
    } else if (judge->step > 0 && judge->step < run->moves) {
        refuse_gap(judge, run, &judge->line);
    }
    judge->is_ahead = false;
}
