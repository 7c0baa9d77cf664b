#include "huger/read/names/name_counts.h"

#include "huger/input/glyphs.h"
#include "huger/read/moves/matcher.h"
#include <sys/param.h>

/* Enough to have met every peg of any game. */
enum { ENOUGH_MOVES = 2048 };
enum { PRECEDENTS = 128, CONTEXT_BYTES = 2 };

/* Text that held a move, with what came next. A game has few different moves, so most are matched just once.
 */
typedef struct {
    Span text;
    Match match;
    uint32_t uncounted; /* times that it has come again */
} Precedent;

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

static void count_move(UsedNames *used, const Match *match) {
    /* A planner names the start peg only when the largest disk leaves it, by which time others were targets.
     */
    used->by_supports = used->by_supports || (used->moves == 0 && match->move.from >= PEG_OF_DISK);
    if (used->by_supports && match->move.from < PEG_OF_DISK &&
        names_mentions(&used->pegs, match->fields.from) == 0) {
        used->opening_sources[0] = name_of(match->fields.from);
        names_count(&used->pegs, match->fields.from, 1);
    }
    if (match->move.from < PEG_OF_DISK) {
        names_count(&used->pegs, match->fields.from, 1);
    }
    if (match->move.to < PEG_OF_DISK) {
        names_count(&used->pegs, match->fields.to, 1);
        used->last_target = name_of(without_leading_zeros(match->fields.to));
        used->first_target = used->moves == 0 ? used->last_target : used->first_target;
    }
    names_count(&used->disks, match->fields.disk, 1);
    if (used->moves < OPENING_MOVES && !used->by_supports && match->move.from < PEG_OF_DISK) {
        used->opening_sources[used->moves] = name_of(without_leading_zeros(match->fields.from));
    }
    used->first_move = used->moves++ == 0 ? match->text.data : used->first_move;
}

/* Where moves are two bare words, so is "Good bye". */
static bool is_remark(const UsedNames *used, const Match *match) {
    const Fields *fields = &match->fields;
    return match->pattern->bare && used->pegs.count >= MIN_PEGS && !is_short_name(fields->from) &&
           names_mentions(&used->pegs, fields->from) + names_mentions(&used->pegs, fields->to) == 0 &&
           used->moves > 1;
}

static void count_repeats(UsedNames *used, Precedent *seen) {
    const Match *match = &seen->match;
    if (seen->uncounted > 0) {
        names_count(&used->pegs, match->fields.from, seen->uncounted);
        names_count(&used->pegs, match->fields.to, seen->uncounted);
        names_count(&used->disks, match->fields.disk, seen->uncounted);
    }
    seen->uncounted = 0;
}

static size_t slot_of(Span window, size_t size) {
    return (size_t)(span_hash(0, span_head(window, size)) >> 32) % PRECEDENTS;
}

void used_names_count(Scope scope, const Reading *reading, Latitude naming, UsedNames *used) {
    Span window = scope.text;
    Precedent precedents[PRECEDENTS];
    bool is_set[PRECEDENTS] = {false};
    Span last_target = {0}; /* where that move is not counted yet */
    size_t size = 0;        /* of the second move's text, which is the first that is like the rest */
    for (size_t passed = 0; window.size > 0 && scope.steps > 0 && used->moves < ENOUGH_MOVES &&
                            passed < MOST_PASSED_BYTES + 8 * used->moves;) {
        const size_t slot = slot_of(window, size);
        Precedent *seen = &precedents[slot];
        if (is_set[slot] && span_equal(seen->text, span_head(window, seen->text.size))) {
            if (used->moves < OPENING_MOVES || used->by_supports ||
                MAX(seen->match.move.from, seen->match.move.to) >= PEG_OF_DISK) {
                count_move(used, &seen->match);
                last_target = (Span){0};
            } else {
                seen->uncounted++;
                used->moves++;
                last_target = seen->match.fields.to;
            }
            passed += (size_t)(seen->match.text.data - seen->text.data);
            window = span_after(window, seen->text.size - CONTEXT_BYTES);
            continue;
        }
        const Span line = span_cut(&(Span){window.data, MIN(window.size, MOST_PASSED_BYTES)}, '\n');
        Span rest = span_after(window, line.size + 1);
        const Search search = {line, span_end(window), .wary = used->moves == 0, .naming = naming,
                               .allowance = &scope.steps};
        Match match;
        if (matcher_find(reading, search, &match) == FOUND_MOVE && !is_remark(used, &match)) {
            count_move(used, &match);
            last_target = match.move.to < PEG_OF_DISK ? (Span){0} : last_target;
            passed += (size_t)(match.text.data - line.data);
            rest = span_between(span_end(match.text), span_end(window));
            if (rest.size >= CONTEXT_BYTES) {
                const Span text = span_head(window, window.size - rest.size + CONTEXT_BYTES);
                size = size == 0 || used->moves <= 2 ? text.size : size;
                const size_t place = slot_of(window, size);
                if (is_set[place]) {
                    count_repeats(used, &precedents[place]);
                }
                precedents[place] = (Precedent){text, match, 0};
                is_set[place] = true;
            }
        } else if (used->moves > 0) {
            passed += span_trim(line).size;
        }
        window = rest;
    }
    for (size_t slot = 0; slot < PRECEDENTS; slot++) {
        if (is_set[slot]) {
            count_repeats(used, &precedents[slot]);
        }
    }
    if (last_target.data != NULL) {
        used->last_target = name_of(without_leading_zeros(last_target));
    }
}
