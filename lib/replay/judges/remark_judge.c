#include "huger/replay/judges/remark_judge.h"

#include "huger/base/memory.h"

static const char NOT_BESIDE[] = "this names a move, but not the one beside it";
static const char NOT_EVERY[] = "this says a move again, but not every move has one such line";
static const char NOT_SUMMED[] = "this sums up moves, but those next to it do not do that";

static void note_failure(RunRemarks *remarks, const KeptLine *where, uint64_t step, const char *why) {
    if (remarks->why == NULL) {
        remarks->why = why;
        remarks->failed = *where;
        remarks->failed_step = step;
    }
}

static bool names_move(Remark remark, Move move) {
    const Move said = remark.move;
    const bool forwards =
        (said.from > PEG_NONE || said.from == move.from) && (said.to > PEG_NONE || said.to == move.to);
    return (said.disk == DISK_NONE || said.disk == move.disk) &&
           (forwards || (remark.either_way && said.from == move.to && said.to == move.from));
}

static EchoCount *echoes_of(RunRemarks *remarks, const OpenRemark *open) {
    size_t i = 0;
    while (i < remarks->echo_count && remarks->echoes[i].wording != open->wording) {
        i++;
    }
    if (i == remarks->echo_count && i < MAX_ECHOES) {
        remarks->echoes[remarks->echo_count++] =
            (EchoCount){open->wording, .first = open->where, .is_plain = open->remark.is_plain};
    }
    return &remarks->echoes[MIN(i, MAX_ECHOES - 1)];
}

static void count_echo(RunRemarks *remarks, const Run *run, const OpenRemark *open, Move move,
                       uint64_t step) {
    EchoCount *echoes = echoes_of(remarks, open);
    if (++echoes->count != step || !names_move(open->remark, move)) {
        note_failure(remarks, &open->where, step, echoes->count != step ? NOT_EVERY : NOT_BESIDE);
    } else if (remark_number_fits(run, open->remark, move.disk, step)) {
        echoes->numbers_right++;
    } else if (echoes->wrong_number.line == 0) {
        echoes->wrong_number = open->where;
    }
}

/* A call on Huger's disks counts pairs. */
static uint64_t load_of(const Run *run, Remark remark) {
    const uint64_t per_size =
        remark.number <= run->start.game.size ? puzzle_disks_per_size(run->start.game.puzzle) : 1;
    return remark.number * per_size;
}

static bool names_the_ends(const Run *run, Remark remark, const Board *end) {
    const bool towers = remark.several || !remark.has_number || remark.number == run->start.game.size;
    return towers && run->start.height[remark.move.from] > 0 && end->height[remark.move.to] > 0 &&
           remark.move.from != remark.move.to;
}

/* "1 disk from A to C" is a summary only among others, or it could be any move told twice. */
static bool may_sum_up(const RunRemarks *remarks, const Run *run, Remark remark) {
    return remark.several || !remark.has_number || remark.number != 1 || remarks->has_summaries ||
           run->start.game.size == 1;
}

static bool sums_up_the_past(const RunRemarks *remarks, const Run *run, Remark remark) {
    const Move said = remark.move;
    const size_t height = run->board.height[said.to];
    bool found = false;
    for (size_t load = 1; load <= height && remarks->last.to == said.to && may_sum_up(remarks, run, remark);
         load++) {
        const bool meant =
            remark.has_number ? load == remark.number || load == load_of(run, remark) : load > remark.several;
        found |= meant && remarks->came_from[run->board.stack[said.to][height + 1 - load]] == said.from;
    }
    return found;
}

/* A heading that is numbered as the next step says nothing of the moves so far. */
static bool announces_a_move(const Run *run, Remark remark) {
    return remark.step == run->moves + 1 && run->moves > 0 &&
           (remark.kind == REMARK_HEADING || (remark.kind == REMARK_SUMMARY && !remark.several));
}

static bool holds_already(RunRemarks *remarks, const Run *run, const OpenRemark *open) {
    const Remark remark = open->remark;
    switch (remark.kind) {
    case REMARK_ECHO:
        if (echoes_of(remarks, open)->count >= run->moves) {
            return false;
        }
        count_echo(remarks, run, open, remarks->last, run->moves);
        return true;
    case REMARK_HEADING:
        return names_move(remark, remarks->last);
    case REMARK_CITATION:
        return remark.number - 1 < MIN(run->moves, REMEMBERED_MOVES) &&
               names_move(remark, run->written.moves[remark.number - 1]);
    case REMARK_PLACE:
        return board_peg_of(&run->board, remark.move.disk) == remark.move.to;
    default:
        return sums_up_the_past(remarks, run, remark);
    }
}

bool remark_judge_take(RemarkJudge *remarks, Run *run, const Event *event) {
    const Remark remark = event->remark;
    const bool solved = run != NULL && run->moves > 0 && run_is_solved(run);
    if (remark.kind == REMARK_SUSPECT || remark.kind == REMARK_TUPLE) {
        const bool listed =
            solved && (remark.kind == REMARK_SUSPECT || !remark.several || remarks->run.listing.open);
        if (listed) {
            listing_take(&remarks->run.listing, run, remark, event->line, event->quote);
        }
        return listed || remark.kind == REMARK_TUPLE;
    }
    if (remark.kind == REMARK_SUMMARY && remark.has_number && remark.number == 0) {
        return true;
    }
    remarks->run.has_summaries |= remark.kind == REMARK_SUMMARY && remark.several;
    OpenRemark open = {remark, event->wording, .step = run == NULL ? 1 : run->moves + 1};
    keep_line(&open.where, event->line, event->quote);
    if (run != NULL && run->moves > 0 && !announces_a_move(run, remark) &&
        holds_already(&remarks->run, run, &open)) {
        return true;
    }
    if (remarks->waiting_count == MAX_WAITING_REMARKS) {
        return false;
    }
    remarks->waiting[remarks->waiting_count++] = open;
    return true;
}

