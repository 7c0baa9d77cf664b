#include "huger/read/fast/fast_sentences.h"

#include "huger/input/glyphs.h"

enum { DIGIT_CARRY = 6, HIGH_HALF = 0xf0, LONGEST_NAMING_NUMBER = 2 };

static void index_names(FastSentences *masks, const NameStyle *naming) {
    memset(masks->pegs, PEG_NONE, sizeof masks->pegs);
    memset(masks->disks, DISK_UNKNOWN, sizeof masks->disks);
    memset(masks->tens, DISK_UNKNOWN, sizeof masks->tens);
    for (uint8_t peg = 0; peg < naming->pegs; peg++) {
        const Name *name = &naming->names.pegs[peg];
        if (name->size == 1) {
            masks->pegs[(uint8_t)name->text[0]] = peg;
        }
    }
    const Game largest = {naming->puzzle, naming->names.most_size[naming->puzzle], .pegs = MIN_PEGS};
    for (Disk disk = game_largest_disk(largest); game_has_disk(largest, disk); disk++) {
        const Name *name = &naming->names.disks[naming->puzzle][disk];
        uint64_t number = 0;
        if (name->size == 1) {
            masks->disks[(uint8_t)name->text[0]] = disk;
        } else if (name->size == 2 && span_to_number(name_span(name), &number) && number >= 10) {
            masks->tens[number] = disk;
        }
    }
    masks->last = 0;
}

/* A mask that is being given its holes. Fields point into the plain text, and the mask is of the raw text. */
typedef struct {
    SentenceMask *mask;
    const Plain *plain;
    const char *raw;
} Punch;

/* Where a field stands in the mask. That is NO_HOLE for one that is absent, or that folding has changed. */
static uint8_t place_of(Punch punch, Span field) {
    if (field.size == 0) {
        return NO_HOLE;
    }
    const char *start = plain_origin(punch.plain, field.data);
    const char *end = plain_origin(punch.plain, span_end(field));
    return (size_t)(end - start) == field.size ? (uint8_t)(start - punch.raw) : NO_HOLE;
}

/* Lets a name of one byte be any byte. Returns its place. */
static uint8_t open_byte(Punch punch, Span field) {
    const uint8_t at = field.size == 1 ? place_of(punch, field) : NO_HOLE;
    if (at != NO_HOLE) {
        ((uint8_t *)punch.mask->mask)[at] = 0;
        ((uint8_t *)punch.mask->bits)[at] = 0;
    }
    return at;
}

/* Lets each digit of the field be any digit. Returns its place. */
static uint8_t open_digits(Punch punch, Span field) {
    const uint8_t first = place_of(punch, field);
    for (size_t at = first; first != NO_HOLE && at < first + field.size; at++) {
        if (is_digit(punch.raw[at])) {
            ((uint8_t *)punch.mask->mask)[at] = HIGH_HALF;
            ((uint8_t *)punch.mask->bits)[at] &= HIGH_HALF;
            ((uint8_t *)punch.mask->digits)[at] = DIGIT_CARRY;
        }
    }
    return first;
}

static void open_names(Punch punch, const Fields *fields) {
    SentenceMask *mask = punch.mask;
    mask->wide_disk = fields->disk.size == 2 && span_is_digits(fields->disk) && fields->disk.data[0] != '0';
    mask->disk_at = mask->wide_disk ? open_digits(punch, fields->disk) : open_byte(punch, fields->disk);
    mask->from_at = open_byte(punch, fields->from);
    mask->to_at = open_byte(punch, fields->to);
}

/* A number too long to name a disk or a peg is read alike whatever follows its first digit. */
static void open_counters(Punch punch, Span text) {
    for (Span run; (run = without_leading_zeros(glyphs_take_run(&text))).size > 0;) {
        if (run.size > LONGEST_NAMING_NUMBER && span_is_digits(run)) {
            open_digits(punch, span_after(run, 1));
        }
    }
}

