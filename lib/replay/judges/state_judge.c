#include "huger/replay/judges/state_judge.h"

#include "huger/base/memory.h"
#include "wrong_state.h"

void state_judge_begin(StateJudge *judge, const Run *run) {
    *judge = (StateJudge){.shown.unshown = run->last_move_line};
}

/* Tells Trust how well the layout reads. Once that is proved, there is no need to look. */
static void record_frame(StateJudge *judge, Run *run, const PrintedState *printed) {
    TrackRecord *record = &run->trust.record;
    if (record->whole_frames >= TIMES_TO_PROVE) {
        return;
    }
    const Game game = run->board.game;
    Board board = run->board;
    const bool is_position =
        printed_shows(run->reading, printed, &board) || printed_parse(run->reading, printed, &board);
    const bool is_of_the_game =
        is_position && board.game.puzzle == game.puzzle && board.game.size == game.size;
    record->last_frame_is_whole =
        printed_peg_count(printed) >= game.pegs &&
        (is_of_the_game || printed_holds_each_disk_once(run->reading, printed, game));
    if (record->last_frame_is_whole && is_position && !board_equal(&board, &judge->last_whole_frame)) {
        record->whole_frames++;
        judge->last_whole_frame = board;
    }
}

static void refuse_missing_peg(Run *run, const PrintedState *printed) {
    size_t peg = 0;
    while (printed_has_peg(printed, peg)) {
        peg++;
    }
    char *message = memory_printf("this board leaves out peg %s", run->reading->naming.names.pegs[peg].text);
    Fault *fault = fault_at(FAULT_MISSING_STATE, run->moves, printed_first_line(printed), message);
    fault->expected = run_board_text(run, &run->board);
    fault->got = printed_text(run, printed);
    run_file_fault(run, fault, run->grounds.board | GROUND_LAYOUT);
}

/* False where the state differs from the board. */
static bool take_as_the_board(StateJudge *judge, Run *run, const PrintedState *printed) {
    if (!printed_shows(run->reading, printed, &run->board)) {
        return false;
    }
    if (printed_peg_count(printed) < run->board.game.pegs) {
        refuse_missing_peg(run, printed);
    } else if (!printed->drawn) {
        own_layout_learn(&judge->layout, run, printed);
    }
    boards_note_step(&judge->shown, run->moves);
    return true;
}

static bool take_as_picture(StateJudge *judge, Run *run, const PrintedState *printed) {
    if (!picture_judge_take(&judge->pictures, run, printed)) {
        return false;
    }
    boards_note_step(&judge->shown, judge->pictures.step);
    return true;
}

/* Takes over the fault. */
static void refuse_unless_late(StateJudge *judge, Run *run, const PrintedState *printed, Fault *fault) {
    const bool is_amid_right_states = judge->shown.steps_shown > 0 && judge->shown.steps_shown < run->moves;
    if (!states_are_assigned(run) && !is_amid_right_states &&
        late_states_begin(&judge->late, run, printed, fault)) {
        boards_note_step(&judge->shown, judge->late.step);
        return;
    }
    const Grounds start = run->moves == 0 ? run->grounds.start : NO_GROUNDS;
    run_file_fault(run, fault, late_states_grounds(&judge->late, run) | start);
}

void state_judge_take(StateJudge *judge, Run *run, const PrintedState *printed) {
    const bool is_late = late_states_continue(&judge->late, run, printed);
    record_frame(judge, run, printed);
    Move move;
    if (run->moves == 0 && !printed->drawn && !states_are_assigned(run) &&
        printed_implies_move(run, printed, &move)) {
        judge->states_come_early = true;
    }
    const bool is_like_a_picture = printed->drawn || judge->states_come_early;
    if (!is_like_a_picture) {
        boards_take_state(&judge->shown, run);
    }
    if (is_late) {
        boards_note_step(&judge->shown, judge->late.step);
        return;
    }
    const bool is_right =
        is_like_a_picture ? take_as_picture(judge, run, printed) : take_as_the_board(judge, run, printed);
    if (!is_right && run_minds(run, ASPECT_STATES)) {
        Fault *fault = is_like_a_picture ? wrong_picture_fault(run, printed)
                                         : wrong_state_fault(run, printed, &judge->layout);
        refuse_unless_late(judge, run, printed, fault);
    }
}

bool state_judge_take_alone(StateJudge *judge, Run *run, const PrintedState *printed, bool is_opening,
                            Move *move) {
    record_frame(judge, run, printed);
    boards_take_state(&judge->shown, run);
    if (take_as_the_board(judge, run, printed)) {
        return false;
    }
    /* An opening state may imply a move too, as a program that prints after each move never shows the start.
     */
    if (printed_implies_move(run, printed, move)) {
        boards_note_step(&judge->shown, run->moves + 1);
        return true;
    }
    if (is_opening) {
        run_file_fault(run, wrong_state_fault(run, printed, &judge->layout),
                       run->grounds.board | run->grounds.start);
    } else {
        run_file_fault(run, unreachable_state_fault(run, printed), run->grounds.board);
        run->stopped = true;
    }
    return false;
}

void state_judge_take_exact_board(StateJudge *judge, Run *run) {
    boards_take_state(&judge->shown, run);
    boards_note_step(&judge->shown, run->moves);
}

void state_judge_take_exact_start(StateJudge *judge, Run *run, const Board *tower) {
    run->written.opening_filled = 1U << board_tower_peg(tower);
    own_layout_assume(&judge->layout, run);
    state_judge_take_exact_board(judge, run);
    const Board shown = board_barring(tower, run->board.game.barred);
    if (!board_equal(&shown, &run->board)) {
        Fault *fault = fault_at(FAULT_WRONG_STATE, 0, &run->last_move_line,
                                memory_printf("the first board is not the game's starting position"));
        fault->expected = run_board_text(run, &run->board);
        fault->got = run_board_text(run, tower);
        run_file_fault(run, fault, GROUND_LAYOUT);
    }
}

void state_judge_after_moves(StateJudge *judge, Run *run, PlayedMoves played) {
    picture_judge_after_moves(&judge->pictures, run, played.count);
    boards_after_moves(&judge->shown, run, played);
}

void state_judge_end_moves(StateJudge *judge, Run *run) {
    /* Late states can still catch up with a game that is solved, even after a line that says Done. */
    if (!run_is_solved(run)) {
        late_states_end(&judge->late, run);
    }
    if (!run->stopped) {
        picture_judge_end_moves(&judge->pictures, run);
        boards_end_moves(&judge->shown, run);
    }
}
