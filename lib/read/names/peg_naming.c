#include "huger/base/choice.h"
#include "huger/base/memory.h"
#include "huger/input/tokens.h"
#include "huger/read/names/naming.h"

#include <stdlib.h>

typedef enum { SERIES_NONE, SERIES_NUMBERS, SERIES_LETTERS, SERIES_SIDES } Series;

typedef struct {
    Series series;
    uint32_t place;
    Span stem; /* the "peg" of peg1 */
} Rank;

/* The pegs of a board as consecutive places in a series. */
typedef struct {
    Rank first;
    uint32_t pegs;
    uint32_t covered; /* names that it accounts for */
    uint32_t weight;  /* the same, with a name met only once counting half */
} PegRange;

static Rank rank_of(Span name) {
    static const char *const SIDES[] = {"left", "middle", "right", "centre", "center", "mid", NULL};
    uint64_t number = 0;
    Span stem = span_head(name, 0);
    while (stem.size < name.size && is_letter(name.data[stem.size])) {
        stem.size++;
    }
    if (span_to_number(span_after(name, stem.size), &number) && number <= INT32_MAX) {
        return (Rank){SERIES_NUMBERS, (uint32_t)number, stem};
    }
    if (name.size == 1 && is_letter(name.data[0])) {
        return (Rank){SERIES_LETTERS, .place = (uint32_t)(to_lower(name.data[0]) - 'a')};
    }
    const int side = choice_find(name, SIDES);
    return (Rank){side < 0 ? SERIES_NONE : SERIES_SIDES, .place = side > 2 ? 1 : (uint32_t)side};
}

bool naming_are_neighbours(Span a, Span b) {
    const Rank x = rank_of(a);
    const Rank y = rank_of(b);
    const bool same_case = x.series != SERIES_LETTERS || y.series != SERIES_LETTERS ||
                           is_upper(a.data[0]) == is_upper(b.data[0]);
    return x.series != SERIES_NONE && x.series == y.series && span_alike(x.stem, y.stem) && same_case &&
           MAX(x.place, y.place) - MIN(x.place, y.place) <= 2;
}

bool naming_is_usual(Span name) {
    const Rank rank = rank_of(name);
    return rank.series != SERIES_NONE &&
           (rank.place <= MIN_PEGS || (rank.series == SERIES_LETTERS && rank.place >= 'x' - 'a'));
}

static bool is_within(Rank rank, Rank first, uint32_t pegs) {
    return rank.series == first.series && span_alike(rank.stem, first.stem) && rank.place >= first.place &&
           rank.place < first.place + pegs;
}

static PegRange measure(const NameCounts *counts, Rank first, uint32_t pegs) {
    PegRange range = {first, pegs, 0, 0};
    for (size_t i = 0; i < counts->count; i++) {
        if (is_within(rank_of(name_span(&counts->names[i])), first, pegs)) {
            range.covered++;
            range.weight += MIN(counts->mentions[i], 2);
        }
    }
    return range;
}

static size_t count_recurring(const NameCounts *counts) {
    size_t recurring = 0;
    for (size_t i = 0; i < counts->count; i++) {
        recurring += counts->mentions[i] >= 2;
    }
    return recurring;
}

/* With no number given: out to the furthest name that comes up more than once. */
static uint32_t pegs_spanned(const NameCounts *counts, Rank first) {
    uint32_t pegs = MIN_PEGS;
    for (size_t i = 0; i < counts->count; i++) {
        const Rank rank = rank_of(name_span(&counts->names[i]));
        if (counts->mentions[i] >= 2 && is_within(rank, first, MAX_PEGS)) {
            pegs = MAX(pegs, rank.place - first.place + 1);
        }
    }
    return pegs;
}

/* S and T may be a source and a target, so letters other than A... and X... need all their pegs present. */
static bool is_convincing(PegRange range, const NameCounts *counts, Rank source) {
    const Rank first = range.first;
    const bool usual = first.series != SERIES_LETTERS || first.place == 0 || first.place == 'x' - 'a';
    if (range.covered == range.pegs || (usual && range.covered == counts->count)) {
        return true;
    }
    const size_t near = measure(counts, first, first.series == SERIES_SIDES ? MIN_PEGS : MAX_PEGS).covered;
    const bool one_stray =
        near + 1 == counts->count && (count_recurring(counts) <= near || counts->count == 2);
    const bool starts_there = is_within(source, first, 1) || source.series == SERIES_NONE;
    return usual && starts_there &&
           (near == counts->count || (one_stray && (near > 2 || counts->count == 2)));
}

