/* What two states have in common, in order, is the layout's anchors; what only one has is loose. One of the
 * two is known by a stack of disks in it, and the other by being like it. */
#include "huger/base/memory.h"
#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"
#include "huger/read/states/layout.h"
#include "huger/read/states/stacks.h"

#include <stdlib.h>

enum {
    MOST_LINES = 72,
    LAST_LINES = 12,
    MOST_RUNS = 160,

    PAIRS_KEPT = 4,
    NEAR_LINES = 20,

    NEWLINE = 2
};

/* Some lines as runs of glyphs, with a NEWLINE between them. */
typedef struct {
    uint32_t hashes[MOST_RUNS];
    Span texts[MOST_RUNS];
    size_t count;
} Runs;

typedef struct {
    Span lines[MOST_LINES + LAST_LINES]; /* the first and last that are not blank */
    size_t line_count;
    StackList stacks;
    uint8_t pegs;
    uint16_t shared[MOST_RUNS + 1][MOST_RUNS + 1];
} Fitting;

static void take_lines(Span window, Fitting *fitting) {
    for (size_t pass = 0; pass < 2; pass++) {
        while (window.size > 0 && fitting->line_count < MOST_LINES + pass * LAST_LINES) {
            fitting->lines[fitting->line_count] = span_cut(&window, '\n');
            fitting->line_count += span_trim(fitting->lines[fitting->line_count]).size > 0;
        }
        window = span_after(window, span_without_lines(window, LAST_LINES).size);
    }
}

/* Lines that nearly all have one shape, with as many names in the same places, are moves alone. */
static bool are_uniform(const Fitting *fitting) {
    uint64_t shapes[NEAR_LINES];
    size_t most = 0;
    const size_t count = MIN(fitting->line_count, NEAR_LINES);
    for (size_t i = 0; i < count; i++) {
        shapes[i] = 0;
        for (Span rest = fitting->lines[i], run; (run = glyphs_take_run(&rest)).size > 0;) {
            shapes[i] = shapes[i] * 31 + (!has_substance(run)     ? (uint8_t)run.data[0]
                                          : is_digit(run.data[0]) ? 1
                                                                  : 2);
        }
        size_t alike = 0;
        for (size_t j = 0; j <= i; j++) {
            alike += shapes[j] == shapes[i];
        }
        most = MAX(most, alike);
    }
    return count < 2 || (count > 2 && most + 1 >= count);
}

/* False where they are too many. Zeros that fill the pegs are left out, as the stack is. */
static bool split(const Fitting *fitting, size_t first, size_t lines, const Stack *stack, Runs *runs) {
    size_t zeros = 0;
    for (size_t pass = 0; pass < 2; pass++) {
        runs->count = 0;
        for (size_t line = first; line < first + lines; line++) {
            for (Span rest = fitting->lines[line], run;
                 runs->count + 1 < MOST_RUNS && (run = glyphs_take_run(&rest)).size > 0;) {
                zeros += pass == 0 && span_is(run, "0");
                runs->hashes[runs->count] = layout_hash(run);
                runs->texts[runs->count] = run;
                runs->count += (run.data < stack->text.data || run.data >= span_end(stack->text)) &&
                               !(zeros > fitting->pegs && span_is(run, "0"));
            }
            runs->hashes[runs->count] = NEWLINE;
            runs->texts[runs->count] = span_of("\n");
            runs->count += runs->count + 1 < MOST_RUNS && line + 1 < first + lines;
        }
    }
    return runs->count + 1 < MOST_RUNS;
}

static void add_loose(StateLayout *layout, uint32_t hash) {
    if (!layout_is_loose(layout, hash) && layout->loose_count < MAX_LOOSE) {
        layout->loose[layout->loose_count++] = hash;
    }
}

static void make_loose(StateLayout *layout, Span run) {
    if (!layout_is_name(run, layout->lettered)) {
        add_loose(layout, layout_hash(run));
    }
}

/* Marks those of `a` that are in the heaviest sequence that both have. What stands before that is a prompt or
 * a move, and the rest is loose. */
