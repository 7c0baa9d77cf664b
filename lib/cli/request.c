#include "huger/cli/request.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

#include "huger/base/choice.h"
#include "huger/base/files.h"
#include "huger/base/unicode.h"
#include "huger/cli/sizes.h"
#include "huger/input/plain.h"
#include "huger/text/position.h"

enum { MAX_INPUT_BYTES = 1 << 20 };

const Option READING_OPTIONS[] = {
    {'n', "sizes", "1,2,3", "the runs that must be there; ends all guessing"},
    {OPTION_INPUT, "input", "FILE", "the same, from the file that the program read"},
    {OPTION_PEGS, "pegs", "K|A,B,C", "how many pegs, or their names from the left"},
    {OPTION_START, "start", "P", "a position, or a Hanoi peg as the input names it"},
    {OPTION_GOAL, "goal", "P|any", "the same, or any finished position"},
    {OPTION_ALLOW, "allow", "MOVES", "only these: adjacent, cyclic, or as in 0-1,1-2,2-0"},
    {OPTION_PATTERN, "pattern", "TEXT", "a move's wording: {from} {to} {disk} {step} {*}"},
    {OPTION_SKIP, "skip", "TEXT", "how lines start that only look like moves"},
    {OPTION_MAX_MOVES, "max-moves", "N", "give up past N moves in a run"},
    {0},
};

static void add_pattern(Request *request, Cli *cli, PatternUse use, const char *text) {
    const char *option = use == PATTERN_MOVE ? "--pattern" : "--skip";
    Buffer why = {0};
    if (request->pattern_count == MAX_PATTERNS) {
        cli_fail(cli, "%s: there may be %d patterns at most", option, MAX_PATTERNS);
    }
    if (!pattern_parse(span_of(text), use, &request->patterns[request->pattern_count++], &why)) {
        cli_fail(cli, "%s '%s': %s", option, unicode_excerpt(span_of(text), 80), buffer_string(&why));
    }
    buffer_free(&why);
}

void request_take_option(Request *request, Cli *cli, int id, const char *argument) {
    if (id == OPTION_PATTERN || id == OPTION_SKIP) {
        add_pattern(request, cli, id == OPTION_PATTERN ? PATTERN_MOVE : PATTERN_SKIP, argument);
    } else if (id == OPTION_MAX_MOVES) {
        request->max_moves = count_of(cli_number(cli, "--max-moves", span_of(argument), 1, UINT64_MAX));
    } else if (id == 'n' && request->sizes != NULL) {
        cli_fail(cli, "--sizes is given twice; list them all at once, as in -n 1,2,3");
    } else {
        *(id == 'n'            ? &request->sizes
          : id == OPTION_INPUT ? &request->input
          : id == OPTION_PEGS  ? &request->pegs
          : id == OPTION_ALLOW ? &request->allow
          : id == OPTION_START ? &request->start
                               : &request->goal) = argument;
    }
}

void request_complete(Request *request, Cli *cli, Buffer *text) {
    request->puzzle = cli->puzzle;
    request->puzzle_given = cli->puzzle_given;
    request->pegs = cli_assigned(cli, request->pegs, ASSIGNED_PEGS);
    request->start = cli_assigned(cli, request->start, ASSIGNED_START);
    request->goal = cli_assigned(cli, request->goal, ASSIGNED_GOAL);
    request->allow = cli_assigned(cli, request->allow, ASSIGNED_ALLOW);
    if (request->input == NULL) {
        request->input = request->sizes == NULL && cli_assigned(cli, NULL, ASSIGNED_SIZES) != NULL
                             ? "the assignment's sizes"
                             : NULL;
        request->sizes = cli_assigned(cli, request->sizes, ASSIGNED_SIZES);
        return;
    }
    if (request->sizes != NULL) {
        cli_fail(cli, "give the sizes once: with --sizes, or in an input file");
    }
    Buffer bytes = {0};
    if (!file_read_small(request->input, MAX_INPUT_BYTES, &bytes)) {
        cli_fail(cli, "cannot read %s: %s", request->input,
                 errno == EFBIG ? "it is larger than 1 MiB" : file_error_text(errno));
    }
    Source *source = source_new((SourceHooks){0});
    source_open_memory(source, buffer_span(&bytes));
    for (Span word; (word = sizes_next_word(source)).size > 0;) {
        unicode_add_visible(text, word);
        buffer_char(text, ' ');
    }
    source_free(source);
    buffer_free(&bytes);
    request->sizes = buffer_string(text);
}

