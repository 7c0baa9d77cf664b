#include "huger/check/aspects/flaws.h"

#include "huger/base/memory.h"
#include "huger/input/lines.h"
#include "huger/text/template.h"

#include <stdlib.h>

static const struct {
    const char *mistake;
    const char *advice;
} FLAWS[FLAW_COUNT] = {
    [FLAW_PROMPT] = {"a prompt", "Do not print a question or a prompt. Just read the size."},
    [FLAW_BANNER] = {"a changed first line", "Start each game with the line \"%s\", exactly."},
    [FLAW_ENDING] = {"a changed last line", "End each game with the line \"%s\", exactly."},
    [FLAW_NO_ENDING] = {"no closing line", "Print \"%s\" after the last move of each game."},
    [FLAW_MISSING_LINE] = {"a missing line",
                           "Print the line \"%s\" here too, and the matching line in every such place."},
    [FLAW_EXTRA_LINE] =
        {"an extra line",
         "Remove this line. If it is for debugging, print it to standard error, which is not graded."},
    [FLAW_BLANK_LINE] = {"a blank line", "Remove the blank line. End each line with just one newline."},
    [FLAW_NO_NEWLINE] = {"a missing newline", "End this line with a newline."},
    [FLAW_INDENT] = {"spaces at the start", "Start the line as the expected one does, with no other spaces."},
    [FLAW_WORDING] = {"other wording", "Use the assignment's words, as in the expected line."},
    [FLAW_CASE] = {"letter case", "Use capitals and small letters as the expected line does."},
    [FLAW_STEP_NUMBER] = {"a wrong step number",
                          "The step number is off. Keep one counter for the whole game, "
                          "shared by all calls, and start it at 1 for each size."},
    [FLAW_PEG_NAMES] = {"other peg names", "Give the pegs the same names as in the expected line."},
    [FLAW_PUNCTUATION] = {"other punctuation", "Use the expected line's punctuation, and no more."},
    [FLAW_SPACING] = {"other spacing", "Put spaces just where the expected line has them."},
    [FLAW_FULL_STOP] = {"a missing full stop", "End the line with a full stop."},
    [FLAW_END_SPACE] = {"a space at the end", "Remove the space at the end of the line."},
};

bool flaw_is_extra_line(const Fault *fault) {
    return fault->mistake == FLAWS[FLAW_EXTRA_LINE].mistake;
}

void flaw_explain(Flaw flaw, Fault *fault) {
    const bool lacks_done = flaw == FLAW_NO_ENDING && strcmp(fault->expected, "Done!") == 0;
    fault->mistake = lacks_done ? "no Done! line" : FLAWS[flaw].mistake;
    Span expected = span_of(fault->expected);
    const bool shows_newline = strstr(fault->expected, "\\n") != NULL;
    if (shows_newline) {
        expected.size -= strlen("\\n");
    }
    char *line = memory_string(expected);
    fault->hint = memory_printf(FLAWS[flaw].advice, line);
    free(line);
}

Flaw flaw_of_extra(Span got) {
    enum { LONGEST_BARE_PROMPT = 3 }; /* ">>>" */
    got = span_trim(got);
    if (got.size == 0) {
        return FLAW_BLANK_LINE;
    }
    Span rest = got;
    const bool opens_as_prompt = (word_senses(glyphs_take_run(&rest)) & SENSE_PROMPT) != 0;
    const bool is_rule = got.size > LONGEST_BARE_PROMPT && !has_substance(got);
    const bool ends_as_prompt = may_end_prompt(got.data[got.size - 1]) && !is_rule;
    return opens_as_prompt || ends_as_prompt ? FLAW_PROMPT : FLAW_EXTRA_LINE;
}

/* A run of letters and digits, and the gap before it. */
typedef struct {
    Span gap;
    Span text; /* empty at the end of a line */
} LineWord;

static LineWord take_word(Span *line) {
    const char *gap_start = line->data;
    while (line->size > 0 && !glyph_is_solid(glyph_peek(*line))) {
        glyph_take(line);
    }
    const char *start = line->data;
    while (glyph_is_solid(glyph_peek(*line))) {
        glyph_take(line);
    }
    return (LineWord){span_between(gap_start, start), span_between(start, line->data)};
}

