#include "huger/replay/judges/count_judge.h"

#include "huger/base/memory.h"

#include <inttypes.h>

enum { LEAST_GUESSED_COUNT = 7, MOST_GUESSED_FACTOR = 4 };

static const char BREAKS_OFF[] = "this starts like a move but does not end like one";

void count_judge_open(CountJudge *judge) {
    judge->line_count = 0;
    judge->leading = 0;
    judge->stacked_shape = 0;
}

void count_judge_begin(CountJudge *judge, const Run *run) {
    judge->counts_first = !run->claims.headed && judge->line_count > 0;
    judge->leading = judge->line_count;
    judge->midway_count = 0;
}

static bool says_the_same(const StatedCount *a, const StatedCount *b) {
    const bool has_same_number =
        a->value == b->value && a->is_negative == b->is_negative && a->size == b->size;
    return has_same_number && a->may_be_size == b->may_be_size && a->in_unknown_words == b->in_unknown_words;
}

static void add(CountJudge *judge, const StatedCount *stated, uint64_t shape, uint64_t line, Span quote) {
    const CountLine *last = judge->line_count > judge->leading ? &judge->lines[judge->line_count - 1] : NULL;
    if (last != NULL && last->shape == shape && last->where.line != line) {
        judge->stacked_shape = shape;
    }
    const bool repeats_the_last = last != NULL && says_the_same(&last->stated, stated);
    if (repeats_the_last && !stated->among_bare_moves) {
        return;
    }
    /* Where there is no room, the latest takes the last place. */
    judge->line_count = MIN(judge->line_count + 1, MAX_KEPT_COUNTS);
    CountLine *added = &judge->lines[judge->line_count - 1];
    added->stated = *stated;
    added->shape = shape;
    keep_line(&added->where, line, quote);
}

void count_judge_take(CountJudge *judge, const Event *event) {
    for (size_t i = 0; i < event->note->count_count; i++) {
        add(judge, &event->note->counts[i], event->note->shape, event->line, event->quote);
    }
}

void count_judge_take_given(CountJudge *judge, uint64_t moves, uint64_t line, Span quote) {
    add(judge, &(StatedCount){.value = moves, .speaks_of_the_run = true}, 0, line, quote);
}

Count count_judge_announced(const CountJudge *judge) {
    return judge->leading > 0 ? count_of(judge->lines[judge->leading - 1].stated.value) : (Count){0};
}

static bool has_midway_shape(const CountJudge *judge, uint64_t shape) {
    for (size_t i = 0; i < judge->midway_count; i++) {
        if (judge->midway_shapes[i] == shape) {
            return true;
        }
    }
    return false;
}

void count_judge_pass_over(CountJudge *judge, Run *run) {
    if (run->written.count == 0) {
        judge->leading = judge->line_count;
    }
    for (size_t i = judge->leading; i < judge->line_count; i++) {
        const CountLine *passed = &judge->lines[i];
        if (passed->stated.among_bare_moves) {
            run_file_missed_line(run, &passed->where, memory_printf("%s", BREAKS_OFF));
        }
        if (judge->midway_count < MAX_KEPT_COUNTS && !has_midway_shape(judge, passed->shape)) {
            judge->midway_shapes[judge->midway_count++] = passed->shape;
        }
    }
    judge->line_count = judge->leading;
}

/* What settling a run's counts goes by. */
typedef struct {
    CountJudge *judge;
    Run *run;
    Solver *solver;
    const ReplayOptions *options;
    uint32_t for_next_run; /* a bit for each line */
} Settling;

static bool is_of_another_game(const Run *run, const StatedCount *stated) {
    const Game game = run->start.game;
    return stated->size != 0 && stated->size != game.size && stated->size != game_disk_count(game);
}

static bool echoes_a_size(const Settling *settling, uint64_t value) {
    const Run *run = settling->run;
    const ReplayOptions *options = settling->options;
    const bool is_next_size = run->number < options->size_count && value == options->sizes[run->number];
    return value == run->start.game.size || is_next_size;
}

/* Among unknown words, a small number is as likely a menu's, and a large one a time. */
static bool is_unlike_a_count(const Settling *settling, uint64_t value) {
    const Run *run = settling->run;
    const bool is_small = value <= run->start.game.size + 1U || echoes_a_size(settling, value);
    return run->moves < LEAST_GUESSED_COUNT || is_small || value / MOST_GUESSED_FACTOR > run->moves;
}

static bool fits(const Settling *settling, const StatedCount *stated) {
    const Run *run = settling->run;
    if (stated->is_no_number) {
        return false;
    }
    if (stated->value == run->moves) {
        return !stated->is_negative;
    }
    if (stated->in_unknown_words) {
        return is_unlike_a_count(settling, stated->value);
    }
    /* Contest problems ask for the count before bare moves, so one number there is no echo of the input. */
    const bool must_be_count = stated->among_bare_moves && settling->judge->line_count == 1;
    if (stated->may_be_size && !must_be_count && echoes_a_size(settling, stated->value)) {
        return true;
    }
    if (!stated->of_shortest) {
        return false;
    }
    const Count shortest = solver_distance(settling->solver, &run->start, &run->goal);
    return !shortest.known || stated->value == shortest.value;
}

