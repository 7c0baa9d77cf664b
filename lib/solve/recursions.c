#include "recursions.h"

#include "huger/base/span.h"

#define ADD_CALL(plan, call, ...)                                                                            \
    plan_add(plan, call, (const NodeId[]){__VA_ARGS__}, LENGTH_OF(((const NodeId[]){__VA_ARGS__})))

static Call call_of(CallKind kind, uint32_t n, uint8_t from, uint8_t to) {
    return (Call){(uint8_t)kind, (uint8_t)n, from, to, third_peg(from, to)};
}

/* True, with `node` set, where the call is planned already or has nothing to do. */
static bool is_settled(Plan *plan, Call call, NodeId *node) {
    if (plan_find(plan, call, node)) {
        return true;
    }
    if (call.n == 0) {
        *node = plan_add(plan, call, NULL, 0);
    }
    return call.n == 0;
}

static NodeId move_stack_of_pairs(Plan *plan, uint32_t n, uint8_t a, uint8_t b) {
    const Call call = call_of(CALL_MOVE_STACK_OF_PAIRS, n, a, b);
    NodeId node = 0;
    if (is_settled(plan, call, &node)) {
        return node;
    }
    const NodeId a_to_c = plan_move(plan, a, call.spare);
    const NodeId c_to_b = plan_move(plan, call.spare, b);
    if (n < 2) {
        const NodeId a_to_b = plan_move(plan, a, b);
        return ADD_CALL(plan, call, a_to_c, a_to_b, c_to_b);
    }
    const NodeId there = move_stack_of_pairs(plan, n - 1, a, b);
    const NodeId back = move_stack_of_pairs(plan, n - 1, b, a);
    return ADD_CALL(plan, call, there, a_to_c, a_to_c, back, c_to_b, c_to_b, there);
}

NodeId solve_huger(Plan *plan, uint32_t n, uint8_t a, uint8_t b, uint8_t c) {
    const Call call = call_of(CALL_SOLVE_HUGER, n, a, b);
    const NodeId a_to_c = plan_move(plan, a, c);
    if (n < 2) {
        const NodeId a_to_b = plan_move(plan, a, b);
        return ADD_CALL(plan, call, a_to_c, a_to_b);
    }
    const NodeId there = move_stack_of_pairs(plan, n - 1, a, b);
    const NodeId back = move_stack_of_pairs(plan, n - 1, b, a);
    const NodeId c_to_b = plan_move(plan, c, b);
    const NodeId rest = solve_huger(plan, n - 1, a, b, c);
    return ADD_CALL(plan, call, there, a_to_c, a_to_c, back, c_to_b, rest);
}

/* Clear the smaller disks to the spare peg, move the largest size, and bring the smaller ones back on top. */
NodeId shift_pairs(Plan *plan, uint32_t n, uint8_t from, uint8_t to) {
    const Call call = call_of(CALL_SHIFT_PAIRS, n, from, to);
    NodeId node = 0;
    if (is_settled(plan, call, &node)) {
        return node;
    }
    const NodeId clear = shift_pairs(plan, n - 1, from, call.spare);
    const NodeId cover = shift_pairs(plan, n - 1, call.spare, to);
    const NodeId move = plan_move(plan, from, to);
    return ADD_CALL(plan, call, clear, move, move, cover);
}

typedef struct {
    uint64_t length[MAX_PEGS + 1][MAX_DISKS + 1];
    uint8_t parked[MAX_PEGS + 1][MAX_DISKS + 1]; /* how many small disks wait on a spare peg */
} Splits;

static void find_splits(Splits *splits, uint32_t disks, uint32_t pegs) {
    for (uint32_t k = MIN_PEGS; k <= pegs; k++) {
        splits->length[k][0] = 0;
        for (uint32_t n = 1; n <= disks; n++) {
            /* Parking all but the largest disk always works, and is the only way on three pegs. */
            unsigned __int128 best = 2 * (unsigned __int128)splits->length[k][n - 1] + 1;
            splits->parked[k][n] = (uint8_t)(n - 1);
            for (uint32_t parked = 1; k > MIN_PEGS && parked < n; parked++) {
                const unsigned __int128 length =
                    2 * (unsigned __int128)splits->length[k][parked] + splits->length[k - 1][n - parked];
                if (length < best) {
                    best = length;
                    splits->parked[k][n] = (uint8_t)parked;
                }
            }
            splits->length[k][n] = (uint64_t)best;
        }
    }
}

static NodeId split_tower(Plan *plan, const Splits *splits, uint32_t n, uint8_t from, uint8_t to,
                          uint32_t spares) {
    if (n == 1) {
        return plan_move(plan, from, to);
    }
    const Call call = {CALL_FRAME_STEWART, (uint8_t)n, from, to, (uint8_t)spares};
    NodeId node = 0;
    if (is_settled(plan, call, &node)) {
        return node;
    }
    const uint32_t parked = splits->parked[__builtin_popcount(spares) + 2][n];
    const uint8_t park = (uint8_t)__builtin_ctz(spares);
    const uint32_t others = spares & ~(1U << park);
    const NodeId clear = split_tower(plan, splits, parked, from, park, others | 1U << to);
    const NodeId carry = split_tower(plan, splits, n - parked, from, to, others);
    const NodeId cover = split_tower(plan, splits, parked, park, to, others | 1U << from);
    return ADD_CALL(plan, call, clear, carry, cover);
}

NodeId frame_stewart(Plan *plan, uint32_t n, uint8_t from, uint8_t to) {
    const uint32_t pegs = plan->start.game.pegs;
    Splits splits = {0};
    find_splits(&splits, n, pegs);
    return split_tower(plan, &splits, n, from, to, ((1U << pegs) - 1) & ~(1U << from | 1U << to));
}

uint64_t frame_stewart_length(uint32_t n, uint32_t pegs) {
    Splits splits = {0};
    find_splits(&splits, n, pegs);
    return splits.length[pegs][n];
}
