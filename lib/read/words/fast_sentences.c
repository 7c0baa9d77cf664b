#include "huger/read/words/fast_sentences.h"

#include "huger/input/glyphs.h"

enum { DIGIT_CARRY = 6, HIGH_HALF = 0xf0, LONGEST_NAMING_NUMBER = 2 };

static void index_names(Stencils *stencils, const Reading *reading) {
    memset(stencils->pegs, PEG_NONE, sizeof stencils->pegs);
    memset(stencils->disks, DISK_UNKNOWN, sizeof stencils->disks);
    memset(stencils->tens, DISK_UNKNOWN, sizeof stencils->tens);
    for (uint8_t peg = 0; peg < reading->pegs; peg++) {
        const Name *name = &reading->names.pegs[peg];
        stencils->pegs[name->size == 1 ? (uint8_t)name->text[0] : 0] = name->size == 1 ? peg : PEG_NONE;
    }
    const Game largest = {reading->puzzle, reading->names.most_size[reading->puzzle], .pegs = MIN_PEGS};
    for (Disk disk = game_largest_disk(largest); game_has_disk(largest, disk); disk++) {
        const Name *name = &reading->names.disks[reading->puzzle][disk];
        uint64_t number = 0;
        if (name->size == 1) {
            stencils->disks[(uint8_t)name->text[0]] = disk;
        } else if (name->size == 2 && span_to_number(name_span(name), &number) && number >= 10) {
            stencils->tens[number] = disk;
        }
    }
    stencils->last = 0;
}

/* Opens the bytes of a field that were not changed by folding: all of them, or its digits alone. */
static uint8_t punch(Stencil *stencil, const Plain *plain, const char *start, Span field, bool digits) {
    if (field.size == 0 ||
        plain_origin(plain, span_end(field)) - plain_origin(plain, field.data) != (ptrdiff_t)field.size) {
        return NO_HOLE;
    }
    const size_t first = (size_t)(plain_origin(plain, field.data) - start);
    for (size_t i = first; i < first + field.size; i++) {
        if (!digits || is_digit(start[i])) {
            ((uint8_t *)stencil->mask)[i] = digits ? HIGH_HALF : 0;
            ((uint8_t *)stencil->digits)[i] = digits ? DIGIT_CARRY : 0;
            ((uint8_t *)stencil->bits)[i] &= ((uint8_t *)stencil->mask)[i];
        }
    }
    return (uint8_t)first;
}

static void punch_fields(Stencil *stencil, const Plain *plain, const char *start, const Fields *fields) {
    stencil->wide_disk =
        fields->disk.size == 2 && span_is_digits(fields->disk) && fields->disk.data[0] != '0';
    if (fields->disk.size == 1 || stencil->wide_disk) {
        stencil->disk_at = punch(stencil, plain, start, fields->disk, stencil->wide_disk);
    }
    stencil->from_at = punch(stencil, plain, start, span_head(fields->from, fields->from.size == 1), false);
    stencil->to_at = punch(stencil, plain, start, span_head(fields->to, fields->to.size == 1), false);
}

/* A number too long to name a disk or a peg is read alike whatever follows its first digit. */
static void punch_counters(Stencil *stencil, const Plain *plain, const char *start, Span text) {
    for (Span run; (run = without_leading_zeros(glyphs_take_run(&text))).size > 0;) {
        if (run.size > LONGEST_NAMING_NUMBER && span_is_digits(run)) {
            punch(stencil, plain, start, span_after(run, 1), true);
        }
    }
}

/* The words beside a move were tested with its names as they are, so only counters outside those may vary. */
static void punch_beside(Stencil *stencil, const Plain *plain, const char *start, const Event *event) {
    const Span names[] = {event->fields.disk, event->fields.from};
    const char *first = event->fields.to.data;
    const char *end = span_end(event->fields.to);
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        first = names[i].size > 0 ? MIN(first, names[i].data) : first;
        end = names[i].size > 0 ? MAX(end, span_end(names[i])) : end;
    }
    punch_counters(stencil, plain, start, span_between(event->raw.data, first));
    punch_counters(stencil, plain, start, span_between(end, span_end(event->raw)));
}

/* Whether other names in the same places are sure to be read as the same fields. Two disks must agree, which
 * a stencil cannot test, and a wildcard or a longer name could take in the byte of a hole. */
static bool names_may_vary(const Reading *reading, const Event *event) {
    bool sure = event->remark.move.from < PEG_NONE && event->remark.move.to < PEG_NONE &&
                pattern_count_pieces(event->pattern, PIECE_DISK) <= 1 && event->fields.free_count == 0;
    for (size_t peg = 0; peg < reading->named_pegs; peg++) {
        sure &= reading->names.pegs[peg].size == 1;
    }
    return sure;
}