bool request_parse_position(const char *option, const char *text, Puzzle puzzle, Board *board, Buffer *why) {
    Buffer reason = {0};
    Buffer other_reason = {0};
    Board other;
    const Puzzle other_puzzle = puzzle == PUZZLE_HUGER ? PUZZLE_HANOI : PUZZLE_HUGER;
    const bool fine = position_parse(span_of(text), puzzle, board, &reason);
    if (!fine) {
        buffer_printf(why, "%s is no %s position: %s", option, PUZZLE_NAMES[puzzle], buffer_string(&reason));
        if (position_parse(span_of(text), other_puzzle, &other, &other_reason)) {
            buffer_printf(why, "; did you mean -p %s?", PUZZLE_NAMES[other_puzzle]);
        }
    }
    buffer_free(&reason);
    buffer_free(&other_reason);
    return fine;
}

bool request_parse_allowance(const char *text, uint32_t pegs, Allowance *allowance, Buffer *why) {
    Buffer reason = {0};
    const bool fine = allowance_parse(span_of(text), pegs, allowance, &reason);
    if (!fine) {
        buffer_printf(why, "--allow: %s", buffer_string(&reason));
    }
    buffer_free(&reason);
    return fine;
}

static bool refuse(Buffer *why, const char *text) {
    buffer_text(why, text);
    return false;
}

/* As the input will be compared. */
static Name plain_name(Span text, const ReadOptions *read) {
    Plain plain = {0};
    const Name name = name_of(plain_fold(&plain, text, names_need_their_forms(read->names)));
    plain_free(&plain);
    return name;
}

static bool settle_pegs(const char *text, ReadOptions *read, Buffer *why) {
    uint64_t count = 0;
    if (!span_to_number(span_trim(span_of(text)), &count)) {
        Span rest = span_of(text);
        for (Span name; span_next_field(&rest, strchr(text, ',') != NULL ? "," : " ;", &name); count++) {
            name = span_trim(name);
            if (name.size == 0 || name.size > MAX_NAME_BYTES || !unicode_is_plain(name)) {
                return refuse(why, "--pegs: a name has 1 to 64 bytes, and no control characters");
            }
            if (name_find(read->peg_names, read->peg_name_count, name) >= 0) {
                return refuse(why, "--pegs: two pegs have one name");
            }
            if (count < MAX_PEGS) {
                read->peg_names[read->peg_name_count++] = plain_name(name, read);
            }
        }
    }
    read->pegs = (uint8_t)count;
    return (count >= MIN_PEGS && count <= MAX_PEGS) ||
           refuse(why, "--pegs: give a number from 3 to 8, or that many names, as in A,B,C");
}

static bool settle_end(const char *option, const char *text, End *end, Name *peg, ReadOptions *read,
                       Buffer *why) {
    const Span word = span_trim(span_of(text));
    if (position_is_meant(word)) {
        read->puzzle = read->puzzle_fixed ? read->puzzle : position_puzzle(word);
        read->puzzle_fixed = true;
        end->kind = END_POSITION;
        if (!request_parse_position(option, text, read->puzzle, &end->position, why)) {
            return false;
        }
        const bool agrees = read->pegs == 0 || read->pegs == end->position.game.pegs;
        read->pegs = end->position.game.pegs;
        return agrees || refuse(why, "--pegs, --start and --goal do not agree on the number of pegs");
    }
    if (peg == &read->goal_peg && span_is(word, "any")) {
        end->kind = END_ANY;
        return true;
    }
    end->kind = END_PEG;
    *peg = plain_name(word, read);
    if (read->puzzle_fixed && read->puzzle == PUZZLE_HUGER) {
        const bool means_any =
            peg == &read->goal_peg && choice_nearest(word, (const char *const[]){"any", NULL}) != NULL;
        buffer_printf(why, "%s: Huger takes a position, such as /A,B/1,2; did you mean %s?", option,
                      means_any ? "'any'" : "-p hanoi");
        return false;
    }
    read->puzzle = PUZZLE_HANOI;
    read->puzzle_fixed = true;
    if (word.size == 0 || word.size > MAX_NAME_BYTES ||
        (read->peg_name_count > 0 && name_find(read->peg_names, read->peg_name_count, name_span(peg)) < 0)) {
        buffer_printf(why, "%s: '%s' is not one of the pegs", option, peg->text);
        return false;
    }
    return true;
}

