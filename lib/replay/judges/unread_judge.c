#include "huger/replay/judges/unread_judge.h"

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/read/landmarks.h"
#include "huger/read/notes/remarks.h"

#include <inttypes.h>
#include <stdlib.h>

typedef enum {
    VIEW_BOTTOM_FIRST,
    VIEW_TOP_FIRST,
    VIEW_HEIGHTS,
    VIEW_TOPS,
    VIEW_DONE,
    VIEW_NEXT,
    VIEW_LEFT,
    VIEW_COUNT
} View;

enum { PROVING_LINES = 3, WIDEST_GROWTH = 4, LEAST_LETTERS_OF_INK = 3, LEAST_NAMES = 4, LONGEST_MOVE = 10 };
enum { FIRST_STACKLIKE_COUNT = 11 };

void unread_open(UnreadJudge *judge) {
    *judge = (UnreadJudge){judge->plain, judge->tokens, .last_size = 0};
}

void unread_free(UnreadJudge *judge) {
    plain_free(&judge->plain);
    free(judge->tokens.items);
}

static bool names_disk(const Run *run, uint64_t value, Disk disk) {
    const Name name = name_in_series(NAMING_NUMBERS, (uint32_t)MIN(value, UINT8_MAX));
    return names_find_disk(&run->reading->naming.names, run->board.game.puzzle, name_span(&name)) == disk;
}

/* Takes what the view shows of a peg off the figures. A zero may stand for no disk. */
static bool take_peg(const Run *run, View view, uint8_t peg, bool is_labelled, const Figure **figure,
                     const Figure *end) {
    const size_t height = run->board.height[peg];
    const size_t shown = view == VIEW_HEIGHTS ? 1 : view == VIEW_TOPS ? MIN(height, 1) : height;
    for (size_t i = 0; i < shown; i++, ++*figure) {
        while (view != VIEW_HEIGHTS && *figure < end && (*figure)->value == 0 &&
               run->reading->naming.disk_order != DISKS_FROM_ZERO) {
            ++*figure;
        }
        const Disk disk = run->board.stack[peg][view == VIEW_BOTTOM_FIRST ? i + 1 : height - MIN(i, height)];
        if (*figure == end || (is_labelled && (*figure)->peg != peg) ||
            !(view == VIEW_HEIGHTS ? (*figure)->value == height : names_disk(run, (*figure)->value, disk))) {
            return false;
        }
    }
    return true;
}

static bool fits(const Run *run, const Claim *claim, View view, size_t skipped) {
    const Figure *figure = claim->figures + skipped;
    const Figure *const end = claim->figures + claim->figure_count;
    if (view >= VIEW_DONE) {
        return claim->figure_count == 1 &&
               claim->figures->value == (view == VIEW_LEFT
                                             ? solver_recursive_length(run->start.game) - run->moves
                                             : run->moves + (view == VIEW_NEXT));
    }
    /* With no labels, nothing says where one peg's disks end. */
    bool fine = !claim->counts_moves && (claim->peg_count > 0 || view >= VIEW_HEIGHTS);
    for (uint8_t i = 0; fine && i < (claim->peg_count > 0 ? claim->peg_count : run->board.game.pegs); i++) {
        fine = take_peg(run, view, claim->peg_count > 0 ? claim->pegs[i] : i, claim->peg_count > 1, &figure,
                        end);
    }
    while (figure < end && figure->value == 0) {
        figure++;
    }
    return fine && figure == end;
}

static uint32_t views_of(const Run *run, const Claim *claim) {
    const bool has_step = claim->figure_count > 0 && claim->figures->value - run->moves <= 1;
    uint32_t views = 0;
    for (View view = VIEW_BOTTOM_FIRST; view < VIEW_COUNT; view++) {
        views |= (uint32_t)(fits(run, claim, view, 0) || (has_step && fits(run, claim, view, 1))) << view;
    }
    return views;
}

