/* Games drawn in invented layouts, right and spoiled. HUGER_DRAWINGS sets how many are tried. */
#include "judging.h"
#include "model.h"
#include "testing.h"
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/random.h"

enum { MOST_FRAMES = 40 };
#define PICK(random, array) ((array)[random_below(random, LENGTH_OF(array))])

typedef enum { BARS, PIERCED, NUMBERED, BRACKETED, LEFT_ALIGNED, COLOURED, DIGITS, LOOKS } Look;
typedef enum { APPENDED, CLEARED, REWOUND, BY_COLUMN, PAINTED, STACKED, WAYS } Way;
typedef enum { SKIPPED, LOST, SWAPPED, LARGER_ON_SMALLER, WRONG_GOAL, SMALLER_GAME, SPOILS } Spoil;

typedef struct {
    Look look;
    Way way;
    int least; /* the smallest disk's width */
    int pitch;
    int rows;
    const char *ink;
    const char *pole;
    const char *base;
    const char *labels;
    const char *prompt;
    const char *gap;
    bool repeats;
    bool opens;
    int telling; /* sentences: 0 for none, 1 before their frame, 2 after it */
} Design;

static Design invent(Random *random, int size) {
    static const char *const INKS[] = {"#", "*", "=", "+", "x", "o", "@", "\u2588", "_", "-", "~"};
    static const char *const POLES[] = {"|", "|", ":", "\u2502", " ", "!"};
    static const char *const BASES[] = {"", "", "^", "\u2501", "T"};
    static const char *const LABELS[] = {"", "", "ABC", "123"};
    static const char *const PROMPTS[] = {"", "", "How many disks? ", "Tower of Hanoi\n\n", "n: "};
    Design design = {(Look)random_below(random, LOOKS),
                     (Way)random_below(random, WAYS),
                     1 + 2 * (int)random_below(random, 2),
                     0,
                     size + (int)random_below(random, 3),
                     PICK(random, INKS),
                     PICK(random, POLES),
                     PICK(random, BASES),
                     PICK(random, LABELS),
                     PICK(random, PROMPTS),
                     random_below(random, 2) ? "\n" : "",
                     random_below(random, 5) == 0,
                     random_below(random, 6) > 0,
                     random_below(random, 3) > 0 ? 0 : 1 + (int)random_below(random, 2)};
    design.least = design.look == DIGITS                                ? 1
                   : design.look >= PIERCED && design.look <= BRACKETED ? 3
                                                                        : design.least;
    design.pitch = (design.look == DIGITS ? 2 : design.least + 2 * size) + (int)random_below(random, 4);
    design.pole = design.look == DIGITS && *design.pole == ':'                               ? "0"
                  : design.look == PIERCED || (design.way == STACKED && *design.pole == ' ') ? "|"
                                                                                             : design.pole;
    design.telling = design.way == PAINTED || *design.labels != 'A' ? 0 : design.telling;
    design.prompt =
        design.way >= BY_COLUMN && strchr(design.prompt, '\n') == NULL ? "Size?\n" : design.prompt;
    design.gap = *design.base == '\0' && *design.labels == '\0' ? "\n" : design.gap;
    return design;
}

static int width_of(const Design *design, int disk) {
    return disk == 0 || design->look == DIGITS
               ? 1
               : design->least + (design->look == LEFT_ALIGNED ? 1 : 2) * (disk - 1);
}

static void draw_disk(Buffer *out, const Design *design, int disk) {
    const int width = width_of(design, disk);
    if (design->look == COLOURED && disk > 0) {
        buffer_printf(out, "\x1b[4%dm", disk);
    }
    for (int i = 0; i < width; i++) {
        if (disk > 0 && i == width / 2 && (design->look == DIGITS || design->look == NUMBERED)) {
            buffer_printf(out, "%d", disk);
        } else {
            const bool pole = disk == 0 || (design->look == PIERCED && i == width / 2);
            const char *end = design->look != BRACKETED ? NULL : i == 0 ? "<" : i == width - 1 ? ">" : NULL;
            buffer_text(out, pole                       ? design->pole
                             : end != NULL              ? end
                             : design->look == COLOURED ? " "
                                                        : design->ink);
        }
    }
    buffer_text(out, design->look == COLOURED ? "\x1b[0m" : "");
}

static void go_to(Buffer *out, const Design *design, int row, int *at, int column) {
    if (design->way == PAINTED) {
        buffer_printf(out, "\x1b[%d;%dH", row + 3, column + 1);
    } else if (design->way == BY_COLUMN) {
        buffer_printf(out, "\x1b[%dG", column + 1);
    } else {
        buffer_repeat(out, " ", (size_t)(column - *at));
    }
    *at = column;
}

