#include "tally.h"

static size_t place_of(const Tally *tally, Span value) {
    size_t place = 0;
    while (place < tally->distinct && !span_alike(tally->values[place], value)) {
        place++;
    }
    return place;
}

void tally_add(Tally *tally, Span value, uint32_t times) {
    const size_t place = place_of(tally, value);
    if (place == MAX_TALLIED) {
        return;
    }
    if (place == tally->distinct) {
        tally->values[place] = value;
        tally->counts[place] = 0;
        tally->distinct++;
    }
    tally->counts[place] += times;
}

void tally_merge(Tally *tally, const Tally *other) {
    for (size_t i = 0; i < other->distinct; i++) {
        tally_add(tally, other->values[i], other->counts[i]);
    }
}

bool tally_has(const Tally *tally, Span value) {
    return place_of(tally, value) < tally->distinct;
}

size_t tally_among(const Tally *tally, const Tally *names) {
    size_t count = 0;
    for (size_t i = 0; i < tally->distinct; i++) {
        if (tally_has(names, tally->values[i])) {
            count += tally->counts[i];
        }
    }
    return count;
}
