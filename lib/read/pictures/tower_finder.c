#include <sys/param.h>

#include "tower_finder.h"

enum { LARGEST_NUMBER_STEP = 10, LONGEST_HOLLOW = 140 };

/* The end of a disk that is hollow, as in [  2  ]; `start` where it is none. */
static size_t hollow_end(Strip strip, size_t start, const char *paper) {
    static const char OPENERS[] = "[(<{";
    const uint32_t cell = strip.cells[start];
    const char *opener = cell < 0x80 && is_one_of((char)cell, OPENERS) && !picture_is_paper(paper, cell)
                             ? strchr(OPENERS, (int)cell)
                             : NULL;
    for (size_t at = start + 1;
         opener != NULL && at < MIN(strip.width, start + LONGEST_HOLLOW) && strip.cells[at] != cell; at++) {
        if (strip.cells[at] == (uint32_t) "])>}"[opener - OPENERS]) {
            return at;
        }
    }
    return start;
}

static InkRun ink_run_of(Strip strip, size_t start, size_t end) {
    InkRun ink = {outline_of(strip, start, end - start), start, .number = -1};
    uint32_t letter = 0;
    size_t numbers = 0;
    bool has_colon = false;
    for (size_t at = start; at < end; at++) {
        const uint32_t cell = strip.cells[at];
        has_colon |= cell == ':';
        if (cell >= '0' && cell <= '9') {
            const bool goes_on = at > start && strip.cells[at - 1] >= '0' && strip.cells[at - 1] <= '9';
            numbers += !goes_on;
            ink.number = (goes_on ? 10 * MIN(ink.number, INT32_MAX) : 0) + (int64_t)(cell - '0');
        } else if (cell_is_solid(cell)) {
            ink.is_word |= letter != 0 && letter != cell;
            letter = cell;
        }
    }
    ink.has_solids = (letter != 0 && letter != 'I') || ink.number > 0 || numbers > 1;
    ink.is_word &= cell_is_solid(ink.outline.first) || cell_is_solid(ink.outline.last);
    /* So are the labels of states and lists, "1:" and "2.", which also stand in line. */
    ink.is_word |= numbers > 1 ||
                   (cell_is_solid(ink.outline.first) && (has_colon || ink.outline.last == '.' ||
                                                         ink.outline.last == ')' || ink.outline.last == ','));
    ink.number = numbers == 1 ? ink.number : -1;
    return ink;
}

bool ink_run_is_stroke(const InkRun *ink) {
    const uint32_t cell = ink->outline.first;
    return ink->outline.width <= 2 &&
           (cell == '|' || cell == '!' || cell == ':' || cell == U'│' || cell == U'┃' || cell == U'║');
}

void ink_runs_find(Strip strip, Inking inking, InkRuns *inks) {
    inks->count = 0;
    for (size_t at = 0; at < strip.width && inks->count < MAX_INK_RUNS; at++) {
        const size_t start = at;
        while (at < strip.width && (!picture_is_paper(inking.paper, strip.cells[at]) ||
                                    (inking.spaced && at > start && at + 1 < strip.width &&
                                     strip.cells[at - 1] == strip.cells[at + 1]))) {
            at = hollow_end(strip, at, inking.paper) + 1;
        }
        if (at > start) {
            inks->items[inks->count++] = ink_run_of(strip, start, at);
        }
    }
}

static size_t count_like(const InkRuns *row, const InkRun *ink) {
    size_t count = 0;
    for (const InkRun *other = row->items; other < row->items + row->count; other++) {
        count += other->outline.hash == ink->outline.hash;
    }
    return count;
}

static int64_t size_of(const Tower *tower, const InkRun *ink) {
    return tower->numeric ? ink->number : (int64_t)ink->outline.width;
}

static int64_t step_of(const Tower *tower) {
    return size_of(tower, &tower->disks[1 + tower->paired]) - size_of(tower, tower->disks);
}

static bool is_centred(const InkRun *a, const InkRun *b, size_t slack) {
    const size_t x = 2 * a->start + a->outline.width;
    const size_t y = 2 * b->start + b->outline.width;
    return MAX(x, y) - MIN(x, y) <= slack;
}

/* The second disk says what kind of tower it is, and the rest must go on alike. */
static bool comes_next(Tower *tower, const InkRun *ink) {
    const InkRun *last = &tower->disks[tower->count - 1];
    if (ink->is_word || !(is_centred(last, ink, 1) || ink->start == last->start) ||
        ink->outline.hash == last->outline.hash) {
        return false;
    }
    if (tower->count == 1) {
        const bool as_wide = ink->outline.width == last->outline.width;
        tower->numeric = as_wide && last->number >= 0 && ink->number > last->number &&
                         ink->number - last->number <= LARGEST_NUMBER_STEP;
        tower->paired = as_wide && !tower->numeric && last->outline.width > 2 &&
                        !cell_is_solid(last->outline.first) && !cell_is_solid(ink->outline.first);
        /* [] above [1] is a printed state. */
        return tower->numeric || tower->paired ||
               (ink->outline.width > last->outline.width &&
                (ink->number < 0 ? last->number < 0 : last->number >= 0 && ink->number > last->number));
    }
    const int64_t growth = size_of(tower, ink) - size_of(tower, last);
    return !tower->paired          ? growth == step_of(tower)
           : tower->count % 2 == 1 ? growth == 0
           : tower->count == 2     ? growth > 0
                                   : growth == step_of(tower);
}

