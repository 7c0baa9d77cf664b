/* What studies of language models plot: a row for each size in a batch. */
#include <inttypes.h>
#include <math.h>
#include <search.h>
#include <stdlib.h>

#include "formats.h"
#include "huger/base/memory.h"

/* The runs of one game in one group. */
struct SizeTally {
    char *group; /* NULL where there are none */
    Game game;   /* of size 0 where that is not known */
    uint64_t runs;
    uint64_t solved;
    uint64_t cut_off;
    double progress;
    double length; /* the sum, over solved runs, of their moves over the shortest */
    uint64_t measured;
    uint64_t *fault_steps;
    size_t fault_count;
};

static int by_group(const SizeTally *a, const SizeTally *b) {
    return strverscmp(a->group != NULL ? a->group : "", b->group != NULL ? b->group : "");
}

static int by_group_and_game(const void *a, const void *b) {
    const int order = by_group(a, b);
    const Game x = ((const SizeTally *)a)->game;
    const Game y = ((const SizeTally *)b)->game;
    return order != 0             ? order
           : x.puzzle != y.puzzle ? (int)x.puzzle - (int)y.puzzle
           : x.pegs != y.pegs     ? x.pegs - y.pegs
                                  : x.size - y.size;
}

static SizeTally *tally_for(Report *report, const Entry *entry, Game game) {
    SizeTally *fresh = memory_zeroed(1, sizeof *fresh);
    fresh->game = game;
    fresh->group = entry->group.data == NULL ? NULL : entry_label(&(Entry){"(none)", .id = entry->group});
    SizeTally *const *found = tsearch(fresh, &report->size_index, by_group_and_game);
    if (*found != fresh) {
        free(fresh->group);
        free(fresh);
    } else {
        report->sizes = memory_grow(report->sizes, report->size_count, sizeof(SizeTally *));
        report->sizes[report->size_count++] = fresh;
    }
    return *found;
}

void sizes_add(Report *report, const Entry *entry) {
    const Verdict *verdict = entry->verdict;
    for (const RunVerdict *run = verdict->runs; run < verdict->runs + verdict->run_count && !run->extra;
         run++) {
        SizeTally *tally =
            tally_for(report, entry, run->sized ? run->game : (Game){PUZZLE_HANOI, 0, .pegs = MIN_PEGS});
        const Fault *fault =
            fault_earliest(run->faults, verdict_binding(run, report->options->rubric->required));
        /* A lone run is no solution if more follows it. */
        fault = fault == NULL && verdict->expected_runs == 1 ? verdict->fault : fault;
        tally->runs++;
        tally->solved += fault == NULL;
        tally->progress += run->progress;
        if (fault != NULL && fault->code == FAULT_CUT_OFF) {
            tally->cut_off++;
        } else if (fault != NULL) {
            tally->fault_steps = memory_grow(tally->fault_steps, tally->fault_count, sizeof fault->step);
            tally->fault_steps[tally->fault_count++] = fault->step;
        } else if (run->solved && run->optimal_moves.known && run->optimal_moves.value > 0) {
            tally->length += (double)run->moves / (double)run->optimal_moves.value;
            tally->measured++;
        }
    }
}

static int by_value(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void write_row(Buffer *out, SizeTally *tally) {
    const Game game = tally->game;
    char *size = game.size == 0 ? memory_printf("not known")
                                : memory_printf(game.pegs == MIN_PEGS ? "%u %s" : "%u %s, %u pegs", game.size,
                                                puzzle_unit(game.puzzle, game.size), game.pegs);
    const double runs = (double)tally->runs;
    const double share = (double)tally->solved / runs;
    buffer_printf(out, "%-16s %7" PRIu64 " %6.1f%% %8.3f", size, tally->runs, 100 * share,
                  tally->progress / runs);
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
        buffer_printf(out, " %15.3f", tally->length / (double)tally->measured);
    } else {
        buffer_printf(out, " %15s", "-");
    }
    buffer_printf(out, " %11.1f%% %8" PRIu64 "\n", 100 * sqrt(share * (1 - share) / runs), tally->cut_off);
}

static void write_heading(Buffer *out, const char *group) {
    if (group != NULL) {
        buffer_printf(out, "\ngroup %s", group);
    }
    buffer_printf(out, "\n%-16s %7s %7s %8s %12s %15s %12s %8s\n", "size", "answers", "solved", "progress",
                  "first fault", "moves/shortest", "solved s.e.", "cut off");
}

static int in_order(const void *a, const void *b) {
    return by_group_and_game(*(SizeTally *const *)a, *(SizeTally *const *)b);
}

static void free_tally(void *node) {
    SizeTally *tally = node;
    free(tally->group);
    free(tally->fault_steps);
    free(tally);
}

void sizes_end(Report *report) {
    SizeTally **sizes = report->sizes;
    if (report->size_count > 0) {
        qsort(sizes, report->size_count, sizeof(SizeTally *), in_order);
    }
    for (size_t i = 0; i < report->size_count && report->entries > 1; i++) {
        if (i == 0 || by_group(sizes[i - 1], sizes[i]) != 0) {
            write_heading(report->out, sizes[i]->group);
        }
        write_row(report->out, sizes[i]);
    }
    tdestroy(report->size_index, free_tally);
    free(sizes);
}
