#include "common_text.h"

#include "huger/base/unicode.h"
#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"

static bool is_inside_character(Span text, size_t at) {
    return at < text.size && ((uint8_t)text.data[at] & 0xc0) == 0x80;
}

static bool is_inside_word(Span text, size_t at) {
    if (is_inside_character(text, at)) {
        return true;
    }
    if (at == 0 || at >= text.size) {
        return false;
    }
    const Glyph before = glyph_peek(span_after(text, unicode_character_start(text, at - 1)));
    const Span after = span_after(text, at);
    const bool is_small_letter = before == GLYPH_LOWER || before == GLYPH_OTHER;
    return is_small_letter && glyph_peek(after) == before && !is_unspaced_script(after);
}

static Span end_of(Span text, LineEnd end, size_t size) {
    return end == LINE_START ? span_head(text, size) : span_after(text, text.size - MIN(size, text.size));
}

static Span without_end(Span text, LineEnd end, size_t size) {
    return end == LINE_START ? span_after(text, size) : span_head(text, text.size - size);
}

static bool is_common_end(const LineSet *set, LineEnd end, size_t size) {
    const Span common = end_of(set->model, end, size);
    size_t sharing = 0;
    for (size_t i = 0; i < set->count; i++) {
        sharing += span_equal(end_of(set->lines[i], end, size), common);
    }
    const size_t cut_at = end == LINE_START ? size : set->model.size - size;
    return sharing + set->odd_lines >= set->count && !is_inside_word(set->model, cut_at);
}

void common_text_strip(LineSet *set, LineEnd end) {
    size_t size = set->model.size;
    while (size > 0 && !is_common_end(set, end, size)) {
        size--;
    }
    const Span common = end_of(set->model, end, size);
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (span_equal(end_of(set->lines[i], end, size), common)) {
            set->lines[kept++] = without_end(set->lines[i], end, size);
        }
    }
    set->odd_lines -= set->count - kept;
    set->count = kept;
    set->model = without_end(set->model, end, size);
}

const char *line_find_inside(Span line, Span text) {
    if (line.size < text.size + 2) {
        return NULL;
    }
    return memmem(line.data + 1, line.size - 2, text.data, text.size);
}

static bool is_common_inside(const LineSet *set, Span text) {
    size_t lacking = 0;
    for (size_t i = 0; i < set->count && lacking <= set->odd_lines; i++) {
        lacking += line_find_inside(set->lines[i], text) == NULL;
    }
    return lacking <= set->odd_lines;
}

Span common_text_inside(const LineSet *set) {
    const Span model = set->model;
    for (size_t size = model.size; size > 0; size--) {
        for (size_t at = 1; at + size < model.size; at++) {
            const Span text = {model.data + at, size};
            const bool is_cut_cleanly = !is_inside_character(model, at) && !is_inside_word(model, at + size);
            if (is_cut_cleanly && is_common_inside(set, text)) {
                return text;
            }
        }
    }
    return span_of("");
}
