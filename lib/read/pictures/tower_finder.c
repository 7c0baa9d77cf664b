#include "tower_finder.h"

enum { LARGEST_NUMBER_STEP = 10 };

static int64_t size_of(const Tower *tower, const InkRun *ink) {
    return tower->numeric ? ink->number : (int64_t)ink->outline.width;
}

/* From one size to the next. */
static int64_t step_of(const Tower *tower) {
    const InkRun *second_size = &tower->disks[tower->paired ? 2 : 1];
    return size_of(tower, second_size) - size_of(tower, tower->disks);
}

/* They may be centred on each other, or start in one column. */
static bool are_in_line(const InkRun *a, const InkRun *b) {
    const size_t centre_of_a = a->start + ink_run_end(a);
    const size_t centre_of_b = b->start + ink_run_end(b);
    return a->start == b->start || MAX(centre_of_a, centre_of_b) - MIN(centre_of_a, centre_of_b) <= 1;
}

/* The second disk says what kind of tower it is, so this sets that too. */
static bool is_second_disk(Tower *tower, const InkRun *ink) {
    const InkRun *top = tower->disks;
    const bool has_higher_number = top->number != NO_NUMBER && ink->number > top->number;
    const bool is_as_wide = ink->outline.width == top->outline.width;
    const bool have_edges =
        top->outline.width > 2 && !cell_is_solid(top->outline.first) && !cell_is_solid(ink->outline.first);
    tower->numeric = is_as_wide && has_higher_number && ink->number - top->number <= LARGEST_NUMBER_STEP;
    tower->paired = is_as_wide && !tower->numeric && have_edges;
    if (tower->numeric || tower->paired) {
        return true;
    }
    /* Both have numbers or neither has: [] above [1] is a printed state. */
    const bool have_no_numbers = top->number == NO_NUMBER && ink->number == NO_NUMBER;
    return ink->outline.width > top->outline.width && (have_no_numbers || has_higher_number);
}

static bool comes_next(Tower *tower, const InkRun *ink) {
    const InkRun *last = &tower->disks[tower->count - 1];
    if (ink->is_word || !are_in_line(last, ink) || ink->outline.hash == last->outline.hash) {
        return false;
    }
    if (tower->count == 1) {
        return is_second_disk(tower, ink);
    }
    const int64_t growth = size_of(tower, ink) - size_of(tower, last);
    if (tower->paired && tower->count % 2 == 1) {
        return growth == 0;
    }
    /* The second pair sets the step. */
    if (tower->paired && tower->count == 2) {
        return growth > 0;
    }
    return growth == step_of(tower);
}

/* Bases under each peg are alike, and one under all the pegs reaches past the next pole. */
static bool is_base(const Tower *tower, const InkRuns *row, const InkRun *ink) {
    for (const InkRun *pole = tower->beside.items; pole < tower->beside.items + tower->beside.count; pole++) {
        if (pole->start >= ink->start && pole->start < ink_run_end(ink)) {
            return true;
        }
    }
    return ink_runs_count_like(row, ink) > 1;
}

/* Or NULL. */
static const InkRun *next_disk_in(Tower *tower, const InkRuns *row) {
    for (const InkRun *ink = row->items; ink < row->items + row->count; ink++) {
        if (!is_base(tower, row, ink) && comes_next(tower, ink)) {
            return ink;
        }
    }
    return NULL;
}

/* The end of the runs with no text that follow the top disk. */
static size_t end_of_poles(const InkRuns *row, size_t top) {
    size_t end = top + 1;
    while (end < row->count && !row->items[end].has_text) {
        end++;
    }
    return end;
}

/* True where the top row shows clearly where the board is, so that text may stand around it. Two poles to the
 * right of the top disk show that. So does a margin of text on the left, with nothing on the right. */
static bool board_stands_out(const InkRuns *row, size_t top) {
    if (end_of_poles(row, top) - top > 2) {
        return true;
    }
    bool has_margin = top > 0 && top + 1 == row->count && !row->items[top].has_text;
    for (size_t i = 0; i < top; i++) {
        has_margin &= row->items[i].has_text;
    }
    return has_margin;
}

