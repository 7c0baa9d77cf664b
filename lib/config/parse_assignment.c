#include "huger/base/choice.h"
#include "huger/base/expression.h"
#include "huger/config/case_fields.h"
#include "keys.h"
#include "sections.h"

/* Refuses the current value for the reason that a check has given, if it has given one. Empties `why`. */
static void refuse_for(Walker *walker, Buffer *why) {
    if (why->size > 0) {
        walker_refuse(walker, "%s", buffer_string(why));
    }
    buffer_free(why);
}

/* A bit for each of the choices that the text lists. */
static uint32_t bits_of_words(Walker *walker, Span text, const char *const *choices) {
    uint32_t bits = 0;
    for (Span word; span_next_field(&text, ", ;", &word);) {
        const int choice = choice_find(word, choices);
        if (choice >= 0) {
            bits |= 1U << choice;
        } else {
            Buffer why = {0};
            choice_explain(&why, "value", word, choices);
            refuse_for(walker, &why);
        }
    }
    return bits;
}

static void check_sizes(Walker *walker, Span text) {
    uint64_t size = 0;
    for (Span word; span_next_field(&text, ", ;", &word);) {
        if (!span_to_number(word, &size) || size < 1 || size > MAX_DISKS) {
            walker_refuse(walker, "expected sizes from 1 to %d, as in [1, 2, 3]", MAX_DISKS);
        }
    }
}

static void check_args(Span text, Buffer *why) {
    Buffer word = {0};
    while (args_next_word(&text, &word)) {
    }
    if (text.size > 0) {
        buffer_text(why, "a quote is never closed");
    }
    buffer_free(&word);
}

/* Takes what one value, or one item of a list, means beyond its text. */
static void interpret_item(Walker *walker, Assigned key, Span text, Assignment *assignment) {
    Buffer why = {0};
    Pattern pattern;
    int choice = 0;
    switch (key) {
    case ASSIGNED_PUZZLE:
        walker_choice(walker, PUZZLE_NAMES, &choice);
        assignment->puzzle = choice == PUZZLE_HANOI ? PUZZLE_HANOI : PUZZLE_HUGER;
        break;
    case ASSIGNED_SIZES:
        check_sizes(walker, text);
        break;
    case ASSIGNED_PATTERN:
    case ASSIGNED_SKIP:
        pattern_parse(text, key == ASSIGNED_SKIP ? PATTERN_SKIP : PATTERN_MOVE, &pattern, &why);
        break;
    case ASSIGNED_REQUIRE:
        assignment->required |= bits_of_words(walker, text, ASPECT_NAMES);
        break;
    case ASSIGNED_IGNORE:
        assignment->ignored |= bits_of_words(walker, text, ASPECT_NAMES);
        break;
    case ASSIGNED_SHOWS:
        assignment->shows |= bits_of_words(walker, text, MOMENT_WORDS);
        break;
    case ASSIGNED_LANGUAGE:
        assignment->languages |= bits_of_words(walker, text, LANGUAGE_NAMES);
        break;
    case ASSIGNED_INPUT:
    case ASSIGNED_ARGS:
    case ASSIGNED_CALL:
        fields_check(text, &why);
        break;
    case ASSIGNED_FEED:
        walker_choice(walker, (const char *const[]){"together", "each", NULL}, &choice);
        assignment->feeds_each = choice == 1;
        break;
    case ASSIGNED_SECONDS:
        walker_number(walker, 1, MAX_SECONDS, &assignment->seconds);
        break;
    case ASSIGNED_MEMORY:
        walker_number(walker, 16, MAX_MEMORY_MB, &assignment->memory_mb);
        break;
    default:
        break;
    }
    refuse_for(walker, &why);
}

/* Adds an item as the key's list is stored. A pattern spells a newline as \n, and a word of `args` is quoted.
 */
static void add_item(Buffer *value, Assigned key, Span text, bool is_in_list) {
    if (value->size > 0) {
        buffer_text(value, key == ASSIGNED_ARGS ? " " : assigned_list_separator(key));
    }
    const bool is_pattern = key == ASSIGNED_PATTERN || key == ASSIGNED_SKIP;
    const bool is_one_word = key == ASSIGNED_ARGS && is_in_list;
    buffer_text(value, is_one_word ? "'" : "");
    for (const char *at = text.data; at < span_end(text); at++) {
        if (is_pattern && *at == '\n') {
            buffer_text(value, "\\n");
        } else if (is_one_word && *at == '\'') {
            buffer_text(value, "'\"'\"'");
        } else {
            buffer_char(value, *at);
        }
    }
    buffer_text(value, is_one_word ? "'" : "");
}

