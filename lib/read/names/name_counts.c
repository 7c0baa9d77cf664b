#include "huger/read/names/name_counts.h"

#include "huger/input/glyphs.h"

/* Enough to have met every peg of any game. */
enum { ENOUGH_MOVES = 2048, PASSED_BYTES_PER_MOVE = 8 };
enum { PRECEDENTS = 128, CONTEXT_BYTES = 2 };

void names_count(NameCounts *counts, Span name, uint32_t mentions) {
    name = without_leading_zeros(name);
    const int known = name_find(counts->names, counts->count, name);
    if (known >= 0) {
        counts->mentions[known] += mentions;
    } else if (counts->count < MAX_COUNTED_NAMES && name.size > 0) {
        counts->names[counts->count] = name_of(name);
        counts->mentions[counts->count++] = mentions;
    }
}

uint32_t names_mentions(const NameCounts *counts, Span name) {
    const int known = name_find(counts->names, counts->count, name);
    return known < 0 ? 0 : counts->mentions[known];
}

size_t names_count_recurring(const NameCounts *counts) {
    size_t recurring = 0;
    for (size_t i = 0; i < counts->count; i++) {
        recurring += counts->mentions[i] >= 2;
    }
    return recurring;
}

/* Text that held a move, with the few bytes that came next. A game has few different moves, so most of them
 * need not be matched again. */
typedef struct {
    Span text;
    Match match;
    uint32_t uncounted; /* times that it has come again */
} Precedent;

typedef struct {
    UsedNames *used;
    Span rest;           /* of the window */
    size_t passed_bytes; /* that were no move */
    Span last_target;
    Precedent *precedents; /* PRECEDENTS of them, which are too large to clear for every short answer */
    bool is_set[PRECEDENTS];
    size_t key_size; /* how much of a text is hashed to find its precedent */
} NameSurvey;

static void count_source(UsedNames *used, Span source) {
    /* A planner names the start peg only when the largest disk leaves it, by which time others were targets.
     */
    if (used->names_no_first_source && names_mentions(&used->pegs, source) == 0) {
        used->opening_sources[0] = name_of(source);
        names_count(&used->pegs, source, 1);
    }
    if (!used->names_no_first_source && used->moves < OPENING_MOVES) {
        used->opening_sources[used->moves] = name_of(without_leading_zeros(source));
    }
    names_count(&used->pegs, source, 1);
}

static void count_move(NameSurvey *survey, const Match *match) {
    UsedNames *used = survey->used;
    const bool names_source = match->move.from < PEG_OF_DISK;
    if (used->moves == 0) {
        used->first_move = match->text.data;
        used->names_no_first_source = !names_source;
    }
    if (names_source) {
        count_source(used, match->fields.from);
    }
    if (match->move.to < PEG_OF_DISK) {
        names_count(&used->pegs, match->fields.to, 1);
        survey->last_target = match->fields.to;
        if (used->moves == 0) {
            used->first_target = name_of(without_leading_zeros(match->fields.to));
        }
    }
    names_count(&used->disks, match->fields.disk, 1);
    used->moves++;
}

static void count_repeats(UsedNames *used, const Precedent *precedent) {
    const Fields *fields = &precedent->match.fields;
    if (precedent->uncounted > 0) {
        names_count(&used->pegs, fields->from, precedent->uncounted);
        names_count(&used->pegs, fields->to, precedent->uncounted);
        names_count(&used->disks, fields->disk, precedent->uncounted);
    }
}

static size_t slot_of(const NameSurvey *survey) {
    return (size_t)(span_hash(0, span_head(survey->rest, survey->key_size)) >> 32) % PRECEDENTS;
}

