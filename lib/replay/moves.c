/* Plays moves as they were written, and says what is wrong with one that cannot be. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "huger/memory.h"
#include "huger/unicode.h"
#include "replay_state.h"

/* One move, and where it stands. */
typedef struct {
    Move move;
    Fields fields;
    uint64_t line;
    Span quote;
} Attempt;

static void announce(Replay *replay, Batch *batch) {
    Run *run = &replay->run;
    batch->done = run->moves;
    run->moves += batch->count;
    run->last_line = batch_line(batch, batch->count - 1);
    if (!replay->listener.moves(replay->listener.context, run, batch)) {
        replay->abandoned = true;
    }
}

static void remember(Written *written, const Move *moves, size_t count) {
    for (size_t i = 0; i < count && written->count + i < REMEMBERED_MOVES; i++) {
        written->moves[written->count + i] = moves[i];
    }
    written->count += count;
}

static void refuse(Run *run, const Attempt *attempt, FaultCode code, char *message, char *expected) {
    Fault *fault = fault_new(code, run->moves + 1, attempt->line, attempt->quote, message);
    fault_show_move(fault, &run->board, attempt->move);
    fault->expected = expected;
    const bool nameable = code != FAULT_NO_SUCH_PEG && attempt->move.disk != DISK_UNKNOWN;
    fault->got = nameable ? run_move_text(run, attempt->move)
                          : unicode_excerpt(span_trim(attempt->quote), KEPT_QUOTE_BYTES);
    run_add_fault(run, fault);
}

static const char *disk_name(const Run *run, Disk disk) {
    return run->reading->names.disks[run->board.game.puzzle][disk].text;
}

static const char *peg_name(const Run *run, size_t peg) {
    return run->reading->names.pegs[peg].text;
}

static void refuse_peg(Run *run, const Attempt *attempt) {
    const bool source = attempt->move.from >= run->board.game.pegs;
    const uint8_t peg = source ? attempt->move.from : attempt->move.to;
    const Span field = source ? attempt->fields.from : attempt->fields.to;
    const bool by_disk = source && field.size == 0 && peg >= PEG_NONE;
    const Span name = by_disk                             ? attempt->fields.disk
                      : field.size > 0 || peg >= MAX_PEGS ? field
                                                          : span_of(peg_name(run, peg));
    char *shown = unicode_excerpt(name, MAX_NAME_BYTES);
    Buffer expected = {0};
    for (size_t i = 0; i < run->board.game.pegs; i++) {
        buffer_printf(&expected, "%s%s", i == 0 ? "one of the pegs " : ", ", peg_name(run, i));
    }
    refuse(run, attempt, FAULT_NO_SUCH_PEG,
           by_disk ? memory_printf("no peg holds a disk %s", shown)
                   : memory_printf("there is no peg %s", shown),
           buffer_take(&expected));
    free(shown);
}

static void refuse_rule(Run *run, const Attempt *attempt, Rule rule) {
    const Move move = attempt->move;
    if (rule == RULE_NO_SUCH_PEG) {
        refuse_peg(run, attempt);
    } else if (rule == RULE_SAME_PEG) {
        refuse(run, attempt, FAULT_SAME_PEG,
               memory_printf("the move starts and ends on peg %s", peg_name(run, move.to)),
               memory_printf("a move to another peg"));
    } else if (rule == RULE_EMPTY_PEG) {
        refuse(run, attempt, FAULT_EMPTY_PEG,
               memory_printf("peg %s is empty, so no disk can leave it", peg_name(run, move.from)),
               memory_printf("a move from a peg that holds a disk"));
    } else {
        const char *disk = disk_name(run, board_top(&run->board, move.from));
        refuse(run, attempt, FAULT_LARGER_ON_SMALLER,
               memory_printf("disk %s cannot go on the smaller disk %s on peg %s", disk,
                             disk_name(run, board_top(&run->board, move.to)), peg_name(run, move.to)),
               memory_printf("an empty peg, or a disk no smaller than %s", disk));
    }
}

