#include "huger/replay/moves.h"

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/replay/replay.h"

#include <inttypes.h>
#include <stdlib.h>

/* One move, and where it stands. */
typedef struct {
    Move move;
    Fields fields;
    uint64_t line;
    Span quote;
} WrittenMove;

static void announce(Mover *mover, Batch *batch) {
    Run *run = mover->run;
    batch->done = run->moves;
    run->moves += batch->count;
    run->moves_proven = true;
    mover->last = batch->moves[batch->count - 1];
    run->last_line = batch_line(batch, batch->count - 1);
    mover->announce(mover->context, batch);
}

void moves_remember(Written *written, const Move *moves, size_t count) {
    for (size_t i = 0; i < count && written->count + i < REMEMBERED_MOVES; i++) {
        written->moves[written->count + i] = moves[i];
    }
    written->count += count;
}

static void refuse(Run *run, const WrittenMove *attempt, FaultCode code, char *message, char *expected) {
    Fault *fault = fault_new(code, run->moves + 1, attempt->line, attempt->quote, message);
    fault_show_move(fault, &run->board, attempt->move);
    fault->expected = expected;
    fault->is_doubt =
        !run->moves_proven && !(run->reading->wording.form == FORM_STATES && run->states_proven);
    run->lost |= fault->is_doubt;
    const bool nameable = code != FAULT_NO_SUCH_PEG && attempt->move.disk != DISK_UNKNOWN;
    fault->got = nameable ? run_move_text(run, attempt->move)
                          : unicode_excerpt(span_trim(attempt->quote), KEPT_QUOTE_BYTES);
    run_add_fault(run, fault);
}

static const char *disk_name(const Run *run, Disk disk) {
    return run->reading->naming.names.disks[run->board.game.puzzle][disk].text;
}

static const char *peg_name(const Run *run, size_t peg) {
    return run->reading->naming.names.pegs[peg].text;
}

/* A known name is shown as the reading spells it, since the fast paths keep no spelling. */
static Span written_disk(const Run *run, const WrittenMove *attempt) {
    const Disk disk = attempt->move.disk;
    return disk == DISK_UNKNOWN || disk == DISK_NONE ? attempt->fields.disk : span_of(disk_name(run, disk));
}

