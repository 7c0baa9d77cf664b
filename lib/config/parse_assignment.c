#include "huger/base/choice.h"
#include "huger/base/expression.h"
#include "keys.h"
#include "sections.h"

static bool check_word(Walker *walker, Span word, const char *const *choices, int *choice) {
    Buffer why = {0};
    *choice = choice_find(word, choices);
    choice_explain(&why, "value", word, choices);
    const bool known = *choice >= 0 || walker_refuse(walker, "%s", buffer_string(&why));
    buffer_free(&why);
    return known;
}

static void take_item(Walker *walker, Assigned key, Assignment *assignment, Buffer *value) {
    Span text;
    if (!walker_text(walker, &text)) {
        return;
    }
    buffer_text(value, value->size == 0 ? "" : key == ASSIGNED_SOURCES ? "\n" : ",");
    buffer_add(value, text);
    if (value->size > MAX_ASSIGNED_BYTES || span_count(text, '\0') > 0) {
        walker_refuse(walker, "expected text of up to %d bytes", MAX_ASSIGNED_BYTES);
    }
    int choice = 0;
    uint64_t size = 0;
    for (Span word; span_next_field(&text, ", ;", &word);) {
        if ((key == ASSIGNED_REQUIRE || key == ASSIGNED_IGNORE) &&
            check_word(walker, word, ASPECT_NAMES, &choice)) {
            *(key == ASSIGNED_REQUIRE ? &assignment->required : &assignment->ignored) |= 1U << choice;
        } else if (key == ASSIGNED_SHOWS && check_word(walker, word, MOMENT_WORDS, &choice)) {
            assignment->shows |= 1U << choice;
        } else if (key == ASSIGNED_SIZES && (!span_to_number(word, &size) || size < 1 || size > MAX_DISKS)) {
            walker_refuse(walker, "expected sizes from 1 to %d, as in [1, 2, 3]", MAX_DISKS);
        }
    }
}

static void take_value(Walker *walker, Assigned key, Assignment *assignment, Buffer *value) {
    const uint32_t lists = 1U << ASSIGNED_SIZES | 1U << ASSIGNED_PEGS | 1U << ASSIGNED_ALLOW |
                           1U << ASSIGNED_REQUIRE | 1U << ASSIGNED_IGNORE | 1U << ASSIGNED_SHOWS |
                           1U << ASSIGNED_SOURCES;
    if ((lists >> key & 1) != 0 && walker_is_list(walker)) {
        while (walker_next_item(walker)) {
            take_item(walker, key, assignment, value);
        }
        return;
    }
    take_item(walker, key, assignment, value);
    int choice = 0;
    if (key == ASSIGNED_PUZZLE && walker_choice(walker, PUZZLE_NAMES, &choice)) {
        assignment->puzzle = (Puzzle)choice;
    } else if (key == ASSIGNED_FEED &&
               walker_choice(walker, (const char *const[]){"together", "each", NULL}, &choice)) {
        assignment->feeds_each = choice == 1;
    } else if (key == ASSIGNED_LANGUAGE && walker_choice(walker, LANGUAGE_NAMES, &choice)) {
        assignment->language = &LANGUAGES[choice];
    } else if (key == ASSIGNED_SECONDS) {
        walker_number(walker, 1, MAX_SECONDS, &assignment->seconds);
    } else if (key == ASSIGNED_MEMORY) {
        walker_number(walker, 16, MAX_MEMORY_MB, &assignment->memory_mb);
    }
}

static void parse_tests(Walker *walker, Assignment *assignment) {
    enum {
        KEY_RUN,
        KEY_PASSED,
        KEY_COUNT,
        KEY_POINTS,
        NEEDED = 1 << KEY_RUN | 1 << KEY_COUNT | 1 << KEY_POINTS
    };
    UnitTests *tests = &assignment->tests;
    *tests = (UnitTests){.passed = "^ok( |$)"};
    uint32_t seen = 0;
    Buffer value = {0};
    Buffer why = {0};
    for (int key; walker_next_key(walker, (const char *const[]){"run", "passed", "count", "points", NULL},
                                  &seen, &key);
         value.size = 0) {
        take_item(walker, ASSIGNED_TESTS, assignment, &value);
        if (key == KEY_COUNT) {
            walker_number(walker, 1, MAX_UNIT_TESTS, &tests->count);
        } else if (key == KEY_POINTS && (!config_parse_points(buffer_span(&value), &tests->points) ||
                                         tests->points > FULL_MARKS)) {
            walker_refuse(walker, "expected a share of the score from 0 to %d", FULL_MARKS);
        } else if (key == KEY_PASSED && !expression_check(buffer_string(&value), &why)) {
            walker_refuse(walker, "this is no POSIX extended expression: %s", buffer_string(&why));
        } else if (key != KEY_POINTS && !walker->failed) {
            memcpy(key == KEY_RUN ? tests->run : tests->passed, buffer_string(&value), value.size + 1);
        }
    }
    if ((seen & NEEDED) != NEEDED) {
        walker_refuse(walker, "tests needs run, count and points");
    }
    buffer_free(&value);
    buffer_free(&why);
}

const char *assigned_or_usual(const Assignment *assignment, Assigned key) {
    const Language *language = assignment->language;
    if (assigned(assignment, key) != NULL || language == NULL) {
        return assigned(assignment, key);
    }
    return key == ASSIGNED_SOURCES ? language->sources
           : key == ASSIGNED_BUILD ? language->build
                                   : language->run;
}

const char *assignment_title(const Assignment *assignment, Puzzle puzzle) {
    const char *title = assigned(assignment, ASSIGNED_TITLE);
    if (title != NULL) {
        return title;
    }
    return puzzle == PUZZLE_HUGER ? "Tower of Huger" : "Tower of Hanoi";
}

void parse_assignment(Walker *walker, Assignment *assignment) {
    uint32_t seen = 0;
    Buffer value = {0};
    for (int key; walker_next_key(walker, ASSIGNMENT_KEYS, &seen, &key); value.size = 0) {
        if (walker_is_empty(walker)) {
            continue;
        }
        if (key == ASSIGNED_TESTS) {
            parse_tests(walker, assignment);
        } else {
            take_value(walker, (Assigned)key, assignment, &value);
        }
        if (!walker->failed && value.size > 0) {
            memcpy(assignment->values[key], buffer_string(&value), value.size + 1);
            assignment->given |= 1U << key;
        }
    }
    buffer_free(&value);
}
