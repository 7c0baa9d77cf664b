#include "slips.h"
#include "huger/base/memory.h"
#include "huger/input/glyphs.h"

/* Among the words of "Step 1: Move disk 1 from peg 0 to peg 2." */
enum { WORD_STEP = 1, WORD_DISK = 4, WORD_FROM = 7, WORD_TO = 10 };

static const struct {
    const char *mistake;
    const char *advice;
} SLIPS[SLIP_COUNT] = {
    [SLIP_PROMPT] = {"a prompt", "Print no prompt: read the size without asking for it."},
    [SLIP_BANNER] = {"a changed banner", "Start each run with the line \"Starting at\", exactly."},
    [SLIP_ENDING] = {"a changed last line", "End each run with the line \"Done!\", exactly."},
    [SLIP_NO_ENDING] = {"no Done! line", "Print \"Done!\" after the last move of each run."},
    [SLIP_MISSING_LINE] =
        {"a missing line",
         "Print this line too: \"Starting at\", and the three pegs at the start and after each move."},
    [SLIP_EXTRA_LINE] = {"an extra line",
                         "Remove this line. Debugging output belongs on standard error (cerr)."},
    [SLIP_BLANK_LINE] = {"a blank line", "Remove the blank line: end each line with one newline only."},
    [SLIP_NO_NEWLINE] = {"a missing newline", "End this line with a newline."},
    [SLIP_INDENT] = {"spaces at the start", "Start the line as the expected one does, with no other spaces."},
    [SLIP_WORDING] = {"other wording", "Use the assignment's words, as in the expected line."},
    [SLIP_CASE] = {"letter case", "Use capitals and small letters as the expected line does."},
    [SLIP_STEP_NUMBER] = {"step count wrong", "The step number is off. Keep one counter for the whole run, "
                                              "shared by all calls, and start it at 1 for each size."},
    [SLIP_PEG_NAMES] = {"other peg names", "Call the pegs what the expected line does: they count from 0."},
    [SLIP_PUNCTUATION] = {"other punctuation", "Use the expected line's punctuation, and no more."},
    [SLIP_SPACING] = {"other spacing", "Put spaces just where the expected line has them."},
    [SLIP_FULL_STOP] = {"a missing full stop", "End each move's line with a full stop."},
    [SLIP_END_SPACE] = {"a space at the end", "Remove the space at the end of the line."},
};

void slip_explain(Slip slip, Fault *fault) {
    fault->mistake = SLIPS[slip].mistake;
    fault->hint = memory_printf("%s", SLIPS[slip].advice);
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

static Slips slips_of_words(Span wanted, Span got, Slip otherwise) {
    if (count_words(wanted) != count_words(got)) {
        return 1U << otherwise;
    }
    Slips slips = 0;
    for (size_t i = 0; wanted.size > 0 || got.size > 0; i++) {
        Span gaps[2];
        const Span want = take_word(&wanted, &gaps[0]);
        const Span have = take_word(&got, &gaps[1]);
        const bool is_move = otherwise == SLIP_WORDING;
        slips |= slips_of_gap(gaps[0], gaps[1]);
        if (!span_equal(want, have) && (!is_move || i != WORD_DISK || span_alike(want, have))) {
            const bool is_peg = otherwise == SLIP_PEG_NAMES || (is_move && (i == WORD_FROM || i == WORD_TO));
            slips |= 1U << (span_alike(want, have)      ? SLIP_CASE
                            : is_peg                    ? SLIP_PEG_NAMES
                            : is_move && i == WORD_STEP ? SLIP_STEP_NUMBER
                                                        : otherwise);
        }
    }
    return otherwise <= SLIP_ENDING && (slips >> otherwise & 1) != 0 ? 1U << otherwise : slips;
}

static Slips slips_of_state(Span wanted, Span got) {
    if (span_count(got, ':') == 0) {
        return 1U << SLIP_PUNCTUATION;
    }
    const Span labels[] = {span_cut(&wanted, ':'), span_cut(&got, ':')};
    Slips slips = count_words(labels[0]) != count_words(labels[1])
                      ? 1U << SLIP_WORDING
                      : slips_of_words(labels[0], labels[1], SLIP_PEG_NAMES);
    slips |= (Slips)(!span_equal(wanted, got) && span_alike(wanted, got)) << SLIP_CASE;
    slips |= (Slips)((span_count(got, ' ') > 0) != (span_count(wanted, ' ') > 0) &&
                     count_words(got) > (span_count(got, ' ') == 0))
             << SLIP_SPACING;
    for (Span gap; got.size > 0;) {
        take_word(&got, &gap);
        slips |= (Slips)(span_trim(gap).size > 0) << SLIP_PUNCTUATION;
    }
    return slips;
}

Slips slips_between(Span wanted, Span got, EventKind kind) {
    const Span want = span_trim(wanted);
    Span have = span_trim(got);
    Slips slips = (Slips)(span_end(have) < span_end(got)) << SLIP_END_SPACE;
    slips |= (Slips)(have.data - got.data != want.data - wanted.data) << SLIP_INDENT;
    const char *banner = kind == EVENT_BANNER ? span_find(have, "starting") : NULL;
    if (banner != NULL && has_substance(span_between(have.data, banner))) {
        slips |= span_starts(have, "done") ? 0 : 1U << SLIP_PROMPT;
        have = span_between(banner, span_end(have));
    }
    if (kind == EVENT_CELLS) {
        return slips | slips_of_state(want, have);
    }
    return slips | slips_of_words(want, have,
                                  kind == EVENT_BANNER ? SLIP_BANNER
                                  : kind == EVENT_DONE ? SLIP_ENDING
                                                       : SLIP_WORDING);
}
