#include "layout_pegs.h"

#include "huger/input/glyphs.h"

/* Some places of one line, in order. */
typedef struct {
    uint8_t items[MAX_ANCHORS + 1];
    size_t count;
} Places;

/* The places that fill and empty, in the lines that match. A counter's place always has just one name. */
static Places places_that_hold_disks(const KnownState *known, const StateLayout *layout, size_t line) {
    const uint8_t last_place = layout_anchor_count(layout, line);
    uint8_t fewest[MAX_ANCHORS + 1];
    uint8_t most[MAX_ANCHORS + 1] = {0};
    memset(fewest, UINT8_MAX, sizeof fewest);
    LaidOut found;
    for (size_t i = 0; i < known->line_count; i++) {
        if (!layout_match(layout, line, known->lines[i], &found)) {
            continue;
        }
        for (size_t place = 0; place <= last_place; place++) {
            fewest[place] = MIN(fewest[place], found.names[place]);
            most[place] = MAX(most[place], found.names[place]);
        }
    }
    Places places = {.count = 0};
    for (uint8_t place = 0; place <= last_place; place++) {
        if (most[place] > 1 || (most[place] == 1 && fewest[place] == 0)) {
            places.items[places.count++] = place;
        }
    }
    return places;
}

/* With a line for each peg, its disks stand where the stack does in its own, unless they were seen elsewhere.
 */
static void place_pegs_by_line(const KnownState *known, uint8_t stack_place, StateLayout *layout) {
    for (size_t line = 0; line < layout->lines; line++) {
        const Places seen = places_that_hold_disks(known, layout, line);
        const bool are_elsewhere = seen.count > 0 && memchr(seen.items, stack_place, seen.count) == NULL;
        layout->places[line] =
            are_elsewhere ? seen.items[seen.count - 1] : MIN(stack_place, layout_anchor_count(layout, line));
    }
}

/* From the stack's place on, those that follow the same anchor as it does. */
static Places places_like(const StateLayout *layout, uint8_t stack_place) {
    Places places = {.count = 0};
    for (uint8_t place = stack_place; place <= layout_anchor_count(layout, 0); place++) {
        if (layout->anchors[place - 1] == layout->anchors[stack_place - 1]) {
            places.items[places.count++] = place;
        }
    }
    return places;
}

/* Some pegs may never have been seen with a disk, so their places must be guessed. */
static bool place_pegs_in_one_line(const KnownState *known, uint8_t stack_place, StateLayout *layout) {
    Places places = places_that_hold_disks(known, layout, 0);
    const bool lacks_middle_peg =
        places.count == 2 && layout->pegs == MIN_PEGS && (places.items[1] - places.items[0]) % 2 == 0;
    if (lacks_middle_peg) {
        places.items[places.count++] = places.items[1];
        places.items[1] = (uint8_t)((places.items[0] + places.items[1]) / 2);
    }
    if (places.count < layout->pegs) {
        if (stack_place == 0) {
            return false;
        }
        places = places_like(layout, stack_place);
        if (places.count != layout->pegs) {
            return false;
        }
    }
    /* Any others come before the pegs, and belong to the move. */
    memcpy(layout->places, places.items + places.count - layout->pegs, layout->pegs);
    return true;
}

/* A number beside the first peg's stack that equals its height shows that each peg has its height printed. */
static void find_height(const Stack *stack, uint8_t stack_place, const LaidOut *found, StateLayout *layout) {
    for (uint8_t place = 0; place <= layout_anchor_count(layout, 0); place++) {
        uint64_t number = 0;
        if (place != stack_place && span_to_number(span_trim(found->places[place]), &number) &&
            number == stack->height) {
            layout->height_offset = (int8_t)(place - stack_place);
        }
    }
}

/* Besides disks, a line may have a step's number and each peg's height. */
static bool explains_names(const StateLayout *layout, size_t line, const LaidOut *found) {
    const size_t pegs_in_line = layout->lines > 1 ? 1 : layout->pegs;
    size_t other_names = 0;
    for (uint8_t place = 0; place <= layout_anchor_count(layout, line); place++) {
        if (memchr(layout->places + line, place, pegs_in_line) == NULL) {
            other_names += found->names[place];
        }
    }
    const size_t heights = layout->height_offset != 0 ? pegs_in_line : 0;
    return other_names <= 1 + heights;
}

