#include "window.h"

#include "huger/memory.h"
#include "landmarks.h"
#include "learner.h"
#include "lists.h"
#include "matcher.h"
#include "naming.h"
#include "state_learner.h"

#include <stdlib.h>

/* A label outweighs any number of moves that could name another peg by mistake. */
enum { LABEL_MENTIONS = 1000 };

void reading_reset(Reading *reading, const ReadOptions *options) {
    *reading = (Reading){.puzzle = options->puzzle_fixed ? options->puzzle : PUZZLE_HANOI,
                         .names = *options->names,
                         .pegs = options->pegs > 0 ? options->pegs : MIN_PEGS,
                         .pegs_ordered = true};
}

static void erase(char *text, Span part) {
    memset(text + (part.data - text), ' ', part.size);
}

/* Blanks out comments and the lines that the user skips. Returns true where a banner was among the rest. */
static bool tidy(Window window, char *text, const Reading *skips) {
    bool bannered = false;
    for (Span rest = {text, window.text.size}; rest.size > 0;) {
        const Span line = span_cut(&rest, '\n');
        Match match;
        if (skips->pattern_count > 0 && matcher_find_in(skips, line, &match) == FOUND_SKIP) {
            erase(text, line);
        } else if (window.in_list) {
            erase(text, span_after(line, lists_without_comment(line).size));
        }
        bannered = bannered || landmark_banner(line).size > 0;
    }
    return bannered;
}

static size_t add_patterns(Window window, PatternUse use, Reading *reading) {
    size_t added = 0;
    for (size_t i = 0; i < window.pattern_count && reading->pattern_count < MAX_PATTERNS; i++) {
        if (window.patterns[i].use == use) {
            reading->patterns[reading->pattern_count++] = window.patterns[i];
            added++;
        }
    }
    return added;
}

/* Names that the user or the states supply are tried before any word is taken for one. */
static void count_names(Span text, const ReadOptions *options, Reading *reading, Census *census) {
    if (reading->named_pegs > 0) {
        census_take(text, reading, NAMES_KNOWN, census);
        if (census->moves == 0) {
            census_take(text, reading, NAMES_WORDS, census); /* the disks may be "small" and "large" */
        }
        return;
    }
    const Name *known = options->peg_name_count > 0 ? options->peg_names : options->names->pegs;
    reading->named_pegs =
        (uint8_t)(options->peg_name_count > 0 ? options->peg_name_count : options->names->most_pegs);
    memcpy(reading->names.pegs, known, reading->named_pegs * sizeof *known);
    census_take(text, reading, NAMES_WORDS, census);
    if (census->moves == 0) {
        census_take(text, reading, NAMES_PHRASES, census);
    }
}

static bool labels_name_the_pegs(const StateStyle *style, const Census *census) {
    const Span label = name_span(&style->labels[0]);
    const Span peg = name_span(&census->pegs.names[0]);
    bool shared = census->pegs.count == 0 || (is_short_name(label) && is_short_name(peg) &&
                                              span_is_digits(label) == span_is_digits(peg));
    for (size_t i = 0; i < style->pegs; i++) {
        shared = shared || names_mentions(&census->pegs, name_span(&style->labels[i])) > 0;
    }
    return shared;
}

static void count_labels(const StateStyle *style, StateEvidence evidence, Census *census) {
    NameCounts *counts = memory_zeroed(1, sizeof *counts);
    for (size_t i = 0; i < style->pegs; i++) {
        names_count(counts, name_span(&style->labels[i]), LABEL_MENTIONS);
    }
    for (size_t i = 0; i < census->pegs.count; i++) {
        names_count(counts, name_span(&census->pegs.names[i]), 1);
    }
    census->pegs = *counts;
    if (evidence.first != NULL || census->moves == 0) {
        census->opening_sources[0] = style->labels[evidence.first_filled];
    }
    free(counts);
}

/* Puts the labels in the order of the pegs: by name, or else by the order that each set has of its own. */
static bool bind_labels(const ReadOptions *options, Reading *reading) {
    StateStyle *style = &reading->states;
    size_t named = 0;
    for (size_t i = 0; i < style->pegs; i++) {
        named += name_find(reading->names.pegs, reading->named_pegs, name_span(&style->labels[i])) >= 0;
    }
    if (named == style->pegs) {
        style->pegs = style->pegs > reading->pegs ? style->pegs : reading->pegs;
        memcpy(style->labels, reading->names.pegs, sizeof style->labels);
        return true;
    }
    Census *census = memory_zeroed(1, sizeof *census);
    Reading *apart = memory_copy(reading, sizeof *reading);
    count_labels(style, (StateEvidence){0}, census);
    naming_arrange_pegs(census, &(ReadOptions){.names = options->names, .pegs = (uint8_t)style->pegs}, apart);
    const bool bound = apart->pegs_ordered && reading->pegs_ordered;
    memcpy(style->labels, apart->names.pegs, sizeof style->labels);
    free(census);
    free(apart);
    return bound;
}

static void arrange(Census *census, StateEvidence evidence, bool bannered, const ReadOptions *given,
                    Reading *reading) {
    StateStyle *style = &reading->states;
    ReadOptions options = *given;
    options.pegs = options.pegs == 0 ? (uint8_t)style->pegs : options.pegs;
    if (style->labelled && labels_name_the_pegs(style, census)) {
        count_labels(style, evidence, census);
    }
    naming_arrange_disks(census, &options, reading);
    naming_arrange_pegs(census, &options, reading);
    if (style->kind != CELLS_NONE &&
        !(style->labelled ? bind_labels(&options, reading) : reading->pegs_ordered)) {
        *style = (StateStyle){0};
        reading->states_unchecked = true;
        reading->opens_with_state = false;
    } else if (style->kind == CELLS_NONE && bannered) {
        *style = (StateStyle){.kind = CELLS_COLON, .pegs = reading->pegs, .labelled = true};
        memcpy(style->labels, reading->names.pegs, sizeof style->labels);
    }
}

WindowFindings window_read(Window window, const ReadOptions *options, Reading *reading) {
    char *copy = memory_copy(window.text.data, window.text.size);
    const Span text = {copy, window.text.size};
    reading_reset(reading, options);
    add_patterns(window, PATTERN_SKIP, reading);
    const bool bannered = tidy(window, copy, reading);
    reading->pattern_count = 0;
    const StateEvidence states =
        window.in_list ? (StateEvidence){0} : states_learn(text, bannered, options, reading);
    states_erase(copy, text.size, reading);

    bool slight = false;
    if (add_patterns(window, PATTERN_MOVE, reading) > 0) {
        reading->form = FORM_WORDED;
        reading->guards_chatter = window.patterns != options->patterns;
    } else {
        const Selection selection = learner_learn(text, options, reading);
        slight = selection.move_rows == 0 ||
                 (selection.move_rows == 1 && (selection.narrates || states.states > 3));
    }
    if (slight && states.states > 1) {
        reading->form = FORM_STATES;
        reading->pattern_count = 0;
    }
    Census *census = memory_zeroed(1, sizeof *census);
    if (reading->pattern_count > 0) {
        count_names(text, options, reading, census);
    }
    add_patterns(window, PATTERN_SKIP, reading);
    reading->last_list = window.in_list;
    reading->opens_with_state =
        states.first != NULL && (census->moves == 0 || states.first < census->first_move);
    arrange(census, states, bannered, options, reading);
    const WindowFindings findings = {census->moves,
                                     census->moves > 0 ? (size_t)(census->first_move - copy) : 0,
                                     options->peg_name_count > 0 || naming_is_settled(census, reading)};
    free(census);
    free(copy);
    return findings;
}