void stencils_store(Stencils *stencils, const Reading *reading, const Plain *plain, const Event *event,
                    bool starts_line) {
    const Span raw =
        span_between(plain_origin(plain, event->raw.data), plain_origin(plain, span_end(event->raw)));
    const bool ends_line = raw.data[raw.size - 1] == '\n';
    const size_t lines = span_count(raw, '\n');
    /* Other names, or other text further along the line, might have suited an earlier pattern. */
    const bool unrivalled = event->pattern == reading->patterns;
    /* Among printed states, the same text might be a part of one, or open a slice at its step. */
    if (raw.size > sizeof stencils->items->bits || reading->states.syntax.kind != CELLS_NONE ||
        (event->leans && !(starts_line && ends_line)) || (!ends_line && (!unrivalled || lines > 0))) {
        return;
    }
    if (stencils->count == 0) {
        index_names(stencils, reading);
    }
    const uint8_t index = stencils->count++ % MAX_STENCILS;
    Stencil *stencil = &stencils->items[index];
    *stencil = (Stencil){.size = raw.size,
                         .lines = lines,
                         .age = event->age,
                         starts_line,
                         ends_line,
                         NO_HOLE,
                         NO_HOLE,
                         NO_HOLE,
                         .move = event->remark.move,
                         .next = index};
    memcpy(stencil->bits, raw.data, raw.size);
    memset(stencil->mask, UINT8_MAX, raw.size);
    if (!unrivalled || (event->leans && event->pattern->bare)) {
        return;
    }
    if (event->leans) {
        punch_beside(stencil, plain, raw.data, event);
        return;
    }
    if (names_may_vary(reading, event)) {
        punch_fields(stencil, plain, raw.data, &event->fields);
    }
    punch(stencil, plain, raw.data, event->fields.step, true);
    for (size_t i = 0; i < event->fields.free_count; i++) {
        const Span free = event->fields.free[i];
        punch(stencil, plain, raw.data,
              span_head(free, strspn(free.data, "0123456789.:,") >= free.size ? SIZE_MAX : 0), true);
    }
}

static inline __attribute__((always_inline)) bool fits(const Stencils *stencils, const Stencil *stencil,
                                                       Span text, bool starts_line, Move *move) {
    if (stencil->size > text.size || stencil->starts_line != starts_line) {
        return false;
    }
    Lane difference = {0};
    for (size_t i = 0; i * sizeof(Lane) < stencil->size; i++) {
        Lane lane;
        memcpy(&lane, text.data + i * sizeof lane, sizeof lane);
        /* Adding 6 leaves the high half of a digit alone, and changes that of the six marks after 9. */
        difference |=
            ((lane ^ stencil->bits[i]) | ((lane + stencil->digits[i]) ^ stencil->bits[i])) & stencil->mask[i];
    }
    if ((difference[0] | difference[1]) != 0) {
        return false;
    }
    const uint8_t *bytes = (const uint8_t *)text.data;
    const uint8_t *disk = stencil->disk_at == NO_HOLE ? bytes : bytes + stencil->disk_at;
    *move = (Move){stencil->disk_at == NO_HOLE ? stencil->move.disk
                   : stencil->wide_disk        ? stencils->tens[10 * (disk[0] - '0') + disk[1] - '0']
                                               : stencils->disks[*disk],
                   stencil->from_at == NO_HOLE ? stencil->move.from : stencils->pegs[bytes[stencil->from_at]],
                   stencil->to_at == NO_HOLE ? stencil->move.to : stencils->pegs[bytes[stencil->to_at]], 0};
    return move->disk != DISK_UNKNOWN && move->from != PEG_NONE && move->to != PEG_NONE;
}

static __attribute__((noinline)) Stencil *search(Stencils *stencils, Span text, bool starts_line,
                                                 Move *move) {
    for (size_t i = 0; i < MIN(stencils->count, MAX_STENCILS); i++) {
        if (fits(stencils, &stencils->items[i], text, starts_line, move)) {
            return &stencils->items[i];
        }
    }
    return NULL;
}

/* Most lines fit the stencil of the line before, and with its size at hand the next can start at once. */
static __attribute__((noinline)) size_t decode_alike(const Stencils *restrict stencils,
                                                     const Stencil *restrict stencil, Span *text,
                                                     Move *restrict moves, size_t most) {
    Span rest = *text;
    size_t count = 0;
    for (; count < most && fits(stencils, stencil, rest, true, &moves[count]); count++) {
        rest = (Span){rest.data + stencil->size, rest.size - stencil->size};
    }
    *text = rest;
    return count;
}

bool stencils_decode(Stencils *stencils, Span text, bool starts_line, size_t most, Event *event) {
    Stencil *last = &stencils->items[stencils->last];
    const Stencil *first = NULL;
    Move *const moves = event->moves;
    Span rest = text;
    size_t count = 0;
    size_t age = SIZE_MAX;
    for (Move move; stencils->count > 0; count++) {
        Stencil *stencil = &stencils->items[last->next];
        if (__builtin_expect(!fits(stencils, stencil, rest, starts_line, &move), 0)) {
            if ((stencil = search(stencils, rest, starts_line, &move)) == NULL) {
                /* Within a line, only the next move shows that the last one has ended. */
                const bool unsure = count > 0 && !starts_line;
                count -= unsure;
                rest.size += unsure ? last->size : 0;
                break;
            }
            last->next = (uint8_t)(stencil - stencils->items);
        }
        first = count == 0 ? stencil : first;
        if (count == most || stencil->lines != first->lines ||
            (stencil->lines == 0 && stencil->size != first->size)) {
            break;
        }
        moves[count] = move;
        age = MIN(age, stencil->age);
        rest = (Span){rest.data + stencil->size, rest.size - stencil->size};
        starts_line = stencil->ends_line;
        if (stencil == last && starts_line) {
            count += decode_alike(stencils, stencil, &rest, moves + count + 1, most - count - 1);
        }
        last = stencil;
    }
    stencils->last = (size_t)(last - stencils->items);
    event->move_count = count;
    event->raw = span_head(text, text.size - rest.size);
    event->lines_per_move = count > 0 ? first->lines : 1;
    event->age = age;
    return count > 0;
}
