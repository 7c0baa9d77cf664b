#include "huger/course/marking/rules.h"

#include "huger/config/case_fields.h"

static void choose_unlisted_size(MarkingRules *rules) {
    const ReplayOptions *replay = &rules->check.replay;
    for (size_t i = 0; i < replay->size_count; i++) {
        if (replay->sizes[i] > replay->sizes[rules->largest]) {
            rules->largest = i;
        }
    }
    const ReplayOptions largest = replay_options_for_run(replay, rules->largest);
    const Game next = {replay->read.puzzle, (uint8_t)(largest.sizes[0] + 1), .pegs = MIN_PEGS};
    const bool size_can_vary = largest.start.kind != END_POSITION && largest.goal.kind != END_POSITION;
    if (size_can_vary && game_disk_count(next) <= replay->max_disks) {
        rules->unlisted_size = next.size;
    }
}

MarkingRules marking_rules_new(const Config *config, const FileSet *provided, const ReplayOptions *replay) {
    const Assignment *assignment = &config->assignment;
    MarkingRules rules = {assignment, provided, .check = {*replay, config->rubric, .records = true}};
    rules.check.replay.caps_runs = true;
    choose_unlisted_size(&rules);
    buffer_printf(&rules.mentions, "%s\n%s\n%s\n%s\n", assignment->values[ASSIGNED_SOURCES],
                  assignment->values[ASSIGNED_BUILD], assignment->values[ASSIGNED_RUN],
                  assignment->tests.run);
    for (size_t i = 0; i < provided->count; i++) {
        buffer_add(&rules.mentions, buffer_span(&provided->files[i].bytes));
        buffer_char(&rules.mentions, '\n');
    }
    return rules;
}

void marking_rules_free(MarkingRules *rules) {
    buffer_free(&rules->mentions);
}

size_t rules_game_count(const MarkingRules *rules) {
    return rules->check.replay.size_count + (rules->unlisted_size > 0 ? 1 : 0);
}

ReplayOptions rules_game(const MarkingRules *rules, size_t number) {
    const ReplayOptions *replay = &rules->check.replay;
    if (number < replay->size_count) {
        return replay_options_for_run(replay, number);
    }
    ReplayOptions unlisted = replay_options_for_run(replay, rules->largest);
    unlisted.sizes = &rules->unlisted_size;
    return unlisted;
}

void rules_fill_in(const MarkingRules *rules, size_t number, Span text, Buffer *out) {
    const ReplayOptions game = rules_game(rules, number);
    CaseFields fields;
    Buffer why_no_pegs = {0}; /* which matters only to a text that names one, and that has been checked */
    case_fields_of(&game, &fields, &why_no_pegs);
    fields_fill(text, &fields, out);
    buffer_free(&why_no_pegs);
}

/* A peg's name that stands bare in a statement is a variable, which only a provided file could define for
 * all.
 */
static bool check_quotes_in_call(const MarkingRules *rules, const CaseFields *fields, Buffer *why) {
    const Assignment *assignment = rules->assignment;
    const char *call = assigned(assignment, ASSIGNED_CALL);
    if (call == NULL || rules->provided->count > 0 || assigned(assignment, ASSIGNED_SOLUTION) != NULL) {
        return true;
    }
    Buffer statement = {0};
    rules_fill_in(rules, 0, span_of(call), &statement);
    for (ToldField field = TOLD_START; field < TOLD_COUNT && why->size == 0; field++) {
        const Name *peg = &fields->values[field];
        if (statement_has_name(buffer_span(&statement), assignment_language(assignment), name_span(peg))) {
            buffer_printf(why,
                          "call: the peg %s would be read as a variable. Put its field in quotes, or give a "
                          "`solution` that shows that the call works",
                          peg->text);
        }
    }
    buffer_free(&statement);
    return why->size == 0;
}

/* Cases are checked as they are settled, and otherwise all the games have the same pegs. */
bool rules_check_fields(const MarkingRules *rules, Buffer *why) {
    const ReplayOptions game = rules_game(rules, 0);
    CaseFields fields;
    return !assignment_tells_pegs(rules->assignment) ||
           (case_fields_of(&game, &fields, why) && check_quotes_in_call(rules, &fields, why));
}
