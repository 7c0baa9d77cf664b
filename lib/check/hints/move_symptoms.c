#include "move_symptoms.h"

#include "huger/solve/cursor.h"
#include "joined_moves.h"

/* The opening of a recursion: each move, and the call that makes it. */
typedef struct {
    Move moves[REMEMBERED_MOVES];
    Call calls[REMEMBERED_MOVES];
    size_t count;
} Opening;

static size_t written_count(const Run *run) {
    return (size_t)MIN(run->written.count, REMEMBERED_MOVES);
}

/* It is empty unless the run has just as many moves. */
static Opening opening_between(const Evidence *evidence, const Board *start, const Goal *goal) {
    Opening opening = {0};
    const bool has_other_length =
        start->game.barred == 0 && evidence->run->written.count != solver_recursive_length(start->game);
    if (start->game.pegs != MIN_PEGS || has_other_length) {
        return opening;
    }
    Plan plan;
    if (!solver_plan(evidence->solver, ALGORITHM_RECURSIVE, start, goal, &plan)) {
        return opening;
    }
    const size_t count =
        plan_length(&plan) == evidence->run->written.count ? written_count(evidence->run) : 0;
    Cursor *cursor = count > 0 ? cursor_new(&plan) : NULL;
    for (; opening.count < count; opening.count++) {
        Call calls[MAX_CALL_DEPTH];
        cursor_seek(cursor, opening.count);
        opening.calls[opening.count] = calls[cursor_calls(cursor, calls) - 1];
        opening.moves[opening.count] = *cursor_next(cursor, 1).moves;
    }
    cursor_free(cursor);
    plan_free(&plan);
    return opening;
}

/* True where the run has as many moves as the opening's recursion, and starts with its moves. */
static bool is_written_as(const Run *run, const Opening *opening) {
    for (size_t i = 0; i < opening->count; i++) {
        const Move written = run->written.moves[i];
        if (opening->moves[i].from != written.from || opening->moves[i].to != written.to) {
            return false;
        }
    }
    return opening->count > 0;
}

bool misses_the_goal(const Run *run) {
    return run->faults[ASPECT_GOAL] != NULL && run->faults[ASPECT_GOAL]->code == FAULT_WRONG_GOAL;
}

bool is_a_hanoi_solution(const Evidence *evidence, uint32_t disks, size_t from) {
    const Game game = {PUZZLE_HANOI, (uint8_t)disks, .pegs = MIN_PEGS};
    const Board start = board_tower(game, from);
    bool found = false;
    for (size_t to = 0; to < MIN_PEGS && !found; to++) {
        const Board end = board_tower(game, to);
        const Goal goal = goal_at(&end);
        const Opening opening = opening_between(evidence, &start, &goal);
        found = is_written_as(evidence->run, &opening);
    }
    return found;
}

bool uses_classic_recursion(const Evidence *evidence) {
    const Game game = evidence->run->start.game;
    return game.puzzle == PUZZLE_HUGER && evidence->run->written.count > 1 &&
           (is_a_hanoi_solution(evidence, game.size, 0) ||
            is_a_hanoi_solution(evidence, game_disk_count(game), 0));
}

bool solves_the_classic_game(const Evidence *evidence) {
    const Run *run = evidence->run;
    Board board = board_barring(&run->start, 0);
    const Count before = solver_distance(evidence->solver, &board, &run->goal);
    size_t made = 0;
    while (made < written_count(run) && !goal_reached(&run->goal, &board) &&
           board_play(&board, &run->written.moves[made], 1) == 1) {
        made++;
    }
    if (made < evidence->fault->step) {
        return false;
    }
    const bool goes_on_past_memory = made == REMEMBERED_MOVES && run->written.count >= before.value;
    return goal_reached(&run->goal, &board) ||
           (goes_on_past_memory &&
            solver_distance(evidence->solver, &board, &run->goal).value < before.value);
}

bool solves_another_size(const Evidence *evidence, int more) {
    const Run *run = evidence->run;
    Game game = run->start.game;
    const uint8_t from = board_tower_peg(&run->start);
    game.size = (uint8_t)(game.size + more);
    if (game.size == 0 || game_disk_count(game) > MAX_DISKS || from == PEG_NONE || game.pegs != MIN_PEGS) {
        return false;
    }
    const uint8_t target = run->goal.any ? PEG_NONE : board_tower_peg(&run->goal.position);
    /* A smaller tower that goes to the spare peg is also how the right solution starts, so it proves nothing.
     */
    const bool may_end_anywhere = more > 0 || target == PEG_NONE;
    if (game.puzzle == PUZZLE_HANOI && may_end_anywhere) {
        return is_a_hanoi_solution(evidence, game.size, from);
    }
    const Board start = board_tower(game, from);
    Goal goal = goal_default(game);
    if (game.puzzle == PUZZLE_HANOI) {
        const Board end = board_tower(game, target);
        goal = goal_at(&end);
    }
    const Opening opening = opening_between(evidence, &start, &goal);
    return is_written_as(run, &opening);
}

