#include "ink_runs.h"

enum { LONGEST_HOLLOW = 140 };

/* The last cell of a disk that is hollow, as [  2  ] is; `start` where there is none. */
static size_t end_of_hollow(Strip strip, size_t start, const char *paper) {
    static const char OPENERS[] = "[(<{";
    static const char CLOSERS[] = "])>}";
    const uint32_t opener = strip.cells[start];
    if (opener >= 0x80 || !is_one_of((char)opener, OPENERS) || picture_is_paper(paper, opener)) {
        return start;
    }
    const uint32_t closer = (uint32_t)CLOSERS[strchr(OPENERS, (int)opener) - OPENERS];
    const size_t end = MIN(strip.width, start + LONGEST_HOLLOW);
    for (size_t at = start + 1; at < end && strip.cells[at] != opener; at++) {
        if (strip.cells[at] == closer) {
            return at;
        }
    }
    return start;
}

/* The letters and digits in a run. */
typedef struct {
    size_t numbers;
    int64_t last_number;
    uint32_t last_letter; /* or 0 */
    bool has_different_letters;
    bool has_colon;
} InkText;

static InkText text_in(Strip strip, size_t start, size_t end) {
    InkText text = {0};
    for (size_t at = start; at < end; at++) {
        const uint32_t cell = strip.cells[at];
        if (cell_is_digit(cell)) {
            if (at == start || !cell_is_digit(strip.cells[at - 1])) {
                text.numbers++;
                text.last_number = 0;
            }
            text.last_number = 10 * MIN(text.last_number, INT32_MAX) + (int64_t)(cell - '0');
        } else if (cell_is_solid(cell)) {
            text.has_different_letters |= text.last_letter != 0 && text.last_letter != cell;
            text.last_letter = cell;
        }
        text.has_colon |= cell == ':';
    }
    return text;
}

/* A disk may be one letter repeated, or have a word between its edges. */
static bool is_word(Outline outline, InkText text) {
    const bool starts_solid = cell_is_solid(outline.first);
    /* The labels of states and lists, such as "1:" and "2.", also stand in line. */
    const bool ends_as_label =
        text.has_colon || (outline.last < 0x80 && is_one_of((char)outline.last, ".),"));
    if (text.numbers > 1 || (starts_solid && ends_as_label)) {
        return true;
    }
    return text.has_different_letters && (starts_solid || cell_is_solid(outline.last));
}

static InkRun ink_run_of(Strip strip, size_t start, size_t end) {
    const Outline outline = outline_of(strip, start, end - start);
    const InkText text = text_in(strip, start, end);
    const bool has_letters = text.last_letter != 0 && text.last_letter != 'I';
    return (InkRun){.outline = outline,
                    .start = start,
                    .number = text.numbers == 1 ? text.last_number : NO_NUMBER,
                    .is_word = is_word(outline, text),
                    .has_text = has_letters || text.last_number > 0 || text.numbers > 1};
}

static bool is_gap_between_like_marks(Strip strip, size_t at) {
    return at + 1 < strip.width && strip.cells[at - 1] == strip.cells[at + 1];
}

void ink_runs_find(Strip strip, Inking inking, InkRuns *inks) {
    inks->count = 0;
    for (size_t at = 0; at < strip.width && inks->count < MAX_INK_RUNS; at++) {
        if (picture_is_paper(inking.paper, strip.cells[at])) {
            continue;
        }
        const size_t start = at;
        do {
            at = end_of_hollow(strip, at, inking.paper) + 1;
        } while (at < strip.width && (!picture_is_paper(inking.paper, strip.cells[at]) ||
                                      (inking.spaced && is_gap_between_like_marks(strip, at))));
        inks->items[inks->count++] = ink_run_of(strip, start, at);
    }
}

bool ink_run_is_stroke(const InkRun *ink) {
    static const uint32_t STROKES[] = {'|', '!', ':', U'│', U'┃', U'║'};
    for (size_t i = 0; i < LENGTH_OF(STROKES); i++) {
        if (ink->outline.first == STROKES[i]) {
            return ink->outline.width <= 2;
        }
    }
    return false;
}

size_t ink_runs_count_like(const InkRuns *runs, const InkRun *ink) {
    size_t count = 0;
    for (const InkRun *other = runs->items; other < runs->items + runs->count; other++) {
        count += other->outline.hash == ink->outline.hash;
    }
    return count;
}
