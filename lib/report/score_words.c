#include "score_words.h"

#include <inttypes.h>

enum { MOST_GAMES_NAMED = 6 };

const char *const RUBRIC_LINES[ASPECT_COUNT] = {[ASPECT_RUNS] = "Plays each size, and then ends",
                                                [ASPECT_RULES] = "Every move is legal",
                                                [ASPECT_DISKS] = "Names the right disks",
                                                [ASPECT_STATES] = "Boards and totals are right",
                                                [ASPECT_GOAL] = "Reaches the goal",
                                                [ASPECT_ALGORITHM] = "Follows the algorithm",
                                                [ASPECT_OPTIMAL] = "Uses the fewest moves",
                                                [ASPECT_FORMAT] = "Has the exact format"};

/* Or 0. */
static uint8_t size_of_game(const Verdict *verdict, size_t index) {
    if (index < MAX_KEPT_SIZES && verdict->sizes[index] > 0) {
        return verdict->sizes[index];
    }
    const RunVerdict *run = index < verdict->run_count ? &verdict->runs[index] : NULL;
    return run != NULL && run->sized && !run->extra ? run->game.size : 0;
}

void add_game_name(Buffer *out, const Verdict *verdict, size_t index) {
    const uint8_t size = size_of_game(verdict, index);
    if (size == 0) {
        buffer_printf(out, "game %zu", index + 1);
        return;
    }
    buffer_printf(out, "n = %u", size);
    for (size_t other = 0; other < MAX_KEPT_SIZES; other++) {
        if (other != index && size_of_game(verdict, other) == size) {
            buffer_printf(out, " (game %zu)", index + 1);
            return;
        }
    }
}

void add_fault_place(Buffer *out, const Verdict *verdict, const Fault *fault) {
    if (fault->run == 0) {
        return;
    }
    buffer_text(out, "For ");
    add_game_name(out, verdict, fault->run - 1);
    if (fault_has_step(fault) && fault->step > 0) {
        buffer_printf(out, ", %s move %" PRIu64, fault->code == FAULT_PROGRAM_FAILED ? "after" : "at",
                      verdict_steps_before(&verdict->runs[fault->run - 1]) + fault->step);
    }
}

static bool is_in_doubt(const RunVerdict *run) {
    const Fault *first = fault_earliest(run->faults, USUAL_ASPECTS);
    return first != NULL && fault_is_doubt(first);
}

const char *game_standing(const Verdict *verdict, size_t index) {
    if (index >= verdict->run_count) {
        return "not played";
    }
    const RunVerdict *run = &verdict->runs[index];
    if (run->solved || run->never_ends) {
        return "solved";
    }
    return is_in_doubt(run) ? "could not be read" : "not solved";
}

void explain_game_credit(Buffer *out, const Verdict *verdict, size_t index) {
    if (index >= verdict->run_count) {
        buffer_text(out, "It earns nothing.");
        return;
    }
    const RunVerdict *run = &verdict->runs[index];
    const double percent = 100 * run->shares[ASPECT_RULES];
    if (run->credit == CREDIT_FOR_SLIP) {
        buffer_printf(out, "One slip explains that, so it still earns %.0f%% of its points.", percent);
    } else if (run->credit == CREDIT_BY_PROGRESS && run->progress > 0) {
        buffer_printf(out, "It got %d%% of the way, which earns half as much: %d%% of its points.",
                      (int)(100 * run->progress), (int)percent);
    } else if (run->credit == CREDIT_BY_PROGRESS) {
        buffer_text(out, "It got no nearer to the goal, so it earns nothing.");
    } else if (run->credit == CREDIT_FIXED_MOVES && !run->solved) {
        buffer_text(out, "It has the same moves as the other sizes, so it earns nothing.");
    }
}

/* Why a game can lose points in a line of the rubric. */
typedef enum { LOSS_NONE, LOSS_MISSING, LOSS_UNSOLVED, LOSS_FAULT, LOSS_UNJUDGED, LOSS_OF_PROGRAM } Loss;

