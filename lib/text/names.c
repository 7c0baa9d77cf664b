#include "huger/text/names.h"

#include "huger/base/unicode.h"

enum { LETTERS = 26 };

const char *const PUZZLE_NAMES[] = {"huger", "hanoi", NULL};

const char *puzzle_unit(Puzzle puzzle, uint64_t size) {
    if (puzzle == PUZZLE_HUGER) {
        return size == 1 ? "pair" : "pairs";
    }
    return size == 1 ? "disk" : "disks";
}

const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

Name name_of(Span text) {
    Name name = {.size = (uint8_t)span_head(text, MAX_NAME_BYTES).size};
    if (name.size > 0) {
        memcpy(name.text, text.data, name.size);
    }
    return name;
}

Name name_in_series(Naming naming, uint32_t number) {
    char text[16];
    char *const end = text + sizeof text;
    char *start = end;
    do {
        if (naming == NAMING_NUMBERS) {
            *--start = (char)('0' + number % 10);
            number /= 10;
        } else {
            *--start = (char)((naming == NAMING_LETTERS ? 'A' : 'a') + (number - 1) % LETTERS);
            number = (number - 1) / LETTERS;
        }
    } while (number > 0);
    return name_of(span_between(start, end));
}

int name_find(const Name *names, size_t count, Span text) {
    int alike = -1;
    for (size_t i = 0; i < count && text.size > 0; i++) {
        if (!span_alike(name_span(&names[i]), text)) {
            continue;
        }
        if (span_equal(name_span(&names[i]), text)) {
            return (int)i;
        }
        alike = alike < 0 ? (int)i : alike;
    }
    return alike;
}

Name default_disk_name(Puzzle puzzle, Disk disk) {
    if (disk < DISK_FIRST || disk > DISK_LAST) {
        return name_of(span_of("?"));
    }
    const bool black = puzzle == PUZZLE_HUGER && disk_colour(disk) == COLOUR_BLACK;
    return name_in_series(black ? NAMING_LETTERS : NAMING_NUMBERS, disk_number(puzzle, disk));
}

void names_default(Names *names) {
    *names = (Names){.most_pegs = MAX_PEGS, .most_size = {MAX_DISKS / 2, MAX_DISKS}};
    for (uint32_t peg = 0; peg < MAX_PEGS; peg++) {
        names->pegs[peg] = name_in_series(NAMING_NUMBERS, peg);
    }
    for (Puzzle puzzle = PUZZLE_HUGER; puzzle < PUZZLE_COUNT; puzzle++) {
        for (uint32_t disk = 0; disk <= DISK_UNKNOWN; disk++) {
            names->disks[puzzle][disk] = default_disk_name(puzzle, (Disk)disk);
        }
    }
}

static void make_printable(Name *names, size_t count) {
    for (Name *name = names; name < names + count; name++) {
        for (Span rest = name_span(name); rest.size > 0;) {
            const size_t at = name->size - rest.size;
            unicode_take(&rest);
            const Span character = span_between(name->text + at, rest.data);
            if (!unicode_is_plain(character)) {
                memset(name->text + at, '?', character.size);
            }
        }
    }
}

void names_make_printable(Names *names) {
    make_printable(names->pegs, MAX_PEGS);
    make_printable(names->disks[PUZZLE_HUGER], LENGTH_OF(names->disks[0]));
    make_printable(names->disks[PUZZLE_HANOI], LENGTH_OF(names->disks[0]));
}

Disk names_find_disk(const Names *names, Puzzle puzzle, Span text) {
    const Disk largest = game_largest_disk((Game){puzzle, names->most_size[puzzle], .pegs = MIN_PEGS});
    const size_t count = (size_t)names->most_size[puzzle] * puzzle_disks_per_size(puzzle);
    const int found = name_find(&names->disks[puzzle][largest], count, text);
    return found < 0 ? DISK_UNKNOWN : (Disk)(largest + found);
}

Disk default_disk_named(Puzzle puzzle, Span text) {
    uint64_t number = 0;
    const bool numbered = span_to_number(text, &number);
    for (size_t i = 0; !numbered && i < text.size; i++) {
        if (puzzle != PUZZLE_HUGER || text.size > 2 || !is_letter(text.data[i])) {
            return DISK_UNKNOWN;
        }
        number = number * LETTERS + (uint64_t)(to_lower(text.data[i]) - 'a' + 1);
    }
    if (number < 1 || number > MAX_DISKS / puzzle_disks_per_size(puzzle)) {
        return DISK_UNKNOWN;
    }
    return puzzle == PUZZLE_HANOI ? hanoi_disk((uint32_t)number)
                                  : huger_disk((uint32_t)number, numbered ? COLOUR_GARNET : COLOUR_BLACK);
}
