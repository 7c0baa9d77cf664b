#include "huger/read/states/layout.h"

#include "huger/input/lines.h"

enum { LONGEST_LINE = 1024, MOST_STARTS = 24 };

bool layout_is_name(Span run, bool lettered) {
    bool capitals = lettered;
    for (size_t i = 0; i < run.size && capitals; i++) {
        capitals = is_upper(run.data[i]) && (i == 0 || run.data[i - 1] < run.data[i]);
    }
    return run.size > 0 && (is_digit(run.data[0]) || capitals);
}

bool layout_is_loose(const StateLayout *layout, uint32_t hash) {
    size_t i = 0;
    while (i < layout->loose_count && layout->loose[i] != hash) {
        i++;
    }
    return i < layout->loose_count;
}

void layout_add_loose(StateLayout *layout, uint32_t hash) {
    if (!layout_is_loose(layout, hash) && layout->loose_count < MAX_LOOSE) {
        layout->loose[layout->loose_count++] = hash;
    }
}

/* True where the run is the anchor that ends this place. `rest` is what follows the run. */
static bool is_anchor(const StateLayout *layout, size_t line, size_t place, Span run, uint32_t hash,
                      Span rest) {
    const size_t count = layout_anchor_count(layout, line);
    const size_t index = layout->line_starts[line] + place;
    if (place == count || hash != layout->anchors[index]) {
        return false;
    }
    /* A peg's number, as in "2:", is told from a disk's by the anchor that is joined to it. */
    const bool is_joined_to_next = place + 1 < count && (layout->joined >> index & 1) != 0;
    if (is_joined_to_next && layout_is_name(run, layout->lettered)) {
        return layout_hash(glyphs_take_run(&rest)) == layout->anchors[index + 1];
    }
    return true;
}

/* Other words may follow a state of one line, if it has many anchors and one of them closes its last peg. */
static bool allows_words_after(const StateLayout *layout) {
    const size_t count = layout_anchor_count(layout, 0);
    return layout->lines == 1 && count > MIN_PEGS && layout->places[layout->pegs - 1] < count;
}

static void open_place(LaidOut *found, size_t place, const char *at) {
    found->places[place] = span_between(at, at);
    found->names[place] = 0;
}

static bool match_from_start(const StateLayout *layout, size_t line, Span text, LaidOut *found) {
    const size_t last_place = layout_anchor_count(layout, line);
    size_t place = 0;
    bool is_blank = true;
    found->start = text.data;
    open_place(found, 0, text.data);
    for (Span run; glyphs_next_run(&text, &run); is_blank = false) {
        const uint32_t hash = layout_hash(run);
        const char *place_start = found->places[place].data;
        if (is_anchor(layout, line, place, run, hash, text)) {
            found->places[place] = span_between(place_start, run.data);
            found->anchors[place++] = run;
            open_place(found, place, text.data);
            continue;
        }
        const bool is_name = layout_is_name(run, layout->lettered);
        if (!is_name && !layout_is_loose(layout, hash)) {
            return place == last_place && allows_words_after(layout);
        }
        if (is_name && found->names[place] < UINT8_MAX) {
            found->names[place]++;
        }
        found->places[place] = span_between(place_start, text.data);
    }
    return !is_blank && place == last_place;
}

/* A state's first line may follow a prompt. Where it has anchors enough to be known by, it may follow
 * anything. */
static bool match_after_other_text(const StateLayout *layout, Span text, LaidOut *found) {
    const bool is_telling = layout->lines == 1 && layout_anchor_count(layout, 0) >= MIN_PEGS;
    Span run;
    for (size_t tried = 1; tried < MOST_STARTS && glyphs_next_run(&text, &run); tried++) {
        const bool may_start = is_telling || may_end_prompt(run.data[0]);
        if (may_start && match_from_start(layout, 0, text, found)) {
            if (layout->places[0] > 0) {
                found->start = found->anchors[0].data;
            }
            return is_telling || found->names[layout->places[0]] > 0;
        }
    }
    return false;
}

bool layout_match(const StateLayout *layout, size_t line, Span text, LaidOut *found) {
    if (text.size > LONGEST_LINE) {
        return false;
    }
    return match_from_start(layout, line, text, found) ||
           (line == 0 && match_after_other_text(layout, text, found));
}