static Loss loss_of(const Verdict *verdict, size_t index, Aspect aspect) {
    if (index >= verdict->run_count) {
        return LOSS_MISSING;
    }
    const RunVerdict *run = &verdict->runs[index];
    if (run->shares[aspect] == 1) {
        return LOSS_NONE;
    }
    if (run->credit != CREDIT_BY_ASPECT) {
        return LOSS_UNSOLVED;
    }
    if (aspect == ASPECT_RUNS && (verdict->failure != NULL || run->never_ends)) {
        return LOSS_OF_PROGRAM;
    }
    return run->faults[aspect] != NULL ? LOSS_FAULT : LOSS_UNJUDGED;
}

/* Adds "n = 1, n = 2 and n = 4", and returns the index of the first of them, or SIZE_MAX for none. */
static size_t list_games(Buffer *out, const Verdict *verdict, Aspect aspect, Loss loss) {
    size_t listed[MOST_GAMES_NAMED];
    size_t count = 0;
    for (size_t index = 0; index < verdict->expected_runs; index++) {
        if (loss_of(verdict, index, aspect) == loss && count++ < MOST_GAMES_NAMED) {
            listed[count - 1] = index;
        }
    }
    for (size_t i = 0; i < MIN(count, MOST_GAMES_NAMED); i++) {
        if (i > 0) {
            buffer_text(out, i + 1 == count ? " and " : ", ");
        }
        add_game_name(out, verdict, listed[i]);
    }
    if (count > MOST_GAMES_NAMED) {
        buffer_printf(out, " and %zu more", count - MOST_GAMES_NAMED);
    }
    return count > 0 ? listed[0] : SIZE_MAX;
}

static void add_sentence(Buffer *out, const Verdict *verdict, Aspect aspect, Loss loss, size_t first,
                         const char *games) {
    switch (loss) {
    case LOSS_MISSING:
        buffer_printf(out, "There is no output for %s. ", games);
        break;
    case LOSS_UNSOLVED:
        buffer_printf(out, "The puzzle is not solved for %s. ", games);
        break;
    case LOSS_FAULT:
        buffer_printf(out, "%s for %s: %s. ",
                      fault_is_doubt(verdict->runs[first].faults[aspect]) ? "Not sure" : "Not so", games,
                      fault_words(fault_name(verdict->runs[first].faults[aspect]->code)));
        break;
    case LOSS_UNJUDGED:
        buffer_printf(out, "This could not be checked to the end for %s. ", games);
        break;
    default:
        buffer_printf(out, "The program as a whole has a fault (%s). ",
                      verdict->failure != NULL ? verdict->failure->mistake : "endless output");
    }
}

void explain_lost_points(Buffer *out, const Verdict *verdict, Aspect aspect) {
    if (verdict->unproven) {
        buffer_text(out, "This earns nothing until a person has looked at the program.");
        return;
    }
    if (verdict->run_count == 0) {
        buffer_text(out, "There is no output to check.");
        return;
    }
    if (verdict->runs->credit == CREDIT_FIXED_MOVES) {
        buffer_text(out, "Moves that are the same for every size earn at most a quarter of the points.");
        return;
    }
    const size_t start = out->size;
    for (Loss loss = LOSS_MISSING; loss <= LOSS_OF_PROGRAM; loss++) {
        Buffer games = {0};
        const size_t first = list_games(&games, verdict, aspect, loss);
        if (first != SIZE_MAX) {
            add_sentence(out, verdict, aspect, loss, first, buffer_string(&games));
        }
        buffer_free(&games);
    }
    if (aspect == ASPECT_RUNS && verdict->run_count > verdict->expected_runs) {
        buffer_text(out, "There are more games than were asked for. ");
    }
    if (out->size > start) {
        out->size--; /* The last sentence needs no blank after it. */
    }
}