static bool settle_sizes(const Request *request, const Config *config, Terms *terms, Buffer *why) {
    ReplayOptions *options = &terms->options;
    options->read.pegs = options->read.pegs == 0 ? MIN_PEGS : options->read.pegs;
    Span rest = span_of(request->sizes);
    Game game = {options->read.puzzle, 0, .pegs = MIN_PEGS};
    for (Span word; span_next_field(&rest, ", \t\r\n;", &word);) {
        if (!sizes_parse(config, word, &game, why)) {
            buffer_printf(why, " (in %s)", request->input != NULL ? request->input : "--sizes");
            return false;
        }
        if ((options->start.kind == END_POSITION && options->start.position.game.size != game.size) ||
            (options->goal.kind == END_POSITION && options->goal.position.game.size != game.size)) {
            return refuse(why, "the sizes and the positions given do not agree");
        }
        buffer_char(&terms->sizes, (char)game.size);
    }
    options->sizes = (const uint8_t *)terms->sizes.data;
    options->size_count = terms->sizes.size;
    if (options->size_count == 0 || options->size_count > MAX_RUNS) {
        buffer_printf(why, "%s must list 1 to %d sizes", request->input != NULL ? request->input : "--sizes",
                      MAX_RUNS);
        return false;
    }
    return true;
}

bool request_settle(const Request *request, const Config *config, Terms *terms, Buffer *why) {
    ReplayOptions *options = &terms->options;
    ReadOptions *read = &options->read;
    terms->sizes.size = 0;
    *options = (ReplayOptions){
        {&config->names, request->puzzle, request->puzzle_given || request->sizes != NULL,
         .template = &config->transcript, .patterns = request->patterns,
         .pattern_count = request->pattern_count, .general_only = getenv("HUGER_NO_FAST_PATHS") != NULL},
        .max_moves = request->max_moves,
        .max_disks = config->max_disks,
        .shows = config->assignment.shows};
    if ((request->pegs != NULL && !settle_pegs(request->pegs, read, why)) ||
        (request->start != NULL &&
         !settle_end("--start", request->start, &options->start, &read->start_peg, read, why)) ||
        (request->goal != NULL &&
         !settle_end("--goal", request->goal, &options->goal, &read->goal_peg, read, why))) {
        return false;
    }
    read->starts_at_position = options->start.kind == END_POSITION;
    if (read->pegs > MIN_PEGS && read->puzzle_fixed && read->puzzle == PUZZLE_HUGER) {
        return refuse(why, "--pegs: Huger has 3 pegs; did you mean -p hanoi?");
    }
    if (options->start.kind == END_POSITION && options->goal.kind == END_POSITION &&
        !game_equal(options->start.position.game, options->goal.position.game)) {
        return refuse(why, "--start and --goal do not have the same disks");
    }
    if (request->allow != NULL &&
        !request_parse_allowance(request->allow, MAX(read->pegs, MIN_PEGS), &options->allowance, why)) {
        return false;
    }
    return request->sizes == NULL || settle_sizes(request, config, terms, why);
}

static bool flush_output(void *context) {
    const Watch *watch = context;
    return sink_flush(&watch->cli->output.sink);
}

static void show_progress(void *context, uint64_t done, uint64_t total) {
    const Watch *watch = context;
    if (watch->replay == NULL ||
        (total == 0 && done < SOURCE_WINDOW_BYTES && watch->cli->progress.choice == PROGRESS_AUTO)) {
        return;
    }
    Count promised;
    const uint64_t moves = replay_headway(watch->replay, &promised);
    if (total == 0 && promised.known) {
        progress_update(&watch->cli->progress, moves, promised, UNIT_MOVES);
    } else {
        progress_update(&watch->cli->progress, done, (Count){total > 0, total}, UNIT_BYTES);
    }
}

Source *request_new_source(Watch *watch) {
    return source_new((SourceHooks){flush_output, show_progress, watch, 0});
}
