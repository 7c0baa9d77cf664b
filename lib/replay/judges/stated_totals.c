#include "huger/replay/judges/stated_totals.h"

#include "huger/base/memory.h"

#include <inttypes.h>

enum { LEAST_GUESSED_TOTAL = 7, MOST_GUESSED_FACTOR = 4 };

void totals_add(Totals *totals, Total total, uint64_t line, Span quote) {
    const Total *last = totals->count > totals->leading ? &totals->items[totals->count - 1].total : NULL;
    if (last != NULL && last->value == total.value && last->negative == total.negative &&
        last->size == total.size && last->unsure == total.unsure && last->guessed == total.guessed &&
        !total.among_bare) {
        return;
    }
    StatedTotal *stated = &totals->items[totals->count < MAX_TOTALS ? totals->count++ : MAX_TOTALS - 1];
    stated->total = total;
    keep_line(&stated->where, line, quote);
}

void totals_begin(Totals *totals, bool unprompted) {
    totals->counts_first = unprompted && totals->count > 0;
    totals->leading = totals->count;
}

static void refuse_as_cut(Run *run, const StatedTotal *stated, bool is_last) {
    Fault *fault = fault_unreadable(run, run->moves + 1, &stated->where,
                                    memory_printf("this starts like a move but does not end like one"));
    fault->is_doubt &= !is_last;
    run_add_fault(run, fault);
}

void totals_pass_over(Totals *totals, Run *run) {
    if (run->written.count == 0) {
        totals->leading = totals->count;
    }
    if (totals->count == totals->leading) {
        return;
    }
    const StatedTotal *stated = &totals->items[totals->leading];
    if (stated->total.among_bare) {
        refuse_as_cut(run, stated, false);
    }
    /* A running tally starts before the first move too, at 0 or 1. */
    const bool tally =
        !stated->total.guessed && totals->leading > 0 && totals->items[totals->leading - 1].total.value <= 1;
    totals->count = totals->leading -= tally;
}

static bool fits(const Run *run, Solver *solver, const ReplayOptions *options, Total total, bool alone) {
    const bool echoes_size =
        total.value == run->start.game.size ||
        (run->number < options->size_count && total.value == options->sizes[run->number]);
    if (total.value == run->moves) {
        return !total.negative;
    }
    if (total.guessed) {
        /* Among unknown words, a small number is as likely a menu's, and a large one a time. */
        return run->moves < LEAST_GUESSED_TOTAL || echoes_size || total.value <= run->start.game.size + 1U ||
               total.value / MOST_GUESSED_FACTOR > run->moves;
    }
    if (total.unsure && echoes_size && !(total.among_bare && alone)) {
        return true;
    }
    const Count shortest =
        total.of_shortest ? solver_distance(solver, &run->start, &run->goal) : count_of(run->moves);
    return !shortest.known || total.value == shortest.value;
}

static void refuse_count(Run *run, const StatedTotal *stated) {
    const uint64_t value = stated->total.value;
    char *got = memory_printf("%s%" PRIu64, stated->total.negative ? "-" : "", value);
    Fault *fault = fault_at(
        FAULT_WRONG_COUNT, run->moves, &stated->where,
        memory_printf("this says %s move%s, but the run has %" PRIu64, got, plural(value), run->moves));
    fault->expected = memory_printf("%" PRIu64, run->moves);
    fault->got = got;
    fault->stated_moves = value;
    fault->is_doubt = !stated->total.among_bare &&
                      (stated->total.guessed || stated->total.unsure || stated->total.in_prose);
    run_add_fault(run, fault);
}

void totals_judge(Totals *totals, Run *run, Solver *solver, const ReplayOptions *options, bool more_follows) {
    size_t kept = 0;
    for (size_t i = 0; i < totals->count; i++) {
        const StatedTotal *stated = &totals->items[i];
        const bool of_another = stated->total.size != 0 && stated->total.size != run->start.game.size &&
                                stated->total.size != game_disk_count(run->start.game);
        if (!run->stopped && !of_another && fits(run, solver, options, stated->total, totals->count == 1)) {
            continue;
        }
        /* A program that puts its count first does so in every run. */
        if (more_follows && (totals->counts_first || of_another) && i >= totals->leading) {
            totals->items[kept++] = *stated;
        } else if (!run->stopped && stated->total.may_be_cut && i >= totals->leading && !run_is_solved(run)) {
            refuse_as_cut(run, stated, true);
        } else if (!run->stopped && !of_another && (!stated->total.in_summary || run_is_solved(run))) {
            refuse_count(run, stated);
        }
    }
    totals->count = kept;
    totals->leading = 0;
}
