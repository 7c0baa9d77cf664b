#include "state_symptoms.h"

#include "move_symptoms.h"

enum { LINES_OF_SMALLEST_PICTURE = 3 };

/* The opening state has disks on just those other pegs where the run before left some. */
bool keeps_old_disks(const Evidence *evidence) {
    const Board *before = evidence->previous_final;
    const uint32_t filled = evidence->run->written.opening_filled;
    const bool fills_other_pegs = filled > 1;
    if (before == NULL || evidence->fault->step != 0 || !fills_other_pegs) {
        return false;
    }
    for (size_t peg = 1; peg < before->game.pegs; peg++) {
        const bool is_filled = (filled >> peg & 1) != 0;
        if (is_filled != (before->height[peg] > 0)) {
            return false;
        }
    }
    return true;
}

static bool state_has(const Evidence *evidence, StateBug bug) {
    return (evidence->fault->shown.bugs >> bug & 1) != 0;
}

bool forgets_to_pop(const Evidence *evidence) {
    return state_has(evidence, STATE_NOT_POPPED);
}

bool forgets_to_push(const Evidence *evidence) {
    return state_has(evidence, STATE_NOT_PUSHED);
}

bool prints_state_too_early(const Evidence *evidence) {
    return state_has(evidence, STATE_STALE);
}

/* A tower upside down may also be one with other names, and then the moves use those too. */
bool prints_top_first(const Evidence *evidence) {
    if (!state_has(evidence, STATE_TOP_FIRST)) {
        return false;
    }
    const bool is_recoloured = state_has(evidence, STATE_RECOLOURED) && names_the_twin(evidence);
    const bool is_renumbered =
        state_has(evidence, STATE_RENUMBERED) && numbers_disks_from_other_end(evidence);
    return !is_recoloured && !is_renumbered;
}

bool prints_no_more_states(const Evidence *evidence) {
    return evidence->run->reading->drawing.disk_count == 0;
}

static bool ends_recoloured(const Run *run) {
    const Game game = run->board.game;
    if (game.puzzle != PUZZLE_HUGER || !misses_the_goal(run)) {
        return false;
    }
    for (Disk disk = game_largest_disk(game); game_has_disk(game, disk); disk++) {
        if (board_peg_of(&run->board, disk) != board_peg_of(&run->goal.position, disk_twin(disk))) {
            return false;
        }
    }
    return true;
}

bool swaps_colours(const Evidence *evidence) {
    if (evidence->fault->code == FAULT_WRONG_STATE) {
        return state_has(evidence, STATE_RECOLOURED);
    }
    if (evidence->fault->code == FAULT_WRONG_DISK) {
        return names_the_twin(evidence);
    }
    return ends_recoloured(evidence->run);
}

bool counts_from_other_end(const Evidence *evidence) {
    if (evidence->fault->code == FAULT_WRONG_STATE) {
        return state_has(evidence, STATE_RENUMBERED);
    }
    return numbers_disks_from_other_end(evidence);
}

bool draws_towers(const Evidence *evidence) {
    return evidence->tally->drawn_lines >= LINES_OF_SMALLEST_PICTURE;
}

/* What the first wrong state shows, where it is a picture; or NULL. */
static const WrongState *wrong_picture(const Evidence *evidence) {
    const Fault *fault = evidence->run->faults[ASPECT_STATES];
    const bool is_picture = fault != NULL && fault->code == FAULT_WRONG_STATE && fault->picture != NULL;
    return is_picture ? &fault->shown : NULL;
}

/* The same, where it is a legal position. */
static const Board *wrongly_drawn_position(const Evidence *evidence) {
    const WrongState *shown = wrong_picture(evidence);
    return shown != NULL && shown->is_position ? &shown->board : NULL;
}

bool loses_a_disk(const Evidence *evidence) {
    const WrongState *shown = wrong_picture(evidence);
    return shown != NULL && shown->drawn.disks < game_disk_count(evidence->run->start.game);
}

bool doubles_a_disk(const Evidence *evidence) {
    const WrongState *shown = wrong_picture(evidence);
    return shown != NULL && shown->drawn.doubled;
}

bool draws_only_the_start(const Evidence *evidence) {
    const Run *run = evidence->run;
    /* One disk is known for a disk only by moving, so its picture was not read as one. */
    const bool has_one_disk = evidence->options->size_count > 0 && game_disk_count(run->start.game) == 1;
    const bool has_picture = run->reading->drawing.disk_count > 0 || (has_one_disk && draws_towers(evidence));
    return has_picture && run->faults[ASPECT_STATES] == NULL;
}

bool draws_only_the_end(const Evidence *evidence) {
    const Board *drawn = wrongly_drawn_position(evidence);
    return drawn != NULL && evidence->run->moves == 0 && goal_reached(&evidence->run->goal, drawn);
}

bool draws_the_start_after_moves(const Evidence *evidence) {
    const Board *drawn = wrongly_drawn_position(evidence);
    return drawn != NULL && board_equal(&evidence->run->start, drawn);
}

bool skips_frames(const Evidence *evidence) {
    const Run *run = evidence->run;
    const bool is_out_of_reach = run->stopped && wrongly_drawn_position(evidence) != NULL;
    return run->reading->drawing.disk_count > 0 &&
           (evidence->fault->code == FAULT_MISSING_STATE || is_out_of_reach);
}
