#include "huger/replay/judges/unread/closing_judge.h"

#include "board_views.h"
#include "huger/base/memory.h"

void closing_judge_begin(ClosingJudge *judge) {
    judge->knows_stack_line = judge->stack_line_since_move;
}

bool closing_judge_is_like_a_stack(const ClosingJudge *judge, const BoardTalk *line) {
    const bool ends_alike = line->ending != 0 && line->ending == judge->stack_ending;
    return judge->knows_stack_line && (line->opening == judge->stack_opening || ends_alike);
}

/* Only the first such line counts. After the goal, that is the first for the next run. */
static void learn_stack_line(ClosingJudge *judge, const Run *run, const BoardTalk *line) {
    const bool is_after_goal = run != NULL && run_is_solved(run);
    const bool is_first = !judge->stack_line_since_move && (!judge->knows_stack_line || is_after_goal);
    const bool has_stack = run == NULL ? line->stack_height > 1 : shows_a_stack(run, line);
    if (is_first && has_stack && !line->is_aside) {
        judge->stack_line_since_move = true;
        judge->knows_stack_line |= !is_after_goal;
        judge->stack_opening = line->opening;
        judge->stack_ending = line->ending;
    }
}

/* "3 2 1", with nothing to say which peg holds it. */
static bool is_unlabelled_tower(const Run *run, const BoardTalk *line) {
    enum { SURE_HEIGHT = 3 };
    const bool is_tall =
        shows_a_stack(run, line) && line->stack_height >= MIN(run->start.game.size, SURE_HEIGHT);
    return is_tall && line->peg_count == 0 && line->is_of_now && !line->is_aside;
}

/* "C: 3 2 1". */
static bool lists_disks(const Run *run, const BoardTalk *line) {
    if (line->peg_count == 0 || line->figure_count < 2 || !line->is_of_now || line->is_aside) {
        return false;
    }
    return count_small_figures(run, line) == line->figure_count &&
           line->figures[0].value != line->figures[1].value;
}

static bool is_untrue(const ClosingJudge *judge, const Run *run, const BoardTalk *line) {
    if (is_unlabelled_tower(run, line)) {
        return true;
    }
    if (closing_judge_is_like_a_stack(judge, line)) {
        return line->peg_count == 0 || !(views_that_fit(run, line) & (VIEW_BOTTOM_FIRST | VIEW_TOP_FIRST));
    }
    const bool names_tower_peg = line->tower_peg != PEG_NONE;
    if (lists_disks(run, line)) {
        /* "Disks 1, 2 and 3 are on C" may list them in any order. */
        const bool counts_the_tower =
            names_tower_peg && run->board.height[line->tower_peg] == line->figure_count;
        return !counts_the_tower && (views_that_fit(run, line) & ~(Views)VIEW_TOP_FIRST) == 0;
    }
    return names_tower_peg && run->board.height[line->tower_peg] == 0 &&
           (line->is_of_now || line->figure_count == 0);
}

void closing_judge_take(ClosingJudge *judge, const Run *run, const Event *event) {
    const BoardTalk *line = &event->note->board;
    learn_stack_line(judge, run, line);
    const bool is_after_game = run != NULL && run->moves > 0 && run_is_solved(run);
    if (is_after_game && is_untrue(judge, run, line)) {
        keep_first_line(&judge->untrue, event->line, event->quote);
    }
}

void closing_judge_pass_over(ClosingJudge *judge) {
    judge->stack_line_since_move = false;
    judge->untrue.line = 0;
}

void closing_judge_finish(const ClosingJudge *judge, Run *run) {
    if (judge->untrue.line != 0) {
        char *message =
            memory_printf("this may say where the disks are, and could not be matched to the game");
        run_file_fault(run, fault_at(FAULT_UNCHECKED_STATE, run->moves, &judge->untrue, message),
                       GROUND_UNREAD_TEXT);
    }
}