static bool place_pegs(const KnownState *known, StateLayout *layout) {
    const Stack *stack = known->stack;
    const size_t line = stack->line - known->first_line;
    LaidOut found;
    if (!layout_match(layout, line, known->lines[stack->line], &found)) {
        return false;
    }
    uint8_t stack_place = 0;
    while (stack_place < layout_anchor_count(layout, line) &&
           found.anchors[stack_place].data < stack->text.data) {
        stack_place++;
    }
    if (line == 0) {
        find_height(stack, stack_place, &found, layout);
    }
    if (layout->lines > 1) {
        place_pegs_by_line(known, stack_place, layout);
    } else if (!place_pegs_in_one_line(known, stack_place, layout)) {
        return false;
    }
    return explains_names(layout, line, &found);
}

static bool is_unique_anchor(const StateLayout *layout, size_t index) {
    for (size_t other = 0; other < layout->line_starts[layout->lines]; other++) {
        if (other != index && layout->anchors[other] == layout->anchors[index]) {
            return false;
        }
    }
    return true;
}

/* Of the anchors in a range that no other is like, the last short name, or else the last word. */
static uint8_t label_among(const LayoutDraft *draft, size_t first, size_t end) {
    const Span *texts = draft->anchor_texts;
    uint8_t label = NO_ANCHOR;
    for (size_t i = first; i < end; i++) {
        const bool is_better = label == NO_ANCHOR || is_short_name(texts[i]) || !is_short_name(texts[label]);
        if (is_better && has_substance(texts[i]) && is_unique_anchor(&draft->layout, i)) {
            label = (uint8_t)i;
        }
    }
    return label;
}

typedef enum { LABEL_BEFORE_DISKS, LABEL_AFTER_DISKS } LabelSide;

/* It is looked for as far as the neighbouring peg's disks, or the end of the line. */
static uint8_t label_of_peg(const LayoutDraft *draft, size_t peg, LabelSide side) {
    const StateLayout *layout = &draft->layout;
    const bool has_own_line = layout->lines > 1;
    const size_t line = has_own_line ? peg : 0;
    const size_t disks_at = layout->line_starts[line] + layout->places[peg];
    if (side == LABEL_BEFORE_DISKS) {
        const bool is_first_in_line = has_own_line || peg == 0;
        return label_among(draft, is_first_in_line ? layout->line_starts[line] : layout->places[peg - 1],
                           disks_at);
    }
    const bool is_last_in_line = has_own_line || peg + 1 == layout->pegs;
    return label_among(draft, disks_at,
                       is_last_in_line ? layout->line_starts[line + 1] : layout->places[peg + 1]);
}

/* False unless every peg has a label on this side, and they are all of one sort. */
static bool find_labels(LayoutDraft *draft, LabelSide side) {
    uint8_t *labels = draft->layout.labels;
    for (size_t peg = 0; peg < draft->layout.pegs; peg++) {
        labels[peg] = label_of_peg(draft, peg, side);
        if (labels[peg] == NO_ANCHOR) {
            return false;
        }
        const Span label = draft->anchor_texts[labels[peg]];
        const Span first = draft->anchor_texts[labels[0]];
        if (is_short_name(label) != is_short_name(first) || span_is_digits(label) != span_is_digits(first)) {
            return false;
        }
    }
    return true;
}

static bool is_word(Span text) {
    return has_substance(text) && !is_short_name(text);
}

/* A disk that never leaves its peg is in every state, and so passes for an anchor. A number that truly is one
 * is a label, or a zero that fills a peg, or it has a word beside it, as in "of 7". */
static bool takes_disk_for_anchor(const LayoutDraft *draft) {
    const StateLayout *layout = &draft->layout;
    const Span *texts = draft->anchor_texts;
    const size_t count = layout->line_starts[layout->lines];
    for (size_t i = 0; i < count; i++) {
        const bool is_label = memchr(layout->labels, (int)i, layout->pegs) != NULL;
        const bool has_word_beside =
            (i > 0 && is_word(texts[i - 1])) || (i + 1 < count && is_word(texts[i + 1]));
        if (span_is_digits(texts[i]) && !span_is(texts[i], "0") && !is_label && !has_word_beside) {
            return true;
        }
    }
    return false;
}

bool layout_find_pegs(const KnownState *known, LayoutDraft *draft) {
    if (!place_pegs(known, &draft->layout)) {
        return false;
    }
    if (!find_labels(draft, LABEL_BEFORE_DISKS) && !find_labels(draft, LABEL_AFTER_DISKS)) {
        memset(draft->layout.labels, NO_ANCHOR, sizeof draft->layout.labels);
    }
    return !takes_disk_for_anchor(draft);
}
