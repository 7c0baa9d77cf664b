#include "huger/read/learner.h"

#include "huger/base/memory.h"
#include "huger/input/plain.h"
#include "huger/input/tokens.h"
#include "huger/read/landmarks.h"
#include "huger/read/moves/pattern_learner.h"
#include "huger/read/moves/planner.h"
#include "huger/read/moves/repeats.h"
#include "huger/read/names/naming.h"
#include "huger/read/notes/echo_finder.h"
#include "huger/read/notes/own_words.h"
#include "huger/read/pictures/picture_learner.h"
#include "huger/read/states/state_learner.h"

#include <stdlib.h>
#include <sys/param.h>

/* A label outweighs any number of moves that could name another peg by mistake. */
enum {
    LABEL_MENTIONS = 1000,
    SAMPLED_FRAMES = 12,
    LONGEST_ENDING = 24,
    MOST_FOLDED_BYTES = 128 * 1024,
    MOST_MATCHER_STEPS = 1 << 18
};

/* Blanks out the lines that the user skips. */
static void erase_skipped(char *text, size_t size, const Reading *reading) {
    for (Span rest = {text, reading->wording.pattern_count > 0 ? size : 0}; rest.size > 0;) {
        const Span line = span_cut(&rest, '\n');
        Match match;
        memset(text + (line.data - text), ' ',
               matcher_find_in(reading, line, &match) == FOUND_SKIP ? line.size : 0);
    }
}

/* Notes whether lines end runs. Returns true where there is a banner. */
static bool note_landmarks(Span text, Reading *reading) {
    bool bannered = false;
    size_t endings = 0;
    while (text.size > 0) {
        const Span line = span_cut(&text, '\n');
        bannered = bannered || (!reading->wording.in_list && landmark_banner(line).size > 0);
        endings += line.size < LONGEST_ENDING && landmark_is_done(line);
    }
    reading->wording.closes_runs = endings > 1;
    return bannered;
}

static size_t add_patterns(const Pattern *patterns, size_t count, PatternUse use, Reading *reading) {
    const size_t before = reading->wording.pattern_count;
    for (size_t i = 0; i < count && reading->wording.pattern_count < MAX_PATTERNS; i++) {
        if (patterns[i].use == use) {
            reading->wording.patterns[reading->wording.pattern_count++] = patterns[i];
        }
    }
    return reading->wording.pattern_count - before;
}

/* Bare numbers in brackets need no learning, however their lines are broken: they are DISK FROM TO, or FROM
 * TO. */
static bool tuples_learn(Span list, Pattern *pattern) {
    static const char *const TEXTS[] = {"[{from}, {to}]", "[{disk}, {from}, {to}]", "({from}, {to})",
                                        "({disk}, {from}, {to})"};
    list = span_trim(list);
    size_t commas = 0;
    size_t at = 1;
    for (; at < list.size && (is_digit(list.data[at]) || is_one_of(list.data[at], ", \t\n")); at++) {
        commas += list.data[at] == ',';
    }
    const bool round = span_starts(list, "(");
    Buffer why = {0};
    const bool found =
        (round || span_starts(list, "[")) && span_starts(span_after(list, at), round ? ")" : "]") &&
        (commas == 1 || commas == 2) &&
        pattern_parse(span_of(TEXTS[2 * (size_t)round + commas - 1]), PATTERN_MOVE, pattern, &why);
    buffer_free(&why);
    return found;
}

/* Patterns learned from chance lines can be slow to match, so later stages start near their first row, and
 * stop in time. */
static Scope scope_from(Span text, const char *first_row) {
    if (first_row - text.data > LEAD_IN_BYTES) {
        const char *newline = memchr(first_row - LEAD_IN_BYTES, '\n', LEAD_IN_BYTES);
        text = span_between(newline != NULL ? newline + 1 : first_row - LEAD_IN_BYTES, span_end(text));
    }
    return (Scope){text, MOST_MATCHER_STEPS};
}

