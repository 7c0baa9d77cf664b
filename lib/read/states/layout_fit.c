#include "layout_fit.h"

#include "huger/input/glyphs.h"
#include "layout_pegs.h"

enum { FIRST_LINES = 72, LAST_LINES = 12, NEAR_LINES = 20, DRAFTS_KEPT = 4 };

typedef struct {
    Span lines[FIRST_LINES + LAST_LINES]; /* the window's first and last that are not blank */
    size_t line_count;
    uint8_t pegs;
    StateLayout *layouts;
    size_t layout_count;
} Fitting;

static void take_lines(Span *text, size_t most, Fitting *fitting) {
    while (text->size > 0 && fitting->line_count < most) {
        const Span line = span_cut(text, '\n');
        if (span_trim(line).size > 0) {
            fitting->lines[fitting->line_count++] = line;
        }
    }
}

/* Equal for lines with their numbers, words and marks in the same places. */
static uint64_t skeleton_of(Span line) {
    enum { OF_NUMBER = 1, OF_WORD = 2 };
    uint64_t skeleton = 0;
    for (Span run; glyphs_next_run(&line, &run);) {
        uint8_t part = (uint8_t)run.data[0];
        if (has_substance(run)) {
            part = is_digit(run.data[0]) ? OF_NUMBER : OF_WORD;
        }
        skeleton = skeleton * 31 + part;
    }
    return skeleton;
}

/* States differ as their pegs fill and empty. Lines that nearly all have one skeleton are moves alone. */
static bool may_hold_states(const Fitting *fitting) {
    const size_t count = MIN(fitting->line_count, NEAR_LINES);
    if (count <= 2) {
        return count == 2;
    }
    uint64_t skeletons[NEAR_LINES];
    size_t most_alike = 0;
    for (size_t i = 0; i < count; i++) {
        skeletons[i] = skeleton_of(fitting->lines[i]);
        size_t alike = 0;
        for (size_t j = 0; j <= i; j++) {
            alike += skeletons[j] == skeletons[i];
        }
        most_alike = MAX(most_alike, alike);
    }
    return most_alike + 1 < count;
}

static bool add_run(Runs *runs, Span text, uint32_t hash) {
    runs->texts[runs->count] = text;
    runs->hashes[runs->count++] = hash;
    return runs->count + 1 < MOST_RUNS;
}

static size_t count_zeros(const Span *lines, size_t count) {
    size_t zeros = 0;
    for (size_t i = 0; i < count; i++) {
        Span rest = lines[i];
        for (Span run; glyphs_next_run(&rest, &run);) {
            zeros += span_is(run, "0");
        }
    }
    return zeros;
}

/* False where the runs are too many. The stack is left out, and so are zeros that fill the pegs. */
static bool split_into_runs(const Span *lines, size_t count, const Stack *stack, uint8_t pegs, Runs *runs) {
    const bool zeros_fill_pegs = count_zeros(lines, count) > pegs;
    runs->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && !add_run(runs, span_of("\n"), HASH_OF_NEWLINE)) {
            return false;
        }
        Span rest = lines[i];
        for (Span run; glyphs_next_run(&rest, &run);) {
            const bool is_in_stack = run.data >= stack->text.data && run.data < span_end(stack->text);
            const bool is_left_out = is_in_stack || (zeros_fill_pegs && span_is(run, "0"));
            if (!is_left_out && !add_run(runs, run, layout_hash(run))) {
                return false;
            }
        }
    }
    return true;
}

/* The best drafts so far, in order. */
typedef struct {
    LayoutDraft items[DRAFTS_KEPT];
    size_t count;
} LayoutDrafts;

/* A draft with the same anchors as an earlier one only adds what it knows to be loose. */
static void keep_draft(LayoutDrafts *drafts, const LayoutDraft *draft) {
    const StateLayout *layout = &draft->layout;
    for (LayoutDraft *kept = drafts->items; kept < drafts->items + drafts->count; kept++) {
        if (kept->merit == draft->merit &&
            memcmp(kept->layout.anchors, layout->anchors, sizeof layout->anchors) == 0) {
            for (size_t i = 0; i < layout->loose_count; i++) {
                layout_add_loose(&kept->layout, layout->loose[i]);
            }
            return;
        }
    }
    size_t at = drafts->count;
    for (; at > 0 && drafts->items[at - 1].merit < draft->merit; at--) {
        if (at < DRAFTS_KEPT) {
            drafts->items[at] = drafts->items[at - 1];
        }
    }
    if (at < DRAFTS_KEPT) {
        drafts->items[at] = *draft;
        drafts->count = MIN(drafts->count + 1, DRAFTS_KEPT);
    }
}

/* Supposes that the stack is in a state of so many lines, and pairs that with the lines near it and at the
 * end. */
static void fit_state(Fitting *fitting, const Stack *stack, size_t first_line, uint8_t lines) {
    Runs own;
    if (fitting->layout_count == MAX_LAYOUTS ||
        !split_into_runs(&fitting->lines[first_line], lines, stack, fitting->pegs, &own)) {
        return;
    }
    LayoutDrafts drafts = {.count = 0};
    for (size_t line = 0; line + lines <= fitting->line_count; line++) {
        const size_t distance = MAX(line, first_line) - MIN(line, first_line);
        const bool overlaps = distance < lines;
        const bool is_worth_trying = distance <= NEAR_LINES || line + LAST_LINES >= fitting->line_count;
        Runs other;
        if (overlaps || !is_worth_trying ||
            !split_into_runs(&fitting->lines[line], lines, stack, fitting->pegs, &other)) {
            continue;
        }
        LayoutDraft draft = {.layout = {.pegs = fitting->pegs, .lines = lines, .lettered = stack->lettered}};
        layout_find_anchors(&own, &other, stack->joint, &draft);
        if (draft.merit > 0) {
            keep_draft(&drafts, &draft);
        }
    }
    const KnownState known = {fitting->lines, fitting->line_count, stack, first_line};
    for (size_t i = 0; i < drafts.count && fitting->layout_count < MAX_LAYOUTS; i++) {
        if (layout_find_pegs(&known, &drafts.items[i])) {
            fitting->layouts[fitting->layout_count++] = drafts.items[i].layout;
        }
    }
}

size_t layouts_fit(Span window, uint8_t pegs, StateLayout layouts[MAX_LAYOUTS]) {
    Fitting fitting = {.pegs = pegs, .layouts = layouts};
    take_lines(&window, FIRST_LINES, &fitting);
    window = span_after(window, span_without_lines(window, LAST_LINES).size);
    take_lines(&window, FIRST_LINES + LAST_LINES, &fitting);
    if (!may_hold_states(&fitting)) {
        return 0;
    }
    StackList stacks = {.count = 0};
    for (size_t i = 0; i < fitting.line_count; i++) {
        stacks_find(fitting.lines[i], i, &stacks);
    }
    /* The stack may be on any peg, and is most likely on the first. */
    for (size_t peg = 0; peg < pegs; peg++) {
        for (const Stack *stack = stacks.items; stack < stacks.items + stacks.count; stack++) {
            if (peg == 0) {
                fit_state(&fitting, stack, stack->line, 1);
            }
            if (stack->line >= peg && stack->line - peg + pegs <= fitting.line_count) {
                fit_state(&fitting, stack, stack->line - peg, pegs);
            }
        }
    }
    return fitting.layout_count;
}