/* The words beside a move were tested with its names as they are, so only counters outside those may vary. */
static void open_counters_beside(Punch punch, const Event *event) {
    const Fields *fields = &event->moves.fields;
    const Span other_names[] = {fields->disk, fields->from};
    const char *first = fields->to.data;
    const char *end = span_end(fields->to);
    for (size_t i = 0; i < LENGTH_OF(other_names); i++) {
        if (other_names[i].size > 0) {
            first = MIN(first, other_names[i].data);
            end = MAX(end, span_end(other_names[i]));
        }
    }
    open_counters(punch, span_between(event->raw.data, first));
    open_counters(punch, span_between(end, span_end(event->raw)));
}

/* Whether other names in the same places are sure to be read as the same fields. Two disks must agree, which
 * a mask cannot test, and a wildcard or a longer name could take in the byte of a hole. */
static bool names_may_vary(const NameStyle *naming, const ToldMoves *told) {
    for (size_t peg = 0; peg < naming->named_pegs; peg++) {
        if (naming->names.pegs[peg].size != 1) {
            return false;
        }
    }
    const bool names_both_pegs = told->items[0].from < PEG_NONE && told->items[0].to < PEG_NONE;
    return names_both_pegs && pattern_count_pieces(told->pattern, PIECE_DISK) <= 1 &&
           told->fields.free_count == 0;
}

/* A number or a time. */
static bool is_figure(Span text) {
    for (size_t i = 0; i < text.size; i++) {
        if (!is_digit(text.data[i]) && !is_one_of(text.data[i], ".:,")) {
            return false;
        }
    }
    return true;
}

static void open_holes(Punch punch, const NameStyle *naming, const Event *event) {
    const ToldMoves *told = &event->moves;
    if (told->depends_on_neighbours) {
        if (!told->pattern->bare) {
            open_counters_beside(punch, event);
        }
        return;
    }
    if (names_may_vary(naming, told)) {
        open_names(punch, &told->fields);
    }
    open_digits(punch, told->fields.step);
    for (size_t i = 0; i < told->fields.free_count; i++) {
        if (is_figure(told->fields.free[i])) {
            open_digits(punch, told->fields.free[i]);
        }
    }
}

void fast_sentences_store(FastSentences *masks, const Reading *reading, const Plain *plain,
                          const Event *event, bool starts_line) {
    const Span raw =
        span_between(plain_origin(plain, event->raw.data), plain_origin(plain, span_end(event->raw)));
    const bool ends_line = raw.data[raw.size - 1] == '\n';
    const size_t lines = span_count(raw, '\n');
    /* Among printed states, the same text might be a part of one, or open a slice at its step. */
    if (raw.size > sizeof masks->items->bits || reading->states.syntax.kind != CELLS_NONE) {
        return;
    }
    if (event->moves.depends_on_neighbours && !(starts_line && ends_line)) {
        return;
    }
    /* Other names, or other text further along the line, might have suited an earlier pattern. */
    const bool has_rival = event->moves.pattern != &reading->wording.patterns[0];
    if (!ends_line && (has_rival || lines > 0)) {
        return;
    }
    if (masks->count == 0) {
        index_names(masks, &reading->naming);
    }
    const uint8_t index = masks->count++ % MAX_MASKS;
    SentenceMask *mask = &masks->items[index];
    *mask = (SentenceMask){.size = raw.size,
                           .lines = lines,
                           .shape_number = event->moves.shape_number,
                           .starts_line = starts_line,
                           .ends_line = ends_line,
                           .disk_at = NO_HOLE,
                           .from_at = NO_HOLE,
                           .to_at = NO_HOLE,
                           .move = event->moves.items[0],
                           .next = index};
    memcpy(mask->bits, raw.data, raw.size);
    memset(mask->mask, UINT8_MAX, raw.size);
    if (!has_rival) {
        open_holes((Punch){mask, plain, raw.data}, &reading->naming, event);
    }
}

static inline __attribute__((always_inline)) Disk disk_in(const FastSentences *masks,
                                                          const SentenceMask *mask, const uint8_t *bytes) {
    if (mask->disk_at == NO_HOLE) {
        return mask->move.disk;
    }
    const uint8_t *name = bytes + mask->disk_at;
    return mask->wide_disk ? masks->tens[10 * (name[0] - '0') + name[1] - '0'] : masks->disks[name[0]];
}