static void align(Fitting *fitting, const Runs *a, const Runs *b, StateLayout *layout, bool *kept) {
    for (size_t i = 0; i <= a->count; i++) {
        for (size_t j = 0; j <= b->count; j++) {
            const bool same = i > 0 && j > 0 && a->hashes[i - 1] == b->hashes[j - 1];
            const int weight = !same                                               ? 0
                               : a->hashes[i - 1] == NEWLINE                       ? 100
                               : layout_is_name(a->texts[i - 1], layout->lettered) ? 2
                               : is_short_name(a->texts[i - 1])                    ? 12
                                                                                   : 3;
            fitting->shared[i][j] =
                i == 0 || j == 0 ? 0
                                 : (uint16_t)MAX(MAX(fitting->shared[i - 1][j], fitting->shared[i][j - 1]),
                                                 fitting->shared[i - 1][j - 1] + weight);
        }
    }
    memset(kept, 0, a->count * sizeof *kept);
    for (size_t i = a->count, j = b->count; fitting->shared[i][j] > 0;) {
        if (a->hashes[i - 1] == b->hashes[j - 1]) {
            kept[--i] = true;
            j--;
        } else if (fitting->shared[i - 1][j] == fitting->shared[i][j]) {
            make_loose(layout, a->texts[--i]);
        } else {
            make_loose(layout, b->texts[--j]);
        }
    }
}

/* Returns how much the two have in common, or 0. `texts` gets the anchors'. */
static size_t pair_up(Fitting *fitting, const Stack *stack, const Runs *a, const Runs *b, StateLayout *layout,
                      Span *texts) {
    bool kept[MOST_RUNS];
    for (Span rest = stack->joint, run; (run = glyphs_take_run(&rest)).size > 0;) {
        make_loose(layout, run);
    }
    align(fitting, a, b, layout, kept);
    size_t count = 0;
    size_t line = 0;
    size_t merit = 1;
    size_t sources = 0; /* a move has one */
    for (size_t i = 0; i < a->count && count < MAX_ANCHORS; i++) {
        if (a->hashes[i] == NEWLINE) {
            layout->line_starts[++line] = (uint8_t)count;
            merit = kept[i] ? merit : 0;
        } else if (kept[i] && !layout_is_loose(layout, a->hashes[i])) {
            layout->joined |=
                count > 0 && span_end(texts[count - 1]) == a->texts[i].data ? UINT64_C(1) << (count - 1) : 0;
            sources += a->texts[i].size > 1 && (word_senses(a->texts[i]) & SENSE_FROM) != 0;
            texts[count] = a->texts[i];
            layout->anchors[count++] = a->hashes[i];
            merit += merit == 0 ? 0 : layout_is_name(a->texts[i], layout->lettered) ? 1 : MAX_PEGS;
        }
    }
    layout->line_starts[layout->lines] = (uint8_t)count;
    /* Only the first peg's line may say more than the others. */
    for (line = 0; line + 1 < layout->lines; line++) {
        const int more =
            2 * layout->line_starts[line + 1] - layout->line_starts[line] - layout->line_starts[line + 2];
        merit = more == 0 || (more > 0 && line == 0 && count > layout->line_starts[1]) ? merit : 0;
    }
    size_t words_of_moves = 0;
    for (size_t i = 0; i < a->count + b->count; i++) {
        const Span run = i < a->count ? a->texts[i] : b->texts[i - a->count];
        words_of_moves += (word_senses(run) & (SENSE_FROM | SENSE_TO | SENSE_MOVE)) && run.size > 1 &&
                          layout_is_loose(layout, layout_hash(run));
    }
    return words_of_moves == 0 && sources != 1 && count < MAX_ANCHORS && layout->loose_count < MAX_LOOSE &&
                   (layout->lines > 1 || count + 1 >= layout->pegs)
               ? merit
               : 0;
}

/* How many names each place has had, in the lines that match. A counter always has one. */
typedef struct {
    uint8_t fewest[MAX_ANCHORS + 1];
    uint8_t most[MAX_ANCHORS + 1];
} Filling;