static void draw_pegs(Buffer *out, const Design *design, const Model *model, int first, int count) {
    for (int row = 0; row <= design->rows + 1; row++) {
        const int level = design->rows - 1 - row;
        int at = 0;
        if (level == -1 ? *design->base == '\0'
                        : level == -2 && (*design->labels == '\0' || design->way == STACKED)) {
            continue;
        }
        if (design->way == PAINTED) {
            buffer_printf(out, "\x1b[%d;1H\x1b[K", row + 3);
        }
        buffer_repeat(out, design->base, level == -1 ? (size_t)(count * design->pitch + 4) : 0);
        for (int peg = first; peg < first + count && level != -1; peg++) {
            const int disk = level >= 0 && level < model->count[peg] ? model->disks[peg][level].width : 0;
            const int half =
                design->look == LEFT_ALIGNED ? 0 : design->pitch / 2 - width_of(design, disk) / 2;
            go_to(out, design, row, &at, (peg - first) * design->pitch + half);
            if (level < 0) {
                buffer_char(out, design->labels[peg]);
            } else {
                draw_disk(out, design, disk);
            }
            at += width_of(design, disk);
        }
        buffer_text(out, design->way == PAINTED ? "" : "\n");
    }
}

static void draw_frame(Buffer *out, const Design *design, const Model *model) {
    buffer_text(out, design->way == CLEARED   ? "\x1b[H\x1b[2J"
                     : design->way == REWOUND ? "\x1b[7A"
                     : design->way == PAINTED ? "\x1b[2J"
                                              : "");
    for (int peg = 0; design->way == STACKED && peg < 3; peg++) {
        buffer_printf(out, *design->labels != '\0' ? "Peg %c\n" : "\n",
                      design->labels[*design->labels != '\0' ? peg : 0]);
        draw_pegs(out, design, model, peg, 1);
    }
    if (design->way != STACKED) {
        draw_pegs(out, design, model, 0, 3);
    }
    buffer_text(out, design->way == PAINTED ? "" : design->gap);
}

static void shift(Model *model, int from, int to) {
    model->disks[to][model->count[to]++] = model->disks[from][--model->count[from]];
}

/* The frame after the largest disk's move has the others in a tower on the middle peg. */
static size_t spoil_frames(Model *frames, size_t count, Spoil spoil, Random *random) {
    Model *frame = &frames[spoil == SKIPPED || spoil == LOST ? 1 + random_below(random, (uint32_t)count - 2)
                                                             : count / 2];
    const size_t rest = (size_t)(frames + count - frame);
    if (spoil == SKIPPED) {
        memmove(frame, frame + 1, (rest - 1) * sizeof *frame);
        return count - 1;
    }
    if (spoil == LOST) {
        frame->count[frame->count[0] > 0 ? 0 : frame->count[1] > 0 ? 1 : 2]--;
    } else if (spoil == SWAPPED) {
        const ModelDisk bottom = frame->disks[1][0];
        frame->disks[1][0] = frame->disks[1][1];
        frame->disks[1][1] = bottom;
    } else if (spoil == LARGER_ON_SMALLER) {
        memmove(frame + 2, frame, rest * sizeof *frame);
        frame[1] = frame[0];
        shift(&frame[1], 2, 1);
        return count + 2;
    }
    return count;
}

static void draw_game(Buffer *out, const Design *design, int size, Spoil spoil, Random *random) {
    const Game game = {PUZZLE_HANOI, (uint8_t)(size - (spoil == SMALLER_GAME)), .pegs = 3};
    Move moves[MOST_FRAMES] = {0};
    Model frames[MOST_FRAMES] = {model_start(game)};
    const size_t count = model_recursion(game, moves);
    for (size_t i = 0; i < count; i++) {
        moves[i].from = (uint8_t)(spoil == WRONG_GOAL ? (3 - moves[i].from) % 3 : moves[i].from);
        moves[i].to = (uint8_t)(spoil == WRONG_GOAL ? (3 - moves[i].to) % 3 : moves[i].to);
        frames[i + 1] = frames[i];
        shift(&frames[i + 1], moves[i].from, moves[i].to);
    }
    buffer_text(out, design->prompt);
    for (size_t i = !design->opens, end = spoil_frames(frames, count + 1, spoil, random); i < end; i++) {
        for (int part = 1; part <= 2; part++) {
            if (design->telling == part && i > 0 && i <= count) {
                buffer_printf(out, "Move from %c to %c\n", 'A' + moves[i - 1].from, 'A' + moves[i - 1].to);
            }
            for (int times = part == 1 ? 1 + design->repeats : 0; times > 0; times--) {
                draw_frame(out, design, &frames[i]);
            }
        }
    }
}

TEST(no_spoiled_drawing_passes_and_right_ones_do) {
    const char *asked = getenv("HUGER_DRAWINGS");
    const size_t count = asked != NULL ? strtoul(asked, NULL, 10) : 1000;
    Outcomes outcomes = {0};
    for (uint64_t seed = 0; seed < count; seed++) {
        Random random = {seed};
        const int size = 3 + (int)random_below(&random, 3);
        const Design design = invent(&random, size);
        for (size_t right = 0; right < 2; right++) {
            Buffer text = {0};
            draw_game(&text, &design, size, right ? SPOILS : (Spoil)(seed % SPOILS), &random);
            outcomes_add(&outcomes, &text, (Asked){.game = {PUZZLE_HANOI, (uint8_t)size, .pegs = 3}}, right,
                         seed);
            buffer_free(&text);
        }
    }
    outcomes_assert(&outcomes, 90);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_spoiled_drawing_passes_and_right_ones_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
