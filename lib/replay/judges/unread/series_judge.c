#include "huger/replay/judges/unread/series_judge.h"

#include "board_views.h"
#include "huger/base/memory.h"

/* So many lines in a row do not fit the game by chance. */
enum { LINES_TO_READ_A_SERIES = 3 };

static bool may_show_the_game(const Run *run, const BoardTalk *line) {
    if (line->counts_moves || shows_a_stack(run, line)) {
        return true;
    }
    const size_t small = count_small_figures(run, line);
    if (line->peg_count == 0) {
        return small > 1 && small + 1 >= line->figure_count; /* One may be a step. */
    }
    const bool may_be_call = line->peg_count >= MIN_PEGS && small == 1;
    return small > 0 && !may_be_call;
}

static Series *find_series(SeriesJudge *judge, uint64_t opening) {
    for (size_t i = 0; i < judge->count; i++) {
        if (judge->series[i].opening == opening) {
            return &judge->series[i];
        }
    }
    return NULL;
}

/* Where there is no room, the series that has come least often makes way. */
static Series *place_for_series(SeriesJudge *judge) {
    if (judge->count < MAX_SERIES) {
        return &judge->series[judge->count++];
    }
    Series *rarest = judge->series;
    for (size_t i = 1; i < MAX_SERIES; i++) {
        if (judge->series[i].moves_followed < rarest->moves_followed) {
            rarest = &judge->series[i];
        }
    }
    return rarest;
}

void series_judge_take(SeriesJudge *judge, const Run *run, const Event *event, bool is_like_a_stack) {
    const BoardTalk *line = &event->note->board;
    Series *series = find_series(judge, line->opening);
    if (series == NULL) {
        if (!is_like_a_stack && !may_show_the_game(run, line)) {
            return;
        }
        series = place_for_series(judge);
        *series = (Series){.opening = line->opening, .views = UINT32_MAX, .counts_moves = line->counts_moves};
    }
    if (series->last_step < run->moves) {
        series->moves_followed++;
        series->last_step = run->moves;
    }
    if (series->views == 0) {
        return;
    }
    series->views &= views_that_fit(run, line);
    if (series->views != 0) {
        series->right_lines++;
    } else {
        series->failed_step = run->moves;
        keep_line(&series->failed, event->line, event->quote);
    }
}

static void refuse_series(const Series *series, Run *run) {
    if (series->right_lines < LINES_TO_READ_A_SERIES) {
        char *message = memory_printf(
            "lines like this come with the moves, but their numbers could not be matched to the game");
        run_file_fault(run, fault_at(FAULT_UNCHECKED_STATE, series->failed_step, &series->failed, message),
                       GROUND_UNREAD_TEXT);
        return;
    }
    char *message = memory_printf("lines like this have followed the game so far, and this one does not");
    Fault *fault = fault_at(series->counts_moves ? FAULT_WRONG_COUNT : FAULT_WRONG_STATE, series->failed_step,
                            &series->failed, message);
    run_file_fault(run, fault, run->grounds.board | (series->counts_moves ? GROUND_COUNT : NO_GROUNDS));
}

void series_judge_finish(const SeriesJudge *judge, Run *run, bool more_follows) {
    for (const Series *series = judge->series; series < judge->series + judge->count; series++) {
        const bool may_open_next_run = more_follows && series->failed_step == run->moves;
        if (series->views == 0 && recurs_with_moves(run, series->moves_followed) && !may_open_next_run) {
            refuse_series(series, run);
        }
    }
}
