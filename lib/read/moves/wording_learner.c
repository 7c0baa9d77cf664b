#include "huger/read/moves/wording_learner.h"

#include "huger/base/memory.h"
#include "huger/read/landmarks.h"
#include "huger/read/moves/pattern_learner.h"
#include "huger/read/moves/planner.h"

#include <stdlib.h>

enum { LONGEST_ENDING = 24, FEW_STATES = 3 };

/* Returns how many it added. */
static size_t add_patterns(Wording *wording, const Pattern *patterns, size_t count, PatternUse use) {
    const size_t before = wording->pattern_count;
    for (size_t i = 0; i < count && wording->pattern_count < MAX_PATTERNS; i++) {
        if (patterns[i].use == use) {
            wording->patterns[wording->pattern_count++] = patterns[i];
        }
    }
    return wording->pattern_count - before;
}

void wording_begin(const Window *window, Wording *wording) {
    wording->in_list = window->in_list;
    add_patterns(wording, window->patterns, window->pattern_count, PATTERN_SKIP);
}

/* Bare numbers in brackets need no learning, however their lines are broken. By convention they are DISK FROM
 * TO, or FROM TO. */
static bool pattern_of_tuples(Span list, Pattern *pattern) {
    list = span_trim(list);
    size_t commas = 0;
    size_t end = 1;
    for (; end < list.size && (is_digit(list.data[end]) || is_one_of(list.data[end], ", \t\n")); end++) {
        commas += list.data[end] == ',';
    }
    if (end >= list.size || commas < 1 || commas > 2) {
        return false;
    }
    const bool has_disk = commas == 2;
    if (list.data[0] == '[' && list.data[end] == ']') {
        return pattern_of_moves(span_of(has_disk ? "[{disk}, {from}, {to}]" : "[{from}, {to}]"), pattern);
    }
    if (list.data[0] == '(' && list.data[end] == ')') {
        return pattern_of_moves(span_of(has_disk ? "({disk}, {from}, {to})" : "({from}, {to})"), pattern);
    }
    return false;
}

/* Beside pictures, the rows of a pattern may be only their captions or their labels. */
static bool pictures_outweigh(const Patterns *patterns, const WordingEvidence *evidence) {
    if (evidence->frames == 0) {
        return false;
    }
    /* Curses rewrites only the letters that change, which leaves too few sentences to go by. */
    const bool are_fragments =
        evidence->is_painted && 2 * patterns->rows + 1 < MIN(evidence->frames, MAX_SAMPLED_STATES);
    return patterns->rows == 0 || !patterns->has_clear_pegs || are_fragments;
}

/* Beside states, they may be only a title or the calls of the recursion. */
static bool states_outweigh(const Patterns *patterns, const States *states) {
    if (states->count < 2) {
        return false;
    }
    if (patterns->rows == 0) {
        return true;
    }
    const bool is_lone_line = patterns->rows == 1 && states->count > FEW_STATES;
    const size_t moves_shown = states->first != NULL ? states->count - 1 : states->count;
    const bool has_row_for_each_move = patterns->rows == moves_shown;
    const bool goes_past_the_sample = patterns->rows > states->count && !patterns->helper_assumed;
    return (patterns->narrates || is_lone_line) && !has_row_for_each_move && !goes_past_the_sample;
}

static void learn_patterns(const WordingEvidence *evidence, Wording *wording, WordingFindings *findings) {
    Patterns *patterns = memory_resize(NULL, sizeof *patterns);
    patterns_learn(evidence->text, evidence->given_pegs, evidence->names, patterns);
    findings->first_row = patterns->first_row;
    if (pictures_outweigh(patterns, evidence) || states_outweigh(patterns, evidence->states)) {
        wording->form = FORM_STATES;
    } else if (patterns->rows > 0) {
        wording->form = patterns->is_ambiguous ? FORM_AMBIGUOUS : FORM_WORDED;
        wording->helper_assumed = patterns->helper_assumed;
        add_patterns(wording, patterns->items, patterns->count, PATTERN_MOVE);
        findings->peg_count = patterns->peg_count;
        memcpy(findings->pegs, patterns->pegs, patterns->peg_count * sizeof *patterns->pegs);
    }
    free(patterns);
}

/* What a pattern's own words say. */
typedef struct {
    bool says_direction;
    bool labels_disk; /* each {disk} follows a word for one, as in "disk", "ring #" or "disk no." */
} PatternWords;

static PatternWords read_words_of(const Pattern *pattern, Tokens *tokens) {
    PatternWords words = {.labels_disk = true};
    Senses all = 0;
    Senses last_word = 0;
    for (const Piece *piece = pattern->pieces; piece < pattern->pieces + pattern->piece_count; piece++) {
        if (piece->kind == PIECE_DISK && !(last_word & SENSE_DISK)) {
            words.labels_disk = false;
        }
        if (piece->kind != PIECE_WORDING) {
            last_word = 0;
            continue;
        }
        tokens_split(tokens, piece_wording(pattern, piece), (KnownNames){0});
        for (const Token *token = tokens->items; token < tokens->items + tokens->count; token++) {
            all |= token->senses;
            if (token->kind == TOKEN_WORD && !(token->senses & SENSE_FILLER)) {
                last_word = token->senses;
            }
        }
    }
    words.says_direction = senses_direction(all) != 0 || (all & (SENSE_FROM_AFTER | SENSE_TO_AFTER));
    return words;
}

static void describe_patterns(Wording *wording) {
    Tokens tokens = {0};
    wording->says_direction = !wording->helper_assumed;
    wording->labels_disk = true;
    for (size_t i = 0; i < wording->pattern_count; i++) {
        if (wording->patterns[i].use == PATTERN_MOVE) {
            const PatternWords words = read_words_of(&wording->patterns[i], &tokens);
            wording->says_direction &= words.says_direction;
            wording->labels_disk &= words.labels_disk;
        }
    }
    free(tokens.items);
}

static bool has_several_endings(Span text) {
    size_t endings = 0;
    while (text.size > 0 && endings < 2) {
        const Span line = span_cut(&text, '\n');
        endings += line.size < LONGEST_ENDING && landmark_is_done(line);
    }
    return endings == 2;
}

WordingFindings wording_learn(const WordingEvidence *evidence, Wording *wording) {
    const Window *window = evidence->window;
    WordingFindings findings = {0};
    Pattern pattern;
    if (add_patterns(wording, window->patterns, window->pattern_count, PATTERN_MOVE) > 0) {
        wording->form = FORM_WORDED;
        wording->source = WORDING_GIVEN;
    } else if (window->in_list && pattern_of_tuples(evidence->text, &pattern)) {
        add_patterns(wording, &pattern, 1, PATTERN_MOVE);
        wording->form = FORM_WORDED;
        wording->source = WORDING_GIVEN;
        findings.has_only_tuples = true;
    } else if (planner_learn(evidence->text, &pattern)) {
        add_patterns(wording, &pattern, 1, PATTERN_MOVE);
        wording->form = FORM_WORDED;
        wording->names_supports = true;
    } else {
        learn_patterns(evidence, wording, &findings);
    }
    if (wording->form == FORM_WORDED) {
        describe_patterns(wording);
    }
    wording->closes_runs = has_several_endings(evidence->text);
    return findings;
}
