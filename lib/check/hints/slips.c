#include "slips.h"

#include <stdlib.h>

#include "slip_words.h"

enum {
    MOST_NAMED = 3,
    LEAST_MOVES_FOR_A_PAIR = 24,
    TOWER_MOVES_THROUGH_ALL = 15 /* Hanoi's first so many moves go through every statement */
};

typedef struct {
    const SampledRun *samples;
    size_t sample_count;
    uint8_t largest_size;
    char *texts[MOST_NAMED + 1]; /* of the explanations that fit; one more than is named means "many" */
    const char *mistakes[MOST_NAMED + 1];
    size_t count;
} Inquiry;

/* The same slip may be found in several forms of the recursion, and then it has the same words. */
static void add_explanation(Inquiry *inquiry, const char *mistake, Buffer *text) {
    bool is_new = inquiry->count <= MOST_NAMED;
    for (size_t i = 0; i < inquiry->count; i++) {
        is_new &= strcmp(inquiry->texts[i], buffer_string(text)) != 0;
    }
    if (is_new) {
        inquiry->mistakes[inquiry->count] = mistake;
        inquiry->texts[inquiry->count++] = buffer_take(text);
    }
    buffer_free(text);
}

static void try_changes(Inquiry *inquiry, const Program *original, const Change *changes, size_t count) {
    Program program = *original;
    for (size_t i = 0; i < count; i++) {
        program_change(&program, changes[i]);
    }
    if (!program_writes(&program, inquiry->samples, inquiry->sample_count)) {
        return;
    }
    Buffer text = {0};
    const char *mistake = describe_change(&text, original, changes[0]);
    if (count == 2) {
        buffer_char(&text, ' ');
        if (describe_change(&text, original, changes[1]) != mistake) {
            mistake = "two slips in the recursion";
        }
    }
    add_explanation(inquiry, mistake, &text);
}

static void try_single_slips(Inquiry *inquiry, const Program *program) {
    Change changes[MOST_CHANGES];
    const size_t count = program_list_changes(program, changes);
    for (size_t i = 0; i < count; i++) {
        /* With two disks, no recursive call uses its spare, so nothing could show that it is wrong. */
        if (inquiry->largest_size > 2 || !statement_has_odd_spare(changes[i].instead)) {
            try_changes(inquiry, program, &changes[i], 1);
        }
    }
}

static void try_pairs_of_slips(Inquiry *inquiry, const Program *program) {
    Change changes[MOST_CHANGES];
    const size_t count = program_list_changes(program, changes);
    for (size_t first = 0; first < count; first++) {
        for (size_t second = first + 1; second < count && inquiry->count < 2; second++) {
            try_changes(inquiry, program, (const Change[]){changes[first], changes[second]}, 2);
        }
    }
}

static void try_each_program(Inquiry *inquiry, void (*try_slips)(Inquiry *, const Program *)) {
    for (const Program *program = PROGRAMS; program < PROGRAMS + PROGRAM_COUNT; program++) {
        if (program->puzzle == inquiry->samples->game.puzzle) {
            try_slips(inquiry, program);
        }
    }
}

static void try_spare_peg(Inquiry *inquiry) {
    const SpareSlip slip = spare_slip_in(inquiry->samples, inquiry->sample_count);
    if (slip != SPARE_EXPLAINS_NOTHING) {
        Buffer text = {0};
        const char *mistake = describe_spare_slip(&text, slip);
        add_explanation(inquiry, mistake, &text);
    }
}

/* The program may be no recursion at all, so the words claim only what has been shown. */
static void add_claim(Buffer *hint, const Inquiry *inquiry, const char *slips) {
    bool knows_every_move = true;
    for (size_t i = 0; i < inquiry->sample_count; i++) {
        knows_every_move &= inquiry->samples[i].count <= REMEMBERED_MOVES;
    }
    if (knows_every_move) {
        buffer_printf(hint, "A recursion with %s makes exactly your moves.", slips);
    } else {
        buffer_printf(
            hint, "A recursion with %s makes as many moves as you do, and starts with the same ones.", slips);
    }
}

static void name_single_slips(const Inquiry *inquiry, Fault *fault) {
    Buffer hint = {0};
    const char *mistake = inquiry->mistakes[0];
    if (inquiry->count == 1) {
        add_claim(&hint, inquiry, "the following bug");
        buffer_printf(&hint, " %s", inquiry->texts[0]);
    } else {
        add_claim(&hint, inquiry, "any one of the following bugs");
        for (size_t i = 0; i < inquiry->count; i++) {
            buffer_printf(&hint, " (%zu) %s", i + 1, inquiry->texts[i]);
            mistake = inquiry->mistakes[i] == mistake ? mistake : "a slip in the recursion";
        }
    }
    fault_explain(fault, mistake, buffer_string(&hint));
    fault->is_slip = true;
    buffer_free(&hint);
}

static void name_pair_of_slips(const Inquiry *inquiry, Fault *fault) {
    Buffer hint = {0};
    add_claim(&hint, inquiry, "both of the following bugs");
    buffer_printf(&hint, " %s", inquiry->texts[0]);
    fault_explain(fault, inquiry->mistakes[0], buffer_string(&hint));
    buffer_free(&hint);
}

void slips_explain(const SampledRun *samples, size_t count, bool tries_pairs, Fault *fault) {
    const SampledRun *last = &samples[count - 1];
    if (last->game.puzzle == PUZZLE_HANOI && last->wrong_step > TOWER_MOVES_THROUGH_ALL) {
        return;
    }
    Inquiry inquiry = {samples, count, .count = 0};
    uint64_t moves = 0;
    for (size_t i = 0; i < count; i++) {
        moves += samples[i].count;
        inquiry.largest_size = MAX(inquiry.largest_size, samples[i].game.size);
    }
    try_each_program(&inquiry, try_single_slips);
    try_spare_peg(&inquiry);
    if (inquiry.count > 0 && inquiry.count <= MOST_NAMED) {
        name_single_slips(&inquiry, fault);
    } else if (inquiry.count == 0 && tries_pairs && moves >= LEAST_MOVES_FOR_A_PAIR) {
        try_each_program(&inquiry, try_pairs_of_slips);
        if (inquiry.count == 1) {
            name_pair_of_slips(&inquiry, fault);
        }
    }
    for (size_t i = 0; i < inquiry.count; i++) {
        free(inquiry.texts[i]);
    }
}
