#include "sighting.h"

#include "huger/input/tokens.h"

#include <stdlib.h>
#include <utf8proc.h>

/* A single > may be the edge of a disk, and a long arrow its whole side. */
enum { SHORTEST_ARROW = 2, LONGEST_ARROW = 3 };

Outline outline_of(Strip strip, size_t start, size_t width) {
    const uint32_t *cells = strip.cells + start;
    const uint64_t hash = span_hash(0, (Span){(const char *)cells, width * sizeof *cells});
    return (Outline){.hash = hash, .first = cells[0], .last = cells[width - 1], .width = width};
}

bool cell_is_solid(uint32_t cell) {
    if (cell < 0x80) {
        return is_letter((char)cell) || is_digit((char)cell);
    }
    const utf8proc_category_t category = utf8proc_category((int32_t)MIN(cell, 0x10ffff));
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

/* A small disk's outline is found inside a larger one's too, but there its edge runs on. */
static bool runs_on(uint32_t edge, uint32_t neighbour) {
    return edge == neighbour || (cell_is_solid(edge) && cell_is_solid(neighbour));
}

static inline bool stands_at(const Outline *outline, Strip strip, size_t start) {
    const size_t end = start + outline->width;
    if (strip.cells[start] != outline->first || outline->width == 0 || end > strip.width) {
        return false;
    }
    if (strip.cells[end - 1] != outline->last) {
        return false;
    }
    const bool runs_on_left = start > 0 && runs_on(outline->first, strip.cells[start - 1]);
    const bool runs_on_right = end < strip.width && runs_on(outline->last, strip.cells[end]);
    return !runs_on_left && !runs_on_right && outline_of(strip, start, outline->width).hash == outline->hash;
}

/* The widest disk that starts here, or else a pole, or else nothing. */
static Sighting sighting_at(const PictureStyle *drawing, Strip strip, size_t at) {
    for (size_t disk = drawing->disk_count; disk > 0; disk--) {
        const Outline *outline = &drawing->disks[disk - 1];
        if (stands_at(outline, strip, at)) {
            return (Sighting){(uint8_t)disk, at, outline->width};
        }
    }
    if (stands_at(&drawing->pole, strip, at)) {
        return (Sighting){SHOWN_POLE, at, drawing->pole.width};
    }
    return (Sighting){.what = SHOWN_NOTHING};
}

static uint64_t bit_of(uint32_t cell) {
    return UINT64_C(1) << cell % 64;
}

void sightings_find(const PictureStyle *drawing, Strip strip, Sightings *found) {
    /* Most cells start nothing, and this set tells so at once. */
    uint64_t first_cells = bit_of(drawing->pole.first);
    for (size_t disk = 0; disk < drawing->disk_count; disk++) {
        first_cells |= bit_of(drawing->disks[disk].first);
    }
    found->count = 0;
    for (size_t at = 0; at < strip.width && found->count < MAX_SIGHTINGS; at++) {
        if (!(first_cells & bit_of(strip.cells[at])) || strip.cells[at] == ' ') {
            continue;
        }
        const Sighting sighting = sighting_at(drawing, strip, at);
        if (sighting.what != SHOWN_NOTHING) {
            found->items[found->count++] = sighting;
            at += sighting.width - 1;
        }
    }
}

static bool gives_direction(Tokens row, size_t at) {
    const Token *token = &row.items[at];
    if (!(token->senses & (SENSE_FROM | SENSE_TO))) {
        return false;
    }
    const bool is_short_arrow = token->text.size >= SHORTEST_ARROW && token->text.size <= LONGEST_ARROW;
    return token->kind == TOKEN_WORD || (is_short_arrow && at > 0 && token_is_solid(token - 1));
}

bool strip_gives_direction(Strip strip) {
    Buffer text = {0};
    Tokens tokens = {0};
    strip_add_text(&text, strip);
    tokens_split(&tokens, buffer_span(&text), (KnownNames){0});
    bool found = false;
    for (size_t i = 0; i < tokens.count && !found; i++) {
        found = gives_direction(tokens, i);
    }
    free(tokens.items);
    buffer_free(&text);
    return found;
}
