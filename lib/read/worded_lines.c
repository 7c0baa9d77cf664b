/* One line of a program's own output, the general way. */
#include "cells.h"
#include "landmarks.h"
#include "matcher.h"
#include "reader_state.h"
#include "tokens.h"
#include "words.h"

static const char BREAKS_OFF[] = "this starts like a move but does not end like one";

/* "...disk 2 ... from A ... to C", in a wording that the window never showed. */
static bool reads_like_a_move(const Reading *reading, Span text) {
    bool disk = false;
    size_t pegs = 0;
    bool expects_peg = false;
    Span previous = span_of("");
    for (Token token; token_take(&text, GRAIN_WORDS, &token);) {
        if (token.kind == TOKEN_MARK) {
            continue;
        }
        if (is_short_name(token.text) && word_is(previous, WORD_DISK)) {
            disk = true;
        } else if (expects_peg && name_find(reading->names.pegs, reading->named_pegs, token.text) >= 0) {
            pegs++;
            expects_peg = false;
        } else if (word_is(token.text, WORD_NARRATION)) {
            return false;
        }
        expects_peg =
            expects_peg || (disk && (word_is(token.text, WORD_FROM) || word_is(token.text, WORD_TO)));
        previous = token.text;
    }
    return pegs >= 2;
}

/* "C -> A", and nothing else. */
static bool is_an_arrow_move(const Reading *reading, Span text) {
    size_t pegs = 0;
    bool arrow = false;
    for (Token token; token_take(&text, GRAIN_WORDS, &token);) {
        if (token.kind == TOKEN_MARK) {
            arrow = arrow || (pegs == 1 && arrow_direction(token.text) != 0);
        } else if (name_find(reading->names.pegs, reading->named_pegs, token.text) >= 0) {
            pegs++;
        } else {
            return false;
        }
    }
    return arrow && pegs == 2;
}

static bool moves_are_bare(const Reading *reading) {
    return reading->pattern_count > 0 && reading->patterns[0].bare;
}

static Event *read_chatter(Reader *reader, const Part *part, Span text) {
    Progress *at = &reader->at;
    const Reading *reading = &reader->reading;
    const bool hides_a_move = reading->guards_chatter && at->seen_move &&
                              (reads_like_a_move(reading, text) || is_an_arrow_move(reading, text));
    if (has_substance(text) && (reading->last_list || hides_a_move)) {
        return reader_emit_trouble(reader, EVENT_UNREADABLE, part, "this is not worded like the other moves");
    }
    if (skip_blanks(text, false).size > 0 && at->last_skipped_line != at->line && !at->mid_line) {
        at->last_skipped_line = at->line;
        at->notes.skipped_lines++;
        at->notes.drawn_lines += landmark_is_drawing(text);
    }
    if (has_substance(text)) {
        at->notes.crashed = at->notes.crashed || landmark_is_crash(text);
        at->lead = totals_lead(text);
        at->next_peg = 0;
    }
    const bool may_be_total = at->seen_move && totals_guess(text, &reader->event.total);
    return reader_emit(reader, may_be_total ? EVENT_TOTAL : EVENT_CHATTER, part, span_end(text));
}

static Event *read_total(Reader *reader, const Part *part, Span text, bool may_be_cut) {
    Total total;
    Span digits;
    const bool lone = totals_is_lone_number(text, &digits);
    if (lone && digits.size > MAX_NAME_BYTES) {
        return reader_emit_trouble(reader, EVENT_OVER_LIMIT, part, OVERLONG_NAME);
    }
    if (reader->reading.last_list || !totals_find(text, reader->at.lead, &total)) {
        return NULL;
    }
    total.among_bare = lone && moves_are_bare(&reader->reading);
    total.may_be_cut = lone && may_be_cut;
    reader->at.lead = LEAD_NONE;
    Event *event = reader_emit(reader, EVENT_TOTAL, part, span_end(text));
    event->total = total;
    return event;
}

