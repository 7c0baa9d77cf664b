/* One object a line, for each file. */
#include <inttypes.h>
#include <stdlib.h>

#include "formats.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"

/* Past this, readers that hold numbers as doubles would round. */
#define LARGEST_EXACT (UINT64_C(1) << 53)

enum { SCORE_DIGITS = 10 };

json_t *json_points(double points) {
    return (double)(json_int_t)points == points ? json_integer((json_int_t)points) : json_real(points);
}

void json_write_line(Buffer *out, json_t *value) {
    const size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(SCORE_DIGITS);
    char *text = memory_checked(json_dumps(memory_checked(value), flags));
    if (!unicode_is_plain(span_of(text))) {
        free(text);
        text = memory_checked(json_dumps(value, flags | JSON_ENSURE_ASCII));
    }
    buffer_printf(out, "%s\n", text);
    free(text);
    json_decref(value);
}

static json_t *count_value(Count count) {
    if (!count.known) {
        return json_null();
    }
    return count.value > LARGEST_EXACT ? json_sprintf("%" PRIu64, count.value)
                                       : json_integer((json_int_t)count.value);
}

static json_t *positive_or_null(uint64_t value) {
    return count_value((Count){value > 0, value});
}

static json_t *visible_value(const char *text) {
    if (text == NULL) {
        return json_null();
    }
    Buffer visible = {0};
    unicode_add_visible(&visible, span_of(text));
    json_t *value = json_string(buffer_string(&visible));
    buffer_free(&visible);
    return value;
}

/* Exact where it can be, so that a script can open the file. */
static json_t *path_value(const char *path) {
    json_t *exact = path == NULL ? NULL : json_string(path);
    return exact != NULL ? exact : visible_value(path);
}

static void put(json_t *object, const char *key, json_t *value) {
    json_object_set_new_nocheck(object, key, memory_checked(value));
}

static json_t *fault_value(const Fault *fault) {
    if (fault == NULL) {
        return json_null();
    }
    json_t *object = json_object();
    put(object, "code", json_string(fault_name(fault->code)));
    put(object, "run", positive_or_null(fault->run));
    put(object, "step", count_value((Count){fault_has_step(fault), fault->step}));
    put(object, "line", positive_or_null(fault->line));
    put(object, "expected", visible_value(fault->expected));
    put(object, "got", visible_value(fault->got));
    put(object, "message", visible_value(fault->message));
    put(object, "hint", visible_value(fault->hint));
    put(object, "mistake", visible_value(fault->mistake));
    put(object, "quote", visible_value(fault->quote));
    return object;
}

static json_t *outcomes_value(const Outcome outcomes[ASPECT_COUNT]) {
    json_t *object = json_object();
    for (size_t aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        put(object, ASPECT_NAMES[aspect], json_string(outcome_name(outcomes[aspect])));
    }
    return object;
}

static json_t *run_value(const RunVerdict *run) {
    json_t *assumed = json_array();
    for (size_t i = 0; i < run->assumed_count; i++) {
        json_array_append_new(assumed, visible_value(run->assumed[i]));
    }
    json_t *faults = json_array();
    Aspects left = ALL_ASPECTS;
    for (const Fault *fault; (fault = fault_earliest(run->faults, left)) != NULL;
         left &= ~(1U << fault_aspect(fault->code))) {
        json_array_append_new(faults, fault_value(fault));
    }
    json_t *object = json_object();
    put(object, "puzzle", json_string(PUZZLE_NAMES[run->game.puzzle]));
    put(object, "n", count_value((Count){run->sized, run->game.size}));
    put(object, "pegs", json_integer(run->game.pegs));
    put(object, "moves", count_value(count_of(run->moves)));
    put(object, "first_step", count_value(count_of(run->first_step > 0 ? run->first_step : 1)));
    put(object, "start", visible_value(run->start));
    put(object, "goal", visible_value(run->goal));
    put(object, "final", visible_value(run->final));
    put(object, "solved", json_boolean(run->solved));
    put(object, "assumed", assumed);
    put(object, "aspects", outcomes_value(run->outcomes));
    put(object, "faults", faults);
    put(object, "optimal_moves", count_value(run->optimal_moves));
    put(object, "remaining", count_value(run->remaining));
    put(object, "first_wasted_step", count_value(run->first_wasted_step));
    put(object, "first_divergent_step", count_value(run->first_divergent_step));
    return object;
}

void json_add(Report *report, const Entry *entry) {
    const Verdict *verdict = entry->verdict;
    json_t *runs = json_array();
    for (size_t i = 0; i < verdict->run_count; i++) {
        json_array_append_new(runs, run_value(&verdict->runs[i]));
    }
    json_t *object = json_object();
    put(object, "file", path_value(entry->file));
    if (entry->record > 0) {
        put(object, "record", positive_or_null(entry->record));
        put(object, "id", entry->id != NULL ? json_incref(entry->id) : json_null());
    }
    put(object, "ok", json_boolean(verdict->ok));
    put(object, "score", json_points(verdict->score));
    put(object, "max_score", json_points(verdict->max_score));
    put(object, "fault", fault_value(verdict->fault));
    put(object, "error", visible_value(verdict->unchecked != NULL ? verdict->unchecked->message : NULL));
    put(object, "aspects", outcomes_value(verdict->outcomes));
    put(object, "expected_runs", count_value(count_of(verdict->expected_runs)));
    put(object, "read_as", visible_value(verdict->reading));
    put(object, "skipped_lines", count_value(count_of(verdict->skipped_lines)));
    put(object, "config", path_value(report->options->config));
    put(object, "runs", runs);
    json_write_line(report->out, object);
}
