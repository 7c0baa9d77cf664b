#include "shortest_hanoi.h"

#include "recursions.h"

/* The largest disk that differs goes straight to its place, or by way of the third peg. */
typedef struct {
    uint8_t start[MAX_DISKS + 1]; /* each disk's peg, by number */
    uint8_t goal[MAX_DISKS + 1];
    uint32_t largest; /* 0 where nothing differs */
    bool detour;
    uint64_t length;
} Route;

typedef struct {
    Plan *plan;
    NodeId nodes[4 * MAX_DISKS + 3];
    uint32_t count;
} Steps;

static void locate(const Board *board, uint8_t *pegs) {
    for (uint8_t peg = 0; peg < MIN_PEGS; peg++) {
        for (size_t level = 1; level <= board->height[peg]; level++) {
            pegs[disk_number(PUZZLE_HANOI, board->stack[peg][level])] = peg;
        }
    }
}

/* Moves needed to pile disks 1 to n on one peg. */
static unsigned __int128 gathering_length(const uint8_t *pegs, uint32_t n, uint8_t peg) {
    uint64_t length = 0;
    for (; n > 0; n--) {
        if (pegs[n] != peg) {
            length += UINT64_C(1) << (n - 1);
            peg = third_peg(pegs[n], peg);
        }
    }
    return length;
}

static Route find_route(const Board *start, const Board *goal) {
    Route route = {.largest = start->game.size};
    locate(start, route.start);
    locate(goal, route.goal);
    while (route.largest > 0 && route.start[route.largest] == route.goal[route.largest]) {
        route.largest--;
    }
    if (route.largest == 0) {
        return route;
    }
    const uint32_t n = route.largest - 1;
    const uint8_t from = route.start[route.largest];
    const uint8_t to = route.goal[route.largest];
    const uint8_t spare = third_peg(from, to);
    const unsigned __int128 direct =
        gathering_length(route.start, n, spare) + 1 + gathering_length(route.goal, n, spare);
    const unsigned __int128 detour =
        gathering_length(route.start, n, to) + (UINT64_C(1) << n) + 1 + gathering_length(route.goal, n, from);
    route.detour = detour < direct;
    route.length = (uint64_t)(route.detour ? detour : direct);
    return route;
}

uint64_t hanoi_distance(const Board *start, const Board *goal) {
    return find_route(start, goal).length;
}

static void add_move(Steps *steps, uint8_t from, uint8_t to) {
    steps->nodes[steps->count++] = plan_move(steps->plan, from, to);
}

static void add_tower(Steps *steps, uint32_t n, uint8_t from, uint8_t to) {
    steps->nodes[steps->count++] = solve_tower(steps->plan, n, from, to);
}

static void gather(Steps *steps, const uint8_t *pegs, uint32_t n, uint8_t peg) {
    while (n > 0 && pegs[n] == peg) {
        n--;
    }
    if (n > 0) {
        gather(steps, pegs, n - 1, third_peg(pegs[n], peg));
        add_move(steps, pegs[n], peg);
        add_tower(steps, n - 1, third_peg(pegs[n], peg), peg);
    }
}

static void scatter(Steps *steps, const uint8_t *pegs, uint32_t n, uint8_t peg) {
    for (; n > 0; n--) {
        if (pegs[n] != peg) {
            add_tower(steps, n - 1, peg, third_peg(pegs[n], peg));
            add_move(steps, peg, pegs[n]);
            peg = third_peg(pegs[n], peg);
        }
    }
}

NodeId hanoi_shortest(Plan *plan, const Board *goal) {
    const Route route = find_route(&plan->start, goal);
    Steps steps = {.plan = plan};
    if (route.largest > 0) {
        const uint32_t n = route.largest - 1;
        const uint8_t from = route.start[route.largest];
        const uint8_t to = route.goal[route.largest];
        const uint8_t spare = third_peg(from, to);
        gather(&steps, route.start, n, route.detour ? to : spare);
        if (route.detour) {
            add_move(&steps, from, spare);
            add_tower(&steps, n, to, from);
        }
        add_move(&steps, route.detour ? spare : from, to);
        scatter(&steps, route.goal, n, route.detour ? from : spare);
    }
    return plan_add(plan, (Call){.kind = CALL_SEQUENCE}, steps.nodes, steps.count);
}
