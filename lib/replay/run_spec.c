/* Options outrank what the input says of itself, and that outranks guesses. */
#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "run_spec.h"

uint64_t spec_move_limit(const ReplayOptions *options, Game game) {
    if (options->max_moves.known) {
        return options->max_moves.value;
    }
    game.barred |= allowance_barred(options->allowance, game.pegs);
    const uint64_t usual = solver_recursive_length(game);
    return usual > UINT64_MAX / MAX_MOVES_FACTOR ? UINT64_MAX
                                                 : MAX(usual * MAX_MOVES_FACTOR, LEAST_MAX_MOVES);
}

static void assume(Run *run, char *text) {
    run->assumed[run->assumed_count++] = text;
}

/* `what` is freed. */
static void assume_from(Run *run, const char *label, char *what, const char *source) {
    assume(run, memory_printf("%s %s (%s)", label, what, source));
    free(what);
}

static const char *claimant(const Claims *claims) {
    return claims->headed ? "from the header" : "from the opening state";
}

static void settle_size(Run *run, RunSources sources, Game *game) {
    const ReplayOptions *options = sources.options;
    const char *source = NULL;
    if (run->number <= options->size_count) {
        game->size = options->sizes[run->number - 1];
    } else if (options->start.kind == END_POSITION || options->goal.kind == END_POSITION) {
        *game = (options->start.kind == END_POSITION ? options->start : options->goal).position.game;
    } else if (run->claims.has_start) {
        game->size =
            (uint8_t)MIN(run->claims.start.game.size, MAX_DISKS / puzzle_disks_per_size(game->puzzle));
        source = claimant(&run->claims);
    } else {
        game->size = sources.guessed_size;
        source =
            sources.measured ? "as many as are named or drawn from the start peg" : "as in the run before";
    }
    run->sized = game->size > 0;
    game->size = (uint8_t)MAX(MIN(game->size, MAX_DISKS / puzzle_disks_per_size(game->puzzle)), 1);
    if (run->sized && source != NULL) {
        assume(run, memory_printf("%s with %u %s (%s)", PUZZLE_NAMES[game->puzzle], game->size,
                                  puzzle_unit(game->puzzle, game->size), source));
    }
    if (game->pegs != MIN_PEGS && options->read.pegs == 0) {
        assume(run, memory_printf("%u pegs (%s)", game->pegs,
                                  run->claims.has_start ? claimant(&run->claims) : "as many as are named"));
    }
}

static size_t peg_named(Run *run, RunSources sources, const Name *name, const char *option) {
    int peg = reading_find_peg(run->reading, name_span(name));
    /* A trace numbers its pegs, whatever the config calls them. */
    if (peg < 0 && run->reading->wording.form == FORM_TRACE) {
        const Names *names = sources.options->read.names;
        peg = name_find(names->pegs, names->most_pegs, name_span(name));
    }
    if (peg >= 0 && peg < run->board.game.pegs) {
        return (size_t)peg;
    }
    if (run->reading->wording.form != FORM_NOTHING) {
        Buffer message = {0};
        buffer_printf(&message, "%s names peg ", option);
        unicode_add_visible(&message, name_span(name));
        for (size_t i = 0; i < run->board.game.pegs; i++) {
            buffer_text(&message, i == 0 ? ", but the pegs here are " : ", ");
            unicode_add_visible(&message, name_span(&run->reading->naming.names.pegs[i]));
        }
        run_file_fault(run, fault_at(FAULT_NO_SUCH_PEG, 0, sources.opening, buffer_take(&message)),
                       GROUND_UNREAD_TEXT);
    }
    return name == &sources.options->read.start_peg ? 0 : run->board.game.pegs - 1U;
}

/* A printed Huger tower in the wrong order is a mistake, unless it is the middle of a game. */
static bool is_claimed_start_credible(const Claims *claims) {
    return claims->headed || claims->first_step > 1 || claims->start.game.puzzle != PUZZLE_HUGER ||
           board_tower_peg(&claims->start) != 0;
}

