#include "disk_text.h"

#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"

bool disk_text_is_separator(Span run) {
    static const char SEPARATORS[] = ",;|[](){}<>'\"-_.*`—–∅·";
    return !has_substance(run) && memmem(SEPARATORS, sizeof SEPARATORS - 1, run.data, run.size) != NULL;
}

bool disk_text_is_padding(Span run) {
    return run.size > 2 && (word_senses(run) & (SENSE_EMPTY | SENSE_DISK));
}

/* A config's name may be several words, and names may run together. */
static bool is_part_of_configured_name(Span word, const Names *names) {
    const Name part = name_of(word);
    for (Puzzle puzzle = PUZZLE_HUGER; puzzle < PUZZLE_COUNT; puzzle++) {
        for (size_t disk = DISK_FIRST; disk <= DISK_LAST; disk++) {
            const Span name = name_span(&names->disks[puzzle][disk]);
            const bool is_telling = name.size > 2 || (uint8_t)name.data[0] >= 0x80;
            if (is_telling && (span_find(name, part.text) != NULL || span_starts(word, name.data))) {
                return true;
            }
        }
    }
    return false;
}

/* Huger's black disks are letters, and run together: in rising order where they are right, as in "abd". */
static bool could_be_lettered_disks(Span run) {
    bool rise = true;
    bool are_capitals = true;
    for (size_t i = 0; i < run.size; i++) {
        const char c = run.data[i];
        rise = rise && is_letter(c) && (i == 0 || to_lower(run.data[i - 1]) < to_lower(c));
        are_capitals = are_capitals && is_upper(c);
    }
    return rise || are_capitals;
}

static bool is_plausible_run(Span run, const Names *names) {
    if (is_digit(run.data[0]) || could_be_lettered_disks(run) || disk_text_is_separator(run)) {
        return true;
    }
    return has_substance(run) && (disk_text_is_padding(run) || is_part_of_configured_name(run, names));
}

bool disk_text_is_plausible(Span text, const Names *names) {
    for (Span run; glyphs_next_run(&text, &run);) {
        if (!is_plausible_run(run, names)) {
            return false;
        }
    }
    return true;
}

bool disk_text_is_whole_line(Span line, const Names *names) {
    Span rest = line;
    for (Span run; glyphs_next_run(&rest, &run);) {
        const bool is_word = run.size > 1 && is_letter(run.data[0]);
        if (is_word && !disk_text_is_padding(run)) {
            return false;
        }
    }
    return has_substance(line) && disk_text_is_plausible(line, names);
}
