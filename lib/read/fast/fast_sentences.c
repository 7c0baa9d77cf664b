#include "huger/read/fast/fast_sentences.h"

#include "huger/input/glyphs.h"

enum { DIGIT_CARRY = 6, HIGH_HALF = 0xf0, LONGEST_NAMING_NUMBER = 2 };

static void index_names(FastSentences *masks, const Reading *reading) {
    memset(masks->pegs, PEG_NONE, sizeof masks->pegs);
    memset(masks->disks, DISK_UNKNOWN, sizeof masks->disks);
    memset(masks->tens, DISK_UNKNOWN, sizeof masks->tens);
    for (uint8_t peg = 0; peg < reading->naming.pegs; peg++) {
        const Name *name = &reading->naming.names.pegs[peg];
        masks->pegs[name->size == 1 ? (uint8_t)name->text[0] : 0] = name->size == 1 ? peg : PEG_NONE;
    }
    const Game largest = {reading->naming.puzzle, reading->naming.names.most_size[reading->naming.puzzle],
                          .pegs = MIN_PEGS};
    for (Disk disk = game_largest_disk(largest); game_has_disk(largest, disk); disk++) {
        const Name *name = &reading->naming.names.disks[reading->naming.puzzle][disk];
        uint64_t number = 0;
        if (name->size == 1) {
            masks->disks[(uint8_t)name->text[0]] = disk;
        } else if (name->size == 2 && span_to_number(name_span(name), &number) && number >= 10) {
            masks->tens[number] = disk;
        }
    }
    masks->last = 0;
}

/* Opens the bytes of a field that were not changed by folding: all of them, or its digits alone. */
static uint8_t punch(SentenceMask *mask, const Plain *plain, const char *start, Span field, bool digits) {
    if (field.size == 0 ||
        plain_origin(plain, span_end(field)) - plain_origin(plain, field.data) != (ptrdiff_t)field.size) {
        return NO_HOLE;
    }
    const size_t first = (size_t)(plain_origin(plain, field.data) - start);
    for (size_t i = first; i < first + field.size; i++) {
        if (!digits || is_digit(start[i])) {
            ((uint8_t *)mask->mask)[i] = digits ? HIGH_HALF : 0;
            ((uint8_t *)mask->digits)[i] = digits ? DIGIT_CARRY : 0;
            ((uint8_t *)mask->bits)[i] &= ((uint8_t *)mask->mask)[i];
        }
    }
    return (uint8_t)first;
}

static void punch_fields(SentenceMask *mask, const Plain *plain, const char *start, const Fields *fields) {
    mask->wide_disk = fields->disk.size == 2 && span_is_digits(fields->disk) && fields->disk.data[0] != '0';
    if (fields->disk.size == 1 || mask->wide_disk) {
        mask->disk_at = punch(mask, plain, start, fields->disk, mask->wide_disk);
    }
    mask->from_at = punch(mask, plain, start, span_head(fields->from, fields->from.size == 1), false);
    mask->to_at = punch(mask, plain, start, span_head(fields->to, fields->to.size == 1), false);
}

/* A number too long to name a disk or a peg is read alike whatever follows its first digit. */
static void punch_counters(SentenceMask *mask, const Plain *plain, const char *start, Span text) {
    for (Span run; (run = without_leading_zeros(glyphs_take_run(&text))).size > 0;) {
        if (run.size > LONGEST_NAMING_NUMBER && span_is_digits(run)) {
            punch(mask, plain, start, span_after(run, 1), true);
        }
    }
}

/* The words beside a move were tested with its names as they are, so only counters outside those may vary. */
static void punch_beside(SentenceMask *mask, const Plain *plain, const char *start, const Event *event) {
    const Span names[] = {event->fields.disk, event->fields.from};
    const char *first = event->fields.to.data;
    const char *end = span_end(event->fields.to);
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        first = names[i].size > 0 ? MIN(first, names[i].data) : first;
        end = names[i].size > 0 ? MAX(end, span_end(names[i])) : end;
    }
    punch_counters(mask, plain, start, span_between(event->raw.data, first));
    punch_counters(mask, plain, start, span_between(end, span_end(event->raw)));
}

/* Whether other names in the same places are sure to be read as the same fields. Two disks must agree, which
 * a mask cannot test, and a wildcard or a longer name could take in the byte of a hole. */
