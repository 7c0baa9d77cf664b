#include "peg_binding.h"

#include "huger/read/names/series.h"

static bool bind_by_name(const NameStyle *naming, StateStyle *style) {
    if (!style->labelled) {
        return false;
    }
    for (size_t i = 0; i < style->pegs; i++) {
        if (name_find(naming->names.pegs, naming->named_pegs, name_span(&style->labels[i])) < 0) {
            return false;
        }
    }
    style->pegs = MAX(style->pegs, naming->pegs);
    memcpy(style->labels, naming->names.pegs, sizeof style->labels);
    return true;
}

/* The moves' pegs and the states' may each have an order, as 1, 2, 3 and A, B, C do. */
static bool bind_by_order(const NameStyle *naming, StateStyle *style) {
    const bool pegs_have_order =
        naming->peg_order == PEGS_IN_ORDER || naming->peg_order == PEGS_IN_LIKELY_ORDER;
    return pegs_have_order && (!style->labelled || series_sort(style->labels, style->pegs));
}

/* The first move shows two of three pegs, both in words and in the states. */
static bool bind_by_first_move(const States *states, const UsedNames *used, const NameStyle *naming,
                               StateStyle *style) {
    const int source = name_find(naming->names.pegs, MIN_PEGS, name_span(&used->opening_sources[0]));
    const int target = name_find(naming->names.pegs, MIN_PEGS, name_span(&used->first_target));
    const bool words_show_move = source >= 0 && target >= 0 && source != target;
    if (style->pegs != MIN_PEGS || states->target_cell == MAX_PEGS || !words_show_move) {
        return false;
    }
    for (size_t cell = 0; cell < MIN_PEGS; cell++) {
        uint8_t peg = (uint8_t)third_peg((size_t)source, (size_t)target);
        if (cell == states->source_cell) {
            peg = (uint8_t)source;
        } else if (cell == states->target_cell) {
            peg = (uint8_t)target;
        }
        style->order[cell] = peg;
        style->labels[peg] = states->style.labels[cell];
    }
    return true;
}

StateStyle bind_states(const States *states, const UsedNames *used, const NameStyle *naming) {
    StateStyle style = states->style;
    if (states->count == 0 && states->has_banner) {
        /* A banner promises states as the assignment has them, though the window shows none. */
        style = (StateStyle){.syntax.kind = CELLS_LABELLED, .pegs = naming->pegs, .labelled = true};
        memcpy(style.labels, naming->names.pegs, sizeof style.labels);
        return style;
    }
    if (states->count == 0 || bind_by_name(naming, &style) || bind_by_order(naming, &style) ||
        bind_by_first_move(states, used, naming, &style)) {
        return style;
    }
    return (StateStyle){.unchecked = true};
}

/* The peg of the game that a drawn one is, or -1 where nothing says so. */
static int peg_drawn_at(const StateStyle *style, const PictureStyle *drawing, size_t place) {
    if (drawing->labelled) {
        const int named = name_find(style->labels, style->pegs, name_span(&drawing->labels[place]));
        if (named >= 0) {
            return named;
        }
    }
    return !style->labelled && place < style->pegs ? style->order[place] : -1;
}

/* It works by swaps, so that no two drawn pegs are the same peg, whatever their labels. */
void bind_drawing(const StateStyle *style, PictureStyle *drawing) {
    uint8_t *peg_of = drawing->peg_of;
    for (uint8_t place = 0; place < MAX_PEGS; place++) {
        peg_of[place] = place;
    }
    for (size_t place = 0; place < drawing->pegs; place++) {
        const int peg = peg_drawn_at(style, drawing, place);
        for (size_t other = 0; other < MAX_PEGS; other++) {
            if (peg_of[other] == peg) {
                peg_of[other] = peg_of[place];
                peg_of[place] = (uint8_t)peg;
            }
        }
    }
}