static void settle_start(Run *run, RunSources sources, bool follows_claims) {
    const ReplayOptions *options = sources.options;
    const Claims *claims = &run->claims;
    const Game game = run->board.game;
    run->start = board_tower(game, 0);
    if (options->start.kind == END_POSITION) {
        run->start = options->start.position;
    } else if (options->start.kind == END_PEG) {
        run->start = board_tower(game, peg_named(run, sources, &options->read.start_peg, "--start"));
    } else if (follows_claims && !board_equal(&claims->start, &run->start) &&
               is_claimed_start_credible(claims)) {
        run->start = claims->start;
        assume_from(run, "start", run_board_text(run, &run->start), claimant(claims));
    } else if (run->reading->naming.peg_order == PEGS_UNORDERED) {
        assume_from(run, "start on peg", memory_printf("%s", run->reading->naming.names.pegs[0].text),
                    "the first move's source");
    }
    if (follows_claims && claims->first_step > (claims->headed ? 0 : 1)) {
        run->first_step = claims->first_step;
        assume(run, memory_printf("a slice from step %" PRIu64, run->first_step));
    }
}

static void settle_allowance(Run *run, const ReplayOptions *options, bool follows_claims) {
    const Game claimed = run->claims.start.game;
    const bool is_claimed = follows_claims && options->allowance.kind == ALLOW_UNSET && claimed.barred != 0;
    run->start =
        board_barring(&run->start, is_claimed ? claimed.barred
                                              : allowance_barred(options->allowance, run->start.game.pegs));
    if (is_claimed) {
        Buffer list = {0};
        allowance_write(&list, claimed);
        assume_from(run, "allowed moves", buffer_take(&list), claimant(&run->claims));
    }
}

static void settle_goal(Run *run, RunSources sources, bool follows_claims) {
    const ReplayOptions *options = sources.options;
    const Game game = run->start.game;
    run->goal = goal_default(game);
    if (options->goal.kind == END_POSITION) {
        run->goal = goal_at(&options->goal.position);
    } else if (options->goal.kind == END_PEG) {
        const Board tower = board_tower(game, peg_named(run, sources, &options->read.goal_peg, "--goal"));
        run->goal = goal_at(&tower);
    } else if (options->goal.kind == END_ANY) {
        run->goal = goal_any(&run->start);
    } else if (follows_claims && run->claims.headed && !board_equal(&run->claims.goal, &run->goal.position)) {
        run->goal = goal_at(&run->claims.goal);
        assume_from(run, "goal", run_goal_text(run, &run->goal), claimant(&run->claims));
    } else if (run->reading->naming.peg_order == PEGS_UNORDERED) {
        run->goal = goal_any(&run->start);
        assume_from(run, "goal", run_goal_text(run, &run->goal), "these peg names have no order");
    }
}

static void note_reading(Run *run) {
    const Reading *reading = run->reading;
    const struct {
        bool holds;
        const char *text;
    } notes[] = {
        {reading->naming.peg_order == PEGS_BY_ROLE, "the pegs' names say which are the start and the goal"},
        {reading->naming.turns, "left and right go round the board"},
        {reading->naming.disk_order == DISKS_FROM_ZERO, "disks are numbered from 0"},
        {reading->naming.disk_order == DISKS_BY_FIRST_MOVE, "the first disk moved is the smallest"},
        {reading->wording.helper_assumed, "of three pegs on a line, the first two are source and target"},
        {reading->states.top_first, "states list each peg from the top down"},
        {reading->drawing.painted && reading->wording.form == FORM_STATES,
         "words on the painted screen are not checked"},
    };
    for (size_t i = 0; i < LENGTH_OF(notes); i++) {
        if (notes[i].holds) {
            assume(run, memory_printf("%s", notes[i].text));
        }
    }
}

static RunGrounds grounds_of(const Run *run, const ReplayOptions *options) {
    const Reading *reading = run->reading;
    RunGrounds grounds = {.board = GROUND_EARLIER_LINES};
    grounds.board |= reading->wording.form == FORM_STATES ? GROUND_LAYOUT : GROUND_WORDING;
    /* The rules treat all pegs alike, unless the user has put disks on particular ones or barred moves
     * between them. */
    if (options->start.kind == END_POSITION ||
        allowance_barred(options->allowance, run->start.game.pegs) != 0) {
        grounds.board |= GROUND_PEG_ORDER;
    }
    /* Where names have no order, the start is whichever peg the first move leaves. */
    if (options->start.kind != END_PEG && reading->naming.peg_order != PEGS_UNORDERED) {
        grounds.start = GROUND_PEG_ORDER;
    }
    if (options->goal.kind != END_PEG && !run->goal.any) {
        grounds.goal = GROUND_PEG_ORDER;
    }
    /* A stray picture may look like the start of one more game. */
    if (run->extra && run->claims.has_start) {
        grounds.board |= GROUND_SHOWN_SIZE;
    }
    return grounds;
}