static PegRange best_range(const NameCounts *counts, uint32_t pegs, Span source_name) {
    const Rank source = rank_of(source_name);
    PegRange best = {0};
    uint32_t best_merit = 0;
    for (size_t i = 0; i < counts->count; i++) {
        const Rank rank = rank_of(name_span(&counts->names[i]));
        for (uint32_t back = 0; rank.series != SERIES_NONE && back <= MIN(rank.place, 2); back++) {
            const Rank first = {rank.series, rank.place - back, rank.stem};
            const PegRange range = measure(counts, first, pegs > 0 ? pegs : pegs_spanned(counts, first));
            const bool past_end = (first.series == SERIES_SIDES && first.place + range.pegs > MIN_PEGS) ||
                                  (first.series == SERIES_LETTERS && first.place + range.pegs > 26);
            /* A long plan has not yet named its start, which is the peg that no move has. */
            const bool unnamed_start = source_name.size == 0 && measure(counts, first, 1).covered == 0;
            const uint32_t merit = 8 * range.weight + (unnamed_start ? 4 : 0) +
                                   (is_within(source, first, 1) ? 4 : 0) + (first.place <= 1 ? 2 : 0) +
                                   (back == 0 ? 1 : 0);
            if (!past_end && merit > best_merit && is_convincing(range, counts, source)) {
                best = range;
                best_merit = merit;
            }
        }
    }
    return best;
}

static void name_range(PegRange range, const NameCounts *counts, Reading *reading) {
    static const char *const SIDES[] = {"left", "middle", "right"};
    const Naming letters = is_upper(counts->names[0].text[0]) ? NAMING_LETTERS : NAMING_LOWERCASE;
    for (uint32_t peg = 0; peg < range.pegs; peg++) {
        const uint32_t place = range.first.place + peg;
        Name *name = &reading->naming.names.pegs[peg];
        if (range.first.series == SERIES_SIDES) {
            *name = name_of(span_of(SIDES[place % MIN_PEGS]));
        } else if (range.first.series == SERIES_NUMBERS) {
            char *text = memory_printf("%.*s%u", (int)range.first.stem.size, range.first.stem.data, place);
            *name = name_of(span_of(text));
            free(text);
        } else {
            *name = name_in_series(letters, place + 1);
        }
        for (size_t i = counts->count; i-- > 0;) {
            if (is_within(rank_of(name_span(&counts->names[i])),
                          (Rank){range.first.series, place, range.first.stem}, 1)) {
                *name = counts->names[i];
            }
        }
    }
    reading->naming.named_pegs = reading->naming.pegs = (uint8_t)range.pegs;
}

static void add_name(Reading *reading, Span name, size_t most) {
    if (name.size > 0 && reading->naming.named_pegs < most &&
        name_find(reading->naming.names.pegs, reading->naming.named_pegs, name) < 0) {
        reading->naming.names.pegs[reading->naming.named_pegs++] = name_of(name);
    }
}

static void add_mentioned(Reading *reading, const NameCounts *counts, uint32_t least, size_t most) {
    for (size_t i = 0; i < counts->count; i++) {
        if (counts->mentions[i] >= least) {
            add_name(reading, name_span(&counts->names[i]), most);
        }
    }
}

static void swap_names(Name *a, Name *b) {
    const Name held = *a;
    *a = *b;
    *b = held;
}

bool naming_sort(Name *names, size_t count) {
    const Series series = rank_of(name_span(names)).series;
    for (size_t i = 0; i < count; i++) {
        if (series == SERIES_NONE || rank_of(name_span(&names[i])).series != series) {
            return false;
        }
    }
    for (size_t i = 1; i < count; i++) {
        for (size_t j = i;
             j > 0 && rank_of(name_span(&names[j])).place < rank_of(name_span(&names[j - 1])).place; j--) {
            swap_names(&names[j], &names[j - 1]);
        }
    }
    return true;
}

/* T is the target, unless it stands for "temporary" beside another. */
static Senses role_of_initial(char initial, const Name *names, size_t count) {
    size_t sources = 0;
    size_t targets = 0;
    for (size_t i = 0; i < count; i++) {
        const char other = to_lower(names[i].text[0]);
        if (names[i].size != 1 || !is_one_of(other, "sofdegtahibmvux?")) {
            return 0;
        }
        sources += is_one_of(other, "sof");
        targets += is_one_of(other, "deg");
    }
    return count != MIN_PEGS || sources != 1 || initial == '?'             ? 0
           : is_one_of(initial, "sof")                                     ? SENSE_FROM
           : is_one_of(initial, "deg") || (initial == 't' && targets == 0) ? SENSE_TO
                                                                           : SENSE_VIA;
}

