#include "huger/check/aspects/slips.h"
#include "huger/base/memory.h"
#include "huger/input/glyphs.h"
#include "huger/text/template.h"

#include <stdlib.h>

static const struct {
    const char *mistake;
    const char *advice;
} SLIPS[SLIP_COUNT] = {
    [SLIP_PROMPT] = {"a prompt", "Print no prompt: read the size without asking for it."},
    [SLIP_BANNER] = {"a changed banner", "Start each run with the line \"%s\", exactly."},
    [SLIP_ENDING] = {"a changed last line", "End each run with the line \"%s\", exactly."},
    [SLIP_NO_ENDING] = {"no closing line", "Print \"%s\" after the last move of each run."},
    [SLIP_MISSING_LINE] = {"a missing line", "Print the line \"%s\" too, and its like wherever it is due."},
    [SLIP_EXTRA_LINE] = {"an extra line", "Remove this line. Debugging output belongs on standard error."},
    [SLIP_BLANK_LINE] = {"a blank line", "Remove the blank line: end each line with one newline only."},
    [SLIP_NO_NEWLINE] = {"a missing newline", "End this line with a newline."},
    [SLIP_INDENT] = {"spaces at the start", "Start the line as the expected one does, with no other spaces."},
    [SLIP_WORDING] = {"other wording", "Use the assignment's words, as in the expected line."},
    [SLIP_CASE] = {"letter case", "Use capitals and small letters as the expected line does."},
    [SLIP_STEP_NUMBER] = {"step count wrong", "The step number is off. Keep one counter for the whole run, "
                                              "shared by all calls, and start it at 1 for each size."},
    [SLIP_PEG_NAMES] = {"other peg names", "Call the pegs what the expected line does."},
    [SLIP_PUNCTUATION] = {"other punctuation", "Use the expected line's punctuation, and no more."},
    [SLIP_SPACING] = {"other spacing", "Put spaces just where the expected line has them."},
    [SLIP_FULL_STOP] = {"a missing full stop", "End the line with a full stop."},
    [SLIP_END_SPACE] = {"a space at the end", "Remove the space at the end of the line."},
};

void slip_explain(Slip slip, Fault *fault) {
    fault->mistake = slip == SLIP_NO_ENDING && strcmp(fault->expected, "Done!") == 0 ? "no Done! line"
                                                                                     : SLIPS[slip].mistake;
    char *line =
        memory_string(span_head(span_of(fault->expected),
                                strlen(fault->expected) - (strstr(fault->expected, "\\n") != NULL ? 2 : 0)));
    fault->hint = memory_printf(SLIPS[slip].advice, line);
    free(line);
}

Slip slip_of_extra(Span got) {
    got = span_trim(got);
    return got.size == 0                                                           ? SLIP_BLANK_LINE
           : is_one_of(got.data[got.size - 1], "?:>") || span_starts(got, "enter") ? SLIP_PROMPT
                                                                                   : SLIP_EXTRA_LINE;
}

/* Takes the next run of letters and digits off the text, and sets what stood before it. */
static Span take_word(Span *text, Span *gap) {
    const char *start = text->data;
    while (text->size > 0 && !glyph_is_solid(glyph_peek(*text))) {
        glyph_take(text);
    }
    *gap = span_between(start, text->data);
    for (start = text->data; glyph_is_solid(glyph_peek(*text));) {
        glyph_take(text);
    }
    return span_between(start, text->data);
}

static size_t count_words(Span text) {
    size_t count = 0;
    for (Span gap; take_word(&text, &gap).size > 0;) {
        count++;
    }
    return count;
}

static Slips slips_of_gap(Span wanted, Span got) {
    return span_equal(wanted, got)                         ? 0
           : span_equal(span_trim(wanted), span_trim(got)) ? 1U << SLIP_SPACING
           : span_is(wanted, ".") && got.size == 0         ? 1U << SLIP_FULL_STOP
                                                           : 1U << SLIP_PUNCTUATION;
}

/* Another disk or count is a fault of another aspect. */
static Slips slips_of_word(Span want, Field field, Span have, Slip otherwise) {
    return span_equal(want, have)                                           ? 0
           : span_alike(want, have)                                         ? 1U << SLIP_CASE
           : field == FIELD_STEP                                            ? 1U << SLIP_STEP_NUMBER
           : field == FIELD_FROM || field == FIELD_TO || field == FIELD_PEG ? 1U << SLIP_PEG_NAMES
           : field == FIELD_NONE                                            ? 1U << otherwise
                                                                            : 0;
}

