/* The sample is replayed, to learn what each part of its text tells. Templates are then fitted to those
 * parts, and one that writes the whole sample again is the answer. */
#include "huger/replay/sample.h"

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/fit/state_phrases.h"
#include "huger/fit/template_fit.h"

#include <stdlib.h>

enum { MOST_LEADING_LINES = 12, MOST_SPACES = 4, OPENING_STEPS = 16, LEAST_STEPS = 3, QUOTED_BYTES = 100 };

typedef struct {
    Move move;
    size_t at; /* in the text: where it is told, or where the state that implies it ends */
} ToldMove;

typedef struct {
    Board start;
    size_t first; /* of the moves */
    size_t count;
} ToldRun;

typedef struct {
    Replay *replay;
    Learned *learned;
    Buffer text;
    ToldMove *moves;
    size_t move_count;
    ToldRun *runs;
    size_t run_count;
    Fault *fault;
    bool is_solved; /* every run */
    bool start_is_given;
} Sample;

static void add_move(Sample *sample, Move move) {
    sample->moves = memory_grow(sample->moves, sample->move_count, sizeof *sample->moves);
    sample->moves[sample->move_count++] = (ToldMove){move, sample->text.size};
    sample->runs[sample->run_count - 1].count++;
}

/* Where only states are printed, and none before the first move, the first is one move away from a tower. */
static void restore_first_move(Sample *sample, const Board *shown) {
    const Game game = shown->game;
    for (uint8_t from = 0; from < game.pegs; from++) {
        for (uint8_t to = 0; to < game.pegs; to++) {
            const Board tower = board_tower(game, from);
            const Move move = {.from = from, .to = to, .disk = tower.stack[from][tower.height[from]]};
            Board moved = tower;
            if (game.size > 1 && board_play(&moved, &move, 1) == 1 && board_equal(&moved, shown)) {
                sample->runs[sample->run_count - 1].start = tower;
                add_move(sample, move);
                return;
            }
        }
    }
}

static void on_begin(void *context, Run *run) {
    Sample *sample = context;
    sample->runs = memory_grow(sample->runs, sample->run_count, sizeof *sample->runs);
    sample->runs[sample->run_count++] = (ToldRun){run->start, sample->move_count, 0};
    if (run->reading->wording.form == FORM_STATES && !sample->start_is_given) {
        restore_first_move(sample, &run->start);
    }
}

static bool on_moves(void *context, Run *run, const Batch *batch) {
    (void)run;
    for (size_t i = 0; i < batch->count; i++) {
        add_move(context, batch->moves[i]);
    }
    return true;
}

/* A first state is taken for the opening until the second has come, so the move that it shows is known one
 * step too late. */
static void place_first_move(Sample *sample, const ToldRun *run) {
    if (run->count < LEAST_STEPS) {
        return;
    }
    ToldMove *moves = sample->moves + run->first;
    const Span text = buffer_span(&sample->text);
    if (moves[0].at == moves[1].at) {
        const size_t lines = span_count(span_after(span_head(text, moves[2].at), moves[1].at), '\n');
        moves[0].at = span_without_lines(span_head(text, moves[1].at), lines).size;
    }
}

static void on_text(void *context, Span text, uint64_t line, EventKind kind) {
    (void)line, (void)kind;
    Sample *sample = context;
    buffer_add(&sample->text, text);
    if (sample->text.size > MAX_SAMPLE_BYTES) {
        replay_abandon(sample->replay);
    }
}