static void take_item(Walker *walker, Assigned key, bool is_in_list, Assignment *assignment, Buffer *value) {
    Span text;
    if (walker_is_mapping(walker) && key >= ASSIGNED_INPUT && key <= ASSIGNED_CALL) {
        walker_refuse(walker, "a text that starts with a field needs quotes, as in \"{n}\"");
    } else if (walker_text(walker, &text)) {
        add_item(value, key, text, is_in_list);
        interpret_item(walker, key, text, assignment);
    }
}

static bool takes_a_list(Assigned key) {
    switch (key) {
    case ASSIGNED_SIZES:
    case ASSIGNED_PEGS:
    case ASSIGNED_ALLOW:
    case ASSIGNED_PATTERN:
    case ASSIGNED_SKIP:
    case ASSIGNED_REQUIRE:
    case ASSIGNED_IGNORE:
    case ASSIGNED_SHOWS:
    case ASSIGNED_LANGUAGE:
    case ASSIGNED_SOURCES:
    case ASSIGNED_ARGS:
        return true;
    default:
        return false;
    }
}

/* Stores the current value, which has the form of this key's, as text of up to `most` bytes. */
static void take_value(Walker *walker, Assigned key, Assignment *assignment, char *stored, size_t most) {
    Buffer value = {0};
    if (takes_a_list(key) && walker_is_list(walker)) {
        while (walker_next_item(walker) && value.size <= most) {
            take_item(walker, key, true, assignment, &value);
        }
    } else {
        take_item(walker, key, false, assignment, &value);
    }
    if (value.size > most || span_count(buffer_span(&value), '\0') > 0) {
        walker_refuse(walker, "expected text of up to %zu bytes", most);
    } else {
        memcpy(stored, buffer_string(&value), value.size + 1);
    }
    buffer_free(&value);
}

static void parse_case(Walker *walker, Assignment *assignment) {
    AssignedCase *game = &assignment->cases[assignment->case_count++];
    *game = (AssignedCase){.line = walker_line(walker)};
    uint32_t seen = 0;
    for (int key; walker_next_key(walker, CASE_KEYS, &seen, &key);) {
        if (key == CASE_KEY_COUNT) {
            walker_number(walker, 1, MAX_DISKS, &game->size);
        } else {
            take_value(walker, (Assigned)(ASSIGNED_PEGS + key), assignment, game->values[key],
                       MAX_CASE_BYTES);
        }
    }
    walker->key = ASSIGNMENT_KEYS[ASSIGNED_CASES];
    if (game->size == 0) {
        walker_refuse_at(walker, game->line, "each case needs its size, as in {n: 3}");
    }
}

static void parse_cases(Walker *walker, Assignment *assignment) {
    const bool is_list = walker_is_list(walker);
    while (is_list && walker_next_item(walker)) {
        if (assignment->case_count == MAX_CASES || !walker_is_mapping(walker)) {
            break;
        }
        parse_case(walker, assignment);
    }
    if (walker->event.type != YAML_SEQUENCE_END_EVENT || assignment->case_count == 0) {
        walker_refuse(walker, "expected a list of 1 to %d cases, such as {n: 3, goal: B}", MAX_CASES);
    }
}

static void parse_tests(Walker *walker, Assignment *assignment) {
    enum { KEY_RUN, KEY_PASSED, KEY_COUNT, KEY_POINTS };
    enum { NEEDED = 1 << KEY_RUN | 1 << KEY_COUNT | 1 << KEY_POINTS };
    static const char *const KEYS[] = {"run", "passed", "count", "points", NULL};
    UnitTests *tests = &assignment->tests;
    *tests = (UnitTests){.passed = TAP_PASSED};
    uint32_t seen = 0;
    for (int key; walker_next_key(walker, KEYS, &seen, &key);) {
        Span text;
        Buffer why = {0};
        if (key == KEY_RUN) {
            take_value(walker, ASSIGNED_TESTS, assignment, tests->run, MAX_ASSIGNED_BYTES);
        } else if (key == KEY_PASSED) {
            take_value(walker, ASSIGNED_TESTS, assignment, tests->passed, MAX_ASSIGNED_BYTES);
            if (!expression_check(tests->passed, &why)) {
                walker_refuse(walker, "this is no POSIX extended expression: %s", buffer_string(&why));
            }
        } else if (key == KEY_COUNT) {
            walker_number(walker, 1, MAX_UNIT_TESTS, &tests->count);
        } else if (!walker_text(walker, &text) || !config_parse_points(text, &tests->points) ||
                   tests->points > FULL_MARKS) {
            walker_refuse(walker, "expected a share of the score from 0 to %d", FULL_MARKS);
        }
        buffer_free(&why);
    }
    if ((seen & NEEDED) != NEEDED) {
        walker_refuse(walker, "tests needs run, count and points");
    }
}