static void refuse_peg(Run *run, const WrittenMove *attempt) {
    const bool source = attempt->move.from >= run->board.game.pegs;
    const uint8_t peg = source ? attempt->move.from : attempt->move.to;
    const Span field = source ? attempt->fields.from : attempt->fields.to;
    const bool by_disk = source && field.size == 0 && peg >= PEG_NONE;
    const Span name = by_disk           ? written_disk(run, attempt)
                      : peg >= MAX_PEGS ? field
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

static void refuse_rule(Run *run, const WrittenMove *attempt, Rule rule) {
    const Move move = attempt->move;
    if (rule == RULE_NO_SUCH_PEG) {
        refuse_peg(run, attempt);
    } else if (rule == RULE_SAME_PEG) {
        refuse(run, attempt, FAULT_SAME_PEG,
               memory_printf("the move starts and ends on peg %s", peg_name(run, move.to)),
               memory_printf("a move to another peg"));
    } else if (rule == RULE_FORBIDDEN) {
        Buffer expected = {0};
        for (size_t to = 0; to < run->board.game.pegs; to++) {
            if ((run->board.allowed & move_bit(move.from, to)) != 0) {
                buffer_printf(&expected, expected.size > 0 ? "%.0s or %s" : "from peg %s, a move to peg %s",
                              peg_name(run, move.from), peg_name(run, to));
            }
        }
        buffer_text(&expected, expected.size == 0 ? "a move from another peg" : "");
        refuse(run, attempt, FAULT_FORBIDDEN_MOVE,
               memory_printf("no disk may go straight from peg %s to peg %s", peg_name(run, move.from),
                             peg_name(run, move.to)),
               buffer_take(&expected));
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

static void judge_disk(Run *run, const WrittenMove *attempt) {
    const Move move = attempt->move;
    const Disk top = board_top(&run->board, move.from);
    if (move.disk == DISK_NONE || move.disk == top || run->faults[ASPECT_DISKS] != NULL) {
        return;
    }
    char *named = unicode_excerpt(written_disk(run, attempt), MAX_NAME_BYTES);
    refuse(run, attempt, FAULT_WRONG_DISK,
           memory_printf("the top of peg %s is disk %s, not disk %s", peg_name(run, move.from),
                         disk_name(run, top), named),
           run_move_text(run, (Move){top, move.from, move.to, 0}));
    free(named);
}

/* A planner names the disk that a move lifts from or lands on, and that must be the very one. */
static void judge_supports(Run *run, const WrittenMove *attempt, Move written) {
    const Board *board = &run->board;
    const Move move = attempt->move;
    const Disk supports[] = {board->stack[move.from][board->height[move.from] - 1],
                             board_top(board, move.to)};
    const uint8_t named[] = {written.from, written.to};
    const Span fields[] = {attempt->fields.from, attempt->fields.to};
    for (size_t end = 0; end < 2; end++) {
        const bool is_disk = named[end] >= PEG_OF_DISK;
        const bool says = is_disk ? end == 1 || fields[end].size > 0 || run->reading->wording.names_supports
                                  : run->reading->wording.names_supports;
        if (says && (is_disk ? named[end] - PEG_OF_DISK : DISK_NONE) != supports[end]) {
            const bool on_disk = supports[end] != DISK_NONE;
            refuse(run, attempt, FAULT_WRONG_DISK,
                   memory_printf("the disk %s %s %s, not %s %s", end == 0 ? "lies on" : "lands on",
                                 on_disk ? "disk" : "the bare peg",
                                 on_disk ? disk_name(run, supports[end])
                                         : peg_name(run, end == 0 ? move.from : move.to),
                                 is_disk ? "on disk" : "on the bare peg",
                                 is_disk ? disk_name(run, (Disk)(named[end] - PEG_OF_DISK))
                                         : peg_name(run, named[end])),
                   NULL);
        }
    }
}

static uint8_t resolve_peg(const Board *board, uint8_t peg) {
    return peg >= PEG_OF_DISK ? board_peg_of(board, (Disk)(peg - PEG_OF_DISK)) : peg;
}

static void play_carefully(Mover *mover, WrittenMove attempt) {
    Run *run = mover->run;
    const Move written = attempt.move;
    const uint8_t pegs = run->board.game.pegs;
    attempt.move.from = resolve_peg(&run->board, written.from);
    attempt.move.to = resolve_peg(&run->board, written.to);
    if (written.to == PEG_TO_THE_LEFT || written.to == PEG_TO_THE_RIGHT) {
        attempt.move.to =
            (uint8_t)((attempt.move.from + (written.to == PEG_TO_THE_LEFT ? pegs - 1 : 1)) % pegs);
    }
    moves_remember(&run->written, &attempt.move, 1);
    if (run->moves == mover->limit) {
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
    announce(mover,
             &(Batch){&before, &move, 1, .line = attempt.line, .lines_per_move = 1, .text = attempt.quote});
}

void moves_play_implied(Mover *mover, Move move, const KeptLine *where) {
    mover->last_move = *where;
    play_carefully(mover, (WrittenMove){move, .line = where->line, .quote = kept_text(where)});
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

Batch moves_from(const Event *event, size_t first) {
    const Batch all = {NULL,        event->moves,          event->move_count, 0,
                       event->line, event->lines_per_move, event->quote,      NULL};
    return first == 0 ? all
                      : (Batch){NULL,
                                all.moves + first,
                                all.count - first,
                                0,
                                batch_line(&all, first),
                                all.lines_per_move,
                                span_between(batch_quote(&all, first).data, span_end(all.text)),
                                NULL};
}

/* Looks from the end where that is the nearer. */
static Span quote_at(const Batch *batch, size_t index) {
    const char *newline = index == 0 || index + 1 < batch->count || batch->lines_per_move != 1
                              ? NULL
                              : memrchr(batch->text.data, '\n', batch->text.size - 1);
    return newline == NULL ? batch_quote(batch, index) : span_between(newline + 1, span_end(batch->text));
}

size_t moves_play(Mover *mover, Event *event, size_t first) {
    Run *run = mover->run;
    Move *moves = event->moves + first;
    const size_t count = (size_t)MIN(event->move_count - first, mover->limit - run->moves);
    const Board before = run->board;
    const uint64_t written_before = run->written.count;
    moves_remember(&run->written, moves, count);
    run->board = event->after != NULL ? *event->after : before;
    const size_t played = event->after != NULL                   ? count
                          : run->reading->wording.names_supports ? 0
                          : mover->may_split                     ? play_plain(run, moves, count, true)
                                                                 : play_unsplit(run, moves, count);
    run->written.count = written_before + played;

    Batch batch = moves_from(event, first);
    const size_t last = MAX(played, 1) - 1;
    const Span last_quote = quote_at(&batch, last);
    keep_line(&mover->first_move, batch.line, batch_quote(&batch, 0));
    keep_line(&mover->last_move, batch_line(&batch, last), last_quote);
    batch.before = &before;
    batch.count = last + 1;
    batch.text = span_between(batch.text.data, span_end(last_quote));
    if (played > 0) {
        announce(mover, &batch);
    } else {
        play_carefully(mover, (WrittenMove){*moves, event->fields, batch.line, batch.text});
    }
    return first + batch.count;
}

void moves_play_exact(Mover *mover, const Event *event, const Telling *telling, Span last_line) {
    Run *run = mover->run;
    const Board before = run->board;
    Batch batch = {&before,     event->moves,          event->move_count, 0,
                   event->line, event->lines_per_move, event->raw,        telling};
    moves_remember(&run->written, event->moves, event->move_count);
    run->board = *telling->board;
    keep_line(&mover->last_move, batch_line(&batch, batch.count - 1), last_line);
    announce(mover, &batch);
}

size_t moves_skim(Run *run, const Event *event, size_t first, bool *exhausted) {
    enum { MOST_SKIMMED_MOVES = 1 << 27 };
    Written *written = &run->written;
    const uint64_t usual = solver_recursive_length(run->start.game);
    const size_t count =
        (size_t)MIN(event->move_count - first, written->count < usual ? usual - written->count : SIZE_MAX);
    moves_remember(written, event->moves + first, count);
    *exhausted |= written->count - run->moves > LEAST_MAX_MOVES + 2 * MIN(usual, MOST_SKIMMED_MOVES / 2);
    return first + count;
}