static void on_finish(void *context, Run *run) {
    Sample *sample = context;
    Fault *fault =
        fault_earliest(run->faults, (USUAL_ASPECTS & ~faults_in_doubt(run->faults)) | 1U << ASPECT_RULES);
    if (fault != NULL && sample->fault == NULL) {
        sample->fault = fault;
        run->faults[fault_aspect(fault->code)] = NULL;
    }
    sample->is_solved &= run_is_solved(run) && run->moves > 0;
    const ToldRun *told = &sample->runs[sample->run_count - 1];
    if (run->reading->wording.form == FORM_STATES) {
        place_first_move(sample, told);
    }
    Learned *learned = sample->learned;
    learned->names = run->reading->naming.names;
    learned->peg_order_is_guessed = run->reading->naming.peg_order == PEGS_UNORDERED;
    learned->start = told->start;
    learned->end = run->board;
    learned->moves = told->count;
    learned->run_count = MIN(sample->run_count, MAX_RUNS);
    learned->sizes[learned->run_count - 1] = run->start.game.size;
}

/* A step may start some lines above its move. */
static size_t step_start(const Sample *sample, size_t move, size_t leading_lines) {
    return span_without_lines(span_head(buffer_span(&sample->text), sample->moves[move].at), leading_lines)
        .size;
}

static bool is_power_of(size_t base, size_t number) {
    while (number % base == 0) {
        number /= base;
    }
    return number == 1;
}

/* Steps that may show something new: the first ones, a disk's first move, a longer number, and the last. */
static bool is_telling_step(size_t step, size_t last) {
    return step <= OPENING_STEPS || is_power_of(2, step) || is_power_of(10, step) || step == last;
}

/* The last run is the largest, so it goes first. */
static size_t pick_steps(const Sample *sample, size_t leading_lines, Specimen *specimens) {
    size_t count = 0;
    for (size_t later_runs = 0; later_runs < sample->run_count; later_runs++) {
        const ToldRun *run = &sample->runs[sample->run_count - 1 - later_runs];
        Board board = run->start;
        for (size_t step = 1; step <= run->count && count < MAX_SPECIMENS; step++) {
            const size_t index = run->first + step - 1;
            board_play(&board, &sample->moves[index].move, 1);
            if (!is_telling_step(step, run->count)) {
                continue;
            }
            const bool is_last = step == run->count;
            const size_t end = is_last ? sample->text.size : step_start(sample, index + 1, leading_lines);
            const Span text = span_after(span_head(buffer_span(&sample->text), end),
                                         step_start(sample, index, leading_lines));
            specimens[count++] = (Specimen){.text = span_head(text, MAX_STEP_BYTES),
                                            .board = board,
                                            .move = sample->moves[index].move,
                                            .runs_on = is_last,
                                            .step = step,
                                            .moves = run->count};
        }
    }
    return count;
}

static void write_all(const Sample *sample, const Template *template, Buffer *out) {
    out->size = 0;
    for (const ToldRun *run = sample->runs; run < sample->runs + sample->run_count; run++) {
        Board board = run->start;
        Telling telling = {template, &sample->learned->names, 0, &board, board.game, .moves = run->count};
        template_write(&telling, PHRASE_START, out, NULL);
        while (telling.step < run->count && out->size <= sample->text.size) {
            telling.move = sample->moves[run->first + telling.step++].move;
            board_play(&board, &telling.move, 1);
            template_write(&telling, PHRASE_MOVE, out, NULL);
        }
        template_write(&telling, PHRASE_END, out, NULL);
    }
}

/* Where a phrase has a whole tower as plain text, which would be the same for every size; or NULL. */
static const char *spelled_out_tower(const Template *template, const Names *names, Phrase phrase,
                                     const Specimen *specimen) {
    const Board *board = &specimen->board;
    if (!state_phrases_are_known(template) || board->game.size < 2 ||
        phrase_has(template->phrases[phrase], FIELD_STATE)) {
        return NULL;
    }
    Buffer tower = {0};
    const Telling telling = {.template = template, .names = names, .board = board, .game = board->game};
    template_write_disks(&telling, board_peg_of(board, game_largest_disk(board->game)), &tower);
    const char *found = memmem(specimen->text.data, specimen->text.size, tower.data, tower.size);
    buffer_free(&tower);
    return found;
}

