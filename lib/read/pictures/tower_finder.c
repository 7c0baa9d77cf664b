#include <sys/param.h>

#include "tower_finder.h"

enum { LARGEST_NUMBER_STEP = 10, LONGEST_HOLLOW = 140 };

/* The end of a disk that is hollow, as in [  2  ]; `start` where it is none. */
static size_t hollow_end(Strip strip, size_t start, const char *paper) {
    static const char OPENERS[] = "[(<{";
    const uint32_t cell = strip.cells[start];
    const char *opener = cell < 0x80 && is_one_of((char)cell, OPENERS) && !drawing_is_paper(paper, cell)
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

static Blot blot_of(Strip strip, size_t start, size_t end) {
    Blot blot = {outline_of(strip, start, end - start), start, .number = -1};
    uint32_t letter = 0;
    size_t numbers = 0;
    bool has_colon = false;
    for (size_t at = start; at < end; at++) {
        const uint32_t cell = strip.cells[at];
        has_colon |= cell == ':';
        if (cell >= '0' && cell <= '9') {
            const bool goes_on = at > start && strip.cells[at - 1] >= '0' && strip.cells[at - 1] <= '9';
            numbers += !goes_on;
            blot.number = (goes_on ? 10 * MIN(blot.number, INT32_MAX) : 0) + (int64_t)(cell - '0');
        } else if (cell_is_solid(cell)) {
            blot.is_word |= letter != 0 && letter != cell;
            letter = cell;
        }
    }
    blot.has_solids = (letter != 0 && letter != 'I') || blot.number > 0 || numbers > 1;
    blot.is_word &= cell_is_solid(blot.outline.first) || cell_is_solid(blot.outline.last);
    /* So are the labels of states and lists, "1:" and "2.", which also stand in line. */
    blot.is_word |=
        numbers > 1 ||
        (cell_is_solid(blot.outline.first) &&
         (has_colon || blot.outline.last == '.' || blot.outline.last == ')' || blot.outline.last == ','));
    blot.number = numbers == 1 ? blot.number : -1;
    return blot;
}

bool blot_is_stroke(const Blot *blot) {
    const uint32_t cell = blot->outline.first;
    return blot->outline.width <= 2 &&
           (cell == '|' || cell == '!' || cell == ':' || cell == U'│' || cell == U'┃' || cell == U'║');
}

void blots_find(Strip strip, Inking inking, Blots *blots) {
    blots->count = 0;
    for (size_t at = 0; at < strip.width && blots->count < MAX_BLOTS; at++) {
        const size_t start = at;
        while (at < strip.width && (!drawing_is_paper(inking.paper, strip.cells[at]) ||
                                    (inking.spaced && at > start && at + 1 < strip.width &&
                                     strip.cells[at - 1] == strip.cells[at + 1]))) {
            at = hollow_end(strip, at, inking.paper) + 1;
        }
        if (at > start) {
            blots->items[blots->count++] = blot_of(strip, start, at);
        }
    }
}

static size_t count_like(const Blots *row, const Blot *blot) {
    size_t count = 0;
    for (const Blot *other = row->items; other < row->items + row->count; other++) {
        count += other->outline.hash == blot->outline.hash;
    }
    return count;
}

static int64_t size_of(const Tower *tower, const Blot *blot) {
    return tower->numeric ? blot->number : (int64_t)blot->outline.width;
}

static int64_t step_of(const Tower *tower) {
    return size_of(tower, &tower->disks[1 + tower->paired]) - size_of(tower, tower->disks);
}

static bool is_centred(const Blot *a, const Blot *b, size_t slack) {
    const size_t x = 2 * a->start + a->outline.width;
    const size_t y = 2 * b->start + b->outline.width;
    return MAX(x, y) - MIN(x, y) <= slack;
}

/* The second disk says what kind of tower it is, and the rest must go on alike. */
static bool comes_next(Tower *tower, const Blot *blot) {
    const Blot *last = &tower->disks[tower->count - 1];
    if (blot->is_word || !(is_centred(last, blot, 1) || blot->start == last->start) ||
        blot->outline.hash == last->outline.hash) {
        return false;
    }
    if (tower->count == 1) {
        const bool as_wide = blot->outline.width == last->outline.width;
        tower->numeric = as_wide && last->number >= 0 && blot->number > last->number &&
                         blot->number - last->number <= LARGEST_NUMBER_STEP;
        tower->paired = as_wide && !tower->numeric && last->outline.width > 2 &&
                        !cell_is_solid(last->outline.first) && !cell_is_solid(blot->outline.first);
        /* [] above [1] is a printed state. */
        return tower->numeric || tower->paired ||
               (blot->outline.width > last->outline.width &&
                (blot->number < 0 ? last->number < 0 : last->number >= 0 && blot->number > last->number));
    }
    const int64_t growth = size_of(tower, blot) - size_of(tower, last);
    return !tower->paired          ? growth == step_of(tower)
           : tower->count % 2 == 1 ? growth == 0
           : tower->count == 2     ? growth > 0
                                   : growth == step_of(tower);
}

/* Bases under each peg are alike, and one under all reaches past the next pole. */
static bool is_base(const Tower *tower, const Blots *row, const Blot *blot) {
    bool spans = false;
    for (const Blot *pole = tower->beside.items; pole < tower->beside.items + tower->beside.count; pole++) {
        spans |= pole->start >= blot->start && pole->start < blot->start + blot->outline.width;
    }
    return spans || count_like(row, blot) > 1;
}

/* Sets what stands beside the top disk. With two poles to its right, anything may stand around the board. */
static bool look_beside(Tower *tower, const Blots *row, size_t top, bool *framed) {
    size_t end = top + 1;
    while (end < row->count && !row->items[end].has_solids) {
        end++;
    }
    *framed = end - top > 2;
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
static bool is_clear(const Tower *tower, const Blots *row, const Blot *disk, bool framed,
                     const Blot **stray) {
    const Blot *last = &tower->beside.items[MAX(tower->beside.count, 1) - 1];
    for (const Blot *blot = row->items; blot < row->items + row->count; blot++) {
        const bool outside =
            framed && (blot < disk || (blot->start > last->start + last->outline.width && blot->has_solids));
        if (blot != disk && !outside && count_like(&tower->beside, blot) == 0) {
            if (*stray != NULL || blot->is_word) {
                return false;
            }
            *stray = blot;
        }
    }
    return tower->beside.count == 0 || count_like(row, last) > 0;
}

static bool take_stray(Tower *tower, const Blot *stray) {
    if (tower->paired || tower->count == MAX_DISKS ||
        size_of(tower, stray) != size_of(tower, tower->disks) - step_of(tower)) {
        return false;
    }
    memmove(tower->disks + 1, tower->disks, tower->count++ * sizeof *tower->disks);
    tower->disks[0] = *stray;
    return true;
}

static bool grow(const Blots *const *rows, size_t count, size_t top, Tower *tower) {

    const Blot *first = &rows[0]->items[top];
    bool framed = false;
    if (first->is_word || count_like(rows[0], first) > 1 || blot_is_stroke(first) ||
        !look_beside(tower, rows[0], top, &framed)) {
        return false;
    }
    tower->disks[0] = *first;
    tower->numeric = tower->paired = false;
    const Blot *stray = NULL;
    for (tower->count = 1; tower->count < MIN(count, MAX_DISKS) && stray == NULL; tower->count++) {
        const Blots *row = rows[tower->count];
        const Blot *blot = row->items;
        while (blot < row->items + row->count && (is_base(tower, row, blot) || !comes_next(tower, blot))) {
            blot++;
        }
        if (blot == row->items + row->count) {
            break;
        }
        if (!is_clear(tower, row, blot, framed, &stray)) {
            return false;
        }
        tower->disks[tower->count] = *blot;
    }
    const Blot *bottom = &tower->disks[tower->count - 1];
    tower->rows = tower->count;
    tower->numeric = tower->count == 1 ? first->number >= 0 && first->outline.width == 1 : tower->numeric;
    tower->paired &= tower->count > 1;
    tower->left_aligned = bottom->start == first->start && bottom->outline.width > first->outline.width;
    const bool has_poles = tower->beside.count >= 2 &&
                           count_like(&tower->beside, &tower->beside.items[tower->beside.count / 2]) >= 2;
    return (stray == NULL || take_stray(tower, stray)) &&
           (tower->paired ? has_poles && tower->count % 2 == 0 : has_poles || tower->count > 1);
}

bool tower_find(const Blots *const *rows, size_t count, Tower *tower) {
    for (size_t top = 0; top < rows[0]->count; top++) {
        if (grow(rows, count, top, tower)) {
            return true;
        }
    }
    return false;
}
