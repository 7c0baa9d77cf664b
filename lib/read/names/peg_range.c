#include "peg_range.h"

#include "huger/base/memory.h"
#include "huger/input/vocabulary.h"

#include <stdlib.h>

/* What speaks for a range. A name that it accounts for outweighs all the rest together. */
enum { MERIT_OF_NAME = 8, MERIT_OF_START = 4, MERIT_OF_USUAL_FIRST = 2, MERIT_OF_NAMED_FIRST = 1 };

/* The names that a range accounts for. */
typedef struct {
    uint32_t names;
    uint32_t weight; /* 1 for a name that is met once, and 2 for any other */
} Coverage;

static Coverage coverage_of(PegRange range, const NameCounts *counts) {
    Coverage coverage = {0};
    for (size_t i = 0; i < counts->count; i++) {
        if (series_is_within(series_rank(name_span(&counts->names[i])), range.first, range.pegs)) {
            coverage.names++;
            coverage.weight += MIN(counts->mentions[i], 2);
        }
    }
    return coverage;
}

static bool is_named(Rank peg, const NameCounts *counts) {
    return coverage_of((PegRange){peg, 1}, counts).names > 0;
}

/* Out to the furthest name that comes up more than once. */
static uint32_t pegs_spanned(const NameCounts *counts, Rank first) {
    uint32_t pegs = MIN_PEGS;
    for (size_t i = 0; i < counts->count; i++) {
        const Rank rank = series_rank(name_span(&counts->names[i]));
        if (counts->mentions[i] >= 2 && series_is_within(rank, first, MAX_PEGS)) {
            pegs = MAX(pegs, rank.place - first.place + 1);
        }
    }
    return pegs;
}

static bool runs_past_its_series(PegRange range) {
    const uint32_t end = range.first.place + range.pegs;
    return (range.first.series == SERIES_SIDES && end > MIN_PEGS) ||
           (range.first.series == SERIES_LETTERS && end > LETTER_COUNT);
}

/* True where every name is in the series, on the board or beyond it, but for one stray at most. */
static bool keeps_to_series(Rank first, const NameCounts *counts) {
    const PegRange widest = {first, first.series == SERIES_SIDES ? MIN_PEGS : MAX_PEGS};
    const size_t in_series = coverage_of(widest, counts).names;
    if (in_series + 1 != counts->count) {
        return in_series == counts->count;
    }
    const bool is_single_move = counts->count == 2;
    const bool stray_is_rare = in_series >= MIN_PEGS && names_count_recurring(counts) <= in_series;
    return is_single_move || stray_is_rare;
}

static bool is_convincing(PegRange range, const NameCounts *counts, Rank source) {
    const uint32_t covered = coverage_of(range, counts).names;
    if (covered == range.pegs) {
        return true;
    }
    /* S and T may be a source and a target, so letters that start elsewhere need all their pegs present. */
    const Rank first = range.first;
    if (first.series == SERIES_LETTERS && first.place != 0 && first.place != PLACE_OF_X) {
        return false;
    }
    const bool may_start_there = source.series == SERIES_NONE || series_is_within(source, first, 1);
    return covered == counts->count || (may_start_there && keeps_to_series(first, counts));
}

static uint32_t merit_of(PegRange range, const NameCounts *counts, Span source) {
    const bool first_is_named = is_named(range.first, counts);
    /* A long plan has not yet named its start, which is then the peg that no move has. */
    const bool starts_there =
        source.size == 0 ? !first_is_named : series_is_within(series_rank(source), range.first, 1);
    uint32_t merit = MERIT_OF_NAME * coverage_of(range, counts).weight;
    merit += starts_there ? MERIT_OF_START : 0;
    merit += range.first.place <= 1 ? MERIT_OF_USUAL_FIRST : 0;
    merit += first_is_named ? MERIT_OF_NAMED_FIRST : 0;
    return merit;
}

PegRange peg_range_find(const NameCounts *counts, uint32_t pegs, Span source) {
    PegRange best = {0};
    uint32_t best_merit = 0;
    for (size_t i = 0; i < counts->count; i++) {
        const Rank rank = series_rank(name_span(&counts->names[i]));
        if (rank.series == SERIES_NONE) {
            continue;
        }
        /* This name may be the first peg, the second or the third. */
        for (uint32_t peg = 0; peg < MIN_PEGS && peg <= rank.place; peg++) {
            const Rank first = {rank.series, rank.place - peg, rank.stem};
            const PegRange range = {first, pegs > 0 ? pegs : pegs_spanned(counts, first)};
            const uint32_t merit = merit_of(range, counts, source);
            if (merit > best_merit && !runs_past_its_series(range) &&
                is_convincing(range, counts, series_rank(source))) {
                best = range;
                best_merit = merit;
            }
        }
    }
    return best;
}

PegRange peg_range_usual(const NameCounts *counts, uint32_t pegs) {
    const PegRange letters = {{.series = SERIES_LETTERS}, pegs};
    PegRange numbers = {{SERIES_NUMBERS, 0, span_of("")}, pegs};
    for (size_t i = counts->count; i > 0; i--) {
        const Rank rank = series_rank(name_span(&counts->names[i - 1]));
        if (rank.series == SERIES_NUMBERS) {
            numbers.first.stem = rank.stem;
        }
    }
    const Rank highest = {SERIES_NUMBERS, pegs, numbers.first.stem};
    if (is_named(highest, counts) && !is_named(numbers.first, counts)) {
        numbers.first.place = 1;
    }
    return coverage_of(letters, counts).weight > coverage_of(numbers, counts).weight ? letters : numbers;
}

bool peg_range_covers(PegRange range, const NameCounts *counts) {
    return coverage_of(range, counts).names == counts->count;
}

static Name name_of_rank(Rank rank, const NameCounts *counts) {
    for (size_t i = 0; i < counts->count; i++) {
        if (series_is_within(series_rank(name_span(&counts->names[i])), rank, 1)) {
            return counts->names[i];
        }
    }
    if (rank.series == SERIES_SIDES) {
        return name_of(span_of(SIDE_NAMES[rank.place]));
    }
    if (rank.series == SERIES_LETTERS) {
        return name_in_series(is_upper(counts->names[0].text[0]) ? NAMING_LETTERS : NAMING_LOWERCASE,
                              rank.place + 1);
    }
    char *text = memory_printf("%.*s%u", (int)rank.stem.size, rank.stem.data, rank.place);
    const Name name = name_of(span_of(text));
    free(text);
    return name;
}

void peg_range_name(PegRange range, const NameCounts *counts, Name names[MAX_PEGS]) {
    Rank rank = range.first;
    for (uint32_t peg = 0; peg < range.pegs; peg++, rank.place++) {
        names[peg] = name_of_rank(rank, counts);
    }
}

bool peg_range_has_two_numberings(PegRange range, const NameCounts *counts) {
    const Rank zero = {SERIES_NUMBERS, 0, range.first.stem};
    const Rank highest = {SERIES_NUMBERS, range.pegs, range.first.stem};
    return range.first.series == SERIES_NUMBERS && range.first.place <= 1 && !is_named(zero, counts) &&
           !is_named(highest, counts);
}