static void refuse_key(Walker *walker, const Assignment *assignment, Assigned key, const char *why) {
    if (assigned(assignment, key) != NULL) {
        walker->key = ASSIGNMENT_KEYS[key];
        walker_refuse_at(walker, assignment->lines[key], why);
    }
}

/* Any number will do for the fields. */
static void check_statement(const Assignment *assignment, const Language *language, Buffer *why) {
    CaseFields fields;
    for (ToldField field = TOLD_SIZE; field < TOLD_COUNT; field++) {
        fields.values[field] = name_of(span_of("1"));
    }
    const Span call = span_of(assignment->values[ASSIGNED_CALL]);
    Buffer statement = {0};
    if (fields_check(call, why)) {
        fields_fill(call, &fields, &statement);
        statement_check(buffer_span(&statement), language, why);
    }
    buffer_free(&statement);
}

static void check_call(Walker *walker, const Assignment *assignment) {
    const Language *language = assignment_language(assignment);
    const char *build = assigned(assignment, ASSIGNED_BUILD);
    Buffer why = {0};
    if (language == NULL) {
        buffer_text(&why, "it is a statement in one language, so `language` must name just one");
    } else if (build != NULL && strstr(build, "$@") == NULL) {
        buffer_text(&why, "its driver is among the build's arguments, so `build` must pass on \"$@\"");
    } else {
        check_statement(assignment, language, &why);
    }
    if (why.size > 0) {
        refuse_key(walker, assignment, ASSIGNED_CALL, buffer_string(&why));
    }
    buffer_free(&why);
}

static void check_keys_together(Walker *walker, const Assignment *assignment) {
    if (assigned(assignment, ASSIGNED_SIZES) != NULL) {
        refuse_key(walker, assignment, ASSIGNED_CASES,
                   "they stand in place of `sizes`, so give only one of the two");
    }
    if (assignment->languages != 0 && assignment_language(assignment) == NULL) {
        static const char ONE_LANGUAGE[] = "it would be for one language, and `language` lists several";
        refuse_key(walker, assignment, ASSIGNED_SOURCES, ONE_LANGUAGE);
        refuse_key(walker, assignment, ASSIGNED_BUILD, ONE_LANGUAGE);
        refuse_key(walker, assignment, ASSIGNED_RUN, ONE_LANGUAGE);
    }
    Buffer why = {0};
    check_args(span_of(assignment->values[ASSIGNED_ARGS]), &why);
    if (why.size > 0) {
        refuse_key(walker, assignment, ASSIGNED_ARGS, buffer_string(&why));
    }
    buffer_free(&why);
    if (assigned(assignment, ASSIGNED_CALL) != NULL) {
        check_call(walker, assignment);
    }
}

static void take_what_follows(Assignment *assignment) {
    for (Assigned key = ASSIGNED_INPUT; key <= ASSIGNED_CALL; key++) {
        assignment->feeds_each |= assigned(assignment, key) != NULL;
    }
    Buffer patterns = {0};
    for (const Language *language = LANGUAGES; language < LANGUAGES + LANGUAGE_COUNT; language++) {
        if (languages_have(assignment->languages, language)) {
            buffer_printf(&patterns, "%s%s", patterns.size > 0 ? "\n" : "", language->sources);
        }
    }
    memcpy(assignment->patterns, buffer_string(&patterns), patterns.size + 1);
    buffer_free(&patterns);
}

void parse_assignment(Walker *walker, Assignment *assignment) {
    uint32_t seen = 0;
    for (int key; walker_next_key(walker, ASSIGNMENT_KEYS, &seen, &key);) {
        const uint64_t line = walker_line(walker);
        if (walker_is_empty(walker)) {
            continue;
        }
        if (key == ASSIGNED_TESTS) {
            parse_tests(walker, assignment);
        } else if (key == ASSIGNED_CASES) {
            parse_cases(walker, assignment);
        } else {
            take_value(walker, (Assigned)key, assignment, assignment->values[key], MAX_ASSIGNED_BYTES);
        }
        /* An empty text or list says nothing, but an empty input is one. */
        const bool has_no_text = key == ASSIGNED_TESTS || key == ASSIGNED_CASES;
        if (has_no_text || key == ASSIGNED_INPUT || *assignment->values[key] != '\0') {
            assignment->lines[key] = line;
        }
    }
    check_keys_together(walker, assignment);
    take_what_follows(assignment);
}