static size_t count_small(const Run *run, const Claim *claim) {
    size_t small = 0;
    for (size_t i = 0; i < claim->figure_count; i++) {
        small += claim->figures[i].value <= run->start.game.size;
    }
    return small;
}

/* Two numbers in a row may be chance, unless they are all that the game has after its first move. In the
 * middle of a long game, so may a counter's 123. */
static bool has_stack(const Run *run, const Claim *claim) {
    return (run->moves < FIRST_STACKLIKE_COUNT || run_is_solved(run)) && claim->stack > 1 &&
           claim->largest <= run->start.game.size &&
           claim->stack + 1 >= MIN(game_disk_count(run->start.game), 4);
}

/* A call names its size and every peg. */
static bool may_show_the_game(const Run *run, const Claim *claim) {
    const size_t small = count_small(run, claim);
    return (has_stack(run, claim) || claim->counts_moves ||
            (claim->peg_count == 0 ? small > 1 && small + 1 >= claim->figure_count
                                   : small > (claim->peg_count >= MIN_PEGS)));
}

static bool is_like_a_stack(const UnreadJudge *judge, const Claim *claim) {
    return judge->has_stack && (claim->shape == judge->stack_shape ||
                                (claim->ending != 0 && claim->ending == judge->stack_ending));
}

static void follow_series(UnreadJudge *judge, const Run *run, const Claim *claim, const Event *event) {
    ClaimSeries *series = judge->series;
    while (series < judge->series + judge->series_count && series->shape != claim->shape) {
        series++;
    }
    if (series == judge->series + judge->series_count) {
        if (!may_show_the_game(run, claim) && !is_like_a_stack(judge, claim)) {
            return;
        }
        /* Where there is no room, a line that never came again makes way. */
        for (size_t i = 0; judge->series_count == MAX_SERIES && i < MAX_SERIES; i++) {
            series = i == 0 || judge->series[i].gaps < series->gaps ? &judge->series[i] : series;
        }
        judge->series_count += judge->series_count < MAX_SERIES;
        *series = (ClaimSeries){claim->shape, .views = UINT32_MAX, .counts_moves = claim->counts_moves};
    }
    series->gaps += series->last_step < run->moves;
    series->last_step = run->moves;
    if (series->views != 0) {
        series->views &= views_of(run, claim);
        series->right += series->views != 0;
        series->failed_step = run->moves;
        keep_line(&series->failed, event->line, event->quote);
    }
}

static bool is_untrue_of_the_end(const UnreadJudge *judge, const Run *run, const Claim *claim) {
    if (is_like_a_stack(judge, claim) ||
        (claim->peg_count == 0 && has_stack(run, claim) && claim->stack >= MIN(run->start.game.size, 3) &&
         !claim->is_aside && claim->is_of_now)) {
        return claim->peg_count == 0 ||
               (views_of(run, claim) & (1U << VIEW_BOTTOM_FIRST | 1U << VIEW_TOP_FIRST)) == 0;
    }
    const bool lists_disks = claim->peg_count > 0 && claim->figure_count > 1 &&
                             count_small(run, claim) == claim->figure_count && !claim->is_aside &&
                             claim->figures[0].value != claim->figures[1].value;
    return claim->is_of_now && lists_disks
               ? (views_of(run, claim) & ~(1U << VIEW_TOP_FIRST)) == 0 &&
                     !(claim->tower != PEG_NONE && run->board.height[claim->tower] == claim->figure_count)
               : claim->tower != PEG_NONE && run->board.height[claim->tower] == 0 &&
                     (claim->is_of_now || claim->figure_count == 0);
}

