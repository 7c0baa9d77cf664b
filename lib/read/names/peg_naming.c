#include "peg_naming.h"

#include "peg_range.h"
#include "peg_roles.h"

static void add_name(NameStyle *naming, Span name, size_t most) {
    if (name.size > 0 && naming->named_pegs < most &&
        name_find(naming->names.pegs, naming->named_pegs, name) < 0) {
        naming->names.pegs[naming->named_pegs++] = name_of(name);
    }
}

static void add_mentioned(NameStyle *naming, const NameCounts *counts, uint32_t least_mentions, size_t most) {
    for (size_t i = 0; i < counts->count; i++) {
        if (counts->mentions[i] >= least_mentions) {
            add_name(naming, name_span(&counts->names[i]), most);
        }
    }
}

static void set_names(NameStyle *naming, const Name *names, size_t pegs) {
    memcpy(naming->names.pegs, names, pegs * sizeof *names);
    naming->pegs = (uint8_t)pegs;
    naming->named_pegs = (uint8_t)pegs;
}

/* The user may have typed "Peg B" where the pattern took "Peg" for wording, so the input's spelling is kept.
 */
static void name_as_given(const ReadOptions *options, const NameCounts *counts, NameStyle *naming) {
    const Name *given = options->peg_names;
    const size_t used_count = MIN(counts->count, MAX_PEGS);
    Name names[MAX_PEGS];
    for (size_t peg = 0; peg < options->peg_name_count; peg++) {
        const int found = name_find_loosely(counts->names, used_count, name_span(&given[peg]));
        const bool is_respelled =
            found >= 0 && name_find(given, options->peg_name_count, name_span(&counts->names[found])) < 0;
        names[peg] = is_respelled ? counts->names[found] : given[peg];
    }
    set_names(naming, names, options->peg_name_count);
}

/* How many pegs the config's names make, or 0 where the input does not use them. */
static size_t configured_pegs(const NameCounts *counts, const Names *names, size_t pegs) {
    size_t mentioned = 0;
    size_t spanned = MIN_PEGS;
    for (size_t peg = 0; peg < (pegs > 0 ? pegs : names->most_pegs); peg++) {
        const uint32_t mentions = names_mentions(counts, name_span(&names->pegs[peg]));
        mentioned += mentions > 0;
        if (mentions >= 2) {
            spanned = MAX(spanned, peg + 1);
        }
    }
    /* The default names are 0, 1, 2..., and an input with numbers may just as well count from 1. */
    const bool are_default =
        span_is(name_span(&names->pegs[0]), "0") && span_is(name_span(&names->pegs[1]), "1");
    const bool are_used = !are_default && mentioned >= MIN(counts->count, MIN_PEGS);
    if (counts->count > 0 && !are_used) {
        return 0;
    }
    return pegs > 0 ? pegs : spanned;
}

/* The peg that the game starts on. A title may pass for the first move, so a source that never comes again is
 * passed over. */
static Span first_source(const UsedNames *used, const ReadOptions *options) {
    if (names_mentions(&used->pegs, name_span(&options->start_peg)) > 0) {
        return name_span(&options->start_peg);
    }
    for (size_t i = 0; i < OPENING_MOVES; i++) {
        const Span source = name_span(&used->opening_sources[i]);
        if (source.size > 0 && (used->moves <= 2 || names_mentions(&used->pegs, source) >= 2)) {
            return source;
        }
    }
    return name_span(&used->opening_sources[0]);
}

/* The source comes first, and then the names that recur. A peg that is never named is called ?, ?2, ?3... */
static void choose_names(const NameCounts *counts, Span source, NameStyle *naming) {
    add_name(naming, source, naming->pegs);
    add_mentioned(naming, counts, 2, naming->pegs);
    add_mentioned(naming, counts, 1, naming->pegs);
    for (char unseen = '1'; naming->named_pegs < naming->pegs; unseen++) {
        const char name[] = {UNSEEN_PEG_MARK, unseen};
        add_name(naming, (Span){name, unseen == '1' ? 1 : 2}, naming->pegs);
    }
}

static PegOrder put_in_order(Name *names, size_t count) {
    if (peg_roles_sort(names, count)) {
        return PEGS_BY_ROLE;
    }
    if (peg_trio_sort(names, count)) {
        return PEGS_IN_ORDER;
    }
    /* 10, 20 and 30 are in order too. */
    const bool are_numbers = series_rank(name_span(names)).series == SERIES_NUMBERS;
    return are_numbers && series_sort(names, count) ? PEGS_IN_ORDER : PEGS_UNORDERED;
}

