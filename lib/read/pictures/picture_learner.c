#include <stdlib.h>
#include <sys/param.h>

#include "huger/base/memory.h"
#include "huger/input/glyphs.h"
#include "huger/input/plain.h"
#include "huger/read/pictures/frame.h"
#include "huger/read/pictures/picture_learner.h"
#include "peg_places.h"

enum {
    MOST_TRIALS = 6,
    MOST_GAMES = 12,
    SEARCHED_LINES = 300,
    SEARCHED_LOOKS = 4000,
    SEARCHED_CELLS = 24000
};

/* Effort is counted in cells that are looked at. The bound is far above what real drawings take. */
enum { MOST_EFFORT = 1 << 20, PROMPTED_BYTE_EFFORT = 16, CAPTION_BYTE_EFFORT = 2, INK_RUN_PAIR_EFFORT = 4 };

static const Inking INKINGS[] = {{"", false},  {"", true},    {".", false},    {"-", false},
                                 {"_", false}, {"[]", false}, {"|,[]'", false}};

typedef struct {
    Screen *screen;
    SampleRows sample;
    InkRuns *inks; /* set only for a row that is its own origin, so read them through `rows` */
    const InkRuns **rows;
    Level *levels; /* of the sample's rows, in the latest trial */
    size_t count;  /* of the rows that are searched */
    Inking inking;
    bool painted;
    bool later; /* the sample starts after an earlier game */
    size_t trials;
    size_t effort;
    Pictures *stalled; /* the first drawing that starts well, as far as its frames are whole */
} TowerSearch;

/* Any picture has a row with no word in it, which spares most texts the search. */
static bool has_wordless_line(Span window) {
    for (size_t i = 0; i < SEARCHED_LINES && window.size > 0; i++) {
        const Span line = span_cut(&window, '\n');
        size_t at = 1;
        while (at < line.size && !(is_letter(line.data[at]) && line.data[at - 1] >= 'a' &&
                                   is_letter(line.data[at - 1]) && line.data[at] != line.data[at - 1])) {
            at++;
        }
        if ((at >= line.size && span_trim(line).size > 0) ||
            (line.size > 0 && memchr(line.data, 0x1b, line.size) != NULL)) {
            return true;
        }
    }
    return false;
}

static size_t peg_of(const Stacks *stacks, uint8_t disk) {
    size_t peg = 0;
    while (peg < MAX_PEGS && memchr(stacks->stacks[peg], disk, stacks->heights[peg]) == NULL) {
        peg++;
    }
    return peg;
}

/* What the frames of a sample have shown so far. */
typedef struct {
    Stacks last;
    size_t foreign;
    size_t all;
    size_t whole;
    bool starts_well;
    bool finished;
} Showing;

static void count_frame(Frame *frame, Showing *showing, Pictures *pictures) {
    const PictureStyle *drawing = &pictures->drawing;
    const FrameState state = frame_close(frame, drawing);
    if (state == FRAME_EMPTY || (drawing->painted && state != FRAME_WHOLE)) {
        return;
    }
    showing->foreign +=
        peg_of(&frame->seen, SHOWN_FOREIGN) < MAX_PEGS || (state == FRAME_BROKEN && frame->fliers > 0);
    showing->whole += state == FRAME_WHOLE;
    if (showing->all++ == 0) {
        pictures->source_peg = peg_of(&frame->seen, (uint8_t)drawing->disk_count);
        showing->starts_well =
            state == FRAME_WHOLE && frame->seen.heights[pictures->source_peg] + 1U >= drawing->disk_count;
    }
    if (state == FRAME_WHOLE && !stacks_equal(&frame->seen, &showing->last)) {
        const size_t top = peg_of(&frame->seen, 1);
        pictures->target_peg =
            pictures->target_peg == MAX_PEGS && top != pictures->source_peg ? top : pictures->target_peg;
        pictures->frames++;
        showing->last = frame->seen;
        showing->finished = stacks_look_finished(&frame->seen, drawing, pictures->source_peg);
    }
}

/* The last row that a tower's frame can take up, with the pegs stacked. */
static size_t reach_of(const Tower *tower, size_t top) {
    return top + MAX_PEGS * (tower->rows + 4);
}

/* Where it may, the effort of showing the row again is counted. */
static bool may_be_prompted(TowerSearch *search, size_t row) {
    const Span piece = search->sample.rows[row].piece;
    const bool may = !search->painted && picture_after_prompt(piece, 0).data != NULL;
    search->effort += may ? piece.size * PROMPTED_BYTE_EFFORT : 0;
    return may;
}

