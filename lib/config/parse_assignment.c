#include "huger/base/choice.h"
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
        } else if (key == ASSIGNED_SIZES && (!span_to_number(word, &size) || size < 1 || size > MAX_DISKS)) {
            walker_refuse(walker, "expected sizes from 1 to %d, as in [1, 2, 3]", MAX_DISKS);
        }
    }
}

static void take_value(Walker *walker, Assigned key, Assignment *assignment, Buffer *value) {
    const uint32_t lists = 1U << ASSIGNED_SIZES | 1U << ASSIGNED_PEGS | 1U << ASSIGNED_ALLOW |
                           1U << ASSIGNED_REQUIRE | 1U << ASSIGNED_IGNORE | 1U << ASSIGNED_SOURCES;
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
    } else if (key == ASSIGNED_SECONDS) {
        walker_number(walker, 1, MAX_SECONDS, &assignment->seconds);
    } else if (key == ASSIGNED_MEMORY) {
        walker_number(walker, 16, MAX_MEMORY_MB, &assignment->memory_mb);
    }
}

void parse_assignment(Walker *walker, Assignment *assignment) {
    uint32_t seen = 0;
    Buffer value = {0};
    for (int key; walker_next_key(walker, ASSIGNMENT_KEYS, &seen, &key); value.size = 0) {
        if (!walker_is_empty(walker)) {
            take_value(walker, (Assigned)key, assignment, &value);
        }
        if (!walker->failed && value.size > 0) {
            memcpy(assignment->values[key], buffer_string(&value), value.size + 1);
            assignment->given |= 1U << key;
        }
    }
    buffer_free(&value);
}
