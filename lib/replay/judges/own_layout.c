#include "huger/replay/judges/own_layout.h"

#include "huger/base/unicode.h"

static Span name_at(const Run *run, size_t peg, size_t index) {
    const size_t level = run->reading->states.top_first ? run->board.height[peg] - index : index + 1;
    return name_span(&run->reading->naming.names.disks[run->board.game.puzzle][run->board.stack[peg][level]]);
}

static size_t padding_of(Span text) {
    return (size_t)(span_end(text) - (span_trim(text).size == 0 ? text.data : span_end(span_trim(text))));
}

static void learn_peg(OwnLayout *layout, const Run *run, size_t peg, Span text) {
    text.size -= padding_of(text);
    for (size_t i = 0; i < run->board.height[peg]; i++) {
        const Span name = name_at(run, peg, i);
        const char *found = memmem(text.data, text.size, name.data, name.size);
        if (found == NULL) {
            return;
        }
        *(i == 0 ? &layout->lead : &layout->joint) = name_of(span_between(text.data, found));
        text = span_between(found + name.size, span_end(text));
    }
    *(run->board.height[peg] == 0 ? &layout->empty : &layout->trail) = name_of(text);
    layout->has_empty |= run->board.height[peg] == 0;
    layout->has_filled |= run->board.height[peg] > 0;
    layout->has_joint |= run->board.height[peg] > 1;
}

void own_layout_learn(OwnLayout *layout, const Run *run, const KeptLine *lines, const CellPlace *places) {
    for (size_t peg = 0; peg < run->board.game.pegs && !(layout->has_joint && layout->has_empty); peg++) {
        if (places[peg].known) {
            learn_peg(layout, run, peg, (Span){lines[peg].text + places[peg].at, places[peg].size});
        }
    }
}

void own_layout_assume(OwnLayout *layout, const Run *run) {
    const Board tower = board_tower(run->board.game, 0);
    const Run start = {.reading = run->reading, .board = tower};
    const Telling telling = {run->template, &run->reading->naming.names, 0, &tower, .game = tower.game};
    Buffer text = {0};
    for (size_t peg = 0; peg < 2; peg++, text.size = 0) {
        template_write_disks(&telling, peg, &text);
        learn_peg(layout, &start, peg, buffer_span(&text));
    }
    buffer_free(&text);
}

/* Several spaces after the disks keep a column, and one parts them from what follows. */
static void write_peg(const OwnLayout *layout, const Run *run, size_t peg, Span printed, Buffer *out) {
    const size_t start = out->size;
    const size_t height = run->board.height[peg];
    for (size_t i = 0; i < height; i++) {
        buffer_add(out, name_span(i == 0 ? &layout->lead : &layout->joint));
        buffer_add(out, name_at(run, peg, i));
    }
    buffer_add(out, name_span(height == 0 ? &layout->empty : &layout->trail));
    buffer_repeat(out, " ", MIN(padding_of(printed), 1));
    template_pad(out, start, padding_of(printed) > 1 ? -(int32_t)unicode_width(printed) : 0);
}

char *own_layout_write(const OwnLayout *layout, const Run *run, const KeptLine *lines,
                       const CellPlace *places, uint32_t wrong) {
    const size_t peg = (size_t)__builtin_ctz(wrong);
    const Span line = kept_text(&lines[peg]);
    if (!layout->has_filled || !places[peg].known || run->reading->states.zero_is_empty ||
        (!layout->has_joint && game_disk_count(run->board.game) > 1)) {
        return NULL;
    }
    Buffer text = {0};
    for (size_t at = 0; at <= line.size; at++) {
        for (size_t other = 0; other < run->board.game.pegs; other++) {
            if (lines[other].line == lines[peg].line && places[other].known && places[other].at == at &&
                (wrong >> other & 1) != 0) {
                write_peg(layout, run, other, (Span){line.data + at, places[other].size}, &text);
                at += places[other].size;
                wrong &= ~(1U << other);
            }
        }
        buffer_add(&text, span_head(span_after(line, at), 1));
    }
    char *shown = unicode_excerpt(span_trim(buffer_span(&text)), KEPT_QUOTE_BYTES);
    buffer_free(&text);
    return shown;
}
