#include "layout_anchors.h"

#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"

/* What it is worth to line up two equal runs. Line ends must line up, labels should, and disks do by chance.
 */
enum { WORTH_OF_NEWLINE = 100, WORTH_OF_LABEL = 12, WORTH_OF_OTHER = 3, WORTH_OF_NAME = 2 };

static void make_loose(StateLayout *layout, Span run) {
    if (!layout_is_name(run, layout->lettered)) {
        layout_add_loose(layout, layout_hash(run));
    }
}

static uint16_t worth_of(const Runs *runs, size_t at, bool lettered) {
    if (runs->hashes[at] == HASH_OF_NEWLINE) {
        return WORTH_OF_NEWLINE;
    }
    if (layout_is_name(runs->texts[at], lettered)) {
        return WORTH_OF_NAME;
    }
    return is_short_name(runs->texts[at]) ? WORTH_OF_LABEL : WORTH_OF_OTHER;
}

/* Marks the runs of `a` that are in the worthiest sequence that both have, which is found as the longest
 * common subsequence is. What stands before that sequence is a prompt or a move, and the other runs are
 * loose. */
static void find_common_runs(const Runs *a, const Runs *b, StateLayout *layout, bool is_common[MOST_RUNS]) {
    uint16_t best[MOST_RUNS + 1][MOST_RUNS + 1]; /* the worth for so many first runs of each */
    memset(best[0], 0, sizeof best[0]);
    for (size_t i = 0; i < a->count; i++) {
        const uint16_t worth = worth_of(a, i, layout->lettered);
        best[i + 1][0] = 0;
        for (size_t j = 0; j < b->count; j++) {
            const uint16_t by_skipping = MAX(best[i][j + 1], best[i + 1][j]);
            const uint16_t by_pairing = a->hashes[i] == b->hashes[j] ? (uint16_t)(best[i][j] + worth) : 0;
            best[i + 1][j + 1] = MAX(by_skipping, by_pairing);
        }
    }
    memset(is_common, 0, MOST_RUNS * sizeof *is_common);
    size_t i = a->count;
    size_t j = b->count;
    while (i > 0 && j > 0 && best[i][j] > 0) {
        if (a->hashes[i - 1] == b->hashes[j - 1]) {
            is_common[--i] = true;
            j--;
        } else if (best[i - 1][j] == best[i][j]) {
            make_loose(layout, a->texts[--i]);
        } else {
            make_loose(layout, b->texts[--j]);
        }
    }
}

/* False where the two states' lines do not line up, or the layout is too large. */
static bool take_anchors(const Runs *runs, const bool is_common[MOST_RUNS], LayoutDraft *draft) {
    StateLayout *layout = &draft->layout;
    uint8_t count = 0;
    size_t line = 0;
    for (size_t i = 0; i < runs->count && count < MAX_ANCHORS; i++) {
        if (runs->hashes[i] == HASH_OF_NEWLINE) {
            if (!is_common[i]) {
                return false;
            }
            layout->line_starts[++line] = count;
        } else if (is_common[i] && !layout_is_loose(layout, runs->hashes[i])) {
            if (count > 0 && span_end(draft->anchor_texts[count - 1]) == runs->texts[i].data) {
                layout->joined |= UINT64_C(1) << (count - 1);
            }
            draft->anchor_texts[count] = runs->texts[i];
            layout->anchors[count++] = runs->hashes[i];
        }
    }
    layout->line_starts[layout->lines] = count;
    return count < MAX_ANCHORS && layout->loose_count < MAX_LOOSE;
}

/* One line needs an anchor between each two pegs. Several lines need as many anchors each, except that the
 * first may say more than the others. */
static bool has_room_for_pegs(const StateLayout *layout) {
    if (layout->lines == 1) {
        return layout_anchor_count(layout, 0) + 1 >= layout->pegs;
    }
    const size_t usual = layout_anchor_count(layout, 1);
    for (size_t line = 2; line < layout->lines; line++) {
        if (layout_anchor_count(layout, line) != usual) {
            return false;
        }
    }
    const size_t first = layout_anchor_count(layout, 0);
    return first == usual || (first > usual && usual > 0);
}

static bool is_word_of(Span run, Senses senses) {
    return run.size > 1 && (word_senses(run) & senses) != 0;
}

static bool has_loose_word_of_move(const Runs *runs, const StateLayout *layout) {
    for (size_t i = 0; i < runs->count; i++) {
        if (layout_is_loose(layout, runs->hashes[i]) &&
            is_word_of(runs->texts[i], SENSE_FROM | SENSE_TO | SENSE_MOVE)) {
            return true;
        }
    }
    return false;
}

/* Two moves line up well too. They give themselves away by their one "from", or by other words of moves. */
static bool are_moves(const Runs *first, const Runs *second, const LayoutDraft *draft) {
    const StateLayout *layout = &draft->layout;
    size_t sources = 0;
    for (size_t i = 0; i < layout->line_starts[layout->lines]; i++) {
        sources += is_word_of(draft->anchor_texts[i], SENSE_FROM);
    }
    return sources == 1 || has_loose_word_of_move(first, layout) || has_loose_word_of_move(second, layout);
}

/* An anchor that is a name may be a disk that has not moved, so it counts for little. */
static size_t merit_of(const LayoutDraft *draft) {
    const StateLayout *layout = &draft->layout;
    size_t merit = 1;
    for (size_t i = 0; i < layout->line_starts[layout->lines]; i++) {
        merit += layout_is_name(draft->anchor_texts[i], layout->lettered) ? 1 : MAX_PEGS;
    }
    return merit;
}

void layout_find_anchors(const Runs *first, const Runs *second, Span joint, LayoutDraft *draft) {
    for (Span run; glyphs_next_run(&joint, &run);) {
        make_loose(&draft->layout, run);
    }
    bool is_common[MOST_RUNS];
    find_common_runs(first, second, &draft->layout, is_common);
    const bool is_layout = take_anchors(first, is_common, draft) && has_room_for_pegs(&draft->layout) &&
                           !are_moves(first, second, draft);
    draft->merit = is_layout ? merit_of(draft) : 0;
}
