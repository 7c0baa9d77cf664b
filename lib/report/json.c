/* One object a line, for each file. */
#include <inttypes.h>
#include <stdlib.h>

#include "formats.h"
#include "huger/base/json.h"
#include "huger/base/unicode.h"

/* Past this, readers that hold numbers as doubles would round. */
#define LARGEST_EXACT (UINT64_C(1) << 53)

/* Starts a member or, with no key, an item. */
static void start(Buffer *out, const char *key) {
    if (out->size > 0 && !is_one_of(out->data[out->size - 1], "{[,")) {
        buffer_char(out, ',');
    }
    if (key != NULL) {
        buffer_char(out, '"');
        buffer_text(out, key);
        buffer_text(out, "\":");
    }
}

static void put_word(Buffer *out, const char *key, const char *word) {
    start(out, key);
    buffer_text(out, word);
}

static void put_count(Buffer *out, const char *key, Count count) {
    start(out, key);
    buffer_printf(out,
                  !count.known                  ? "null"
                  : count.value > LARGEST_EXACT ? "\"%" PRIu64 "\""
                                                : "%" PRIu64,
                  count.value);
}

static void put_places(Buffer *out, const char *key, double value) {
    const uint64_t parts = (uint64_t)(value * 1e4 + 0.5);
    start(out, key);
    buffer_printf(out, parts % 10000 == 0 ? "%" PRIu64 : "%" PRIu64 ".%04" PRIu64, parts / 10000,
                  parts % 10000);
    while (parts % 10000 != 0 && out->data[out->size - 1] == '0') {
        out->size--;
    }
}

static void put_text(Buffer *out, const char *key, const char *text) {
    if (text == NULL) {
        put_word(out, key, "null");
        return;
    }
    char *visible = unicode_is_plain(span_of(text)) ? NULL : unicode_excerpt(span_of(text), SIZE_MAX);
    start(out, key);
    json_add_string(out, span_of(visible != NULL ? visible : text));
    free(visible);
}

/* Exact where it can be, so that a script can open the file. */
static void put_path(Buffer *out, const char *key, const char *path) {
    bool exact = path != NULL;
    for (Span rest = span_of(exact ? path : ""); exact && rest.size > 0;) {
        exact = unicode_take(&rest) != NOT_UTF8;
    }
    if (exact) {
        start(out, key);
        json_add_string(out, span_of(path));
    } else {
        put_text(out, key, path);
    }
}

static void put_fault(Buffer *out, const char *key, const Fault *fault) {
    put_word(out, key, fault == NULL ? "null" : "{");
    if (fault == NULL) {
        return;
    }
    put_text(out, "code", fault_name(fault->code));
    put_count(out, "run", (Count){fault->run > 0, fault->run});
    put_count(out, "step", (Count){fault_has_step(fault), fault->step});
    put_count(out, "line", (Count){fault->line > 0, fault->line});
    put_text(out, "expected", fault->expected);
    put_text(out, "got", fault->got);
    put_text(out, "message", fault->message);
    put_text(out, "hint", fault->hint);
    put_text(out, "mistake", fault->mistake);
    put_text(out, "quote", fault->quote);
    put_word(out, "certain", fault_is_doubt(fault) ? "false" : "true");
    put_word(out, "rests_on", "[");
    for (size_t bit = 0; GROUND_NAMES[bit] != NULL; bit++) {
        if ((fault->unproved >> bit & 1) != 0) {
            put_text(out, NULL, GROUND_NAMES[bit]);
        }
    }
    buffer_text(out, "]}");
}

static void put_outcomes(Buffer *out, const Outcome outcomes[ASPECT_COUNT]) {
    put_word(out, "aspects", "{");
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        put_text(out, ASPECT_NAMES[aspect], outcome_name(outcomes[aspect]));
    }
    buffer_char(out, '}');
}