/* A state is looked for before the move; or over it, where the move's pattern is no more than punctuation. */
static Event *read_cells(Reader *reader, const Part *part, Found found, const Match *match) {
    if (reader->reading.states.kind == CELLS_NONE || !part->whole || found == FOUND_SKIP) {
        return NULL;
    }
    const bool slight = found != FOUND_MOVE || match->pattern->bare ||
                        (match->pattern->spans_lines && match->pattern->letters == 0);
    const Span text = slight ? part->text : span_between(part->text.data, match->text.data);
    Cell cells[MAX_PEGS];
    Span region;
    const size_t count = cells_read(text, &reader->reading, reader->at.next_peg, cells, &region);
    if (count == 0 || (found == FOUND_MOVE && span_end(match->text) <= region.data)) {
        return NULL;
    }
    Event *event = reader_emit(reader, EVENT_CELLS, part, span_end(region));
    memcpy(event->cells, cells, count * sizeof *cells);
    event->cell_count = count;
    reader->at.next_peg += count;
    reader->at.lead = LEAD_NONE;
    return event;
}

static Event *read_move(Reader *reader, const Part *part, const Match *match) {
    const Span lead = span_between(part->text.data, match->text.data);
    if (has_substance(lead)) {
        Event *event = reader->reading.last_list ? read_chatter(reader, part, lead)
                                                 : read_total(reader, part, lead, false);
        if (event != NULL) {
            return event;
        }
    }
    if (reader->reading.form == FORM_AMBIGUOUS) {
        return reader_emit_trouble(reader, EVENT_AMBIGUOUS, part,
                                   "nothing in this line says which peg is the source and which the target");
    }
    const Move move = match->move;
    const bool repeatable = reader->at.seen_move && !reader->at.mid_line && !has_substance(lead) &&
                            move.disk != DISK_UNKNOWN && move.from != PEG_NONE && move.to != PEG_NONE;
    Event *event = reader_emit_move(reader, part, match->text, move, match->fields);
    if (repeatable && !reader->at.mid_line && event->raw.size == part->raw.size) {
        fast_lines_store(&reader->memo, event->raw, match->fields.step, move);
    }
    return event;
}

static Found find_move(const Reader *reader, const Part *part, Match *match) {
    const Search search = {part->text, part->reach,
                           .wary = !reader->at.seen_move && !reader->reading.last_list, .last = part->last};
    return matcher_find(&reader->reading, search, match);
}

Event *read_worded_line(Reader *reader, Part *part) {
    Match match;
    Found found = find_move(reader, part, &match);
    if (found != FOUND_MOVE || has_substance(span_between(part->text.data, match.text.data))) {
        const size_t size = part->text.size;
        Event *landmark = read_landmark(reader, part);
        if (landmark != NULL) {
            return landmark;
        }
        found = part->text.size < size ? find_move(reader, part, &match) : found;
    }
    Event *event = read_cells(reader, part, found, &match);
    if (event != NULL) {
        return event;
    }
    if (found == FOUND_MOVE) {
        return read_move(reader, part, &match);
    }
    if (found == FOUND_OVERLONG) {
        return reader_emit_trouble(reader, EVENT_OVER_LIMIT, part, OVERLONG_NAME);
    }
    if (landmark_is_done(part->text)) {
        return reader_emit(reader, EVENT_DONE, part, span_end(part->text));
    }
    event = found == FOUND_SKIP ? NULL : read_total(reader, part, part->text, found == FOUND_BROKEN);
    if (event != NULL) {
        return event;
    }
    if (found == FOUND_BROKEN) {
        return reader_emit_trouble(reader, EVENT_UNREADABLE, part, BREAKS_OFF);
    }
    return found == FOUND_SKIP ? reader_emit(reader, EVENT_CHATTER, part, span_end(part->text))
                               : read_chatter(reader, part, part->text);
}
