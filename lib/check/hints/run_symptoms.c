#include "run_symptoms.h"

#include "move_symptoms.h"

enum { LEAST_ENDLESS_MOVES = 1000, ENDLESS_TIMES_USUAL = 50 };

bool crashed(const Evidence *evidence) {
    return evidence->tally->crashed;
}

bool lacks_second_run(const Evidence *evidence) {
    return evidence->fault->run == 2 && !evidence->tally->ends_mid_line;
}

static bool stops_while_on_course(const Run *run) {
    const bool is_on_course = run->faults[ASPECT_ALGORITHM] == NULL || run->faults[ASPECT_OPTIMAL] == NULL;
    const bool all_moves_are_legal = run->written.count == run->moves;
    return run->start.game.pegs == MIN_PEGS && is_on_course && all_moves_are_legal &&
           !goal_reached(&run->goal, &run->board);
}

bool is_cut_off(const Evidence *evidence) {
    const Run *run = evidence->run;
    const FaultCode code = evidence->fault->code;
    if (run == NULL) {
        return evidence->tally->ends_mid_line;
    }
    const bool has_begun = run->moves > 0 || (run->claims.has_start && code == FAULT_NO_MOVES);
    if (!run->is_last || !has_begun || run->written.says_done) {
        return false;
    }
    /* Any other fault can come of the cut only where that goes through a line. */
    const bool is_of_too_few_moves =
        code == FAULT_UNFINISHED || code == FAULT_NO_MOVES || code == FAULT_WRONG_COUNT;
    return (is_of_too_few_moves || evidence->tally->ends_mid_line) && stops_while_on_course(run);
}

static bool is_asked_as(const Evidence *evidence, Puzzle puzzle) {
    return evidence->options->read.puzzle_fixed && evidence->run->start.game.puzzle == puzzle;
}

static bool names_a_black_disk(const Run *run) {
    for (size_t i = 0; i < MIN(run->written.count, REMEMBERED_MOVES); i++) {
        const Disk disk = run->written.moves[i].disk;
        if (disk != DISK_NONE && disk_colour(disk) == COLOUR_BLACK) {
            return true;
        }
    }
    return false;
}

bool looks_like_hanoi(const Evidence *evidence) {
    const Run *run = evidence->run;
    if (!is_asked_as(evidence, PUZZLE_HUGER)) {
        return false;
    }
    if (run->claims.has_start) {
        return run->claims.start.game.puzzle == PUZZLE_HANOI;
    }
    return !run->claims.bannered && !names_a_black_disk(run) &&
           is_a_hanoi_solution(evidence, run->start.game.size, 0);
}

bool looks_like_huger(const Evidence *evidence) {
    const Claims *claims = &evidence->run->claims;
    return is_asked_as(evidence, PUZZLE_HANOI) && claims->has_start &&
           claims->start.game.puzzle == PUZZLE_HUGER;
}

bool claims_other_ends(const Evidence *evidence) {
    const Run *run = evidence->run;
    const Claims *claims = &run->claims;
    const bool header_is_overruled = claims->headed && claims->has_start && evidence->options->size_count > 0;
    if (!header_is_overruled || claims->start.game.size != run->start.game.size) {
        return false;
    }
    const bool bars_other_moves = (claims->start.game.barred & ~run->start.game.barred) != 0;
    return !board_equal(&claims->start, &run->start) || bars_other_moves ||
           !goal_reached(&run->goal, &claims->goal);
}

bool is_a_slice(const Evidence *evidence) {
    return evidence->run->first_step > 0 && evidence->run->faults[ASPECT_STATES] == NULL;
}

bool is_one_run_over(const Evidence *evidence) {
    const Run *run = evidence->run;
    const ReplayOptions *options = evidence->options;
    return run->number == options->size_count + 1 &&
           (run->written.count == 0 || run->start.game.size == options->sizes[options->size_count - 1]);
}

static bool is_off_in_size(const Evidence *evidence, int more) {
    const Run *run = evidence->run;
    if (run->claims.has_start) {
        return run->claims.start.game.size == run->start.game.size + more;
    }
    return solves_another_size(evidence, more);
}

bool is_one_size_less(const Evidence *evidence) {
    return is_off_in_size(evidence, -1);
}

bool is_one_size_more(const Evidence *evidence) {
    return is_off_in_size(evidence, 1);
}

bool ends_on_other_pegs(const Evidence *evidence) {
    const Run *run = evidence->run;
    const uint8_t start = board_tower_peg(&run->start);
    return misses_the_goal(run) && start != PEG_NONE &&
           (run->board.height[start] == 0 || run->start.game.size > 1);
}

static bool is_at_the_goal(const Run *run, const Fault *fault) {
    return fault != NULL && fault->has_board && goal_reached(&run->goal, &fault->board);
}

bool passes_the_goal(const Evidence *evidence) {
    const Run *run = evidence->run;
    const bool goes_astray_at_goal = is_at_the_goal(run, run->faults[ASPECT_ALGORITHM]) ||
                                     is_at_the_goal(run, run->faults[ASPECT_OPTIMAL]);
    return goes_astray_at_goal && !goal_reached(&run->goal, &run->start);
}

static bool has_endless_moves(const Run *run) {
    const uint64_t moves = run->written.count;
    return moves >= LEAST_ENDLESS_MOVES &&
           moves / ENDLESS_TIMES_USUAL > solver_recursive_length(run->start.game);
}

bool goes_on_for_ever(const Evidence *evidence) {
    return evidence->options->size_count > 0 && has_endless_moves(evidence->run);
}

bool run_never_ends_after_goal(const Run *run) {
    const Fault *stopper = run->faults[ASPECT_RULES];
    if (stopper == NULL || fault_is_doubt(stopper) || run->moves == 0 ||
        !goal_reached(&run->goal, &run->board)) {
        return false;
    }
    return stopper->code == FAULT_OVER_LIMIT || has_endless_moves(run);
}

bool prints_on_and_on(const Evidence *evidence) {
    return run_never_ends_after_goal(evidence->run);
}

bool prints_a_total_in_each_call(const Evidence *evidence) {
    return evidence->run->written.nests_counts;
}

bool never_solves(const Evidence *evidence) {
    return evidence->run->claims.has_start && evidence->run->written.says_done;
}

bool prints_nothing(const Evidence *evidence) {
    const ReaderTally *tally = evidence->tally;
    const bool has_only_a_prompt = tally->skipped_lines == 1 && tally->ends_mid_line;
    return (tally->skipped_lines == 0 || has_only_a_prompt) &&
           evidence->run->reading->wording.form == FORM_NOTHING;
}

bool has_text(const Evidence *evidence) {
    return evidence->tally->skipped_lines > 0 && !evidence->run->claims.bannered;
}
