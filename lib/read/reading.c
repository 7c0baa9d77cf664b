#include "huger/read/reading.h"

#include "huger/input/plain.h"

static bool folding_changes_any(const Name *names, size_t count, Plain *plain) {
    for (size_t i = 0; i < count; i++) {
        const Span name = name_span(&names[i]);
        if (name.size > 1 && !span_equal(plain_fold(plain, name, false), name)) {
            return true;
        }
    }
    return false;
}

bool names_need_their_forms(const Names *names) {
    Plain plain = {0};
    const bool would_change = folding_changes_any(names->pegs, MAX_PEGS, &plain) ||
                              folding_changes_any(names->disks[PUZZLE_HUGER], DISK_UNKNOWN, &plain) ||
                              folding_changes_any(names->disks[PUZZLE_HANOI], DISK_UNKNOWN, &plain);
    plain_free(&plain);
    return would_change;
}

void reading_reset(Reading *reading, const ReadOptions *options) {
    *reading = (Reading){.naming = {.puzzle = options->puzzle_fixed ? options->puzzle : PUZZLE_HANOI,
                                    .names = *options->names,
                                    .keeps_forms = names_need_their_forms(options->names),
                                    .pegs = options->pegs > 0 ? options->pegs : MIN_PEGS,
                                    .peg_order = PEGS_IN_ORDER}};
}

void reading_reset_for_trace(Reading *reading, const ReadOptions *options) {
    reading_reset(reading, options);
    names_default(&reading->naming.names);
    reading->naming.named_pegs = reading->naming.pegs;
    reading->wording.form = FORM_TRACE;
}

void reading_take_header(Reading *reading, const ReadOptions *options, Game claimed) {
    if (reading->wording.form != FORM_TRACE) {
        reading_reset_for_trace(reading, options);
    }
    NameStyle *naming = &reading->naming;
    naming->puzzle = options->puzzle_fixed ? options->puzzle : claimed.puzzle;
    naming->pegs = options->pegs > 0 ? options->pegs : claimed.pegs;
    naming->named_pegs = naming->pegs;
}
