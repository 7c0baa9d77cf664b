#include "huger/cli/request.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "huger/base/choice.h"
#include "huger/base/files.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/cli/sizes.h"
#include "huger/config/case_fields.h"
#include "huger/input/plain.h"
#include "huger/text/position.h"

enum { MAX_INPUT_BYTES = 1 << 20 };

const Option READING_OPTIONS[] = {
    {'n', "sizes", "1,2,3", "expect one game of each of these sizes, in order"},
    {OPTION_INPUT, "input", "FILE", "take the sizes from the program's input file"},
    {OPTION_PEGS, "pegs", "K|A,B,C", "give the number of pegs, or their names in order"},
    {OPTION_START, "start", "P", "start from this position or, in Hanoi, this peg"},
    {OPTION_GOAL, "goal", "P|any", "end on this position or peg, or on any other"},
    {OPTION_ALLOW, "allow", "MOVES", "allow only adjacent, cyclic or listed moves"},
    {OPTION_PATTERN, "pattern", "TEXT", "say how a move is worded, as in '{from} -> {to}'"},
    {OPTION_SKIP, "skip", "TEXT", "ignore the lines that start like this"},
    {OPTION_MAX_MOVES, "max-moves", "N", "give up on a game after N moves"},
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

static const char **request_slot(Request *request, CaseKey key) {
    const char **const slots[CASE_KEY_COUNT] = {&request->pegs, &request->start, &request->goal,
                                                &request->allow};
    return slots[key];
}

void request_take_option(Request *request, Cli *cli, int id, const char *argument) {
    if (id == OPTION_PATTERN || id == OPTION_SKIP) {
        add_pattern(request, cli, id == OPTION_PATTERN ? PATTERN_MOVE : PATTERN_SKIP, argument);
    } else if (id == OPTION_MAX_MOVES) {
        request->max_moves = count_of(cli_number(cli, "--max-moves", span_of(argument), 1, UINT64_MAX));
    } else if (id == 'n' && request->sizes != NULL) {
        cli_fail(cli, "--sizes is given twice; list them all at once, as in -n 1,2,3");
    } else if (id == 'n') {
        request->sizes = argument;
    } else if (id == OPTION_INPUT) {
        request->input = argument;
    } else {
        *request_slot(request, (CaseKey)(id - OPTION_PEGS)) = argument;
    }
}

static void add_assigned_patterns(Request *request, Cli *cli, PatternUse use, Assigned key) {
    for (size_t i = 0; i < request->pattern_count; i++) {
        if (request->patterns[i].use == use) {
            return;
        }
    }
    for (Span rest = span_of(cli->config.assignment.values[key]); rest.size > 0;) {
        char *text = memory_string(span_cut(&rest, '\n'));
        add_pattern(request, cli, use, text);
        free(text);
    }
}

static void take_assigned_sizes(Request *request, const Assignment *assignment, Buffer *text) {
    if (assignment->case_count > 0) {
        for (size_t i = 0; i < assignment->case_count; i++) {
            buffer_printf(text, "%u ", assignment->cases[i].size);
        }
        request->sizes = request->case_sizes = buffer_string(text);
        request->input = "the assignment's cases";
    } else if (assigned(assignment, ASSIGNED_SIZES) != NULL) {
        request->sizes = assigned(assignment, ASSIGNED_SIZES);
        request->input = "the assignment's sizes";
    }
}

void request_complete(Request *request, Cli *cli, Buffer *text) {
    request->puzzle = cli->puzzle;
    request->puzzle_given = cli->puzzle_given;
    request->config_path = cli->config_path;
    for (CaseKey key = CASE_PEGS; key < CASE_KEY_COUNT; key++) {
        const char **slot = request_slot(request, key);
        request->was_typed[key] = *slot != NULL;
        *slot = cli_assigned(cli, *slot, (Assigned)(ASSIGNED_PEGS + key));
    }
    add_assigned_patterns(request, cli, PATTERN_MOVE, ASSIGNED_PATTERN);
    add_assigned_patterns(request, cli, PATTERN_SKIP, ASSIGNED_SKIP);
    if (request->input == NULL) {
        if (request->sizes == NULL) {
            take_assigned_sizes(request, &cli->config.assignment, text);
        }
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

static bool settle_one_game(const Request *request, const Config *config, Terms *terms, Buffer *why) {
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

/* Settles the case as a request of its own, and checks that its ends are pegs of the config's. */
static bool settle_case(const Request *request, const AssignedCase *game, const Config *config, Terms *terms,
                        Buffer *why) {
    Request own = *request;
    for (CaseKey key = CASE_PEGS; key < CASE_KEY_COUNT; key++) {
        if (*game->values[key] != '\0' && !request->was_typed[key]) {
            *request_slot(&own, key) = game->values[key];
        }
    }
    const Name size = name_in_series(NAMING_NUMBERS, game->size);
    own.sizes = size.text;
    if (!settle_one_game(&own, config, terms, why)) {
        return false;
    }
    ReplayOptions *options = &terms->options;
    options->read.patterns = request->patterns;
    /* With the default names, an end is a peg as the output names it. */
    const bool names_pegs =
        !span_is(name_span(&config->names.pegs[0]), "0") || options->read.peg_name_count > 0;
    const bool has_position = options->start.kind == END_POSITION || options->goal.kind == END_POSITION;
    const bool needs_pegs = assignment_tells_pegs(&config->assignment) || (names_pegs && !has_position);
    return !needs_pegs || case_fields_of(options, &(CaseFields){0}, why);
}

static bool settle_cases(const Request *request, const Config *config, Terms *terms, Buffer *why) {
    const Assignment *assignment = &config->assignment;
    Terms one = {0};
    Buffer reason = {0};
    terms->sizes.size = terms->cases.size = 0;
    for (size_t i = 0; i < assignment->case_count && reason.size == 0; i++) {
        const AssignedCase *game = &assignment->cases[i];
        if (!settle_case(request, game, config, &one, &reason)) {
            buffer_printf(why, "%s:%" PRIu64 ": cases: %s", request->config_path, game->line,
                          buffer_string(&reason));
        } else if (i == 0 || one.options.read.pegs > terms->options.read.pegs) {
            terms->options = one.options;
        }
        one.options.sizes = NULL;
        buffer_add(&terms->cases, (Span){(const char *)&one.options, sizeof one.options});
        buffer_char(&terms->sizes, (char)game->size);
    }
    terms->options.cases = (const ReplayOptions *)terms->cases.data;
    terms->options.sizes = (const uint8_t *)terms->sizes.data;
    terms->options.size_count = terms->sizes.size;
    replay_options_take_ends(&terms->options, terms->options.cases);
    const bool are_fine = reason.size == 0;
    terms_free(&one);
    buffer_free(&reason);
    return are_fine;
}

bool request_settle(const Request *request, const Config *config, Terms *terms, Buffer *why) {
    if (request->sizes != NULL && request->sizes == request->case_sizes) {
        return settle_cases(request, config, terms, why);
    }
    return settle_one_game(request, config, terms, why);
}

void terms_free(Terms *terms) {
    buffer_free(&terms->sizes);
    buffer_free(&terms->cases);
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
