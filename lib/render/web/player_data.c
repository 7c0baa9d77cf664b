/* Runs as the JSON that the player's scripts read. Counts are strings, as they may pass 2^53. */
#include <inttypes.h>

#include "huger/base/json.h"
#include "huger/render/narration.h"
#include "huger/render/peg_keys.h"
#include "huger/render/web/page.h"
#include "huger/text/trace.h"
#include "huger/text/transcript.h"

enum { FIRST_MOVE_CODE = '?' }; /* a move is one character, counted from here */

static void add_text(Buffer *out, const char *lead, Span text) {
    buffer_text(out, lead);
    json_add_string(out, text);
}

static void add_spares(Buffer *out, uint32_t spares) {
    buffer_char(out, '[');
    for (; spares != 0; spares &= spares - 1) {
        buffer_printf(out, (spares & (spares - 1)) != 0 ? "%d," : "%d", __builtin_ctz(spares));
    }
    buffer_char(out, ']');
}

/* How many disks each call of Frame-Stewart parks, by its size and its number of spare pegs. */
static void add_parked(Buffer *out, const Plan *plan) {
    bool is_listed[MAX_DISKS + 1][MAX_PEGS] = {0};
    const char *separator = "";
    buffer_text(out, ",\"parked\":{");
    for (const PlanNode *node = plan->nodes; node <= plan->nodes + plan->root; node++) {
        const int spares = __builtin_popcount(node->call.spare);
        if (node->call.kind == CALL_FRAME_STEWART && !is_listed[node->call.n][spares]) {
            const Call first = plan->nodes[plan->children[node->first_child]].call;
            buffer_printf(out, "%s\"%u,%d\":%u", separator, node->call.n, spares,
                          first.kind == CALL_MOVE ? 1 : first.n);
            is_listed[node->call.n][spares] = true;
            separator = ",";
        }
    }
    buffer_char(out, '}');
}

/* The first call. The page runs its pseudocode from there. */
static void add_recursion(Buffer *out, const Plan *plan) {
    const PlanNode *node = &plan->nodes[plan->root];
    while (node->call.kind == CALL_SEQUENCE && node->child_count == 1) {
        node = &plan->nodes[plan->children[node->first_child]];
    }
    Call call = node->call;
    if (call.kind == CALL_SEQUENCE) {
        return;
    }
    /* Frame-Stewart's plan for one disk is just the move. */
    if (call.kind == CALL_MOVE) {
        const uint32_t spares = ((1U << plan->start.game.pegs) - 1) & ~(1U << call.from | 1U << call.to);
        call = (Call){CALL_FRAME_STEWART, 1, call.from, call.to, (uint8_t)spares};
    }
    buffer_printf(out, ",\"recursion\":{\"name\":\"%s\",\"values\":[%u,%u,%u,", PROCEDURE_NAMES[call.kind],
                  call.n, call.from, call.to);
    if (call.kind == CALL_FRAME_STEWART) {
        add_spares(out, call.spare);
    } else {
        buffer_printf(out, "%u", call.spare);
    }
    buffer_char(out, ']');
    add_parked(out, plan);
    buffer_char(out, '}');
}

static void add_position(Buffer *out, const char *lead, const Board *board) {
    buffer_text(out, lead);
    for (size_t peg = 0; peg < board->game.pegs; peg++) {
        buffer_text(out, peg > 0 ? "],[" : "[[");
        for (size_t level = 1; level <= board->height[peg]; level++) {
            buffer_printf(out, level > 1 ? ",%d" : "%d",
                          board->stack[peg][level] - game_largest_disk(board->game));
        }
    }
    buffer_text(out, "]]");
}

static void add_pieces(Buffer *out, const Visuals *visuals, const ShownPart *take) {
    const Game game = take->start.game;
    for (Disk disk = game_largest_disk(game); game_has_disk(game, disk); disk++) {
        const Rgb fill = visuals_disk_colour(visuals, game.puzzle, disk);
        add_text(out, disk > game_largest_disk(game) ? ",{\"name\":" : ",\"disks\":[{\"name\":",
                 name_span(&take->names->disks[game.puzzle][disk]));
        buffer_printf(out,
                      ",\"traced\":\"%s\",\"girth\":%u,\"fill\":\"#%06x\",\"ink\":\"#%06x\",\"square\":%d}",
                      default_disk_name(game.puzzle, disk).text, disk_girth(game, disk), fill,
                      rgb_contrast(fill), game.puzzle == PUZZLE_HUGER && disk_colour(disk) == COLOUR_BLACK);
    }
    for (size_t peg = 0; peg < game.pegs; peg++) {
        add_text(out, peg > 0 ? "," : "],\"pegs\":[", name_span(&take->names->pegs[peg]));
    }
    add_text(out, "],\"keys\":", span_of(peg_keys_of(take->names, game.pegs).keys));
    for (size_t from = 0; from < game.pegs; from++) {
        buffer_text(out, from > 0 ? "],[" : ",\"allowed\":[[");
        for (size_t to = 0, listed = 0; to < game.pegs; to++) {
            if ((take->start.allowed & move_bit(from, to)) != 0) {
                buffer_printf(out, listed++ > 0 ? ",%zu" : "%zu", to);
            }
        }
    }
    buffer_text(out, "]]");
}

