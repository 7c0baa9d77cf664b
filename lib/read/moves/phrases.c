#include "phrases.h"

#include "huger/base/buffer.h"
#include "huger/base/unicode.h"
#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"
#include "huger/read/names/naming.h"

enum { MAX_LINES = 64, LONGEST_LINE = 200 };

/* Lines with each number as #, so that only the names vary. */
typedef struct {
    Span lines[MAX_LINES];
    size_t count;
    size_t misses; /* how many may differ from the seed: titles and the like */
    Span seed;
} LineSample;

static uint64_t add_masked(Buffer *out, Span line) {
    uint64_t shape = 0;
    const size_t start = out->size;
    for (const char *at = line.data; (line = skip_blanks(line, false)).size > 0; at = line.data) {
        buffer_text(out, line.data > at && out->size > start ? " " : "");
        const Span run = glyphs_take_run(&line);
        const Span text = is_digit(run.data[0]) ? span_of("#") : run;
        buffer_add(out, text);
        shape = has_substance(text) ? shape : span_hash(shape, text);
    }
    return shape;
}

/* Keeps the lines whose numbers and marks are the commonest arrangement. */
static void take_sample(Span window, Buffer *text, LineSample *sample) {
    size_t ends[MAX_LINES + 1] = {0};
    uint64_t shapes[MAX_LINES];
    size_t count = 0;
    while (window.size > 0 && count < MAX_LINES) {
        const Span line = span_cut(&window, '\n');
        if (line.size <= LONGEST_LINE && has_substance(line)) {
            shapes[count] = add_masked(text, line);
            ends[++count] = text->size;
        }
    }
    for (size_t i = 0; i < count; i++) {
        LineSample same = {0};
        for (size_t j = 0; j < count; j++) {
            if (shapes[j] == shapes[i]) {
                same.lines[same.count++] = (Span){text->data + ends[j], ends[j + 1] - ends[j]};
            }
        }
        *sample = same.count > sample->count ? same : *sample;
    }
    sample->seed = sample->lines[sample->count / 2];
}

static bool is_inside_character(Span text, size_t at) {
    return at < text.size && ((uint8_t)text.data[at] & 0xc0) == 0x80;
}

/* Names that start or end alike are still whole words. */
static bool is_inside_word(Span text, size_t at) {
    if (at == 0 || at >= text.size || is_inside_character(text, at)) {
        return is_inside_character(text, at);
    }
    const Glyph before = glyph_peek(span_after(text, unicode_character_start(text, at - 1)));
    const Span after = span_after(text, at);
    return before >= GLYPH_LOWER && glyph_peek(after) == before && !is_unspaced_script(after);
}

static Span end_of(Span text, size_t size, bool front) {
    return front ? span_head(text, size) : span_after(text, text.size - MIN(size, text.size));
}

/* Takes what nearly all lines start (or end) with off them, and drops the other lines. */
static void strip_common(LineSample *sample, bool front) {
    const Span seed = sample->seed;
    size_t size = seed.size;
    for (; size > 0; size--) {
        size_t sharing = 0;
        for (size_t i = 0; i < sample->count; i++) {
            sharing += span_equal(end_of(sample->lines[i], size, front), end_of(seed, size, front));
        }
        if (sharing + sample->misses >= sample->count &&
            !is_inside_word(seed, front ? size : seed.size - size)) {
            break;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const Span line = sample->lines[i];
        if (span_equal(end_of(line, size, front), end_of(seed, size, front))) {
            sample->lines[kept++] = end_of(line, line.size - size, !front);
        }
    }
    sample->misses -= sample->count - kept;
    sample->count = kept;
    sample->seed = end_of(seed, seed.size - size, !front);
}

static const char *find_inside(Span line, Span infix) {
    return line.size < infix.size + 2 ? NULL : memmem(line.data + 1, line.size - 2, infix.data, infix.size);
}

static Span common_infix(const LineSample *sample) {
    const Span seed = sample->seed;
    for (size_t size = seed.size; size > 0; size--) {
        for (size_t at = 1; at + size < seed.size; at++) {
            const Span infix = {seed.data + at, size};
            size_t missing = is_inside_character(seed, at) || is_inside_word(seed, at + size) ? MAX_LINES : 0;
            for (size_t i = 0; i < sample->count && missing <= sample->misses; i++) {
                missing += find_inside(sample->lines[i], infix) == NULL;
            }
            if (missing <= sample->misses) {
                return infix;
            }
        }
    }
    return span_of("");
}

/* "rod A" and "A" are one peg, in two wordings. */
static bool has_name_within_another(const Name *names, size_t count) {
    for (const Name *name = names; name < names + count; name++) {
        const char *blank = memrchr(name->text, ' ', name->size);
        if (blank != NULL && name_find(names, count, span_between(blank + 1, name->text + name->size)) >= 0) {
            return true;
        }
    }
    return false;
}

static size_t split_names(LineSample sample, Name names[MAX_PEGS]) {
    strip_common(&sample, true);
    strip_common(&sample, false);
    const Span infix = common_infix(&sample);
    uint32_t sides[2] = {0, 0}; /* a bit for each name seen there */
    size_t count = 0;
    for (size_t i = 0; i < sample.count && infix.size > 0; i++) {
        const char *at = find_inside(sample.lines[i], infix);
        for (size_t side = 0; side < 2 && at != NULL; side++) {
            const Span name = span_trim(side == 0 ? span_between(sample.lines[i].data, at)
                                                  : span_between(at + infix.size, span_end(sample.lines[i])));
            const int known = name_find(names, count, name);
            if (known < 0 && (count == MAX_PEGS || name.size > MAX_NAME_BYTES || !has_substance(name))) {
                return 0;
            }
            if (known < 0) {
                names[count++] = name_of(name);
            }
            sides[side] |= 1U << (known < 0 ? count - 1 : (size_t)known);
        }
    }
    const size_t shared = (size_t)__builtin_popcount(sides[0] & sides[1]);
    return shared > 0 && shared + 2 >= count && !has_name_within_another(names, count) ? count : 0;
}

/* Lines such as 02 or AC: the characters are the names. */
static size_t find_glued_pairs(Span window, Name names[MAX_PEGS]) {
    size_t count = 0;
    size_t pairs = 0;
    size_t others = 0;
    for (Span word; pairs + others < MAX_LINES && span_next_field(&window, " \t\n,;[]'\"", &word);) {
        const bool pair = word.size == 2 && word.data[0] != word.data[1] && is_short_name(word) &&
                          naming_are_neighbours(span_head(word, 1), span_after(word, 1));
        for (size_t i = 0; pair && i < 2 && count < MAX_PEGS; i++) {
            names[count] = name_of((Span){word.data + i, 1});
            count += name_find(names, count, name_span(&names[count])) < 0;
        }
        *(pair ? &pairs : &others) += 1;
    }
    return 2 * pairs > others && (pairs > 2 || others == 0) ? count : 0;
}

size_t phrases_find(Span window, Name names[MAX_PEGS]) {
    Buffer text = {0};
    LineSample sample = {0};
    take_sample(window, &text, &sample);
    size_t count = find_glued_pairs(window, names);
    for (; count == 0 && sample.count >= 3 + 3 * sample.misses && sample.misses <= 3; sample.misses++) {
        count = split_names(sample, names);
    }
    buffer_free(&text);
    return count;
}
