#include "disk_naming.h"

#include "huger/input/vocabulary.h"

static size_t count_known(const NameCounts *counts, const Names *names, Puzzle puzzle) {
    size_t known = 0;
    for (size_t i = 0; i < counts->count; i++) {
        known += names_find_disk(names, puzzle, name_span(&counts->names[i])) != DISK_UNKNOWN;
    }
    return known;
}

/* One stray letter among Hanoi's numbers is a mistake. In Huger, both disks of the first pair move, and about
 * half of the names are not Hanoi's. */
static bool looks_like_huger(const NameCounts *counts, const Names *names) {
    const Name *disks = names->disks[PUZZLE_HUGER];
    const size_t of_hanoi = count_known(counts, names, PUZZLE_HANOI);
    const bool moves_first_pair =
        names_mentions(counts, name_span(&disks[huger_disk(1, COLOUR_GARNET)])) > 0 &&
        names_mentions(counts, name_span(&disks[huger_disk(1, COLOUR_BLACK)])) > 0;
    return moves_first_pair && count_known(counts, names, PUZZLE_HUGER) > of_hanoi &&
           2 * of_hanoi <= counts->count + 1;
}

/* The smallest disk makes the first move, and half of all moves. */
static bool counts_from_zero(const NameCounts *counts) {
    const uint32_t zeros = names_mentions(counts, span_of("0"));
    const uint32_t ones = names_mentions(counts, span_of("1"));
    return zeros > ones || (zeros == ones && span_is(name_span(&counts->names[0]), "0"));
}

static bool has_number(const NameCounts *counts) {
    for (size_t i = 0; i < counts->count; i++) {
        if (span_is_digits(name_span(&counts->names[i]))) {
            return true;
        }
    }
    return false;
}

static Name *hanoi_name(Names *names, size_t number) {
    return &names->disks[PUZZLE_HANOI][hanoi_disk((uint32_t)number)];
}

/* False, unless every name says its size. Of two words for one size, such as "big" and "large", the one that
 * moves first is the smaller. */
static bool name_by_size(const NameCounts *counts, Names *names) {
    int sizes[MAX_COUNTED_NAMES];
    for (size_t i = 0; i < counts->count; i++) {
        sizes[i] = word_size(name_span(&counts->names[i]));
        if (sizes[i] < 0) {
            return false;
        }
    }
    for (size_t i = 0; i < counts->count; i++) {
        size_t smaller = 0;
        for (size_t other = 0; other < counts->count; other++) {
            smaller += sizes[other] < sizes[i] || (sizes[other] == sizes[i] && other < i);
        }
        *hanoi_name(names, smaller + 1) = counts->names[i];
    }
    return true;
}

/* Letters go on through the alphabet, forwards from A or backwards to it. False for any other names. */
static bool name_by_alphabet(const NameCounts *counts, Names *names) {
    const Name *first = &counts->names[0];
    if (first->size != 1 || !is_letter(first->text[0])) {
        return false;
    }
    const uint32_t first_letter = (uint32_t)(to_lower(first->text[0]) - 'a' + 1);
    const Naming letters = is_upper(first->text[0]) ? NAMING_LETTERS : NAMING_LOWERCASE;
    if (first_letter == 1) {
        for (uint32_t number = 1; number <= MAX_DISKS; number++) {
            *hanoi_name(names, number) = name_in_series(letters, number);
        }
        return true;
    }
    const bool goes_backwards = counts->count > 1 && counts->names[1].text[0] == first->text[0] - 1;
    if (goes_backwards) {
        for (uint32_t number = 1; number <= first_letter; number++) {
            *hanoi_name(names, number) = name_in_series(letters, first_letter + 1 - number);
        }
    }
    return goes_backwards;
}

/* From a tower, the disks first move in order of size. */
static void name_by_first_move(const NameCounts *counts, Names *names) {
    if (name_by_alphabet(counts, names)) {
        return;
    }
    for (size_t i = 0; i < MIN(counts->count, MAX_DISKS); i++) {
        *hanoi_name(names, i + 1) = counts->names[i];
    }
}

void disk_naming_arrange(const NameCounts *counts, const ReadOptions *options, NameStyle *naming) {
    Names *names = &naming->names;
    if (counts->count == 0) {
        return;
    }
    if (!options->puzzle_fixed && looks_like_huger(counts, names)) {
        naming->puzzle = PUZZLE_HUGER;
    }
    /* A problem's position has named its disks. */
    if (naming->puzzle != PUZZLE_HANOI || options->is_posed_by_position) {
        return;
    }
    if (counts_from_zero(counts)) {
        naming_count_disks_from_zero(naming);
        return;
    }
    if (has_number(counts) || count_known(counts, names, PUZZLE_HANOI) > 0) {
        return;
    }
    if (name_by_size(counts, names)) {
        naming->disk_order = DISKS_BY_SIZE_WORDS;
    } else {
        name_by_first_move(counts, names);
        naming->disk_order = DISKS_BY_FIRST_MOVE;
    }
}