static Scope learn_patterns(Span text, const States *states, size_t frames, const ReadOptions *options,
                            Reading *reading) {
    Patterns *patterns = memory_resize(NULL, sizeof *patterns);
    const bool labelled = options->peg_name_count == 0 && states->style.labelled;
    const KnownNames given = {labelled ? states->style.labels : options->peg_names,
                              labelled ? states->style.pegs : options->peg_name_count, false};
    patterns_learn(text, given, &reading->naming.names, patterns);
    const bool slight =
        patterns->rows == 0 || patterns->narrates || (patterns->rows == 1 && states->count > 3);
    /* Curses rewrites only the letters that change, which leaves too few sentences to go by. */
    const bool fragments =
        reading->drawing.painted && 2 * patterns->rows + 2 < MIN(frames, SAMPLED_FRAMES) + 1;
    if ((patterns->rows == 0 && states->count > 1) ||
        (frames > 0 && (!patterns->sure || patterns->rows == 0 || fragments)) ||
        (slight && states->count > 1 && patterns->rows + 1 != states->count + (states->first == NULL) &&
         !(patterns->rows > states->count && !patterns->helper_assumed))) {
        reading->wording.form = FORM_STATES;
    } else if (patterns->rows > 0) {
        reading->wording.form = patterns->ambiguous ? FORM_AMBIGUOUS : FORM_WORDED;
        reading->wording.helper_assumed = patterns->helper_assumed;
        reading->naming.named_pegs = (uint8_t)patterns->peg_count;
        memcpy(reading->naming.names.pegs, patterns->pegs, patterns->peg_count * sizeof *patterns->pegs);
        add_patterns(patterns->items, patterns->count, PATTERN_MOVE, reading);
    }
    const Scope scope = scope_from(text, patterns->first);
    free(patterns);
    return scope;
}

/* Names that the patterns, the user or the config supply are tried before any word is taken for one. */
static void count_names(Scope scope, const ReadOptions *options, Reading *reading, UsedNames *used) {
    const Latitude narrowest = reading->naming.named_pegs > 0 ? NAMES_KNOWN : NAMES_WORDS;
    if (reading->naming.named_pegs == 0) {
        const bool given = options->peg_name_count > 0;
        reading->naming.named_pegs = (uint8_t)(given ? options->peg_name_count : options->names->most_pegs);
        memcpy(reading->naming.names.pegs, given ? options->peg_names : options->names->pegs,
               reading->naming.named_pegs * sizeof(Name));
    }
    for (Latitude latitude = narrowest; latitude <= narrowest + 1 && used->moves == 0; latitude++) {
        used_names_count(scope, reading, latitude, used);
    }
    reading->naming.turns = naming_finds_turns(used);
    used->pegs.count = reading->naming.turns ? 0 : used->pegs.count;
}

static bool labels_name_the_pegs(const StateStyle *style, const UsedNames *used, bool bannered) {
    const Span label = name_span(&style->labels[0]);
    const Span peg = name_span(&used->pegs.names[0]);
    const bool shared = used->pegs.count == 0 || (is_short_name(label) && is_short_name(peg) &&
                                                  span_is_digits(label) == span_is_digits(peg));
    size_t mentioned = 0;
    for (size_t i = 0; i < style->pegs; i++) {
        mentioned += names_mentions(&used->pegs, name_span(&style->labels[i])) > 0;
    }
    /* Moves that have as many names of their own count the pegs another way. */
    return (shared || mentioned > 0) && (bannered || used->pegs.count != style->pegs ||
                                         mentioned == style->pegs || used->moves < MIN_PEGS);
}

static void count_labels(const States *states, UsedNames *used) {
    NameCounts counts = {0};
    for (size_t i = 0; i < states->style.pegs; i++) {
        names_count(&counts, name_span(&states->style.labels[i]), LABEL_MENTIONS);
    }
    for (size_t i = 0; i < used->pegs.count; i++) {
        names_count(&counts, name_span(&used->pegs.names[i]), 1);
    }
    used->pegs = counts;
    if (states->first != NULL || used->moves == 0) {
        used->opening_sources[0] = states->style.labels[states->source_cell % MAX_PEGS];
    }
}

