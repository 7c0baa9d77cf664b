#include "level.h"

#include "huger/input/lines.h"

enum { PROMPT_BYTES = 200, NO_PEG = MAX_PEGS };

/* Stacked pegs all stand in one place. */
static size_t pegs_side_by_side(const PictureStyle *drawing) {
    return drawing->stacked ? 1 : drawing->pegs;
}

static size_t peg_at(const PictureStyle *drawing, size_t start, size_t width) {
    const size_t anchor = picture_anchor(drawing, start, width);
    const size_t slack = drawing->numeric ? 2 : 1;
    for (size_t peg = 0; peg < pegs_side_by_side(drawing); peg++) {
        if (anchor + slack >= drawing->anchors[peg] && anchor <= drawing->anchors[peg] + slack) {
            return peg;
        }
    }
    return NO_PEG;
}

/* The columns that disks can take up. What stands outside them is a box, a level's number or a caption. */
static bool is_on_the_board(const PictureStyle *drawing, size_t column) {
    const size_t widest = picture_widest_disk(drawing);
    const size_t reach_left = drawing->left_aligned ? 0 : widest;
    const size_t reach_right = drawing->left_aligned ? 2 * widest : widest;
    return 2 * column + 1 + reach_left >= drawing->anchors[0] &&
           2 * column < drawing->anchors[pegs_side_by_side(drawing) - 1] + reach_right;
}

/* What a row holds besides its disks and poles. */
typedef struct {
    bool has_text_on_the_board; /* which makes the row text, whatever else it holds */
    bool has_text_beside;
    uint32_t inked_pegs; /* a bit for each */
} Leftovers;

static void add_leftover(Leftovers *left, const PictureStyle *drawing, size_t column, uint32_t cell) {
    const size_t peg = peg_at(drawing, column, 1);
    if (peg != NO_PEG) {
        left->inked_pegs |= 1U << peg;
    }
    const bool is_unknown_disk = drawing->numeric && peg != NO_PEG && cell_is_digit(cell);
    if (!cell_is_solid(cell) || is_unknown_disk) {
        return;
    }
    if (is_on_the_board(drawing, column)) {
        left->has_text_on_the_board = true;
    } else {
        left->has_text_beside = true;
    }
}

static Leftovers leftovers_of(const PictureStyle *drawing, Strip strip, const Sightings *sightings) {
    Leftovers left = {0};
    size_t next = 0;
    for (size_t at = 0; at < strip.width && !left.has_text_on_the_board; at++) {
        if (next < sightings->count && at == sightings->items[next].start) {
            at += sightings->items[next++].width - 1;
        } else if (!picture_is_paper(drawing->paper, strip.cells[at])) {
            add_leftover(&left, drawing, at, strip.cells[at]);
        }
    }
    return left;
}

static uint8_t label_of(const PictureStyle *drawing, Strip strip) {
    if (!drawing->labelled) {
        return 0;
    }
    const uint64_t hash = outline_of(strip, 0, strip.width).hash;
    const size_t label_rows = drawing->stacked ? drawing->pegs : 1;
    for (uint8_t i = 0; i < label_rows; i++) {
        if (drawing->label_rows[i] == hash) {
            return i + 1;
        }
    }
    return 0;
}

/* What was sighted on the board. */
typedef struct {
    size_t disks;
    size_t poles;
    size_t like_the_first; /* disks */
} Sighted;

/* Two disks in one place are foreign ink. */
static void put_disk(uint8_t *place, uint8_t disk) {
    *place = *place == SHOWN_NOTHING ? disk : SHOWN_FOREIGN;
}

static Sighted place_sightings(const PictureStyle *drawing, const Sightings *sightings, bool by_order,
                               Level *level) {
    Sighted sighted = {0};
    for (size_t i = 0; i < sightings->count; i++) {
        const Sighting sighting = sightings->items[i];
        const size_t peg = by_order ? i : peg_at(drawing, sighting.start, sighting.width);
        if (sighting.what == SHOWN_POLE) {
            sighted.poles += peg != NO_PEG;
        } else if (peg != NO_PEG || is_on_the_board(drawing, sighting.start)) {
            put_disk(peg != NO_PEG ? &level->on[peg] : &level->loose, sighting.what);
            sighted.disks++;
            sighted.like_the_first += sighting.what == sightings->items[0].what;
        }
    }
    return sighted;
}