static void put_run(Buffer *out, const RunVerdict *run) {
    put_word(out, NULL, "{");
    put_text(out, "puzzle", PUZZLE_NAMES[run->game.puzzle]);
    put_count(out, "n", (Count){run->sized, run->game.size});
    put_count(out, "pegs", count_of(run->game.pegs));
    put_count(out, "moves", count_of(run->moves));
    put_count(out, "first_step", count_of(run->first_step > 0 ? run->first_step : 1));
    put_text(out, "start", run->start);
    put_text(out, "goal", run->goal);
    put_text(out, "final", run->final);
    put_word(out, "solved", run->solved ? "true" : "false");
    put_places(out, "progress", run->progress);
    put_word(out, "assumed", "[");
    for (size_t i = 0; i < run->assumed_count; i++) {
        put_text(out, NULL, run->assumed[i]);
    }
    buffer_char(out, ']');
    put_outcomes(out, run->outcomes);
    put_word(out, "faults", "[");
    Aspects left = ALL_ASPECTS;
    for (const Fault *fault; (fault = fault_earliest(run->faults, left)) != NULL;
         left &= ~(1U << fault_aspect(fault->code))) {
        put_fault(out, NULL, fault);
    }
    buffer_char(out, ']');
    put_count(out, "optimal_moves", run->optimal_moves);
    put_count(out, "remaining", run->remaining);
    put_count(out, "first_wasted_step", run->first_wasted_step);
    put_count(out, "first_divergent_step", run->first_divergent_step);
    buffer_char(out, '}');
}

static void put_members(Buffer *out, const ReportOptions *options, const Entry *entry) {
    const Verdict *verdict = entry->verdict;
    put_path(out, "file", entry->file);
    if (entry->record > 0) {
        put_count(out, "record", count_of(entry->record));
        start(out, "id");
        json_add_verbatim(out, entry->id.data != NULL ? entry->id : span_of("null"));
    }
    if (entry->group.data != NULL) {
        start(out, "group");
        json_add_verbatim(out, entry->group);
    }
    put_word(out, "ok", verdict->ok ? "true" : "false");
    put_text(out, "verdict", verdict_name(verdict));
    put_places(out, "score", verdict->score);
    put_places(out, "max_score", verdict->max_score);
    put_places(out, "progress", verdict->progress);
    put_places(out, "reward", verdict->reward);
    put_fault(out, "fault", verdict->fault);
    put_fault(out, "doubt", verdict->doubt);
    put_word(out, "causes", "[");
    for (const Cause *cause = verdict->causes; cause < verdict->causes + verdict->cause_count; cause++) {
        put_word(out, NULL, "{");
        put_text(out, "code", fault_name(cause->fault->code));
        put_count(out, "run", (Count){cause->fault->run > 0, cause->fault->run});
        put_count(out, "step", (Count){fault_has_step(cause->fault), cause->fault->step});
        put_count(out, "line", (Count){cause->fault->line > 0, cause->fault->line});
        put_count(out, "count", count_of(cause->count));
        put_text(out, "mistake", cause->fault->mistake);
        put_text(out, "hint", cause->fault->hint);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    put_text(out, "error", verdict->unchecked != NULL ? verdict->unchecked->message : NULL);
    put_outcomes(out, verdict->outcomes);
    put_count(out, "expected_runs", count_of(verdict->expected_runs));
    put_text(out, "read_as", verdict->reading);
    put_count(out, "skipped_lines", count_of(verdict->skipped_lines));
    put_path(out, "config", options->config);
    put_word(out, "runs", "[");
    for (size_t i = 0; i < verdict->run_count; i++) {
        put_run(out, &verdict->runs[i]);
    }
    buffer_char(out, ']');
}

void json_add(Report *report, const Entry *entry) {
    buffer_printf(report->out, "{%s", entry->members != NULL ? entry->members : "");
    put_members(report->out, report->options, entry);
    buffer_text(report->out, "}\n");
}