static size_t count_words(Span line) {
    size_t count = 0;
    while (take_word(&line).text.size > 0) {
        count++;
    }
    return count;
}

/* A line that the template wrote, with a mark for each byte that says which field it came from. */
typedef struct {
    Span text;
    const char *marks;
} WantedLine;

static Field field_of(WantedLine wanted, Span word) {
    return mark_field(wanted.marks[span_end(word) - 1 - wanted.text.data]);
}

static Flaws flaws_of_gap(Span wanted, Span got) {
    if (span_equal(wanted, got)) {
        return NO_FLAWS;
    }
    if (span_equal(span_trim(wanted), span_trim(got))) {
        return flaw_bit(FLAW_SPACING);
    }
    return flaw_bit(span_is(wanted, ".") && got.size == 0 ? FLAW_FULL_STOP : FLAW_PUNCTUATION);
}

static Flaws flaws_of_word(Span wanted, Field field, Span got, Flaw of_other_words) {
    if (span_equal(wanted, got)) {
        return NO_FLAWS;
    }
    if (span_alike(wanted, got)) {
        return flaw_bit(FLAW_CASE);
    }
    switch (field) {
    case FIELD_NONE:
        return flaw_bit(of_other_words);
    case FIELD_STEP:
        return flaw_bit(FLAW_STEP_NUMBER);
    case FIELD_FROM:
    case FIELD_TO:
    case FIELD_PEG:
        return flaw_bit(FLAW_PEG_NAMES);
    default:
        return NO_FLAWS; /* Another disk or count is a fault of another aspect. */
    }
}

static Flaws flaws_of_words(WantedLine wanted, Span got, Flaw of_other_words) {
    if (count_words(wanted.text) != count_words(got)) {
        return flaw_bit(of_other_words);
    }
    Flaws flaws = NO_FLAWS;
    for (Span rest = wanted.text; rest.size > 0 || got.size > 0;) {
        const LineWord want = take_word(&rest);
        const LineWord have = take_word(&got);
        flaws |= flaws_of_gap(want.gap, have.gap);
        if (want.text.size > 0) {
            flaws |= flaws_of_word(want.text, field_of(wanted, want.text), have.text, of_other_words);
        }
    }
    /* A banner or an ending in other words is to be replaced as a whole. */
    const bool is_replaced = of_other_words != FLAW_WORDING && (flaws & flaw_bit(of_other_words));
    return is_replaced ? flaw_bit(of_other_words) : flaws;
}

static bool has_punctuation_of(Span text, Span other) {
    for (size_t i = 0; i < other.size; i++) {
        const char c = other.data[i];
        const bool is_punctuation = c > ' ' && c <= '~' && !is_letter(c) && !is_digit(c);
        if (is_punctuation && memchr(text.data, c, text.size) == NULL) {
            return false;
        }
    }
    return true;
}

/* Compares a peg's label word for word, and takes it off `got`. */
static Flaws flaws_of_label(WantedLine label, Span *got) {
    const bool is_one_word = count_words(label.text) == 1;
    Flaws flaws = NO_FLAWS;
    Span rest = label.text;
    for (Span want = take_word(&rest).text; want.size > 0; want = take_word(&rest).text) {
        const Span have = take_word(got).text;
        /* As "Peg" is, in "Peg 0:" for "0:". */
        const bool is_added_noun =
            have.size > MAX(2, want.size) && !is_digit(have.data[0]) && has_substance(*got);
        if (!is_added_noun) {
            flaws |= flaws_of_word(want, field_of(label, want), have, FLAW_WORDING);
            continue;
        }
        flaws |= flaw_bit(FLAW_WORDING);
        if (is_one_word) {
            take_word(got);
        }
    }
    return flaws;
}

