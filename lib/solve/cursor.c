#include "huger/solve/cursor.h"

#include "huger/base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    NodeId node;
    uint32_t next_child;
} CallFrame;

/* The moves of a small transfer. Which disks they name depends on the load that it starts with. */
typedef struct {
    NodeId node;
    Disk load[MAX_DISKS];
    Move *moves;
} Block;

struct Cursor {
    const Plan *plan;
    Board board;
    CallFrame frames[MAX_CALL_DEPTH];
    size_t depth;
    Block blocks[MAX_BLOCKS];
    size_t block_count;
    Move scratch[MAX_BLOCK_MOVES];
};

Cursor *cursor_new(const Plan *plan) {
    Cursor *cursor = memory_zeroed(1, sizeof *cursor);
    cursor->plan = plan;
    cursor_seek(cursor, 0);
    return cursor;
}

void cursor_free(Cursor *cursor) {
    for (size_t i = 0; cursor != NULL && i < cursor->block_count; i++) {
        free(cursor->blocks[i].moves);
    }
    free(cursor);
}

void cursor_seek(Cursor *cursor, uint64_t done) {
    const Plan *plan = cursor->plan;
    cursor->board = plan->start;
    cursor->frames[0] = (CallFrame){plan->root, 0};
    cursor->depth = 1;
    for (;;) {
        CallFrame *frame = &cursor->frames[cursor->depth - 1];
        const PlanNode *node = &plan->nodes[frame->node];
        if (frame->next_child == node->child_count) {
            return;
        }
        const NodeId child = plan->children[node->first_child + frame->next_child];
        if (plan->nodes[child].length <= done) {
            done -= plan->nodes[child].length;
            plan_apply(plan, child, &cursor->board);
        } else if (plan->nodes[child].call.kind == CALL_MOVE) {
            return;
        } else {
            cursor->frames[cursor->depth++] = (CallFrame){child, 0};
        }
        frame->next_child++;
    }
}

static Move *write_out(const Plan *plan, NodeId id, Board *board, Move *out) {
    const PlanNode *node = &plan->nodes[id];
    if (node->call.kind == CALL_MOVE) {
        *out = (Move){.from = node->call.from, .to = node->call.to};
        if (board_move(board, out->from, out->to, &out->disk) != RULE_KEPT) {
            abort(); /* a solver's bug must never become a trace */
        }
        return out + 1;
    }
    for (uint32_t i = 0; i < node->child_count; i++) {
        out = write_out(plan, plan->children[node->first_child + i], board, out);
    }
    return out;
}

static Stretch take_transfer(Cursor *cursor, NodeId id) {
    const PlanNode *node = &cursor->plan->nodes[id];
    const size_t count = (size_t)node->length;
    const size_t load = call_load(node->call);
    const Disk *disks =
        &cursor->board.stack[node->call.from][cursor->board.height[node->call.from] + 1 - load];
    for (size_t i = 0; count > 1 && i < cursor->block_count; i++) {
        if (cursor->blocks[i].node == id && memcmp(cursor->blocks[i].load, disks, load) == 0) {
            plan_apply(cursor->plan, id, &cursor->board);
            return (Stretch){cursor->blocks[i].moves, count, i};
        }
    }
    if (count == 1 || cursor->block_count == MAX_BLOCKS) {
        write_out(cursor->plan, id, &cursor->board, cursor->scratch);
        return (Stretch){cursor->scratch, count, NO_BLOCK};
    }
    Block *block = &cursor->blocks[cursor->block_count];
    block->node = id;
    memcpy(block->load, disks, load);
    block->moves = memory_zeroed(count, sizeof *block->moves);
    write_out(cursor->plan, id, &cursor->board, block->moves);
    return (Stretch){block->moves, count, cursor->block_count++};
}

Stretch cursor_next(Cursor *cursor, uint64_t most) {
    const Plan *plan = cursor->plan;
    while (cursor->depth > 0) {
        CallFrame *frame = &cursor->frames[cursor->depth - 1];
        const PlanNode *node = &plan->nodes[frame->node];
        if (frame->next_child == node->child_count) {
            cursor->depth--;
            continue;
        }
        const NodeId id = plan->children[node->first_child + frame->next_child++];
        const PlanNode *child = &plan->nodes[id];
        if (call_load(child->call) > 0 && child->length <= MAX_BLOCK_MOVES && child->length <= most) {
            return take_transfer(cursor, id);
        }
        cursor->frames[cursor->depth++] = (CallFrame){id, 0};
    }
    return (Stretch){cursor->scratch, 0, NO_BLOCK};
}

const Board *cursor_board(const Cursor *cursor) {
    return &cursor->board;
}

size_t cursor_calls(const Cursor *cursor, Call calls[MAX_CALL_DEPTH]) {
    size_t count = 0;
    for (size_t i = 0; i < cursor->depth; i++) {
        const Call call = cursor->plan->nodes[cursor->frames[i].node].call;
        if (call.kind != CALL_SEQUENCE) {
            calls[count++] = call;
        }
    }
    return count;
}
