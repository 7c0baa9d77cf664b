#include "huger/replay/judges/own_layout.h"

#include "huger/base/unicode.h"

/* Of the disk that is written in this place among its peg's. */
static Span name_at(const Reading *reading, const Board *board, size_t peg, size_t index) {
    const size_t level = reading->states.top_first ? board->height[peg] - index : index + 1;
    return name_span(&reading->naming.names.disks[board->game.puzzle][board->stack[peg][level]]);
}

static size_t padding_of(Span text) {
    const Span trimmed = span_trim(text);
    return trimmed.size == 0 ? text.size : (size_t)(span_end(text) - span_end(trimmed));
}

static void learn_peg(OwnLayout *layout, const Reading *reading, const Board *board, size_t peg, Span text) {
    const size_t height = board->height[peg];
    text.size -= padding_of(text);
    if (height == 0) {
        layout->empty = name_of(text);
        layout->has_empty = true;
        return;
    }
    for (size_t i = 0; i < height; i++) {
        const Span name = name_at(reading, board, peg, i);
        const char *found = memmem(text.data, text.size, name.data, name.size);
        if (found == NULL) {
            return;
        }
        const Name before = name_of(span_between(text.data, found));
        if (i == 0) {
            layout->lead = before;
        } else {
            layout->joint = before;
        }
        text = span_between(found + name.size, span_end(text));
    }
    layout->trail = name_of(text);
    layout->has_filled = true;
    layout->has_joint |= height > 1;
}

static Span cell_text(const PrintedState *printed, size_t peg) {
    return (Span){printed->lines[peg].text + printed->places[peg].at, printed->places[peg].size};
}

void own_layout_learn(OwnLayout *layout, const Run *run, const PrintedState *printed) {
    for (size_t peg = 0; peg < run->board.game.pegs && !(layout->has_joint && layout->has_empty); peg++) {
        if (printed->places[peg].known) {
            learn_peg(layout, run->reading, &run->board, peg, cell_text(printed, peg));
        }
    }
}

/* A tower's first two pegs show how a full one and an empty one are written. */
void own_layout_assume(OwnLayout *layout, const Run *run) {
    const Board tower = board_tower(run->board.game, 0);
    const Telling telling = {
        .template = run->template, .names = &run->reading->naming.names, .board = &tower, .game = tower.game};
    Buffer text = {0};
    for (size_t peg = 0; peg < 2; peg++) {
        text.size = 0;
        template_write_disks(&telling, peg, &text);
        learn_peg(layout, run->reading, &tower, peg, buffer_span(&text));
    }
    buffer_free(&text);
}

/* Several spaces after the disks keep a column, and one parts them from what follows. */
static void write_peg(const OwnLayout *layout, const Run *run, size_t peg, Span as_printed, Buffer *out) {
    const size_t start = out->size;
    const size_t height = run->board.height[peg];
    for (size_t i = 0; i < height; i++) {
        buffer_add(out, name_span(i == 0 ? &layout->lead : &layout->joint));
        buffer_add(out, name_at(run->reading, &run->board, peg, i));
    }
    buffer_add(out, name_span(height == 0 ? &layout->empty : &layout->trail));
    if (padding_of(as_printed) > 0) {
        buffer_char(out, ' ');
    }
    if (padding_of(as_printed) > 1) {
        template_pad(out, start, (Padding){.width = -(int32_t)unicode_width(as_printed)});
    }
}

static bool cell_starts_at(const PrintedState *printed, size_t peg, uint64_t line, size_t at) {
    return printed->lines[peg].line == line && printed->places[peg].known && printed->places[peg].at == at;
}

char *own_layout_write(const OwnLayout *layout, const Run *run, const PrintedState *printed, uint32_t wrong) {
    const size_t first_wrong = (size_t)__builtin_ctz(wrong);
    const KeptLine *line = &printed->lines[first_wrong];
    const bool knows_layout =
        layout->has_filled && (layout->has_joint || game_disk_count(run->board.game) == 1);
    if (!knows_layout || !printed->places[first_wrong].known || run->reading->states.zero_is_empty) {
        return NULL;
    }
    Buffer text = {0};
    for (size_t at = 0; at <= line->size; at++) {
        for (size_t peg = 0; peg < run->board.game.pegs; peg++) {
            if ((wrong >> peg & 1) != 0 && cell_starts_at(printed, peg, line->line, at)) {
                write_peg(layout, run, peg, cell_text(printed, peg), &text);
                at += printed->places[peg].size;
                wrong &= ~(1U << peg);
            }
        }
        buffer_add(&text, span_head(span_after(kept_text(line), at), 1));
    }
    char *shown = unicode_excerpt(span_trim(buffer_span(&text)), KEPT_QUOTE_BYTES);
    buffer_free(&text);
    return shown;
}