/* Says which cell is which peg: by name, by the order that both have, or else by the first move. */
static bool bind_cells(const States *states, const UsedNames *used, Reading *reading) {
    StateStyle *style = &reading->states;
    size_t named = 0;
    for (size_t i = 0; i < style->pegs; i++) {
        named += name_find(reading->naming.names.pegs, reading->naming.named_pegs,
                           name_span(&style->labels[i])) >= 0;
    }
    if (style->labelled && named == style->pegs) {
        style->pegs = MAX(style->pegs, reading->naming.pegs);
        memcpy(style->labels, reading->naming.names.pegs, sizeof style->labels);
        return true;
    }
    if (reading->naming.peg_order <= PEGS_IN_LIKELY_ORDER &&
        (!style->labelled || naming_sort(style->labels, style->pegs))) {
        return true;
    }
    const int source = name_find(reading->naming.names.pegs, MIN_PEGS, name_span(&used->opening_sources[0]));
    const int target = name_find(reading->naming.names.pegs, MIN_PEGS, name_span(&used->first_target));
    if (style->pegs != MIN_PEGS || states->target_cell == MAX_PEGS || source < 0 || target < 0 ||
        source == target) {
        return false;
    }
    for (size_t cell = 0; cell < MIN_PEGS; cell++) {
        const int peg = cell == states->source_cell   ? source
                        : cell == states->target_cell ? target
                                                      : third_peg((size_t)source, (size_t)target);
        style->order[cell] = (uint8_t)peg;
        style->labels[peg] = states->style.labels[cell];
    }
    return true;
}

static void arrange(UsedNames *used, const States *states, bool bannered, const ReadOptions *given,
                    Reading *reading) {
    StateStyle *style = &reading->states;
    ReadOptions options = *given;
    options.pegs = options.pegs == 0 ? (uint8_t)style->pegs : options.pegs;
    if (style->labelled && labels_name_the_pegs(style, used, bannered)) {
        count_labels(states, used);
    }
    naming_arrange_disks(used, &options, reading);
    naming_arrange_pegs(used, &options, reading);
    if (states->count > 0 && !bind_cells(states, used, reading)) {
        *style = (StateStyle){0};
        reading->states.unchecked = true;
        reading->states.opens_run = false;
    } else if (states->count == 0 && bannered) {
        *style = (StateStyle){{.kind = CELLS_LABELLED}, reading->naming.pegs, .labelled = true};
        memcpy(style->labels, reading->naming.names.pegs, sizeof style->labels);
    }
}

/* Frames stand in for printed states, where there are none. */
static States states_of(const Pictures *pictures, const char *first) {
    const PictureStyle *drawing = &pictures->drawing;
    States states = {{.pegs = drawing->pegs, .labelled = drawing->labelled},
                     drawing->puzzle,
                     .count = MIN(pictures->frames, SAMPLED_FRAMES),
                     .first = first,
                     .source_cell = pictures->source_peg,
                     .target_cell = pictures->target_peg};
    memcpy(states.style.labels, drawing->labels, sizeof drawing->labels);
    for (uint8_t peg = 0; peg < MAX_PEGS; peg++) {
        states.style.order[peg] = peg;
    }
    return states;
}

/* By swaps, so that no two drawn pegs are the same peg, whatever their labels. */
static void order_drawn_pegs(const PictureStyle *drawing, const StateStyle *style, uint8_t order[MAX_PEGS]) {
    for (uint8_t peg = 0; peg < MAX_PEGS; peg++) {
        order[peg] = peg;
    }
    for (uint8_t peg = 0; peg < drawing->pegs; peg++) {
        const int named =
            drawing->labelled ? name_find(style->labels, style->pegs, name_span(&drawing->labels[peg])) : -1;
        const int wanted = named >= 0 || style->labelled || peg >= style->pegs ? named : style->order[peg];
        for (size_t other = 0; other < MAX_PEGS; other++) {
            if (order[other] == wanted) {
                order[other] = order[peg];
                order[peg] = (uint8_t)wanted;
            }
        }
    }
}

/* Labels that say nothing of order leave the pegs as they are drawn, from the left. */
static void bind_drawing(const Pictures *pictures, Reading *reading) {
    const PictureStyle *drawing = &reading->drawing;
    StateStyle *style = &reading->states;
    const bool alone = reading->wording.form == FORM_STATES;
    if (alone && drawing->labelled &&
        (reading->naming.peg_order == PEGS_UNORDERED || reading->states.unchecked)) {
        memcpy(reading->naming.names.pegs, drawing->labels, sizeof drawing->labels);
        *style = states_of(pictures, NULL).style;
        if (reading->naming.peg_order == PEGS_UNORDERED) {
            reading->naming.peg_order = PEGS_IN_ORDER;
        }
        reading->states.opens_run = true;
        reading->states.unchecked = false;
    }
    order_drawn_pegs(drawing, style, reading->drawing.peg_of);
    reading->drawing.unchecked = !alone && (!pictures->understood || reading->states.unchecked);
    reading->states.opens_run &= !reading->drawing.unchecked || style->syntax.kind != CELLS_NONE;
    reading->states.unchecked = false;
}