/* Each position that meets the goal comes with the header of a trace that ends there. */
static void add_ends(Buffer *out, Solver *solver, const WholeRun *whole) {
    const ShownPart *take = &whole->take;
    Board goals[MAX_GOAL_POSITIONS];
    const size_t count = goal_positions(&take->goal, goals);
    Board end = take->start;
    board_play(&end, whole->moves, whole->count);
    int reached = -1;
    add_position(out, ",\"start\":", &take->start);
    for (size_t i = 0; i < count; i++) {
        add_position(out, i > 0 ? "," : ",\"goals\":[", &goals[i]);
        reached = board_equal(&end, &goals[i]) ? (int)i : reached;
    }
    for (size_t i = 0; i < count; i++) {
        Buffer header = {0};
        trace_write_header(&header, &(TraceHeader){.start = take->start, .goal = goals[i]});
        add_text(out, i > 0 ? "," : "],\"headers\":[", buffer_span(&header));
        buffer_free(&header);
    }
    buffer_printf(out, "],\"reached\":%d", reached);
    const Count shortest = solver_distance(solver, &take->start, &take->goal);
    if (shortest.known) {
        buffer_printf(out, ",\"shortest\":\"%" PRIu64 "\"", shortest.value);
    }
}

static void add_run(Buffer *out, const Stage *stage, const WholeRun *whole, bool has_calls) {
    const ShownPart *take = &whole->take;
    const Ending *ending = &whole->ending;
    const uint64_t last = take->done + whole->count;
    Narration narration = {0};
    narration_begin(&narration, stage, take, NULL);
    narration_end(&narration, take, last, ending);
    add_text(out, "{\"title\":", span_of(narration.scene.title));
    add_text(out, ",\"message\":", span_of(narration.scene.message));
    buffer_printf(out, ",\"before\":\"%" PRIu64 "\",\"last\":\"%" PRIu64 "\",\"departure\":\"%" PRIu64 "\"",
                  take->done,
                  take->last_step.known && take->last_step.value > last ? take->last_step.value : last,
                  whole->lineage.departure);
    if (ending->failed) {
        buffer_printf(out, ",\"fault\":\"%" PRIu64 "\",\"faultIsOfMove\":%d", ending->fault_step,
                      ending->fault_is_of_move);
    }
    if (ending->illegal) {
        buffer_printf(out, ",\"refused\":[%u,%u]", ending->illegal_move.from, ending->illegal_move.to);
    }
    add_pieces(out, stage->visuals, take);
    add_ends(out, stage->solver, whole);
    const Plan *plan = has_calls ? call_stack_plan(&narration.stack, stage->solver, &whole->lineage) : NULL;
    if (plan != NULL) {
        add_recursion(out, plan);
    }
    narration_free(&narration);
    Buffer codes = {0};
    for (size_t i = 0; i < whole->count; i++) {
        buffer_char(&codes, (char)(FIRST_MOVE_CODE + whole->moves[i].from * MAX_PEGS + whole->moves[i].to));
    }
    add_text(out, ",\"moves\":", buffer_span(&codes));
    buffer_char(out, '}');
    buffer_free(&codes);
}

static void add_player(Buffer *out, const Stage *stage, const WholeRun *runs, size_t count,
                       const char *ending, bool is_alone) {
    const Visuals *visuals = stage->visuals;
    Buffer data = {0};
    buffer_printf(&data, "{\"delay\":%u,\"travel\":%d,\"labels\":%d", visuals->delay_ms, visuals->travel,
                  visuals->labels);
    add_text(&data, ",\"ending\":", span_of(ending != NULL ? ending : ""));
    for (size_t i = 0; i < count; i++) {
        buffer_text(&data, i > 0 ? "," : ",\"runs\":[");
        add_run(&data, stage, &runs[i], is_alone);
    }
    buffer_printf(out,
                  "<section class=\"player%s\" aria-label=\"Player\">\n<script type=\"application/json\">",
                  is_alone ? " alone" : "");
    /* No text can end the element, once every < is escaped. */
    for (Span rest = buffer_span(&data); rest.size > 0;) {
        buffer_add(out, span_cut(&rest, '<'));
        buffer_text(out, rest.size > 0 ? "\\u003c" : "");
    }
    buffer_text(out, "]}</script>\n<noscript>The board needs JavaScript.</noscript></section>\n");
    buffer_free(&data);
}

void page_add_player(Buffer *out, const Stage *stage, const WholeRun *runs, size_t count,
                     const char *ending) {
    add_player(out, stage, runs, count, ending, false);
}

static char *write_file(const Stage *stage, const WholeRun *runs, size_t count) {
    Buffer *out = &stage->sink->buffer;
    Narration narration = {0};
    narration_begin(&narration, stage, &runs->take, NULL);
    page_begin(out, narration.scene.title, stage->visuals);
    add_player(out, stage, runs, count, NULL, true);
    page_end(out, true);
    narration_free(&narration);
    return NULL;
}

Show *show_html(const Stage *stage) {
    static const BufferedFormat FORMAT = {"a page", MAX_PAGE_MOVES, MAX_PAGE_RUNS, true, write_file};
    return show_buffered(stage, &FORMAT);
}
