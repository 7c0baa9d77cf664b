/* The window's rows are cut into runs of ink in several ways. Each tower that turns up is given a trial. */
#include "huger/read/pictures/picture_learner.h"

#include "huger/base/memory.h"
#include "tower_trial.h"

#include <stdlib.h>

enum { MOST_TRIALS = 6, SEARCHED_LINES = 300, SEARCHED_PAINTED_ROWS = 4000, SEARCHED_CELLS = 24000 };
enum { INK_RUN_PAIR_EFFORT = 4, ESCAPE = 0x1b };

static const Inking INKINGS[] = {{.paper = ""},     {.paper = "", .spaced = true},
                                 {.paper = "."},    {.paper = "-"},
                                 {.paper = "_"},    {.paper = "[]"},
                                 {.paper = "|,[]'"}};

typedef struct {
    Trials trials;
    Inking inking;
    InkRuns *inks; /* set only for a row that is its own origin, so read them through `rows` */
    const InkRuns **rows;
} TowerSearch;

/* A word has a small letter with a different letter after it. A disk may be one letter repeated. */
static bool has_word(Span line) {
    for (size_t at = 1; at < line.size; at++) {
        const char before = line.data[at - 1];
        if (is_letter(before) && !is_upper(before) && is_letter(line.data[at]) && line.data[at] != before) {
            return true;
        }
    }
    return false;
}

/* Any picture has a row with no word in it, or codes for the terminal. That spares most texts the search. */
static bool may_hold_picture(Span window) {
    for (size_t i = 0; i < SEARCHED_LINES && window.size > 0; i++) {
        const Span line = span_trim(span_cut(&window, '\n'));
        if (line.size > 0 && (!has_word(line) || memchr(line.data, ESCAPE, line.size) != NULL)) {
            return true;
        }
    }
    return false;
}

static bool find_at(TowerSearch *search, size_t row, Tower *tower) {
    const size_t runs = search->rows[row]->count;
    search->trials.effort += INK_RUN_PAIR_EFFORT * runs * runs;
    return tower_find(search->rows + row, search->trials.searched_rows - row, tower);
}

static bool is_text_above_picture(const TowerSearch *search, size_t row) {
    const InkRuns *own = search->rows[row];
    if (own->count == 0 || !own->items[0].has_text || row + 1 >= search->trials.searched_rows) {
        return false;
    }
    const InkRuns *next = search->rows[row + 1];
    return next->count == 0 || !next->items[0].is_word;
}

/* A prompt with no newline pushes the top row aside. */
static bool find_after_prompt(TowerSearch *search, size_t row, Tower *tower) {
    if (!is_text_above_picture(search, row) || !trials_may_have_prompt(&search->trials, row)) {
        return false;
    }
    const InkRuns *const with_prompt = search->rows[row];
    InkRuns without_prompt;
    search->rows[row] = &without_prompt;
    bool found = false;
    for (size_t way = 0; way < WAYS_AFTER_PROMPT && !found; way++) {
        const Span rest = level_after_prompt(search->trials.sample.rows[row].piece, way);
        ink_runs_find(screen_show_line(search->trials.screen, rest), search->inking, &without_prompt);
        found = find_at(search, row, tower) && (tower->rows > 1 || tower->in_slots);
    }
    search->rows[row] = with_prompt;
    return found;
}

static bool is_drawn_like_disks(const Tower *tower, const InkRun *ink) {
    if (ink->is_word || ink_run_is_stroke(ink)) {
        return false;
    }
    if (tower->numeric) {
        return ink->number > 0;
    }
    return ink->outline.first == tower->disks[1].outline.first || ink->number == 1;
}

/* Where pegs are stacked and the start is not drawn, the smallest disk is in the rows of another peg. */
static void add_strayed_disk(const TowerSearch *search, size_t top, Tower *tower) {
    if (tower->beside.count > 0 || tower->count < 2 || tower->rows < tower->count) {
        return;
    }
    const size_t end = MIN(search->trials.searched_rows, tower_reach(tower, top));
    for (size_t row = top + tower->rows; row < end; row++) {
        const InkRuns *inks = search->rows[row];
        if (inks->count == 1 && is_drawn_like_disks(tower, inks->items) &&
            tower_add_smallest(tower, inks->items)) {
            return;
        }
    }
}

static bool try_tower_at(TowerSearch *search, size_t row, const Tower *tower, Pictures *pictures) {
    const FoundTower found = {
        .sample = &search->trials.sample, .top = row, .tower = tower, .inking = search->inking};
    return tower_try(&search->trials, &found, pictures);
}

static bool may_go_on(const TowerSearch *search, size_t row) {
    return row < search->trials.searched_rows && search->trials.effort <= MOST_EFFORT;
}