/* What follows the last step, as the template writes that step. */
static Specimen specimen_of_end(const Sample *sample, size_t leading_lines, const Template *template) {
    const Learned *learned = sample->learned;
    const size_t moves = sample->runs[sample->run_count - 1].count;
    const size_t last = sample->move_count - 1;
    const Telling telling = {.template = template,
                             .names = &learned->names,
                             .board = &learned->end,
                             .game = learned->end.game,
                             .move = sample->moves[last].move,
                             .step = moves,
                             .moves = moves};
    Buffer step = {0};
    template_write(&telling, PHRASE_MOVE, &step, NULL);
    const Span text =
        span_after(buffer_span(&sample->text), step_start(sample, last, leading_lines) + step.size);
    buffer_free(&step);
    return (Specimen){.text = text, .board = learned->end, .step = moves, .moves = moves};
}

/* Fits the start and the end. Returns how many of the sample's bytes the template then explains, and one more
 * where that is all that it writes. */
static size_t fit_ends(const Sample *sample, size_t leading_lines, Preference preferred, Template *template) {
    const Names *names = &sample->learned->names;
    const Span text = buffer_span(&sample->text);
    const Specimen start = {.text = span_head(text, step_start(sample, 0, leading_lines)),
                            .board = sample->runs->start,
                            .moves = sample->runs->count};
    state_phrase_set(template, PHRASE_END, span_of(""), "", span_of(""));
    template_fit(template, PHRASE_START, names, &start, 1, preferred);
    const Specimen end = specimen_of_end(sample, leading_lines, template);
    template_fit(template, PHRASE_END, names, &end, 1, (Preference){FIELD_MOVES, preferred.spaces});

    Buffer written = {0};
    write_all(sample, template, &written);
    size_t explained =
        span_common_prefix(text, buffer_span(&written)) + (span_equal(text, buffer_span(&written)) ? 1 : 0);
    buffer_free(&written);
    const char *const towers[] = {spelled_out_tower(template, names, PHRASE_START, &start),
                                  spelled_out_tower(template, names, PHRASE_END, &end)};
    for (size_t i = 0; i < LENGTH_OF(towers); i++) {
        if (towers[i] != NULL) {
            explained = MIN(explained, (size_t)(towers[i] - text.data));
        }
    }
    return explained;
}

typedef struct {
    const Sample *sample;
    Specimen specimens[MAX_SPECIMENS];
    Template template;
    size_t best; /* as fit_ends counts it, for the template that is learned so far */
} TemplateSearch;

static bool is_found(const TemplateSearch *search) {
    return search->best > search->sample->text.size;
}

/* Tries each way to settle what the steps leave open: the spaces after a padded field, and whether a number
 * at the start is the size or the total. */
static void fit_steps(TemplateSearch *search, size_t count, size_t leading_lines) {
    static const Field FIGURES[] = {FIELD_N, FIELD_MOVES};
    Learned *learned = search->sample->learned;
    for (size_t way = 0; way <= MOST_SPACES + 1; way++) {
        const Count spaces = way == 0 ? (Count){.known = false} : count_of(way - 1);
        for (size_t i = 0; i < LENGTH_OF(FIGURES) && !is_found(search); i++) {
            search->template = ASSIGNED_TEMPLATE;
            if (!template_fit(&search->template, PHRASE_MOVE, &learned->names, search->specimens, count,
                              (Preference){FIELD_MOVES, spaces})) {
                return;
            }
            const size_t explained =
                fit_ends(search->sample, leading_lines, (Preference){FIGURES[i], spaces}, &search->template);
            if (explained > search->best) {
                learned->template = search->template;
                search->best = explained;
            }
        }
    }
}

static size_t fit_all(const Sample *sample) {
    TemplateSearch *search = memory_zeroed(1, sizeof *search);
    search->sample = sample;
    for (size_t lines = 0; lines <= MOST_LEADING_LINES && !is_found(search); lines++) {
        fit_steps(search, pick_steps(sample, lines, search->specimens), lines);
    }
    /* Where no template fits all the steps, that of the first few shows which line is amiss. */
    for (size_t steps = OPENING_STEPS; steps >= LEAST_STEPS && !is_found(search); steps--) {
        for (size_t lines = 0; lines <= MOST_LEADING_LINES; lines++) {
            if (pick_steps(sample, lines, search->specimens) > steps) {
                fit_steps(search, steps, lines);
            }
        }
    }
    const size_t best = search->best;
    free(search);
    return best > 0 ? best : sample->moves->at;
}

