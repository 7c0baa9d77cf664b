#include <stdlib.h>
#include <sys/param.h>
#include <utf8proc.h>

#include "huger/input/plain.h"
#include "huger/input/tokens.h"
#include "huger/read/pictures/picture_style.h"

enum { PROMPT_BYTES = 200 };

Outline outline_of(Strip strip, size_t start, size_t width) {
    const uint32_t *cells = strip.cells + start;
    return (Outline){span_hash(0, (Span){(const char *)cells, width * sizeof *cells}), cells[0],
                     cells[width - 1], width};
}

bool cell_is_solid(uint32_t cell) {
    if (cell < 0x80) {
        return is_letter((char)cell) || is_digit((char)cell);
    }
    const utf8proc_category_t category = utf8proc_category((int32_t)MIN(cell, 0x10ffff));
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

size_t picture_anchor(const PictureStyle *drawing, size_t start, size_t width) {
    return 2 * start + (drawing->left_aligned ? 1 : width);
}

static bool runs_on(uint32_t edge, uint32_t neighbour) {
    return edge == neighbour || (cell_is_solid(edge) && cell_is_solid(neighbour));
}

static inline bool stands_at(const Outline *outline, Strip strip, size_t start) {
    const size_t end = start + outline->width;
    return strip.cells[start] == outline->first && outline->width > 0 && end <= strip.width &&
           strip.cells[end - 1] == outline->last &&
           (start == 0 || !runs_on(outline->first, strip.cells[start - 1])) &&
           (end == strip.width || !runs_on(outline->last, strip.cells[end])) &&
           outline_of(strip, start, outline->width).hash == outline->hash;
}

size_t picture_sight(const PictureStyle *drawing, Strip strip, Sighting sightings[MAX_SIGHTINGS]) {
    uint64_t edges = UINT64_C(1) << drawing->pole.first % 64; /* most cells start nothing */
    for (size_t disk = 0; disk < drawing->disk_count; disk++) {
        edges |= UINT64_C(1) << drawing->disks[disk].first % 64;
    }
    size_t count = 0;
    for (size_t at = 0; at < strip.width && count < MAX_SIGHTINGS; at++) {
        if ((edges >> strip.cells[at] % 64 & 1) == 0) {
            continue;
        }
        size_t disk = strip.cells[at] == ' ' ? 0 : drawing->disk_count;
        while (disk > 0 && !stands_at(&drawing->disks[disk - 1], strip, at)) {
            disk--;
        }
        if (disk > 0 || stands_at(&drawing->pole, strip, at)) {
            const size_t width = disk > 0 ? drawing->disks[disk - 1].width : drawing->pole.width;
            sightings[count++] = (Sighting){disk > 0 ? (uint8_t)disk : SHOWN_POLE, at, width};
            at += width - 1;
        }
    }
    return count;
}

bool strip_points(Strip strip) {
    Buffer text = {0};
    Tokens tokens = {0};
    strip_add_text(&text, strip);
    tokens_split(&tokens, buffer_span(&text), (KnownNames){0});
    bool points = false;
    for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
        points |= (token->senses & (SENSE_FROM | SENSE_TO)) &&
                  (token->kind == TOKEN_WORD || (token->text.size > 1 && token > tokens.items &&
                                                 token_is_solid(token - 1) && token->text.size < 4));
    }
    free(tokens.items);
    buffer_free(&text);
    return points;
}

static size_t peg_at(const PictureStyle *drawing, Sighting sighting) {
    const size_t anchor = picture_anchor(drawing, sighting.start, sighting.width);
    const size_t slack = drawing->numeric ? 2 : 1;
    for (size_t peg = 0; peg < (drawing->stacked ? 1 : drawing->pegs); peg++) {
        if (anchor + slack >= drawing->anchors[peg] && anchor <= drawing->anchors[peg] + slack) {
            return peg;
        }
    }
    return MAX_PEGS;
}

/* The columns that disks can take up. What stands outside them is a box, a level's number or a caption. */
static bool is_on_the_board(const PictureStyle *drawing, size_t column) {
    const size_t widest = drawing->disks[drawing->disk_count - 1].width;
    return 2 * column + 1 + (drawing->left_aligned ? 0 : widest) >= drawing->anchors[0] &&
           2 * column < drawing->anchors[drawing->stacked ? 0 : drawing->pegs - 1] +
                            (drawing->left_aligned ? 2 * widest : widest);
}

/* What a row holds besides its disks and poles. */
typedef struct {
    bool on_the_board; /* letters or digits, which make the row text whatever else it holds */
    bool beside;
    uint32_t pegs; /* a bit for each that has ink on it */
} Leftovers;