static size_t list_filled(const Fitting *fitting, const StateLayout *layout, size_t line, uint8_t *places) {
    const size_t count = (size_t)(layout->line_starts[line + 1] - layout->line_starts[line]);
    Filling filling = {.most = {0}};
    memset(filling.fewest, UINT8_MAX, sizeof filling.fewest);
    LaidOut found;
    for (size_t i = 0; i < fitting->line_count; i++) {
        const bool matches = layout_match(layout, line, fitting->lines[i], &found);
        for (size_t place = 0; matches && place <= count; place++) {
            filling.fewest[place] = MIN(filling.fewest[place], found.names[place]);
            filling.most[place] = MAX(filling.most[place], found.names[place]);
        }
    }
    size_t filled = 0;
    for (size_t place = 0; place <= count; place++) {
        places[filled] = (uint8_t)place;
        filled += filling.most[place] > 1 || (filling.most[place] == 1 && filling.fewest[place] == 0);
    }
    return filled;
}

/* Besides disks, a line may have a step's number and each peg's height. */
static bool explains_names(const StateLayout *layout, size_t line, const LaidOut *found) {
    const size_t pegs = layout->lines > 1 ? 1 : layout->pegs;
    size_t others = 0;
    for (uint8_t place = 0; place <= layout->line_starts[line + 1] - layout->line_starts[line]; place++) {
        others += memchr(layout->places + line, place, pegs) == NULL ? found->names[place] : 0;
    }
    return others <= 1 + (layout->height_offset != 0 ? pegs : 0);
}

/* A peg that no disk was seen on stands where the stack's does: in its line, or after the same anchor. */
static bool place_pegs(const Fitting *fitting, const Stack *stack, size_t first, StateLayout *layout) {
    LaidOut found;
    const size_t own = stack->line - first;
    uint8_t places[MAX_ANCHORS + 1];
    if (!layout_match(layout, own, fitting->lines[stack->line], &found)) {
        return false;
    }
    const uint8_t count = (uint8_t)(layout->line_starts[own + 1] - layout->line_starts[own]);
    uint8_t at = 0;
    while (at < count && found.anchors[at].data < stack->text.data) {
        at++;
    }
    for (uint8_t place = 0; place <= count; place++) {
        uint64_t height = 0;
        const bool is_height = span_to_number(span_trim(found.places[place]), &height) &&
                               height == stack->height && stack->line == first;
        if (is_height && place != at) {
            layout->height_offset = (int8_t)(place - at);
        }
    }
    for (size_t line = 0; layout->lines > 1 && line < layout->lines; line++) {
        const size_t filled = list_filled(fitting, layout, line, places);
        layout->places[line] =
            filled > 0 && memchr(places, at, filled) == NULL
                ? places[filled - 1]
                : (uint8_t)MIN(at, layout->line_starts[line + 1] - layout->line_starts[line]);
    }
    size_t filled = layout->lines > 1 ? 0 : list_filled(fitting, layout, 0, places);
    if (filled == 2 && layout->pegs == MIN_PEGS && (places[1] - places[0]) % 2 == 0) {
        places[filled++] = places[1];
        places[1] = (uint8_t)((places[0] + places[1]) / 2);
    }
    if (filled < layout->pegs && layout->lines == 1 && at > 0) {
        filled = 0;
        for (uint8_t place = at; place <= count; place++) {
            places[filled] = place;
            filled += layout->anchors[place - 1] == layout->anchors[at - 1];
        }
        filled = filled == layout->pegs ? filled : 0;
    }
    memcpy(layout->places, places + filled - MIN(filled, layout->pegs), MIN(filled, layout->pegs));
    return (layout->lines > 1 || filled >= layout->pegs) && explains_names(layout, own, &found);
}

/* Of the anchors in a range that no other is like, the last short name, or else the last word. */
static uint8_t label_among(const StateLayout *layout, const Span *texts, size_t first, size_t end) {
    uint8_t label = NO_ANCHOR;
    for (size_t i = first; i < end; i++) {
        size_t alike = 0;
        for (size_t j = 0; j < layout->line_starts[layout->lines]; j++) {
            alike += layout->anchors[j] == layout->anchors[i];
        }
        const bool is_better = label == NO_ANCHOR || is_short_name(texts[i]) || !is_short_name(texts[label]);
        label = alike == 1 && has_substance(texts[i]) && is_better ? (uint8_t)i : label;
    }
    return label;
}