static Senses role_of(const Name *name, const Name *names, size_t count) {
    if (name->size == 1) {
        return role_of_initial(to_lower(name->text[0]), names, count);
    }
    Senses role = 0;
    Tokens words = {0};
    tokens_split(&words, name_span(name), (KnownNames){0});
    role = tokens_senses(words) & (words.count == 1 ? SENSES_OF_ROLE | SENSES_OF_DIRECTION : SENSES_OF_ROLE);
    free(words.items);
    return senses_direction(role);
}

/* Names that say their role stand in that order: source, helpers, target. */
static bool sort_by_role(Name *names, size_t count) {
    size_t sources = 0;
    size_t helpers = 0;
    size_t targets = 0;
    for (size_t i = 0; i < count; i++) {
        const Senses role = role_of(&names[i], names, count);
        sources += role == SENSE_FROM;
        helpers += role == SENSE_VIA;
        targets += role == SENSE_TO;
    }
    if (sources > 1 || targets > 1 || (targets == 0 && helpers + 2 != count)) {
        return false;
    }
    const Senses order[] = {SENSE_FROM, SENSE_TO, targets == 0 ? SENSE_VIA : SENSE_TO};
    const size_t places[] = {0, count - 1, targets == 0 ? 1 : count - 1};
    for (size_t k = 0; k < LENGTH_OF(order); k++) {
        for (size_t i = 0; i < count; i++) {
            if (role_of(&names[i], names, count) == order[k]) {
                swap_names(&names[i], &names[places[k]]);
            }
        }
    }
    return true;
}

/* Three names that are an order only together: R alone may be red, and I a letter. */
static bool sort_as_trio(Name *names, size_t count) {
    static const char *const TRIOS[][MIN_PEGS] = {
        {"l", "m", "r"},         {"l", "c", "r"},    {"i", "ii", "iii"}, {"first", "second", "third"},
        {"one", "two", "three"}, {"左", "中", "右"}, {"甲", "乙", "丙"}};
    for (size_t i = 0; i < LENGTH_OF(TRIOS) && count == MIN_PEGS; i++) {
        Name sorted[MIN_PEGS];
        size_t peg = 0;
        for (int found; peg < MIN_PEGS && (found = name_find(names, count, span_of(TRIOS[i][peg]))) >= 0;) {
            sorted[peg++] = names[found];
        }
        if (peg == MIN_PEGS) {
            memcpy(names, sorted, sizeof sorted);
            return true;
        }
    }
    return false;
}

bool naming_finds_turns(const UsedNames *used) {
    const NameCounts *pegs = &used->pegs;
    return used->by_supports && names_mentions(pegs, span_of("left")) > 0 &&
           pegs->count == 1U + (names_mentions(pegs, span_of("right")) > 0);
}

static void name_unordered(const UsedNames *used, const NameCounts *counts, Span source, size_t pegs,
                           Reading *reading) {
    reading->naming.pegs = (uint8_t)(pegs > 0 ? pegs : MIN(MAX(count_recurring(counts), MIN_PEGS), MAX_PEGS));
    add_name(reading, source, reading->naming.pegs);
    add_mentioned(reading, counts, 2, reading->naming.pegs);
    add_mentioned(reading, counts, 1, reading->naming.pegs);
    for (uint32_t unseen = 1; reading->naming.named_pegs < reading->naming.pegs; unseen++) {
        const char name[] = {'?', (char)(unseen > 1 ? '0' + unseen : 0), '\0'};
        add_name(reading, span_of(name), reading->naming.pegs);
    }
    /* 10, 20 and 30 are in order too. */
    const bool by_role = sort_by_role(reading->naming.names.pegs, reading->naming.pegs);
    const bool ordered = by_role || sort_as_trio(reading->naming.names.pegs, reading->naming.pegs) ||
                         (rank_of(name_span(reading->naming.names.pegs)).series == SERIES_NUMBERS &&
                          naming_sort(reading->naming.names.pegs, reading->naming.pegs));
    reading->naming.peg_order = by_role ? PEGS_BY_ROLE : ordered ? PEGS_IN_ORDER : PEGS_UNORDERED;
    /* Any goal will do, but a tower looks best travelling to the right. */
    const int last =
        name_find(reading->naming.names.pegs, reading->naming.pegs, name_span(&used->last_target));
    if (!ordered && last > 0 && !reading->states.labelled) {
        swap_names(&reading->naming.names.pegs[last], &reading->naming.names.pegs[reading->naming.pegs - 1]);
    }
}

