#include "shortest_huger.h"

#include <string.h>

enum { MAX_PAIRS = MAX_DISKS / 2, FOLDED_TRANSFERS = 4, ITINERARIES = 3 * 3 * FOLDED_TRANSFERS + 1 };

typedef struct {
    uint64_t cost; /* of this pair and all smaller ones; at most about 2^36 */
    PairRoute route;
    bool known;
} RecentAnswer;

typedef struct {
    const WalkTable *table;
    uint32_t pairs;
    PairState start[MAX_PAIRS];
    PairState goal[MAX_PAIRS];
    RecentAnswer answers[MAX_PAIRS][ITINERARIES];
} PairSearch;

static const RecentAnswer *answer_for(PairSearch *search, uint32_t pair, Itinerary itinerary);

/* Beyond three transfers, each further two cost a fixed amount and change nothing else. */
static Itinerary folded(Itinerary itinerary) {
    if (itinerary.transfers >= FOLDED_TRANSFERS) {
        itinerary.transfers = (uint8_t)(2 + itinerary.transfers % 2);
    }
    return itinerary;
}

/* The fewest moves that carry this pair and all smaller ones from one peg to another. */
static uint64_t transfer_cost(const PairSearch *search, uint32_t pair) {
    return 2 * ((UINT64_C(1) << (search->pairs - pair)) - 1);
}

static uint64_t cost_from(PairSearch *search, uint32_t pair, Itinerary itinerary) {
    if (pair == search->pairs) {
        return 0;
    }
    const Itinerary rest = folded(itinerary);
    return answer_for(search, pair, rest)->cost +
           (uint64_t)(itinerary.transfers - rest.transfers) * transfer_cost(search, pair);
}

/* True where these moves and the transfers that they hand down already cost as much as the best answer. */
static bool is_hopeless(const PairSearch *search, uint32_t pair, const RecentAnswer *best, uint64_t moves,
                        uint32_t transfers) {
    return best->known && moves + transfers * transfer_cost(search, pair + 1) >= best->cost;
}

static void consider(PairSearch *search, uint32_t pair, RecentAnswer *best, uint64_t moves, PairRoute route) {
    if (is_hopeless(search, pair, best, moves, route.handed_down.transfers)) {
        return;
    }
    const uint64_t cost = moves + cost_from(search, pair + 1, route.handed_down);
    if (!best->known || cost < best->cost) {
        *best = (RecentAnswer){cost, route, true};
    }
}

static void consider_walks(PairSearch *search, uint32_t pair, RecentAnswer *best, Itinerary itinerary,
                           Colour on_top, Twist twist) {
    static const uint8_t EXTRA_MOVES[] = {[TWIST_THREE_MOVES] = 1, [TWIST_FOUR_MOVES] = 2};
    static const uint8_t EXTRA_TRANSFERS[] = {[TWIST_THREE_MOVES] = 2, [TWIST_FOUR_MOVES] = 1};
    const uint32_t flips = itinerary.transfers + (twist != TWIST_NONE ? 1U : 0U);
    const PairState arrival = pair_stacked(itinerary.first, on_top);
    const PairState departure = pair_stacked(itinerary.last, (Colour)((on_top + flips) % 2));
    const WalkList *befores = &search->table->between[search->start[pair]][arrival];
    const WalkList *afters = &search->table->between[departure][search->goal[pair]];
    const uint64_t moves = 2U * itinerary.transfers + EXTRA_MOVES[twist];
    itinerary.transfers = (uint8_t)(2 * itinerary.transfers + EXTRA_TRANSFERS[twist]);
    for (const Walk *before = befores->walks; before < befores->walks + befores->count; before++) {
        const Itinerary so_far = itinerary_join(before->itinerary, itinerary);
        for (const Walk *after = afters->walks; after < afters->walks + afters->count &&
                                                !is_hopeless(search, pair, best, moves + before->length,
                                                             so_far.transfers + after->itinerary.transfers);
             after++) {
            consider(search, pair, best, before->length + moves + after->length,
                     (PairRoute){before, after, twist, itinerary_join(so_far, after->itinerary)});
        }
    }
}

static const RecentAnswer *answer_for(PairSearch *search, uint32_t pair, Itinerary itinerary) {
    const bool free_to_stay = itinerary.first == PEG_NONE;
    const size_t index =
        free_to_stay ? ITINERARIES - 1
                     : (itinerary.first * 3U + itinerary.last) * FOLDED_TRANSFERS + itinerary.transfers;
    RecentAnswer *best = &search->answers[pair][index];
    if (best->known) {
        return best;
    }
    if (free_to_stay) {
        const WalkList *list = &search->table->between[search->start[pair]][search->goal[pair]];
        for (const Walk *walk = list->walks; walk < list->walks + list->count; walk++) {
            consider(search, pair, best, walk->length, (PairRoute){walk, NULL, TWIST_NONE, walk->itinerary});
        }
        return best;
    }
    const Twist last_twist = itinerary.transfers > 0 ? TWIST_FOUR_MOVES : TWIST_NONE;
    for (Twist twist = TWIST_NONE; twist <= last_twist; twist++) {
        consider_walks(search, pair, best, itinerary, COLOUR_BLACK, twist);
        consider_walks(search, pair, best, itinerary, COLOUR_GARNET, twist);
    }
    return best;
}

uint64_t huger_distance(const WalkTable *table, const Board *start, const Board *goal, PairRoute *routes) {
    PairSearch search;
    search.table = table;
    search.pairs = start->game.size;
    memset(search.answers, 0, search.pairs * sizeof search.answers[0]);
    pair_states(start, search.start);
    pair_states(goal, search.goal);
    Itinerary itinerary = {PEG_NONE, PEG_NONE, 0};
    const uint64_t distance = cost_from(&search, 0, itinerary);
    for (uint32_t pair = 0; routes != NULL && pair < search.pairs; pair++) {
        routes[pair] = answer_for(&search, pair, itinerary)->route;
        itinerary = folded(routes[pair].handed_down);
    }
    return distance;
}
