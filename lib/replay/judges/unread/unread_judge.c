#include "huger/replay/judges/unread/unread_judge.h"

#include "board_views.h"
#include "huger/base/memory.h"

static uint64_t size_bit(uint64_t size) {
    return size >= 1 && size <= MAX_DISKS ? UINT64_C(1) << (size - 1) : 0;
}

/* The text before a run may also sum up the run before, and name its size. */
static void judge_announced_size(const UnreadJudge *judge, Run *run, uint8_t size_before) {
    const Game game = run->start.game;
    const bool announces_own =
        (judge->announced_sizes & (size_bit(game.size) | size_bit(game_disk_count(game)))) != 0;
    const bool announces_other = (judge->announced_sizes & ~size_bit(size_before)) != 0;
    if (announces_other && !announces_own && run->sized && !run->claims.has_start) {
        char *message = memory_printf("this announces another size than the %u %s played", game.size,
                                      puzzle_unit(game.puzzle, game.size));
        run_file_fault(run, fault_at(FAULT_WRONG_SIZE, 0, &judge->size_line, message), GROUND_UNREAD_TEXT);
    }
}

void unread_judge_begin(UnreadJudge *judge, Run *run, uint8_t size_before) {
    judge_announced_size(judge, run, size_before);
    closing_judge_begin(&judge->closing);
    judge->series.count = 0;
    judge->ink.moves_drawn = 0;
    judge->move_with_stack.line = 0;
}

/* A summary's "2 disks" is no size, though it may be the right one where another line has announced one. */
static void take_size(UnreadJudge *judge, const Event *event) {
    const Note *note = event->note;
    if (size_bit(note->size) != 0 && (note->talk.kind == TALK_NONE || judge->announced_sizes != 0)) {
        judge->announced_sizes |= size_bit(note->size);
        keep_line(&judge->size_line, event->line, event->quote);
    }
}

static void take_board_talk(UnreadJudge *judge, const Run *run, const Event *event) {
    const BoardTalk *line = &event->note->board;
    closing_judge_take(&judge->closing, run, event);
    if (run != NULL && run->moves > 0 && !line->is_aside) {
        series_judge_take(&judge->series, run, event, closing_judge_is_like_a_stack(&judge->closing, line));
    }
}

static void take_words(UnreadJudge *judge, const Reading *reading, const Run *run, const Event *event) {
    enum { SMALLEST_TOWER = 2 };
    const Note *note = event->note;
    judge->has_text_since_move = true;
    ink_judge_take(&judge->ink, reading, event);
    name_tally_take(&judge->names, reading, event);
    take_size(judge, event);
    const bool may_list_disks =
        note->talk.kind == TALK_NONE && note->board.figure_count > 1 && !note->board.is_aside;
    judge->may_have_boards =
        judge->may_have_boards || may_list_disks || ink_judge_sees_picture(&judge->ink, SMALLEST_TOWER);
    /* The talk judge accounts for the numbers in any other talk. */
    if (note->talk.kind == TALK_NONE || note->talk.kind == TALK_TUPLE) {
        take_board_talk(judge, run, event);
    }
}

void unread_judge_take(UnreadJudge *judge, const Reading *reading, Run *run, const Event *event) {
    if (event->note->kind == NOTE_PICTURE) {
        ink_judge_take(&judge->ink, reading, event);
    }
    if (event->note->kind != NOTE_WORDS || reading->wording.form == FORM_TRACE) {
        return;
    }
    const bool only_digits_tell_the_game = reading->drawing.numeric && reading->wording.form == FORM_STATES;
    if (run != NULL && only_digits_tell_the_game && event->note->names.is_lone_number) {
        run->trust.has_stray_rows = true;
    }
    if (run == NULL || !run->stopped) {
        take_words(judge, reading, run, event);
    }
}

void unread_judge_pass_over(UnreadJudge *judge, const Run *run) {
    if (judge->has_text_since_move) {
        ink_judge_pass_over(&judge->ink, run);
        name_tally_pass_over(&judge->names);
        closing_judge_pass_over(&judge->closing);
        judge->announced_sizes = 0;
        judge->has_text_since_move = false;
    }
}

void unread_judge_inspect_move(UnreadJudge *judge, Run *run, Reader *reader, const Batch *batch,
                               size_t index) {
    const Wording *wording = &run->reading->wording;
    if (wording->form != FORM_WORDED || wording->in_list) {
        return;
    }
    const Span quote = batch_quote(batch, index);
    Note note;
    reader_describe_line(reader, quote, &note);
    const bool names_disk = batch->moves[index].disk != DISK_NONE;
    const size_t own_names =
        2U + (names_disk ? 1U : 0U) + pattern_count_pieces(&wording->patterns[0], PIECE_STEP);
    const bool has_further_names = note.kind == NOTE_WORDS && note.names.short_names > own_names + 1;
    if (has_further_names && shows_a_stack(run, &note.board) && !note.board.is_aside) {
        keep_first_line(&judge->move_with_stack, batch_line(batch, index), quote);
        run->trust.wording_holds_stack = wording->source != WORDING_ASSIGNED;
    }
}

static void doubt_states(Run *run, uint64_t step, const KeptLine *where, const char *why) {
    run_file_fault(run, fault_at(FAULT_UNCHECKED_STATE, step, where, memory_printf("%s", why)),
                   GROUND_UNREAD_TEXT);
}

void unread_judge_finish(UnreadJudge *judge, Run *run, bool more_follows) {
    if (run->stopped) {
        return;
    }
    series_judge_finish(&judge->series, run, more_follows);
    ink_judge_finish(&judge->ink, run, more_follows);
    if (run->reading->states.unchecked) {
        doubt_states(run, 0, &judge->names.first_names,
                     "states are printed, but nothing says which peg is which");
    }
    if (judge->move_with_stack.line != 0) {
        doubt_states(run, 1, &judge->move_with_stack,
                     "this line may show the pegs too, but they could not be read");
    }
    if (!more_follows) {
        closing_judge_finish(&judge->closing, run);
    }
}

const KeptLine *unread_judge_possible_game(const UnreadJudge *judge, const Run *run) {
    if (ink_judge_sees_tower(&judge->ink, run->start.game.size)) {
        return &judge->ink.recent.first_row;
    }
    return name_tally_possible_move(&judge->names, run->start.game);
}
