/* Talk is first held against the moves before it. Where those do not bear it out, it waits for the moves
 * after it. */
#include "huger/replay/judges/talk_judge.h"

#include "huger/base/memory.h"

static const char NOT_BESIDE[] = "this names a move, but not the one beside it";
static const char NOT_EVERY[] = "this says a move again, but not every move has one such line";
static const char NOT_SUMMED[] = "this sums up moves, but those next to it do not do that";
static const char NOT_THERE[] = "that disk is not on that peg";

void talk_judge_open(TalkJudge *judge) {
    judge->waiting_count = 0;
    judge->unverified_line = 0;
    judge->run.listing.count = 0;
}

void talk_judge_begin(TalkJudge *judge, Run *run) {
    judge->run = (RunTalk){0};
    if (judge->unverified_line != 0) {
        trust_note_missed_line(&run->trust, judge->unverified_line);
    }
}

/* A summary of several disks is no move, whether it is true or not. */
static bool could_be_a_move(const MoveTalk *talk) {
    if (talk->kind != TALK_SUMMARY) {
        return true;
    }
    const bool counts_several = talk->has_number && talk->number > 1;
    return !counts_several && (talk->is_worded_as_move || !talk->of_several_disks);
}

static void keep_failure(RunTalk *own, const KeptLine *where, uint64_t step, const char *why) {
    if (own->why == NULL) {
        own->why = why;
        own->failed = *where;
        own->failed_step = step;
    }
}

static void fail_line(RunTalk *own, Run *run, const TalkLine *line, uint64_t step, const char *why) {
    keep_failure(own, &line->where, step, why);
    if (could_be_a_move(&line->talk)) {
        trust_note_missed_line(&run->trust, line->where.line);
    }
}

static bool peg_fits(uint8_t said, uint8_t peg) {
    const bool is_left_open = said > PEG_NONE;
    return is_left_open || said == peg;
}

static bool names_move(const MoveTalk *talk, Move move) {
    const Move said = talk->move;
    const bool fits_forwards = peg_fits(said.from, move.from) && peg_fits(said.to, move.to);
    const bool fits_backwards = talk->either_way && said.from == move.to && said.to == move.from;
    return (said.disk == DISK_NONE || said.disk == move.disk) && (fits_forwards || fits_backwards);
}

static EchoSeries *series_of(RunTalk *own, const TalkLine *echo) {
    for (size_t i = 0; i < own->echo_count; i++) {
        if (own->echoes[i].shape == echo->shape) {
            return &own->echoes[i];
        }
    }
    if (own->echo_count < MAX_ECHOES) {
        own->echoes[own->echo_count++] = (EchoSeries){.shape = echo->shape, .first = echo->where};
    }
    return &own->echoes[own->echo_count - 1];
}

static void judge_echo(RunTalk *own, Run *run, const TalkLine *echo, Move move, uint64_t step) {
    EchoSeries *series = series_of(own, echo);
    series->count++;
    if (series->count != step) {
        fail_line(own, run, echo, step, NOT_EVERY);
    } else if (!names_move(&echo->talk, move)) {
        fail_line(own, run, echo, step, NOT_BESIDE);
    } else if (talk_number_fits(run, &echo->talk, move.disk, step)) {
        series->numbers_right++;
    } else if (series->wrong_number.line == 0) {
        series->wrong_number = echo->where;
    }
}

/* A heading that is numbered as the next step says nothing of the moves so far. */
static bool announces_next_move(const Run *run, const MoveTalk *talk) {
    const bool may_head_a_move =
        talk->kind == TALK_HEADING || (talk->kind == TALK_SUMMARY && !talk->of_several_disks);
    return may_head_a_move && run->moves > 0 && talk->step == run->moves + 1;
}

/* True where the line is about the moves so far, and so need not wait. */
static bool settle_by_the_past(RunTalk *own, Run *run, const TalkLine *line) {
    const MoveTalk *talk = &line->talk;
    if (run->moves == 0 || announces_next_move(run, talk)) {
        return false;
    }
    switch (talk->kind) {
    case TALK_ECHO:
        if (series_of(own, line)->count >= run->moves) {
            return false;
        }
        judge_echo(own, run, line, run->last_move, run->moves);
        return true;
    case TALK_HEADING:
        return names_move(talk, run->last_move);
    case TALK_CITATION:
        return talk->number >= 1 && talk->number <= MIN(run->moves, REMEMBERED_MOVES) &&
               names_move(talk, run->written.moves[talk->number - 1]);
    case TALK_PLACE:
        return board_peg_of(&run->board, talk->move.disk) == talk->move.to;
    default:
        return summary_fits_the_past(&own->summaries, run, talk);
    }
}