static inline __attribute__((always_inline)) bool fits(const FastSentences *masks, const SentenceMask *mask,
                                                       Span text, bool starts_line, Move *move) {
    if (mask->size > text.size || mask->starts_line != starts_line) {
        return false;
    }
    Lane difference = {0};
    for (size_t i = 0; i * sizeof(Lane) < mask->size; i++) {
        Lane lane;
        memcpy(&lane, text.data + i * sizeof lane, sizeof lane);
        /* Adding 6 leaves the high half of a digit alone, and changes that of the six marks after 9. */
        difference |= ((lane ^ mask->bits[i]) | ((lane + mask->digits[i]) ^ mask->bits[i])) & mask->mask[i];
    }
    if ((difference[0] | difference[1]) != 0) {
        return false;
    }
    const uint8_t *bytes = (const uint8_t *)text.data;
    *move = (Move){.disk = disk_in(masks, mask, bytes),
                   .from = mask->from_at == NO_HOLE ? mask->move.from : masks->pegs[bytes[mask->from_at]],
                   .to = mask->to_at == NO_HOLE ? mask->move.to : masks->pegs[bytes[mask->to_at]]};
    return move->disk != DISK_UNKNOWN && move->from != PEG_NONE && move->to != PEG_NONE;
}

static __attribute__((noinline)) SentenceMask *search(FastSentences *masks, Span text, bool starts_line,
                                                      Move *move) {
    for (size_t i = 0; i < MIN(masks->count, MAX_MASKS); i++) {
        if (fits(masks, &masks->items[i], text, starts_line, move)) {
            return &masks->items[i];
        }
    }
    return NULL;
}

/* The mask that followed `last` the time before is tried first. NULL where none fits. */
static inline __attribute__((always_inline)) SentenceMask *
next_mask(FastSentences *masks, SentenceMask *last, Span text, bool starts_line, Move *move) {
    SentenceMask *mask = &masks->items[last->next];
    if (__builtin_expect(fits(masks, mask, text, starts_line, move), 1)) {
        return mask;
    }
    mask = search(masks, text, starts_line, move);
    if (mask != NULL) {
        last->next = (uint8_t)(mask - masks->items);
    }
    return mask;
}

/* Most lines fit the mask of the line before, and with its size at hand the next can start at once. */
static __attribute__((noinline)) size_t decode_alike(const FastSentences *restrict masks,
                                                     const SentenceMask *restrict mask, Span *text,
                                                     Move *restrict moves, size_t most) {
    Span rest = *text;
    size_t count = 0;
    for (; count < most && fits(masks, mask, rest, true, &moves[count]); count++) {
        rest = (Span){rest.data + mask->size, rest.size - mask->size};
    }
    *text = rest;
    return count;
}

/* The moves of one event must take up equal shares of its lines, or of its bytes where they share a line. */
static bool takes_equal_room(const SentenceMask *a, const SentenceMask *b) {
    return a->lines == b->lines && (a->lines > 0 || a->size == b->size);
}

DecodedMoves fast_sentences_decode(FastSentences *masks, Span text, bool starts_line, Move *moves,
                                   size_t most) {
    SentenceMask *last = &masks->items[masks->last];
    const SentenceMask *first = NULL;
    Span rest = text;
    size_t count = 0;
    size_t shape_number = SIZE_MAX;
    for (;;) {
        Move move;
        SentenceMask *mask = next_mask(masks, last, rest, starts_line, &move);
        if (mask == NULL) {
            /* Within a line, only the next move shows that the last one has ended. So that one is given back.
             */
            if (count > 0 && !starts_line) {
                count--;
                rest.size += last->size;
            }
            break;
        }
        if (first == NULL) {
            first = mask;
        }
        if (count == most || !takes_equal_room(mask, first)) {
            break;
        }
        moves[count++] = move;
        shape_number = MIN(shape_number, mask->shape_number);
        rest = (Span){rest.data + mask->size, rest.size - mask->size};
        starts_line = mask->ends_line;
        if (mask == last && starts_line) {
            count += decode_alike(masks, mask, &rest, moves + count, most - count);
        }
        last = mask;
    }
    masks->last = (size_t)(last - masks->items);
    return (DecodedMoves){.count = count,
                          .bytes = text.size - rest.size,
                          .lines_per_move = first != NULL ? first->lines : 1,
                          .shape_number = shape_number};
}