/* The disks may be wrong too, so they are compared only in their spacing and punctuation. */
static Flaws flaws_of_state(WantedLine wanted, Span got) {
    WantedLine label = {span_head(wanted.text, 0), wanted.marks};
    while (label.text.size < wanted.text.size && mark_field(wanted.marks[label.text.size]) != FIELD_DISKS) {
        label.text.size++;
    }
    Span disks = got;
    Flaws flaws = flaws_of_label(label, &disks);
    if (!has_punctuation_of(wanted.text, got) || !has_punctuation_of(got, wanted.text)) {
        flaws |= flaw_bit(FLAW_PUNCTUATION);
    }
    if (!span_equal(wanted.text, got) && span_alike(wanted.text, got)) {
        flaws |= flaw_bit(FLAW_CASE);
    }
    const bool has_spaces = span_count(disks, ' ') > 0;
    const bool wants_spaces = span_count(span_after(wanted.text, MAX(label.text.size, 1) - 1), ' ') > 0;
    /* One disk alone needs no space, so it shows nothing by lacking one. */
    const size_t disks_to_show_it = has_spaces ? 1 : 2;
    if (has_spaces != wants_spaces && count_words(disks) >= disks_to_show_it) {
        return flaws | flaw_bit(FLAW_SPACING);
    }
    return flaws != NO_FLAWS ? flaws : flaws_of_words(wanted, got, FLAW_WORDING) & flaw_bit(FLAW_SPACING);
}

static bool has_word(Span line, Span word) {
    for (Span other = take_word(&line).text; other.size > 0; other = take_word(&line).text) {
        if (span_alike(word, other)) {
            return true;
        }
    }
    return false;
}

bool flaws_are_slight(Span wanted, Span got) {
    size_t count = 0;
    size_t shared = 0;
    for (Span word = take_word(&wanted).text; word.size > 0; word = take_word(&wanted).text) {
        count++;
        shared += has_word(got, word);
    }
    return 2 * shared > count && 2 * shared > count_words(got);
}

static Flaws flaws_of_margins(Span wanted, Span got) {
    const Span want = span_trim(wanted);
    const Span have = span_trim(got);
    Flaws flaws = NO_FLAWS;
    if (have.data - got.data != want.data - wanted.data) {
        flaws |= flaw_bit(FLAW_INDENT);
    }
    const ptrdiff_t extra_at_end = (span_end(got) - span_end(have)) - (span_end(wanted) - span_end(want));
    if (extra_at_end != 0) {
        flaws |= flaw_bit(extra_at_end > 0 ? FLAW_END_SPACE : FLAW_SPACING);
    }
    return flaws;
}

/* The size of a prompt that stands before the wanted line's first word, or 0. */
static size_t prompt_size(Span wanted, Span got, EventKind kind) {
    enum { SHORTEST_TELLING_WORD = 3 };
    const LineWord first = take_word(&wanted);
    if (first.gap.size > 0 || first.text.size < SHORTEST_TELLING_WORD) {
        return 0;
    }
    const Name word = name_of(first.text);
    const char *start = span_find(got, word.text);
    if (start == NULL) {
        return 0;
    }
    const Span lead = span_between(got.data, start);
    const bool is_prompt =
        has_substance(lead) && (kind == EVENT_BANNER || flaw_of_extra(lead) == FLAW_PROMPT);
    return is_prompt ? lead.size : 0;
}

static Flaw flaw_of_other_words(EventKind kind) {
    if (kind == EVENT_BANNER) {
        return FLAW_BANNER;
    }
    return kind == EVENT_DONE ? FLAW_ENDING : FLAW_WORDING;
}

Flaws flaws_between(Span wanted, const char *marks, Span got, EventKind kind) {
    Flaws flaws = flaws_of_margins(wanted, got);
    const WantedLine want = {span_trim(wanted), marks + (span_trim(wanted).data - wanted.data)};
    const Span have = span_trim(got);
    if (kind == EVENT_CELLS) {
        return flaws | flaws_of_state(want, have);
    }
    const size_t prompt = prompt_size(want.text, have, kind);
    if (prompt > 0) {
        flaws |= flaw_bit(FLAW_PROMPT);
    }
    return flaws | flaws_of_words(want, span_after(have, prompt), flaw_of_other_words(kind));
}