static size_t fit_sample(Sample *sample) {
    const size_t explained = fit_all(sample);
    /* An editor may have taken off the last newline. */
    if (explained > sample->text.size || sample->text.data[sample->text.size - 1] == '\n') {
        return explained;
    }
    buffer_char(&sample->text, '\n');
    return fit_all(sample);
}

static void blame_fault(const Fault *fault, uint64_t *line, Buffer *why) {
    *line = fault->line;
    buffer_printf(why, "%s: %s",
                  fault_is_doubt(fault) ? "the moves could not be read (try --pattern)"
                                        : "a sample must be right",
                  fault->message);
}

static void blame_line_at(Span text, size_t at, uint64_t *line, Buffer *why) {
    const char *newline = memrchr(text.data, '\n', at);
    Span rest = span_between(newline == NULL ? text.data : newline + 1, span_end(text));
    *line = 1 + span_count(span_head(text, at), '\n');
    buffer_text(why, "no template that writes the other lines writes this one: ");
    unicode_add_visible(why, span_head(span_cut(&rest, '\n'), QUOTED_BYTES));
}

/* Where it cannot, it adds why. */
static bool learn_template(Sample *sample, uint64_t *line, Buffer *why) {
    const Fault *fault = sample->fault;
    *line = 1;
    if (sample->text.size > MAX_SAMPLE_BYTES) {
        buffer_printf(why, "a sample may be %d MiB long at most", MAX_SAMPLE_BYTES >> 20);
        return false;
    }
    /* States that seem wrong may have been misread. Writing them is the better check. */
    const bool moves_are_right =
        fault == NULL || fault->code == FAULT_WRONG_STATE || fault->code == FAULT_MISSING_STATE;
    const bool may_fit =
        moves_are_right && sample->is_solved && sample->runs[sample->run_count - 1].count >= LEAST_STEPS;
    const size_t explained = may_fit ? fit_sample(sample) : 0;
    const bool fits = explained > sample->text.size;
    if (fault != NULL && !(fits && state_phrases_are_known(&sample->learned->template))) {
        blame_fault(fault, line, why);
        return false;
    }
    if (!sample->is_solved) {
        buffer_text(why,
                    "as it was read, the sample does not solve its game; if it does, give the wording of its "
                    "moves with --pattern");
    } else if (!may_fit) {
        buffer_text(why, "too few moves to learn from; end the sample with a game of three moves or more");
    } else if (!fits) {
        blame_line_at(buffer_span(&sample->text), explained, line, why);
    }
    return fits;
}

bool sample_learn(Source *source, const ReplayOptions *options, Learned *learned, uint64_t *line,
                  Buffer *why) {
    Solver *solver = solver_new();
    Sample sample = {replay_new(solver), .learned = learned, .is_solved = true,
                     .start_is_given = options->start.kind == END_POSITION};
    ReplayOptions plain = *options;
    plain.read.template = &ASSIGNED_TEMPLATE;
    plain.read.general_only = true;
    plain.shows = 0;
    if (plain.goal.kind == END_UNSET) {
        plain.goal.kind = END_ANY;
    }
    replay_input(sample.replay, source, &plain,
                 (Listener){&sample, on_begin, on_moves, on_text, NULL, on_finish});
    const bool is_learned = learn_template(&sample, line, why);
    if (!is_learned && sample.fault != NULL && options->size_count == 0) {
        buffer_text(why, "; if it holds several games, give their sizes with -n");
    }
    fault_free(sample.fault);
    free(sample.moves);
    free(sample.runs);
    buffer_free(&sample.text);
    replay_free(sample.replay);
    solver_free(solver);
    return is_learned;
}
