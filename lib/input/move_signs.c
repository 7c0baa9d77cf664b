#include "move_signs.h"

#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"

/* Two capitals, as in AC, are two names. */
static size_t names_in(Span run) {
    if (run.size <= 2 && is_upper(run.data[0]) && is_upper(span_end(run)[-1])) {
        return run.size;
    }
    if (is_letter(run.data[0])) {
        return run.size == 1 || (word_senses(run) & (SENSES_OF_ROLE | SENSE_PLACE)) != 0;
    }
    return is_digit(run.data[0]);
}

size_t count_move_names(Span text) {
    const bool has_list = span_count(text, '[') > 0;
    Senses senses = 0;
    size_t count = 0;
    for (Span run; (run = glyphs_take_run(&text)).size > 0;) {
        const bool is_equation =
            span_is(run, "=") && !span_starts(text, ">") && !span_starts(skip_blanks(text, true), "[");
        if (is_equation || span_is(run, "^")) {
            return 0;
        }
        senses |= word_senses(run);
        count += names_in(run);
    }
    const bool is_summary =
        count <= MOST_NAMES_IN_MOVE && !has_list && (senses & (SENSE_MOVES | SENSE_DISKS)) != 0;
    return is_summary ? 0 : count;
}

bool could_tell_a_move(Span text) {
    for (Span rest = text; rest.size > 0;) {
        if (count_move_names(span_cut(&rest, '\n')) >= LEAST_NAMES_IN_MOVE) {
            return true;
        }
    }
    return count_move_names(text) >= LEAST_NAMES_IN_MOVE;
}

bool line_tells_a_move(Span line) {
    static const char *const LINKS[] = {" to ", "->", "=>", "\u2192", "\\to", "rightarrow"};
    static const char *const SUMMARIES[] = {"tower", "stack", " all ", "above"};
    bool has_link = false;
    for (size_t i = 0; i < LENGTH_OF(LINKS); i++) {
        has_link |= span_find(line, LINKS[i]) != NULL;
    }
    for (size_t i = 0; i < LENGTH_OF(SUMMARIES); i++) {
        has_link &= span_find(line, SUMMARIES[i]) == NULL;
    }
    Senses senses = 0;
    for (Span rest = line, run; has_link && (run = glyphs_take_run(&rest)).size > 0;) {
        senses |= word_senses(run);
    }
    return has_link && (senses & (SENSE_MOVES | SENSE_DISKS)) == 0 &&
           count_move_names(line) >= LEAST_NAMES_IN_MOVE;
}
