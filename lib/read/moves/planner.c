#include "huger/read/moves/planner.h"

#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"

enum { ACTION_WORDS = 4, MOST_LINE_WORDS = ACTION_WORDS + 1 };

/* A line such as "move d1 d2 peg3". A stem is the letters before a name's number. */
typedef struct {
    Span verb;
    Span disk_stem;
    Span source_stem;
    Span target_stem;
} PlannedAction;

/* Empty unless the word is letters and then digits. */
static Span stem_of(Span word) {
    size_t size = 0;
    while (size < word.size && is_letter(word.data[size])) {
        size++;
    }
    return span_is_digits(span_after(word, size)) ? span_head(word, size) : span_head(word, 0);
}

/* An action is the last four words of its line, after one other at most. */
static bool find_action(Span line, PlannedAction *action) {
    Span words[MOST_LINE_WORDS];
    size_t count = 0;
    for (Span word; span_next_field(&line, " \t(),:[]", &word);) {
        if (!is_letter(word.data[0])) {
            continue;
        }
        if (count == MOST_LINE_WORDS) {
            return false;
        }
        words[count++] = word;
    }
    if (count < ACTION_WORDS) {
        return false;
    }
    const Span *last = &words[count - ACTION_WORDS];
    *action = (PlannedAction){last[0], stem_of(last[1]), stem_of(last[2]), stem_of(last[3])};
    if (action->disk_stem.size == 0 || stem_of(action->verb).size > 0) {
        return false;
    }
    const bool is_sentence = (word_senses(last[0]) & SENSE_FROM) || (word_senses(last[2]) & SENSE_TO);
    return !is_sentence;
}

static size_t count_actions(Span window, size_t most) {
    size_t count = 0;
    PlannedAction action;
    while (window.size > 0 && count < most) {
        count += find_action(span_cut(&window, '\n'), &action);
    }
    return count;
}

/* What shows a plan is a disk that leaves another or lands on one. With one disk, it goes from peg to peg. */
static bool shows_plan(const PlannedAction *action, bool is_only_action) {
    if (span_alike(action->disk_stem, action->source_stem) ||
        span_alike(action->disk_stem, action->target_stem)) {
        return true;
    }
    return is_only_action && action->source_stem.size > 0 &&
           span_alike(action->source_stem, action->target_stem);
}

static bool pattern_of_action(const PlannedAction *action, Span line, Pattern *pattern) {
    const Span opener = span_trim(span_between(span_end(action->verb), action->disk_stem.data));
    const Span after_disk = span_after(span_between(span_end(action->disk_stem), span_end(line)), 1);
    const char *comma = span_starts(span_trim(after_disk), ",") ? "," : "";
    Buffer text = {0};
    pattern_add_wording(&text, action->verb);
    if (opener.size == 0) {
        buffer_char(&text, ' ');
    }
    pattern_add_wording(&text, opener);
    pattern_add_wording(&text, action->disk_stem);
    buffer_printf(&text, "{disk}%s {from}%s {to}", comma, comma);
    const bool is_pattern = pattern_of_moves(buffer_span(&text), pattern);
    buffer_free(&text);
    return is_pattern;
}

bool planner_learn(Span window, Pattern *pattern) {
    const size_t actions = count_actions(window, 2);
    while (actions > 0 && window.size > 0) {
        const Span line = span_cut(&window, '\n');
        PlannedAction action;
        if (find_action(line, &action) && shows_plan(&action, actions == 1)) {
            return pattern_of_action(&action, line, pattern);
        }
    }
    return false;
}