static bool is_plainly_told(const Reading *reading) {
    Tokens tokens = {0};
    bool plain = !reading->wording.helper_assumed;
    for (const Pattern *pattern = reading->wording.patterns;
         pattern < reading->wording.patterns + reading->wording.pattern_count; pattern++) {
        Senses senses = 0;
        for (const Piece *piece = pattern->pieces; piece < pattern->pieces + pattern->piece_count; piece++) {
            tokens_split(
                &tokens,
                span_head(piece_wording(pattern, piece), piece->kind == PIECE_WORDING ? SIZE_MAX : 0),
                (KnownNames){0});
            senses |= tokens_senses(tokens);
        }
        plain &=
            pattern->use == PATTERN_SKIP || senses_direction(senses) != 0 || (senses & SENSE_TO_AFTER) != 0;
    }
    free(tokens.items);
    return plain;
}

/* True where the piece before a {disk} ends in a known word for a disk, as "disk", "ring #" or "disk no." do.
 */
static bool ends_in_word_for_disk(const Pattern *pattern, const Piece *field) {
    Tokens tokens = {0};
    Senses last_word = 0;
    for (const Piece *piece = pattern->pieces; piece < field; piece++) {
        if (piece->kind != PIECE_WORDING) {
            last_word = 0;
            continue;
        }
        tokens_split(&tokens, piece_wording(pattern, piece), (KnownNames){0});
        for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
            if (token->kind == TOKEN_WORD && !(token->senses & SENSE_FILLER)) {
                last_word = token->senses;
            }
        }
    }
    free(tokens.items);
    return (last_word & SENSE_DISK) != 0;
}

static bool labels_disk(const Wording *wording) {
    for (const Pattern *pattern = wording->patterns; pattern < wording->patterns + wording->pattern_count;
         pattern++) {
        for (const Piece *piece = pattern->pieces; piece < pattern->pieces + pattern->piece_count; piece++) {
            if (pattern->use == PATTERN_MOVE && piece->kind == PIECE_DISK &&
                !ends_in_word_for_disk(pattern, piece)) {
                return false;
            }
        }
    }
    return true;
}

static void learn_echoes(Scope scope, size_t matches, Reading *reading) {
    for (size_t i = 0; i < reading->wording.pattern_count && reading->wording.own_word_count == 0; i++) {
        if (reading->wording.patterns[i].use == PATTERN_MOVE) {
            reading->wording.own_word_count =
                own_words_find(&reading->wording.patterns[i], reading->wording.own_words);
        }
    }
    reading->wording.may_match_talk = true;
    Echoes found = echoes_find(scope, reading);
    if (4 * found.matches < MIN(matches, ECHO_SAMPLE_MOVES)) {
        reading->wording.may_match_talk = false;
        found = echoes_find(scope, reading);
    }
    reading->wording.echo_count = found.echo_count;
    memcpy(reading->wording.echoes, found.echoes, sizeof found.echoes);
}

static States learn_states(char *text, size_t size, bool bannered, const Pictures *pictures,
                           const ReadOptions *options, Reading *reading) {
    States states = states_learn((Span){text, reading->wording.in_list ? 0 : size}, bannered, reading);
    if (states.count < 2 && pictures->frames > 0) {
        states = states_of(pictures, text);
    }
    reading->states = states.style;
    reading->naming.puzzle =
        options->puzzle_fixed || states.puzzle == PUZZLE_COUNT ? reading->naming.puzzle : states.puzzle;
    if (states.disks_from_zero && naming_start_disks_at_zero(&reading->naming.names)) {
        reading->naming.disk_order = DISKS_FROM_ZERO;
    }
    states_erase(text, size, reading);
    return states;
}

/* Printed states such as "321 | - | -" can pass for the picture of a smaller game. So can the digits of
 * colour codes for states. */
static Pictures learn_pictures(Window window, const Reading *blank) {
    const Pictures pictures =
        pictures_learn(span_head(window.text, window.in_list || window.undrawn ? 0 : SIZE_MAX));
    if (pictures.frames == 0 || span_count(window.text, '\x1b') > 0) {
        return pictures;
    }
    const States states = states_learn(window.text, false, blank);
    const bool printed =
        states.count > 2 && states.first != NULL && states.disks > pictures.drawing.disk_count &&
        span_count(span_between(pictures.first, MAX(states.first, pictures.first)), '\n') == 0;
    return printed || (states.chained > 1 && states.disks > pictures.drawing.disk_count)
               ? (Pictures){.frames = 0}
               : pictures;
}