/* Reads the sample as the reader will. A drawing must open with a tower, or one move from it. */
static bool try_tower(TowerSearch *search, size_t top, const Tower *tower, Pictures *pictures) {
    const SampleRows *sample = &search->sample;
    PictureStyle *drawing = &pictures->drawing;
    *pictures =
        (Pictures){.drawing.painted = search->painted, .source_peg = MAX_PEGS, .target_peg = MAX_PEGS};
    search->trials++;
    search->effort += sample->cells.size / sizeof(uint32_t);
    /* Numbers among commas and brackets are more often printed states. */
    if ((tower->numeric && *search->inking.paper != '\0' && !tower->in_slots && tower->beside.count < 2) ||
        !peg_places_find(sample, top, tower, search->inking, drawing)) {
        return false;
    }
    Frame frame = {0};
    Showing showing = {0};
    const bool is_first = search->stalled->end == NULL && !search->painted;
    for (size_t row = search->later && !drawing->stacked ? top : 0; row < sample->count && !showing.finished;
         row++) {
        if (showing.all > 0 ? !showing.starts_well
                            : search->effort > MOST_EFFORT ||
                                  row > reach_of(tower, search->painted ? search->count : top)) {
            return false;
        }
        const size_t origin = sample->rows[row].origin;
        Level level = search->levels[row] =
            origin < row ? search->levels[origin] : picture_level(drawing, sample_rows_strip(sample, row));
        if (level.kind == LEVEL_TEXT && showing.all == 0 && may_be_prompted(search, row)) {
            level = picture_read_line(drawing, search->screen, sample->rows[row].piece);
        }
        search->effort += level.has_words ? CAPTION_BYTE_EFFORT * sample->rows[row].piece.size : 0;
        if (frame_ends_before(&frame, drawing, level)) {
            count_frame(&frame, &showing, pictures);
            pictures->end = showing.finished ? sample->rows[row].piece.data : NULL;
            if (is_first && showing.starts_well && showing.all == showing.whole && !showing.finished) {
                *search->stalled = *pictures;
                search->stalled->end = sample->rows[row].piece.data;
            }
            frame = (Frame){0};
        }
        frame_add(&frame, drawing, level);
        pictures->first =
            pictures->first == NULL && frame.disks > 0 ? sample->rows[row].piece.data : pictures->first;
    }
    if (!showing.finished) {
        count_frame(&frame, &showing, pictures);
    }
    pictures->understood = 2 * showing.foreign < showing.all;
    const bool is_evident =
        tower->count > 1 && (tower->beside.count >= 2 || (drawing->stacked && drawing->labelled));
    return showing.starts_well && (!search->later || pictures->source_peg == 0) &&
           (pictures->frames > 1 || is_evident) && (tower->count > 1 || showing.foreign == 0);
}

static bool find_at(TowerSearch *search, size_t row, Tower *tower) {
    search->effort += INK_RUN_PAIR_EFFORT * search->rows[row]->count * search->rows[row]->count;
    return tower_find(search->rows + row, search->count - row, tower);
}

/* A prompt with no newline pushes the top row aside. */
static bool find_after_prompt(TowerSearch *search, size_t row, Tower *tower) {
    InkRuns shifted;
    Span rest;
    bool found = false;
    const InkRuns *const unshifted = search->rows[row];
    search->rows[row] = &shifted;
    for (size_t way = 0;
         !found && (rest = picture_after_prompt(search->sample.rows[row].piece, way)).data != NULL; way++) {
        ink_runs_find(screen_show_line(search->screen, rest), search->inking, &shifted);
        found = find_at(search, row, tower) && (tower->rows > 1 || tower->in_slots);
    }
    search->rows[row] = unshifted;
    return found;
}

/* Where pegs are stacked and the start is not drawn, the smallest disk is in the rows of another peg. */
static void add_strayed_disk(TowerSearch *search, size_t top, Tower *tower) {
    for (size_t row = top + tower->rows;
         tower->beside.count == 0 && !search->painted && row < MIN(search->count, reach_of(tower, top));
         row++) {
        const InkRun *alone = search->rows[row]->count == 1 ? search->rows[row]->items : NULL;
        const InkRun *second = &tower->disks[1];
        const bool fits =
            alone != NULL && tower->count > 1 && tower->count < MAX_DISKS && !alone->is_word &&
            !ink_run_is_stroke(alone) &&
            (tower->numeric
                 ? alone->number > 0 && alone->number + second->number == 2 * tower->disks->number
                 : alone->outline.width + second->outline.width == 2 * tower->disks->outline.width &&
                       (alone->outline.first == second->outline.first || alone->number == 1));
        if (fits && tower->rows == tower->count) {
            memmove(tower->disks + 1, tower->disks, tower->count++ * sizeof *tower->disks);
            tower->disks[0] = *alone;
        }
    }
}