/* Notes how long each run of one mark is, and of one letter where that is no word. */
static void take_ink(Gap *gap, Span text, const Event *event) {
    size_t runs = 0;
    bool is_ink = false;
    for (Span rest = span_trim(text); rest.size > 0;) {
        const char *start = rest.data;
        const bool solid = glyph_is_solid(glyph_peek(rest));
        const int32_t code = unicode_take(&rest);
        const Span cell = span_between(start, rest.data);
        size_t length = 1;
        for (; span_equal(span_head(rest, cell.size), cell); length++) {
            rest = span_after(rest, cell.size);
        }
        if (code > ' ' && (!solid || (length >= LEAST_LETTERS_OF_INK && !is_digit(*start)))) {
            gap->runs_of_ink[code % INK_KINDS] |= UINT64_C(1) << MIN(length, 63);
            is_ink |= length > 1;
            runs++;
        }
    }
    const bool is_wordless = runs > 1 && !has_substance(text) && span_count(span_trim(text), ' ') > 0;
    gap->wordless_rows += is_wordless;
    if (gap->first_row.line == 0 && (is_ink || is_wordless)) {
        keep_line(&gap->first_row, event->line, event->quote);
    }
}

/* Bars of one ink that grow by a constant step. */
static bool draws_a_tower(const Gap *gap, Game game) {
    bool found = false;
    for (size_t i = 0; i < (size_t)INK_KINDS * WIDEST_GROWTH && gap->first_row.line > 0; i++) {
        const uint64_t lengths = gap->runs_of_ink[i / WIDEST_GROWTH];
        const size_t growth = 1 + i % WIDEST_GROWTH;
        found |= (lengths & lengths >> growth & lengths >> (game.size == 2 ? 0 : 2 * growth)) != 0;
    }
    return found;
}

/* In short lines, unknown words that come again may be names too. Each counts for both times. */
static size_t count_returning_words(UnreadJudge *judge) {
    size_t count = 0;
    for (size_t i = 0; i < judge->tokens.count && judge->tokens.count <= LONGEST_MOVE; i++) {
        const Token *token = &judge->tokens.items[i];
        if (token->kind == TOKEN_WORD && token->senses == 0 && !token->is_short) {
            const uint64_t hash = span_hash(0, token->text);
            uint64_t *met = &judge->words[hash % LENGTH_OF(judge->words)];
            count += *met == hash ? 2 : 0;
            *met = hash;
        }
    }
    return count;
}

void unread_take(UnreadJudge *judge, const Reading *reading, const Run *run, const Event *event) {
    Gap *gap = &judge->gap;
    if (event->quote.size == 0 && reading->drawing.unchecked && judge->first_picture.line == 0 &&
        span_trim(event->raw).size > 0) {
        keep_line(&judge->first_picture, event->line,
                  span_cut(&(Span){event->raw.data, event->raw.size}, '\n'));
    }
    if (event->waived || reading->wording.form == FORM_TRACE || span_trim(event->quote).size == 0) {
        return;
    }
    const bool is_lone_number = span_is_digits(span_trim(event->quote));
    judge->has_stray_rows |= is_lone_number && run != NULL && reading->drawing.numeric;
    if (run != NULL && run->stopped) {
        return;
    }
    const Span text = plain_fold(&judge->plain, event->quote, reading->naming.keeps_forms);
    judge->gap_has_text = true;
    if (reading->drawing.disk_count == 0) {
        take_ink(gap, text, event);
    }
    Claim claim;
    remarks_split(&judge->tokens, text, reading);
    claim_find(judge->tokens, reading, &claim);
    judge->may_have_boards |=
        gap->wordless_rows > 1 || (gap->first_row.line > 0 && draws_a_tower(gap, (Game){.size = 2})) ||
        (event->remark.kind == REMARK_NONE && claim.figure_count > 1 && !claim.is_aside);
    /* The numbers of escape codes are no claims. */
    const bool is_unexplained = (event->remark.kind == REMARK_NONE || event->remark.kind == REMARK_TUPLE) &&
                                span_count(text, '\x1b') == 0;
    const size_t names =
        claim.names + (reading->wording.form == FORM_NOTHING ? count_returning_words(judge) : 0);
    if ((names > 1 || is_lone_number) && (gap->names += names) == names) {
        keep_line(&gap->first_names, event->line, event->quote);
    }
    if (claim.size - 1 < MAX_DISKS && (event->remark.kind == REMARK_NONE || gap->sizes != 0)) {
        gap->sizes |= UINT64_C(1) << (claim.size - 1);
        keep_line(&gap->size_line, event->line, event->quote);
    }
    if (claim.stack > 1 && !claim.is_aside && is_unexplained &&
        (!judge->has_stack || (run != NULL && run_is_solved(run))) &&
        (run == NULL || has_stack(run, &claim)) && !judge->gap_has_stack) {
        judge->gap_has_stack = true;
        judge->has_stack |= run == NULL || !run_is_solved(run);
        judge->stack_shape = claim.shape;
        judge->stack_ending = claim.ending;
    }
    if (run == NULL || run->moves == 0 || !is_unexplained) {
        return;
    }
    if (!claim.is_aside) {
        follow_series(judge, run, &claim, event);
    }
    if (gap->untrue.line == 0 && run_is_solved(run) && is_untrue_of_the_end(judge, run, &claim)) {
        keep_line(&gap->untrue, event->line, event->quote);
    }
}