static Scope learn_wording(Window window, Span text, const States *states, size_t frames,
                           const ReadOptions *options, Reading *reading, bool *has_only_tuples) {
    Scope scope = {text, SIZE_MAX};
    const bool given = add_patterns(window.patterns, window.pattern_count, PATTERN_MOVE, reading) > 0;
    Pattern *next = reading->wording.pattern_count < MAX_PATTERNS && !given
                        ? &reading->wording.patterns[reading->wording.pattern_count]
                        : NULL;
    *has_only_tuples = next != NULL && window.in_list && tuples_learn(text, next);
    reading->wording.names_supports = next != NULL && !*has_only_tuples && planner_learn(text, next);
    if (given || *has_only_tuples || reading->wording.names_supports) {
        reading->wording.form = FORM_WORDED;
        reading->wording.pattern_count += !given;
    } else {
        scope = learn_patterns(text, states, frames, options, reading);
    }
    if (reading->wording.form == FORM_WORDED) {
        reading->wording.source = given || *has_only_tuples ? WORDING_GIVEN : WORDING_LEARNED;
        reading->wording.says_direction = is_plainly_told(reading);
        reading->wording.labels_disk = labels_disk(&reading->wording);
    }
    return scope;
}

Findings learner_read(Window window, const ReadOptions *options, Reading *reading) {
    reading_reset(reading, options);
    reading->wording.in_list = window.in_list;
    const Pictures pictures = learn_pictures(window, reading);
    const char *original = window.text.data;
    char *words = pictures.frames > 0 ? memory_copy(window.text.data, window.text.size) : NULL;
    if (words != NULL) {
        reading->drawing = pictures.drawing;
        pictures_erase(window.text, pictures, words);
        window.text.data = words;
    }
    Plain plain = {0};
    /* Some characters fold to eighteen. */
    const Span folded =
        span_head(plain_fold(&plain, window.text, reading->naming.keeps_forms), MOST_FOLDED_BYTES);
    char *copy = memory_copy(folded.data, folded.size);
    const Span text = {copy, folded.size};
    add_patterns(window.patterns, window.pattern_count, PATTERN_SKIP, reading);
    erase_skipped(copy, text.size, reading);
    /* States and wordings are learned from an abridged copy, and names from the whole. */
    char *abridged = memory_copy(copy, text.size);
    const Span sample = window.in_list ? (Span){abridged, text.size} : repeats_erase(abridged, text.size);
    const bool bannered = note_landmarks(sample, reading);
    const States states = learn_states(abridged, sample.size, bannered, &pictures, options, reading);
    states_erase(copy, text.size, reading);
    bool has_only_tuples = false;
    const Scope learned =
        learn_wording(window, sample, &states, pictures.frames, options, reading, &has_only_tuples);
    const Scope scope = {span_after(text, (size_t)(learned.text.data - abridged)), learned.steps};

    UsedNames *used = memory_zeroed(1, sizeof *used);
    if (reading->wording.form >= FORM_WORDED && reading->wording.form != FORM_STATES) {
        count_names(scope, options, reading, used);
    }
    reading->states.opens_run =
        states.first != NULL && (used->moves == 0 || states.first - abridged < used->first_move - copy);
    arrange(used, &states, bannered, options, reading);
    if (words != NULL) {
        reading->states.opens_run =
            reading->states.opens_run &&
            (used->moves == 0 || pictures.first - original <
                                     plain_origin(&plain, folded.data + (used->first_move - copy)) - words);
        bind_drawing(&pictures, reading);
    }
    if (reading->wording.form == FORM_WORDED && !has_only_tuples) {
        learn_echoes(learned,
                     MIN(used->moves, span_count(learned.text, '\n') < span_count(scope.text, '\n')
                                          ? span_count(learned.text, '\n')
                                          : SIZE_MAX),
                     reading);
    }
    const char *first_move =
        plain_origin(&plain, folded.data + (used->moves > 0 ? used->first_move - copy : 0));
    const Findings findings = {used->moves, (size_t)(first_move - window.text.data),
                               options->peg_name_count > 0 || naming_is_settled(used, reading)};
    free(used);
    free(abridged);
    free(copy);
    free(words);
    plain_free(&plain);
    return findings;
}