/* The first tower that makes sense of the sample; or the tallest, where it is painted bit by bit. */
static bool search_rows(TowerSearch *search, Pictures *pictures) {
    Tower tower;
    size_t tallest = 0;
    size_t tallest_row = 0;
    for (size_t row = 0; row < search->count && search->trials < MOST_TRIALS && search->effort <= MOST_EFFORT;
         row++) {
        const bool prompted = search->rows[row]->count > 0 && search->rows[row]->items->has_solids &&
                              row + 1 < search->count &&
                              (search->rows[row + 1]->count == 0 || !search->rows[row + 1]->items->is_word) &&
                              may_be_prompted(search, row);
        if (!(prompted && find_after_prompt(search, row, &tower)) && !find_at(search, row, &tower)) {
            continue;
        }
        add_strayed_disk(search, row, &tower);
        if (!search->painted && try_tower(search, row, &tower, pictures)) {
            return true;
        }
        const size_t merit =
            2 * (tower.count * MAX_INK_RUNS + tower.beside.count) + (tower.rows == tower.count);
        tallest_row = merit > tallest ? row : tallest_row;
        tallest = MAX(tallest, merit);
        row += tower.rows - 1;
    }
    return search->painted && tallest > 0 && find_at(search, tallest_row, &tower) &&
           try_tower(search, tallest_row, &tower, pictures);
}

static bool search_window(Span window, bool painted, bool later, Pictures *pictures, Pictures *stalled) {
    TowerSearch search = {screen_new(painted), .painted = painted, .later = later, .effort = pictures->effort,
                          .stalled = stalled};
    search.sample = sample_rows_of(window, search.screen, painted);
    while (search.count < MIN(search.sample.count, painted ? SEARCHED_LOOKS : SEARCHED_LINES) &&
           search.sample.rows[search.count].start < SEARCHED_CELLS) {
        search.count++;
    }
    search.inks = memory_resize(NULL, (search.count + 1) * sizeof *search.inks);
    search.rows = memory_zeroed(search.count + 1, sizeof(const InkRuns *));
    search.levels = memory_resize(NULL, (search.sample.count + 1) * sizeof *search.levels);
    bool found = false;
    for (size_t i = 0; i < LENGTH_OF(INKINGS) && !found && search.effort <= MOST_EFFORT; i++) {
        search.inking = INKINGS[i];
        bool differs = *search.inking.paper == '\0';
        for (const char *mark = search.inking.paper; *mark != '\0'; mark++) {
            differs |= memchr(window.data, *mark, window.size) != NULL;
        }
        for (size_t row = 0; differs && row < search.count; row++) {
            const size_t origin = search.sample.rows[row].origin;
            if (origin == row) {
                ink_runs_find(sample_rows_strip(&search.sample, row), search.inking, &search.inks[row]);
            }
            search.rows[row] = &search.inks[origin];
        }
        search.trials = 0;
        found = differs && search_rows(&search, pictures);
    }
    pictures->effort = search.effort;
    free(search.levels);
    free(search.rows);
    free(search.inks);
    sample_rows_free(&search.sample);
    screen_free(search.screen);
    return found;
}

Pictures pictures_learn(Span window) {
    Pictures pictures = {.effort = 0};
    Pictures stalled = {.end = NULL};
    const bool found =
        has_wordless_line(window) &&
        ((screen_is_addressed(window) && search_window(window, true, false, &pictures, &stalled)) ||
         search_window(window, false, false, &pictures, &stalled));
    /* A game that never ends makes the next one's frames look foreign, which must not excuse it. */
    if (!(found && pictures.understood) && stalled.end != NULL &&
        pictures_learn_next(span_between(stalled.end, span_end(window)), pictures.effort).drawing.disk_count >
            stalled.drawing.disk_count) {
        stalled.effort = pictures.effort;
        stalled.understood = stalled.drawing.stalls = true;
        return stalled;
    }
    return found ? pictures : (Pictures){.frames = 0};
}

Pictures pictures_learn_next(Span window, size_t effort) {
    Pictures pictures = {.effort = effort};
    return effort <= MOST_EFFORT && has_wordless_line(window) &&
                   search_window(window, false, true, &pictures, &(Pictures){.end = NULL})
               ? pictures
               : (Pictures){.frames = 0};
}

static void erase_game(Span rest, const PictureStyle *drawing, char *copy) {
    Screen *screen = screen_new(false);
    for (Span piece; rest.size > 0; rest = span_after(rest, piece.size)) {
        piece = screen_piece(rest, drawing->painted);
        bool kept = !screen_is_jump(piece, drawing->painted);
        if (kept && drawing->painted) {
            kept = strip_points(screen_show_line(screen, piece));
        } else if (kept) {
            const Level level = picture_read_line(drawing, screen, piece);
            kept = level.kind == LEVEL_TEXT || level.has_words;
        }
        if (!kept) {
            memset(copy, ' ', piece.size);
            copy[piece.size - 1] = '\n';
        }
        copy += piece.size;
    }
    screen_free(screen);
}

void pictures_erase(Span window, Pictures pictures, char *copy) {
    const char *start = window.data;
    for (size_t games = 1; pictures.frames > 0; games++) {
        const bool may_go_on = pictures.end != NULL && !pictures.drawing.painted && games < MOST_GAMES;
        const Pictures next =
            may_go_on ? pictures_learn_next(span_between(pictures.end, span_end(window)), pictures.effort)
                      : (Pictures){.frames = 0};
        const char *end = next.frames > 0 ? next.first : span_end(window);
        erase_game(span_between(start, end), &pictures.drawing, copy + (start - window.data));
        start = end;
        pictures = next;
    }
}