static void doubt(Run *run, FaultCode code, uint64_t step, const KeptLine *where, char *message) {
    run_add_fault(run, fault_doubted(fault_at(code, step, where, message)));
}

void unread_begin(UnreadJudge *judge, Run *run) {
    const Game game = run->start.game;
    const uint64_t sizes = judge->gap.sizes;
    const uint64_t own = UINT64_C(1) << (game.size - 1) | UINT64_C(1) << (game_disk_count(game) - 1);
    const uint64_t earlier = judge->last_size == 0 ? 0 : UINT64_C(1) << (judge->last_size - 1);
    if (run->sized && !run->claims.has_start && (sizes & own) == 0 && (sizes & ~earlier) != 0) {
        doubt(run, FAULT_WRONG_SIZE, 0, &judge->gap.size_line,
              memory_printf("this announces another size than the %u %s played", game.size,
                            puzzle_unit(game.puzzle, game.size)));
    }
    judge->has_stack = judge->gap_has_stack;
    judge->crowded.line = 0;
    judge->last_size = game.size;
    judge->series_count = judge->drawn_gaps = 0;
}

/* Its own fields account for four names at most. */
static bool is_crowded(UnreadJudge *judge, const Run *run, const Event *move) {
    const Fields *fields = &move->fields;
    const size_t own = 2U + (fields->disk.size > 0) + (fields->step.size > 0);
    Claim claim;
    remarks_split(&judge->tokens, plain_fold(&judge->plain, move->quote, run->reading->naming.keeps_forms),
                  run->reading);
    claim_find(judge->tokens, run->reading, &claim);
    return has_stack(run, &claim) && claim.names > own + 1 && !claim.is_aside;
}

void unread_pass(UnreadJudge *judge, const Run *run, const Event *moves) {
    if (moves != NULL && run->written.count == 0 && moves->move_count == 1 && moves->pattern != NULL &&
        !run->reading->wording.in_list && is_crowded(judge, run, moves)) {
        keep_line(&judge->crowded, moves->line, moves->quote);
    }
    if (!judge->gap_has_text) {
        return;
    }
    const Gap *gap = &judge->gap;
    if (run->moves > 0 && (gap->wordless_rows > 1 || draws_a_tower(gap, run->start.game)) &&
        judge->drawn_gaps++ == 0) {
        judge->first_picture = gap->first_row;
        judge->first_picture_step = run->moves;
    }
    judge->gap = (Gap){0};
    judge->gap_has_text = judge->gap_has_stack = false;
}

