#include "huger/solve/plan.h"

#include "huger/base/memory.h"

#include <stdlib.h>
#include <string.h>

bool plan_find(const Plan *plan, Call call, NodeId *node) {
    for (NodeId id = plan->node_count; id-- > 0;) {
        if (memcmp(&plan->nodes[id].call, &call, sizeof call) == 0) {
            *node = id;
            return true;
        }
    }
    return false;
}

NodeId plan_add(Plan *plan, Call call, const NodeId *children, uint32_t count) {
    PlanNode node = {call, call.kind == CALL_MOVE, plan->child_count, count};
    for (uint32_t i = 0; i < count; i++) {
        plan->children = memory_grow(plan->children, plan->child_count, sizeof *plan->children);
        plan->children[plan->child_count++] = children[i];
        node.length += plan->nodes[children[i]].length;
    }
    plan->nodes = memory_grow(plan->nodes, plan->node_count, sizeof *plan->nodes);
    plan->nodes[plan->node_count] = node;
    return plan->node_count++;
}

NodeId plan_move(Plan *plan, uint8_t from, uint8_t to) {
    const Call call = {.kind = CALL_MOVE, .n = 1, .from = from, .to = to};
    NodeId node = 0;
    return plan_find(plan, call, &node) ? node : plan_add(plan, call, NULL, 0);
}

uint64_t plan_length(const Plan *plan) {
    return plan->nodes[plan->root].length;
}

uint32_t call_load(Call call) {
    switch ((CallKind)call.kind) {
    case CALL_SEQUENCE:
    case CALL_SOLVE_HUGER:
        return 0;
    case CALL_MOVE_STACK_OF_PAIRS:
    case CALL_SHIFT_PAIRS:
        return 2U * call.n;
    default:
        return call.n;
    }
}

void plan_apply(const Plan *plan, NodeId node, Board *board) {
    const PlanNode *at = &plan->nodes[node];
    const uint32_t load = call_load(at->call);
    if (load == 0) {
        for (uint32_t i = 0; i < at->child_count; i++) {
            plan_apply(plan, plan->children[at->first_child + i], board);
        }
        return;
    }
    uint8_t *from_height = &board->height[at->call.from];
    uint8_t *to_height = &board->height[at->call.to];
    *from_height = (uint8_t)(*from_height - load);
    Disk *landed = &board->stack[at->call.to][*to_height + 1];
    memcpy(landed, &board->stack[at->call.from][*from_height + 1], load);
    *to_height = (uint8_t)(*to_height + load);
    if (at->call.kind == CALL_SHIFT_PAIRS) {
        landed[0] = disk_twin(landed[0]);
        landed[1] = disk_twin(landed[1]);
    }
}

void plan_free(Plan *plan) {
    free(plan->nodes);
    free(plan->children);
    *plan = (Plan){0};
}