static void refuse_extra_run(Run *run, RunSources sources) {
    const size_t asked = sources.options->size_count;
    Fault *fault =
        fault_at(FAULT_EXTRA_RUN, 0, sources.opening,
                 memory_printf("another game starts here, after the %zu that the input asks for", asked));
    fault->expected = memory_printf("%zu game%s", asked, plural(asked));
    fault->got = memory_printf("game %" PRIu64, run->number);
    run_file_fault(run, fault, run->grounds.board);
}

static char *size_text(Game game) {
    return memory_printf("%u %s", game.size, puzzle_unit(game.puzzle, game.size));
}

static void refuse_size(Run *run, RunSources sources) {
    char *expected = size_text(run->start.game);
    char *got = size_text(run->claims.start.game);
    Fault *fault = fault_at(FAULT_WRONG_SIZE, 0, sources.opening,
                            memory_printf("this game has %s, but it should have %s", got, expected));
    fault->expected = expected;
    fault->got = got;
    run_file_fault(run, fault, GROUND_SHOWN_SIZE | GROUND_EARLIER_LINES);
}

static void refuse_puzzle(Run *run, RunSources sources) {
    const char *traced = PUZZLE_NAMES[run->claims.start.game.puzzle];
    const char *asked = PUZZLE_NAMES[run->start.game.puzzle];
    char *message =
        memory_printf("this is a trace of %s, but it is read as %s; pass -p %s", traced, asked, traced);
    Fault *fault = fault_at(FAULT_WRONG_SIZE, 0, sources.opening, message);
    fault_explain(fault, "the other puzzle", "The trace's first line says which puzzle it plays.");
    run_file_fault(run, fault, NO_GROUNDS);
}

static void judge_size(Run *run, RunSources sources) {
    const Game game = run->start.game;
    const uint32_t max_disks = sources.options->max_disks;
    if (run->extra) {
        refuse_extra_run(run, sources);
    } else if (run->claims.headed && run->claims.start.game.puzzle != game.puzzle) {
        refuse_puzzle(run, sources);
    } else if (run->claims.has_start && run->claims.start.game.size != game.size) {
        refuse_size(run, sources);
    }
    if (game_disk_count(game) > max_disks) {
        char *message = memory_printf("this game has %u disks, and the config's max_disks is %u",
                                      game_disk_count(game), max_disks);
        run_file_fault(run, fault_at(FAULT_OVER_LIMIT, 0, sources.opening, message), NO_GROUNDS);
    }
}

void spec_settle(Run *run, RunSources sources) {
    const ReplayOptions *options = sources.options;
    const Reading *reading = run->reading;
    Game game = {reading->naming.puzzle, 0,
                 .pegs = reading->naming.puzzle == PUZZLE_HUGER ? MIN_PEGS : reading->naming.pegs};
    if (options->cases != NULL) {
        game.pegs = MIN(game.pegs, options->read.pegs);
    }
    run->extra = options->size_count > 0 && run->number > options->size_count;
    settle_size(run, sources, &game);
    run->board = board_empty(game);
    /* With sizes given, nothing is taken on the input's word. Nor is a picture, since any game has a last
     * frame. */
    const bool may_set_its_ends = options->size_count == 0 && reading->drawing.disk_count == 0;
    const bool follows_claims =
        may_set_its_ends && run->claims.has_start && game_equal(run->claims.start.game, game);
    settle_start(run, sources, follows_claims);
    settle_allowance(run, options, follows_claims);
    settle_goal(run, sources, follows_claims);
    note_reading(run);
    run->grounds = grounds_of(run, options);
    judge_size(run, sources);
    run->board = run->start;
}

Fault *spec_missing_run(const ReplayOptions *options, uint64_t runs, uint64_t line) {
    const size_t index = (size_t)runs;
    const uint8_t size = options->sizes[index];
    const char *unit = puzzle_unit(options->read.puzzle, size);
    Fault *fault = fault_new(FAULT_MISSING_RUN, 0, line, span_of(""),
                             memory_printf("the output ends before the game with %u %s", size, unit));
    fault->run = index + 1;
    fault->expected = memory_printf("%zu game%s", options->size_count, plural(options->size_count));
    fault->got = memory_printf("%zu game%s", index, plural(index));
    return fault;
}
