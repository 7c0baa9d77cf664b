#include "huger/config/assignment.h"

#include "huger/config/case_fields.h"

const char *assigned_or_usual(const Assignment *assignment, const Language *language, Assigned key) {
    if (assigned(assignment, key) != NULL || language == NULL) {
        return assigned(assignment, key);
    }
    if (key == ASSIGNED_SOURCES) {
        return language->sources;
    }
    return key == ASSIGNED_BUILD ? language->build : language->run;
}

const char *assignment_patterns(const Assignment *assignment) {
    if (assigned(assignment, ASSIGNED_SOURCES) != NULL || assignment->languages == 0) {
        return assigned(assignment, ASSIGNED_SOURCES);
    }
    return assignment->patterns;
}

const Language *assignment_language(const Assignment *assignment) {
    for (size_t id = 0; id < LANGUAGE_COUNT; id++) {
        if (assignment->languages == 1U << id) {
            return &LANGUAGES[id];
        }
    }
    return NULL;
}

bool assignment_runs_programs(const Assignment *assignment) {
    return assignment->languages != 0 || assigned(assignment, ASSIGNED_RUN) != NULL;
}

bool assignment_tells_pegs(const Assignment *assignment) {
    return fields_name_a_peg(span_of(assignment->values[ASSIGNED_INPUT])) ||
           fields_name_a_peg(span_of(assignment->values[ASSIGNED_ARGS])) ||
           fields_name_a_peg(span_of(assignment->values[ASSIGNED_CALL]));
}

const char *assignment_title(const Assignment *assignment, Puzzle puzzle) {
    const char *title = assigned(assignment, ASSIGNED_TITLE);
    if (title != NULL) {
        return title;
    }
    return puzzle == PUZZLE_HUGER ? "Tower of Huger" : "Tower of Hanoi";
}