void unread_doubt_move(UnreadJudge *judge, Run *run, const Event *move) {
    if (judge->crowded.line == 0 &&
        (move->move_count != 1 || run->reading->wording.in_list || !is_crowded(judge, run, move))) {
        return;
    }
    for (Aspect aspect = ASPECT_RULES; aspect <= ASPECT_STATES; aspect++) {
        run->lost |= run->faults[aspect] != NULL && fault_doubted(run->faults[aspect]);
    }
}

static bool recurs(const Run *run, uint64_t gaps) {
    return gaps > 1 && 2 * gaps + 1 >= run->moves;
}

/* What follows the last move may open the next run. */
static void judge_series(const ClaimSeries *series, Run *run, bool more_follows) {
    if (series->views != 0 || !recurs(run, series->gaps) ||
        (more_follows && series->failed_step == run->moves)) {
        return;
    }
    const bool proven = series->right >= PROVING_LINES;
    Fault *fault = fault_at(
        !proven                ? FAULT_UNCHECKED_STATE
        : series->counts_moves ? FAULT_WRONG_COUNT
                               : FAULT_WRONG_STATE,
        series->failed_step, &series->failed,
        memory_printf(
            "%s",
            proven
                ? "lines like this have followed the game so far, and this one does not"
                : "lines like this come with the moves, but their numbers could not be matched to the game"));
    fault->is_doubt = !proven;
    run_add_fault(run, fault);
}

/* Text with names enough for the whole game, or with a tower in it, may hold the game. */
static void judge_silence(const Gap *gap, Run *run) {
    const Fault *fault = run->faults[ASPECT_RULES];
    const bool is_drawn = draws_a_tower(gap, run->start.game);
    if (fault != NULL && fault->code == FAULT_NO_MOVES && !run->claims.bannered &&
        (is_drawn || gap->names / 2 >= MAX(solver_recursive_length(run->start.game), LEAST_NAMES / 2))) {
        fault_free(run->faults[ASPECT_RULES]);
        run->faults[ASPECT_RULES] = NULL;
        doubt(run, FAULT_NO_MOVES, 0, is_drawn ? &gap->first_row : &gap->first_names,
              memory_printf("no moves were found"));
    }
}

void unread_finish(UnreadJudge *judge, Run *run, bool more_follows) {
    const Gap *gap = &judge->gap;
    judge_silence(gap, run);
    for (size_t i = 0;
         i < ASPECT_ALGORITHM && judge->has_stray_rows && run->reading->wording.form == FORM_STATES; i++) {
        run->lost |= run->faults[i] != NULL && fault_doubted(run->faults[i]);
    }
    if (run->stopped) {
        return;
    }
    for (size_t i = 0; i < judge->series_count; i++) {
        judge_series(&judge->series[i], run, more_follows);
    }
    const bool ends_drawn = draws_a_tower(gap, run->start.game) && !more_follows;
    if (run->reading->drawing.unchecked || recurs(run, judge->drawn_gaps + (gap->wordless_rows > 1)) ||
        ends_drawn) {
        const bool is_last = ends_drawn && judge->drawn_gaps == 0;
        doubt(run, FAULT_UNCHECKED_STATE, is_last ? run->moves : judge->first_picture_step,
              is_last ? &gap->first_row : &judge->first_picture,
              memory_printf("this looks like a picture of the game, but it could not be read"));
    } else if (run->reading->states.unchecked) {
        doubt(run, FAULT_UNCHECKED_STATE, 0, &gap->first_names,
              memory_printf("states are printed, but nothing says which peg is which"));
    } else if (judge->crowded.line > 0) {
        doubt(run, FAULT_UNCHECKED_STATE, 1, &judge->crowded,
              memory_printf("this line may show the pegs too, but they could not be read"));
    } else if (gap->untrue.line > 0 && !more_follows) {
        doubt(run, FAULT_UNCHECKED_STATE, run->moves, &gap->untrue,
              memory_printf("this may say where the disks are, and could not be matched to the game"));
    }
}
