#include "shortest_hanoi.h"
#include <string.h>

/* The n smallest disks go from one end to another. An end is a peg, which holds them as a tower, or GIVEN:
 * where the start, or the goal, has them. */
enum { GIVEN = MIN_PEGS, END_COUNT };

typedef unsigned __int128 Length; /* 3^64 fits */

typedef struct {
    MoveSet allowed;
    uint32_t disks;               /* up to the largest that must move */
    uint8_t start[MAX_DISKS + 1]; /* each disk's peg, by number */
    uint8_t goal[MAX_DISKS + 1];
    Length length[MAX_DISKS + 1][END_COUNT][END_COUNT];
} Routes;

/* What disk n does between two ends: it stays, goes straight to its place, or goes by way of the third peg.
 */
typedef struct {
    uint8_t from;
    uint8_t to;
    bool detours;
    Length length;
} Way;

static inline Way best_way(const Routes *routes, uint32_t n, uint8_t first, uint8_t last) {
    const uint8_t from = first == GIVEN ? routes->start[n] : first;
    const uint8_t to = last == GIVEN ? routes->goal[n] : last;
    const Length(*smaller)[END_COUNT] = routes->length[n - 1];
    if (from == to) {
        return (Way){from, to, false, smaller[first][last]};
    }
    const uint8_t spare = third_peg(from, to);
    const MoveSet steps = move_bit(from, spare) | move_bit(spare, to);
    const Length direct = smaller[first][spare] + 1 + smaller[spare][last];
    const Length detour = smaller[first][to] + 1 + smaller[to][from] + 1 + smaller[from][last];
    const bool detours = (routes->allowed & move_bit(from, to)) == 0 ||
                         ((routes->allowed & steps) == steps && detour < direct);
    return (Way){from, to, detours, detours ? detour : direct};
}

static void locate(const Board *board, uint8_t *pegs) {
    memset(pegs, 0, MAX_DISKS + 1);
    for (uint8_t peg = 0; peg < MIN_PEGS; peg++) {
        for (size_t level = 1; level <= board->height[peg]; level++) {
            pegs[disk_number(PUZZLE_HANOI, board->stack[peg][level])] = peg;
        }
    }
}

static void find_routes(Routes *routes, const Board *start, const Board *goal) {
    routes->allowed = start->allowed;
    routes->disks = start->game.size;
    locate(start, routes->start);
    locate(goal, routes->goal);
    while (routes->disks > 0 && routes->start[routes->disks] == routes->goal[routes->disks]) {
        routes->disks--;
    }
    memset(routes->length[0], 0, sizeof routes->length[0]);
    for (uint32_t n = 1; n <= routes->disks; n++) {
#pragma GCC unroll 16
        for (uint8_t ends = 0; ends < END_COUNT * END_COUNT; ends++) {
            routes->length[n][ends / END_COUNT][ends % END_COUNT] =
                best_way(routes, n, ends / END_COUNT, ends % END_COUNT).length;
        }
    }
}

bool hanoi_pegs_are_joined(Game game) {
    bool joined = true;
    for (uint8_t peg = 0; peg < MIN_PEGS; peg++) {
        const MoveSet out = move_bit(peg, (peg + 1U) % MIN_PEGS) | move_bit(peg, (peg + 2U) % MIN_PEGS);
        const MoveSet in = move_bit((peg + 1U) % MIN_PEGS, peg) | move_bit((peg + 2U) % MIN_PEGS, peg);
        joined = joined && (out & ~game.barred) != 0 && (in & ~game.barred) != 0;
    }
    return joined;
}

Count hanoi_distance(const Board *start, const Board *goal) {
    Routes routes;
    find_routes(&routes, start, goal);
    const Length length = routes.length[routes.disks][GIVEN][GIVEN];
    return length > UINT64_MAX ? (Count){0} : count_of((uint64_t)length);
}

/* The peg on which a position has its n smallest disks, or GIVEN where they are apart. */
static uint8_t as_tower(const uint8_t *pegs, uint32_t n) {
    return n == 0 || memcmp(pegs + 1, pegs + 2, n - 1) == 0 ? pegs[n] : GIVEN;
}

static NodeId plan_between(Plan *plan, const Routes *routes, uint32_t n, uint8_t first, uint8_t last) {
    first = first == GIVEN ? as_tower(routes->start, n) : first;
    last = last == GIVEN ? as_tower(routes->goal, n) : last;
    const bool is_empty = n == 0 || (first == last && first != GIVEN);
    const Call call = is_empty ? (Call){.kind = CALL_SOLVE_TOWER}
                      : first == GIVEN || last == GIVEN
                          ? (Call){.kind = CALL_SEQUENCE}
                          : (Call){CALL_SOLVE_TOWER, (uint8_t)n, first, last, third_peg(first, last)};
    NodeId steps[5];
    if (call.kind == CALL_SOLVE_TOWER && plan_find(plan, call, steps)) {
        return *steps;
    }
    if (is_empty) {
        return plan_add(plan, call, NULL, 0);
    }
    const Way way = best_way(routes, n, first, last);
    if (way.from == way.to) {
        return plan_between(plan, routes, n - 1, first, last);
    }
    const uint8_t spare = third_peg(way.from, way.to);
    uint32_t count = 0;
    steps[count++] = plan_between(plan, routes, n - 1, first, way.detours ? way.to : spare);
    if (way.detours) {
        steps[count++] = plan_move(plan, way.from, spare);
        steps[count++] = plan_between(plan, routes, n - 1, way.to, way.from);
    }
    steps[count++] = plan_move(plan, way.detours ? spare : way.from, way.to);
    steps[count++] = plan_between(plan, routes, n - 1, way.detours ? way.from : spare, last);
    return plan_add(plan, call, steps, count);
}

NodeId hanoi_shortest(Plan *plan, const Board *goal) {
    Routes routes;
    find_routes(&routes, &plan->start, goal);
    const NodeId all = plan_between(plan, &routes, routes.disks, GIVEN, GIVEN);
    return plan_add(plan, (Call){.kind = CALL_SEQUENCE}, &all, 1);
}
