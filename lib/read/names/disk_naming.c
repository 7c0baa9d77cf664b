#include "huger/base/choice.h"
#include "huger/read/names/naming.h"

bool naming_start_disks_at_zero(Names *names) {
    Name *disks = names->disks[PUZZLE_HANOI];
    if (!span_is(name_span(&disks[hanoi_disk(1)]), "1") || !span_is(name_span(&disks[hanoi_disk(2)]), "2")) {
        return false;
    }
    for (uint32_t number = 1; number <= MAX_DISKS; number++) {
        disks[hanoi_disk(number)] = name_in_series(NAMING_NUMBERS, number - 1);
    }
    return true;
}

static size_t count_named(const NameCounts *counts, const Names *names, Puzzle puzzle) {
    size_t named = 0;
    for (size_t i = 0; i < counts->count; i++) {
        named += names_find_disk(names, puzzle, name_span(&counts->names[i])) != DISK_UNKNOWN;
    }
    return named;
}

/* One stray letter among Hanoi's numbers is a mistake, not a pair: both disks of the largest pair move. */
static bool looks_like_huger(const NameCounts *counts, const Names *names) {
    const Name *disks = names->disks[PUZZLE_HUGER];
    return count_named(counts, names, PUZZLE_HUGER) > count_named(counts, names, PUZZLE_HANOI) &&
           2 * count_named(counts, names, PUZZLE_HANOI) <= counts->count + 1 &&
           names_mentions(counts, name_span(&disks[huger_disk(1, COLOUR_GARNET)])) > 0 &&
           names_mentions(counts, name_span(&disks[huger_disk(1, COLOUR_BLACK)])) > 0;
}

/* The smallest disk makes the first move and half of all moves. */
static bool counts_from_zero(const NameCounts *counts) {
    const uint32_t zeros = names_mentions(counts, span_of("0"));
    const uint32_t ones = names_mentions(counts, span_of("1"));
    return zeros > ones || (zeros == ones && span_is(name_span(&counts->names[0]), "0"));
}

/* A name that says its size keeps it. False, unless all of them do. */
static bool name_by_size(const NameCounts *counts, Names *names) {
    static const char *const SIZES[] = {"tiny",  "smallest", "smaller", "small",  "medium",  "middle",
                                        "large", "big",      "larger",  "bigger", "largest", "biggest",
                                        "one",   "two",      "three",   "four",   "five",    "six",
                                        "seven", "eight",    NULL};
    uint32_t used = 0;
    for (size_t i = 0; i < counts->count; i++) {
        const int size = choice_find(name_span(&counts->names[i]), SIZES);
        if (size < 0) {
            return false;
        }
        used |= 1U << size;
    }
    for (size_t i = 0; i < counts->count; i++) {
        const uint32_t smaller = used & ((1U << choice_find(name_span(&counts->names[i]), SIZES)) - 1);
        names->disks[PUZZLE_HANOI][hanoi_disk(1 + (uint32_t)__builtin_popcount(smaller))] = counts->names[i];
    }
    return true;
}

/* From a tower, disks first move in order of size. Letters go on through the alphabet, in either direction.
 */
static void name_by_first_move(const NameCounts *counts, Reading *reading) {
    const Name *first = &counts->names[0];
    const bool lettered = first->size == 1 && is_letter(first->text[0]);
    const int letter = to_lower(first->text[0]) - 'a' + 1;
    const Naming naming = is_upper(first->text[0]) ? NAMING_LETTERS : NAMING_LOWERCASE;
    const bool falling = letter > 1 && counts->count > 1 && counts->names[1].text[0] == first->text[0] - 1;
    const bool alphabet = lettered && (letter == 1 || falling);
    for (int number = 1; number <= MAX_DISKS; number++) {
        Name *name = &reading->naming.names.disks[PUZZLE_HANOI][hanoi_disk((uint32_t)number)];
        const int place = falling ? letter + 1 - number : number;
        if (alphabet && place > 0) {
            *name = name_in_series(naming, (uint32_t)place);
        } else if (!alphabet && (size_t)number <= counts->count) {
            *name = counts->names[number - 1];
        }
    }
    reading->naming.disk_order = DISKS_BY_FIRST_MOVE;
}

void naming_arrange_disks(const UsedNames *used, const ReadOptions *options, Reading *reading) {
    const NameCounts *counts = &used->disks;
    if (counts->count == 0 || reading->states.syntax.kind != CELLS_NONE) {
        return; /* printed states have said more than moves can */
    }
    if (!options->puzzle_fixed && looks_like_huger(counts, &reading->naming.names)) {
        reading->naming.puzzle = PUZZLE_HUGER;
    }
    if (reading->naming.puzzle != PUZZLE_HANOI) {
        return;
    }
    bool numbered = false;
    for (size_t i = 0; i < counts->count; i++) {
        numbered = numbered || span_is_digits(name_span(&counts->names[i]));
    }
    if (counts_from_zero(counts)) {
        if (naming_start_disks_at_zero(&reading->naming.names)) {
            reading->naming.disk_order = DISKS_FROM_ZERO;
        }
    } else if (!numbered && count_named(counts, &reading->naming.names, PUZZLE_HANOI) == 0) {
        reading->naming.disk_order = DISKS_BY_SIZE_WORDS;
        if (!name_by_size(counts, &reading->naming.names)) {
            name_by_first_move(counts, reading);
        }
    }
}