static Leftovers leftovers_of(const PictureStyle *drawing, Strip strip, const Sighting *sightings,
                              size_t count) {
    Leftovers left = {0};
    for (size_t at = 0; at < strip.width && !left.on_the_board; at++) {
        if (count > 0 && at == sightings->start) {
            at += sightings->width - 1;
            sightings++;
            count--;
        } else if (!picture_is_paper(drawing->paper, strip.cells[at])) {
            const size_t peg = peg_at(drawing, (Sighting){.start = at, .width = 1});
            const bool unknown_disk =
                drawing->numeric && peg < MAX_PEGS && strip.cells[at] >= '0' && strip.cells[at] <= '9';
            left.pegs |= peg < MAX_PEGS ? 1U << peg : 0;
            *(is_on_the_board(drawing, at) ? &left.on_the_board : &left.beside) |=
                cell_is_solid(strip.cells[at]) && !unknown_disk;
        }
    }
    return left;
}

static uint8_t label_of(const PictureStyle *drawing, Strip strip) {
    const uint64_t hash = drawing->labelled ? outline_of(strip, 0, strip.width).hash : 0;
    for (uint8_t i = 0; drawing->labelled && i < (drawing->stacked ? drawing->pegs : 1); i++) {
        if (drawing->label_rows[i] == hash) {
            return i + 1;
        }
    }
    return 0;
}

Level picture_level(const PictureStyle *drawing, Strip strip) {
    if (strip.width == 0) {
        return (Level){.kind = LEVEL_BLANK};
    }
    Level level = {LEVEL_PICTURE, .label = label_of(drawing, strip)};
    Sighting sightings[MAX_SIGHTINGS];
    const size_t count = picture_sight(drawing, strip, sightings);
    const Leftovers left = leftovers_of(drawing, strip, sightings, count);
    const bool by_order = drawing->in_slots && count == drawing->pegs;
    size_t disks = 0;
    size_t poles = 0;
    size_t alike = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t peg = by_order ? i : peg_at(drawing, sightings[i]);
        const bool is_pole = sightings[i].what == SHOWN_POLE;
        if (peg == MAX_PEGS && (is_pole || !is_on_the_board(drawing, sightings[i].start))) {
            continue;
        }
        uint8_t *place = peg == MAX_PEGS ? &level.loose : &level.on[peg];
        *place = is_pole ? *place : *place == SHOWN_NOTHING ? sightings[i].what : SHOWN_FOREIGN;
        *(is_pole ? &poles : &disks) += 1;
        alike += !is_pole && sightings[i].what == sightings[0].what;
    }
    for (size_t peg = 0; peg < drawing->pegs && !by_order; peg++) {
        level.on[peg] =
            (left.pegs >> peg & 1) != 0 && level.on[peg] == SHOWN_NOTHING ? SHOWN_FOREIGN : level.on[peg];
    }
    const size_t filled = disks + poles + (size_t)__builtin_popcount(left.pegs);
    const bool is_base = alike == drawing->pegs && !drawing->numeric;
    const bool is_short =
        drawing->numeric && drawing->pole.width > 0 && !drawing->stacked && filled < drawing->pegs;
    if (left.on_the_board || is_base || is_short || (disks == 0 && poles < (drawing->stacked ? 1 : 2))) {
        bool solid = false;
        for (size_t at = 0; at < strip.width && !solid; at++) {
            solid = cell_is_solid(strip.cells[at]);
        }
        return (Level){solid && level.label == 0 ? LEVEL_TEXT : LEVEL_MARKS, .label = level.label};
    }
    level.has_words = left.beside && strip_points(strip);
    return level;
}

Span picture_after_prompt(Span piece, size_t way) {
    static const size_t SPACES[] = {1, 0, 2};
    size_t end = 0;
    bool worded = false;
    for (size_t i = 1; i < MIN(piece.size, PROMPT_BYTES) && way < LENGTH_OF(SPACES); i++) {
        const char c = piece.data[i];
        worded |= (is_letter(c) && is_letter(piece.data[i - 1]) && c != piece.data[i - 1]) ||
                  (end == 0 && (uint8_t)c >= 0x80) ||
                  (end == 0 && is_letter(piece.data[i - 1]) && is_one_of(c, "?:"));
        if ((worded && is_one_of(c, "?:>=.!")) || (end == i && c == '.' && piece.data[i - 1] == c)) {
            end = i + 1;
            worded = false;
        }
    }
    return end == 0 ? (Span){0}
                    : span_after(piece,
                                 end + span_common_prefix(span_after(piece, end), (Span){"  ", SPACES[way]}));
}

Level picture_read_line(const PictureStyle *drawing, Screen *screen, Span piece) {
    const Level whole = picture_level(drawing, screen_show_line(screen, piece));
    Span rest;
    for (size_t way = 0; (whole.kind == LEVEL_TEXT || whole.loose != SHOWN_NOTHING) &&
                         (rest = picture_after_prompt(piece, way)).data != NULL;
         way++) {
        Level level = picture_level(drawing, screen_show_line(screen, rest));
        const bool sound =
            level.loose == SHOWN_NOTHING && memchr(level.on, SHOWN_FOREIGN, sizeof level.on) == NULL;
        /* "Step: 1" is no disk. */
        if (level.label > 0 ||
            (level.kind == LEVEL_PICTURE && sound &&
             (!drawing->numeric || drawing->pole.width > 0 || memchr(piece.data, '?', piece.size) != NULL))) {
            level.has_words = strip_points(screen_show_line(screen, piece));
            return level;
        }
    }
    return whole;
}