/* True once the moves since a summary have done what it says, or cannot. */
static bool settle_summary(RunRemarks *remarks, const Run *run, const OpenRemark *open, const Board *after) {
    const Remark remark = open->remark;
    const Move said = remark.move;
    const int left = open->before.height[said.from] - after->height[said.from];
    const int landed = after->height[said.to] - open->before.height[said.to];
    const uint64_t load = (uint64_t)MAX(left, 0);
    const bool meant = remark.has_number ? load == remark.number || load == load_of(run, remark)
                                         : load > (remark.several && open->before.height[said.from] > 1);
    const bool broken = said.from == said.to || landed < 0 || left < 0 ||
                        (remark.has_number && load > load_of(run, remark)) ||
                        !may_sum_up(remarks, run, remark);
    if (broken) {
        note_failure(remarks, &open->where, open->step, NOT_SUMMED);
    }
    return broken || (meant && left == landed);
}

/* Holds a promise against the next move. True where that is the end of it. */
static bool settle_remark(RunRemarks *remarks, const Run *run, OpenRemark *open, const Board *before,
                          const Board *after, Move move, uint64_t step) {
    const Remark remark = open->remark;
    const bool first = !open->begun;
    if (first) {
        open->begun = true;
        open->before = *before;
        open->step = step;
    }
    if (remark.kind == REMARK_SUMMARY) {
        remarks->has_summaries |= remark.several;
        return (step == 1 && !run->goal.any && names_the_ends(run, remark, &run->goal.position)) ||
               settle_summary(remarks, run, open, after);
    }
    if (remark.kind == REMARK_ECHO) {
        count_echo(remarks, run, open, move, step);
    } else if (remark.kind == REMARK_PLACE
                   ? board_peg_of(before, remark.move.disk) != remark.move.to
                   : !names_move(remark, move) || (remark.kind == REMARK_CITATION && remark.number != step)) {
        note_failure(remarks, &open->where, step,
                     remark.kind == REMARK_PLACE ? "that disk is not on that peg" : NOT_BESIDE);
    }
    return true;
}

void remark_judge_follow(RemarkJudge *remarks, const Run *run, const Batch *batch) {
    RunRemarks *own = &remarks->run;
    if (remarks->waiting_count > 0) {
        Board before = *batch->before;
        Board after = before;
        for (size_t i = 0; i < batch->count && remarks->waiting_count > 0; i++) {
            board_play(&after, &batch->moves[i], 1);
            size_t kept = 0;
            for (OpenRemark *open = remarks->waiting; open < remarks->waiting + remarks->waiting_count;
                 open++) {
                if (!settle_remark(own, run, open, &before, &after, batch->moves[i], batch->done + i + 1) &&
                    &remarks->waiting[kept++] != open) {
                    remarks->waiting[kept - 1] = *open;
                }
            }
            remarks->waiting_count = kept;
        }
    }
    own->last = batch->moves[batch->count - 1];
    /* A trace has no remarks among its moves, and is not slowed down for those after its end. */
    uint64_t digest = own->listing.run_digest;
    const Move *const end = batch->moves + (run->reading->wording.form == FORM_TRACE ? 0 : batch->count);
    for (const Move *next = batch->moves; next < end; next++) {
        const Move move = *next;
        digest = listing_digest(digest, move);
        own->came_from[move.disk] = move.from;
    }
    own->listing.run_digest = digest;
}

void remark_judge_settle(RemarkJudge *remarks, Run *run, bool more_follows) {
    RunRemarks *own = &remarks->run;
    size_t kept = 0;
    for (const OpenRemark *open = remarks->waiting; open < remarks->waiting + remarks->waiting_count;
         open++) {
        const Remark remark = open->remark;
        const bool at_an_end = open->begun ? open->step == 1 : !announces_a_move(run, remark);
        if (remark.kind == REMARK_SUMMARY && at_an_end &&
            (names_the_ends(run, remark, &run->board) ||
             (!run->goal.any && names_the_ends(run, remark, &run->goal.position)))) {
            continue;
        }
        if (more_follows && !open->begun) {
            remarks->waiting[kept++] = *open;
        } else {
            note_failure(own, &open->where, open->step,
                         remark.kind == REMARK_SUMMARY ? NOT_SUMMED : NOT_BESIDE);
        }
    }
    remarks->waiting_count = kept;
    for (const EchoCount *echoes = own->echoes; echoes < own->echoes + own->echo_count; echoes++) {
        if (echoes->count > 0 && echoes->count != run->moves) {
            note_failure(own, &echoes->first, 1, NOT_EVERY);
        } else if (echoes->numbers_right < echoes->count && 2 * echoes->numbers_right > echoes->count) {
            note_failure(own, &echoes->wrong_number, run->moves,
                         NOT_BESIDE); /* its numbers are mostly the disks' */
        }
    }
    listing_end(&own->listing, run);
    if (own->why != NULL && !run->stopped) {
        const uint64_t step = run->faults[ASPECT_GOAL] != NULL ? run->moves + 1 : own->failed_step;
        Fault *fault = fault_unreadable(run, step, &own->failed, memory_printf("%s", own->why));
        /* A wording that comes just once is no habit of echoing, but a move. */
        for (const EchoCount *echoes = own->echoes; echoes < own->echoes + own->echo_count; echoes++) {
            fault->is_doubt &=
                echoes->count != 1 || echoes->first.line != own->failed.line || !echoes->is_plain;
        }
        run_add_fault(run, fault);
    }
}
