#include "huger/read/names/series.h"

#include "huger/input/vocabulary.h"

Rank series_rank(Span name) {
    Span stem = span_head(name, 0);
    while (stem.size < name.size && is_letter(name.data[stem.size])) {
        stem.size++;
    }
    uint64_t number = 0;
    if (span_to_number(span_after(name, stem.size), &number) && number <= INT32_MAX) {
        return (Rank){SERIES_NUMBERS, (uint32_t)number, stem};
    }
    if (name.size == 1 && is_letter(name.data[0])) {
        return (Rank){.series = SERIES_LETTERS, .place = (uint32_t)(to_lower(name.data[0]) - 'a')};
    }
    const Side side = word_side(name);
    if (side != SIDE_NONE) {
        return (Rank){.series = SERIES_SIDES, .place = side};
    }
    return (Rank){.series = SERIES_NONE, .place = UINT32_MAX};
}

bool series_is_within(Rank rank, Rank first, uint32_t count) {
    return rank.series == first.series && span_alike(rank.stem, first.stem) && rank.place >= first.place &&
           rank.place < first.place + count;
}

bool series_are_neighbours(Span a, Span b) {
    const Rank x = series_rank(a);
    const Rank y = series_rank(b);
    if (x.series == SERIES_NONE || x.series != y.series || !span_alike(x.stem, y.stem)) {
        return false;
    }
    if (x.series == SERIES_LETTERS && is_upper(a.data[0]) != is_upper(b.data[0])) {
        return false;
    }
    return MAX(x.place, y.place) - MIN(x.place, y.place) < MIN_PEGS;
}

bool series_is_usual(Span name) {
    const Rank rank = series_rank(name);
    return rank.place <= MIN_PEGS || (rank.series == SERIES_LETTERS && rank.place >= PLACE_OF_X);
}

bool series_sort(Name *names, size_t count) {
    const NameSeries series = series_rank(name_span(names)).series;
    for (size_t i = 0; i < count; i++) {
        if (series == SERIES_NONE || series_rank(name_span(&names[i])).series != series) {
            return false;
        }
    }
    for (size_t i = 1; i < count; i++) {
        const Name name = names[i];
        const uint32_t place = series_rank(name_span(&name)).place;
        size_t at = i;
        for (; at > 0 && series_rank(name_span(&names[at - 1])).place > place; at--) {
            names[at] = names[at - 1];
        }
        names[at] = name;
    }
    return true;
}