/* An exemption cannot be verified. Nor can a line in the very wording of the moves: if it is one, the moves
 * after it may well carry some disks the same way. */
static void note_unverifiable(TalkJudge *judge, Run *run, const Event *event) {
    const MoveTalk *talk = &event->note->talk;
    const bool is_summary_in_the_wording =
        talk->kind == TALK_SUMMARY && talk->is_worded_as_move && could_be_a_move(talk);
    if (!talk->may_hide_move && !is_summary_in_the_wording) {
        return;
    }
    if (judge->unverified_line == 0) {
        judge->unverified_line = event->line;
    }
    if (run != NULL) {
        trust_note_missed_line(&run->trust, event->line);
    }
}

/* A line with no reason of its own may be part of a second listing, once the game is over. */
static bool take_as_listing(Listing *listing, Run *run, const Event *event) {
    const MoveTalk *talk = &event->note->talk;
    const bool may_be_a_tower = talk->kind == TALK_TUPLE && talk->of_several_disks && !listing->open;
    if (run == NULL || run->moves == 0 || !run_is_solved(run) || may_be_a_tower) {
        return false;
    }
    listing_take(listing, run, talk, event->line, event->quote);
    return true;
}

bool talk_judge_take(TalkJudge *judge, Run *run, const Event *event) {
    const MoveTalk *talk = &event->note->talk;
    note_unverifiable(judge, run, event);
    if (talk->kind == TALK_SUSPECT || talk->kind == TALK_TUPLE) {
        return take_as_listing(&judge->run.listing, run, event) || talk->kind == TALK_TUPLE;
    }
    const bool carries_no_disk = talk->kind == TALK_SUMMARY && talk->has_number && talk->number == 0;
    if (talk->kind == TALK_NONE || carries_no_disk) {
        return true;
    }
    judge->run.summaries.has_several_disks |= talk->kind == TALK_SUMMARY && talk->of_several_disks;
    TalkLine line = {.talk = *talk, .shape = event->note->shape, .step = run == NULL ? 1 : run->moves + 1};
    keep_line(&line.where, event->line, event->quote);
    if (run != NULL && settle_by_the_past(&judge->run, run, &line)) {
        return true;
    }
    if (judge->waiting_count == MAX_WAITING_TALK) {
        return false;
    }
    judge->waiting[judge->waiting_count++] = line;
    return true;
}

/* True once the moves since the summary have done what it says, or cannot. */
static bool settle_summary(RunTalk *own, Run *run, const TalkLine *line, const Board *now, uint64_t step) {
    own->summaries.has_several_disks |= line->talk.of_several_disks;
    if (step == 1 && summary_names_the_task(run, &line->talk)) {
        return true;
    }
    const SummaryProgress progress = summary_progress(&own->summaries, run, &line->talk, &line->before, now);
    if (progress == SUMMARY_BROKEN) {
        fail_line(own, run, line, line->step, NOT_SUMMED);
    }
    return progress != SUMMARY_UNDER_WAY;
}

/* Holds a waiting line against one more move, which has led to `now`. True where that is the end of its wait.
 */
static bool settle_by_move(RunTalk *own, Run *run, const TalkLine *line, Move move, const Board *now,
                           uint64_t step) {
    const MoveTalk *talk = &line->talk;
    if (talk->kind == TALK_SUMMARY) {
        return settle_summary(own, run, line, now, step);
    }
    if (talk->kind == TALK_ECHO) {
        judge_echo(own, run, line, move, step);
    } else if (talk->kind == TALK_PLACE) {
        if (board_peg_of(&line->before, talk->move.disk) != talk->move.to) {
            fail_line(own, run, line, step, NOT_THERE);
        }
    } else if (!names_move(talk, move) || (talk->kind == TALK_CITATION && talk->number != step)) {
        fail_line(own, run, line, step, NOT_BESIDE);
    }
    return true;
}