/* The user may have typed "Peg B" where the pattern took "Peg" for wording. */
static void name_as_given(const Name *given, size_t pegs, const NameCounts *counts, Reading *reading) {
    Name names[MAX_PEGS];
    add_mentioned(reading, counts, 1, MAX_PEGS);
    reading->naming.pegs = reading->naming.named_pegs;
    for (size_t peg = 0; peg < pegs; peg++) {
        const int found = reading_find_peg(reading, name_span(&given[peg]));
        const bool taken =
            found >= 0 && name_find(given, pegs, name_span(&reading->naming.names.pegs[found])) >= 0;
        names[peg] = found < 0 || taken ? given[peg] : reading->naming.names.pegs[found];
    }
    memcpy(reading->naming.names.pegs, names, pegs * sizeof *names);
    reading->naming.named_pegs = reading->naming.pegs = (uint8_t)pegs;
}

/* How many pegs the config's names make, or 0 where the input does not use them. */
static size_t configured_pegs(const NameCounts *counts, const Names *names, size_t pegs) {
    size_t covered = 0;
    size_t spanned = MIN_PEGS;
    for (size_t peg = 0; peg < (pegs > 0 ? pegs : names->most_pegs); peg++) {
        const uint32_t mentions = names_mentions(counts, name_span(&names->pegs[peg]));
        covered += mentions > 0;
        spanned = mentions >= 2 ? MAX(spanned, peg + 1) : spanned;
    }
    const bool usual = span_is(name_span(&names->pegs[0]), "0") && span_is(name_span(&names->pegs[1]), "1");
    const bool used = counts->count == 0 || (!usual && covered >= MIN(counts->count, MIN_PEGS));
    return !used ? 0 : pegs > 0 ? pegs : spanned;
}

static Span first_source(const UsedNames *used, const NameCounts *counts, const ReadOptions *options) {
    if (names_mentions(counts, name_span(&options->start_peg)) > 0) {
        return name_span(&options->start_peg);
    }
    for (size_t i = 0; i < OPENING_MOVES; i++) {
        const Span source = name_span(&used->opening_sources[i]);
        if (source.size > 0 && (used->moves <= 2 || names_mentions(counts, source) >= 2)) {
            return source;
        }
    }
    return name_span(&used->opening_sources[0]);
}

static bool is_stranger(const UsedNames *used, const Reading *reading, const Name *name) {
    return names_mentions(&used->pegs, name_span(name)) == 1 &&
           name_find(reading->naming.names.pegs, reading->naming.pegs, name_span(name)) < 0;
}

/* Such a first move is the echo of a call, as in hanoi(4,L). */
static bool opens_with_strangers(const UsedNames *used, const Reading *reading) {
    return used->moves > 2 && is_stranger(used, reading, &used->opening_sources[0]) &&
           is_stranger(used, reading, &used->first_target);
}

void naming_arrange_pegs(const UsedNames *used, const ReadOptions *options, Reading *reading) {
    const NameCounts *counts = &used->pegs;
    const size_t pegs = reading->naming.puzzle == PUZZLE_HUGER ? MIN_PEGS : options->pegs;
    const size_t configured = configured_pegs(counts, options->names, pegs);
    const Span source = first_source(used, counts, options);
    reading->naming.named_pegs = 0;
    reading->naming.peg_order = PEGS_IN_ORDER;
    if (options->peg_name_count > 0) {
        name_as_given(options->peg_names, options->peg_name_count, counts, reading);
    } else if (configured > 0) {
        name_as_given(options->names->pegs, configured, &(NameCounts){0}, reading);
    } else {
        const PegRange range = best_range(counts, (uint32_t)pegs, source);
        if (range.covered > 0) {
            name_range(range, counts, reading);
        } else {
            name_unordered(used, counts, source, pegs, reading);
        }
    }
    const bool wary = (options->pattern_count > 0 && used->moves > 1) || opens_with_strangers(used, reading);
    add_mentioned(reading, counts, wary ? 2 : 1, MAX_PEGS);
}

bool naming_is_settled(const UsedNames *used, const Reading *reading) {
    const Name *names = reading->naming.names.pegs;
    const Rank first = rank_of(name_span(&names[0]));
    const bool at_series_start = first.series != SERIES_NONE && first.place == 0;
    const bool first_seen = names_mentions(&used->pegs, name_span(&names[0])) > 0;
    const bool last_seen = names_mentions(&used->pegs, name_span(&names[reading->naming.pegs - 1])) > 0;
    return reading->naming.peg_order != PEGS_UNORDERED ? first_seen && (at_series_start || last_seen)
                                                       : used->pegs.count >= reading->naming.pegs;
}
