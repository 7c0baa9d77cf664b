#include "learner.h"

#include "credibility.h"
#include "huger/memory.h"
#include "landmarks.h"
#include "phrases.h"
#include "planner.h"

#include <stdlib.h>

enum { MOST_SPLITS = 3, MOST_VARIANTS = 6, LEAST_DRAWN_LINES = 3 };

typedef struct {
    Span window;
    const Reading *blank; /* the reading before any learning */
    Reading *trial;
    Reading *best;
    Selection chosen;
    bool done;
    bool drawn; /* the window has pictures of towers */
    Tally given_pegs;
    Columns columns;
    Wording *wordings;
    size_t wording_count;
} Learner;

/* The column most likely to be two wordings sharing one shape: few values, and none of them a field's. */
static size_t column_to_split(const Columns *columns, const Wording *wording) {
    size_t best = NO_COLUMN;
    for (size_t i = 0; i < columns->count; i++) {
        const Column *column = &columns->columns[i];
        const bool loose = wording->is_move ? wording->roles[i] == ROLE_ANY : !column->is_short;
        const bool dominated = 4 * (size_t)tally_count(&column->tally, column->usual) >= columns->rows;
        /* "First", "second", "third": a word that is new in every move counts them. */
        const bool counts =
            wording->credible && columns->rows >= 3 && column->tally.distinct == columns->rows;
        if (loose && column->varies && !column->numeric && !counts &&
            (column->tally.distinct <= MOST_VARIANTS || dominated) &&
            (best == NO_COLUMN || column->tally.distinct < columns->columns[best].tally.distinct)) {
            best = i;
        }
    }
    return best;
}

/* The parts of a credible group are `credible` too. */
static void fit_group(Learner *learner, Group group, const Tally *known, size_t splits, bool credible) {
    columns_describe(group, &learner->columns);
    Wording wording = wording_fit(&learner->columns, known, &learner->blank->names);
    wording.credible = wording.is_move &&
                       (credible || wording_is_credible(&wording, &learner->columns, &learner->given_pegs));
    const size_t column = splits < MOST_SPLITS ? column_to_split(&learner->columns, &wording) : NO_COLUMN;
    if (column == NO_COLUMN) {
        learner->wordings = memory_grow(learner->wordings, learner->wording_count, sizeof wording);
        learner->wordings[learner->wording_count++] = wording;
        return;
    }
    Tally pegs = *known;
    if (wording.is_move) {
        wording_tally_pegs(&wording, &pegs);
    }
    for (size_t i = 0; i < group.count; i++) {
        group.rows[i].key = span_hash(0, group.rows[i].tokens[column].text);
    }
    group_sort(group);
    for (Group part; group_next(&group, &part);) {
        fit_group(learner, part, &pegs, splits + 1, wording.credible);
    }
}

static bool has_drawn_pegs(Span window) {
    size_t lines = 0;
    while (window.size > 0 && lines < LEAST_DRAWN_LINES) {
        const Span line = span_cut(&window, '\n');
        lines += span_count(line, '|') >= MIN_PEGS - 1 && landmark_is_drawing(line) &&
                 span_count(line, '|') + span_count(line, ' ') + span_count(line, '\t') + 1 >= line.size;
    }
    return lines == LEAST_DRAWN_LINES;
}

/* A row of a drawing has a disk or a bar for each peg, and no words. */
static bool could_be_drawn(const Wording *wording) {
    const Row *row = wording->group.rows;
    bool wordless = !wording->cued;
    size_t bars = 0;
    for (size_t i = 0; i < row->count; i++) {
        wordless = wordless && (row->tokens[i].kind == TOKEN_MARK || is_short_name(row->tokens[i].text));
        bars += token_is_mark(&row->tokens[i], "|");
    }
    return wordless && (bars > 0 || row->count >= MIN_PEGS || !row->tokens->starts_line);
}

/* Towers drawn as a grid of numbers have no bars, but several rows for each move that is told in words. */
static void set_drawings_aside(Learner *learner, bool rows_are_lines) {
    size_t told = 0;
    size_t wordless = 0;
    for (size_t i = 0; i < learner->wording_count; i++) {
        const Wording *wording = &learner->wordings[i];
        const bool tells = wording->credible && wording->cued && !wording->narrates && !wording->has_helper;
        told += tells ? wording->group.count : 0;
        wordless +=
            could_be_drawn(wording) && wording->group.rows->count >= MIN_PEGS ? wording->group.count : 0;
    }
    learner->drawn = learner->drawn || (rows_are_lines && told >= LEAST_DRAWN_LINES && wordless >= 2 * told);
    for (size_t i = 0; learner->drawn && i < learner->wording_count; i++) {
        learner->wordings[i].drawn = could_be_drawn(&learner->wordings[i]);
    }
}