static bool is_picture(const PictureStyle *drawing, Sighted sighted, Leftovers left) {
    if (left.has_text_on_the_board) {
        return false;
    }
    const size_t poles_needed = drawing->stacked ? 1 : 2;
    if (sighted.disks == 0 && sighted.poles < poles_needed) {
        return false;
    }
    if (!drawing->numeric) {
        const bool are_bases = sighted.like_the_first == drawing->pegs;
        return !are_bases;
    }
    /* Any line may hold a number. So where poles are drawn, a row of numbers has something for every peg. */
    const size_t filled = sighted.disks + sighted.poles + (size_t)__builtin_popcount(left.inked_pegs);
    return drawing->pole.width == 0 || drawing->stacked || filled >= drawing->pegs;
}

static bool has_solid_cell(Strip strip) {
    for (size_t at = 0; at < strip.width; at++) {
        if (cell_is_solid(strip.cells[at])) {
            return true;
        }
    }
    return false;
}

Level level_of_strip(const PictureStyle *drawing, Strip strip) {
    if (strip.width == 0) {
        return (Level){.kind = LEVEL_BLANK};
    }
    Level level = {.kind = LEVEL_PICTURE, .label = label_of(drawing, strip)};
    Sightings sightings;
    sightings_find(drawing, strip, &sightings);
    const Leftovers left = leftovers_of(drawing, strip, &sightings);
    const bool by_order = drawing->in_slots && sightings.count == drawing->pegs;
    const Sighted sighted = place_sightings(drawing, &sightings, by_order, &level);
    if (!is_picture(drawing, sighted, left)) {
        const bool is_text = level.label == 0 && has_solid_cell(strip);
        return (Level){.kind = is_text ? LEVEL_TEXT : LEVEL_MARKS, .label = level.label};
    }
    for (size_t peg = 0; peg < drawing->pegs && !by_order; peg++) {
        if ((left.inked_pegs >> peg & 1) != 0 && level.on[peg] == SHOWN_NOTHING) {
            level.on[peg] = SHOWN_FOREIGN;
        }
    }
    level.has_caption = left.has_text_beside && strip_gives_direction(strip);
    return level;
}

/* The size of the words at the start, up to the last mark that could end them; or 0. A row of a picture must
 * keep its columns, so this works on bytes, and knows a word only by its two different letters in a row. */
static size_t prompt_size(Span piece) {
    size_t size = 0;
    bool has_word = false; /* since the last such mark */
    for (size_t i = 1; i < MIN(piece.size, PROMPT_BYTES); i++) {
        const char c = piece.data[i];
        const char before = piece.data[i - 1];
        has_word |= is_letter(c) && is_letter(before) && c != before;
        if (size == 0) {
            /* The first prompt may also be in another script, or be one letter, as "n?" is. */
            has_word |= (uint8_t)c >= 0x80 || (is_letter(before) && is_one_of(c, "?:"));
        }
        const bool ends_words = has_word && (may_end_prompt(c) || is_one_of(c, ".!"));
        const bool is_ellipsis = size == i && c == '.' && before == '.';
        if (ends_words || is_ellipsis) {
            size = i + 1;
            has_word = false;
        }
    }
    return size;
}

Span level_after_prompt(Span piece, size_t way) {
    static const char *const OWN_BLANKS[WAYS_AFTER_PROMPT] = {" ", "", "  "};
    const size_t size = prompt_size(piece);
    if (size == 0) {
        return (Span){0};
    }
    const Span rest = span_after(piece, size);
    return span_after(rest, span_common_prefix(rest, span_of(OWN_BLANKS[way])));
}

static bool is_sound_after_prompt(const PictureStyle *drawing, Level level, Span piece) {
    const bool has_only_disks_on_pegs =
        level.loose == SHOWN_NOTHING && memchr(level.on, SHOWN_FOREIGN, sizeof level.on) == NULL;
    /* "Step: 1" is no disk, so a bare number must follow a question. */
    const bool may_be_a_value = drawing->numeric && drawing->pole.width == 0 && span_count(piece, '?') == 0;
    return level.kind == LEVEL_PICTURE && has_only_disks_on_pegs && !may_be_a_value;
}

Level level_of_line(const PictureStyle *drawing, Screen *screen, Span piece) {
    const Level whole = level_of_strip(drawing, screen_show_line(screen, piece));
    if (whole.kind != LEVEL_TEXT && whole.loose == SHOWN_NOTHING) {
        return whole;
    }
    for (size_t way = 0; way < WAYS_AFTER_PROMPT; way++) {
        const Span rest = level_after_prompt(piece, way);
        if (rest.data == NULL) {
            break;
        }
        Level level = level_of_strip(drawing, screen_show_line(screen, rest));
        if (level.label > 0 || is_sound_after_prompt(drawing, level, piece)) {
            level.has_caption = strip_gives_direction(screen_show_line(screen, piece));
            return level;
        }
    }
    return whole;
}
