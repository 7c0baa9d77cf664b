#include "huger/read/states/layout.h"

#include "huger/input/glyphs.h"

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

/* Other words may follow a state of one line, once its last peg is closed. */
static bool match_from(const StateLayout *layout, size_t line, Span text, LaidOut *found) {
    const uint32_t *anchors = layout->anchors + layout->line_starts[line];
    const size_t count = (size_t)(layout->line_starts[line + 1] - layout->line_starts[line]);
    size_t place = 0;
    bool any = false;
    found->start = text.data;
    found->places[0] = span_head(text, 0);
    found->names[0] = 0;
    for (Span run; (run = glyphs_take_run(&text)).size > 0; any = true) {
        const uint32_t hash = layout_hash(run);
        /* A peg's number is told from a disk's by the anchor that follows it. */
        if (place < count && hash == anchors[place] &&
            (!layout_is_name(run, layout->lettered) || place + 1 == count ||
             !(layout->joined >> (layout->line_starts[line] + place) & 1) ||
             layout_hash(glyphs_take_run(&(Span){text.data, text.size})) == anchors[place + 1])) {
            found->places[place] = span_between(found->places[place].data, run.data);
            found->anchors[place++] = run;
            found->places[place] = span_head(text, 0);
            found->names[place] = 0;
        } else if (layout_is_name(run, layout->lettered) || layout_is_loose(layout, hash)) {
            found->names[place] =
                (uint8_t)MIN(found->names[place] + layout_is_name(run, layout->lettered), UINT8_MAX);
            found->places[place] = span_between(found->places[place].data, text.data);
        } else {
            return place == count && count > MIN_PEGS && layout->lines == 1 &&
                   layout->places[layout->pegs - 1] < count;
        }
    }
    return any && place == count;
}

bool layout_match(const StateLayout *layout, size_t line, Span text, LaidOut *found) {
    const bool is_telling = layout->lines == 1 && layout->line_starts[1] >= MIN_PEGS;
    bool may_start = true;
    for (size_t i = 0; i < MOST_STARTS && text.size > 0 && text.size <= LONGEST_LINE; i++) {
        if (may_start && match_from(layout, line, text, found)) {
            found->start = i > 0 && layout->places[0] > 0 ? found->anchors[0].data : found->start;
            return i == 0 || is_telling || found->names[layout->places[0]] > 0;
        }
        const Span run = glyphs_take_run(&text);
        may_start = line == 0 && run.size > 0 && (is_telling || is_one_of(run.data[0], "?:>"));
    }
    return false;
}