/* `trust`, in percent, lets a less usual way of cutting win only by explaining clearly more. */
static void try_framing(Learner *learner, Tokens tokens, Grain grain, Framing framing, uint32_t trust) {
    const Group rows = rows_of(tokens, framing);
    learner->wording_count = 0;
    Group rest = rows;
    for (Group group; group_next(&rest, &group);) {
        fit_group(learner, group, &learner->given_pegs, 0, false);
    }
    set_drawings_aside(learner, framing == FRAME_LINES && grain == GRAIN_WORDS);
    *learner->trial = *learner->blank;
    Selection selection = selection_make(learner->wordings, learner->wording_count, learner->trial);
    selection.merit = (uint32_t)((uint64_t)selection.merit * trust / 100);
    /* Cut finely enough, any sentence has something like one move in it. */
    const bool unspaced_script = (uint8_t)learner->trial->names.pegs[0].text[0] >= FIRST_UNSPACED_SCRIPT_BYTE;
    const bool credible = trust == 100 || tokens.count <= 8 ||
                          (grain == GRAIN_LETTERS ? selection.pegs_vary || (selection.cued && unspaced_script)
                                                  : selection.move_rows > 1 || selection.cued);
    if (selection.move_rows > 0 && credible && selection.merit > learner->chosen.merit) {
        learner->chosen = selection;
        *learner->best = *learner->trial;
        const size_t lines = span_count(learner->window, '\n');
        learner->done = framing == FRAME_LINES && selection.tidy && learner->best->pattern_count == 1 &&
                        selection.move_rows >= 7 && 10 * selection.move_rows >= 8 * lines;
    }
    free(rows.rows);
}

static void try_grain(Learner *learner, Grain grain, const Name *names, size_t name_count, uint32_t trust) {
    if (learner->done) {
        return;
    }
    const Tokens tokens = tokens_of(learner->window, grain, names, name_count);
    for (Framing framing = FRAME_LINES;
         framing < (grain == GRAIN_LETTERS ? FRAME_LEADING_WORD : FRAME_COUNT) && !learner->done; framing++) {
        try_framing(learner, tokens, grain, framing, framing == FRAME_LINES ? trust : trust * 7 / 10);
    }
    free(tokens.tokens);
}

static bool are_short(const Name *names, size_t count) {
    bool all = true;
    for (size_t i = 0; i < count; i++) {
        all = all && is_short_name(name_span(&names[i]));
    }
    return all;
}

Selection learner_learn(Span window, const ReadOptions *options, Reading *reading) {
    if (planner_learn(window, reading)) {
        return (Selection){.move_rows = 2, .tidy = true};
    }
    Learner *learner = memory_zeroed(1, sizeof *learner);
    Reading *scratch = memory_resize(NULL, 2 * sizeof *reading);
    scratch[0] = *reading;
    learner->window = window;
    learner->drawn = has_drawn_pegs(window);
    learner->blank = &scratch[0];
    learner->trial = &scratch[1];
    learner->best = reading;
    for (size_t i = 0; i < options->peg_name_count; i++) {
        tally_add(&learner->given_pegs, name_span(&options->peg_names[i]), 1);
    }
    try_grain(learner, GRAIN_WORDS, NULL, 0, 100);
    if (options->peg_name_count > 0) {
        try_grain(learner, GRAIN_WORDS, options->peg_names, options->peg_name_count, 100);
    }
    Name phrases[MAX_PEGS];
    const bool named = options->peg_name_count > 0 && learner->chosen.move_rows > 0;
    const size_t phrase_count = learner->done || named ? 0 : phrases_find(window, phrases);
    if (phrase_count > 0 && !(learner->chosen.pegs_vary && are_short(phrases, phrase_count))) {
        try_grain(learner, GRAIN_WORDS, phrases, phrase_count, 100);
    }
    /* Finer grains part names from the words they are glued to, which also merges wordings split by that. */
    try_grain(learner, GRAIN_CASE, NULL, 0, 90);
    try_grain(learner, GRAIN_LETTERS, NULL, 0, 50);
    const Selection chosen = learner->chosen;
    free(learner->wordings);
    free(learner);
    free(scratch);
    return chosen;
}
