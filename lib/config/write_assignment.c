/* Writes the config's `assignment` section. */
#include "huger/base/json.h"
#include "keys.h"
#include "sections.h"

/* What stands in the comment for a key that is not given. */
static const char *const EXAMPLES[ASSIGNED_COUNT] = {
    [ASSIGNED_PUZZLE] = "huger",
    [ASSIGNED_SIZES] = "[1, 2, 3, 4]",
    [ASSIGNED_CASES] = "[{n: 3}, {n: 4, start: 1, goal: 0}]",
    [ASSIGNED_PEGS] = "3",
    [ASSIGNED_START] = "0",
    [ASSIGNED_GOAL] = "any",
    [ASSIGNED_ALLOW] = "adjacent",
    [ASSIGNED_PATTERN] = "\"{from} -> {to}\"",
    [ASSIGNED_SKIP] = "Example",
    [ASSIGNED_REQUIRE] = "[algorithm, format]",
    [ASSIGNED_IGNORE] = "[]",
    [ASSIGNED_SHOWS] = "[start, moves, end]",
    [ASSIGNED_TITLE] = "Project 1",
    [ASSIGNED_LANGUAGE] = "cpp",
    [ASSIGNED_SOURCES] = "[\"*.cpp\", \"*.cc\"]",
    [ASSIGNED_PROVIDED] = "support",
    [ASSIGNED_SOLUTION] = "staff/huger.cpp",
    [ASSIGNED_BUILD] = "g++ -o program \"$@\"",
    [ASSIGNED_RUN] = "./program",
    [ASSIGNED_INPUT] = "\"{n}\\n\"",
    [ASSIGNED_ARGS] = "\"-n {n}\"",
    [ASSIGNED_CALL] = "solve({n})",
    [ASSIGNED_FEED] = "together",
    [ASSIGNED_SECONDS] = "10",
    [ASSIGNED_MEMORY] = "512",
    [ASSIGNED_TESTS] = "{run: make -s test, passed: \"^ok \", count: 31, points: 60}",
};

static void write_value(Buffer *out, Assigned key, const char *value) {
    if (*assigned_list_separator(key) != '\n') {
        json_add_string(out, span_of(value));
        return;
    }
    buffer_char(out, '[');
    for (Span rest = span_of(value); rest.size > 0;) {
        json_add_string(out, span_cut(&rest, '\n'));
        buffer_text(out, rest.size > 0 ? ", " : "]");
    }
}

void write_case(Buffer *out, const AssignedCase *game) {
    buffer_printf(out, "{n: %u", game->size);
    for (CaseKey key = CASE_PEGS; key < CASE_KEY_COUNT; key++) {
        if (*game->values[key] != '\0') {
            buffer_printf(out, ", %s: ", CASE_KEYS[key]);
            json_add_string(out, span_of(game->values[key]));
        }
    }
    buffer_char(out, '}');
}

static void write_tests(Buffer *out, const UnitTests *tests) {
    buffer_text(out, "\n    run: ");
    json_add_string(out, span_of(tests->run));
    buffer_text(out, "\n    passed: ");
    json_add_string(out, span_of(tests->passed));
    buffer_printf(out, "\n    count: %u\n    points: %.6f", tests->count, tests->points);
}

static void write_given(Buffer *out, const Assignment *assignment, Assigned key) {
    buffer_printf(out, "  %s:", ASSIGNMENT_KEYS[key]);
    if (key == ASSIGNED_TESTS) {
        write_tests(out, &assignment->tests);
    } else if (key == ASSIGNED_CASES) {
        for (size_t i = 0; i < assignment->case_count; i++) {
            buffer_text(out, "\n    - ");
            write_case(out, &assignment->cases[i]);
        }
    } else {
        buffer_char(out, ' ');
        write_value(out, key, assignment->values[key]);
    }
    buffer_char(out, '\n');
}

/* They stay comments, so that the file goes on following the language in later releases. */
static void write_what_languages_give(Buffer *out, const Assignment *assignment, Assigned key) {
    for (size_t id = 0; id < LANGUAGE_COUNT; id++) {
        const char *usual = assigned_or_usual(assignment, &LANGUAGES[id], key);
        if (languages_have(assignment->languages, &LANGUAGES[id]) && usual != NULL) {
            buffer_printf(out, "  # %s: ", ASSIGNMENT_KEYS[key]);
            write_value(out, key, usual);
            buffer_printf(out, "  # what `%s` gives\n", LANGUAGE_NAMES[id]);
        }
    }
}

void write_assignment(Buffer *out, const Assignment *assignment) {
    buffer_text(
        out,
        "\n# The keys before `title` are for every tool, and the rest are huger-grade's.\nassignment:\n");
    for (Assigned key = ASSIGNED_PUZZLE; key < ASSIGNED_COUNT; key++) {
        const bool comes_with_language =
            key == ASSIGNED_SOURCES || key == ASSIGNED_BUILD || key == ASSIGNED_RUN;
        if (assigned(assignment, key) != NULL) {
            write_given(out, assignment, key);
        } else if (comes_with_language && assignment->languages != 0) {
            write_what_languages_give(out, assignment, key);
        } else {
            buffer_printf(out, "  # %s: %s\n", ASSIGNMENT_KEYS[key], EXAMPLES[key]);
        }
    }
}