static void follow_with_waiting_lines(TalkJudge *judge, Run *run, const Batch *batch) {
    for (TalkLine *line = judge->waiting; line < judge->waiting + judge->waiting_count; line++) {
        if (!line->has_begun) {
            line->has_begun = true;
            line->before = *batch->before;
            line->step = batch->done + 1;
        }
    }
    Board now = *batch->before;
    for (size_t index = 0; index < batch->count && judge->waiting_count > 0; index++) {
        board_play(&now, &batch->moves[index], 1);
        size_t kept = 0;
        for (size_t i = 0; i < judge->waiting_count; i++) {
            if (settle_by_move(&judge->run, run, &judge->waiting[i], batch->moves[index], &now,
                               batch->done + index + 1)) {
                continue;
            }
            if (kept != i) {
                judge->waiting[kept] = judge->waiting[i];
            }
            kept++;
        }
        judge->waiting_count = kept;
    }
}

void talk_judge_follow(TalkJudge *judge, Run *run, const Batch *batch) {
    judge->unverified_line = 0;
    if (judge->waiting_count > 0) {
        follow_with_waiting_lines(judge, run, batch);
    }
    /* A trace has no talk among its moves, and is not slowed down for any after its end. */
    if (run->reading->wording.form == FORM_TRACE) {
        return;
    }
    RunTalk *own = &judge->run;
    uint64_t digest = own->listing.run_digest;
    const Move *const end = batch->moves + batch->count;
    for (const Move *next = batch->moves; next < end; next++) {
        const Move move = *next;
        digest = listing_digest(digest, move);
        own->summaries.came_from[move.disk] = move.from;
    }
    own->listing.run_digest = digest;
}

/* Before the first move or after the last, a summary may speak of the game as a whole. */
static bool sums_up_the_game(const Run *run, const TalkLine *line) {
    const MoveTalk *talk = &line->talk;
    const bool is_at_an_end = line->has_begun ? line->step == 1 : !announces_next_move(run, talk);
    return talk->kind == TALK_SUMMARY && is_at_an_end &&
           (summary_names_the_ends(run, talk, &run->board) || summary_names_the_task(run, talk));
}

static bool announces_refused_move(const Run *run, const TalkLine *line) {
    const Fault *refusal = run->faults[ASPECT_RULES];
    return refusal != NULL && refusal->has_move && !line->has_begun && names_move(&line->talk, refusal->move);
}

static void settle_waiting_lines(TalkJudge *judge, Run *run, bool more_follows) {
    size_t kept = 0;
    for (const TalkLine *line = judge->waiting; line < judge->waiting + judge->waiting_count; line++) {
        if (sums_up_the_game(run, line) || announces_refused_move(run, line)) {
            continue;
        }
        if (more_follows && !line->has_begun && !run->stopped) {
            judge->waiting[kept++] = *line;
        } else {
            fail_line(&judge->run, run, line, line->step,
                      line->talk.kind == TALK_SUMMARY ? NOT_SUMMED : NOT_BESIDE);
        }
    }
    judge->waiting_count = kept;
}

static void settle_echoes(RunTalk *own, Run *run) {
    for (const EchoSeries *series = own->echoes; series < own->echoes + own->echo_count; series++) {
        /* Numbers that are seldom right are something else, such as a depth. */
        const bool numbers_are_disks_or_steps = 2 * series->numbers_right > series->count;
        if (series->count > 0 && series->count != run->moves) {
            keep_failure(own, &series->first, 1, NOT_EVERY);
            trust_note_missed_line(&run->trust, series->first.line);
        } else if (numbers_are_disks_or_steps && series->numbers_right < series->count) {
            keep_failure(own, &series->wrong_number, run->moves, NOT_BESIDE);
        }
    }
}

void talk_judge_settle(TalkJudge *judge, Run *run, bool more_follows) {
    RunTalk *own = &judge->run;
    settle_waiting_lines(judge, run, more_follows);
    settle_echoes(own, run);
    listing_end(&own->listing, run);
    if (own->why != NULL && !run->stopped) {
        const uint64_t step = run->faults[ASPECT_GOAL] != NULL ? run->moves + 1 : own->failed_step;
        run_file_fault(run, run_unreadable_fault(run, step, &own->failed, memory_printf("%s", own->why)),
                       GROUND_UNREAD_TEXT);
    }
}
