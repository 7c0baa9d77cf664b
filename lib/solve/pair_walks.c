#include "pair_walks.h"

#include <stdlib.h>

enum { BLACK_ON_TOP = 9 };

PairState pair_stacked(uint8_t peg, Colour on_top) {
    return (PairState)(on_top == COLOUR_BLACK ? BLACK_ON_TOP + peg : 3 * peg + peg);
}

static uint8_t peg_of(PairState state, Colour colour) {
    if (state >= BLACK_ON_TOP) {
        return (uint8_t)(state - BLACK_ON_TOP);
    }
    return (uint8_t)(colour == COLOUR_BLACK ? state / 3 : state % 3);
}

/* The state once the disk of this colour has been put on `peg`, with its twin on `twin_peg`. */
static PairState placed(Colour colour, uint8_t peg, uint8_t twin_peg) {
    if (peg == twin_peg) {
        return pair_stacked(peg, colour);
    }
    return (PairState)(colour == COLOUR_BLACK ? 3 * peg + twin_peg : 3 * twin_peg + peg);
}

void pair_states(const Board *board, PairState *states) {
    uint8_t pegs[DISK_LAST + 1] = {0};
    for (uint8_t peg = 0; peg < MIN_PEGS; peg++) {
        for (size_t level = 1; level <= board->height[peg]; level++) {
            /* The second disk of a pair to be seen is the upper one, and has the last word. */
            const Disk disk = board->stack[peg][level];
            pegs[disk] = peg;
            states[disk_number(PUZZLE_HUGER, disk) - 1] =
                placed(disk_colour(disk), peg, pegs[disk_twin(disk)]);
        }
    }
}

/* Two more transfers never pay, but one more may: it changes which way up the smaller pairs end. */
static bool is_as_good(const Walk *a, const Walk *b) {
    const Itinerary x = a->itinerary;
    const Itinerary y = b->itinerary;
    return a->length <= b->length && x.first == y.first && x.last == y.last && x.transfers <= y.transfers &&
           (x.transfers - y.transfers) % 2 == 0;
}

static void keep(WalkList *list, const Walk *walk) {
    for (size_t i = 0; i < list->count; i++) {
        if (is_as_good(&list->walks[i], walk)) {
            return;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!is_as_good(walk, &list->walks[i])) {
            list->walks[kept++] = list->walks[i];
        }
    }
    if (kept == MAX_WALKS) {
        abort(); /* the graph is fixed, so any test would show this */
    }
    list->count = kept + 1;
    for (; kept > 0 && list->walks[kept - 1].itinerary.transfers > walk->itinerary.transfers; kept--) {
        list->walks[kept] = list->walks[kept - 1];
    }
    list->walks[kept] = *walk;
}

static void explore(WalkList *lists, PairState state, uint32_t visited, const Walk *walk) {
    if ((visited >> state & 1) != 0) {
        return;
    }
    keep(&lists[state], walk);
    for (Colour colour = COLOUR_BLACK; colour <= COLOUR_GARNET; colour++) {
        const Colour twin = colour == COLOUR_BLACK ? COLOUR_GARNET : COLOUR_BLACK;
        const uint8_t from = peg_of(state, colour);
        for (uint8_t to = 0; to < MIN_PEGS && state != pair_stacked(from, twin); to++) {
            if (to != from) {
                const uint8_t spare = third_peg(from, to);
                Walk longer = *walk;
                longer.from[longer.length] = from;
                longer.to[longer.length++] = to;
                longer.itinerary = itinerary_join(walk->itinerary, (Itinerary){spare, spare, 0});
                explore(lists, placed(colour, to, peg_of(state, twin)), visited | 1U << state, &longer);
            }
        }
    }
}

void walk_table_fill(WalkTable *table) {
    for (PairState start = 0; start < PAIR_STATES; start++) {
        explore(table->between[start], start, 0, &(Walk){.itinerary = {PEG_NONE, PEG_NONE, 0}});
    }
}
