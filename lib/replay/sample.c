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
} Sample;

static void on_begin(void *context, Run *run) {
    Sample *sample = context;
    sample->runs = memory_grow(sample->runs, sample->run_count, sizeof *sample->runs);
    sample->runs[sample->run_count++] = (ToldRun){run->start, sample->move_count, 0};
}

static bool on_moves(void *context, Run *run, const Batch *batch) {
    Sample *sample = context;
    for (size_t i = 0; i < batch->count; i++) {
        sample->moves = memory_grow(sample->moves, sample->move_count, sizeof *sample->moves);
        sample->moves[sample->move_count++] = (ToldMove){batch->moves[i], sample->text.size};
    }
    sample->runs[sample->run_count - 1].count = (size_t)run->moves;
    return true;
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
    sample->learned->names = run->reading->naming.names;
    sample->learned->start = run->start;
    sample->learned->end = run->board;
}

static size_t step_start(const Sample *sample, size_t move, size_t leading) {
    return span_without_lines(span_head(buffer_span(&sample->text), sample->moves[move].at), leading).size;
}

/* The first steps, and those at which a number gets longer or a disk first moves. */
static size_t pick_steps(const Sample *sample, size_t leading, Specimen *specimens) {
    size_t count = 0;
    for (const ToldRun *run = sample->runs + sample->run_count; run-- > sample->runs;) {
        Board board = run->start;
        for (size_t step = 1, tens = 10;
             step <= run->count && count<MAX_SPECIMENS; step++, tens *= step> tens ? 10 : 1) {
            const size_t index = run->first + step - 1;
            const bool is_last = step == run->count;
            board_play(&board, &sample->moves[index].move, 1);
            if (step <= OPENING_STEPS || (step & (step - 1)) == 0 || step == tens || is_last) {
                const Span text = span_head(buffer_span(&sample->text),
                                            is_last ? SIZE_MAX : step_start(sample, index + 1, leading));
                specimens[count++] = (Specimen){
                    span_head(span_after(text, step_start(sample, index, leading)), MAX_STEP_BYTES),
                    board,
                    sample->moves[index].move,
                    is_last,
                    step,
                    run->count};
            }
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

/* Returns how many of the sample's bytes the template explains, and one more where that is all that it
 * writes. */
static size_t fit_ends(const Sample *sample, size_t leading, Preference preferred, Template *template) {
    const Learned *learned = sample->learned;
    const Span text = buffer_span(&sample->text);
    const ToldRun *last = &sample->runs[sample->run_count - 1];
    const Specimen start = {span_head(text, step_start(sample, 0, leading)), .board = sample->runs->start,
                            .moves = sample->runs->count};
    Buffer written = {0};
    state_phrase_set(template, PHRASE_END, span_of(""), "", span_of(""));
    template_fit(template, PHRASE_START, &learned->names, &start, 1, preferred);
    const Telling telling = {template,      &learned->names,   0,
                             &learned->end, learned->end.game, sample->moves[sample->move_count - 1].move,
                             last->count,   last->count};
    template_write(&telling, PHRASE_MOVE, &written, NULL);
    const Specimen end = {
        span_after(text, step_start(sample, sample->move_count - 1, leading) + written.size),
        .board = learned->end, .step = last->count, .moves = last->count};
    template_fit(template, PHRASE_END, &learned->names, &end, 1, (Preference){FIELD_MOVES, preferred.spaces});
    write_all(sample, template, &written);
    size_t explained =
        span_common_prefix(text, buffer_span(&written)) + span_equal(text, buffer_span(&written));
    /* A tower that is spelled out would be the same for every size. */
    const Specimen *const ends[] = {&end, &start};
    for (size_t i = 0; i < LENGTH_OF(ends) && state_phrases_are_known(template); i++) {
        const Board *board = &ends[i]->board;
        written.size = 0;
        template_write_disks(&(Telling){template, &learned->names, 0, board, .game = board->game},
                             board_peg_of(board, game_largest_disk(board->game)), &written);
        const char *tower = board->game.size < 2
                                ? NULL
                                : memmem(ends[i]->text.data, ends[i]->text.size, written.data, written.size);
        if (tower != NULL &&
            !phrase_has(template->phrases[i == 0 ? PHRASE_END : PHRASE_START], FIELD_STATE)) {
            explained = MIN(explained, (size_t)(tower - text.data));
        }
    }
    buffer_free(&written);
    return explained;
}

/* A step may start some lines above its move. Where no template fits all the steps, that of the first few
 * shows which line is amiss. */
static size_t fit_all(const Sample *sample) {
    enum { WAYS = 2 * (MOST_SPACES + 2) };
    Specimen *specimens = memory_zeroed(MAX_SPECIMENS, sizeof *specimens);
    Template *template = memory_resize(NULL, sizeof *template);
    size_t best = 0;
    for (size_t most = MAX_SPECIMENS; most >= LEAST_STEPS && best <= sample->text.size;
         most = most > OPENING_STEPS ? OPENING_STEPS : most - 1) {
        for (size_t lines = 0; lines <= MOST_LEADING_LINES; lines++) {
            const size_t count = pick_steps(sample, lines, specimens);
            bool fits = most == MAX_SPECIMENS || most < count;
            for (size_t way = 0; way < WAYS && fits && best <= sample->text.size; way++) {
                const Count spaces = {way > 1, way / 2 - 1};
                *template = ASSIGNED_TEMPLATE;
                fits = template_fit(template, PHRASE_MOVE, &sample->learned->names, specimens,
                                    MIN(count, most), (Preference){FIELD_MOVES, spaces});
                const size_t explained =
                    fits ? fit_ends(sample, lines, (Preference){way % 2 == 0 ? FIELD_N : FIELD_MOVES, spaces},
                                    template)
                         : 0;
                sample->learned->template = explained > best ? *template : sample->learned->template;
                best = MAX(best, explained);
            }
        }
    }
    free(template);
    free(specimens);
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

/* States that seem wrong may have been misread. Writing them is the better check. */
static void explain(Sample *sample, uint64_t *line, Buffer *why) {
    const Fault *fault = sample->fault;
    const bool may_fit =
        sample->text.size <= MAX_SAMPLE_BYTES && sample->runs[sample->run_count - 1].count >= LEAST_STEPS &&
        sample->is_solved &&
        (fault == NULL || fault->code == FAULT_WRONG_STATE || fault->code == FAULT_MISSING_STATE);
    const size_t explained = may_fit ? fit_sample(sample) : 0;
    const Span text = buffer_span(&sample->text);
    *line = fault != NULL ? fault->line : 1;
    if (text.size > MAX_SAMPLE_BYTES) {
        buffer_printf(why, "a sample may be %d MiB long at most", MAX_SAMPLE_BYTES >> 20);
    } else if (fault != NULL &&
               (explained <= text.size || !state_phrases_are_known(&sample->learned->template))) {
        buffer_printf(why, "%s: %s",
                      fault_is_doubt(fault) ? "the moves could not be read (try --pattern)"
                                            : "a sample must be right",
                      fault->message);
    } else if (!may_fit) {
        buffer_text(why, "too few moves to learn from; end the sample with a game of three moves or more");
    } else if (explained <= text.size) {
        const char *newline = memrchr(text.data, '\n', explained);
        Span rest = span_between(newline == NULL ? text.data : newline + 1, span_end(text));
        *line += span_count(span_head(text, explained), '\n');
        buffer_text(why, "no template that writes the other lines writes this one: ");
        unicode_add_visible(why, span_head(span_cut(&rest, '\n'), QUOTED_BYTES));
    }
}

bool sample_learn(Source *source, const ReplayOptions *options, Learned *learned, uint64_t *line,
                  Buffer *why) {
    Solver *solver = solver_new();
    Sample sample = {replay_new(solver), .learned = learned, .is_solved = true};
    ReplayOptions plain = *options;
    plain.read.template = &ASSIGNED_TEMPLATE;
    plain.read.general_only = true;
    plain.shows = 0;
    plain.goal.kind = plain.goal.kind == END_UNSET ? END_ANY : plain.goal.kind;
    replay_input(sample.replay, source, &plain,
                 (Listener){&sample, on_begin, on_moves, on_text, NULL, on_finish});
    const size_t before = why->size;
    explain(&sample, line, why);
    fault_free(sample.fault);
    free(sample.moves);
    free(sample.runs);
    buffer_free(&sample.text);
    replay_free(sample.replay);
    solver_free(solver);
    return why->size == before;
}