static void name_outside_any_range(const UsedNames *used, Span source, PegFacts facts, NameStyle *naming) {
    const size_t recurring = MIN(MAX(names_count_recurring(&used->pegs), MIN_PEGS), MAX_PEGS);
    naming->pegs = (uint8_t)(facts.pegs > 0 ? facts.pegs : recurring);
    choose_names(&used->pegs, source, naming);
    Name *names = naming->names.pegs;
    naming->peg_order = put_in_order(names, naming->pegs);
    /* Any goal will do, but a tower looks best travelling to the right. */
    const int last = name_find(names, naming->pegs, name_span(&used->last_target));
    if (naming->peg_order == PEGS_UNORDERED && last > 0 && !facts.are_labels) {
        names_swap(&names[last], &names[naming->pegs - 1]);
    }
}

static bool is_negative_number(Span name) {
    return span_starts(name, "-") && span_is_digits(span_after(name, 1));
}

/* A program that works out its spare peg wrongly goes below 0. So negative numbers are pegs only in a game
 * that starts on one. */
static bool drop_negative_numbers(const NameCounts *counts, Span source, NameCounts *rest) {
    if (!span_is_digits(source)) {
        return false;
    }
    rest->count = 0;
    for (size_t i = 0; i < counts->count; i++) {
        if (!is_negative_number(name_span(&counts->names[i]))) {
            rest->names[rest->count] = counts->names[i];
            rest->mentions[rest->count++] = counts->mentions[i];
        }
    }
    return rest->count < counts->count;
}

static void name_as_used(const UsedNames *used, const ReadOptions *options, PegFacts facts,
                         NameStyle *naming) {
    const Span source = first_source(used, options);
    NameCounts not_negative;
    const bool has_negatives = drop_negative_numbers(&used->pegs, source, &not_negative);
    const NameCounts *counts = has_negatives ? &not_negative : &used->pegs;
    const PegRange range = peg_range_find(counts, (uint32_t)facts.pegs, source);
    if (range.pegs == 0) {
        name_outside_any_range(used, source, facts, naming);
        return;
    }
    Name names[MAX_PEGS];
    peg_range_name(range, counts, names);
    set_names(naming, names, range.pegs);
    /* A tower's first move shows which peg is the first. A move from a scrambled position does not. */
    const bool numbering_is_guessed =
        options->starts_at_position && peg_range_has_two_numberings(range, counts);
    const bool lacks_a_peg = counts->count < range.pegs;
    if (numbering_is_guessed || (has_negatives && lacks_a_peg)) {
        naming->peg_order = PEGS_IN_LIKELY_ORDER;
    }
}

static void name_as_usual(const NameCounts *counts, const ReadOptions *options, NameStyle *naming) {
    const PegRange range = peg_range_usual(counts, options->pegs);
    Name names[MAX_PEGS];
    peg_range_name(range, counts, names);
    set_names(naming, names, range.pegs);
    if (peg_range_has_two_numberings(range, counts) && peg_range_covers(range, counts)) {
        naming->peg_order = PEGS_IN_LIKELY_ORDER;
    }
}

static bool is_stranger(const UsedNames *used, const NameStyle *naming, const Name *name) {
    return names_mentions(&used->pegs, name_span(name)) == 1 &&
           name_find(naming->names.pegs, naming->pegs, name_span(name)) < 0;
}

/* Other names are kept too, so that a move to one of them is refused as "no such peg". But a name that comes
 * only once may be from a line that is no move at all. */
static void add_names_off_the_board(const UsedNames *used, const ReadOptions *options, NameStyle *naming) {
    const bool pattern_may_match_prose = options->pattern_count > 0 && used->moves > 1;
    /* Such a first move is the echo of a call, as in hanoi(4,L). */
    const bool opens_with_strangers = used->moves > 2 &&
                                      is_stranger(used, naming, &used->opening_sources[0]) &&
                                      is_stranger(used, naming, &used->first_target);
    add_mentioned(naming, &used->pegs, pattern_may_match_prose || opens_with_strangers ? 2 : 1, MAX_PEGS);
}

void peg_naming_arrange(const UsedNames *used, const ReadOptions *options, PegFacts facts,
                        NameStyle *naming) {
    const size_t configured = configured_pegs(&used->pegs, options->names, facts.pegs);
    naming->named_pegs = 0;
    naming->peg_order = PEGS_IN_ORDER;
    if (options->peg_name_count > 0) {
        name_as_given(options, &used->pegs, naming);
    } else if (options->is_posed_by_position) {
        name_as_usual(&used->pegs, options, naming);
    } else if (configured > 0) {
        set_names(naming, options->names->pegs, configured);
    } else {
        name_as_used(used, options, facts, naming);
    }
    add_names_off_the_board(used, options, naming);
}