bool starts_on_another_peg(const Evidence *evidence) {
    const Run *run = evidence->run;
    const uint8_t from = run->written.moves[0].from;
    /* One move from an empty peg may as well be the right one backwards. */
    return run->start.game.puzzle == PUZZLE_HANOI && run->written.count > 1 && from < MIN_PEGS &&
           run->start.height[from] == 0 && is_a_hanoi_solution(evidence, run->start.game.size, from);
}

typedef enum {
    NAMED_FROM_OTHER_END,
    NAMED_IN_OTHER_COLOUR,
    NAMED_BY_CALL,
    NAMED_FROM_0,
    NAMED_BY_STEP,
    NAMED_BY_STEP_FROM_0,
    NAMED_BY_SOURCE,
    NAMED_BY_TARGET,
    NAMED_ALWAYS_ALIKE,
    NAMED_AS_THE_ONE_BELOW,
    MISNAMING_COUNT
} Misnaming;

static Disk disk_called(const Run *run, Name name) {
    return names_find_disk(&run->reading->naming.names, run->start.game.puzzle, name_span(&name));
}

/* What the misnaming would print for a move, given the board after it. */
static Disk misnamed(const Run *run, const Opening *opening, const Board *after, uint32_t index,
                     Misnaming misnaming) {
    const Move move = run->written.moves[index];
    const Disk disk = board_top(after, move.to);
    switch (misnaming) {
    case NAMED_FROM_OTHER_END:
        return disk_from_other_end(after->game, disk);
    case NAMED_IN_OTHER_COLOUR:
        return disk_in_other_colour(after->game, disk);
    case NAMED_BY_CALL:
        return disk_called(run, name_in_series(NAMING_NUMBERS, opening->calls[index].n));
    case NAMED_FROM_0:
        return disk_called(run, name_in_series(NAMING_NUMBERS, disk_number(after->game.puzzle, disk) - 1));
    case NAMED_BY_STEP:
        return disk_called(run, name_in_series(NAMING_NUMBERS, index + 1));
    case NAMED_BY_STEP_FROM_0:
        return disk_called(run, name_in_series(NAMING_NUMBERS, index));
    case NAMED_BY_SOURCE:
        return disk_called(run, run->reading->naming.names.pegs[move.from]);
    case NAMED_BY_TARGET:
        return disk_called(run, run->reading->naming.names.pegs[move.to]);
    case NAMED_ALWAYS_ALIKE:
        return run->written.moves[0].disk;
    default:
        return after->height[move.from] == 0 ? move.disk : board_top(after, move.from);
    }
}

/* True where the misnaming gives the name in every legal move that is remembered, and one of those is wrong.
 */
static bool misnames(const Evidence *evidence, Misnaming misnaming) {
    const Run *run = evidence->run;
    Opening opening = {0};
    if (misnaming == NAMED_BY_CALL) {
        opening = opening_between(evidence, &run->start, &run->goal);
        if (!is_written_as(run, &opening)) {
            return false;
        }
    }
    Board board = run->start;
    bool has_wrong_name = false;
    uint32_t index = 0;
    for (; index < written_count(run); index++) {
        const Move written = run->written.moves[index];
        Disk moved;
        if (board_move(&board, written.from, written.to, &moved) != RULE_KEPT) {
            break;
        }
        if (written.disk == DISK_NONE || written.disk != misnamed(run, &opening, &board, index, misnaming)) {
            return false;
        }
        has_wrong_name |= written.disk != moved;
    }
    return has_wrong_name && index > 1;
}

bool numbers_disks_from_other_end(const Evidence *evidence) {
    return misnames(evidence, NAMED_FROM_OTHER_END);
}

bool joins_its_moves(const Evidence *evidence) {
    const char *quote = evidence->fault->quote;
    return quote != NULL && has_joined_moves(span_of(quote));
}

bool names_the_twin(const Evidence *evidence) {
    return misnames(evidence, NAMED_IN_OTHER_COLOUR);
}

bool names_something_else(const Evidence *evidence) {
    for (Misnaming misnaming = NAMED_BY_CALL; misnaming < MISNAMING_COUNT; misnaming++) {
        if (misnames(evidence, misnaming)) {
            return true;
        }
    }
    return false;
}