/* The first tower that makes sense of the sample wins. */
static bool search_lines(TowerSearch *search, Pictures *pictures) {
    Tower tower;
    size_t tried = 0;
    for (size_t row = 0; may_go_on(search, row) && tried < MOST_TRIALS; row++) {
        if (!find_after_prompt(search, row, &tower) && !find_at(search, row, &tower)) {
            continue;
        }
        add_strayed_disk(search, row, &tower);
        if (try_tower_at(search, row, &tower, pictures)) {
            return true;
        }
        tried++;
        row += tower.rows - 1;
    }
    return false;
}

/* More disks come first, then more poles, and then a tower that has not lost its top. */
static size_t fullness_of(const Tower *tower) {
    return 2 * (tower->count * MAX_INK_RUNS + tower->beside.count) + (tower->rows == tower->count ? 1 : 0);
}

/* A screen is painted bit by bit, so only the fullest tower is worth a trial. */
static bool search_painted_rows(TowerSearch *search, Pictures *pictures) {
    Tower tower;
    size_t most_full = 0;
    size_t best_row = 0;
    for (size_t row = 0; may_go_on(search, row); row++) {
        if (!find_at(search, row, &tower)) {
            continue;
        }
        if (fullness_of(&tower) > most_full) {
            most_full = fullness_of(&tower);
            best_row = row;
        }
        row += tower.rows - 1;
    }
    return most_full > 0 && find_at(search, best_row, &tower) &&
           try_tower_at(search, best_row, &tower, pictures);
}

/* An inking whose paper is nowhere in the window would only repeat the first. */
static bool is_worth_trying(Inking inking, Span window) {
    for (const char *mark = inking.paper; *mark != '\0'; mark++) {
        if (memchr(window.data, *mark, window.size) != NULL) {
            return true;
        }
    }
    return inking.paper[0] == '\0';
}

static void cut_rows(TowerSearch *search, Inking inking) {
    const SampleRows *sample = &search->trials.sample;
    search->inking = inking;
    for (size_t row = 0; row < search->trials.searched_rows; row++) {
        const size_t origin = sample->rows[row].origin;
        if (origin == row) {
            ink_runs_find(sample_rows_strip(sample, row), inking, &search->inks[row]);
        }
        search->rows[row] = &search->inks[origin];
    }
}

static size_t rows_to_search(const SampleRows *sample) {
    const size_t most = MIN(sample->count, sample->painted ? SEARCHED_PAINTED_ROWS : SEARCHED_LINES);
    size_t count = 0;
    while (count < most && sample->rows[count].start < SEARCHED_CELLS) {
        count++;
    }
    return count;
}

/* The search comes with its effort so far, and whether it follows a game. The result has no frames where no
 * drawing is found. */
static Pictures search_window(TowerSearch *search, Span window, bool painted) {
    Trials *trials = &search->trials;
    trials->screen = screen_new(painted);
    trials->sample = sample_rows_of(window, trials->screen, painted);
    trials->searched_rows = rows_to_search(&trials->sample);
    trials->levels = memory_resize(NULL, (trials->sample.count + 1) * sizeof *trials->levels);
    search->inks = memory_resize(NULL, (trials->searched_rows + 1) * sizeof *search->inks);
    search->rows = memory_zeroed(trials->searched_rows + 1, sizeof(const InkRuns *));

    Pictures pictures;
    bool found = false;
    for (size_t i = 0; i < LENGTH_OF(INKINGS) && !found && trials->effort <= MOST_EFFORT; i++) {
        if (is_worth_trying(INKINGS[i], window)) {
            cut_rows(search, INKINGS[i]);
            found = painted ? search_painted_rows(search, &pictures) : search_lines(search, &pictures);
        }
    }

    free(search->rows);
    free(search->inks);
    free(trials->levels);
    sample_rows_free(&trials->sample);
    screen_free(trials->screen);
    if (!found) {
        return (Pictures){0};
    }
    pictures.effort = trials->effort;
    return pictures;
}

Pictures pictures_learn(Span window) {
    Pictures pictures = {0};
    if (!may_hold_picture(window)) {
        return pictures;
    }
    TowerSearch search = {0};
    if (screen_is_addressed(window)) {
        pictures = search_window(&search, window, true);
    }
    if (pictures.frames == 0) {
        pictures = search_window(&search, window, false);
    }
    Pictures *start = &search.trials.sound_start;
    if (pictures.understood || start->end == NULL) {
        return pictures;
    }
    /* A game that never ends makes the next one's frames look foreign, which must not excuse it. */
    const Pictures next =
        pictures_learn_next(span_between(start->end, span_end(window)), search.trials.effort);
    if (next.drawing.disk_count <= start->drawing.disk_count) {
        return pictures;
    }
    start->effort = search.trials.effort;
    start->understood = true;
    start->drawing.is_cut_short = true;
    return *start;
}

Pictures pictures_learn_next(Span window, size_t effort) {
    if (effort > MOST_EFFORT || !may_hold_picture(window)) {
        return (Pictures){0};
    }
    TowerSearch search = {.trials = {.follows_a_game = true, .effort = effort}};
    return search_window(&search, window, false);
}