/* True where another line of the run has the same shape. */
static bool has_twin(const Settling *settling, const CountLine *line) {
    const CountJudge *judge = settling->judge;
    for (size_t i = 0; i < judge->line_count; i++) {
        const CountLine *other = &judge->lines[i];
        const bool is_of_this_run =
            !(settling->for_next_run >> i & 1) && !is_of_another_game(settling->run, &other->stated);
        if (is_of_this_run && other->shape == line->shape && other->where.line != line->where.line) {
            return true;
        }
    }
    return has_midway_shape(judge, line->shape);
}

static bool has_right_count(const Settling *settling) {
    const CountJudge *judge = settling->judge;
    for (const CountLine *line = judge->lines; line < judge->lines + judge->line_count; line++) {
        if (line->stated.speaks_of_the_run && line->stated.value == settling->run->moves &&
            fits(settling, &line->stated)) {
            return true;
        }
    }
    return false;
}

static Fault *wrong_count_fault(const Run *run, const CountLine *line) {
    const StatedCount *stated = &line->stated;
    Fault *fault = fault_at(FAULT_WRONG_COUNT, run->moves, &line->where, NULL);
    fault->expected = memory_printf("%" PRIu64, run->moves);
    fault->stated_moves = stated->value;
    if (stated->is_no_number) {
        fault->got = memory_printf("no whole number");
        fault->message =
            memory_printf("this should say how many moves were made, which is %" PRIu64, run->moves);
        return fault;
    }
    fault->got = memory_printf("%s%" PRIu64, stated->is_negative ? "-" : "", stated->value);
    fault->message = memory_printf("this says %s move%s, but the game has %" PRIu64, fault->got,
                                   plural(stated->value), run->moves);
    return fault;
}

static void refuse_count(const Settling *settling, const CountLine *line, bool is_leading) {
    Run *run = settling->run;
    Fault *fault = wrong_count_fault(run, line);
    /* Contest problems ask for just this layout: a lone count, and then bare moves. */
    const bool is_as_in_contests = is_leading && line->stated.among_bare_moves;
    fault->basis.count_is_alone = !has_twin(settling, line);
    /* Where another line has the right count, this one most likely counts something else. */
    fault->basis.count_speaks_of_the_run =
        (line->stated.speaks_of_the_run || is_as_in_contests) && !has_right_count(settling);
    run_file_fault(run, fault, run->grounds.board | GROUND_ALL_LINES | GROUND_COUNT);
}

static void judge_line(const Settling *settling, const CountLine *line, bool is_leading) {
    Run *run = settling->run;
    const StatedCount *stated = &line->stated;
    if (is_of_another_game(run, stated) || fits(settling, stated)) {
        return;
    }
    /* A running tally starts before the first move, at 0 or 1. */
    const bool may_start_tally =
        is_leading && stated->value <= 1 && !stated->among_bare_moves && !stated->is_no_number;
    if (may_start_tally && (has_twin(settling, line) || has_right_count(settling))) {
        return;
    }
    if (stated->may_be_cut_move && !is_leading && !run_is_solved(run)) {
        Fault *fault =
            run_unreadable_fault(run, run->moves + 1, &line->where, memory_printf("%s", BREAKS_OFF));
        run_file_fault(run, fault, run->grounds.board);
    } else if (!stated->in_summary || run_is_solved(run)) {
        refuse_count(settling, line, is_leading);
    }
}

/* A program that puts its count first does so in every run. */
static bool is_for_next_run(const Settling *settling, const StatedCount *stated) {
    if (is_of_another_game(settling->run, stated)) {
        return true;
    }
    return settling->judge->counts_first && (settling->run->stopped || !fits(settling, stated));
}

void count_judge_settle(CountJudge *judge, Run *run, Solver *solver, const ReplayOptions *options,
                        bool more_follows) {
    Settling settling = {.judge = judge, .run = run, .solver = solver, .options = options};
    run->written.nests_counts = judge->stacked_shape != 0 && has_midway_shape(judge, judge->stacked_shape);
    for (size_t i = judge->leading; i < judge->line_count && more_follows; i++) {
        if (is_for_next_run(&settling, &judge->lines[i].stated)) {
            settling.for_next_run |= 1U << i;
        }
    }
    for (size_t i = 0; i < judge->line_count && !run->stopped; i++) {
        if (!(settling.for_next_run >> i & 1)) {
            judge_line(&settling, &judge->lines[i], i < judge->leading);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < judge->line_count; i++) {
        if (settling.for_next_run >> i & 1) {
            judge->lines[kept++] = judge->lines[i];
        }
    }
    judge->line_count = kept;
    judge->leading = 0;
}