static bool names_may_vary(const Reading *reading, const Event *event) {
    bool sure = event->remark.move.from < PEG_NONE && event->remark.move.to < PEG_NONE &&
                pattern_count_pieces(event->pattern, PIECE_DISK) <= 1 && event->fields.free_count == 0;
    for (size_t peg = 0; peg < reading->naming.named_pegs; peg++) {
        sure &= reading->naming.names.pegs[peg].size == 1;
    }
    return sure;
}

void fast_sentences_store(FastSentences *masks, const Reading *reading, const Plain *plain,
                          const Event *event, bool starts_line) {
    const Span raw =
        span_between(plain_origin(plain, event->raw.data), plain_origin(plain, span_end(event->raw)));
    const bool ends_line = raw.data[raw.size - 1] == '\n';
    const size_t lines = span_count(raw, '\n');
    /* Other names, or other text further along the line, might have suited an earlier pattern. */
    const bool unrivalled = event->pattern == reading->wording.patterns;
    /* Among printed states, the same text might be a part of one, or open a slice at its step. */
    if (raw.size > sizeof masks->items->bits || reading->states.syntax.kind != CELLS_NONE ||
        (event->leans && !(starts_line && ends_line)) || (!ends_line && (!unrivalled || lines > 0))) {
        return;
    }
    if (masks->count == 0) {
        index_names(masks, reading);
    }
    const uint8_t index = masks->count++ % MAX_MASKS;
    SentenceMask *mask = &masks->items[index];
    *mask = (SentenceMask){.size = raw.size,
                           .lines = lines,
                           .age = event->age,
                           starts_line,
                           ends_line,
                           NO_HOLE,
                           NO_HOLE,
                           NO_HOLE,
                           .move = event->remark.move,
                           .next = index};
    memcpy(mask->bits, raw.data, raw.size);
    memset(mask->mask, UINT8_MAX, raw.size);
    if (!unrivalled || (event->leans && event->pattern->bare)) {
        return;
    }
    if (event->leans) {
        punch_beside(mask, plain, raw.data, event);
        return;
    }
    if (names_may_vary(reading, event)) {
        punch_fields(mask, plain, raw.data, &event->fields);
    }
    punch(mask, plain, raw.data, event->fields.step, true);
    for (size_t i = 0; i < event->fields.free_count; i++) {
        const Span free = event->fields.free[i];
        punch(mask, plain, raw.data,
              span_head(free, strspn(free.data, "0123456789.:,") >= free.size ? SIZE_MAX : 0), true);
    }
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
    const uint8_t *disk = mask->disk_at == NO_HOLE ? bytes : bytes + mask->disk_at;
    *move = (Move){mask->disk_at == NO_HOLE ? mask->move.disk
                   : mask->wide_disk        ? masks->tens[10 * (disk[0] - '0') + disk[1] - '0']
                                            : masks->disks[*disk],
                   mask->from_at == NO_HOLE ? mask->move.from : masks->pegs[bytes[mask->from_at]],
                   mask->to_at == NO_HOLE ? mask->move.to : masks->pegs[bytes[mask->to_at]], 0};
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

bool fast_sentences_decode(FastSentences *masks, Span text, bool starts_line, size_t most, Event *event) {
    SentenceMask *last = &masks->items[masks->last];
    const SentenceMask *first = NULL;
    Move *const moves = event->moves;
    Span rest = text;
    size_t count = 0;
    size_t age = SIZE_MAX;
    for (Move move; masks->count > 0; count++) {
        SentenceMask *mask = &masks->items[last->next];
        if (__builtin_expect(!fits(masks, mask, rest, starts_line, &move), 0)) {
            if ((mask = search(masks, rest, starts_line, &move)) == NULL) {
                /* Within a line, only the next move shows that the last one has ended. */
                const bool unsure = count > 0 && !starts_line;
                count -= unsure;
                rest.size += unsure ? last->size : 0;
                break;
            }
            last->next = (uint8_t)(mask - masks->items);
        }
        first = count == 0 ? mask : first;
        if (count == most || mask->lines != first->lines || (mask->lines == 0 && mask->size != first->size)) {
            break;
        }
        moves[count] = move;
        age = MIN(age, mask->age);
        rest = (Span){rest.data + mask->size, rest.size - mask->size};
        starts_line = mask->ends_line;
        if (mask == last && starts_line) {
            count += decode_alike(masks, mask, &rest, moves + count + 1, most - count - 1);
        }
        last = mask;
    }
    masks->last = (size_t)(last - masks->items);
    event->move_count = count;
    event->raw = span_head(text, text.size - rest.size);
    event->lines_per_move = count > 0 ? first->lines : 1;
    event->age = age;
    return count > 0;
}