/* True for a row such as "1 | |", which has a slot for each peg. */
static bool is_in_slots(const InkRuns *row, size_t top) {
    const bool could_be_pegs =
        top == 0 ? row->count >= MIN_PEGS && row->count <= MAX_PEGS : row->count == MIN_PEGS;
    if (!could_be_pegs) {
        return false;
    }
    const InkRun *pole = &row->items[top == 0 ? 1 : 0];
    return ink_runs_count_like(row, pole) + 1 == row->count;
}

static void start_tower(Tower *tower, const InkRuns *row, size_t top) {
    tower->disks[0] = row->items[top];
    tower->count = 1;
    tower->in_slots = is_in_slots(row, top);
    tower->beside.count = 0;
    const size_t end = end_of_poles(row, top);
    for (size_t i = 0; i < end; i++) {
        if (i != top && !row->items[i].has_text) {
            tower->beside.items[tower->beside.count++] = row->items[i];
        }
    }
}

/* False where the row holds more than this disk and the poles. One other disk is allowed, and is then the
 * `stray`. */
static bool is_row_of_tower(const Tower *tower, const InkRuns *row, const InkRun *disk, bool allows_text,
                            const InkRun **stray) {
    const InkRuns *poles = &tower->beside;
    const InkRun *last_pole = poles->count > 0 ? &poles->items[poles->count - 1] : NULL;
    for (const InkRun *ink = row->items; ink < row->items + row->count; ink++) {
        const bool is_text_after_board =
            last_pole != NULL && ink->start > ink_run_end(last_pole) && ink->has_text;
        const bool is_off_the_board = allows_text && (ink < disk || is_text_after_board);
        if (ink == disk || is_off_the_board || ink_runs_count_like(poles, ink) > 0) {
            continue;
        }
        if (*stray != NULL || ink->is_word) {
            return false;
        }
        *stray = ink;
    }
    return last_pole == NULL || ink_runs_count_like(row, last_pole) > 0;
}

bool tower_add_smallest(Tower *tower, const InkRun *disk) {
    if (tower->paired || tower->count == MAX_DISKS ||
        size_of(tower, disk) != size_of(tower, tower->disks) - step_of(tower)) {
        return false;
    }
    memmove(tower->disks + 1, tower->disks, tower->count * sizeof *tower->disks);
    tower->disks[0] = *disk;
    tower->count++;
    return true;
}

static bool has_two_like_poles(const Tower *tower) {
    const InkRuns *beside = &tower->beside;
    return beside->count >= 2 && ink_runs_count_like(beside, &beside->items[beside->count / 2]) >= 2;
}

/* `top` is the run in the first row that is taken for the top disk. */
static bool grow_from(const InkRuns *const *rows, size_t count, size_t top, Tower *tower) {
    const InkRun *first = &rows[0]->items[top];
    if (first->is_word || ink_runs_count_like(rows[0], first) > 1 || ink_run_is_stroke(first)) {
        return false;
    }
    start_tower(tower, rows[0], top);
    const bool allows_text = board_stands_out(rows[0], top);
    const bool has_text = tower->beside.count + 1 < rows[0]->count;
    if (has_text && !allows_text) {
        return false;
    }
    /* A stray disk lies on the floor, so its row is the last. */
    const InkRun *stray = NULL;
    while (tower->count < MIN(count, MAX_DISKS) && stray == NULL) {
        const InkRuns *row = rows[tower->count];
        const InkRun *disk = next_disk_in(tower, row);
        if (disk == NULL) {
            break;
        }
        if (!is_row_of_tower(tower, row, disk, allows_text, &stray)) {
            return false;
        }
        tower->disks[tower->count++] = *disk;
    }
    const InkRun *bottom = &tower->disks[tower->count - 1];
    tower->rows = tower->count;
    tower->left_aligned = bottom->start == first->start && bottom->outline.width > first->outline.width;
    if (tower->count == 1) {
        tower->numeric = first->number != NO_NUMBER && first->outline.width == 1;
        tower->paired = false;
        return has_two_like_poles(tower);
    }
    if (stray != NULL && !tower_add_smallest(tower, stray)) {
        return false;
    }
    return !tower->paired || (has_two_like_poles(tower) && tower->count % 2 == 0);
}

bool tower_find(const InkRuns *const *rows, size_t count, Tower *tower) {
    for (size_t top = 0; top < rows[0]->count; top++) {
        if (grow_from(rows, count, top, tower)) {
            return true;
        }
    }
    return false;
}
