#include "huger/fit/state_phrases.h"

static void keep(char *kept, Span phrase) {
    phrase = span_head(phrase, MAX_PHRASE_BYTES);
    if (phrase.size > 0) {
        memcpy(kept, phrase.data, phrase.size);
    }
    kept[phrase.size] = '\0';
}

void state_phrase_set(Template *template, Phrase phrase, Span before, const char *middle, Span after) {
    Buffer text = {0};
    phrase_add_text(&text, before);
    buffer_text(&text, middle);
    phrase_add_text(&text, after);
    keep(template->phrases[phrase], buffer_span(&text));
    const bool is_usual = phrase != PHRASE_BETWEEN_DISKS &&
                          strcmp(template->phrases[phrase], ASSIGNED_TEMPLATE.phrases[phrase]) == 0;
    template->given = (template->given & ~(1U << phrase)) | (uint32_t)!is_usual << phrase;
    buffer_free(&text);
}

static bool take_ending(Span *text, Span ending) {
    const bool found =
        text->size >= ending.size && span_equal(span_after(*text, text->size - ending.size), ending);
    text->size -= found ? ending.size : 0;
    return found;
}

/* What two texts share at one end, within a line and short of any field. Spaces count only at a line's edge.
 */
static Span shared_edge(Span text, Span other, bool at_the_end) {
    size_t size = 0;
    size_t solid = 0;
    for (; size < MIN(text.size, other.size); size++) {
        const char c = text.data[at_the_end ? text.size - 1 - size : size];
        if (c != other.data[at_the_end ? other.size - 1 - size : size] || is_one_of(c, "\n{}")) {
            break;
        }
        solid = c == ' ' ? solid : size + 1;
    }
    size = size < text.size && text.data[at_the_end ? text.size - 1 - size : size] == '\n' ? size : solid;
    return at_the_end ? span_after(text, text.size - size) : span_head(text, size);
}

static void add_disks(Buffer *phrase, int32_t width) {
    buffer_printf(phrase, width == 0 ? "{disks}" : "{disks:%d}", width);
}

/* Whether each peg's text ends in its name, where they are `labelled`, and then `tail`, and whether what
 * comes before that is the same between any two pegs. Sets what comes before it for the first peg, and for
 * the others. */
static bool end_alike(const Span *texts, const Names *names, size_t pegs, bool labelled, Span tail,
                      Span *first, Span *middle) {
    for (size_t peg = 0; peg < pegs; peg++) {
        Span text = texts[peg];
        const Span name = labelled ? name_span(&names->pegs[peg]) : span_of("");
        if (!take_ending(&text, tail) || !take_ending(&text, name) ||
            (peg > 1 && !span_equal(text, *middle))) {
            return false;
        }
        if (peg == 0) {
            *first = text;
        } else {
            *middle = text;
        }
    }
    return true;
}

/* `texts` stand before each peg's disks and after the last. Where they differ only in the pegs' names, one
 * phrase serves all, and the first and last lose what it takes. */
static bool part_alike(Template *template, const Names *names, size_t pegs, const int32_t *widths,
                       Span *texts) {
    for (size_t peg = 1; peg < pegs; peg++) {
        if (widths[peg] != widths[0]) {
            return false;
        }
    }
    const bool labelled = !span_equal(texts[1], texts[2]);
    Span tail = span_after(texts[1], texts[1].size);
    Span middle = texts[1];
    Span first = texts[0];
    while (!end_alike(texts, names, pegs, labelled, tail, &first, &middle)) {
        if (tail.size == texts[1].size) {
            return false;
        }
        tail = span_between(tail.data - 1, span_end(tail));
    }
    const Span opener = shared_edge(middle, first, true);
    middle.size -= opener.size;
    const Span closer = shared_edge(middle, texts[pegs], false);
    Buffer peg = {0};
    buffer_printf(&peg, "%.*s%s%.*s", (int)opener.size, opener.data, labelled ? "{peg}" : "", (int)tail.size,
                  tail.data);
    add_disks(&peg, widths[0]);
    buffer_add(&peg, closer);
    keep(template->phrases[PHRASE_PEG], buffer_span(&peg));
    keep(template->phrases[PHRASE_BETWEEN_PEGS], span_after(middle, closer.size));
    texts[0] = span_head(first, first.size - opener.size);
    texts[pegs] = span_after(texts[pegs], closer.size);
    buffer_free(&peg);
    return true;
}

static void part_singly(Template *template, size_t pegs, const int32_t *widths, const Span *texts) {
    Buffer phrase = {0};
    for (size_t peg = 0; peg < pegs; peg++, phrase.size = 0) {
        if (peg > 0) {
            buffer_add(&phrase, texts[peg]);
        }
        add_disks(&phrase, widths[peg]);
        keep(template->own_pegs[peg], buffer_span(&phrase));
    }
    template->own_peg_count = pegs;
    keep(template->phrases[PHRASE_BETWEEN_PEGS], span_of(""));
    buffer_free(&phrase);
}

bool state_phrases_part(Template *template, const Names *names, size_t pegs, const int32_t *widths,
                        Buffer *phrase) {
    Buffer whole = *phrase;
    Span rest = buffer_span(&whole);
    const size_t marks = span_count(rest, DISKS_MARK);
    Span texts[MAX_PEGS + 1] = {{0}};
    for (size_t peg = 0; peg <= pegs; peg++) {
        texts[peg] = peg == 0 || peg + marks > pegs ? span_cut(&rest, DISKS_MARK) : span_head(rest, 0);
    }
    if (pegs < MIN_PEGS || marks < pegs || !part_alike(template, names, pegs, widths, texts)) {
        part_singly(template, pegs, widths, texts);
    }
    template->given |=
        1U << PHRASE_PEG | (uint32_t)(strcmp(template->phrases[PHRASE_BETWEEN_PEGS], "\n") != 0)
                               << PHRASE_BETWEEN_PEGS;
    *phrase = (Buffer){0};
    buffer_printf(phrase, "%.*s{state}%.*s", (int)texts[0].size, texts[0].data, (int)texts[pegs].size,
                  texts[pegs].data);
    bool valid = true;
    for (Phrase part = PHRASE_PEG; part < PHRASE_COUNT; part++) {
        valid = valid && phrase_check(span_of(template->phrases[part]), part, &whole);
    }
    for (size_t peg = 0; peg < template->own_peg_count; peg++) {
        valid = valid && phrase_check(span_of(template->own_pegs[peg]), PHRASE_PEG, &whole);
    }
    buffer_free(&whole);
    return valid;
}
