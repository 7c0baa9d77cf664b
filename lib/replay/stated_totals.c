/* Holds the totals that a program prints against the moves that it printed. */
#include <inttypes.h>

#include "huger/memory.h"
#include "replay_state.h"

enum { LEAST_GUESSED_TOTAL = 7 };

void totals_add(Totals *totals, Total total, uint64_t line, Span quote) {
    if (totals->count > totals->leading && totals->items[totals->count - 1].total.value == total.value &&
        totals->items[totals->count - 1].total.unsure == total.unsure &&
        totals->items[totals->count - 1].total.guessed == total.guessed && !total.among_bare) {
        return;
    }
    StatedTotal *stated = &totals->items[totals->count < MAX_TOTALS ? totals->count++ : MAX_TOTALS - 1];
    stated->total = total;
    keep_line(&stated->where, line, quote);
}

static void refuse_as_cut(Run *run, const StatedTotal *stated) {
    run_add_fault(run, fault_at(FAULT_UNREADABLE_LINE, run->moves + 1, &stated->where,
                                memory_printf("this starts like a move but does not end like one")));
}

void totals_pass_over(Replay *replay) {
    Totals *totals = &replay->totals;
    Run *run = &replay->run;
    if (run->written.count == 0) {
        totals->leading = totals->count;
    }
    if (totals->count == totals->leading) {
        return;
    }
    const StatedTotal *stated = &totals->items[totals->leading];
    if (stated->total.among_bare) {
        refuse_as_cut(run, stated);
    }
    /* A running tally starts before the first move too, at 0 or 1. */
    const bool tally =
        !stated->total.guessed && totals->leading > 0 && totals->items[totals->leading - 1].total.value <= 1;
    totals->count = totals->leading -= tally;
}

static bool fits(const Replay *replay, Total total) {
    const Run *run = &replay->run;
    const ReplayOptions *options = replay->options;
    const bool echoes_size =
        total.value == run->start.game.size ||
        (run->number < options->size_count && total.value == options->sizes[run->number]);
    if (total.guessed) {
        /* Only a count that is off by one is surely meant as a count, and only where that is no small number.
         */
        return run->moves < LEAST_GUESSED_TOTAL || echoes_size ||
               (total.value != run->moves + 1 && total.value != run->moves - 1);
    }
    const bool only_count = total.among_bare && replay->totals.count == 1;
    if (total.value == run->moves || (total.unsure && echoes_size && !only_count)) {
        return true;
    }
    const Count shortest =
        total.of_shortest ? solver_distance(replay->solver, &run->start, &run->goal) : count_of(run->moves);
    return !shortest.known || total.value == shortest.value;
}

static void refuse_count(Run *run, const StatedTotal *stated) {
    const uint64_t value = stated->total.value;
    Fault *fault = fault_at(FAULT_WRONG_COUNT, run->moves, &stated->where,
                            memory_printf("this says %" PRIu64 " move%s, but the run has %" PRIu64, value,
                                          plural(value), run->moves));
    fault->expected = memory_printf("%" PRIu64, run->moves);
    fault->got = memory_printf("%" PRIu64, value);
    fault->stated_moves = value;
    run_add_fault(run, fault);
}

void totals_judge(Replay *replay, bool more_follows) {
    Totals *totals = &replay->totals;
    Run *run = &replay->run;
    /* A program that puts its count first does so in every run. */
    const bool counts_first = more_follows && replay->counts_first;
    size_t kept = 0;
    for (size_t i = 0; i < totals->count; i++) {
        const StatedTotal *stated = &totals->items[i];
        if (!run->stopped && fits(replay, stated->total)) {
            continue;
        }
        if (counts_first && i >= totals->leading) {
            totals->items[kept++] = *stated;
        } else if (!run->stopped && stated->total.may_be_cut && i >= totals->leading && !run_is_solved(run)) {
            refuse_as_cut(run, stated);
        } else if (!run->stopped) {
            refuse_count(run, stated);
        }
    }
    totals->count = kept;
    totals->leading = 0;
}
