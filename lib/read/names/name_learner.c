#include "huger/read/names/name_learner.h"

#include "disk_naming.h"
#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"
#include "huger/read/names/series.h"
#include "peg_naming.h"

/* A label outweighs any number of moves that could name another peg by mistake. */
enum { LABEL_MENTIONS = 1000 };

/* True where the moves name no peg, and only send each disk "left" or "right". */
static bool are_turns(const UsedNames *used) {
    const bool says_left = names_mentions(&used->pegs, span_of(SIDE_NAMES[SIDE_LEFT])) > 0;
    const bool says_right = names_mentions(&used->pegs, span_of(SIDE_NAMES[SIDE_RIGHT])) > 0;
    return used->names_no_first_source && says_left && used->pegs.count == (says_right ? 2 : 1);
}

void names_collect(Scope scope, const ReadOptions *options, Reading *reading, UsedNames *used) {
    NameStyle *naming = &reading->naming;
    /* Learned patterns come with the names in their rows. For any others, the user's or the config's names
     * are tried before any word is taken for one. */
    const bool has_names = naming->named_pegs > 0;
    if (!has_names) {
        const bool are_given = options->peg_name_count > 0;
        naming->named_pegs = (uint8_t)(are_given ? options->peg_name_count : options->names->most_pegs);
        memcpy(naming->names.pegs, are_given ? options->peg_names : options->names->pegs,
               naming->named_pegs * sizeof(Name));
    }
    used_names_count(scope, reading, has_names ? NAMES_KNOWN : NAMES_WORDS, used);
    if (used->moves == 0) {
        used_names_count(scope, reading, has_names ? NAMES_WORDS : NAMES_PHRASES, used);
    }
    naming->turns = are_turns(used);
    if (naming->turns) {
        used->pegs.count = 0;
    }
}

/* Some programs label their states A, B and C, and move between pegs 1, 2 and 3. */
static bool labels_name_the_pegs(const States *states, const UsedNames *used) {
    const StateStyle *style = &states->style;
    size_t mentioned = 0;
    for (size_t i = 0; i < style->pegs; i++) {
        mentioned += names_mentions(&used->pegs, name_span(&style->labels[i])) > 0;
    }
    if (used->pegs.count == 0 || mentioned == style->pegs) {
        return true;
    }
    const Span label = name_span(&style->labels[0]);
    const Span peg = name_span(&used->pegs.names[0]);
    const bool are_one_sort =
        is_short_name(label) && is_short_name(peg) && span_is_digits(label) == span_is_digits(peg);
    /* Under the assignment's banner, a name that is no label is a mistake. */
    const bool moves_have_own_names =
        !states->has_banner && used->pegs.count == style->pegs && used->moves >= MIN_PEGS;
    return (are_one_sort || mentioned > 0) && !moves_have_own_names;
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

void names_learn(UsedNames *used, const States *states, const ReadOptions *options, NameStyle *naming) {
    const StateStyle *style = &states->style;
    if (style->labelled && labels_name_the_pegs(states, used)) {
        count_labels(states, used);
    }
    /* Printed states have said more of the disks than moves can. */
    if (style->syntax.kind == CELLS_NONE) {
        disk_naming_arrange(&used->disks, options, naming);
    }
    PegFacts facts = {.pegs = options->pegs > 0 ? options->pegs : style->pegs, .are_labels = style->labelled};
    if (naming->puzzle == PUZZLE_HUGER) {
        facts.pegs = MIN_PEGS;
    }
    peg_naming_arrange(used, options, facts, naming);
}

void names_take_as_drawn(const PictureStyle *drawing, NameStyle *naming) {
    memcpy(naming->names.pegs, drawing->labels, sizeof drawing->labels);
    if (naming->peg_order == PEGS_UNORDERED) {
        naming->peg_order = PEGS_IN_ORDER;
    }
}

bool names_are_settled(const UsedNames *used, const NameStyle *naming) {
    if (naming->peg_order == PEGS_UNORDERED) {
        return used->pegs.count >= naming->pegs;
    }
    const Span first = name_span(&naming->names.pegs[0]);
    const Span last = name_span(&naming->names.pegs[naming->pegs - 1]);
    const bool none_can_come_before = series_rank(first).place == 0;
    return names_mentions(&used->pegs, first) > 0 &&
           (none_can_come_before || names_mentions(&used->pegs, last) > 0);
}
