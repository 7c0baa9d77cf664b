/* A solution as a graph of calls. A repeated call is one node, so 2^64 - 1 moves take a few hundred. */
#ifndef HUGER_PLAN_H
#define HUGER_PLAN_H

#include "huger/board/board.h"

/* 2^64 - 1 is a real count, so no value can stand for "not known". */
typedef struct {
    bool known;
    uint64_t value;
} Count;

static inline Count count_of(uint64_t value) {
    return (Count){true, value};
}

typedef enum {
    CALL_MOVE,
    CALL_SEQUENCE,            /* a list of steps with no name */
    CALL_SOLVE_HUGER,         /* the assignment's two procedures */
    CALL_MOVE_STACK_OF_PAIRS, /* keeps each pair's order */
    CALL_SHIFT_PAIRS,         /* the quickest transfer of a stack, which turns its bottom pair over */
    CALL_SOLVE_TOWER,
    CALL_FRAME_STEWART
} CallKind;

typedef struct {
    uint8_t kind; /* a CallKind */
    uint8_t n;
    uint8_t from;
    uint8_t to;
    uint8_t spare; /* the third peg; for CALL_FRAME_STEWART, a bit for each spare peg */
} Call;

typedef uint32_t NodeId;

typedef struct {
    Call call;
    uint64_t length;
    uint32_t first_child; /* an index into Plan.children */
    uint32_t child_count;
} PlanNode;

typedef struct {
    Board start;
    NodeId root;
    PlanNode *nodes;
    NodeId *children;
    uint32_t node_count;
    uint32_t child_count;
} Plan;

/* True, with `node` set, where the plan has this call already. */
bool plan_find(const Plan *plan, Call call, NodeId *node);
NodeId plan_add(Plan *plan, Call call, const NodeId *children, uint32_t count);
NodeId plan_move(Plan *plan, uint8_t from, uint8_t to);

uint64_t plan_length(const Plan *plan);

/* How many disks a call carries from `from` to `to`; 0 where its effect is no such transfer. */
uint32_t call_load(Call call);

/* Gives the board the node's net effect, without going through its moves. */
void plan_apply(const Plan *plan, NodeId node, Board *board);

void plan_free(Plan *plan);

#endif
