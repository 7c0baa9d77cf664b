#include "huger/read/moves/planner.h"

#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"

enum { MAX_WORDS = 8 };

/* The letters of a name such as d1 or disk-2, or nothing for any other word. */
static Span stem_of(Span word) {
    size_t size = 0;
    while (size < word.size && is_letter(word.data[size])) {
        size++;
    }
    return span_head(word, span_is_digits(span_after(word, size)) ? size : 0);
}

/* Finds "verb d1 x y" at the end of a line's words, and says whether x or y is a disk too. */
static bool find_action(Span line, Span *verb, Span *stem, bool *rests_on_disk, bool *between_pegs) {
    Span words[MAX_WORDS];
    size_t count = 0;
    for (Span word; count < MAX_WORDS && span_next_field(&line, " \t(),:[]", &word);) {
        if (is_letter(word.data[0])) {
            words[count++] = word;
        }
    }
    if (count < 4 || count > 5) {
        return false;
    }
    const Span *action = &words[count - 4];
    *verb = action[0];
    *stem = stem_of(action[1]);
    *rests_on_disk = span_alike(*stem, stem_of(action[2])) || span_alike(*stem, stem_of(action[3]));
    *between_pegs = stem_of(action[2]).size > 0 && span_alike(stem_of(action[2]), stem_of(action[3]));
    return stem->size > 0 && !(word_senses(*verb) & SENSE_FROM) && !(word_senses(action[2]) & SENSE_TO) &&
           stem_of(*verb).size == 0;
}

static size_t count_actions(Span window) {
    size_t count = 0;
    Span verb;
    Span stem;
    for (bool ignored; window.size > 0 && count < 2;) {
        count += find_action(span_cut(&window, '\n'), &verb, &stem, &ignored, &ignored);
    }
    return count;
}

bool planner_learn(Span window, Pattern *pattern) {
    const size_t actions = count_actions(window);
    const bool one_disk = actions == 1;
    while (actions > 0 && window.size > 0) {
        Span verb;
        Span stem;
        bool rests_on_disk = false;
        bool between_pegs = false;
        if (!find_action(span_cut(&window, '\n'), &verb, &stem, &rests_on_disk, &between_pegs) ||
            !(rests_on_disk || (one_disk && between_pegs))) {
            continue;
        }
        const Span opener = span_trim(span_between(span_end(verb), stem.data));
        const char *comma =
            span_starts(span_trim(span_between(stem.data + stem.size + 1, span_end(window))), ",") ? "," : "";
        Buffer text = {0};
        Buffer why = {0};
        pattern_add_wording(&text, verb);
        buffer_text(&text, opener.size > 0 ? "" : " ");
        pattern_add_wording(&text, opener);
        pattern_add_wording(&text, stem);
        buffer_printf(&text, "{disk}%s {from}%s {to}", comma, comma);
        const bool fine = pattern_parse(buffer_span(&text), PATTERN_MOVE, pattern, &why);
        buffer_free(&text);
        buffer_free(&why);
        return fine;
    }
    return false;
}