/* Labels are all of one sort, and all before their disks or all after. */
static void find_labels(StateLayout *layout, const Span *texts) {
    bool found = false;
    for (size_t after = 0; after < 2 && !found; after++) {
        found = true;
        for (size_t peg = 0; peg < layout->pegs && found; peg++) {
            const size_t line = layout->lines > 1 ? peg : 0;
            const size_t place = layout->line_starts[line] + layout->places[peg];
            const size_t first =
                layout->lines > 1 || peg == 0 ? layout->line_starts[line] : layout->places[peg - 1];
            const size_t end = layout->lines > 1 || peg + 1 == layout->pegs ? layout->line_starts[line + 1]
                                                                            : layout->places[peg + 1];
            const uint8_t label = layout->labels[peg] =
                label_among(layout, texts, after ? place : first, after ? end : place);
            found = label != NO_ANCHOR &&
                    is_short_name(texts[label]) == is_short_name(texts[layout->labels[0]]) &&
                    span_is_digits(texts[label]) == span_is_digits(texts[layout->labels[0]]);
        }
    }
    memset(layout->labels, NO_ANCHOR, found ? 0 : sizeof layout->labels);
}

typedef struct {
    StateLayout layout;
    Span texts[MAX_ANCHORS];
    size_t merit;
} Pairing;

/* Adds the layouts of the best pairings of the state that starts at line `first`. */
static size_t fit_block(Fitting *fitting, const Stack *stack, size_t first, uint8_t lines,
                        StateLayout *layouts, size_t count) {
    Runs own;
    Runs other;
    Pairing best[PAIRS_KEPT + 1] = {{.merit = 0}};
    const bool is_short = split(fitting, first, lines, stack, &own);
    for (size_t line = 0; is_short && line + lines <= fitting->line_count; line++) {
        const size_t distance = MAX(line, first) - MIN(line, first);
        if (distance < lines || (distance > NEAR_LINES && line + LAST_LINES < fitting->line_count) ||
            !split(fitting, line, lines, stack, &other)) {
            continue;
        }
        Pairing *new = &best[PAIRS_KEPT];
        new->layout = (StateLayout){.pegs = fitting->pegs, .lines = lines, .lettered = stack->lettered};
        new->merit = pair_up(fitting, stack, &own, &other, &new->layout, new->texts);
        for (size_t i = 0; i < PAIRS_KEPT; i++) {
            if (new->merit > 0 && new->merit == best[i].merit &&
                memcmp(best[i].layout.anchors, new->layout.anchors, sizeof new->layout.anchors) == 0) {
                for (size_t j = 0; j < new->layout.loose_count; j++) {
                    add_loose(&best[i].layout, new->layout.loose[j]);
                }
                new->merit = 0;
            }
        }
        for (; new > best &&new->merit > new[-1].merit; new --) {
            const Pairing held = *new;
            *new = new[-1];
            new[-1] = held;
        }
    }
    for (Pairing *pairing = best; pairing < best + PAIRS_KEPT && pairing->merit > 0 && count < MAX_LAYOUTS;
         pairing++) {
        if (place_pegs(fitting, stack, first, &pairing->layout)) {
            find_labels(&pairing->layout, pairing->texts);
            layouts[count++] = pairing->layout;
        }
    }
    return count;
}

size_t layouts_fit(Span window, uint8_t pegs, StateLayout layouts[MAX_LAYOUTS]) {
    Fitting *fitting = memory_resize(NULL, sizeof *fitting);
    fitting->line_count = 0;
    fitting->stacks = (StackList){.count = 0};
    fitting->pegs = pegs;
    take_lines(window, fitting);
    for (size_t i = are_uniform(fitting) ? SIZE_MAX : 0; i < fitting->line_count; i++) {
        stacks_find(fitting->lines[i], i, &fitting->stacks);
    }
    size_t count = 0;
    for (size_t above = 0; above < pegs; above++) {
        for (const Stack *stack = fitting->stacks.items;
             stack < fitting->stacks.items + fitting->stacks.count; stack++) {
            count = above == 0 ? fit_block(fitting, stack, stack->line, 1, layouts, count) : count;
            if (stack->line >= above && stack->line - above + pegs <= fitting->line_count &&
                count < MAX_LAYOUTS) {
                count = fit_block(fitting, stack, stack->line - above, pegs, layouts, count);
            }
        }
    }
    free(fitting);
    return count;
}