static void judge_disk(Run *run, const Attempt *attempt) {
    const Move move = attempt->move;
    const Disk top = board_top(&run->board, move.from);
    if (move.disk == DISK_NONE || move.disk == top || run->faults[ASPECT_DISKS] != NULL) {
        return;
    }
    char *named = unicode_excerpt(attempt->fields.disk.size > 0 ? attempt->fields.disk
                                                                : span_of(disk_name(run, move.disk)),
                                  MAX_NAME_BYTES);
    refuse(run, attempt, FAULT_WRONG_DISK,
           memory_printf("the top of peg %s is disk %s, not disk %s", peg_name(run, move.from),
                         disk_name(run, top), named),
           run_move_text(run, (Move){top, move.from, move.to, 0}));
    free(named);
}

/* A planner names the disk that a move lifts from or lands on, and that must be the very one. */
static void judge_supports(Run *run, const Attempt *attempt, Move written) {
    const Board *board = &run->board;
    const Move move = attempt->move;
    const Disk below = board->stack[move.from][board->height[move.from] - 1];
    const Disk named_below = written.from >= PEG_OF_DISK ? (Disk)(written.from - PEG_OF_DISK) : below;
    const bool wrong_source = named_below != below && named_below != move.disk;
    if (wrong_source ||
        (written.to >= PEG_OF_DISK && written.to - PEG_OF_DISK != board_top(board, move.to))) {
        refuse(run, attempt, FAULT_WRONG_DISK,
               wrong_source
                   ? memory_printf("the disk moved does not lie on disk %s", disk_name(run, named_below))
                   : memory_printf("disk %s is not on top of its peg",
                                   disk_name(run, (Disk)(written.to - PEG_OF_DISK))),
               NULL);
    }
}

static uint8_t resolve_peg(const Board *board, uint8_t peg) {
    return peg >= PEG_OF_DISK ? board_peg_of(board, (Disk)(peg - PEG_OF_DISK)) : peg;
}

static void play_carefully(Replay *replay, Attempt attempt) {
    Run *run = &replay->run;
    const Move written = attempt.move;
    attempt.move.from = resolve_peg(&run->board, written.from);
    attempt.move.to = resolve_peg(&run->board, written.to);
    remember(&run->written, &attempt.move, 1);
    if (run->moves == replay->at.move_limit) {
        run_add_fault(run, fault_new(FAULT_OVER_LIMIT, run->moves + 1, attempt.line, attempt.quote,
                                     memory_printf("the run goes on past %" PRIu64 " moves (--max-moves)",
                                                   run->moves)));
        return;
    }
    Board after = run->board;
    Move move = attempt.move;
    const Rule rule = board_move(&after, move.from, move.to, &move.disk);
    if (rule == RULE_KEPT || rule == RULE_LARGER_ON_SMALLER) {
        judge_disk(run, &attempt);
        judge_supports(run, &attempt, written);
    }
    if (rule != RULE_KEPT) {
        refuse_rule(run, &attempt, rule);
        return;
    }
    const Board before = run->board;
    run->board = after;
    announce(replay,
             &(Batch){&before, &move, 1, .line = attempt.line, .lines_per_move = 1, .text = attempt.quote});
}

void moves_play_implied(Replay *replay, Move move, const KeptLine *where) {
    play_carefully(replay, (Attempt){move, .line = where->line, .quote = {where->text, where->size}});
}

