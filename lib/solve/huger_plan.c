/* Turns the routes of the pairs into a plan, one pair at a time from the largest. */
#include "huger/base/memory.h"
#include "recursions.h"
#include "shortest_huger.h"

#include <stdlib.h>

/* The plan so far: moves of the pairs already placed, and plain transfers of everything smaller. */
typedef struct {
    Plan *plan;
    NodeId *nodes;
    uint32_t count;
    uint32_t smaller; /* how many pairs are smaller than the one being placed */
    uint8_t standing; /* the peg they stand on at this point, or PEG_NONE before they are first needed */
} Draft;

static void add(Draft *draft, NodeId node) {
    draft->nodes = memory_grow(draft->nodes, draft->count, sizeof *draft->nodes);
    draft->nodes[draft->count++] = node;
}

static void stand_on(Draft *draft, uint8_t peg) {
    if (draft->smaller > 0 && draft->standing != PEG_NONE && draft->standing != peg) {
        add(draft, shift_pairs(draft->plan, draft->smaller, draft->standing, peg));
    }
    draft->standing = peg;
}

static void add_move(Draft *draft, uint8_t from, uint8_t to) {
    stand_on(draft, third_peg(from, to));
    add(draft, plan_move(draft->plan, from, to));
}

static void add_walk(Draft *draft, const Walk *walk) {
    for (size_t i = 0; i < walk->length; i++) {
        add_move(draft, walk->from[i], walk->to[i]);
    }
}

/* Adds a node, with the twist worked into the first transfer of the current pair that it holds. */
static void add_twisted(Draft *draft, NodeId id, Twist *twist) {
    const PlanNode node = draft->plan->nodes[id];
    if (*twist == TWIST_NONE || node.call.kind != CALL_SHIFT_PAIRS) {
        add(draft, id);
    } else if (node.call.n > draft->smaller + 1) {
        for (uint32_t i = 0; i < node.child_count; i++) {
            add_twisted(draft, draft->plan->children[node.first_child + i], twist);
        }
    } else {
        const Call call = node.call;
        draft->standing = call.from;
        add_move(draft, call.from, call.spare);
        add_move(draft, call.from, *twist == TWIST_THREE_MOVES ? call.to : call.spare);
        add_move(draft, call.spare, call.to);
        if (*twist == TWIST_FOUR_MOVES) {
            add_move(draft, call.spare, call.to);
        }
        stand_on(draft, call.to);
        *twist = TWIST_NONE;
    }
}

NodeId huger_shortest(Plan *plan, const WalkTable *table, const Board *goal) {
    PairRoute routes[MAX_DISKS / 2];
    huger_distance(table, &plan->start, goal, routes);
    const uint32_t pairs = plan->start.game.size;
    Draft draft = {0};
    for (uint32_t pair = 0; pair < pairs; pair++) {
        const Draft larger = draft;
        PairRoute route = routes[pair];
        draft = (Draft){.plan = plan, .smaller = pairs - pair - 1, .standing = PEG_NONE};
        add_walk(&draft, route.before);
        if (route.after != NULL) {
            stand_on(&draft, routes[pair - 1].handed_down.first);
            for (uint32_t i = 0; i < larger.count; i++) {
                add_twisted(&draft, larger.nodes[i], &route.twist);
            }
            draft.standing = routes[pair - 1].handed_down.last;
            add_walk(&draft, route.after);
        }
        free(larger.nodes);
    }
    const NodeId root = plan_add(plan, (Call){.kind = CALL_SEQUENCE}, draft.nodes, draft.count);
    free(draft.nodes);
    return root;
}