static Slips slips_of_words(Span wanted, const char *marks, Span got, Slip otherwise) {
    if (count_words(wanted) != count_words(got)) {
        return 1U << otherwise;
    }
    Slips slips = 0;
    for (const char *start = wanted.data; wanted.size > 0 || got.size > 0;) {
        Span gaps[2];
        const Span want = take_word(&wanted, &gaps[0]);
        const Span have = take_word(&got, &gaps[1]);
        slips |= slips_of_gap(gaps[0], gaps[1]);
        slips |= want.size == 0
                     ? 0
                     : slips_of_word(want, mark_field(marks[span_end(want) - 1 - start]), have, otherwise);
    }
    return otherwise <= SLIP_ENDING && (slips >> otherwise & 1) != 0 ? 1U << otherwise : slips;
}

/* A bit for each mark of ASCII that the text has. */
static uint64_t marks_in(Span text) {
    uint64_t marks = 0;
    for (size_t i = 0; i < text.size; i++) {
        const char c = text.data[i];
        marks |= c > ' ' && !is_letter(c) && !is_digit(c) ? UINT64_C(1) << (c < '@'   ? c - ' '
                                                                            : c < '`' ? c - '@' + ' '
                                                                                      : c - '`' + ' ' + 4) %
                                                                               64
                                                          : 0;
    }
    return marks;
}

/* The disks may be wrong too, so only the label is compared word for word. */
static Slips slips_of_state(Span wanted, const char *marks, Span got) {
    size_t size = 0;
    while (size < wanted.size && mark_field(marks[size]) != FIELD_DISKS) {
        size++;
    }
    Slips slips = (Slips)(marks_in(wanted) != marks_in(got)) << SLIP_PUNCTUATION;
    slips |= (Slips)(!span_equal(wanted, got) && span_alike(wanted, got)) << SLIP_CASE;
    Span rest = got;
    for (Span label = span_head(wanted, size), gap, want; (want = take_word(&label, &gap)).size > 0;) {
        const Span have = take_word(&rest, &gap);
        const bool is_noun =
            have.size > 2 && have.size > want.size && has_substance(rest) && !is_digit(*have.data);
        slips |= is_noun ? 1U << SLIP_WORDING
                         : slips_of_word(want, mark_field(marks[span_end(want) - 1 - wanted.data]), have,
                                         SLIP_WORDING);
        rest = is_noun && count_words(span_head(wanted, size)) == 1
                   ? span_after(
                         rest, (size_t)(span_end(take_word(&(Span){rest.data, rest.size}, &gap)) - rest.data))
                   : rest;
    }
    const Span disks = span_after(wanted, size);
    const bool is_spaced = span_count(rest, ' ') > 0;
    const bool was_spaced = span_count(disks, ' ') > 0 || (size > 0 && wanted.data[size - 1] == ' ');
    return slips | (Slips)((is_spaced != was_spaced && count_words(rest) > !is_spaced) ||
                           (slips == 0 && count_words(wanted) == count_words(got) &&
                            (slips_of_words(wanted, marks, got, SLIP_WORDING) & 1U << SLIP_SPACING)))
                       << SLIP_SPACING;
}

bool slips_are_slight(Span wanted, Span got) {
    const size_t count = count_words(wanted);
    size_t shared = 0;
    for (Span gap, word; (word = take_word(&wanted, &gap)).size > 0;) {
        bool found = false;
        for (Span rest = got, other; !found && (other = take_word(&rest, &gap)).size > 0;) {
            found = span_alike(word, other);
        }
        shared += found;
    }
    return 2 * shared > count && 2 * shared > count_words(got);
}

Slips slips_between(Span wanted, const char *marks, Span got, EventKind kind) {
    const Span want = span_trim(wanted);
    Span have = span_trim(got);
    const Span ends[] = {span_between(span_end(want), span_end(wanted)),
                         span_between(span_end(have), span_end(got))};
    Slips slips = ends[0].size == ends[1].size
                      ? 0
                      : 1U << (ends[1].size > ends[0].size ? SLIP_END_SPACE : SLIP_SPACING);
    slips |= (Slips)(have.data - got.data != want.data - wanted.data) << SLIP_INDENT;
    marks += want.data - wanted.data;
    Span gap;
    const Name first = name_of(take_word(&(Span){want.data, want.size}, &gap));
    const char *start =
        kind == EVENT_CELLS || first.size < 3 || gap.size > 0 ? NULL : span_find(have, first.text);
    const Span lead = span_between(have.data, start != NULL ? start : have.data);
    if (has_substance(lead) && (kind == EVENT_BANNER || slip_of_extra(lead) == SLIP_PROMPT)) {
        slips |= 1U << SLIP_PROMPT;
        have = span_after(have, lead.size);
    }
    if (kind == EVENT_CELLS) {
        return slips | slips_of_state(want, marks, have);
    }
    return slips | slips_of_words(want, marks, have,
                                  kind == EVENT_BANNER ? SLIP_BANNER
                                  : kind == EVENT_DONE ? SLIP_ENDING
                                                       : SLIP_WORDING);
}
