#include "huger/replay/judges/unread/ink_judge.h"

#include "huger/base/memory.h"
#include "huger/replay/judges/unread/series_judge.h"

enum { WIDEST_GROWTH = 4 };

static void add_ink(RecentInk *recent, const Event *event) {
    const InkMarks *ink = &event->note->ink;
    for (size_t kind = 0; kind < INK_KINDS; kind++) {
        recent->lengths[kind] |= ink->lengths[kind];
    }
    if (ink->is_wordless_row) {
        recent->wordless_rows++;
    }
    if (ink->has_bar || ink->is_wordless_row) {
        keep_first_line(&recent->first_row, event->line, event->quote);
    }
}

void ink_judge_take(InkJudge *judge, const Reading *reading, const Event *event) {
    if (event->note->kind == NOTE_WORDS && reading->drawing.disk_count == 0) {
        add_ink(&judge->recent, event);
    } else if (event->note->kind == NOTE_PICTURE && reading->drawing.unchecked &&
               span_trim(event->raw).size > 0) {
        Span rows = event->raw;
        keep_first_line(&judge->first_picture, event->line, span_cut(&rows, '\n'));
    }
}

/* A tower is bars of one ink that grow by a constant step. Three of them are needed, unless it has only two
 * disks. */
bool ink_judge_sees_tower(const InkJudge *judge, uint8_t size) {
    if (judge->recent.first_row.line == 0) {
        return false;
    }
    for (size_t kind = 0; kind < INK_KINDS; kind++) {
        const uint64_t lengths = judge->recent.lengths[kind];
        for (size_t growth = 1; growth <= WIDEST_GROWTH; growth++) {
            const uint64_t two_bars = lengths & lengths >> growth;
            const uint64_t three_bars = two_bars & lengths >> 2 * growth;
            if ((size == 2 ? two_bars : three_bars) != 0) {
                return true;
            }
        }
    }
    return false;
}

static bool has_rows_of_poles(const InkJudge *judge) {
    return judge->recent.wordless_rows > 1;
}

bool ink_judge_sees_picture(const InkJudge *judge, uint8_t size) {
    return has_rows_of_poles(judge) || ink_judge_sees_tower(judge, size);
}

void ink_judge_pass_over(InkJudge *judge, const Run *run) {
    if (run->moves > 0 && ink_judge_sees_picture(judge, run->start.game.size)) {
        if (judge->moves_drawn == 0) {
            judge->first_picture = judge->recent.first_row;
            judge->first_picture_step = run->moves;
        }
        judge->moves_drawn++;
    }
    judge->recent = (RecentInk){0};
}

static void doubt_picture(Run *run, uint64_t step, const KeptLine *where) {
    char *message = memory_printf("this looks like a picture of the game, but it could not be read");
    run_file_fault(run, fault_at(FAULT_UNCHECKED_STATE, step, where, message), GROUND_UNREAD_TEXT);
}

void ink_judge_finish(const InkJudge *judge, Run *run, bool more_follows) {
    const bool ends_with_tower = !more_follows && ink_judge_sees_tower(judge, run->start.game.size);
    const bool draws_the_moves =
        recurs_with_moves(run, judge->moves_drawn + (has_rows_of_poles(judge) ? 1 : 0));
    if (ends_with_tower && judge->moves_drawn == 0) {
        doubt_picture(run, run->moves, &judge->recent.first_row);
    } else if (ends_with_tower || draws_the_moves || run->reading->drawing.unchecked) {
        doubt_picture(run, judge->first_picture_step, &judge->first_picture);
    }
}