/* Bases under each peg are alike, and one under all reaches past the next pole. */
static bool is_base(const Tower *tower, const InkRuns *row, const InkRun *ink) {
    bool spans = false;
    for (const InkRun *pole = tower->beside.items; pole < tower->beside.items + tower->beside.count; pole++) {
        spans |= pole->start >= ink->start && pole->start < ink->start + ink->outline.width;
    }
    return spans || count_like(row, ink) > 1;
}

/* Sets what stands beside the top disk. With two poles to its right, anything may stand around the board; and
 * with none, a margin of words and numbers may. */
static bool look_beside(Tower *tower, const InkRuns *row, size_t top, bool *framed) {
    size_t end = top + 1;
    while (end < row->count && !row->items[end].has_solids) {
        end++;
    }
    bool has_margin = top > 0 && top + 1 == row->count;
    for (size_t i = 0; i < top; i++) {
        has_margin &= row->items[i].has_solids;
    }
    *framed = end - top > 2 || (has_margin && !row->items[top].has_solids);
    tower->beside.count = 0;
    tower->in_slots =
        row->count >= MIN_PEGS && row->count <= MAX_PEGS && (top == 0 || row->count == MIN_PEGS);
    for (size_t i = 0; i < row->count; i++) {
        if (i != top && i < end && !row->items[i].has_solids) {
            tower->beside.items[tower->beside.count++] = row->items[i];
        }
        tower->in_slots = tower->in_slots && (i == top || count_like(row, &row->items[i]) + 1 == row->count);
    }
    return *framed || tower->beside.count + 1 == row->count;
}

/* False where other disks stand in the row. One may, which is then the `stray`. */
static bool is_clear(const Tower *tower, const InkRuns *row, const InkRun *disk, bool framed,
                     const InkRun **stray) {
    const InkRun *last = &tower->beside.items[MAX(tower->beside.count, 1) - 1];
    for (const InkRun *ink = row->items; ink < row->items + row->count; ink++) {
        const bool outside =
            framed && (ink < disk || (tower->beside.count > 0 &&
                                      ink->start > last->start + last->outline.width && ink->has_solids));
        if (ink != disk && !outside && count_like(&tower->beside, ink) == 0) {
            if (*stray != NULL || ink->is_word) {
                return false;
            }
            *stray = ink;
        }
    }
    return tower->beside.count == 0 || count_like(row, last) > 0;
}

static bool take_stray(Tower *tower, const InkRun *stray) {
    if (tower->paired || tower->count == MAX_DISKS ||
        size_of(tower, stray) != size_of(tower, tower->disks) - step_of(tower)) {
        return false;
    }
    memmove(tower->disks + 1, tower->disks, tower->count++ * sizeof *tower->disks);
    tower->disks[0] = *stray;
    return true;
}

static bool grow(const InkRuns *const *rows, size_t count, size_t top, Tower *tower) {

    const InkRun *first = &rows[0]->items[top];
    bool framed = false;
    if (first->is_word || count_like(rows[0], first) > 1 || ink_run_is_stroke(first) ||
        !look_beside(tower, rows[0], top, &framed)) {
        return false;
    }
    tower->disks[0] = *first;
    tower->numeric = tower->paired = false;
    const InkRun *stray = NULL;
    for (tower->count = 1; tower->count < MIN(count, MAX_DISKS) && stray == NULL; tower->count++) {
        const InkRuns *row = rows[tower->count];
        const InkRun *ink = row->items;
        while (ink < row->items + row->count && (is_base(tower, row, ink) || !comes_next(tower, ink))) {
            ink++;
        }
        if (ink == row->items + row->count) {
            break;
        }
        if (!is_clear(tower, row, ink, framed, &stray)) {
            return false;
        }
        tower->disks[tower->count] = *ink;
    }
    const InkRun *bottom = &tower->disks[tower->count - 1];
    tower->rows = tower->count;
    tower->numeric = tower->count == 1 ? first->number >= 0 && first->outline.width == 1 : tower->numeric;
    tower->paired &= tower->count > 1;
    tower->left_aligned = bottom->start == first->start && bottom->outline.width > first->outline.width;
    const bool has_poles = tower->beside.count >= 2 &&
                           count_like(&tower->beside, &tower->beside.items[tower->beside.count / 2]) >= 2;
    return (stray == NULL || take_stray(tower, stray)) &&
           (tower->paired ? has_poles && tower->count % 2 == 0 : has_poles || tower->count > 1);
}

bool tower_find(const InkRuns *const *rows, size_t count, Tower *tower) {
    for (size_t top = 0; top < rows[0]->count; top++) {
        if (grow(rows, count, top, tower)) {
            return true;
        }
    }
    return false;
}