/* Plays until a move needs a closer look, and fills in the disks that were not named. */
static inline __attribute__((always_inline)) size_t play_plain(Run *run, Move *moves, size_t count,
                                                               bool may_split) {
    Board board = run->board;
    const bool watches_disks = run->faults[ASPECT_DISKS] == NULL;
    Move *move = moves;
    while (move < moves + count) {
        const uint8_t to = move->to;
        Disk disk = DISK_NONE;
        if (board_move(&board, move->from, to, &disk) != RULE_KEPT) {
            break;
        }
        if (__builtin_expect(disk != move->disk, 0)) {
            if (move->disk != DISK_NONE && watches_disks) {
                board_push(&board, move->from, board_pop(&board, to));
                break;
            }
            move->disk = disk;
        }
        move++;
        if (may_split &&
            (board.height[to] == board.game.size ||
             (board.height[to] == run->goal.position.height[to] && goal_reached(&run->goal, &board)))) {
            break;
        }
    }
    run->board = board;
    return (size_t)(move - moves);
}

/* Out of line, so that the loop has the registers to itself. */
static __attribute__((noinline)) size_t play_unsplit(Run *run, Move *moves, size_t count) {
    return play_plain(run, moves, count, false);
}

/* The text of the moves from `first` on. */
static Span text_from(const Event *event, size_t first) {
    const Batch whole = {.count = event->move_count, .lines_per_move = 1, .text = event->raw};
    return event->move_count == 1 ? event->quote
                                  : span_between(batch_quote(&whole, first).data, span_end(event->raw));
}

static Span last_line_of(Span text) {
    const char *newline = text.size < 2 ? NULL : memrchr(text.data, '\n', text.size - 1);
    return newline == NULL ? text : span_between(newline + 1, span_end(text));
}

static size_t skim(Replay *replay, const Event *event, size_t first) {
    Written *written = &replay->run.written;
    size_t count = event->move_count - first;
    if (written->count < replay->at.usual_moves) {
        count = (size_t)MIN(count, replay->at.usual_moves - written->count);
    }
    remember(written, event->moves + first, count);
    replay->exhausted = replay->exhausted || written->count - replay->run.moves > replay->at.skim_limit;
    return first + count;
}

size_t moves_play(Replay *replay, Event *event, size_t first) {
    Run *run = &replay->run;
    if (run->stopped) {
        return skim(replay, event, first);
    }
    Move *moves = event->moves + first;
    const size_t count = (size_t)MIN(event->move_count - first, replay->at.move_limit - run->moves);
    const Board before = run->board;
    const uint64_t written_before = run->written.count;
    remember(&run->written, moves, count);
    const size_t played =
        replay->at.may_split ? play_plain(run, moves, count, true) : play_unsplit(run, moves, count);
    run->written.count = written_before + played;
    Batch batch = {&before,
                   moves,
                   played,
                   .line = event->line + first,
                   .lines_per_move = 1,
                   .text = text_from(event, first)};
    if (event->move_count > 1 && played <= 1) {
        batch.text = span_cut(&(Span){batch.text.data, batch.text.size}, '\n');
    }
    const size_t next = first + MAX(played, 1);
    const Span last = next == event->move_count && played > 1 ? last_line_of(batch.text)
                                                              : batch_quote(&batch, next - first - 1);
    if (played > 1 && !replay->at.state_owed) {
        /* The batch's first move is then the first with no state after it. */
        keep_line(&replay->at.last_move, batch.line, batch_quote(&batch, 0));
    }
    states_expect_moves(replay, MAX(played, 1));
    keep_line(&replay->at.last_move, event->line + next - 1, last);
    if (played > 0) {
        announce(replay, &batch);
    } else {
        play_carefully(replay, (Attempt){*moves, event->fields, batch.line, batch.text});
    }
    return next;
}

void moves_play_exact(Replay *replay, Event *event) {
    Run *run = &replay->run;
    const ExactSteps *exact = &replay->exact;
    const Board before = run->board;
    Batch batch = {&before,
                   event->moves,
                   event->move_count,
                   .line = event->line,
                   .lines_per_move = 1U + before.game.pegs,
                   .text = event->raw,
                   .exact = true};
    remember(&run->written, event->moves, event->move_count);
    run->board = exact->board;
    replay->at.states_between = true;
    keep_line(&replay->at.last_move, batch_line(&batch, batch.count - 1), exact->last_line);
    announce(replay, &batch);
}
