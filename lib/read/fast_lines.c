#include "fast_lines.h"

#include <endian.h>

enum { WORD = sizeof(uint64_t) };

/* A key is a text's whole words and then its last bytes, padded with zeros. */
static inline uint64_t word_at(Span text, size_t at) {
    uint64_t word = 0;
    memcpy(&word, text.data + at, WORD);
    return word;
}

static inline uint64_t last_word(Span text) {
    const size_t rest = text.size % WORD;
    return le64toh(word_at(text, text.size - rest)) & ((UINT64_C(1) << rest * 8) - 1);
}

static inline uint64_t hash_of(uint64_t hash, Span text) {
    for (size_t i = 0; i < text.size / WORD; i++) {
        hash = (hash << 5 | hash >> 59) + word_at(text, i * WORD);
    }
    return (hash << 5 | hash >> 59) + last_word(text);
}

/* Zero where the key is this text's. */
static inline uint64_t difference_of(const uint64_t *key, Span text) {
    uint64_t difference = key[text.size / WORD] ^ last_word(text);
    for (size_t i = 0; i < text.size / WORD; i++) {
        difference |= key[i] ^ word_at(text, i * WORD);
    }
    return difference;
}

static void write_key(uint64_t *key, Span text) {
    memcpy(key, text.data, text.size / WORD * WORD);
    key[text.size / WORD] = last_word(text);
}

static inline size_t key_words(Span text) {
    return text.size == 0 ? 0 : text.size / WORD + 1;
}

/* The slot that holds this line, or the free one where it belongs; MEMO_SLOTS for a line that is too long. */
static inline __attribute__((always_inline)) size_t find_slot(const LineMemo *memo, Span before, Span after) {
    if (before.size + after.size > (MEMO_KEY_WORDS - 2) * (size_t)WORD) {
        return MEMO_SLOTS;
    }
    const uint64_t hash = hash_of(before.size == 0 ? 0 : hash_of(0, before), after);
    for (size_t at = (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 53;; at = (at + 1) % MEMO_SLOTS) {
        const MemoSlot *slot = &memo->slots[at];
        const uint64_t difference = (slot->before ^ before.size) | (slot->after ^ after.size) |
                                    (before.size == 0 ? 0 : difference_of(slot->words, before)) |
                                    difference_of(slot->words + key_words(before), after);
        if (difference == 0 || slot->after == 0) {
            return at;
        }
    }
}

void fast_lines_clear(LineMemo *memo) {
    while (memo->used_count > 0) {
        memo->slots[memo->used[--memo->used_count]].after = 0;
    }
}

void fast_lines_store(LineMemo *memo, Span line, Span step, Move move) {
    const bool has_step = step.size > 0;
    if (memo->used_count == LENGTH_OF(memo->used) || (memo->used_count > 0 && has_step != memo->has_step)) {
        return;
    }
    const Span before = has_step ? span_between(line.data, step.data) : span_head(line, 0);
    const Span after = span_after(line, before.size + step.size);
    const size_t at = find_slot(memo, before, after);
    memo->has_step = has_step;
    memo->step_at = before.size;
    if (at < MEMO_SLOTS && memo->slots[at].after == 0) {
        MemoSlot *slot = &memo->slots[at];
        *slot = (MemoSlot){.before = (uint8_t)before.size, .after = (uint8_t)after.size, .move = move};
        write_key(slot->words, before);
        write_key(slot->words + key_words(before), after);
        memo->used[memo->used_count++] = (uint16_t)at;
    }
}

static inline __attribute__((always_inline)) size_t decode(const LineMemo *memo, bool has_step, Span *text,
                                                           Move *moves) {
    const char *at = text->data;
    const char *const end = span_end(*text);
    size_t count = 0;
    for (size_t size = 0; count < BATCH_MOVES; at += size + 1) {
        /* Most lines are as long as the last. Two short ones taken for one would be in no slot. */
        if (__builtin_expect(size >= (size_t)(end - at) || at[size] != '\n', 0)) {
            const char *newline = memchr(at, '\n', (size_t)(end - at));
            if (newline == NULL) {
                break;
            }
            size = (size_t)(newline - at);
        }
        const Span before = span_head((Span){at, size}, has_step ? memo->step_at : 0);
        const char *after = span_end(before);
        while (has_step && is_digit(*after)) {
            after++;
        }
        if (has_step && (after == span_end(before) || after - span_end(before) > MAX_NAME_BYTES)) {
            break;
        }
        const size_t slot = find_slot(memo, before, span_between(after, at + size + 1));
        if (slot == MEMO_SLOTS || memo->slots[slot].after == 0) {
            break;
        }
        moves[count++] = memo->slots[slot].move;
    }
    *text = span_between(at, end);
    return count;
}

size_t fast_lines_decode(const LineMemo *memo, Span *text, Move *moves) {
    if (memo->used_count == 0) {
        return 0;
    }
    return memo->has_step ? decode(memo, true, text, moves) : decode(memo, false, text, moves);
}
