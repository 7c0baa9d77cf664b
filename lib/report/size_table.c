/* What studies of language models plot: a row for each size in a batch. */
#include <inttypes.h>
#include <stdlib.h>

#include "formats.h"
#include "huger/base/memory.h"

static SizeTally *tally_for(Report *report, Game game) {
    for (size_t i = 0; i < report->size_count; i++) {
        if (game_equal(report->sizes[i].game, game)) {
            return &report->sizes[i];
        }
    }
    report->sizes = memory_grow(report->sizes, report->size_count, sizeof *report->sizes);
    report->sizes[report->size_count] = (SizeTally){.game = game};
    return &report->sizes[report->size_count++];
}

void sizes_add(Report *report, const Verdict *verdict) {
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count && !run->extra;
         run++) {
        SizeTally *tally =
            tally_for(report, run->sized ? run->game : (Game){PUZZLE_HANOI, 0, .pegs = MIN_PEGS});
        const Fault *fault =
            fault_earliest(run->faults, verdict_binding(run, report->options->rubric->required));
        tally->runs++;
        tally->solved += fault == NULL;
        tally->progress += run->progress;
        if (fault != NULL) {
            tally->fault_steps = memory_grow(tally->fault_steps, tally->fault_count, sizeof fault->step);
            tally->fault_steps[tally->fault_count++] = fault->step;
        } else if (run->solved && run->optimal_moves.known && run->optimal_moves.value > 0) {
            tally->length += (double)run->moves / (double)run->optimal_moves.value;
            tally->measured++;
        }
    }
}

static int by_game(const void *a, const void *b) {
    const Game x = ((const SizeTally *)a)->game;
    const Game y = ((const SizeTally *)b)->game;
    return x.puzzle != y.puzzle ? (int)x.puzzle - (int)y.puzzle
           : x.pegs != y.pegs   ? x.pegs - y.pegs
                                : x.size - y.size;
}

static int by_value(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void write_row(Buffer *out, SizeTally *tally) {
    const Game game = tally->game;
    char *size = game.size == 0 ? memory_printf("not known")
                                : memory_printf(game.pegs == MIN_PEGS ? "%u %s" : "%u %s, %u pegs", game.size,
                                                puzzle_unit(game.puzzle, game.size), game.pegs);
    buffer_printf(out, "%-17s %8" PRIu64 " %6.1f%% %9.3f", size, tally->runs,
                  100 * (double)tally->solved / (double)tally->runs, tally->progress / (double)tally->runs);
    free(size);
    const size_t count = tally->fault_count;
    if (count > 0) {
        qsort(tally->fault_steps, count, sizeof *tally->fault_steps, by_value);
        const size_t middle[] = {(count - 1) / 2, count / 2};
        buffer_printf(out, " %12.15g",
                      ((double)tally->fault_steps[middle[0]] + (double)tally->fault_steps[middle[1]]) / 2);
    } else {
        buffer_printf(out, " %12s", "-");
    }
    if (tally->measured > 0) {
        buffer_printf(out, " %15.3f\n", tally->length / (double)tally->measured);
    } else {
        buffer_printf(out, " %15s\n", "-");
    }
}

void sizes_end(Report *report) {
    const bool wanted = report->entries > 1 && report->size_count > 0;
    if (wanted) {
        qsort(report->sizes, report->size_count, sizeof *report->sizes, by_game);
        buffer_printf(report->out, "\n%-17s %8s %7s %9s %12s %15s\n", "size", "answers", "solved", "progress",
                      "first fault", "moves/shortest");
    }
    for (SizeTally *tally = report->sizes; tally < report->sizes + report->size_count; tally++) {
        if (wanted) {
            write_row(report->out, tally);
        }
        free(tally->fault_steps);
    }
    free(report->sizes);
}