/* True where the text goes on as it did once before. That move is then passed. */
static bool follow_precedent(NameSurvey *survey) {
    const size_t slot = slot_of(survey);
    Precedent *precedent = &survey->precedents[slot];
    if (!survey->is_set[slot] ||
        !span_equal(precedent->text, span_head(survey->rest, precedent->text.size))) {
        return false;
    }
    const Match *match = &precedent->match;
    UsedNames *used = survey->used;
    const bool names_both_pegs = match->move.from < PEG_OF_DISK && match->move.to < PEG_OF_DISK;
    if (used->moves >= OPENING_MOVES && !used->names_no_first_source && names_both_pegs) {
        precedent->uncounted++;
        used->moves++;
        survey->last_target = match->fields.to;
    } else {
        count_move(survey, match);
    }
    survey->passed_bytes += (size_t)(match->text.data - precedent->text.data);
    survey->rest = span_after(survey->rest, precedent->text.size - CONTEXT_BYTES);
    return true;
}

static void set_precedent(NameSurvey *survey, const Match *match) {
    const Span text = span_between(survey->rest.data, span_end(match->text) + CONTEXT_BYTES);
    /* The second move's text is the first that is like the rest, since a title may come before the first. */
    if (survey->key_size == 0 || survey->used->moves <= 2) {
        survey->key_size = text.size;
    }
    const size_t slot = slot_of(survey);
    if (survey->is_set[slot]) {
        count_repeats(survey->used, &survey->precedents[slot]);
    }
    survey->precedents[slot] = (Precedent){.text = text, .match = *match};
    survey->is_set[slot] = true;
}

/* Where moves are two bare words, so is "Good bye". */
static bool is_remark(const UsedNames *used, const Match *match) {
    const Fields *fields = &match->fields;
    const bool pegs_are_known = used->pegs.count >= MIN_PEGS && used->moves > 1;
    if (!match->pattern->bare || !pegs_are_known || is_short_name(fields->from)) {
        return false;
    }
    return names_mentions(&used->pegs, fields->from) == 0 && names_mentions(&used->pegs, fields->to) == 0;
}

/* Passes the next move, or the rest of the line where it has none. */
static void search_line(NameSurvey *survey, const Reading *reading, Latitude latitude, size_t *steps) {
    Span ahead = span_head(survey->rest, MOST_PASSED_BYTES);
    const Span line = span_cut(&ahead, '\n');
    Search search = {.line = line,
                     .reach = span_end(survey->rest),
                     .may_be_title = survey->used->moves == 0,
                     .latitude = latitude};
    search.allowance = steps;
    Match match;
    if (matcher_find(reading, search, &match) != FOUND_MOVE || is_remark(survey->used, &match)) {
        if (survey->used->moves > 0) {
            survey->passed_bytes += span_trim(line).size;
        }
        survey->rest = span_after(survey->rest, line.size + 1);
        return;
    }
    count_move(survey, &match);
    survey->passed_bytes += (size_t)(match.text.data - line.data);
    const Span after = span_between(span_end(match.text), span_end(survey->rest));
    if (after.size >= CONTEXT_BYTES) {
        set_precedent(survey, &match);
    }
    survey->rest = after;
}

static bool has_seen_enough(const NameSurvey *survey) {
    const size_t moves = survey->used->moves;
    return moves >= ENOUGH_MOVES || survey->passed_bytes >= MOST_PASSED_BYTES + PASSED_BYTES_PER_MOVE * moves;
}

void used_names_count(Scope scope, const Reading *reading, Latitude latitude, UsedNames *used) {
    Precedent precedents[PRECEDENTS];
    NameSurvey survey = {
        .used = used, .rest = scope.text, .last_target = span_of(""), .precedents = precedents};
    while (survey.rest.size > 0 && scope.steps > 0 && !has_seen_enough(&survey)) {
        if (!follow_precedent(&survey)) {
            search_line(&survey, reading, latitude, &scope.steps);
        }
    }
    for (size_t slot = 0; slot < PRECEDENTS; slot++) {
        if (survey.is_set[slot]) {
            count_repeats(used, &survey.precedents[slot]);
        }
    }
    used->last_target = name_of(without_leading_zeros(survey.last_target));
}
