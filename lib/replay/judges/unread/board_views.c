#include "board_views.h"

/* The figures that a view has yet to explain. */
typedef struct {
    const Figure *next;
    const Figure *end;
    bool are_labelled; /* each must follow the name of its own peg */
} Figures;

static void skip_zeros(Figures *figures) {
    while (figures->next < figures->end && figures->next->value == 0) {
        figures->next++;
    }
}

/* NULL where the next figure is not this peg's. */
static const Figure *take_figure(Figures *figures, uint8_t peg) {
    if (figures->next == figures->end || (figures->are_labelled && figures->next->peg != peg)) {
        return NULL;
    }
    return figures->next++;
}

static bool take_disk(const Run *run, Figures *figures, uint8_t peg, size_t level) {
    const NameStyle *naming = &run->reading->naming;
    if (naming->disk_order != DISKS_FROM_ZERO) {
        skip_zeros(figures); /* They stand for empty places. */
    }
    const Figure *figure = take_figure(figures, peg);
    return figure != NULL && naming_disk_numbered(naming, figure->value) == run->board.stack[peg][level];
}

static bool take_peg(const Run *run, View view, Figures *figures, uint8_t peg) {
    const size_t height = run->board.height[peg];
    if (view == VIEW_HEIGHTS) {
        const Figure *figure = take_figure(figures, peg);
        return figure != NULL && figure->value == height;
    }
    const size_t shown = view == VIEW_TOPS ? MIN(height, 1) : height;
    for (size_t i = 0; i < shown; i++) {
        if (!take_disk(run, figures, peg, view == VIEW_BOTTOM_FIRST ? i + 1 : height - i)) {
            return false;
        }
    }
    return true;
}

/* Goes by the line's figures from `first` on. A line that names no peg shows them all, in order. */
static bool shows_pegs(const Run *run, const BoardTalk *line, View view, size_t first) {
    const bool names_pegs = line->peg_count > 0;
    /* With no names, nothing would say where one peg's disks end. */
    if (!names_pegs && view != VIEW_HEIGHTS && view != VIEW_TOPS) {
        return false;
    }
    Figures figures = {.next = line->figures + first,
                       .end = line->figures + line->figure_count,
                       .are_labelled = line->peg_count > 1};
    const size_t pegs = names_pegs ? line->peg_count : run->board.game.pegs;
    for (size_t i = 0; i < pegs; i++) {
        if (!take_peg(run, view, &figures, names_pegs ? line->pegs[i] : (uint8_t)i)) {
            return false;
        }
    }
    skip_zeros(&figures);
    return figures.next == figures.end;
}

static Views views_of_counter(const Run *run, uint64_t value) {
    Views views = 0;
    if (value == run->moves) {
        views |= VIEW_MOVES_MADE;
    }
    if (value == run->moves + 1) {
        views |= VIEW_NEXT_STEP;
    }
    if (value == solver_recursive_length(run->start.game) - run->moves) {
        views |= VIEW_MOVES_LEFT;
    }
    return views;
}

Views views_that_fit(const Run *run, const BoardTalk *line) {
    static const View VIEWS_OF_PEGS[] = {VIEW_BOTTOM_FIRST, VIEW_TOP_FIRST, VIEW_HEIGHTS, VIEW_TOPS};
    const Views of_first_figure = line->figure_count > 0 ? views_of_counter(run, line->figures[0].value) : 0;
    const bool may_start_with_step = (of_first_figure & (VIEW_MOVES_MADE | VIEW_NEXT_STEP)) != 0;
    Views views = line->figure_count == 1 ? of_first_figure : 0;
    for (size_t i = 0; i < LENGTH_OF(VIEWS_OF_PEGS) && !line->counts_moves; i++) {
        const View view = VIEWS_OF_PEGS[i];
        if (shows_pegs(run, line, view, 0) || (may_start_with_step && shows_pegs(run, line, view, 1))) {
            views |= view;
        }
    }
    return views;
}

size_t count_small_figures(const Run *run, const BoardTalk *line) {
    size_t small = 0;
    for (size_t i = 0; i < line->figure_count; i++) {
        if (line->figures[i].value <= run->start.game.size) {
            small++;
        }
    }
    return small;
}

bool shows_a_stack(const Run *run, const BoardTalk *line) {
    enum { FIRST_STACKLIKE_COUNT = 11, SURE_HEIGHT = 3 };
    const Game game = run->start.game;
    /* In the middle of a long game, a counter may read 21 or 123. */
    const bool may_be_counter = run->moves >= FIRST_STACKLIKE_COUNT && !run_is_solved(run);
    /* Two numbers in a row may be chance, unless they are all that the tower has after the first move. */
    const bool is_tall = line->stack_height >= SURE_HEIGHT ||
                         (line->stack_height == 2 && game_disk_count(game) <= SURE_HEIGHT);
    return is_tall && line->largest_disk <= game.size && !may_be_counter;
}
