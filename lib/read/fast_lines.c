#include "fast_lines.h"

#include <endian.h>

enum { WORD = sizeof(uint64_t) };

typedef struct {
    uint64_t words[MEMO_KEY_WORDS];
    size_t count;
    uint64_t hash;
} Key;

static inline void add_to_key(Key *key, Span text) {
    for (size_t at = 0; at < text.size; at += WORD) {
        uint64_t word = 0;
        memcpy(&word, text.data + at, WORD);
        if (text.size - at < WORD) {
            word = le64toh(word) & ((UINT64_C(1) << (text.size - at) * 8) - 1);
        }
        key->words[key->count++] = word;
        key->hash = (key->hash << 5 | key->hash >> 59) + word;
    }
}

/* The slot that holds this line, or the free one where it belongs; MEMO_SLOTS for a line that is too long. */
static inline size_t find_slot(const LineMemo *memo, Span before, Span after, Key *key) {
    if (before.size + after.size > (MEMO_KEY_WORDS - 2) * (size_t)WORD) {
        return MEMO_SLOTS;
    }
    key->count = key->hash = 0;
    add_to_key(key, before);
    add_to_key(key, after);
    for (size_t at = (key->hash ^ key->hash >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 53;;
         at = (at + 1) % MEMO_SLOTS) {
        const MemoSlot *slot = &memo->slots[at];
        uint64_t difference = (slot->before ^ before.size) | (slot->after ^ after.size);
        for (size_t i = 0; i < key->count; i++) {
            difference |= slot->words[i] ^ key->words[i];
        }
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
    Key key;
    const size_t at = find_slot(memo, before, after, &key);
    memo->has_step = has_step;
    memo->step_at = before.size;
    if (at < MEMO_SLOTS && memo->slots[at].after == 0) {
        MemoSlot *slot = &memo->slots[at];
        *slot = (MemoSlot){.before = (uint8_t)before.size, .after = (uint8_t)after.size, .move = move};
        memcpy(slot->words, key.words, key.count * WORD);
        memo->used[memo->used_count++] = (uint16_t)at;
    }
}

size_t fast_lines_decode(const LineMemo *memo, Span *text, Move *moves) {
    const char *at = text->data;
    const char *const end = span_end(*text);
    size_t count = 0;
    for (const char *newline; memo->used_count > 0 && count < BATCH_MOVES &&
                              (newline = memchr(at, '\n', (size_t)(end - at))) != NULL;) {
        const Span before = span_head(span_between(at, newline), memo->step_at);
        const char *after = span_end(before);
        while (memo->has_step && is_digit(*after)) {
            after++;
        }
        if (memo->has_step && (after == span_end(before) || after - span_end(before) > MAX_NAME_BYTES)) {
            break;
        }
        Key key;
        const size_t slot = find_slot(memo, before, span_between(after, newline + 1), &key);
        if (slot == MEMO_SLOTS || memo->slots[slot].after == 0) {
            break;
        }
        moves[count++] = memo->slots[slot].move;
        at = newline + 1;
    }
    *text = span_between(at, end);
    return count;
}
